// MKL's inspector-executor sparse BLAS. A handle points to our arrays, and copies none.
#include "backends/mkl/library.h"
#include "backends/mkl/parts.h"
#include "generated/binary.h"

namespace ferrule::impl::mkl {
namespace {

using vendor::Blocks;
using Kept = vendor::SparseLibrary::Kept;

constexpr int kExpectedCalls = 1'000'000;  // Enough for any inspection to pay.
constexpr int kCountEntries = 91;          // The stages of sp2m.
constexpr int kFillValues = 92;

void check(int status) {
  constexpr int kNoMemory = 2;
  if (status == kNoMemory) throw std::bad_alloc();
  if (status != 0) fail(FERRULE_INTERNAL_ERROR, "MKL's sparse BLAS failed with status ", status);
}

template <class T, class Int>
class Matrix : public vendor::Prepared {
 public:
  explicit Matrix(const Functions<T, Int>& functions) : mkl(functions) {}
  Matrix(const Functions<T, Int>& functions, const View& a) : Matrix(functions) {
    const Csr<Int> csr = a.pattern->csr<Int>();
    static const T kNoValues = 0;  // MKL refuses a null pointer, even for no entries.
    check(mkl.create_csr(&handle, 0, static_cast<Int>(csr.rows), static_cast<Int>(csr.cols), csr.indptr,
                         csr.indptr + 1, csr.indices, a.size() == 0 ? &kNoValues : a.as<T>()));
  }
  Matrix(const Matrix&) = delete;
  Matrix& operator=(const Matrix&) = delete;
  ~Matrix() override {
    if (handle != nullptr) mkl.destroy(handle);
  }

  // MKL promises no order of columns.
  Blocks sorted(std::shared_ptr<const void> owner) const {
    check(mkl.order(handle));
    int base = 0;
    Int rows = 0;
    Int cols = 0;
    Int* starts = nullptr;
    Int* ends = nullptr;
    Int* indices = nullptr;
    T* values = nullptr;
    check(mkl.export_csr(handle, &base, &rows, &cols, &starts, &ends, &indices, &values));
    if (base != 0 || ends != starts + 1) fail(FERRULE_INTERNAL_ERROR, "MKL's result is not in three arrays");
    return {sizeof(Int) == 8, dtype_of<T>(), {{rows, starts, indices, values}}, std::move(owner)};
  }

  const Functions<T, Int>& mkl;
  Handle handle = nullptr;
};

// make(&handle) returns a status.
template <class T, class Int, class Make>
Blocks result_of(const Functions<T, Int>& mkl, const Make& make) {
  const auto c = std::make_shared<Matrix<T, Int>>(mkl);
  check(make(&c->handle));
  return c->sorted(c);
}

// An inspection divides the work among the threads that there are at the time.
template <class T, class Int>
struct Inspected : Matrix<T, Int> {
  using Matrix<T, Int>::Matrix;
  int threads = 0;
};

// MKL has the sparse operand on the left only, so x a is (a^T x^T)^T, with the row-major x and y
// read as their column-major transposes.
void times_dense(const Context& context, const View& a, bool on_right, const View& x, const View& y, Kept* kept) {
  const int op = on_right ? kTransposed : kAsItIs;
  const int order = on_right ? vendor::kColumnMajor : vendor::kRowMajor;
  const int64_t leading = vendor::leading_dimension(x);
  const bool wide = a.pattern->wide() || std::max(x.size(), y.size()) > INT32_MAX;
  with_functions(a.dtype, wide, [&]<class T, class Int>(const Functions<T, Int>& mkl) {
    const auto width = static_cast<Int>(y.shape[on_right ? 0 : 1]);
    const bool is_vector = width == 1 && x.is_contiguous();
    Kept own;
    Kept& place = kept != nullptr ? *kept : own;
    auto* matrix = static_cast<Inspected<T, Int>*>(place.get());
    if (matrix == nullptr || matrix->threads != context.threads) {
      place.reset(matrix = new Inspected<T, Int>(mkl, a));
      if (kept != nullptr) {
        check(is_vector ? mkl.set_mv_hint(matrix->handle, op, {}, kExpectedCalls)
                        : mkl.set_mm_hint(matrix->handle, op, {}, order, width, kExpectedCalls));
        check(mkl.optimize(matrix->handle));
      }
      matrix->threads = context.threads;
    }
    check(is_vector ? mkl.mv(op, 1, matrix->handle, {}, x.as<T>(), 0, y.as<T>())
                    : mkl.mm(op, 1, matrix->handle, {}, order, x.as<T>(), width, static_cast<Int>(leading), 0,
                             y.as<T>(), static_cast<Int>(y.shape[1])));
  });
}

// A product whose symbolic stages are done. Its handles point to values of its own.
template <class T, class Int>
struct StagedProduct : vendor::Prepared {
  StagedProduct(const Functions<T, Int>& mkl, const View& left, const View& right)
      : left_values(Array::like(left)), right_values(Array::like(right)), a(mkl, left_values), b(mkl, right_values), c(mkl) {}

