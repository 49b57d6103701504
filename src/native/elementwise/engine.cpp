#include "native/elementwise/engine.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <numeric>

#include "core/threads.h"

namespace ferrule::impl {
namespace {

// Of an operand's buffer: those of three operands fit a 32 KiB L1d.
constexpr int64_t kBufferBytes = 8192;
// Of a tile that is copied with no buffer.
constexpr int64_t kCopiedBytes = 16384;
// The width of a tile that is transposed on its way. Where other operands are read along its rows,
// longer and fewer rows suit the prefetcher; chosen on Zen 3 with bench/run --op streaming.
constexpr int64_t kCopiedCols = 64;
constexpr int64_t kCrossedCols = 128;
// From this length, a row that repeats one element is not worth filling a buffer with.
constexpr int64_t kRepeatedRow = 96;
// A row is worth a call of the kernel from this length; from the second, even if a buffer of its
// operand would seldom change.
constexpr int64_t kShortRow = 32;
constexpr int64_t kLongRow = 256;
// Threads divide contiguous work in whole cache lines.
constexpr int64_t kGrain = 64;
// A streamed result goes through a buffer so small that computing overlaps with writing.
constexpr int64_t kStreamedBytes = 1024;
// What an element of a buffered operand adds.
constexpr double kStagingCycles = 0.2;
// The work that is worth a task of its own, beyond one for each thread.
constexpr double kCyclesPerRange = 8 * kCyclesPerThread;

// As parallel_ranges, but a short job has few ranges, since each fills the buffers of broadcast
// operands anew.
template <class Body>
void share(const Context& context, double cycles, int64_t count, const Body& body) {
  const Threads threads = threads_for(context, cycles);
  const auto rounds = static_cast<int64_t>(1 + cycles / (kCyclesPerRange * threads));
  parallel_ranges(threads, count, body, rounds * threads);
}

// The same as body(first, size), for elements that are contiguous.
template <class Body>
void share_contiguous(const Context& context, double cycles, int64_t count, const Body& body) {
  share(context, cycles, divide_up(count, kGrain), [&](int64_t begin, int64_t end, int) {
    body(begin * kGrain, std::min(end * kGrain, count) - begin * kGrain);
  });
}

double pairwise_sum(const double* terms, int64_t count) {
  if (count == 1) return terms[0];
  return pairwise_sum(terms, count / 2) + pairwise_sum(terms + count / 2, count - count / 2);
}

}  // namespace

// Visits tiles in row-major order.
class ElementwiseLoop::Cursor {
 public:
  Cursor(const ElementwiseLoop& loop, int64_t tile)
      : loop_(loop), last_(loop.shape_.size() - 1), corner_(loop.shape_) {
    for (int axis = last_; axis >= 0; --axis) {
      const int64_t tiles = divide_up(loop.shape_[axis], loop.tile_[axis]);
      corner_[axis] = tile % tiles * loop.tile_[axis];
      tile /= tiles;
    }
  }

  void advance() {
    for (int axis = last_; (corner_[axis] += loop_.tile_[axis]) >= loop_.shape_[axis] && axis > 0;
         --axis)
      corner_[axis] = 0;
  }

  int64_t layers() const { return extent(last_ - 2); }
  int64_t rows() const { return extent(last_ - 1); }
  int64_t cols() const { return extent(last_); }

  int64_t position() const {
    int64_t position = 0;
    for (int axis = 0; axis <= last_; ++axis)
      position = position * loop_.shape_[axis] + corner_[axis];
    return position;
  }

  // Calls body(layer, the operand's part of it).
  template <class Body>
  void for_each_layer(const Operand& operand, const Body& body) const {
    char* const first = start(operand);
    for (int64_t layer = 0, count = layers(); layer < count; ++layer)
      body(layer, plane(operand, first, layer));
  }

  char* start(const Operand& operand) const {
    int64_t offset = 0;
    for (int axis = 0; axis <= last_; ++axis) offset += corner_[axis] * operand.strides[axis];
    return operand.data + offset * item_bytes(operand.dtype);
  }

