#include <cblas.h>

#include "batch_methods.h"
#include "cblas_methods.h"

namespace bench {
namespace {

// cblas_sgemm_batch_strided of 0.3.34 crashes on small items, so OpenMP divides a batch instead.
// That goes first, as OpenBLAS's own pool spins for longer than a warm-up after its last call.
void contend(Problem& p) {
  const int threads = openblas_get_num_threads();
  openblas_set_num_threads(1);
  measure_parallel_batch(p, [&](int i) { cblas_item(p, i); });
  openblas_set_num_threads(threads);
  contend_with_cblas(p);
}

}  // namespace
}  // namespace bench

int main() { bench::serve(bench::contend); }
