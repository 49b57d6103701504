// The products of a matrix with dense operands. Each sends the halo's rows one way, and works on
// the own block meanwhile. Workspace: those rows, and unless there is a plan a copy of the values.
#include "mpi/layout.h"

namespace ferrule::mpi {

using namespace impl;  // NOLINT(google-build-using-namespace)

struct impl::DenseProduct {
  std::shared_ptr<Layout> layout;
  std::string terms;
  Shape shape;  // Of the operand.
  Shape result_shape;
  std::optional<ferrule::Plan> own;
  std::optional<ferrule::Plan> halo;
  Exchange exchange;
  Tensor halo_product;
};

namespace {

// A dense operand, checked and in row-major order.
Tensor operand(const World& world, const Where& where, const Tensor& x, int64_t rows, DType dtype,
               int least_rank = 1) {
  require_dense(where, x, least_rank, 2);
  require_dtype(where, x, dtype);
  if (row_count(x) != rows)
    where.bad_value("got shape ", x.shape(), ", expected this rank's ", rows, " rows");
  return row_major(world, x);
}

void require_shape(const Where& where, const Tensor& x, const Shape& shape) {
  const ferrule_tensor& view = x.descriptor();
  if (!std::ranges::equal(std::span(view.shape, view.rank), shape))
    where.bad_value("got shape ", x.shape(), ", expected ", shape);
}

std::string operand_terms(const Layout& layout, const Tensor& x) {
  return layout.name + " and " + describe_rows(x);
}

Tensor flipped(const Tensor& x) { return x.permute({1, 0}); }
Tensor as_matrix(const Tensor& x) { return x.rank() == 2 ? x : x.reshape({row_count(x), 1}); }

Tensor on_boundary(const Layout& layout, const Tensor& x) {
  return std::ssize(layout.boundary) == layout.own_rows() ? x : gather(x, layout.boundary);
}

Tensor product(const World& world, const Tensor& a, const Tensor& x) {
  return row_major(world, world.run(op::matmul(a, x)));
}

// These three are collective. Their check() may be what sets the operands, and returns the terms.

template <class Check>
Tensor multiply(const Layout& layout, const char* op, const Tensor& values, const Tensor& x,
                const Check& check) {
  World& world = *layout.world;
  Exchange exchange;
  world.together(op, [&] {
    std::string terms = check();
    exchange = Exchange(layout.route, gather(x, layout.sent_rows));
    return terms;
  });
  Layout::Blocks blocks;
  Tensor y;
  const auto meanwhile = [&] {
    blocks = layout.divide(values);
    y = product(world, layout.own.with(blocks.own), x);
  };
  exchange.run(world, op, meanwhile, [&] {
    if (layout.halo.nnz() == 0) return;
    add_rows(world, product(world, layout.halo.with(blocks.halo), exchange.received()),
             layout.boundary, y);
  });
  return y;
}

// By the matrix's transpose, which sends sums back along the route.
Tensor multiply_transposed(const Layout& layout, const char* op, const Tensor& values,
                           const Tensor& y) {
  World& world = *layout.world;
  const auto back = [&](const Pattern& block, const Tensor& own, const Tensor& rows) {
    return product(world, world.run(op::transpose(block.with(own))), rows);
  };
  Layout::Blocks blocks;
  Exchange exchange;
  world.together(op, [&] {
    blocks = layout.divide(values);
    exchange =
        Exchange(layout.route.reversed(), back(layout.halo, blocks.halo, on_boundary(layout, y)));
  });
  Tensor x;
  exchange.run(
      world, op, [&] { x = back(layout.own, blocks.own, y); },
      [&] { add_received(world, exchange.received(), layout.route.out, layout.sent_rows, x); });
  return x;
}

// The dot product of a row of `a` and a row of `b` for each entry.
template <class Check>
Tensor sample(const Layout& layout, const char* op, const Tensor& a, const Tensor& b,
              const Check& check) {
  World& world = *layout.world;
  const auto dots = [&](const Pattern& block, const Tensor& left, const Tensor& right) {
    return values(world.run(op::sddmm(block.zeros, as_matrix(left), flipped(as_matrix(right)))));
  };
  Exchange exchange;
  world.together(op, [&] {
    std::string terms = check();
    exchange = Exchange(layout.route, gather(b, layout.sent_rows));
    return terms;
  });
  Tensor result;
  exchange.run(
      world, op, [&] { result = dots(layout.own, a, b); },
      [&] {
        result =
            layout.join({result, dots(layout.halo, on_boundary(layout, a), exchange.received())});
      });
  return result;
}

std::string no_terms() { return {}; }

// The operands of sddmm, both by rows.
struct Factors {
  std::string check(const Layout& layout, const Tensor& a, const Tensor& b) {
    const World& world = *layout.world;
    const Where where{"sddmm", "b"};
    require_dense({"sddmm", "a"}, a, 2, 2);
    left = operand(world, {"sddmm", "a"}, a, layout.own_rows(), a.dtype());
    require_dense(where, b, 2, 2);
    require_dtype(where, b, a.dtype());
    require_shape(where, b, {a.dim(1), layout.own_cols()});
    right = row_major(world, flipped(b));
    return operand_terms(layout, left);
  }

