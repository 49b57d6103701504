// The methods of org.diffkt.external.Dnnl that take images. Those are NHWC and filters are OHWI,
// which to Ferrule is NCHW and OIHW in channels-last order.
#include <cstring>

#include "diffkt/method.h"
#include "generated/convolution.h"
#include "generated/norms.h"
#include "generated/pooling.h"

namespace ferrule::impl::diffkt {
namespace {

constexpr double kEpsilon = 1e-5;
constexpr int64_t kMostNamedCells = 256;  // By a byte of the workspace.

Dims image_shape(const Method& m, const char* argument, jintArray extents) {
  Dims shape = m.shape(argument, extents);
  if (shape.size() != 4 || product(shape) == 0)
    m.at(argument).bad_value("got ", shape, ", expected four extents of 1 or more");
  return shape;
}

View channels_first(View images) {
  for (Dims* dims : {&images.shape, &images.strides})
    std::rotate(dims->begin() + 1, dims->end() - 1, dims->end());
  return images;
}

void write(const View& from, void* to) {
  std::memcpy(to, from.data, static_cast<size_t>(from.size() * item_bytes(from.dtype)));
}

// How the filters slide over the images, along H and then W.
class Sliding {
 public:
  Sliding(const Method& m, const Dims& x, const Dims& w, const Dims& y, const Dims& steps,
          const Dims& padding)
      : stride_(steps) {
    if (std::min(steps[0], steps[1]) < 1)
      m.at("stride").bad_value("got ", steps, ", expected 1 or more");
    if (w[3] != x[3]) {
      m.at("filtersShape")
          .bad_value("got ", w, ", expected ", x[3], " channels last, to match the images ", x);
    }
    Dims expected = {x[0], 0, 0, w[0]};
    for (const int axis : {0, 1}) {
      const int64_t before = padding[2 * axis];
      const int64_t after = padding[2 * axis + 1];
      padding_.push_back(std::max<int64_t>(before, 0));
      padding_.push_back(std::max<int64_t>(after, 0));
      first_.push_back(std::max<int64_t>(-before, 0));
      kept_.push_back(x[1 + axis] - first_.back() + std::min<int64_t>(after, 0));
      const int64_t room = x[1 + axis] + before + after - w[1 + axis];
      if (room < 0 || kept_.back() < 1) {
        m.at("padding").bad_value("got ", padding, " (top, bottom, left, right), which leaves no ",
                                  "room for filters ", w, " in images ", x);
      }
      expected[1 + axis] = room / steps[axis] + 1;
      rest_.push_back(room % steps[axis]);
    }
    if (y != expected) {
      fail(FERRULE_INVALID_ARGUMENT, m.name, ": got shape ", y, " for the convolution's result, ",
           "expected ", expected, " from images ", x, " and filters ", w);
    }
  }

  // What negative padding leaves of the images.
  View cropped(const View& images) const {
    return channels_first(images).slice(2, first_[0], kept_[0]).slice(3, first_[1], kept_[1]);
  }
  ConvolutionParams forward() const {
    return {.stride = stride_, .padding = padding_, .dilation = 1, .groups = 1};
  }
  ConvolutionParams transposed() const {
    return {.stride = stride_, .padding = padding_, .output_padding = rest_};
  }

