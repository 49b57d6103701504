// A cycle smooths, corrects from the next coarser level, and smooths back. The coarse matrices are
// P^T A P, by the library's sparse products, and the last is factorised.
#include <optional>

#include "core/call.h"
#include "generated/products.h"
#include "native/sparse/transpose.h"
#include "solvers/factors.h"
#include "solvers/iterative/aggregation.h"
#include "solvers/iterative/preconditioners.h"
#include "solvers/iterative/smoother.h"
#include "solvers/iterative/vectors.h"

namespace ferrule::impl::solver {
namespace {

class Multigrid final : public Preconditioner {
 public:
  Multigrid(const Context& given, const Square& finest, const View& near_null) {
    constexpr int64_t kCoarsest = 500;
    const Context context = with_own_kernels(given);
    Modes modes = Modes::of(finest, near_null);
    Array a(finest.view());
    while (a.pattern->rows() > kCoarsest) {
      Level& level = levels_.emplace_back(context, a);
      const Array p = find_prolongation(context, a, modes);
      if (p.pattern->cols() == 0 || p.pattern->cols() > a.pattern->rows() / 10 * 9) return;
      const Array r = sparse_transposed(context, p);
      Array coarse =
          impl::apply(context, id::kMatmul, {r, impl::apply(context, id::kMatmul, {a, p})});
      if (coarse.pattern->wide()) throw std::bad_alloc();
      level.up = Rows(context, p);
      level.down = Rows(context, r);
      // A second visit keeps the count of iterations from growing with the levels, where it is
      // cheap.
      level.visits_twice =
          levels_.size() > 1 && 3 * coarse.size() <= a.size() && coarse.pattern->rows() > kCoarsest;
      a = std::move(coarse);
      if (context.log_level >= LogLevel::kDebug)
        log_line(cat("solve: multigrid level ", levels_.size(), " has ", a.pattern->rows(),
                     " rows and ", a.size(), " entries"));
    }
    factorise(context, a);
  }

  void apply(const Context& context, const double* r, double* z) const override {
    cycle(context, 0, r, z);
  }

  int64_t bytes() const override {
    int64_t total = factors_ ? factors_->bytes() : 0;
    for (const Level& level : levels_) total += level.smoother.bytes() + 2 * level.up.bytes();
    return total;
  }

 private:
  struct Level {
    Level(const Context& context, const View& a) : rows(a.pattern->rows()), smoother(context, a) {}

    int64_t rows;
    Smoother smoother;
    Rows up;  // From the next level, if there is one.
    Rows down;
    bool visits_twice = false;
  };

  // A singular matrix with solutions, as in a problem with free edges alone, gets a heavier
  // diagonal here. Otherwise the rounding of a right-hand side would be magnified along its null
  // vectors.
  void factorise(const Context& context, const View& a) {
    constexpr double kLargestGain = 1e8;
    const Structure& structure = coarsest_.emplace(context, PatternRef(a.pattern));
    const Buffer<double> values(a.size());
    const Square square(structure, values.data());
    std::copy_n(a.as<double>(), a.size(), values.data());
    const Block probe(square.rows, 1);
    for (const double shift : {1e-12, 1e-3}) {
      probe.values.fill(0);
      for (int64_t i = 0; i < square.rows; ++i) {
        values[square.find(i, i)] *= 1 + shift;
        *probe.row(i) = square.at(i, i) * (1 + noise(i, 0));
      }
      factors_ = kNativeMethods.lu[0](context, square);
      if (factors_ == nullptr) continue;
      factors_->solve(context, probe, false);
      if (std::ranges::all_of(probe.values, [](double x) { return std::abs(x) < kLargestGain; }))
        return;
    }
    if (factors_ == nullptr) singular("so is multigrid's coarsest one");
  }

  void cycle(const Context& context, size_t depth, const double* b, double* x) const {
    if (depth == levels_.size()) {
      const Block block(coarsest_->by_rows.rows, 1);
      block.values.fill(0);
      for (int64_t i = 0; i < block.rows; ++i) *block.row(i) = b[i];
      factors_->solve(context, block, false);
      for (int64_t i = 0; i < block.rows; ++i) x[i] = *block.row(i);
      return;
    }
    const Level& level = levels_[depth];
    const Buffer<double> residual(level.rows);
    level.smoother.forward(context, b, x, residual.data());
    if (const int64_t rows = level.down.count(); rows > 0) {
      const Buffer<double> coarse_b(rows);
      const Buffer<double> coarse_x(rows);
      level.down.multiply(context, residual.data(), coarse_b.data(), false);
      cycle(context, depth + 1, coarse_b.data(), coarse_x.data());
      if (level.visits_twice) {
        levels_[depth + 1].smoother.find_residual(context, coarse_b.data(), coarse_x.data(),
                                                  residual.data());
        cycle(context, depth + 1, residual.data(), coarse_b.data());
        Vectors(context, rows).combine(coarse_x, 1, coarse_b, 1);
      }
      level.up.multiply(context, coarse_x.data(), x, true);
    }
    level.smoother.backward(context, b, x, residual.data());
  }

  std::vector<Level> levels_;
  std::optional<Structure> coarsest_;
  std::unique_ptr<const Factors> factors_;
};

}  // namespace

std::unique_ptr<const Preconditioner> multigrid(const Context& context, const Square& a,
                                                const View& near_null) {
  return std::make_unique<Multigrid>(context, a, near_null);
}

}  // namespace ferrule::impl::solver
