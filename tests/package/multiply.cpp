#include <cstdio>
#include <ferrule/ferrule.hpp>

int main() {
  const auto a = ferrule::Tensor::from<float>({1, 2, 3, 4}, {2, 2});
  const std::vector<float> square = ferrule::matmul(a, a).to_vector<float>();
  std::printf("%g %g %g %g\n", square[0], square[1], square[2], square[3]);
  return square == std::vector<float>{7, 10, 15, 22} ? 0 : 1;
}
