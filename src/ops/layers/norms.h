// The channels or lines of a norm whose squares would overflow or vanish in a fast kernel.
#pragma once

#include <mutex>
#include <vector>

#include "core/call.h"
#include "generated/norms.h"

namespace ferrule::impl {

inline double norm_eps(const Description& call) { return call.params.as<NormParams>().eps; }

// Of group_norm and its gradient, and otherwise 0.
inline int64_t norm_groups(const Description& call) {
  const IntParam groups = call.params.as<NormParams>().num_groups;
  return groups.is_given() ? int64_t{groups} : 0;
}

// [N, C, ...] as [N, groups, C / groups, ...], or with 0 groups as it is.
View in_groups(const View& images, int64_t groups);

// Whether the mean is taken off.
inline bool norm_centres(const Description& call) {
  return call.is(id::kLineNormGradient) ? bool{call.params.as<NormParams>().centres}
                                        : !call.is(id::kRmsNorm);
}

class ExtremeSets {
 public:
  explicit ExtremeSets(const Call& call) : call_(call) {}

  // Takes on a set, unless it has NaN or infinity, which any kernel passes on. For any thread.
  bool take(int64_t set);
  // Computes those by the reference, once the kernel has written all results. A line's terms are
  // added to the gradients of weight and bias, so the kernel must have left them out.
  void finish();

 private:
  const Call& call_;
  std::mutex mutex_;
  std::vector<int64_t> sets_;
};

}  // namespace ferrule::impl
