#include "calls.h"

#include <algorithm>
#include <array>
#include <bit>
#include <deque>
#include <memory>
#include <new>
#include <span>
#include <vector>

#include "attributes.h"
#include "framework.h"
#include "tensors.h"

namespace ferrule::python {
namespace {

constexpr size_t kUsualInputs = 6;
constexpr size_t kUsualResults = 3;
constexpr size_t kMaxAttributes = 12;
constexpr double kTinyElements = 4096;
constexpr int kTinyExtent = 8;

using Arguments = std::span<PyObject* const>;

constinit Imported convert_input("ferrule._convert", "op_input");
constinit Imported convert_out("ferrule._convert", "op_out");

const ferrule_op_info& find_op(nb::handle id) {
  static const std::vector<const ferrule_op_info*> kById = [] {
    std::vector<const ferrule_op_info*> ops;
    for (size_t i = 0; const ferrule_op_info* op = ferrule_op_at(i); ++i) {
      if (op->id >= ops.size()) ops.resize(op->id + 1);
      ops[op->id] = op;
    }
    return ops;
  }();
  const auto index = nb::cast<size_t>(id);
  if (index >= kById.size() || kById[index] == nullptr) {
    throw nb::value_error("the loaded libferrule lacks this op: it is older than the package");
  }
  return *kById[index];
}

// A fixed number of items, which take no allocation unless there are many.
template <class T, size_t kInline>
class Slots {
 public:
  explicit Slots(size_t count) : count_(count) {
    if (count > kInline) many_.reset(new T[count]);
    items_ = count > kInline ? many_.get() : few_.data();
  }

  T& operator[](size_t i) { return items_[i]; }
  T* data() { return items_; }
  std::span<const T> span() const { return {items_, count_}; }

 private:
  size_t count_;
  T* items_;
  std::unique_ptr<T[]> many_;
  std::array<T, kInline> few_;
};

// The items of a tuple, or of two. The stable ABI has no pointer to them.
class Items {
 public:
  explicit Items(nb::handle tuple, nb::handle more = {})
      : first_count_(size_of(tuple)), count_(first_count_ + size_of(more)), items_(count_) {
    for (size_t i = 0; i < count_; ++i) {
      items_[i] = i < first_count_
                      ? PyTuple_GetItem(tuple.ptr(), static_cast<Py_ssize_t>(i))
                      : PyTuple_GetItem(more.ptr(), static_cast<Py_ssize_t>(i - first_count_));
    }
  }
  Arguments all() { return {items_.data(), count_}; }
  Arguments first() { return all().first(first_count_); }

 private:
  static size_t size_of(nb::handle tuple) {
    const Py_ssize_t size = tuple.is_valid() ? PyTuple_Size(tuple.ptr()) : 0;
    if (size < 0) throw nb::python_error();
    return static_cast<size_t>(size);
  }

  size_t first_count_;
  size_t count_;
  Slots<PyObject*, 12> items_;
};

// What is called, and how its arguments divide.
struct Target {
  Target(nb::handle target, size_t argument_count)
      : plan(PyLong_Check(target.ptr()) ? nullptr : &nb::cast<const Plan&>(target)),
        op(plan != nullptr ? *plan->op : find_op(target)),
        constant_inputs(plan != nullptr ? plan->constant_inputs : 0),
        attribute_count(static_cast<size_t>(plan != nullptr ? 0 : op.attribute_count)),
        input_count(argument_count - attribute_count) {
    const size_t all = plan != nullptr ? plan->input_count : static_cast<size_t>(op.input_count);
    const size_t most =
        constant_inputs == 0 ? all : all - static_cast<size_t>(std::popcount(constant_inputs));
    if (input_count == most) return;
    if (argument_count >= attribute_count && plan == nullptr && takes_list()) return;
    bool fits = argument_count >= attribute_count && input_count < most;
    for (size_t i = input_count; fits && i < most; ++i)
      fits = has(position_of(i), FERRULE_ARGUMENT_OPTIONAL);
    if (fits) return;
    PyErr_Format(PyExc_TypeError, "%s: got %zu %s, expected %zu", op.name, argument_count,
                 takes_list() ? "tensors" : "arguments", most + attribute_count);
    throw nb::python_error();
  }

