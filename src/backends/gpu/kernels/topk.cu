// One pass of a merge sort that keeps the best k positions of each run of `width` elements of type
// SORTED. A thread finds where its position goes by a binary search of the neighbouring run. The
// first pass reads no positions, and the last writes the results.

typedef PASTE(SORTED, _t) Stored;
typedef PASTE(SORTED, _v) Value;

FORMULA bool is_less(Value a, Value b) { return a < b || (a == a && b != b); }

KERNEL(Long first_block, Long lines, Long length, Long k, Long largest, Long width, Long inner,
       TENSOR(const Stored, x), Strided x_at, Long x_step, TENSOR(const Long, from),
       TENSOR(Long, to), TENSOR(Stored, values)) {
  const Long runs = (length + width - 1) / width;
  const Long kept = smaller_int(width, k);
  Long line = THREAD_IN_GRID;
  const Long rank = split_off(&line, kept);
  const Long run = split_off(&line, runs);
  if (line >= lines || run * width + rank >= length) return;
  x += x_start + offset_of(x_at, line);
  from += from_start + line * runs * kept;
  const Long position = width == 1 ? run : from[run * kept + rank];
  const Value own = PASTE(SORTED, _load)(x[position * x_step]);

  const Long other = run ^ 1;
  Long low = 0, high = smaller_int(kept, length - other * width);
  while (low < high) {
    const Long middle = (low + high) / 2;
    const Value rival =
        PASTE(SORTED, _load)(x[(width == 1 ? other : from[other * kept + middle]) * x_step]);
    const bool comes_first = is_less(rival, own)   ? !largest
                             : is_less(own, rival) ? largest
                                                   : other < run;
    low = comes_first ? middle + 1 : low;
    high = comes_first ? high : middle;
  }
  const Long place = rank + low;
  if (place >= k) return;
  if (runs > 2) {
    to[to_start + (line * ((runs + 1) / 2) + run / 2) * smaller_int(2 * width, k) + place] =
        position;
    return;
  }
  const Long target = (line / inner * k + place) * inner + line % inner;
  to[to_start + target] = position;
  values[values_start + target] = x[position * x_step];
}
