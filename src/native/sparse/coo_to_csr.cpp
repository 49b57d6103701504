// Triplets are sorted by row with a stable counting sort, and then by column within those rows that
// need it. What a plan keeps is where each entry's triplets are.
// Workspace: up to three indices a triplet and one a row.
#include "ops/sparse/coo_to_csr.h"

#include <array>
#include <atomic>
#include <functional>
#include <span>
#include <tuple>
#include <vector>

#include "core/counting_sort.h"
#include "native/sparse/rows.h"
#include "native/sparse/sets.h"

namespace ferrule::impl {
namespace {

template <class Index>
struct Sources {
  Buffer<Index> order;  // The triplets by place; empty if that is how they came.
  Buffer<Index>
      firsts;  // Where each entry starts in `order`, and the end; empty without duplicates.
};

// A contiguous vector of this index type.
template <class Index>
Array as_indices(const Context& context, const View& given) {
  if (given.dtype == dtype_of<Index>()) return contiguous(context, given);
  Array converted = Array::dense(dtype_of<Index>(), given.shape);
  for (int64_t t = 0; t < given.shape[0]; ++t)
    converted.as<Index>()[t] = static_cast<Index>(index_at(given, t));
  return converted;
}

template <class Index>
bool is_canonical(const Context& context, const Index* rows, const Index* cols, int64_t count) {
  std::atomic<bool> ascending{true};
  const int threads = threads_for(context, static_cast<double>(count));
  parallel_ranges(threads, count - 1, [&](int64_t t, int64_t end, int) {
    for (; t < end && ascending.load(std::memory_order_relaxed); ++t) {
      const bool ascends =
          (rows[t] < rows[t + 1]) | ((rows[t] == rows[t + 1]) & (cols[t] < cols[t + 1]));
      if (!ascends) ascending = false;
    }
  });
  return ascending;
}

// Up to this length, counting the columns before each one beats a sort, whose branches mispredict.
constexpr int64_t kLongestRanked = 64;

// Sorts a row by column, and equal columns by triplet. Returns whether there are any such.
template <class Index>
bool sort_row(Index* columns, Index* order, int64_t length,
              std::vector<std::pair<Index, Index>>& pairs) {
  if (std::adjacent_find(columns, columns + length, std::greater_equal()) == columns + length)
    return false;
  pairs.resize(static_cast<size_t>(length));
  if (length <= kLongestRanked) {
    for (Index i = 0; i < length; ++i) {
      Index rank = 0;
      for (Index j = 0; j < static_cast<Index>(length); ++j) {
        rank += columns[j] - (j < i) < columns[i];  // An equal column counts if it came earlier.
      }
      pairs[static_cast<size_t>(rank)] = {columns[i], order[i]};
    }
  } else {
    for (size_t i = 0; i < pairs.size(); ++i) pairs[i] = {columns[i], order[i]};
    std::ranges::sort(pairs);
  }
  for (size_t i = 0; i < pairs.size(); ++i) std::tie(columns[i], order[i]) = pairs[i];
  return std::adjacent_find(columns, columns + length) != columns + length;
}

// Drops repeated columns in place, and returns Sources::firsts.
template <class Index>
Buffer<Index> merge_duplicates(int64_t rows, Index* indptr, Index* indices) {
  const Index count = indptr[rows];
  Buffer<Index> firsts(int64_t{count} + 1);
  Index entries = 0;
  Index at = 0;
  for (int64_t row = 0; row < rows; ++row) {
    for (; at < indptr[row + 1]; ++at) {
      if (entries > indptr[row] && indices[at] == indices[entries - 1]) continue;
      firsts[entries] = at;
      indices[entries++] = indices[at];
    }
    indptr[row + 1] = entries;
  }
  firsts[entries] = count;
  return firsts;
}

template <class Index>
void find_entries(Call& call) {
  const Context& context = call.context;
  const Array row_array = as_indices<Index>(context, call.inputs[0]);
  const Array col_array = as_indices<Index>(context, call.inputs[1]);
  const Index* rows = row_array.as<Index>();
  const Index* cols = col_array.as<Index>();
  const int64_t count = row_array.size();
  const Dims shape{call.result_extents.all_rows(), call.result_extents.cols};
  require_memory(saturating_multiply(shape[0], 2 * sizeof(Index)));
  Buffer<Index> indptr(shape[0] + 1);
  Buffer<Index> indices(count);
  const auto sources = std::make_shared<Sources<Index>>();
  if (count == 0 || is_canonical(context, rows, cols, count)) {
    std::fill(indptr.begin(), indptr.end(), Index{0});
    for (int64_t t = 0; t < count; ++t) indptr[rows[t] + 1] = static_cast<Index>(t + 1);
    for (int64_t row = 0; row < shape[0]; ++row)
      indptr[row + 1] = std::max(indptr[row + 1], indptr[row]);
    std::copy_n(cols, count, indices.data());
  } else {
    Index* order = (sources->order = Buffer<Index>(count)).data();
    counting_sort(
        context, count, shape[0], indptr.data(), [&](int64_t t) { return rows[t]; },
        [&](int64_t t, int64_t end, const auto& claim) {
          // Prefetching a batch lets its cache misses overlap.
          for (std::array<Index, 64> positions; t < end;) {
            const std::span batch(positions.data(), std::min<size_t>(positions.size(), end - t));
            for (int64_t ahead = t; Index& position : batch) {
              position = claim(rows[ahead++]);
              __builtin_prefetch(indices.data() + position, 1);
              __builtin_prefetch(order + position, 1);
            }
            for (const Index position : batch) {
              indices[position] = cols[t];
              order[position] = static_cast<Index>(t++);
            }
          }
        });
    std::atomic<bool> duplicates{false};
    const Csr<Index> by_row{shape[0], shape[1], indptr.data(), indices.data()};
    parallel_rows(threads_for(context, 4 * static_cast<double>(count)), by_row,
                  [&](int64_t row, int64_t end, int) {
                    std::vector<std::pair<Index, Index>> pairs;
                    bool found = false;
                    for (; row < end; ++row) {
                      found |= sort_row(indices.data() + indptr[row], order + indptr[row],
                                        by_row.row_length(row), pairs);
                    }
                    if (found) duplicates = true;
                  });
    if (duplicates) sources->firsts = merge_duplicates(shape[0], indptr.data(), indices.data());
  }
  call.state = sources;
  call.found(Pattern::make(call.result_extents, std::move(indptr), std::move(indices)));
}

template <class T, class Index>
void gather_values(const Context& context, const View& values, const Sources<Index>& sources,
                   const View& out) {
  if (sources.order.size() == 0) return copy_view(context, values, out.values());
  const int threads = threads_for(context, 2 * static_cast<double>(values.size()));
  parallel_ranges(threads, out.size(), [&](int64_t begin, int64_t end, int) {
    const auto value = [from = values.as<T>(), stride = values.strides[0],
                        order = sources.order.data()](int64_t at) {
      return from[order[at] * stride];
    };
    T* result = out.as<T>();
    if (sources.firsts.size() == 0) {
      for (int64_t e = begin; e < end; ++e) result[e] = value(e);
      return;
    }
    for (int64_t e = begin; e < end; ++e) {
      double sum = value(sources.firsts[e]);
      for (int64_t at = sources.firsts[e] + 1; at < sources.firsts[e + 1]; ++at) sum += value(at);
      result[e] = static_cast<T>(sum);
    }
  });
}

void prepare(Call& call) {
  with_index_type(has_wide_result(call), [&]<class Index>(Index) { find_entries<Index>(call); });
}

void run(const Call& call) {
  for_each_set(call.context, call.result.sets(), 2 * static_cast<double>(call.result.size()),
               std::array<View, 2>{call.inputs[2], call.result},
               [&](const Context& context, const View& values, const View& out) {
                 with_types(out, [&]<class T, class Index>(T, const Csr<Index>&) {
                   gather_values<T>(context, values, call.state_as<Sources<Index>>(), out);
                 });
               });
}

}  // namespace

const Kernel native::coo_to_csr = {.prepare = prepare, .run = run};

}  // namespace ferrule::impl
