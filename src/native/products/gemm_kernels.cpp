#include "native/products/gemm_kernels.h"

#include <algorithm>
#include <utility>

#include "native/movement/copy.h"
#include "native/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/products/gemm_kernels.cpp"
#include <hwy/foreach_target.h>

#include "native/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

#if defined(__GNUC__) && (HWY_TARGET == HWY_AVX3 || FERRULE_SVE)
#define FERRULE_HAS_PAIRS 1
#else
#define FERRULE_HAS_PAIRS 0
#endif

// Not every assembler can be told to allow BFDOT alone, so it is encoded from its registers'
// numbers.
#if FERRULE_HAS_PAIRS && HWY_TARGET != HWY_AVX3
__asm__(
    ".irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n"
    ".equ .Lv\\n, \\n\n.equ .Lz\\n, \\n\n.endr");
#endif

// a * b + sum, or with kPairs the dot product of each lane's two bfloat16 + sum. That instruction
// is assembly, so that the compiler needs no other target for it, and uses it nowhere else.
template <bool kPairs, class V>
HWY_INLINE V multiply_add(V a, V b, V sum) {
  if constexpr (!kPairs) {
    return hn::MulAdd(a, b, sum);
  } else {
#if FERRULE_HAS_PAIRS && HWY_TARGET == HWY_AVX3
    __asm__("vdpbf16ps %2, %1, %0" : "+v"(sum.raw) : "v"(a.raw), "v"(b.raw));
#elif FERRULE_HAS_PAIRS && HWY_HAVE_SCALABLE
    __asm__(".inst 0x64608000 | (.L%2 << 16) | (.L%1 << 5) | .L%0" : "+w"(sum) : "w"(a), "w"(b));
#elif FERRULE_HAS_PAIRS
    __asm__(".inst 0x6e40fc00 | (.L%2 << 16) | (.L%1 << 5) | .L%0"
            : "+w"(sum.raw)
            : "w"(a.raw), "w"(b.raw));
#endif
    return sum;
  }
}

// A register tile of kRows x kVectors. With kPartial, its last vector has only `tail` lanes.
template <class T, bool kPairs, size_t kRows, size_t kVectors, bool kPartial>
struct Tile {
  const T* a;
  int64_t a_row_stride;
  int64_t a_col_stride;
  const T* b;
  int64_t b_row_stride;
  int64_t b_panel_stride;
  T* c;
  int64_t c_row_stride;
  int64_t depth;
  int64_t tail;
  bool accumulate;
  const T* bias;
  bool rectifies;

  HWY_INLINE void run() const { run(std::make_index_sequence<kRows * kVectors>()); }

 private:
  static constexpr bool is_partial(size_t i) { return kPartial && i % kVectors == kVectors - 1; }

  template <size_t... kIndex>
  HWY_INLINE void run(std::index_sequence<kIndex...> indices) const {
    multiply(indices, zero_for<kIndex>(Tag<T>())...);
  }

  template <size_t... kIndex, class... Sum>
  HWY_INLINE void multiply(std::index_sequence<kIndex...>, Sum... sum) const {
    const T* a_col = a;
    const T* b_row = b;
#pragma GCC unroll 2
    for (int64_t p = depth; p > 0; --p, a_col += a_col_stride, b_row += b_row_stride) {
      ((sum = multiply_add<kPairs>(from_a<kIndex>(a_col), from_b<kIndex>(b_row), sum)), ...);
    }
    if (accumulate)
      ((sum = hn::Add(sum, load<is_partial(kIndex)>(Tag<T>(), in_c<kIndex>(), tail))), ...);
    if (bias != nullptr) ((sum = hn::Add(sum, from_bias<kIndex>())), ...);
    if (rectifies) ((sum = hn::IfThenZeroElse(hn::Le(sum, hn::Zero(Tag<T>())), sum)), ...);
    (store<is_partial(kIndex)>(sum, Tag<T>(), in_c<kIndex>(), tail), ...);
  }

  template <size_t kIndex>
  HWY_INLINE auto from_a(const T* a_col) const {
    return hn::Set(Tag<T>(), a_col[int64_t{kIndex / kVectors} * a_row_stride]);
  }

  template <size_t kIndex>
  HWY_INLINE auto from_b(const T* b_row) const {
    constexpr int64_t kVector = kIndex % kVectors;
    const T* panel = b_row + kVector / kTileVectors * b_panel_stride;
    return load<is_partial(kIndex)>(Tag<T>(), panel + kVector % kTileVectors * lane_count(Tag<T>()),
                                    tail);
  }

  template <size_t kIndex>
  HWY_INLINE auto from_bias() const {
    const int64_t col = int64_t{kIndex % kVectors} * lane_count(Tag<T>());
    return load<is_partial(kIndex)>(Tag<T>(), bias + col, tail);
  }

  template <size_t kIndex>
  HWY_INLINE T* in_c() const {
    return c + int64_t{kIndex / kVectors} * c_row_stride +
           int64_t{kIndex % kVectors} * lane_count(Tag<T>());
  }
};

