#include <cmath>

#include "ops/bounds.h"
#include "ops/evaluate.h"

namespace ferrule::test {
namespace {

using enum Layout;

const std::vector<DType> kBytes = {DType::kUint8, DType::kBool};

void add_positions(Cases& c) {
  for (const Shape& shape :
       {Shape{}, {1}, {67}, {9, 7}, {3, 70}, {70, 3}, {4, 1, 19}, {2, 3, 4, 2, 5}}) {
    const auto rank = std::ssize(shape);
    for (int64_t axis = -1; axis <= rank; ++axis) {
      const Attribute along = axis == rank ? Attribute() : axis;
      c.add({c.dense(shape)}, {along});
      c.add({c.integers(shape, -2, 2, c.layout())}, {along, true});
      c.add({c.spoiled(c.strided(shape), 3)}, {along});
      c.add({c.integers(shape, -9, 0, c.layout())}, {along}, kIndexTypes);
      for (const Layout layout : {kRowMajor, kTransposed})
        c.add({c.integers(shape, 0, 1, layout)}, {along}, kBytes);
    }
  }
  for (int64_t n = 1; n <= 70; ++n) c.add({c.integers({5, n}, -9, 0)}, {1});
  c.add({c.dense({0, 3})}, {1});
  c.add({{{2, 40}, Numbers(80, -kInf)}}, {1});
  c.add({{{4}, {-1, -0.0, 0.0, -0.0}}});
  c.add({{{40}, Numbers(40, INT32_MIN)}}, {}, kIndexTypes);
  c.add({c.spoiled(c.strided({9, 70}))}, {1}, kHalves);
  c.add({c.integers({70, 40}, 0, 3)}, {0}, kBytes);
}

const Group argmax_long("argmax", "long_axes", exact, [](Cases& c) {
  for (const Layout layout : {kRowMajor, kTransposed}) {
    for (const Attribute& axis : {Attribute(), Attribute(0), Attribute(1)}) {
      c.add({c.integers({3, 35'001}, 0, 9000, layout)}, {axis});
      c.add({c.spoiled(c.dense({301, 250}, layout), 4)}, {axis});
    }
  }
});

// Every way in which the engine reads a block.
void for_each_reduction(Cases& c,
                        const std::function<void(Data, const std::vector<Attribute>&)>& add) {
  const std::vector<std::pair<Shape, Attribute>> reductions = {{{}, None()},
                                                               {{131}, None()},
                                                               {{9, 70}, 1},
                                                               {{70, 3}, -1},
                                                               {{70, 3}, 0},
                                                               {{20, 83}, 0},
                                                               {{4, 5}, Shape{}},
                                                               {{3, 10, 17}, Shape{0, 2}},
                                                               {{2, 3, 1, 2, 5}, Shape{-1, 1}},
                                                               {{0, 3}, 1}};
  for (const auto& [shape, axes] : reductions) {
    add(c.dense(shape), {axes, false});
    add(c.strided(shape), {axes, true});
  }
  add(c.spoiled(c.dense({20, 37}), 4), {1, false});
  add(c.spoiled(c.dense({20, 37}), 4), {0, false});
}

void add_floats(Cases& c) {
  for_each_reduction(
      c, [&](const Data& x, const std::vector<Attribute>& attributes) { c.add({x}, attributes); });
  c.add({c.strided({9, 70})}, {c.below(2), false}, kHalves);
}

void add_integers(Cases& c) {
  for (const int64_t axis : {0, 1}) {
    c.add({c.integers({19, 70}, -3, 4, c.layout())}, {axis}, kIndexTypes);
    c.add({c.integers({19, 70}, 0, 3, c.layout())}, {axis}, kBytes);
  }
}

void add_nothing(Cases& c) {
  c.add({c.dense({0})}, {None(), false});
  c.add({c.dense({0, 30})}, {0, false});
  c.add({c.dense({3, 0, 2})}, {Shape{1, 2}, true});
}

void add_totals(Cases& c) {
  add_floats(c);
  add_nothing(c);
}

// Segments, several strips, and groups of blocks.
void add_long(Cases& c) {
  for (const auto& [shape, axis] : {std::pair<Shape, int64_t>{{3, 20'001}, 1},
                                    {{20'001, 3}, 0},
                                    {{3, 20'001}, 0},
                                    {{20'001, 2}, 1},
                                    {{40, 1100}, 0}})
    c.add({c.dense(shape)}, {axis, false}, {DType::kFloat32});
  c.add({c.dense({600, 3, 2}, kSliced)}, {Shape{0, 2}, false});
}

void add_ties(Cases& c) {
  add_floats(c);
  add_integers(c);
  for (const int64_t axis : {0, 1}) c.add({c.integers({19, 40}, -2, 3)}, {axis, false});
}

void add_factors(Cases& c) {
  for_each_reduction(c, [&](Data x, const std::vector<Attribute>& attributes) {
    for (double& factor : x.elements) factor = std::copysign(1, factor) + factor / 16;
    c.add({x}, attributes);
  });
  c.add({c.integers({30, 3}, -1, 2)}, {1, false}, {DType::kFloat32, DType::kFloat16});
  add_nothing(c);
  add_integers(c);
}

void add_spreads(Cases& c) {
  add_totals(c);
  Data far = c.integers({20, 37}, -9, 10);
  for (double& x : far.elements) x += 30'000;
  for (const int64_t axis : {0, 1}) {
    c.add({c.dense({20, 37})}, {axis, false, 1.0});
    c.add({c.spoiled(far)}, {axis, false, 0.0});
  }
}

void add_logits(Cases& c) {
  add_totals(c);
  Data large = c.dense({20, 37});
  for (double& x : large.elements) x *= 1000;
  std::fill_n(large.elements.begin(), 37, -kInf);
  for (const int64_t axis : {0, 1}) c.add({large}, {axis, false});
}

double elements_each(const Case& c) {
  return static_cast<double>(c.inputs[0].elements.size()) /
         static_cast<double>(std::max<size_t>(c.cotangent.elements.size(), 1));
}

Tolerances mean_bound(const Case& c) {
  const Outputs magnitudes =
      evaluate(with_values_mapped(c, [](double x) { return std::isfinite(x) ? std::abs(x) : 0; }));
  Tolerances tolerances = {magnitudes[0].elements, {}};
  for (double& x : tolerances[0]) x *= std::min(elements_each(c), 1024.0) + 1;
  return tolerances;
}

// The bounds of spec/. A gradient's terms cancel, so those are relative to the largest.
template <bool kIsLogarithm>
Tolerances relative_bound(const Case& c) {
  const Outputs outputs = evaluate(c);
  const double factor = std::min(elements_each(c), 1024.0) + 4;
  Tolerances tolerances = {
      outputs[0].elements,
      Numbers(outputs[1].elements.size(), 2 * factor * largest_finite(outputs[1].elements))};
  for (double& x : tolerances[0]) x = kIsLogarithm ? factor + std::abs(x) : factor * std::abs(x);
  return tolerances;
}

// The mean of equal float64 elements is rounded, which leaves them a tiny spread.
Tolerances spread_bound(const Case& c) {
  Tolerances tolerances = relative_bound<false>(c);
  for (double& x : tolerances[0])
    x = x == 0 ? elements_each(c) * largest_finite(c.inputs[0].elements) : x;
  return tolerances;
}

void add_truths(Cases& c) {
  for_each_reduction(c, [&](Data x, const std::vector<Attribute>& attributes) {
    const double share = c.below(2) == 0 ? 0.02 : 0.98;
    for (double& element : x.elements) element = std::abs(element) < share ? 0 : element;
    c.add({x}, attributes);
  });
  add_nothing(c);
  add_integers(c);
  add_long(c);
  c.add({c.integers({300, 70}, 0, 40)}, {0}, {DType::kFloat16, DType::kBool});
}

const Group all_groups[] = {{"any", "dense", exact, add_truths},
                            {"all", "dense", exact, add_truths},
                            {"count_nonzero", "dense", exact, add_truths},
                            {"argmax", "axes", exact, add_positions},
                            {"argmin", "axes", exact, add_positions},
                            {"sum", "dense", sums, add_totals},
                            {"sum", "long", sums, add_long},
                            {"sum", "integers", exact, add_integers},
                            {"mean", "dense", mean_bound, add_totals},
                            {"prod", "dense", relative_bound<false>, add_factors},
                            {"max", "dense", exact, add_ties},
                            {"min", "dense", exact, add_ties},
                            {"var", "dense", spread_bound, add_spreads},
                            {"var", "long", relative_bound<false>, add_long},
                            {"std", "dense", spread_bound, add_spreads},
                            {"logsumexp", "dense", relative_bound<true>, add_logits}};

}  // namespace
}  // namespace ferrule::test