  bool takes_list() const { return (op.arguments[0].flags & FERRULE_ARGUMENT_LIST) != 0; }
  bool has(size_t position, uint32_t flag) const {
    return (op.arguments[takes_list() ? 0 : position].flags & flag) != 0;
  }

  // Among all the op's inputs, of one that is given.
  size_t position_of(size_t input) const {
    for (uint32_t rest = constant_inputs; rest != 0; rest &= rest - 1) {
      if (static_cast<size_t>(std::countr_zero(rest)) <= input) ++input;
    }
    return input;
  }

  const Plan* plan;
  const ferrule_op_info& op;
  uint32_t constant_inputs;
  size_t attribute_count;
  size_t input_count;  // Of those that are given.
};

// A ferrule_call without its outputs, and everything that it points to.
class Call {
 public:
  Call(nb::handle target, Arguments arguments, bool is_frameworks = false)
      : target_(target, arguments.size()),
        context_(is_frameworks),
        tensors_(target_.input_count),
        inputs_(target_.input_count) {
    call_ = {sizeof call_,
             op().id,
             nullptr,
             target_.plan != nullptr ? target_.plan->handle.get() : nullptr,
             tensors_.data(),
             target_.input_count,
             attributes_.data(),
             target_.attribute_count,
             nullptr,
             0};
    for (size_t i = 0; i < target_.input_count; ++i)
      tensors_[i] = is_frameworks ? describe_plain(i, arguments[i]) : describe_input(i, arguments);
    for (size_t i = 0; is_plain_ && i < target_.attribute_count; ++i) {
      attributes_.at(i) =
          to_attribute(op(), op().arguments[static_cast<size_t>(op().input_count) + i],
                       arguments[target_.input_count + i], items_.at(i));
    }
  }

  const ferrule_op_info& op() const { return target_.op; }
  std::span<const Operand> inputs() const { return inputs_.span(); }
  // Of a framework's call: whether all inputs could be described. Otherwise it must not run.
  bool is_plain() const { return is_plain_; }

  void prefer(const nb::str& backend) { context_.prefer(backend); }

  // Calls function(call) without the GIL.
  template <class Function>
  void pass_to(ferrule_tensor* const* outputs, size_t count, const Function& function) {
    context_.call([&](const ferrule_context* context) {
      return function(completed(context, outputs, count));
    });
  }

  // `places` are the outputs that the caller gave.
  void run(ferrule_tensor* const* outputs, size_t count, std::span<const Operand> places = {}) {
    if (is_tiny()) return check(ferrule_run(completed(context_.get(), outputs, count)));
    pass_to(outputs, count, ferrule_run);
    finish(places);
  }

  void finish(std::span<const Operand> other_operands = {}) const {
    wait_if_borrowed(context_, inputs());
    wait_if_borrowed(context_, other_operands);
  }

  const ferrule_call* completed(const ferrule_context* context, ferrule_tensor* const* outputs,
                                size_t count) {
    call_.context = context;
    call_.outputs = outputs;
    call_.output_count = count;
    return &call_;
  }

 private:
  // Whether the op takes less time than handing over the GIL. Broadcasting can multiply sizes,
  // and so can an attribute such as a padding.
  bool is_tiny() const {
    double elements = 1;
    for (const ferrule_tensor* tensor : tensors_.span()) {
      if (tensor == nullptr) continue;
      if (tensor->pattern != nullptr || tensor->device_type != FERRULE_CPU) return false;
      for (int axis = 0; axis < tensor->rank; ++axis)
        elements *= static_cast<double>(std::max<int64_t>(tensor->shape[axis], 1));
    }
    for (const ferrule_attribute& given : std::span(attributes_.data(), target_.attribute_count)) {
      if (given.kind == FERRULE_KIND_INT && given.value.integer > kTinyExtent) return false;
      for (int i = 0; i < std::min<int>(given.count, kMostNumbers); ++i) {
        if (given.kind == FERRULE_KIND_INTS ? given.value.ints[i] > kTinyExtent
                                            : given.value.floats[i] > kTinyExtent)
          return false;
      }
    }
    return target_.plan == nullptr && target_.input_count > 0 && elements <= kTinyElements;
  }

