// What the eigen back end has. An op joins it by a kernel and a row here.
#pragma once

#include "core/backend.h"

#include "generated/solve.h"

namespace ferrule::impl::eigen {

extern const Kernel solve;
extern const Kernel solve_both_ways;

constexpr Offer kOffers[] = {
    {&ops::solve, &solve},
    {&ops::solve_both_ways, &solve_both_ways},
};

}  // namespace ferrule::impl::eigen
