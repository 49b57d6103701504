// The average pools, interpolate and their gradients, which all mix rows and then mix columns.
// Workspace for each thread: two rows of the source and two of the result.
#include <cstring>

#include "core/halves.h"
#include "core/threads.h"
#include "generated/binary.h"
#include "generated/pooling.h"
#include "generated/reductions.h"
#include "native/layers/layout.h"
#include "native/layers/tiled_pooling.h"
#include "native/movement/copy.h"
#include "native/movement/shuffle.h"
#include "native/targets.h"
#include "ops/layers/pooling.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/layers/resample.cpp"
#include <hwy/foreach_target.h>

#include "native/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

using Taps = std::span<const AxisMap::Tap>;

// to = the sum of tap.weight * (the `size` elements at from + tap.place * size) / divisor.
template <class T>
HWY_INLINE void mix(Taps taps, const T* from, int64_t size, T divisor, T* to) {
  const Tag<T> d;
  for_each_vector(d, size, [&](int64_t i, int64_t count, auto partial) HWY_ATTR {
    auto sum = hn::Set(d, taps.empty() ? T{0} : -T{0});  // Adding to minus zero changes nothing.
    for (const AxisMap::Tap& tap : taps)
      sum = hn::MulAdd(hn::Set(d, static_cast<T>(tap.weight)),
                       load<partial>(d, from + tap.place * size + i, count), sum);
    store<partial>(divisor == 1 ? sum : hn::Div(sum, hn::Set(d, divisor)), d, to + i, count);
  });
}

// The same for one element.
template <class T>
HWY_INLINE T mixed(Taps taps, const T* from, T divisor) {
  T sum = taps.empty() ? T{0} : -T{0};
  for (const AxisMap::Tap& tap : taps) sum += static_cast<T>(tap.weight) * from[tap.place];
  return sum / divisor;
}

// A mean's taps are neighbours, and their weights are 1.
template <class T>
HWY_INLINE T sum_of(Taps taps, const T* from) {
  const Tag<T> d;
  auto sum = hn::Zero(d);
  for (int64_t i = 0; i < std::ssize(taps); i += lane_count(d))
    sum = hn::Add(sum, load_some(d, from + taps[0].place + i, std::ssize(taps) - i));
  return sum_of_lanes(d, sum);
}

// A map of few taps for each column, as a shuffle for each of the taps. A column that lacks one
// repeats its neighbour's.
template <class T>
class ColumnMixer {
 public:
  static constexpr int64_t kMostTaps = 8;

  static int64_t most_taps(const AxisMap& map) {
    return std::ranges::max(map.lines, {}, &Span::size).size();
  }

  ColumnMixer(Isa isa, const AxisMap& map, int64_t taps)
      : cols_(std::ssize(map.lines)), table_((taps + 2) * cols_, 0) {
    std::vector<int64_t> places(static_cast<size_t>(cols_));
    for (int64_t k = 0; k < taps; ++k) {
      int64_t place = 0;
      polled_for(0, cols_, 10, [&](int64_t col) {
        const Taps own = map.taps_of(col);
        if (!own.empty()) place = own[std::min(static_cast<size_t>(k), own.size() - 1)].place;
        places[static_cast<size_t>(col)] = place;
        table_[col] = static_cast<T>(own.size());
        table_[cols_ + col] =
            map.divisors.empty() ? 1 : static_cast<T>(map.divisors[static_cast<size_t>(col)]);
        if (k < std::ssize(own))
          table_[(2 + k) * cols_ + col] = static_cast<T>(own[static_cast<size_t>(k)].weight);
      });
      shuffles_.emplace_back(isa, places);
    }
    const auto is_one = [](T x) { return x == 1; };
    only_copies_ = taps == 1 && std::ranges::all_of(table_, is_one);
    divides_ = !map.divisors.empty();
  }

