// A thread for each element of `to`, in its memory order. One of these is defined:
//
//   LARGEST    the largest pixel of a window, or with `gives_places` its number in the plane
//   UNPOOL     the sum of the cotangents of the windows whose place is this pixel
//   RESAMPLE   a linear map along each axis, as ops/layers/pooling.h describes it

typedef struct {
  Long shape[4], strides[4];
} Images;

typedef struct {
  Long taps, stride, dilation, before;
} Window;

// Sets `row` and `col`, and moves the tensors to the plane and the element.
#define ENTER                                                           \
  Long image = THREAD_IN_GRID;                                          \
  Long channel = channels_last ? split_off(&image, to_at.shape[1]) : 0; \
  const Long col = split_off(&image, to_at.shape[3]);                   \
  const Long row = split_off(&image, to_at.shape[2]);                   \
  if (!channels_last) channel = split_off(&image, to_at.shape[1]);      \
  if (image >= to_at.shape[0]) return;                                  \
  from += from_start + PLANE(from_at);                                  \
  const Long element = PLANE(to_at) + PIXEL(to_at, row, col);
#define PLANE(at) (image * at.strides[0] + channel * at.strides[1])
#define PIXEL(at, i, j) ((i) * at.strides[2] + (j) * at.strides[3])
#define PARAMETERS                                                                            \
  Long first_block, TENSOR(const Real, from), Images from_at, TENSOR(Real, to), Images to_at, \
      Long channels_last

#if defined(LARGEST)
FORMULA Long first_tap(Long start, Window w) {
  return start >= 0 ? 0 : (w.dilation - 1 - start) / w.dilation;
}

// `places` is laid out like `to`.
KERNEL(PARAMETERS, Window down, Window across, TENSOR(Long, places), Long gives_places) {
  ENTER
  const Long top = row * down.stride - down.before, side = col * across.stride - across.before;
  Real best = -INFINITY;
  Long place = -1;
  for (Long i = first_tap(top, down); i < down.taps; ++i) {
    const Long y = top + i * down.dilation;
    if (y >= from_at.shape[2]) break;
    for (Long j = first_tap(side, across); j < across.taps; ++j) {
      const Long x = side + j * across.dilation;
      if (x >= from_at.shape[3]) break;
      const Real pixel = from[PIXEL(from_at, y, x)];
      if (place >= 0 && (isnan(best) || pixel <= best)) continue;
      best = pixel;
      place = y * from_at.shape[3] + x;
    }
  }
  if (gives_places) {
    places[places_start + element] = place;
  } else {
    to[to_start + element] = best;
  }
}

#elif defined(UNPOOL)
FORMULA Long first_window(Long at, Window w) {
  const Long lowest = at + w.before - (w.taps - 1) * w.dilation;
  return lowest <= 0 ? 0 : (lowest + w.stride - 1) / w.stride;
}

KERNEL(PARAMETERS, Window down, Window across, TENSOR(const Long, places), Images places_at) {
  ENTER
  places += places_start + PLANE(places_at);
  const Long last_row = smaller_int((row + down.before) / down.stride, from_at.shape[2] - 1);
  const Long last_col = smaller_int((col + across.before) / across.stride, from_at.shape[3] - 1);
  Real sum = 0;
  for (Long i = first_window(row, down); i <= last_row; ++i) {
    for (Long j = first_window(col, across); j <= last_col; ++j) {
      if (places[PIXEL(places_at, i, j)] == row * to_at.shape[3] + col)
        sum += from[PIXEL(from_at, i, j)];
    }
  }
  to[to_start + element] = sum;
}

#elif defined(RESAMPLE)
// Along each axis, line i has the taps from places[i] to places[i + 1] of both tables, and the
// divisor weights[i].
KERNEL(PARAMETERS, TENSOR(const Long, row_places), TENSOR(const Real, row_weights),
       TENSOR(const Long, col_places), TENSOR(const Real, col_weights)) {
  ENTER
  START(row_places);
  START(row_weights);
  START(col_places);
  START(col_weights);
  Real total = 0;
  for (Long i = row_places[2 * row]; i < row_places[2 * row + 1]; ++i) {
    Real sum = 0;
    for (Long j = col_places[2 * col]; j < col_places[2 * col + 1]; ++j)
      sum = fma(col_weights[j], from[PIXEL(from_at, row_places[i], col_places[j])], sum);
    total = fma(row_weights[i], sum, total);
  }
  to[to_start + element] = total / (row_weights[2 * row] * col_weights[2 * col]);
}
#endif
