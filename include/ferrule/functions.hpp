// Derivatives of whole functions, and compiling them.
//
//   const auto loss = [&](const Tensor& w) { return sum(square(matmul(x, w) - y)); };
//   Tensor dw = grad(loss)(w)[0];
//   Tensor curvature = jvp(grad(loss), {w}, {v}).second[0];
//   Compiled step = compile([&](const Tensor& w) { w -= 0.1 * grad(loss)(w)[0]; });
#pragma once

#include <concepts>
#include <exception>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "ferrule/call.hpp"

namespace ferrule {

using Tensors = std::vector<Tensor>;

namespace detail {

constexpr size_t kMostNamedArguments = 12;

template <class Body, size_t... kIndex>
constexpr bool takes(std::index_sequence<kIndex...>) {
  return std::is_invocable_v<const Body&, decltype(std::declval<const Tensors&>()[kIndex])...>;
}

// How many tensors it takes one by one, or more than kMostNamedArguments if it takes none that way.
template <class Body, size_t kCount = 0>
constexpr size_t arity() {
  if constexpr (kCount > kMostNamedArguments || takes<Body>(std::make_index_sequence<kCount>())) {
    return kCount;
  } else {
    return arity<Body, kCount + 1>();
  }
}

template <class Run>
Tensors listed(const Run& run) {
  if constexpr (std::is_void_v<decltype(run())>) {
    run();
    return {};
  } else if constexpr (std::is_convertible_v<decltype(run()), Tensor>) {
    return {run()};
  } else {
    const auto results = run();
    return {results.begin(), results.end()};
  }
}

}  // namespace detail

// A function from tensors to tensors. Make it from one that takes `const Tensors&`, or up to twelve
// `const Tensor&`, and that returns a Tensor, a list of them, or nothing.
class Function {
 public:
  template <class Body>
    requires(std::is_invocable_v<const Body&, const Tensors&> && !std::is_same_v<Body, Function>)
  Function(Body body)  // NOLINT(google-explicit-constructor)
      : body_([body = std::move(body)](const Tensors& arguments) {
          return detail::listed([&] { return body(arguments); });
        }) {}

  template <class Body>
    requires(!std::is_invocable_v<const Body&, const Tensors&> &&
             detail::arity<Body>() <= detail::kMostNamedArguments)
  Function(Body body)  // NOLINT(google-explicit-constructor)
      : body_([body = std::move(body)](const Tensors& arguments) {
          constexpr size_t kCount = detail::arity<Body>();
          if (arguments.size() != kCount) {
            throw Error(FERRULE_INVALID_ARGUMENT,
                        "Function: got " + std::to_string(arguments.size()) +
                            " arguments, expected " + std::to_string(kCount));
          }
          return [&]<size_t... kIndex>(std::index_sequence<kIndex...>) {
            return detail::listed([&] { return body(arguments[kIndex]...); });
          }(std::make_index_sequence<kCount>());
        }) {}

  Tensors operator()(const Tensors& arguments) const { return body_(arguments); }
  // Tensors and plain numbers.
  template <std::convertible_to<Operand>... Argument>
  Tensors operator()(const Argument&... arguments) const {
    return body_({Operand(arguments)...});
  }

 private:
  std::function<Tensors(const Tensors&)> body_;
};

namespace detail {

// Their descriptors; null for a default-made one.
inline std::vector<const ferrule_tensor*> descriptors_of(const Tensors& tensors) {
  std::vector<const ferrule_tensor*> descriptors;
  descriptors.reserve(tensors.size());
  for (const Tensor& tensor : tensors) {
    keep_if_recording(tensor);
    descriptors.push_back(tensor ? &tensor.descriptor() : nullptr);
  }
  return descriptors;
}

// What the library returns is freed unless it is adopted.
class Results {
 public:
  Results() = default;
  Results(const Results&) = delete;
  Results& operator=(const Results&) = delete;
  ~Results() {
    for (; taken_ < list_.count; ++taken_) {
      const ferrule_tensor& tensor = list_.tensors[taken_];
      if ((tensor.flags & FERRULE_ALLOCATED) != 0) ferrule_free(tensor.data);
      ferrule_pattern_release(tensor.pattern);
    }
    ferrule_free(list_.tensors);
  }

  ferrule_results* get() { return &list_; }

  Tensors adopt() {
    Tensors tensors;
    tensors.reserve(list_.count);
    while (taken_ < list_.count) tensors.push_back(Tensor::adopt(list_.tensors[taken_++]));
    return tensors;
  }

