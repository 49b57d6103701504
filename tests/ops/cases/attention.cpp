#include "ops/bounds.h"
#include "ops/cases/tensors.h"

namespace ferrule::test {
namespace {

Data mask_of(Cases& c, const Shape& shape, double probability) {
  Data mask = c.mask(element_count(shape), probability, c.layout());
  mask.shape = shape;
  return mask;
}

const Group attended(
    "attention", "all", [](const Case& c) { return of_largest(c, 32); },
    [](Cases& c) {
      struct Sizes {
        int64_t queries, keys, width, value_width;
      };
      for (const auto& [l, s, d, e] : {Sizes{5, 7, 3, 4},
                                       {1, 37, 17, 9},
                                       {9, 4, 8, 33},
                                       {3, 0, 2, 2},
                                       {0, 3, 2, 2},
                                       {7, 4, 0, 3},
                                       {7, 4, 3, 0}}) {
        const bool causal = c.below(2) == 0;
        c.add({c.dense({2, l, d}), c.dense({2, s, d}), c.dense({2, s, e})}, {causal});
        c.add({c.strided({2, 3, l, d}), c.strided({2, 1, s, d}), c.strided({s, e}),
               mask_of(c, {3, l, s}, 0.4)},
              {!causal, 0.7});
        c.add({c.strided({2, 2, l, d}), c.strided({2, s, d}), c.strided({2, s, e}),
               c.strided({2, 1, c.below(2) == 0 ? l : 1, s})},
              {causal});
      }
      for (const Shape& s : {Shape{200, 200}, {110, 290}, {150, 60}}) {
        c.add({c.dense({s[0], 4}), c.dense({s[1], 4}), c.dense({s[1], 3})}, {true},
              {DType::kFloat32});
      }
      c.add({c.dense({2, 100, 3}), c.dense({2, 20, 3}), c.dense({2, 20, 3}), c.dense({100, 20})},
            {}, {DType::kFloat32});
      c.add({c.dense({2, 9, 4}), c.dense({2, 37, 4}), c.dense({2, 37, 3})}, {true, None(), 0.3, 5});
      c.add({c.dense({2, 2, 110, 4}), c.dense({2, 1, 290, 4}), c.dense({290, 3})},
            {false, None(), 0.5, 6}, {DType::kFloat32});
      Data hiding = c.dense({6, 9});
      std::fill_n(hiding.elements.begin(), 13, -kInf);
      c.add({c.dense({6, 4}), c.dense({9, 4}), c.dense({9, 2}), hiding});
      for (size_t spoiled = 0; spoiled < 3; ++spoiled) {
        std::vector<Data> inputs(3, c.dense({60, 1}));
        inputs[spoiled].elements[55] = kNan;
        c.add(inputs, {true});
      }
      c.add({c.strided({2, 9, 8}), c.strided({2, 9, 8}), c.strided({2, 9, 8}), c.dense({9})},
            {true}, kHalves);
    });

const Group turned(
    "rotary", "all", [](const Case& c) { return of_largest(c, 16); },
    [](Cases& c) {
      for (const bool interleaved : {false, true}) {
        for (const int64_t pairs : {0, 1, 3, 19}) {
          c.add({c.dense({2, 3, 2 * pairs}), c.dense({3, pairs}), c.dense({3, pairs})},
                {interleaved});
          c.add({c.strided({3, 2, 2 * pairs + 3}), c.strided({3, 1, pairs}),
                 c.strided({3, 1, pairs})},
                {interleaved});
        }
        c.add({c.dense({5, 36}), c.dense({18}), c.dense({18})}, {interleaved}, kHalves);
        c.add({c.dense({4, 300, 64}), c.dense({300, 32}), c.dense({300, 32})}, {interleaved},
              {DType::kFloat32});
      }
    });

const Group embedded("embedding", "all", exact_with_summed_gradients, [](Cases& c) {
  c.add({c.indices({2, 5}, 0, 4), c.dense({4, 19})});
  c.add({c.indices({9}, 0, 3, c.layout()), c.strided({3, 5})}, {-2});
  c.add({c.indices({}, 0, 3), c.strided({3, 5})}, {0}, kHalves);
  c.add({c.indices({0, 2}, 0, 3), c.dense({3, 5})});
  c.add({c.indices({900}, 0, 50), c.dense({50, 64})}, {}, {DType::kFloat32});
});

}  // namespace
}  // namespace ferrule::test
