// What a back end promises of every case. Only native promises the same bits each time.
#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>

#include "ops/compare.h"
#include "ops/evaluate.h"
#include "ops/tested_backend.h"

namespace ferrule::test {
namespace {

std::vector<std::string> tested_instruction_sets() {
  if (!tests_native()) return {"baseline"};
  const char* only = std::getenv("FERRULE_TEST_ISA");
  return only == nullptr ? instruction_sets() : std::vector<std::string>{only};
}

// One case in one dtype.
class Check {
 public:
  Check(const Case& c, DType dtype, const Tolerances& tolerances)
      : case_(c), tolerances_(tolerances), epsilon_(dtype == DType::kFloat64 ? 0x1p-52 : 0x1p-23) {
    // oneDNN's logarithm is off by up to 30 eps.
    if (tested_backend() == "onednn" && c.op->id == FERRULE_OP_LOG_SOFTMAX) epsilon_ *= 2;
    // Between them, the two dtypes take the reference through both index widths.
    setup_.dtype = dtype;
    setup_.widths = dtype == DType::kFloat64 ? Widths::kWide : Widths::kNarrow;
    const Arguments arguments(c, setup_);
    expected_ = arguments.evaluate(arguments.call());
    result_dtype_ = arguments.result_dtype();
  }

  // What dispatch does around a kernel is the same on all instruction sets, so one is enough.
  bool run(const std::string& isa, bool thorough) {
    SCOPED_TRACE(isa + ", " + dtype_name(setup_.dtype));
    setup_.context = {.threads = 1, .backends = tested_backend(), .isa = isa, .strict = true};
    setup_.device = tested_device();
    if (!is_taken(true) && !is_taken(false)) return false;
    note_taken();
    check_all(thorough);
    return true;
  }

 private:
  void check_all(bool thorough) {
    ASSERT_TRUE(first_.size() == expected_.size() || !setup_.with_gradients);
    ASSERT_TRUE(is_close(first_));
    if (setup_.device.is_host()) check_repeatability();
    setup_.context.threads = 2;
    check_index_widths(thorough);
    check_plan();
    if (case_.op->output_count > 0) check_outputs();
    if (has_constant_format() && setup_.device.is_host()) check_constant_format();
    if (!thorough) return;
    check_constants();
    if (case_.op->output_count > 0) check_in_place();
    for (const Case& other : with_other_cotangents(case_)) {
      EXPECT_TRUE(is_close(evaluate(other, setup_))) << "cotangent " << describe(other.cotangent);
    }
  }

  bool is_taken(bool with_gradients) try {
    setup_.with_gradients = with_gradients;
    first_ = evaluate(case_, setup_);
    if (!with_gradients) note_decline(case_, setup_.dtype, true, refusal_);
    return true;
  } catch (const Error& error) {
    if (error.status() != FERRULE_DECLINED) throw;
    refusal_ = error.what();
    if (!with_gradients) note_decline(case_, setup_.dtype, false, refusal_);
    return false;
  }

  testing::AssertionResult repeats(const Outputs& got, const Outputs& earlier) const {
    return tests_native() ? same_bits(got, earlier) : is_close(got);
  }

  testing::AssertionResult is_close(const Outputs& got) const {
    return compare(got, expected_, [&](double x, double y, size_t i, size_t e) {
      if (x == y) return true;
      if (i >= tolerances_.size() || tolerances_[i].empty()) return false;
      if (!std::isfinite(y)) return tolerances_[i][e] == kInf && !std::isfinite(x);
      return std::abs(x - y) <= tolerances_[i][e] * epsilon_ + half_spacing(y);
    });
  }

  double half_spacing(double y) const {
    if (setup_.dtype == DType::kFloat16) return std::max(std::abs(y) * 0x1p-10, 0x1p-24);
    return setup_.dtype == DType::kBFloat16 ? std::max(std::abs(y) * 0x1p-7, 0x1p-133) : 0;
  }

  void check_repeatability() const {
    for (const auto& [threads, shift] : {std::pair(2, 0), {3, 1}, {8, 0}}) {
      Setup setup = setup_;
      setup.context.threads = threads;
      setup.shift = shift;
      EXPECT_TRUE(repeats(evaluate(case_, setup), first_))
          << threads << " threads, " << (shift == 0 ? "aligned" : "misaligned");
    }
  }

  void check_index_widths(bool mixed_too) const {
    const auto indexed = std::ranges::count_if(case_.inputs, [](const Data& input) {
      return input.pattern || input.role == Role::kIndices;
    });
    for (const Widths widths :
         {Widths::kNarrow, Widths::kWide, Widths::kWideFirst, Widths::kWideLater}) {
      const bool mixed = widths > Widths::kWide;
      if (widths == setup_.widths || indexed < (mixed ? 2 : 1) || (mixed && !mixed_too)) continue;
      Setup setup = setup_;
      setup.widths = widths;
      EXPECT_TRUE(is_close(evaluate(case_, setup))) << "Widths " << static_cast<int>(widths);
    }
  }

  // The plan is made from other values, which are gone when it runs.
  void check_plan() const {
    const Case ones = with_values_mapped(case_, [](double) { return 1.0; });
    const Plan plan(Arguments(ones, setup_).call());
    const Arguments arguments(case_, setup_);
    // A first run may prepare more, and a second binds the call.
    for (int run = 0; run < 2; ++run) plan(Arguments(ones, setup_).tensors()).run_all();
    EXPECT_TRUE(repeats(arguments.evaluate(plan(arguments.tensors())), first_)) << "planned";
  }

