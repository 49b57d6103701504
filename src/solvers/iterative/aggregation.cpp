// Nodes that are strongly linked form aggregates. On each, an orthonormal basis of the modes gives
// the columns of a tentative prolongation, and a step of Jacobi's method smooths those.
#include "solvers/iterative/aggregation.h"

#include <cmath>
#include <numeric>

#include "core/call.h"
#include "core/generated/ids.h"
#include "generated/products.h"
#include "solvers/iterative/vectors.h"

namespace ferrule::impl::solver {
namespace {

Array sparse_of(int64_t rows, int64_t cols, Nodes indptr, Nodes indices, Buffer<double> values) {
  Array matrix(View::row_major(values.data(), DType::kFloat64, {indptr[rows]}));
  matrix.set_pattern(Pattern::make({rows, cols}, std::move(indptr), std::move(indices)).get());
  matrix.memory = std::move(values).retyped<std::byte>();
  return matrix;
}

class Coarsening {
 public:
  Coarsening(const Context& context, const View& a, const Modes& modes)
      : context_(context),
        matrix_(a),
        a_(a.pattern->csr<int32_t>()),
        values_(a.as<double>()),
        modes_(modes),
        nodes_(static_cast<int32_t>(modes.node_starts.size() - 1)),
        threads_(threads_for(context, 4 * static_cast<double>(a_.nnz()))),
        roots_(a_.rows),
        node_of_row_(a_.rows),
        links_(a_.nnz()),
        link_counts_(nodes_),
        aggregates_(nodes_, -1) {
    parallel_ranges(threads_, nodes_, [&](int64_t node, int64_t end, int) {
      for (; node < end; ++node) {
        for (int32_t i = modes.node_starts[node]; i < modes.node_starts[node + 1]; ++i) {
          const int64_t diagonal = a_.find(i, i);
          roots_[i] = diagonal >= 0 && values_[diagonal] > 0 ? 1 / std::sqrt(values_[diagonal]) : 0;
          node_of_row_[i] = static_cast<int32_t>(node);
        }
      }
    });
    parallel_ranges(threads_, nodes_, [&](int64_t node, int64_t end, int) {
      for (std::vector<double> strengths; node < end; ++node)
        find_links(static_cast<int32_t>(node), strengths);
    });
    aggregate();
  }

  Array tentative(Modes& next) const {
    const int64_t k = modes_.count;
    const Nodes starts(count_ + 2, 0);
    for (const int32_t node : node_of_row_) ++starts[aggregates_[node] + 2];
    starts[1] = 0;
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    const Nodes rows(a_.rows);
    for (int32_t i = 0; i < a_.rows; ++i) {
      if (const int32_t own = aggregates_[node_of_row_[i]]; own >= 0) rows[starts[own + 1]++] = i;
    }
    const Buffer<double> bases(a_.rows * k);
    const Buffer<double> triangles(count_ * k * k);
    next = {Nodes(count_ + 1), k, {}};
    next.node_starts[0] = 0;
    const Threads threads = threads_for(context_, static_cast<double>(10 * a_.rows * k * k));
    parallel_ranges(threads, count_, [&](int64_t own, int64_t end, int) {
      for (; own < end; ++own) {
        next.node_starts[own + 1] =
            orthonormalise({&rows[starts[own]], rows.data() + starts[own + 1]}, bases.data(),
                           &triangles[own * k * k]);
      }
    });
    std::partial_sum(next.node_starts.begin(), next.node_starts.end(), next.node_starts.begin());
    const Nodes& firsts = next.node_starts;
    next.values = Buffer<double>(firsts[count_] * k);
    for (int64_t own = 0; own < count_; ++own)
      std::copy_n(&triangles[own * k * k], (firsts[own + 1] - firsts[own]) * k,
                  next.values.data() + firsts[own] * k);

    if (a_.rows * k > INT32_MAX) throw std::bad_alloc();
    Nodes indptr(a_.rows + 1);
    indptr[0] = 0;
    for (int64_t i = 0; i < a_.rows; ++i) {
      const int32_t own = aggregates_[node_of_row_[i]];
      indptr[i + 1] = indptr[i] + (own < 0 ? 0 : firsts[own + 1] - firsts[own]);
    }
    Nodes indices(indptr[a_.rows]);
    Buffer<double> values(indices.size());
    parallel_ranges(threads, a_.rows, [&](int64_t i, int64_t end, int) {
      for (; i < end; ++i) {
        for (int32_t c = 0; c < indptr[i + 1] - indptr[i]; ++c) {
          indices[indptr[i] + c] = firsts[aggregates_[node_of_row_[i]]] + c;
          values[indptr[i] + c] = bases[i * k + c];
        }
      }
    });
    return sparse_of(a_.rows, firsts[count_], std::move(indptr), std::move(indices),
                     std::move(values));
  }

