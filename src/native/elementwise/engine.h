// The loop under every elementwise op. It orders and merges axes, divides the work among threads,
// and hands a kernel nothing but contiguous runs: an operand that is strided or broadcast goes
// through a small buffer.
#pragma once

#include <cstdint>

#include "core/call.h"

namespace ferrule::impl {

constexpr int kMaxOperands = kMaxInputs + 1;

struct Run {
  template <class T>
  T* operand(int i) const {
    return static_cast<T*>(operands[i]);
  }

  void* operands[kMaxOperands];
  int64_t count;
  int64_t position;  // Of the first element, in the order of the loop.
};

class ElementwiseLoop {
 public:
  enum Access : uint8_t { kRead = 1, kWrite = 2, kUpdate = kRead | kWrite };
  enum class Order : uint8_t { kAny, kRowMajor };

  ElementwiseLoop(const Context& context, const Dims& shape) : context_(context), shape_(shape) {}
  // The call's inputs and then its result, as the op's row in the table has them accessed.
  explicit ElementwiseLoop(const Call& call);

  // The view must broadcast to the loop's shape.
  ElementwiseLoop& add(const View& view, Access access);

  // Calls kernel(run) until all elements are covered. With kRowMajor, Run::position is an element's
  // row-major number; otherwise the loop follows the memory order of the last operand.
  template <class Body>
  void run(double cycles_per_element, Order order, const Body& kernel) {
    const auto call = [](const void* erased, const Run& run) {
      (*static_cast<const Body*>(erased))(run);
    };
    run_erased(cycles_per_element, order, call, &kernel);
  }

 private:
  using Erased = void (*)(const void*, const Run&);

  struct Operand {
    char* data;
    DType dtype;
    Access access;
    bool is_flat;  // Element number i of the loop is i items from `data`.
    Dims strides;
  };

  void simplify(Order order);
  void run_erased(double cycles_per_element, Order order, Erased kernel, const void* body);
  void run_range(int64_t begin, int64_t end, Erased kernel, const void* body) const;
  template <class Visit>
  void for_each_row(const Operand& operand, int64_t position, int64_t count,
                    const Visit& visit) const;
  void exchange(const Operand& operand, const Run& run, void* buffer, Access direction) const;

  const Context& context_;
  Dims shape_;
  SmallVector<Operand, kMaxOperands> operands_;
};

}  // namespace ferrule::impl
