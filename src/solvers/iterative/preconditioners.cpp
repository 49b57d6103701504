#include "solvers/iterative/preconditioners.h"

#include <cmath>

#include "solvers/iterative/vectors.h"

namespace ferrule::impl::solver {
namespace {

class Jacobi final : public Preconditioner {
 public:
  Jacobi(const Context& context, const Square& a, bool definite) : inverses_(a.rows) {
    a.for_ranges(context, [&](int64_t i, int64_t end, int) {
      for (; i < end; ++i) {
        const double diagonal = a.at(i, i);
        inverses_[i] = diagonal == 0 ? 1 : 1 / (definite ? std::abs(diagonal) : diagonal);
      }
    });
  }

  void apply(const Context& context, const double* r, double* z) const override {
    Vectors(context, inverses_.size()).for_pieces([&](int64_t first, int64_t end) {
      for (int64_t i = first; i < end; ++i) z[i] = inverses_[i] * r[i];
    });
  }
  int64_t bytes() const override { return inverses_.size() * int64_t{sizeof(double)}; }

 private:
  Buffer<double> inverses_;
};

// L D U on the matrix's own pattern (Meijerink and van der Vorst, Math. Comp. 31, 1977). If a pivot
// loses its sign or its size, it starts again with a heavier diagonal (Manteuffel, Math. Comp. 34,
// 1980).
class IncompleteFactors final : public Preconditioner {
 public:
  IncompleteFactors(const Square& a, bool definite)
      : pattern_(a), values_(a.nnz()), diagonals_(a.rows) {
    for (int64_t i = 0; i < a.rows; ++i) {
      if (a.at(i, i) == 0) {
        throw Unsolvable{
            cat("zero on the diagonal in row ", i),
            "none for the preconditioner 'ilu'; 'jacobi' and the direct methods take it"};
      }
      diagonals_[i] = static_cast<int32_t>(a.find(i, i));
    }
    for (int tries = 0; !factorise(a, tries == 0 ? 0 : std::ldexp(1, 2 * tries - 12)); ++tries) {
      if (tries == 40)
        throw Unsolvable{"a matrix whose incomplete factors break down",
                         "another preconditioner than 'ilu'"};
    }
    for (int64_t i = 0; definite && i < a.rows; ++i)
      values_[diagonals_[i]] = std::abs(values_[diagonals_[i]]);
  }

  void apply(const Context&, const double* r, double* z) const override {
    const int64_t n = pattern_.rows;
    const double cycles = 10 + static_cast<double>(pattern_.nnz()) / static_cast<double>(n);
    polled_for(0, n, cycles, [&](int64_t i) {
      double sum = r[i];
      for (int32_t e = pattern_.indptr[i]; e < diagonals_[i]; ++e)
        sum -= values_[e] * z[pattern_.indices[e]];
      z[i] = sum;
    });
    polled_for(0, n, cycles, [&](int64_t k) {
      const int64_t i = n - 1 - k;
      double sum = z[i] * values_[diagonals_[i]];
      for (int32_t e = pattern_.indptr[i + 1]; --e > diagonals_[i];)
        sum -= values_[e] * z[pattern_.indices[e]];
      z[i] = sum;
    });
  }
  int64_t bytes() const override {
    return (values_.size() + diagonals_.size()) * int64_t{sizeof(double)};
  }

 private:
  // The diagonal gets the inverse of D.
  bool factorise(const Square& a, double shift) const {
    constexpr double kSmallestShare = 1e-4;
    std::copy_n(a.values, a.nnz(), values_.data());
    const Buffer<int32_t> places(a.rows, -1);
    for (int64_t i = 0; i < a.rows; ++i) {
      const int32_t first = a.indptr[i];
      const int32_t end = a.indptr[i + 1];
      for (int32_t e = first; e < end; ++e) places[a.indices[e]] = e;
      double& pivot = values_[diagonals_[i]];
      pivot *= 1 + shift;
      double cycles = 20;
      for (int32_t e = first; e < diagonals_[i]; ++e) {
        const int32_t k = a.indices[e];
        const int32_t length = a.indptr[k + 1] - diagonals_[k];
        // A long row is searched, or else a full one would make the time quadratic.
        if (length > 16 * (end - e)) {
          for (int32_t own = e + 1; own < end; ++own) {
            if (const int64_t other = a.find(k, a.indices[own]); other >= 0)
              values_[own] -= values_[e] * values_[other];
          }
        } else {
          for (int32_t other = diagonals_[k] + 1; other < a.indptr[k + 1]; ++other) {
            if (const int32_t own = places[a.indices[other]]; own >= first)
              values_[own] -= values_[e] * values_[other];
          }
        }
        values_[e] *= values_[diagonals_[k]];
        cycles += 4.0 * std::min(length, 16 * (end - e));
      }
      poll(cycles);
      if (!(pivot / a.values[diagonals_[i]] > kSmallestShare && std::isfinite(pivot))) return false;
      pivot = 1 / pivot;
      for (int32_t e = diagonals_[i] + 1; e < end; ++e) values_[e] *= pivot;
    }
    return true;
  }

  Csr<int32_t> pattern_;
  Buffer<double> values_;
  Buffer<int32_t> diagonals_;
};

}  // namespace

std::unique_ptr<const Preconditioner> jacobi(const Context& context, const Square& a,
                                             bool definite) {
  return std::make_unique<Jacobi>(context, a, definite);
}

std::unique_ptr<const Preconditioner> incomplete_factors(const Square& a, bool definite) {
  return std::make_unique<IncompleteFactors>(a, definite);
}

}  // namespace ferrule::impl::solver
