// c = a x for a sparse a with `item_rows` rows in each item of its stack, or with `averages` the
// mean of a row's products.
//
// A team takes a strip of one row of c. It is `wide` threads across, each with ITEMS columns, so
// that it reads rows of x in whole lines; and `lanes` deep, which share the entries.
//
// A row of more than PIECE entries would hold its block up, and is skipped. A launch with `pieces`
// then takes the pieces of such rows, each to a row of its own in c; and JOINS adds those up. The
// table has three numbers a piece: the row, the first entry, and for a row's first piece their
// count.

#define ROW_IN(m, set, row) \
  (offset_of(m.sets, set) + (row) / item_rows * m.item + (row) % item_rows * m.row)

#if !JOINS
KERNEL(Long first_block, Long sets, Long rows, Long item_rows, Long width, Long wide, Long lanes,
       Long averages, INDICES(indptr), INDICES(indices), TENSOR(const Long, pieces),
       Long has_pieces, TENSOR(const Real, a), Strided a_at, Long a_step, TENSOR(const Real, x),
       Matrices x_at, TENSOR(Real, c), Matrices c_at) {
  __shared__ Real shared[THREADS];
  Team team;
  team.lanes = (int)lanes;
  team.spacing = (int)wide;
  team.lane = THREAD / team.spacing % team.lanes;
  const int size = team.lanes * team.spacing;
  Long set = BLOCK * (THREADS / size) + THREAD / size;
  const Long task = split_off(&set, rows);
  const Long strip = split_off(&set, (width + ITEMS * wide - 1) / (ITEMS * wide));
  const Long first_col = strip * ITEMS * wide + THREAD % team.spacing;
  const Long row = has_pieces ? pieces[pieces_start + 3 * task] : task;
  const Long begin = has_pieces ? pieces[pieces_start + 3 * task + 1] : INDEX(indptr, row);
  const Long rest = INDEX(indptr, row + 1) - begin;
  const bool works = set < sets && (has_pieces || rest <= PIECE);

  Real sums[ITEMS];
  UNROLL
  for (int i = 0; i < ITEMS; ++i) sums[i] = 0;
  if (works) {
    a += a_start + offset_of(a_at, set);
    x += x_start + offset_of(x_at.sets, set) + row / item_rows * x_at.item + first_col * x_at.col;
    const Long end = begin + smaller_int(rest, PIECE);
    for (Long e = begin + team.lane; e < end; e += lanes) {
      const Real value = a[e * a_step];
      GLOBAL const Real* source = x + INDEX(indices, e) * x_at.row;
      UNROLL
      for (int i = 0; i < ITEMS; ++i) {
        if (first_col + i * wide < width)
          sums[i] = fma(value, source[i * wide * x_at.col], sums[i]);
      }
    }
  }
  UNROLL
  for (int i = 0; i < ITEMS; ++i) {
    if (i * wide >= width || lanes == 1) break;
    FOLD_TEAM(team, shared, sums[i], add_of)
    __syncthreads();
  }
  if (!works || team.lane != 0) return;
  c += c_start + (has_pieces ? (set * rows + task) * width : ROW_IN(c_at, set, row));
  const Long c_col = has_pieces ? 1 : c_at.col;
  const bool divides = averages && !has_pieces && rest > 0;
  UNROLL
  for (int i = 0; i < ITEMS; ++i) {
    const Long col = first_col + i * wide;
    if (col < width) c[col * c_col] = divides ? sums[i] / (Real)rest : sums[i];
  }
}
#else
KERNEL(Long first_block, Long sets, Long count, Long item_rows, Long width, Long averages,
       INDICES(indptr), TENSOR(const Long, pieces), TENSOR(const Real, sums), TENSOR(Real, c),
       Matrices c_at) {
  Long set = THREAD_IN_GRID;
  const Long col = split_off(&set, width);
  pieces += pieces_start + 3 * split_off(&set, count);
  if (set >= sets || pieces[2] == 0) return;
  const Long row = pieces[0];
  Wide total = 0;
  for (Long i = 0; i < pieces[2]; ++i) total += sums[sums_start + THREAD_IN_GRID + i * width];
  if (averages) total /= (Wide)(INDEX(indptr, row + 1) - pieces[1]);
  c[c_start + ROW_IN(c_at, set, row) + col * c_at.col] = (Real)total;
}
#endif
