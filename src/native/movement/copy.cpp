#include "native/movement/copy.h"

#include <cstring>

#include "core/threads.h"
#include "native/elementwise/engine.h"
#include "native/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/movement/copy.cpp"
#include <hwy/foreach_target.h>

#include "native/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

// Rows of the source that are transposed together: a cache line of the target, in floats.
constexpr int64_t kBand = 16;

#if HWY_TARGET == HWY_SCALAR
template <class T>
constexpr int64_t kSquare = 1;

template <class T>
HWY_INLINE void transpose_square(const T* from, int64_t, T* to, int64_t) {
  *to = *from;
}
#else
// 128 bits are the widest that every instruction set shuffles cheaply.
template <class T>
constexpr int64_t kSquare = 16 / sizeof(T);

template <class T>
HWY_INLINE void transpose_square(const T* from, int64_t from_stride, T* to, int64_t to_stride) {
  const hn::Full128<T> d;
  const auto row = [&](int i) HWY_ATTR { return hn::LoadU(d, from + i * from_stride); };
  const auto store_zipped = [&](auto a, auto b, int i) HWY_ATTR {
    hn::StoreU(hn::InterleaveLower(d, a, b), d, to + i * to_stride);
    hn::StoreU(hn::InterleaveUpper(d, a, b), d, to + (i + 1) * to_stride);
  };
  if constexpr (kSquare<T> == 2) {
    store_zipped(row(0), row(1), 0);
  } else {
    const auto r0 = row(0), r1 = row(1), r2 = row(2), r3 = row(3);  // NOLINT(*-isolate-declaration)
    store_zipped(hn::InterleaveLower(d, r0, r2), hn::InterleaveLower(d, r1, r3), 0);
    store_zipped(hn::InterleaveUpper(d, r0, r2), hn::InterleaveUpper(d, r1, r3), 2);
  }
}
#endif

template <class T>
void copy_elements(const Matrix<const T> from, const Matrix<T> to) {
  for (int64_t i = 0; i < to.rows; ++i) {
    for (int64_t j = 0; j < to.cols; ++j) *to.at(i, j) = *from.at(i, j);
  }
}

// From contiguous columns to contiguous rows.
template <class T>
void transpose(const Matrix<const T> from, const Matrix<T> to) {
  const int64_t rows = to.rows - to.rows % kSquare<T>;
  const int64_t cols = to.cols - to.cols % kSquare<T>;
  for (int64_t band = 0; band < cols; band += kBand) {
    const int64_t end = std::min(band + kBand, cols);
    for (int64_t i = 0; i < rows; i += kSquare<T>) {
      for (int64_t j = band; j < end; j += kSquare<T>) {
        transpose_square(from.data + i + j * from.col_stride, from.col_stride,
                         to.data + i * to.row_stride + j, to.row_stride);
      }
    }
  }
  copy_elements(from.block(rows, 0, to.rows - rows, cols).transposed(),
                to.block(rows, 0, to.rows - rows, cols).transposed());
  copy_elements(from.block(0, cols, to.rows, to.cols - cols),
                to.block(0, cols, to.rows, to.cols - cols));
}

template <class T>
void copy_rows(const Matrix<const T> from, const Matrix<T> to) {
  const Tag<T> d;
  for (int64_t i = 0; i < to.rows; ++i) {
    const T* source = from.data + i * from.row_stride;
    T* target = to.data + i * to.row_stride;
    for_each_vector(d, to.cols, [&](int64_t j, int64_t count, auto partial) HWY_ATTR {
      store<partial>(load<partial>(d, source + j, count), d, target + j, count);
    });
  }
}

template <class T>
void copy(Matrix<const T> from, Matrix<T> to) {
  if (to.cols == 1 || (!to.has_contiguous_rows() && to.has_contiguous_cols())) {
    from = from.transposed();
    to = to.transposed();
  }
  if (to.has_contiguous_rows() && from.has_contiguous_rows()) return copy_rows(from, to);
  if (to.has_contiguous_rows() && from.has_contiguous_cols()) return transpose(from, to);
  copy_elements(from, to);
}

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {
namespace {

// Squares of this side are copied at a time: a source and a target of floats fit a 32 KiB L1d.
constexpr int64_t kBlock = 64;

template <class T>
void copy_in_blocks(const Context& context, const Matrix<const T>& from, const Matrix<T>& to) {
  // A thin matrix gets longer blocks.
  const int64_t height = kBlock * std::max<int64_t>(kBlock / to.cols, 1);
  const int64_t width = kBlock * std::max<int64_t>(kBlock / to.rows, 1);
  const int64_t across = divide_up(to.cols, width);
  const int threads = threads_for(context, 0.5 * static_cast<double>(to.rows * to.cols));
  parallel_ranges(
      threads, divide_up(to.rows, height) * across, [&](int64_t begin, int64_t end, int) {
        for (int64_t block = begin; block < end; ++block) {
          const int64_t i = block / across * height;
          const int64_t j = block % across * width;
          const int64_t rows = std::min(height, to.rows - i);
          const int64_t cols = std::min(width, to.cols - j);
          copy_matrix(context.isa, from.block(i, j, rows, cols), to.block(i, j, rows, cols));
        }
      });
}

Array row_major_copy(const Context& context, const View& view) {
  Array copy = Array::dense(view.dtype, view.shape);
  copy_view(context, view, copy);
  copy.set_pattern(view.pattern);
  return copy;
}

}  // namespace

template <class T>
void copy_matrix(Isa isa, const Matrix<const T>& from, const Matrix<T>& to) {
  FERRULE_FOR_ISA(isa, copy<T>)(from, to);
}

template void copy_matrix(Isa, const Matrix<const float>&, const Matrix<float>&);
template void copy_matrix(Isa, const Matrix<const double>&, const Matrix<double>&);

void copy_view(const Context& context, const View& from, const View& to) {
  if (to.size() == 0) return;
  if (is_floating(to.dtype) && to.rank() == 2 && !(from.is_contiguous() && to.is_contiguous())) {
    return with_float_type(to.dtype, [&]<class T>(T) {
      copy_in_blocks(context, Matrix<const T>::of(from), Matrix<T>::of(to));
    });
  }
  const auto bytes = static_cast<size_t>(item_bytes(to.dtype));
  ElementwiseLoop(context, to.shape)
      .add(from, ElementwiseLoop::kRead)
      .add(to, ElementwiseLoop::kWrite)
      .run(0.3, ElementwiseLoop::Order::kAny, [&](const Run& run) {
        std::memmove(run.operands[1], run.operands[0], static_cast<size_t>(run.count) * bytes);
      });
}

Array contiguous(const Context& context, const View& view) {
  return view.is_contiguous() ? Array(view) : row_major_copy(context, view);
}

Array with_contiguous_rows(const Context& context, const View& matrix) {
  return matrix.shape[1] <= 1 || matrix.strides[1] == 1 ? Array(matrix)
                                                        : row_major_copy(context, matrix);
}

const Kernel native::copy = {
    .run = [](const Call& call) { copy_view(call.context, call.inputs[0], call.result); },
    .any_result_strides = true};

}  // namespace ferrule::impl
#endif
