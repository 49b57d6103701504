// Substitution, a row at a time, for a block of right-hand sides. Workspace: that block in float64.
#include "ops/solve/solve.h"
#include "solvers/checks.h"
#include "solvers/columns.h"
#include "solvers/solver.h"

namespace ferrule::impl {
namespace solver {
namespace {

constexpr int64_t kWidest = 8;

template <class T, class Index>
struct Triangle {
  // Calls body(entry) for those beside the diagonal, from the farthest on, and returns the
  // diagonal.
  template <class Body>
  double visit_row(int64_t i, const Body& body) const {
    const int64_t step = is_lower ? 1 : -1;
    const int64_t end = is_lower ? csr.indptr[i + 1] : csr.indptr[i] - 1;
    int64_t e = is_lower ? csr.indptr[i] : csr.indptr[i + 1] - 1;
    for (; e != end && (csr.indices[e] - i) * step < 0; e += step) body(csr.indices[e], value(e));
    return has_unit_diagonal ? 1 : e != end && csr.indices[e] == i ? value(e) : 0;
  }
  double value(int64_t e) const { return values[e * stride]; }

  void check() const {
    for (int64_t i = 0; i < csr.rows; ++i) {
      const double diagonal =
          visit_row(i, [&](int64_t j, double value) { check_finite(i, j, value); });
      check_finite(i, i, diagonal);
      if (diagonal == 0) singular(cat("row ", i, " has zero on the diagonal"));
    }
  }

  // False if the matrix may be at fault for a solution that is not finite.
  template <size_t kWidth>
  bool substitute(std::span<const Side> sides) const {
    const Buffer<std::array<double, kWidth>> x(csr.rows);
    bool is_finite = true;
    polled_for(0, csr.rows,
               20 + kWidth * static_cast<double>(csr.nnz() - csr.indptr[0]) /
                        static_cast<double>(csr.rows),
               [&](int64_t k) {
                 const int64_t i = is_lower ? k : csr.rows - 1 - k;
                 std::array<double, kWidth> sums = {};
                 for (size_t c = 0; c < std::min(kWidth, sides.size()); ++c)
                   sums[c] = sides[c].b.at<T>(i);
                 const double diagonal = visit_row(i, [&](int64_t j, double value) {
                   for (size_t c = 0; c < kWidth; ++c) sums[c] -= value * x[j][c];
                 });
                 for (size_t c = 0; c < kWidth; ++c) sums[c] /= diagonal;
                 x[i] = sums;
                 is_finite &= std::isfinite(sums[0]) && std::isfinite(diagonal);
                 for (size_t c = 0; c < std::min(kWidth, sides.size()); ++c)
                   sides[c].x.at<T>(i) = static_cast<T>(sums[c]);
               });
    return is_finite;
  }

  Csr<Index> csr;
  const T* values;
  int64_t stride;
  bool is_lower;
  bool has_unit_diagonal;
};

template <class T, class Index>
void solve_all(const Call& call, const Csr<Index>& csr) {
  const View& a = call.inputs[0];
  const auto params = call.params.as<SolveTriangularParams>();
  Dims batch = a.logical_shape();
  batch.resize(batch.size() - 2);
  const int64_t n = csr.cols;
  const int64_t patterns = csr.rows / n;
  const auto triangle = [&](int64_t number) {
    return Triangle<T, Index>{{n, n, csr.indptr + number % patterns * n, csr.indices},
                              a.as<T>() + a.axes(0, a.rank() - 1).offset_of(number / patterns),
                              a.strides.back(),
                              params.lower,
                              params.unit_diagonal};
  };
  const View result = as_columns(call, call.result);
  const Columns b(as_columns(call, call.inputs[1]).broadcast_to(result.shape), batch);
  const Columns x(result, batch);
  const int64_t count = product(batch);
  const int64_t blocks = divide_up(x.each(), kWidest);
  const int64_t cycles_each = csr.nnz() / patterns + 10 * n;
  const double cycles = static_cast<double>(cycles_each) * static_cast<double>(count * x.each());
  std::atomic<bool> is_finite = true;
  parallel_for(threads_for(call.context, cycles), count * blocks, [&](int64_t task, int) {
    SmallVector<Side, kWidest> sides;
    for (int64_t j = task % blocks * kWidest; j < x.each() && sides.size() < kWidest; ++j)
      sides.push_back({b.at(task / blocks, j), x.at(task / blocks, j)});
    const std::span some(sides.begin(), sides.end());
    const auto own = triangle(task / blocks);
    if (!(some.size() == 1 ? own.template substitute<1>(some)
                           : own.template substitute<kWidest>(some)))
      is_finite = false;
  });
  for (int64_t number = 0; !is_finite && number < count; ++number) {
    try {
      triangle(number).check();
    } catch (const Unsolvable& why) {
      why.raise(call.input_name(0), batch, number);
    }
  }
}

}  // namespace
}  // namespace solver

const Kernel native::solve_triangular = {
    .run =
        [](const Call& call) {
          with_float_type(call.dtype, [&]<class T>(T) {
            with_csr(*call.inputs[0].pattern,
                     [&](const auto& csr) { solver::solve_all<T>(call, csr); });
          });
        },
    .any_result_strides = true};

}  // namespace ferrule::impl
