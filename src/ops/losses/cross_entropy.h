#pragma once

#include "core/call.h"
#include "ops/reductions/reduction.h"

namespace ferrule::impl {

// A call of cross_entropy or of its gradient. With smoothing s, a sample's loss is
//   logsumexp(x) - (1 - s) * x[target] - s * mean(x).
struct CrossEntropy {
  explicit CrossEntropy(const Call& call);

  static int class_axis(const View& logits) { return logits.rank() == 1 ? 0 : 1; }
  // A tensor of the logits' shape as samples (kept) of classes (reduced).
  static Reduction by_sample(const View& logits) {
    return {logits, uint64_t{1} << class_axis(logits)};
  }

  // What the sum of the losses is divided by.
  double divisor() const;

  Reduction logits;
  View targets;
  int64_t samples;
  int64_t classes;
  int64_t ignore_index;
  bool is_reduced;
  bool is_mean;
  double smoothing;
};

}  // namespace ferrule::impl
