// linear on the tiles of the dense product. The weight is packed a block at a time, or once by a
// plan that holds it constant; then each block is fetched while the one before is multiplied. The
// last block of each sum adds the bias and applies relu in registers. The other activations and any
// follower come while a few rows are still in L1. Thin products, which do not repay packing, take
// matmul's way and one more pass over their small result.
#include "core/threads.h"
#include "generated/products.h"
#include "native/elementwise/activations.h"
#include "native/movement/copy.h"
#include "native/products/block_writer.h"
#include "native/products/gemm_method.h"
#include "native/products/pairs.h"
#include "native/products/products.h"
#include "ops/elementwise/fused.h"

namespace ferrule::impl {
namespace {

// Beyond this, matmul splits a sum into parts to keep it accurate.
constexpr int64_t kLongestSum = 1 << 16;
// Up to here a packed weight takes long to arrive beside its use. Chosen on Zen 5 with
// bench.models.
constexpr int64_t kFewRows = 512;
// With fewer, bfloat16 weights are read as they are.
constexpr int64_t kFewestRowsForPairs = 9;

// The transposed weight as panels, for one block of each sum after the other.
struct PackedWeight {
  Isa isa;
  Array panels;
};

template <class T>
class Layer {
 public:
  // `kernels` are those for pairs, or else null.
  Layer(const Context& context, const View& weight, const GemmKernels<T>* kernels = nullptr)
      : context_(context),
        kernels_(kernels != nullptr ? *kernels : gemm_kernels<T>(context.isa)),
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

  // `whole` has x, the bias and the choice of relu, and the packed weight or none.
  void run(const TileProduct<T>& whole, Loop activation, const BlockWriter<T>& y) const {
    const int64_t m = whole.a.rows;
    const int64_t n = b_.cols;
    const Threads threads =
        threads_for(context_, static_cast<double>(std::max<int64_t>(m, 4) * n) *
                                  static_cast<double>(b_.rows) / static_cast<double>(panel_));
    // With fewer rows than a tile, the weight streams past as fast as it can come anyway.
    const bool fetches = whole.b != nullptr && m > kTileRows && (m <= kFewRows || y.needs_room());
    // Threads share out columns as long as that leaves whole tiles, so that nothing is packed
    // twice.
    const int64_t step = 2 * panel_;
    int64_t across = divide_up(
        n,
        packed_block_cols(context_.isa, (fetches ? 2 : 1) * depth_ * int64_t{sizeof(T)}, panel_));
    if (n >= threads * step && m < 4 * n) across = round_up(across, threads);
    const int64_t cols = round_up(divide_up(n, across), step);
    across = divide_up(n, cols);
    int64_t down = divide_up(m, y.needs_room() ? kFewRows / 2 : kRowsPerTask);
    if (across % threads != 0) down = round_up(down, threads);
    const int64_t rows = round_up(divide_up(m, down), kTileRows);
    down = divide_up(m, rows);
    const WorkerBuffers<T> scratch(
        threads, whole.b != nullptr ? y.needs_room() * rows * cols : depth_ * cols);
    parallel_for(threads, down * across, [&](int64_t task, int worker) {
      const int64_t i = task % down * rows;
      const int64_t j = task / down * cols;
      TileProduct<T> part = whole;
      part.a = whole.a.block(i, 0, std::min(rows, m - i), b_.rows);
      part.c = y.sums(i, j, part.a.rows, std::min(cols, n - j), scratch[worker]);
      const Block block = {i, j, fetches ? (task + 1) / down * cols : -1, activation, y};
      run_block(part, block, scratch[worker]);
    });
  }

 private:
  struct Block {
    int64_t row;
    int64_t col;
    int64_t next_col;  // That of the next task, or -1 if nothing is to be fetched.
    Loop activation;
    const BlockWriter<T>& y;
  };

  void run_block(const TileProduct<T>& part, const Block& block, T* scratch) const {
    const int64_t width = round_up(b_.cols, panel_);
    const auto depth_at = [&](int64_t k) { return std::min(depth_, b_.rows - k); };
    const auto panels = [&](int64_t k, int64_t col) {
      return part.b + k * width + col * depth_at(k);
    };
    for (int64_t k = 0; k < b_.rows; k += depth_) {
      const int64_t depth = depth_at(k);
      if (k > 0) poll(static_cast<double>(part.c.rows * depth * divide_up(part.c.cols, panel_)));
      TileProduct<T> p{part.a.block(0, k, part.a.rows, depth),
                       part.c,
                       scratch,
                       panel_,
                       panel_ * depth,
                       k > 0,
                       part.prefetch};
      if (part.b != nullptr) {
        p.b = panels(k, block.col);
      } else {
        kernels_.pack(context_.isa, b_.block(k, block.col, depth, p.c.cols), scratch);
      }
      const bool is_last = k + depth == b_.rows;
      Prefetcher upcoming(p.c.rows * p.c.cols * depth);
      if (const int64_t col = is_last ? block.next_col : block.col;
          block.next_col >= 0 && col < b_.cols) {
        const int64_t next = is_last ? 0 : k + depth;
        upcoming.add(panels(next, col),
                     depth_at(next) * std::min(round_up(p.c.cols, panel_), width - col));
        p.upcoming = &upcoming;
      }
      if (is_last && part.bias != nullptr) p.bias = part.bias + block.col;
      p.rectifies = is_last && part.rectifies;
      const bool has_more = block.activation != nullptr || block.y.has_work();
      is_last&& has_more ? finish(p, block) : kernels_.tiles(p);
    }
  }