 private:
  ferrule_results list_ = sized<ferrule_results>();
  size_t taken_ = 0;
};

// The C form of a call of a function, which points into itself and into what it is made from.
class FunctionCall {
 public:
  // `positions` are those of the chosen arguments, which errors call `what`.
  FunctionCall(const Function& function, const Tensors& arguments,
               const std::vector<int>& positions, const char* what,
               const std::optional<Context>& context = std::nullopt)
      : function_(function),
        arguments_(arguments),
        descriptors_(descriptors_of(arguments)),
        chosen_(arguments.size()) {
    for (const int position : positions) {
      if (position < 0 || position >= std::ssize(arguments)) {
        throw Error(FERRULE_INVALID_ARGUMENT,
                    what + (": got position " + std::to_string(position)) + ", but the call has " +
                        std::to_string(arguments.size()) + " arguments");
      }
      chosen_[static_cast<size_t>(position)] = 1;
    }
    if (context) context_ = context->descriptor();
    call_ = {sizeof call_,        context ? &context_ : nullptr, call_body,     this,
             descriptors_.data(), descriptors_.size(),           chosen_.data()};
  }
  FunctionCall(const FunctionCall&) = delete;
  FunctionCall& operator=(const FunctionCall&) = delete;

  const ferrule_function_call* get() const { return &call_; }

  // Throws what the function has thrown, or else the library's error.
  void check(ferrule_status status) const {
    if (thrown_) std::rethrow_exception(thrown_);
    detail::check(status);
  }

 private:
  static int32_t call_body(void* self, const ferrule_tensor* arguments, size_t count) noexcept {
    FunctionCall& call = *static_cast<FunctionCall*>(self);
    try {
      Tensors recorded;
      for (size_t i = 0; i < count; ++i) {
        if (call.chosen_[i] != 0) keep_if_recording(call.arguments_[i]);
        recorded.emplace_back(arguments[i]);
      }
      const Tensors results = call.function_(recorded);
      detail::check(ferrule_return(descriptors_of(results).data(), results.size(), 0));
      return 1;
    } catch (...) {
      call.thrown_ = std::current_exception();
      return 0;
    }
  }

  const Function& function_;
  const Tensors& arguments_;
  std::vector<const ferrule_tensor*> descriptors_;
  std::vector<uint8_t> chosen_;
  ferrule_context context_{};
  ferrule_function_call call_{};
  std::exception_ptr thrown_;
};

// The library gives a gradient for each chosen argument, from `first` on, in the arguments' order.
inline Tensors in_order(const Tensors& found, size_t first, const std::vector<int>& wrt) {
  std::vector<int> sorted = wrt;
  std::ranges::sort(sorted);
  sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
  Tensors ordered(found.begin(), found.begin() + static_cast<std::ptrdiff_t>(first));
  for (const int position : wrt)
    ordered.push_back(found[first + static_cast<size_t>(std::ranges::lower_bound(sorted, position) -
                                                        sorted.begin())]);
  return ordered;
}

inline Function differentiated(Function function, std::vector<int> wrt, bool with_value) {
  return
      [function = std::move(function), wrt = std::move(wrt), with_value](const Tensors& arguments) {
        const FunctionCall call(function, arguments, wrt, "grad: argument 'wrt'");
        Results results;
        call.check(ferrule_function_grad(call.get(), with_value ? 1 : 0, results.get()));
        return in_order(results.adopt(), with_value ? 1 : 0, wrt);
      };
}

}  // namespace detail

// Of a function that returns one scalar: the function that returns its gradient for each argument
// at the positions in `wrt`.
inline Function grad(Function function, std::vector<int> wrt = {0}) {
  return detail::differentiated(std::move(function), std::move(wrt), false);
}

// The same with the value before the gradients.
inline Function value_and_grad(Function function, std::vector<int> wrt = {0}) {
  return detail::differentiated(std::move(function), std::move(wrt), true);
}

// The function's results, and their derivatives along the tangents. There is one for each argument:
// a default-made Tensor for one that stays fixed.
inline std::pair<Tensors, Tensors> jvp(const Function& function, const Tensors& arguments,
                                       const Tensors& tangents) {
  if (tangents.size() != arguments.size()) {
    throw Error(FERRULE_INVALID_ARGUMENT, "jvp: argument 'tangents': got " +
                                              std::to_string(tangents.size()) +
                                              ", expected one for each of the " +
                                              std::to_string(arguments.size()) + " arguments");
  }
  std::vector<int> moving;
  Tensors given;
  for (size_t i = 0; i < tangents.size(); ++i) {
    if (!tangents[i]) continue;
    moving.push_back(static_cast<int>(i));
    given.push_back(tangents[i]);
  }
  const detail::FunctionCall call(function, arguments, moving, "jvp");
  detail::Results results;
  call.check(ferrule_function_jvp(call.get(), detail::descriptors_of(given).data(), given.size(),
                                  results.get()));
  const Tensors both = results.adopt();
  const auto middle = both.begin() + std::ssize(both) / 2;
  return {{both.begin(), middle}, {middle, both.end()}};
}

// The function's results, and its pullback. That takes a cotangent for each result, or a
// default-made Tensor for zero, and returns the gradient of each argument at the positions in
// `wrt`: by default, of all floating-point tensors. It keeps its own copy of what it reads.
inline std::pair<Tensors, Function> vjp(const Function& function, const Tensors& arguments,
                                        std::vector<int> wrt = {}) {
  const bool takes_all = wrt.empty();
  for (size_t i = 0; takes_all && i < arguments.size(); ++i) {
    if (is_floating(arguments[i].dtype()) && !arguments[i].is_number())
      wrt.push_back(static_cast<int>(i));
  }
  const detail::FunctionCall call(function, arguments, wrt, "vjp: argument 'wrt'");
  detail::Results results;
  ferrule_pullback* made = nullptr;
  call.check(ferrule_function_vjp(call.get(), results.get(), &made));
  const std::shared_ptr<ferrule_pullback> handle(made, ferrule_pullback_destroy);
  return {results.adopt(), [handle, wrt = std::move(wrt)](const Tensors& cotangents) {
            detail::Results gradients;
            detail::check(ferrule_pullback_run(handle.get(), nullptr,
                                               detail::descriptors_of(cotangents).data(),
                                               cotangents.size(), gradients.get()));
            return detail::in_order(gradients.adopt(), 0, wrt);
          }};
}

// A function that is recorded once for each set of dtypes, shapes, strides and patterns, and then
// replayed. Copies share their programs, and many threads may call one at once.
class Compiled {
 public:
  // The arguments at the positions in `constant` are copied and packed once.
  explicit Compiled(Function function, std::vector<int> constant = {})
      : function_(std::move(function)), constant_(std::move(constant)) {
    ferrule_compiled* made = nullptr;
    detail::check(ferrule_compiled_create(&made));
    handle_.reset(made, ferrule_compiled_destroy);
  }

