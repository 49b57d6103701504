// Dense products, blocked as in Goto and van de Geijn (ACM TOMS 34(3), 2008), with the roles of the
// operands exchanged to suit row-major results: a block of B is packed into panels in L2, and a few
// rows of A stay in L1 while they stream past. Small and thin products skip the packing, and the
// thinnest are dot products.
//
// Threads share out rectangles of C and need no barrier. How a sum is blocked follows from shapes
// and strides alone. Workspace: a block of each operand for each thread, and for very long sums,
// partial results of at most 1/64 of the larger operand.
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numeric>

#include "core/threads.h"
#include "native/movement/copy.h"
#include "native/products/gemm_kernels.h"
#include "native/products/products.h"

namespace ferrule::impl {
namespace {

int64_t knob(const char* name, int64_t value) {
  return integer_setting(name, 0, 1 << 30).value_or(value);
}
// Chosen on Zen 3 (32 KiB L1d, 512 KiB L2) with bench/run --op matmul.
const int64_t kDepthBlock = knob("KC", 256);             // Six rows of A are 6 KiB of floats.
const int64_t kPanelBlockBytes = knob("NB", 256) << 10;  // Half of L2.
const int64_t kUnpackedBytes = knob("UB", 24) << 10;     // A B this small stays in L1 as it is.
const int64_t kRowsToRepayPacking = knob("RP", 13);
const int64_t kPackedRows = knob("PR", 48);    // Of A, where its rows are not contiguous.
const int64_t kRowsPerTask = knob("RT", 512);  // Each task packs B for itself.
// With a row or two of A, B is read once, and best along its rows.
const int64_t kStreamedDepth = knob("SD", 8);
constexpr int64_t kDotsPerLane = 256;
constexpr int64_t kShortestPart = 2048;  // Of a sum that is split.

// The size of equal blocks, multiples of `step`, that cover `size` and are at most about `most`.
int64_t even_block(int64_t size, int64_t most, int64_t step) {
  return size <= most ? size : round_up(divide_up(size, divide_up(size, most)), step);
}

template <class T>
struct Operands {
  Matrix<const T> a;
  Matrix<const T> b;
  Matrix<T> c;

  Operands transposed() const { return {b.transposed(), a.transposed(), c.transposed()}; }
};

// How one matrix of the batch is multiplied. Its loops run on any rectangle of C and part of k.
template <class T>
class Method {
 public:
  Method(Isa isa, const Operands<T>& given) : isa_(isa), kernels_(gemm_kernels<T>(isa)) {
    const int64_t k = given.a.cols;
    transposed_ = prefers_transpose(given);
    const Operands<T> p = oriented(given);
    by_dots_ = suits_dots(p, given.c.rows < given.c.cols);
    const bool is_streamed = p.a.rows <= 2 && p.b.has_contiguous_rows() &&
                             bytes(k * p.b.cols) > kUnpackedBytes && p.b.cols >= 8 * tile_width();
    depth_ = even_block(k,
                        by_dots_      ? kDotsPerLane * kernels_.lanes
                        : is_streamed ? kStreamedDepth
                                      : kDepthBlock,
                        by_dots_ ? kernels_.lanes : 1);
  }

  Operands<T> oriented(const Operands<T>& given) const {
    return transposed_ ? given.transposed() : given;
  }
  bool is_transposed() const { return transposed_; }
  bool can_write(const Matrix<T>& c) const { return by_dots_ || c.has_contiguous_rows(); }
  int64_t tile_width() const { return kTileVectors * kernels_.lanes; }
  int64_t row_step() const { return by_dots_ ? 8 : kTileRows; }
  int64_t col_step(const Operands<T>& p) const { return by_dots_ ? p.c.cols : tile_width(); }
  int64_t block_cols() const {
    return std::max(kPanelBlockBytes / bytes(depth_) / tile_width(), int64_t{1}) * tile_width();
  }

  // Two multiply-add units, or the operands' way through L2 if that takes longer.
  double cycles(const Operands<T>& p) const {
    const auto m = static_cast<double>(p.c.rows), n = static_cast<double>(p.c.cols),
               k = static_cast<double>(p.a.cols);
    return (std::max(m * n * k / 2, (m + n) * k) + m * n) / static_cast<double>(kernels_.lanes) +
           50;
  }

