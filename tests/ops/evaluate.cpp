#include "ops/evaluate.h"

#include <gtest/gtest.h>

#include <cmath>
#include <map>

namespace ferrule::test {
namespace {

bool is_updated(const Case& c, size_t input) {
  return (c.op->arguments[input].flags & FERRULE_ARGUMENT_UPDATED) != 0;
}

bool is_wide(const Tensor& tensor) {
  return (tensor.is_sparse() ? tensor.indices() : tensor).dtype() == DType::kInt64;
}

constexpr double kUnread = 1e6;  // At the places where a cotangent must not be read.

Data on_other_pattern(const Data& cotangent) {
  const Pattern& own = *cotangent.pattern;
  Data other;
  const Pattern pattern = make_pattern(own.rows, own.cols, [&](int64_t row) {
    std::map<int64_t, double> entries;
    if (own.cols > 0) entries = {{row % own.cols, kUnread}, {own.cols - 1, kUnread}};
    for (auto e = static_cast<size_t>(own.indptr[row]); e < own.indptr[row + 1]; ++e) {
      const auto column = static_cast<int64_t>(own.indices[e]);
      entries[column] = cotangent.elements[e];
      if (cotangent.elements[e] == 0) entries.erase(column);
    }
    Shape columns;
    for (const auto& [column, value] : entries) {
      columns.push_back(column);
      other.elements.push_back(value);
    }
    return columns;
  });
  other.shape = {std::ssize(other.elements)};
  other.pattern = std::make_shared<Pattern>(pattern);
  return other;
}

Data as_dense(const Data& cotangent) {
  const Pattern& own = *cotangent.pattern;
  Data dense{{own.rows, own.cols}, Numbers(own.rows * own.cols, kUnread), Layout::kTransposed};
  for (int64_t row = 0; row < own.rows; ++row) {
    for (auto e = static_cast<size_t>(own.indptr[row]); e < own.indptr[row + 1]; ++e) {
      dense.elements[row * own.cols + static_cast<int64_t>(own.indices[e])] = cotangent.elements[e];
    }
  }
  return dense;
}

}  // namespace

Arguments::Arguments(const Case& c, const Setup& setup) : case_(c), setup_(setup) {
  for (size_t i = 0; i < c.inputs.size(); ++i) {
    const bool wide = setup.widths == Widths::kWide ||
                      setup.widths == (i == 0 ? Widths::kWideFirst : Widths::kWideLater);
    const Guarded& input =
        inputs_.emplace_back(c.inputs[i], setup.dtype, wide ? DType::kInt64 : DType::kInt32,
                             setup.shift * static_cast<int>(2 * i + 1));
    input.fill(c.inputs[i].elements);
    tensors_.push_back(input.tensor());
    bytes_before_.push_back(input.bytes());
  }
}

Call Arguments::call() const {
  return Call(case_.op->id, tensors_, case_.attributes).with(setup_.context);
}

Outputs Arguments::evaluate(const Call& planned, bool with_gradients) const {
  Outputs outputs;
  const Tensor result = planned.run();
  if (result) {
    outputs.push_back(data_of(result));
    result_dtype_ = result.dtype();
    check_index_width(result);
  }
  for (size_t i = 0; i < tensors_.size(); ++i) {
    if (is_updated(case_, i)) outputs.push_back(data_of(tensors_[i]));
  }
  if (with_gradients && has_gradients(case_, setup_.dtype)) {
    const DType index_dtype = setup_.widths == Widths::kWide ? DType::kInt64 : DType::kInt32;
    const Guarded cotangent(case_.cotangent, setup_.dtype, index_dtype, setup_.shift);
    cotangent.fill(case_.cotangent.elements);
    const std::string before = cotangent.bytes();
    for (const Tensor& gradient : Pullback(planned, result, std::nullopt)(cotangent.tensor())) {
      EXPECT_TRUE(gradient.dtype() == setup_.dtype);
      outputs.push_back(data_of(gradient));
    }
    EXPECT_TRUE(cotangent.bytes() == before) << "the cotangent has changed";
  }
  check_aftermath();
  return outputs;
}

Outputs Arguments::evaluate_into(const Guarded& out) const {
  call().into(out.tensor());
  EXPECT_TRUE(out.guards_are_intact()) << "wrote outside the output";
  check_aftermath();
  return {data_of(out.tensor())};
}

void Arguments::check_aftermath() const {
  const Report report = last_run();
  EXPECT_EQ(report.backend, setup_.context.backends);
  if (!setup_.context.isa.empty()) {
    EXPECT_EQ(report.isa, setup_.context.isa);
  }
  for (size_t i = 0; i < inputs_.size(); ++i) {
    EXPECT_TRUE(is_updated(case_, i) ? inputs_[i].guards_are_intact()
                                     : inputs_[i].bytes() == bytes_before_[i])
        << "wrote to the memory of input " << i;
  }
}

void Arguments::check_index_width(const Tensor& result) const {
  if (!result.is_sparse()) return;
  const bool needs_wide = std::max(result.dim(0), result.dim(1)) > INT32_MAX;
  EXPECT_EQ(is_wide(result), needs_wide || std::ranges::any_of(tensors_, is_wide));
}

Outputs evaluate(const Case& c, const Setup& setup, bool with_gradients) {
  const Arguments arguments(c, setup);
  return arguments.evaluate(arguments.call(), with_gradients);
}

bool has_gradients(const Case& c, DType dtype) {
  return c.op->differentiable != 0 && is_floating(dtype);
}

bool is_finite(const Case& c) {
  return std::ranges::all_of(c.inputs, [](const Data& input) {
    return std::ranges::all_of(input.elements, [](double x) { return std::isfinite(x); });
  });
}

Case with_values_mapped(Case c, double (*map)(double)) {
  for (Data& input : c.inputs) {
    if (input.role == Role::kIndices) continue;
    for (double& element : input.elements) element = map(element);
  }
  for (double& element : c.cotangent.elements) element = map(element);
  return c;
}

std::vector<Case> with_other_cotangents(const Case& c) {
  constexpr int64_t kMostDenseElements = 200'000;
  const Pattern* pattern = c.cotangent.pattern.get();
  if (pattern == nullptr) return {};
  // Where strides repeat elements, the tensor does not hold all of the data's.
  const Data held = data_of(tensor_of(c.cotangent));
  std::vector<Case> cases = {c};
  cases.back().cotangent = on_other_pattern(held);
  if (pattern->cols <= kMostDenseElements / std::max<int64_t>(pattern->rows, 1)) {
    cases.emplace_back(c).cotangent = as_dense(held);
  }
  return cases;
}

}  // namespace ferrule::test
