// A fixture for tests with known answers, which hold on every back end.
#pragma once

#include <gtest/gtest.h>

#include <cmath>

#include "ops/tested_backend.h"
#include "support/data.h"

namespace ferrule::test {

class EachBackend : public testing::TestWithParam<std::string> {
 protected:
  // What another library declines is left to native: either way, the answer must be right.
  void SetUp() override {
    set_default_context({.backends = tests_native() ? GetParam() : GetParam() + ",native",
                         .strict = tests_native()});
  }
  void TearDown() override { set_default_context(saved_); }

 private:
  Context saved_ = default_context();
};

inline std::vector<std::string> each_backend() {
  if (tests_native()) return {"reference", "native"};
  return {tested_backend()};
}

#define FERRULE_ON_EACH_BACKEND(Fixture)                                 \
  INSTANTIATE_TEST_SUITE_P(, Fixture, testing::ValuesIn(each_backend()), \
                           [](const auto& test) { return test.param; })

// NaN matches NaN.
inline testing::AssertionResult holds(const Tensor& tensor, const Shape& shape,
                                      const Numbers& expected, double tolerance = 0) {
  const auto matches = [&](double x, double y) {
    return x == y || std::abs(x - y) <= tolerance || (std::isnan(x) && std::isnan(y));
  };
  const Numbers elements = elements_of(tensor);
  if (tensor.shape() == shape && std::ranges::equal(elements, expected, matches)) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "got shape " << testing::PrintToString(tensor.shape())
                                     << " and " << testing::PrintToString(elements);
}

inline testing::AssertionResult holds_csr(const Tensor& matrix, const Shape& shape,
                                          const Numbers& indptr, const Numbers& columns,
                                          const Numbers& values) {
  if (auto same = holds(matrix.indptr(), {shape[0] + 1}, indptr); !same)
    return same << " as indptr";
  if (auto same = holds(matrix.indices(), {std::ssize(columns)}, columns); !same) {
    return same << " as indices";
  }
  return holds(matrix, shape, values);
}

}  // namespace ferrule::test
