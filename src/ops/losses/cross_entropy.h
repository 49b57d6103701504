#pragma once

#include <vector>

#include "core/call.h"
#include "generated/losses.h"

namespace ferrule::impl {

// A call of cross_entropy. A sample's loss is -dot(q, log_softmax(x)), with the shares
//   q = weight * (kept * target + spread)
// where a class number stands for a target that is 1 there and 0 elsewhere. Without smoothing, the
// other classes then have no term at all, so that their logits may be minus infinity.
struct CrossEntropy {
  enum Input : uint8_t { kInput, kTarget, kWeight };

  explicit CrossEntropy(const Call& call);

  static int class_axis(const View& logits) { return logits.rank() == 1 ? 0 : 1; }

  double weight(int64_t c) const { return weights.empty() ? 1 : weights[static_cast<size_t>(c)]; }

  int axis;
  int64_t classes;
  int64_t samples;
  int64_t ignore_index;
  bool has_labels;
  bool is_reduced;
  bool is_mean;
  double kept;
  double spread;
  // On a device or in a recording, the weights and a divisor that depends on labels are left out.
  std::vector<double> weights;  // Empty if none are given.
  double divisor = 1;           // Of the sum of the losses.

 private:
  CrossEntropy(const Call& call, const CrossEntropyParams& p);
};

}  // namespace ferrule::impl