  // With this stream, interrupt and host's threads for its replays. Each op has its own back end.
  Compiled with(Context context) const {
    Compiled compiled = *this;
    compiled.context_ = std::move(context);
    return compiled;
  }

  Tensors operator()(const Tensors& arguments) const {
    const detail::FunctionCall call(function_, arguments, constant_, "compile: argument 'constant'",
                                    context_);
    check_constants(arguments);
    detail::Results results;
    call.check(ferrule_compiled_run(handle_.get(), call.get(), 0, results.get()));
    return results.adopt();
  }
  // Tensors and plain numbers.
  template <std::convertible_to<Operand>... Argument>
  Tensors operator()(const Argument&... arguments) const {
    return (*this)(Tensors{Operand(arguments)...});
  }

  // The steps that a call with these arguments takes, who runs each, and the memory. For their
  // times it runs them, on copies of the tensors that they change.
  std::string program(const Tensors& arguments, bool with_times = false) const {
    const detail::FunctionCall call(function_, arguments, constant_, "compile: argument 'constant'",
                                    context_);
    check_constants(arguments);
    const char* text = nullptr;
    call.check(ferrule_compiled_program(handle_.get(), call.get(), 0, with_times ? 1 : 0, &text));
    return text;
  }

 private:
  // A constant is known by its address, which other elements could get unless the program holds it.
  void check_constants(const Tensors& arguments) const {
    for (const int position : constant_) {
      const Tensor& tensor = arguments[static_cast<size_t>(position)];
      if (!tensor || tensor.is_number() || tensor.is_recorded() || tensor.size() == 0 ||
          tensor.memory() != nullptr)
        continue;
      throw Error(FERRULE_INVALID_ARGUMENT,
                  "compile: argument " + std::to_string(position) +
                      " is constant: got a view of your own memory, expected a tensor that owns "
                      "its elements; see copy");
    }
  }

  Function function_;
  std::vector<int> constant_;
  std::optional<Context> context_;
  std::shared_ptr<ferrule_compiled> handle_;
};

inline Compiled compile(Function function, std::vector<int> constant = {}) {
  return Compiled(std::move(function), std::move(constant));
}

}  // namespace ferrule