  void finish(const TileProduct<T>& all, const Block& block) const {
    for (int64_t i = 0, rows = 0; i < all.c.rows; i += rows) {
      // The tiles even out the last rows.
      rows = all.c.rows - i <= 3 * kTileRows ? all.c.rows - i : 2 * kTileRows;
      TileProduct<T> p = all;
      p.a = all.a.block(i, 0, rows, all.a.cols);
      p.c = all.c.block(i, 0, rows, all.c.cols);
      kernels_.tiles(p);
      for (int64_t row = 0; block.activation != nullptr && row < rows; ++row)
        block.activation({{p.c.at(row, 0), p.c.at(row, 0)}, p.c.cols, 0, nullptr}, {});
      block.y.deliver(p.c, block.row + i, block.col);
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

// 0 for the weight's own dtype, 1 for pairs, and -1 if it is used as it is.
int packing(const Call& call) {
  const Dims& shape = call.inputs[1].shape;
  if (!Layer<float>::suits_tiles(shape)) return -1;
  if (!has_half_factor(call)) return 0;
  return suits_pairs(call, shape[1]) && call.result.size() >= kFewestRowsForPairs * shape[0] ? 1
                                                                                             : -1;
}

void pack_weight(Call& call) {
  const int how = call.is_constant(1) ? packing(call) : -1;
  if (how < 0) return;
  const Array weight = how == 1 ? in_pairs(call.context, call.inputs[1]) : Array(call.inputs[1]);
  with_float_type(weight.dtype, [&]<class T>(T) {
    call.state = std::make_shared<const PackedWeight>(
        PackedWeight{call.context.isa, Layer<T>(call.context, weight).packed()});
  });
}

// Or null.
template <class T>
const T* packed_weight(const Call& call) {
  const bool fits = call.state != nullptr && call.state_as<PackedWeight>().isa == call.context.isa;
  return fits ? call.state_as<PackedWeight>().panels.template as<T>() : nullptr;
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

// x and y are matrices. These two return false if they have not run the follower.
template <class T>
bool multiply(const Call& call, const View& x, const View& y, const T* bias, Loop activation,
              const Follower* follower) {
  const Context& context = call.context;
  const View& weight = call.inputs[1];
  TileProduct<T> p{
      Matrix<const T>::of(x), Matrix<T>::of(y), packed_weight<T>(call), 0, 0, false, false, bias};
  if (p.b == nullptr && (p.c.rows < kRowsToRepayPacking || !Layer<T>::suits_tiles(weight.shape))) {
    dense_times_dense(context, x, weight.transposed(), y);
    finish_rows(context, p, activation);
    return false;
  }
  p.rectifies = is_rectified(call);
  p.prefetch = repays_prefetching(x.size() * int64_t{sizeof(T)});
  Layer<T>(context, weight)
      .run(p, p.rectifies ? nullptr : activation, {context.isa, y, p.c.cols, follower});
  return true;
}

bool multiply_halves(const Call& call, const View& x, const View& y, const float* bias,
                     Loop activation, const Follower* follower) {
  const Context& context = call.context;
  const auto* panels = packed_weight<float>(call);
  if (panels == nullptr) {
    halves_times_dense(context, x, call.inputs[1].transposed(), y, bias, activation);
    return false;
  }
  const Array pairs = in_pairs(context, x);
  const View weight = View::row_major(nullptr, pairs.dtype, {y.shape[1], pairs.shape[1]});
  Layer<float>(context, weight, kernels_for_pairs(context.isa))
      .run({Matrix<const float>::of(pairs), {}, panels, 0, 0, false, false, bias}, activation,
           {context.isa, y, y.shape[1], follower});
  return true;
}

}  // namespace

void run_linear(const Call& call, const Follower* follower) {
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
  const Loop activation = activation_loop(call);
  const bool is_done = has_half_factor(call)
                           ? multiply_halves(call, x, y, bias.as<float>(), activation, follower)
                           : with_float_type(x.dtype, [&]<class T>(T) {
                               return multiply<T>(call, x, y, bias.as<T>(), activation, follower);
                             });
  if (!is_done && follower != nullptr) follower->run_whole(context);
}

const Kernel native::linear = {.prepare = pack_weight,
                               .packing = impl::packing,
                               .run = [](const Call& call) { run_linear(call, nullptr); },
                               .takes_halves = true};

}  // namespace ferrule::impl
