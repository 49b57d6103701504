// linear on the tiles of the dense product. The weight is packed a block at a time, or once by a
// plan that holds it constant. The last block of each sum adds the bias and applies relu in
// registers; the other activations follow while a few rows are still in L1. Thin products, which do
// not repay packing, take matmul's way and one more pass over their small result.
#include "core/threads.h"
#include "generated/products.h"
#include "native/elementwise/activations.h"
#include "native/movement/copy.h"
#include "native/products/gemm_method.h"
#include "native/products/products.h"
#include "ops/elementwise/fused.h"

namespace ferrule::impl {
namespace {

// Beyond this, matmul splits a sum into parts to keep it accurate.
constexpr int64_t kLongestSum = 1 << 16;

// The transposed weight as panels, for one block of each sum after the other.
struct PackedWeight {
  Isa isa;
  Array panels;
};

template <class T>
class Layer {
 public:
  Layer(const Context& context, const View& weight)
      : context_(context),
        kernels_(gemm_kernels<T>(context.isa)),
        b_(Matrix<const T>::of(weight).transposed()),
        panel_(kTileVectors * kernels_.lanes),
        depth_(divide_up(b_.rows, divide_up(b_.rows, kDepthBlock))) {}

  static bool suits_tiles(const Dims& weight) {
    return weight[0] >= 8 && weight[1] > 0 && weight[1] <= kLongestSum;
  }

  Array packed() const {
    Array panels = Array::dense(dtype_of<T>(), {b_.rows, round_up(b_.cols, panel_)});
    const Threads threads = threads_for(context_, static_cast<double>(panels.size()));
    parallel_for(threads, divide_up(b_.rows, depth_), [&](int64_t block, int) {
      const int64_t k = block * depth_;
      kernels_.pack(context_.isa, b_.block(k, 0, std::min(depth_, b_.rows - k), b_.cols),
                    panels.as<T>() + k * panels.shape[1]);
    });
    return panels;
  }

  // `whole` has x, y, the bias and the choice of relu, and the packed weight or none.
  void run(const TileProduct<T>& whole, Loop activation) const {
    const int64_t m = whole.c.rows;
    const int64_t n = whole.c.cols;
    const Threads threads =
        threads_for(context_, static_cast<double>(std::max<int64_t>(m, 4) * n) *
                                  static_cast<double>(b_.rows) / static_cast<double>(panel_));
    // Threads share out columns as long as that leaves whole tiles, so that nothing is packed
    // twice.
    const int64_t step = 2 * panel_;
    int64_t across =
        divide_up(n, packed_block_cols(context_.isa, depth_ * int64_t{sizeof(T)}, panel_));
    if (n >= threads * step && m < 4 * n) across = round_up(across, threads);
    const int64_t cols = round_up(divide_up(n, across), step);
    across = divide_up(n, cols);
    int64_t down = divide_up(m, kRowsPerTask);
    if (across % threads != 0) down = round_up(down, threads);
    const int64_t rows = round_up(divide_up(m, down), kTileRows);
    down = divide_up(m, rows);
    const WorkerBuffers<T> scratch(threads, whole.b == nullptr ? depth_ * cols : 0);
    parallel_for(threads, down * across, [&](int64_t task, int worker) {
      const int64_t i = task % down * rows;
      const int64_t j = task / down * cols;
      TileProduct<T> part = whole;
      part.a = whole.a.block(i, 0, std::min(rows, m - i), b_.rows);
      part.c = whole.c.block(i, j, part.a.rows, std::min(cols, n - j));
      run_block(part, j, activation, scratch[worker]);
    });
  }

 private:
  void run_block(const TileProduct<T>& part, int64_t col, Loop activation, T* scratch) const {
    for (int64_t k = 0; k < b_.rows; k += depth_) {
      const int64_t depth = std::min(depth_, b_.rows - k);
      if (k > 0) poll(static_cast<double>(part.c.rows * depth * divide_up(part.c.cols, panel_)));
      TileProduct<T> p{part.a.block(0, k, part.a.rows, depth),
                       part.c,
                       scratch,
                       panel_,
                       panel_ * depth,
                       k > 0,
                       part.prefetch};
      if (part.b != nullptr) {
        p.b = part.b + k * round_up(b_.cols, panel_) + col * depth;
      } else {
        kernels_.pack(context_.isa, b_.block(k, col, depth, p.c.cols), scratch);
      }
      const bool is_last = k + depth == b_.rows;
      if (is_last && part.bias != nullptr) p.bias = part.bias + col;
      p.rectifies = is_last && part.rectifies;
      is_last&& activation != nullptr ? run_activated(p, activation) : kernels_.tiles(p);
    }
  }

