// concatenate, pad, roll, tril and triu.
#include "ops/movement/arrange.h"

#include <cstring>

#include "core/cast.h"
#include "generated/binary.h"
#include "generated/movement.h"
#include "ops/rules.h"
#include "ops/sparse/batches.h"

namespace ferrule::impl {
namespace {

void* element_of(const View& view, int64_t element) {
  return view.as<char>() + view.offset_of(element) * item_bytes(view.dtype);
}

void move_element(const void* from, const View& to, int64_t element) {
  std::memcpy(element_of(to, element), from, static_cast<size_t>(item_bytes(to.dtype)));
}

// Describes a result whose axes lie in memory in the order of the model's, where that has one.
void returns_in_order_of(Description& call, View model, const Dims& shape) {
  call.returns(model.dtype, shape);
  if (model.is_contiguous() || model.rank() != shape.size()) return;
  for (int axis = 0; axis < model.rank(); ++axis) {
    if (model.shape[axis] == 1 && shape[axis] != 1) return;
  }
  model.shape = shape;
  follow_memory_order(model, call.result);
}

constexpr Rule moving_rule(void (*infer)(Description&), void (*reference)(const Call&),
                           void (*gradient)(const Call&, Gradients&)) {
  return {.infer = infer,
          .gradient = gradient,
          .gradient_takes_halves = true,
          .reference = moving_kernel(reference)};
}

void check_joinable(const Description& call, int i, int axis) {
  const Dims& first = call.inputs[0].shape;
  const Dims& shape = call.inputs[i].shape;
  if (shape.empty())
    call.input_name(i).bad_value("got shape [], expected at least one axis, or axis=None");
  bool matches = shape.size() == first.size();
  for (int other = 0; matches && other < shape.size(); ++other)
    matches = other == axis || shape[other] == first[other];
  if (matches) return;
  call.input_name(i).bad_value("got shape ", shape, ", expected that of '",
                               call.input_name(0).name(), "', ", first, ", but for axis ", axis);
}

void infer_concatenate(Description& call) {
  const Joint joint(call);
  const View* model = call.inputs.begin();
  int64_t length = 0;
  for (int i = 0; i < call.inputs.size(); ++i) {
    if (!joint.flattens) check_joinable(call, i, joint.axis);
    if (joint.length(*model) <= 1) model = &call.inputs[i];
    length = saturating_add(length, joint.length(call.inputs[i]));
  }
  if (joint.flattens) return call.returns(model->dtype, {length});
  Dims shape = model->shape;
  shape[joint.axis] = length;
  returns_in_order_of(call, *model, shape);
}

void concatenate_reference(const Call& call) {
  const Joint joint(call);
  int64_t start = 0;
  for (const View& input : call.inputs) {
    const View part = joint.part(call.result, input, start);
    for (int64_t i = 0, count = input.size(); i < count; ++i)
      move_element(element_of(input, i), part, i);
    start += joint.length(input);
  }
}

void concatenate_gradient(const Call& call, Gradients& gradients) {
  const Joint joint(call);
  int64_t start = 0;
  for (size_t i = 0; const View& input : call.inputs) {
    if (gradients.wanted[i])
      gradients.of[i] = copy_of(call.context, joint.part(gradients.cotangent, input, start));
    start += joint.length(input);
    ++i;
  }
}

// i modulo a positive period, in [0, period).
int64_t wrapped(int64_t i, int64_t period) { return i % period + (i % period < 0 ? period : 0); }

// The row-major number of the element that `source(axis, position)` maps an element of the result
// to, or -1 if it gives that.
template <class Source>
int64_t mapped(int64_t element, const Dims& to, const Dims& from, const Source& source) {
  int64_t found = 0;
  int64_t stride = 1;
  for (int axis = to.size(); axis-- > 0; element /= to[axis], stride *= from[axis]) {
    const int64_t position = source(axis, element % to[axis]);
    if (position < 0) return -1;
    found += position * stride;
  }
  return found;
}

// The constant comes as a double, so a large integer may already have lost its last digits.
void check_constant(const Description& call, DType dtype) {
  const FloatParam value = call.params.as<PadParams>().constant_values;
  if (dtype == DType::kUint8) {
    check_range(call, value, 0, 255, "a number that fits uint8");
  } else if (dtype == DType::kInt32) {
    check_range(call, value, INT32_MIN, INT32_MAX, "a number that fits int32");
  } else if (dtype == DType::kInt64 && std::abs(double{value}) != 0x1p63) {
    check_range(call, value, std::abs(double{value}), 0, 0x1p53 - 1,
                "a size below 2^53, or a limit of int64");
  }
}

void infer_pad(Description& call) {
  const View& array = call.inputs[0];
  check_constant(call, array.dtype);
  const Padding padding(call);
  Dims shape = array.shape;
  for (int axis = 0; axis < shape.size(); ++axis) {
    const int64_t more = saturating_add(padding.before[axis], padding.after[axis]);
    if (shape[axis] == 0 && more > 0 && !padding.is_constant()) {
      call.input_name(0).bad_value(
          "got shape ", array.shape, ", expected elements along axis ", axis, " for mode '",
          std::string_view(call.params.as<PadParams>().mode), "' to repeat");
    }
    shape[axis] = saturating_add(shape[axis], more);
  }
  returns_in_order_of(call, array, shape);
}

void pad_reference(const Call& call) {
  const View& array = call.inputs[0];
  const Padding padding(call);
  const Array constant = scalar(array.dtype, padding.constant);
  for (int64_t i = 0, count = call.result.size(); i < count; ++i) {
    const int64_t from = mapped(i, call.result.shape, array.shape,
                                [&](int axis, int64_t at) { return padding.source(axis, at); });
    move_element(from < 0 ? constant.data : element_of(array, from), call.result, i);
  }
}

// The borders are folded back onto what they repeat, in the reverse of the order that made them.
void pad_gradient(const Call& call, Gradients& gradients) {
  const Context& context = call.context;
  const Padding padding(call);
  const bool folds = !padding.is_constant() && call.result.size() > 0;
  const Array whole = folds ? copy_of(context, gradients.cotangent) : Array(gradients.cotangent);
  for (int axis = whole.rank(); folds && axis-- > 0;) {
    padding.for_each_border(whole, axis, [&](const View& part, const View& source) {
      const Array term = summed_to(context, Array(part), source);
      apply_into(source, context, id::kAdd, {source, term});
    });
  }
  gradients.of[0] = copy_of(context, padding.inside(whole));
}

void infer_roll(Description& call) {
  roll_shifts(call);
  const View& a = call.inputs[0];
  rolls_axes(call) ? returns_like_first(call) : call.returns(a.dtype, a.shape);
}

void roll_reference(const Call& call) {
  const View& a = call.inputs[0];
  const Dims shifts = roll_shifts(call);
  const Dims shape = rolls_axes(call) ? a.shape : Dims{a.size()};
  for (int64_t i = 0, count = a.size(); i < count; ++i) {
    const int64_t from = mapped(i, shape, shape, [&](int axis, int64_t at) {
      return wrapped(at - shifts[axis], shape[axis]);
    });
    move_element(element_of(a, from), call.result, i);
  }
}

void roll_gradient(const Call& call, Gradients& gradients) {
  Dims shifts = roll_shifts(call);
  Dims axes;
  for (int64_t& shift : shifts) {
    shift = -shift;
    axes.push_back(axes.size());
  }
  gradients.of[0] =
      apply(call.context, id::kRoll, {gradients.cotangent},
            RollParams{.shift = shifts, .axis = rolls_axes(call) ? axes : IntsParam()});
}

void infer_triangle(Description& call) {
  const View& m = call.inputs[0];
  if (m.rank() == 0) call.input_name(0).bad_value("got shape [], expected at least one axis");
  call.returns(m.dtype, m.rank() == 1 ? with_last(m.shape, m.shape[0]) : m.shape);
}

void triangle_reference(const Call& call) {
  const View m = call.inputs[0].broadcast_to(call.result.shape);
  const Triangle triangle(call);
  const int64_t k = call.params.as<TriangleParams>().k;
  const uint64_t zero = 0;
  for (int64_t i = 0, count = m.size(); i < count; ++i) {
    const int64_t diagonal = i % triangle.cols - i / triangle.cols % triangle.rows;
    const bool is_kept = triangle.is_lower ? diagonal <= k : diagonal >= k;
    move_element(is_kept ? element_of(m, i) : &zero, call.result, i);
  }
}

void triangle_gradient(const Call& call, Gradients& gradients) {
  gradients.of[0] =
      summed_to(call.context, apply(call.context, call.op_id(), {gradients.cotangent}, call.params),
                call.inputs[0]);
}

}  // namespace

Padding::Padding(const Description& call) : shape_(call.inputs[0].shape) {
  const auto p = call.params.as<PadParams>();
  constant = p.constant_values;
  mode_ = p.mode;
  const IntsParam& widths = p.pad_width;
  const int count = widths.size();
  if (count != 1 && count != 2 && count != 2 * shape_.size()) {
    call.name_of(widths).bad_value("got ", count, " widths, expected one, a pair, or a pair for ",
                                   "each axis of array ", shape_);
  }
  for (int i = 0; i < count; ++i) {
    if (widths[i] < 0) call.name_of(widths).bad_value("got ", widths[i], ", expected 0 or more");
  }
  for (int axis = 0; axis < shape_.size(); ++axis) {
    before.push_back(widths[2 * axis % count]);
    after.push_back(widths[(2 * axis + 1) % count]);
  }
}

View Padding::inside(View whole, int first) const {
  for (int axis = first; axis < whole.rank(); ++axis)
    whole = whole.slice(axis, before[axis], shape_[axis]);
  return whole;
}

int64_t Padding::source(int axis, int64_t position) const {
  const int64_t n = shape_[axis];
  const int64_t i = position - before[axis];
  if (i >= 0 && i < n) return i;
  if (is_constant()) return -1;
  if (mode_ == "edge" || n == 1) return i < 0 ? 0 : n - 1;
  if (mode_ == "wrap") return wrapped(i, n);
  const int64_t repeats_edge = mode_ == "symmetric" ? 1 : 0;
  const int64_t period = 2 * (n - 1 + repeats_edge);
  const int64_t phase = wrapped(i, period);
  return phase < n ? phase : period - repeats_edge - phase;
}

std::pair<int64_t, View> Padding::stretch(const View& slab, int axis, int64_t at,
                                          int64_t stop) const {
  if (is_constant()) return {stop - at, View::absent()};
  const int64_t first = source(axis, at);
  View from = slab.slice(axis, before[axis] + first, 1);
  if (mode_ == "edge" || shape_[axis] == 1) return {stop - at, from};
  const bool descends = source(axis, at + 1) == first - 1;
  const bool ascends = source(axis, at + 1) == first + 1;
  from.shape[axis] = std::min(stop - at, descends ? first + 1 : ascends ? shape_[axis] - first : 1);
  if (descends) from.strides[axis] *= -1;
  return {from.shape[axis], from};
}

bool rolls_axes(const Description& call) { return call.params.as<RollParams>().axis.is_given(); }

Dims roll_shifts(const Description& call) {
  const View& a = call.inputs[0];
  const auto p = call.params.as<RollParams>();
  const Dims given = p.shift.dims();
  const Dims axes = p.axis.is_given() ? p.axis.dims() : Dims{0};
  const std::optional<Dims> count = broadcast({given.size()}, {axes.size()});
  if (!count) {
    call.name_of(p.shift).bad_value("got ", given.size(), " shifts, expected one or ", axes.size(),
                                    ", one for each axis");
  }
  const Dims shape = p.axis.is_given() && a.rank() > 0 ? a.shape : Dims{a.size()};
  Dims shifts(shape.size(), 0);
  for (int i = 0; i < (*count)[0]; ++i) {
    const int axis = checked_axis(call, p.axis, shape.size(), axes[i % axes.size()]);
    const int64_t extent = std::max<int64_t>(shape[axis], 1);
    shifts[axis] = (shifts[axis] + wrapped(given[i % given.size()], extent)) % extent;
  }
  return shifts;
}

Triangle::Triangle(const Call& call)
    : is_lower(call.is(id::kTril)),
      rows(call.result.shape.end()[-2]),
      cols(call.result.shape.back()),
      k(std::clamp<int64_t>(call.params.as<TriangleParams>().k, -rows, cols)) {}

Joint::Joint(const Description& call) {
  const IntParam given = call.params.as<ConcatenateParams>().axis;
  flattens = !given.is_given();
  axis = flattens ? 0 : checked_axis(call, given, call.inputs[0].rank());
}

View Joint::part(const View& whole, const View& input, int64_t start) const {
  View view = whole.slice(axis, start, length(input));
  if (!flattens) return view;
  view.shape = input.shape;
  view.strides = row_major_strides(input.shape);
  for (int64_t& stride : view.strides) stride *= length(input) > 1 ? whole.strides[0] : 0;
  return view;
}

const Rule ops::concatenate =
    moving_rule(infer_concatenate, concatenate_reference, concatenate_gradient);
const Rule ops::pad = {
    .infer = infer_pad, .gradient = pad_gradient, .reference = moving_kernel(pad_reference)};
const Rule ops::roll = moving_rule(infer_roll, roll_reference, roll_gradient);
const Rule ops::tril = moving_rule(infer_triangle, triangle_reference, triangle_gradient);
const Rule ops::triu = moving_rule(infer_triangle, triangle_reference, triangle_gradient);

}  // namespace ferrule::impl
