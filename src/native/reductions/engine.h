// The loop under every reduction. A reducer supplies the arithmetic on small blocks:
//
//   Partial, Result, kIdentity
//   along(x, count)                          the Partial of contiguous elements
//   across(x, stride, count, width, out)     the Partials of `width` neighbouring results, whose
//                                            elements are x[j * stride + i] for j < count
//   merge(total, partial, first)             takes in the block that starts at element `first`
//   finish(total)                            the Result
//
// Blocks and segments follow from the shape and strides alone, so the threads change no bit.
#pragma once

#include <algorithm>

#include "core/threads.h"
#include "ops/reductions/reduction.h"

namespace ferrule::impl {

template <class T, class Reducer>
class ReductionLoop {
 public:
  using Partial = typename Reducer::Partial;

  explicit ReductionLoop(const Reduction& reduction)
      : kept_(at_least_vector(reduction.kept)),
        reduced_(at_least_vector(reduction.reduced)),
        results_(kept_.size()),
        length_(reduced_.size()),
        across_(kept_.strides.back() == 1 && kept_.shape.back() > 1),
        width_(across_ ? std::min(kept_.shape.back(), kWidth) : 1),
        strips_per_row_(divide_up(kept_.shape.back(), width_)),
        strips_(results_ / kept_.shape.back() * strips_per_row_),
        segment_(strips_ < kEnoughStrips ? round_up(kSegment / width_, kDepth) : length_ + 1),
        segments_(std::max<int64_t>(divide_up(length_, segment_), 1)) {}

  void run(const Context& context, typename Reducer::Result* out) const {
    const Buffer<Partial> partials(segments_ > 1 ? segments_ * results_ : 0);
    const double cycles = static_cast<double>(results_) * (10 + 0.3 * static_cast<double>(length_));
    parallel_ranges(threads_for(context, cycles), segments_ * strips_,
                    [&](int64_t begin, int64_t end, int) {
                      for (int64_t task = begin; task < end; ++task) {
                        const int64_t segment = task / strips_;
                        const int64_t strip = task % strips_;
                        const int64_t column = strip % strips_per_row_ * width_;
                        const int64_t first = strip / strips_per_row_ * kept_.shape.back() + column;
                        const int64_t width = std::min(width_, kept_.shape.back() - column);
                        Partial totals[kWidth];
                        reduce(&kept_.at<T>(first), segment * segment_, width, totals);
                        for (int64_t i = 0; i < width; ++i) {
                          if (segments_ == 1) out[first + i] = Reducer::finish(totals[i]);
                          if (segments_ > 1) partials[segment * results_ + first + i] = totals[i];
                        }
                      }
                    });
    for (int64_t i = 0; segments_ > 1 && i < results_; ++i) {
      Partial total = Reducer::kIdentity;
      for (int64_t s = 0; s < segments_; ++s) Reducer::merge(total, partials[s * results_ + i], 0);
      out[i] = Reducer::finish(total);
    }
  }

 private:
  static constexpr int64_t kBlock = 1024;  // Elements for `along`.
  static constexpr int64_t kWidth = 256;   // Results for `across`, and
  static constexpr int64_t kDepth = 32;    // the elements of each.
  // With fewer strips of results than this, long reductions are cut into segments of kSegment
  // elements for the threads to share.
  static constexpr int64_t kEnoughStrips = 64;
  static constexpr int64_t kSegment = 32768;

  static View at_least_vector(const View& view) {
    return view.rank() == 0 ? view.with_new_axis(0) : view;
  }

  void reduce(const T* x, int64_t begin, int64_t width, Partial* totals) const {
    std::fill_n(totals, width, Reducer::kIdentity);
    const int64_t end = std::min(begin + segment_, length_);
    const int64_t row = reduced_.shape.back();
    const int64_t stride = reduced_.strides.back();
    for (int64_t j = begin, count = 0; j < end; j += count) {
      count = std::min({across_ ? kDepth : kBlock, end - j, row - j % row});
      const T* block = x + reduced_.offset_of(j);
      Partial partials[kWidth];
      if (across_) {
        Reducer::across(block, stride, count, width, partials);
      } else if (stride == 1) {
        partials[0] = Reducer::along(block, count);
      } else {
        T gathered[kBlock];
        gathered[0] = block[0];
        for (int64_t i = 1; i < count; ++i) gathered[i] = block[i * stride];
        partials[0] = Reducer::along(gathered, count);
      }
      for (int64_t i = 0; i < width; ++i) Reducer::merge(totals[i], partials[i], j);
    }
  }

  View kept_;
  View reduced_;
  int64_t results_;
  int64_t length_;  // Elements of each result.
  bool across_;
  int64_t width_;  // Results in a strip.
  int64_t strips_per_row_;
  int64_t strips_;
  int64_t segment_;
  int64_t segments_;
};

}  // namespace ferrule::impl
