// The ops that make a tensor from its elements' positions: constants, sequences and random numbers.
#include "ops/creation/creation.h"
#include "backends/gpu/ops/offers.h"
#include "generated/creation.h"
#include "generated/random.h"
#include "ops/creation/random.h"

namespace ferrule::impl::gpu {
namespace {

Operand position(const Call& call) {
  return Operand::position(row_major_strides(call.result.shape));
}
Operand bits(uint64_t word) { return static_cast<int64_t>(word); }

void run_fill(const Call& call) { copy(fill_value_of(call), call.result); }

void run_sequence(const Call& call) {
  const Sequence s = sequence_of(call);
  const View& y = call.result;
  if (s.is_exact)
    return map("arange", y, "(Bits)x1 + (Bits)x0 * x2",
               {position(call), bits(s.first), bits(s.stride)});
  // Integers come from float64, as on the CPU.
  const Array floats =
      is_floating(y.dtype) ? Array(y) : Array::dense(DType::kFloat64, y.shape, y.device);
  map("spaced", floats, call_of("spaced_of", 5),
      {position(call), s.start, s.step, s.last, s.at_last});
  if (!is_floating(y.dtype)) map("astype", y, s.rounds_down ? "floor(x0)" : "x0", {floats});
}

std::string decline_sequence(const Call& call) {
  if (sequence_of(call).is_exact || is_floating(call.result.dtype)) return decline_dtype(call);
  Call wide(call, call.context);
  wide.result.dtype = DType::kFloat64;
  return decline_dtype(wide);
}

void run_draws(const Call& call) {
  const Draws d = draws_of(call);
  const auto draw = [&](const std::string& before, const char* after, const Operands& others) {
    Operands operands = {bits(d.seed), position(call)};
    operands.insert(operands.end(), others.begin(), others.end());
    map(call.op.info.name, call.result, before + "random_bits(x0, x1)" + after, operands);
  };
  if (call.is(id::kUniform))
    draw("uniform_of(", ", x2, x3, x4, x5, x6)", {d.digits, d.offset, d.scale, d.least, d.most});
  if (call.is(id::kNormal)) draw("normal_of(", ", x2, x3)", {d.offset, d.scale});
  if (call.is(id::kRandint)) draw("randint_of(", ", x0, x1, x2, x3)", {bits(d.low), bits(d.width)});
  if (!call.is(id::kBernoulli)) return;
  if (const Operand chance(call.inputs[0]); chance.kind == Operand::Kind::kTensor) {
    draw("fraction_of(", ", x2) < x3", {d.digits, chance});
  } else {  // In integers, since the device may compute in fewer digits than the number has.
    const auto below =
        static_cast<int64_t>(std::ceil(std::ldexp(chance.real, static_cast<int>(d.digits))));
    draw("(Long)(", " >> (64 - x2)) < x3", {d.digits, below});
  }
}

constexpr Kernel kFill = {.run = run_fill, .any_result_strides = true, .takes_halves = true};
constexpr Kernel kSequence = {.decline = decline_sequence,
                              .run = run_sequence,
                              .any_result_strides = true,
                              .takes_halves = true};
constexpr Kernel kDraws = kernel(run_draws, kStrides | kHalves);

constexpr Offer kOffers[] = {
    {&ops::full, &kFill},       {&ops::zeros, &kFill},        {&ops::ones, &kFill},
    {&ops::full_like, &kFill},  {&ops::zeros_like, &kFill},   {&ops::ones_like, &kFill},
    {&ops::arange, &kSequence}, {&ops::linspace, &kSequence}, {&ops::uniform, &kDraws},
    {&ops::normal, &kDraws},    {&ops::randint, &kDraws},     {&ops::bernoulli, &kDraws}};

}  // namespace

std::span<const Offer> creation_offers() { return kOffers; }

}  // namespace ferrule::impl::gpu
