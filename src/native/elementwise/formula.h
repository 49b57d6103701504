// An elementwise op as loops over contiguous runs, which formula-inl.h makes from its formulas.
#pragma once

#include <span>

#include "native/elementwise/engine.h"
#include "ops/elementwise/pointwise.h"

namespace ferrule::impl {

// Its operands are the inputs, and then the result. That of a derivative whose steps may
// overflow is false if some element of the result is not finite.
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
  Loop truths = nullptr;  // For bools, of which any byte but zero is true.
};

struct Formulas {
  Formula value;
  Formula derivatives[3];  // For each input. Their first operand is the cotangent.
};

// result = formula(inputs...), with broadcasting. All inputs are converted to what `dtype` is
// computed in, or to `dtype` itself if there is a loop for it. False if a loop was.
bool map_formula(const Context& context, const Formula& formula, DType dtype,
                 std::span<const View> inputs, const View& result, Constants constants = {},
                 const View* cotangent = nullptr);

// The loop for inputs of this dtype, and the dtype that it reads.
std::pair<Loop, DType> loop_for(const Formula& formula, DType dtype);

// The formula that a call comes down to, or null if it needs more than one.
struct Loops {
  const Formula* formula = nullptr;
  DType dtype = DType::kFloat32;  // As for map_formula.
  bool swaps = false;             // It takes the two inputs the other way round.
};

// The value, or for a backward op the derivative.
inline Loops loops_of(const Call& call, const Formulas& formulas) {
  return {call.op.is_backward() ? &formulas.derivatives[call.op.operand] : &formulas.value,
          call.operands().back().dtype};
}

// Runs the call, on its own inputs or on others in their place.
void run_loops(const Call& call, const Loops& loops, std::span<const View> inputs);
inline void run_formulas(const Call& call, const Formulas& formulas, std::span<const View> inputs) {
  run_loops(call, {loops_of(call, formulas).formula, inputs.back().dtype}, inputs);
}

// Where a derivative is not finite though its operands are, one of its steps may have overflowed.
// This computes those elements of a backward op's run again, by the op's definition.
void redo_overflows(const Op& op, const Constants& constants, DType lane, const Run& run);

constexpr Kernel formula_kernel(void (*run)(const Call&), Loops (*loops)(const Call&) = nullptr) {
  return {.run = run, .loops = loops, .any_result_strides = true, .takes_halves = true};
}

template <class Choose>
constexpr Kernel loops_kernel(Choose) {
  return formula_kernel([](const Call& call) { run_loops(call, Choose()(call), call.operands()); },
                        Choose());
}

}  // namespace ferrule::impl

// The Kernel of the per-target Formulas `name`.
#define FERRULE_FORMULAS(name) \
  loops_kernel(                \
      [](const Call& call) { return loops_of(call, *FERRULE_FOR_ISA(call.context.isa, name)); })
