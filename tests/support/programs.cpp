#include "support/programs.h"

namespace ferrule::test {
namespace {

constexpr int64_t kSide = 4;

// Each tensor of the pool is a matrix of kSide or fewer rows and columns.
class Builder {
 public:
  Builder(const RandomProgram& program, const Tensors& arguments)
      : program_(program),
        random_(program.seed),
        matrices_{arguments[3]},
        indices_(arguments[4]),
        number_(arguments[5]) {
    for (size_t i = 0; i < 3; ++i) pool_.push_back({arguments[i], program.has_effects});
  }

  Tensors build() {
    for (int step = 0; step < program_.steps; ++step) {
      const int64_t kind = random_.below(10);
      kind < 4   ? elementwise()
      : kind < 6 ? view()
      : kind < 7 ? other()
      : kind < 8 ? sparse()
                 : write();
    }
    Tensors results = {pool_.back().tensor, matrices_.back()};
    for (int64_t more = random_.below(4); more > 0; --more) results.push_back(any().tensor);
    return results;
  }

 private:
  struct Item {
    Tensor tensor;
    bool is_writable;
  };

  bool chance(int64_t one_in) { return random_.below(one_in) == 0; }
  // Mostly a recent one, so that steps form chains.
  Item any() {
    return pool_[pool_.size() - 1 -
                 static_cast<size_t>(random_.below(chance(3) ? std::ssize(pool_) : 3))];
  }
  void add(const Tensor& tensor, bool is_writable = true) {
    pool_.push_back({tensor, is_writable});
  }

  // One that broadcasts to this shape, and has it if `is_whole`.
  Tensor fitting(const Shape& shape, bool is_whole = false) {
    Tensor tensor = any().tensor;
    for (const int axis : {0, 1}) {
      const int64_t extent = shape[static_cast<size_t>(axis)];
      if (tensor.dim(axis) != extent)
        tensor = tensor.slice(axis, 0, tensor.dim(axis) > extent ? extent : 1);
    }
    return is_whole ? tensor.broadcast_to(shape) : tensor;
  }

  void elementwise() {
    const Tensor x = any().tensor;
    const Tensor y = fitting(x.shape());
    switch (random_.below(program_.has_effects ? 12 : 8)) {
      case 0:
        return add(x + y);
      case 1:
        return add(tanh(x * y));
      case 2:
        return add(sin(x) - y);
      case 3:
        return add(x / (square(y) + 1));
      case 4:
        return add(gelu(x) * number_);
      case 5:
        return add(copy(x, {.order = chance(2) ? "K" : "F"}));
      case 6:
        return add(sigmoid(power(x, 2)));
      case 7:
        return add(-x * (number_ + 0.5));
      case 8:
        return add(relu(x));
      case 9:
        return add(where(greater(x, 0.123), y, x));
      case 10:
        return add(astype(astype(x, DType::kFloat32) * 2, DType::kFloat64));
      default:
        return add(dropout(
            x, 0.5,
            program_.device.is_host() ? Number<int64_t>(sum(indices_)) : Number<int64_t>(3)));
    }
  }

  void view() {
    const auto [x, is_writable] = any();
    const auto axis = static_cast<int>(random_.below(2));
    const int64_t start = random_.below(x.dim(axis));
    switch (random_.below(5)) {
      case 0:
        return add(x.permute({1, 0}), is_writable);
      case 1:
        return add(x.flip(axis), is_writable);
      case 2:
        return add(x.slice(axis, start, kSide, 1 + random_.below(2)), is_writable);
      case 3:
        return add(copy(x, {.order = "C"}).reshape({x.dim(1), x.dim(0)}));
      default:
        return add(fitting({kSide, kSide}, true), false);
    }
  }

  void other() {
    const Tensor x = any().tensor;
    const int64_t axis = random_.below(2);
    switch (random_.below(5)) {
      case 0:
        return add(matmul(x, fitting({x.dim(1), kSide}, true)) * 0.5);
      case 1: {
        const Tensor product = matmul(x, fitting({x.dim(1), kSide}, true));
        return add(tanh(product + fitting({1, kSide}, true)));
      }
      case 2:
        return add(mean(x, {.axis = axis, .keepdims = true}));
      case 3:
        return add(softmax(x, {.axis = axis}));
      default:
        return add(take(fitting({kSide, kSide}, true), indices_, {.axis = axis}));
    }
  }

  void sparse() {
    const Tensor a = matrices_[static_cast<size_t>(random_.below(std::ssize(matrices_)))];
    const Tensor x = fitting({kSide, kSide}, true);
    switch (random_.below(program_.device.is_host() ? 7 : 4)) {
      case 0:
        return add(matmul(a, x));
      case 1:
        return matrices_.push_back(transpose(a));
      case 2:
        return matrices_.push_back(with_values(a, tanh(values(a))));
      case 3:
        return matrices_.push_back(sddmm(a, tanh(x), sin(x)));
      case 4:
        return matrices_.push_back(matmul(a, matrices_[0]) - a);
      case 5:
        return matrices_.push_back(take(a, indices_, {.axis = 0}));
      default:
        return program_.has_effects ? matrices_.push_back(from_dense(relu(x - 0.321)) + a)
                                    : add(to_dense(a));
    }
  }

  void write() {
    const auto [x, is_writable] = any();
    if (!is_writable) return;
    const Tensor y = fitting(x.shape(), true);
    switch (random_.below(program_.has_effects ? 4 : 3)) {
      case 0:
        return op::sin(y).into(x);
      case 1:
        return op::add(x, y).into(x);
      case 2:
        return op::softmax(y).into(x);
      default:
        return sgd_step(x, copy(y), {.lr = number_});
    }
  }

  const RandomProgram& program_;
  Random random_;
  std::vector<Item> pool_;
  Tensors matrices_;
  Tensor indices_;
  Tensor number_;
};

}  // namespace

Tensors RandomProgram::arguments(uint64_t variant, Tensor& memory) const {
  Random places(seed + variant / 2);
  Random values(seed * 100 + variant);
  memory = to_device(copy(tensor_of(values.dense({3 * kSide, kSide}))), device);
  Tensors arguments;
  for (int64_t i = 0; i < 3; ++i) {
    const int64_t first = has_effects && places.below(3) == 0 ? places.below(2 * kSide) : i * kSide;
    arguments.push_back(memory.slice(0, first, first + kSide));
  }
  arguments.push_back(to_device(tensor_of(values.sparse(banded(kSide, 1))), device));
  arguments.push_back(to_device(tensor_of(values.indices({kSide}, 0, kSide)), device));
  arguments.push_back(Tensor::number(values.uniform(0.1, 1)));
  return arguments;
}

Tensors RandomProgram::operator()(const Tensors& arguments) const {
  return Builder(*this, arguments).build();
}

}  // namespace ferrule::test
