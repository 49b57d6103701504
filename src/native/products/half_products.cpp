// Dense products with a 16-bit operand. A thread has a rectangle of float32 sums, and for each
// stretch of k gives the float32 method a block of either operand: converted in the cache, or where
// the processor multiplies pairs of bfloat16, with each pair in place of a float and mostly where
// it lies. A few vectors have a kernel of their own. So a weight is read once in 16 bits, and a
// plan need not keep it in any other form. Workspace: those three blocks for each thread.
#include <numeric>
#include "core/threads.h"
#include "native/movement/copy.h"
#include "native/products/gemm_method.h"
#include "native/products/half_vectors.h"
#include "native/products/products.h"

namespace ferrule::impl {
namespace {

// A matrix of any dtype.
struct Operand {
  static Operand of(const View& view) { return {Matrix<char>::of(view), view.dtype}; }

  char* at(int64_t row, int64_t col) const {
    return m.data + (row * m.row_stride + col * m.col_stride) * item_bytes(dtype);
  }
  Operand block(int64_t row, int64_t col, int64_t rows, int64_t cols) const {
    return {{at(row, col), rows, cols, m.row_stride, m.col_stride}, dtype};
  }
  Operand transposed() const { return {m.transposed(), dtype}; }
  Plane plane() const { return {m.data, m.row_stride, m.col_stride}; }
  // Whether its elements lie closer along a row than down a column.
  bool runs_along_rows() const {
    return m.rows == 1 || (m.cols > 1 && std::abs(m.col_stride) <= std::abs(m.row_stride));
  }

  Matrix<char> m;
  DType dtype;
};

// Gives blocks of a factor, whose rows run along k, as floats or pairs.
class Feeder {
 public:
  Feeder(Isa isa, const Operand& whole, bool has_pairs, bool needs_rows = false)
      : stager_(isa, whole.dtype, DType::kFloat32),
        has_pairs_(has_pairs),
        is_along_k_(needs_rows || whole.runs_along_rows()) {}

  int64_t words(int64_t depth) const { return has_pairs_ ? divide_up(depth, 2) : depth; }

  // The layout of a staged block, which is the factor's own.
  Matrix<float> staged(float* memory, int64_t rows, int64_t depth) const {
    return is_along_k_ ? Matrix<float>::row_major(memory, rows, words(depth))
                       : Matrix<float>::row_major(memory, words(depth), rows).transposed();
  }

  Matrix<const float> feed(const Operand& x, float* memory, void* spare) const {
    const Matrix<char>& m = x.m;
    // The method was chosen for a staged block. With one row or column, that runs both ways.
    const bool is_plain = (is_along_k_ ? m.col_stride : m.row_stride) == 1 &&
                          (is_along_k_ ? words(m.cols) : m.rows) > 1;
    if (is_plain && x.dtype == DType::kFloat32)
      return {reinterpret_cast<float*>(m.data), m.rows, m.cols, m.row_stride, m.col_stride};
    if (is_plain && has_pairs_ && is_along_k_ && m.cols % 2 == 0 && m.row_stride % 2 == 0 &&
        reinterpret_cast<uintptr_t>(m.data) % 4 == 0)
      return {reinterpret_cast<float*>(m.data), m.rows, m.cols / 2, m.row_stride / 2, 1};
    if (has_pairs_) {
      is_along_k_ ? copy_pairs(x, memory) : interleave(x, memory);
    } else {
      const Operand rows = is_along_k_ ? x : x.transposed();
      stager_.read(rows.plane(), memory, rows.m.rows, rows.m.cols, spare);
    }
    return staged(memory, m.rows, m.cols);
  }

 private:
  // An odd row ends in a zero.
  static void copy_pairs(const Operand& x, void* memory) {
    const int64_t width = round_up(x.m.cols, 2);
    for (int64_t i = 0; i < x.m.rows; ++i) {
      const auto* from = reinterpret_cast<const uint16_t*>(x.at(i, 0));
      uint16_t* to = static_cast<uint16_t*>(memory) + i * width;
      to[width - 1] = 0;
      for (int64_t p = 0, count = x.m.cols, step = x.m.col_stride; p < count; ++p)
        to[p] = from[p * step];
    }
  }

