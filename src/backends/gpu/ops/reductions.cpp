// The reductions of dense tensors.
#include "generated/reductions.h"

#include "backends/gpu/ops/layouts.h"
#include "backends/gpu/ops/offers.h"
#include "ops/reductions/reduction.h"

namespace ferrule::impl::gpu {
namespace {

bool has_floats(const Call& call) { return is_floating(call.inputs[0].dtype); }

Reduce reduce_with(const Call& call, const char* name, const Reducer& reducer) {
  const View& x = call.inputs[0];
  const uint64_t axes = call.is(id::kSumTo) ? sum_to_axes(call) : reduced_axes(call);
  return {.name = name, .reducer = reducer, .shape = x.shape, .axes = axes, .operands = {x}};
}

void finish(const Call& call, const Reduce& reduce) {
  reduce.into(call.is(id::kSumTo) ? View(call.result) : with_kept_axes(call, call.result));
}

void run_sum(const Call& call) {
  Reduce reduce = reduce_with(call, "sum", Reducer::sum(has_floats(call) ? "Real" : "Bits"));
  if (has_floats(call)) reduce.results = {"s.a / k"};
  if (call.is(id::kMean)) reduce.k = static_cast<double>(reduced_count(call));
  finish(call, reduce);
}

Reducer extreme(const Call& call, bool is_max) {
  if (has_floats(call))
    return is_max ? Reducer::fold("larger", "-INFINITY", "Real")
                  : Reducer::fold("smaller", "INFINITY", "Real");
  return is_max ? Reducer::fold("larger_int", "-0x7fffffffffffffff - 1", "Long")
                : Reducer::fold("smaller_int", "0x7fffffffffffffff", "Long");
}

void run_extreme(const Call& call) {
  finish(call, reduce_with(call, call.op.info.name, extreme(call, call.is(id::kMax))));
}

void run_position(const Call& call) {
  Reduce reduce = reduce_with(
      call, call.op.info.name,
      Reducer::first_that(call.is(id::kArgmax) ? ">" : "<", has_floats(call) ? "Real" : "Long"));
  Dims strides = row_major_strides(reduced_to(reduce.shape, ~reduce.axes));
  for (int axis = 0; axis < strides.size(); ++axis)
    strides[axis] *= static_cast<int64_t>(reduce.axes >> axis & 1);
  reduce.operands.push_back(Operand::position(strides));
  reduce.terms = "x0, x1";
  reduce.results = {"s.b"};
  finish(call, reduce);
}

void run_spread(const Call& call) {
  Reduce reduce = reduce_with(call, call.op.info.name, Reducer::moments());
  reduce.results = {call.is(id::kVar) ? "variance_of(s, k)" : "2 * half_deviation_of(s, k)"};
  reduce.k = variance_divisor(call);
  finish(call, reduce);
}

void run_logsumexp(const Call& call) {
  const DType dtype = computed_as(call.result.dtype);
  const Reduce reduce = reduce_with(call, "max", extreme(call, true));
  const std::vector<Array> largest = reduce.run(dtype, call.device());
  const std::vector<Array> sum = Reduce{.name = "logsumexp",
                                        .shape = reduce.shape,
                                        .axes = reduce.axes,
                                        .operands = {call.inputs[0], largest[0]},
                                        .terms = "exp(x0 - x1), 0"}
                                     .run(dtype, call.device());
  map("logsumexp", with_kept_axes(call, call.result), "isfinite(x0) ? x0 + log(x1) : x0",
      {largest[0], sum[0]});
}

void run_prod(const Call& call) {
  finish(call, reduce_with(call, "prod",
                           Reducer::fold("times", "1", has_floats(call) ? "Wide" : "Bits")));
}

void differentiate_prod(const Call& call) {
  const View& x = call.inputs[0];
  const int64_t length = reduced_count(call);
  const int64_t lines = x.size() / length;
  const Array work = grouped(x.dtype, x.shape, ~reduced_axes(call), call.device());
  const Array scratch =
      Array::dense(DType::kUint8, {x.size() * int64_t{sizeof(double)}}, call.device());
  copy(x, work);
  Launch(call.device(), "other_products", x.dtype)
      .add(lines, length, work, *call.cotangent(), Strided(*call.cotangent()), scratch, work)
      .run_threads(lines);
  copy(work, call.result);
}

constexpr Kernel kSum = kernel(run_sum, kStrides | kHalves);
constexpr Kernel kExtreme = kernel(run_extreme, kStrides | kHalves);
constexpr Kernel kPosition = kernel(run_position, kStrides | kHalves);
constexpr Kernel kSpread = kernel(run_spread, kStrides | kHalves);
constexpr Kernel kLogsumexp = kernel(run_logsumexp, kStrides | kHalves);
constexpr Kernel kProd = kernel(run_prod, kStrides);
constexpr Kernel kProdBackward = kernel(differentiate_prod, kStrides);

constexpr Offer kOffers[] = {{&ops::sum, &kSum},         {&ops::sum_to, &kSum},
                             {&ops::mean, &kSum},        {&ops::max, &kExtreme},
                             {&ops::min, &kExtreme},     {&ops::argmax, &kPosition},
                             {&ops::argmin, &kPosition}, {&ops::var, &kSpread},
                             {&ops::std, &kSpread},      {&ops::logsumexp, &kLogsumexp},
                             {&ops::prod, &kProd},       {&ops::prod_backward, &kProdBackward}};

}  // namespace

std::span<const Offer> reduction_offers() { return kOffers; }

}  // namespace ferrule::impl::gpu
