#include <cmath>

#include "ops/suite.h"

namespace ferrule::test {
namespace {

using enum Layout;

const std::vector<DType> kIntegers = {DType::kInt32, DType::kInt64};

const Group argmax_axes("argmax", "axes", exact, [](Cases& c) {
  for (const Shape& shape :
       {Shape{}, {1}, {67}, {9, 7}, {3, 70}, {70, 3}, {4, 1, 19}, {2, 3, 4, 2, 5}}) {
    const auto rank = std::ssize(shape);
    for (int64_t axis = -1; axis <= rank; ++axis) {
      const Attribute along = axis == rank ? Attribute() : axis;
      c.add({c.dense(shape)}, {along});
      c.add({c.integers(shape, -2, 2, c.layout())}, {along, true});
      c.add({c.spoiled(c.strided(shape), 3)}, {along});
      c.add({c.integers(shape, -9, 0, c.layout())}, {along}, kIntegers);
    }
  }
  for (int64_t n = 1; n <= 70; ++n) c.add({c.integers({5, n}, -9, 0)}, {1});
  c.add({c.dense({0, 3})}, {1});
  c.add({{{2, 40}, Numbers(80, -kInf)}}, {1});
  c.add({{{4}, {-1, -0.0, 0.0, -0.0}}});
  c.add({{{40}, Numbers(40, INT32_MIN)}}, {}, kIntegers);
});

const Group argmax_long("argmax", "long_axes", exact, [](Cases& c) {
  for (const Layout layout : {kRowMajor, kTransposed}) {
    for (const Attribute& axis : {Attribute(), Attribute(0), Attribute(1)}) {
      c.add({c.integers({3, 35'001}, 0, 9000, layout)}, {axis});
      c.add({c.spoiled(c.dense({301, 250}, layout), 4)}, {axis});
    }
  }
});

const Group sum_group("sum", "dense", sums, [](Cases& c) {
  for (const Shape& shape : {Shape{}, {0}, {67}, {0, 3}, {3, 70}, {70, 3}, {2, 3, 1, 2, 5}}) {
    const auto rank = std::ssize(shape);
    for (int64_t axis = -1; axis <= rank; ++axis) {
      const Attribute along = axis == rank ? Attribute() : axis;
      c.add({c.dense(shape)}, {along});
      c.add({c.spoiled(c.strided(shape))}, {along, true});
    }
  }
  for (const Attribute& axis : {Attribute(), Attribute(0), Attribute(1)})
    c.add({c.dense({3, 20'001})}, {axis});
});

// The attributes are ignore_index, reduction and label_smoothing.
Tolerances cross_entropy_bound(const Case& c) {
  double largest = 0;
  for (const double x : c.inputs[0].elements) {
    if (std::isfinite(x)) largest = std::max(largest, std::abs(x));
  }
  const double each = 16 * (1 + largest);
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

const Group options("cross_entropy", "options", cross_entropy_bound, [](Cases& c) {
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

}  // namespace
}  // namespace ferrule::test
