// The norms on many threads. batch_norm and its gradient each pass over memory twice, in the order
// that x has; the gradient finds the statistics again on its first pass. The other two pass once.
// Workspace: the moments of each block, or the weights' gradients for each block of lines.
#include "generated/norms.h"

#include <limits>

#include "core/threads.h"
#include "generated/reductions.h"
#include "native/layers/layout.h"
#include "native/layers/moments.h"
#include "native/movement/copy.h"

namespace ferrule::impl {
namespace {

constexpr int64_t kLargeBytes = 4 << 20;  // Chosen on Zen 3 with bench/run --op layer-norm.

// Whether a result of x's size, with rows of this length, is written past the caches.
template <class T>
bool streams(const T* result, const View& x, int64_t length) {
  return repays_streaming(2 * x.size() * int64_t{sizeof(T)}) &&
         Matrix<const T>::row_major(result, 1, length).has_aligned_rows();
}

// x as [outer, channels, inner], where channels-last has an inner of 1.
template <class T>
class Channels {
 public:
  explicit Channels(const Call& call)
      : context_(call.context),
        kernels_(norm_kernels<T>(context_.isa)),
        is_last_(is_channels_last(call.inputs[0])),
        x_(in_order(context_, call.inputs[0], is_last_)),
        g_(call.op.internal ? in_order(context_, call.inputs[2], is_last_) : Array()),
        count_(x_.shape[1]),
        inner_(is_last_ ? 1 : x_.axes(2, x_.rank()).size()),
        outer_(x_.size() == 0 ? 0 : x_.size() / count_ / inner_),
        threads_(threads_for(context_, static_cast<double>(x_.size()) / 2)) {}

  Buffer<Moments> moments() const {
    if (outer_ == 0)
      return Buffer<Moments>(count_, Moments{.mean = std::numeric_limits<double>::quiet_NaN()});
    const Buffer<Moments> parts = inner_ == 1 ? moments_of_columns() : moments_of_lines();
    Buffer<Moments> whole(count_, Moments());
    parallel_ranges(threads_for(context_, 20 * static_cast<double>(parts.size())),
                    divide_up(count_, 8), [&](int64_t begin, int64_t end, int) {
                      for (int64_t part = 0; part < parts.size(); part += count_) {
                        for (int64_t c = 8 * begin; c < std::min(8 * end, count_); ++c)
                          whole[c].merge(parts[part + c]);
                      }
                    });
    return whole;
  }

  // Applies map_of(channel).
  template <class MapOf>
  void map(const View& result, const MapOf& map_of) const {
    const Buffer<T> numbers(4 * count_);
    T* const n = numbers.data();
    const Affine<T*> maps = {n, n + count_, n + 2 * count_, n + 3 * count_};
    for (int64_t c = 0; c < count_; ++c) {
      const Affine<T> map = map_of(c);
      maps.centre[c] = map.centre;
      maps.slope[c] = map.slope;
      maps.offset[c] = map.offset;
      maps.gain[c] = map.gain;
    }
    if (outer_ == 0) return;
    const OrderedResult out(result, is_last_);
    apply_maps({maps.centre, maps.slope, maps.offset, maps.gain}, out.as<T>());
    out.deliver(context_);
  }

 private:
  const T* cotangent(int64_t at) const { return g_.data == nullptr ? nullptr : g_.as<T>() + at; }

  Buffer<Moments> moments_of_columns() const {
    constexpr int64_t kRows = 512;
    const int64_t height = equal_block(outer_, kRows);
    const int64_t strips = divide_up(count_, kMostMomentColumns);
    Buffer<Moments> parts(divide_up(outer_, height) * count_);
    parallel_for(threads_, divide_up(outer_, height) * strips, [&](int64_t task, int) {
      const int64_t row = task / strips * height;
      const int64_t col = task % strips * kMostMomentColumns;
      const int64_t at = row * count_ + col;
      kernels_.of_columns({x_.as<T>() + at, std::min(height, outer_ - row),
                           std::min(kMostMomentColumns, count_ - col), count_, 1},
                          cotangent(at), &parts[task / strips * count_ + col]);
    });
    return parts;
  }

  // A part is a piece of one long line, or several short ones.
  Buffer<Moments> moments_of_lines() const {
    constexpr int64_t kPartElements = 8192;
    const int64_t length = equal_block(inner_, kPartElements);
    const int64_t pieces = divide_up(inner_, length);
    const int64_t lines = std::max<int64_t>(kPartElements / inner_, 1);
    Buffer<Moments> parts(divide_up(outer_, lines) * pieces * count_, Moments());
    parallel_ranges(threads_, parts.size(), [&](int64_t begin, int64_t end, int) {
      for (int64_t task = begin; task < end; ++task) {
        const int64_t start = task / count_ % pieces * length;
        const int64_t first = task / count_ / pieces * lines;
        for (int64_t line = first; line < std::min(first + lines, outer_); ++line) {
          const int64_t at = (line * count_ + task % count_) * inner_ + start;
          parts[task].merge(
              kernels_.of_line(x_.as<T>() + at, cotangent(at), std::min(length, inner_ - start)));
        }
      }
    });
    return parts;
  }

  void apply_maps(const Affine<const T*>& maps, T* out) const {
    const T* x = x_.as<T>();
    if (inner_ == 1) {
      return parallel_ranges(threads_, outer_, [&](int64_t begin, int64_t end, int) {
        const int64_t at = begin * count_;
        kernels_.map_columns(Matrix<const T>::row_major(x + at, end - begin, count_), cotangent(at),
                             maps, out + at, streams(out, x_, count_));
      });
    }
    parallel_ranges(threads_, x_.size(), [&](int64_t at, int64_t end, int) {
      for (int64_t c = at / inner_ % count_, size = inner_ - at % inner_; at < end;
           at += size, size = inner_) {
        kernels_.map_line(x + at, cotangent(at), std::min(size, end - at),
                          {maps.centre[c], maps.slope[c], maps.offset[c], maps.gain[c]}, out + at);
        if (++c == count_) c = 0;
      }
    });
  }

