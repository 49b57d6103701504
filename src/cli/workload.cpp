#include "workload.h"

#include <numeric>
#include <random>

#include "ferrule/generated/ops.hpp"
#include "settings.h"
#include "show.h"

namespace ferrule::cli {
namespace {

constexpr int64_t kWidth = 32;
// Of a dense operand, and of the multiplications of sparse x sparse: about 1 GB either way.
constexpr int64_t kMostElements = 100'000'000;
constexpr int64_t kHarmlessWork = 1 << 16;  // Entries that any back end gets through at once.
constexpr int64_t kStepFactor = 4;

// Operands are made by these, whichever back end is measured.
Tensor made_by(const Call& call) {
  return call.with({.backends = "native,reference", .strict = false}).run();
}

std::mt19937 fixed_random() {
  return std::mt19937(1);  // NOLINT(*-random-generator-seed): runs are meant to repeat.
}

Tensor ones(const Shape& shape, DType dtype) {
  Tensor tensor = Tensor::empty(shape, dtype);
  if (dtype == DType::kFloat32) std::fill_n(tensor.data<float>(), tensor.size(), 1.0F);
  if (dtype == DType::kFloat64) std::fill_n(tensor.data<double>(), tensor.size(), 1.0);
  return tensor;
}

// Element i is element(i).
template <class Element>
Tensor index_vector(int64_t count, DType dtype, Element element) {
  Tensor vector = Tensor::empty({count}, dtype);
  const auto fill = [&]<class Index>(Index* data) {
    for (int64_t i = 0; i < count; ++i) data[i] = static_cast<Index>(element(i));
  };
  dtype == DType::kInt32 ? fill(vector.data<int32_t>()) : fill(vector.data<int64_t>());
  return vector;
}

Tensor values_of(const Tensor& a) { return made_by(op::values(a)); }

// The same kind of structure: a random half of the entries move a few columns along.
Tensor half_shared(const Tensor& a) {
  const Indices columns(a.indices());
  const int64_t cols = a.dim(1);
  std::mt19937 random = fixed_random();
  const Tensor moved = index_vector(a.nnz(), a.indices().dtype(), [&](int64_t entry) {
    const int64_t move = random() % 2 == 0 ? 0 : 1 + static_cast<int64_t>(random() % 16);
    return std::min(move, cols - 1 - columns[entry]) + columns[entry];
  });
  return Tensor::csr(values_of(a), moved, a.indptr(), a.shape());
}

Call from_shuffled_triplets(const Tensor& a) {
  const Indices indptr(a.indptr());
  const DType dtype = a.indices().dtype();
  const Tensor rows = index_vector(a.nnz(), dtype, [&, row = int64_t{0}](int64_t entry) mutable {
    while (indptr[row + 1] <= entry) ++row;
    return row;
  });
  const Tensor order = index_vector(a.nnz(), DType::kInt64, std::identity());
  std::shuffle(order.data<int64_t>(), order.data<int64_t>() + a.nnz(), fixed_random());
  const auto shuffled = [&](const Tensor& vector) { return made_by(op::take(vector, order)); };
  return op::coo_to_csr(shuffled(rows), shuffled(a.indices()), shuffled(values_of(a)), a.shape());
}

// Job::steps for as many of the entries as `most_work` pays for, where entry i costs cost(i).
template <class Cost>
std::vector<int64_t> steps_for(int64_t entries, int64_t most_work, const Cost& cost) {
  std::vector<int64_t> steps;
  do {
    int64_t work = 0;
    int64_t count = 0;
    while (count < entries && cost(count) <= most_work - work) work += cost(count++);
    steps.insert(steps.begin(), entries = count);
    most_work = work / kStepFactor;
  } while (most_work >= kHarmlessWork);
  return steps;
}

// A x A, or A x A^T. The square of a skewed matrix may be dense, so the work is capped.
Job sparse_product(const Tensor& a) {
  const bool square = a.dim(0) == a.dim(1);
  const Tensor b = square ? a : made_by(op::transpose(a));
  const Indices columns(a.indices());
  const Indices starts(b.indptr());
  Job job{square ? "matmul, A x A" : "matmul, A x A^T", FERRULE_OP_MATMUL,
          [b](const Tensor& x, const Context& how) { return op::matmul(x, b).with(how); },
          steps_for(a.nnz(), kMostElements, [&](int64_t entry) {
            return starts[columns[entry] + 1] - starts[columns[entry]];
          })};
  if (job.steps.back() < a.nnz())
    job.name += ", first " + std::to_string(job.steps.back()) + " entries";
  return job;
}

// A system on the pattern of the matrix's leading rows and columns, as far as `entries` reach. Its
// diagonal dominates, so it can be solved whatever the matrix's own values are.
Call leading_system(const Tensor& matrix, int64_t entries) {
  const Indices indptr(matrix.indptr());
  int64_t size = 0;
  while (size < matrix.dim(0) && indptr[size + 1] <= entries) ++size;
  const Tensor leading = index_vector(size, matrix.indices().dtype(), std::identity());
  const Tensor block =
      made_by(op::take(made_by(op::take(matrix, leading, {.axis = 0})), leading, {.axis = 1}));
  const Tensor b = ones({size}, matrix.dtype());
  const Tensor links = made_by(op::with_values(block, ones({block.nnz()}, b.dtype())));
  const Tensor weights = made_by(op::add(made_by(op::sum(links, {.axis = 1})), b));
  const Tensor diagonal = made_by(op::coo_to_csr(leading, leading, weights, {size, size}));
  return op::solve(made_by(op::add(links, diagonal)), b);
}

// The time of a factorisation can grow as the cube of the size, so its steps are small.
Job solve_job(const Tensor& matrix, const std::string& too_long) {
  Job job{"solve", FERRULE_OP_SOLVE, [matrix](const Tensor& part, const Context& how) {
            ferrule_trim_cache();  // Or the last call's factors would be found.
            return leading_system(matrix, part.nnz()).with(how);
          }};
  job.needs_fresh_pattern = true;
  job.steps = {matrix.nnz()};
  while (job.steps[0] > kHarmlessWork / 8)
    job.steps.insert(job.steps.begin(), job.steps[0] * 2 / 3);
  job.why_skipped = matrix.dim(0) == matrix.dim(1) ? too_long : "the matrix is not square";
  return job;
}

Tensor graph_of(const std::vector<int32_t>& rows, const std::vector<int32_t>& cols, int64_t nodes,
                DType dtype) {
  return made_by(op::coo_to_csr(Tensor::from(rows), Tensor::from(cols),
                                ones({std::ssize(rows)}, dtype), {nodes, nodes}));
}

}  // namespace

std::vector<Job> jobs_for(const Tensor& matrix) {
  const DType dtype = matrix.dtype();
  const int64_t rows = matrix.dim(0);
  const int64_t cols = matrix.dim(1);
  const int64_t side = std::max({rows, cols, int64_t{1}});
  const int64_t width = std::clamp(kMostElements / side, int64_t{1}, kWidth);
  const std::string wide = ", " + std::to_string(width) + " wide";
  const std::string too_long =
      side > kMostElements ? "a side of the matrix is over " + std::to_string(kMostElements) : "";
  const std::vector<int64_t> steps = steps_for(matrix.nnz(), INT64_MAX, [](int64_t) { return 1; });

  std::vector<Job> jobs;
  const auto add = [&](const std::string& name, uint32_t op, const std::string& why_skipped,
                       const std::function<Call(const Tensor&)>& make) {
    const auto prepare = [make](const Tensor& a, const Context& how) { return make(a).with(how); };
    jobs.push_back({name, op, prepare, steps, op == FERRULE_OP_TRANSPOSE, why_skipped});
  };
  add("matmul, vector", FERRULE_OP_MATMUL, too_long,
      [=](const Tensor& a) { return op::matmul(a, ones({cols}, dtype)); });
  const auto planned = [=](const Tensor& a, const Context& how) {
    const Tensor x = ones({cols}, dtype);
    return Plan(moved(op::matmul(a, x), device_for(how.backends)).with(how), {0})({x});
  };
  jobs.push_back({"matmul, vector, planned", FERRULE_OP_MATMUL, planned, steps, false, too_long});
  add("matmul" + wide, FERRULE_OP_MATMUL, too_long,
      [=](const Tensor& a) { return op::matmul(a, ones({cols, width}, dtype)); });
  jobs.push_back(
      too_long.empty() || rows == cols
          ? sparse_product(matrix)
          : Job{.name = "matmul, A x A^T", .op = FERRULE_OP_MATMUL, .why_skipped = too_long});
  add("spmm, max" + wide, FERRULE_OP_SPMM, too_long,
      [=](const Tensor& a) { return op::spmm(a, ones({cols, width}, dtype), {.reduce = "max"}); });
  add("sddmm" + wide, FERRULE_OP_SDDMM, too_long, [=](const Tensor& a) {
    return op::sddmm(a, ones({rows, width}, dtype), ones({cols, width}, dtype).permute({1, 0}));
  });
  add("softmax", FERRULE_OP_SOFTMAX, "", [](const Tensor& a) { return op::softmax(a); });
  add("add", FERRULE_OP_ADD, "", [](const Tensor& a) { return op::add(a, half_shared(a)); });
  add("multiply", FERRULE_OP_MULTIPLY, "",
      [](const Tensor& a) { return op::multiply(a, half_shared(a)); });
  add("transpose", FERRULE_OP_TRANSPOSE, too_long, op::transpose);
  add("coo_to_csr", FERRULE_OP_COO_TO_CSR, "", from_shuffled_triplets);
  jobs.push_back(solve_job(matrix, too_long));
  return jobs;
}

std::vector<Job> dense_jobs(DType dtype) {
  const Tensor square = ones({384, 384}, dtype);
  const Tensor images = ones({2, 28, 28, 64}, dtype).permute({0, 3, 1, 2});
  const Tensor filters = ones({64, 64, 3, 3}, dtype);
  const auto job = [](const char* name, uint32_t id, const Call& call) {
    return Job{name, id, [call](const Tensor&, const Context& how) { return call.with(how); }};
  };
  return {job("matmul, 384 x 384 x 384", FERRULE_OP_MATMUL, op::matmul(square, square)),
          job("conv2d, 2 x 64 x 28 x 28, 3 x 3", FERRULE_OP_CONV2D, op::conv2d(images, filters))};
}

Tensor leading_entries(const Tensor& matrix, int64_t count) {
  const Indices indptr(matrix.indptr());
  const Tensor cut = index_vector(matrix.dim(0) + 1, matrix.indptr().dtype(),
                                  [&](int64_t row) { return std::min(indptr[row], count); });
  return Tensor::csr(values_of(matrix).slice(0, 0, count), matrix.indices().slice(0, 0, count), cut,
                     matrix.shape());
}

// A 5-point stencil on a torus.
Tensor mesh(DType dtype) {
  constexpr int32_t kSide = 300;
  constexpr int32_t kNodes = kSide * kSide;
  std::vector<int32_t> rows;
  std::vector<int32_t> cols;
  for (int32_t node = 0; node < kNodes; ++node) {
    for (const int32_t step : {-kSide, -1, 0, 1, kSide}) {
      rows.push_back(node);
      cols.push_back((node + step + kNodes) % kNodes);
    }
  }
  return graph_of(rows, cols, kNodes, dtype);
}

// The cube of a uniform number picks the node of rank r with a chance that falls as r^(-2/3).
Tensor power_law_graph(DType dtype) {
  constexpr int32_t kNodes = 30'000;
  constexpr size_t kEdges = 150'000;
  constexpr int32_t kScatter = 7919;  // Coprime to kNodes; it keeps the hubs apart.
  std::mt19937 random = fixed_random();
  const auto ends = [&] {
    std::vector<int32_t> nodes(kEdges);
    for (int32_t& node : nodes) {
      const double uniform = static_cast<double>(random()) / 0x1p32;
      node = static_cast<int32_t>(uniform * uniform * uniform * kNodes) * kScatter % kNodes;
    }
    return nodes;
  };
  const std::vector<int32_t> rows = ends();
  return graph_of(rows, ends(), kNodes, dtype);
}

}  // namespace ferrule::cli
