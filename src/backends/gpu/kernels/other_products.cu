// The derivative of prod, from the products before and after each element: a thread a line. x and
// the result are [length, lines] and row-major, like the scratch.

KERNEL(Long first_block, Long lines, Long length, TENSOR(const Real, x), TENSOR(const Real, g),
       Strided g_at, TENSOR(unsigned char, scratch), TENSOR(Real, result)) {
  const Long line = THREAD_IN_GRID;
  if (line >= lines) return;
  x += x_start + line;
  result += result_start + line;
  GLOBAL Wide* before = (GLOBAL Wide*)(scratch + scratch_start) + line;
  Wide running = g[g_start + offset_of(g_at, line)];
  for (Long j = 0; j < length; ++j) {
    before[j * lines] = running;
    running *= x[j * lines];
  }
  running = 1;
  for (Long j = length; j-- > 0;) {
    const Real own = x[j * lines];
    result[j * lines] = (Real)(before[j * lines] * running);
    running *= own;
  }
}
