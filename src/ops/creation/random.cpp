// The rules and references of the random ops.
#include "ops/creation/random.h"
#include <cmath>
#include "core/cast.h"
#include "core/device.h"
#include "generated/order.h"
#include "generated/random.h"
#include "generated/reductions.h"
#include "ops/creation/creation.h"
#include "ops/formulas.h"
#include "ops/rules.h"

namespace ferrule::impl {
namespace {

uint64_t seed_of(const IntParam& seed) { return static_cast<uint64_t>(int64_t{seed}); }
int64_t digits_of(DType dtype) { return dtype == DType::kFloat64 ? 53 : 24; }

// The number of this dtype that is nearest to `bound`, among those that are above it or below it.
double nearest_inside(DType dtype, double bound, bool is_above, bool may_equal) {
  const Array element = scalar(dtype, bound);
  const auto value = [&] { return load_as<double>(dtype, element.data, 0); };
  if (value() == bound ? may_equal : (value() > bound) == is_above) return value();
  if (value() == 0) store_as(dtype, element.data, 0, is_above ? 0.0 : -0.0);
  with_bits_type(dtype, [&]<class Bits>(Bits) {
    std::signbit(value()) != is_above ? ++*element.as<Bits>() : --*element.as<Bits>();
  });
  return value();
}

void check_fits(const Description& call, const FloatParam& number) {
  const double largest = traits_of(call.result.dtype).largest;
  check_range(call, number, -largest, largest, "a finite number that fits the dtype");
}

void infer_uniform(Description& call) {
  const auto p = call.params.as<RandomParams>();
  const DType dtype = checked_dtype(call, p.dtype, DType::kFloat64);
  call.returns(dtype, checked_shape(call, p.size));
  check_fits(call, p.low);
  check_fits(call, p.high);
  if (p.high <= p.low)
    call.name_of(p.high).bad_value("got ", double{p.high}, ", expected more than low, ",
                                   double{p.low});
  if (p.high - p.low > traits_of(computed_as(dtype)).largest)
    call.name_of(p.high).bad_value("got ", double{p.high}, ", whose distance from low overflows");
  Draws draws{seed_of(p.seed),
              digits_of(dtype),
              p.low,
              p.high - p.low,
              nearest_inside(dtype, p.low, true, true),
              nearest_inside(dtype, p.high, false, false)};
  if (draws.most < draws.least)
    call.name_of(p.high).bad_value("got ", double{p.high}, ", but ", dtype,
                                   " has no number from low up to that");
  call.set_geometry(draws);
}

void infer_normal(Description& call) {
  const auto p = call.params.as<RandomParams>();
  call.returns(checked_dtype(call, p.dtype, DType::kFloat64), checked_shape(call, p.size));
  check_fits(call, p.loc);
  check_fits(call, p.scale);
  check_range(call, p.scale, 0, HUGE_VAL, "0 or more");
  call.set_geometry(Draws{seed_of(p.seed), 0, p.loc, p.scale});
}

void infer_randint(Description& call) {
  const auto p = call.params.as<RandintParams>();
  const DType dtype = checked_dtype(call, p.dtype, DType::kInt64);
  const int64_t low = p.high.is_given() ? int64_t{p.low} : 0;
  const IntParam high = p.high.is_given() ? p.high : p.low;
  if (high <= low)
    call.name_of(high).bad_value("got the empty range [", low, ", ", int64_t{high}, ")");
  check_number_fits(call.name_of(p.low), low, dtype);
  if (dtype != DType::kInt64 && high > (dtype == DType::kUint8 ? 256 : int64_t{1} << 31))
    call.name_of(high).bad_value("got ", int64_t{high}, ", expected a range that fits ", dtype);
  call.returns(dtype, checked_shape(call, p.size));
  call.set_geometry(
      Draws{.seed = seed_of(p.seed),
            .low = static_cast<uint64_t>(low),
            .width = static_cast<uint64_t>(int64_t{high}) - static_cast<uint64_t>(low)});
}

// The shape that `size` gives, to which the probabilities' own must broadcast.
Dims drawn_shape(const Description& call, const Dims& own) {
  const IntsParam size = call.params.as<RandomParams>().size;
  const Dims shape = size.is_given() ? checked_shape(call, size) : own;
  if (broadcast(own, shape) != shape)
    call.name_of(size).bad_value("got ", shape, ", expected a shape that ", own, " broadcasts to");
  return shape;
}

void infer_bernoulli(Description& call) {
  const auto p = call.params.as<RandomParams>();
  call.returns(p.dtype.dtype_or(call.dtype), drawn_shape(call, call.inputs[0].shape));
  call.set_geometry(Draws{seed_of(p.seed), digits_of(call.dtype)});
}

// The smallest and the largest element, which are NaN if any is.
std::array<double, 2> range_of(const View& elements) {
  if (elements.device.is_host() && elements.size() == 1) {
    const auto only = load_as<double>(elements.dtype, elements.data, 0);
    return {only, only};
  }
  Context context = with_own_kernels(resolve_context(nullptr));
  context.log_level = LogLevel::kOff;
  std::array<double, 2> ends{};
  for (size_t i = 0; i < 2; ++i) {
    Array end = apply(context, i == 0 ? id::kMin : id::kMax, {elements.distinct()});
    if (!end.device.is_host()) {
      Array here = Array::dense(end.dtype, {});
      transfer(context, end, here);
      end = std::move(here);
    }
    ends[i] = load_as<double>(end.dtype, end.data, 0);
  }
  return ends;
}

void check_probabilities(const Description& call) {
  if (call.inputs[0].is_recorded() || call.inputs[0].size() == 0) return;
  for (const double end : range_of(call.inputs[0])) {
    if (!(end >= 0 && end <= 1))
      call.input_name(0).bad_value("got ", end, ", expected probabilities in [0, 1]");
  }
}

void reference(const Call& call) {
  const Draws d = draws_of(call);
  const View& y = call.result;
  const View chances = call.is(id::kBernoulli) ? call.inputs[0].broadcast_to(y.shape) : View();
  polled_for(0, y.size(), 4 * kReferenceCycles, [&](int64_t i) {
    const auto position = static_cast<uint64_t>(i);
    const uint64_t bits = formula::random_bits(d.seed, position);
    const auto store = [&](auto element) { store_as(y.dtype, y.data, i, element); };
    if (call.is(id::kUniform))
      store(formula::uniform_of(bits, d.digits, d.offset, d.scale, d.least, d.most));
    if (call.is(id::kNormal))
      store(static_cast<double>(formula::normal_of(bits, d.offset, d.scale)));
    if (call.is(id::kRandint))
      store(static_cast<int64_t>(formula::randint_of(bits, d.seed, position, d.low, d.width)));
    if (call.is(id::kBernoulli))
      store(int32_t{formula::fraction_of(bits, d.digits) <
                    load_as<double>(chances.dtype, chances.data, chances.offset_of(i))});
  });
}

void infer_multinomial(Description& call) {
  const auto p = call.params.as<RandomParams>();
  const View& weights = call.inputs[0];
  if (weights.rank() == 0 || weights.shape.back() == 0)
    call.input_name(0).bad_value("got shape ", weights.shape,
                                 ", expected one class or more on the last axis");
  if (p.n < 0) call.name_of(p.n).bad_value("got ", int64_t{p.n}, ", expected 0 or more");
  const Dims rows = drawn_shape(call, weights.axes(0, weights.rank() - 1).shape);
  if (rows.size() == FERRULE_MAX_RANK)
    call.name_of(p.size).bad_value("got rank ", rows.size(), ", expected a lower one");
  call.returns(DType::kInt64, with_last(rows, weights.shape.back()));
}

void check_weights(const Description& call) {
  const View& weights = call.inputs[0];
  if (weights.is_recorded() || weights.size() == 0) return;
  for (const double end : range_of(weights)) {
    if (!(end >= 0 && std::isfinite(end)))
      call.input_name(0).bad_value("got ", end, ", expected finite weights that are not negative");
  }
  Context context = with_own_kernels(resolve_context(nullptr));
  context.log_level = LogLevel::kOff;
  if (range_of(apply(context, id::kMax, {weights.distinct()}, ReductionParams{.axis = -1}))[0] == 0)
    call.input_name(0).bad_value("got a row of zeros, expected a weight above 0 in each");
}

void infer_permutation(Description& call) {
  const IntParam count = call.params.as<PermutationParams>().x;
  if (count < 0) call.name_of(count).bad_value("got ", int64_t{count}, ", expected 0 or more");
  call.returns(DType::kInt64, {count});
}

// Random keys of 64 bits all but never tie.
void permutation_steps(const Call& call) {
  const Array keys = reserve(call.context, DType::kInt64, call.result.shape, call.device());
  const Dims size = keys.shape;
  apply_into(keys, call.context, id::kRandint, std::span<const View>(),
             RandintParams{.low = INT64_MIN,
                           .high = INT64_MAX,
                           .size = size,
                           .seed = call.params.as<PermutationParams>().seed});
  apply_into(call.result, call.context, id::kArgsort, {keys});
}

constexpr Kernel kReference = {.run = reference, .takes_halves = true};

}  // namespace

const Rule ops::uniform = {.infer = infer_uniform, .reference = kReference};
const Rule ops::normal = {.infer = infer_normal, .reference = kReference};
const Rule ops::randint = {.infer = infer_randint, .reference = kReference};
const Rule ops::bernoulli = {
    .infer = infer_bernoulli, .check_elements = check_probabilities, .reference = kReference};
const Rule ops::multinomial = {.infer = infer_multinomial,
                               .check_elements = check_weights,
                               .reference = {.run = [](const Call& call) {
                                 draw_counts(call, 0,
                                             call.result.size() / call.result.shape.back());
                               }}};
const Rule ops::permutation = {.infer = infer_permutation, .steps = permutation_steps};

}  // namespace ferrule::impl
