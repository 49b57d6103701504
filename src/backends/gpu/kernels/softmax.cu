// softmax, or with LOGS log_softmax, or with BACK their gradients: a team a line, in three passes
// that find it in the cache. With `rows` above 0, the lines are the rows of a sparse matrix.

// A compensated sum (Kahan, 1965), as a lane may have many terms.
typedef struct {
  Real sum, lost;
} Sum;

FORMULA void add_to(Sum* s, Real term) {
  const Real whole = term - s->lost;
  const Real next = s->sum + whole;
  s->lost = isfinite(next) ? (next - s->sum) - whole : 0;
  s->sum = next;
}

#define SHARE_WITH_TEAM(value, combine)              \
  FOLD_TEAM(team, shared, value, combine)            \
  if (team.lane == 0) shared[THREAD] = value;        \
  __syncthreads();                                   \
  value = shared[THREAD - team.lane * team.spacing]; \
  __syncthreads();

KERNEL(Long first_block, Long lines, Long length, Long lanes, Long across, Long zeroes_empty,
       Long rows, INDICES(indptr), TENSOR(const Real, x), Strided x_at, Long x_step,
       TENSOR(const Real, g), Strided g_at, Long g_step, TENSOR(Real, y), Strided y_at,
       Long y_step) {
  __shared__ Real shared[THREADS];
  const Team team = team_of(THREAD, lanes, across);
  Long line = BLOCK * (THREADS / team.lanes) + team.number;
  Long begin = team.lane, end = length;
  if (line >= lines) {
    line = end = 0;
  } else if (rows > 0) {
    const Long row = split_off(&line, rows);
    begin += INDEX(indptr, row);
    end = INDEX(indptr, row + 1);
  }
  x += x_start + offset_of(x_at, line);
  y += y_start + offset_of(y_at, line);
#if BACK
  g += g_start + offset_of(g_at, line);
#endif

  Real largest = -INFINITY;
  for (Long j = begin; j < end; j += lanes) largest = larger(largest, x[j * x_step]);
  SHARE_WITH_TEAM(largest, larger)
  if (zeroes_empty && largest == -INFINITY) largest = 0;

  Sum powers = {0, 0}, pulls = {0, 0};
  for (Long j = begin; j < end; j += lanes) {
    const Real power = exp(x[j * x_step] - largest);
    add_to(&powers, power);
    if (BACK) add_to(&pulls, LOGS ? g[j * g_step] : g[j * g_step] * power);
  }
  SHARE_WITH_TEAM(powers.sum, add_of)
#if BACK
  SHARE_WITH_TEAM(pulls.sum, add_of)
#endif
  const Real total = powers.sum == 0 ? 1 : powers.sum;

  const Real log_total = log(total);
  for (Long j = begin; j < end; j += lanes) {
    const Real shifted = x[j * x_step] - largest;
    const Real p = exp(shifted) / total;
    if (BACK) {
      y[j * y_step] =
          LOGS ? g[j * g_step] - p * pulls.sum : p * (g[j * g_step] - pulls.sum / total);
    } else {
      y[j * y_step] = LOGS ? shifted - log_total : p;
    }
  }
}
