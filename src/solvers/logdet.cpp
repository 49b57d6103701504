// The kernels of logdet and of its gradient, which share Cholesky's factors with each other and
// with solve.
#include <numbers>

#include "solvers/direct/inverse.h"
#include "solvers/matrices.h"
#include "solvers/system.h"

namespace ferrule::impl {
namespace solver {
namespace {

template <class Body>
void for_each_factors(const Call& call, const SquareBatch& matrices, const Body& body) {
  matrices.solve({.dtype = call.dtype, .method = Method::kCholesky}, nullptr, {},
                 [&](const Context& context, int64_t number, const Solver& solver) {
                   const auto& system = static_cast<const System&>(solver);
                   with_float_type(call.dtype, [&]<class T>(T) {
                     body(context, number, system,
                          static_cast<const FrontalFactors&>(system.factors()),
                          call.result.as<T>());
                   });
                 });
}

// The product of the pivots is kept as a fraction and an exponent, so that one logarithm will do.
double log_determinant(const FrontalFactors& factors, const Scaling& scaling) {
  double fraction = 1;
  int64_t exponent = 0;
  for (const StoredFront& front : factors.fronts) {
    for (const double inverse : std::span(front.inverses, static_cast<size_t>(front.eliminated))) {
      fraction *= inverse;
      if (fraction > 0x1p-200 && fraction < 0x1p200) continue;
      const int excess = exponent_of(fraction);
      fraction = shifted(fraction, -excess);
      exponent += excess;
    }
  }
  for (const int shift : scaling.rows) exponent += 2 * int64_t{shift};
  const int excess = exponent_of(fraction * std::numbers::sqrt2);
  return 0 - (std::log(shifted(fraction, -excess)) +
              static_cast<double>(exponent + excess) * std::numbers::ln2);
}

void run_logdet(const Call& call) {
  const SquareBatch matrices(call);
  if (matrices.count() == 0) {
    std::memset(call.result.data, 0,
                static_cast<size_t>(call.result.size() * item_bytes(call.dtype)));
    return;
  }
  for_each_factors(call, matrices,
                   [&]<class T>(const Context&, int64_t number, const System& system,
                                const FrontalFactors& factors, T* out) {
                     out[number] = static_cast<T>(log_determinant(factors, system.scaling()));
                   });
}

void run_inverse(const Call& call) {
  const SquareBatch matrices(call);
  for_each_factors(call, matrices,
                   [&]<class T>(const Context& context, int64_t number, const System& system,
                                const FrontalFactors& factors, T* out) {
                     const Buffer<double> scaled(system.matrix().nnz());
                     const Square inverse(*system.matrix().structure, scaled.data());
                     invert_at_entries(context, *inverse.structure, factors, scaled.data());
                     const Buffer<int>& exponents = system.scaling().rows;
                     inverse.for_ranges(context, [&, first = out + matrices.first_entry(number)](
                                                     int64_t i, int64_t end, int) {
                       for (T* next = first + inverse.indptr[i]; i < end; ++i)
                         inverse.for_row(i, [&](int64_t j, double value) {
                           *next++ = static_cast<T>(shifted(value, exponents[i] + exponents[j]));
                         });
                     });
                   });
}

}  // namespace
}  // namespace solver

const Kernel native::logdet = {.run = solver::run_logdet};
const Kernel native::inverse_entries = {.run = solver::run_inverse};

}  // namespace ferrule::impl
