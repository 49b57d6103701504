// take, compress and from_dense: each row of the result is counted and then listed. What a plan
// keeps is where each entry comes from. Workspace: a count for each row; for columns, the sorted
// indices and, unless the matrix is much wider than it has entries, where each column starts among
// them.
#include "ops/sparse/select.h"

#include <numeric>
#include <span>
#include <vector>

#include "generated/movement.h"
#include "generated/sparse.h"
#include "native/sparse/entries.h"
#include "native/sparse/sets.h"
#include "ops/sparse/matrices.h"

namespace ferrule::impl {
namespace {

using Sources = Buffer<std::byte>;

// Gives the call the pattern whose rows have count(row) entries, which list(row, count, columns,
// sources) writes in order.
template <class Count, class List>
void list_rows(Call& call, double cycles, const Count& count, const List& list) {
  const int64_t rows = call.result_extents.all_rows();
  const Threads threads = threads_for(call.context, cycles);
  const Buffer<int64_t> starts(rows + 1);
  starts[0] = 0;
  parallel_ranges(threads, rows, [&](int64_t row, int64_t end, int) {
    for (; row < end; ++row) starts[row + 1] = count(row);
  });
  std::partial_sum(starts.begin(), starts.end(), starts.begin(), saturating_add);
  const int64_t nnz = starts[rows];
  with_index_type(is_wide_result(call, nnz), [&]<class Index>(Index) {
    require_memory(saturating_multiply(nnz, 2 * sizeof(Index) + item_bytes(call.result.dtype)));
    Buffer<Index> indptr(rows + 1);
    Buffer<Index> indices(nnz);
    Buffer<Index> sources(call.inputs[0].is_sparse() ? nnz : 0);
    std::copy(starts.begin(), starts.end(), indptr.data());
    parallel_ranges(threads, rows, [&](int64_t row, int64_t end, int) {
      for (; row < end; ++row) {
        list(row, starts[row + 1] - starts[row], indices.data() + starts[row],
             sources.data() + std::min(starts[row], sources.size()));
      }
    });
    call.state = std::make_shared<Sources>(std::move(sources).template retyped<std::byte>());
    call.found(Pattern::make(call.result_extents, std::move(indptr), std::move(indices)));
  });
}

Buffer<int64_t> positions_of(const SparseTake& take) {
  Buffer<int64_t> positions(take.indices.size());
  for (int64_t i = 0; i < positions.size(); ++i) positions[i] = take.position(i);
  return positions;
}

template <class Index>
void take_rows(Call& call, const SparseTake& take, const Csr<Index>& a) {
  const Buffer<int64_t> positions = positions_of(take);
  const Extents& extents = call.result_extents;
  const auto source_of = [&](int64_t row) {
    if (!extents.is_stack()) return positions[row];
    const int64_t item = row / extents.rows;
    return take.along == SparseTake::Along::kItems
               ? positions[item] * extents.rows + row % extents.rows
               : item * take.extent + positions[row % extents.rows];
  };
  const double mean_length = static_cast<double>(a.nnz()) / static_cast<double>(a.rows + 1);
  list_rows(
      call, static_cast<double>(extents.all_rows()) * (10 + mean_length),
      [&](int64_t row) { return a.row_length(source_of(row)); },
      [&]<class Out>(int64_t row, int64_t count, Out* columns, Out* sources) {
        const int64_t first = a.indptr[source_of(row)];
        std::copy_n(a.indices + first, count, columns);
        std::iota(sources, sources + count, static_cast<Out>(first));
      });
}

// Where each column of a matrix goes.
class ColumnTargets {
 public:
  ColumnTargets(const SparseTake& take, int64_t nnz)
      : columns_(positions_of(take)),
        targets_(columns_.size()),
        keeps_order_(std::ranges::is_sorted(columns_)) {
    std::iota(targets_.begin(), targets_.end(), 0);
    if (take.extent / 4 > nnz + columns_.size()) {
      polled_sort(targets_.size(), std::less(), [&](const auto& less) {
        std::ranges::sort(targets_, less, [&](int64_t target) { return columns_[target]; });
        std::ranges::sort(columns_, less);
      });
      keeps_order_ = keeps_order_ && std::ranges::is_sorted(targets_);
      return;
    }
    starts_ = Buffer<int64_t>(take.extent + 2, 0);
    for (const int64_t column : columns_) ++starts_[column + 2];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (int64_t j = 0; j < columns_.size(); ++j) targets_[starts_[columns_[j] + 1]++] = j;
  }

  // Whether ascending columns give ascending targets.
  bool keeps_order() const { return keeps_order_; }

