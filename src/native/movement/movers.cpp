#include "native/movement/movers.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "core/interrupt.h"
#include "native/matrix.h"
#include "native/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/movement/movers.cpp"
#include <hwy/foreach_target.h>

#include "native/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

// The inner loop takes the longer side.
template <class T>
HWY_NOINLINE void move_elements(Matrix<const T> from, Matrix<T> to) {
  if (to.cols < 8 && to.rows > to.cols) {
    from = from.transposed();
    to = to.transposed();
  }
  for (int64_t i = 0; to.cols > 0 && i < to.rows; ++i) {
    const T* source = from.at(i, 0);
    T* target = to.at(i, 0);
#pragma GCC unroll 4
    for (int64_t j = 0; j < to.cols; ++j) target[j * to.col_stride] = source[j * from.col_stride];
  }
}

#if HWY_TARGET == HWY_SCALAR || HWY_HAVE_SCALABLE
template <class T>
void move_into_rows(const Matrix<const T>& from, const Matrix<T>& to) {
  if (from.col_stride != 1) return move_elements(from, to);
  for (int64_t i = 0; i < to.rows; ++i) std::copy_n(from.at(i, 0), to.cols, to.at(i, 0));
}
#else
// Elements in 128 bits, within which every instruction set shuffles cheaply.
template <class T>
constexpr int64_t kSide = 16 / sizeof(T);

// A vector whose 128-bit blocks are `stride` apart in memory.
template <class D, class T = hn::TFromD<D>>
HWY_INLINE hn::Vec<D> load_blocks(D d, const T* from, int64_t stride) {
  constexpr int64_t kBlocks = hn::MaxLanes(D()) / kSide<T>;
  if constexpr (kBlocks == 1) {
    return hn::LoadU(d, from);
  } else {
    const hn::Half<D> half;
    return hn::Combine(d, load_blocks(half, from + kBlocks / 2 * stride, stride),
                       load_blocks(half, from, stride));
  }
}

// kSide rows of one vector. Each block holds a square, which repeated zipping transposes.
template <class D, class T = hn::TFromD<D>>
HWY_INLINE void transpose_squares(D d, const T* from, int64_t from_stride, T* to,
                                  int64_t to_stride) {
  constexpr int64_t kRows = kSide<T>;
  hn::Vec<D> rows[kRows];
#pragma GCC unroll 16
  for (int64_t i = 0; i < kRows; ++i)
    rows[i] = load_blocks(d, from + i * from_stride, kRows * from_stride);
#pragma GCC unroll 4
  for (int64_t done = 1; done < kRows; done *= 2) {
    hn::Vec<D> zipped[kRows];
#pragma GCC unroll 8
    for (int64_t i = 0; i < kRows / 2; ++i) {
      zipped[2 * i] = hn::InterleaveLower(d, rows[i], rows[i + kRows / 2]);
      zipped[2 * i + 1] = hn::InterleaveUpper(d, rows[i], rows[i + kRows / 2]);
    }
#pragma GCC unroll 16
    for (int64_t i = 0; i < kRows; ++i) rows[i] = zipped[i];
  }
#pragma GCC unroll 16
  for (int64_t i = 0; i < kRows; ++i) hn::StoreU(rows[i], d, to + i * to_stride);
}

// From contiguous columns to contiguous rows. The last squares overlap those before them.
template <class D, class T = hn::TFromD<D>>
HWY_NOINLINE void transpose(D d, const Matrix<const T> from, const Matrix<T> to) {
  const int64_t width = lane_count(d);
  for (int64_t col = 0; col < to.cols; col += width) {
    const int64_t j = std::min(col, to.cols - width);
    for (int64_t row = 0; row < to.rows; row += kSide<T>) {
      const int64_t i = std::min(row, to.rows - kSide<T>);
      transpose_squares(d, from.data + i + j * from.col_stride, from.col_stride,
                        to.data + i * to.row_stride + j, to.row_stride);
    }
  }
}

// Rows of at least one vector, each of which is load(the row, its first column). The first and
// the last overlap their neighbours, so that the stores between them are aligned.
template <class D, class Load, class T = hn::TFromD<D>>
HWY_INLINE void fill_rows(D d, const Matrix<const T> from, const Matrix<T> to, const Load& load) {
  const int64_t last = to.cols - lane_count(d);
  for (int64_t i = 0; i < to.rows; ++i) {
    const T* source = from.data + i * from.row_stride;
    T* target = to.data + i * to.row_stride;
    const auto past_boundary =
        static_cast<int64_t>(reinterpret_cast<uintptr_t>(target) / sizeof(T) % hn::Lanes(d));
    hn::StoreU(load(source, 0), d, target);
    for (int64_t j = lane_count(d) - past_boundary; j < last; j += lane_count(d))
      hn::StoreU(load(source, j), d, target + j);
    hn::StoreU(load(source, last), d, target + last);
  }
}

