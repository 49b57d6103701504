// max_pool_places and max_unpool on channels-last images, in vectors of channels. The windows do
// not overlap, so each element is read or written once.
#include "core/threads.h"
#include "generated/pooling.h"
#include "native/layers/layout.h"
#include "native/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/layers/pooling_places.cpp"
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

using Loop = void (*)(Tiling, Span);

void run_lines(const Call& call, const View& images, const View& pooled, const View& places,
               Loop for_any, Loop for_two_by_two) {
  const Dims window = call.ints(0);
  const Tiling t{Images<float>(images), Images<float>(pooled), places.as<uint8_t>(), window[0],
                 window[1]};
  const Loop loop = HWY_TARGET <= HWY_AVX2 && window == Dims{2, 2} ? for_two_by_two : for_any;
  const auto cycles = static_cast<double>(images.size() + 4 * t.images.pixels()) / 3;
  parallel_ranges(threads_for(call.context, cycles), t.pooled.count * t.pooled.rows,
                  [&](int64_t begin, int64_t end, int) { loop(t, {begin, end}); });
}

void pool(const Call& call) {
  const OrderedResult y(call.result);
  run_lines(call, in_order(call.context, call.inputs[0]), y, call.later_results[0], pool_lines<0>,
            pool_lines<2>);
  y.deliver(call.context);
}

void unpool(const Call& call) {
  const OrderedResult dx(call.result);
  const Array g = in_order(call.context, call.inputs[0]);
  const bool has_leftovers = g.size() * product(call.ints(0)) != dx.size();
  if (has_leftovers) std::fill_n(dx.as<float>(), dx.size(), 0.0F);
  run_lines(call, dx, g, call.inputs[1], unpool_lines<0>, unpool_lines<2>);
  dx.deliver(call.context);
}

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {

const Kernel native::max_pool_places = {.run = FERRULE_RUN_FOR_ISA(pool),
                                        .any_result_strides = true};
const Kernel native::max_unpool = {.run = FERRULE_RUN_FOR_ISA(unpool), .any_result_strides = true};

}  // namespace ferrule::impl
#endif
