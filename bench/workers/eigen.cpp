#include <Eigen/Core>
#include <Eigen/SparseCore>

#include "batch_methods.h"

namespace bench {
namespace {

using Sparse = Eigen::SparseMatrix<float, Eigen::RowMajor, int32_t>;

template <int kOrder>
auto dense(Operand& x, int item) {
  using Matrix = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, kOrder>;
  return Eigen::Map<Matrix>(x.item(item), x.rows, x.cols);
}

Eigen::Map<Eigen::VectorXf> vector(Operand& x) { return {x.item(0), x.step()}; }

Sparse sparse(Operand& x) {
  return Eigen::Map<Sparse>(x.rows, x.cols, std::ssize(x.values), x.indptr.data(), x.indices.data(),
                            x.values.data());
}

// Eigen itself turns to its matrix-vector kernel when a side has one row or column.
template <int kOrderA, int kOrderB>
void dense_times_dense(Problem& p) {
  measure_items(p, "product", [&](int i) {
    dense<Eigen::RowMajor>(p.c, i).noalias() = dense<kOrderA>(p.a, i) * dense<kOrderB>(p.b, i);
  });
}

void with_one_sparse(Problem& p) {
  const Sparse s = sparse(p.a.sparse() ? p.a : p.b);
  const auto matrix = [](Operand& x) { return dense<Eigen::RowMajor>(x, 0); };
  if (p.b.sparse())
    return measure(p, {"product", [&] { matrix(p.c).noalias() = matrix(p.a) * s; }});
  if (p.b.cols == 1)
    return measure(p, {"product", [&] { vector(p.c).noalias() = s * vector(p.b); }});
  measure(p, {"product", [&] { matrix(p.c).noalias() = s * matrix(p.b); }});
}

void contend(Problem& p) {
  using Eigen::ColMajor, Eigen::RowMajor;
  if (p.work == "matmul" && p.kind() == Kind::kDenseDense) {
    if (p.a.transposed && p.b.transposed) return dense_times_dense<ColMajor, ColMajor>(p);
    if (p.a.transposed) return dense_times_dense<ColMajor, RowMajor>(p);
    if (p.b.transposed) return dense_times_dense<RowMajor, ColMajor>(p);
    return dense_times_dense<RowMajor, RowMajor>(p);
  }
  if (p.work == "matmul" && p.kind() != Kind::kSparseSparse) return with_one_sparse(p);
  const Sparse a = sparse(p.a);
  const Sparse b = p.b.sparse() ? sparse(p.b) : Sparse();
  Sparse c;
  const auto result = [&] {
    c.makeCompressed();
    return Result(c.rows(), c.outerIndexPtr(), c.innerIndexPtr(), c.valuePtr());
  };
  if (p.work == "matmul") measure(p, {"product", [&] { c = a * b; }, "counted", result});
  if (p.work == "add") measure(p, {"sum", [&] { c = a + b; }, "counted", result});
  if (p.work == "multiply")
    measure(p, {"cwiseProduct", [&] { c = a.cwiseProduct(b); }, "counted", result});
  if (p.work == "transpose")
    measure(p, {"transpose", [&] { c = a.transpose(); }, "counted", result});
}

}  // namespace
}  // namespace bench

int main() { bench::serve(bench::contend); }
