// What can be said of a matrix from its entries. A check that fails throws Unsolvable, and `user`
// then ends the message, as in " for the method 'cg'".
#pragma once

#include <cmath>

#include "solvers/square.h"

namespace ferrule::impl::solver {

struct Survey {
  // Within the rounding of that dtype.
  bool is_symmetric(DType dtype) const;

  double smallest = HUGE_VAL;  // Of the magnitudes that are not zero.
  double largest = 0;
  double asymmetry = 0;  // Relative. It is exact only as long as it may be rounding.
  bool has_empty_row = false;
  bool has_positive_diagonal = true;
};

// Fails unless all entries are finite.
Survey survey(const Context& context, const Square& a);

void check_finite(int64_t row, int64_t column, double value);
// Fails at a row or a column of zeros.
void check_lines(const Square& a, const Survey& seen);
void check_symmetric(const Square& a, const Survey& seen, DType dtype, const std::string& user);
void check_positive_diagonal(const Square& a, const Survey& seen, const std::string& user);
[[noreturn]] void not_definite(const std::string& cause, const std::string& user);

// Fails if the rows of a connected block all sum to zero, as those of a graph's Laplacian do, or
// its columns. Such a matrix is meant to be singular, whatever the dtype's rounding has made of its
// diagonal.
void check_sums(const Context& context, const Square& a, const Survey& seen, DType dtype);

}  // namespace ferrule::impl::solver
