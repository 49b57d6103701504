// The first step of a call: its arguments are checked and its results described. It reads no
// element of a tensor, and knows no back end.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/op.h"
#include "core/params.h"
#include "core/view.h"

namespace ferrule::impl {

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

struct Description {
  explicit Description(const Op& called) : op(called) {}
  Description(const Description&) = delete;
  Description& operator=(const Description&) = delete;
  ~Description() = default;

  const Op& op;
  Inputs inputs;  // One for each of the op's, even if it is absent.
  Params params;

  // describe() sets the rest.
  const Variant* variant = nullptr;
  DType dtype = DType::kFloat64;  // Of the value inputs; of some that are narrow, the wider.
  Array result;
  std::vector<Array> later_results;  // Dense and row-major, in memory of their own.
  bool awaits_pattern = false;  // The result is sparse, and the kernel's prepare finds its pattern.
  Extents result_extents;       // Of that pattern.
  int viewed_input = -1;        // The input that the result is a view of.
  std::array<int64_t, kMaxInputs> numbers;  // Where plain numbers lie once they have their dtype.
  // What the rule has worked out for the kernels, such as a convolution's windows.
  std::array<int64_t, 14> geometry;

  OpId op_id() const { return OpId{op.info.id}; }
  // Whether the op is that one, or a backward op of it.
  bool is(OpId other) const { return op.forward == other; }
  // Where the call runs. Inside the library, its inputs may also be on the CPU: numbers, and tables
  // that a rule has made.
  Device device() const { return result.device; }

  bool is_given(int input) const { return !inputs[input].is_absent(); }
  // A backward op's inputs are those of the forward op, and then the cotangent. Other ops have
  // none.
  const View* cotangent() const { return op.is_backward() ? &inputs.back() : nullptr; }
  std::span<const View> operands() const {
    return {inputs.begin(), inputs.end() - (op.is_backward() ? 1 : 0)};
  }

  Where input_name(int i) const {
    return {op.info.name, op.info.arguments[op.argument_of(i)].name, op.takes_list() ? i : -1};
  }
  Where name_of(const Param& param) const {
    return {op.info.name, op.info.arguments[op.info.input_count + param.position].name};
  }
  // For code that serves any op. Other code has params.as<NAME>().
  const Param& attribute(int position) const { return params.slots[op.attributes[position].slot]; }

  template <class T>
  void set_geometry(const T& found) {
    static_assert(sizeof found <= sizeof geometry && std::is_trivially_copyable_v<T>);
    std::memcpy(geometry.data(), &found, sizeof found);
  }
  template <class T>
  T geometry_as() const {
    T found;
    std::memcpy(static_cast<void*>(&found), geometry.data(), sizeof found);
    return found;
  }

  // Describe a row-major result. `sets` are the leading axes of a sparse one's values.
  void returns(DType of_result, const Dims& shape);
  void returns(DType of_result, const Dims& sets, PatternRef pattern);
  void returns_sparse(DType of_result, const Dims& sets, const Extents& extents);
  void also_returns(DType of_result, const Dims& shape);
  // Completes returns_sparse.
  void found(PatternRef pattern);
  void found_all(PatternRef pattern, Buffer<std::byte> values);
  void returns_view(int input, const View& view);
};

// Checks the inputs and params against the op's table row and rule, puts in the defaults, and
// describes the results.
void describe(Description& call);

// Fails unless the dtype is one of these.
void check_dtype_in(DTypeSet allowed, const Where& where, DType dtype);

// Any integer fits a floating-point dtype.
void check_number_fits(const Where& where, int64_t number, DType dtype);

// Sets the strides of a described array so that its axes lie in memory in the order of the model's,
// which has its shape.
void follow_memory_order(const View& model, View& array);
// The axes from the outermost in memory to the innermost. Those of one element come first.
Dims memory_order(const View& view);

}  // namespace ferrule::impl
