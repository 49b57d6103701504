// The first largest or smallest product of a row of the sparse a with a column of x: a thread for
// each element of c. With SUMMED, c is the cotangent, and the winner's share is added to `sums`,
// the gradient of a if `operand` is 0 and otherwise of x; they are row-major.

KERNEL(Long first_block, Long sets, Long rows, Long item_rows, Long width, Long is_max,
       INDICES(indptr), INDICES(indices), TENSOR(const Real, a), Strided a_at, Long a_step,
       TENSOR(const Real, x), Matrices x_at, TENSOR(Real, c), Matrices c_at, Long operand,
       Long depth, TENSOR(Real, sums)) {
  Long set = THREAD_IN_GRID;
  const Long col = split_off(&set, width);
  const Long row = split_off(&set, rows);
  if (set >= sets) return;
  const Long item = row / item_rows;
  a += a_start + offset_of(a_at, set);
  x += x_start + offset_of(x_at.sets, set) + item * x_at.item + col * x_at.col;
  c += c_start + offset_of(c_at.sets, set) + item * c_at.item + row % item_rows * c_at.row +
       col * c_at.col;
  Long best = -1;
  Real leader = 0;
  for (Long e = INDEX(indptr, row), end = INDEX(indptr, row + 1); e < end; ++e) {
    const Real rival = a[e * a_step] * x[INDEX(indices, e) * x_at.row];
    if (best >= 0 && (isnan(leader) || (is_max ? rival <= leader : rival >= leader))) continue;
    best = e;
    leader = rival;
  }
#ifdef SUMMED
  if (best < 0) return;
  START(sums);
  const Long source = INDEX(indices, best);
  if (operand == 0) {
    add_atomically(sums + set * INDEX(indptr, rows) + best, *c * x[source * x_at.row]);
  } else {
    const Long matrix = set * (rows / item_rows) + item;
    add_atomically(sums + (matrix * depth + source) * width + col, *c * a[best * a_step]);
  }
#else
  *c = leader;
#endif
}
