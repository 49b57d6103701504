#include "backends/gpu/ops/product.h"

#include "backends/gpu/ops/expressions.h"
#include "backends/gpu/ops/layouts.h"

namespace ferrule::impl::gpu {
namespace {

constexpr int64_t kTile = 64;
// With fewer rows or columns than this, a tile would be mostly empty.
constexpr int64_t kThinnestTiled = 8;
// The terms that the kernels add up in a row, and the fewest that repay a part of their own.
constexpr int64_t kRunTerms = 256;

// The kernel's structs.
struct Digits {
  Digits(const View& of_left, const View& of_other, Product::Moves moves)
      : count(of_left.size()),
        middle(of_left.rank() == 3 ? std::max<int64_t>(of_left.shape[1], 1) : 1),
        last(of_left.rank() == 3 ? std::max<int64_t>(of_left.shape[2], 1) : 1),
        down(moves.down),
        across(moves.across) {
    std::ranges::copy(of_left.strides, left.begin());
    std::ranges::copy(of_other.strides, other.begin());
  }

  int64_t count;
  int64_t middle;
  int64_t last;
  std::array<int64_t, 3> left{};
  std::array<int64_t, 3> other{};
  int64_t down;
  int64_t across;
};

struct Parameters {
  Digits m;
  Digits k;
  int64_t n, right_n, result_n, bias_n, bias_batch;
  int64_t batches, parts, span, result_part;
  int64_t top, side, rows, cols, first;
  Strided left, right, result;
};

// The stride of the last digit that moves at all.
int64_t pace(const View& digits) {
  for (int axis = digits.rank(); axis-- > 0;) {
    if (digits.shape[axis] > 1) return std::abs(digits.strides[axis]);
  }
  return INT64_MAX;
}

class Launcher {
 public:
  explicit Launcher(const Product& product)
      : p_(product),
        batch_(product.batch_rank),
        digits_(product.is_windowed ? 3 : 1),
        m_(p_.left.axes(batch_, batch_ + digits_).size()),
        n_(p_.result.shape.back()),
        k_(p_.left.axes(batch_ + digits_, p_.left.rank()).size()),
        batches_(p_.result.axes(0, batch_).size()),
        is_tiled_(!p_.is_windowed || std::min(m_, n_) >= kThinnestTiled) {}

  void run() const {
    const int64_t parts =
        std::max<int64_t>(std::min(kBusyBlocks / blocks(is_tiled_), k_ / kRunTerms), 1);
    if (parts == 1) {
      launch(p_.result, 1, is_tiled_, false);
    } else {
      Dims shape = p_.result.shape;
      shape.insert(0, parts);
      const Array partials = Array::dense(p_.result.dtype, shape, p_.result.device);
      launch(partials.without_axis(0), parts, is_tiled_, false);
      Reduce{.name = "sum",
             .reducer = Reducer::sum(element()),
             .shape = shape,
             .axes = 1,
             .operands = {partials}}
          .into(p_.result.with_new_axis(0));
    }
    // A tile multiplies the padding all the same, which is wrong only beside an infinite factor.
    if (is_tiled_ && p_.skips_padding) launch(p_.result, 1, false, true);
  }

 private:
  const char* element() const { return is_floating(p_.result.dtype) ? "Real" : "Bits"; }

  int64_t blocks(bool tiled) const {
    return tiled ? batches_ * divide_up(m_, kTile) * divide_up(n_, kTile)
                 : divide_up(batches_ * m_ * n_, kThreads);
  }

  void launch(const View& result, int64_t parts, bool tiled, bool mends) const {
    const auto digits = [&](const View& view, int first) {
      return view.axes(first, first + digits_);
    };
    const View left_m = digits(p_.left, batch_);
    const View left_k = digits(p_.left, batch_ + digits_);
    const bool has_bias = !p_.bias.is_absent();
    Parameters parameters{{left_m, digits(result, batch_), p_.by_m},
                          {left_k, digits(p_.right, batch_), p_.by_k},
                          n_,
                          p_.right.strides.back(),
                          result.strides.back(),
                          has_bias ? p_.bias.strides[1] : 0,
                          has_bias ? p_.bias.strides[0] : 0,
                          batches_,
                          parts,
                          round_up(divide_up(k_, parts), kRunTerms),
                          result.size(),
                          p_.top,
                          p_.side,
                          0,
                          0,
                          0,
                          Strided(p_.left.axes(0, batch_)),
                          Strided(p_.right.axes(0, batch_)),
                          Strided(result.axes(0, batch_))};
    if (p_.is_windowed) {
      parameters.rows = p_.image.shape[0];
      parameters.cols = p_.image.shape[1];
      parameters.first = p_.top * p_.image.strides[0] + p_.side * p_.image.strides[1];
    }
    Launch launch(result.device, "product", result.dtype);
    launch.named(p_.is_windowed ? "windows" : "matrices")
        .define("ELEMENT", element())
        .define("SUMS_FLOATS", is_floating(result.dtype) ? 1 : 0)
        .define("WINDOWED", p_.is_windowed ? 1 : 0)
        .define("TILED", tiled ? 1 : 0)
        .add(parameters, p_.left, p_.right, p_.bias, has_bias, result);
    const auto last_pace = [](const View& view) {
      return pace(view.axes(view.rank() - 1, view.rank()));
    };
    const int64_t result_m = pace(digits(result, batch_));
    if (tiled) {
      launch.add(pace(left_k) < pace(left_m), pace(digits(p_.right, batch_)) < last_pace(p_.right),
                 result_m < last_pace(result));
      return launch.run(blocks(true) * parts);
    }
    const std::array paces = {result_m, last_pace(result), pace(result.axes(0, batch_))};
    launch.add(int64_t{std::ranges::min_element(paces) - paces.begin()}, p_.skips_padding, mends)
        .run_threads(batches_ * m_ * n_ * parts);
  }

  const Product& p_;
  int batch_;
  int digits_;
  int64_t m_;
  int64_t n_;
  int64_t k_;
  int64_t batches_;
  bool is_tiled_;
};

}  // namespace

void Product::run() const {
  if (result.size() > 0) Launcher(*this).run();
}

}  // namespace ferrule::impl::gpu