  // `spare` has room for a row of the result.
  void mix(const T* from, int64_t size, T divisor, T* to, T* spare) const {
    const Tag<T> d;
    const auto row = Matrix<const T>::row_major(from, 1, size);
    if (only_copies_ && divisor == 1) return shuffles_[0](row, Matrix<T>::row_major(to, 1, cols_));
    const T* const counts = table_.data();
    for (int64_t k = 0; k < std::ssize(shuffles_); ++k) {
      shuffles_[static_cast<size_t>(k)](row, Matrix<T>::row_major(spare, 1, cols_));
      const bool divides = divides_ && k + 1 == std::ssize(shuffles_);
      for_each_vector(d, cols_, [&](int64_t i, int64_t count, auto partial) HWY_ATTR {
        const auto at = [&](const T* elements)
                            HWY_ATTR { return load<partial>(d, elements + i, count); };
        const auto before = k == 0 ? hn::Zero(d) : at(to);
        const auto weight = at(counts + (2 + k) * cols_);
        auto sum = k == 0 ? hn::Mul(weight, at(spare)) : hn::MulAdd(weight, at(spare), before);
        sum = hn::IfThenElse(hn::Gt(at(counts), hn::Set(d, static_cast<T>(k))), sum, before);
        if (divides) sum = hn::Div(sum, hn::Mul(at(counts + cols_), hn::Set(d, divisor)));
        store<partial>(sum, d, to + i, count);
      });
    }
  }

 private:
  int64_t cols_;
  Buffer<T> table_;  // Rows of the columns' counts of taps, their divisors, and each tap's weights.
  std::vector<Shuffle<T>> shuffles_;
  bool only_copies_;
  bool divides_;
};

// The lines of some images, counted through the batch, in a dtype that may have 16 bits.
template <class T>
struct Lines {
  Lines(Isa isa, const View& view, bool channels_last)
      : data(view.as<char>()),
        rows(view.shape[2]),
        cols(view.shape[3]),
        channels(channels_last ? view.shape[1] : 1),
        count(view.shape[0] * view.shape[1] / channels * rows),
        bytes(cols * channels * item_bytes(view.dtype)),
        widen(is_half(view.dtype) ? converter_for(isa, view.dtype, dtype_of<T>()) : nullptr),
        narrow(is_half(view.dtype) ? converter_for(isa, dtype_of<T>(), view.dtype) : nullptr) {}

  int64_t width() const { return cols * channels; }
  T* at(int64_t line) const { return reinterpret_cast<T*>(data + line * bytes); }
  const T* read(int64_t line, T* spare) const {
    if (widen == nullptr) return at(line);
    widen(at(line), spare, width());
    return spare;
  }

  char* data;
  int64_t rows;
  int64_t cols;
  int64_t channels;
  int64_t count;
  int64_t bytes;
  Converter widen;
  Converter narrow;
};

// `scratch` has room for two lines.
template <class T>
const T* mixed_rows(Taps taps, const Lines<T>& from, int64_t first, T* scratch) {
  const int64_t width = from.width();
  if (taps.size() == 1 && taps[0].weight == 1) return from.read(first + taps[0].place, scratch);
  if (from.widen == nullptr || taps.empty()) {
    mix(taps, from.at(first), width, T{1}, scratch);
    return scratch;
  }
  std::fill_n(scratch, width, -T{0});
  for (const AxisMap::Tap& tap : taps) {
    const AxisMap::Tap both[] = {{0, 1}, {1, tap.weight}};
    from.read(first + tap.place, scratch + width);
    mix(both, scratch, width, T{1}, scratch);
  }
  return scratch;
}

template <class T>
void mix_columns(const AxisMap& cols, const T* from, const Lines<T>& to, double row_divisor,
                 T* pixel) {
  for (int64_t col = 0; col < to.cols; ++col, pixel += to.channels) {
    const bool is_mean = !cols.divisors.empty();
    const auto divisor =
        static_cast<T>(is_mean ? row_divisor * cols.divisors[static_cast<size_t>(col)] : 1);
    const Taps taps = cols.taps_of(col);
    if (taps.size() > 8) poll(static_cast<double>(std::ssize(taps) * to.channels));
    if (to.channels > 1) {
      mix(taps, from, to.channels, divisor, pixel);
    } else {
      *pixel =
          is_mean && taps.size() > 8 ? sum_of(taps, from) / divisor : mixed(taps, from, divisor);
    }
  }
}

