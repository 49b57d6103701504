// The losses that have a term for each element. A sum or mean adds up the terms of each run while
// they are in L1, so none is written to memory.
#include "ops/losses/elementwise.h"

#include "core/cast.h"
#include "generated/losses.h"
#include "native/elementwise/formula.h"
#include "native/softmax/passes.h"
#include "native/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/losses/elementwise.cpp"
#include <hwy/foreach_target.h>

#include "native/elementwise/derivatives-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

// a * softplus(-x) + b * softplus(x)
template <class D, class V>
HWY_INLINE V softplus_mix(D d, V x, V a, V b) {
  const V shared = math::log1p(d, decay(d, x));
  return hn::MulAdd(a, hn::Add(hn::Max(hn::Neg(x), hn::Zero(d)), shared),
                    hn::Mul(b, hn::Add(hn::Max(x, hn::Zero(d)), shared)));
}

constexpr Formulas kBinaryCrossEntropy = formulas<4>(
    3,
    [](auto d, auto x, auto t, auto weight, auto pos_weight) HWY_ATTR {
      return hn::Mul(weight, softplus_mix(d, x, hn::Mul(pos_weight, t), hn::Sub(all(d, 1), t)));
    },
    DERIVATIVE(logistic_back_x), DERIVATIVE(logistic_back_t));

constexpr Formulas kSquared = formulas<2>(
    kCheapCycles,
    [](auto, auto x, auto t) HWY_ATTR { return hn::Mul(hn::Sub(x, t), hn::Sub(x, t)); },
    DERIVATIVE(squared_back_x), DERIVATIVE(squared_back_t));

// The constants are reduction and delta.
template <class D>
HWY_INLINE hn::Vec<D> within_delta(D d, hn::Vec<D> x, const Constants& constants) {
  const auto delta = static_cast<hn::TFromD<D>>(constants[1]);
  return math::at_least(d, math::at_most(d, x, delta), -delta);
}

constexpr Formulas kHuber = formulas<2>(
    kCheapCycles,
    [](auto d, auto x, auto t, const Constants& constants) HWY_ATTR {
      const auto slope = within_delta(d, hn::Sub(x, t), constants);
      return hn::Mul(slope, hn::NegMulAdd(slope, all(d, 0.5), hn::Sub(x, t)));
    },
    DERIVATIVE(huber_back_x), DERIVATIVE(huber_back_t));

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {
namespace {

template <class T>
double sum_of_terms(const Call& call, const ElementwiseLoss& loss, const Formula& formula) {
  constexpr int64_t kTerms = 4096 / sizeof(T);
  const Loop terms_of = std::is_same_v<T, float> ? formula.float32 : formula.float64;
  const auto add_up = passes_for<T>(call.context.isa, false).sum;
  const Constants constants = constants_of(call);
  const int inputs = loss.operands.size();
  // The loop follows the memory order of its last operand, which should be the input.
  ElementwiseLoop loop(call.context, call.inputs[0].shape);
  for (int i = inputs; i-- > 0;) loop.add(loss.operands[i], ElementwiseLoop::kRead);
  return loop.sum(formula.cycles * sizeof(T) / 4, [&](const Run& whole) {
    alignas(64) T terms[kTerms];
    double total = 0;
    for (int64_t done = 0; done < whole.count; done += kTerms) {
      Run part{};
      for (int i = 0; i < inputs; ++i) part.operands[i] = whole.operand<T>(inputs - 1 - i) + done;
      part.operands[inputs] = terms;
      part.count = std::min(kTerms, whole.count - done);
      terms_of(part, constants);
      T sum;
      add_up({1, part.count}, {terms, 0}, &sum);
      total += sum;
    }
    return total;
  });
}

void run_loss(const Call& call, const Formulas& formulas) {
  const ElementwiseLoss loss(call);
  const View& result = call.result;
  if (call.op.is_backward()) {
    map_formula(call.context, formulas.derivatives[call.op.operand], result.dtype, loss.operands,
                result, constants_of(call), &loss.cotangent);
  } else if (loss.is_reduced) {
    const double total = with_float_type(computed_as(result.dtype), [&]<class T>(T) {
      return sum_of_terms<T>(call, loss, formulas.value);
    });
    store_as(result.dtype, result.data, 0, total / loss.divisor);
  } else {
    run_formulas(call, formulas, loss.operands);
  }
}

}  // namespace

const Kernel native::binary_cross_entropy_with_logits = formula_kernel([](const Call& call) {
  run_loss(call, *FERRULE_FOR_ISA(call.context.isa, kBinaryCrossEntropy));
});
const Kernel native::mse_loss = formula_kernel(
    [](const Call& call) { run_loss(call, *FERRULE_FOR_ISA(call.context.isa, kSquared)); });
const Kernel native::huber_loss = formula_kernel(
    [](const Call& call) { run_loss(call, *FERRULE_FOR_ISA(call.context.isa, kHuber)); });

}  // namespace ferrule::impl
#endif
