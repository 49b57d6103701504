// Running, planning and differentiating any op. A target is an op's id or a Plan. Its arguments are
// the op's inputs and then its attributes, or the plan's inputs that are not constant. Each item of
// a list is an input of its own, and None is an input that is left out.
#pragma once

#include <memory>

#include "library.h"

namespace ferrule::python {

struct Plan {
  Plan(nb::handle op_id, const nb::tuple& arguments, uint32_t constant_bits);

  const ferrule_op_info* op;
  uint32_t constant_inputs;
  size_t input_count;  // With the constant ones.
  std::unique_ptr<ferrule_plan, decltype(&ferrule_plan_destroy)> handle{nullptr,
                                                                        ferrule_plan_destroy};
};

// run(target, out, *arguments), as a METH_FASTCALL function: it builds no tuple.
PyObject* run(PyObject* self, PyObject* const* arguments, Py_ssize_t count);

// A list with an item for each input: its gradient if its position is in `wanted`, else None.
// `backend`, unless it is None, is asked first.
nb::list gradients(nb::handle target, const nb::tuple& arguments, nb::handle result,
                   nb::handle cotangent, const nb::list& wanted, nb::handle backend);

// The dtype, shape and strides of each result.
nb::list infer(nb::handle target, const nb::tuple& arguments);

// run_on_tensors(target, inputs, attributes, heeds_gradients) runs on a framework's plain tensors
// and on its threads, and gives its tensors. It returns None for any call that needs more than
// that, and True if it heeds gradients and an input requires one.
PyObject* run_on_tensors(PyObject* self, PyObject* const* arguments, Py_ssize_t count);

// The same for `gradients`. `wanted` has a bool for each input, after any others.
nb::object gradients_of_tensors(nb::handle target, const nb::tuple& arguments, nb::handle result,
                                nb::handle cotangent, const nb::tuple& wanted);

// Runs an op that works in place on each tuple of arguments.
void run_all(nb::handle target, const nb::list& arguments);

}  // namespace ferrule::python
