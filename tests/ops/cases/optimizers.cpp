#include "ops/bounds.h"
#include "ops/cases/tensors.h"

namespace ferrule::test {
namespace {

// With these inputs and rates, no term of an update is much above 1.
Tolerances bound(const Case& c) { return of_largest(c, 8); }

using State = std::function<Data(double low, double high)>;

// `add` gets a gradient, a maker of states, and the dtypes.
void for_each_gradient(
    Cases& c,
    const std::function<void(const Data&, const State&, const std::vector<DType>&)>& add) {
  const auto with = [&](const Data& grad, const std::vector<DType>& dtypes) {
    const bool is_plain = grad.layout == Layout::kRowMajor;
    add(
        grad,
        [&](double low, double high) {
          return within(c.dense(grad.shape, is_plain ? grad.layout : c.writable_layout()), low,
                        high);
        },
        dtypes);
  };
  for (int i = 0; i < 4; ++i) {
    for_some_tensors(c, [&](const Data& grad) { with(grad, {DType::kFloat32, DType::kFloat64}); });
    with(c.strided({3, 70}), kHalves);
  }
  with(c.dense({50'003}), {DType::kFloat32});
}

bool coin(Cases& c) { return c.below(2) == 0; }

const Group sgd("sgd_step", "all", bound, [](Cases& c) {
  for_each_gradient(c, [&](const Data& grad, const State& state, const std::vector<DType>& dtypes) {
    const bool has_momentum = c.below(3) > 0;
    const bool nesterov = has_momentum && coin(c);
    c.add({state(-1, 1), grad, has_momentum ? state(-1, 1) : kAbsent},
          {0.1, has_momentum ? 0.9 : 0, nesterov ? 0 : 0.3, coin(c) ? 0 : 0.1, nesterov, coin(c),
           1 + c.below(3)},
          dtypes);
  });
});

const Group adam("adam_step", "all", bound, [](Cases& c) {
  for_each_gradient(c, [&](const Data& grad, const State& state, const std::vector<DType>& dtypes) {
    const bool amsgrad = coin(c);
    c.add({state(-1, 1), grad, state(-1, 1), state(0.01, 1), amsgrad ? state(0.01, 1) : kAbsent},
          {1 + c.below(50), 0.05, Numbers{0.8, 0.99}, 1e-8, coin(c) ? 0 : 0.1, coin(c), coin(c),
           amsgrad},
          dtypes);
  });
  const Data zeros{{67}, Numbers(67, 0)};
  c.add({c.spoiled(c.dense({67}), 3), c.integers({67}, -1, 2), zeros, zeros}, {1});
});

const Group rmsprop("rmsprop_step", "all", bound, [](Cases& c) {
  for_each_gradient(c, [&](const Data& grad, const State& state, const std::vector<DType>& dtypes) {
    const bool has_momentum = coin(c);
    const bool centered = coin(c);
    c.add({state(-1, 1), grad, state(0.5, 1), has_momentum ? state(-1, 1) : kAbsent,
           centered ? state(-0.3, 0.3) : kAbsent},
          {0.05, 0.9, 1e-8, coin(c) ? 0 : 0.1, has_momentum ? 0.8 : 0, centered, coin(c)}, dtypes);
  });
});

const Group clipped(
    "clip_grad_norm", "all", [](const Case& c) { return of_largest(c, 64); },
    [](Cases& c) {
      for (const double power : {2.0, 1.0, 3.0, kInf}) {
        for (const double limit : {0.5, 1e6}) {
          c.add(
              {c.dense({131}), c.dense({3, 0}), c.dense({4, 9}, c.writable_layout()), c.dense({})},
              {limit, power});
        }
      }
      c.add({c.dense({70}), c.dense({3, 3})}, {1.0}, kHalves);
    });

}  // namespace
}  // namespace ferrule::test
