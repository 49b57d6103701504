#include "native/elementwise/engine.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "core/threads.h"

namespace ferrule::impl {
namespace {

// Elements in an operand's buffer: those of four float64 operands take half of a 32 KiB L1d.
constexpr int64_t kBuffered = 512;
// A shorter row is not worth a call of the kernel, so several share a buffer.
constexpr int64_t kShortRow = 48;
// Threads divide the work in whole cache lines.
constexpr int64_t kGrain = 64;

template <class T>
void move_row(T* to, int64_t to_stride, const T* from, int64_t from_stride, int64_t count) {
  if (to_stride == 1 && from_stride == 1) {
    std::memcpy(to, from, static_cast<size_t>(count) * sizeof(T));
  } else if (to_stride == 1 && from_stride == 0) {
    std::fill_n(to, count, *from);
  } else {
    for (int64_t i = 0; i < count; ++i) to[i * to_stride] = from[i * from_stride];
  }
}

}  // namespace

ElementwiseLoop::ElementwiseLoop(const Call& call)
    : ElementwiseLoop(call.context,
                      call.op.info.output_count > 0 ? call.result.shape : call.inputs[0].shape) {
  for (int i = 0; i < call.inputs.size(); ++i) {
    add(call.inputs[i], call.op.input_has(i, FERRULE_ARGUMENT_UPDATED) ? kUpdate : kRead);
  }
  if (call.op.info.output_count > 0) add(call.result, kWrite);
}

ElementwiseLoop& ElementwiseLoop::add(const View& view, Access access) {
  Operand& operand = operands_.grow();
  operand.data = view.as<char>();
  operand.dtype = view.dtype;
  operand.access = access;
  operand.strides = view.shape == shape_ ? view.strides : view.broadcast_to(shape_).strides;
  return *this;
}

// Leaves at least one axis, and no two that every operand could take as one.
void ElementwiseLoop::simplify(Order order) {
  const auto swap_with_previous = [&](int axis) {
    std::swap(shape_[axis], shape_[axis - 1]);
    for (Operand& operand : operands_) std::swap(operand.strides[axis], operand.strides[axis - 1]);
  };
  const auto erase = [&](int axis) {
    shape_.erase(axis);
    for (Operand& operand : operands_) operand.strides.erase(axis);
  };
  for (int axis = shape_.size(); axis-- > 0;) {
    if (shape_[axis] == 1) erase(axis);
  }
  const Dims& leader = operands_.back().strides;
  for (int sorted = 1; order == Order::kAny && sorted < shape_.size(); ++sorted) {
    for (int axis = sorted; axis > 0 && std::abs(leader[axis]) > std::abs(leader[axis - 1]);
         --axis) {
      swap_with_previous(axis);
    }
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
    shape_ = {1};
    for (Operand& operand : operands_) operand.strides = {1};
  }
  const Dims flat = row_major_strides(shape_);
  for (Operand& operand : operands_) operand.is_flat = operand.strides == flat;
}

// Calls visit(offset of the first element, count) for each stretch along the last axis.
template <class Visit>
void ElementwiseLoop::for_each_row(const Operand& operand, int64_t position, int64_t count,
                                   const Visit& visit) const {
  const int last = shape_.size() - 1;
  Dims index = shape_;
  int64_t offset = 0;
  for (int axis = last; axis >= 0; position /= shape_[axis--]) {
    index[axis] = position % shape_[axis];
    offset += index[axis] * operand.strides[axis];
  }
  while (true) {
    const int64_t length = std::min(count, shape_[last] - index[last]);
    visit(offset, length);
    count -= length;
    if (count == 0) return;
    int axis = last;
    do {
      offset -= std::exchange(index[axis], 0) * operand.strides[axis];
      --axis;
    } while (index[axis] == shape_[axis] - 1);
    ++index[axis];
    offset += operand.strides[axis];
  }
}

// Fills the buffer from the operand (kRead), or the operand from the buffer (kWrite).
void ElementwiseLoop::exchange(const Operand& operand, const Run& run, void* buffer,
                               Access direction) const {
  with_bits_type(operand.dtype, [&]<class T>(T) {
    T* next = static_cast<T*>(buffer);
    T* data = reinterpret_cast<T*>(operand.data);
    const int64_t stride = operand.strides.back();
    for_each_row(operand, run.position, run.count, [&](int64_t offset, int64_t length) {
      if (direction == kRead) move_row(next, 1, data + offset, stride, length);
      if (direction == kWrite) move_row(data + offset, stride, next, 1, length);
      next += length;
    });
  });
}

void ElementwiseLoop::run_range(int64_t begin, int64_t end, Erased kernel, const void* body) const {
  const int64_t row = shape_.back();
  const bool by_row = shape_.size() == 1 || row >= kShortRow;
  const auto is_direct = [&](const Operand& operand) {
    return operand.is_flat || (by_row && operand.strides.back() == 1);
  };
  const int64_t longest = std::ranges::all_of(operands_, is_direct) ? end : kBuffered;
  alignas(64) std::byte buffers[kMaxOperands][kBuffered * 8];
  Run run;
  for (run.position = begin; run.position < end; run.position += run.count) {
    run.count = std::min({longest, end - run.position, by_row ? row - run.position % row : end});
    for (int i = 0; i < operands_.size(); ++i) {
      const Operand& operand = operands_[i];
      const auto point_at = [&](int64_t offset, int64_t) {
        run.operands[i] = operand.data + offset * item_bytes(operand.dtype);
      };
      if (operand.is_flat) {
        point_at(run.position, run.count);
      } else if (is_direct(operand)) {
        for_each_row(operand, run.position, run.count, point_at);
      } else {
        run.operands[i] = buffers[i];
        if ((operand.access & kRead) != 0) exchange(operand, run, buffers[i], kRead);
      }
    }
    kernel(body, run);
    for (int i = 0; i < operands_.size(); ++i) {
      const Operand& operand = operands_[i];
      if ((operand.access & kWrite) != 0 && !is_direct(operand))
        exchange(operand, run, buffers[i], kWrite);
    }
  }
}

void ElementwiseLoop::run_erased(double cycles_per_element, Order order, Erased kernel,
                                 const void* body) {
  const int64_t count = product(shape_);
  if (count == 0) return;
  simplify(order);
  const int threads = threads_for(context_, cycles_per_element * static_cast<double>(count));
  parallel_ranges(threads, divide_up(count, kGrain), [&](int64_t begin, int64_t end, int) {
    run_range(begin * kGrain, std::min(end * kGrain, count), kernel, body);
  });
}

}  // namespace ferrule::impl
