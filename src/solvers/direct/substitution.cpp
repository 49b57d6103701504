// A solve goes up the tree of fronts and down again, a level of tasks at a time.
#include "solvers/direct/multifrontal.h"

namespace ferrule::impl::solver {

int64_t FrontalFactors::bytes() const {
  int64_t count = numbers.size();
  for (const Extra& extra : extras) {
    for (const Buffer<double>& more : extra.numbers) count += more.size();
  }
  return count * int64_t{sizeof(double)} + fronts.size() * int64_t{sizeof(StoredFront)};
}

void FrontalFactors::solve(const Context& context, const Block& x, bool transposed) const {
  const Analysis& plan = *analysis;
  const Kernels& kernels = kernels_for(context.isa);
  const int64_t n = plan.size();
  const int64_t width = x.width;
  const auto cycles = static_cast<double>((plan.stored + 20 * n) * width) / 4;
  const Threads threads(threads_for(context, cycles / 10), cycles);
  const Buffer<double> forward((n + plan.slot_places.size()) * width);
  const Buffer<double> other(swaps_unlike ? forward.size() : 0);
  double* backward = swaps_unlike ? other.data() : forward.data();
  const WorkerBuffers<double> scratch(threads, largest_front * width);
  const auto copy = [width](const double* from, double* to) {
    for (int64_t c = 0; c < width; c += Block::kLanes)
      std::memcpy(to + c, from + c, Block::kLanes * sizeof *to);
  };
  const auto for_level = [&](size_t level, size_t side, const auto& body) {
    const int64_t first = plan.level_starts[level];
    parallel_for(threads, plan.level_starts[level + 1] - first, [&](int64_t t, int worker) {
      const Task& task = plan.tasks[static_cast<size_t>(first + t)];
      body(task,
           Pass{&plan, fronts.data(), side, width, forward.data(), backward, scratch[worker]});
    });
  };

  const Nodes& columns = plan.order;
  const Nodes& from = transposed || rows.size() == 0 ? columns : rows;
  const Nodes& to = !transposed || rows.size() == 0 ? columns : rows;
  parallel_ranges(threads, n, [&](int64_t place, int64_t end, int) {
    for (; place < end; ++place) copy(x.row(from[place]), &forward[place * width]);
  });
  const size_t levels = plan.level_starts.size() - 1;
  for (size_t level = 0; level < levels; ++level) {
    for_level(level, transposed ? 0 : 1, [&](const Task& task, const Pass& pass) {
      std::fill(pass.forward + (n + task.first_slot) * width,
                pass.forward + (n + task.end_slot) * width, 0);
      kernels.forward(pass, task);
    });
    const int64_t first = plan.tasks[static_cast<size_t>(plan.level_starts[level])].first_slot;
    const int64_t end = plan.tasks[static_cast<size_t>(plan.level_starts[level + 1] - 1)].end_slot;
    for (int64_t slot = first; slot < end; ++slot)
      kernels.add(&forward[plan.slot_places[slot] * width], &forward[(n + slot) * width], width);
  }
  for (size_t level = levels; level-- > 0;) {
    for_level(level, transposed ? 1 : 0, [&](const Task& task, const Pass& pass) {
      for (int64_t slot = task.first_slot; slot < task.end_slot; ++slot)
        copy(backward + plan.slot_places[slot] * width, backward + (n + slot) * width);
      kernels.backward(pass, task);
    });
  }
  parallel_ranges(threads, n, [&](int64_t place, int64_t end, int) {
    for (; place < end; ++place) copy(backward + place * width, x.row(to[place]));
  });
}

}  // namespace ferrule::impl::solver
