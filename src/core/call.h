// One call of an op, on its way from its arguments to its result.
#pragma once

#include <array>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "core/op.h"
#include "core/settings.h"
#include "core/view.h"

namespace ferrule::impl {

class Plan;

using Attributes = SmallVector<ferrule_attribute, kMaxAttributes>;

struct Call {
  Call(const Op& called, const Context& settings) : op(called), context(settings) {}
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;

  const Op& op;
  const Context& context;
  const Variant* variant = nullptr;  // Set by check_call.
  SmallVector<View, kMaxInputs> inputs;
  uint32_t constant_inputs = 0;  // While a plan is made, a bit for each input that it binds.
  Attributes attributes;
  Array result;
  bool awaits_pattern = false;  // The result is sparse, and the kernel's prepare finds its pattern.
  // The call runs at once, into memory of its own. A prepare that can fill the result on its way
  // may then do so, with found_all, and run is not called.
  bool is_one_off = false;
  Extents result_extents;  // Of that pattern.
  int viewed_input = -1;   // The input that the result is a view of.
  std::shared_ptr<const void> state;
  std::array<int64_t, kMaxInputs> numbers;  // Where plain numbers lie once they have their dtype.

  Where input_name(int i) const { return {op.info.name, op.info.arguments[i].name}; }
  Where attribute_name(int i) const { return input_name(op.info.input_count + i); }

  bool is_constant(int input) const { return (constant_inputs >> input & 1) != 0; }
  bool has(int attribute) const { return attributes[attribute].kind != FERRULE_KIND_DEFAULT; }
  int64_t integer(int attribute) const { return attributes[attribute].value.integer; }
  bool flag(int attribute) const { return integer(attribute) != 0; }
  double real(int attribute) const { return attributes[attribute].value.real; }
  const double* floats(int attribute) const { return attributes[attribute].value.floats; }
  std::string_view choice(int attribute) const { return attributes[attribute].value.choice; }
  Dims ints(int attribute) const {
    const ferrule_attribute& list = attributes[attribute];
    return {list.value.ints, list.value.ints + list.count};
  }

  template <class State>
  const State& state_as() const {
    return *static_cast<const State*>(state.get());
  }

  // Describe a row-major result. `sets` are the leading axes of a sparse one's values.
  void returns(DType dtype, const Dims& shape);
  void returns(DType dtype, const Dims& sets, PatternRef pattern);
  void returns_sparse(DType dtype, const Dims& sets, const Extents& extents);
  // Completes returns_sparse.
  void found(PatternRef pattern);
  void found_all(PatternRef pattern, Buffer<std::byte> values);
  void returns_view(int input, const View& view);
};

// Checks the arguments against the op's table row and rule, completes the attributes, and describes
// the result.
void check_call(Call& call);

// Attributes for apply().
inline ferrule_attribute attribute(int64_t value) {
  return {FERRULE_KIND_INT, 0, {.integer = value}};
}
inline ferrule_attribute attribute(DType dtype) {
  return {FERRULE_KIND_CHOICE, 0, {.choice = dtype_name(dtype)}};
}
inline ferrule_attribute attribute(const Dims& dims) {
  return {FERRULE_KIND_INTS, dims.size(), {.ints = dims.begin()}};
}

// Runs another op through dispatch, as gradients and composite ops do.
Array apply(const Context& context, OpName name, std::initializer_list<View> inputs,
            const Attributes& attributes = {});
void apply_into(const View& out, const Context& context, OpName name,
                std::initializer_list<View> inputs, const Attributes& attributes = {});
// For a gradient's op whose kernels take the state that the differentiated op's kernels prepare. If
// there is a plan, its back end is asked first, and is given that state.
Array apply_planned(const Plan* plan, const Context& context, OpName name,
                    std::initializer_list<View> inputs);

// A copy of a dense or sparse tensor, which shares the pattern.
Array copy_of(const Context& context, const View& view);

// What an op's gradient rule is given and fills.
struct Gradients {
  View cotangent;              // Has the result's shape, dtype and pattern.
  const Plan* plan = nullptr;  // Of the call, if it has one.
  std::array<bool, kMaxInputs> wanted{};
  // In fresh memory, each with its input's shape and pattern.
  std::array<Array, kMaxInputs> of;
};

// Fills the wanted gradients of a checked call, whose sparse result has its pattern.
void differentiate(const Call& call, const View& cotangent, Gradients& gradients);

}  // namespace ferrule::impl