  // I - w D^-1 A. With one mode and one row to a node, weak links move to the diagonal, which keeps
  // the coarse matrices of an anisotropic problem sparse.
  Array jacobi_step() const {
    const double weight = 4.0 / 3 / spectral_radius();
    const bool filters = modes_.count == 1 && nodes_ == a_.rows;
    Nodes indptr(a_.rows + 1);
    indptr[0] = 0;
    for (int64_t i = 0; i < a_.rows; ++i)
      indptr[i + 1] = filters ? indptr[i] + link_counts_[i] + 1 : a_.indptr[i + 1];
    Nodes indices(indptr[a_.rows] + 1);
    Buffer<double> values(indices.size());
    parallel_ranges(threads_, a_.rows, [&](int64_t first, int64_t end, int) {
      for (auto i = static_cast<int32_t>(first); i < end; ++i) {
        const double scale = -weight * roots_[i] * roots_[i];
        const std::span<const int32_t> strong = filters ? links(i) : std::span<const int32_t>();
        int32_t next = indptr[i];
        int32_t diagonal = -1;
        double lumped = 0;
        for (size_t passed = 0; const int32_t& j : std::span(a_.indices + a_.indptr[i],
                                                             a_.indices + a_.indptr[i + 1])) {
          const double value = scale * values_[&j - a_.indices];
          if (j == i) {
            diagonal = next;
          } else if (passed < strong.size() && strong[passed] == j) {
            ++passed;
          } else if (filters) {
            lumped += value * modes_.values[j];
            continue;
          }
          indices[next] = j;
          values[next++] = value;
        }
        values[diagonal] += 1 + (lumped != 0 && modes_.values[i] != 0
                                     ? std::clamp(lumped / modes_.values[i], -1.0, 1.0)
                                     : 0);
      }
    });
    return sparse_of(a_.rows, a_.rows, std::move(indptr), std::move(indices), std::move(values));
  }

 private:
  std::span<const int32_t> links(int32_t node) const {
    return {links_.data() + a_.indptr[modes_.node_starts[node]],
            static_cast<size_t>(link_counts_[node])};
  }

  // A link's strength is the sum of its entries' squares, once the diagonal is scaled to 1. Those
  // that are not far below a node's strongest are kept. A node's rows have one pattern, or else the
  // first counts.
  void find_links(int32_t node, std::vector<double>& strengths) const {
    const int32_t first = modes_.node_starts[node];
    const int32_t end = modes_.node_starts[node + 1];
    link_counts_[node] = 0;
    if (first == end) return;
    int32_t* found = links_.data() + a_.indptr[first];
    const int64_t length = a_.row_length(first);
    strengths.resize(std::max(strengths.size(), static_cast<size_t>(length)));
    size_t count = 0;
    double strongest = 0;
    for (int64_t at = 0; at < length; ++at) {
      const int32_t j = a_.indices[a_.indptr[first] + at];
      const int32_t other = node_of_row_[j];
      if (other == node) continue;
      if (count == 0 || found[count - 1] != other) found[count] = other, strengths[count++] = 0;
      for (int32_t i = first; i < end && a_.row_length(i) == length; ++i) {
        const double scaled = values_[a_.indptr[i] + at] * roots_[i] * roots_[j];
        strengths[count - 1] += scaled * scaled;
      }
      strongest = std::max(strongest, strengths[count - 1]);
    }
    const double share = end - first > 1 ? 0.05 : 0.2;
    constexpr double kNegligible = 1e-8;
    const double least = std::max(share * share * strongest, kNegligible);
    int32_t kept = 0;
    for (size_t i = 0; i < count; ++i) {
      found[kept] = found[i];
      kept += strengths[i] >= least ? 1 : 0;
    }
    link_counts_[node] = kept;
  }

  // A node whose neighbours are all free takes them. Each of the others then joins a neighbour, and
  // one without links is left to the smoother.
  void aggregate() {
    const auto is_free = [&](int32_t node) { return aggregates_[node] < 0; };
    for (int32_t node = 0; node < nodes_; ++node) {
      poll_if_long(node);
      if (!is_free(node) || links(node).empty() || !std::ranges::all_of(links(node), is_free))
        continue;
      for (const int32_t other : links(node)) aggregates_[other] = count_;
      aggregates_[node] = count_++;
    }
    Nodes joined(nodes_);
    parallel_ranges(threads_, nodes_, [&](int64_t first, int64_t end, int) {
      for (auto node = static_cast<int32_t>(first); node < end; ++node) {
        const auto taken =
            is_free(node) ? std::ranges::find_if_not(links(node), is_free) : links(node).end();
        joined[node] = aggregates_[taken == links(node).end() ? node : *taken];
      }
    });
    aggregates_ = std::move(joined);
  }

  // Gram and Schmidt's method on the modes at these rows. Returns how many are independent.
  int32_t orthonormalise(std::span<const int32_t> rows, double* bases, double* triangle) const {
    const int64_t k = modes_.count;
    std::fill_n(triangle, k * k, 0);
    const auto dot = [&](int64_t c, int64_t other) {
      double sum = 0;
      for (const int32_t i : rows) sum += bases[i * k + c] * bases[i * k + other];
      return sum;
    };
    int32_t rank = 0;
    for (int64_t c = 0; c < k; ++c) {
      for (const int32_t i : rows) bases[i * k + rank] = modes_.values[i * k + c];
      const double before = dot(rank, rank);
      for (int64_t earlier = 0; earlier < rank; ++earlier) {
        const double share = triangle[earlier * k + c] = dot(rank, earlier);
        for (const int32_t i : rows) bases[i * k + rank] -= share * bases[i * k + earlier];
      }
      const double after = rank == 0 ? before : dot(rank, rank);
      if (!(after > 1e-16 * before)) continue;
      const double length = triangle[rank * k + c] = std::sqrt(after);
      for (const int32_t i : rows) bases[i * k + rank] /= length;
      ++rank;
    }
    return rank;
  }

