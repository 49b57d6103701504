// Running sums and products in float64 or int64, on tiles of several lines that are staged in L1
// with the lines side by side, so that each step is a vector operation. A single long sum is cut
// into pieces, which start from the sums of those before them. Workspace: those sums.
#include "ops/scans/scans.h"

#include <numeric>

#include "core/threads.h"
#include "generated/scans.h"
#include "native/movement/copy.h"
#include "native/targets.h"
#include "ops/rules.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/scans/scans.cpp"
#include <hwy/foreach_target.h>

#include "native/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

constexpr int64_t kTile = 2048;
constexpr int64_t kWidestTile = 512;
constexpr int64_t kPiece =
    4096 + 16;  // Not a power of two, so that pieces use different cache sets.

// Lines of [length, width] for each of `count`.
struct Lines {
  Lines() = default;
  explicit Lines(const View& three_axes)
      : data(three_axes.as<char>()),
        dtype(three_axes.dtype),
        next(three_axes.strides[0]),
        step(three_axes.strides[1]),
        apart(three_axes.strides[2]) {}

  Plane at(int64_t item, int64_t row, int64_t line) const {
    return {data + (item * next + row * step + line * apart) * item_bytes(dtype), step, apart};
  }
  void reverse(int64_t length) {
    data += (length - 1) * step * item_bytes(dtype);
    step = -step;
  }

  char* data = nullptr;
  DType dtype = DType::kFloat64;
  int64_t next = 0;
  int64_t step = 0;
  int64_t apart = 0;
};

template <class T, class Step>
HWY_INLINE void scan_tile(T* HWY_RESTRICT totals, T* HWY_RESTRICT tile, int64_t rows, int64_t cols,
                          const Step& step) {
  if (cols == 1) {
    T total = *totals;
    for (int64_t i = 0; i < rows; ++i) tile[i] = total = step(total, tile[i], i);
    *totals = total;
    return;
  }
  for (int64_t at = 0; at < rows * cols; at += cols) {
    for (int64_t j = 0; j < cols; ++j)
      tile[at + j] = totals[j] = step(totals[j], tile[at + j], at + j);
  }
}

// Each line's results get its element of `starts` added, if there are any. Where the result has no
// memory, each line's total goes there instead.
template <class T>
void scan_lines(const Context& context, const Scan& scan, const Dims& shape, Lines terms,
                Lines factors, Lines result, T* starts) {
  constexpr DType kLane = std::is_same_v<T, double> ? DType::kFloat64 : DType::kInt64;
  const int64_t length = shape[1];
  if (scan.is_reversed) {
    for (Lines* lines : {&terms, &factors, &result}) {
      if (lines->data != nullptr) lines->reverse(length);
    }
  }
  const Threads threads = threads_for(context, static_cast<double>(product(shape)));
  const int64_t widest = std::abs(terms.apart) < std::abs(terms.step) ? kWidestTile : 16;
  const int64_t width =
      std::min(widest, round_up(divide_up(shape[2], divide_up(threads, shape[0])), 16));
  const int64_t strips = divide_up(shape[2], width);
  const Stager reader(context.isa, terms.dtype, kLane);
  const Stager writer(context.isa, result.dtype, kLane);
  parallel_ranges(threads, shape[0] * strips, [&](int64_t task, int64_t end, int) HWY_ATTR {
    alignas(64) T totals[kWidestTile];
    alignas(64) T tile[kTile];
    alignas(64) T weights[kTile];
    alignas(64) T spare[kTile];
    for (; task < end; ++task) {
      const int64_t item = task / strips;
      const int64_t line = task % strips * width;
      const int64_t cols = std::min(width, shape[2] - line);
      std::fill_n(totals, cols, scan.multiplies ? T{1} : -T{0});
      for (int64_t row = 0, rows = 0; row < length; row += rows) {
        rows = std::min(kTile / cols, length - row);
        poll(kTile);
        reader.read(terms.at(item, row, line), tile, rows, cols, spare);
        if (factors.data != nullptr) {
          // The first element has none before it. In reverse, a factor stands at the step before.
          const int64_t skipped = row == 0 ? 1 : 0;
          std::fill_n(weights, skipped * cols, T{1});
          if (rows > skipped)
            reader.read(factors.at(item, row + skipped - (scan.is_reversed ? 1 : 0), line),
                        weights + skipped * cols, rows - skipped, cols, spare);
          scan_tile(totals, tile, rows, cols,
                    [&](T total, T x, int64_t at) { return total * weights[at] + x; });
        } else if (scan.multiplies) {
          scan_tile(totals, tile, rows, cols, [](T total, T x, int64_t) { return total * x; });
        } else {
          scan_tile(totals, tile, rows, cols, [](T total, T x, int64_t) { return total + x; });
        }
        if (result.data == nullptr) continue;
        for (int64_t at = 0; starts != nullptr && at < rows * cols; at += cols) {
          for (int64_t j = 0; j < cols; ++j) tile[at + j] += starts[line + j];
        }
        writer.write(tile, result.at(item, row, line), rows, cols, spare);
      }
      if (result.data == nullptr) std::copy_n(totals, cols, starts + line);
    }
  });
}

