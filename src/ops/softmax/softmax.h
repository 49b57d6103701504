// What the reference loops of softmax, log_softmax and cross_entropy share.
#pragma once

#include <vector>

#include "generated/softmax.h"
#include "ops/elementwise/pointwise.h"
#include "ops/reductions/reduction.h"

namespace ferrule::impl {

using Line = std::vector<Real>;

// A tensor of any floating-point dtype as lines along an axis, numbered in row-major order.
class Lines {
 public:
  Lines(const View& tensor, int axis) : axes_(tensor, uint64_t{1} << axis) {}

  int64_t count() const { return axes_.kept.size(); }
  Line read(int64_t line) const;
  void write(int64_t line, const Line& values) const;

 private:
  Reduction axes_;
};

Line log_softmax_of(Line x);

// Of a call of softmax, log_softmax or its gradient.
inline int softmax_axis(const Description& call) {
  return checked_axis(call, call.params.as<SoftmaxParams>().axis, call.inputs[0].rank());
}

}  // namespace ferrule::impl