  static void interleave(const Operand& x, void* memory) {
    const int64_t count = x.m.rows;
    const int64_t step = x.m.row_stride;
    for (int64_t p = 0; p < x.m.cols; p += 2) {
      const bool has_second = p + 1 < x.m.cols;
      const auto* first = reinterpret_cast<const uint16_t*>(x.at(0, p));
      const auto* second = reinterpret_cast<const uint16_t*>(x.at(0, has_second ? p + 1 : p));
      const uint16_t mask = has_second ? UINT16_MAX : 0;
      uint16_t* __restrict to = static_cast<uint16_t*>(memory) + p * count;
      for (int64_t i = 0; i < count; ++i) {
        to[2 * i] = first[i * step];
        to[2 * i + 1] = second[i * step] & mask;
      }
    }
  }

  Stager stager_;
  bool has_pairs_;
  bool is_along_k_;
};

// c = a b^T, where the rows of both factors run along k. `bias` has the shape of c.
struct Operands {
  Operands exchanged() const { return {b, a, c.transposed(), bias.transposed()}; }

  Operand a;
  Operand b;
  Operand c;
  Operand bias;
};

class Product {
 public:
  Product(Isa isa, const Operands& given)
      : isa_(isa),
        is_exchanged_(prefers_exchange(given)),
        whole_(is_exchanged_ ? given.exchanged() : given),
        is_thin_(whole_.c.m.cols <= kThin),
        direct_(choose_direct()),
        pairs_(direct_ == nullptr ? pairs_for(isa, whole_) : nullptr),
        a_(isa, whole_.a, pairs_ != nullptr),
        b_(isa, whole_.b, pairs_ != nullptr, direct_ != nullptr),
        writer_(isa, whole_.c.dtype, DType::kFloat32) {
    const bool streams_rows = is_thin_ && !whole_.a.runs_along_rows();
    if (direct_ != nullptr) {
      depth_ = even_block(
          whole_.a.m.cols,
          streams_rows ? kDeepBlock / 2 : 2 * kL1Floats / std::min<int64_t>(whole_.c.m.cols, 4),
          32);
      rows_ =
          even_block(whole_.c.m.rows, streams_rows ? 2 * kL1Floats / whole_.c.m.cols : kRows, 48);
      cols_ = whole_.c.m.cols;
      is_by_columns_ = true;
      return;
    }
    const int64_t words = streams_rows                ? kStreamedDepth
                          : is_thin_ || is_exchanged_ ? kDeepBlock
                                                      : kDepthBlock;
    depth_ =
        even_block(whole_.a.m.cols, words * (pairs_ != nullptr ? 2 : 1), streams_rows ? 2 : 32);
    rows_ = even_block(whole_.c.m.rows, streams_rows ? 4 * kRows : kRows, 48);
    cols_ = even_block(whole_.c.m.cols, kCols, 64);
    // Dot products take a few rows of A at a time from L1.
    band_ = is_thin_ && !streams_rows && pairs_ == nullptr
                ? std::max<int64_t>(kL1Floats / depth_ / 4, 1) * 4
                : rows_;
    GemmOperands<float> model = {a_.staged(nullptr, rows_, depth_),
                                 b_.staged(nullptr, cols_, depth_).transposed(),
                                 sums(nullptr, rows_, cols_)};
    method_.emplace(isa, pairs_ != nullptr ? *pairs_ : gemm_kernels<float>(isa), model);
    is_by_columns_ = !method_->can_write(method_->oriented(model).c);
    model.c = sums(nullptr, rows_, cols_);
    const GemmOperands<float> oriented = method_->oriented(model);
    packed_ = round_up(method_->choose_packing(oriented, oriented.c.rows, oriented.c.cols), 16);
  }

  // Smaller rectangles change no bit.
  int64_t divide(int64_t wanted) {
    const int64_t across = divide_up(whole_.c.m.cols, cols_);
    const int64_t down =
        round_up(divide_up(whole_.c.m.rows, rows_), wanted / std::gcd(wanted, across));
    rows_ = std::min(rows_, round_up(divide_up(whole_.c.m.rows, down), is_thin_ ? 16 : kTileRows));
    band_ = std::min(band_, rows_);
    return divide_up(whole_.c.m.rows, rows_) * across;
  }

  int64_t scratch() const {
    return totals_size() + packed_ + a_size() + b_size() + round_up(rows_ * cols_, 16) +
           std::max({a_size(), b_size(), rows_ * cols_});
  }

