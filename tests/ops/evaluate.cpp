#include "ops/evaluate.h"

#include <gtest/gtest.h>

#include <cmath>
#include <map>

namespace ferrule::test {
namespace {

bool is_updated(const Case& c, size_t input) {
  const size_t argument = std::min(input, static_cast<size_t>(c.op->input_count) - 1);
  return c.inputs[input].role != Role::kAbsent &&
         (c.op->arguments[argument].flags & FERRULE_ARGUMENT_UPDATED) != 0;
}

bool is_wide(const Tensor& tensor) {
  return (tensor.is_sparse() ? tensor.indices() : tensor).dtype() == DType::kInt64;
}

constexpr double kUnread = 1e6;  // At the places where a cotangent must not be read.

Data on_other_pattern(const Data& cotangent) {
  const Pattern& own = *cotangent.pattern;
  const int64_t nnz = cotangent.shape.back();
  const int64_t sets = element_count({cotangent.shape.begin(), cotangent.shape.end() - 1});
  const auto is_zero = [&](int64_t e) {
    while (e < sets * nnz && cotangent.elements[e] == 0) e += nnz;
    return e >= sets * nnz;
  };
  Shape sources;  // The own entry at each of the other pattern's, or -1.
  Pattern pattern = make_pattern(own.all_rows(), own.cols, [&](int64_t row) {
    std::map<int64_t, int64_t> entries;
    if (own.cols > 0) entries = {{row % own.cols, -1}, {own.cols - 1, -1}};
    for (auto e = static_cast<int64_t>(own.indptr[row]); e < own.indptr[row + 1]; ++e) {
      const auto column = static_cast<int64_t>(own.indices[e]);
      entries[column] = e;
      if (is_zero(e)) entries.erase(column);
    }
    Shape columns;
    for (const auto& [column, source] : entries) {
      columns.push_back(column);
      sources.push_back(source);
    }
    return columns;
  });
  pattern.rows = own.rows;
  pattern.items = own.items;
  Data other{
      .shape = cotangent.shape, .elements = {}, .pattern = std::make_shared<Pattern>(pattern)};
  other.shape.back() = std::ssize(sources);
  for (int64_t set = 0; set < sets; ++set) {
    for (const int64_t e : sources)
      other.elements.push_back(e < 0 ? kUnread : cotangent.elements[set * nnz + e]);
  }
  return other;
}

Data as_dense(const Data& cotangent) {
  const Pattern& own = *cotangent.pattern;
  const Shape shape = logical_shape(cotangent);
  Data dense{shape, Numbers(element_count(shape), kUnread), Layout::kTransposed};
  for (int64_t row = 0, next = 0; next < std::ssize(cotangent.elements); ++row) {
    const int64_t i = row % own.all_rows();
    for (auto e = static_cast<size_t>(own.indptr[i]); e < own.indptr[i + 1]; ++e) {
      dense.elements[row * own.cols + static_cast<int64_t>(own.indices[e])] =
          cotangent.elements[next++];
    }
  }
  return dense;
}

}  // namespace

Arguments::Arguments(const Case& c, const Setup& setup) : case_(c), setup_(setup) {
  for (size_t i = 0; i < c.inputs.size(); ++i) {
    const bool wide = setup.widths == Widths::kWide ||
                      setup.widths == (i == 0 ? Widths::kWideFirst : Widths::kWideLater);
    Guarded& input =
        inputs_.emplace_back(c.inputs[i], setup.dtype, wide ? DType::kInt64 : DType::kInt32,
                             setup.shift * static_cast<int>(2 * i + 1));
    input.fill(c.inputs[i].elements);
    input.move_to(setup.device);
    tensors_.push_back(input.tensor());
    bytes_before_.push_back(input.bytes());
  }
}

Call Arguments::call() const {
  std::vector<Attribute> attributes = case_.attributes;
  if (takes_device(*case_.op)) {
    attributes.resize(static_cast<size_t>(case_.op->attribute_count));
    attributes.back() = detail::attribute_of(setup_.device);
  }
  return Call(case_.op->id, tensors_, attributes).with(setup_.context);
}

Call Arguments::call(const Plan& plan, int constant) const {
  std::vector<Tensor> others = tensors_;
  others.erase(others.begin() + constant);
  return plan(others).with(setup_.context);
}

Outputs Arguments::evaluate(const Call& planned, bool with_gradients) const {
  Outputs outputs;
  const std::vector<Tensor> results = planned.run_all();
  const Tensor& result = results[0];
  if (result) {
    outputs.push_back(data_of(result));
    EXPECT_TRUE(result.device() == setup_.device);
    result_dtype_ = result.dtype();
    if (result.is_sparse()) check_index_width(result, *outputs[0].pattern);
  }
  for (size_t i = 1; i < results.size(); ++i) outputs.push_back(data_of(results[i]));
  for (size_t i = 0; i < tensors_.size(); ++i) {
    if (is_updated(case_, i)) outputs.push_back(data_of(tensors_[i]));
  }
  if (with_gradients && setup_.with_gradients && has_gradients(case_, setup_.dtype) &&
      is_floating(result_dtype_)) {
    const DType index_dtype = setup_.widths == Widths::kWide ? DType::kInt64 : DType::kInt32;
    Guarded cotangent(case_.cotangent, result_dtype_, index_dtype, setup_.shift);
    cotangent.fill(case_.cotangent.elements);
    cotangent.move_to(setup_.device);
    const std::string before = cotangent.bytes();
    for (const Tensor& gradient : Pullback(planned, result, std::nullopt)(cotangent.tensor())) {
      EXPECT_TRUE(gradient.dtype() == setup_.dtype && gradient.device() == setup_.device);
      outputs.push_back(data_of(gradient));
    }
    EXPECT_TRUE(cotangent.bytes() == before) << "the cotangent has changed";
  }
  check_aftermath();
  return outputs;
}

Outputs Arguments::evaluate_into(const Call& planned, Guarded out) const {
  out.move_to(setup_.device);
  planned.into(out.tensor());
  EXPECT_TRUE(out.guards_are_intact()) << "wrote outside the output";
  check_aftermath();
  return {data_of(out.tensor())};
}

void Arguments::check_aftermath() const {
  const Report report = last_run();
  EXPECT_EQ(report.backend, setup_.context.backends);
  if (!setup_.context.isa.empty() && report.backend == "native") {
    EXPECT_EQ(report.isa, setup_.context.isa);
  }
  for (size_t i = 0; i < inputs_.size(); ++i) {
    EXPECT_TRUE(is_updated(case_, i) ? inputs_[i].guards_are_intact()
                                     : inputs_[i].bytes() == bytes_before_[i])
        << "wrote to the memory of input " << i;
  }
}

void Arguments::check_index_width(const Tensor& result, const Pattern& pattern) const {
  const bool inherits = case_.op->id == FERRULE_OP_TAKE ? is_wide(tensors_[0])
                                                        : std::ranges::any_of(tensors_, is_wide);
  EXPECT_EQ(is_wide(result), inherits || pattern.needs_wide_indices());
}

Outputs evaluate(const Case& c, const Setup& setup, bool with_gradients) {
  const Arguments arguments(c, setup);
  return arguments.evaluate(arguments.call(), with_gradients);
}

bool takes_device(const ferrule_op_info& op) {
  return op.arguments[op.input_count + op.attribute_count - 1].name == std::string_view("device");
}

bool is_flat(const ferrule_op_info& op, std::string_view input) {
  constexpr uint32_t kSteps[] = {FERRULE_OP_SIGN,  FERRULE_OP_FLOOR, FERRULE_OP_CEIL,
                                 FERRULE_OP_TRUNC, FERRULE_OP_RINT,  FERRULE_OP_FLOOR_DIVIDE};
  return std::ranges::count(kSteps, op.id) > 0 || input == "pattern" ||
         (op.id == FERRULE_OP_WITH_VALUES && input == "a") ||
         ((op.id == FERRULE_OP_COPYSIGN || op.id == FERRULE_OP_NEXTAFTER) && input == "b");
}

bool has_gradients(const Case& c, DType dtype) {
  return c.op->differentiable != 0 && is_floating(dtype);
}

bool is_finite(const Case& c) {
  return std::ranges::all_of(c.inputs, [](const Data& input) {
    return std::ranges::all_of(input.elements, [](double x) { return std::isfinite(x); });
  });
}

bool suits_differences(const Case& c) {
  const auto is_fit = [](const Data& input) {
    const auto is_near_zero = [](double x) { return std::abs(x) <= 1e-6; };
    return input.role != Role::kValues || std::ranges::none_of(input.elements, is_near_zero);
  };
  if (c.op->id == FERRULE_OP_ASTYPE && std::get<std::string>(c.attributes[0]) != "float64")
    return false;
  // The row padding_idx is held still on purpose.
  if (c.op->id == FERRULE_OP_EMBEDDING && !c.attributes.empty()) return false;
  return is_floating(c.dtypes[0]) && is_finite(c) && std::ranges::all_of(c.inputs, is_fit);
}

Case with_values_mapped(Case c, double (*map)(double)) {
  for (Data& input : c.inputs) {
    if (input.role == Role::kIndices || input.role == Role::kMask) continue;
    for (double& element : input.elements) {
      // The zeros of from_dense's input are its pattern.
      if (element != 0 || c.op->id != FERRULE_OP_FROM_DENSE) element = map(element);
    }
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
  Shape rows = logical_shape(held);
  rows.pop_back();
  if (pattern->cols <= kMostDenseElements / std::max<int64_t>(element_count(rows), 1)) {
    cases.emplace_back(c).cotangent = as_dense(held);
  }
  return cases;
}

}  // namespace ferrule::test
