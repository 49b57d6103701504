// An op with its arguments, and what can be done with one: run it, plan it, differentiate it.
//
//   Tensor c = matmul(a, b);                          // short for op::matmul(a, b).run()
//   op::matmul(a, b).with({.threads = 1}).into(c);
//   Plan plan(op::matmul(a, b));  c = plan({a2, b2}).run();
//   auto [y, pullback] = vjp(op::matmul(a, b), {1});  Tensor db = pullback(dy)[0];
#pragma once

#include <array>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "ferrule/context.hpp"
#include "ferrule/generated/op_ids.h"
#include "ferrule/tensor.hpp"

namespace ferrule {

// As an attribute's value, Python's None. It has a member because libstdc++ 12 assumes that a
// variant of numbers, vectors and strings always holds one of them, and crashes if copying it runs
// out of memory.
class None {
  std::string unused_;
};

// An attribute's value; the empty one stands for the op's default.
using Attribute = std::variant<std::monostate, int64_t, double, bool, std::vector<int64_t>,
                               std::vector<double>, std::string, None, Tensor>;

// NOLINTBEGIN(google-explicit-constructor): these are what an argument is written as.

// An attribute that takes one integer or a list: `.axis = 1`, `.axis = {0, 2}`; some also a word:
// `.padding = "same"`. By default, none.
struct Ints {
  Ints() = default;
  Ints(int64_t item) : value(std::vector{item}) {}
  Ints(std::initializer_list<int64_t> items) : value(std::vector(items)) {}
  Ints(std::vector<int64_t> items) : value(std::move(items)) {}
  template <size_t kSize>
  Ints(const char (&word)[kSize]) : value(std::string(word)) {}

  Attribute value = None();
};

// An input that a plain number may stand for.
struct Operand : Tensor {
  Operand() = default;
  Operand(Tensor tensor) : Tensor(std::move(tensor)) {}
  template <class T>
    requires std::is_arithmetic_v<T>
  Operand(T value) : Tensor(number(value)) {}
};

// An attribute that may change between the replays of a compiled function: a plain number, or a
// Tensor that is one, such as the function's argument.
template <class T>
struct Number {
  Number(T plain = T()) : value(plain) {}
  Number(Tensor tensor) : value(std::move(tensor)) {}
  operator T() const {
    const T* plain = std::get_if<T>(&value);
    return plain != nullptr ? *plain : std::get<Tensor>(value).template item<T>();
  }
  Number& operator+=(T other) { return *this = T(*this) + other; }
  Number& operator-=(T other) { return *this = T(*this) - other; }
  Number& operator*=(T other) { return *this = T(*this) * other; }
  Number& operator/=(T other) { return *this = T(*this) / other; }

  Attribute value;
};

// An attribute that is an integer, a float or a bool, and stays what it is; or a Tensor that is a
// number. By default, none.
struct Scalar {
  Scalar() = default;
  Scalar(bool flag) : value(flag) {}
  template <class T>
    requires std::is_arithmetic_v<T>
  Scalar(T plain) : value(std::conditional_t<std::is_integral_v<T>, int64_t, double>(plain)) {}
  Scalar(Tensor tensor) : value(std::move(tensor)) {}

  Attribute value = None();
};

// NOLINTEND(google-explicit-constructor)

namespace detail {

inline Attribute attribute_of(std::optional<DType> dtype) {
  return dtype ? Attribute(std::string(dtype_name(*dtype))) : Attribute(None());
}
inline Attribute attribute_of(Device device) {
  return std::vector<int64_t>{device.type, device.id};
}

// The op's entry in the table, or null.
inline const ferrule_op_info* find_op(uint32_t id) {
  for (size_t i = 0; const ferrule_op_info* info = ferrule_op_at(i); ++i) {
    if (info->id == id) return info;
  }
  return nullptr;
}

}  // namespace detail

class Call {
 public:
  // The functions of namespace op make these with their arguments named and typed. An optional
  // input that is left out is a default-made Tensor.
  Call(uint32_t op, std::vector<Tensor> inputs, std::vector<Attribute> attributes = {})
      : op_(op), inputs_(std::move(inputs)), attributes_(std::move(attributes)) {
    if (attributes_.size() > kMaxAttributes) {
      throw Error(FERRULE_INVALID_ARGUMENT, "Call: got more attributes than any op takes");
    }
  }

