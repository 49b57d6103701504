// An op with its arguments, and what can be done with one: run it, plan it, differentiate it.
//
//   Tensor c = matmul(a, b);                          // short for op::matmul(a, b).run()
//   op::matmul(a, b).with({.threads = 1}).into(c);
//   Plan plan(op::matmul(a, b));  c = plan({a2, b2}).run();
//   auto [y, pullback] = vjp(op::matmul(a, b), {1});  Tensor db = pullback(dy)[0];
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "ferrule/context.hpp"
#include "ferrule/tensor.hpp"

namespace ferrule {

namespace detail {
// libstdc++ 12 assumes that a variant of numbers, vectors and strings always holds one of them, and
// crashes if copying it runs out of memory. Any other alternative turns that assumption off.
struct NeverHeld {
  std::string unused;
};
}  // namespace detail

// An attribute's value; the empty one stands for the op's default.
using Attribute = std::variant<std::monostate, int64_t, double, bool, std::vector<int64_t>,
                               std::vector<double>, std::string, detail::NeverHeld>;

// The op's entry in the table, or null.
inline const ferrule_op_info* find_op(uint32_t id) {
  for (size_t i = 0; const ferrule_op_info* info = ferrule_op_at(i); ++i) {
    if (info->id == id) return info;
  }
  return nullptr;
}

class Call {
 public:
  // The functions of namespace op make these with their arguments named and typed.
  Call(uint32_t op, std::span<const Tensor> inputs, std::vector<Attribute> attributes = {})
      : op_(op), input_count_(inputs.size()), attributes_(std::move(attributes)) {
    if (inputs.size() > kMaxInputs || attributes_.size() > kMaxAttributes) {
      throw Error(FERRULE_INVALID_ARGUMENT, "Call: got more arguments than any op takes");
    }
    std::copy(inputs.begin(), inputs.end(), inputs_.begin());
  }

  // The same call under another context.
  Call with(Context context) const {
    Call call = *this;
    call.context_ = std::move(context);
    return call;
  }

  // The result, in memory from the library's cache; no tensor for an op that works in place.
  Tensor run() const {
    ferrule_tensor result = undescribed();
    Descriptor call(*this, &result);
    detail::check(ferrule_run(&call.call));
    return result.dtype == FERRULE_NO_DTYPE ? Tensor() : Tensor::adopt(result, inputs());
  }

  // Writes the result into `out`, which has its shape, dtype and pattern, and any strides.
  void into(const Tensor& out) const {
    // The library writes to the descriptors of undescribed outputs only.
    Descriptor call(*this, const_cast<ferrule_tensor*>(&out.descriptor()));
    detail::check(ferrule_run(&call.call));
  }

  std::span<const Tensor> inputs() const { return {inputs_.data(), input_count_}; }

 private:
  friend class Plan;
  friend class Pullback;

  static constexpr size_t kMaxInputs = 8;
  static constexpr size_t kMaxAttributes = 12;

  static ferrule_tensor undescribed() {
    ferrule_tensor tensor;
    tensor.struct_size = sizeof tensor;
    tensor.dtype = FERRULE_NO_DTYPE;
    return tensor;
  }

  // The C form of a call, which points into itself and into `source`.
  struct Descriptor {
    Descriptor(const Call& source, ferrule_tensor* result) : output(result) {
      for (size_t i = 0; i < source.input_count_; ++i) {
        inputs[i] = source.inputs_[i] ? &source.inputs_[i].descriptor() : nullptr;
      }
      for (size_t i = 0; i < source.attributes_.size(); ++i) {
        attributes[i] = describe(source.attributes_[i]);
      }
      if (source.context_) context = source.context_->descriptor();
      call = {sizeof call,
              source.op_,
              source.context_ ? &context : nullptr,
              source.plan_.get(),
              inputs.data(),
              source.input_count_,
              attributes.data(),
              source.attributes_.size(),
              &output,
              result != nullptr ? size_t{1} : size_t{0}};
    }
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;

    static ferrule_attribute describe(const Attribute& attribute) {
      ferrule_attribute c{};
      // The alternatives of Attribute are in the order of ferrule_kind.
      c.kind = static_cast<int32_t>(attribute.index());
      if (const auto* integer = std::get_if<int64_t>(&attribute)) c.value.integer = *integer;
      if (const auto* real = std::get_if<double>(&attribute)) c.value.real = *real;
      if (const auto* flag = std::get_if<bool>(&attribute)) c.value.integer = *flag ? 1 : 0;
      if (const auto* word = std::get_if<std::string>(&attribute)) c.value.choice = word->c_str();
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

    std::array<const ferrule_tensor*, kMaxInputs> inputs;
    std::array<ferrule_attribute, kMaxAttributes> attributes;
    ferrule_tensor* output;
    ferrule_context context;
    ferrule_call call;
  };

