// Pooling of channels-last images whose windows do not overlap, in vectors of channels. Each
// element is read or written once.
#include "native/layers/tiled_pooling.h"

#include "core/threads.h"
#include "generated/pooling.h"
#include "native/layers/layout.h"
#include "native/targets.h"
#include "ops/layers/pooling.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/layers/tiled_pooling.cpp"
#include <hwy/foreach_target.h>

#include "native/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

struct Tiling {
  // The first element of a line's first window. Lines are counted through the batch.
  float* corner(int64_t line) const {
    return images.at(line / pooled.rows, line % pooled.rows * rows);
  }

  Images<float> images;
  Images<float> pooled;
  uint8_t* places;
  int64_t rows;  // Of a window.
  int64_t cols;
};

// kSide is that of a square window, or 0 for any.
template <int kSide>
HWY_FLATTEN void pool_lines(const Tiling t, Span lines) {
  const Tag<float> d;
  const Tag<uint32_t> words;
  const hn::Rebind<uint8_t, Tag<float>> bytes;
  const int64_t rows = kSide == 0 ? t.rows : kSide;
  const int64_t cols = kSide == 0 ? t.cols : kSide;
  const int64_t channels = t.images.channels;
  for (int64_t line = lines.begin; line < lines.end; ++line) {
    const float* window = t.corner(line);
    int64_t to = line * t.pooled.cols * channels;
    for (int64_t col = 0; col < t.pooled.cols; ++col, window += cols * channels, to += channels) {
      for_each_vector(d, channels, [&](int64_t c, int64_t count, auto partial) HWY_ATTR {
        auto most = load<partial>(d, window + c, count);
        auto place = hn::Zero(words);
        for (int64_t i = 0; i < rows; ++i) {
          for (int64_t j = i == 0 ? 1 : 0; j < cols; ++j) {
            const auto x = load<partial>(d, window + (i * t.images.cols + j) * channels + c, count);
            const auto stays = hn::Or(hn::Le(x, most), hn::IsNaN(most));
            most = hn::IfThenElse(stays, most, x);
            place = hn::IfThenElse(hn::RebindMask(words, stays), place,
                                   hn::Set(words, static_cast<uint32_t>(i * cols + j)));
          }
        }
        store<partial>(most, d, t.pooled.data + to + c, count);
        store<partial>(hn::TruncateTo(bytes, place), bytes, t.places + to + c, count);
      });
    }
  }
}

template <int kSide>
HWY_FLATTEN void unpool_lines(const Tiling t, Span lines) {
  const Tag<float> d;
  const Tag<uint32_t> words;
  const hn::Rebind<uint8_t, Tag<float>> bytes;
  const int64_t rows = kSide == 0 ? t.rows : kSide;
  const int64_t cols = kSide == 0 ? t.cols : kSide;
  const int64_t channels = t.images.channels;
  const int64_t last_whole_vector = t.pooled.pixels() * channels - lane_count(d);
  for (int64_t line = lines.begin; line < lines.end; ++line) {
    float* window = t.corner(line);
    int64_t at = line * t.pooled.cols * channels;
    for (int64_t col = 0; col < t.pooled.cols; ++col, window += cols * channels, at += channels) {
      for_each_vector(d, channels, [&](int64_t c, int64_t count, auto partial) HWY_ATTR {
        const auto g = load<partial>(d, t.pooled.data + at + c, count);
        // Before AVX-512, a part of a vector of bytes loads lane by lane.
        const auto place = hn::PromoteTo(words, !partial || at + c <= last_whole_vector
                                                    ? hn::LoadU(bytes, t.places + at + c)
                                                    : load_first(bytes, t.places + at + c, count));
        for (int64_t i = 0; i < rows; ++i) {
          for (int64_t j = 0; j < cols; ++j) {
            const auto wins = hn::Eq(place, hn::Set(words, static_cast<uint32_t>(i * cols + j)));
            store<partial>(hn::IfThenElseZero(hn::RebindMask(d, wins), g), d,
                           window + (i * t.images.cols + j) * channels + c, count);
          }
        }
      });
    }
  }
}

