// The loop under the ops that work on whole lines along an axis. It cuts the lines into batches for
// the threads to share, each small enough to stay in the cache over several passes. Vectors go
// along the lines, or across neighbouring ones where the axis is strided or short. An operand that
// does not lie that way, or has another dtype, goes through a buffer of a batch's size. Batches
// follow from shapes and strides alone.
#pragma once

#include "core/call.h"
#include "native/movement/movers.h"
#include "native/softmax/passes.h"

namespace ferrule::impl {

constexpr int kMostLineOperands = 6;

struct LineBatch {
  template <class T>
  const Passes<T>& passes() const {
    return passes_for<T>(isa, is_across);
  }
  template <class T>
  T& element(int operand, int64_t line, int64_t j) const {
    const Tile& tile = tiles[operand];
    return static_cast<T*>(tile.data)[is_across ? j * tile.stride + line : line * tile.stride + j];
  }
  // Of an operand that has one for each line.
  template <class T>
  T* numbers(int operand) const {
    return static_cast<T*>(tiles[operand].data);
  }

  LineShape shape;
  Isa isa;
  bool is_across;
  Tile tiles[kMostLineOperands];
  Upcoming upcoming;
};

class LineLoop {
 public:
  enum Access : uint8_t { kRead, kWrite };

  // `x` must not be empty. It is operand 0, and is seen as the dtype that it is computed in.
  LineLoop(const Context& context, const View& x, int axis);

  // These return the operand's number. The first takes a view that broadcasts to x, and the second
  // one that broadcasts to x without the axis.
  int add(const View& view, Access access);
  int add_numbers(const View& view, Access access, DType lane);
  int add_scratch();

  // Calls body(batch) until all lines are covered. Gives the sum of what that returns, in an order
  // that threads do not change.
  template <class Body>
  double sum(const Body& body) {
    return run_erased(
        [](const void* erased, const LineBatch& batch) -> double {
          return (*static_cast<const Body*>(erased))(batch);
        },
        &body);
  }

  template <class Body>
  void run(const Body& body) {
    sum([&](const LineBatch& batch) { return body(batch), 0.0; });
  }

 private:
  using Erased = double (*)(const void* body, const LineBatch&);

  struct Operand {
    char* data;  // Null for scratch.
    DType dtype;
    DType lane;
    Access access;
    bool has_lines;  // Otherwise a number for each.
    bool is_direct;  // The passes use it where it lies.
    int64_t step;    // Along a line.
    int64_t buffer;  // Where its own starts, in bytes.
    Stager stager;
    Dims strides;  // From line to line.
  };

  void swap_axes(int a, int b);
  void order_axes();
  void choose_batches();
  int64_t choose_buffers();
  char* start_of(const Operand& operand, int64_t batch) const;
  Tile to_fetch(const Operand& operand, char* start, int64_t lines, Tile otherwise) const;
  double run_batch(int64_t number, char* buffers, Erased call, const void* body) const;
  double run_erased(Erased call, const void* body);

  const Context& context_;
  int axis_;
  DType lane_;
  Dims whole_;  // The shape of x.
  Dims shape_;  // Without the axis. A batch is a stretch of the last.
  int64_t length_;
  SmallVector<Operand, kMostLineOperands> operands_;
  bool is_across_ = false;
  int64_t width_ = 0;      // Lines in a full batch.
  int64_t stretches_ = 0;  // Batches along the last axis.
  int64_t batches_ = 0;
};

}  // namespace ferrule::impl
