// FERRULE_TEST_BACKEND puts another back end in the place of native, with falling through
// forbidden. What it declines is counted and shown. If it is not usable here, all is skipped,
// unless FERRULE_TEST_NO_SKIPS is set.
//
// FERRULE_TEST_DTYPES lists the dtypes to test, if not all. FERRULE_TEST_ONLY_COMPILE is for a
// stand-in driver. FERRULE_TEST_MOST_ELEMENTS leaves out cases with a larger input, for an
// emulator.
#pragma once

#include "ops/suite.h"

namespace ferrule::test {

const std::string& tested_backend();
inline bool tests_native() { return tested_backend() == "native"; }

// Where its tensors are.
Device tested_device();
bool is_tested(DType dtype);
bool only_compiles();

// Counts the case, or its gradient, as declined. That fails the test if the back end must take it.
void note_decline(const Case& c, DType dtype, bool of_gradient, const std::string& reason);
void note_taken();

bool is_required_of_gpu(const Case& c);

}  // namespace ferrule::test