// One line, as pieces side by side and a rest. A piece starts from the very last result of the one
// before, so the sums of numbers of one sign stay in order.
template <class T>
void sum_in_pieces(const Context& context, Scan& scan, Lines terms, Lines result, int64_t length) {
  if (std::exchange(scan.is_reversed, false)) {
    terms.reverse(length);
    result.reverse(length);
  }
  const int64_t pieces = length / kPiece;
  terms.apart = terms.step * kPiece;
  result.apart = result.step * kPiece;
  const Buffer<T> starts(pieces + 1);
  scan_lines<T>(context, scan, {1, kPiece, pieces}, terms, {}, {}, &starts[1]);
  starts[0] = -T{0};
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  scan_lines<T>(context, scan, {1, kPiece, pieces}, terms, {}, result, starts.data());
  if (length == pieces * kPiece) return;
  terms.data = static_cast<char*>(terms.at(0, 0, pieces).data);
  result.data = static_cast<char*>(result.at(0, 0, pieces).data);
  scan_lines<T>(context, scan, {1, length % kPiece, 1}, terms, {}, result, &starts[pieces]);
}

template <class T>
void scan_as(const Call& call) {
  const Context& context = call.context;
  Scan scan(call);
  // The other axes in the memory order of the terms: those outside the lines, and those inside.
  const Dims order = memory_order(scan.terms);
  const auto place = static_cast<int>(std::ranges::find(order, scan.axis) - order.begin());
  const View ordered = scan.result.permuted(order);
  const Dims shape = {ordered.axes(0, place).size(), ordered.shape[place],
                      ordered.axes(place + 1, ordered.rank()).size()};
  // With nothing inside, the lines outside go side by side.
  const auto tiled = [&](const View& three) {
    return shape[2] == 1 ? three.permuted({2, 1, 0}) : three;
  };
  const Array terms = with_shape(context, scan.terms.permuted(order), shape);
  const Array factors =
      scan.factors.is_absent() ? Array() : with_shape(context, scan.factors.permuted(order), shape);
  write_as(context, ordered, shape, [&](const View& result) {
    if (result.size() == shape[1] && shape[1] >= 16 * kPiece && !scan.multiplies &&
        scan.factors.is_absent())
      return sum_in_pieces<T>(context, scan, Lines(terms), Lines(result), shape[1]);
    scan_lines<T>(context, scan, tiled(result).shape, Lines(tiled(terms)),
                  scan.factors.is_absent() ? Lines() : Lines(tiled(factors)), Lines(tiled(result)),
                  nullptr);
  });
}

void scan(const Call& call) {
  is_floating(call.result.dtype) ? scan_as<double>(call) : scan_as<uint64_t>(call);
}

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {

constexpr Kernel kScan = {
    .run = FERRULE_RUN_FOR_ISA(scan), .any_result_strides = true, .takes_halves = true};
const Kernel native::cumsum = kScan;
const Kernel native::cumprod = kScan;
const Kernel native::recurrence = kScan;

}  // namespace ferrule::impl
#endif
