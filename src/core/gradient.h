// The vector-Jacobian product of one call.
#pragma once

#include <vector>

#include "core/call.h"

namespace ferrule::impl {

// What an op's gradient rule is given and fills. A rule only applies ops of the table and takes
// views, and reads no element, so it works the same on recorded values.
struct Gradients {
  View cotangent;                // Has the result's shape, dtype and pattern.
  const Plan* plan = nullptr;    // Of the call, if it has one.
  const View* result = nullptr;  // With its elements, if those are at hand.
  std::vector<bool> wanted;      // For each input.
  // In fresh memory, each with its input's shape and pattern. An internal op may leave out a zero.
  std::vector<Array> of;
  const View* indices = nullptr;  // The second result, if its elements are at hand.
};

// Fills the wanted gradients of a described call, whose sparse result has its pattern.
void differentiate(const Call& call, const View& cotangent, Gradients& gradients);

// A cotangent or a tangent as a tensor with its model's dtype, shape, pattern and device, which
// errors call the `model_name`'s. It may be a plain number, and for a sparse model dense or on any
// pattern.
Array conformed(const Context& context, const Where& where, const char* model_name,
                const View& given, const View& model);

// The gradient rule of an op that has `steps`: it records those and differentiates them. It is
// defined in src/program.
void gradient_of_steps(const Call& call, Gradients& gradients);

// Applies the backward op for one input of a described call.
Array apply_backward(const Call& call, const View& cotangent, int operand);

}  // namespace ferrule::impl
