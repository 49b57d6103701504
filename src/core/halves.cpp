#include "core/halves.h"

#include "core/cast.h"
#include "core/generated/ids.h"
#include "core/overlap.h"
#include "core/threads.h"

namespace ferrule::impl {
namespace {

// The float32 copies of a few tensors' parts fit a 512 KiB L2.
constexpr int64_t kPartElements = 32 << 10;
// Of a part that is cut along the axis that is innermost in memory.
constexpr int64_t kShortestRun = 64;

// A call like another, and the copies that it reads.
struct WideCall : Call {
  // For a gradient, only the saved inputs have elements.
  WideCall(const Call& call, bool is_for_gradient) : Call(call, call.context) {
    dtype = computed_as(dtype);
    for (int i = 0; i < inputs.size(); ++i) {
      if (!is_half(inputs[i].dtype)) continue;
      if (op.input(i).role == Role::kUnread ||
          (is_for_gradient && !op.input_has(i, FERRULE_ARGUMENT_SAVED))) {
        inputs[i].dtype = DType::kFloat32;
        inputs[i].data = nullptr;
        inputs[i].symbol = 0;
      } else {
        inputs[i] = copies.emplace_back(widened(context, inputs[i]));
      }
    }
    describe_wide(result);
    std::ranges::for_each(later_results, describe_wide);
  }

  static void describe_wide(Array& array) {
    if (!is_half(array.dtype)) return;
    const Device device = array.device;
    array = Array(View::row_major(nullptr, DType::kFloat32, array.shape));
    array.device = device;
  }

  std::vector<Array> copies;
};

void narrow(const Context& context, const View& wide, const View& into) {
  if (!is_half(into.dtype)) return;
  apply_into(into, with_own_kernels(context), id::kAstype, {wide}, AstypeParams{into.dtype});
}

void run_on_copies(const Call& call, const Kernel& kernel) {
  WideCall wide(call, false);
  if (is_half(call.result.dtype)) {
    if (kernel.any_result_strides) follow_memory_order(call.result, wide.result);
    wide.result.allocate();
  }
  for (Array& later : wide.later_results) {
    if (later.data == nullptr) later.allocate();
  }
  kernel.run(wide);
  narrow(call.context, wide.result, call.result);
  for (size_t i = 0; i < call.later_results.size(); ++i)
    narrow(call.context, wide.later_results[i], call.later_results[i]);
  for (int i = 0; i < call.inputs.size(); ++i) {
    if (call.op.input_has(i, FERRULE_ARGUMENT_UPDATED))
      narrow(call.context, wide.inputs[i], call.inputs[i]);
  }
}

// The parts follow from the shapes and strides alone.
class Parts {
 public:
  Parts(const Call& call, const Independence& independence)
      : call_(call), independence_(independence), steps_(call.result.shape) {
    const View& result = call.result;
    int64_t elements = result.size();
    for (int i = 0; i < call.inputs.size(); ++i) {
      if (has_bit(independence.inputs, i))
        elements = std::max(elements, call.inputs[i].distinct().size());
    }
    const int64_t wanted = std::max(kPartElements, independence.fewest_elements);
    SmallVector<int, FERRULE_MAX_RANK> order;
    for (int axis = 0; axis < result.rank(); ++axis) {
      if (has_bit(independence.axes, axis) && result.shape[axis] > 1) order.push_back(axis);
    }
    std::ranges::sort(order, {}, [&](int axis) { return std::pair(-pitch(axis), axis); });
    for (const int axis : order) {
      if (elements < 2 * wanted) break;
      const int64_t extent = result.shape[axis];
      const int64_t step = std::max(
          {extent / (elements / wanted), int64_t{1}, std::min(kShortestRun / pitch(axis), extent)});
      steps_[axis] = divide_up(extent, divide_up(extent, step));
      count_ *= divide_up(extent, steps_[axis]);
      elements = elements / extent * steps_[axis];
    }
  }

  int64_t count() const { return count_; }

  void run(const Kernel& kernel) const {
    const Context& context = call_.context;
    Call whole(call_, context);
    std::vector<Array> copies;
    for (int i = 0; i < whole.inputs.size(); ++i) {
      if (!has_bit(independence_.inputs, i))
        whole.inputs[i] = copies.emplace_back(widened(context, whole.inputs[i]));
    }
    std::vector<Array> terms;
    for (size_t i = 0; independence_.adds_later_results && i < whole.later_results.size(); ++i)
      terms.push_back(Array::dense(DType::kFloat32, {count_, whole.later_results[i].size()}));
    // With enough parts each has one thread, and otherwise each has them all.
    Context inner = context;
    if (count_ >= 2 * int64_t{context.threads}) inner.threads = 1;
    parallel_for(context.threads / inner.threads, count_, [&](int64_t number, int) {
      Call part(whole, inner);
      cut(part, number);
      for (size_t i = 0; i < terms.size(); ++i) {
        part.later_results[i] = Array(View::row_major(
            terms[i].slice(0, number, 1).data, DType::kFloat32, whole.later_results[i].shape));
      }
      run_on_copies(part, kernel);
    });
    for (size_t i = 0; i < terms.size(); ++i) add_up(terms[i], call_.later_results[i]);
  }

