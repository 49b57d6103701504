// An elementwise op as loops over contiguous runs, which formula-inl.h makes from its formulas.
#pragma once

#include <span>

#include "native/elementwise/engine.h"
#include "ops/elementwise/pointwise.h"

namespace ferrule::impl {

// Its operands are the inputs, and then the result. A derivative's is false if some element of that
// is not finite.
using Loop = bool (*)(const Run&, Constants);

struct Formula {
  double cycles = 0;          // For an element of float32.
  bool is_predicate = false;  // The loops write bools.
  // Those that are there take the narrower dtypes too.
  Loop float32 = nullptr;
  Loop float64 = nullptr;
  Loop int32 = nullptr;
  Loop int64 = nullptr;
  Loop uint8 = nullptr;
};

struct Formulas {
  Formula value;
  Formula derivatives[3];  // For each input. Their first operand is the cotangent.
};

// result = formula(inputs...), with broadcasting. All inputs are converted to what `dtype` is
// computed in; with `dtype` bool and only a loop for uint8, to bool. False if a loop was.
bool map_formula(const Context& context, const Formula& formula, DType dtype,
                 std::span<const View> inputs, const View& result, Constants constants = {},
                 const View* cotangent = nullptr);

// The call's value or derivative, on its own inputs or on others in their place. Where a derivative
// is not finite though its operands are, one of its steps may have overflowed, so those elements
// are computed again by the op's definition.
void run_formulas(const Call& call, const Formulas& formulas, std::span<const View> inputs);

constexpr Kernel formula_kernel(void (*run)(const Call&)) {
  return {.run = run, .any_result_strides = true, .takes_halves = true};
}

}  // namespace ferrule::impl

// The Kernel of the per-target Formulas `name`.
#define FERRULE_FORMULAS(name)                                                     \
  formula_kernel([](const Call& call) {                                            \
    run_formulas(call, *FERRULE_FOR_ISA(call.context.isa, name), call.operands()); \
  })
