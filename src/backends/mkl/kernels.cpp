#include "backends/mkl/kernels.h"

#include "backends/mkl/library.h"
#include "backends/mkl/parts.h"
#include "backends/vendor/session.h"
#include "generated/binary.h"
#include "generated/products.h"
#include "generated/solve.h"
#include "generated/sparse.h"
#include "generated/unary.h"
#include "solvers/solve.h"

namespace ferrule::impl::mkl {
namespace {

bool is_dense(const Call& call) { return std::ranges::none_of(call.inputs, &View::is_sparse); }

std::string decline(const Call& call) {
  if (is_dense(call)) return vendor::why_no_dense_product(call);
  const auto is_large = [](const View& view) { return view.size() > INT32_MAX; };
  if (!library().has_wide && (vendor::may_need_wide_indices(call) || is_large(call.result) ||
                              std::ranges::any_of(call.inputs, is_large)))
    return cat("this call needs 64-bit indices, which ", library().install.version, " lacks");
  return vendor::why_no_sparse_op(call);
}

std::string decline_solve(const Call& call) {
  return sizeof(void*) == 8 ? solver::decline(call) : "its 32-bit libraries lack pardiso_64";
}

void prepare(Call& call) {
  if (!is_dense(call)) vendor::prepare_sparse(call, kSparse);
}

void run(const Call& call) {
  is_dense(call) ? vendor::run_dense_product(call, multiply) : vendor::run_sparse(call, kSparse);
}

void run_sddmm(const Call& call) { vendor::run_sddmm(call, kSparse); }
void run_masked_product(const Call& call) { vendor::run_masked_product(call, kSparse); }
void prepare_solve(Call& call) { solver::prepare(call, kPardiso); }
void run_vector(const Call& call);

template <auto kStep>
constexpr auto kRun = vendor::kRun<Session, kStep>;

constexpr Kernel kGeneral = {
    .decline = decline, .prepare = vendor::kPrepare<Session, prepare>, .run = kRun<run>};
constexpr Kernel kSddmm = {.run = kRun<run_sddmm>};
constexpr Kernel kMaskedProduct = {.decline = decline, .run = kRun<run_masked_product>};
constexpr Kernel kSolve = {.decline = decline_solve,
                           .prepare = vendor::kPrepare<Session, prepare_solve>,
                           .run = kRun<solver::run>,
                           .any_result_strides = true};
constexpr Kernel kVector = {.decline = vendor::why_not_floats, .run = kRun<run_vector>};

constexpr Offer kOthers[] = {
    {&ops::matmul, &kGeneral},
    {&ops::linear, &kGeneral},
    {&ops::spmm, &kGeneral},
    {&ops::sddmm, &kSddmm},
    {&ops::sparse_matmul_gradient, &kMaskedProduct},
    {&ops::sparse_add, &kGeneral},
    {&ops::sparse_subtract, &kGeneral},
    {&ops::transpose, &kGeneral},
    {&ops::solve, &kSolve},
    {&ops::solve_both_ways, &kSolve},
};

struct VectorFunction {
  const Rule* rule;
  const char* name;
};

constexpr VectorFunction kVectorFunctions[] = {
    {&ops::add, "Add"},        {&ops::subtract, "Sub"}, {&ops::multiply, "Mul"},
    {&ops::divide, "Div"},     {&ops::power, "Pow"},    {&ops::abs, "Abs"},
    {&ops::square, "Sqr"},     {&ops::sqrt, "Sqrt"},    {&ops::rsqrt, "InvSqrt"},
    {&ops::reciprocal, "Inv"}, {&ops::exp, "Exp"},      {&ops::expm1, "Expm1"},
    {&ops::log, "Ln"},         {&ops::log1p, "Log1p"},  {&ops::sin, "Sin"},
    {&ops::cos, "Cos"},        {&ops::tan, "Tan"},      {&ops::arctan, "Atan"},
    {&ops::tanh, "Tanh"},      {&ops::erf, "Erf"},      {&ops::lgamma, "LGamma"},
    {&ops::log2, "Log2"},
};

void run_vector(const Call& call) {
  run_vector_function(
      call, std::ranges::find(kVectorFunctions, call.variant->rule, &VectorFunction::rule)->name);
}

constexpr auto kOffers = [] {
  std::array<Offer, std::size(kOthers) + std::size(kVectorFunctions)> all{};
  auto* next = std::ranges::copy(kOthers, all.data()).out;
  for (const VectorFunction& function : kVectorFunctions) *next++ = {function.rule, &kVector};
  return all;
}();

}  // namespace

std::span<const Offer> offers() { return kOffers; }
const Install& load() { return library().install; }

}  // namespace ferrule::impl::mkl
