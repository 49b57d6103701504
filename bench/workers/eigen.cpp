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

void contend(Problem& p) {
  using Eigen::ColMajor, Eigen::RowMajor;
  if (p.kind() == Kind::kDenseDense) {
    if (p.a.transposed && p.b.transposed) return dense_times_dense<ColMajor, ColMajor>(p);
    if (p.a.transposed) return dense_times_dense<ColMajor, RowMajor>(p);
    if (p.b.transposed) return dense_times_dense<RowMajor, ColMajor>(p);
    return dense_times_dense<RowMajor, RowMajor>(p);
  }
  const Sparse a = sparse(p.a);
  if (p.kind() == Kind::kSparseDense) {
    return measure(p, {"product", [&] { vector(p.c).noalias() = a * vector(p.b); }});
  }
  const Sparse b = sparse(p.b);
  Sparse c;
  const auto result = [&] {
    c.makeCompressed();
    return Result(c.rows(), c.outerIndexPtr(), c.innerIndexPtr(), c.valuePtr());
  };
  measure(p, {"product", [&] { c = a * b; }, "counted", result});
}

}  // namespace
}  // namespace bench

int main() { bench::serve(bench::contend); }
