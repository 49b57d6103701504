#include "calls.h"

#include <array>
#include <bitset>
#include <new>
#include <span>
#include <vector>

#include "attributes.h"
#include "tensors.h"

namespace ferrule::python {
namespace {

constexpr size_t kMaxInputs = 8;
constexpr size_t kMaxAttributes = 12;

using Arguments = std::span<PyObject* const>;

constinit Imported convert_input("ferrule._convert", "op_input");
constinit Imported convert_out("ferrule._convert", "op_out");

Arguments items_of(const nb::tuple& tuple) {
  return {PySequence_Fast_ITEMS(tuple.ptr()), tuple.size()};
}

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

// A ferrule_call without its outputs, and everything that it points to.
class Call {
 public:
  Call(nb::handle target, Arguments arguments) {
    const Plan* plan = PyLong_Check(target.ptr()) ? nullptr : &nb::cast<const Plan&>(target);
    op_ = plan != nullptr ? plan->op : &find_op(target);
    const std::bitset<kMaxInputs> constant(plan != nullptr ? plan->constant_inputs : 0);
    const auto input_count = static_cast<size_t>(op_->input_count) - constant.count();
    const auto attribute_count = static_cast<size_t>(plan != nullptr ? 0 : op_->attribute_count);
    if (arguments.size() != input_count + attribute_count) {
      PyErr_Format(PyExc_TypeError, "%s: got %zu arguments, expected %zu", op_->name,
                   arguments.size(), input_count + attribute_count);
      throw nb::python_error();
    }
    call_ = {sizeof call_,
             op_->id,
             context_.get(),
             plan != nullptr ? plan->handle.get() : nullptr,
             tensors_.data(),
             0,
             attributes_.data(),
             attribute_count,
             nullptr,
             0};
    for (int position = 0; position < op_->input_count; ++position) {
      if (!constant[static_cast<size_t>(position)])
        add_input(position, arguments[call_.input_count]);
    }
    for (size_t i = 0; i < attribute_count; ++i) {
      attributes_.at(i) = to_attribute(*op_, op_->arguments[input_count + i],
                                       arguments[input_count + i], items_.at(i));
    }
  }

  const ferrule_op_info& op() const { return *op_; }
  std::span<const Operand> inputs() const { return {inputs_.data(), call_.input_count}; }

  // `output` may be null.
  const ferrule_call* with_output(ferrule_tensor* output) {
    output_ = output;
    call_.outputs = &output_;
    call_.output_count = output != nullptr ? 1 : 0;
    return &call_;
  }

 private:
  void add_input(int position, nb::handle value) {
    Operand& input = inputs_.at(call_.input_count);
    const bool takes_number = (op_->arguments[position].flags & FERRULE_ARGUMENT_NUMBER) != 0;
    if (!(takes_number && input.try_number(value)) && !input.try_tensor(value)) {
      input.describe(convert_input.get()(value, op_->name, position));
    }
    tensors_[call_.input_count++] = input.tensor();
  }

  const ferrule_op_info* op_;
  CurrentContext context_;
  ferrule_call call_;
  ferrule_tensor* output_;
  std::array<const ferrule_tensor*, kMaxInputs> tensors_;
  std::array<ferrule_attribute, kMaxAttributes> attributes_;
  std::array<Operand, kMaxInputs> inputs_;
  std::array<AttributeItems, kMaxAttributes> items_;
};

nb::object run_call(nb::handle target, nb::handle out, Arguments arguments) {
  Call call(target, arguments);
  if (out.is_none()) {
    Result result;
    call_without_gil([&] { return ferrule_run(call.with_output(result.tensor())); });
    return result.to_python(call.inputs());
  }
  Operand output;
  if (!output.try_tensor(out)) output.describe(convert_out.get()(out, call.op().name));
  call_without_gil([&] { return ferrule_run(call.with_output(output.tensor())); });
  return nb::borrow(out);
}

}  // namespace

Plan::Plan(nb::handle op_id, const nb::tuple& arguments, uint32_t constant_bits)
    : constant_inputs(constant_bits) {
  Call call(op_id, items_of(arguments));
  op = &call.op();
  ferrule_plan* plan = nullptr;
  call_without_gil(
      [&] { return ferrule_plan_create(call.with_output(nullptr), constant_bits, &plan); });
  handle.reset(plan);
}

PyObject* run(PyObject* /*self*/, PyObject* const* arguments, Py_ssize_t count) {
  if (count < 2) return PyErr_Format(PyExc_TypeError, "run: expected a target and out");
  try {
    return run_call(arguments[0], arguments[1], {arguments + 2, arguments + count}).release().ptr();
  } catch (nb::python_error& error) {
    error.restore();
  } catch (const std::bad_alloc&) {
    PyErr_NoMemory();
  } catch (const std::exception& error) {
    PyErr_SetString(PyExc_RuntimeError, error.what());
  }
  return nullptr;
}

nb::list gradients(nb::handle target, const nb::tuple& arguments, nb::handle result,
                   nb::handle cotangent, uint32_t wanted_bits) {
  Call call(target, items_of(arguments));
  Operand output(result);
  const Operand upstream(cotangent);
  std::array<Result, kMaxInputs> results;
  std::array<ferrule_tensor*, kMaxInputs> wanted{};
  for (size_t i = 0; i < kMaxInputs; ++i) {
    if ((wanted_bits >> i & 1U) != 0) wanted[i] = results[i].tensor();
  }
  call_without_gil([&] {
    return ferrule_vjp(call.with_output(output.tensor()), upstream.tensor(), wanted.data());
  });
  nb::list list;
  for (size_t i = 0; i < call.inputs().size(); ++i) list.append(results[i].to_python());
  return list;
}

}  // namespace ferrule::python
