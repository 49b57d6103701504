#include <cmath>

#include "ops/bounds.h"

namespace ferrule::test {
namespace {

// Ranks 0 to 5, every remainder of a vector, and sizes that are worth threads.
void for_each_tensor(Cases& c, const std::function<void(const Data&)>& add) {
  for (const int64_t length : {0, 1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 65, 130}) {
    add(c.dense({length}));
  }
  for (const Shape& shape :
       {Shape{}, {37}, {3, 0}, {50, 2}, {3, 70}, {4, 1, 9}, {2, 5, 3, 7}, {2, 3, 1, 4, 5}}) {
    for (int layout = 0; layout < kLayouts; ++layout) {
      add(c.dense(shape, static_cast<Layout>(layout)));
    }
  }
  add(c.spoiled(c.dense({5, 41}), 9));
  add(c.spoiled(c.dense({5, 41}, Layout::kStepped), 9));
  add(c.dense({100'003}));
  add(c.dense({301, 211}, Layout::kTransposed));
  add(c.dense({20'000, 3}, Layout::kSliced));
}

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

const Group alike[] = {{"add", "alike", exact, add_alike},
                       {"subtract", "alike", exact, add_alike},
                       {"multiply", "alike", exact, add_alike}};
const Group broadcast[] = {{"add", "broadcast", exact_with_summed_gradients, add_broadcast},
                           {"subtract", "broadcast", difference_bound, add_broadcast},
                           {"multiply", "broadcast", exact_with_summed_gradients, add_broadcast}};

const Group astype_group("astype", "dense", exact, [](Cases& c) {
  for_each_tensor(c, [&](const Data& x) { c.add({x}, {c.below(2) == 0 ? "float32" : "float64"}); });
  // Ties, and numbers that are too large or too small for float32's normal range.
  c.add({{{6}, {1 + 0x1p-24, 1 + 0x3p-24, 1e-40, 1e-50, -0.0, kInf}}}, {"float32"});
});

// The gradient reduces a long axis, which lies outermost or innermost in memory.
const Group add_long("add", "long_sums", exact_with_summed_gradients, [](Cases& c) {
  c.add({c.dense({100'001}), c.dense({})});
  c.add({c.dense({30'001, 2}), c.dense({2})});
  c.add({c.dense({3, 20'001}), c.dense({3, 1})});
  c.add({c.dense({1100, 67}), c.dense({67})});
  c.add({c.dense({40, 7, 150}), c.dense({7, 1})});
  c.add({c.dense({5000, 7}, Layout::kTransposed), c.dense({7})});
});

const Group relu_group("relu", "all", exact, [](Cases& c) {
  for_each_tensor(c, [&](const Data& x) { c.add({x}); });
  c.add({c.integers({67}, -1, 2)});
});

// Each element is one product with the scale.
Tolerances dropout_bound(const Case& c) {
  const double p = std::get<double>(c.attributes[0]);
  Tolerances tolerances = {elements_of(tensor_of(c.inputs[0])),
                           elements_of(tensor_of(c.cotangent))};
  for (Numbers& tolerance : tolerances) {
    for (double& x : tolerance) x = p < 1 ? std::abs(x) / (1 - p) : 0;
  }
  return tolerances;
}

const Group dropout_group("dropout", "all", dropout_bound, [](Cases& c) {
  for_each_tensor(c, [&](const Data& x) { c.add({x}, {c.uniform(0.1, 0.9), c.below(1000)}); });
  for (const double p : {0.0, 1e-9, 0.5, 1.0}) {
    for (const int64_t seed : Shape{-1, INT64_MIN, INT64_MAX}) {
      c.add({c.spoiled(c.dense({99}), 5)}, {p, seed});
    }
  }
});

// The attributes are step, lr, betas, eps, weight_decay, maximize and decoupled_weight_decay.
Tolerances adam_bound(const Case& c) {
  const auto step = static_cast<double>(std::get<int64_t>(c.attributes[0]));
  const auto& betas = std::get<Numbers>(c.attributes[2]);
  const double rate = std::get<double>(c.attributes[1]) / (1 - std::pow(betas[0], step));
  const double decay = std::get<bool>(c.attributes[6]) ? 0 : std::get<double>(c.attributes[4]);
  Tolerances terms = {c.inputs[0].elements, c.inputs[2].elements, c.inputs[3].elements};
  const Numbers grad = elements_of(tensor_of(c.inputs[1]));
  for (size_t e = 0; e < grad.size(); ++e) {
    const double g = std::abs(grad[e]) + (decay > 0 ? decay * std::abs(terms[0][e]) : 0);
    const double m = std::max(betas[0] * std::abs(terms[1][e]), (1 - betas[0]) * g);
    const double v = std::max(betas[1] * terms[2][e], (1 - betas[1]) * g * g);
    const double update = rate * m / std::sqrt(v / (1 - std::pow(betas[1], step)));
    terms[0][e] = 8 * std::max(std::abs(terms[0][e]), update);
    terms[1][e] = 8 * m;
    terms[2][e] = 8 * v;
  }
  return terms;
}

const Group adam_group("adam_step", "all", adam_bound, [](Cases& c) {
  for_each_tensor(c, [&](const Data& grad) {
    const auto state = [&] {
      return c.dense(grad.shape,
                     grad.layout == Layout::kRowMajor ? grad.layout : c.writable_layout());
    };
    Data v = state();
    for (double& x : v.elements) x = 0.01 + x * x;
    c.add({state(), grad, state(), v},
          {1 + c.below(50), 0.05, Numbers{0.8, 0.99}, 1e-8, c.below(2) == 0 ? 0 : 0.1,
           c.below(2) == 0, c.below(2) == 0});
  });
  const Data zeros{{67}, Numbers(67, 0)};
  const std::vector<Attribute> first_step = {1, 1e-3, Numbers{0.9, 0.999}, 1e-8, 0.0, false, false};
  c.add({c.dense({67}), c.dense({67}), zeros, zeros}, first_step);
  c.add({c.spoiled(c.dense({67}), 3), c.integers({67}, -1, 2), zeros, zeros}, first_step);
});

}  // namespace
}  // namespace ferrule::test