 private:
  Dims stride_;
  Dims padding_;
  Dims first_;
  Dims kept_;
  Dims rest_;  // Of the padded image, after the last window.
};

Dims pooling_window(const Method& m, const Dims& x, const Dims& y, jint rows, jint cols) {
  if (rows < 1 || cols < 1 || rows > x[1] || cols > x[2]) {
    m.at("pool").bad_value("got a window of ", rows, " by ", cols,
                           ", expected one that fits the images ", x);
  }
  if (const Dims expected = {x[0], x[1] / rows, x[2] / cols, x[3]}; y != expected) {
    fail(FERRULE_INVALID_ARGUMENT, m.name, ": got shape ", y, " for the pooled images, expected ",
         expected, " from images ", x);
  }
  return {rows, cols};
}

View row(const View& matrix, int64_t i) { return matrix.slice(0, i, 1).without_axis(0); }

}  // namespace

extern "C" {

JNIEXPORT void JNICALL Java_org_diffkt_external_Dnnl_conv2d(JNIEnv* env, jobject, jintArray y_shape,
                                                            jfloatArray result, jintArray x_shape,
                                                            jfloatArray images, jintArray w_shape,
                                                            jfloatArray filters, jint down,
                                                            jint across, jint left, jint right,
                                                            jint top, jint bottom) {
  call(env, "Dnnl.conv2d", [&](Method& m) {
    const View& x = m.input("input", images, image_shape(m, "inputShape", x_shape));
    const View& w = m.input("filters", filters, image_shape(m, "filtersShape", w_shape));
    const View& y = m.output("result", result, image_shape(m, "resultShape", y_shape));
    const Sliding s(m, x.shape, w.shape, y.shape, {down, across}, {top, bottom, left, right});
    m.run([&] {
      run_op(channels_first(y), context(), id::kConv2d, {s.cropped(x), channels_first(w)},
             s.forward());
    });
  });
}

JNIEXPORT void JNICALL Java_org_diffkt_external_Dnnl_conv2dGradImage(
    JNIEnv* env, jobject, jintArray x_shape, jfloatArray result, jintArray y_shape,
    jfloatArray seed, jintArray w_shape, jfloatArray filters, jint down, jint across, jint left,
    jint right, jint top, jint bottom) {
  call(env, "Dnnl.conv2dGradImage", [&](Method& m) {
    const View& dy = m.input("seed", seed, image_shape(m, "seedShape", y_shape));
    const View& w = m.input("filters", filters, image_shape(m, "filtersShape", w_shape));
    const View& dx = m.output("result", result, image_shape(m, "resultShape", x_shape));
    const Sliding s(m, dx.shape, w.shape, dy.shape, {down, across}, {top, bottom, left, right});
    m.run([&] {
      const View kept = s.cropped(dx);
      if (kept.size() != dx.size()) std::fill_n(dx.as<float>(), dx.size(), 0.0F);
      run_op(kept, context(), id::kConvTranspose2d, {channels_first(dy), channels_first(w)},
             s.transposed());
    });
  });
}

JNIEXPORT void JNICALL Java_org_diffkt_external_Dnnl_conv2dGradFilter(
    JNIEnv* env, jobject, jintArray w_shape, jfloatArray result, jintArray y_shape,
    jfloatArray seed, jintArray x_shape, jfloatArray images, jint down, jint across, jint left,
    jint right, jint top, jint bottom) {
  call(env, "Dnnl.conv2dGradFilter", [&](Method& m) {
    const View& dy = m.input("seed", seed, image_shape(m, "seedShape", y_shape));
    const View& x = m.input("images", images, image_shape(m, "imagesShape", x_shape));
    const View& dw = m.output("result", result, image_shape(m, "resultShape", w_shape));
    const Sliding s(m, x.shape, dw.shape, dy.shape, {down, across}, {top, bottom, left, right});
    m.run([&] {
      View unread = channels_first(dw);
      unread.data = nullptr;  // Or the result would seem to overlap an input.
      run_op(channels_first(dw), context(), id::kConv2dFilterGradient,
             {s.cropped(x), unread, channels_first(dy)}, s.forward());
    });
  });
}

JNIEXPORT void JNICALL Java_org_diffkt_external_Dnnl_avgPool(JNIEnv* env, jobject,
                                                             jintArray y_shape, jfloatArray result,
                                                             jintArray x_shape, jfloatArray images,
                                                             jint rows, jint cols) {
  call(env, "Dnnl.avgPool", [&](Method& m) {
    const View& x = m.input("images", images, image_shape(m, "imagesShape", x_shape));
    const View& y = m.output("result", result, image_shape(m, "resultShape", y_shape));
    const Dims window = pooling_window(m, x.shape, y.shape, rows, cols);
    m.run([&] {
      run_op(channels_first(y), context(), id::kAvgPool2d, {channels_first(x)},
             PoolingParams{.kernel_size = window});
    });
  });
}

JNIEXPORT void JNICALL Java_org_diffkt_external_Dnnl_avgPoolGrad(
    JNIEnv* env, jobject, jintArray x_shape, jfloatArray result, jintArray y_shape,
    jfloatArray seed, jint rows, jint cols) {
  call(env, "Dnnl.avgPoolGrad", [&](Method& m) {
    const View& dy = m.input("seed", seed, image_shape(m, "seedShape", y_shape));
    const View& dx = m.output("result", result, image_shape(m, "resultShape", x_shape));
    const Dims window = pooling_window(m, dx.shape, dy.shape, rows, cols);
    const View unread = channels_first(dx);  // It has no data yet.
    m.run([&] {
      run_op(channels_first(dx), context(), id::kAvgPool2dBackward, {unread, channels_first(dy)},
             PoolingParams{.kernel_size = window});
    });
  });
}

JNIEXPORT void JNICALL Java_org_diffkt_external_Dnnl_maxPool(JNIEnv* env, jobject,
                                                             jintArray y_shape, jfloatArray result,
                                                             jbyteArray workspace,
                                                             jintArray x_shape, jfloatArray images,
                                                             jint rows, jint cols) {
  call(env, "Dnnl.maxPool", [&](Method& m) {
    const View& x = m.input("images", images, image_shape(m, "imagesShape", x_shape));
    const View& y = m.output("result", result, image_shape(m, "resultShape", y_shape));
    const View& places = m.output("workspace", workspace, y.shape, DType::kUint8);
    const Dims window = pooling_window(m, x.shape, y.shape, rows, cols);
    m.run([&] {
      write(apply_all_into(channels_first(y), for_side_step(context()), id::kMaxPoolPlaces,
                           {channels_first(x)}, PoolingParams{.kernel_size = window})[0],
            places.data);
    });
  });
}

JNIEXPORT void JNICALL Java_org_diffkt_external_Dnnl_maxPoolGrad(
    JNIEnv* env, jobject, jintArray x_shape, jfloatArray result, jbyteArray workspace,
    jintArray y_shape, jfloatArray seed, jint rows, jint cols) {
  call(env, "Dnnl.maxPoolGrad", [&](Method& m) {
    const View& dy = m.input("seed", seed, image_shape(m, "seedShape", y_shape));
    const View& places = m.input("workspace", workspace, dy.shape, DType::kUint8);
    const View& dx = m.output("result", result, image_shape(m, "resultShape", x_shape));
    const Dims window = pooling_window(m, dx.shape, dy.shape, rows, cols);
    if (product(window) > kMostNamedCells) {
      m.at("pool").bad_value("got a window of ", rows, " by ", cols, ", expected at most ",
                             kMostNamedCells, " cells, which is all that a byte of the workspace ",
                             "can name; pool in two steps");
    }
    m.run([&] {
      const View out = channels_first(dx);
      run_op(out, for_side_step(context()), id::kMaxUnpool, {channels_first(dy), places},
             PoolingParams{.kernel_size = window, .shape = out.shape});
    });
  });
}

JNIEXPORT void JNICALL Java_org_diffkt_external_Dnnl_batchNorm(
    JNIEnv* env, jobject, jintArray extents, jfloatArray result, jfloatArray means,
    jfloatArray variances, jfloatArray input, jfloatArray scale_shift) {
  call(env, "Dnnl.batchNorm", [&](Method& m) {
    const Dims shape = image_shape(m, "resultShape", extents);
    const View& x = m.input("input", input, shape);
    const View& parameters = m.input("scaleShift", scale_shift, {2, shape[3]});
    const View& y = m.output("result", result, shape);
    const View& mean = m.output("mean", means, {shape[3]});
    const View& variance = m.output("variance", variances, {shape[3]});
    m.run([&] {
      const std::vector<Array> statistics = apply_all_into(
          channels_first(y), context(), id::kBatchNorm,
          {channels_first(x), row(parameters, 0), row(parameters, 1)}, NormParams{.eps = kEpsilon});
      write(statistics[0], mean.data);
      write(statistics[1], variance.data);
    });
  });
}

JNIEXPORT void JNICALL Java_org_diffkt_external_Dnnl_batchNormGrad(
    JNIEnv* env, jobject, jintArray extents, jfloatArray input_gradient,
    jfloatArray scale_shift_gradient, jfloatArray seed, jfloatArray input, jfloatArray scale_shift,
    jfloatArray means, jfloatArray variances) {
  call(env, "Dnnl.batchNormGrad", [&](Method& m) {
    const Dims shape = image_shape(m, "resultShape", extents);
    const View& dy = m.input("seed", seed, shape);
    const View& x = m.input("input", input, shape);
    const View& parameters = m.input("scaleShift", scale_shift, {2, shape[3]});
    const View& mean = m.input("mean", means, {shape[3]});
    const View& variance = m.input("variance", variances, {shape[3]});
    const View& dx = m.output("inputGrad", input_gradient, shape);
    const View& both = m.output("scaleShiftGrad", scale_shift_gradient, parameters.shape);
    m.run([&] {
      const std::vector<Array> sums = apply_all_into(
          channels_first(dx), context(), id::kBatchNormGradient,
          {channels_first(x), row(parameters, 0), channels_first(dy), mean, variance},
          NormParams{.eps = kEpsilon});
      write(sums[0], row(both, 0).data);
      write(sums[1], row(both, 1).data);
    });
  });
}

}  // extern "C"
}  // namespace ferrule::impl::diffkt
