// The vector math functions and their bounds in spec/.
#pragma once

#include <ostream>
#include <vector>

#include "ferrule/ferrule.hpp"

namespace ferrule::test {

struct Function {
  const char* name;
  Call (*call)(const Tensor& x);
  // The C library's, if it has one. Otherwise the reference back end stands in, which the Python
  // tests compare with SciPy.
  long double (*exact)(long double);
  double ulps;
  // An error that is allowed whatever the result, given the dtype's epsilon and smallest number.
  double (*slack)(double x, double epsilon, double smallest) = nullptr;
};

const std::vector<Function>& functions();

inline void PrintTo(const Function& function, std::ostream* out) { *out << function.name; }

}  // namespace ferrule::test
