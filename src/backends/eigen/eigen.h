// Eigen 3.4, set up for a library that must not abort. Include it only through this file.
#pragma once

#define EIGEN_NO_DEBUG
#define EIGEN_NO_IO
#define EIGEN_DONT_PARALLELIZE
#define EIGEN_MPL2_ONLY
// A host's threads may have small stacks, and a factorisation nests several such arrays.
#define EIGEN_STACK_ALLOCATION_LIMIT 8192

// GCC warns of a copy in SparseLU after inlining, when it no longer counts as a system header's.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

#include <Eigen/Core>
#include <Eigen/OrderingMethods>
#include <Eigen/SparseCholesky>
#include <Eigen/SparseLU>
#include <cstdint>
#include <utility>

#include "core/memory.h"

// Two of Eigen's functions crash when memory runs out, so they are replaced for the element types
// that we use.
// NOLINTBEGIN(bugprone-macro-parentheses)

// Eigen's keeps the freed pointer if the new block is refused, and so frees it twice.
#define FERRULE_SAFE_RESIZE(T)                                                                     \
  template <>                                                                                      \
  inline void Eigen::DenseStorage<T, Eigen::Dynamic, Eigen::Dynamic, 1, 0>::resize(Index size,     \
                                                                                   Index, Index) { \
    if (size == m_rows) return;                                                                    \
    internal::aligned_free(std::exchange(m_data, nullptr));                                        \
    m_rows = 0;                                                                                    \
    if (size > 0) m_data = internal::conditional_aligned_new_auto<T, true>(size);                  \
    m_rows = size;                                                                                 \
  }

// Grows an array of the LU factors. Eigen's reports a failure in a result that one caller ignores.
// In all, the factors take about twice the memory of one such array.
#define FERRULE_SAFE_EXPAND(T)                                                                    \
  template <>                                                                                     \
  template <>                                                                                     \
  inline Eigen::Index Eigen::internal::SparseLUImpl<double, int64_t>::expand(                     \
      Matrix<T, Dynamic, 1>& array, Index& length, Index, Index keep_length, Index& expansions) { \
    if (expansions > 0 && keep_length == 0) length += length / 2 + 1;                             \
    ferrule::impl::require_memory(2 * length * Index{sizeof(T)});                                 \
    array.conservativeResize(length);                                                             \
    return 0;                                                                                     \
  }

// NOLINTEND(bugprone-macro-parentheses)

FERRULE_SAFE_RESIZE(double)
FERRULE_SAFE_RESIZE(int64_t)
FERRULE_SAFE_EXPAND(double)
FERRULE_SAFE_EXPAND(int64_t)
#undef FERRULE_SAFE_RESIZE
#undef FERRULE_SAFE_EXPAND
