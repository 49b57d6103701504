// The rule and the reference of embedding.
#include "generated/conversion.h"
#include "generated/layers.h"
#include "ops/movement/take.h"
#include "ops/rules.h"

namespace ferrule::impl {
namespace {

void infer(Description& call) {
  const View& indices = call.inputs[0];
  const View& weight = call.inputs[1];
  if (weight.rank() != 2)
    call.input_name(1).bad_value("got shape ", weight.shape, ", expected [rows, width]");
  if (indices.rank() == FERRULE_MAX_RANK)
    call.input_name(0).bad_value("got rank ", indices.rank(), ", expected a lower one");
  const int64_t rows = weight.shape[0];
  const IntParam padding = call.params.as<EmbeddingParams>().padding_idx;
  if (padding.is_given() && (padding < -rows || padding >= rows)) {
    call.name_of(padding).bad_value("got ", int64_t{padding}, ", expected a row in [", -rows, ", ",
                                    rows, ")");
  }
  call.returns(weight.dtype, with_last(indices.shape, weight.shape[1]));
}

void check_elements(const Description& call) {
  check_indices(call.input_name(0), call.inputs[0], 0, call.inputs[1].shape[0]);
}

void reference(const Call& call) {
  const View& weight = call.inputs[1];
  const int64_t width = weight.shape[1];
  with_bits_type(weight.dtype, [&]<class T>(T) {
    for (int64_t i = 0; i < call.result.size(); ++i)
      call.result.as<T>()[i] =
          weight.at<T>(index_at(call.inputs[0], i / width) * width + i % width);
  });
}

void gradient(const Call& call, Gradients& gradients) {
  check_elements(call);
  const Dims& shape = call.inputs[1].shape;
  const Array& table = gradients.of[1] =
      scattered(call.context, shape, call.inputs[0], gradients.cotangent, 0);
  const IntParam padding = call.params.as<EmbeddingParams>().padding_idx;
  if (!padding.is_given()) return;
  const View row = table.slice(0, (padding + shape[0]) % shape[0], 1);
  apply_into(row, call.context, id::kCopy, {scalar(row.dtype, 0).broadcast_to(row.shape)});
}

}  // namespace

const Rule ops::embedding = {.infer = infer,
                             .check_elements = check_elements,
                             .gradient = gradient,
                             .gradient_takes_halves = true,
                             .reference = {.run = reference, .takes_halves = true}};

}  // namespace ferrule::impl
