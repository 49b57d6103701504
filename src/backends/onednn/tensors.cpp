// The ops on tensors of any rank.
#include "backends/onednn/parts.h"
#include "backends/vendor/dense.h"
#include "generated/binary.h"
#include "generated/reductions.h"
#include "generated/softmax.h"
#include "native/movement/copy.h"
#include "ops/softmax/softmax.h"

namespace ferrule::impl::onednn {
namespace {

View flat(const View& gapless) {
  return View::row_major(gapless.data, gapless.dtype, {gapless.size()});
}

using vendor::in_order_of;

// A shape, and the same with some axes of length one, as runs of axes that are of one kind.
struct Runs {
  Runs(const Dims& all, const Dims& some) {
    for (int axis = 0; axis < all.size(); ++axis) {
      if (all[axis] == 1) continue;
      if (whole.empty() || (part.back() == 1) != (some[axis] == 1)) {
        whole.push_back(1);
        part.push_back(1);
      }
      whole.back() *= all[axis];
      part.back() *= some[axis];
    }
    if (whole.empty()) whole = part = {1};
  }

  Dims whole;
  Dims part;
};

// oneDNN wants a stride even for an axis of one element, and items that share a factor to say so.
void multiply(const Call& call, const vendor::Gemm& g) {
  const auto described = [](View x) {
    const vendor::Gemm::Factor layout(x);
    x.strides[1] = layout.is_transposed ? 1 : layout.leading;
    x.strides[2] = layout.is_transposed ? layout.leading : 1;
    if (x.strides[0] == 0) x.shape[0] = 1;
    if (x.shape[0] == 1) x.strides[0] = layout.leading * x.shape[layout.is_transposed ? 2 : 1];
    return x;
  };
  const View a = described(g.a);
  const View b = described(g.b);
  const auto are_apart = [](const View& x) {
    return x.strides[0] >= std::max(x.shape[1] * x.strides[1], x.shape[2] * x.strides[2]);
  };
  if (are_apart(a) && are_apart(b) && std::max(a.shape[0], b.shape[0]) == g.items())
    return execute(call, {Kind::kMatmul}, {a, b, described(g.c)});
  for (int64_t i = 0; i < g.items(); ++i) {
    const auto item = [&](const View& x) { return described(x.slice(0, i, 1)); };
    execute(call, {Kind::kMatmul}, {item(g.a), item(g.b), item(g.c)});
  }
}

}  // namespace

std::string why_not_ordinary(const Context& context, const View& tensor, const std::string& name) {
  if (vendor::is_ordinary(context, tensor)) return "";
  return cat("argument '", name,
             "': got NaN, infinity or the largest float32, expected ordinary numbers: ",
             "it would not pass those on as the reference does");
}

std::string decline_special_values(const Call& call) {
  const std::string reason =
      why_not_ordinary(call.context, call.inputs[0], call.input_name(0).name());
  const View* cotangent = call.is(id::kLogSoftmaxGradient) ? &call.inputs[1] : call.cotangent();
  return reason.empty() && cotangent != nullptr
             ? why_not_ordinary(call.context, *cotangent, "cotangent")
             : reason;
}

std::string why_too_long(int64_t terms, int64_t most) {
  return terms <= most ? ""
                       : cat("got sums of ", terms, " terms, expected at most ", most,
                             ": its own would drift");
}

std::string decline_log_softmax(const Call& call) {
  const View& x = call.inputs[0];
  if (x.rank() == 0) return decline_special_values(call);
  const int axis = softmax_axis(call);
  const std::string reason =
      why_too_long(x.shape[axis], (x.strides[axis] == 1 ? 32 : 1) * kLongestChain);
  return reason.empty() ? decline_special_values(call) : reason;
}

void combine(const Call& call, Kind kind, const View& a, const View& b, const View& c) {
  const Context& context = call.context;
  const Array left = vendor::laid_out_like(context, a, c);
  const View repeated = in_order_of(c, b.broadcast_to(c.shape));
  Array right = contiguous(context, repeated.distinct());
  Runs runs(repeated.shape, right.shape);
  // Only a may share memory with c.
  if (runs.whole.size() > onednn_plugin::kMaxRank || right.data == c.data) {
    right = Array::dense(c.dtype, repeated.shape);
    copy_view(context, repeated, right);
    runs = Runs(right.shape, right.shape);
  }
  execute(call, {kind},
          {View::row_major(left.data, c.dtype, runs.whole),
           View::row_major(right.data, c.dtype, runs.part),
           View::row_major(c.data, c.dtype, runs.whole)});
}

void run_binary(const Call& call) {
  const OpId op = call.op_id();
  const Kind kind = op == id::kAdd        ? Kind::kAdd
                    : op == id::kSubtract ? Kind::kSubtract
                                          : Kind::kMultiply;
  if (call.op.is_backward())
    return combine(call, kind, *call.cotangent(), call.inputs[1 - call.op.operand], call.result);
  const bool swaps = op != id::kSubtract && call.inputs[0].size() < call.inputs[1].size();
  combine(call, kind, call.inputs[swaps ? 1 : 0], call.inputs[swaps ? 0 : 1], call.result);
}

void run_relu(const Call& call) {
  const View& y = call.result;
  const Array x = vendor::laid_out_like(call.context, call.inputs[0], y);
  if (!call.op.is_backward()) return execute(call, {Kind::kRelu}, {flat(x), flat(y)});
  const Array g = vendor::laid_out_like(call.context, *call.cotangent(), y);
  execute(call, {Kind::kReluGradient}, {flat(x), flat(g), flat(y)});
}

void run_log_softmax(const Call& call) {
  const View& y = call.result;
  const int axis = softmax_axis(call);
  const int64_t length = y.rank() == 0 ? 1 : y.shape[axis];
  const int64_t inner = length == 1 ? 1 : y.strides[axis];
  Dims shape = {y.size() / length / inner, length};
  if (inner > 1) shape.push_back(inner);
  const auto lines = [&](const View& tensor) {
    return View::row_major(tensor.data, y.dtype, shape);
  };
  const Array x = vendor::laid_out_like(call.context, call.inputs[0], y);
  const auto gradient_from = [&](const View& result, const View& cotangent) {
    const Array g = vendor::laid_out_like(call.context, cotangent, y);
    execute(call, {Kind::kLogSoftmaxGradient}, {lines(result), lines(g), lines(y)});
  };
  if (call.is(id::kLogSoftmaxGradient)) return gradient_from(x, call.inputs[1]);
  if (!call.op.is_backward()) return execute(call, {Kind::kLogSoftmax}, {lines(x), lines(y)});
  const Array result = Array::dense(y.dtype, shape);
  execute(call, {Kind::kLogSoftmax}, {lines(x), result});
  gradient_from(result, *call.cotangent());
}

void run_product(const Call& call) {
  vendor::run_dense_product(call, [&](const vendor::Gemm& g) { multiply(call, g); });
}

// oneDNN's reduction adds in one chain, which drifts, and is tuned for the last axes alone. So each
// run of axes is multiplied by ones.
void run_sum(const Call& call) {
  const Context& context = call.context;
  const View& x = call.inputs[0];
  if (x.size() == 0) return copy_view(context, scalar(x.dtype, 0), call.result);
  const View out = in_order_of(x, with_kept_axes(call, call.result));
  Array terms = contiguous(context, in_order_of(x, x));
  Runs runs(terms.shape, out.shape);
  const Array one = scalar(x.dtype, 1);
  for (int run = runs.whole.size(); run-- > 0;) {
    const int64_t count = runs.whole[run];
    if (runs.part[run] == count) continue;
    const int64_t outer = product({runs.whole.begin(), runs.whole.begin() + run});
    const int64_t inner = terms.size() / outer / count;
    Array sums = Array::dense(x.dtype, inner == 1 ? Dims{outer, 1} : Dims{outer, 1, inner});
    const View given = View::row_major(terms.data, x.dtype,
                                       inner == 1 ? Dims{outer, count} : Dims{outer, count, inner});
    const View ones = one.broadcast_to(inner == 1 ? Dims{count, 1} : Dims{1, count});
    vendor::multiply_dense(context, inner == 1 ? given : ones, inner == 1 ? ones : given, sums,
                           [&](const vendor::Gemm& g) { multiply(call, g); });
    terms = std::move(sums);
  }
  copy_view(context, View::row_major(terms.data, x.dtype, out.shape), out);
}

}  // namespace ferrule::impl::onednn
