// copy and astype.
#include "core/cast.h"
#include "generated/conversion.h"
#include "ops/rules.h"

namespace ferrule::impl {
namespace {

void infer_copy(Description& call) {
  const View& a = call.inputs[0];
  const ChoiceParam order = call.params.as<CopyParams>().order;
  if (order == "K") return returns_like_first(call);
  call.returns(a.dtype, a.shape);
  if (order == "C") return;
  Dims reversed = a.shape;
  std::ranges::reverse(reversed);
  call.result.strides = row_major_strides(reversed);
  std::ranges::reverse(call.result.strides);
}

void infer_astype(Description& call) {
  const View& x = call.inputs[0];
  const ChoiceParam name = call.params.as<AstypeParams>().dtype;
  const DType dtype = name.dtype_or(x.dtype);
  if (!x.is_sparse()) return returns_elementwise(call, dtype, x.shape);
  if (!is_single_or_double(dtype))
    call.name_of(name).bad_dtype("got ", dtype,
                                 ", expected float32 or float64 for a sparse matrix");
  call.returns(dtype, x.sets(), PatternRef(x.pattern));
}

void reference(const Call& call) {
  const View& x = call.inputs[0];
  const View& y = call.result;
  with_stored_type(x.dtype, [&]<class From>(From) {
    for (int64_t i = 0, count = y.size(); i < count; ++i)
      store_as(y.dtype, y.data, y.offset_of(i), x.at<From>(i));
  });
}

void gradient(const Call& call, Gradients& gradients) {
  gradients.of[0] =
      apply(call.context, id::kAstype, {gradients.cotangent}, AstypeParams{call.inputs[0].dtype});
}

constexpr Kernel kReference = {.run = reference, .any_result_strides = true, .takes_halves = true};

}  // namespace

const Rule ops::copy = {.infer = infer_copy,
                        .gradient = gradient,
                        .gradient_takes_halves = true,
                        .reference = kReference};
const Rule ops::astype = {.infer = infer_astype,
                          .gradient = gradient,
                          .gradient_takes_halves = true,
                          .reference = kReference};

}  // namespace ferrule::impl
