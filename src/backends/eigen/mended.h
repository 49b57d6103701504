// Eigen's factorisations. Two of the functions under them crash when memory runs out, so they are
// replaced for the element types that we use.
#pragma once

#include <cstdint>
#include <utility>

#include "backends/eigen/eigen.h"
#include "core/memory.h"

// clang-format off: these must follow the settings in eigen.h.
#include <Eigen/OrderingMethods>
#include <Eigen/SparseCholesky>
#include <Eigen/SparseLU>
// clang-format on

// NOLINTBEGIN(bugprone-macro-parentheses)

#if EIGEN_MAJOR_VERSION == 4  // Of 3.4.
#define FERRULE_STORAGE(T) Eigen::DenseStorage<T, Eigen::Dynamic, Eigen::Dynamic, 1, 0>
#else
#define FERRULE_STORAGE(T) \
  Eigen::internal::DenseStorage_impl<T, Eigen::Dynamic, Eigen::Dynamic, 1, 0>
#endif

// Eigen's keeps the freed pointer if the new block is refused, and so frees it twice.
#define FERRULE_SAFE_RESIZE(T)                                                    \
  template <>                                                                     \
  inline void FERRULE_STORAGE(T)::resize(Index size, Index, Index) {              \
    if (size == m_rows) return;                                                   \
    internal::aligned_free(std::exchange(m_data, nullptr));                       \
    m_rows = 0;                                                                   \
    if (size > 0) m_data = internal::conditional_aligned_new_auto<T, true>(size); \
    m_rows = size;                                                                \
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
#undef FERRULE_STORAGE
#undef FERRULE_SAFE_RESIZE
#undef FERRULE_SAFE_EXPAND