template <int kSide, bool kIsDerivative>
HWY_FLATTEN void average_lines(const Tiling t, Span lines) {
  const Tag<float> d;
  const int64_t rows = kSide == 0 ? t.rows : kSide;
  const int64_t cols = kSide == 0 ? t.cols : kSide;
  const int64_t channels = t.images.channels;
  const auto shared_out = [&](hn::Vec<Tag<float>> x) HWY_ATTR {
    const auto cells = static_cast<float>(rows * cols);
    return kSide == 2 ? hn::Mul(x, hn::Set(d, 1 / cells)) : hn::Div(x, hn::Set(d, cells));
  };
  for (int64_t line = lines.begin; line < lines.end; ++line) {
    float* window = t.corner(line);
    float* mean = t.pooled.at(0, line);
    for (int64_t col = 0; col < t.pooled.cols; ++col, window += cols * channels, mean += channels) {
      for_each_vector(d, channels, [&](int64_t c, int64_t count, auto partial) HWY_ATTR {
        const auto cell = [&](int64_t i, int64_t j) {
          return window + (i * t.images.cols + j) * channels + c;
        };
        if constexpr (kIsDerivative) {
          const auto share = shared_out(load<partial>(d, mean + c, count));
          for (int64_t i = 0; i < rows; ++i) {
            for (int64_t j = 0; j < cols; ++j) store<partial>(share, d, cell(i, j), count);
          }
        } else {
          auto sum = hn::Set(d, -0.0F);
          for (int64_t i = 0; i < rows; ++i) {
            auto of_row = load<partial>(d, cell(i, 0), count);
            for (int64_t j = 1; j < cols; ++j)
              of_row = hn::Add(of_row, load<partial>(d, cell(i, j), count));
            sum = hn::Add(sum, of_row);
          }
          store<partial>(shared_out(sum), d, mean + c, count);
        }
      });
    }
  }
}

using Loop = void (*)(Tiling, Span);

void run_lines(const Call& call, const View& images, const View& pooled, uint8_t* places,
               Loop for_any, Loop for_two_by_two) {
  const auto [rows, cols] = per_axis(call, call.params.as<PoolingParams>().kernel_size, 2, 1);
  const Tiling t{Images<float>(images), Images<float>(pooled), places, rows, cols};
  const Loop loop = HWY_TARGET <= HWY_AVX2 && rows == 2 && cols == 2 ? for_two_by_two : for_any;
  const auto cycles = static_cast<double>(images.size() + 4 * t.images.pixels()) / 3;
  parallel_ranges(threads_for(call.context, cycles), t.pooled.count * t.pooled.rows,
                  [&](int64_t begin, int64_t end, int) { loop(t, {begin, end}); });
}

void average(const Call& call) {
  if (!call.op.is_backward()) {
    return run_lines(call, call.inputs[0], call.result, nullptr, average_lines<0, false>,
                     average_lines<2, false>);
  }
  run_lines(call, call.result, *call.cotangent(), nullptr, average_lines<0, true>,
            average_lines<2, true>);
}

void pool(const Call& call) {
  const OrderedResult y(call.result);
  run_lines(call, in_order(call.context, call.inputs[0]), y, call.later_results[0].as<uint8_t>(),
            pool_lines<0>, pool_lines<2>);
  y.deliver(call.context);
}

void unpool(const Call& call) {
  const OrderedResult dx(call.result);
  const Array g = in_order(call.context, call.inputs[0]);
  const bool has_leftovers =
      g.size() * product(call.params.as<PoolingParams>().kernel_size.dims()) != dx.size();
  if (has_leftovers) std::fill_n(dx.as<float>(), dx.size(), 0.0F);
  run_lines(call, dx, g, call.inputs[1].as<uint8_t>(), unpool_lines<0>, unpool_lines<2>);
  dx.deliver(call.context);
}

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {

bool average_tiles(const Call& call) {
  const auto suits = [](const View& images) {
    return images.dtype == DType::kFloat32 && images.rank() == 4 && images.shape[1] > 1 &&
           with_channels_moved_last(images).is_contiguous();
  };
  const auto is_tiled = [](const WindowAxis& axis) {
    return axis.stride == axis.taps && axis.before == 0 && axis.count * axis.taps == axis.size;
  };
  if (call.params.as<PoolingParams>().divisor_override.is_given() || !suits(call.result) ||
      !suits(!call.op.is_backward() ? call.inputs[0] : *call.cotangent()) ||
      !std::ranges::all_of(pooling_windows(call), is_tiled))
    return false;
  FERRULE_FOR_ISA(call.context.isa, average)(call);
  return true;
}

const Kernel native::max_pool_places = {.run = FERRULE_RUN_FOR_ISA(pool),
                                        .any_result_strides = true};
const Kernel native::max_unpool = {.run = FERRULE_RUN_FOR_ISA(unpool), .any_result_strides = true};

}  // namespace ferrule::impl
#endif
