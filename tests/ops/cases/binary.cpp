#include <cmath>

#include "ops/bounds.h"
#include "ops/cases/tensors.h"
#include "ops/evaluate.h"

namespace ferrule::test {
namespace {

using enum Layout;

void add_alike(Cases& c) {
  for_each_tensor(c, [&](const Data& a) {
    c.add({a, c.dense(a.shape, a.layout)});
    if (a.layout != Layout::kRowMajor) c.add({c.strided(a.shape), a});
  });
  c.add({c.spoiled(c.dense({40}), 9), c.spoiled(c.dense({40}), 9)});
}

void add_broadcast(Cases& c) {
  const std::vector<std::pair<Shape, Shape>> shapes = {{{}, {37}},
                                                       {{1}, {}},
                                                       {{9, 35}, {35}},
                                                       {{9, 35}, {9, 1}},
                                                       {{21, 1}, {1, 19}},
                                                       {{70, 3}, {3}},
                                                       {{0, 3}, {3}},
                                                       {{3, 0}, {3, 1}},
                                                       {{1, 1, 5}, {5}},
                                                       {{4, 5, 6}, {5, 1}},
                                                       {{2, 1, 3, 1, 9}, {4, 1, 2, 1}}};
  for (const auto& [a, b] : shapes) {
    c.add({c.dense(a), c.dense(b)});
    for (int i = 0; i < 3; ++i) c.add({c.strided(b), c.strided(a)});
    c.add({c.spoiled(c.dense(a)), c.dense(b)});
    c.add({c.integers(a, -999, 999, c.layout()), c.integers(b, -999, 999)}, {},
          {DType::kInt32, DType::kInt64});
  }
  const Data number{{}, {3}, Layout::kRowMajor, Role::kNumber};
  c.add({c.dense({5, 19}), number});
  c.add({number, c.integers({37}, -9, 9)}, {}, {DType::kInt32, DType::kInt64});
}

// Tiles of the engine: their edges, their layers, and operands that cross each other.
void add_tiles(Cases& c) {
  for (const Shape& shape : {Shape{33, 65}, {3, 2500}, {700, 2, 3}, {3, 40, 70}, {9, 300}}) {
    for (const Layout layout :
         {kTransposed, kColumnMajor, kFlipped, kSliced, kRepeatFirst, kRepeatLast}) {
      c.add({c.dense(shape), c.dense(shape, layout)}, {},
            {c.below(2) == 0 ? DType::kFloat32 : DType::kFloat64});
    }
    c.add({c.strided(shape), c.strided(shape)}, {}, {DType::kFloat16});
    c.add({c.integers(shape, 0, 256, c.layout()), c.integers(shape, 0, 256, c.layout())}, {},
          {DType::kUint8});
  }
}

// For an op that leaves the engine's paths to add.
void add_floats(Cases& c) {
  for_some_tensors(c, [&](const Data& a) {
    c.add({a, c.spoiled(c.strided(a.shape), a.shape == Shape{5, 41} ? 20 : 0)});
  });
  c.add({c.dense({9, 1}), c.dense({35})});
  c.add({c.dense({70}), c.strided({70})}, {}, kHalves);
  c.add({c.integers({70}, -2, 3), c.integers({70}, -2, 3)});
}

void add_numbers(Cases& c) {
  add_floats(c);
  c.add({c.integers({70}, -2, 3), c.integers({3, 70}, -2, 3)}, {}, kIndexTypes);
  c.add({c.integers({70}, INT32_MIN, INT32_MAX), c.integers({70}, INT32_MIN, INT32_MAX)}, {},
        {DType::kInt32});
  c.add({c.integers({140}, 0, 256), c.integers({140}, 126, 130)}, {}, {DType::kUint8});
}

void add_any(Cases& c) {
  add_numbers(c);
  c.add({c.integers({140}, 0, 3), c.integers({2, 140}, 0, 3)}, {}, {DType::kBool});
}

// Each gradient is a sum of terms that are within this many epsilons.
template <int kEpsilons, bool kExactValue>
Tolerances relative(const Case& c) {
  Case whole = c;
  for (Data& input : whole.inputs) {
    if (input.role == Role::kValues)
      input = data_of(tensor_of(input).broadcast_to(c.cotangent.shape));
  }
  const Outputs terms = evaluate(whole);
  Tolerances tolerances(1);
  if (!kExactValue) tolerances[0] = terms[0].elements;
  for (double& x : tolerances[0]) x = kEpsilons * std::abs(x);
  for (const Data& input : c.inputs) {
    if (input.role != Role::kValues) continue;
    Data magnitudes = terms[tolerances.size()];
    const auto count = static_cast<double>(magnitudes.elements.size()) /
                       static_cast<double>(std::max<size_t>(input.elements.size(), 1));
    for (double& x : magnitudes.elements) x = (kEpsilons + count) * std::abs(x);
    const Tensor spread = tensor_of(magnitudes);
    tolerances.push_back(
        elements_of(vjp(op::add(tensor_of(input), spread), {0}).second(spread)[0]));
  }
  return tolerances;
}

void add_powers(Cases& c) {
  const auto scaled = [](Data data, double scale, double shift) {
    for (double& x : data.elements) x = x * scale + shift;
    return data;
  };
  for_some_tensors(
      c, [&](const Data& a) { c.add({scaled(a, 2, 2.1), scaled(c.strided(a.shape), 3, 0)}); });
  c.add({scaled(c.dense({9, 1}), 1, 3), c.dense({35})}, {}, kHalves);
  const Numbers special = {0, -0.0, 1, -1, 2, -2, 3, -3, 0.5, -0.5, kInf, -kInf, kNan};
  for (const double b : special) {
    c.add({{{13}, special}, {{13}, Numbers(13, b)}});
    c.add({{{13}, special}, {{}, {b}, kRowMajor, Role::kNumber}});
  }
  for (const double b : {2.0, 3.0, -1.0, 0.5, -0.5, 1.7})
    c.add({scaled(c.dense({70}), 2, 2.1), {{}, {b}}});
  c.add({c.integers({70}, -3, 4), c.integers({70}, 0, 30)}, {}, kIndexTypes);
  c.add({c.integers({70}, 0, 256), c.integers({70}, 0, 256)}, {}, {DType::kUint8});
}

void add_choices(Cases& c) {
  const auto mask = [&](const Shape& shape) {
    Data data = c.integers(shape, 0, 3, c.layout());
    data.role = Role::kMask;
    return data;
  };
  for_some_tensors(c, [&](const Data& x) { c.add({mask(x.shape), x, c.strided(x.shape)}); });
  c.add({mask({9, 1}), c.dense({35}), c.dense({2, 1, 1})});
  c.add({mask({70}), {{}, {3}, kRowMajor, Role::kNumber}, c.dense({70})}, {}, kHalves);
  c.add({mask({70}), c.integers({70}, 0, 2), c.integers({70}, 0, 2)}, {},
        {DType::kInt32, DType::kInt64, DType::kUint8, DType::kBool});
}

void add_bounds(Cases& c) {
  const Data absent{.role = Role::kAbsent};
  for_some_tensors(c, [&](const Data& x) { c.add({x, c.strided(x.shape), c.dense(x.shape)}); });
  for (const auto& [low, high] :
       {std::pair(true, true), {true, false}, {false, true}, {false, false}}) {
    c.add({c.dense({5, 19}), low ? c.dense({19}) : absent, high ? c.dense({}) : absent});
    c.add({c.spoiled(c.dense({70}), 4), low ? c.spoiled(c.dense({70}), 4) : absent,
           high ? c.spoiled(c.dense({70}), 4) : absent},
          {}, {DType::kFloat32, DType::kFloat16});
    c.add({c.integers({70}, 0, 9), low ? c.integers({70}, 0, 4) : absent,
           high ? c.integers({70}, 0, 9) : absent},
          {}, {DType::kFloat32, DType::kInt32, DType::kInt64, DType::kUint8, DType::kBool});
  }
}

void add_integers(Cases& c) {
  c.add({c.integers({3, 70}, INT32_MIN, INT32_MAX, c.layout()), c.integers({70}, -3, 70)}, {},
        kIndexTypes);
  c.add({c.integers({70}, -99, 99), {{}, {3}, kRowMajor, Role::kNumber}}, {}, kIndexTypes);
  c.add({c.integers({140}, 0, 256), c.integers({140}, 0, 10)}, {}, {DType::kUint8});
}

void add_bits(Cases& c) {
  add_integers(c);
  c.add({c.integers({140}, 0, 3), c.integers({2, 140}, 0, 3)}, {}, {DType::kBool});
}

// Each pair of special values.
void add_special(Cases& c) {
  const Numbers special = {0, -0.0, 1, -1, 3, -0.5, kInf, -kInf, kNan};
  for (const double b : special) c.add({{{9}, special}, {{9}, Numbers(9, b)}});
}

void add_angles(Cases& c) {
  add_floats(c);
  add_special(c);
}

// Both dtypes hold these exactly, so that they agree on each quotient.
void add_quotients(Cases& c) {
  Data b = c.integers({2, 70}, -40, 40);
  for (double& x : b.elements) x = x / 4 + 127 * 0x1p-10;
  c.add({c.integers({70}, 1, 99, c.layout()), b});
  c.add({c.integers({70}, -99, 99), c.integers({70}, -4, 5)}, {}, kHalves);
  add_special(c);
  add_integers(c);
  c.add({{{2}, {INT32_MIN, INT32_MIN}}, {{2}, {-1, 0}}}, {}, {DType::kInt32});
  c.add({{{2}, {-0x1p63, -0x1p63}}, {{2}, {-1, 0}}}, {}, {DType::kInt64});
}

void add_neighbours(Cases& c) {
  c.add({c.strided({3, 70}), c.dense({3, 70})});
  add_special(c);
}

Tolerances logarithm_bound(const Case& c) { return of_largest(c, 64); }

const Group all_groups[] = {{"floor_divide", "dtypes", exact, add_quotients},
                            {"remainder", "dtypes", relative<0, true>, add_quotients},
                            {"copysign", "dtypes", relative<0, true>, add_angles},
                            {"nextafter", "dtypes", exact, add_neighbours},
                            {"arctan2", "dtypes", relative<8, false>, add_angles},
                            {"hypot", "dtypes", relative<4, false>, add_angles},
                            {"logaddexp", "dtypes", logarithm_bound, add_angles},
                            {"bitwise_and", "dtypes", exact, add_bits},
                            {"bitwise_or", "dtypes", exact, add_bits},
                            {"bitwise_xor", "dtypes", exact, add_bits},
                            {"left_shift", "dtypes", exact, add_integers},
                            {"right_shift", "dtypes", exact, add_integers},
                            {"add", "alike", exact, add_alike},
                            {"add", "broadcast", exact_with_summed_gradients, add_broadcast},
                            {"add", "tiles", exact, add_tiles},
                            {"add", "dtypes", exact_with_summed_gradients, add_any},
                            {"subtract", "broadcast", difference_bound, add_broadcast},
                            {"subtract", "dtypes", difference_bound, add_numbers},
                            {"multiply", "broadcast", exact_with_summed_gradients, add_broadcast},
                            {"multiply", "dtypes", exact_with_summed_gradients, add_any},
                            {"divide", "dtypes", relative<2, true>, add_floats},
                            {"power", "dtypes", relative<8, false>, add_powers},
                            {"maximum", "dtypes", relative<0, true>, add_any},
                            {"minimum", "dtypes", relative<0, true>, add_any},
                            {"where", "dtypes", relative<0, true>, add_choices},
                            {"clip", "dtypes", relative<0, true>, add_bounds},
                            {"equal", "dtypes", exact, add_any},
                            {"not_equal", "dtypes", exact, add_any},
                            {"less", "dtypes", exact, add_any},
                            {"less_equal", "dtypes", exact, add_any},
                            {"greater", "dtypes", exact, add_any},
                            {"greater_equal", "dtypes", exact, add_any},
                            {"logical_and", "dtypes", exact, add_any},
                            {"logical_or", "dtypes", exact, add_any},
                            {"logical_xor", "dtypes", exact, add_any}};

// The gradient reduces a long axis, which lies outermost or innermost in memory.
const Group add_long("add", "long_sums", exact_with_summed_gradients, [](Cases& c) {
  c.add({c.dense({100'001}), c.dense({})});
  c.add({c.dense({30'001, 2}), c.dense({2})});
  c.add({c.dense({3, 20'001}), c.dense({3, 1})});
  c.add({c.dense({1100, 67}), c.dense({67})});
  c.add({c.dense({40, 7, 150}), c.dense({7, 1})});
  c.add({c.dense({5000, 7}, Layout::kTransposed), c.dense({7})});
});

}  // namespace
}  // namespace ferrule::test
