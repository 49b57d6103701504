#pragma once

#include "solvers/factors.h"

namespace ferrule::impl::solver {

// A matrix that is triangular in some order of its rows and columns is its own factor. Null for any
// other.
std::unique_ptr<const Factors> as_triangle(const Square& a);

}  // namespace ferrule::impl::solver
