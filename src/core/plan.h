#pragma once

#include <memory>
#include <vector>

#include "core/bound.h"
#include "core/spares.h"

namespace ferrule::impl {

// A prepared call without its values. It points to nothing of the caller's.
class Plan {
 public:
  // Bit i of `constant_inputs` binds input i of the checked call.
  Plan(Call& call, uint32_t constant_inputs);
  Plan(const Plan&) = delete;
  Plan& operator=(const Plan&) = delete;

  const Op& op() const { return op_; }
  Backend backend() const { return backend_; }
  const Params& params() const { return params_; }
  bool is_constant(int input) const { return input < 32 && (constant_inputs_ >> input & 1) != 0; }
  int input_count() const { return static_cast<int>(inputs_.size()); }
  const View& constant(int input) const { return inputs_[static_cast<size_t>(input)]; }

  // Fails unless the call's inputs are like those that were planned.
  void check_inputs(const Call& call) const;
  // Gives the call what the back end prepared.
  void restore(Call& call) const;

  Spares<RecentBinding>& recent() const { return recent_; }

 private:
  bool is_structural(int input) const {
    return op_.input(input).structural && result_pattern_.get() != nullptr;
  }

  const Op& op_;
  uint32_t constant_inputs_;
  Backend backend_ = Backend::kNative;
  std::vector<Array> inputs_;  // With elements only if constant or structural.
  KeptParams params_;
  PatternRef result_pattern_;
  std::shared_ptr<const void> state_;
  mutable Spares<RecentBinding> recent_;
};

}  // namespace ferrule::impl
