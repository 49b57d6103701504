// Dense products on many threads, which share out the matrices of a batch, the parts of a very long
// sum, and rectangles of C, and need no barrier. Workspace: a block of each operand for each
// thread; for a very long sum, partial results of at most 1/64 of the larger operand; a copy of C
// if neither its rows nor its columns are contiguous.
#include <algorithm>
#include <numeric>

#include "core/threads.h"
#include "native/movement/copy.h"
#include "native/products/gemm_method.h"
#include "native/products/products.h"

namespace ferrule::impl {
namespace {

// Threads that write the same cache lines slow each other, so narrower blocks of columns are a last
// resort.
constexpr int64_t kLeastTaskCols = 96;
constexpr int64_t kShortestPart = 2048;               // Of a sum that is split.
constexpr int64_t kMostTaskRows = 16 * kRowsPerTask;  // So that a block of B is soon done with.

// Where each matrix of a batch starts, from the first.
struct Batch {
  View a;
  View b;
  View c;
};

// The rectangles of C that threads share.
struct Grid {
  template <class T>
  Grid(const GemmMethod<T>& method, const GemmOperands<T>& p, int threads, int64_t copies)
      : rows(p.c.rows), cols(p.c.cols) {
    if (threads == 1 || copies >= 4 * int64_t{threads} || copies % threads == 0) {
      rows = round_up(divide_up(rows, divide_up(rows, kMostTaskRows)),
                      rows > kMostTaskRows ? method.row_step() : 1);
      return;
    }
    // Columns first, as long as blocks stay whole: then nothing is packed twice.
    const int64_t wanted = threads / std::gcd(copies, int64_t{threads});
    int64_t across = method.col_step(p) >= cols ? 1 : divide_up(cols, method.block_cols());
    int64_t down = divide_up(rows, kRowsPerTask);
    if (across * down < 4 * wanted) {
      while (across * down % wanted != 0) {
        const int64_t width = cols / across;
        const bool is_wide = width >= 2 * method.col_step(p) &&
                             width >= rows / down * (width >= 2 * kLeastTaskCols ? 1 : 2);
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
void add_parts(Threads threads, const T* partials, int64_t parts, const Matrix<T>& c) {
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
void multiply(const Context& context, const GemmOperands<T>& given, const Batch* batch) {
  const int64_t k = given.a.cols;
  const int64_t depth = part_depth(given.c.rows, given.c.cols, k);
  GemmMethod<T> method(context.isa, {given.a.block(0, 0, given.a.rows, depth), given.b, given.c});
  const GemmOperands<T> whole = method.oriented(given);
  const int64_t items = batch == nullptr ? 1 : batch->c.size();
  const Threads threads = threads_for(context, method.cycles(whole) * static_cast<double>(items));
  const bool is_direct = depth == k && method.can_write(whole.c);
  if (threads == 1 && batch == nullptr && is_direct && whole.c.rows <= kMostTaskRows) {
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
      GemmOperands<T> p = item(copy / parts);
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

// A product that takes hardly longer than choosing its method goes straight to the tiles.
template <class T>
bool multiply_if_tiny(Isa isa, const GemmOperands<T>& p) {
  constexpr int64_t kLongestSide = 40;
  if (std::max({p.c.rows, p.c.cols, p.a.cols}) > kLongestSide || p.b.col_stride != 1 ||
      p.c.col_stride != 1)
    return false;
  const GemmKernels<T>& kernels = gemm_kernels<T>(isa);
  kernels.tiles({p.a, p.c, p.b.data, p.b.row_stride, kTileVectors * kernels.lanes, false, false});
  return true;
}

template <class T>
void multiply_batch(const Context& context, const View& a, const View& b, const View& c) {
  GemmOperands<T> p{Matrix<const T>::of(a), Matrix<const T>::of(b), Matrix<T>::of(c)};
  if (c.rank() == 2) {
    if (!multiply_if_tiny(context.isa, p)) multiply(context, p, nullptr);
    return;
  }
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
  const uint64_t zero = 0;
  if (a.shape.back() == 0) return copy_view(context, View::row_major(&zero, c.dtype, {}), c);
  if (is_half(a.dtype) || is_half(b.dtype)) return halves_times_dense(context, a, b, c);
  if (!is_floating(c.dtype)) return integers_times_integers(context, a, b, c);
  with_float_type(c.dtype, [&]<class T>(T) { multiply_batch<T>(context, a, b, c); });
}

}  // namespace ferrule::impl