 private:
  static bool has_bit(uint64_t bits, int64_t position) { return (bits >> position & 1) != 0; }

  // How far apart the slices along an axis lie in the first input, which a result may follow.
  int64_t pitch(int axis) const {
    const View& first = call_.inputs[0];
    const int own = axis + first.rank() - call_.result.rank();
    return own < 0 || first.strides[own] == 0 ? INT64_MAX : std::abs(first.strides[own]);
  }

  void cut(Call& part, int64_t number) const {
    const Dims& shape = call_.result.shape;
    for (int axis = shape.size(); axis-- > 0;) {
      if (steps_[axis] == shape[axis]) continue;
      const int64_t pieces = divide_up(shape[axis], steps_[axis]);
      const int64_t first = number % pieces * steps_[axis];
      number /= pieces;
      const auto slice = [&](View& view, bool is_cut, bool is_by_channel) {
        const int own = is_by_channel ? (axis == 1 ? 0 : -1) : axis + view.rank() - shape.size();
        if ((is_cut || is_by_channel) && !view.is_absent() && own >= 0 && view.shape[own] > 1)
          view = view.slice(own, first, std::min(steps_[axis], shape[axis] - first));
      };
      slice(part.result, true, false);
      int position = 0;
      for (View& input : part.inputs) {
        slice(input, has_bit(independence_.inputs, position),
              has_bit(independence_.by_channel, position));
        ++position;
      }
      for (View& later : part.later_results)
        slice(later, !independence_.adds_later_results,
              has_bit(independence_.by_channel, position++));
    }
  }

  static void add_up(const View& terms, const View& total) {
    const Buffer<double> sums(terms.shape[1], 0);
    for (int64_t part = 0; part < terms.shape[0]; ++part) {
      for (int64_t i = 0; i < sums.size(); ++i)
        sums[i] += terms.as<float>()[part * sums.size() + i];
    }
    for (int64_t i = 0; i < sums.size(); ++i) store_as(total.dtype, total.data, i, sums[i]);
  }

  const Call& call_;
  Independence independence_;
  Dims steps_;  // The extents of a part.
  int64_t count_ = 1;
};

}  // namespace

Array widened(const Context& context, const View& view) {
  if (!is_half(view.dtype)) return Array(view);
  Array copy = apply(with_own_kernels(context), id::kAstype, {view.distinct()},
                     AstypeParams{DType::kFloat32});
  static_cast<View&>(copy) = copy.broadcast_to(view.shape);
  // The order of the axes shows in the strides of those that have one element too.
  if (same_layout(copy, view)) copy.strides = view.strides;
  return copy;
}

void run_widened(const Call& call, const Kernel& kernel) {
  const auto independence = call.variant->rule->independence;
  if (independence == nullptr || &kernel != call.variant->native || !is_half(call.result.dtype) ||
      call.result.size() == 0)
    return run_on_copies(call, kernel);
  const Parts parts(call, independence(call));
  parts.count() > 1 ? parts.run(kernel) : run_on_copies(call, kernel);
}

void narrow_gradients(const Call& call, Gradients& gradients) {
  for (size_t i = 0; i < gradients.of.size(); ++i) {
    Array& gradient = gradients.of[i];
    const DType dtype = call.inputs[static_cast<int>(i)].dtype;
    if (gradients.wanted[i] && gradient.data != nullptr && is_half(dtype) &&
        gradient.dtype != dtype)
      gradient =
          apply(with_own_kernels(call.context), id::kAstype, {gradient}, AstypeParams{dtype});
  }
}

void differentiate_widened(const Call& call, Gradients& gradients) {
  const Context& context = call.context;
  const Array cotangent = widened(context, gradients.cotangent);
  const Array result = gradients.result != nullptr ? widened(context, *gradients.result) : Array();
  Gradients wide{cotangent, nullptr, gradients.result != nullptr ? &result : nullptr,
                 gradients.wanted, std::vector<Array>(gradients.of.size())};
  call.variant->rule->gradient(WideCall(call, true), wide);
  for (size_t i = 0; i < wide.of.size(); ++i) {
    if (wide.wanted[i]) gradients.of[i] = std::move(wide.of[i]);
  }
  narrow_gradients(call, gradients);
}

}  // namespace ferrule::impl
