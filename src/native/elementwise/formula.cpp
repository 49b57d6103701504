#include "native/elementwise/formula.h"

#include <atomic>
#include <cmath>

#include "core/threads.h"

namespace ferrule::impl {
namespace {

std::pair<Loop, DType> loop_for(const Formula& formula, DType dtype) {
  if (dtype == DType::kUint8 && formula.uint8 != nullptr) return {formula.uint8, dtype};
  if (dtype == DType::kBool && formula.int32 == nullptr) return {formula.uint8, dtype};
  const DType lane = computed_as(dtype);
  if (is_index(lane)) return {lane == DType::kInt32 ? formula.int32 : formula.int64, lane};
  return {lane == DType::kFloat32 ? formula.float32 : formula.float64, lane};
}

void redo_overflows(const Call& call, std::span<const View> inputs) {
  constexpr double kCycles = 30;
  const auto derivative = formula_on_floats(call.op).call;
  const Constants constants = constants_of(call);
  const int count = static_cast<int>(inputs.size()) + 1;
  ElementwiseLoop loop(call.context, call.result.shape);
  loop.add(*call.cotangent(), ElementwiseLoop::kRead, DType::kFloat64);
  for (const View& input : inputs) loop.add(input, ElementwiseLoop::kRead, DType::kFloat64);
  loop.add(call.result, ElementwiseLoop::kUpdate, DType::kFloat64);
  loop.run(kCycles, ElementwiseLoop::Order::kAny, [&](const Run& run) {
    Real arguments[kMaxOperands + std::size(constants.values)];
    std::ranges::copy(constants.values, arguments + count);
    for (int64_t e = 0; e < run.count; ++e) {
      double& result = run.operand<double>(count)[e];
      bool is_suspect = !std::isfinite(result);
      for (int i = 0; is_suspect && i < count; ++i) {
        arguments[i] = run.operand<double>(i)[e];
        is_suspect = std::isfinite(run.operand<double>(i)[e]);
      }
      if (!is_suspect) continue;
      poll(100 * kCycles);
      result = static_cast<double>(derivative(arguments));
    }
  });
}

}  // namespace

bool map_formula(const Context& context, const Formula& formula, DType dtype,
                 std::span<const View> inputs, const View& result, Constants constants,
                 const View* cotangent) {
  const std::pair<Loop, DType> chosen = loop_for(formula, dtype);
  const DType lane = chosen.second;
  const double cycles = formula.cycles * static_cast<double>(item_bytes(lane)) / 4;
  // Small operands that are plain, or one number, need nothing of the engine.
  const int64_t count = result.size();
  if (cycles * static_cast<double>(count) < kCyclesPerThread &&
      (formula.is_predicate || result.dtype == lane) && result.is_contiguous()) {
    Run run;
    int added = 0;
    const auto add = [&](const View& view) {
      if (view.rank() == 0) run.repeating |= 1U << added;
      run.operands[added++] = view.data;
      return view.dtype == lane &&
             (view.rank() == 0 || (view.shape == result.shape && view.is_contiguous()));
    };
    if ((cotangent == nullptr || add(*cotangent)) && std::ranges::all_of(inputs, add)) {
      run.operands[added] = result.data;
      run.count = count;
      return chosen.first(run, constants);
    }
  }
  ElementwiseLoop loop(context, result.shape);
  loop.allow_rows();
  if (cotangent != nullptr) loop.add(*cotangent, ElementwiseLoop::kRead, lane);
  for (const View& input : inputs) loop.add(input, ElementwiseLoop::kRead, lane);
  loop.add(result, ElementwiseLoop::kWrite, formula.is_predicate ? DType::kBool : lane);
  std::atomic<bool> is_finite = true;
  loop.run(cycles, ElementwiseLoop::Order::kAny, [&](const Run& run) {
    if (!chosen.first(run, constants)) is_finite = false;
  });
  return is_finite;
}

void run_formulas(const Call& call, const Formulas& formulas, std::span<const View> inputs) {
  if (!map_formula(call.context,
                   !call.op.is_backward() ? formulas.value : formulas.derivatives[call.op.operand],
                   inputs.back().dtype, inputs, call.result, constants_of(call), call.cotangent()))
    redo_overflows(call, inputs);
}

}  // namespace ferrule::impl