  const ferrule_tensor* describe_input(size_t i, Arguments arguments) {
    const nb::handle value = arguments[i];
    Operand& input = inputs_[i];
    if (input.try_array(value)) {
      // A recorded number, which elsewhere is a tensor of rank 0, as any other number is.
      uint32_t& flags = input.tensor()->flags;
      if ((flags & FERRULE_SCALAR) != 0 &&
          !target_.has(target_.position_of(i), FERRULE_ARGUMENT_NUMBER))
        flags = FERRULE_READ_ONLY;
      return input.tensor();
    }
    const size_t position = target_.position_of(i);
    if (value.is_none() && target_.has(position, FERRULE_ARGUMENT_OPTIONAL)) return nullptr;
    const bool takes_number = target_.has(position, FERRULE_ARGUMENT_NUMBER);
    if (!(takes_number && input.try_number(value)) && !input.try_tensor(value)) {
      input.describe(convert_input.get()(
          value, op().name, position, op().input_count > 1 ? all_inputs(arguments) : nb::list()));
    }
    return input.tensor();
  }

  // A framework's plain tensor, a blank for one, a number or None.
  const ferrule_tensor* describe_plain(size_t i, nb::handle value) {
    Operand& input = inputs_[i];
    if (input.try_framework_tensor(value)) return input.tensor();
    const size_t position = target_.position_of(i);
    if (value.is_none() && target_.has(position, FERRULE_ARGUMENT_OPTIONAL)) return nullptr;
    const DeviceView* blank = device_view(value);
    is_plain_ &= blank != nullptr
                     ? blank->tensor.data == nullptr && input.try_array(value)
                     : target_.has(position, FERRULE_ARGUMENT_NUMBER) && input.try_number(value);
    return input.tensor();
  }

  // By their positions in the op, with Ellipsis for a plan's constants.
  nb::list all_inputs(Arguments arguments) const {
    nb::list all;
    for (size_t position = 0, i = 0; position < static_cast<size_t>(op().input_count); ++position) {
      if ((target_.constant_inputs >> position & 1U) != 0) {
        all.append(nb::ellipsis());
      } else {
        all.append(nb::handle(i < target_.input_count ? arguments[i++] : Py_None));
      }
    }
    return all;
  }

