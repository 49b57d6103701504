// Selected inversion (Takahashi, Fagan and Chen, 1973; by blocks, Lin et al., ACM TOMS 37(4),
// 2011). From the roots down, each front gets the inverse Z on all its rows: on its rest from its
// parent, and then on its pivots from the last block to the first. With R the rows after a block K,
// and Y = U(K,K)^-1 U(K,R):
//
//   Z(R,K) = -Z(R,R) Y^T        Z(K,K) = U(K,K)^-1 D^-1 U(K,K)^-T - Y Z(R,K)
//
// That is twice the factorization's arithmetic. Workspace: a full square for each front whose
// children have not all taken their part.
#include "solvers/direct/inverse.h"

namespace ferrule::impl::solver {
namespace {

using Inverse = std::shared_ptr<const Buffer<double>>;

// Rows that are a power of two apart would evict one another.
int64_t stride_of(const Front& front) {
  return round_up(front.size(), 8) | (front.size() > 100 ? 8 : 0);
}

class Inversion {
 public:
  Inversion(const Team& team, const Front& front, const StoredFront& stored, double* z)
      : team_(team),
        front_(front),
        stored_(stored),
        z_{z, front.size(), front.size(), stride_of(front), 1} {}

  void take_rest(const int32_t* positions, const double* parent, int64_t parent_stride) const {
    const int64_t rest = front_.rest;
    for_ranges(rest, static_cast<double>(rest), [&](int64_t i, int64_t end, int) {
      for (; i < end; ++i) {
        const double* from = parent + positions[i] * parent_stride;
        double* to = z_.at(front_.pivots + i, front_.pivots);
        for (int64_t j = 0; j < rest; ++j) to[j] = from[positions[j]];
      }
    });
  }

  void run() const {
    const int64_t block = front_.pivots > 4 * kLargeBlock ? kLargeBlock : kSmallBlock;
    for (int64_t end = front_.pivots; end > 0; end -= block)
      invert({std::max<int64_t>(end - block, 0), end});
  }

 private:
  static constexpr int64_t kSmallBlock = 32;
  static constexpr int64_t kLargeBlock = 96;
  static constexpr int64_t kDepth = 256;

  const double* u(int64_t k) const {
    return stored_.sides[0] + packed_size(k, front_.size()) - k - 1;
  }

  template <class Body>
  void for_ranges(int64_t count, double cycles_each, const Body& body) const {
    count < kLargeBlock
        ? body(0, count, 0)
        : parallel_ranges(team_.for_cycles(cycles_each * static_cast<double>(count)), count, body);
  }

  // Sets y to -Y.
  void divide_rows(Range block, const Matrix<double>& y) const {
    constexpr int64_t kColumns = 64;
    const auto height = static_cast<double>(block.size());
    parallel_for(team_.for_cycles(height * height * static_cast<double>(y.cols) / 8),
                 divide_up(y.cols, kColumns), [&](int64_t part, int) {
                   const int64_t begin = part * kColumns;
                   const int64_t end = std::min(begin + kColumns, y.cols);
                   std::array<const double*, kLargeBlock> rows;
                   for (int64_t k = block.size(); k-- > 0;) {
                     double* row = y.at(k, 0);
                     const double* own = u(block.begin + k);
                     for (int64_t j = begin; j < end; ++j) row[j] = -own[block.end + j];
                     std::fill(row + end, row + round_up(end, 4), 0);
                     rows[static_cast<size_t>(k)] = row;
                     team_.kernels->combine(row, row, rows.data() + k + 1,
                                            own + block.begin + k + 1, block.size() - k - 1, begin,
                                            round_up(end, 4), 1);
                   }
                 });
  }

  // Sets Z(K,K) to its first term, a row at a time from the last.
  void invert_triangle(Range block) const {
    alignas(64) std::array<double, kLargeBlock * kLargeBlock> own;
    const int64_t size = block.size();
    const int64_t width = round_up(size, 4);
    std::fill_n(own.data(), size * width, 0);
    std::array<const double*, kLargeBlock> rows;
    for (int64_t k = size; k-- > 0;) {
      double* row = own.data() + k * width;
      const double* factors = u(block.begin + k) + block.begin;
      rows[static_cast<size_t>(k)] = row;
      team_.kernels->combine(row, row, rows.data() + k + 1, factors + k + 1, size - k - 1,
                             (k + 1) & -4, width, 1);
      double diagonal = stored_.inverses[block.begin + k];
      for (int64_t j = k + 1; j < size; ++j)
        diagonal -= factors[j] * (own[static_cast<size_t>(j * width + k)] = row[j]);
      row[k] = diagonal;
    }
    for (int64_t k = 0; k < size; ++k)
      std::copy_n(own.data() + k * width, size, z_.at(block.begin + k, block.begin));
  }

