#include "ops/movement/topk.h"

#include <cmath>
#include <cstring>
#include <numeric>

#include "core/cast.h"
#include "generated/movement.h"
#include "ops/movement/take.h"
#include "ops/rules.h"

namespace ferrule::impl {
namespace {

View with_an_axis(const View& view) { return view.rank() == 0 ? view.with_new_axis(0) : view; }

void infer(Description& call) {
  const View& x = call.inputs[0];
  const auto p = call.params.as<TopkParams>();
  const int axis = checked_axis(call, p.axis, x.rank());
  const int64_t k = p.k;
  Dims shape = with_an_axis(x).shape;
  if (k < 0 || k > shape[axis]) {
    call.name_of(p.k).bad_value("got ", k, ", expected a number in [0, ", shape[axis],
                                "] for axis ", axis, " of 'x' ", x.shape);
  }
  shape[axis] = k;
  if (x.rank() == 0 && k == 1) shape = {};
  call.returns(x.dtype, shape);
  call.also_returns(DType::kInt64, shape);
}

void reference(const Call& call) {
  const Lanes lanes(call);
  const View& x = call.inputs[0];
  const int64_t bytes = item_bytes(x.dtype);
  const Buffer<int64_t> order(lanes.length);
  for (int64_t lane = 0; lane < lanes.firsts.size(); ++lane) {
    const auto offset = [&](int64_t i) { return lanes.firsts.offset_of(lane) + i * lanes.stride; };
    const auto is_less = [&](int64_t i, int64_t j) {
      if (x.dtype == DType::kInt64) return x.as<int64_t>()[offset(i)] < x.as<int64_t>()[offset(j)];
      const auto a = load_as<double>(x.dtype, x.data, offset(i));
      const auto b = load_as<double>(x.dtype, x.data, offset(j));
      return a < b || (!std::isnan(a) && std::isnan(b));
    };
    std::iota(order.begin(), order.end(), 0);
    std::partial_sort(order.begin(), order.begin() + lanes.k, order.end(),
                      [&](int64_t i, int64_t j) {
                        if (is_less(i, j)) return !lanes.largest;
                        return is_less(j, i) ? lanes.largest : i < j;
                      });
    for (int64_t rank = 0; rank < lanes.k; ++rank) {
      const int64_t place = lanes.place(lane, rank);
      call.later_results[0].as<int64_t>()[place] = order[rank];
      std::memcpy(call.result.as<char>() + place * bytes,
                  x.as<char>() + offset(order[rank]) * bytes, static_cast<size_t>(bytes));
    }
  }
}

void gradient(const Call& call, Gradients& gradients) {
  const View& x = call.inputs[0];
  const Array chosen = gradients.indices != nullptr
                           ? Array(*gradients.indices)
                           : std::move(apply_all(call.context, id::kTopk, {x}, call.params)[1]);
  gradients.of[0] = scattered(call.context, x.shape, chosen, gradients.cotangent,
                              call.params.as<TopkParams>().axis);
}

}  // namespace

Lanes::Lanes(const Call& call) {
  const auto p = call.params.as<TopkParams>();
  k = p.k;
  largest = p.largest;
  const View x = with_an_axis(call.inputs[0]);
  const int axis = checked_axis(call, p.axis, x.rank());
  firsts = with_an_axis(x.without_axis(axis).merged());
  length = x.shape[axis];
  stride = x.strides[axis];
  inner = x.axes(axis + 1, x.rank()).size();
}

const Rule ops::topk = {.infer = infer,
                        .gradient = gradient,
                        .gradient_takes_halves = true,
                        .reference = {.run = reference, .takes_halves = true}};

}  // namespace ferrule::impl