  // The same call under another context.
  Call with(Context context) const {
    Call call = *this;
    call.context_ = std::move(context);
    return call;
  }

  // The same call on other inputs.
  Call with_inputs(std::vector<Tensor> inputs) const {
    Call call = *this;
    call.inputs_ = std::move(inputs);
    return call;
  }

  // The first result, in memory from the library's cache; no tensor for an op that works in place.
  Tensor run() const {
    ferrule_tensor result = undescribed();
    ferrule_tensor* output = &result;
    const Descriptor call(*this, {&output, 1});
    detail::check(ferrule_run(&call.call));
    return result.dtype == FERRULE_NO_DTYPE ? Tensor() : Tensor::adopt(result, inputs());
  }

  // All results, of an op that has several.
  std::vector<Tensor> run_all() const {
    const ferrule_op_info* op = detail::find_op(op_);
    if (op == nullptr || op->output_count < 2) return {run()};
    Outputs results(static_cast<size_t>(op->output_count));
    for (size_t i = 0; i < results.pointers.size(); ++i) results.want(i);
    const Descriptor call(*this, results.pointers);
    detail::check(ferrule_run(&call.call));
    return results.adopt();
  }

  // Writes the result into `out`, which has its shape, dtype and pattern, and any strides.
  void into(const Tensor& out) const {
    detail::keep_if_recording(out);
    // The library writes to the descriptors of undescribed outputs only.
    auto* output = const_cast<ferrule_tensor*>(&out.descriptor());
    const Descriptor call(*this, {&output, 1});
    detail::check(ferrule_run(&call.call));
  }

  // The same for several results.
  void into_all(const std::vector<Tensor>& outs) const {
    std::vector<ferrule_tensor*> outputs(outs.size());
    for (size_t i = 0; i < outs.size(); ++i) {
      detail::keep_if_recording(outs[i]);
      outputs[i] = const_cast<ferrule_tensor*>(&outs[i].descriptor());
    }
    const Descriptor call(*this, outputs);
    detail::check(ferrule_run(&call.call));
  }

  std::span<const Tensor> inputs() const { return inputs_; }

 private:
  friend class Plan;
  friend class Pullback;
  friend void run_all(std::span<const Call> calls);

  static constexpr size_t kMaxAttributes = 12;

  static ferrule_tensor undescribed() {
    ferrule_tensor tensor;
    tensor.struct_size = sizeof tensor;
    tensor.dtype = FERRULE_NO_DTYPE;
    return tensor;
  }

  // Outputs for the library to describe. What it allocates is freed unless it is adopted.
  struct Outputs {
    explicit Outputs(size_t count) : tensors(count), pointers(count) {}
    Outputs(const Outputs&) = delete;
    Outputs& operator=(const Outputs&) = delete;
    ~Outputs() {
      for (const ferrule_tensor* tensor : pointers) {
        if (tensor == nullptr || tensor->dtype == FERRULE_NO_DTYPE) continue;
        if ((tensor->flags & FERRULE_ALLOCATED) != 0) ferrule_free(tensor->data);
        ferrule_pattern_release(tensor->pattern);
      }
    }

    void want(size_t i) { pointers[i] = &(tensors[i] = undescribed()); }

    std::vector<Tensor> adopt() {
      std::vector<Tensor> adopted(tensors.size());
      for (size_t i = 0; i < adopted.size(); ++i) {
        if (std::exchange(pointers[i], nullptr) != nullptr) adopted[i] = Tensor::adopt(tensors[i]);
      }
      return adopted;
    }

