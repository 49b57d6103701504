#include "ops/tested_backend.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <map>

#include "ops/evaluate.h"

namespace ferrule::test {
namespace {

// What each back end must take on finite float32 input, in any layout. An op's name is followed by
// S if an input is sparse, and by G if its gradient is required too.
const std::map<std::string, std::vector<std::string>> kRequired = {
    {"mkl", {"matmul G", "matmul SG", "add SG",     "subtract SG", "transpose SG", "sddmm SG",
             "linear G", "add G",     "subtract G", "multiply",    "divide",       "power",
             "abs",      "square",    "sqrt",       "rsqrt",       "reciprocal",   "exp",
             "expm1",    "log",       "log2",       "log1p",       "sin",          "cos",
             "tan",      "arctan",    "tanh",       "erf",         "lgamma"}},
    {"eigen",
     {"matmul G", "matmul SG", "add SG", "subtract SG", "multiply SG", "transpose SG", "sddmm SG",
      "coo_to_csr G", "linear G"}},
    {"onednn",
     {"conv1d G", "conv2d G", "conv_transpose2d G", "max_pool2d G", "avg_pool2d G", "batch_norm G",
      "batch_norm_inference G", "relu G", "log_softmax G", "matmul G", "linear G", "add G",
      "subtract G", "multiply G", "sum G"}},
    {"blas", {"matmul G", "linear G"}},
};

// The limits that docs/backends.md states for such input.
constexpr const char* kExcuses[] = {"memory for each column", "a window with no pixel",
                                    "'output_padding'"};

// A GPU must take all else, with its gradient, in every dtype and with any values. For the ops of
// the second list that holds of dense inputs.
constexpr std::string_view kNotOnDevices[] = {
    "coo_to_csr",     "to_dense",        "from_dense",       "compress",       "searchsorted",
    "nonzero",        "unique",          "multinomial",      "scatter_reduce", "put_along_axis",
    "aggregate",      "edge_scores",     "graph_attention",  "segment_reduce", "segment_softmax",
    "segment_matmul", "normalize_edges", "solve_triangular", "logdet",         "eigsh"};
constexpr std::string_view kOnlyDenseOnDevices[] = {"add", "subtract", "multiply", "sum", "take"};

bool tests_gpu() { return !kRequired.contains(tested_backend()) && !tests_native(); }

std::map<std::string, int> declines;
int taken = 0;

bool is_required(const Case& c, bool of_gradient) {
  const bool is_sparse =
      std::ranges::any_of(c.inputs, [](const Data& input) { return input.pattern != nullptr; });
  const std::vector<std::string>& rows = kRequired.at(tested_backend());
  const std::string name = c.op->name;
  return std::ranges::count(rows, name + (is_sparse ? " SG" : " G")) > 0 ||
         (!of_gradient && !is_sparse && std::ranges::count(rows, name) > 0);
}

class Tally : public testing::Environment {
  void SetUp() override {
    if (ferrule_check_backend(tested_backend().c_str(), 0) == FERRULE_OK) return;
    ASSERT_EQ(std::getenv("FERRULE_TEST_NO_SKIPS"), nullptr) << ferrule_last_error();
    std::printf("Not usable here: %s\n", ferrule_last_error());
    std::fflush(stdout);
    std::_Exit(77);  // What ctest shows as skipped.
  }

  void TearDown() override {
    if (tests_native()) return;
    std::printf("%s took %d cases, and declined:\n", tested_backend().c_str(), taken);
    for (const auto& [reason, count] : declines) std::printf("%5d  %s\n", count, reason.c_str());
  }
};

[[maybe_unused]] const testing::Environment* const tally =
    testing::AddGlobalTestEnvironment(new Tally);

TEST(Suite, TheBackEndHasTheOpsThatItMust) {
  if (tests_native()) GTEST_SKIP() << "native has them all";
  std::vector<std::string> offered;
  for (size_t i = 0; const ferrule_op_info* op = ferrule_op_at(i); ++i) {
    if (ferrule_check_backend(tested_backend().c_str(), op->id) == FERRULE_OK)
      offered.emplace_back(op->name);
  }
  for (size_t i = 0; const ferrule_op_info* op = tests_gpu() ? ferrule_op_at(i) : nullptr; ++i) {
    // Every device takes on a composite op, and then declines this one's first step.
    const bool is_composite = op->id == FERRULE_OP_NORMALIZE_EDGES;
    EXPECT_EQ(std::ranges::count(offered, op->name),
              is_composite ? 1 : 1 - std::ranges::count(kNotOnDevices, op->name))
        << op->name;
  }
  if (tests_gpu()) return;
  for (const std::string& row : kRequired.at(tested_backend()))
    EXPECT_EQ(std::ranges::count(offered, row.substr(0, row.find(' '))), 1) << row;
}

}  // namespace

const std::string& tested_backend() {
  static const char* const given = std::getenv("FERRULE_TEST_BACKEND");
  static const std::string name = given == nullptr ? "native" : given;
  return name;
}

Device tested_device() {
  static const Device device = tests_gpu() ? Device::named(tested_backend()) : Device();
  return device;
}

bool is_tested(DType dtype) {
  static const char* const given = std::getenv("FERRULE_TEST_DTYPES");
  return given == nullptr ||
         ("," + std::string(given) + ",").find("," + std::string(dtype_name(dtype)) + ",") !=
             std::string::npos;
}

bool is_required_of_gpu(const Case& c) {
  const auto sparse =
      std::ranges::count_if(c.inputs, [](const Data& input) { return input.pattern != nullptr; });
  if (c.op->id == FERRULE_OP_MATMUL) return sparse < 2;
  return std::ranges::count(kNotOnDevices, c.op->name) == 0 &&
         (sparse == 0 || std::ranges::count(kOnlyDenseOnDevices, c.op->name) == 0);
}

bool only_compiles() { return std::getenv("FERRULE_TEST_ONLY_COMPILE") != nullptr; }

void note_decline(const Case& c, DType dtype, bool of_gradient, const std::string& reason) {
  ASSERT_FALSE(tests_native()) << reason;
  ++declines[reason];
  if (tests_gpu()) {
    EXPECT_TRUE(is_required_of_gpu(c) ? reason.find("got dtype float64, which") != std::string::npos
                                      : reason.find("it lacks this op") != std::string::npos)
        << reason;
    return;
  }
  const bool is_excused = std::ranges::any_of(
      kExcuses, [&](const char* words) { return reason.find(words) != std::string::npos; });
  EXPECT_FALSE(dtype == DType::kFloat32 && is_finite(c) && !is_excused &&
               is_required(c, of_gradient))
      << reason;
}

void note_taken() { ++taken; }

}  // namespace ferrule::test