  const Context& context_;
  const NormKernels<T>& kernels_;
  bool is_last_;
  Array x_;
  Array g_;
  int64_t count_;
  int64_t inner_;
  int64_t outer_;
  Threads threads_;
};

template <class T>
void normalise_channels(const Call& call) {
  const Channels<T> channels(call);
  const auto parameter = [&](int input, int64_t c, double otherwise) {
    const View& vector = call.inputs[input];
    return vector.is_absent() ? otherwise : vector.as<T>()[c * vector.strides[0]];
  };
  const auto inverse_deviation = [eps = norm_eps(call)](double variance) {
    return 1 / std::sqrt(variance + eps);
  };
  const auto normalising = [&](int64_t c, double mean, double variance) {
    return rounded_affine<T>(mean, parameter(1, c, 1) * inverse_deviation(variance),
                             parameter(2, c, 0), 0);
  };
  if (call.is(id::kBatchNormInference))
    return channels.map(call.result, [&](int64_t c) {
      return normalising(c, parameter(3, c, 0), parameter(4, c, 0));
    });
  const Buffer<Moments> moments = channels.moments();
  T* const first = call.later_results[0].as<T>();
  T* const second = call.later_results[1].as<T>();
  ExtremeSets extremes(call);
  channels.map(call.result, [&](int64_t c) {
    Moments m = moments[c];
    const bool has_squares = has_squares_in_range<T>(m, norm_eps(call));
    double variance = m.squares / m.count;
    if (call.is(id::kBatchNorm)) {
      first[c] = static_cast<T>(m.mean);
      second[c] = static_cast<T>(variance);
      if (!has_squares) extremes.take(c);
      return normalising(c, m.mean, variance);
    }
    if (call.is_given(4)) {
      m.products += (m.mean - parameter(3, c, 0)) * m.cotangents;
      m.mean = parameter(3, c, 0);
      variance = parameter(4, c, 0);
    }
    first[c] = static_cast<T>(m.count == 0 ? 0 : m.products * inverse_deviation(variance));
    second[c] = static_cast<T>(m.cotangents);
    const Affine<T> map =
        gradient_affine<T>(m, inverse_deviation(variance), parameter(1, c, 1), true);
    if (!has_squares || (map.gain != 0 && !has_slope_in_range(m, map))) extremes.take(c);
    return map;
  });
  extremes.finish();
}

template <class T>
void normalise_lines(const Call& call) {
  const Context& context = call.context;
  const bool is_gradient = call.op.internal;
  const Array x = contiguous(context, call.inputs[0]);
  const int64_t length = x.shape.back();
  const int64_t lines = x.size() / length;
  const Array g = is_gradient ? contiguous(context, call.inputs[2]) : Array();
  const Array weight = vector_or(context, call.inputs[1], x.dtype, length, 1);
  const Array bias = vector_or(context, call.is(id::kLayerNorm) ? call.inputs[2] : View::absent(),
                               x.dtype, length, 0);
  const bool centres = norm_centres(call);
  const Threads threads = threads_for(context, static_cast<double>(x.size() + 100 * lines) / 2);
  ExtremeSets extremes(call);
  const auto run = [&](int64_t begin, int64_t end, T* sums) {
    const int64_t at = begin * length;
    norm_kernels<T>(context.isa)
        .normalise_lines({x.as<T>() + at, is_gradient ? g.as<T>() + at : nullptr, weight.as<T>(),
                          bias.as<T>(), call.result.as<T>() + at, sums,
                          is_gradient ? sums + length : nullptr, end - begin, length,
                          norm_eps(call), centres, x.size() * int64_t{sizeof(T)} > kLargeBytes,
                          streams(call.result.as<T>(), x, length), &extremes, begin});
  };
  if (!is_gradient) {
    parallel_ranges(threads, lines,
                    [&](int64_t begin, int64_t end, int) { run(begin, end, nullptr); });
    return extremes.finish();
  }
  const int64_t block = std::clamp<int64_t>(lines / 8, 16, 128);
  const Array sums = Array::dense(x.dtype, {divide_up(lines, block), 2, length});
  parallel_for(threads, sums.shape[0], [&](int64_t part, int) {
    T* own = sums.as<T>() + part * 2 * length;
    polled_fill(own, 2 * length, T{0});
    run(part * block, std::min((part + 1) * block, lines), own);
  });
  for (const size_t i : {0U, 1U}) {
    apply_into(call.later_results[i], with_own_kernels(context), id::kSum,
               {sums.slice(1, static_cast<int64_t>(i), 1).without_axis(1)},
               ReductionParams{.axis = 0});
  }
  extremes.finish();
}

constexpr Kernel kByChannel = {
    .run =
        [](const Call& call) {
          with_float_type(call.result.dtype, [&]<class T>(T) { normalise_channels<T>(call); });
        },
    .any_result_strides = true};
constexpr Kernel kByLine = {.run = [](const Call& call) {
  with_float_type(call.result.dtype, [&]<class T>(T) { normalise_lines<T>(call); });
}};

}  // namespace

const Kernel native::batch_norm = kByChannel;
const Kernel native::batch_norm_inference = kByChannel;
const Kernel native::batch_norm_gradient = kByChannel;
const Kernel native::layer_norm = kByLine;
const Kernel native::rms_norm = kByLine;
const Kernel native::line_norm_gradient = kByLine;

}  // namespace ferrule::impl
