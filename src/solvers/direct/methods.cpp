// The three factorizations of the native back end.
#include <numeric>

#include "solvers/direct/multifrontal.h"
#include "solvers/direct/triangle.h"
#include "solvers/orders/matching.h"

namespace ferrule::impl::solver {

// A pattern with its rows in another order.
struct Matched {
  Matched(const Context& context, const Square& a, Nodes order)
      : rows(std::move(order)), structure(context, permuted(a, rows)) {}

  static PatternRef permuted(const Square& a, const Nodes& rows) {
    Nodes indptr(a.rows + 1);
    Nodes indices(a.nnz());
    indptr[0] = 0;
    for (int64_t i = 0; const int32_t row : rows) {
      const int32_t* end =
          std::copy_n(a.indices + a.indptr[row], a.row_length(row), &indices[indptr[i]]);
      indptr[++i] = static_cast<int32_t>(end - indices.data());
    }
    return Pattern::make({a.rows, a.cols}, std::move(indptr), std::move(indices));
  }

  Nodes rows;
  Structure structure;
};

namespace {

// Refinement makes up for the growth that the first allows. The second is about the strictest
// under which a matrix that is not singular is sure to have a pivot.
constexpr Pivoting kSparse = {0.01, false};
constexpr Pivoting kSafe = {0.3, true};

std::unique_ptr<const Factors> cholesky(const Context& context, const Square& a) {
  return factorise_fronts(context, a, Kind::kCholesky, {});
}

template <const Pivoting& kPivoting>
std::unique_ptr<const Factors> ldlt(const Context& context, const Square& a) {
  return factorise_fronts(context, a, Kind::kLdlt, kPivoting);
}

// A matching spoils a symmetric pattern. There, as in a saddle point, it costs less to delay a weak
// pivot until a neighbour has strengthened it. A dense matrix pivots freely anyway.
bool needs_matching(const Context& context, const Square& a) {
  if (a.nnz() == a.rows * a.rows) return false;
  if (a.structure->is_symmetric()) return count_weak_diagonals(context, a, 0) > a.rows / 2;
  return count_weak_diagonals(context, a, kSparse.threshold) > 0;
}

template <const Pivoting& kPivoting>
std::unique_ptr<const Factors> lu(const Context& context, const Square& a) {
  if (auto triangle = as_triangle(a)) return triangle;
  if (!needs_matching(context, a)) return factorise_fronts(context, a, Kind::kLu, kPivoting);
  Nodes rows = match_rows(a);
  if (rows.size() == 0) return nullptr;
  std::shared_ptr<const Matched> matched;
  a.structure->matched.visit([&](const auto& kept) { matched = kept; });
  if (matched == nullptr || !std::ranges::equal(matched->rows, rows)) {
    auto replaced = matched = std::make_shared<const Matched>(context, a, std::move(rows));
    a.structure->matched.visit([&](auto& kept) { kept.swap(replaced); });
  }
  const Buffer<double> values(a.nnz());
  for (double* next = values.data(); const int32_t row : matched->rows)
    next = std::copy_n(a.values + a.indptr[row], a.row_length(row), next);
  auto factors =
      factorise_fronts(context, {matched->structure, values.data()}, Kind::kLu, kPivoting);
  if (factors == nullptr) return nullptr;
  factors->rows = Nodes(a.rows);
  std::ranges::transform(factors->analysis->order, factors->rows.data(),
                         [&](int32_t row) { return matched->rows[row]; });
  return factors;
}

}  // namespace

const Methods kNativeMethods = {
    .cholesky = cholesky, .ldlt = {ldlt<kSparse>, ldlt<kSafe>}, .lu = {lu<kSparse>, lu<kSafe>}};

}  // namespace ferrule::impl::solver
