// Work for each entry of a pattern, whose rows are listed, in each of the sets. The result is
// row-major. One of these is defined:
//
//   DOTS     the product of a's row and b's: sddmm, with b transposed, a team for each entry
//   SAMPLE   the element of a tensor there, which is sparse if `source_rows` is above 0

#define PARAMETERS                                                                     \
  Long first_block, Long sets, Long nnz, Long item_rows, INDICES(rows), INDICES(cols), \
      TENSOR(Real, result)
#define ENTER(number)                      \
  Long set = number;                       \
  const Long entry = split_off(&set, nnz); \
  const Long col = INDEX(cols, entry);     \
  Long item = INDEX(rows, entry);          \
  const Long row = split_off(&item, item_rows);

#if defined(DOTS)
KERNEL(PARAMETERS, Long depth, Long lanes, TENSOR(const Real, a), Matrices a_at,
       TENSOR(const Real, b), Matrices b_at) {
  __shared__ Real shared[THREADS];
  const Team team = team_of(THREAD, lanes, 0);
  const Long number = BLOCK * (THREADS / team.lanes) + team.number;
  ENTER(number)
  Real sum = 0;
  if (set < sets) {
    a += a_start + offset_of(a_at.sets, set) + item * a_at.item + row * a_at.row;
    b += b_start + offset_of(b_at.sets, set) + item * b_at.item + col * b_at.row;
    for (Long p = team.lane; p < depth; p += lanes)
      sum = fma(a[p * a_at.col], b[p * b_at.col], sum);
  }
  FOLD_TEAM(team, shared, sum, add_of)
  if (set < sets && team.lane == 0) result[result_start + number] = sum;
}

#elif defined(SAMPLE)
KERNEL(PARAMETERS, TENSOR(const Real, source), Matrices source_at, Long source_rows,
       INDICES(indptr), INDICES(indices)) {
  ENTER(THREAD_IN_GRID)
  if (set >= sets) return;
  source += source_start + offset_of(source_at.sets, set) + item * source_at.item;
  result += result_start + THREAD_IN_GRID;
  if (source_rows == 0) {
    *result = source[row * source_at.row + col * source_at.col];
    return;
  }
  const Long own_row = (item * item_rows + row) % source_rows;
  const Long end = INDEX(indptr, own_row + 1);
  Long low = INDEX(indptr, own_row), high = end;
  while (low < high) {
    const Long middle = (low + high) / 2;
    const bool is_before = INDEX(indices, middle) < col;
    low = is_before ? middle + 1 : low;
    high = is_before ? high : middle;
  }
  *result = low < end && INDEX(indices, low) == col ? source[low * source_at.col] : 0;
}
#endif
