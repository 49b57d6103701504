// A thread for each element of the taken tensor, as ops/movement/take.h lays it out. It reads the
// element of type MOVED, or with SUMMED adds to it. An index out of range touches nothing, and
// gives zero.

#ifdef SUMMED
typedef Summed Element;
#else
typedef PASTE(MOVED, _t) Element;
#endif

KERNEL(Long first_block, Long total, Long count, Long width, Long extent, Long by_element,
       TENSOR(Element, whole), Strided outer, Strided along, Strided inner, INDICES(indices),
       Strided indices_at, TENSOR(Element, taken), Strided taken_at) {
  const Long element = THREAD_IN_GRID;
  if (element >= total) return;
  Long rest = element;
  const Long column = split_off(&rest, width);
  const Long slice = split_off(&rest, count);
  Long position = INDEX(indices, offset_of(indices_at, by_element ? element : slice));
  if (position < 0) position += extent;
  const bool is_valid = position >= 0 && position < extent;
  if (is_valid)
    whole += whole_start + offset_of(outer, rest) + offset_of(along, position) +
             offset_of(inner, column);
  taken += taken_start + offset_of(taken_at, element);
#ifdef SUMMED
  if (is_valid) add_atomically(whole, *taken);
#else
  *taken = is_valid ? *whole : 0;
#endif
}
