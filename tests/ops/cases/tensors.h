// Dense tensors that many groups of cases share.
#pragma once

#include "ops/suite.h"

namespace ferrule::test {

inline const Data kAbsent = {.role = Role::kAbsent};

// Elements in (-1, 1) as ones in (low, high).
Data within(Data data, double low, double high);

// Ranks 0 to 5, every layout and remainder of a vector, NaN and infinity, and sizes that are worth
// threads.
void for_each_tensor(Cases& c, const std::function<void(const Data&)>& add);

// A few of those, for an op that shares its loop with one that gets them all.
void for_some_tensors(Cases& c, const std::function<void(const Data&)>& add);

}  // namespace ferrule::test