    std::vector<ferrule_tensor> tensors;
    std::vector<ferrule_tensor*> pointers;
  };

  // Whether an attribute has the gradient read the result.
  bool saves_result() const {
    if (plan_) return plan_saves_result_;
    const ferrule_op_info* op = detail::find_op(op_);
    for (int i = 0; op != nullptr && i < op->attribute_count && i < std::ssize(attributes_); ++i) {
      const size_t kind = attributes_[static_cast<size_t>(i)].index();
      if ((op->arguments[op->input_count + i].flags & FERRULE_ARGUMENT_SAVED) != 0 &&
          kind != FERRULE_KIND_DEFAULT && kind != FERRULE_KIND_NONE)
        return true;
    }
    return false;
  }

  // The C form of a call, which points into itself and into `source`.
  struct Descriptor {
    Descriptor(const Call& source, std::span<ferrule_tensor* const> outputs) {
      if (source.inputs_.size() > few_inputs.size()) many_inputs.resize(source.inputs_.size());
      const ferrule_tensor** inputs = many_inputs.empty() ? few_inputs.data() : many_inputs.data();
      for (size_t i = 0; i < source.inputs_.size(); ++i) {
        inputs[i] = source.inputs_[i] ? &source.inputs_[i].descriptor() : nullptr;
      }
      if (ferrule_is_recording() != 0) [[unlikely]]
        keep_all(source);
      for (size_t i = 0; i < source.attributes_.size(); ++i) {
        attributes[i] = describe(source.attributes_[i]);
      }
      if (source.context_) context = source.context_->descriptor();
      call = {sizeof call,
              source.op_,
              source.context_ ? &context : nullptr,
              source.plan_.get(),
              inputs,
              source.inputs_.size(),
              attributes.data(),
              source.attributes_.size(),
              outputs.data(),
              outputs.size()};
    }
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;

    static void keep_all(const Call& source) {
      for (const Tensor& input : source.inputs_) detail::keep_if_recording(input);
      for (const Attribute& attribute : source.attributes_) {
        if (const auto* tensor = std::get_if<Tensor>(&attribute))
          detail::keep_if_recording(*tensor);
      }
    }

    static ferrule_attribute describe(const Attribute& attribute) {
      ferrule_attribute c{};
      // The alternatives of Attribute are in the order of ferrule_kind.
      c.kind = static_cast<int32_t>(attribute.index());
      if (const auto* integer = std::get_if<int64_t>(&attribute)) c.value.integer = *integer;
      if (const auto* real = std::get_if<double>(&attribute)) c.value.real = *real;
      if (const auto* flag = std::get_if<bool>(&attribute)) c.value.integer = *flag ? 1 : 0;
      if (const auto* word = std::get_if<std::string>(&attribute)) c.value.choice = word->c_str();
      if (const auto* tensor = std::get_if<Tensor>(&attribute))
        c.value.tensor = &tensor->descriptor();
      if (const auto* ints = std::get_if<std::vector<int64_t>>(&attribute)) {
        c.value.ints = ints->data();
        c.count = static_cast<int32_t>(ints->size());
      }
      if (const auto* floats = std::get_if<std::vector<double>>(&attribute)) {
        c.value.floats = floats->data();
        c.count = static_cast<int32_t>(floats->size());
      }
      return c;
    }

    std::array<const ferrule_tensor*, 8> few_inputs;
    std::vector<const ferrule_tensor*> many_inputs;
    std::array<ferrule_attribute, kMaxAttributes> attributes;
    ferrule_context context;
    ferrule_call call;
  };

