// What the other files give kernels.cpp. All of it runs within a Session.
#pragma once

#include "backends/onednn/library.h"

namespace ferrule::impl::onednn {

// oneDNN's maxima swallow NaN, and start at the lowest finite number.
std::string why_not_ordinary(const Context& context, const View& tensor, const std::string& name);

constexpr int64_t kLargestTensor = INT32_MAX / 4;  // Many of its kernels count bytes in 32 bits.

// oneDNN adds up in float32, in one chain or one for each lane, which drifts past about this
// length.
constexpr int64_t kLongestChain = 8192;
std::string why_too_long(int64_t terms, int64_t most);

// c = a op b, where a has the shape of c, and c has no gaps.
void combine(const Call& call, Kind kind, const View& a, const View& b, const View& c);

void run_product(const Call& call);
void run_sum(const Call& call);
void run_binary(const Call& call);
std::string decline_special_values(const Call& call);
void run_relu(const Call& call);
std::string decline_log_softmax(const Call& call);
void run_log_softmax(const Call& call);

std::string decline_convolution(const Call& call);
void run_convolution(const Call& call);
std::string decline_pooling(const Call& call);
void run_pooling(const Call& call);
void run_batch_norm(const Call& call);

}  // namespace ferrule::impl::onednn
