#include "backends/eigen/kernels.h"

#include "backends/eigen/parts.h"
#include "backends/vendor/visit.h"
#include "generated/binary.h"
#include "generated/products.h"
#include "generated/solve.h"
#include "generated/sparse.h"
#include "ops/sparse/batches.h"
#include "solvers/solve.h"

namespace ferrule::impl::eigen {
namespace {

bool is_dense(const Call& call) { return std::ranges::none_of(call.inputs, &View::is_sparse); }

std::string decline(const Call& call) {
  return is_dense(call) ? vendor::why_no_dense_product(call) : vendor::why_no_sparse_op(call);
}

void prepare(Call& call) {
  if (!is_dense(call)) vendor::prepare_sparse(call, kSparse);
}

void run(const Call& call) {
  if (!is_dense(call)) return vendor::run_sparse(call, kSparse);
  vendor::run_dense_product(call, [&](const vendor::Gemm& g) { multiply(call.context, g); });
}

// A dense factor is first read at the entries.
void run_multiply(const Call& call) {
  const int dense = call.inputs[0].is_sparse() ? 1 : 0;
  if (call.inputs[dense].is_sparse()) return run(call);
  const View& y = call.result;
  const Array factors = apply(with_own_kernels(call.context), id::kSample,
                              {y, call.inputs[dense].broadcast_to(y.logical_shape())});
  const Array values =
      vendor::laid_out_like(call.context, call.inputs[1 - dense].values(), factors);
  multiply_elements(values, factors, y);
}

vendor::Compute triplets_of(const Call& call) {
  return [&call](int64_t set) {
    return from_triplets(call.result_extents, call.inputs[0], call.inputs[1],
                         vendor::values_of_set(call.context, call.inputs[2], set));
  };
}

constexpr Kernel kGeneral = {.decline = decline, .prepare = prepare, .run = run};
constexpr Kernel kMultiply = {.decline = decline, .prepare = prepare, .run = run_multiply};
constexpr Kernel kFromTriplets = {
    .decline = vendor::why_no_sparse_op,
    .prepare = [](Call& call) { vendor::find_result(call, triplets_of(call)); },
    .run = [](const Call& call) { vendor::fill_result(call, triplets_of(call)); }};
constexpr Kernel kSddmm = {.run = [](const Call& call) { vendor::run_sddmm(call, kSparse); }};
constexpr Kernel kMaskedProduct = {
    .decline = vendor::why_no_sparse_op,
    .run = [](const Call& call) { vendor::run_masked_product(call, kSparse); }};
constexpr Kernel kSolve = {.decline = solver::decline,
                           .prepare = [](Call& call) { solver::prepare(call, kMethods); },
                           .run = solver::run,
                           .any_result_strides = true};

constexpr Offer kOffers[] = {
    {&ops::matmul, &kGeneral},
    {&ops::linear, &kGeneral},
    {&ops::spmm, &kGeneral},
    {&ops::sddmm, &kSddmm},
    {&ops::sparse_matmul_gradient, &kMaskedProduct},
    {&ops::sparse_add, &kGeneral},
    {&ops::sparse_subtract, &kGeneral},
    {&ops::sparse_multiply, &kMultiply},
    {&ops::transpose, &kGeneral},
    {&ops::coo_to_csr, &kFromTriplets},
    {&ops::solve, &kSolve},
    {&ops::solve_both_ways, &kSolve},
};

Install describe() { return {.version = version(), .threading = "Ferrule's"}; }

}  // namespace

std::span<const Offer> offers() { return kOffers; }
const Install& load() { return vendor::loaded<describe>(Backend::kEigen); }

}  // namespace ferrule::impl::eigen