  // Decides what to pack for rectangles of this size, and returns the elements of scratch for it.
  int64_t choose_packing(const Operands<T>& p, int64_t rows, int64_t cols) {
    if (by_dots_) {
      packs_b_ = !p.b.has_contiguous_cols();
      return packs_b_ ? depth_ * cols : 0;
    }
    const bool b_stays_in_l1 =
        bytes(depth_ * std::max(cols, std::min(std::abs(p.b.row_stride), 1024 / bytes(1) * 4))) <=
        kUnpackedBytes;
    packs_b_ = !p.b.has_contiguous_rows() || (!b_stays_in_l1 && rows >= kRowsToRepayPacking);
    packs_a_ = !p.a.has_contiguous_rows() && cols > 2 * tile_width() &&
               bytes(depth_ * std::abs(p.a.col_stride)) > kUnpackedBytes;
    width_ = packs_b_ ? round_up(even_block(cols, block_cols(), 1), tile_width()) : cols;
    return (packs_b_ ? depth_ * width_ : 0) + (packs_a_ ? kPackedRows * padded_depth() : 0);
  }

  void run(const Operands<T>& p, T* scratch) const {
    if (by_dots_) return run_dots(p, scratch);
    for (int64_t j = 0; j < p.c.cols; j += width_) {
      const int64_t cols = std::min(width_, p.c.cols - j);
      for (int64_t k = 0; k < p.a.cols; k += depth_) {
        const int64_t depth = std::min(depth_, p.a.cols - k);
        run_tiles({p.a.block(0, k, p.a.rows, depth), p.b.block(k, j, depth, cols),
                   p.c.block(0, j, p.c.rows, cols)},
                  k > 0, scratch);
      }
    }
  }

 private:
  static int64_t bytes(int64_t elements) { return saturating_multiply(elements, sizeof(T)); }
  // Rows that are no power of two apart do not evict each other.
  int64_t padded_depth() const { return round_up(depth_, 32) + 16; }

  // Whether dot products beat tiles if B has few columns. The costs are in cycles for a row of A,
  // on eight lanes. If the product was transposed to get here, tiles would have to transpose A.
  bool suits_dots(const Operands<T>& p, bool is_wide) const {
    if (!p.a.has_contiguous_rows() || p.c.cols > 16 || p.c.cols > p.c.rows) return false;
    const double k = static_cast<double>(p.a.cols) * 8 / static_cast<double>(kernels_.lanes);
    const auto n = static_cast<double>(p.c.cols);
    const double by_tiles =
        is_wide ? k * (0.4 + n / 16)
                : 0.55 * static_cast<double>(p.a.cols * divide_up(p.c.cols, kernels_.lanes));
    return n * (k / 13 + 3) < by_tiles;
  }

  // Vectors run along the rows of C, or along k with the longer side as A.
  bool prefers_transpose(const Operands<T>& p) const {
    if (suits_dots(p, false)) return false;
    if (p.c.rows < p.c.cols && suits_dots(p.transposed(), true)) return true;
    if (p.c.cols < kernels_.lanes && p.c.rows > 2 * p.c.cols && p.a.row_stride == 1) return true;
    return !p.c.has_contiguous_rows() && p.c.has_contiguous_cols();
  }

  void run_dots(const Operands<T>& p, T* scratch) const {
    for (int64_t k = 0; k < p.a.cols; k += depth_) {
      const int64_t depth = std::min(depth_, p.a.cols - k);
      Matrix<const T> b = p.b.block(k, 0, depth, p.b.cols);
      if (packs_b_) {
        const Matrix<T> columns = Matrix<T>::row_major(scratch, b.cols, depth).transposed();
        copy_matrix(isa_, b, columns);
        b = columns;
      }
      kernels_.dots(p.a.block(0, k, p.a.rows, depth), b, p.c, k > 0);
    }
  }

