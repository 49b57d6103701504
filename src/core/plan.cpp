#include "core/plan.h"

#include <cstring>

#include "core/dispatch.h"

namespace ferrule::impl {
namespace {

// What a structural input says about a pattern: an index, or whether an entry is stored.
int64_t structure_at(const View& view, int64_t element) {
  if (view.dtype == DType::kBool) return view.at<uint8_t>(element) != 0;
  if (!is_floating(view.dtype)) return index_at(view, element);
  return with_float_type(view.dtype, [&]<class T>(T zero) { return view.at<T>(element) != zero; });
}

// The first place where two structural inputs of one shape differ, or -1.
int64_t first_difference(const View& given, const View& kept) {
  const int64_t count = given.size();
  if (count == 0 || (given.dtype == kept.dtype && given.is_contiguous() && kept.is_contiguous() &&
                     std::memcmp(given.data, kept.data,
                                 static_cast<size_t>(count * item_bytes(kept.dtype))) == 0)) {
    return -1;
  }
  for (int64_t i = 0; i < count; ++i) {
    if (structure_at(given, i) != structure_at(kept, i)) return i;
  }
  return -1;
}

// For two patterns of tensors with one shape.
std::string where_they_differ(const Pattern& given, const Pattern& kept) {
  if (given.extents() != kept.extents()) return "; only one is a stack";
  const Csr<int64_t> a = given.csr<int64_t>();
  const Csr<int64_t> b = kept.csr<int64_t>();
  int64_t row = 0;
  while (std::equal(a.indices + a.indptr[row], a.indices + a.indptr[row + 1],
                    b.indices + b.indptr[row], b.indices + b.indptr[row + 1]))
    ++row;
  return cat("; they first differ in row ", row);
}

}  // namespace

Plan::Plan(Call& call, uint32_t constant_inputs) : op_(call.op), constant_inputs_(constant_inputs) {
  if (call.inputs.size() < 32 && (constant_inputs >> call.inputs.size()) != 0) {
    Where{op_.info.name, "constant"}.bad_value("got a position past the op's ", call.inputs.size(),
                                               " inputs");
  }
  for (int i = 0; i < call.inputs.size(); ++i) {
    if (is_constant(i) && op_.input_has(i, FERRULE_ARGUMENT_UPDATED)) {
      call.input_name(i).bad_value("the op updates it, so it cannot be constant");
    }
  }
  call.constant_inputs = constant_inputs;
  call.plan = this;
  backend_ = prepare(call, nullptr).backend;
  result_pattern_ = call.result.pattern_owner;
  state_ = call.state;
  params_ = KeptParams(call.params);
  for (int i = 0; i < call.inputs.size(); ++i) {
    Array& kept = inputs_.emplace_back();
    if (call.is_given(i) && (is_constant(i) || is_structural(i))) {
      kept = copy_of(call.context, call.inputs[i]);
      kept.flags = call.inputs[i].flags & kWideNumber;
    } else {
      kept = Array(call.inputs[i]);
      kept.data = nullptr;
      if ((kept.flags & kWideNumber) != 0) kept.dtype = call.result.dtype;
    }
  }
}

void Plan::check_inputs(const Call& call) const {
  for (int i = 0; i < call.inputs.size(); ++i) {
    if (is_constant(i)) continue;
    const View& given = call.inputs[i];
    const View& planned = inputs_[static_cast<size_t>(i)];
    const Where where = call.input_name(i);
    if (given.is_absent() != planned.is_absent()) {
      where.bad_value(
          given.is_absent() ? "got nothing, expected a tensor" : "got a tensor, expected nothing",
          " as planned");
    }
    if (given.is_sparse() != planned.is_sparse()) {
      where.bad_value("got a ", given.is_sparse() ? "sparse" : "dense", " tensor, expected a ",
                      planned.is_sparse() ? "sparse" : "dense", " one as planned");
    }
    if (given.logical_shape() != planned.logical_shape()) {
      where.bad_value("got shape ", given.logical_shape(), ", expected ", planned.logical_shape(),
                      " as planned");
    }
    if (given.device != planned.device)
      where.bad_value("got a tensor on ", given.device, ", expected one on ", planned.device,
                      " as planned");
    if (given.dtype != planned.dtype && (given.flags & FERRULE_SCALAR) == 0) {
      where.bad_dtype("got dtype ", given.dtype, ", expected ", planned.dtype, " as planned");
    }
    if (given.is_sparse() && !given.pattern->same_as(*planned.pattern)) {
      where.bad_value("got another pattern (", given.pattern->nnz(),
                      " entries), expected the planned one (", planned.pattern->nnz(), " entries)",
                      where_they_differ(*given.pattern, *planned.pattern));
    }
    const bool compare = is_structural(i) && given.device.is_host() && !given.is_recorded();
    if (const int64_t at = compare ? first_difference(given, planned) : -1; at >= 0) {
      if (op_.input(i).role != Role::kIndex) {
        where.bad_value("got another pattern: position ", at, " is ",
                        structure_at(given, at) != 0 ? "stored" : "left out",
                        ", unlike in the plan");
      }
      where.bad_value("got ", index_at(given, at), " at position ", at, ", expected ",
                      index_at(planned, at), " as planned");
    }
  }
}

void Plan::restore(Call& call) const {
  call.state = state_;
  if (call.awaits_pattern) call.found(result_pattern_);
}

}  // namespace ferrule::impl
