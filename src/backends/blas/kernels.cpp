#include "backends/blas/kernels.h"

#include "backends/blas/library.h"
#include "generated/products.h"

namespace ferrule::impl::blas {
namespace {

// BLAS has no batches. Threads take whole items where those divide evenly among them, or are small.
void multiply(const vendor::Gemm& g, const Context& context, int threads) {
  constexpr double kLargeItemCycles = 1e6;
  const Blas& blas = library();
  const int most = threads_for(context, g.cycles() * static_cast<double>(g.items()));
  int callers = static_cast<int>(std::min<int64_t>({most, threads, blas.most_callers, g.items()}));
  if (g.cycles() > kLargeItemCycles && (callers < threads || g.items() % callers != 0)) callers = 1;
  const Uninterrupted in_turn;  // A call from the hook could wait for this turn to end.
  const Turn turn(callers, callers > 1 ? 1 : threads);
  // An OpenMP build follows this thread's count, which the end of an earlier turn has changed.
  std::optional<OnOpenMp> again;
  if (callers == 1) again.emplace(blas.openmp, threads);
  with_float_type(g.c.dtype, [&]<class T>(T) {
    parallel_ranges(callers, g.items(), [&](int64_t item, int64_t end, int) {
      for (; item < end; ++item) std::get<vendor::Cblas<T, int>>(blas.functions).multiply(g, item);
    });
  });
}

void run(const Call& call) {
  const OnOpenMp openmp(library().openmp, call.context.threads);
  vendor::run_dense_product(
      call, [&](const vendor::Gemm& g) { multiply(g, call.context, OnOpenMp::threads()); });
}

constexpr Kernel kProduct = {.decline = vendor::why_no_dense_product, .run = run};
constexpr Offer kOffers[] = {{&ops::matmul, &kProduct}, {&ops::linear, &kProduct}};

}  // namespace

std::span<const Offer> offers() { return kOffers; }
const Install& load() { return library().install; }

}  // namespace ferrule::impl::blas
