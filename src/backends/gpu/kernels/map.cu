// result = VALUE(x0, x1, ...) for each element. A thread has ITEMS loads of each operand in flight,
// and neighbouring threads take neighbouring elements of the result.
//
// OPERANDS(tensor, position, number) lists the operands, and UPDATED(tensor) those whose new value
// is stored too. STORE converts the value to RESULT.
//
// With PACKED, all tensors are contiguous and aligned, and a thread moves its ITEMS neighbouring
// elements of each with one instruction.

#define TENSOR_PARAMETER(i, T) , TENSOR(T##_t, p##i), Steps steps##i
#define POSITION_PARAMETER(i) , Long origin##i, Steps steps##i
#define NUMBER_PARAMETER(i, T) , T number##i
#define NOTHING(i, T)

#define TENSOR_ARRAY(i, T) T##_t raw##i[ITEMS];
#define POSITION_ARRAY(i) Long raw##i[ITEMS];
#define FETCH(i, T) raw##i[item] = p##i[p##i##_start + offset_at(walk, place, steps##i)];
#define FIND(i) raw##i[item] = origin##i + offset_at(walk, place, steps##i);

#define TENSOR_VALUE(i, T) T##_v x##i = T##_load(raw##i[item]);
#define POSITION_VALUE(i) Long x##i = raw##i[item];
#define NUMBER_VALUE(i, T) T x##i = number##i;
#define PUT_BACK(i, T)                                                                   \
  p##i[p##i##_start + offset_at(walk, locate(walk, first + item * THREADS), steps##i)] = \
      T##_from_real(x##i);

#define PACK_TYPE(Stored, Name) \
  typedef struct {              \
    Stored of[ITEMS];           \
  } __attribute__((aligned(ITEMS * sizeof(Stored)))) Name;
#define PACK_OF(i) ((GLOBAL Pack##i*)(p##i + p##i##_start))[pack]
#define FETCH_PACK(i, T) PACK_TYPE(T##_t, Pack##i) Pack##i pack##i = PACK_OF(i);
#define PACKED_VALUE(i, T) T##_v x##i = T##_load(pack##i.of[item]);
#define REPACK(i, T) pack##i.of[item] = T##_from_real(x##i);
#define PUT_PACK(i, T) PACK_OF(i) = pack##i;

KERNEL(Long first_block, Long count, Walk walk, TENSOR(PASTE(RESULT, _t), result),
       Steps result_steps OPERANDS(TENSOR_PARAMETER, POSITION_PARAMETER, NUMBER_PARAMETER)) {
  START(result);
#if PACKED
  const Long pack = THREAD_IN_GRID;
  if (pack * ITEMS >= count) return;
  PACK_TYPE(PASTE(RESULT, _t), Results)
  Results results;
  OPERANDS(FETCH_PACK, NOTHING, NOTHING)
  UNROLL
  for (int item = 0; item < ITEMS; ++item) {
    OPERANDS(PACKED_VALUE, NOTHING, NUMBER_VALUE)
    results.of[item] = STORE(VALUE);
    UPDATED(REPACK)
  }
  ((GLOBAL Results*)result)[pack] = results;
  UPDATED(PUT_PACK)
#else
  const Long first = BLOCK * (ITEMS * THREADS) + THREAD;
  Long targets[ITEMS];
  OPERANDS(TENSOR_ARRAY, POSITION_ARRAY, NOTHING)
  UNROLL
  for (int item = 0; item < ITEMS; ++item) {
    if (first + item * THREADS >= count) break;
    const Steps place = locate(walk, first + item * THREADS);
    targets[item] = offset_at(walk, place, result_steps);
    OPERANDS(FETCH, FIND, NOTHING)
  }
  UNROLL
  for (int item = 0; item < ITEMS; ++item) {
    if (first + item * THREADS >= count) break;
    OPERANDS(TENSOR_VALUE, POSITION_VALUE, NUMBER_VALUE)
    result[targets[item]] = STORE(VALUE);
    UPDATED(PUT_BACK)
  }
#endif
}
