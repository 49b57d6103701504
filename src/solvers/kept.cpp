#include "solvers/kept.h"

#include <numeric>

namespace ferrule::impl::solver {
namespace {

constexpr size_t kMostPatterns = 16;
constexpr size_t kMostSolvers = 256;

using Patterns = std::array<std::shared_ptr<const KnownPattern>, kMostPatterns>;
using AllSolvers = std::array<std::shared_ptr<const Solvers>, kMostSolvers>;

// In both, the latest come first and the empty places last. What is taken off is freed only once
// the shelf is free.
constinit Shelf<Patterns> patterns;

struct SolverShelf {
  AllSolvers kept = {};
  std::array<double, kMostSolvers> dropped = {};  // Their fingerprints, in a ring.
  size_t drops = 0;
};
constinit Shelf<SolverShelf> solvers;

// With its transpose, its analysis and where its entries go, roughly.
int64_t bytes_of(const Pattern& pattern) { return 16 * pattern.nnz() + 48 * pattern.rows(); }

template <class Items, class Item>
Item put_first(Items& items, const Item& item) {
  const auto place =
      std::find(items.begin(), std::find(items.begin(), items.end() - 1, nullptr), item);
  std::rotate(items.begin(), place, place + 1);
  return std::exchange(items[0], item);
}

PatternRef full_pattern(int64_t n) {
  Buffer<int32_t> indptr(n + 1);
  Buffer<int32_t> indices(n * n);
  indptr[0] = 0;
  polled_for(0, n, static_cast<double>(n), [&](int64_t i) {
    indptr[i + 1] = static_cast<int32_t>((i + 1) * n);
    std::iota(&indices[i * n], indices.data() + (i + 1) * n, 0);
  });
  return Pattern::make({n, n}, std::move(indptr), std::move(indices));
}

PatternRef narrow_item(const Pattern& pattern, int64_t item) {
  if (!pattern.wide() && !pattern.extents().is_stack()) return PatternRef(&pattern);
  const int64_t n = pattern.cols();
  return with_csr(pattern, [&](const auto& csr) {
    const auto* starts = csr.indptr + item * n;
    Buffer<int32_t> indptr(n + 1);
    Buffer<int32_t> indices(starts[n] - starts[0]);
    for (int64_t i = 0; i <= n; ++i) indptr[i] = static_cast<int32_t>(starts[i] - starts[0]);
    polled_for(0, indices.size(), 1,
               [&](int64_t e) { indices[e] = static_cast<int32_t>(csr.indices[starts[0] + e]); });
    return Pattern::make({n, n}, std::move(indptr), std::move(indices));
  });
}

}  // namespace

KnownPattern::KnownPattern(PatternRef pattern)
    : pattern_(std::move(pattern)),
      structures_(
          static_cast<size_t>(pattern_->extents().is_stack() ? pattern_->extents().items : 1)) {}

std::shared_ptr<const KnownPattern> KnownPattern::of(const View& a) {
  Patterns candidates;
  patterns.visit([&](const Patterns& kept) { candidates = kept; });
  const int64_t n = a.logical_shape().back();
  const auto found = std::ranges::find_if(candidates, [&](const auto& known) {
    if (known == nullptr) return false;
    const Pattern& own = known->pattern();
    return a.is_sparse() ? own.same_as(*a.pattern)
                         : own.extents() == Extents{n, n} && own.nnz() == n * n;
  });
  auto known = found != candidates.end()
                   ? *found
                   : std::make_shared<const KnownPattern>(a.is_sparse() ? PatternRef(a.pattern)
                                                                        : full_pattern(n));
  const int64_t limit = cache_limit_bytes() / 4;
  if (limit == 0) return known;
  Patterns dropped;
  patterns.visit([&](Patterns& kept) {
    dropped[0] = put_first(kept, known);
    int64_t bytes = 0;
    for (size_t i = 1; i < kMostPatterns && kept[i] != nullptr; ++i) {
      bytes += bytes_of(kept[i]->pattern());
      if (bytes > limit) dropped[i] = std::move(kept[i]);
    }
  });
  return known;
}

const Structure& KnownPattern::structure(const Context& context, int64_t item) const {
  return *structures_[static_cast<size_t>(item)].get(
      [&] { return std::make_unique<const Structure>(context, narrow_item(*pattern_, item)); });
}

std::shared_ptr<const Solvers> find_solvers(const KnownPattern& known,
                                            const std::function<bool(const Solvers&)>& serves) {
  AllSolvers candidates;
  size_t count = 0;
  solvers.visit([&](const SolverShelf& shelf) {
    for (size_t i = 0; i < kMostSolvers && shelf.kept[i] != nullptr; ++i) {
      if (shelf.kept[i]->known.get() == &known) candidates[count++] = shelf.kept[i];
    }
  });
  for (const auto& candidate : std::span(candidates).first(count)) {
    if (!serves(*candidate)) continue;
    std::shared_ptr<const Solvers> dropped;
    solvers.visit([&](SolverShelf& shelf) { dropped = put_first(shelf.kept, candidate); });
    return candidate;
  }
  return nullptr;
}

void make_room(const KnownPattern& known) noexcept {
  AllSolvers dropped;
  solvers.visit([&, limit = cache_limit_bytes()](SolverShelf& shelf) {
    int64_t bytes = 0;
    size_t stay = 0;
    int room = known.room - 1;
    for (size_t i = 0; i < kMostSolvers && shelf.kept[i] != nullptr; ++i) {
      std::shared_ptr<const Solvers> item = std::move(shelf.kept[i]);
      // Nobody can find those whose pattern only they hold.
      const bool is_replaced =
          item->known.get() == &known ? room-- <= 0 : item->known.use_count() == 1;
      if (!is_replaced && bytes + item->bytes <= limit) {
        bytes += item->bytes;
        shelf.kept[stay++] = std::move(item);
        continue;
      }
      if (is_replaced) shelf.dropped[shelf.drops++ % kMostSolvers] = item->items[0]->fingerprint();
      dropped[i] = std::move(item);
    }
  });
}

int64_t most_bytes_kept(int64_t count) {
  const int64_t limit = cache_limit_bytes();
  return count > 1 || limit == 0 ? limit : std::max(limit, addressable_memory_bytes() / 4);
}

void keep(std::shared_ptr<const Solvers> fresh) noexcept {
  solvers.visit([&](SolverShelf& shelf) {
    if (const auto back = std::ranges::find(shelf.dropped, fresh->items[0]->fingerprint());
        back != shelf.dropped.end()) {
      *back = 0;
      ++fresh->known->room;
    }
    fresh = put_first(shelf.kept, fresh);
  });
}

void forget_all() noexcept {
  Patterns old_patterns;
  SolverShelf old_solvers;
  patterns.visit([&](Patterns& kept) { kept.swap(old_patterns); });
  solvers.visit([&](SolverShelf& shelf) { std::swap(shelf, old_solvers); });
}

}  // namespace ferrule::impl::solver
