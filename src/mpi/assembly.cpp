#include "mpi/assembly.h"

namespace ferrule::mpi {
namespace impl {
namespace {

// Collective. A row weighs as an entry does, or one rank might get countless empty ones.
// All ranks bisect for all the boundaries at once, so none needs a count for each row.
Split split_by_entries(World& world, const char* op, const Indices& rows, int64_t extent) {
  const int64_t entries = world.total(rows.size());
  Split low;
  Split high;
  Split goals;
  Positions counts;
  Positions sorted;
  world.together(op, [&] {
    low = high = even_split(extent, world.size);
    if (entries == 0 || world.size == 1) return;
    std::fill(low.begin(), low.end() - 1, 0);
    std::fill(high.begin() + 1, high.end(), extent);
    counts = goals = even_split(entries + extent, world.size);
    sorted.resize(rows.size());
    for (int64_t i = 0; i < std::ssize(sorted); ++i) sorted[i] = rows[i];
    if (!std::ranges::is_sorted(sorted)) std::ranges::sort(sorted);
  });
  const auto middle = [&](size_t i) { return low[i] + (high[i] - low[i]) / 2; };
  while (low != high) {
    for (size_t i = 0; i < low.size(); ++i)
      counts[i] = std::ranges::lower_bound(sorted, middle(i)) - sorted.begin();
    check_mpi(MPI_Allreduce(MPI_IN_PLACE, counts.data(), world.size + 1, MPI_INT64_T, MPI_SUM,
                            world.comm));
    for (size_t i = 0; i < low.size(); ++i) {
      if (low[i] < high[i])
        counts[i] + middle(i) >= goals[i] ? high[i] = middle(i) : low[i] = middle(i) + 1;
    }
  }
  return low;
}

Indices checked_indices(const World& world, const Where& where, const Tensor& list, int64_t count,
                        int64_t extent, DType dtype) {
  require_dense(where, list, 1, 1);
  if (list.dtype() != DType::kInt32) require_dtype(where, list, DType::kInt64);
  if (row_count(list) != count)
    where.bad_value("got ", row_count(list), " indices for ", count, " values");
  const Indices given(row_major(world, list));
  for (int64_t i = 0; i < count; ++i) {
    if (given[i] < 0 || given[i] >= extent)
      where.bad_value("got ", given[i], " at position ", i, ", expected an index in [0, ", extent,
                      ")");
  }
  return list.dtype() == dtype ? given : Indices(world.run(op::astype(given.tensor(), dtype)));
}

}  // namespace

Split even_split(int64_t count, int ranks) {
  Split split;
  for (int64_t rank = 0; rank <= ranks; ++rank)
    split.push_back(count / ranks * rank + count % ranks * rank / ranks);
  return split;
}

Split default_col_split(const Split& rows, int64_t col_count) {
  return rows.back() == col_count ? rows : even_split(col_count, static_cast<int>(rows.size()) - 1);
}

void check_split(const World& world, const Where& where, const Split& split, int64_t count) {
  if (split.empty()) return;
  if (std::ssize(split) != world.size + 1 || split[0] != 0 || split.back() != count ||
      !std::ranges::is_sorted(split))
    where.bad_value("got ", split, ", expected ", world.size + 1, " numbers that rise from 0 to ",
                    count);
}

void check_splits(const World& world, const char* op, const Splits& splits, const Shape& shape) {
  check_split(world, {op, "row_split"}, splits.rows, shape[0]);
  check_split(world, {op, "col_split"}, splits.cols, shape[1]);
}

Indices rows_of_entries(const Indices& indptr, int64_t first, int64_t highest) {
  const int64_t count = indptr.size() - 1;
  Indices rows(indptr[count], highest);
  for (int64_t row = 0; row < count; ++row) {
    for (int64_t entry = indptr[row]; entry < indptr[row + 1]; ++entry)
      rows.set(entry, first + row);
  }
  return rows;
}

Matrix assemble(const std::shared_ptr<World>& shared, const char* op, Triplets triplets,
                const Shape& shape, const Splits& splits) {
  World& world = *shared;
  Splits chosen;
  if (splits.rows.empty()) chosen.rows = split_by_entries(world, op, triplets.rows, shape[0]);
  world.together(op, [&] {
    if (!splits.rows.empty()) chosen.rows = splits.rows;
    chosen.cols = splits.cols.empty() ? default_col_split(chosen.rows, shape[1]) : splits.cols;
  });
  if (world.size > 1) {
    const Shuffle shuffle(world, op, triplets.rows, chosen.rows);
    triplets.rows = Indices(shuffle.move(world, op, triplets.rows.tensor()));
    triplets.cols = Indices(shuffle.move(world, op, triplets.cols.tensor()));
    triplets.values = shuffle.move(world, op, triplets.values);
  }
  Tensor rows;
  Tensor stored;
  world.together(op, [&] {
    const Tensor& list = triplets.rows.tensor();
    const int64_t first = chosen.rows[world.rank];
    if (first > 0) op::subtract(list, first).with(world.context).into(list);
    rows = world.run(op::coo_to_csr(list, triplets.cols.tensor(), triplets.values,
                                    Shape{chosen.rows[world.rank + 1] - first, shape[1]}));
    stored = world.run(op::copy(values(rows)));  // A view would keep these indices too.
    triplets = {};
  });
  return Access::matrix(make_layout(shared, op, rows, chosen.rows, chosen.cols), stored);
}

}  // namespace impl

Matrix coo_to_csr(const Communicator& world, const Tensor& rows, const Tensor& cols,
                  const Tensor& values, const Shape& shape, const Splits& splits) {
  using namespace impl;  // NOLINT(google-build-using-namespace)
  const char* op = "coo_to_csr";
  World& all = *Access::world(world);
  const Turn turn(all);
  Triplets triplets;
  all.together(op, [&] {
    if (shape.size() != 2 || std::ranges::min(shape) < 0 ||
        std::ranges::max(shape) > INT64_MAX / 16)
      Where{op, "shape"}.bad_value("got ", shape, ", expected counts of rows and columns");
    check_splits(all, op, splits, shape);
    require_dense({op, "values"}, values, 1, 1);
    const DType dtype = Indices::dtype_for(std::max(shape[0], shape[1]));
    triplets = {checked_indices(all, {op, "rows"}, rows, row_count(values), shape[0], dtype),
                checked_indices(all, {op, "cols"}, cols, row_count(values), shape[1], dtype),
                values};
    return cat(dtype_name(values.dtype()), ' ', shape, " split as ", splits.rows, " and ",
               splits.cols);
  });
  return assemble(Access::world(world), op, std::move(triplets), shape, splits);
}

}  // namespace ferrule::mpi
