// Times a sample of ops on the operands in a folder, for bench/every_op/languages.py.
#include <cstdio>

#include <ferrule/ferrule.hpp>

#include "timing.h"

namespace fr = ferrule;

int main(int count, char** arguments) try {
  if (count != 2) throw std::runtime_error("expected a folder");
  const std::string folder = arguments[1];
  const auto time = [&](const std::string& op, int inputs, const auto& work) {
    fr::Tensors x;
    const std::string start = folder + "/" + op + ".";
    for (int i = 0; i < inputs; ++i) x.push_back(fr::read(start + std::to_string(i) + ".npy"));
    std::printf("%s\t%g\n", op.c_str(), bench::time_calls([&] { work(x); }, nullptr, true));
    fr::write(start + "values.npy", work(x));
  };
  using X = const fr::Tensors&;
  time("exp", 1, [](X x) { return fr::exp(x[0]); });
  time("floor", 1, [](X x) { return fr::floor(x[0]); });
  time("add", 2, [](X x) { return fr::add(x[0], x[1]); });
  time("sum", 1, [](X x) { return fr::sum(x[0], {.axis = 1}); });
  time("cumsum", 1, [](X x) { return fr::cumsum(x[0], {.axis = 1}); });
  time("sort", 1, [](X x) { return fr::sort(x[0]); });
  time("softmax", 1, [](X x) { return fr::softmax(x[0]); });
  time("take_along_axis", 2, [](X x) { return fr::take_along_axis(x[0], x[1]); });
  time("linear", 3, [](X x) { return fr::linear(x[0], x[1], {.bias = x[2]}); });
  return 0;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
