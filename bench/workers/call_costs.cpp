// What a call costs from C++: eager, planned, replayed and recorded. Prints a line for each, with
// its seconds.
#include <cstdio>

#include <Eigen/Dense>
#include <ferrule/ferrule.hpp>

#include "timing.h"

namespace fr = ferrule;

namespace {

constexpr int kSteps = 200;

void report(const std::string& name, const std::function<void()>& run, int count = 1) {
  std::printf("%s\t%g\n", name.c_str(), bench::time_calls(run, nullptr, false) / count);
}

// No two of these ops fuse.
void time_steps(const std::string& name, const std::function<fr::Tensor(const fr::Tensor&)>& op) {
  const fr::Tensor x = fr::Tensor::zeros({4, 4}, fr::DType::kFloat32);
  const fr::Function many = [&](fr::Tensor y) {
    for (int i = 0; i < kSteps; ++i) y = op(y);
    return y;
  };
  const fr::Compiled compiled = fr::compile(many);
  report(name + ", eager", [&] { many(x); }, kSteps);
  report(name + ", replayed", [&] { compiled(x); }, kSteps);
  report(name + ", recorded and bound", [&] { fr::compile(many)(x); }, kSteps);
}

void time_product(int side) {
  const std::string name = "product of " + std::to_string(side) + ", ";
  const Eigen::MatrixXf a = Eigen::MatrixXf::Random(side, side);
  Eigen::MatrixXf c(side, side);
  report(name + "Eigen", [&] { c.noalias() = a * a; });
  const fr::Tensor x =
      fr::Tensor::from(std::vector<float>(a.data(), a.data() + a.size()), {side, side});
  const fr::Tensor out = fr::copy(x);
  const fr::Call call = fr::op::matmul(x, x);
  const fr::Call planned = fr::Plan(call)({x, x});
  report(name + "eager", [&] { call.into(out); });
  report(name + "planned", [&] { planned.into(out); });
}

}  // namespace

int main() try {
  time_steps("matmul", [](const fr::Tensor& x) { return fr::matmul(x, x); });
  time_steps("softmax", [](const fr::Tensor& x) { return fr::softmax(x); });
  time_steps("add", [](const fr::Tensor& x) { return x + x.permute({1, 0}); });
  for (const int side : {8, 16, 17}) time_product(side);
  return 0;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
