#include "native/elementwise/formula.h"

#include <atomic>
#include <cmath>

#include "core/threads.h"

namespace ferrule::impl {

std::pair<Loop, DType> loop_for(const Formula& formula, DType dtype) {
  if (dtype == DType::kUint8 && formula.uint8 != nullptr) return {formula.uint8, dtype};
  if (dtype == DType::kBool && formula.truths != nullptr) return {formula.truths, dtype};
  const DType lane = computed_as(dtype);
  if (is_index(lane)) return {lane == DType::kInt32 ? formula.int32 : formula.int64, lane};
  return {lane == DType::kFloat32 ? formula.float32 : formula.float64, lane};
}

void redo_overflows(const Op& op, const Constants& constants, DType lane, const Run& run) {
  const auto derivative = formula_on_floats(op).call;
  const int count = op.info.input_count;
  Real arguments[kMaxOperands + sizeof(Constants) / sizeof(double)];
  std::ranges::copy(constants.values, arguments + count);
  with_float_type(lane, [&]<class T>(T) {
    for (int64_t e = 0; e < run.count; ++e) {
      T& result = run.operand<T>(count)[e];
      bool is_suspect = !std::isfinite(result);
      for (int i = 0; is_suspect && i < count; ++i) {
        const T operand = run.operand<T>(i)[run.repeats(static_cast<size_t>(i)) ? 0 : e];
        arguments[i] = operand;
        is_suspect = std::isfinite(operand);
      }
      if (!is_suspect) continue;
      poll(3000);
      result = static_cast<T>(static_cast<double>(derivative(arguments)));
    }
  });
}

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

void run_loops(const Call& call, const Loops& loops, std::span<const View> inputs) {
  if (loops.swaps)
    return run_loops(call, {loops.formula, loops.dtype}, std::array{inputs[1], inputs[0]});
  const Constants constants = constants_of(call);
  if (map_formula(call.context, *loops.formula, loops.dtype, inputs, call.result, constants,
                  call.cotangent()))
    return;
  constexpr double kCycles = 30;
  ElementwiseLoop loop(call.context, call.result.shape);
  loop.add(*call.cotangent(), ElementwiseLoop::kRead, DType::kFloat64);
  for (const View& input : inputs) loop.add(input, ElementwiseLoop::kRead, DType::kFloat64);
  loop.add(call.result, ElementwiseLoop::kUpdate, DType::kFloat64);
  loop.run(kCycles, ElementwiseLoop::Order::kAny,
           [&](const Run& run) { redo_overflows(call.op, constants, DType::kFloat64, run); });
}

}  // namespace ferrule::impl
