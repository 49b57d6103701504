// The C ABI's ops. A call is inferred, run, planned and differentiated, and whatever a back end
// takes must agree with the reference. FERRULE_LOG=debug shows the calls of a finding.
#include <sanitizer/lsan_interface.h>

#include <cmath>
#include <iostream>

#include "arguments.h"
#include "support.h"

namespace ferrule::fuzz {
namespace {

// A larger job may take long, so it is only inferred.
constexpr double kMostElements = 8192;

double size_of(const ferrule_tensor& tensor) {
  double size = 1;
  for (int axis = 0; axis < std::min(tensor.rank, FERRULE_MAX_RANK); ++axis)
    size *= static_cast<double>(tensor.shape[axis]);
  return size;
}

using Tensors = std::vector<Tensor>;

// Outputs for the library to describe.
struct Outputs {
  explicit Outputs(size_t count) : tensors(count, detail::sized<ferrule_tensor>()) {
    for (ferrule_tensor& tensor : tensors) pointers.push_back(&tensor);
  }

  Tensors adopt() const {
    Tensors all;
    for (const ferrule_tensor& tensor : tensors) {
      if (tensor.dtype != FERRULE_NO_DTYPE) all.push_back(Tensor::adopt(tensor));
    }
    return all;
  }

  std::vector<ferrule_tensor> tensors;
  std::vector<ferrule_tensor*> pointers;
};

class Trial {
 public:
  Trial(const ferrule_op_info& op, Arguments& arguments) : op_(op), arguments_(arguments) {
    const bool is_list = (op.arguments[0].flags & FERRULE_ARGUMENT_LIST) != 0;
    const bool is_free = is_list || (op.input_count > 0 && arguments.rarely(64));
    const int count = is_free ? arguments.below(8) : op.input_count;
    for (int i = 0; i < count; ++i)
      inputs_.push_back(arguments.input(op.arguments[std::min(i, op.input_count - 1)]));
    for (int i = 0; i < op.attribute_count; ++i)
      attributes_.push_back(arguments.attribute(op.arguments[op.input_count + i]));
    static const std::vector<std::string> kBackends = backends();
    const std::string& other = kBackends[arguments.below(static_cast<int>(kBackends.size()))];
    tested_.threads = 1 + (arguments.rarely(8) ? 2 : 0);
    tested_.backends = other == "reference" ? "native" : other + ",native";
  }

  void describe() const {
    std::cerr << "trial: " << op_.name << " on " << tested_.backends;
    for (const ferrule_tensor* input : inputs_) {
      std::cerr << (input == nullptr            ? "; none"
                    : input->pattern != nullptr ? "; sparse"
                                                : "; dense");
      for (int axis = 0; input != nullptr && axis < std::min(input->rank, FERRULE_MAX_RANK); ++axis)
        std::cerr << ' ' << input->shape[axis];
    }
    for (const ferrule_attribute& given : attributes_) {
      std::cerr << ';';
      if (given.kind == FERRULE_KIND_INT || given.kind == FERRULE_KIND_BOOL)
        std::cerr << ' ' << given.value.integer;
      if (given.kind == FERRULE_KIND_FLOAT) std::cerr << ' ' << given.value.real;
      if (given.kind == FERRULE_KIND_CHOICE && given.value.choice != nullptr)
        std::cerr << ' ' << given.value.choice;
      for (int i = 0; given.kind == FERRULE_KIND_INTS && i < given.count; ++i)
        std::cerr << ' ' << given.value.ints[i];
    }
    std::cerr << '\n';
  }

  void check() {
    if (std::getenv("FERRULE_LOG") != nullptr) describe();
    // PARDISO's analysis leaks. The test solve-mkl tells that from a leak of ours.
    std::optional<__lsan::ScopedDisabler> no_leak_check;
    if (op_.id == FERRULE_OP_SOLVE && tested_.backends.starts_with("mkl")) no_leak_check.emplace();
    if (!is_small()) return;
    // Its answer for a vector that is not sorted is open.
    has_open_values_ = op_.id == FERRULE_OP_SEARCHSORTED;
    const std::optional<Tensors> expected = run(call(), reference_);
    const std::optional<Tensors> got = run(call(), tested_);
    compare(got, expected, "a back end agrees with the reference");
    if (!expected) return;
    check_plan(expected);
    if (is_updated(0)) return;
    check_output(expected->front());
    if (op_.differentiable != 0) check_gradients(expected->front());
  }

 private:
  bool is_updated(size_t input) const {
    const int argument = std::min(static_cast<int>(input), std::max(op_.input_count - 1, 0));
    return (op_.arguments[argument].flags & FERRULE_ARGUMENT_UPDATED) != 0;
  }

  ferrule_call call() const {
    return {sizeof(ferrule_call),
            op_.id,
            nullptr,
            nullptr,
            inputs_.data(),
            inputs_.size(),
            attributes_.data(),
            attributes_.size(),
            nullptr,
            0};
  }

  template <class Function>
  bool attempt(ferrule_call given, const Context& context, std::span<ferrule_tensor* const> outputs,
               const Function& function) {
    const ferrule_context settings = context.descriptor();
    given.context = &settings;
    given.outputs = outputs.data();
    given.output_count = outputs.size();
    const MemoryCap cap;
    const ferrule_status status = function(&given);
    may_differ_ |= status == FERRULE_OUT_OF_MEMORY || status == FERRULE_DECLINED;
    if (status != FERRULE_OK || !is_updated(0))
      require(arguments_.are_untouched(), "the inputs are untouched");
    return succeeded(status);
  }

