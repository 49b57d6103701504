// The groups of cases, and the error bounds that many ops share.
#include "ops/suite.h"

#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>

#include "ops/evaluate.h"
#include "ops/tested_backend.h"

namespace ferrule::test {
namespace {

std::vector<const Group*>& registry() {
  static std::vector<const Group*> all;
  return all;
}

const ferrule_op_info* op_named(const std::string& name) {
  for (size_t i = 0; const ferrule_op_info* op = ferrule_op_at(i); ++i) {
    if (op->name == name) return op;
  }
  throw std::logic_error("no op is named " + name);
}

std::string describe(const Case& c) {
  std::string text = c.op->name;
  for (const Data& input : c.inputs) text += "; " + describe(input);
  for (const Attribute& attribute : c.attributes) {
    text += "; " +
            std::visit([](const auto& value) { return testing::PrintToString(value); }, attribute);
  }
  return text + (is_finite(c) ? "" : "; with NaN or infinity") + "; cotangent " +
         describe(c.cotangent);
}

bool is_past_32_bits(const Case& c) try {
  evaluate(c, {.dtype = c.dtypes[0]}, false);
  return false;
} catch (const Error& error) {
  if (std::string_view(error.what()).find("2^31") == std::string_view::npos) throw;
  return true;
}

class NativeTest : public testing::Test {
 public:
  explicit NativeTest(const Group* group) : group_(group) {}

  void TestBody() override {
    if (ferrule_check_backend(tested_backend().c_str(), op_named(group_->op)->id) != FERRULE_OK &&
        !tests_native())
      GTEST_SKIP() << ferrule_last_error();
    int count = 0;
    bool has_run = false;
    const char* most = std::getenv("FERRULE_TEST_MOST_ELEMENTS");
    group_->for_each_case(
        [&](const Case& c) {
          has_run |= check_native(c, group_->bound);
          ++count;
        },
        most == nullptr ? SIZE_MAX : std::stoul(most));
    if (count == 0 && most != nullptr) GTEST_SKIP() << "all its cases are larger";
    ASSERT_GT(count, 0);
    if (!has_run) GTEST_SKIP() << "its cases were all declined, or have other dtypes";
  }

 private:
  const Group* group_;
};

TEST(Suite, EveryOpHasCases) {
  for (size_t i = 0; const ferrule_op_info* op = ferrule_op_at(i); ++i) {
    if (!has_reference(*op)) continue;
    const auto is_of_op = [&](const Group* group) { return op_named(group->op) == op; };
    EXPECT_TRUE(std::ranges::any_of(groups(), is_of_op)) << op->name << " needs a Group";
  }
}

}  // namespace

Tolerances exact(const Case&) { return {}; }

// The op itself sums the magnitudes of its terms, and on ones it counts them.
Tolerances sums(const Case& c) {
  const Setup setup{.dtype = DType::kFloat32};
  const auto magnitude = [](double x) { return std::isfinite(x) ? std::abs(x) : 0; };
  const Outputs magnitudes = evaluate(with_values_mapped(c, magnitude), setup);
  const Outputs terms = evaluate(with_values_mapped(c, [](double) { return 1.0; }), setup);
  Tolerances tolerances;
  for (size_t i = 0; i < terms.size(); ++i) {
    Numbers& tolerance = tolerances.emplace_back(magnitudes[i].elements);
    for (size_t e = 0; e < tolerance.size(); ++e) {
      tolerance[e] *= std::min(terms[i].elements[e], 1024.0) * (1 + 1e-6);
    }
  }
  return tolerances;
}

Tolerances exact_with_summed_gradients(const Case& c) {
  Tolerances tolerances = sums(c);
  tolerances[0].clear();
  return tolerances;
}

void Cases::add(std::vector<Data> inputs, std::vector<Attribute> attributes,
                std::vector<DType> dtypes) {
  for (const Data& input : inputs) {
    if (input.elements.size() > most_elements_) return;
    if (input.pattern && input.pattern->indptr.size() > most_elements_) return;
  }
  Case c{op_, std::move(inputs), std::move(attributes), std::move(dtypes), {}, writable_layout()};
  if (sizeof(void*) < 8 && is_past_32_bits(c)) return;
  if (op_->differentiable != 0 && is_floating(c.dtypes[0])) {
    const Data result = evaluate(c, {.dtype = DType::kFloat32}, false)[0];
    // Plain inputs keep a plain cotangent, so that gradients reach their fastest paths too.
    const bool plain = std::ranges::all_of(
        c.inputs, [](const Data& input) { return input.layout == Layout::kRowMajor; });
    c.cotangent = dense(result.shape, plain ? Layout::kRowMajor : layout());
    c.cotangent.pattern = result.pattern;
    if (!is_finite(c) && result.elements.size() > 50) c.cotangent = spoiled(c.cotangent);
    // Another pattern can leave these out.
    for (size_t e = 0; result.pattern && e < result.elements.size(); ++e) {
      if (e % result.pattern->indices.size() % 7 == 2) c.cotangent.elements[e] = 0;
    }
  }
  check_(c);
}

Group::Group(const char* op_name, const char* name, Bound allowed, void (*make)(Cases&))
    : op(op_name), bound(allowed), make_cases(make) {
  registry().push_back(this);
  testing::RegisterTest("Native", (op + ("_" + std::string(name))).c_str(), nullptr, nullptr,
                        __FILE__, __LINE__, [this] { return new NativeTest(this); });
}

void Group::for_each_case(const std::function<void(const Case&)>& check,
                          size_t most_elements) const {
  constexpr int kMostFailures = 8;
  const char* given_seed = std::getenv("FERRULE_TEST_SEED");
  const uint64_t seed = given_seed == nullptr ? 1 : std::stoull(given_seed);
  const testing::TestResult& so_far =
      *testing::UnitTest::GetInstance()->current_test_info()->result();
  int count = 0;
  Cases cases(seed, op_named(op), most_elements, [&](const Case& c) {
    SCOPED_TRACE("seed " + std::to_string(seed) + ", case " + std::to_string(count++) + ": " +
                 describe(c));
    if (so_far.total_part_count() < kMostFailures) {
      EXPECT_NO_THROW(check(c));
    }
  });
  make_cases(cases);
}

bool has_reference(const ferrule_op_info& op) {
  return op.id != FERRULE_OP_SOLVE && op.id != FERRULE_OP_SOLVE_TRIANGULAR &&
         op.id != FERRULE_OP_LOGDET && op.id != FERRULE_OP_EIGSH;
}

const std::vector<const Group*>& groups() { return registry(); }

}  // namespace ferrule::test
