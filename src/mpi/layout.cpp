#include "mpi/layout.h"

#include <numeric>

namespace ferrule::mpi::impl {
namespace {

// Calls use(is in the halo block, place among all entries, place in the block, count).
template <class Use>
void for_each_run(const Layout& layout, const Use& use) {
  int64_t own = 0;
  int64_t halo = 0;
  const auto own_until = [&](int64_t end) {
    use(false, own + halo, own, end - own);
    own = end;
  };
  const auto halo_until = [&](int64_t end) {
    use(true, own + halo, halo, end - halo);
    halo = end;
  };
  for (int64_t i = 0; i < std::ssize(layout.boundary); ++i) {
    if (layout.below[i] > 0) {
      own_until(layout.own.indptr[layout.boundary[i]]);
      halo_until(halo + layout.below[i]);
    }
    if (halo < layout.halo.indptr[i + 1]) {
      own_until(layout.own.indptr[layout.boundary[i] + 1]);
      halo_until(layout.halo.indptr[i + 1]);
    }
  }
  own_until(layout.own.nnz());
}

template <bool kDivides>
void copy_runs(const Layout& layout, const Tensor& values, const Layout::Blocks& blocks) {
  const auto copy = [&]<class T>(T* all) {
    T* const own = blocks.own.data<T>();
    T* const halo = blocks.halo.data<T>();
    for_each_run(layout, [=](bool is_halo, int64_t place, int64_t in_block, int64_t count) {
      T* const block = (is_halo ? halo : own) + in_block;
      kDivides ? std::copy_n(all + place, count, block) : std::copy_n(block, count, all + place);
    });
  };
  values.dtype() == DType::kFloat32 ? copy(values.data<float>()) : copy(values.data<double>());
}

// Makes the two blocks, and returns how many of the halo's columns each rank owns.
Positions divide_pattern(const Pattern& all, Layout& layout) {
  const int64_t rows = layout.own_rows();
  const int64_t first = layout.first_col();
  const int64_t width = layout.own_cols();
  const auto is_own = [&](int64_t entry) {
    return all.indices[entry] >= first && all.indices[entry] < first + width;
  };
  const Indices own_starts(rows + 1, all.nnz());
  own_starts.set(0, 0);
  for (int64_t row = 0, count = 0; row < rows; ++row) {
    for (int64_t entry = all.indptr[row]; entry < all.indptr[row + 1]; ++entry)
      count += is_own(entry) ? 1 : 0;
    if (count - own_starts[row] < all.indptr[row + 1] - all.indptr[row])
      layout.boundary.push_back(row);
    own_starts.set(row + 1, count);
  }
  if (std::ssize(layout.boundary) > rows / 2) {
    layout.boundary.resize(rows);
    std::iota(layout.boundary.begin(), layout.boundary.end(), 0);
  }

  const Indices own_columns(own_starts[rows], width);
  const Indices others(all.nnz() - own_columns.size(), layout.cols.back());
  for (int64_t entry = 0, own = 0, end = all.nnz(); entry < end; ++entry) {
    is_own(entry) ? own_columns.set(own++, all.indices[entry] - first)
                  : others.set(entry - own, all.indices[entry]);
  }
  layout.own = Pattern(own_starts, own_columns, width);

  const Indices halo_starts(std::ssize(layout.boundary) + 1, others.size());
  halo_starts.set(0, 0);
  layout.below.resize(layout.boundary.size());
  for (int64_t i = 0; i < std::ssize(layout.boundary); ++i) {
    const int64_t end = all.indptr[layout.boundary[i] + 1] - own_starts[layout.boundary[i] + 1];
    for (int64_t entry = halo_starts[i]; entry < end && others[entry] < first; ++entry)
      ++layout.below[i];
    halo_starts.set(i + 1, end);
  }
  Numbering numbering({others}, layout.cols.back());
  layout.halo = Pattern(halo_starts, numbering.apply(others), std::ssize(numbering.columns));
  layout.halo_columns = std::move(numbering.columns);

  Positions counts;
  for (int rank = 0; rank < layout.world->size; ++rank) {
    counts.push_back(std::ranges::lower_bound(layout.halo_columns, layout.cols[rank + 1]) -
                     std::ranges::lower_bound(layout.halo_columns, layout.cols[rank]));
  }
  return counts;
}

}  // namespace

std::shared_ptr<Layout> make_layout(const std::shared_ptr<World>& world, const char* op,
                                    const Tensor& rows, const Split& row_split,
                                    const Split& col_split) {
  std::shared_ptr<Layout> layout;
  Positions counts;
  world->together(op, [&] {
    layout = std::make_shared<Layout>();
    layout->world = world;
    layout->name =
        cat("pattern ", world->agreements, ' ', Shape{row_split.back(), col_split.back()});
    layout->rows = row_split;
    layout->cols = col_split;
    counts = divide_pattern(Pattern(rows), *layout);
  });
  layout->nnz = world->total(layout->entries());
  const Route requests = route_of(*world, op, counts);
  const Tensor asked =
      send(*world, op, requests, [&] { return Tensor::from(layout->halo_columns); });
  world->together(op, [&] {
    layout->route = requests.reversed();
    layout->sent_rows.assign(asked.data<int64_t>(), asked.data<int64_t>() + row_count(asked));
    for (int64_t& row : layout->sent_rows) row -= layout->first_col();
  });
  return layout;
}

Indices Layout::spread_halo_indptr() const {
  Indices starts(own_rows() + 1, halo.nnz());
  for (int64_t row = 0, before = 0; row < starts.size(); ++row) {
    starts.set(row, halo.indptr[before]);
    if (before < std::ssize(boundary) && boundary[before] == row) ++before;
  }
  return starts;
}

Indices Layout::whole_indptr() const {
  const Indices others = spread_halo_indptr();
  Indices starts(others.size(), entries());
  for (int64_t row = 0; row < starts.size(); ++row) starts.set(row, own.indptr[row] + others[row]);
  return starts;
}

Indices Layout::whole_indices() const {
  Indices columns(entries(), cols.back());
  const int64_t first = first_col();
  for_each_run(*this, [&](bool is_halo, int64_t place, int64_t in_block, int64_t count) {
    for (int64_t i = 0; i < count; ++i)
      columns.set(place + i, is_halo ? halo_columns[halo.indices[in_block + i]]
                                     : first + own.indices[in_block + i]);
  });
  return columns;
}

const Pattern& Layout::whole() {
  if (!kept_whole)
    kept_whole = world->size == 1 ? own : Pattern(whole_indptr(), whole_indices(), cols.back());
  return *kept_whole;
}

Layout::Blocks Layout::divide(const Tensor& values) const {
  if (halo.nnz() == 0) return {values, values.slice(0, 0, 0)};
  Blocks blocks{Tensor::empty({own.nnz()}, values.dtype()),
                Tensor::empty({halo.nnz()}, values.dtype())};
  copy_runs<true>(*this, values, blocks);
  return blocks;
}

Tensor Layout::join(const Blocks& values) const {
  if (halo.nnz() == 0) return values.own;
  Tensor all = Tensor::empty({entries()}, values.own.dtype());
  copy_runs<false>(*this, all, values);
  return all;
}

Layout& layout_of(const Where& where, const Matrix& matrix) {
  if (!matrix) where.bad_value("got a default-made Matrix, which holds nothing");
  return *Access::layout(matrix);
}

Tensor values_of(const World& world, const Where& where, const Matrix& matrix) {
  const Layout& layout = layout_of(where, matrix);
  if (layout.world.get() != &world) where.bad_value("got a matrix on another Communicator");
  const Tensor& values = matrix.values();
  require_dense(where, values, 1, 1);
  if (values.dtype() != DType::kFloat32 && values.dtype() != DType::kFloat64) {
    where.fail(FERRULE_INVALID_DTYPE, "got values of dtype ", dtype_name(values.dtype()),
               ", expected float32 or float64");
  }
  if (row_count(values) != layout.entries())
    where.bad_value("got ", row_count(values), " values, expected this rank's ", layout.entries());
  return row_major(world, values);
}

Tensor values_at(Layout& result, const char* op, const Matrix& cotangent, DType dtype) {
  const Where where{op, "cotangent"};
  Tensor values = values_of(*result.world, where, cotangent);
  require_dtype(where, values, dtype);
  Layout& given = layout_of(where, cotangent);
  if (&given == &result) return values;
  if (given.rows != result.rows || given.cols.back() != result.cols.back()) {
    where.bad_value("got rows split as ", given.rows, " and ", given.cols.back(),
                    " columns, expected the result's ", result.rows, " and ", result.cols.back());
  }
  // The gradient of with_values reads a cotangent at a pattern's entries.
  const Tensor zeros = Tensor::zeros({}, dtype).broadcast_to({result.entries()});
  const Call call = op::with_values(result.whole().zeros, zeros).with(result.world->context);
  return vjp(call, {1}).second(given.whole().with(values))[0];
}

}  // namespace ferrule::mpi::impl