template <class D, class T = hn::TFromD<D>>
HWY_INLINE void move_in_vectors(D d, const Matrix<const T>& from, const Matrix<T>& to) {
  if (from.col_stride == 1)
    return fill_rows(d, from, to,
                     [d](const T* row, int64_t j) HWY_ATTR { return hn::LoadU(d, row + j); });
  if (from.col_stride == 0)
    return fill_rows(d, from, to, [d](const T* row, int64_t) HWY_ATTR { return hn::Set(d, *row); });
  if (from.col_stride == 2) {
    // The second load starts an element early, so that it ends with the last one that is wanted.
    return fill_rows(d, from, to, [d](const T* row, int64_t j) HWY_ATTR {
      const auto low = hn::LoadU(d, row + 2 * j);
      const auto high = hn::LoadU(d, row + 2 * j + lane_count(d) - 1);
      return hn::ConcatLowerLower(d, hn::ConcatOdd(d, high, high), hn::ConcatEven(d, low, low));
    });
  }
  if constexpr (sizeof(T) >= 4) {
    if (from.col_stride == -1) {
      return fill_rows(d, from, to, [d](const T* row, int64_t j) HWY_ATTR {
        return hn::Reverse(d, hn::LoadU(d, row - j - (lane_count(d) - 1)));
      });
    }
  }
  if (from.row_stride != 1 || to.rows < kSide<T>) return move_elements(from, to);
  // Small elements need so many shuffles that wider vectors would add more code than speed.
  transpose(std::conditional_t<sizeof(T) >= 4, D, hn::Full128<T>>(), from, to);
}

// Rows of two or three elements, as pairs and pixels are, to columns.
template <class T>
void split_columns(const T* from, const Matrix<T> to) {
  const Tag<T> d;
  for (int64_t col = 0; col < to.cols; col += lane_count(d)) {
    const int64_t j = std::min(col, to.cols - lane_count(d));
    auto a = hn::Zero(d);
    auto b = a;
    auto c = a;
    if (to.rows == 2) {
      hn::LoadInterleaved2(d, from + 2 * j, a, b);
    } else {
      hn::LoadInterleaved3(d, from + 3 * j, a, b, c);
      hn::StoreU(c, d, to.at(2, j));
    }
    hn::StoreU(a, d, to.at(0, j));
    hn::StoreU(b, d, to.at(1, j));
  }
}

// The reverse, as from an image's planes to its pixels.
template <class T>
void join_columns(const Matrix<const T> from, T* to) {
  const Tag<T> d;
  for (int64_t row = 0; row < from.rows; row += lane_count(d)) {
    const int64_t i = std::min(row, from.rows - lane_count(d));
    const auto a = hn::LoadU(d, from.at(i, 0));
    const auto b = hn::LoadU(d, from.at(i, 1));
    from.cols == 2 ? hn::StoreInterleaved2(a, b, d, to + 2 * i)
                   : hn::StoreInterleaved3(a, b, hn::LoadU(d, from.at(i, 2)), d, to + 3 * i);
  }
}

template <class T>
void move_into_rows(const Matrix<const T>& from, const Matrix<T>& to) {
  if constexpr (sizeof(T) == 4) {
    if ((to.cols == 2 || to.cols == 3) && from.row_stride == 1 && to.row_stride == to.cols &&
        to.rows >= lane_count(Tag<T>()))
      return join_columns(from, to.data);
  }
  if (to.cols < kSide<T>) return move_elements(from, to);
  if (to.cols < lane_count(Tag<T>())) return move_in_vectors(hn::Full128<T>(), from, to);
  if constexpr (sizeof(T) == 4) {
    if ((to.rows == 2 || to.rows == 3) && from.row_stride == 1 && from.col_stride == to.rows)
      return split_columns(from.data, to);
  }
  move_in_vectors(Tag<T>(), from, to);
}
#endif

template <class T>
void move(const Plane& source, const Plane& target, int64_t rows, int64_t cols) {
  Matrix<const T> from{static_cast<const T*>(source.data), rows, cols, source.row_stride,
                       source.col_stride};
  Matrix<T> to{static_cast<T*>(target.data), rows, cols, target.row_stride, target.col_stride};
  if (rows == 0 || cols == 0) return;
  if (cols == 1 || (to.col_stride != 1 && to.row_stride == 1 && rows > 1)) {
    from = from.transposed();
    to = to.transposed();
  }
  to.col_stride == 1 ? move_into_rows(from, to) : move_elements(from, to);
}