  Tensor left;
  Tensor right;
};

// Collective. make_result() checks or allocates that.
template <class MakeResult>
Tensor run_planned(DenseProduct& plan, const Tensor& x, const MakeResult& make_result) {
  const Where where{"matmul", "x"};
  const Layout& layout = *plan.layout;
  World& world = *layout.world;
  const Turn turn(world);
  Tensor rows;
  Tensor y;
  world.together(where.op, [&] {
    rows = operand(world, where, x, layout.own_cols(), plan.halo_product.dtype());
    require_shape(where, x, plan.shape);
    y = make_result();
    gather(rows, layout.sent_rows, plan.exchange.sent());
    return plan.terms;
  });
  plan.exchange.run(
      world, where.op, [&] { (*plan.own)({rows}).into(y); },
      [&] {
        if (layout.halo.nnz() == 0) return;
        (*plan.halo)({plan.exchange.received()}).into(plan.halo_product);
        add_rows(world, plan.halo_product, layout.boundary, y);
      });
  return y;
}

}  // namespace

Tensor matmul(const Matrix& a, const Tensor& x) {
  const char* op = "matmul";
  const Layout& layout = layout_of({op, "a"}, a);
  const Turn turn(*layout.world);
  Tensor values;
  Tensor rows;
  return multiply(layout, op, values, rows, [&] {
    values = values_of(*layout.world, {op, "a"}, a);
    rows = operand(*layout.world, {op, "x"}, x, layout.own_cols(), values.dtype());
    return operand_terms(layout, rows);
  });
}

std::pair<Matrix, Tensor> matmul_vjp(const Matrix& a, const Tensor& x, const Tensor& cotangent,
                                     Wanted wanted) {
  const char* op = "matmul";
  const Layout& layout = layout_of({op, "a"}, a);
  World& world = *layout.world;
  const Turn turn(world);
  Tensor values;
  Tensor rows;
  Tensor dy;
  world.together(op, [&] {
    values = values_of(world, {op, "a"}, a);
    rows = operand(world, {op, "x"}, x, layout.own_cols(), values.dtype());
    dy = operand(world, {op, "cotangent"}, cotangent, layout.own_rows(), values.dtype());
    require_shape({op, "cotangent"}, dy, with_rows(x, layout.own_rows()));
    return operand_terms(layout, rows) + terms_of(wanted);
  });
  std::pair<Matrix, Tensor> gradients;
  if (wanted.first) gradients.first = a.with_values(sample(layout, op, dy, rows, no_terms));
  if (wanted.second) gradients.second = multiply_transposed(layout, op, values, dy);
  return gradients;
}

Matrix sddmm(const Matrix& pattern, const Tensor& a, const Tensor& b) {
  const Layout& layout = layout_of({"sddmm", "pattern"}, pattern);
  const Turn turn(*layout.world);
  Factors factors;
  return pattern.with_values(sample(layout, "sddmm", factors.left, factors.right,
                                    [&] { return factors.check(layout, a, b); }));
}

std::pair<Tensor, Tensor> sddmm_vjp(const Matrix& pattern, const Tensor& a, const Tensor& b,
                                    const Matrix& cotangent, Wanted wanted) {
  const char* op = "sddmm";
  Layout& layout = layout_of({op, "pattern"}, pattern);
  World& world = *layout.world;
  const Turn turn(world);
  Factors factors;
  Tensor weights;
  world.together(op, [&] {
    const std::string terms = factors.check(layout, a, b);
    weights = values_at(layout, op, cotangent, a.dtype());
    return terms + terms_of(wanted);
  });
  std::pair<Tensor, Tensor> gradients;
  if (wanted.first) gradients.first = multiply(layout, op, weights, factors.right, no_terms);
  if (wanted.second) {
    const Tensor by_rows = multiply_transposed(layout, op, weights, factors.left);
    world.together(op, [&] { gradients.second = flipped(by_rows); });
  }
  return gradients;
}

Plan::Plan(const Matrix& a, const Tensor& x) {
  const char* op = "matmul";
  const Layout& layout = layout_of({op, "a"}, a);
  World& world = *layout.world;
  const Turn turn(world);
  world.together(op, [&] {
    const Tensor values = values_of(world, {op, "a"}, a);
    const Tensor rows = operand(world, {op, "x"}, x, layout.own_cols(), values.dtype());
    const Layout::Blocks blocks = layout.divide(values);
    product_ = std::make_shared<DenseProduct>();
    DenseProduct& plan = *product_;
    plan.layout = Access::layout(a);
    plan.terms = "plan " + std::to_string(world.agreements);
    plan.shape = x.shape();
    plan.result_shape = with_rows(x, layout.own_rows());
    plan.exchange = Exchange(layout.route, gather(rows, layout.sent_rows));
    plan.halo_product = Tensor::empty(with_rows(x, std::ssize(layout.boundary)), x.dtype());
    const std::vector<int> constant = {0};
    plan.own.emplace(op::matmul(layout.own.with(blocks.own), rows).with(world.context), constant);
    plan.halo.emplace(
        op::matmul(layout.halo.with(blocks.halo), plan.exchange.received()).with(world.context),
        constant);
    return "a plan for " + operand_terms(layout, rows);
  });
}

Tensor Plan::operator()(const Tensor& x) const {
  return run_planned(*product_, x,
                     [&] { return Tensor::empty(product_->result_shape, x.dtype()); });
}

void Plan::into(const Tensor& x, const Tensor& out) const {
  run_planned(*product_, x, [&] {
    const Where where{"matmul", "out"};
    require_dense(where, out, 1, 2);
    require_dtype(where, out, x.dtype());
    require_shape(where, out, product_->result_shape);
    if (!is_row_major(out))
      where.bad_value("got strides ", out.strides(), ", expected row-major order");
    return out;
  });
}

}  // namespace ferrule::mpi