  std::span<const int64_t> of(int64_t column) const {
    if (starts_.size() > 0) return {&targets_[starts_[column]], &targets_[starts_[column + 1]]};
    const auto [first, last] = std::equal_range(columns_.begin(), columns_.end(), column);
    return {&targets_[first - columns_.begin()], &targets_[last - columns_.begin()]};
  }

 private:
  Buffer<int64_t> columns_;
  Buffer<int64_t> targets_;  // Sorted by column.
  Buffer<int64_t> starts_;
  bool keeps_order_;
};

template <class Index>
void take_columns(Call& call, const SparseTake& take, const Csr<Index>& a) {
  const ColumnTargets targets(take, a.nnz());
  list_rows(
      call, 8 * static_cast<double>(a.nnz() + a.rows),
      [&](int64_t row) {
        int64_t count = 0;
        for (int64_t e = a.indptr[row]; e < a.indptr[row + 1]; ++e)
          count += std::ssize(targets.of(a.indices[e]));
        return count;
      },
      [&]<class Out>(int64_t row, int64_t count, Out* columns, Out* sources) {
        int64_t next = 0;
        for (int64_t e = a.indptr[row]; next < count; ++e) {
          for (const int64_t target : targets.of(a.indices[e])) {
            columns[next] = static_cast<Out>(target);
            sources[next++] = static_cast<Out>(e);
          }
        }
        if (targets.keeps_order() || std::is_sorted(columns, columns + count)) return;
        std::vector<std::pair<Out, Out>> pairs(static_cast<size_t>(count));
        for (size_t i = 0; i < pairs.size(); ++i) pairs[i] = {columns[i], sources[i]};
        polled_sort(count, std::less(), [&](const auto& less) { std::ranges::sort(pairs, less); });
        for (size_t i = 0; i < pairs.size(); ++i) std::tie(columns[i], sources[i]) = pairs[i];
      });
}

void prepare_take(Call& call) {
  if (!call.awaits_pattern) return;
  const SparseTake take(call);
  with_csr(*call.inputs[0].pattern, [&](const auto& a) {
    take.along == SparseTake::Along::kColumns ? take_columns(call, take, a)
                                              : take_rows(call, take, a);
  });
}

void gather(const Call& call) {
  gather_entries(call.context, call.inputs[0], call.state_as<Sources>().data(), call.result);
}

void take(const Call& call) {
  const SparseTake take(call);
  if (take.along != SparseTake::Along::kSets) return gather(call);
  apply_into(call.result.values(), with_own_kernels(call.context), id::kTake,
             {call.inputs[0].values(), take.indices}, TakeParams{take.axis});
}

// The listing loops of these two write each candidate and then step on if it stays, since a branch
// on that would be mispredicted.
void prepare_compress(Call& call) {
  const Array mask = contiguous(call.context, call.inputs[1]);
  const auto* keep = mask.as<uint8_t>();
  with_csr(*call.inputs[0].pattern, [&](const auto& a) {
    list_rows(
        call, 2 * static_cast<double>(a.nnz() + 4 * a.rows),
        [&](int64_t row) {
          return a.row_length(row) - std::count(keep + a.indptr[row], keep + a.indptr[row + 1], 0);
        },
        [&]<class Out>(int64_t row, int64_t count, Out* columns, Out* sources) {
          for (int64_t e = a.indptr[row], next = 0; next < count; next += keep[e++] != 0) {
            columns[next] = static_cast<Out>(a.indices[e]);
            sources[next] = static_cast<Out>(e);
          }
        });
  });
}

void prepare_from_dense(Call& call) {
  const View& x = call.inputs[0];
  const View rows = x.axes(0, x.rank() - 1);
  const int64_t cols = x.shape.back();
  const int64_t stride = x.strides.back();
  with_float_type(x.dtype, [&]<class T>(T zero) {
    list_rows(
        call, 2 * static_cast<double>(x.size()),
        [&](int64_t row) {
          const T* elements = cols > 0 ? &rows.at<T>(row) : nullptr;
          int64_t count = 0;
          for (int64_t j = 0; j < cols; ++j) count += elements[j * stride] != zero;
          return count;
        },
        [&]<class Out>(int64_t row, int64_t count, Out* columns, Out*) {
          const T* elements = count > 0 ? &rows.at<T>(row) : nullptr;
          for (int64_t j = 0, next = 0; next < count; next += elements[j++ * stride] != zero)
            columns[next] = static_cast<Out>(j);
        });
  });
}

}  // namespace

const Kernel native::sparse_take = {.prepare = prepare_take, .run = impl::take};
const Kernel native::compress = {.prepare = prepare_compress, .run = gather};
const Kernel native::from_dense = {.prepare = prepare_from_dense, .run = [](const Call& call) {
                                     sample_dense(call.context, call.inputs[0], call.result);
                                   }};

}  // namespace ferrule::impl
