// The derivatives of whole functions. Outside a recording each one records the function, runs the
// program once and returns tensors. Inside one it adds to that, and returns recorded values.
#pragma once

#include <functional>

#include "program/recording.h"
#include "program/sweep.h"

namespace ferrule::impl::program {

// Is given recorded values, and returns such values or real tensors that a recording has captured.
using Function = std::function<std::vector<View>(Recording&, std::span<const View>)>;

// A function and what it is called on.
struct Application {
  const Context& context;
  const Function& function;
  std::span<const View> arguments;  // Recorded values if a recording is open.
  const std::vector<bool>&
      chosen;  // For each argument: it is differentiated, or for a Compiled constant.
};

// The result, which is one number, if `with_value`; then the gradient of each chosen argument.
std::vector<Array> value_and_grad(const Application& application, bool with_value);

// The results, and then their tangents. There is a tangent for each chosen argument.
std::vector<Array> jvp(const Application& application, std::span<const View> tangents);

// Maps a cotangent for each of a function's results to the gradients of its chosen arguments.
class Pullback {
 public:
  // Runs the function.
  Pullback(const Application& application, std::vector<Array>& results);

  // An absent cotangent stands for zero.
  std::vector<Array> operator()(const Context& context, std::span<const View> cotangents) const;

 private:
  Region region_;
  uint64_t serial_ = 0;  // Of the recording that it was made in and that has the region, or 0.
  // Otherwise its own steps. The values that they need of the forward pass are constants.
  Graph backward_;
};

}  // namespace ferrule::impl::program