  Plane plane(const Operand& operand, char* first, int64_t layer) const {
    return {first + layer * operand.strides[last_ - 2] * item_bytes(operand.dtype),
            operand.strides[last_ - 1], operand.strides[last_]};
  }

 private:
  int64_t extent(int axis) const {
    return std::min(loop_.tile_[axis], loop_.shape_[axis] - corner_[axis]);
  }

  const ElementwiseLoop& loop_;
  int last_;
  Dims corner_;
};

ElementwiseLoop& ElementwiseLoop::add(const View& view, Access access, DType lane) {
  Operand& operand = operands_.grow();
  operand.data = view.as<char>();
  operand.dtype = view.dtype;
  operand.lane = lane;
  operand.access = access;
  operand.strides.resize(shape_.size());
  for (int axis = 0, own = view.rank() - shape_.size(); axis < shape_.size(); ++axis, ++own)
    operand.strides[axis] = own < 0 || view.shape[own] == 1 ? 0 : view.strides[own];
  return *this;
}

void ElementwiseLoop::swap_axes(int a, int b) {
  std::swap(shape_[a], shape_[b]);
  for (Operand& operand : operands_) std::swap(operand.strides[a], operand.strides[b]);
}

// Leaves no axis of one element, and no two that every operand could take as one.
void ElementwiseLoop::simplify(Order order) {
  const auto erase = [&](int axis) {
    shape_.erase(axis);
    for (Operand& operand : operands_) operand.strides.erase(axis);
  };
  const Dims& leader = operands_.back().strides;
  for (int axis = shape_.size(); axis-- > 0;) {
    if (shape_[axis] == 1) {
      erase(axis);
    } else if (order == Order::kAny && leader[axis] < 0) {
      for (Operand& operand : operands_) {
        operand.data += (shape_[axis] - 1) * operand.strides[axis] * item_bytes(operand.dtype);
        operand.strides[axis] = -operand.strides[axis];
      }
    }
  }
  for (int sorted = 1; order == Order::kAny && sorted < shape_.size(); ++sorted) {
    for (int axis = sorted; axis > 0 && leader[axis] > leader[axis - 1]; --axis)
      swap_axes(axis, axis - 1);
  }
  for (int axis = shape_.size(); axis-- > 1;) {
    const auto continues = [&](const Operand& operand) {
      return operand.strides[axis - 1] == operand.strides[axis] * shape_[axis];
    };
    if (!std::ranges::all_of(operands_, continues)) continue;
    shape_[axis] *= shape_[axis - 1];
    erase(axis - 1);
  }
}

// Whether the kernel can take all of every operand where it lies.
bool ElementwiseLoop::is_flat() const {
  return shape_.size() <= 1 && std::ranges::all_of(operands_, [](const Operand& operand) {
           return operand.lane == operand.dtype &&
                  (operand.strides.empty() || operand.strides[0] == 1);
         });
}

// If an operand lies along another axis than the last, that one becomes the last but one, so that a
// tile uses whole cache lines of it.
bool ElementwiseLoop::bring_crossing_axis_near() {
  const int last = shape_.size() - 1;
  for (const Operand& operand : operands_) {
    int nearest = last;
    for (int axis = 0; axis < last; ++axis) {
      const int64_t step = std::abs(operand.strides[axis]);
      if (step != 0 && step < std::abs(operand.strides[nearest])) nearest = axis;
    }
    if (nearest == last) continue;
    for (; nearest < last - 1; ++nearest) swap_axes(nearest, nearest + 1);
    return true;
  }
  return false;
}

// Leaves at least three axes, and returns the number of tiles, which have at most `capacity`
// elements.
int64_t ElementwiseLoop::choose_tiles(Order order, int64_t capacity, int64_t crossed_cols) {
  const bool is_crossed = order == Order::kAny && bring_crossing_axis_near();
  while (shape_.size() < 3) {
    shape_.insert(0, 1);
    for (Operand& operand : operands_) operand.strides.insert(0, 0);
  }
  const int last = shape_.size() - 1;
  const int64_t widest =
      is_crossed ? std::max(crossed_cols, capacity / shape_[last - 1] / kGrain * kGrain) : capacity;
  tile_ = Dims(shape_.size(), 1);
  tile_[last] = std::min(shape_[last], widest);
  // If it can, a tile of whole rows ends where a vector does.
  const int64_t rows = capacity / tile_[last];
  const int64_t step = tile_[last] == shape_[last] ? 16 / std::gcd<int64_t>(tile_[last], 16) : 1;
  tile_[last - 1] = shape_[last - 1] <= rows ? shape_[last - 1]
                    : rows < step            ? rows
                                             : rows / step * step;
  if (tile_[last] == shape_[last] && tile_[last - 1] == shape_[last - 1])
    tile_[last - 2] = std::min(shape_[last - 2], capacity / (tile_[last] * tile_[last - 1]));
  int64_t tiles = 1;
  for (int axis = 0; axis <= last; ++axis)
    tiles *= shape_[axis] == tile_[axis] ? 1 : divide_up(shape_[axis], tile_[axis]);
  return tiles;
}

void ElementwiseLoop::choose_buffers() {
  const int last = shape_.size() - 1;
  const int64_t cols = tile_[last];
  const auto has_plain_rows = [&](const Operand& operand) {
    return operand.lane == operand.dtype && operand.strides[last] == 1;
  };
  const auto has_plain_tiles = [&](const Operand& operand) {
    return has_plain_rows(operand) &&
           (tile_[last - 1] == 1 || (cols == shape_[last] && operand.strides[last - 1] == cols)) &&
           (tile_[last - 2] == 1 || operand.strides[last - 2] == cols * tile_[last - 1]);
  };
  const auto repeats = [&](const Operand& operand) {
    return allows_rows_ && operand.lane == operand.dtype && operand.strides[last] == 0 &&
           cols >= kRepeatedRow;
  };
  by_row_ = std::ranges::any_of(operands_, [&](const Operand& operand) {
    if (repeats(operand)) return operand.strides[last - 1] != 0;
    return has_plain_rows(operand) && !has_plain_tiles(operand) &&
           cols >= (operand.strides[last - 1] == 0 ? kLongRow : kShortRow);
  });
  for (Operand& operand : operands_) {
    if (by_row_ && repeats(operand)) repeating_ |= 1U << (&operand - operands_.begin());
    operand.is_direct =
        by_row_ ? has_plain_rows(operand) || repeats(operand) : has_plain_tiles(operand);
    if (!operand.is_direct) operand.stager = Stager(context_.isa, operand.dtype, operand.lane);
  }
}

// Nothing is saved on a result that is read anyway.
Streamer ElementwiseLoop::choose_streamer(int64_t count) const {
  const Operand& result = operands_.back();
  if (!repays_streaming(count * item_bytes(result.dtype)) || result.access != kWrite ||
      std::ranges::count(operands_, result.data, &Operand::data) > 1)
    return nullptr;
  return streamer_for(context_.isa);
}

void ElementwiseLoop::call(Erased kernel, const Run& run) const {
  if (stream_ == nullptr) return kernel.call(kernel.body, run);
  alignas(64) char buffer[kStreamedBytes];
  const int last = operands_.size() - 1;
  const int64_t bytes = item_bytes(operands_[last].lane);
  Run piece = run;
  for (int64_t done = 0; done < run.count; done += piece.count) {
    for (int i = 0; i <= last; ++i)
      piece.operands[i] = run.operand<char>(i) + (run.repeats(static_cast<size_t>(i)) ? 0 : done) *
                                                     item_bytes(operands_[i].lane);
    void* const target = std::exchange(piece.operands[last], buffer);
    const auto lead = static_cast<int64_t>(reinterpret_cast<uintptr_t>(target) % 64);
    piece.count = std::min(run.count - done, (kStreamedBytes - lead) / bytes);
    piece.position = run.position + done;
    kernel.call(kernel.body, piece);
    stream_(buffer, target, piece.count * bytes);
  }
}

void ElementwiseLoop::run_tiles(int64_t begin, int64_t end, Erased kernel, double* totals) const {
  alignas(64) char buffers[kMaxOperands][kBufferBytes];
  alignas(64) char spare[kBufferBytes];
  // What each buffer holds: a broadcast operand often has the same tile again.
  struct {
    const char* start = nullptr;
    int64_t size = 0;
    int64_t cols = 0;
  } held[kMaxOperands];
  const int last = shape_.size() - 1;
  Cursor cursor(*this, begin);
  for (int64_t tile = begin; tile < end; ++tile, cursor.advance()) {
    const int64_t rows = cursor.rows();
    const int64_t cols = cursor.cols();
    const int64_t size = cursor.layers() * rows * cols;
    char* starts[kMaxOperands];
    for (int i = 0; i < operands_.size(); ++i) {
      const Operand& operand = operands_[i];
      char* const start = cursor.start(operand);
      starts[i] = operand.is_direct ? start : buffers[i];
      if (operand.is_direct || operand.access == kWrite ||
          (held[i].start == start && held[i].size == size && held[i].cols == cols))
        continue;
      held[i] = {start, size, cols};
      cursor.for_each_layer(operand, [&](int64_t layer, const Plane& plane) {
        operand.stager.read(plane, buffers[i] + layer * rows * cols * item_bytes(operand.lane),
                            rows, cols, spare);
      });
    }
    Run run;
    run.count = by_row_ ? cols : size;
    run.position = cursor.position();
    run.total = totals == nullptr ? nullptr : &(totals[tile] = 0);
    run.repeating = repeating_;
    // From one run to the next, within a layer and across layers.
    int64_t row_steps[kMaxOperands];
    int64_t layer_steps[kMaxOperands];
    if (by_row_ && allows_rows_ && stream_ == nullptr) run.rows = rows;
    run.row_steps = row_steps;
    const int64_t runs = by_row_ && run.rows == 1 ? rows : 1;
    for (int i = 0; i < operands_.size(); ++i) {
      const Operand& operand = operands_[i];
      const int64_t bytes = item_bytes(operand.lane);
      row_steps[i] = (operand.is_direct ? operand.strides[last - 1] : cols) * bytes;
      layer_steps[i] = (operand.is_direct ? operand.strides[last - 2] : rows * cols) * bytes;
    }
    for (int64_t layer = 0, layers = by_row_ ? cursor.layers() : 1; layer < layers; ++layer) {
      for (int64_t row = 0; row < runs; ++row, run.position += run.rows * run.count) {
        for (int i = 0; i < operands_.size(); ++i)
          run.operands[i] = starts[i] + layer * layer_steps[i] + row * row_steps[i];
        stream_ == nullptr ? kernel.call(kernel.body, run) : call(kernel, run);
      }
    }
    for (int i = 0; i < operands_.size(); ++i) {
      const Operand& operand = operands_[i];
      if (operand.is_direct || operand.access == kRead) continue;
      cursor.for_each_layer(operand, [&](int64_t layer, const Plane& plane) {
        operand.stager.write(buffers[i] + layer * rows * cols * item_bytes(operand.lane), plane,
                             rows, cols, spare);
      });
    }
  }
  if (stream_ != nullptr) finish_streaming();
}

double ElementwiseLoop::run_erased(double cycles_per_element, Order order, bool sums,
                                   Erased kernel) {
  const int64_t count = product(shape_);
  if (count == 0) return 0;
  simplify(order);
  if (!sums) stream_ = choose_streamer(count);
  if (!sums && is_flat()) {
    share_contiguous(context_, cycles_per_element * static_cast<double>(count), count,
                     [&](int64_t first, int64_t size) {
                       Run run;
                       for (int i = 0; i < operands_.size(); ++i)
                         run.operands[i] =
                             operands_[i].data + first * item_bytes(operands_[i].lane);
                       run.count = size;
                       run.position = first;
                       call(kernel, run);
                       if (stream_ != nullptr) finish_streaming();
                     });
    return 0;
  }
  int64_t widest = 1;
  for (const Operand& operand : operands_)
    widest = std::max({widest, item_bytes(operand.dtype), item_bytes(operand.lane)});
  const int64_t tiles = choose_tiles(order, kBufferBytes / widest, kCrossedCols);
  choose_buffers();
  if (!operands_.back().is_direct || (by_row_ && tile_.back() < kLongRow)) stream_ = nullptr;
  for (const Operand& operand : operands_)
    cycles_per_element += operand.is_direct ? 0 : kStagingCycles;
  const Buffer<double> totals = sums ? Buffer<double>(tiles) : Buffer<double>();
  share(context_, cycles_per_element * static_cast<double>(count), tiles,
        [&](int64_t begin, int64_t end, int) { run_tiles(begin, end, kernel, totals.data()); });
  return sums ? pairwise_sum(totals.data(), tiles) : 0;
}

void ElementwiseLoop::copy() {
  const int64_t count = product(shape_);
  if (count == 0) return;
  simplify(Order::kAny);
  const Operand& from = operands_[0];
  const Operand& to = operands_[1];
  const int64_t bytes = item_bytes(to.dtype);
  const double cycles = 0.08 * static_cast<double>(count * std::max(bytes, item_bytes(from.dtype)));
  stream_ = choose_streamer(count);
  if (is_flat()) {
    return share_contiguous(context_, cycles, count, [&](int64_t first, int64_t size) {
      if (stream_ == nullptr) {
        std::memcpy(to.data + first * bytes, from.data + first * bytes,
                    static_cast<size_t>(size * bytes));
        return;
      }
      stream_(from.data + first * bytes, to.data + first * bytes, size * bytes);
      finish_streaming();
    });
  }
  const bool converts = from.dtype != to.dtype;
  const int64_t tiles = choose_tiles(
      Order::kAny,
      converts ? kBufferBytes / std::max(bytes, item_bytes(from.dtype)) : kCopiedBytes / bytes,
      kCopiedCols);
  // Rows are streamed if they are whole cache lines.
  const auto is_in_lines = [&](int64_t stride) { return stride * bytes % 64 == 0; };
  if (converts || to.strides.back() != 1 || !is_in_lines(shape_.back()) ||
      reinterpret_cast<uintptr_t>(to.data) % 64 != 0 ||
      !std::all_of(to.strides.begin(), to.strides.end() - 1, is_in_lines))
    stream_ = nullptr;
  const Mover move = mover_for(context_.isa, to.dtype);
  const Stager stager(context_.isa, from.dtype, to.dtype);
  share(context_, 1.5 * cycles, tiles, [&](int64_t tile, int64_t end, int) {
    alignas(64) char buffer[kCopiedBytes];
    alignas(64) char spare[kBufferBytes];
    for (Cursor cursor(*this, tile); tile < end; ++tile, cursor.advance()) {
      const int64_t rows = cursor.rows();
      const int64_t cols = cursor.cols();
      char* const first = cursor.start(to);
      cursor.for_each_layer(from, [&](int64_t layer, const Plane& source) {
        const Plane target = cursor.plane(to, first, layer);
        if (stream_ != nullptr) {
          move(source, {buffer, cols, 1}, rows, cols);
          for (int64_t i = 0; i < rows; ++i)
            stream_(buffer + i * cols * bytes,
                    static_cast<char*>(target.data) + i * target.row_stride * bytes, cols * bytes);
          return;
        }
        if (!converts) return move(source, target, rows, cols);
        const bool is_plain = target.col_stride == 1 && (rows == 1 || target.row_stride == cols);
        stager.read(source, is_plain ? target.data : buffer, rows, cols, spare);
        if (!is_plain) move({buffer, cols, 1}, target, rows, cols);
      });
    }
    if (stream_ != nullptr) finish_streaming();
  });
}

}  // namespace ferrule::impl
