// The class Matrix, and the ops that change only its values or move them.
#include <numeric>

#include "mpi/assembly.h"

namespace ferrule::mpi {

using namespace impl;  // NOLINT(google-build-using-namespace)

// The way of each value from a matrix to its transpose.
struct impl::Transposition {
  Shuffle shuffle;
  Positions arrivals;  // For each of the result's entries, its place among those received.
  std::shared_ptr<Layout> result;
};

namespace {

// Collective.
const Transposition& transposition_of(Layout& layout, const char* op) {
  if (layout.transposition) return *layout.transposition;
  World& world = *layout.world;
  std::shared_ptr<Transposition> made;
  Indices cols;
  Indices rows;
  world.together(op, [&] {
    made = std::make_shared<Transposition>();
    cols = layout.whole_indices();
    rows = rows_of_entries(layout.whole_indptr(), layout.first_row(), layout.rows.back());
  });
  made->shuffle = Shuffle(world, op, cols, layout.cols);
  cols = Indices(made->shuffle.move(world, op, cols.tensor()));
  rows = Indices(made->shuffle.move(world, op, rows.tensor()));
  Tensor placed;
  world.together(op, [&] {
    // Each entry's value is its number, which shows where the sort takes it.
    const Tensor numbers = Tensor::empty({rows.size()}, DType::kFloat64);
    std::iota(numbers.data<double>(), numbers.data<double>() + rows.size(), 0.0);
    placed = world.run(op::coo_to_csr(world.run(op::subtract(cols.tensor(), layout.first_col())),
                                      rows.tensor(), numbers,
                                      Shape{layout.own_cols(), layout.rows.back()}));
    made->arrivals.assign(placed.data<double>(), placed.data<double>() + rows.size());
  });
  made->result = make_layout(layout.world, op, placed, layout.cols, layout.rows);
  return *(layout.transposition = made);
}

// Collective. Returns the matrix's values.
Tensor begin(const char* op, const Layout& layout, const Matrix& a, const char* purpose = "") {
  Tensor values;
  layout.world->together(op, [&] {
    values = values_of(*layout.world, {op, "a"}, a);
    return layout.name + " of " + dtype_name(values.dtype()) + purpose;
  });
  return values;
}

}  // namespace

Matrix::Matrix(const Communicator& world, const Tensor& rows, const Split& col_split) {
  const Where where{"Matrix", "rows"};
  World& all = *Access::world(world);
  const Turn turn(all);
  Splits splits;
  Shape shape;
  all.together(where.op, [&] {
    if (!rows || !rows.is_sparse()) where.fail(FERRULE_INVALID_DTYPE, "got no sparse matrix");
    shape = rows.shape();
    if (shape.size() != 2) where.bad_value("got a batch of shape ", shape, ", expected one matrix");
    values_ = ferrule::values(rows);
    require_dense(where, values_, 1, 1);
    check_split(all, {where.op, "col_split"}, col_split, shape[1]);
    splits.rows.resize(all.size + 1);
    return cat(dtype_name(rows.dtype()), " [:, ", shape[1], "] with columns split as ", col_split);
  });
  check_mpi(MPI_Allgather(shape.data(), 1, MPI_INT64_T, &splits.rows[1], 1, MPI_INT64_T, all.comm));
  std::partial_sum(splits.rows.begin(), splits.rows.end(), splits.rows.begin());
  all.together(where.op, [&] {
    splits.cols = col_split.empty() ? default_col_split(splits.rows, shape[1]) : col_split;
  });
  layout_ = make_layout(Access::world(world), where.op, rows, splits.rows, splits.cols);
}

Communicator Matrix::communicator() const {
  return Access::communicator(layout_of({"Matrix", "this"}, *this).world);
}
Shape Matrix::shape() const { return {row_split().back(), col_split().back()}; }
int64_t Matrix::nnz() const { return layout_of({"Matrix", "this"}, *this).nnz; }
const Split& Matrix::row_split() const { return layout_of({"Matrix", "this"}, *this).rows; }
const Split& Matrix::col_split() const { return layout_of({"Matrix", "this"}, *this).cols; }
int64_t Matrix::halo() const {
  return std::ssize(layout_of({"Matrix", "this"}, *this).halo_columns);
}
Matrix Matrix::with_values(Tensor values) const {
  return Access::matrix(layout_, std::move(values));
}

Tensor Matrix::rows() const {
  Layout& layout = layout_of({"Matrix", "this"}, *this);
  const std::lock_guard lock(layout.world->mutex);
  return layout.whole().with(values_);
}

Matrix softmax(const Matrix& a) {
  const char* op = "softmax";
  Layout& layout = layout_of({op, "a"}, a);
  const Turn turn(*layout.world);
  Tensor result = begin(op, layout, a);
  layout.world->together(op, [&] {
    const Tensor rows = layout.whole().with(result);
    result = values(layout.world->run(op::softmax(rows)));
  });
  return a.with_values(result);
}

Matrix softmax_vjp(const Matrix& a, const Matrix& cotangent) {
  const char* op = "softmax";
  Layout& layout = layout_of({op, "a"}, a);
  const Turn turn(*layout.world);
  const Tensor stored = begin(op, layout, a, ", for its gradient");
  Tensor gradient;
  layout.world->together(op, [&] {
    const Tensor rows = layout.whole().with(stored);
    const Pullback pullback(op::softmax(rows).with(layout.world->context), rows, std::nullopt);
    gradient =
        values(pullback(layout.whole().with(values_at(layout, op, cotangent, rows.dtype())))[0]);
  });
  return a.with_values(gradient);
}

Matrix transpose(const Matrix& a) {
  const char* op = "transpose";
  Layout& layout = layout_of({op, "a"}, a);
  World& world = *layout.world;
  const Turn turn(world);
  Tensor values = begin(op, layout, a);
  const Transposition& way = transposition_of(layout, op);
  values = way.shuffle.move(world, op, values);
  world.together(op, [&] { values = gather(values, way.arrivals); });
  return Access::matrix(way.result, values);
}

Matrix transpose_vjp(const Matrix& a, const Matrix& cotangent) {
  const char* op = "transpose";
  Layout& layout = layout_of({op, "a"}, a);
  World& world = *layout.world;
  const Turn turn(world);
  const DType dtype = begin(op, layout, a, ", for its gradient").dtype();
  const Transposition& way = transposition_of(layout, op);
  Exchange exchange;
  Tensor gradient;
  world.together(op, [&] {
    exchange =
        Exchange(way.shuffle.route.reversed(), Tensor::empty({std::ssize(way.arrivals)}, dtype));
    scatter(values_at(*way.result, op, cotangent, dtype), way.arrivals, exchange.sent());
    gradient = Tensor::empty({layout.entries()}, dtype);
  });
  exchange.run(
      world, op, [] {}, [&] { scatter(exchange.received(), way.shuffle.order, gradient); });
  return a.with_values(gradient);
}

}  // namespace ferrule::mpi
