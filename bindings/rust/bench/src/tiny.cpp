// The tiny ops of tiny.rs, through the C++ API.
#include <ferrule/ferrule.hpp>

namespace fr = ferrule;

extern "C" void tiny_in_cpp(int op, uint64_t count) {
  const fr::Tensor x = fr::Tensor::zeros({4, 4}, fr::DType::kFloat32);
  const fr::Tensor out = fr::copy(x);
  for (uint64_t i = 0; i < count; ++i) {
    if (op == 0) fr::add(x, x);
    if (op == 1) fr::multiply(x, 2.0);
    if (op == 2) fr::sum(x, {.axis = 0});
    if (op == 3) fr::matmul(x, x);
    if (op == 4) fr::op::add(x, x).into(out);
  }
}