  void run_activated(const TileProduct<T>& all, Loop activation) const {
    for (int64_t i = 0; i < all.c.rows; i += kTileRows) {
      TileProduct<T> p = all;
      p.a = all.a.block(i, 0, std::min(kTileRows, all.c.rows - i), all.a.cols);
      p.c = all.c.block(i, 0, p.a.rows, all.c.cols);
      kernels_.tiles(p);
      for (int64_t row = 0; row < p.c.rows; ++row)
        activation({{p.c.at(row, 0), p.c.at(row, 0)}, p.c.cols, 0, nullptr}, {});
    }
  }

  const Context& context_;
  const GemmKernels<T>& kernels_;
  Matrix<const T> b_;
  int64_t panel_;
  int64_t depth_;
};

bool has_half_factor(const Call& call) {
  return is_half(call.inputs[0].dtype) || is_half(call.inputs[1].dtype);
}

void pack_weight(Call& call) {
  const View& weight = call.inputs[1];
  if (!call.is_constant(1) || has_half_factor(call) || !Layer<float>::suits_tiles(weight.shape))
    return;
  with_float_type(weight.dtype, [&]<class T>(T) {
    call.state = std::make_shared<const PackedWeight>(
        PackedWeight{call.context.isa, Layer<T>(call.context, weight).packed()});
  });
}

template <class T>
void finish_rows(const Context& context, const TileProduct<T>& p, Loop activation) {
  const Threads threads = threads_for(context, static_cast<double>(p.c.rows * p.c.cols));
  parallel_ranges(threads, p.c.rows, [&](int64_t begin, int64_t end, int) {
    for (int64_t i = begin; p.bias != nullptr && i < end; ++i) {
      for (int64_t j = 0; j < p.c.cols; ++j) p.c.at(i, 0)[j] += p.bias[j];
    }
    T* const rows = p.c.at(begin, 0);
    if (activation != nullptr) activation({{rows, rows}, (end - begin) * p.c.cols, 0, nullptr}, {});
  });
}

// x and y are matrices.
template <class T>
void multiply(const Call& call, const View& x, const View& y, const T* bias, Loop activation) {
  const Context& context = call.context;
  const View& weight = call.inputs[1];
  TileProduct<T> p{Matrix<const T>::of(x), Matrix<T>::of(y), nullptr, 0, 0, false, false, bias};
  if (call.state != nullptr && call.state_as<PackedWeight>().isa == context.isa)
    p.b = call.state_as<PackedWeight>().panels.template as<T>();
  if (p.b == nullptr && (p.c.rows < kRowsToRepayPacking || !Layer<T>::suits_tiles(weight.shape))) {
    dense_times_dense(context, x, weight.transposed(), y);
    return finish_rows(context, p, activation);
  }
  p.rectifies = is_rectified(call);
  p.prefetch = repays_prefetching(x.size() * int64_t{sizeof(T)});
  Layer<T>(context, weight).run(p, p.rectifies ? nullptr : activation);
}

void linear(const Call& call) {
  const Context& context = call.context;
  const View& given = call.inputs[0];
  const int64_t n = call.result.shape.back();
  const int64_t m = call.result.size() / n;
  const Array rows =
      given.rank() == 2 ? with_contiguous_rows(context, given) : contiguous(context, given);
  const View x = given.rank() == 2 ? View(rows)
                                   : View::row_major(rows.data, rows.dtype, {m, rows.shape.back()});
  const View y = View::row_major(call.result.data, call.result.dtype, {m, n});
  const Array wide_bias = call.is_given(2) ? widened(context, call.inputs[2]) : Array();
  const Array bias = contiguous(context, wide_bias);
  Loop activation = nullptr;
  if (is_activated(call))
    activation = loop_for(activation_formula(context.isa, activation_of(call)), y.dtype).first;
  if (has_half_factor(call))
    return halves_times_dense(context, x, call.inputs[1].transposed(), y, bias.as<float>(),
                              activation);
  with_float_type(x.dtype, [&]<class T>(T) { multiply<T>(call, x, y, bias.as<T>(), activation); });
}

}  // namespace

const Kernel native::linear = {.prepare = pack_weight,
                               .packing = [](const Call&) { return 0; },
                               .run = impl::linear,
                               .takes_halves = true};

}  // namespace ferrule::impl
