// The elementwise ops of two and three dense inputs.
#include "ops/elementwise/binary.h"

#include <cmath>
#include <functional>

#include "core/cast.h"
#include "generated/binary.h"
#include "ops/elementwise/pointwise.h"
#include "ops/sparse/batches.h"

namespace ferrule::impl {
namespace {

template <class Operation>
constexpr auto kWrapping = Both([](double a, double b) { return Operation()(a, b); },
                                [](uint64_t a, uint64_t b) { return Operation()(a, b); });

template <class Test>
constexpr Rule kPredicate =
    pointwise(Both([](double a, double b) -> bool { return Test()(a, b); },
                   [](int64_t a, int64_t b) -> bool { return Test()(a, b); }));

struct LogicalXor {
  template <class T>
  bool operator()(T a, T b) const {
    return (a != 0) != (b != 0);
  }
};

double larger(double a, double b) { return a > b || std::isnan(a) ? a : b; }
double smaller(double a, double b) { return a < b || std::isnan(a) ? a : b; }

double share_of_larger(double g, double own, double other) {
  return own < other ? 0 : own == other ? g / 2 : g;
}

constexpr auto kToLargerFirst = [](double g, double a, double b) {
  return share_of_larger(g, a, b);
};
constexpr auto kToLargerSecond = [](double g, double a, double b) {
  return share_of_larger(g, b, a);
};

constexpr Definition kClip = definition(
    Both([](double a, double low, double high) { return smaller(larger(a, low), high); },
         [](int64_t a, int64_t low, int64_t high) { return std::min(std::max(a, low), high); }),
    [](double g, double a, double low, double high) { return a >= low && a <= high ? g : 0; },
    [](double g, double a, double low, double high) { return a < low && low <= high ? g : 0; },
    [](double g, double a, double low, double high) { return a > high || low > high ? g : 0; });

uint64_t integer_power(uint64_t base, uint64_t exponent) {
  if (exponent == 0) return 1;
  return integer_power(base * base, exponent / 2) * (exponent % 2 == 1 ? base : 1);
}

void check_exponents(const Call& call) {
  if (!is_index(call.inputs[1].dtype) || call.result.size() == 0) return;
  const View exponents = call.inputs[1].distinct().merged();
  for (int64_t i = 0, count = exponents.size(); i < count; ++i) {
    if (index_at(exponents, i) >= 0) continue;
    call.input_name(1).bad_value("got the exponent ", index_at(exponents, i),
                                 ", expected none below 0 for integers");
  }
}

void where_gradient(const Call& call, Gradients& gradients) {
  const View& g = gradients.cotangent;
  const Array zero = scalar(g.dtype, 0);
  for (int i = 1; i < 3; ++i) {
    if (!gradients.wanted[static_cast<size_t>(i)]) continue;
    Array term =
        apply(call.context, id::kWhere, {call.inputs[0], i == 1 ? g : zero, i == 1 ? zero : g});
    gradients.of[static_cast<size_t>(i)] = summed_to(call.context, std::move(term), call.inputs[i]);
  }
}

}  // namespace

void add_gradient(const Call& call, Gradients& gradients) {
  for (size_t i = 0; i < 2; ++i) {
    if (!gradients.wanted[i]) continue;
    gradients.of[i] =
        summed_to(call.context, Array(gradients.cotangent), call.inputs[static_cast<int>(i)]);
  }
}

void subtract_gradient(const Call& call, Gradients& gradients) {
  add_gradient(call, gradients);
  if (!gradients.wanted[1]) return;
  const View values = gradients.of[1].values();
  apply_into(values, for_side_step(call.context), id::kMultiply,
             {values, scalar(values.dtype, -1)});
}

ClipInputs::ClipInputs(const Call& call) : views{call.inputs[0], call.inputs[1], call.inputs[2]} {
  const DType dtype = views[0].dtype;
  for (size_t i = 0; i < 2; ++i) {
    if (!views[i + 1].is_absent()) continue;
    store_as(dtype, extremes[i], 0, i == 1 ? HUGE_VAL : dtype == DType::kBool ? 0 : -HUGE_VAL);
    views[i + 1] = View::row_major(extremes[i], dtype, {});
  }
}

const Rule ops::add = amended(pointwise(kWrapping<std::plus<>>), {.gradient = add_gradient});
const Rule ops::subtract =
    amended(pointwise(kWrapping<std::minus<>>), {.gradient = subtract_gradient});

const Rule ops::multiply = pointwise(
    kWrapping<std::multiplies<>>, [](double g, double, double b) { return g * b; },
    [](double g, double a, double) { return g * a; });

const Rule ops::divide = pointwise([](double a, double b) { return a / b; },
                                   [](double g, double, double b) { return g / b; },
                                   [](Real g, Real a, Real b) { return -g * (a / b / b); });

const Rule ops::power =
    amended(pointwise(
                Both([](Real a, Real b) { return std::pow(a, b); },
                     [](uint64_t a, uint64_t b) { return integer_power(a, b); }),
                [](Real g, Real a, Real b) { return b == 0 ? 0 : g * (b * std::pow(a, b - 1)); },
                [](Real g, Real a, Real b) {
                  return a == 0 && b >= 0 ? 0 : g * (std::pow(a, b) * std::log(a));
                }),
            {.check_elements = check_exponents});

const Rule ops::maximum = pointwise(Both([](double a, double b) { return larger(a, b); },
                                         [](int64_t a, int64_t b) { return std::max(a, b); }),
                                    kToLargerFirst, kToLargerSecond);

const Rule ops::minimum = pointwise(Both([](double a, double b) { return smaller(a, b); },
                                         [](int64_t a, int64_t b) { return std::min(a, b); }),
                                    kToLargerSecond, kToLargerFirst);

const Rule ops::clip = {.infer = infer_pointwise,
                        .gradient = pointwise_gradient,
                        .gradient_takes_halves = true,
                        .reference = reference_kernel([](const Call& call) {
                          run_definition(call, kClip, ClipInputs(call).views);
                        })};

const Rule ops::where = amended(
    pointwise(Both([](double condition, double x, double y) { return condition != 0 ? x : y; },
                   [](int64_t condition, int64_t x, int64_t y) { return condition != 0 ? x : y; })),
    {.gradient = where_gradient});

const Rule ops::where_matches = pointwise([](double x, double extreme, double share) {
  return x == extreme || std::isnan(x) ? share : 0;
});

const Rule ops::where_positive =
    pointwise([](double p, double x, double y) { return p > 0 ? x : y; });

const Rule ops::equal = kPredicate<std::equal_to<>>;
const Rule ops::not_equal = kPredicate<std::not_equal_to<>>;
const Rule ops::less = kPredicate<std::less<>>;
const Rule ops::less_equal = kPredicate<std::less_equal<>>;
const Rule ops::greater = kPredicate<std::greater<>>;
const Rule ops::greater_equal = kPredicate<std::greater_equal<>>;
const Rule ops::logical_and = kPredicate<std::logical_and<>>;
const Rule ops::logical_or = kPredicate<std::logical_or<>>;
const Rule ops::logical_xor = kPredicate<LogicalXor>;

}  // namespace ferrule::impl
