// The paper's settings, and the loop over the epochs.
#pragma once

#include <chrono>
#include <cmath>
#include <cstdio>
#include <functional>
#include <random>
#include <stdexcept>
#include <tuple>
#include <vector>

#include <ferrule/ferrule.hpp>

namespace fr = ferrule;

constexpr int64_t kHiddenUnits = 16;
constexpr double kDropout = 0.5;
constexpr double kLearningRate = 0.01;
constexpr double kWeightDecay = 5e-4;  // Of the first layer only.
constexpr int kEpochs = 200;
// Training stops after this many epochs without a better validation loss.
constexpr int kPatience = 10;
constexpr unsigned kSeed = 0;

// A weight matrix, with Adam's two running averages.
struct Weights {
  // Uniform, as Glorot and Bengio (2010) scale it.
  Weights(int64_t inputs, int64_t outputs, std::mt19937& random, fr::Device device)
      : m(fr::to_device(fr::Tensor::zeros({inputs, outputs}, fr::DType::kFloat32), device)),
        v(fr::copy(m)) {
    const double limit = std::sqrt(6.0 / static_cast<double>(inputs + outputs));
    std::vector<float> elements(inputs * outputs);
    for (float& element : elements) {
      element = static_cast<float>(limit *
                                   (2.0 * static_cast<double>(random()) / std::mt19937::max() - 1));
    }
    values = fr::to_device(fr::Tensor::from(elements, {inputs, outputs}), device);
  }

  fr::Tensor values, m, v;
};

struct Score {
  float loss;
  float accuracy;
};

// train(epoch) takes one step, and returns its loss.
inline void train_and_test(const std::function<float(int)>& train,
                           const std::function<Score()>& validate,
                           const std::function<Score()>& test, bool prints = true) {
  const auto start = std::chrono::steady_clock::now();
  float best_loss = INFINITY;
  int epoch = 0;
  for (int best_epoch = 0; epoch < kEpochs && epoch - best_epoch < kPatience;) {
    const float loss = train(++epoch);
    if (!std::isfinite(loss))
      throw std::runtime_error("the loss is not finite; check the graph for NaN");
    const Score val = validate();
    if (val.loss < best_loss) std::tie(best_loss, best_epoch) = std::pair(val.loss, epoch);
    if (epoch % 20 != 0 || !prints) continue;
    std::fprintf(stderr, "epoch %3d  training loss %.3f  validation loss %.3f, accuracy %.3f\n",
                 epoch, loss, val.loss, val.accuracy);
  }
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  const fr::Report report = fr::last_run();
  const float accuracy = test().accuracy;
  if (!prints) return;
  std::fprintf(stderr, "%d epochs in %.3f s (%s, %s, threads: %d)\n", epoch, time.count(),
               report.backend.c_str(), report.isa.c_str(), report.threads);
  std::printf("test accuracy %.3f\n", accuracy);
}
