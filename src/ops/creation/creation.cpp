// The rules and references of full, arange, linspace, eye and their like.
#include "ops/creation/creation.h"
#include <cmath>
#include "core/cast.h"
#include "generated/creation.h"
#include "ops/formulas.h"
#include "ops/rules.h"

namespace ferrule::impl {
namespace {

void check_fits(const Where& where, double number, DType dtype) {
  if (is_floating(dtype) || dtype == DType::kBool) return;
  if (!(number >= -0x1p63 && number < 0x1p63))
    where.bad_value("got ", number, ", expected a number that fits ", dtype);
  check_number_fits(where, static_cast<int64_t>(number), dtype);
}

void infer_fill(Description& call) {
  const auto p = call.params.as<FillParams>();
  const NumberParam& value = p.fill_value;
  if (call.inputs.size() > 0) {
    returns_elementwise(call, checked_dtype(call, p.dtype, call.inputs[0].dtype),
                        call.inputs[0].shape);
  } else {
    const DType natural = value.kind == FERRULE_KIND_BOOL  ? DType::kBool
                          : value.kind == FERRULE_KIND_INT ? DType::kInt64
                                                           : DType::kFloat64;
    call.returns(checked_dtype(call, p.dtype, natural), checked_shape(call, p.shape));
  }
  if (value.kind == FERRULE_KIND_INT && call.result.dtype != DType::kBool)
    check_number_fits(call.name_of(value), value.value.integer, call.result.dtype);
}

void fill_reference(const Call& call) {
  apply_into(call.result, with_own_kernels(call.context, Backend::kReference), id::kCopy,
             {fill_value_of(call).broadcast_to(call.result.shape)});
}

void check_finite(const Description& call, const NumberParam& number) {
  constexpr double kLargest = std::numeric_limits<double>::max();
  if (number.is_given())
    check_range(call, number, number.real(), -kLargest, kLargest, "a finite number");
}

// Unsigned, since the distance between two integers may not fit a signed one.
int64_t count_exactly(int64_t start, int64_t stop, int64_t step) {
  if (step > 0 ? stop <= start : stop >= start) return 0;
  const uint64_t distance =
      static_cast<uint64_t>(std::max(start, stop)) - static_cast<uint64_t>(std::min(start, stop));
  const uint64_t stride = step > 0 ? static_cast<uint64_t>(step) : 0 - static_cast<uint64_t>(step);
  return static_cast<int64_t>(std::min<uint64_t>((distance - 1) / stride + 1, INT64_MAX));
}

void infer_arange(Description& call) {
  const auto p = call.params.as<SequenceParams>();
  for (const NumberParam& number : {p.start, p.stop, p.step}) check_finite(call, number);
  if (p.step.real() == 0) call.name_of(p.step).bad_value("got 0, expected another number");
  NumberParam start = p.start;
  const NumberParam stop = p.stop.is_given() ? p.stop : p.start;
  if (!p.stop.is_given()) static_cast<Param&>(start) = IntParam(0);
  const bool has_floats = start.is_float() || stop.is_float() || p.step.is_float();
  const DType dtype = checked_dtype(call, p.dtype, has_floats ? DType::kFloat64 : DType::kInt64);
  const double steps = std::ceil((stop.real() - start.real()) / p.step.real());
  const int64_t count =
      has_floats ? cast<int64_t>(std::max(steps, 0.0))
                 : count_exactly(start.value.integer, stop.value.integer, p.step.value.integer);
  call.returns(dtype, {count});
  const Sequence sequence{.is_exact = !has_floats && !is_floating(dtype),
                          .first = static_cast<uint64_t>(start.value.integer),
                          .stride = static_cast<uint64_t>(p.step.value.integer),
                          .start = start.real(),
                          .step = p.step.real(),
                          .last = -1,
                          .at_last = 0,
                          .rounds_down = false};
  call.set_geometry(sequence);
  for (const int64_t i : {int64_t{0}, count - 1}) {
    if (count == 0) break;
    const Where where = call.name_of(i == 0 ? p.start : stop);
    sequence.is_exact
        ? check_number_fits(
              where,
              static_cast<int64_t>(sequence.first + static_cast<uint64_t>(i) * sequence.stride),
              dtype)
        : check_fits(where, sequence.start + static_cast<double>(i) * sequence.step, dtype);
  }
}

void infer_linspace(Description& call) {
  const auto p = call.params.as<SequenceParams>();
  const DType dtype = checked_dtype(call, p.dtype, DType::kFloat64);
  for (const NumberParam& end : {p.start, p.stop}) {
    check_finite(call, end);
    check_fits(call.name_of(end), std::floor(end.real()), dtype);
  }
  if (p.num < 0) call.name_of(p.num).bad_value("got ", int64_t{p.num}, ", expected 0 or more");
  const double width = p.stop.real() - p.start.real();
  if (std::isinf(width))
    call.name_of(p.stop).bad_value("got ", p.stop.real(), ", whose distance from start overflows");
  const int64_t gaps = p.endpoint ? p.num - 1 : int64_t{p.num};
  call.returns(dtype, {p.num});
  call.set_geometry(Sequence{.is_exact = false,
                             .first = 0,
                             .stride = 0,
                             .start = p.start.real(),
                             .step = gaps > 0 ? width / static_cast<double>(gaps) : 0,
                             .last = gaps > 0 ? gaps : -1,
                             .at_last = p.stop.real(),
                             .rounds_down = !is_floating(dtype)});
}

void sequence_reference(const Call& call) {
  const Sequence s = sequence_of(call);
  const View& y = call.result;
  polled_for(0, y.size(), kReferenceCycles, [&](int64_t i) {
    if (s.is_exact)
      return store_as(y.dtype, y.data, i,
                      static_cast<int64_t>(s.first + static_cast<uint64_t>(i) * s.stride));
    const double element = formula::spaced_of(i, s.start, s.step, s.last, s.at_last);
    store_as(y.dtype, y.data, i, s.rounds_down ? std::floor(element) : element);
  });
}

void infer_eye(Description& call) {
  const auto p = call.params.as<EyeParams>();
  const IntParam cols = p.M.is_given() ? p.M : p.N;
  for (const IntParam& extent : {p.N, cols}) {
    if (extent < 0) call.name_of(extent).bad_value("got ", int64_t{extent}, ", expected 0 or more");
  }
  call.returns(checked_dtype(call, p.dtype, DType::kFloat64), {p.N, cols});
}

void eye_steps(const Call& call) {
  const View& y = call.result;
  copy_into(y, call.context, scalar(y.dtype, 0));
  const int64_t k = call.params.as<EyeParams>().k;
  if (k <= -y.shape[0] || k >= y.shape[1]) return;
  const int64_t row = std::max<int64_t>(-k, 0);
  const int64_t count = std::min(y.shape[0] - row, y.shape[1] - (row + k));
  View diagonal = y.slice(0, row, count).slice(1, row + k, count).without_axis(1);
  diagonal.strides[0] += y.strides[1];
  copy_into(diagonal, call.context, scalar(y.dtype, 1));
}

constexpr Rule kFill = {
    .infer = infer_fill,
    .reference = {.run = fill_reference, .any_result_strides = true, .takes_halves = true}};
constexpr Kernel kSequence = {.run = sequence_reference, .takes_halves = true};

}  // namespace

Dims checked_shape(const Description& call, const IntsParam& given) {
  const Dims shape = given.is_given() ? given.dims() : Dims();
  if (std::ranges::any_of(shape, [](int64_t extent) { return extent < 0; }))
    call.name_of(given).bad_value("got ", shape, ", expected extents that are not negative");
  return shape;
}

DType checked_dtype(const Description& call, const ChoiceParam& given, DType otherwise) {
  const DType dtype = given.dtype_or(otherwise);
  check_dtype_in(call.op.dtypes, call.name_of(given), dtype);
  return dtype;
}

Array fill_value_of(const Description& call) {
  const NumberParam given = call.params.as<FillParams>().fill_value;
  const double plain = call.is(id::kOnes) || call.is(id::kOnesLike) ? 1 : 0;
  Array element = scalar(call.result.dtype, given.is_given() ? given.real() : plain);
  if (given.kind == FERRULE_KIND_INT) store_as(element.dtype, element.data, 0, given.value.integer);
  return element;
}

const Rule ops::full = kFill;
const Rule ops::zeros = kFill;
const Rule ops::ones = kFill;
const Rule ops::full_like = kFill;
const Rule ops::zeros_like = kFill;
const Rule ops::ones_like = kFill;
const Rule ops::arange = {.infer = infer_arange, .reference = kSequence};
const Rule ops::linspace = {.infer = infer_linspace, .reference = kSequence};
const Rule ops::eye = {.infer = infer_eye, .steps = eye_steps};

}  // namespace ferrule::impl
