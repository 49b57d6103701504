// Dense matmul and linear: by the vendor's library where there is one that takes the strides, as a
// reduction where an operand is thin, and otherwise in tiles.
#include "ops/products/matmul.h"

#include "backends/gpu/ops/offers.h"
#include "backends/gpu/ops/product.h"
#include "backends/gpu/ops/steps.h"
#include "backends/gpu/runtimes.h"
#include "core/halves.h"
#include "generated/products.h"
#include "ops/elementwise/fused.h"

namespace ferrule::impl::gpu {
namespace {

// Up to this many rows or columns, reading the other operand for each costs less than a tile.
constexpr int64_t kThin = 4;

// A batch of matrices as a column-major BLAS takes it, if it does.
std::optional<Gemm::Matrix> as_blas(const View& x) {
  const View batch = x.axes(0, x.rank() - 2).merged();
  const int64_t next = batch.rank() == 0 ? 0 : batch.strides[0];
  if (batch.rank() > 1 || next < 0) return std::nullopt;
  for (const bool is_transposed : {false, true}) {
    const View m = is_transposed ? x.transposed() : x;
    const int64_t rows = m.shape.end()[-2];
    const int64_t leading = m.shape.back() == 1 ? rows : m.strides.back();
    if ((rows == 1 || m.strides.end()[-2] == 1) && leading >= rows && leading <= INT32_MAX)
      return Gemm::Matrix{x.data, is_transposed, static_cast<int>(leading), next};
  }
  return std::nullopt;
}

bool try_library(const View& a, const View& b, const View& c) {
  const std::array sizes = {c.shape.end()[-2], c.shape.back(), a.shape.back(),
                            c.axes(0, c.rank() - 2).size()};
  Gpu& gpu = gpu_of(c.device);
  if (!is_floating(c.dtype) || std::ranges::max(sizes) > INT32_MAX || !gpu.driver.has_gemm())
    return false;
  const std::array matrices = {as_blas(a), as_blas(b), as_blas(c)};
  if (!matrices[0] || !matrices[1] || !matrices[2]) return false;
  if (matrices[2]->is_transposed)
    return try_library(b.transposed(), a.transposed(), c.transposed());
  Gpu::Turn turn(gpu);
  for (const View* view : {&a, &b, &c}) turn.claim(view->data);
  const auto size = [&](size_t i) { return static_cast<int>(sizes[i]); };
  const bool is_taken =
      gpu.driver.gemm(turn.stream.handle, {a.dtype,
                                           c.dtype,
                                           size(0),
                                           size(1),
                                           size(2),
                                           size(3),
                                           {*matrices[0], *matrices[1], *matrices[2]}});
  turn.note_work();
  return is_taken;
}

// Matrices that follow one another evenly, as one tall matrix.
std::optional<View> as_tall(const View& x) {
  View rows = x.axes(0, x.rank() - 1).merged();
  if (rows.rank() > 1) return std::nullopt;
  if (rows.rank() == 0) rows = rows.with_new_axis(0);
  rows.shape.push_back(x.shape.back());
  rows.strides.push_back(x.strides.back());
  return rows;
}

View with_batch_of(const View& operand, const View& c) {
  Dims shape = c.axes(0, c.rank() - 2).shape;
  shape.append(operand.shape.end() - 2, operand.shape.end());
  return operand.broadcast_to(shape);
}

Array converted(const View& x, DType dtype) {
  Array result = Array::dense(dtype, x.distinct().shape, x.device);
  map("astype", result, "x0", {x.distinct()});
  static_cast<View&>(result) = result.broadcast_to(x.shape);
  return result;
}

void multiply_in_tiles(const View& a, const View& b, const View& c) {
  if (a.dtype != c.dtype) return multiply_in_tiles(converted(a, c.dtype), converted(b, c.dtype), c);
  if (is_single_or_double(c.dtype) || c.dtype == DType::kInt64)
    return Product{.left = a, .right = b, .result = c, .batch_rank = c.rank() - 2}.run();
  const DType dtype = is_half(c.dtype) ? DType::kFloat32 : DType::kInt64;
  const Array sums = Array::dense(dtype, c.shape, c.device);
  multiply_in_tiles(converted(a, dtype), converted(b, dtype), sums);
  map("astype", c, "x0", {sums});
}

// Of 16-bit floats beside float32.
bool is_mixed(const Call& call) { return has_halves(call) && !is_half(call.result.dtype); }

extern const Kernel kMatmul;
extern const Kernel kLinear;

void run_matmul(const Call& call) {
  if (is_mixed(call)) return run_widened(call, kMatmul);
  if (call.inputs[0].is_sparse() || call.inputs[1].is_sparse()) return sparse_product(call);
  const MatmulViews m(call.inputs[0], call.inputs[1], call.result);
  multiply(m.a, m.b, m.c);
}

std::string decline_matmul(const Call& call) {
  return call.awaits_pattern ? "it lacks this op for two sparse inputs" : decline_dtype(call);
}

void run_linear(const Call& call) {
  if (is_mixed(call)) return run_widened(call, kLinear);
  // A 16-bit product is rounded once, after its bias and its activation.
  const bool rounds_later = is_half(call.result.dtype) && (call.is_given(2) || is_activated(call));
  Call wide(call, call.context);
  if (rounds_later) wide.result = Array::dense(DType::kFloat32, call.result.shape, call.device());
  const MatmulViews m(call.inputs[0], call.inputs[1].transposed(), wide.result);
  multiply(m.a, m.b, m.c);
  if (call.is_given(2)) map("add_of", m.c, "add_of(x0, x1)", {m.c, call.inputs[2]});
  activate_result(wide, Backend::kNative);
  if (rounds_later) map("astype", call.result, "x0", {wide.result});
}

const Kernel kMatmul = {
    .decline = decline_matmul, .run = run_matmul, .any_result_strides = true, .takes_halves = true};
const Kernel kLinear = kernel(run_linear, kStrides | kHalves);

constexpr Offer kOffers[] = {{&ops::matmul, &kMatmul}, {&ops::linear, &kLinear}};

}  // namespace

void multiply(const View& a, const View& b, const View& c) {
  if (c.size() == 0) return;
  if (a.shape.back() == 0) return fill(c, 0);
  const View left = with_batch_of(a, c);
  const View right = with_batch_of(b, c);
  const int rank = c.rank();
  if (rank > 2 && right.distinct().axes(0, rank - 2).size() == 1) {
    const std::optional<View> tall_a = as_tall(left);
    const std::optional<View> tall_c = as_tall(c);
    if (tall_a && tall_c) return multiply(*tall_a, right.axes(rank - 2, rank), *tall_c);
  }
  if (try_library(left, right, c)) return;
  if (std::min(c.shape[rank - 2], c.shape.back()) > kThin || rank == FERRULE_MAX_RANK)
    return multiply_in_tiles(left, right, c);
  // The larger operand comes first, since its strides decide how the threads are laid out.
  Operands factors = {left.with_new_axis(rank), right.with_new_axis(rank - 2)};
  if (c.shape[rank - 2] < c.shape.back()) std::swap(factors[0], factors[1]);
  const bool has_floats = is_floating(c.dtype);
  Reduce{.name = "dots",
         .reducer = Reducer::sum(has_floats ? "Real" : "Bits"),
         .shape = with_last(left.shape, c.shape.back()),
         .axes = uint64_t{1} << (rank - 1),
         .operands = factors,
         .terms = has_floats ? "x0 * x1, 0" : "multiply_of_ints(x0, x1), 0"}
      .into(c.with_new_axis(rank - 1));
}

std::span<const Offer> product_offers() { return kOffers; }

}  // namespace ferrule::impl::gpu