// Rows [row, row + kRows) of the product. They stay in L1 while B streams past.
template <class T, bool kPairs, size_t kRows>
HWY_NOINLINE void row_of_tiles(const TileProduct<T>& product, int64_t row) {
  const TileProduct<T> p = product;
  const int64_t lanes = lane_count(Tag<T>());
  const T* a = p.a.data + row * p.a.row_stride;
  const T* b = p.b;
  T* c = p.c.data + row * p.c.row_stride;
  int64_t left = p.c.cols;
  const auto tile = [&]<size_t kVectors, bool kPartial>() HWY_ATTR {
    Tile<T, kPairs, kRows, kVectors, kPartial>{
        a,
        p.a.row_stride,
        p.a.col_stride,
        b,
        p.b_row_stride,
        p.b_panel_stride,
        c,
        p.c.row_stride,
        p.a.cols,
        left - int64_t{kVectors - 1} * lanes,
        p.accumulate,
        p.bias == nullptr ? nullptr : p.bias + (p.c.cols - left),
        p.rectifies}
        .run();
    b += int64_t{kVectors} / kTileVectors * p.b_panel_stride;
    c += int64_t{kVectors} * lanes;
    left -= int64_t{kVectors} * lanes;
  };
  // With 32 registers, tiles of two panels take fewer loads for each multiply-add. One or two rows
  // need those anyway, to hide the latency of a multiply-add.
  constexpr bool kIsWide = HWY_TARGET == HWY_AVX3 || FERRULE_ARM64;
  constexpr size_t kWhole = kIsWide ? 4 : kTileVectors;
  if constexpr (kRows <= 2 && !kIsWide) {
    // NOLINTNEXTLINE(bugprone-infinite-loop): tile lowers it.
    while (left >= 4 * lanes) tile.template operator()<4, false>();
  }
  const int64_t width = int64_t{kWhole} * lanes;
  const int64_t whole_tiles = left / width;
  const bool prefetches = kRows == kTileRows && p.prefetch && row + 2 * kTileRows <= p.a.rows;
  for (int64_t t = 0; t < whole_tiles; ++t) {
    // This tile of C, and with each tile a share of the next rows of A.
    constexpr int64_t kLine = 64 / sizeof(T);
    for (int64_t i = 0; prefetches && i < kTileRows; ++i) {
      for (int64_t last = width - 1; last >= 0; last -= kLine)
        prefetch(c + i * p.c.row_stride + last);
      for (int64_t ahead = t * kLine; ahead < p.a.cols; ahead += whole_tiles * kLine) {
        prefetch(a + (kTileRows + i) * p.a.row_stride + ahead);
      }
    }
    if (p.upcoming != nullptr) p.upcoming->advance(int64_t{kRows} * width * p.a.cols);
    tile.template operator()<kWhole, false>();
  }
  if (p.upcoming != nullptr && left > 0) p.upcoming->advance(int64_t{kRows} * left * p.a.cols);
  if constexpr (kIsWide) {
    if (left > 3 * lanes) return tile.template operator()<4, true>();
    if (left > 2 * lanes) return tile.template operator()<3, true>();
  }
  if (left > lanes) {
    tile.template operator()<2, true>();
  } else if (left > 0) {
    tile.template operator()<1, true>();
  }
}

template <class T, bool kPairs>
void tiles(const TileProduct<T>& product) {
  static_assert(kTileRows == 6 && kTileVectors == 2);
  constexpr void (*kByHeight[])(const TileProduct<T>&, int64_t) = {
      row_of_tiles<T, kPairs, 1>, row_of_tiles<T, kPairs, 2>, row_of_tiles<T, kPairs, 3>,
      row_of_tiles<T, kPairs, 4>, row_of_tiles<T, kPairs, 5>, row_of_tiles<T, kPairs, 6>};
  for (int64_t row = 0; row < product.c.rows;) {
    // It takes four rows to keep both multiply-add units busy, so the last tiles share what is
    // left.
    const int64_t left = product.c.rows - row;
    const int64_t height = left <= 2 * kTileRows   ? (left <= kTileRows ? left : divide_up(left, 2))
                           : left <= 3 * kTileRows ? divide_up(left, 3)
                                                   : kTileRows;
    kByHeight[height - 1](product, row);
    row += height;
  }
}

template <class T>
void pack(Isa isa, const Matrix<const T>& source, T* panels) {
  const Matrix<const T> b = source;
  const Tag<T> d;
  const int64_t lanes = lane_count(d);
  const int64_t width = kTileVectors * lanes;
  // Along B's rows, a few at a time: its rows may be pages apart, and so may the panels.
  constexpr int64_t kRowsTogether = 8;
  const int64_t whole = b.has_contiguous_rows() ? b.cols - b.cols % width : 0;
  for (int64_t first = 0; first < b.rows; first += kRowsTogether) {
    const int64_t last = std::min(first + kRowsTogether, b.rows);
    for (int64_t j = 0; j < whole; j += width) {
      for (int64_t p = first; p < last; ++p) {
        const T* from = b.data + p * b.row_stride + j;
        T* to = panels + j * b.rows + p * width;
        hn::Store(hn::LoadU(d, from), d, to);
        hn::Store(hn::LoadU(d, from + lanes), d, to + lanes);
      }
    }
  }
  for (int64_t j = whole; j < b.cols; j += width) {
    const int64_t cols = std::min(width, b.cols - j);
    copy_matrix(isa, b.block(0, j, b.rows, cols),
                Matrix<T>{panels + j * b.rows, b.rows, cols, width, 1});
  }
}

