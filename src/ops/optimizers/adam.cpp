#include "ops/optimizers/adam.h"

#include <limits>

#include "generated/optimizers.h"
#include "ops/rules.h"

namespace ferrule::impl {
namespace {

void infer(Call& call) {
  for (int i = 1; i < call.inputs.size(); ++i) {
    if (call.inputs[i].shape == call.inputs[0].shape) continue;
    call.input_name(i).bad_value("got shape ", call.inputs[i].shape, ", expected that of param, ",
                                 call.inputs[0].shape);
  }
  constexpr double kLargest = std::numeric_limits<double>::max();
  check_range(call, Adam::kStep, static_cast<double>(call.integer(Adam::kStep)), 1, kLargest,
              "1 or more: the first step is 1");
  for (const int attribute : {Adam::kRate, Adam::kEps, Adam::kDecay}) {
    check_range(call, attribute, call.real(attribute), 0, kLargest, "a finite value of 0 or more");
  }
  for (int i = 0; i < 2; ++i) {
    check_range(call, Adam::kBetas, call.floats(Adam::kBetas)[i], 0, std::nextafter(1.0, 0.0),
                "values in [0, 1)");
  }
}

void reference(const Call& call) {
  const Adam adam(call);
  with_float_type(call.inputs[0].dtype, [&]<class T>(T) {
    for (int64_t i = 0; i < call.inputs[0].size(); ++i) {
      T& param = call.inputs[0].at<T>(i);
      T& m = call.inputs[2].at<T>(i);
      T& v = call.inputs[3].at<T>(i);
      double g = adam.sign * call.inputs[1].at<T>(i);
      if (adam.coupled_decay != 0) g += adam.coupled_decay * param;
      m = static_cast<T>(adam.beta1 * m + (1 - adam.beta1) * g);
      v = static_cast<T>(adam.beta2 * v + (1 - adam.beta2) * g * g);
      const double denominator = std::sqrt(double{v}) * adam.v_correction + adam.eps;
      param = static_cast<T>(adam.shrink * param - adam.step_size * m / denominator);
    }
  });
}

}  // namespace

const Rule ops::adam_step = {.infer = infer, .reference = {.run = reference}};

}  // namespace ferrule::impl
