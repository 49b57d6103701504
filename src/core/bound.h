// Ops that have been described and given a kernel, so that running them takes only pointers.
#pragma once

#include <memory>

#include "core/dispatch.h"
#include "core/halves.h"
#include "core/overlap.h"

namespace ferrule::impl {

// What is left to do for one call, or for any other with its layouts.
class BoundKernel {
 public:
  // Only checks the elements, such as indices.
  explicit BoundKernel(const Call& call) : check_(call.variant->rule->check_elements) {}
  BoundKernel(const Call& call, const Kernel& kernel);

  void check(const Call& call) const {
    if (check_ != nullptr) check_(call);
  }
  void run(const Call& call) const {
    if (kernel_ != nullptr) is_widened_ ? run_widened(call, *kernel_) : kernel_->run(call);
  }

 private:
  void (*check_)(const Description&);
  const Kernel* kernel_ = nullptr;  // Null if there is nothing to compute.
  bool is_widened_ = false;
};

// A call that has run on the CPU, kept to run again on other tensors of the same layouts. One
// thread at a time may use it.
class BoundCall {
 public:
  // Null if a later call could go another way: a back end may look at the elements, the op has not
  // just one result of its own, or that did not go straight to `out`, which may be null.
  static std::unique_ptr<BoundCall> of(const Call& ran, const Choice& choice, const View* out);

  const Op& op() const { return call_.op; }
  const Context& context() const { return context_; }

  // A tensor of the call. Before each run, the caller sets the data of one that is like it.
  struct Place {
    bool is_like(const View& given) const {
      return given.dtype == view.dtype && given.pattern == view.pattern && given.device.is_host() &&
             same_layout(given, view);
    }
    AddressRange range() const {
      const auto first = reinterpret_cast<uintptr_t>(view.data);
      return {first - bytes_below, first + bytes_from};
    }

    View& view;
    uintptr_t bytes_below;  // How far it reaches from its first element.
    uintptr_t bytes_from;
  };
  const Place& input(int i) const { return places_[static_cast<size_t>(i)]; }
  const Place& result() const { return places_.back(); }

  // These do nothing and return false if the result meets an input, or needs another layout.
  bool run_into_result();
  bool run_into(Array& fresh);

 private:
  BoundCall(const Call& ran, const Choice& choice, bool allocates);

  void run();

  Context context_;
  Call call_;
  Choice choice_;
  BoundKernel kernel_;
  bool allocates_;  // The result has the layout that the op gives it.
  KeptParams params_;
  std::vector<Place> places_;
  std::vector<PatternRef> patterns_;  // So that no other pattern gets the address of an input's.
};

// What a thread's last call was bound to. One call that differs is no reason to bind anew, but two
// in a row are.
struct RecentBinding {
  bool is_due_after(bool has_run) { return std::exchange(has_missed, !has_run) && !has_run; }

  std::unique_ptr<BoundCall> bound;
  bool has_missed = false;
};

}  // namespace ferrule::impl
