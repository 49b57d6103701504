// softmax and log_softmax, dense and sparse.
#include "ops/softmax/softmax.h"

#include "backends/gpu/ops/layouts.h"
#include "backends/gpu/ops/offers.h"
#include "backends/gpu/ops/steps.h"
#include "backends/gpu/patterns.h"
#include "generated/softmax.h"
#include "generated/sparse.h"

namespace ferrule::impl::gpu {
namespace {

void run_dense(const Call& call) {
  Softmax{.logs = call.is(id::kLogSoftmax),
          .cotangent = call.op.is_backward() ? *call.cotangent() : View::absent()}
      .run(call.inputs[0], softmax_axis(call), call.result);
}

void run_sparse(const Call& call) {
  Softmax{.cotangent = call.is(id::kSoftmaxGradient) ? call.inputs[1] : View::absent()}.run(
      call.inputs[0], call.result.rank() - 1, call.result);
}

constexpr Kernel kDense = kernel(run_dense, kStrides);
constexpr Kernel kSparse = kernel(run_sparse);

constexpr Offer kOffers[] = {{&ops::softmax, &kDense},
                             {&ops::log_softmax, &kDense},
                             {&ops::sparse_softmax, &kSparse},
                             {&ops::softmax_gradient, &kSparse}};

}  // namespace

void Softmax::run(const View& x, int axis, const View& y) const {
  if (y.size() == 0) return;
  const auto lifted = [](const View& view) {
    return view.rank() == 0 ? view.with_new_axis(0) : view;
  };
  const View first = lifted(x);
  const View others = first.without_axis(axis).merged();
  int64_t lines = others.size();
  int64_t length = first.shape[axis];
  int64_t rows = 0;
  View indptr = View::absent();
  if (x.is_sparse()) {
    rows = x.pattern->rows();
    lines *= rows;
    length = std::max(divide_up(length, rows), x.pattern->longest_row() / 256);
    indptr = table_of(*x.pattern, Table::kIndptr, y.device);
  }
  const bool across = !x.is_sparse() && others.rank() > 0 &&
                      std::abs(others.strides.back()) < std::abs(first.strides[axis]);
  const Teams teams(lines, length, across);
  Launch launch(y.device, "softmax", y.dtype);
  launch.define("LOGS", logs ? 1 : 0).define("BACK", cotangent.is_absent() ? 0 : 1);
  launch.add(lines, length, teams.lanes, teams.across, zeroes_empty, rows).indices(indptr);
  for (const View& tensor : {first, lifted(cotangent), lifted(y)}) {
    const int own = tensor.is_absent() ? 0 : axis;
    launch.add(tensor, Strided(tensor.without_axis(own)), tensor.strides[own]);
  }
  launch.run(teams.blocks);
}

std::span<const Offer> softmax_offers() { return kOffers; }

}  // namespace ferrule::impl::gpu
