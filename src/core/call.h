// A described call on its way through a back end, and the calls that rules and kernels make of
// other ops.
#pragma once

#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/description.h"
#include "core/settings.h"

namespace ferrule::impl {

class Plan;

// What a kernel is given.
struct Call : Description {
  Call(const Op& called, const Context& settings) : Description(called), context(settings) {}

  // The same described call under other settings. It owns none of the results' memory.
  Call(const Call& other, const Context& settings);

  bool is_constant(int input) const { return input < 32 && (constant_inputs >> input & 1) != 0; }

  template <class State>
  const State& state_as() const {
    return *static_cast<const State*>(state.get());
  }

  const Context& context;
  std::shared_ptr<const void> state;  // What the kernel's prepare has made.
  uint32_t constant_inputs = 0;       // For prepare: a bit for each input whose elements stay.
  const Plan* plan = nullptr;         // The one that is being made, or run.
  // The call runs at once, into memory of its own. A prepare that can fill the result on its way
  // may then do so, with found_all, and run is not called.
  bool is_one_off = false;
};

// The inputs of a call: a list in braces, or one that lies somewhere.
struct Views : std::span<const View> {
  // NOLINTBEGIN(google-explicit-constructor)
  Views(std::initializer_list<View> items) : span(items.begin(), items.size()) {}
  Views(std::span<const View> items) : span(items) {}
  // NOLINTEND(google-explicit-constructor)
};

// These run an op through dispatch. If the context has a recorder they record it instead, and the
// results have no elements.
Array apply(const Context& context, OpId op, Views inputs, const Params& params = {});
void apply_into(const View& out, const Context& context, OpId op, Views inputs,
                const Params& params = {});
// All results, of an op that has several.
std::vector<Array> apply_all(const Context& context, OpId op, Views inputs,
                             const Params& params = {});
// The same with the first written to `out`; returns the others.
std::vector<Array> apply_all_into(const View& out, const Context& context, OpId op, Views inputs,
                                  const Params& params = {});
// For a gradient's op whose kernels take the state that the differentiated op's kernels prepare. If
// there is a plan, its back end is asked first, and is given that state.
Array apply_planned(const Plan* plan, const Context& context, OpId op, Views inputs,
                    const Params& params = {});

// Uninitialised memory for apply_into, with the dtype, shape, strides, pattern and device of a view
// that has no gaps.
Array reserve(const Context& context, const View& described);
Array reserve(const Context& context, DType dtype, const Dims& shape, Device device);

// A copy of a dense or sparse tensor, which shares the pattern.
Array copy_of(const Context& context, const View& view);

// A float32 copy of a float16 or bfloat16 tensor, which repeats elements where that does; any other
// tensor itself.
Array widened(const Context& context, const View& view);

// A tensor of rank 0 that holds one number.
Array scalar(DType dtype, double value);

}  // namespace ferrule::impl