  uint32_t op_;
  std::array<Tensor, kMaxInputs> inputs_;
  size_t input_count_;
  std::vector<Attribute> attributes_;
  std::optional<Context> context_;
  std::shared_ptr<ferrule_plan> plan_;
  uint32_t constant_inputs_ = 0;  // Of the plan, as bits; they are not among inputs_.
};

// The work on a call that depends only on shapes and patterns, done once. The plan keeps a copy of
// the inputs at the positions in `constant`, and none of the others.
class Plan {
 public:
  explicit Plan(const Call& call, const std::vector<int>& constant = {})
      : op_(call.op_), context_(call.context_) {
    for (const int position : constant) {
      if (position < 0 || position >= std::ssize(call.inputs())) {
        throw Error(FERRULE_INVALID_ARGUMENT,
                    "plan: argument 'constant': got position " + std::to_string(position) +
                        ", expected one in [0, " + std::to_string(call.inputs().size()) + ")");
      }
      constant_inputs_ |= uint32_t{1} << position;
    }
    const Call::Descriptor descriptor(call, nullptr);
    ferrule_plan* plan = nullptr;
    detail::check(ferrule_plan_create(&descriptor.call, constant_inputs_, &plan));
    plan_.reset(plan, ferrule_plan_destroy);
  }

  // The planned op on new values of the inputs that are not constant.
  Call operator()(std::span<const Tensor> inputs) const {
    Call call(op_, inputs);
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
  std::shared_ptr<ferrule_plan> plan_;
  uint32_t constant_inputs_ = 0;
};

// Maps a cotangent of a call's result to the gradients of its inputs. It shares the inputs that the
// gradient reads, so they must not change meanwhile; of the others it keeps only the shape.
class Pullback {
 public:
  Pullback(Call call, const Tensor& result, std::optional<std::vector<int>> wrt)
      : call_(std::move(call)), result_(without_data(result)) {
    const ferrule_op_info& op = *find_op(call_.op_);
    std::vector<int> floating;
    int position = 0;
    for (int argument = 0; argument < op.input_count; ++argument) {
      if ((call_.constant_inputs_ >> argument & 1) != 0) continue;
      Tensor& input = call_.inputs_[static_cast<size_t>(position)];
      const bool is_number = input && (input.descriptor().flags & FERRULE_SCALAR) != 0;
      if (input && !is_number) {
        if (is_floating(input.dtype())) floating.push_back(position);
        if ((op.arguments[argument].flags & FERRULE_ARGUMENT_SAVED) == 0)
          input = without_data(input);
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

  // One gradient for each position asked for, in that order.
  std::vector<Tensor> operator()(const Tensor& cotangent) const {
    std::array<ferrule_tensor, Call::kMaxInputs> results;
    std::array<ferrule_tensor*, Call::kMaxInputs> wanted{};
    for (const int position : wrt_) {
      const auto i = static_cast<size_t>(position);
      results[i] = Call::undescribed();
      wanted[i] = &results[i];
    }
    const Call::Descriptor descriptor(call_, const_cast<ferrule_tensor*>(&result_.descriptor()));
    detail::check(ferrule_vjp(&descriptor.call, &cotangent.descriptor(), wanted.data()));
    std::array<Tensor, Call::kMaxInputs> adopted;
    size_t next = 0;
    try {
      for (; next < wanted.size(); ++next) {
        if (wanted[next] != nullptr) adopted[next] = Tensor::adopt(results[next]);
      }
    } catch (...) {
      while (++next < wanted.size()) {
        if (wanted[next] == nullptr) continue;
        ferrule_free(results[next].data);
        ferrule_pattern_release(results[next].pattern);
      }
      throw;
    }
    std::vector<Tensor> gradients;
    gradients.reserve(wrt_.size());
    for (const int position : wrt_) gradients.push_back(adopted[static_cast<size_t>(position)]);
    return gradients;
  }

  // Fails unless the call's op has a gradient.
  static void require_gradient(const Call& call) {
    const ferrule_op_info* op = find_op(call.op_);
    if (op != nullptr && op->differentiable == 0) {
      throw Error(FERRULE_INVALID_ARGUMENT, op->name + std::string(": this op has no gradient"));
    }
  }

 private:
  static Tensor without_data(const Tensor& tensor) {
    ferrule_tensor descriptor = tensor.descriptor();
    descriptor.data = nullptr;
    return Tensor(descriptor);
  }

  Call call_;
  Tensor result_;
  std::vector<int> wrt_;
};

// Runs the call, and returns its result with the pullback to the inputs at the positions in `wrt`:
// by default, to all that are floating-point.
inline std::pair<Tensor, Pullback> vjp(const Call& call,
                                       std::optional<std::vector<int>> wrt = std::nullopt) {
  Pullback::require_gradient(call);
  const Tensor result = call.run();
  return {result, Pullback(call, result, std::move(wrt))};
}

inline std::pair<Tensor, Pullback> vjp(const Call& call, std::initializer_list<int> wrt) {
  return vjp(call, std::vector<int>(wrt));
}

}  // namespace ferrule
