// The ops that follow or find indices: take, scatter_add, embedding and topk.
#include "backends/gpu/ops/layouts.h"
#include "backends/gpu/ops/offers.h"
#include "backends/gpu/ops/steps.h"
#include "generated/layers.h"
#include "generated/movement.h"
#include "ops/movement/take.h"
#include "ops/movement/topk.h"

namespace ferrule::impl::gpu {
namespace {

// As in TakeLayout. `outer` starts at the indexed tensor's first element.
struct Taking {
  View outer;
  View along;
  View inner;
  View indices;
  int64_t count;
  bool by_element;

  static Taking of(const TakeLayout& l) {
    return {l.outer, l.along, l.inner, l.indices, l.count, l.by_element};
  }

  void run(const View& taken, bool adds = false) const {
    Launch launch(adds ? outer.device : taken.device, "take", adds ? taken.dtype : DType::kFloat32);
    adds ? launch.named("scatter").sums(taken.dtype)
         : launch.define("MOVED", bits_name(taken.dtype));
    launch.add(taken.size(), count, inner.size(), along.size(), by_element, along, Strided(outer),
               Strided(along), Strided(inner));
    launch.indices(indices).add(Strided(indices), taken, Strided(taken)).run_threads(taken.size());
  }
};

void take(const Call& call) { Taking::of(TakeLayout(call, call.inputs[0])).run(call.result); }

void embed(const Call& call) {
  const View& weight = call.inputs[1];
  Taking{weight.axes(0, 0), weight.axes(0, 1),     weight.axes(1, 2),
         call.inputs[0],    call.inputs[0].size(), false}
      .run(call.result);
}

void scatter_into(const Call& call, const View& sums, const View& values) {
  const TakeLayout layout(call, sums);
  Taking::of(layout).run(values.broadcast_to(layout.taken_shape), true);
}

void scatter_add(const Call& call) {
  const View& values = call.inputs[2];
  if (call.result.dtype != DType::kUint8) {
    copy(call.inputs[0], call.result);
    return scatter_into(call, call.result, values);
  }
  // No device adds to a byte atomically.
  const Array sums = Array::dense(DType::kInt32, call.result.shape, call.device());
  const Array terms = Array::dense(DType::kInt32, values.shape, call.device());
  map("astype", sums, "x0", {call.inputs[0]});
  map("astype", terms, "x0", {values});
  scatter_into(call, sums, terms);
  map("astype", call.result, "x0", {sums});
}

void topk(const Call& call) {
  const Lanes lanes(call);
  const View& x = call.inputs[0];
  const int64_t lines = lanes.firsts.size();
  Array from(View::absent());
  for (int64_t width = 1, runs = lanes.length;; width *= 2, runs = divide_up(runs, 2)) {
    Array to = runs <= 2 ? Array(static_cast<const View&>(call.later_results[0]))
                         : Array::dense(DType::kInt64,
                                        {lines, divide_up(runs, 2), std::min(2 * width, lanes.k)},
                                        x.device);
    Launch(x.device, "topk", x.dtype)
        .define("SORTED", type_name(x.dtype))
        .add(lines, lanes.length, lanes.k, lanes.largest, width, lanes.inner, x,
             Strided(lanes.firsts), lanes.stride, from, to, call.result)
        .run_threads(lines * runs * std::min(width, lanes.k));
    if (runs <= 2) return;
    from = std::move(to);
  }
}

constexpr Kernel kTake = kernel(take, kHalves);
constexpr Kernel kEmbedding = kernel(embed, kHalves);
constexpr Kernel kScatterAdd = kernel(scatter_add);
constexpr Kernel kTopk = kernel(topk, kHalves);

constexpr Offer kOffers[] = {{&ops::take, &kTake},
                             {&ops::take_along_axis, &kTake},
                             {&ops::embedding, &kEmbedding},
                             {&ops::scatter_add, &kScatterAdd},
                             {&ops::topk, &kTopk}};

}  // namespace

void gather_last(const View& from, const View& indices, const View& to) {
  const int last = from.rank() - 1;
  Taking{from.axes(0, last), from.axes(last, last + 1),
         from.axes(0, 0),    indices,
         indices.size(),     false}
      .run(to);
}

std::span<const Offer> indexing_offers() { return kOffers; }

}  // namespace ferrule::impl::gpu
