// One call of an op, on its way from its arguments to its result.
#pragma once

#include <array>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/op.h"
#include "core/settings.h"
#include "core/view.h"

namespace ferrule::impl {

class Plan;

using Attributes = SmallVector<ferrule_attribute, kMaxAttributes>;

// A call's inputs, which need memory of their own only if they are a long list.
class Inputs {
 public:
  Inputs() {}  // NOLINT(modernize-use-equals-default)
  Inputs(const Inputs&) = delete;
  Inputs& operator=(const Inputs&) = delete;
  ~Inputs() = default;

  int size() const { return size_; }
  View* begin() const { return items_; }
  View* end() const { return items_ + size_; }
  View& back() const { return (*this)[size_ - 1]; }
  View& operator[](int i) const {
    assert(i >= 0 && i < size_);
    return items_[i];
  }

  // Makes room for this many in all; grow() adds one for the caller to set.
  void reserve(int count) {
    assert(size_ == 0);
    if (count <= kMaxInputs) return;
    many_ = Buffer<std::byte>(count * int64_t{sizeof(View)});
    items_ = reinterpret_cast<View*>(many_.data());
  }
  View& grow() { return *new (items_ + size_++) View; }
  void assign(const View* first, const View* last) {
    reserve(static_cast<int>(last - first));
    while (first != last) new (items_ + size_++) View(*first++);
  }

 private:
  union {  // So that only those in use are constructed.
    View few_[kMaxInputs];
  };
  Buffer<std::byte> many_;
  View* items_ = few_;
  int size_ = 0;
};

struct Call {
  Call(const Op& called, const Context& settings) : op(called), context(settings) {}
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;

  const Op& op;
  const Context& context;
  const Variant* variant = nullptr;  // Set by check_call.
  Inputs inputs;                     // One for each of the op's, even if it is absent.
  uint32_t constant_inputs = 0;      // While a plan is made, a bit for each input that it binds.
  const Plan* plan = nullptr;        // The one that is being made, or run.
  Attributes attributes;
  Array result;
  std::vector<Array> later_results;  // Dense and row-major, in memory of their own.
  // For a kernel's derivative, and null otherwise.
  const View* cotangent = nullptr;
  int operand = -1;
  bool awaits_pattern = false;  // The result is sparse, and the kernel's prepare finds its pattern.
  // The call runs at once, into memory of its own. A prepare that can fill the result on its way
  // may then do so, with found_all, and run is not called.
  bool is_one_off = false;
  Extents result_extents;  // Of that pattern.
  int viewed_input = -1;   // The input that the result is a view of.
  std::shared_ptr<const void> state;
  std::array<int64_t, kMaxInputs> numbers;  // Where plain numbers lie once they have their dtype.
  std::array<int64_t, kMaxAttributes> short_lists;  // And an integer that stands for a list.

  OpId op_id() const { return OpId{op.info.id}; }
  // Where the call runs. Inside the library, its inputs may also be on the CPU: numbers, and tables
  // that a rule has made.
  Device device() const { return result.device; }
  bool is(OpId other) const { return op_id() == other; }

  Where input_name(int i) const {
    return {op.info.name, op.info.arguments[op.argument_of(i)].name, op.takes_list() ? i : -1};
  }
  Where attribute_name(int i) const {
    return {op.info.name, op.info.arguments[op.info.input_count + i].name};
  }

  bool is_given(int input) const { return !inputs[input].is_absent(); }
  bool is_constant(int input) const { return input < 32 && (constant_inputs >> input & 1) != 0; }
  bool has(int attribute) const { return attributes[attribute].kind != FERRULE_KIND_NONE; }
  int64_t integer(int attribute) const { return attributes[attribute].value.integer; }
  bool flag(int attribute) const { return integer(attribute) != 0; }
  double real(int attribute) const { return attributes[attribute].value.real; }
  const double* floats(int attribute) const { return attributes[attribute].value.floats; }
  std::string_view choice(int attribute) const { return attributes[attribute].value.choice; }
  // Of the choice in the op's list.
  int choice_index(int attribute) const;
  std::span<const int64_t> pairs(int attribute) const {
    return {attributes[attribute].value.ints, static_cast<size_t>(attributes[attribute].count)};
  }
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
  void also_returns(DType dtype, const Dims& shape);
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
inline ferrule_attribute flag_attribute(bool value) {
  return {FERRULE_KIND_BOOL, 0, {.integer = value ? 1 : 0}};
}
inline ferrule_attribute real_attribute(double value) {
  return {FERRULE_KIND_FLOAT, 0, {.real = value}};
}
inline ferrule_attribute choice_attribute(const char* word) {
  return {FERRULE_KIND_CHOICE, 0, {.choice = word}};
}
inline ferrule_attribute attribute(DType dtype) {
  return {FERRULE_KIND_CHOICE, 0, {.choice = dtype_name(dtype)}};
}
inline ferrule_attribute attribute(const Dims& dims) {
  return {FERRULE_KIND_INTS, dims.size(), {.ints = dims.begin()}};
}

// Runs another op through dispatch, as gradients and composite ops do.
Array apply(const Context& context, OpId op, std::initializer_list<View> inputs,
            const Attributes& attributes = {});
void apply_into(const View& out, const Context& context, OpId op,
                std::initializer_list<View> inputs, const Attributes& attributes = {});
// All results, of an op that has several.
std::vector<Array> apply_all(const Context& context, OpId op, std::initializer_list<View> inputs,
                             const Attributes& attributes = {});
// The same with the first written to `out`; returns the others.
std::vector<Array> apply_all_into(const View& out, const Context& context, OpId op,
                                  std::initializer_list<View> inputs,
                                  const Attributes& attributes = {});
// Runs the `derivative` of the op's kernel for one input of a checked call, through dispatch. The
// result has the dtype and shape of `like`, and its memory order if the kernel takes any.
Array apply_derivative(const Call& call, const View& cotangent, int operand, const View& like);
// The same for the only input of an op, into `out`. The caller checks the cotangent's shape.
void apply_derivative_into(const View& out, const Context& context, OpId op, const View& input,
                           const View& cotangent, const Attributes& attributes = {});
// For a gradient's op whose kernels take the state that the differentiated op's kernels prepare. If
// there is a plan, its back end is asked first, and is given that state.
Array apply_planned(const Plan* plan, const Context& context, OpId op,
                    std::initializer_list<View> inputs);

// A copy of a dense or sparse tensor, which shares the pattern.
Array copy_of(const Context& context, const View& view);

// A float32 copy of a float16 or bfloat16 tensor, which repeats elements where that does; any other
// tensor itself.
Array widened(const Context& context, const View& view);

// A tensor of rank 0 that holds one number.
Array scalar(DType dtype, double value);

// Sets the strides of a described array so that its axes lie in memory in the order of the model's,
// which has its shape.
void follow_memory_order(const View& model, View& array);

// What an op's gradient rule is given and fills.
struct Gradients {
  View cotangent;              // Has the result's shape, dtype and pattern.
  const Plan* plan = nullptr;  // Of the call, if it has one.
  const View* result =
      nullptr;               // With its elements, if an attribute asks and the caller kept them.
  std::vector<bool> wanted;  // For each input.
  // In fresh memory, each with its input's shape and pattern.
  std::vector<Array> of;
};

// Fills the wanted gradients of a checked call, whose sparse result has its pattern.
void differentiate(const Call& call, const View& cotangent, Gradients& gradients);

}  // namespace ferrule::impl
