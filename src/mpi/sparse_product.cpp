// Sparse x sparse. The rows of B that a rank's halo names come to it: their pattern once, and their
// values on each run. The rank's result is then (own block of A) (its rows of B), made while they
// travel, plus (halo block of A) (those that came), on compact columns.
#include <numeric>

#include "mpi/layout.h"

namespace ferrule::mpi {

using namespace impl;  // NOLINT(google-build-using-namespace)

struct impl::SparseProduct {
  // One of the two products.
  struct Term {
    Call call(const World& world, const Tensor& a_values, const Tensor& b_values) {
      const std::array operands = {a.with(a_values), b.with(b_values)};
      if (!plan) plan.emplace(op::matmul(operands[0], operands[1]).with(world.context));
      return (*plan)(operands);
    }

    Pattern a;
    Pattern b;
    std::optional<ferrule::Plan> plan;
  };

  std::shared_ptr<Layout> a;
  std::shared_ptr<Layout> b;
  DType dtype = DType::kFloat32;
  std::string terms;
  Route route;             // Of B's values.
  Positions sent_entries;  // Of B.
  Positions columns;       // The result's, for each compact one.
  Term own;
  Term halo;
  std::optional<ferrule::Plan> sum;
  // From the first run on.
  Pattern compact;
  std::shared_ptr<Layout> result;
};

namespace {

constexpr const char* kOp = "matmul";

// The legs that carry the entries of the rows on `legs`.
std::vector<Route::Leg> legs_of_entries(const std::vector<Route::Leg>& legs,
                                        const Tensor& lengths) {
  std::vector<Route::Leg> entries;
  for (const Route::Leg& leg : legs) {
    const int64_t* first = lengths.data<int64_t>() + leg.first;
    Route::append(entries, leg.rank, std::accumulate(first, first + leg.count, int64_t{0}));
  }
  return entries;
}

// A run's operands, with the values of B on their way.
struct Operands {
  Operands() = default;
  Operands(const SparseProduct& product, const Matrix& left, const Matrix& right)
      : a(product.a->divide(checked(product, {kOp, "a"}, left, product.a))),
        b(checked(product, {kOp, "b"}, right, product.b)),
        exchange(product.route, gather(b, product.sent_entries)) {}

  static Tensor checked(const SparseProduct& product, const Where& where, const Matrix& matrix,
                        const std::shared_ptr<Layout>& planned) {
    Tensor values = values_of(*planned->world, where, matrix);
    if (Access::layout(matrix) != planned)
      where.bad_value("got another pattern, expected the planned one; see with_values");
    require_dtype(where, values, product.dtype);
    return values;
  }

