#include <cmath>

#include "ops/bounds.h"
#include "ops/cases/tensors.h"
#include "ops/evaluate.h"

namespace ferrule::test {
namespace {

// Whether a sum that meets an infinity ends as that or as NaN depends on how it is centred.
Tolerances norm_bound(const Case& c) {
  Tolerances tolerances = of_largest(c, 64);
  const Outputs expected = evaluate(c);
  for (auto i = static_cast<size_t>(c.op->output_count); i < expected.size(); ++i) {
    for (size_t e = 0; e < tolerances[i].size(); ++e) {
      if (!std::isfinite(expected[i].elements[e])) tolerances[i][e] = kInf;
    }
  }
  return tolerances;
}

// So that a set of equal elements does not magnify the errors.
constexpr double kEps = 0.01;

void for_each_batch(Cases& c, const std::function<void(const Data&, std::vector<DType>)>& add) {
  const std::vector<DType> both = {DType::kFloat32, DType::kFloat64};
  for (const Shape& shape : {Shape{5, 3},
                             {3, 19, 7},
                             {2, 33, 5, 4},
                             {2, 2, 3, 1, 3},
                             {0, 3, 2, 2},
                             {4, 0, 2},
                             {1, 2, 1, 1}}) {
    add(c.dense(shape, Layout::kRotated), both);
    add(c.strided(shape), both);
  }
  add(c.dense({2, 9, 30, 30}, Layout::kRotated), both);
  add(c.dense({2, 2, 9001}), {DType::kFloat32});
  add(c.dense({40, 300}), {DType::kFloat32});
  add(c.strided({3, 9, 4, 4}), kHalves);
  for (const Layout layout : {Layout::kRowMajor, Layout::kRotated}) {
    add(c.integers({3, 9, 11, 20}, 30000, 30010, layout), {DType::kFloat32});
    add(c.spoiled(c.dense({3, 9, 4, 4}, layout)), both);
  }
}

const Group batches("batch_norm", "all", norm_bound, [](Cases& c) {
  for_each_batch(c, [&](const Data& x, const std::vector<DType>& dtypes) {
    if (dtypes.size() == 1 && x.elements[0] > 1)
      return c.add({x, kAbsent, kAbsent}, {kEps}, dtypes);
    c.add({x, c.strided({x.shape[1]}), c.below(3) == 0 ? kAbsent : c.strided({x.shape[1]})}, {kEps},
          dtypes);
  });
});

const Group inferred("batch_norm_inference", "all", norm_bound, [](Cases& c) {
  for_each_batch(c, [&](const Data& x, const std::vector<DType>& dtypes) {
    const Shape vector = {x.shape[1]};
    c.add({x, c.below(3) == 0 ? kAbsent : c.strided(vector),
           c.below(3) == 0 ? kAbsent : c.strided(vector), c.strided(vector),
           within(c.strided(vector), 0.5, 2)},
          {}, dtypes);
  });
});

const Group grouped("group_norm", "all", norm_bound, [](Cases& c) {
  for_each_batch(c, [&](const Data& x, const std::vector<DType>& dtypes) {
    const int64_t channels = x.shape[1];
    const int64_t count = channels % 3 == 0 ? 3 : c.below(2) == 0 ? 1 : channels;
    const auto parameter = [&] { return c.below(3) == 0 ? kAbsent : c.strided({channels}); };
    c.add({x, parameter(), parameter()}, {count, kEps}, dtypes);
  });
});

void add_lines(Cases& c, int parameters) {
  const auto add = [&](const Data& x,
                       const std::vector<DType>& dtypes = {DType::kFloat32, DType::kFloat64}) {
    std::vector<Data> inputs = {x};
    for (int i = 0; i < parameters; ++i)
      inputs.push_back(c.below(4) == 0 ? kAbsent : c.strided({x.shape.back()}));
    c.add(inputs, {kEps}, dtypes);
  };
  for (const Shape& shape : {Shape{7}, {3, 1}, {0, 5}, {5, 0}, {2, 5, 19}, {9, 70}, {2, 2100}}) {
    add(c.dense(shape));
    add(c.strided(shape));
  }
  add(c.dense({301, 40}), {DType::kFloat32});
  add(c.integers({45, 77}, 30000, 30010), {DType::kFloat32});
  add(c.spoiled(c.dense({9, 21})));
  add(c.strided({9, 21}), kHalves);
}

const Group layers("layer_norm", "all", norm_bound, [](Cases& c) { add_lines(c, 2); });
const Group roots("rms_norm", "all", norm_bound, [](Cases& c) { add_lines(c, 1); });

}  // namespace
}  // namespace ferrule::test
