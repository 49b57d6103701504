// Dense products through CBLAS. Include the library's own header first.
#pragma once

#include "harness.h"

namespace bench {

inline auto op_of(const Operand& x) { return x.transposed ? CblasTrans : CblasNoTrans; }

inline void cblas_item(Problem& p, int i) {
  cblas_sgemm(CblasRowMajor, op_of(p.a), op_of(p.b), p.c.rows, p.c.cols, p.a.cols, 1, p.a.item(i),
              p.a.leading(), p.b.item(i), p.b.leading(), 0, p.c.item(i), p.c.cols);
}

inline void contend_with_cblas(Problem& p) {
  Operand &a = p.a, &b = p.b, &c = p.c;
  const auto gemm = [&] {
    for (int i = 0; i < c.batch; ++i) cblas_item(p, i);
  };
  const auto gemv = [&] {
    const bool on_left = c.cols == 1;
    Operand& matrix = on_left ? a : b;
    cblas_sgemv(matrix.transposed ? CblasColMajor : CblasRowMajor,
                on_left ? CblasNoTrans : CblasTrans, matrix.rows, matrix.cols, 1, matrix.item(0),
                matrix.leading(), (on_left ? b : a).item(0), 1, 0, c.item(0), 1);
  };
  measure(p, {"sgemm", gemm});
  if (c.batch == 1 && (c.rows == 1 || c.cols == 1)) measure(p, {"sgemv", gemv});
}

}  // namespace bench
