// The loop under every elementwise op. It flips, orders and merges axes, cuts the last three into
// tiles for the threads to share, and hands a kernel nothing but contiguous runs of the type that
// it computes in. An operand that is broadcast, strided, transposed or of another dtype goes
// through a buffer in L1, a tile at a time. Tiles follow from shapes and strides alone.
#pragma once

#include <cstdint>

#include "core/call.h"
#include "native/movement/movers.h"

namespace ferrule::impl {

constexpr int kMaxOperands = 7;  // With the results.

struct Run {
  template <class T>
  T* operand(int i) const {
    return static_cast<T*>(operands[i]);
  }
  // Whether the operand is one element that stands for all; see ElementwiseLoop::allow_rows.
  bool repeats(size_t i) const { return (repeating >> i & 1) != 0; }

  void* operands[kMaxOperands];
  int64_t count;
  int64_t position;  // With Order::kRowMajor, the row-major number of the first element.
  double* total;     // For sum().
  uint32_t repeating = 0;
  int64_t rows = 1;                    // Of `count` elements each.
  const int64_t* row_steps = nullptr;  // In bytes, for each operand; only with several rows.
};

class ElementwiseLoop {
 public:
  enum Access : uint8_t { kRead = 1, kWrite = 2, kUpdate = kRead | kWrite };
  enum class Order : uint8_t { kAny, kRowMajor };

  ElementwiseLoop(const Context& context, const Dims& shape) : context_(context), shape_(shape) {}

  // The view must broadcast to the loop's shape. The kernel sees its elements as `lane`.
  ElementwiseLoop& add(const View& view, Access access, DType lane);
  ElementwiseLoop& add(const View& view, Access access) {
    return add(view, access, computed_as(view.dtype));
  }

  // For a kernel that heeds Run::rows and Run::repeats, which save a call and a buffer for each
  // row.
  void allow_rows() { allows_rows_ = true; }

  // Calls kernel(run) until all elements are covered. With kAny, the loop follows the memory order
  // of the last operand.
  template <class Body>
  void run(double cycles_per_element, Order order, const Body& kernel) {
    run_erased(cycles_per_element, order, false, erased(kernel));
  }

  // The same, and the sum of what the kernel returns, in an order that threads do not change.
  template <class Body>
  double sum(double cycles_per_element, const Body& kernel) {
    const auto add_up = [&](const Run& run) { *run.total += kernel(run); };
    return run_erased(cycles_per_element, Order::kAny, true, erased(add_up));
  }

  // Writes the first of two operands to the second. The lanes of both have the second's dtype.
  void copy();

 private:
  struct Erased {
    void (*call)(const void*, const Run&);
    const void* body;
  };

  struct Operand {
    char* data;
    DType dtype;
    DType lane;
    Access access;
    bool is_direct;  // The kernel uses it where it lies.
    Stager stager;
    Dims strides;
  };

  class Cursor;

  template <class Body>
  static Erased erased(const Body& body) {
    return {[](const void* kernel, const Run& run) { (*static_cast<const Body*>(kernel))(run); },
            &body};
  }

  void simplify(Order order);
  void swap_axes(int a, int b);
  bool is_flat() const;
  bool bring_crossing_axis_near();
  int64_t choose_tiles(Order order, int64_t capacity, int64_t crossed_cols);
  void choose_buffers();
  Streamer choose_streamer(int64_t count) const;
  void call(Erased kernel, const Run& run) const;
  double run_erased(double cycles_per_element, Order order, bool sums, Erased kernel);
  void run_tiles(int64_t begin, int64_t end, Erased kernel, double* totals) const;

  const Context& context_;
  Dims shape_;
  SmallVector<Operand, kMaxOperands> operands_;
  Dims tile_;            // Its extent along each axis.
  bool by_row_ = false;  // Otherwise a run is a whole tile.
  bool allows_rows_ = false;
  uint32_t repeating_ = 0;     // A bit for each operand that a run has one element of.
  Streamer stream_ = nullptr;  // If the last operand is written past the caches.
};

}  // namespace ferrule::impl