// Only whole cache lines are streamed.
void stream(const void* source, void* target, int64_t bytes) {
  const Tag<uint8_t> d;
  const auto* from = static_cast<const uint8_t*>(source);
  auto* to = static_cast<uint8_t*>(target);
  const int64_t begin =
      std::min(bytes, static_cast<int64_t>(-reinterpret_cast<uintptr_t>(to) % 64));
  const int64_t end = bytes - (bytes - begin) % std::max<int64_t>(lane_count(d), 64);
  if (begin > 0) std::memcpy(to, from, static_cast<size_t>(begin));
  for (int64_t i = begin; i < end; i += lane_count(d))
    hn::Stream(hn::LoadU(d, from + i), d, to + i);
  if (end < bytes) std::memcpy(to + end, from + end, static_cast<size_t>(bytes - end));
}

constexpr std::array<Mover, 4> kMovers = {move<uint8_t>, move<uint16_t>, move<uint32_t>,
                                          move<uint64_t>};

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {

Mover mover_for(Isa isa, DType dtype) {
  return (*FERRULE_FOR_ISA(
      isa,
      kMovers))[static_cast<size_t>(std::countr_zero(static_cast<uint64_t>(item_bytes(dtype))))];
}

Streamer streamer_for(Isa isa) { return FERRULE_FOR_ISA(isa, stream); }

void finish_streaming() { hwy::FlushStream(); }

Stager::Stager(Isa isa, DType stored, DType staged)
    : move_(mover_for(isa, stored)),
      in_(stored == staged ? nullptr : converter_for(isa, stored, staged)),
      out_(stored == staged ? nullptr : converter_for(isa, staged, stored)),
      stored_bytes_(item_bytes(stored)),
      staged_bytes_(item_bytes(staged)) {}

// A shorter row is not worth a call of the converter.
constexpr int64_t kShortRow = 64;

constexpr int64_t kPolledElements = 1 << 20;

// Calls body(a part of the plane, its offset in the staged rows, its rows, its columns).
template <class Body>
static void in_polled_parts(const Plane& plane, int64_t item_bytes, int64_t rows, int64_t cols,
                            const Body& body) {
  const int64_t width = std::min(cols, kPolledElements);
  const int64_t height = kPolledElements / width;
  for (int64_t i = 0; i < rows; i += height) {
    for (int64_t j = 0; j < cols; j += width) {
      poll(kCyclesPerPoll);
      Plane part = plane;
      part.data = static_cast<char*>(plane.data) +
                  (i * plane.row_stride + j * plane.col_stride) * item_bytes;
      body(part, i * cols + j, std::min(height, rows - i), std::min(width, cols - j));
    }
  }
}

void Stager::read(const Plane& from, void* rows_out, int64_t rows, int64_t cols,
                  void* spare) const {
  if (rows * cols > kPolledElements) {
    return in_polled_parts(from, stored_bytes_, rows, cols, [&](auto part, auto at, auto... size) {
      read(part, static_cast<char*>(rows_out) + at * staged_bytes_, size..., spare);
    });
  }
  if (in_ == nullptr) return move_(from, {rows_out, cols, 1}, rows, cols);
  if (from.col_stride == 1 && (rows == 1 || from.row_stride == cols))
    return in_(from.data, rows_out, rows * cols);
  if (from.col_stride != 1 || cols < kShortRow) {
    move_(from, {spare, cols, 1}, rows, cols);
    return in_(spare, rows_out, rows * cols);
  }
  for (int64_t i = 0; i < rows; ++i) {
    in_(static_cast<const char*>(from.data) + i * from.row_stride * stored_bytes_,
        static_cast<char*>(rows_out) + i * cols * staged_bytes_, cols);
  }
}

void Stager::write(const void* rows_in, const Plane& to, int64_t rows, int64_t cols,
                   void* spare) const {
  if (rows * cols > kPolledElements) {
    return in_polled_parts(to, stored_bytes_, rows, cols, [&](auto part, auto at, auto... size) {
      write(static_cast<const char*>(rows_in) + at * staged_bytes_, part, size..., spare);
    });
  }
  if (out_ == nullptr) return move_({const_cast<void*>(rows_in), cols, 1}, to, rows, cols);
  if (to.col_stride == 1 && (rows == 1 || to.row_stride == cols))
    return out_(rows_in, to.data, rows * cols);
  out_(rows_in, spare, rows * cols);
  move_({spare, cols, 1}, to, rows, cols);
}

}  // namespace ferrule::impl
#endif
