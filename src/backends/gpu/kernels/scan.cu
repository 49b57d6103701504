// Running totals along lines that are cut into parts, a thread for each. A part maps the total
// before it to `slope * total + offset`. With `gives_maps` a thread only stores that map; otherwise
// it applies those of the parts before its own, and writes its elements.
//
// TERM and RESULT are the dtypes, and TOTAL the type that is computed in.

typedef PASTE(TERM, _t) Term;
typedef TOTAL Total;

KERNEL(Long first_block, Long lines, Long length, Long parts, Long gives_maps, Long multiplies,
       Long is_reversed, Long has_factors, TENSOR(const Term, terms), Strided terms_at,
       Long terms_step, TENSOR(const Term, factors), Strided factors_at, Long factors_step,
       TENSOR(unsigned char, scratch), TENSOR(PASTE(RESULT, _t), result), Strided result_at,
       Long result_step) {
  Long part = THREAD_IN_GRID;
  const Long line = split_off(&part, lines);
  if (part >= parts) return;
  terms += terms_start + offset_of(terms_at, line);
  result += result_start + offset_of(result_at, line);
  if (has_factors) factors += factors_start + offset_of(factors_at, line);
  GLOBAL Total* maps = (GLOBAL Total*)(scratch + scratch_start);
  Total slope = 1;
  Total total = multiplies ? 1 : -(Total)0;
  for (Long before = 0; !gives_maps && before < part; ++before) {
    const Long at = 2 * (before * lines + line);
    total = multiplies    ? total * maps[at]
            : before == 0 ? maps[at]
                          : maps[at + 1] * total + maps[at];
  }
  const Long size = (length + parts - 1) / parts;
  for (Long step = part * size; step < smaller_int((part + 1) * size, length); ++step) {
    const Long i = is_reversed ? length - 1 - step : step;
    if (has_factors && step > 0) {
      const Total factor = PASTE(TERM, _load)(factors[(i + is_reversed) * factors_step]);
      slope *= factor;
      if (!gives_maps || step > part * size) total *= factor;
    }
    const Total term = PASTE(TERM, _load)(terms[i * terms_step]);
    total = multiplies ? total * term : total + term;
    if (!gives_maps) result[i * result_step] = STORE(total);
  }
  if (!gives_maps) return;
  maps[2 * (part * lines + line)] = total;
  maps[2 * (part * lines + line) + 1] = slope;
}
