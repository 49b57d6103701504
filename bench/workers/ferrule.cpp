// Ferrule through its C++ interface, and through its C ABI where a call may take nanoseconds.
#include "ferrule/ferrule.hpp"

#include <malloc.h>

#include <array>
#include <fstream>
#include <memory>

#include "ferrule_training.h"
#include "harness.h"

namespace bench {
namespace {

template <class T>
fr::Tensor vector_of(Array<T>& items) {
  return fr::Tensor::view(std::span(items), {std::ssize(items)});
}

// A view of the operand, a sparse one on a fresh pattern.
fr::Tensor tensor_of(Operand& x) {
  if (x.sparse()) {
    return fr::Tensor::csr(vector_of(x.values), vector_of(x.indices), vector_of(x.indptr),
                           {x.rows, x.cols});
  }
  if (x.batch == 1 && x.cols == 1) return vector_of(x.values);
  fr::Shape shape{x.rows, x.cols};
  fr::Shape strides{x.transposed ? 1 : x.cols, x.transposed ? x.rows : 1};
  if (x.batch > 1) {
    shape.insert(shape.begin(), x.batch);
    strides.insert(strides.begin(), x.step());
  }
  return fr::Tensor::view(std::span(x.values), shape, strides);
}

Tensors operands_of(Problem& p) {
  if (p.work == "coo_to_csr") {
    return {vector_of(p.a.indptr), vector_of(p.a.indices), vector_of(p.a.values)};
  }
  Tensors all{tensor_of(p.a)};
  if (p.b.rows > 0) all.push_back(tensor_of(p.b));
  for (Operand& x : p.rest) all.push_back(tensor_of(x));
  return all;
}

template <class Value = float>
Result result_of(const fr::Tensor& x) {
  if (!x.is_sparse()) return Result(x.to_vector<float>());
  return {x.dim(0), x.indptr().data<const int32_t>(), x.indices().data<const int32_t>(),
          x.data<const Value>()};
}

Result results_of(const Tensors& tensors) {
  Result all;
  for (const fr::Tensor& x : tensors) all = std::move(all) + result_of(x);
  return all;
}

std::string ran_on() {
  const fr::Report report = fr::last_run();
  return "back end " + report.backend + ", ISA " + report.isa + ", " +
         std::to_string(report.threads) + " threads";
}

double status_bytes(const std::string& name) {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != name + ":") {
  }
  double kibibytes = 0;
  if (!(status >> kibibytes)) throw std::runtime_error("/proc/self/status has no " + name);
  return kibibytes * 1024;
}

// How far the resident memory rises during the call, when no cache holds any for it.
double peak_bytes(const fr::Call& call) {
  ferrule_trim_cache();
  malloc_trim(0);
  constexpr char kResetPeak = '5';
  if (!(std::ofstream("/proc/self/clear_refs") << kResetPeak << std::flush)) {
    throw std::runtime_error("cannot reset the peak through /proc/self/clear_refs");
  }
  const double before = status_bytes("VmRSS");
  const fr::Tensor result = call.run();
  return status_bytes("VmHWM") - before;
}

void read_file(Problem& p) {
  fr::Tensor matrix;
  const auto read = [&] {
    matrix = {};
    matrix = fr::read(p.path);
  };
  measure(p, {"read", read, "counted", [&] { return result_of<double>(matrix); }});
}

void product_into_dense(Problem& p) {
  const fr::Tensor a = tensor_of(p.a), c = tensor_of(p.c);
  fr::Tensor b = tensor_of(p.b);
  std::array inputs{&a.descriptor(), &b.descriptor()};
  ferrule_tensor result = c.descriptor();
  ferrule_tensor* const output = &result;
  ferrule_call call{};
  call.struct_size = sizeof call;
  call.op = FERRULE_OP_MATMUL;
  call.inputs = inputs.data();
  call.input_count = inputs.size();
  call.outputs = &output;
  call.output_count = 1;
  const auto check = [](ferrule_status status) {
    if (status != FERRULE_OK) throw std::runtime_error(ferrule_last_error());
  };
  const auto run = [&] { check(ferrule_run(&call)); };
  Method unplanned{"run", run};
  // A pattern keeps its transpose, which would be a plan by another name.
  if (p.b.sparse()) unplanned.before_each = [&] { inputs[1] = &(b = tensor_of(p.b)).descriptor(); };
  measure(p, unplanned, ran_on);

  ferrule_plan* plan = nullptr;
  check(ferrule_plan_create(&call, (p.a.sparse() ? 0b01 : 0) | (p.b.sparse() ? 0b10 : 0), &plan));
  const std::shared_ptr<ferrule_plan> owner(plan, ferrule_plan_destroy);
  call.plan = plan;
  if (p.a.sparse()) inputs[0] = inputs[1];
  if (p.kind() != Kind::kDenseDense) call.input_count = 1;
  measure(p, {"plan", run, "planned"}, ran_on);
}

fr::Call call_of(Problem& p) {
  const Tensors x = operands_of(p);
  if (p.work == "matmul") return fr::op::matmul(x[0], x[1]);
  if (p.work == "add") return fr::op::add(x[0], x[1]);
  if (p.work == "multiply") return fr::op::multiply(x[0], x[1]);
  if (p.work == "transpose") return fr::op::transpose(x[0]);
  if (p.work == "softmax") return fr::op::softmax(x[0]);
  if (p.work == "sddmm") return fr::op::sddmm(x[0], x[1], x[2].permute({1, 0}));
  if (p.work == "coo_to_csr") return fr::op::coo_to_csr(x[0], x[1], x[2], {p.a.rows, p.a.cols});
  throw std::runtime_error("unknown work " + p.work);
}

// One op, which allocates its result.
void single_op(Problem& p) {
  fr::Call call = call_of(p);
  fr::Tensor c;
  const auto result = [&] { return result_of(c); };
  const auto run = [&] {
    c = {};
    c = call.run();
  };
  Method unplanned{"run", run, "counted", result};
  if (p.work == "transpose") unplanned.before_each = [&] { call = call_of(p); };
  if (p.weigh) unplanned.peak_bytes = [&] { return peak_bytes(call_of(p)); };
  measure(p, unplanned, ran_on);
  if (p.weigh) return;
  const auto refill = [&](const fr::Call& filler, const char* role) {
    c = filler.run();
    std::fill_n(c.data<float>(), c.size(), NAN);
    measure(p, {"refill", [&] { filler.into(c); }, role, result}, ran_on);
  };
  // The pattern of a sampled product is given, so PyTorch too can write into an earlier result.
  if (p.work == "sddmm") refill(call, "counted");
  if (p.b.sparse()) refill(fr::Plan(call)(call.inputs()), "planned");
}

// The role is "planned" because the patterns live on, and keep their transposes.
void measure_training(Problem& p, const std::function<Tensors()>& pass) {
  Tensors results;
  const auto run = [&] {
    results.clear();
    results = pass();
  };
  measure(p, {"vjp", run, "planned", [&] { return results_of(results); }}, ran_on);
}

void contend(Problem& p) {
  if (p.work == "read") return read_file(p);
  if (!p.c.values.empty() && !p.weigh) return product_into_dense(p);
  if (p.work == "matmul_gradient") {
    const Tensors x = operands_of(p);
    const auto forward = fr::vjp(fr::op::matmul(x[0], x[1]));
    // As in a backward pass, a sparse cotangent shares the result's pattern.
    const fr::Tensor cotangent =
        x[2].is_sparse() ? fr::with_values(forward.first, fr::values(x[2])) : x[2];
    return measure_training(p, [&] { return forward.second(cotangent); });
  }
  if (p.work == "attention") {
    const Tensors x = operands_of(p);
    return measure_training(p, [&] { return attention(x[0], x[1], x[2], x[3], x[4]); });
  }
  if (p.work != "gcn_step") return single_op(p);
  const Tensors x = operands_of(p);
  Network network(x);
  const auto checked = [&] {
    Network fresh(x);
    fresh.step(0);
    fresh.step(0);
    return results_of(fresh.averages());
  };
  measure(p, {"vjp", [&] { network.step(0.5); }, "planned", checked}, ran_on);
}

}  // namespace
}  // namespace bench

int main() { bench::serve(bench::contend); }
