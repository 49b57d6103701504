#include "program/cotangents.h"

#include "core/overlap.h"
#include "generated/binary.h"
#include "generated/reductions.h"
#include "ops/movement/take.h"
#include "ops/sparse/batches.h"
#include "ops/terms.h"

namespace ferrule::impl::program {
namespace {

// Reversed along each axis where the model steps backwards.
View flipped_like(const View& model, View view) {
  for (int axis = 0; axis < view.rank(); ++axis) {
    if (model.strides[axis] >= 0) continue;
    const int64_t extent = view.shape[axis];
    view = view.slice(axis, extent - 1, 1);
    view.shape[axis] = extent;
    view.strides[axis] = -view.strides[axis];
  }
  return view;
}

// The same view of the buffer that has this symbol.
View part_of(const View& buffer, const Ref& view) {
  View part = view.moved(buffer.symbol).values();
  part.device = buffer.device;
  part.flags = 0;
  return part;
}

}  // namespace

View Cotangents::reframed(View terms, const Ref& from, const Ref& to) {
  if (same_layout(from, to)) return terms;
  terms = flipped_like(from, terms).permuted(memory_order(from));
  const Dims order = memory_order(to);
  return flipped_like(
      to, Term(context_, terms).with_shape(to.permuted(order).shape).permuted(inverse_of(order)));
}

View Cotangents::as_buffer(uint32_t value) {
  const Ref whole = recording_.graph().whole(value);
  const auto known = sums_.find(value);
  if (known == sums_.end()) return zeros_like(context_, whole);
  const View terms = reframed(recording_.expose(known->second.terms), known->second.frame, whole);
  const Ref ref = recording_.resolve(terms);
  const Value& holder = recording_.graph()[ref];
  const bool is_alike =
      holder.origin == Origin::kComputed && holder.count == whole.size() && ref.is_contiguous();
  return is_alike ? recording_.expose(ref) : View(copy_of(context_, terms));
}

void Cotangents::add(const Ref& view, const View& term) {
  if (view.size() == 0) return;
  const Graph& graph = recording_.graph();
  const uint32_t value = view.value();
  Ref frame(view.values().distinct(), value, view.offset());
  Term terms(context_, term.values());
  terms.flags = 0;
  if (terms.dtype != view.dtype) terms = terms.then(id::kAstype, AstypeParams{view.dtype});
  if (frame.shape != view.shape) terms = terms.then(id::kSumTo, SumToParams{frame.shape});
  if (overlaps_itself(frame)) {  // As sliding windows do.
    const Array places = Array::dense(DType::kInt64, frame.shape);
    for (int64_t i = 0; i < places.size(); ++i)
      places.as<int64_t>()[i] = frame.offset() + frame.offset_of(i);
    frame = graph.whole(value);
    terms = terms.of(scattered(context_, frame.shape, places, terms, 0));
  }
  const auto known = sums_.find(value);
  const bool is_first = known == sums_.end();
  if (frame.size() < graph.values[value].count) {
    const View buffer = as_buffer(value);
    const View part = part_of(buffer, frame);
    is_first ? apply_into(part, context_, id::kCopy, {terms})
             : apply_into(part, context_, id::kAdd, {part, terms});
    sums_[value] = {graph.whole(value), recording_.resolve(buffer)};
  } else if (is_first) {
    sums_[value] = {frame, recording_.resolve(terms)};
  } else {
    Sum& sum = known->second;
    sum.terms = recording_.resolve(terms.of(recording_.expose(sum.terms)) +
                                   terms.of(reframed(terms, frame, sum.frame)));
  }
}

View Cotangents::read(const Ref& view) {
  const auto known = sums_.find(view.value());
  if (known == sums_.end() || view.size() == 0) return View::absent();
  const Sum& sum = known->second;
  const View terms = recording_.graph().covers(view)
                         ? reframed(recording_.expose(sum.terms), sum.frame, view)
                         : part_of(as_buffer(view.value()), view);
  return terms.with_pattern(view.pattern);
}

void Cotangents::pass_rest(const Ref& view, uint32_t base) {
  if (!sums_.contains(view.value()) || recording_.graph().covers(view)) return;
  const View buffer = as_buffer(view.value());
  apply_into(part_of(buffer, view), context_, id::kCopy,
             {scalar(view.dtype, 0).broadcast_to(view.shape)});
  add(recording_.graph().whole(base), buffer);
}

}  // namespace ferrule::impl::program