  void invert(Range block) const {
    invert_triangle(block);
    const int64_t height = block.size();
    const int64_t rest = front_.size() - block.end;
    if (rest == 0) return;
    Workspace& workspace = team_.workspaces[0];
    const int64_t width = round_up(rest, 8) | 8;
    const Matrix<double> y{workspace.rows.get(height * width), height, rest, width, 1};
    divide_rows(block, y);
    const int64_t panel = kTileVectors * team_.products->lanes;
    double* panels = workspace.columns.get(round_up(height, panel) * rest);
    for (int64_t k = 0; k < height; k += panel) {
      const int64_t count = std::min(panel, height - k);
      for (int64_t j = 0; j < rest; ++j) {
        for (int64_t i = 0; i < count; ++i) panels[k * rest + j * panel + i] = *y.at(k + i, j);
      }
    }
    const Matrix<double> beside = z_.block(block.end, block.begin, rest, height);
    const Threads threads = team_.for_cycles(static_cast<double>(rest * rest * height) / 6);
    parallel_for(threads, divide_up(rest, kLargeBlock), [&](int64_t part, int) {
      const int64_t first = part * kLargeBlock;
      const int64_t rows = std::min(kLargeBlock, rest - first);
      for (int64_t j = 0; j < rest; j += kDepth) {
        team_.products->tiles(
            {.a = z_.block(block.end + first, block.end + j, rows, std::min(kDepth, rest - j)),
             .c = beside.block(first, 0, rows, height),
             .b = panels + j * panel,
             .b_row_stride = panel,
             .b_panel_stride = rest * panel,
             .accumulate = j > 0,
             .prefetch = rest > kDepth});
      }
      for (int64_t k = 0; k < height; ++k) {
        double* row = z_.at(block.begin + k, block.end);
        for (int64_t i = first; i < first + rows; ++i) row[i] = *beside.at(i, k);
      }
    });
    const Matrix<double> corner = z_.block(block.begin, block.begin, height, height);
    for (int64_t j = 0; j < rest; j += kDepth / 4) {
      team_.products->tiles({.a = y.block(0, j, height, std::min(kDepth / 4, rest - j)),
                             .c = corner,
                             .b = beside.at(j, 0),
                             .b_row_stride = z_.row_stride,
                             .b_panel_stride = panel,
                             .accumulate = true,
                             .prefetch = false});
    }
    for (int64_t k = 0; k < height; ++k) {
      for (int64_t j = 0; j < k; ++j) *corner.at(k, j) = *corner.at(j, k);
    }
  }

  const Team& team_;
  const Front& front_;
  const StoredFront& stored_;
  Matrix<double> z_;
};

}  // namespace

void invert_at_entries(const Context& context, const Structure& structure,
                       const FrontalFactors& factors, double* inverse) {
  const Analysis& analysis = *factors.analysis;
  require_factor_memory(2 * factors.largest_front * factors.largest_front);
  const EntryMap& upper = analysis.entries(context, structure, 0);
  const EntryMap* lower =
      structure.is_symmetric() ? nullptr : &analysis.entries(context, structure, 1);
  const Threads threads = threads_for(context, (analysis.flops / 6 + 200.0 * analysis.size()) / 10);
  std::vector<Workspace> workspaces(static_cast<size_t>(threads.count));
  const Team all = team_for(context, threads, workspaces.data());
  std::vector<Inverse> of_parents(static_cast<size_t>(analysis.fronts.size()));

  const auto invert = [&](int32_t f, const Team& team) {
    const Front& front = analysis.fronts[f];
    poll(2 * front_cycles(front));
    const int64_t stride = stride_of(front);
    const Inverse z = std::make_shared<Buffer<double>>(front.size() * stride);
    const Inversion inversion(team, front, factors.fronts[f], z->data());
    if (const Inverse parent = std::move(of_parents[static_cast<size_t>(f)]))
      inversion.take_rest(&analysis.positions[front.rest_start], parent->data(),
                          stride_of(analysis.fronts[front.parent]));
    inversion.run();
    for (const EntryMap* map : {&upper, lower}) {
      for (int32_t k = 0; map != nullptr && k < front.pivots; ++k) {
        for (int32_t e = map->starts[front.first + k]; e < map->starts[front.first + k + 1]; ++e) {
          const auto [source, position] = map->entries[e];
          inverse[source] = (*z)[k * stride + position];
          if (lower == nullptr) inverse[structure.sources[source]] = inverse[source];
        }
      }
    }
    for (int32_t c = front.first_child; c >= 0; c = analysis.fronts[c].next_sibling)
      of_parents[static_cast<size_t>(c)] = z;
  };

  // Large fronts get all threads, one after the other. The subtrees below them are shared out.
  const Buffer<double> cycles(analysis.fronts.size(), 0);
  const Nodes sizes(analysis.fronts.size(), 1);
  double total = 0;
  for (int32_t f = 0; const Front& front : analysis.fronts) {
    (front.parent < 0 ? total : cycles[front.parent]) += cycles[f] += front_cycles(front);
    if (front.parent >= 0) sizes[front.parent] += sizes[f];
    ++f;
  }
  std::vector<int32_t> roots;
  for (auto f = static_cast<int32_t>(analysis.fronts.size()) - 1; f >= 0;) {
    if (threads > 1 && cycles[f] > total / (2 * threads)) {
      invert(f--, all);
    } else {
      roots.push_back(std::exchange(f, f - sizes[f]));
    }
  }
  std::ranges::sort(roots, std::greater(), [&](int32_t f) { return cycles[f]; });
  std::atomic<size_t> next = 0;
  parallel_for(threads, std::ssize(roots), [&](int64_t, int worker) {
    const int32_t root = roots[next++];
    for (int32_t f = root; f > root - sizes[root]; --f) invert(f, all.alone(worker));
  });
}

}  // namespace ferrule::impl::solver
