#include "native/softmax/line_loop.h"

#include <cmath>
#include <cstdlib>

#include "core/threads.h"

namespace ferrule::impl {
namespace {

// Of an operand's part of a batch, unless the lines are too long: two of them and the memory that
// they are staged from fit a 32 KiB L1d.
constexpr int64_t kTileBytes = 8192;
// Along a shorter line, the ends and the sums over lanes cost more than transposing it.
constexpr int64_t kShortLineBytes = 128;
// Fewer lines would leave most lanes of a vector across them empty.
constexpr int64_t kFewLines = 8;
// Across long lines, a batch takes this many neighbours, so that it reads several whole cache lines
// from each page.
constexpr int64_t kLeastWidth = 64;
constexpr int64_t kCacheLineBytes = 64;
// For 4 bytes of a line.
constexpr double kCycles = 1;

// Neumaier's compensated sum.
double sum_of(const Buffer<double>& terms) {
  double total = 0;
  double lost = 0;
  for (const double term : terms) {
    const double sum = total + term;
    lost += std::abs(total) >= std::abs(term) ? total - sum + term : term - sum + total;
    total = sum;
  }
  return std::isfinite(total) ? total + lost : total;
}

View at_least_vector(const View& view) { return view.rank() == 0 ? view.with_new_axis(0) : view; }

}  // namespace

LineLoop::LineLoop(const Context& context, const View& x, int axis)
    : context_(context),
      axis_(axis),
      lane_(computed_as(x.dtype)),
      whole_(at_least_vector(x).shape),
      shape_(whole_),
      length_(whole_[axis]) {
  shape_.erase(axis);
  add(x, kRead);
}

int LineLoop::add(const View& view, Access access) {
  const View whole = view.broadcast_to(whole_);
  const int number = add_numbers(whole.without_axis(axis_), access, lane_);
  operands_[number].has_lines = true;
  operands_[number].step = whole.strides[axis_];
  return number;
}

int LineLoop::add_numbers(const View& view, Access access, DType lane) {
  Operand& operand = operands_.grow();
  operand.data = view.as<char>();
  operand.dtype = view.dtype;
  operand.lane = lane;
  operand.access = access;
  operand.has_lines = false;
  operand.step = 0;
  operand.strides = view.broadcast_to(shape_).strides;
  return operands_.size() - 1;
}

int LineLoop::add_scratch() { return add(View::row_major(nullptr, lane_, {}), kRead); }

void LineLoop::swap_axes(int a, int b) {
  std::swap(shape_[a], shape_[b]);
  for (Operand& operand : operands_) std::swap(operand.strides[a], operand.strides[b]);
}

// Leaves at least one axis, in the memory order of x, and no two that could be one.
void LineLoop::order_axes() {
  const auto erase = [&](int axis) {
    shape_.erase(axis);
    for (Operand& operand : operands_) operand.strides.erase(axis);
  };
  for (int axis = shape_.size(); axis-- > 0;) {
    if (shape_[axis] == 1) erase(axis);
  }
  const Dims& leader = operands_[0].strides;
  for (int sorted = 1; sorted < shape_.size(); ++sorted) {
    for (int axis = sorted; axis > 0 && std::abs(leader[axis]) > std::abs(leader[axis - 1]); --axis)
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
  if (shape_.empty()) {
    shape_.push_back(1);
    for (Operand& operand : operands_) operand.strides.push_back(1);
  }
}

void LineLoop::choose_batches() {
  const int64_t line_bytes = length_ * item_bytes(lane_);
  // A batch of a few short lines would not repay its calls.
  if (shape_.back() < kFewLines && shape_.back() * line_bytes < kTileBytes / 4)
    swap_axes(static_cast<int>(std::ranges::max_element(shape_) - shape_.begin()),
              shape_.size() - 1);
  const Operand& x = operands_[0];
  const bool is_strided = x.strides.back() != 0 && std::abs(x.strides.back()) < std::abs(x.step);
  is_across_ = shape_.back() >= kFewLines && (is_strided || line_bytes < kShortLineBytes);
  // Strided lines gain more from long stretches of memory than from L1 (on Zen 3).
  const int64_t room = is_across_ && is_strided ? 3 * kTileBytes : kTileBytes;
  const int64_t fitting = std::min(room / line_bytes, kMostLines);
  width_ = is_across_ ? std::max(fitting / kLeastWidth * kLeastWidth, kLeastWidth)
                      : std::max<int64_t>(fitting, 1);
  width_ = std::min(width_, shape_.back());
  stretches_ = divide_up(shape_.back(), width_);
  batches_ = product(shape_) / shape_.back() * stretches_;
}

// Returns the bytes that a worker needs. They start with the stagers' spare room.
int64_t LineLoop::choose_buffers() {
  const auto room = [&](const Operand& operand, DType dtype) {
    return round_up(width_ * (operand.has_lines ? length_ : 1) * item_bytes(dtype),
                    kCacheLineBytes);
  };
  int64_t bytes = 0;
  for (const Operand& operand : operands_) {
    if (operand.dtype != operand.lane) bytes = std::max(bytes, room(operand, operand.dtype));
  }
  for (Operand& operand : operands_) {
    const bool is_along = operand.has_lines && !is_across_;
    const bool is_plain =
        is_along ? operand.step == 1 || length_ == 1 : operand.strides.back() == 1;
    // Rows that are whole pages apart share their cache sets, and would not stay for the next pass.
    const bool collides = is_across_ && operand.access == kRead && length_ > 8 &&
                          operand.step != 0 && operand.step * item_bytes(lane_) % 4096 == 0;
    operand.is_direct =
        is_plain && !collides && operand.data != nullptr && operand.dtype == operand.lane;
    if (operand.is_direct) continue;
    operand.stager = Stager(context_.isa, operand.dtype, operand.lane);
    operand.buffer = bytes;
    bytes = saturating_add(bytes, room(operand, operand.lane));
  }
  require_memory(bytes);
  return bytes;
}

char* LineLoop::start_of(const Operand& operand, int64_t batch) const {
  int64_t offset = 0;
  if (shape_.size() > 1) {
    int64_t outer = batch / stretches_;
    batch -= outer * stretches_;
    for (int axis = shape_.size() - 1; axis-- > 0; outer /= shape_[axis])
      offset += outer % shape_[axis] * operand.strides[axis];
  }
  offset += batch * width_ * operand.strides.back();
  return operand.data + offset * item_bytes(operand.dtype);
}

// A tile that covers the operand's memory from `start`, if there is one.
Tile LineLoop::to_fetch(const Operand& operand, char* start, int64_t lines, Tile otherwise) const {
  if (operand.is_direct) return {start, is_across_ ? operand.step : operand.strides.back()};
  const bool is_block =
      operand.dtype == operand.lane && operand.step == 1 && operand.strides.back() == length_;
  return is_block ? Tile{start, lines} : otherwise;
}

double LineLoop::run_batch(int64_t number, char* buffers, Erased call, const void* body) const {
  const int64_t stretch = shape_.size() > 1 ? number % stretches_ : number;
  const int64_t lines = std::min(width_, shape_.back() - stretch * width_);
  LineBatch batch;
  batch.shape = {lines, length_};
  batch.isa = context_.isa;
  batch.is_across = is_across_;
  // Each operand as a matrix whose rows the vectors follow.
  struct {
    Plane plane;
    int64_t rows;
    int64_t cols;
  } parts[kMostLineOperands];
  int written = 0;
  for (int i = 0; i < operands_.size(); ++i) {
    const Operand& operand = operands_[i];
    char* const start = start_of(operand, number);
    auto& part = parts[i];
    if (operand.has_lines && !is_across_) {
      part = {{start, operand.strides.back(), operand.step}, lines, length_};
    } else {
      part = {
          {start, operand.step, operand.strides.back()}, operand.has_lines ? length_ : 1, lines};
    }
    batch.tiles[i] = operand.is_direct ? Tile{start, part.plane.row_stride}
                                       : Tile{buffers + operand.buffer, part.cols};
    if (operand.access == kWrite && operand.has_lines) written = i;
    if (!operand.is_direct && operand.access == kRead && start != nullptr)
      operand.stager.read(part.plane, batch.tiles[i].data, part.rows, part.cols, buffers);
  }
  char* const next = start_of(operands_[0], std::min(number + 1, batches_ - 1));
  batch.upcoming = {to_fetch(operands_[0], next, lines, batch.tiles[0]),
                    to_fetch(operands_[written], static_cast<char*>(parts[written].plane.data),
                             lines, batch.tiles[0])};
  const double total = call(body, batch);
  for (int i = 0; i < operands_.size(); ++i) {
    const Operand& operand = operands_[i];
    if (operand.is_direct || operand.access == kRead) continue;
    operand.stager.write(batch.tiles[i].data, parts[i].plane, parts[i].rows, parts[i].cols,
                         buffers);
  }
  return total;
}

double LineLoop::run_erased(Erased call, const void* body) {
  order_axes();
  choose_batches();
  const double cycles =
      kCycles * static_cast<double>(product(whole_)) * static_cast<double>(item_bytes(lane_)) / 4;
  const Threads threads = threads_for(context_, cycles).at_most(batches_);
  const WorkerBuffers<char> buffers(threads, choose_buffers());
  const Buffer<double> totals(batches_);
  parallel_ranges(threads, batches_, [&](int64_t begin, int64_t end, int worker) {
    for (int64_t i = begin; i < end; ++i) totals[i] = run_batch(i, buffers[worker], call, body);
  });
  return sum_of(totals);
}

}  // namespace ferrule::impl
