// Reduces TERMS(x0, x1, ...), with the operands of map.cu, along the walk `inner` for each place of
// the walk `outer`. A team takes `span` terms of one result. If that is not all, each of the
// `parts` leaves its State, and a second launch, with `resumes`, reduces those.
//
// RESULTS(each) lists the planes of the result as expressions of the State `s` and the number `k`.

#define TENSOR_PARAMETER(i, T) , TENSOR(const T##_t, p##i), Steps outer##i, Steps inner##i
#define POSITION_PARAMETER(i) , Long origin##i, Steps outer##i, Steps inner##i
#define NUMBER_PARAMETER(i, T) , T x##i
#define NOTHING(i, T)

#define TENSOR_BASE(i, T) \
  T##_t raw##i[ITEMS];    \
  p##i += p##i##_start + offset_at(outer, home, outer##i);
#define POSITION_BASE(i) \
  Long raw##i[ITEMS];    \
  const Long base##i = origin##i + offset_at(outer, home, outer##i);
#define FETCH(i, T) raw##i[item] = p##i[offset_at(inner, place, inner##i)];
#define FIND(i) raw##i[item] = base##i + offset_at(inner, place, inner##i);

#define TENSOR_VALUE(i, T) const T##_v x##i = T##_load(raw##i[item]);
#define POSITION_VALUE(i) const Long x##i = raw##i[item];
#define WRITE(plane, value) result[plane * plane_stride] = STORE(value);

KERNEL(Long first_block, Long results, Long terms, Long lanes, Long across, Long parts, Long span,
       Long resumes, TENSOR(unsigned char, scratch), Walk outer, Walk inner, Real k,
       TENSOR(PASTE(RESULT, _t), result), Steps result_steps,
       Long plane_stride OPERANDS(TENSOR_PARAMETER, POSITION_PARAMETER, NUMBER_PARAMETER)) {
  __shared__ State shared[THREADS];
  GLOBAL State* partials = (GLOBAL State*)(scratch + scratch_start);
  const Team team = team_of(THREAD, lanes, across);
  Long number = BLOCK;
  const Long part = split_off(&number, parts);
  number = number * (THREADS / team.lanes) + team.number;
  const Steps home = locate(outer, number < results ? number : 0);
  const Long end = number >= results ? 0 : smaller_int(terms, (part + 1) * span);
  State s = of_none();
  if (resumes) {
    for (Long j = team.lane; j < end; j += lanes) s = combined(s, partials[number * terms + j]);
  } else {
    OPERANDS(TENSOR_BASE, POSITION_BASE, NOTHING)
    for (Long j = part * span + team.lane; j < end; j += ITEMS * lanes) {
      UNROLL
      for (int item = 0; item < ITEMS; ++item) {
        if (j + item * lanes >= end) break;
        const Steps place = locate(inner, j + item * lanes);
        OPERANDS(FETCH, FIND, NOTHING)
      }
      UNROLL
      for (int item = 0; item < ITEMS; ++item) {
        if (j + item * lanes >= end) break;
        OPERANDS(TENSOR_VALUE, POSITION_VALUE, NOTHING)
        s = combined(s, of_one(TERMS));
      }
    }
  }
  FOLD_TEAM(team, shared, s, combined)
  if (team.lane != 0 || number >= results) return;
  if (parts > 1) {
    partials[number * parts + part] = s;
    return;
  }
  result += result_start + offset_at(outer, home, result_steps);
  RESULTS(WRITE)
}
