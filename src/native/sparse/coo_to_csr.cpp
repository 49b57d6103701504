// Triplets are sorted by row with a stable counting sort, and then by column within those rows that
// need it. A single call moves the values along; a plan keeps where each entry's triplets are.
// Workspace: up to three indices a triplet and one a row, beside that of distribute.
#include "native/sparse/coo_to_csr.h"

#include <atomic>
#include <numeric>
#include <vector>

#include "generated/sparse.h"
#include "native/sparse/distribute.h"
#include "native/sparse/entries.h"
#include "native/sparse/rows.h"
#include "native/sparse/sets.h"
#include "native/sparse/sort_rows.h"
#include "ops/sparse/coo_to_csr.h"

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
  constexpr int64_t kBlock = 256;  // Tested without a branch.
  std::atomic<bool> ascending{true};
  const auto test = [&](int64_t first, int64_t end, int) {
    for (; first < end && ascending.load(std::memory_order_relaxed); first += kBlock) {
      Index descents = 0;
      for (int64_t t = first, stop = std::min(end, first + kBlock); t < stop; ++t)
        descents |= Index{rows[t] + Index{cols[t] >= cols[t + 1]} > rows[t + 1]};
      if (descents != 0) ascending = false;
    }
  };
  test(0, std::min(kBlock, count - 1), 0);  // Most that are not show it at once.
  if (ascending)
    parallel_ranges(threads_for(context, static_cast<double>(count) / 2), count - 1, test);
  return ascending;
}

// The pattern of triplets that are in order, and without duplicates.
template <class Index>
PatternRef as_they_are(const Context& context, const Extents& extents, const Index* rows,
                       const Index* cols, int64_t count) {
  Buffer<Index> indptr(extents.all_rows() + 1);
  Buffer<Index> indices(count);
  indptr[0] = 0;
  const Threads threads = threads_for(context, static_cast<double>(count + extents.all_rows()));
  parallel_ranges(threads, extents.all_rows(),
                  [&, ends = indptr.data() + 1](int64_t row, int64_t end, int) {
                    const int64_t first = std::lower_bound(rows, rows + count, row) - rows;
                    const int64_t last = std::lower_bound(rows, rows + count, end) - rows;
                    std::fill(ends + row, ends + end, static_cast<Index>(first));
                    for (int64_t t = first; t < last; ++t)
                      ends[rows[t]] = static_cast<Index>(t + 1);
                    std::inclusive_scan(ends + row, ends + end, ends + row,
                                        [](Index a, Index b) { return std::max(a, b); });
                    std::copy(cols + first, cols + last, indices.data() + first);
                  });
  return Pattern::make(extents, std::move(indptr), std::move(indices));
}

// The pattern without repeated columns, and Sources::firsts. Part i of the rows has repeats[i]
// before it.
template <class Index>
PatternRef merge_duplicates(Threads threads, const Extents& extents, const Csr<Index>& sorted,
                            const std::vector<int64_t>& repeats, Buffer<Index>& firsts) {
  const int64_t parts = std::ssize(repeats) - 1;
  const int64_t nnz = sorted.nnz() - repeats.back();
  Buffer<Index> indptr(sorted.rows + 1);
  Buffer<Index> indices(nnz);
  firsts = Buffer<Index>(nnz + 1);
  parallel_for(threads, parts, [&](int64_t part, int) {
    int64_t row = balanced_row_start(sorted, parts, part);
    int64_t entry = sorted.indptr[row] - repeats[static_cast<size_t>(part)] - 1;
    for (const int64_t end = balanced_row_start(sorted, parts, part + 1); row < end; ++row) {
      Index column = -1;
      Index first = 0;
      for (Index at = sorted.indptr[row]; at < sorted.indptr[row + 1]; ++at) {
        poll_if_long(at);
        const bool is_new = std::exchange(column, sorted.indices[at]) != sorted.indices[at];
        entry += is_new;
        firsts[entry] = first = is_new ? at : first;
        indices[entry] = column;
      }
      indptr[row + 1] = static_cast<Index>(entry + 1);
    }
  });
  indptr[0] = 0;
  firsts[nnz] = static_cast<Index>(sorted.nnz());
  return Pattern::make(extents, std::move(indptr), std::move(indices));
}

// value(at) is that of the triplet at this place in the sorted order.
template <class T, class Index, class Value>
void add_duplicates(const Context& context, const Buffer<Index>& firsts, const Value& value,
                    T* out) {
  const int64_t entries = firsts.size() - 1;
  const Threads threads = threads_for(context, 2 * static_cast<double>(firsts[entries]));
  parallel_ranges(threads, entries, [&](int64_t begin, int64_t end, int) {
    for (int64_t e = begin; e < end; ++e) {
      double sum = value(firsts[e]);
      for (int64_t at = firsts[e] + 1; at < firsts[e + 1]; ++at) sum += value(at);
      out[e] = static_cast<T>(sum);
    }
  });
}