  void run_tiles(const Operands<T>& p, bool accumulate, T* scratch) const {
    TileProduct<T> product{p.a, p.c, p.b.data, p.b.row_stride, tile_width(), accumulate};
    if (packs_b_) {
      kernels_.pack(isa_, p.b, scratch);
      product = {p.a, p.c, scratch, tile_width(), tile_width() * p.b.rows, accumulate};
      scratch += depth_ * width_;
    }
    if (!packs_a_) return kernels_.tiles(product);
    for (int64_t i = 0; i < p.c.rows; i += kPackedRows) {
      const int64_t rows = std::min(kPackedRows, p.c.rows - i);
      const Matrix<T> packed{scratch, rows, p.a.cols, padded_depth(), 1};
      copy_matrix(isa_, p.a.block(i, 0, rows, p.a.cols), packed);
      product.a = packed;
      product.c = p.c.block(i, 0, rows, p.c.cols);
      kernels_.tiles(product);
    }
  }

  Isa isa_;
  const GemmKernels<T>& kernels_;
  bool transposed_ = false;
  bool by_dots_ = false;
  bool packs_a_ = false;
  bool packs_b_ = false;
  int64_t depth_ = 0;  // Of a block.
  int64_t width_ = 0;
};

// Where each matrix of a batch starts, from the first.
struct Batch {
  View a;
  View b;
  View c;
};

// The rectangles of C that threads share.
struct Grid {
  template <class T>
  Grid(const Method<T>& method, const Operands<T>& p, int threads, int64_t copies)
      : rows(p.c.rows), cols(p.c.cols) {
    if (threads == 1 || copies >= 4 * int64_t{threads} || copies % threads == 0) return;
    // Columns first, as long as blocks stay whole: then nothing is packed twice.
    const int64_t wanted = threads / std::gcd(copies, int64_t{threads});
    int64_t across = method.col_step(p) >= cols
                         ? 1
                         : divide_up(cols, std::min<int64_t>(method.block_cols(), 1024));
    int64_t down = divide_up(rows, kRowsPerTask);
    if (across * down < 4 * wanted) {
      while (across * down % wanted != 0) {
        const bool is_wide =
            cols / across >= rows / down && cols / across >= 2 * method.col_step(p);
        ++(is_wide ? across : down);
      }
    }
    rows = std::min(rows, round_up(divide_up(rows, down), down > 2 ? method.row_step() : 1));
    cols = std::min(cols, round_up(divide_up(cols, across), method.col_step(p)));
  }

