#include "diffkt/gpu_ops.h"

#include "core/error.h"
#include "core/view.h"

namespace ferrule::diffkt_gpu {
namespace {

constexpr double kEpsilon = 1e-5;

Tensor channels_first(const char* argument, const Tensor& images) {
  if (images.rank() != 4)
    refuse(argument, "got shape " + text_of(images.shape()) + ", expected four extents");
  return images.permute({0, 3, 1, 2});
}

Tensor channels_last(const Tensor& images) { return images.permute({0, 2, 3, 1}); }

void require_shape(const char* argument, const Tensor& tensor, const Shape& shape) {
  if (tensor.shape() != shape)
    refuse(argument, "got shape " + text_of(tensor.shape()) + ", expected " + text_of(shape));
}

Tensor row(const Tensor& matrix, int64_t i) { return matrix.slice(0, i, i + 1).reshape({-1}); }

// Of a call whose result and first `count` inputs are channels-first images.
Held of_images(const char* method, const Call& call, const Tensor& result, int count) {
  Held held{channels_last(counted(result)), {method}};
  for (int i = 0; i < count; ++i) {
    held.backward.operands.emplace_back(
        [back = Pullback(call, result, std::vector{i})](const Tensor& seed) {
          return channels_last(counted(back(channels_first("seed", seed))[0]));
        });
  }
  return held;
}

}  // namespace

std::string text_of(const Shape& shape) {
  impl::Dims dims;
  dims.assign(shape.data(), shape.data() + shape.size());
  return impl::cat(dims);
}

Tensor zeros(const Shape& shape) {
  const Tensor zero = to_device(Tensor::zeros({}, DType::kFloat32), device());
  return counted(copy(zero.broadcast_to(shape), {.order = "C"}));
}

Tensor row_major(const Tensor& tensor) {
  const ferrule_tensor& view = tensor.descriptor();
  int64_t stride = 1;
  for (int axis = view.rank; axis-- > 0; stride *= view.shape[axis]) {
    if (view.shape[axis] > 1 && view.strides[axis] != stride)
      return counted(copy(tensor, {.order = "C"}));
  }
  return tensor;
}

Held differentiable(const char* method, const Call& call) {
  Held held{counted(call.run()), {method}};
  for (int i = 0; i < std::ssize(call.inputs()); ++i) {
    held.backward.operands.emplace_back([back = Pullback(call, held.tensor, std::vector{i})](
                                            const Tensor& seed) { return counted(back(seed)[0]); });
  }
  return held;
}

Held reshaped(const Tensor& x, const Shape& shape) {
  const auto back = [own = x.shape()](const Tensor& seed) { return row_major(seed).reshape(own); };
  return {row_major(x).reshape(shape), {"reshape", {back}}};
}

Held broadcast(const Tensor& x, const Shape& shape) {
  const auto back = [own = x.shape()](const Tensor& seed) {
    Shape axes;
    const int added = seed.rank() - static_cast<int>(own.size());
    for (int axis = 0; axis < seed.rank(); ++axis) {
      if (axis < added || own[static_cast<size_t>(axis - added)] == 1) axes.push_back(axis);
    }
    return row_major(counted(sum(seed, {.axis = axes}))).reshape(own);
  };
  return {x.broadcast_to(shape), {"broadcastTo", {back}}};
}

Held nll_loss(const Tensor& x, const Tensor& labels) {
  if (x.rank() != 2) refuse("x", "got shape " + text_of(x.shape()) + ", expected a matrix");
  require_shape("labels", labels, {x.dim(0)});
  // On the CPU, since to the device a negative index counts from the end.
  std::vector<int64_t> classes;
  for (const float label : to_host(labels).to_vector<float>()) {
    if (!(label > -1 && label < static_cast<double>(x.dim(1))))
      refuse("labels", impl::cat("got ", label, ", expected a class in [0, ", x.dim(1), ")"));
    classes.push_back(static_cast<int64_t>(label));
  }
  const Tensor places = counted(to_device(Tensor::from(classes, {x.dim(0), 1}), device()));
  const auto [picked, unpick] = vjp(op::take_along_axis(x, places));
  const auto back = [unpick, rows = x.dim(0)](const Tensor& seed) {
    return counted(unpick(divide(seed, static_cast<double>(-rows)).broadcast_to({rows, 1}))[0]);
  };
  const auto none = [shape = labels.shape()](const Tensor&) { return zeros(shape); };
  return {counted(negative(mean(picked))), {"nllLoss", {back, none}}};
}

Held pooled(bool by_max, const Tensor& x, int64_t rows, int64_t cols) {
  const Tensor images = channels_first("x", x);
  const Call call =
      by_max ? op::max_pool2d(images, {rows, cols}) : op::avg_pool2d(images, {rows, cols});
  return of_images(by_max ? "maxPool" : "avgPool", call, call.run(), 1);
}

Held convolved(const Tensor& x, const Tensor& filters, const Shape& strides, const Shape& padding) {
  if (strides.size() != 2) refuse("strides", "got " + text_of(strides) + ", expected two numbers");
  if (padding.size() != 4) refuse("padding", "got " + text_of(padding) + ", expected four numbers");
  Tensor images = channels_first("images", x);
  Shape added;
  Shape cropped = {0, 0};  // Before and after each axis of x.
  for (const int64_t width : padding) {
    added.push_back(std::max<int64_t>(width, 0));
    cropped.push_back(std::max<int64_t>(-width, 0));
  }
  cropped.resize(8);
  for (const size_t axis : {1U, 2U}) {
    const int64_t start = cropped[2 * axis];
    const int64_t stop = x.shape()[axis] - cropped[2 * axis + 1];
    if (start >= stop)
      refuse("padding", "got " + text_of(padding) + ", which leaves nothing of the images");
    images = images.slice(static_cast<int>(axis) + 1, start, stop);
  }
  const Call call =
      op::conv2d(images, channels_first("filters", filters), {.stride = strides, .padding = added});
  Held held = of_images("conv2d", call, call.run(), 2);
  if (images.size() == x.size()) return held;
  held.backward.operands[0] = [inner = held.backward.operands[0], cropped](const Tensor& seed) {
    return counted(pad(inner(seed), cropped));
  };
  return held;
}

Held normalised(const Tensor& x, const Tensor& scale_shift, const Tensor& mean,
                const Tensor& variance, double momentum) {
  const Tensor images = channels_first("input", x);
  const int64_t channels = images.dim(1);
  require_shape("scaleShift", scale_shift, {2, channels});
  for (const auto& [name, running] :
       {std::pair{"runningMean", mean}, {"runningVariance", variance}}) {
    require_shape(name, running, {channels});
    if ((running.descriptor().flags & FERRULE_READ_ONLY) != 0)
      refuse(name, "got a result of broadcastTo, which cannot be updated");
  }
  const auto count = static_cast<double>(images.dim(0) * images.dim(2) * images.dim(3));
  if (count < 2)
    refuse("input", "got shape " + text_of(x.shape()) + ", expected two values or more a channel");
  const Call call = op::batch_norm(
      images, {.weight = row(scale_shift, 0), .bias = row(scale_shift, 1), .eps = kEpsilon});
  const std::vector<Tensor> results = call.run_all();
  Held held = of_images("batchNorm2d", call, results[0], 1);
  held.backward.operands.emplace_back(
      [back = Pullback(call, results[0], std::vector{1, 2}), channels](const Tensor& seed) {
        return counted(concatenate(back(channels_first("seed", seed)))).reshape({2, channels});
      });
  op::add(multiply(mean, 1 - momentum), multiply(results[1], momentum)).into(mean);
  op::add(multiply(variance, 1 - momentum), multiply(results[2], momentum * count / (count - 1)))
      .into(variance);
  return held;
}

}  // namespace ferrule::diffkt_gpu