  void run(int stage) { check(c.mkl.sp2m(kAsItIs, {}, a.handle, kAsItIs, {}, b.handle, stage, &c.handle)); }

  Array left_values;
  Array right_values;
  Matrix<T, Int> a;
  Matrix<T, Int> b;
  Matrix<T, Int> c;
};

Blocks times_sparse(const Context&, const View& a, const View& b, bool wide, Kept* kept) {
  return with_functions(a.dtype, wide, [&]<class T, class Int>(const Functions<T, Int>& mkl) {
    if (kept == nullptr) {
      return result_of(mkl, [&](Handle* c) { return mkl.spmm(kAsItIs, Matrix(mkl, a).handle, Matrix(mkl, b).handle, c); });
    }
    // It goes back only once all has gone well.
    std::unique_ptr<StagedProduct<T, Int>> product(static_cast<StagedProduct<T, Int>*>(kept->release()));
    const bool is_new = product == nullptr;
    if (is_new) product = std::make_unique<StagedProduct<T, Int>>(mkl, a, b);
    std::copy_n(a.as<T>(), a.size(), product->left_values.template as<T>());
    std::copy_n(b.as<T>(), b.size(), product->right_values.template as<T>());
    if (is_new) product->run(kCountEntries);
    product->run(kFillValues);
    Blocks result = product->c.sorted(nullptr);
    *kept = std::move(product);
    return result;
  });
}

Blocks merge(const Context&, OpId op, const View& a, const View& b, bool wide) {
  return with_functions(a.dtype, wide, [&](const auto& mkl) {
    return result_of(mkl, [&](Handle* c) {
      return mkl.add(kAsItIs, Matrix(mkl, b).handle, op == id::kAdd ? 1 : -1, Matrix(mkl, a).handle, c);
    });
  });
}

Blocks transpose(const Context&, const View& a) {
  return with_functions(a.dtype, a.pattern->wide(), [&](const auto& mkl) {
    return result_of(mkl, [&](Handle* c) { return mkl.convert_csr(Matrix(mkl, a).handle, kTransposed, c); });
  });
}

double dot(DType dtype, int64_t count, const void* x, const void* y, const void* indices, bool wide) {
  return with_functions(dtype, wide, [&]<class T, class Int>(const Functions<T, Int>& mkl) -> double {
    const auto* values = static_cast<const T*>(x);
    const auto* dense = static_cast<const T*>(y);
    if (indices == nullptr) return mkl.dot(static_cast<Int>(count), values, 1, dense, 1);
    if (wide == (sizeof(Int) == 8)) return mkl.doti(static_cast<Int>(count), values, static_cast<const Int*>(indices), dense);
    const auto* narrow = static_cast<const int32_t*>(indices);
    return mkl.doti(static_cast<Int>(count), values, std::vector<Int>(narrow, narrow + count).data(), dense);
  });
}

}  // namespace

const vendor::SparseLibrary kSparse = {times_dense, times_sparse, merge, transpose, dot};

}  // namespace ferrule::impl::mkl