  void check_constants() const {
    for (int i = 0; i < std::ssize(case_.inputs); ++i) {
      const int argument = std::min(i, case_.op->input_count - 1);
      if (i >= 32 || (case_.op->arguments[argument].flags & FERRULE_ARGUMENT_UPDATED) != 0)
        continue;
      const Plan plan(Arguments(case_, setup_).call(), {i});
      for (int run = 0; run < (tests_native() ? 1 : 2); ++run) {
        const Arguments arguments(case_, setup_);
        EXPECT_TRUE(is_close(arguments.evaluate(arguments.call(plan, i), false)))
            << "constant input " << i << ", run " << run;
      }
    }
  }

  // A plan may keep the constant sparse operand of a product with a dense one in a format of its
  // own.
  bool has_constant_format() const {
    return (case_.op->id == FERRULE_OP_MATMUL || case_.op->id == FERRULE_OP_SPMM) &&
           !case_.inputs[0].pattern != !case_.inputs[1].pattern;
  }

  void check_constant_format() const {
    SCOPED_TRACE("the sparse input is constant");
    const int sparse = case_.inputs[0].pattern ? 0 : 1;
    const auto plan_on = [&](int threads, const std::string& isa) {
      Setup setup = setup_;
      setup.context.threads = threads;
      setup.context.isa = isa;
      return Plan(Arguments(case_, setup).call(), {sparse});
    };
    const auto run_on = [&](const Plan& plan, int threads, int shift) {
      Setup setup = setup_;
      setup.context.threads = threads;
      setup.shift = shift;
      const Arguments arguments(case_, setup);
      return arguments.evaluate(arguments.call(plan, sparse), false);
    };
    const Plan plan = plan_on(1, setup_.context.isa);
    const Outputs first = run_on(plan, 1, 0);
    EXPECT_TRUE(is_close(first));
    EXPECT_TRUE(repeats(run_on(plan, 3, 1), first)) << "run on 3 threads, misaligned";
    EXPECT_TRUE(repeats(run_on(plan_on(8, setup_.context.isa), 8, 0), first)) << "8 threads";
    const std::vector<std::string> isas = tested_instruction_sets();
    const std::string& other = setup_.context.isa == isas[0] ? isas.back() : isas[0];
    EXPECT_TRUE(is_close(run_on(plan_on(2, other), 2, 0))) << "planned on " << other;
    const Arguments arguments(case_, setup_);
    const Guarded out({expected_[0].shape, {}, case_.out_layout}, result_dtype_, DType::kInt32, 1);
    EXPECT_TRUE(is_close(arguments.evaluate_into(arguments.call(plan, sparse), out)))
        << "into a " << describe(case_.out_layout) << " output";
  }

  void check_outputs() const {
    const auto into = [&](const Guarded& out) {
      const Arguments arguments(case_, setup_);
      return arguments.evaluate_into(arguments.call(), out);
    };
    Data like{.shape = expected_[0].shape, .elements = {}, .pattern = expected_[0].pattern};
    EXPECT_TRUE(is_close(into(Guarded(like, result_dtype_, DType::kInt32, 1))))
        << "into a misaligned output";
    like.layout = case_.out_layout;
    if (like.layout == Layout::kRowMajor) return;
    EXPECT_TRUE(is_close(into(Guarded(like, result_dtype_))))
        << "into a " << describe(like.layout) << " output";
  }

  void check_in_place() const {
    for (size_t i = 0; i < case_.inputs.size(); ++i) {
      const Data& input = case_.inputs[i];
      if (input.role != Role::kValues || static_cast<int>(input.layout) >= kWritableLayouts ||
          result_dtype_ != setup_.dtype || !same_structure(input, expected_[0])) {
        continue;
      }
      const Arguments arguments(case_, setup_);
      arguments.call().into(arguments.tensors()[i]);
      EXPECT_TRUE(is_close({data_of(arguments.tensors()[i])})) << "into input " << i;
    }
  }

  const Case& case_;
  const Tolerances& tolerances_;
  double epsilon_;
  Setup setup_;
  DType result_dtype_;
  Outputs expected_;
  std::string refusal_;
  Outputs first_;  // On one thread, from aligned inputs.
};

// A stand-in driver runs nothing, so all that shows is whether each kernel compiles and loads.
bool compile_for(const Case& c, DType dtype) try {
  evaluate(c, {.context = {.backends = tested_backend(), .strict = true},
               .dtype = dtype,
               .device = tested_device()});
  note_taken();
  return true;
} catch (const Error& error) {
  if (error.status() != FERRULE_DECLINED) throw;
  note_decline(c, dtype, false, error.what());
  return false;
}

}  // namespace

bool check_native(const Case& c, Bound bound) {
  static const std::vector<std::string> isas = tested_instruction_sets();
  const auto is_number = [](const Data& input) { return input.role >= Role::kNumber; };
  if (!tested_device().is_host() && !takes_device(*c.op) &&
      std::ranges::all_of(c.inputs, is_number))
    return false;
  std::vector<DType> dtypes = c.dtypes;
  std::erase_if(dtypes, std::not_fn(is_tested));
  if (dtypes.empty()) return false;
  bool has_run = false;
  if (only_compiles()) {
    // No kernel runs that could check the probabilities.
    if (c.op->id == FERRULE_OP_BERNOULLI && !is_number(c.inputs[0])) return false;
    for (const DType dtype : dtypes) has_run |= compile_for(c, dtype);
    return has_run;
  }
  const Tolerances tolerances = is_floating(c.dtypes[0]) ? bound(c) : Tolerances();
  for (const DType dtype : dtypes) {
    Check check(c, dtype, tolerances);
    for (const std::string& isa : isas) has_run |= check.run(isa, isa == isas[0]);
  }
  return has_run;
}

}  // namespace ferrule::test