  int64_t rows;
  int64_t cols;
};

// c = the sum of `parts` row-major matrices, in float64.
template <class T>
void add_parts(int threads, const T* partials, int64_t parts, const Matrix<T>& c) {
  constexpr int64_t kStrip = 256;
  const int64_t size = c.rows * c.cols;
  parallel_for(threads, divide_up(size, kStrip), [&](int64_t strip, int) {
    const int64_t first = strip * kStrip;
    const int64_t count = std::min(kStrip, size - first);
    double sums[kStrip] = {};
    for (int64_t part = 0; part < parts; ++part) {
      for (int64_t i = 0; i < count; ++i) sums[i] += partials[part * size + first + i];
    }
    for (int64_t i = 0, row = first / c.cols, col = first % c.cols; i < count; ++i) {
      *c.at(row, col) = static_cast<T>(sums[i]);
      if (++col == c.cols) col = 0, ++row;
    }
  });
}

// How much of k one part of a split sum takes.
int64_t part_depth(int64_t m, int64_t n, int64_t k) {
  const int64_t least = std::max(kShortestPart, saturating_multiply(64, std::min(m, n)));
  return k / 2 < least ? k : round_up(divide_up(k, k / least), 64);
}

// `batch` is null for a single product.
template <class T>
void multiply(const Context& context, const Operands<T>& given, const Batch* batch) {
  const int64_t k = given.a.cols;
  const int64_t depth = part_depth(given.c.rows, given.c.cols, k);
  Method<T> method(context.isa, {given.a.block(0, 0, given.a.rows, depth), given.b, given.c});
  const Operands<T> whole = method.oriented(given);
  const int64_t items = batch == nullptr ? 1 : batch->c.size();
  const int threads = threads_for(context, method.cycles(whole) * static_cast<double>(items));
  const bool is_direct = depth == k && method.can_write(whole.c);
  if (threads == 1 && batch == nullptr && is_direct) {
    const int64_t scratch = method.choose_packing(whole, whole.c.rows, whole.c.cols);
    return method.run(whole, scratch == 0 ? nullptr : Buffer<T>(scratch).data());
  }
  const auto item = [&](int64_t i) {
    if (batch == nullptr) return whole;
    return method.oriented({given.a.moved(batch->a.offset_of(i)),
                            given.b.moved(batch->b.offset_of(i)),
                            given.c.moved(batch->c.offset_of(i))});
  };
  const int64_t parts = divide_up(k, depth);
  const int64_t size = whole.c.rows * whole.c.cols;
  const Buffer<T> partials =
      is_direct ? Buffer<T>() : Buffer<T>(saturating_multiply(items * size, parts));
  const Grid grid(method, whole, threads, items * parts);
  const int64_t down = divide_up(whole.c.rows, grid.rows);
  const int64_t rectangles = down * divide_up(whole.c.cols, grid.cols);
  const int64_t scratch_size = method.choose_packing(whole, grid.rows, grid.cols);
  const WorkerBuffers<T> scratch(threads, scratch_size);
  const auto run = [&](int64_t begin, int64_t end, int worker) {
    for (int64_t task = begin; task < end; ++task) {
      const int64_t copy = task / rectangles;
      Operands<T> p = item(copy / parts);
      if (!is_direct) p.c = Matrix<T>::row_major(&partials[copy * size], p.c.rows, p.c.cols);
      const int64_t first = copy % parts * depth;
      const int64_t i = task % rectangles % down * grid.rows;
      const int64_t j = task % rectangles / down * grid.cols;
      const int64_t rows = std::min(grid.rows, p.c.rows - i);
      const int64_t cols = std::min(grid.cols, p.c.cols - j);
      const int64_t count = std::min(depth, k - first);
      method.run({p.a.block(i, first, rows, count), p.b.block(first, j, count, cols),
                  p.c.block(i, j, rows, cols)},
                 scratch[worker]);
    }
  };
  if (rectangles == 1) {
    parallel_ranges(threads, items * parts, run);
  } else {
    parallel_for(threads, items * parts * rectangles,
                 [&](int64_t task, int worker) { run(task, task + 1, worker); });
  }
  for (int64_t i = 0; !is_direct && i < items; ++i) {
    add_parts(threads_for(context, static_cast<double>(size * parts)), &partials[i * parts * size],
              parts, item(i).c);
  }
}

template <class T>
void multiply_batch(const Context& context, const View& a, const View& b, const View& c) {
  Operands<T> p{Matrix<const T>::of(a), Matrix<const T>::of(b), Matrix<T>::of(c)};
  if (c.rank() == 2) return multiply(context, p, nullptr);
  const Dims shape = c.axes(0, c.rank() - 2).shape;
  const auto starts = [&](const View& x) {
    return x.axes(0, x.rank() - 2).broadcast_to(shape).merged();
  };
  const Batch batch{starts(a), starts(b), starts(c)};
  // With one B for the whole batch, evenly spaced rows of A and C make a single tall product.
  const View a_rows = a.axes(0, a.rank() - 1).merged();
  const View c_rows = c.axes(0, c.rank() - 1).merged();
  if (b.axes(0, b.rank() - 2).size() == 1 && a_rows.rank() == 1 && c_rows.rank() == 1) {
    p.a.rows = p.c.rows = c_rows.shape[0];
    p.a.row_stride = a_rows.strides[0];
    p.c.row_stride = c_rows.strides[0];
    return multiply(context, p, nullptr);
  }
  multiply(context, p, &batch);
}

}  // namespace

void dense_times_dense(const Context& context, const View& a, const View& b, const View& c) {
  with_float_type(c.dtype, [&]<class T>(T zero) {
    if (a.shape.back() > 0) return multiply_batch<T>(context, a, b, c);
    copy_view(context, View::row_major(&zero, c.dtype, {}).broadcast_to(c.shape), c);
  });
}

}  // namespace ferrule::impl
