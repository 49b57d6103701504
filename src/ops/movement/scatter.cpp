// The rules and references of scatter_add, scatter_reduce and put_along_axis.
#include "ops/movement/scatter.h"
#include "core/cast.h"
#include "generated/binary.h"
#include "generated/creation.h"
#include "ops/movement/take.h"
#include "ops/rules.h"
#include "ops/sparse/batches.h"

namespace ferrule::impl {
namespace {

void infer(Description& call) {
  const Dims shape = TakeLayout(call, call.inputs[0]).taken_shape;
  if (broadcast(call.inputs[2].shape, shape) != shape || !is_valid_shape(shape)) {
    call.input_name(2).bad_value("got shape ", call.inputs[2].shape,
                                 ", expected one that broadcasts to ", shape, ", which indices ",
                                 call.inputs[1].shape, " pick from ", call.input_name(0).name(),
                                 " ", call.inputs[0].shape);
  }
  call.returns(call.inputs[0].dtype, call.inputs[0].shape);
}

template <class Element, class Total>
void combine_all(const Call& call) {
  const TakeLayout layout(call, call.result);
  const auto element_of = [](const View& view, int64_t i) {
    return Total{load_as<Element>(view.dtype, view.data, view.offset_of(i))};
  };
  const View values = call.inputs[2].broadcast_to(layout.taken_shape);
  const bool replaces = call.is(id::kPutAlongAxis);
  const Combination how = replaces ? Combination::kSum : combination_of(call);
  const Buffer<Total> totals(call.result.size());
  const Buffer<int64_t> counts(totals.size(), !replaces && includes_self(call) ? 1 : 0);
  for (int64_t i = 0; i < totals.size(); ++i) totals[i] = element_of(call.inputs[0], i);
  for_each_taken(layout, [&](int64_t i, int64_t offset) {
    const Total value = element_of(values, i);
    totals[offset] =
        counts[offset]++ == 0 || replaces
            ? value
            : with_combination(how, [&](auto own) { return combined<own>(totals[offset], value); });
  });
  for (int64_t i = 0; i < totals.size(); ++i) {
    if (how == Combination::kMean && counts[i] > 0) totals[i] = mean_of(totals[i], counts[i]);
    store_as(call.result.dtype, call.result.data, i, static_cast<Element>(totals[i]));
  }
}

// Each term is divided by itself, since a sum may not fit where the mean does.
void average_integers(const Call& call) {
  const TakeLayout layout(call, call.result);
  const auto element_of = [](const View& view, int64_t i) {
    return load_as<int64_t>(view.dtype, view.data, view.offset_of(i));
  };
  const View values = call.inputs[2].broadcast_to(layout.taken_shape);
  const Buffer<int64_t> counts(call.result.size(), 0);
  for_each_taken(layout, [&](int64_t, int64_t offset) { ++counts[offset]; });
  const Buffer<uint64_t> means(counts.size(), 0);
  const Buffer<int64_t> rests(counts.size(), 0);
  const auto add = [&](int64_t at, int64_t term) {
    const int64_t rest = rests[at] + term % counts[at];
    const int64_t carry = mean_of(rest, counts[at]);
    means[at] += static_cast<uint64_t>(term / counts[at] + carry);
    rests[at] = rest - carry * counts[at];
  };
  for (int64_t i = 0; i < counts.size(); ++i) {
    if (counts[i] > 0 && !includes_self(call)) continue;
    ++counts[i];
    add(i, element_of(call.inputs[0], i));
  }
  for_each_taken(layout, [&](int64_t i, int64_t offset) { add(offset, element_of(values, i)); });
  for (int64_t i = 0; i < counts.size(); ++i)
    store_as(call.result.dtype, call.result.data, i, static_cast<int64_t>(means[i]));
}

void reference(const Call& call) {
  if (is_mean_of_int64(call)) return average_integers(call);
  is_floating(call.result.dtype) ? combine_all<double, long double>(call)
                                 : combine_all<int64_t, int64_t>(call);
}

// The steps of a gradient, between tensors like x and tensors like the values once they are
// broadcast.
class Places {
 public:
  explicit Places(const Call& call)
      : call_(call),
        layout_(call, View::row_major(nullptr, call.dtype, call.inputs[0].shape)),
        axis_(call.params.as<TakeParams>().axis) {
    check_taken_indices(call);
  }

  const Dims& shape() const { return layout_.taken_shape; }
  View values() const { return call_.inputs[2].broadcast_to(shape()); }
  Array number(double value) const { return scalar(call_.dtype, value); }
  Array run(OpId op, Views inputs) const { return apply(call_.context, op, inputs); }

  Array taken(const View& whole) const {
    return apply(call_.context, layout_.by_element ? id::kTakeAlongAxis : id::kTake,
                 {whole, call_.inputs[1]}, TakeParams{axis_});
  }
  Array scattered(OpId op, const View& onto, const View& terms, const char* reduce = "sum") const {
    return apply(
        call_.context, op,
        {onto.broadcast_to(call_.inputs[0].shape), call_.inputs[1], terms.broadcast_to(shape())},
        TakeParams{.axis = axis_, .reduce = reduce});
  }
  Array added(const View& onto, const View& terms) const {
    return scattered(id::kScatterAdd, onto, terms);
  }
  // A tensor like x with this number wherever x's own element is forgotten.
  Array unless_forgotten(const View& whole, double otherwise) const {
    if (includes_self(call_)) return Array(whole);
    return run(id::kWherePositive, {added(number(0), number(1)), number(otherwise), whole});
  }