  uint32_t op_;
  std::vector<Tensor> inputs_;
  std::vector<Attribute> attributes_;
  std::optional<Context> context_;
  std::shared_ptr<ferrule_plan> plan_;
  uint32_t constant_inputs_ = 0;  // Of the plan, as bits; they are not among inputs_.
  bool plan_saves_result_ = false;
};

// Runs calls that work in place, such as an optimizer's step for each of a model's tensors. All are
// checked before any runs, and small ones run side by side.
inline void run_all(std::span<const Call> calls) {
  std::deque<Call::Descriptor> descriptors;
  std::vector<ferrule_call> described;
  described.reserve(calls.size());
  for (const Call& call : calls)
    described.push_back(descriptors.emplace_back(call, std::span<ferrule_tensor* const>()).call);
  detail::check(ferrule_run_all(described.data(), described.size()));
}

// The work on a call that depends only on shapes and patterns, done once. The plan keeps a copy of
// the inputs at the positions in `constant`, and none of the others.
class Plan {
 public:
  explicit Plan(const Call& call, const std::vector<int>& constant = {})
      : op_(call.op_), context_(call.context_), saves_result_(call.saves_result()) {
    const auto positions = std::min<int64_t>(std::ssize(call.inputs()), 32);
    for (const int position : constant) {
      if (position < 0 || position >= positions) {
        throw Error(FERRULE_INVALID_ARGUMENT,
                    "plan: argument 'constant': got position " + std::to_string(position) +
                        ", expected one in [0, " + std::to_string(positions) + ")");
      }
      constant_inputs_ |= uint32_t{1} << position;
    }
    const Call::Descriptor descriptor(call, {});
    ferrule_plan* plan = nullptr;
    detail::check(ferrule_plan_create(&descriptor.call, constant_inputs_, &plan));
    plan_.reset(plan, ferrule_plan_destroy);
  }

  // The planned op on new values of the inputs that are not constant.
  Call operator()(std::span<const Tensor> inputs) const {
    Call call(op_, {inputs.begin(), inputs.end()});
    call.plan_saves_result_ = saves_result_;
    call.context_ = context_;
    call.plan_ = plan_;
    call.constant_inputs_ = constant_inputs_;
    return call;
  }
  Call operator()(std::initializer_list<Tensor> inputs) const {
    return (*this)(std::span(inputs.begin(), inputs.size()));
  }

 private:
  uint32_t op_;
  std::optional<Context> context_;
  bool saves_result_;
  std::shared_ptr<ferrule_plan> plan_;
  uint32_t constant_inputs_ = 0;
};

// Maps a cotangent of a call's first result to the gradients of its inputs. It shares the inputs
// that the gradient reads, and fails if the library has written to one since the pullback was made;
// of the others it keeps only the shape. The result may change. It cannot see your own writes to an
// input's memory.
class Pullback {
 public:
  Pullback(Call call, const Tensor& result, std::optional<std::vector<int>> wrt)
      : call_(std::move(call)),
        result_(call_.saves_result() ? copy_of(result) : without_data(result)) {
    const ferrule_op_info* found = detail::find_op(call_.op_);
    if (found == nullptr) throw Error(FERRULE_INVALID_ARGUMENT, "vjp: got no known op");
    const ferrule_op_info& op = *found;
    std::vector<int> floating;
    int position = 0;
    for (int i = 0; position < std::ssize(call_.inputs_); ++i) {
      if (i < 32 && (call_.constant_inputs_ >> i & 1) != 0) continue;
      const int argument = std::min(i, op.input_count - 1);  // A list stands for many.
      Tensor& input = call_.inputs_[static_cast<size_t>(position)];
      if (input && !input.is_number()) {
        if (is_floating(input.dtype())) floating.push_back(position);
        if ((op.arguments[argument].flags & FERRULE_ARGUMENT_SAVED) == 0) {
          input = without_data(input);
        } else if (ferrule_is_recording() != 0) {  // A program drops the copies that it can.
          input = Call(FERRULE_OP_ASTYPE, {input}, {std::string(dtype_name(input.dtype()))})
                      .with({.backends = "native"})
                      .run();
        } else {
          saved_.push_back({op.name, op.arguments[argument].name, watch(input)});
        }
      }
      ++position;
    }
    wrt_ = wrt ? std::move(*wrt) : floating;
    for (const int wanted : wrt_) {
      if (std::count(floating.begin(), floating.end(), wanted) == 0) {
        throw Error(FERRULE_INVALID_ARGUMENT,
                    op.name + (": argument 'wrt': got " + std::to_string(wanted)) +
                        ", expected the position of a floating-point tensor");
      }
    }
  }

