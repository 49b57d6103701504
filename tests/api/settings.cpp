// Back ends, contexts, the environment and the log.
#include "support/data.h"
#include "support/failure.h"

namespace ferrule::test {
namespace {

Call small_call() { return op::relu(filled({2, 3}, 1)); }

Report report_of(const Context& context) {
  small_call().with(context).run();
  return last_run();
}

TEST(Dispatch, FallsThroughAndReportsWhy) {
  const Report report = report_of({.backends = "cuda, HIP ,reference,native", .strict = false});
  EXPECT_EQ(report.backend, "reference");
  EXPECT_EQ(report.threads, 1);
  EXPECT_EQ(report.declined,
            "relu: back end 'cuda' declined: the tensors are on the CPU; see to_device\n"
            "relu: back end 'hip' declined: the tensors are on the CPU; see to_device");
  const Report next = report_of({.threads = 3, .backends = "native", .isa = "baseline"});
  EXPECT_EQ(next.backend + " " + next.isa + " " + next.declined,
            "native " + instruction_sets().back() + " ");
  EXPECT_EQ(next.threads, 3);
}

TEST(Dispatch, FailsWhenNoPermittedBackEndAccepts) {
  const char* reason = "relu: back end 'cuda' declined: the tensors are on the CPU; see to_device";
  EXPECT_ERROR(FERRULE_DECLINED, report_of({.backends = "cuda"}), reason);
  EXPECT_ERROR(FERRULE_DECLINED, report_of({.backends = "cuda,native", .strict = true}), reason);
  ferrule_tensor on_device = filled({2}, 1).descriptor();
  on_device.device_type = FERRULE_CUDA;
  EXPECT_BAD_VALUE(op::relu(filled({2}, 1)).into(Tensor(on_device)),
                   "'out': got a tensor on cuda:0");
  on_device.device_type = 7;
  EXPECT_BAD_VALUE(relu(Tensor(on_device)), "'x': got device type 7");
}

TEST(Dispatch, RefusesUnknownSettings) {
  EXPECT_BAD_VALUE(report_of({.backends = "native,fast"}),
                   "back end: got 'fast', expected one of native, reference, mkl");
  EXPECT_BAD_VALUE(report_of({.backends = "native,eigen:sparse"}), "only on the first of several");
  EXPECT_BAD_VALUE(report_of({.isa = "mmx"}), "instruction set: got 'mmx', expected one of ");
  EXPECT_BAD_VALUE(report_of({.threads = -1}), "threads: got -1, expected 1 to 1024");
  EXPECT_BAD_VALUE(report_of({.threads = 1025}), "threads: got 1025");
}

TEST(Dispatch, ListsWhatIsUsable) {
  EXPECT_EQ(backends(FERRULE_OP_TO_DENSE), (std::vector<std::string>{"native", "reference"}));
  const bool is_arm = instruction_sets().back() == "neon";
  EXPECT_TRUE(is_arm || instruction_sets().back() == "baseline");
  EXPECT_EQ(report_of({.backends = "native", .isa = is_arm ? "sve" : "avx512"}).isa,
            instruction_sets().front());
}

TEST(Settings, DefaultsChangeOnlyWhereAskedAndWholeOrNotAtAll) {
  in_new_process({}, [] {
    EXPECT_EQ(last_run().backend, "");
    set_default_context({.threads = 5});
    set_default_context({.strict = true});
    EXPECT_BAD_VALUE(set_default_context({.threads = 7, .isa = "mmx"}), "got 'mmx'");
    const Context context = default_context();
    EXPECT_EQ(context.threads, 5);
    EXPECT_EQ(context.backends, FERRULE_DEFAULT_BACKENDS);
    EXPECT_EQ(context.isa, instruction_sets().front());
    EXPECT_EQ(context.strict, true);
  });
}

TEST(Settings, ComeFromTheEnvironment) {
  const Environment settings = {{"FERRULE_BACKENDS", " HIP, reference,hip"},
                                {"FERRULE_STRICT", "1"},
                                {"FERRULE_ISA", "Baseline\r"},
                                {"FERRULE_LOG", ""},
                                {"FERRULE_NUM_THREADS", "7 "},
                                {"OMP_NUM_THREADS", "3"}};
  in_new_process(settings, [] {
    const Context context = default_context();
    EXPECT_EQ(context.backends + " " + context.isa, "hip,reference " + instruction_sets().back());
    EXPECT_EQ(context.threads, 7);
    EXPECT_ERROR(FERRULE_DECLINED, small_call().run(), "back end 'hip' declined");
    EXPECT_EQ(report_of({.strict = false}).backend, "reference");
    // Sorting a matrix is no op of the caller's.
    EXPECT_EQ(csr(1, 2, {0, 2}, {1, 1}, {1, 2}).nnz(), 1);
  });
}

TEST(Settings, OpenMpsThreadCountIsAFallback) {
  in_new_process({{"OMP_NUM_THREADS", "37,2"}}, [] { EXPECT_EQ(default_context().threads, 37); });
  in_new_process({{"OMP_NUM_THREADS", "many"}}, [] { EXPECT_GE(default_context().threads, 1); });
}

TEST(Settings, ABadVariableIsNamed) {
  const Environment bad = {{"FERRULE_NUM_THREADS", "0"}, {"FERRULE_NUM_THREADS", "2x"},
                           {"FERRULE_STRICT", "yes"},    {"FERRULE_ISA", "mmx"},
                           {"FERRULE_BACKENDS", "fast"}, {"FERRULE_LOG", "loud"}};
  for (const auto& setting : bad) {
    in_new_process({setting}, [&] {
      const std::string message = setting.first + (": got '" + std::string(setting.second)) + "'";
      EXPECT_BAD_VALUE(small_call().run(), message.c_str());
    });
  }
}

TEST(Log, SaysMoreAtEachLevel) {
  const auto run = [] { report_of({.threads = 2, .backends = "cuda,native", .isa = "baseline"}); };
  const std::string start =
      "^ferrule: relu: back end 'cuda' declined: the tensors are on the CPU; see to_device\n"
      "ferrule: relu: ran on native, \\w+, 2 threads";
  const std::string inputs = R"(; x float64 \[2, 3\] by \[3, 1\])";
  in_new_process({}, run);
  in_new_process({{"FERRULE_LOG", "info"}}, run, (start + "\n$").c_str());
  in_new_process({{"FERRULE_LOG", "debug"}}, run, (start + inputs + "\n$").c_str());
  in_new_process({{"FERRULE_LOG", "trace"}}, run, (start + inputs + "; [0-9.e+]+ us\n$").c_str());
}

}  // namespace
}  // namespace ferrule::test
