// The rules of sort and argsort, which are topk of all elements, and of searchsorted.
#include "ops/order/sort.h"
#include <cmath>
#include "core/cast.h"
#include "generated/movement.h"
#include "generated/order.h"
#include "ops/movement/take.h"
#include "ops/rules.h"

namespace ferrule::impl {
namespace {

void infer_sort(Description& call) {
  const View& a = call.inputs[0];
  const IntParam axis = call.params.as<SortParams>().axis;
  if (axis.is_given()) checked_axis(call, axis, a.rank());
  call.returns(call.is(id::kSort) ? a.dtype : DType::kInt64,
               axis.is_given() ? a.shape : Dims{a.size()});
}

void sort_steps(const Call& call) {
  const Context& context = call.context;
  const auto [lines, axis] = lines_to_sort(call);
  const Array numbers = lines.dtype == DType::kBool
                            ? apply(context, id::kAstype, {lines}, AstypeParams{DType::kUint8})
                            : Array(static_cast<const View&>(lines));
  std::vector<Array> found =
      apply_all(context, id::kTopk, {numbers},
                TopkParams{.k = lines.shape[axis], .axis = axis, .largest = false});
  copy_into(call.result, context,
            reshaped(std::move(found[call.is(id::kSort) ? 0 : 1]), call.result.shape));
}

void sort_gradient(const Call& call, Gradients& gradients) {
  const auto [lines, axis] = lines_to_sort(call);
  const Array order = apply(call.context, id::kArgsort, {lines}, SortParams{axis});
  const Array g = with_shape(call.context, gradients.cotangent, lines.shape);
  gradients.of[0] =
      reshaped(scattered(call.context, lines.shape, order, g, axis), call.inputs[0].shape);
}

void infer_search(Description& call) {
  if (call.inputs[0].rank() != 1)
    call.input_name(0).bad_value("got shape ", call.inputs[0].shape, ", expected a vector");
  call.returns(DType::kInt64, call.inputs[1].shape);
}

template <class T>
void search(const Call& call) {
  const View& a = call.inputs[0];
  const View& v = call.inputs[1];
  const bool is_right = call.params.as<SearchsortedParams>().side == "right";
  polled_for(0, v.size(), 20 * kReferenceCycles, [&](int64_t i) {
    const T sought = load_as<T>(v.dtype, v.data, v.offset_of(i));
    int64_t low = 0;
    for (int64_t high = a.shape[0]; low < high;) {
      const int64_t middle = low + (high - low) / 2;
      const T element = load_as<T>(a.dtype, a.data, middle * a.strides[0]);
      (is_right ? !comes_before(sought, element) : comes_before(element, sought)) ? low = middle + 1
                                                                                  : high = middle;
    }
    call.result.as<int64_t>()[i] = low;
  });
}

}  // namespace

std::pair<Array, int> lines_to_sort(const Call& call) {
  const View& a = call.inputs[0];
  const IntParam axis = call.params.as<SortParams>().axis;
  if (!axis.is_given() || a.rank() == 0) return {with_shape(call.context, a, {a.size()}), 0};
  return {Array(a), checked_axis(call, axis, a.rank())};
}

const Rule ops::sort = {.infer = infer_sort,
                        .gradient = sort_gradient,
                        .gradient_takes_halves = true,
                        .steps = sort_steps};
const Rule ops::argsort = {.infer = infer_sort, .steps = sort_steps};
const Rule ops::searchsorted = {.infer = infer_search,
                                .reference = {.run =
                                                  [](const Call& call) {
                                                    is_floating(call.dtype) ? search<double>(call)
                                                                            : search<int64_t>(call);
                                                  },
                                              .takes_halves = true}};

}  // namespace ferrule::impl
