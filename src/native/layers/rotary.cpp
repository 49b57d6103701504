// rotary in one pass, in plain loops that the compiler vectorises.
#include "ops/layers/rotary.h"

#include "core/threads.h"
#include "native/movement/copy.h"
#include "native/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/layers/rotary.cpp"
#include <hwy/foreach_target.h>

#include "native/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

// With a step of 2 the pairs are interleaved, and `other` and `second` are not used.
template <int64_t kStep, class T>
HWY_INLINE void turn(const T* HWY_RESTRICT x, const T* HWY_RESTRICT other,
                     const T* HWY_RESTRICT cos, const T* HWY_RESTRICT sin, T* HWY_RESTRICT y,
                     T* HWY_RESTRICT second, int64_t count) {
  for (int64_t i = 0; i < count; ++i) {
    const T a = x[kStep * i];
    const T b = kStep == 1 ? other[i] : x[2 * i + 1];
    y[kStep * i] = a * cos[i] - b * sin[i];
    (kStep == 1 ? second[i] : y[2 * i + 1]) = a * sin[i] + b * cos[i];
  }
}

template <class T>
void turn_rows(const Call& call) {
  const Context& context = call.context;
  const int last = call.result.rank() - 1;
  const int64_t pairs = call.inputs[1].shape.back();
  const int64_t width = call.result.shape.back();
  const auto with_plain_rows = [&](const View& view) {
    return view.shape.back() <= 1 || view.strides.back() == 1 ? Array(view)
                                                              : contiguous(context, view);
  };
  const std::array tensors = {with_plain_rows(call.inputs[0]), with_plain_rows(call.inputs[1]),
                              with_plain_rows(call.inputs[2]),
                              call.result.strides.back() == 1
                                  ? Array(static_cast<const View&>(call.result))
                                  : Array::like(call.result)};
  // The rows go in the result's memory order, and those along its innermost axis together.
  const Dims shape = call.result.with_new_axis(0).axes(0, last + 1).shape;
  const auto rows_of = [&](const View& view) {
    return view.axes(0, view.rank() - 1).broadcast_to(shape);
  };
  const Dims order = memory_order(rows_of(tensors[3]));
  std::array<View, 4> rows;
  for (size_t i = 0; i < 4; ++i) rows[i] = rows_of(tensors[i]).permuted(order);
  const int64_t run = rows[0].shape.back();
  const bool is_interleaved = call.params.as<RotaryParams>().interleaved;
  parallel_ranges(threads_for(context, static_cast<double>(call.result.size()) / 2), rows[0].size(),
                  [&](int64_t row, int64_t end, int) HWY_ATTR {
                    while (row < end) {
                      T* at[4];
                      for (size_t i = 0; i < 4; ++i) at[i] = &rows[i].at<T>(row);
                      for (const int64_t stop = std::min(end, round_up(row + 1, run));;) {
                        is_interleaved
                            ? turn<2, T>(at[0], nullptr, at[1], at[2], at[3], nullptr, pairs)
                            : turn<1>(at[0], at[0] + pairs, at[1], at[2], at[3], at[3] + pairs,
                                      pairs);
                        std::copy(at[0] + 2 * pairs, at[0] + width, at[3] + 2 * pairs);
                        if (++row == stop) break;
                        for (size_t i = 0; i < 4; ++i) at[i] += rows[i].strides.back();
                      }
                    }
                  });
  if (tensors[3].data != call.result.data) copy_view(context, tensors[3], call.result);
}

void rotary(const Call& call) {
  call.result.dtype == DType::kFloat32 ? turn_rows<float>(call) : turn_rows<double>(call);
}

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {

const Kernel native::rotary = {.run = FERRULE_RUN_FOR_ISA(rotary), .any_result_strides = true};

}  // namespace ferrule::impl
#endif
