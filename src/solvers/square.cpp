#include "solvers/square.h"

#include "native/sparse/transpose.h"

namespace ferrule::impl::solver {

Structure::Structure(const Context& context, PatternRef narrow)
    : pattern(std::move(narrow)),
      by_rows(pattern->csr<int32_t>()),
      by_columns(by_rows),
      sources(reinterpret_cast<const int32_t*>(transposed_sources(context, *pattern))) {
  if (const Pattern* other = pattern->transposed().known()->get())
    by_columns = other->csr<int32_t>();
}

void Unsolvable::raise(const Where& where, const Dims& batch, int64_t number) const {
  Dims index = batch;
  for (int axis = batch.size(); axis-- > 0; number /= batch[axis])
    index[axis] = number % batch[axis];
  where.bad_value("got ", seen, batch.empty() ? "" : cat(" in item ", index), ", expected ",
                  expected);
}

}  // namespace ferrule::impl::solver
