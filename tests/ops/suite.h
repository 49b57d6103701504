// The one suite for all ops. An op joins it by defining a Group of cases, each of which then runs
// on every instruction set against the reference (native.cpp), and has its gradient checked by
// finite differences (finite_differences.cpp).
//
// FERRULE_TEST_ISA narrows the suite to one instruction set; FERRULE_TEST_SEED draws other data.
// See tested_backend.h for the other back ends.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "support/random.h"

namespace ferrule::test {

struct Case {
  const ferrule_op_info* op = nullptr;
  std::vector<Data> inputs;
  std::vector<Attribute> attributes;
  std::vector<DType> dtypes;
  Data cotangent;  // Like the result, where that has a gradient.
  Layout out_layout = Layout::kRowMajor;
};

// What a case gives: its results, or else the inputs that it updates; then the gradients.
using Outputs = std::vector<Data>;

// The error allowed in each element of each output, as a multiple of the dtype's epsilon. Outputs
// that have none must be exact. A 16-bit float has float32's epsilon, and one rounding more.
// Where the reference is not finite, an infinite tolerance admits both NaN and infinity.
using Tolerances = std::vector<Numbers>;
using Bound = Tolerances (*)(const Case&);

Tolerances exact(const Case& c);
// For an op that is linear in each input: min(k, 1024) * sum(abs(term)) for a sum of k terms.
Tolerances sums(const Case& c);
Tolerances exact_with_summed_gradients(const Case& c);

inline const std::vector<DType> kHalves = {DType::kFloat16, DType::kBFloat16};
inline const std::vector<DType> kIndexTypes = {DType::kInt32, DType::kInt64};

// What a group draws its data from, and hands its cases to.
class Cases : public Random {
 public:
  Cases(uint64_t seed, const ferrule_op_info* op, size_t most_elements,
        std::function<void(const Case&)> check)
      : Random(seed), op_(op), most_elements_(most_elements), check_(std::move(check)) {}

  void add(std::vector<Data> inputs, std::vector<Attribute> attributes = {},
           std::vector<DType> dtypes = {DType::kFloat32, DType::kFloat64});

 private:
  const ferrule_op_info* op_;
  size_t most_elements_;
  std::function<void(const Case&)> check_;
};

// Defining one at namespace scope registers its tests.
struct Group {
  Group(const char* op_name, const char* name, Bound allowed, void (*make)(Cases&));

  // Leaves out the cases that have an input of more elements.
  void for_each_case(const std::function<void(const Case&)>& check,
                     size_t most_elements = SIZE_MAX) const;

  const char* op;
  Bound bound;
  void (*make_cases)(Cases&);
};

const std::vector<const Group*>& groups();

// The solvers have no reference and no Group. Their tests are in solve.cpp and tests/solve.
bool has_reference(const ferrule_op_info& op);

// Returns whether the back end ran the case at all.
bool check_native(const Case& c, Bound bound);

}  // namespace ferrule::test
