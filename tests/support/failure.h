// Checks of errors, and of code that needs a process of its own.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "ferrule/ferrule.hpp"

namespace ferrule::test {

// Whether the exception in flight is an Error of this status whose message contains `text`.
testing::AssertionResult current_error_is(ferrule_status status, const char* text);

template <class Body>
testing::AssertionResult fails(ferrule_status status, const char* text, const Body& body) {
  try {
    body();
  } catch (...) {
    return current_error_is(status, text);
  }
  return testing::AssertionFailure() << "nothing was thrown";
}

#define EXPECT_ERROR(status, expression, text) \
  EXPECT_TRUE(::ferrule::test::fails(status, text, [&] { static_cast<void>(expression); }))
#define EXPECT_BAD_VALUE(expression, text) EXPECT_ERROR(FERRULE_INVALID_ARGUMENT, expression, text)
#define EXPECT_BAD_DTYPE(expression, text) EXPECT_ERROR(FERRULE_INVALID_DTYPE, expression, text)

using Environment = std::vector<std::pair<const char*, const char*>>;

// Runs `body` in a new process with only these of Ferrule's settings, and expects its checks to
// pass and its standard error to match the regular expression. The child runs the test from its
// start, so the test must not use the library before this call.
void in_new_process(const Environment& settings, const std::function<void()>& body,
                    const char* expected_output = "^$");

}  // namespace ferrule::test