 private:
  const Call& call_;
  TakeLayout layout_;
  IntParam axis_;
};

void deliver(const Call& call, Gradients& gradients, Array of_x, Array of_values) {
  if (gradients.wanted[0])
    gradients.of[0] = summed_to(call.context, std::move(of_x), call.inputs[0]);
  if (gradients.wanted[2])
    gradients.of[2] = summed_to(call.context, std::move(of_values), call.inputs[2]);
}

void extreme_gradient(const Call& call, const Places& p, Gradients& gradients) {
  const Array y = apply(call.context, id::kScatterReduce, call.operands(), call.params);
  const Array best = p.taken(y);
  const Array one = p.number(1);
  const Array wins = p.run(id::kWhereMatches, {call.inputs[0], y, p.unless_forgotten(one, 0)});
  const Array share = p.run(
      id::kDivide,
      {gradients.cotangent, p.added(wins, p.run(id::kWhereMatches, {p.values(), best, one}))});
  deliver(call, gradients, p.run(id::kWherePositive, {wins, share, p.number(0)}),
          p.run(id::kWhereMatches, {p.values(), best, p.taken(share)}));
}

// The product of the others is that of those which are not zero, times the one other zero if there
// is just one. That zero is kept as a factor for the sake of second derivatives.
void product_gradient(const Call& call, const Places& p, Gradients& gradients) {
  const Array zero = p.number(0);
  const Array one = p.number(1);
  struct Factors {
    Array zeros;   // 1 for each, and 0 elsewhere.
    Array others;  // 1 in place of each zero.
    Array rest;    // 0 in place of the others.
  };
  const auto split = [&](const View& x) {
    Array zeros = p.run(id::kWhere, {p.run(id::kEqual, {x, zero}), one, zero});
    Array others = p.run(id::kWherePositive, {zeros, one, x});
    Array rest = p.run(id::kWherePositive, {zeros, x, zero});
    return Factors{std::move(zeros), std::move(others), std::move(rest)};
  };
  const Factors x = split(p.unless_forgotten(call.inputs[0], 1));
  const Factors values = split(p.values());
  const Factors all{
      p.added(x.zeros, values.zeros),
      p.run(id::kMultiply, {gradients.cotangent,
                            p.scattered(id::kScatterReduce, x.others, values.others, "prod")}),
      p.added(x.rest, values.rest)};
  const auto without = [&](const Factors& own, const Factors& whole) {
    const Array zeros = p.run(id::kSubtract, {whole.zeros, own.zeros});
    const Array lone = p.run(id::kWhere, {p.run(id::kEqual, {zeros, one}),
                                          p.run(id::kSubtract, {whole.rest, own.rest}), zero});
    return p.run(id::kMultiply, {p.run(id::kDivide, {whole.others, own.others}),
                                 p.run(id::kWherePositive, {zeros, lone, one})});
  };
  deliver(call, gradients, copy_of(call.context, p.unless_forgotten(without(x, all), 0)),
          without(values, {p.taken(all.zeros), p.taken(all.others), p.taken(all.rest)}));
}

void combination_gradient(const Call& call, Gradients& gradients) {
  const Places p(call);
  const Combination how = combination_of(call);
  if (how == Combination::kMax || how == Combination::kMin)
    return extreme_gradient(call, p, gradients);
  if (how == Combination::kProd) return product_gradient(call, p, gradients);
  const Array one = p.number(1);
  const Array share =
      how == Combination::kSum
          ? Array(gradients.cotangent)
          : p.run(id::kDivide, {gradients.cotangent, p.added(p.unless_forgotten(one, 0), one)});
  deliver(call, gradients, p.unless_forgotten(share, 0),
          gradients.wanted[2] ? p.taken(share) : Array());
}

// Of repeated indices only the last has any effect, which the same op finds from their numbers.
void put_gradient(const Call& call, Gradients& gradients) {
  const Places p(call);
  const View& g = gradients.cotangent;
  if (gradients.wanted[0]) gradients.of[0] = p.scattered(id::kPutAlongAxis, g, p.number(0));
  if (!gradients.wanted[2]) return;
  Array numbers = reserve(call.context, DType::kInt64, {product(p.shape())}, call.device());
  apply_into(numbers, call.context, id::kArange, std::span<const View>(),
             SequenceParams{.start = static_cast<double>(numbers.size()), .dtype = DType::kInt64});
  numbers = reshaped(std::move(numbers), p.shape());
  const Array is_last =
      p.run(id::kEqual,
            {numbers, p.taken(p.scattered(id::kPutAlongAxis, scalar(DType::kInt64, 0), numbers))});
  gradients.of[2] = summed_to(call.context, p.run(id::kWhere, {is_last, p.taken(g), p.number(0)}),
                              call.inputs[2]);
}

constexpr Rule rule(void (*gradient)(const Call&, Gradients&), bool takes_halves) {
  return {.infer = infer,
          .check_elements = check_taken_indices,
          .gradient = gradient,
          .gradient_takes_halves = takes_halves,
          .reference = {.run = reference, .takes_halves = true}};
}

}  // namespace

const Rule ops::scatter_add = rule(combination_gradient, true);
const Rule ops::scatter_reduce = rule(combination_gradient, false);
const Rule ops::put_along_axis = rule(put_gradient, true);

}  // namespace ferrule::impl
