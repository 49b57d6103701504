// Arithmetic operators on tensors, and printing. They are templates, so a program's own win.
#pragma once

#include <concepts>
#include <ostream>

#include "ferrule/devices.hpp"
#include "ferrule/generated/ops.hpp"

namespace ferrule {
namespace detail {

template <class T>
concept IsTensor = std::derived_from<T, Tensor>;

// Two tensors, or one and a plain number.
template <class A, class B>
concept AreOperands = (IsTensor<A> && (IsTensor<B> || std::is_arithmetic_v<B>)) ||
                      (std::is_arithmetic_v<A> && IsTensor<B>);

// Arithmetic on numbers alone gives a number.
inline Tensor arithmetic(Tensor (*op)(const Operand&, const Operand&), const Operand& a,
                         const Operand& b) {
  Tensor result = op(a, b);
  if (!a.is_number() || !b.is_number()) return result;
  ferrule_tensor number = result.descriptor();
  number.flags = FERRULE_SCALAR | FERRULE_READ_ONLY;
  return Tensor(number, std::make_shared<Tensor>(std::move(result)));
}

template <class T>
void print_elements(std::ostream& out, const Tensor& tensor, int axis, int64_t offset,
                    bool is_long) {
  constexpr int64_t kAtEachEnd = 3;
  const ferrule_tensor& view = tensor.descriptor();
  if (axis == view.rank) {
    out << tensor.data<T>()[offset];
    return;
  }
  const std::string between =
      axis + 1 == view.rank ? ", " : ",\n" + std::string(static_cast<size_t>(axis) + 1, ' ');
  out << '[';
  for (int64_t i = 0; i < view.shape[axis]; ++i) {
    if (i > 0) out << between;
    if (is_long && i == kAtEachEnd && view.shape[axis] > 2 * kAtEachEnd) {
      out << "..." << between;
      i = view.shape[axis] - kAtEachEnd;
    }
    print_elements<T>(out, tensor, axis + 1, offset + i * view.strides[axis], is_long);
  }
  out << ']';
}

inline void print(std::ostream& out, const Tensor& tensor) {
  constexpr int64_t kMostElements = 1000;
  if (!tensor) {
    out << "no tensor";
    return;
  }
  out << (tensor.is_recorded() ? "recorded " : "") << (tensor.is_sparse() ? "sparse " : "")
      << dtype_name(tensor.dtype()) << " [";
  for (int axis = 0; axis < tensor.rank(); ++axis)
    out << (axis == 0 ? "" : ", ") << tensor.dim(axis);
  out << ']';
  if (tensor.is_sparse()) out << " with " << tensor.nnz() << " entries";
  // An op on real elements would be recorded too.
  if (tensor.is_recorded() || ferrule_is_recording() != 0 || tensor.size() == 0) return;
  const auto elements = [&](const char* label, const Tensor& dense) {
    const Tensor here = to_host(dense);
    const bool is_long = here.size() > kMostElements;
    const auto wide = [&](DType dtype) {
      return here.dtype() == dtype ? here
                                   : op::astype(here, dtype).with({.backends = "native"}).run();
    };
    out << label;
    if (here.dtype() == DType::kFloat32) return print_elements<float>(out, here, 0, 0, is_long);
    if (is_floating(here.dtype()))
      return print_elements<double>(out, wide(DType::kFloat64), 0, 0, is_long);
    print_elements<int64_t>(out, wide(DType::kInt64), 0, 0, is_long);
  };
  if (!tensor.is_sparse()) return elements(tensor.rank() > 1 ? "\n" : " ", tensor);
  elements("\nindptr ", tensor.indptr());
  elements("\nindices ", tensor.indices());
  elements("\nvalues ", values(tensor));
}

}  // namespace detail

template <class A, class B>
  requires detail::AreOperands<A, B>
Tensor operator+(const A& a, const B& b) {
  return detail::arithmetic(add, a, b);
}
template <class A, class B>
  requires detail::AreOperands<A, B>
Tensor operator-(const A& a, const B& b) {
  return detail::arithmetic(subtract, a, b);
}
// Element by element; matmul is the matrix product.
template <class A, class B>
  requires detail::AreOperands<A, B>
Tensor operator*(const A& a, const B& b) {
  return detail::arithmetic(multiply, a, b);
}
template <class A, class B>
  requires detail::AreOperands<A, B>
Tensor operator/(const A& a, const B& b) {
  return detail::arithmetic(divide, a, b);
}

template <detail::IsTensor A>
Tensor operator-(const A& a) {
  return a.is_sparse() || a.is_number() ? a * -1 : negative(a);
}

// These write to the elements, which all handles of `a` share.
template <detail::IsTensor A, std::convertible_to<Operand> B>
A operator+=(const A& a, const B& b) {
  op::add(a, b).into(a);
  return a;
}
template <detail::IsTensor A, std::convertible_to<Operand> B>
A operator-=(const A& a, const B& b) {
  op::subtract(a, b).into(a);
  return a;
}
template <detail::IsTensor A, std::convertible_to<Operand> B>
A operator*=(const A& a, const B& b) {
  op::multiply(a, b).into(a);
  return a;
}
template <detail::IsTensor A, std::convertible_to<Operand> B>
A operator/=(const A& a, const B& b) {
  op::divide(a, b).into(a);
  return a;
}

// The dtype, the shape and the elements. Of more than 1000, it shows three at each end of an axis.
template <detail::IsTensor A>
std::ostream& operator<<(std::ostream& out, const A& tensor) {
  detail::print(out, tensor);
  return out;
}

}  // namespace ferrule
