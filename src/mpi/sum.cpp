// The sum over the ranks. Each adds up one slice of all the tensors, in the order of the ranks, and
// sends it to all. So each sends and receives about twice its tensor, however many there are.
#include "mpi/assembly.h"

namespace ferrule::mpi {

using namespace impl;  // NOLINT(google-build-using-namespace)

Tensor sum(const Communicator& world, const Tensor& x) {
  const char* op = "sum";
  World& all = *Access::world(world);
  const Turn turn(all);
  Route route;
  Exchange slices;
  int64_t own = 0;
  all.together(op, [&] {
    require_dense({op, "x"}, x, 0, FERRULE_MAX_RANK);
    const Split split = even_split(x.size(), all.size);
    own = split[all.rank + 1] - split[all.rank];
    for (int rank = 0; rank < all.size; ++rank) {
      Route::append(route.out, rank, split[rank + 1] - split[rank]);
      Route::append(route.in, rank, own);
    }
    slices = Exchange(route, row_major(all, x).reshape({x.size()}));
    return cat(dtype_name(x.dtype()), ' ', x.shape());
  });
  Exchange sums;
  slices.run(
      all, op, [] {},
      [&] {
        route = route.reversed();
        for (Route::Leg& leg : route.out) leg.first = 0;
        sums = Exchange(route,
                        all.run(op::sum(slices.received().reshape({all.size, own}), {.axis = 0})));
      });
  Tensor result;
  sums.run(all, op, [] {}, [&] { result = sums.received().reshape(x.shape()); });
  return result;
}

}  // namespace ferrule::mpi
