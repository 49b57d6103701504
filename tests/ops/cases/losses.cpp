#include <cmath>

#include "ops/bounds.h"
#include "ops/cases/tensors.h"
#include "ops/evaluate.h"

namespace ferrule::test {
namespace {

using enum Layout;

// The attributes are ignore_index, reduction and label_smoothing.
Tolerances cross_entropy_bound(const Case& c) {
  const double each = 16 * (1 + largest_finite(c.inputs[0].elements));
  const Numbers targets = elements_of(tensor_of(c.inputs[1]));
  const auto ignored = static_cast<double>(std::get<int64_t>(c.attributes[0]));
  const auto counted =
      static_cast<double>(std::ssize(targets) - std::ranges::count(targets, ignored));
  const auto& reduction = std::get<std::string>(c.attributes[1]);
  return {Numbers(c.cotangent.elements.size(), reduction == "sum" ? each * counted : each),
          Numbers(c.inputs[0].elements.size(),
                  reduction == "mean" ? each / std::max(counted, 1.0) : each)};
}

Data targets_for(Cases& c, const Data& logits) {
  Shape shape = logits.shape;
  const auto class_axis = shape.begin() + (shape.size() == 1 ? 0 : 1);
  const int64_t classes = *class_axis;
  shape.erase(class_axis);
  Data targets = c.indices(shape, 0, classes, logits.layout);
  for (size_t i = 3; i < targets.elements.size(); i += 5) targets.elements[i] = -100;
  return targets;
}

void add_loss(Cases& c, Data logits, const char* reduction, double smoothing, double scale = 4) {
  for (double& x : logits.elements) x *= scale;
  c.add({logits, targets_for(c, logits)}, {-100, reduction, smoothing});
}

const Group classes("cross_entropy", "classes", cross_entropy_bound, [](Cases& c) {
  for (int64_t count = 1; count <= 35; ++count) {
    add_loss(c, c.dense({19, count}), "none", count % 3 == 0 ? 0.1 : 0);
  }
  for (const int64_t count : {63, 64, 65, 1000, 5000}) {
    add_loss(c, c.dense({6, count}), "none", 0);
    add_loss(c, c.dense({5, count}, kTransposed), "mean", 0.2);
  }
  add_loss(c, c.dense({10'001, 7}), "mean", 0);
  add_loss(c, c.dense({2, 5, 3000}), "sum", 0.1);
});

const Group option_cases("cross_entropy", "options", cross_entropy_bound, [](Cases& c) {
  for (const char* reduction : {"none", "mean", "sum"}) {
    for (const Shape& shape : {Shape{9}, {0, 3}, {11, 21}, {3, 4, 18}, {2, 3, 2, 1, 5}}) {
      add_loss(c, c.dense(shape), reduction, 0);
      add_loss(c, c.strided(shape), reduction, 0.3);
    }
    add_loss(c, c.dense({9, 20}), reduction, 1);
    add_loss(c, c.dense({9, 20}), reduction, 0, 1000);
    c.add({c.dense({30, 3}), c.indices({30}, 0, 3)}, {1, reduction, 0.0});
    c.add({c.dense({4, 3}), c.indices({4}, 7, 8)}, {7, reduction, 0.0});
  }
});

const Group special("cross_entropy", "special_values", cross_entropy_bound, [](Cases& c) {
  for (const int64_t count : {3, 7, 37}) {
    for (const double smoothing : {0.0, 0.1}) {
      for (const Layout layout : {kRowMajor, kTransposed}) {
        Data logits = c.spoiled(c.dense({40, count}, layout), 8);
        std::fill_n(logits.elements.begin(), count, -kInf);
        add_loss(c, logits, "none", smoothing);
        add_loss(c, logits, "mean", smoothing);
      }
    }
  }
});

Tolerances weighted_bound(const Case& c) { return of_largest(c, 48); }

const Group weighted("cross_entropy", "weights_and_probabilities", weighted_bound, [](Cases& c) {
  for (const char* reduction : {"none", "mean", "sum"}) {
    for (const Shape& shape : {Shape{9}, {11, 37}, {21, 5}, {3, 4, 18}}) {
      const Data logits = c.strided(shape);
      const Data weight = within(c.strided({shape[shape.size() == 1 ? 0 : 1]}), 0.5, 2);
      const std::vector<Attribute> options = {-100, reduction, c.below(2) == 0 ? 0 : 0.2};
      c.add({logits, targets_for(c, logits), weight}, options);
      c.add({logits, within(c.strided(shape), 0, 0.1), c.below(2) == 0 ? weight : kAbsent},
            options);
    }
    const Data logits = c.dense({11, 21});
    c.add({logits, targets_for(c, logits), within(c.dense({21}), 0.5, 2)}, {-100, reduction},
          kHalves);
  }
});

void add_differences(Cases& c) {
  for (const char* reduction : {"none", "mean", "sum"}) {
    for_some_tensors(c, [&](const Data& x) { c.add({x, c.strided(x.shape)}, {reduction}); });
    c.add({c.dense({70}), c.strided({70})}, {reduction}, kHalves);
  }
  c.add({c.dense({100'003}), c.dense({100'003})}, {"sum"}, {DType::kFloat32});
}

void add_logits(Cases& c) {
  for (const char* reduction : {"none", "mean", "sum"}) {
    for (const Shape& shape : {Shape{}, {3, 0}, {5, 37}}) {
      const Data x = within(c.strided(shape), -9, 9);
      const Data target = within(c.strided(shape), 0, 1);
      const Data weight = within(c.strided(shape), 0, 2);
      const Data pos_weight = within(c.dense(shape.empty() ? shape : Shape{shape[1]}), 0, 2);
      c.add({x, target}, {reduction});
      c.add({x, target, weight, pos_weight}, {reduction});
      c.add({x, target, kAbsent, pos_weight}, {reduction}, kHalves);
    }
  }
  c.add({c.integers({70}, -900, 900), c.integers({70}, 0, 2)}, {"none"});
}

const Group all_groups[] = {
    {"mse_loss", "all", weighted_bound, add_differences},
    {"huber_loss", "all", weighted_bound, add_differences},
    {"huber_loss", "delta", weighted_bound,
     [](Cases& c) { c.add({c.dense({70}), c.dense({70})}, {"mean", 0.3}); }},
    {"binary_cross_entropy_with_logits", "all", weighted_bound, add_logits}};

}  // namespace
}  // namespace ferrule::test
