// result[batch, m, n] = bias[batch, n] + the sum over k of left[batch, m, k] * right[batch, k, n],
// for elements of type ELEMENT. Each of `parts` takes `span` values of k, and has a result of its
// own.
//
// With WINDOWED, m and k have three digits each, and the last two move a window over an image,
// which makes the three convolutions products too. Outside the image, `left` is zero.
//
// TILED keeps 64 x 64 results in a block, 4 x 4 in a thread, and 16 values of k in shared memory.
// Otherwise a thread has one result. Both add up 256 terms at a time, so that long sums stay
// accurate.

typedef ELEMENT Element;

// How m or k moves `left`, and the other tensor that has it.
typedef struct {
  Long count, middle, last;  // Extents: of all, and of the last two digits.
  Long left[3], other[3];
  Long down, across;
} Digits;

typedef struct {
  Digits m, k;
  Long n, right_n, result_n, bias_n, bias_batch;
  Long batches, parts, span, result_part;
  Long top, side, rows, cols, first;  // `first` is the offset of the pixel (top, side).
  Strided left, right, result;
} Product;

typedef struct {
  Long left, other, row, col;
} Place;

FORMULA Place place_of(Digits d, Long number) {
  const Long third = WINDOWED ? split_off(&number, d.last) : 0;
  const Long second = WINDOWED ? split_off(&number, d.middle) : 0;
  const Place place = {number * d.left[0] + second * d.left[1] + third * d.left[2],
                       number * d.other[0] + second * d.other[1] + third * d.other[2],
                       second * d.down, third * d.across};
  return place;
}

#define IS_INSIDE(i, j)                                          \
  (!WINDOWED || ((Bits)(p.top + i.row + j.row) < (Bits)p.rows && \
                 (Bits)(p.side + i.col + j.col) < (Bits)p.cols))

#if SUMS_FLOATS
#define MULTIPLY_ADD fma
#else
#define MULTIPLY_ADD(a, b, c) ((a) * (b) + (c))
#endif

#define PARAMETERS                                                                        \
  Long first_block, Product p, TENSOR(const Element, left), TENSOR(const Element, right), \
      TENSOR(const Element, bias), Long has_bias, TENSOR(Element, result)
#define ENTER(batch, part)                                                    \
  left += left_start + p.first + offset_of(p.left, batch);                    \
  right += right_start + offset_of(p.right, batch);                           \
  result += result_start + offset_of(p.result, batch) + part * p.result_part; \
  const Long end = smaller_int(p.k.count, (part + 1) * p.span);
#define BIAS(n) \
  (has_bias && part == 0 ? bias[bias_start + batch * p.bias_batch + (n) * p.bias_n] : 0)

#if TILED
// The flags say whether neighbouring threads read along k, and write along m.
KERNEL(PARAMETERS, Long left_by_k, Long right_by_k, Long result_by_m) {
  // Rows of 68 stay aligned for loads of four, and start in different banks.
  __shared__ Element lefts[16][68] __attribute__((aligned(16)));
  __shared__ Element rights[16][68] __attribute__((aligned(16)));
  Long batch = BLOCK;
  const Long first_n = split_off(&batch, (p.n + 63) / 64) * 64;
  const Long first_m = split_off(&batch, (p.m.count + 63) / 64) * 64;
  const Long part = split_off(&batch, p.parts);
  ENTER(batch, part)
  const int near = THREAD % 16, far = THREAD / 16;
  const int left_k = left_by_k ? near : far, left_m = left_by_k ? far : near;
  const int right_k = right_by_k ? near : far, right_n = right_by_k ? far : near;
  const int own_m = 4 * (result_by_m ? near : far), own_n = 4 * (result_by_m ? far : near);

  Place loaded[4];
  Element sums[16], totals[16];
  UNROLL
  for (int i = 0; i < 4; ++i) loaded[i] = place_of(p.m, first_m + left_m + 16 * i);
  UNROLL
  for (int i = 0; i < 16; ++i) sums[i] = totals[i] = 0;

  for (Long first_k = part * p.span; first_k < end; first_k += 16) {
    const Place for_left = place_of(p.k, first_k + left_k);
    const Place for_right = place_of(p.k, first_k + right_k);
    UNROLL
    for (int i = 0; i < 4; ++i) {
      const Long n = first_n + right_n + 16 * i;
      const bool has_left = first_k + left_k < end && first_m + left_m + 16 * i < p.m.count &&
                            IS_INSIDE(loaded[i], for_left);
      lefts[left_k][left_m + 16 * i] = has_left ? left[loaded[i].left + for_left.left] : 0;
      rights[right_k][right_n + 16 * i] =
          first_k + right_k < end && n < p.n ? right[for_right.other + n * p.right_n] : 0;
    }
    __syncthreads();
    UNROLL
    for (int k = 0; k < 16; ++k) {
      UNROLL
      for (int i = 0; i < 16; ++i)
        sums[i] = MULTIPLY_ADD(lefts[k][own_m + i / 4], rights[k][own_n + i % 4], sums[i]);
    }
    if (first_k % 256 == 240) {
      UNROLL
      for (int i = 0; i < 16; ++i) {
        totals[i] += sums[i];
        sums[i] = 0;
      }
    }
    __syncthreads();
  }

  UNROLL
  for (int i = 0; i < 4; ++i) {
    const Long m = first_m + own_m + i;
    const Long row = place_of(p.m, m).other;
    UNROLL
    for (int j = 0; j < 4; ++j) {
      const Long n = first_n + own_n + j;
      if (m < p.m.count && n < p.n)
        result[row + n * p.result_n] = totals[4 * i + j] + sums[4 * i + j] + BIAS(n);
    }
  }
}
#else
// `fastest` is what neighbouring threads differ in: m, n or the batch, as 0, 1 or 2. With `skips`,
// what is outside the image is no term at all. With `mends`, only results that are NaN are found.
KERNEL(PARAMETERS, Long fastest, Long skips, Long mends) {
  Long part = THREAD_IN_GRID;
  Long n = fastest == 1 ? split_off(&part, p.n) : 0;
  Long batch = fastest == 2 ? split_off(&part, p.batches) : 0;
  const Place m = place_of(p.m, split_off(&part, p.m.count));
  if (fastest != 1) n = split_off(&part, p.n);
  if (fastest != 2) batch = split_off(&part, p.batches);
  if (part >= p.parts) return;
  ENTER(batch, part)
  result += m.other + n * p.result_n;
  if (mends && *result == *result) return;
  Element total = 0;
  for (Long k = part * p.span; k < end;) {
    Element sum = 0;
    // Within a run of the last digit, nothing is divided.
    for (const Long stop = smaller_int(end, k + 256); k < stop;) {
      Place at = place_of(p.k, k);
      for (const Long run = smaller_int(stop, k - k % p.k.last + p.k.last); k < run; ++k) {
        const bool is_inside = IS_INSIDE(m, at);
        if (is_inside || !skips)
          sum = MULTIPLY_ADD(is_inside ? left[m.left + at.left] : 0,
                             right[at.other + n * p.right_n], sum);
        at.left += p.k.left[2];
        at.other += p.k.other[2];
        at.col += p.k.across;
      }
    }
    total += sum;
  }
  *result = total + BIAS(n);
}
#endif
