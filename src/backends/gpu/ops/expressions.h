// The two kernels that most ops are made of: an expression of operands x0, x1, ... for each
// element, and the reduction of such an expression. An expression may call all of ops/formulas/.
#pragma once

#include <string_view>
#include <vector>

#include "backends/gpu/launch.h"

namespace ferrule::impl::gpu {

// In an expression, floats are Real and the others Long.
struct Operand {
  enum class Kind : uint8_t { kTensor, kPosition, kReal, kInteger };

  // NOLINTBEGIN(google-explicit-constructor)
  // It broadcasts. One element on the CPU becomes a number.
  Operand(const View& tensor);
  Operand(double number) : kind(Kind::kReal), real(number) {}
  Operand(int64_t number) : kind(Kind::kInteger), integer(number) {}
  Operand(bool flag) : Operand(int64_t{flag ? 1 : 0}) {}
  // NOLINTEND(google-explicit-constructor)

  // The offset that an element would have under these strides. It has all the axes.
  static Operand position(const Dims& strides);
  static Operand index_along(int axis, int rank);

  Kind kind;
  View view;
  double real = 0;
  int64_t integer = 0;  // Of a position, that of the first element.
};

using Operands = std::vector<Operand>;

// Real is double if the result or a tensor is. `updated` has a bit for each operand that the
// expression changes. `name` is for logs and profilers.
void map(const char* name, const View& result, std::string_view expression,
         const Operands& operands, uint32_t updated = 0);

// Both keep every bit.
void copy(const View& from, const View& to);
Array contiguous(const View& view, Device device);

void fill(const View& result, double value);

// See kernels/reducers.cu.
struct Reducer {
  // The kind as a name and its value, and the type of a term.
  static Reducer sum(const char* type = "Real") { return {"SUM", "1", type}; }
  static Reducer fold(const char* function, const char* start, const char* type) {
    return {"FOLD", function, type, start};
  }
  static Reducer first_that(const char* beats, const char* type) { return {"BEATS", beats, type}; }
  static Reducer moments(bool centres = true) { return {"MOMENTS", centres ? "1" : "0", "Real"}; }

  const char* kind;
  const char* value;
  const char* term_type;
  const char* start = "0";
};

struct Reduce {
  const char* name;
  Reducer reducer = Reducer::sum();
  Dims shape;     // That the operands broadcast to.
  uint64_t axes;  // A bit for each that is reduced.
  Operands operands;
  std::string terms = "x0, 0";
  std::vector<std::string_view> results = {"s.a"};  // Of the state `s` and the number `k`.
  double k = 1;

  // `result` has `shape` with 1 for each reduced axis. The planes of several results lie
  // `plane_stride` apart.
  void into(const View& result, int64_t plane_stride = 0) const;
  // The same in fresh memory: the first result owns it.
  std::vector<Array> run(DType dtype, Device device) const;
};

// Uninitialised, with these axes innermost, so that they merge into one and the others into
// another.
Array grouped(DType dtype, const Dims& shape, uint64_t axes, Device device);

// `shape` with 1 along the axes.
Dims reduced_to(Dims shape, uint64_t axes);

// "name(x0, x1)" for an arity of two.
std::string call_of(const char* name, int arity);

}  // namespace ferrule::impl::gpu
