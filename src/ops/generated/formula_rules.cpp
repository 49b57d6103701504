// Generated from spec/ by scripts/generate.py. Do not edit.
#include "generated/activations.h"
#include "generated/unary.h"
#include "ops/elementwise/pointwise.h"
#include "ops/formulas.h"

namespace ferrule::impl {

const Rule ops::relu = pointwise(SHARED(relu_of), SHARED(relu_back));
const Rule ops::sqrt = pointwise(SHARED(sqrt_of), SHARED(sqrt_back));
const Rule ops::rsqrt = pointwise(SHARED(rsqrt_of), SHARED(rsqrt_back));
const Rule ops::reciprocal = pointwise(SHARED(reciprocal_of), SHARED(reciprocal_back));
const Rule ops::exp = pointwise(SHARED(exp_of), SHARED(exp_back));
const Rule ops::expm1 = pointwise(SHARED(expm1_of), SHARED(expm1_back));
const Rule ops::log = pointwise(SHARED(log_of), SHARED(log_back));
const Rule ops::log1p = pointwise(SHARED(log1p_of), SHARED(log1p_back));
const Rule ops::sin = pointwise(SHARED(sin_of), SHARED(sin_back));
const Rule ops::cos = pointwise(SHARED(cos_of), SHARED(cos_back));
const Rule ops::tan = pointwise(SHARED(tan_of), SHARED(tan_back));
const Rule ops::arctan = pointwise(SHARED(arctan_of), SHARED(arctan_back));
const Rule ops::tanh = pointwise(SHARED(tanh_of), SHARED(tanh_back));
const Rule ops::erf = pointwise(SHARED(erf_of), SHARED(erf_back));
const Rule ops::lgamma = pointwise(SHARED(lgamma_of), SHARED(lgamma_back));
const Rule ops::digamma = pointwise(SHARED(digamma_of), SHARED(digamma_back));
const Rule ops::log2 = pointwise(SHARED(log2_of), SHARED(log2_back));
const Rule ops::sigmoid = pointwise(SHARED(sigmoid_of), SHARED(sigmoid_back));
const Rule ops::silu = pointwise(SHARED(silu_of), SHARED(silu_back));
const Rule ops::gelu = pointwise(SHARED(gelu_of), SHARED(gelu_back));
const Rule ops::log10 = pointwise(SHARED(log10_of), SHARED(log10_back));
const Rule ops::sinh = pointwise(SHARED(sinh_of), SHARED(sinh_back));
const Rule ops::cosh = pointwise(SHARED(cosh_of), SHARED(cosh_back));
const Rule ops::arcsin = pointwise(SHARED(arcsin_of), SHARED(arcsin_back));
const Rule ops::arccos = pointwise(SHARED(arccos_of), SHARED(arccos_back));
const Rule ops::arcsinh = pointwise(SHARED(arcsinh_of), SHARED(arcsinh_back));
const Rule ops::arccosh = pointwise(SHARED(arccosh_of), SHARED(arccosh_back));
const Rule ops::arctanh = pointwise(SHARED(arctanh_of), SHARED(arctanh_back));
const Rule ops::erfc = pointwise(SHARED(erfc_of), SHARED(erfc_back));
const Rule ops::erfinv = pointwise(SHARED(erfinv_of), SHARED(erfinv_back));
const Rule ops::elu = pointwise(SHARED(elu_of), SHARED(elu_back));
const Rule ops::mish = pointwise(SHARED(mish_of), SHARED(mish_back));
const Rule ops::hardsigmoid = pointwise(SHARED(hardsigmoid_of), SHARED(hardsigmoid_back));
const Rule ops::hardswish = pointwise(SHARED(hardswish_of), SHARED(hardswish_back));

}  // namespace ferrule::impl
