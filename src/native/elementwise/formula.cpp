#include "native/elementwise/formula.h"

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

}  // namespace

void map_formula(const Context& context, const Formula& formula, DType dtype,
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
  loop.run(cycles, ElementwiseLoop::Order::kAny,
           [&](const Run& run) { chosen.first(run, constants); });
}

void run_formulas(const Call& call, const Formulas& formulas, std::span<const View> inputs) {
  map_formula(call.context,
              call.cotangent == nullptr ? formulas.value : formulas.derivatives[call.operand],
              inputs.back().dtype, inputs, call.result, constants_of(call), call.cotangent);
}

}  // namespace ferrule::impl
