// The rules and the reference of cumsum, cumprod and the recurrence that their gradients are.
#include "ops/scans/scans.h"
#include "core/cast.h"
#include "generated/binary.h"
#include "generated/scans.h"
#include "ops/reductions/reduction.h"
#include "ops/rules.h"
#include "ops/sparse/batches.h"

namespace ferrule::impl {
namespace {

IntParam axis_of(const Description& call) { return call.params.as<ScanParams>().axis; }
bool is_flattened(const Description& call) {
  return !axis_of(call).is_given() || call.inputs[0].rank() == 0;
}

void infer(Description& call) {
  const View& a = call.inputs[0];
  const DType dtype = is_floating(a.dtype) ? a.dtype : DType::kInt64;
  if (axis_of(call).is_given()) checked_axis(call, axis_of(call), a.rank());
  is_flattened(call) ? call.returns(dtype, {a.size()}) : returns_elementwise(call, dtype, a.shape);
}

// Elements are read as T, and combined as Total.
template <class T, class Total>
void scan_lines(const Scan& scan) {
  const uint64_t along = uint64_t{1} << scan.axis;
  const Reduction terms(scan.terms, along);
  const Reduction factors(scan.factors.is_absent() ? scan.terms : scan.factors, along);
  const Reduction result(scan.result, along);
  const int64_t length = result.reduced.size();
  for (int64_t line = 0; line < result.kept.size(); ++line) {
    const auto offset = [&](const Reduction& x, int64_t i) {
      return x.kept.offset_of(line) + x.reduced.offset_of(i);
    };
    const auto read = [&](const Reduction& x, int64_t i) {
      return static_cast<Total>(load_as<T>(x.kept.dtype, x.kept.data, offset(x, i)));
    };
    Total total = 0;
    polled_for(0, length, kReferenceCycles, [&](int64_t step) {
      const int64_t i = scan.is_reversed ? length - 1 - step : step;
      if (step > 0 && !scan.factors.is_absent())
        total *= read(factors, scan.is_reversed ? i + 1 : i);
      total = step == 0         ? read(terms, i)
              : scan.multiplies ? total * read(terms, i)
                                : total + read(terms, i);
      store_as(scan.result.dtype, scan.result.data, offset(result, i), static_cast<T>(total));
    });
  }
}

void reference(const Call& call) {
  is_floating(call.result.dtype) ? scan_lines<double, long double>(Scan(call))
                                 : scan_lines<int64_t, uint64_t>(Scan(call));
}

// The transpose of the call's recurrence, applied to the cotangent.
Array pulled_back(const Call& call, const Scan& scan, const View& cotangent, const View& factors) {
  return apply(call.context, id::kRecurrence, {cotangent, factors},
               ScanParams{.axis = scan.axis, .reverse = !scan.is_reversed});
}

// to[i] = later[i] * earlier[i - 1], for all i but the first.
void link(const Context& context, int axis, const View& later, const View& earlier,
          const View& to) {
  const int64_t links = to.shape[axis] - 1;
  apply_into(to.slice(axis, 1, links), context, id::kMultiply,
             {later.slice(axis, 1, links), earlier.slice(axis, 0, links)});
}

Array like_input(const Call& call, Array gradient) {
  return is_flattened(call) ? reshaped(std::move(gradient), call.inputs[0].shape)
                            : std::move(gradient);
}

void cumsum_gradient(const Call& call, Gradients& gradients) {
  const int axis = is_flattened(call) ? 0 : checked_axis(call, axis_of(call), call.result.rank());
  gradients.of[0] = like_input(call, apply(call.context, id::kRecurrence, {gradients.cotangent},
                                           ScanParams{.axis = axis, .reverse = true}));
}

// The product before each element, times what the cotangent makes of those after it.
void cumprod_gradient(const Call& call, Gradients& gradients) {
  const Scan scan(call);
  Array after = pulled_back(call, scan, gradients.cotangent, scan.terms);
  link(call.context, scan.axis, after,
       apply(call.context, id::kCumprod, {call.inputs[0]}, call.params), after);
  gradients.of[0] = like_input(call, std::move(after));
}

void recurrence_gradient(const Call& call, Gradients& gradients) {
  const Scan scan(call);
  const Array& pulls = gradients.of[0] = pulled_back(call, scan, gradients.cotangent, scan.factors);
  if (!gradients.wanted[1]) return;
  const Array y = apply(call.context, id::kRecurrence, call.operands(), call.params);
  gradients.of[1] = zeros_like(call.context, y);
  link(call.context, scan.axis, scan.is_reversed ? y : pulls, scan.is_reversed ? pulls : y,
       gradients.of[1]);
}

constexpr Kernel kReference = {.run = reference, .any_result_strides = true, .takes_halves = true};

}  // namespace

Scan::Scan(const Call& call)
    : terms(is_flattened(call) ? with_shape(call.context, call.inputs[0], call.result.shape)
                               : Array(call.inputs[0])),
      factors(call.is(id::kRecurrence) ? call.inputs[1] : View::absent()),
      result(call.result),
      axis(is_flattened(call) ? 0 : checked_axis(call, axis_of(call), call.result.rank())),
      multiplies(call.is(id::kCumprod)),
      is_reversed(call.params.as<ScanParams>().reverse) {}

const Rule ops::cumsum = {.infer = infer,
                          .gradient = cumsum_gradient,
                          .gradient_takes_halves = true,
                          .reference = kReference};
const Rule ops::cumprod = {.infer = infer, .gradient = cumprod_gradient, .reference = kReference};
const Rule ops::recurrence = {
    .infer = infer, .gradient = recurrence_gradient, .reference = kReference};

}  // namespace ferrule::impl