  bool is_small() {
    const auto is_large = [](const ferrule_tensor* tensor) {
      return tensor != nullptr && size_of(*tensor) > kMostElements;
    };
    const bool has_large = std::ranges::any_of(inputs_, is_large);
    // Inferring a pattern reads the inputs.
    const bool reads = op_.id == FERRULE_OP_COO_TO_CSR || op_.id == FERRULE_OP_FROM_DENSE ||
                       op_.id == FERRULE_OP_NONZERO || op_.id == FERRULE_OP_UNIQUE ||
                       std::strstr(op_.arguments[0].type, "sparse") != nullptr;
    if (has_large && reads) return false;
    const Outputs described(static_cast<size_t>(op_.output_count));
    const bool is_valid = attempt(call(), tested_, described.pointers, ferrule_infer);
    described.adopt();
    return !has_large && !may_differ_ &&
           (!is_valid || std::ranges::none_of(described.pointers, is_large));
  }

  // The results, or the inputs that were updated.
  std::optional<Tensors> run(const ferrule_call& given, const Context& context) {
    const Outputs outputs(static_cast<size_t>(op_.output_count));
    if (!attempt(given, context, outputs.pointers, ferrule_run)) return std::nullopt;
    Tensors results = outputs.adopt();
    for (size_t i = 0; i < inputs_.size(); ++i) {
      if (inputs_[i] != nullptr && is_updated(i)) results.push_back(copy(Tensor(*inputs_[i])));
    }
    arguments_.restore();
    return results;
  }

  void compare(const std::optional<Tensors>& got, const std::optional<Tensors>& expected,
               const char* promise) const {
    require(got.has_value() == expected.has_value() || may_differ_, promise);
    if (!got || !expected) return;
    for (size_t i = 0; i < got->size(); ++i) {
      const double rounding = item_bytes((*got)[i].dtype()) == 2 ? 0.05 : 2e-3;
      require_alike((*got)[i], (*expected)[i],
                    arguments_.are_tame() && !has_open_values_ ? rounding : HUGE_VAL, promise);
    }
  }

  void check_plan(const std::optional<Tensors>& expected) {
    const auto constants = static_cast<uint32_t>(arguments_.below(8));
    ferrule_plan* plan = nullptr;
    const auto create = [&](const ferrule_call* given) {
      return ferrule_plan_create(given, constants, &plan);
    };
    if (!attempt(call(), tested_, {}, create)) {
      require(constants != 0 || may_differ_, "a call that runs can be planned");
      return;
    }
    std::vector<const ferrule_tensor*> others;
    for (size_t i = 0; i < inputs_.size(); ++i) {
      if ((constants >> i & 1) == 0) others.push_back(inputs_[i]);
    }
    ferrule_call planned = call();
    planned.plan = plan;
    planned.inputs = others.data();
    planned.input_count = others.size();
    compare(run(planned, tested_), expected, "a plan agrees with the reference");
    ferrule_plan_destroy(plan);
  }

  void check_output(const Tensor& expected) {
    ferrule_tensor* out = arguments_.like(expected, true);
    if (out->dtype != FERRULE_NO_DTYPE && attempt(call(), tested_, {&out, 1}, ferrule_run))
      compare(Tensors{Tensor(*out)}, Tensors{expected}, "the caller's output gets the result");
  }

  void check_gradients(const Tensor& result) {
    const ferrule_tensor* cotangent =
        arguments_.rarely(8) ? arguments_.input(op_.arguments[0]) : arguments_.like(result, false);
    if (cotangent != nullptr && size_of(*cotangent) > kMostElements) return;
    // The derivative grows as n!, and the reference has a wider type to hold it in.
    has_open_values_ = op_.id == FERRULE_OP_POLYGAMMA && attributes_[0].value.integer > 8;
    const int unwanted = arguments_.below(64);
    const auto differentiate = [&](const Context& context) -> std::optional<Tensors> {
      Outputs gradients(inputs_.size());
      for (size_t i = 0; i < inputs_.size(); ++i) {
        if ((unwanted >> i & 1) != 0) gradients.pointers[i] = nullptr;
      }
      const auto vjp = [&](const ferrule_call* given) {
        return ferrule_vjp(given, cotangent, gradients.pointers.data());
      };
      if (!attempt(call(), context, {}, vjp)) return std::nullopt;
      return gradients.adopt();
    };
    const std::optional<Tensors> expected = differentiate(reference_);
    compare(differentiate(tested_), expected, "gradients agree with the reference");
  }

  const ferrule_op_info& op_;
  Arguments& arguments_;
  std::vector<const ferrule_tensor*> inputs_;
  std::vector<ferrule_attribute> attributes_;
  Context tested_;
  const Context reference_{.backends = "reference"};
  bool may_differ_ = false;  // In whether a call succeeds.
  bool has_open_values_ = false;
};

}  // namespace
}  // namespace ferrule::fuzz

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  FuzzedDataProvider bytes(data, size);
  static const size_t op_count = [] {
    size_t count = 1;
    while (ferrule_op_at(count) != nullptr) ++count;
    return count;
  }();
  const ferrule_op_info* op = ferrule_op_at(bytes.ConsumeIntegralInRange<size_t>(0, op_count - 1));
  ferrule::fuzz::Arguments arguments(bytes, op->name);
  ferrule::fuzz::Trial(*op, arguments).check();
  return 0;
}
