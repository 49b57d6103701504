#include "ops/cases/tensors.h"

namespace ferrule::test {

Data within(Data data, double low, double high) {
  for (double& x : data.elements) x = (low + high) / 2 + x * (high - low) / 2;
  return data;
}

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

void for_some_tensors(Cases& c, const std::function<void(const Data&)>& add) {
  for (const Shape& shape : {Shape{}, {3, 0}, {3}, {131}}) add(c.dense(shape));
  add(c.strided({4, 5, 9}));
  add(c.spoiled(c.dense({5, 41}), 9));
}

}  // namespace ferrule::test
