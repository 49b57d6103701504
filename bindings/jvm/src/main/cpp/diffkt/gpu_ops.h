// The methods of org.diffkt.external.Gpu that have a gradient. Images are NHWC and filters OHWI.
#pragma once

#include "diffkt/gpu_handles.h"

namespace ferrule::diffkt_gpu {

// Of an op whose operands DiffKt lays out as Ferrule does.
Held differentiable(const char* method, const Call& call);

Held reshaped(const Tensor& x, const Shape& shape);
Held broadcast(const Tensor& x, const Shape& shape);
Held nll_loss(const Tensor& x, const Tensor& labels);
Held pooled(bool by_max, const Tensor& x, int64_t rows, int64_t cols);
// The padding is top, bottom, left and right. A negative one crops.
Held convolved(const Tensor& x, const Tensor& filters, const Shape& strides, const Shape& padding);
// Updates the two running statistics.
Held normalised(const Tensor& x, const Tensor& scale_shift, const Tensor& mean,
                const Tensor& variance, double momentum);

Tensor zeros(const Shape& shape);
// The tensor itself if it is row-major, and otherwise a counted copy that is.
Tensor row_major(const Tensor& tensor);
std::string text_of(const Shape& shape);

}  // namespace ferrule::diffkt_gpu
