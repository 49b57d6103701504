// The part of MKL's interface that we call. It is declared here, so that a build needs no MKL.
// Each function has a form for 32-bit integers, and one for 64 whose name ends in _64.
#pragma once

#include <tuple>

#include "backends/vendor/cblas.h"

namespace ferrule::impl::mkl {

using Handle = struct SparseMatrix*;

constexpr int kAsItIs = 10;  // What is done to a sparse operand.
constexpr int kTransposed = 11;

struct Structure {  // A general matrix, all of which is stored.
  int type = 20;
  int fill = 42;
  int diagonal = 50;
};

template <class T, class Int>
struct Functions : vendor::Cblas<T, Int> {
  static constexpr const char* kSuffix = sizeof(Int) == 8 ? "_64" : "";

  bool find(const Library& library) {
    const auto find = [&](const char* prefix, const char* name, auto*& function) {
      return library.find(cat(prefix, name, kSuffix), function);
    };
    const std::string blas = cat("cblas_", vendor::kLetter<T>);
    const std::string typed = cat("mkl_sparse_", vendor::kLetter<T>, '_');
    const char* sparse = "mkl_sparse_";
    return vendor::Cblas<T, Int>::find(library, kSuffix) &&
           find(blas.c_str(), "gemm_batch", gemm_batch) && find(blas.c_str(), "dot", dot) &&
           find(blas.c_str(), "doti", doti) && find(typed.c_str(), "create_csr", create_csr) &&
           find(typed.c_str(), "export_csr", export_csr) && find(typed.c_str(), "mv", mv) &&
           find(typed.c_str(), "mm", mm) && find(typed.c_str(), "add", add) &&
           find(sparse, "spmm", spmm) && find(sparse, "sp2m", sp2m) &&
           find(sparse, "convert_csr", convert_csr) && find(sparse, "set_mv_hint", set_mv_hint) &&
           find(sparse, "set_mm_hint", set_mm_hint) && find(sparse, "optimize", optimize) &&
           find(sparse, "destroy", destroy);
  }

  void (*gemm_batch)(int order, const int* transpose_a, const int* transpose_b, const Int* m,
                     const Int* n, const Int* k, const T* alpha, const T** a, const Int* lda,
                     const T** b, const Int* ldb, const T* beta, T** c, const Int* ldc, Int groups,
                     const Int* sizes);
  T (*dot)(Int n, const T* x, Int x_step, const T* y, Int y_step);
  T (*doti)(Int n, const T* x, const Int* indices, const T* y);

  // These return a status.
  int (*create_csr)(Handle* a, int base, Int rows, Int cols, const Int* starts, const Int* ends,
                    const Int* indices, const T* values);
  int (*export_csr)(Handle a, int* base, Int* rows, Int* cols, Int** starts, Int** ends,
                    Int** indices, T** values);
  int (*mv)(int op, T alpha, Handle a, Structure, const T* x, T beta, T* y);
  int (*mm)(int op, T alpha, Handle a, Structure, int order, const T* x, Int columns, Int ldx,
            T beta, T* y, Int ldy);
  int (*add)(int op, Handle a, T alpha, Handle b, Handle* c);  // alpha a + b
  int (*spmm)(int op, Handle a, Handle b, Handle* c);
  int (*sp2m)(int op_a, Structure, Handle a, int op_b, Structure, Handle b, int stage, Handle* c);
  int (*convert_csr)(Handle a, int op, Handle* c);
  int (*set_mv_hint)(Handle a, int op, Structure, Int calls);
  int (*set_mm_hint)(Handle a, int op, Structure, int order, Int columns, Int calls);
  int (*optimize)(Handle a);
  int (*destroy)(Handle a);
};

using Pardiso = void(void** state, const int64_t* most_factors, const int64_t* factor,
                     const int64_t* type, const int64_t* phase, const int64_t* order,
                     const double* values, const int64_t* indptr, const int64_t* indices,
                     int64_t* permutation, const int64_t* columns, int64_t* settings,
                     const int64_t* verbosity, double* b, double* x, int64_t* error);

}  // namespace ferrule::impl::mkl