  Layout::Blocks a;
  Tensor b;
  Exchange exchange;
};

// The gradients of a planned product's two operands. A plan knows its result, so any tensor will
// do.
std::pair<Tensor, Tensor> gradients_of(const Call& call, const Tensor& cotangent, Wanted wanted) {
  std::vector<int> positions;
  if (wanted.first) positions.push_back(0);
  if (wanted.second) positions.push_back(1);
  const std::vector<Tensor> found = Pullback(call, cotangent, positions)(cotangent);
  return {wanted.first ? values(found.front()) : Tensor(),
          wanted.second ? values(found.back()) : Tensor()};
}

}  // namespace

SparsePlan::SparsePlan(const Matrix& a, const Matrix& b) {
  const Layout& left = layout_of({kOp, "a"}, a);
  World& world = *left.world;
  const Turn turn(world);
  Indices starts;
  Indices columns;
  Tensor lengths;
  world.together(kOp, [&] {
    const Where where{kOp, "b"};
    product_ = std::make_shared<SparseProduct>();
    product_->dtype = values_of(world, {kOp, "a"}, a).dtype();
    require_dtype(where, values_of(world, where, b), product_->dtype);
    if (b.row_split() != left.cols)
      where.bad_value("got rows split as ", b.row_split(), ", expected ", left.cols,
                      " like the columns of a");
    product_->a = Access::layout(a);
    product_->b = Access::layout(b);
    product_->terms = "plan " + std::to_string(world.agreements);
    starts = product_->b->whole_indptr();
    columns = product_->b->whole_indices();
    Positions counts;
    for (const int64_t row : left.sent_rows) {
      counts.push_back(starts[row + 1] - starts[row]);
      for (int64_t entry = starts[row]; entry < starts[row + 1]; ++entry)
        product_->sent_entries.push_back(entry);
    }
    lengths = Tensor::from(counts);
    return cat(left.name, " and ", product_->b->name, " of ", dtype_name(product_->dtype));
  });
  SparseProduct& product = *product_;
  const Tensor coming = send(world, kOp, left.route, [&] { return lengths; });
  const Indices others(send(world, kOp, product.route, [&] {
    product.route = {legs_of_entries(left.route.out, lengths),
                     legs_of_entries(left.route.in, coming)};
    return gather(columns.tensor(), product.sent_entries);
  }));
  world.together(kOp, [&] {
    const Indices other_starts(row_count(coming) + 1, others.size());
    other_starts.set(0, 0);
    const int64_t* counts = coming.data<int64_t>();
    for (int64_t row = 0; row < row_count(coming); ++row)
      other_starts.set(row + 1, other_starts[row] + counts[row]);
    Numbering numbering({columns, others}, product.b->cols.back());
    const int64_t width = std::ssize(numbering.columns);
    product.own.a = left.own;
    product.own.b = Pattern(starts, numbering.apply(columns), width);
    product.halo.a = Pattern(left.spread_halo_indptr(), left.halo.indices, row_count(coming));
    product.halo.b = Pattern(other_starts, numbering.apply(others), width);
    product.columns = std::move(numbering.columns);
  });
}

Matrix SparsePlan::operator()(const Matrix& a, const Matrix& b) const {
  SparseProduct& product = *product_;
  World& world = *product.a->world;
  const Turn turn(world);
  Operands operands;
  world.together(kOp, [&] {
    operands = Operands(product, a, b);
    return product.terms;
  });
  Tensor c;
  Tensor stored;
  const auto meanwhile = [&] { c = product.own.call(world, operands.a.own, operands.b).run(); };
  operands.exchange.run(world, kOp, meanwhile, [&] {
    if (product.halo.b.nnz() > 0) {
      const Tensor rest =
          product.halo.call(world, operands.a.halo, operands.exchange.received()).run();
      if (!product.sum) product.sum.emplace(op::add(c, rest).with(world.context));
      c = (*product.sum)({c, rest}).run();
    }
    stored = values(c);
    if (product.result) return;
    product.compact = Pattern(c);
    const Indices columns(c.nnz(), product.b->cols.back());
    for (int64_t i = 0, count = columns.size(); i < count; ++i)
      columns.set(i, product.columns[product.compact.indices[i]]);
    c = Pattern(product.compact.indptr, columns, product.b->cols.back()).zeros;
  });
  if (!product.result)
    product.result = make_layout(product.a->world, kOp, c, product.a->rows, product.b->cols);
  return Access::matrix(product.result, stored);
}

std::pair<Matrix, Matrix> SparsePlan::vjp(const Matrix& a, const Matrix& b, const Matrix& cotangent,
                                          Wanted wanted) const {
  SparseProduct& product = *product_;
  World& world = *product.a->world;
  const Turn turn(world);
  if (!product.result) (*this)(a, b);
  Operands operands;
  Tensor dc;
  world.together(kOp, [&] {
    operands = Operands(product, a, b);
    dc = product.compact.with(values_at(*product.result, kOp, cotangent, product.dtype));
    return product.terms + terms_of(wanted);
  });
  std::pair<Tensor, Tensor> own;
  Tensor da;
  Exchange back;
  const auto meanwhile = [&] {
    own = gradients_of(product.own.call(world, operands.a.own, operands.b), dc, wanted);
  };
  operands.exchange.run(world, kOp, meanwhile, [&] {
    const auto halo = gradients_of(
        product.halo.call(world, operands.a.halo, operands.exchange.received()), dc, wanted);
    if (wanted.first) da = product.a->join({own.first, halo.first});
    if (wanted.second) back = Exchange(product.route.reversed(), halo.second);
  });
  if (wanted.second) {
    back.run(
        world, kOp, [] {},
        [&] {
          add_received(world, back.received(), product.route.out, product.sent_entries, own.second);
        });
  }
  return {wanted.first ? a.with_values(da) : Matrix(),
          wanted.second ? b.with_values(own.second) : Matrix()};
}

Matrix matmul(const Matrix& a, const Matrix& b) { return SparsePlan(a, b)(a, b); }

}  // namespace ferrule::mpi
