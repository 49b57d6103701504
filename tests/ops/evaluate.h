// Running a case once.
#pragma once

#include "ops/suite.h"

namespace ferrule::test {

enum class Widths : uint8_t { kNarrow, kWide, kWideFirst, kWideLater };

struct Setup {
  Context context = {.backends = "reference", .strict = true};
  DType dtype = DType::kFloat64;
  Widths widths = Widths::kNarrow;
  int shift = 0;  // Of the first input from a 64-byte boundary, in elements; the others differ.
  bool with_gradients = true;
  Device device = {};
};

// The tensors of a case. They are fresh, so no pattern has cached anything.
class Arguments {
 public:
  Arguments(const Case& c, const Setup& setup);

  const std::vector<Tensor>& tensors() const { return tensors_; }
  Call call() const;
  // The call of a plan that holds this input constant.
  Call call(const Plan& plan, int constant) const;
  // Runs `planned`, a call on these tensors, and its pullback. Fails the test if another back end
  // ran it, or if it changed memory that it must not.
  Outputs evaluate(const Call& planned, bool with_gradients = true) const;
  DType result_dtype() const { return result_dtype_; }  // Of the last evaluate().
  // The same for the first result alone, written into `out`.
  Outputs evaluate_into(const Call& planned, Guarded out) const;

 private:
  void check_aftermath() const;
  void check_index_width(const Tensor& result, const Pattern& pattern) const;

  const Case& case_;
  Setup setup_;
  std::vector<Guarded> inputs_;
  std::vector<Tensor> tensors_;
  std::vector<std::string> bytes_before_;
  mutable DType result_dtype_ = DType::kFloat64;
};

Outputs evaluate(const Case& c, const Setup& setup = {}, bool with_gradients = true);

bool takes_device(const ferrule_op_info& op);
// Whether the derivative for this input, or with no name for each, is zero everywhere.
bool is_flat(const ferrule_op_info& op, std::string_view input = {});
bool has_gradients(const Case& c, DType dtype);
bool is_finite(const Case& c);
// Finite, away from relu's kink, and with a result in float64.
bool suits_differences(const Case& c);

// The case with each value, and each element of the cotangent, replaced.
Case with_values_mapped(Case c, double (*map)(double));

// For a sparse result: the case with cotangents that are the same at the result's entries, but have
// another pattern, or are dense where that is small.
std::vector<Case> with_other_cotangents(const Case& c);

}  // namespace ferrule::test
