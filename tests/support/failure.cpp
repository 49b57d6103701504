#include "support/failure.h"

#include <cstdlib>
#include <iostream>

#ifndef _WIN32
#include <unistd.h>
#endif

namespace ferrule::test {
namespace {

// Null removes it.
void set_variable(const char* name, const char* value) {
#ifdef _WIN32
  _putenv_s(name, value == nullptr ? "" : value);
#else
  value == nullptr ? unsetenv(name) : setenv(name, value, 1);
#endif
}

[[noreturn]] void run_child(const Environment& settings, const std::function<void()>& body) {
  for (const char* name : {"FERRULE_BACKENDS", "FERRULE_CACHE_MB", "FERRULE_ISA", "FERRULE_LOG",
                           "FERRULE_NUM_THREADS", "FERRULE_STRICT", "OMP_NUM_THREADS"}) {
    set_variable(name, nullptr);
  }
  for (const auto& [name, value] : settings) set_variable(name, value);
#ifndef _WIN32
  alarm(300);  // A hang ends as a failure.
#endif
  const auto& result = *testing::UnitTest::GetInstance()->current_test_info()->result();
  body();
  // GoogleTest prints nothing in a child.
  for (int i = 0; i < result.total_part_count(); ++i) std::cerr << result.GetTestPartResult(i);
  std::_Exit(result.Failed() ? 1 : 0);
}

}  // namespace

testing::AssertionResult current_error_is(ferrule_status status, const char* text) {
  try {
    throw;
  } catch (const Error& error) {
    if (error.status() == status && std::string(error.what()).find(text) != std::string::npos) {
      return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "got status " << error.status() << ": " << error.what();
  }
}

void in_new_process(const Environment& settings, const std::function<void()>& body,
                    const char* expected_output) {
  testing::GTEST_FLAG(death_test_style) = "threadsafe";
  EXPECT_EXIT(run_child(settings, body), testing::ExitedWithCode(0), expected_output);
}

}  // namespace ferrule::test