// `scratch` has room for two lines of each.
template <class T>
void resample_lines(const Resampling& r, const Lines<T>& from, const Lines<T>& to, Span lines,
                    const ColumnMixer<T>* mixer, T* scratch) {
  const auto& [rows, cols] = r.maps;
  const auto is_same = [](const AxisMap::Tap& a, const AxisMap::Tap& b) {
    return a.place == b.place && a.weight == b.weight;
  };
  T* const spare = scratch + 2 * from.width();
  for (int64_t line = lines.begin; line < lines.end; ++line) {
    const int64_t row = line % to.rows;
    const Taps taps = rows.taps_of(row);
    if (taps.size() > 8) poll(static_cast<double>(std::ssize(taps) * from.width()) / 4);
    if (line > lines.begin && row > 0 && rows.divisors.empty() &&
        std::ranges::equal(taps, rows.taps_of(row - 1), is_same)) {
      std::memcpy(to.at(line), to.at(line - 1), static_cast<size_t>(to.bytes));
      continue;
    }
    const T* source = mixed_rows(taps, from, line / to.rows * from.rows, scratch);
    T* const target = to.narrow == nullptr ? to.at(line) : spare + to.width();
    const double divisor = rows.divisors.empty() ? 1 : rows.divisors[static_cast<size_t>(row)];
    mixer != nullptr ? mixer->mix(source, from.cols, static_cast<T>(divisor), target, spare)
                     : mix_columns(cols, source, to, divisor, target);
    if (to.narrow != nullptr) to.narrow(target, to.at(line), to.width());
  }
}

template <class T>
void resample_as(const Call& call) {
  const Context& context = call.context;
  const Resampling r(call);
  // Row-major images stay as they are, unless their rows are too short for vectors.
  const bool channels_last = is_channels_last(r.from) ||
                             (r.from.shape[1] >= 8 && r.from.shape[3] < 16 && r.to.shape[3] < 32);
  const Array input = in_order(context, r.from, channels_last);
  const OrderedResult output(r.to, channels_last);
  const Lines<T> from(context.isa, input, channels_last);
  const Lines<T> to(context.isa, output, channels_last);
  const Threads threads =
      threads_for(context, static_cast<double>(input.size() + output.size()) / 2);
  std::optional<ColumnMixer<T>> mixer;
  if (const int64_t taps = ColumnMixer<T>::most_taps(r.maps[1]);
      from.channels == 1 && from.cols <= INT32_MAX && taps > 0 &&
      taps <= ColumnMixer<T>::kMostTaps && to.cols >= 8 * taps)
    mixer.emplace(context.isa, r.maps[1], taps);
  const WorkerBuffers<T> scratch(threads, 2 * (from.width() + to.width()));
  parallel_ranges(threads, to.count, [&](int64_t begin, int64_t end, int worker) {
    resample_lines(r, from, to, {begin, end}, mixer ? &*mixer : nullptr, scratch[worker]);
  });
  output.deliver(context);
}

// The mean of each whole plane, or its gradient. False for any other call.
bool average_planes(const Call& call) {
  const View& means = call.op.is_backward() ? *call.cotangent() : call.result;
  if (!call.is(id::kAdaptiveAvgPool2d) || means.shape.end()[-2] * means.shape.back() != 1)
    return false;
  const Context context = with_own_kernels(call.context);
  if (!call.op.is_backward()) {
    apply_into(call.result, context, id::kMean, {call.inputs[0]},
               ReductionParams{.axis = Dims{-2, -1}, .keepdims = true});
    return true;
  }
  const Array wide = widened(context, means);
  const auto pixels = static_cast<double>(call.result.shape.end()[-2] * call.result.shape.back());
  const Array shares = Array::dense(means.dtype, means.shape);
  copy_view(context, apply(context, id::kDivide, {wide, scalar(wide.dtype, pixels)}), shares);
  copy_view(context, shares, call.result);
  return true;
}

void resample(const Call& call) {
  if (average_planes(call) ||
      (call.is(id::kAvgPool2d) && !is_half(call.result.dtype) && average_tiles(call)))
    return;
  call.result.dtype == DType::kFloat64 ? resample_as<double>(call) : resample_as<float>(call);
}

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {

constexpr Kernel kResampling = {
    .run = FERRULE_RUN_FOR_ISA(resample), .any_result_strides = true, .takes_halves = true};
const Kernel native::avg_pool2d = kResampling;
const Kernel native::adaptive_avg_pool2d = kResampling;
const Kernel native::interpolate = kResampling;

}  // namespace ferrule::impl
#endif