  // Of D^-1 A: Gershgorin's bound where that is the usual 2, and otherwise by the power method.
  double spectral_radius() const {
    const Vectors vectors(context_, a_.rows);
    const Buffer<double> x(a_.rows);
    const Buffer<double> y(a_.rows);
    parallel_ranges(threads_, a_.rows, [&](int64_t i, int64_t end, int) {
      for (; i < end; ++i) {
        double sum = 0;
        for (int32_t e = a_.indptr[i]; e < a_.indptr[i + 1]; ++e) sum += std::abs(values_[e]);
        y[i] = sum * roots_[i] * roots_[i];
        x[i] = noise(i, 0) * roots_[i];
      }
    });
    const double bound = vectors.largest(y);
    if (bound <= 2.05) return std::max(bound, 1.0);
    constexpr int kSteps = 6;  // They leave the estimate about a tenth short.
    double estimate = 1;
    for (int step = 0; step < kSteps; ++step) {
      multiply(context_, matrix_, x.data(), y.data());
      const double energy = vectors.dot(x, y);
      vectors.for_pieces([&](int64_t i, int64_t end) {
        for (; i < end; ++i) x[i] = y[i] * roots_[i] * roots_[i];
      });
      estimate = vectors.dot(x, y) / energy;
    }
    return estimate >= 1 ? std::min(bound, 1.1 * estimate) : bound;
  }

  const Context& context_;
  const View& matrix_;
  Csr<int32_t> a_;
  const double* values_;
  const Modes& modes_;
  int32_t nodes_;
  Threads threads_;
  Buffer<double> roots_;  // Of the diagonal's inverse.
  Nodes node_of_row_;
  Nodes links_;  // Those of a node start where its first row's entries do.
  Nodes link_counts_;
  Nodes aggregates_;
  int32_t count_ = 0;
};

// In a network with hubs, a smoothed column reaches most rows, and the coarse matrix would be
// dense.
bool stays_sparse(const Csr<int32_t>& a, const Csr<int32_t>& smoothed, int64_t modes) {
  constexpr double kMostAggregatesInRow = 20;
  double products = 0;
  for (int64_t i = 0; i < a.rows; ++i)
    products += static_cast<double>(a.row_length(i) * smoothed.row_length(i));
  return products <= kMostAggregatesInRow * static_cast<double>(modes * a.nnz());
}

}  // namespace

Modes Modes::of(const Square& a, const View& near_null) {
  constexpr int32_t kLargestNode = 8;
  std::vector<int32_t> starts = {0};
  starts.reserve(static_cast<size_t>(a.rows + 1));
  for (int32_t i = 1; i < a.rows; ++i) {
    const int32_t* row = a.indices + a.indptr[i];
    const bool is_alike = a.row_length(i) == a.row_length(i - 1) &&
                          row[0] == row[-a.row_length(i)] &&
                          std::equal(row - a.row_length(i), row, row);
    if (!is_alike || i - starts.back() == kLargestNode) starts.push_back(i);
  }
  starts.push_back(static_cast<int32_t>(a.rows));
  Modes modes{Nodes(std::ssize(starts)), 1, {}};
  std::ranges::copy(starts, modes.node_starts.begin());
  if (!near_null.is_absent()) {
    modes.count = near_null.shape[1];
    modes.values = Buffer<double>(near_null.size());
    std::copy_n(near_null.as<double>(), near_null.size(), modes.values.data());
    return modes;
  }
  if (std::ranges::all_of(starts, [&](int32_t start) { return start % starts[1] == 0; }))
    modes.count = starts[1];
  modes.values = Buffer<double>(a.rows * modes.count, modes.count == 1 ? 1 : 0);
  for (int64_t i = 0; modes.count > 1 && i < a.rows; ++i)
    modes.values[i * modes.count + i % modes.count] = 1;
  return modes;
}

Array find_prolongation(const Context& context, const View& a, Modes& modes) {
  const Modes own = std::move(modes);
  const Coarsening coarsening(context, a, own);
  Array tentative = coarsening.tentative(modes);
  if (tentative.pattern->cols() == 0) return tentative;
  Array smoothed = apply(context, id::kMatmul, {coarsening.jacobi_step(), tentative});
  const bool is_kept =
      !smoothed.pattern->wide() &&
      stays_sparse(a.pattern->csr<int32_t>(), smoothed.pattern->csr<int32_t>(), own.count);
  return std::move(is_kept ? smoothed : tentative);
}

}  // namespace ferrule::impl::solver