template <class Index>
Buffer<std::byte> without_duplicates(const Call& call, const Buffer<std::byte>& sorted,
                                     const Buffer<Index>& firsts) {
  return with_float_type(call.result.dtype, [&]<class T>(T) {
    Buffer<T> sums(firsts.size() - 1);
    const T* values = reinterpret_cast<const T*>(sorted.data());
    add_duplicates(call.context, firsts, [=](int64_t at) { return values[at]; }, sums.data());
    return std::move(sums).template retyped<std::byte>();
  });
}

template <class Index>
void find_entries(Call& call, const View& given_rows, const View& given_cols, const View& values) {
  const Context& context = call.context;
  const Extents& extents = call.result_extents;
  const Array row_array = as_indices<Index>(context, given_rows);
  const Array col_array = as_indices<Index>(context, given_cols);
  const Index* rows = row_array.as<Index>();
  const Index* cols = col_array.as<Index>();
  const int64_t count = row_array.size();
  require_memory(saturating_multiply(extents.all_rows(), 2 * sizeof(Index)));
  const auto sources = std::make_shared<Sources<Index>>();
  call.state = sources;
  if (count == 0 || is_canonical(context, rows, cols, count))
    return call.found(as_they_are(context, extents, rows, cols, count));
  Buffer<Index> indptr(extents.all_rows() + 1);
  Buffer<Index> indices(count);
  const bool moves_values = call.is_one_off && values.rank() == 1 && values.is_contiguous();
  Buffer<std::byte> moved(moves_values ? count * item_bytes(values.dtype) : 0);
  sources->order = Buffer<Index>(moves_values ? 0 : count);
  const Cargo cargo = moves_values ? Cargo{item_bytes(values.dtype), values.data, moved.data()}
                                   : Cargo{sizeof(Index), nullptr, sources->order.data()};
  distribute<Index>(
      context, {count, extents.all_rows(), rows, cols, {}, indptr.data(), indices.data(), cargo});
  const Csr<Index> by_row{extents.all_rows(), extents.cols, indptr.data(), indices.data()};
  const Threads threads = threads_for(context, static_cast<double>(count));
  const int64_t parts = balanced_task_count(threads);
  std::vector<int64_t> repeats(static_cast<size_t>(parts + 1));
  parallel_for(threads, parts, [&](int64_t part, int) {
    repeats[static_cast<size_t>(part + 1)] =
        sort_rows(context.isa, indptr.data(), balanced_row_start(by_row, parts, part),
                  balanced_row_start(by_row, parts, part + 1), indices.data(), cargo);
  });
  std::partial_sum(repeats.begin(), repeats.end(), repeats.begin());
  const PatternRef pattern =
      repeats.back() == 0 ? Pattern::make(extents, std::move(indptr), std::move(indices))
                          : merge_duplicates(threads, extents, by_row, repeats, sources->firsts);
  if (!moves_values) return call.found(pattern);
  if (repeats.back() > 0) moved = without_duplicates(call, moved, sources->firsts);
  call.found_all(pattern, std::move(moved));
}

template <class T, class Index>
void gather_values(const Context& context, const View& values, const Sources<Index>& sources,
                   const View& out) {
  if (sources.order.size() == 0) return copy_view(context, values, out.values());
  if (sources.firsts.size() == 0)
    return gather_entries(context, values, reinterpret_cast<const std::byte*>(sources.order.data()),
                          out);
  const auto value = [from = values.as<T>(), stride = values.strides[0],
                      order = sources.order.data()](int64_t at) {
    return from[order[at] * stride];
  };
  add_duplicates(context, sources.firsts, value, out.as<T>());
}

}  // namespace

void find_triplets(Call& call, const View& rows, const View& cols, const View& values) {
  with_index_type(has_wide_result(call, rows, cols),
                  [&]<class Index>(Index) { find_entries<Index>(call, rows, cols, values); });
}

void add_triplets(const Call& call, const View& values, const View& out) {
  for_each_set(call.context, out.sets(), 2 * static_cast<double>(out.size()),
               std::array<View, 2>{values, out},
               [&](const Context& context, const View& from, const View& to) {
                 with_types(to, [&]<class T, class Index>(T, const Csr<Index>&) {
                   gather_values<T>(context, from, call.state_as<Sources<Index>>(), to);
                 });
               });
}

const Kernel native::coo_to_csr = {
    .prepare =
        [](Call& call) { find_triplets(call, call.inputs[0], call.inputs[1], call.inputs[2]); },
    .run = [](const Call& call) { add_triplets(call, call.inputs[2], call.result); }};

}  // namespace ferrule::impl