// kRows x kCols dot products at once. Each is summed lane by lane and then across the lanes.
template <class T, bool kPairs, size_t kCols, size_t... kIndex, class... Sum>
HWY_INLINE void dot_tile(const Matrix<const T>& a, const Matrix<const T>& b, const Matrix<T>& c,
                         bool accumulate, std::index_sequence<kIndex...>, Sum... sum) {
  const Tag<T> d;
  const int64_t whole = a.cols - a.cols % lane_count(d);
  for (int64_t p = 0; p < whole; p += lane_count(d)) {
    ((sum = multiply_add<kPairs>(hn::LoadU(d, a.at(kIndex / kCols, 0) + p),
                                 hn::LoadU(d, b.at(0, kIndex % kCols) + p), sum)),
     ...);
  }
  if (const int64_t rest = a.cols - whole; rest > 0) {
    ((sum = multiply_add<kPairs>(load_first(d, a.at(kIndex / kCols, 0) + whole, rest),
                                 load_first(d, b.at(0, kIndex % kCols) + whole, rest), sum)),
     ...);
  }
  const auto finish = [&](T* to, T value) HWY_ATTR { *to = accumulate ? *to + value : value; };
  (finish(c.at(kIndex / kCols, kIndex % kCols), sum_of_lanes(d, sum)), ...);
}

template <class T, bool kPairs, size_t kCols, size_t... kIndex>
HWY_INLINE void dot_tile(const Matrix<const T>& a, const Matrix<const T>& b, const Matrix<T>& c,
                         bool accumulate, std::index_sequence<kIndex...> indices) {
  dot_tile<T, kPairs, kCols>(a, b, c, accumulate, indices, zero_for<kIndex>(Tag<T>())...);
}

template <class T, bool kPairs, size_t kRows, size_t kCols>
HWY_NOINLINE void dot_columns(const Matrix<const T> a, const Matrix<const T> b, const Matrix<T> c,
                              bool accumulate) {
  int64_t i = 0;
  for (; i + int64_t{kRows} <= a.rows; i += int64_t{kRows}) {
    dot_tile<T, kPairs, kCols>(a.moved(i * a.row_stride), b, c.moved(i * c.row_stride), accumulate,
                               std::make_index_sequence<kRows * kCols>());
  }
  for (; i < a.rows; ++i) {
    dot_tile<T, kPairs, kCols>(a.moved(i * a.row_stride), b, c.moved(i * c.row_stride), accumulate,
                               std::make_index_sequence<kCols>());
  }
}

template <class T, bool kPairs>
void dots(const Matrix<const T>& a, const Matrix<const T>& b, const Matrix<T>& c, bool accumulate) {
  if (b.cols == 1) return dot_columns<T, kPairs, 4, 1>(a, b, c, accumulate);
  // These rows of A stay in L1 for all of B's columns.
  constexpr int64_t kRowsTogether = 4;
  const int64_t step =
      b.cols <= 3 ? a.rows
                  : kRowsTogether * std::max<int64_t>(1024 / std::max<int64_t>(a.cols, 1), 1);
  for (int64_t i = 0; i < a.rows; i += step) {
    const int64_t rows = std::min(step, a.rows - i);
    for (int64_t j = 0, cols = 0; j < b.cols; j += cols) {
      cols = b.cols - j == 2 || b.cols - j == 4 ? 2 : 3;
      const auto kernel = cols == 2 ? dot_columns<T, kPairs, kRowsTogether, 2>
                                    : dot_columns<T, kPairs, kRowsTogether, 3>;
      kernel(a.block(i, 0, rows, a.cols), b.block(0, j, b.rows, cols), c.block(i, j, rows, cols),
             accumulate);
    }
  }
}

template <class T, bool kPairs = false>
const GemmKernels<T>& kernels() {
  static const GemmKernels<T> all = {static_cast<int64_t>(hn::Lanes(Tag<T>())), tiles<T, kPairs>,
                                     pack<T>, dots<T, kPairs>};
  return all;
}

const GemmKernels<float>* pair_kernels() {
#if FERRULE_HAS_PAIRS
  return &kernels<float, true>();
#else
  return nullptr;
#endif
}
#undef FERRULE_HAS_PAIRS

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {

template <class T>
const GemmKernels<T>& gemm_kernels(Isa isa) {
  return FERRULE_FOR_ISA(isa, kernels<T>)();
}

const GemmKernels<float>* kernels_for_pairs(Isa isa) {
  return has_bfloat16_dots(isa) ? FERRULE_FOR_ISA(isa, pair_kernels)() : nullptr;
}

template const GemmKernels<float>& gemm_kernels(Isa);
template const GemmKernels<double>& gemm_kernels(Isa);

}  // namespace ferrule::impl
#endif