  Target target_;
  CurrentContext context_;
  bool is_plain_ = true;
  ferrule_call call_;
  Slots<const ferrule_tensor*, kUsualInputs> tensors_;
  Slots<Operand, kUsualInputs> inputs_;
  std::array<ferrule_attribute, kMaxAttributes> attributes_;
  std::array<AttributeItems, kMaxAttributes> items_;
};

// What a call returns for its `out`. While a function is recorded, a real one lacks its new
// elements.
nb::object written(nb::handle out, Operand& place) {
  if (ferrule_is_recording() == 0 || is_recorded(*place.tensor())) return nb::borrow(out);
  Result recorded;
  check(ferrule_capture(place.tensor(), recorded.tensor()));
  return recorded.to_python({&place, 1});
}

// `out` is None, or a tuple with a tensor or None for each result.
nb::object run_for_several(Call& call, nb::handle out) {
  const auto count = static_cast<size_t>(call.op().output_count);
  const bool is_tuple = nb::isinstance<nb::tuple>(out);
  if (!out.is_none() && (!is_tuple || nb::len(out) != count)) {
    const nb::str given = is_tuple ? nb::str("a tuple of {}").format(nb::len(out))
                                   : nb::str(out.type().attr("__name__"));
    PyErr_Format(is_tuple ? PyExc_ValueError : PyExc_TypeError,
                 "%s: argument 'out': got %U, expected a tuple of %zu, one for each result",
                 call.op().name, given.ptr(), count);
    throw nb::python_error();
  }
  const auto place = [&](size_t i) -> nb::handle {
    return is_tuple ? PyTuple_GetItem(out.ptr(), static_cast<Py_ssize_t>(i)) : Py_None;
  };
  Slots<Operand, kUsualResults> places(count);
  Slots<Result, kUsualResults> results(count);
  Slots<ferrule_tensor*, kUsualResults> outputs(count);
  for (size_t i = 0; i < count; ++i) {
    if (!place(i).is_none() && !places[i].try_tensor(place(i))) {
      places[i].describe(convert_out.get()(place(i), call.op().name, i));
    }
    outputs[i] = place(i).is_none() ? results[i].tensor() : places[i].tensor();
  }
  call.run(outputs.data(), count, places.span());
  nb::list all;
  for (size_t i = 0; i < count; ++i) {
    all.append(place(i).is_none() ? results[i].to_python(call.inputs())
                                  : written(place(i), places[i]));
  }
  return nb::tuple(all);
}

nb::object run_call(nb::handle target, nb::handle out, Arguments arguments) {
  Call call(target, arguments);
  if (call.op().output_count > 1) return run_for_several(call, out);
  if (out.is_none()) {
    Result result;
    ferrule_tensor* output = result.tensor();
    call.run(&output, 1);
    return result.to_python(call.inputs());
  }
  Operand place;
  if (!place.try_tensor(out)) place.describe(convert_out.get()(out, call.op().name));
  ferrule_tensor* output = place.tensor();
  call.run(&output, 1, {&place, 1});
  return written(out, place);
}

// A number takes the dtype of the tensors beside it, unless it is of a higher kind than all of
// them.
bool needs_default_dtype(std::span<const Operand> inputs, Arguments given) {
  int highest_number = 0;
  int highest_tensor = 0;
  for (size_t i = 0; i < inputs.size(); ++i) {
    if (given[i] == Py_None) continue;
    const int32_t dtype = inputs[i].tensor()->dtype;
    int& highest = inputs[i].array().is_valid() ? highest_tensor : highest_number;
    highest = std::max(highest, is_floating(dtype) ? 2 : dtype == FERRULE_BOOL ? 0 : 1);
  }
  return highest_number > highest_tensor;
}

nb::object run_plainly(nb::handle target, Items& items, bool heeds_gradients) {
  const Arguments inputs = items.first();
  if (is_framework_watching() || ferrule_is_recording() != 0 ||
      std::ranges::any_of(items.all().subspan(inputs.size()), is_framework_tensor))
    return nb::none();
  Call call(target, items.all(), true);
  if (!call.is_plain() || needs_default_dtype(call.inputs(), inputs)) return nb::none();
  for (size_t i = 0; heeds_gradients && i < inputs.size(); ++i) {
    if (is_framework_tensor(inputs[i]) && requires_grad(inputs[i])) return nb::bool_(true);
  }
  const auto count = static_cast<size_t>(call.op().output_count);
  Slots<Result, kUsualResults> results(count);
  Slots<ferrule_tensor*, kUsualResults> outputs(count);
  for (size_t i = 0; i < count; ++i) outputs[i] = results[i].tensor();
  call.run(outputs.data(), count);
  if (count == 1) return results[0].to_framework();
  nb::list all;
  for (size_t i = 0; i < count; ++i) all.append(results[i].to_framework());
  return nb::tuple(all);
}

// Fills a result for each input that is wanted. `kept` is the call's result, maybe with its
// indices.
template <class IsWanted>
void find_gradients(Call& call, std::span<Operand> kept, const Operand& cotangent,
                    const IsWanted& is_wanted, Slots<Result, kUsualInputs>& results) {
  const size_t count = call.inputs().size();
  Slots<ferrule_tensor*, kUsualInputs> places(count);
  for (size_t i = 0; i < count; ++i) places[i] = is_wanted(i) ? results[i].tensor() : nullptr;
  ferrule_tensor* outputs[2] = {};
  for (size_t i = 0; i < kept.size(); ++i) outputs[i] = kept[i].tensor();
  call.pass_to(outputs, kept.size(), [&](const ferrule_call* forward) {
    return ferrule_vjp(forward, cotangent.tensor(), places.data());
  });
  call.finish({&cotangent, 1});
}

}  // namespace

Plan::Plan(nb::handle op_id, const nb::tuple& arguments, uint32_t constant_bits)
    : constant_inputs(constant_bits) {
  Items items(arguments);
  Call call(op_id, items.all());
  op = &call.op();
  input_count = call.inputs().size();
  ferrule_plan* plan = nullptr;
  call.pass_to(nullptr, 0, [&](const ferrule_call* planned) {
    return ferrule_plan_create(planned, constant_bits, &plan);
  });
  handle.reset(plan);
  call.finish();
}

PyObject* run(PyObject* /*self*/, PyObject* const* arguments, Py_ssize_t count) {
  if (count < 2) return PyErr_Format(PyExc_TypeError, "run: expected a target and out");
  return raising([&] {
    return run_call(arguments[0], arguments[1], {arguments + 2, arguments + count}).release().ptr();
  });
}

void run_all(nb::handle target, const nb::list& arguments) {
  std::deque<Call> calls;
  std::vector<ferrule_call> described;
  for (const nb::handle given : arguments) {
    Items items(nb::cast<nb::tuple>(given));
    described.push_back(*calls.emplace_back(target, items.all()).completed(nullptr, nullptr, 0));
  }
  if (calls.empty()) return;
  calls[0].pass_to(nullptr, 0, [&](const ferrule_call* first) {
    for (ferrule_call& call : described) call.context = first->context;
    return ferrule_run_all(described.data(), described.size());
  });
  for (const Call& call : calls) call.finish();
}

nb::list gradients(nb::handle target, const nb::tuple& arguments, nb::handle result,
                   nb::handle cotangent, const nb::list& wanted, nb::handle backend) {
  Items items(arguments);
  Call call(target, items.all());
  if (!backend.is_none()) call.prefer(nb::cast<nb::str>(backend));
  Operand kept[2];
  const size_t kept_count = result.is_none() ? 0 : nb::isinstance<nb::tuple>(result) ? 2 : 1;
  for (size_t i = 0; i < kept_count; ++i) kept[i].describe(kept_count == 2 ? result[i] : result);
  const size_t count = call.inputs().size();
  std::vector<bool> is_wanted(count);
  for (const nb::handle position : wanted) is_wanted.at(nb::cast<size_t>(position)) = true;
  Slots<Result, kUsualInputs> results(count);
  find_gradients(
      call, {kept, kept_count}, Operand(cotangent), [&](size_t i) { return is_wanted[i]; },
      results);
  nb::list list;
  for (size_t i = 0; i < count; ++i) list.append(results[i].to_python());
  return list;
}

nb::list infer(nb::handle target, const nb::tuple& arguments) {
  Items items(arguments);
  Call call(target, items.all());
  const auto count = static_cast<size_t>(call.op().output_count);
  Slots<Result, kUsualResults> results(count);
  Slots<ferrule_tensor*, kUsualResults> outputs(count);
  for (size_t i = 0; i < count; ++i) outputs[i] = results[i].tensor();
  call.pass_to(outputs.data(), count, ferrule_infer);
  nb::list all;
  for (size_t i = 0; i < count; ++i) {
    const ferrule_tensor& result = *outputs[i];
    all.append(nb::make_tuple(dtype_name(result.dtype), tuple_of(result.shape, result.rank),
                              tuple_of(result.strides, result.rank)));
  }
  return all;
}

PyObject* run_on_tensors(PyObject* /*self*/, PyObject* const* arguments, Py_ssize_t count) {
  if (count != 4) return PyErr_Format(PyExc_TypeError, "run_on_tensors: expected 4 arguments");
  return raising([&] {
    Items items(arguments[1], arguments[2]);
    return run_plainly(arguments[0], items, arguments[3] == Py_True).release().ptr();
  });
}

nb::object gradients_of_tensors(nb::handle target, const nb::tuple& arguments, nb::handle result,
                                nb::handle cotangent, const nb::tuple& wanted) {
  Operand upstream;
  if (is_framework_watching() || !upstream.try_framework_tensor(cotangent)) return nb::none();
  Items items(arguments);
  Call call(target, items.all(), true);
  Operand kept[2];
  const size_t kept_count = result.is_none() ? 0 : nb::len(result);
  for (size_t i = 0; i < kept_count; ++i) {
    if (!kept[i].try_framework_tensor(result[i])) return nb::none();
  }
  if (!call.is_plain()) return nb::none();
  const size_t count = call.inputs().size();
  const size_t others = wanted.size() - count;
  Slots<Result, kUsualInputs> results(count);
  find_gradients(
      call, {kept, kept_count}, upstream, [&](size_t i) { return wanted[others + i].is(Py_True); },
      results);
  nb::list list;
  for (size_t i = 0; i < others + count; ++i)
    list.append(i < others ? nb::none() : results[i - others].to_framework());
  return nb::tuple(list);
}

}  // namespace ferrule::python