  // One gradient for each position asked for, in that order. The cotangent of a result of rank 0
  // may be a Tensor::number.
  std::vector<Tensor> operator()(const Tensor& cotangent) const {
    for (const Saved& input : saved_) {
      if (ferrule_watch_writes(input.watch.get()) == 0) continue;
      throw Error(FERRULE_INVALID_ARGUMENT,
                  input.op + (": argument '" + std::string(input.argument)) +
                      "': it has been written to since the forward pass, expected the same values; "
                      "take the gradient first, or pass a copy");
    }
    detail::keep_if_recording(cotangent);
    Call::Outputs wanted(call_.inputs_.size());
    for (const int position : wrt_) wanted.want(static_cast<size_t>(position));
    auto* result = const_cast<ferrule_tensor*>(&result_.descriptor());
    const Call::Descriptor descriptor(call_, {&result, 1});
    detail::check(ferrule_vjp(&descriptor.call, &cotangent.descriptor(), wanted.pointers.data()));
    const std::vector<Tensor> adopted = wanted.adopt();
    std::vector<Tensor> gradients;
    gradients.reserve(wrt_.size());
    for (const int position : wrt_) gradients.push_back(adopted[static_cast<size_t>(position)]);
    return gradients;
  }

 private:
  friend std::pair<Tensor, Pullback> vjp(const Call& call, std::optional<std::vector<int>> wrt);

  struct Saved {
    const char* op;
    const char* argument;
    std::shared_ptr<ferrule_watch> watch;
  };

  static std::shared_ptr<ferrule_watch> watch(const Tensor& tensor) {
    ferrule_watch* made = nullptr;
    detail::check(ferrule_watch_create(&tensor.descriptor(), &made));
    return {made, ferrule_watch_destroy};
  }

  // Fails unless the call's op has a gradient.
  static void require_gradient(const Call& call) {
    const ferrule_op_info* op = detail::find_op(call.op_);
    if (op != nullptr && op->differentiable == 0) {
      throw Error(FERRULE_INVALID_ARGUMENT, op->name + std::string(": this op has no gradient"));
    }
  }

  Tensor copy_of(const Tensor& tensor) const {
    auto copy = detail::sized<ferrule_tensor>();
    const ferrule_context context =
        call_.context_ ? call_.context_->descriptor() : detail::sized<ferrule_context>();
    const Device device = tensor.device();
    detail::check(ferrule_transfer(&context, &tensor.descriptor(), device.type, device.id, &copy));
    return Tensor::adopt(copy);
  }

  static Tensor without_data(const Tensor& tensor) {
    ferrule_tensor descriptor = tensor.descriptor();
    descriptor.data = nullptr;
    return Tensor(descriptor);
  }

  Call call_;
  Tensor result_;
  std::vector<int> wrt_;
  std::vector<Saved> saved_;
};

// Runs the call, and returns its first result with the pullback to the inputs at the positions in
// `wrt`: by default, to all that are floating-point.
inline std::pair<Tensor, Pullback> vjp(const Call& call, std::optional<std::vector<int>> wrt) {
  Pullback::require_gradient(call);
  const Tensor result = call.run();
  return {result, Pullback(call, result, std::move(wrt))};
}

inline std::pair<Tensor, Pullback> vjp(const Call& call) { return vjp(call, std::nullopt); }

inline std::pair<Tensor, Pullback> vjp(const Call& call, std::initializer_list<int> wrt) {
  return vjp(call, std::vector<int>(wrt));
}

}  // namespace ferrule