  void run(const Operands& item, int64_t task, Loop activation, float* memory) const {
    const Operands p = is_exchanged_ ? item.exchanged() : item;
    const int64_t down = divide_up(p.c.m.rows, rows_);
    const int64_t row = task % down * rows_;
    const int64_t col = task / down * cols_;
    const int64_t rows = std::min(rows_, p.c.m.rows - row);
    const int64_t cols = std::min(cols_, p.c.m.cols - col);
    double* const totals = reinterpret_cast<double*>(memory);
    std::fill_n(totals, totals_size() / 2, 0);
    memory += totals_size();
    float* const for_a = memory + packed_;
    float* const for_b = for_a + a_size();
    const Matrix<float> c = sums(for_b + b_size(), rows, cols);
    float* const spare = c.data + round_up(rows_ * cols_, 16);
    if (p.a.m.cols == 0) std::fill_n(c.data, rows * cols, 0);
    for (int64_t k = 0; k < p.a.m.cols; k += depth_) {
      const bool adds = k % (kBlocksInFloat * depth_) != 0;
      if (k > 0 && !adds) std::transform(c.data, c.data + rows * cols, totals, totals, std::plus());
      const int64_t depth = std::min(depth_, p.a.m.cols - k);
      poll(static_cast<double>(rows * depth * (cols + 4)) / 16);
      const Matrix<const float> b =
          b_.feed(p.b.block(col, k, cols, depth), for_b, spare).transposed();
      if (direct_ != nullptr) {
        const Matrix<char> a = p.a.block(row, k, rows, depth).m;
        direct_({reinterpret_cast<uint16_t*>(a.data), rows, depth, a.row_stride, a.col_stride},
                b.transposed(), Matrix<float>::row_major(adds ? spare : c.data, cols, rows));
        if (adds) std::transform(spare, spare + rows * cols, c.data, c.data, std::plus());
        continue;
      }
      for (int64_t i = 0; i < rows; i += band_) {
        const Matrix<const float> a =
            a_.feed(p.a.block(row + i, k, std::min(band_, rows - i), depth), for_a, spare);
        method_->run(method_->oriented({a, b, c.block(i, 0, a.rows, cols)}), memory, adds);
      }
    }
    for (int64_t i = 0; totals_size() > 0 && i < rows * cols; ++i)
      c.data[i] = static_cast<float>(totals[i] + c.data[i]);
    const auto in_memory_order = [&](const Operand& x) {
      const Operand part = x.block(row, col, rows, cols);
      return is_by_columns_ ? part.transposed() : part;
    };
    const Operand to = in_memory_order(p.c);
    if (p.bias.m.data != nullptr) add_bias(in_memory_order(p.bias), c.data);
    if (activation != nullptr) activation({{c.data, c.data}, rows * cols, 0, nullptr}, {});
    const Operand out = to.m.cols == 1 ? to.transposed() : to;
    writer_.write(c.data, out.plane(), out.m.rows, out.m.cols, spare);
  }

 private:
  static constexpr int64_t kBlocksInFloat = 256;
  // Chosen on Zen 5 with python -m bench.every_op.
  static constexpr int64_t kThin = 16;
  static constexpr int64_t kFewRows = 96;
  static constexpr int64_t kRows = 384;
  static constexpr int64_t kCols = 256;
  static constexpr int64_t kDeepBlock = 1024;
  static constexpr int64_t kStreamedDepth = 16;
  static constexpr int64_t kL1Floats = 4096;

  static int64_t even_block(int64_t size, int64_t most, int64_t step) {
    return size <= most ? std::max<int64_t>(size, 1)
                        : round_up(divide_up(size, divide_up(size, most)), step);
  }

  // The second factor is the one that is packed, so a few rows take its place where that would have
  // to transpose many.
  static bool prefers_exchange(const Operands& p) {
    return p.c.m.rows < p.c.m.cols && p.c.m.rows <= (p.b.runs_along_rows() ? kFewRows : kThin);
  }

  HalvesTimesVectors choose_direct() const {
    const Matrix<char>& a = whole_.a.m;
    const int64_t most = pairs_for(isa_, whole_) != nullptr ? kThin / 2 : kThin;
    return is_half(whole_.a.dtype) && whole_.c.m.cols <= most &&
                   (a.row_stride == 1 || a.col_stride == 1)
               ? halves_times_vectors(isa_, whole_.a.dtype)
               : nullptr;
  }

  // A thin product is not worth interleaving a large factor for.
  static const GemmKernels<float>* pairs_for(Isa isa, const Operands& p) {
    const bool are_alike = p.a.dtype == DType::kBFloat16 && p.b.dtype == DType::kBFloat16;
    return are_alike && (p.c.m.cols > 4 || p.a.runs_along_rows()) ? kernels_for_pairs(isa)
                                                                  : nullptr;
  }

  Matrix<float> sums(float* memory, int64_t rows, int64_t cols) const {
    return is_by_columns_ ? Matrix<float>::row_major(memory, cols, rows).transposed()
                          : Matrix<float>::row_major(memory, rows, cols);
  }
  // In floats, of the float64 sums that keep a very long product from drifting.
  int64_t totals_size() const {
    return whole_.a.m.cols > kBlocksInFloat * depth_ ? round_up(2 * rows_ * cols_, 16) : 0;
  }
  int64_t a_size() const { return round_up(band_ * a_.words(depth_), 16); }
  int64_t b_size() const { return round_up(cols_ * b_.words(depth_), 16); }

  static void add_bias(const Operand& bias, float* __restrict sums) {
    const int64_t cols = bias.m.cols;
    for (int64_t i = 0; i < bias.m.rows; ++i, sums += cols) {
      const auto* own = reinterpret_cast<const float*>(bias.at(i, 0));
      for (int64_t j = 0; bias.m.col_stride == 0 && j < cols; ++j) sums[j] += *own;
      for (int64_t j = 0; bias.m.col_stride != 0 && j < cols; ++j) sums[j] += own[j];
    }
  }

  Isa isa_;
  bool is_exchanged_;
  Operands whole_;
  bool is_thin_;
  HalvesTimesVectors direct_;
  const GemmKernels<float>* pairs_;
  Feeder a_;
  Feeder b_;
  Stager writer_;
  bool is_by_columns_ = false;  // The order of the sums in memory.
  int64_t depth_ = 0;           // Of a block, in elements.
  int64_t rows_ = 0;
  int64_t cols_ = 0;
  int64_t band_ = 0;  // The rows that are fed at a time.
  int64_t packed_ = 0;
  std::optional<GemmMethod<float>> method_;
};

}  // namespace

void halves_times_dense(const Context& context, const View& a, const View& b, const View& c,
                        const float* bias, Loop activation) {
  const Dims batch = c.axes(0, c.rank() - 2).shape;
  if (product(batch) > 1 &&
      b.axes(0, b.rank() - 2).size() == 1) {  // One tall product, if the strides allow.
    const int64_t rows = c.size() / c.shape.back();
    const std::optional<View> tall_a = a.reshaped({rows, a.shape.back()});
    const std::optional<View> tall_c = c.reshaped({rows, c.shape.back()});
    if (tall_a && tall_c)
      return halves_times_dense(context, *tall_a, b.axes(b.rank() - 2, b.rank()), *tall_c, bias,
                                activation);
  }
  const Operand sums = Operand::of(c);
  const Operands first = {
      Operand::of(a),
      Operand::of(b).transposed(),
      sums,
      {{reinterpret_cast<char*>(const_cast<float*>(bias)), sums.m.rows, sums.m.cols, 0, 1},
       DType::kFloat32}};
  Product method(context.isa, first);
  const auto starts = [&](const View& x) {
    return x.axes(0, x.rank() - 2).broadcast_to(batch).merged();
  };
  const std::array all = {starts(a), starts(b), starts(c)};
  const int64_t items = all[2].size();
  const double work = static_cast<double>(items * (sums.m.rows + 4) * (sums.m.cols + 4)) *
                      static_cast<double>(a.shape.back() + 16);
  const Threads threads = threads_for(context, work / 32);
  const int64_t tasks = method.divide(
      items >= 4 * int64_t{threads} ? 1 : threads / std::gcd<int64_t>(threads, items));
  const WorkerBuffers<float> memory(threads, method.scratch());
  parallel_for(threads, items * tasks, [&](int64_t task, int worker) {
    Operands item = first;
    for (size_t i = 0; Operand* operand : {&item.a, &item.b, &item.c})
      operand->m.data += all[i++].offset_of(task / tasks) * item_bytes(operand->dtype);
    method.run(item, task % tasks, activation, memory[worker]);
  });
}

}  // namespace ferrule::impl
