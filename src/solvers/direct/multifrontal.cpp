// A front is the sum of its pivots' entries and of its children's contributions, in a fixed order,
// so its bits depend on nothing else. Threads first take whole subtrees, and whoever finishes a
// front's last child goes on to that front. The largest fronts come last, each with all the
// threads.
//
// A front is factorised where its factors will stay, and then packed. Workspace: the contributions
// that wait for their parents.
#include "solvers/direct/multifrontal.h"

#include <numeric>

#include "solvers/direct/assembly.h"

namespace ferrule::impl::solver {
namespace {

struct Breakdown : std::exception {};

constexpr int64_t kLargestStack = 1 << 17;  // In numbers. What does not fit is allocated.

// Children and their parent use two stacks in turn, so that nothing has to move.
class Stack {
 public:
  // Null if there is no room.
  double* push(int64_t size, int64_t capacity) {
    if (memory_.size() == 0) memory_ = Buffer<double>(capacity);
    return used_ + size > memory_.size() ? nullptr : &memory_[std::exchange(used_, used_ + size)];
  }
  void pop_from(const double* first) { used_ = std::min(used_, first - memory_.data()); }

 private:
  Buffer<double> memory_;
  int64_t used_ = 0;
};

struct alignas(64) Worker {
  std::array<Stack, 2> stacks;
  Scratch<double> pivots;
  Scratch<int32_t> places;
  Scratch<int32_t> positions;
  int64_t largest_front = 0;
  bool swaps_unlike = false;
};

// Where a task puts its factors.
struct alignas(64) Arena {
  double* next;
  double* end;
  int32_t* next_place = nullptr;
  int64_t places_left = 0;
};

class Factorization {
 public:
  Factorization(const Context& context, const Square& a, Kind kind, Pivoting pivoting,
                FrontalFactors& factors)
      : a_(a),
        kind_(kind),
        sides_(kind == Kind::kLu ? 2 : 1),
        pivoting_(pivoting),
        analysis_(*factors.analysis),
        factors_(factors),
        threads_(threads_for(context, (analysis_.flops / 12 + 100.0 * analysis_.size()) / 10)),
        workspaces_(static_cast<size_t>(threads_.count)),
        workers_(workspaces_.size()),
        team_(team_for(context, threads_, workspaces_.data())),
        contributions_(static_cast<size_t>(analysis_.fronts.size())) {
    reserve();
    for (int side = 0; side < sides_; ++side)
      entries_[static_cast<size_t>(side)] = &analysis_.entries(context, *a.structure, side);
  }

  void run() {
    const std::vector<Task>& tasks = analysis_.tasks;
    const int64_t low_tasks = analysis_.level_starts[1];
    std::vector<std::atomic<int32_t>> waiting(tasks.size());
    const std::vector<bool> is_shared = choose_shared();
    const auto above = [&](const Front& front) {
      return front.parent < 0 || !analysis_.ends_task(front) ? -1
                                                             : analysis_.fronts[front.parent].task;
    };
    for (const Front& front : analysis_.fronts) {
      if (above(front) >= 0)
        waiting[static_cast<size_t>(above(front))].fetch_add(1, std::memory_order_relaxed);
    }
    parallel_for(threads_, low_tasks, [&](int64_t t, int worker) {
      if (is_shared[static_cast<size_t>(t)]) return;
      const Task& task = tasks[static_cast<size_t>(t)];
      for (int32_t next = task.first_front; next < task.end_front; ++next) {
        for (int32_t f = next;; f = analysis_.fronts[f].parent) {
          factorise(f, team_.alone(worker), workers_[static_cast<size_t>(worker)]);
          const int32_t higher = above(analysis_.fronts[f]);
          if (higher < 0 || is_shared[static_cast<size_t>(higher)] ||
              --waiting[static_cast<size_t>(higher)] > 0)
            break;
        }
      }
    });
    std::vector<int32_t> shared;
    for (size_t t = 0; t < tasks.size(); ++t) {
      if (is_shared[t]) shared.push_back(tasks[t].first_front);
    }
    std::ranges::sort(shared);
    for (const int32_t f : shared) factorise(f, team_, workers_[0]);
    for (const Worker& worker : workers_) {
      factors_.largest_front = std::max(factors_.largest_front, worker.largest_front);
      factors_.swaps_unlike |= worker.swaps_unlike;
    }
  }

 private:
  // The fronts that would hold up the other threads, and those above them. Each is a task.
  std::vector<bool> choose_shared() const {
    // Of a thread's share of all work. On Zen 3, a sixth did better than a third or a sixteenth.
    const double longest = analysis_.flops / 12 / (6 * threads_);
    std::vector<bool> is_shared(analysis_.tasks.size());
    for (size_t t = 0; t < is_shared.size(); ++t) {
      if (analysis_.tasks[t].end_front > analysis_.tasks[t].first_front + 1) continue;
      const Front& front = analysis_.fronts[analysis_.tasks[t].first_front];
      if (front_cycles(front) > std::max(longest, kCyclesPerPoll)) is_shared[t] = true;
      if (is_shared[t] && front.parent >= 0)
        is_shared[static_cast<size_t>(analysis_.fronts[front.parent].task)] = true;
    }
    return is_shared;
  }

  void reserve() {
    // Some more is set aside for delayed pivots.
    const auto room = [&](const Task& task) {
      return round_up(sides_ * (task.room + (kind_ == Kind::kCholesky ? 0 : task.room / 8)),
                      Trapezoid::kLanes);
    };
    int64_t total = 0;
    for (const Task& task : analysis_.tasks) total = saturating_add(total, room(task));
    int64_t largest_rest = 0;
    for (const Front& front : analysis_.fronts)
      largest_rest = std::max<int64_t>(largest_rest, front.rest);
    const int64_t largest = sides_ * Trapezoid(nullptr, largest_rest).size_before(largest_rest);
    require_factor_memory(saturating_add(total, saturating_multiply(largest, 3)));
    stack_size_ = std::min<int64_t>(8 * largest + 8, kLargestStack);
    factors_.numbers = Buffer<double>(total);
    factors_.fronts = Buffer<StoredFront>(analysis_.fronts.size());
    factors_.extras.resize(analysis_.tasks.size());
    for (double* next = factors_.numbers.data(); const Task& task : analysis_.tasks) {
      arenas_.push_back({next, next + room(task)});
      next += room(task);
    }
  }

  template <class Body>
  void for_children(const Front& front, const Body& body) {
    for (int32_t c = front.first_child; c >= 0; c = analysis_.fronts[c].next_sibling)
      body(c, contributions_[static_cast<size_t>(c)]);
  }

  void factorise(int32_t f, const Team& team, Worker& worker) {
    const Front& front = analysis_.fronts[f];
    poll(front_cycles(front));
    const DenseFront dense = start(front, team, worker);
    const auto extension = [&](int32_t c, const Contribution& child) {
      const Front& below = analysis_.fronts[c];
      return Extension(team, dense, front.pivots, child,
                       {&analysis_.positions[below.rest_start], static_cast<size_t>(below.rest)},
                       worker.positions);
    };
    int64_t next = front.pivots;
    for_children(front, [&](int32_t c, const Contribution& child) {
      extension(c, child).add_to_summed(next);
      const StoredFront& stored = factors_.fronts[c];
      for (size_t side = 0; child.delayed > 0 && side < dense.side_count(); ++side) {
        int32_t* places = dense.places[side] + next;
        if (stored.places[side] == nullptr) {
          std::iota(places, places + child.delayed, analysis_.fronts[c].first + stored.eliminated);
        } else {
          std::copy_n(stored.places[side] + stored.eliminated, child.delayed, places);
        }
      }
      next += child.delayed;
    });
    const int64_t eliminated = kind_ != Kind::kCholesky
                                   ? eliminate_with_pivoting(team, dense, pivoting_)
                               : eliminate_definite(team, dense) ? dense.summed
                                                                 : -1;
    if (eliminated < (front.rest == 0 ? dense.summed : 0)) throw Breakdown();

    Contribution& own = contributions_[static_cast<size_t>(f)];
    if (front.rest > 0) contribute(front, dense, eliminated, team, worker, own);
    for_children(front, [&](int32_t c, Contribution& child) {
      extension(c, child).add_to_rest(own);
      // The cache would hold on to these, though the next of their size comes with the next matrix.
      constexpr int64_t kLargestCached = 1 << 18;
      if (child.memory.size() == 0)
        worker.stacks[front.has_odd_depth ? 0 : 1].pop_from(child.sides[0].data);
      if (child.memory.size() > kLargestCached) deallocate_to_system(child.memory.release());
      child = {};
    });
    finish(front, dense, eliminated, worker, factors_.fronts[f]);
  }

  // The front with the matrix's own entries.
  DenseFront start(const Front& front, const Team& team, Worker& worker) {
    int64_t summed = front.pivots;
    for_children(front, [&](int32_t, const Contribution& child) { summed += child.delayed; });
    const int64_t size = summed + front.rest;
    worker.largest_front = std::max(worker.largest_front, size);
    const auto task = static_cast<size_t>(front.task);
    Arena& arena = arenas_[task];
    if (const int64_t room = sides_ * working_room(summed, size); room > arena.end - arena.next) {
      const int64_t more = std::max(room, analysis_.tasks[task].room / 4);
      require_factor_memory(more);
      arena.next = factors_.extras[task].numbers.emplace_back(more).data();
      arena.end = arena.next + more;
    }
    const uintptr_t address = reinterpret_cast<uintptr_t>(arena.next) >> 3;  // In numbers.
    const Trapezoid first(arena.next + -address % Trapezoid::kLanes, size);
    const int64_t each = first.size_before(summed);
    double* pivots = worker.pivots.get(2 * summed);
    int32_t* places = worker.places.get(2 * summed);
    const DenseFront dense{kind_,
                           summed,
                           size,
                           {first, Trapezoid(first.data + (sides_ - 1) * each, size)},
                           pivots,
                           pivots + summed,
                           {places, places + (sides_ - 1) * summed}};
    const auto fill = [&, delayed = summed - front.pivots](int64_t begin, int64_t end, int) {
      for (size_t side = 0; side < dense.side_count(); ++side) {
        const Trapezoid& rows = dense.sides[side];
        std::fill(rows.data + rows.size_before(begin), rows.data + rows.size_before(end), 0);
        const EntryMap& map = *entries_[side];
        for (int64_t k = begin; k < std::min<int64_t>(end, front.pivots); ++k) {
          double* row = rows.row(k);
          dense.places[side][k] = static_cast<int32_t>(front.first + k);
          for (int32_t e = map.starts[front.first + k], last = map.starts[front.first + k + 1];
               e < last; ++e) {
            const auto [source, position] = map.entries[e];
            row[position + (position < front.pivots ? 0 : delayed)] = a_.values[source];
          }
        }
      }
    };
    summed < kWindow ? fill(0, summed, 0)
                     : parallel_ranges(team.for_cycles(static_cast<double>(each)), summed, fill);
    return dense;
  }

  // All of the front's contribution but its children's share.
  void contribute(const Front& front, const DenseFront& dense, int64_t eliminated, const Team& team,
                  Worker& worker, Contribution& own) const {
    const int64_t each = Trapezoid(nullptr, front.rest).size_before(front.rest);
    double* memory = analysis_.ends_task(front) ? nullptr
                                                : worker.stacks[front.has_odd_depth ? 1 : 0].push(
                                                      sides_ * each, stack_size_);
    if (memory == nullptr) memory = (own.memory = Buffer<double>(sides_ * each)).data();
    own.sides = {Trapezoid(memory, front.rest),
                 Trapezoid(memory + (sides_ - 1) * each, front.rest)};
    if (eliminated == 0) {
      std::fill_n(memory, sides_ * each, 0);
    } else {
      subtract_pivots(team, dense, {0, eliminated},
                      {own.sides, dense.summed, {0, front.rest}, {0, front.rest}}, false);
    }
    own.delayed = dense.summed - eliminated;
    if (own.delayed == 0) return;
    own.delayed_rows = Buffer<double>(sides_ * own.delayed * (dense.size - eliminated));
    double* to = own.delayed_rows.data();
    for (size_t side = 0; side < dense.side_count(); ++side) {
      for (int64_t i = eliminated; i < dense.summed; ++i) {
        const double* row = dense.sides[side].row(i);
        to = std::copy(row + i, row + dense.size, to + (i - eliminated));
      }
    }
  }

  void finish(const Front& front, const DenseFront& dense, int64_t eliminated, Worker& worker,
              StoredFront& stored) {
    Arena& arena = arenas_[static_cast<size_t>(front.task)];
    stored = {.sides = {},
              .inverses = nullptr,
              .pairs = nullptr,
              .places = {},
              .eliminated = static_cast<int32_t>(eliminated),
              .summed = static_cast<int32_t>(dense.summed)};
    double* next = arena.next;
    for (size_t side = 0; side < dense.side_count(); ++side) {
      stored.sides[side] = stored.sides[1] = next;
      for (int64_t k = 0; k < eliminated; ++k) {
        const double* row = dense.sides[side].row(k);
        next = std::copy(row + k + 1, row + dense.size, next);
      }
    }
    double* inverses = std::exchange(next, next + eliminated);
    stored.inverses = inverses;
    for (int64_t k = 0; k < eliminated; ++k) inverses[k] = 1 / dense.pivots[k];
    if (kind_ == Kind::kLdlt &&
        std::any_of(dense.links, dense.links + eliminated, [](double x) { return x != 0; })) {
      double* pairs = std::exchange(next, next + eliminated);
      stored.pairs = pairs;
      for (int64_t k = 0; k < eliminated; ++k) {
        const auto [other, link] = dense.partner(k);
        pairs[k] = 0;
        if (other == k) continue;
        const double reciprocal =
            1 / ((dense.pivots[k] / link * (dense.pivots[other] / link) - 1) * link);
        inverses[k] = dense.pivots[other] / link * reciprocal;
        if (other > k) pairs[k] = -reciprocal;
      }
    }
    arena.next = next;
    if (kind_ != Kind::kCholesky) keep_places(front, dense, worker, stored);
  }

  void keep_places(const Front& front, const DenseFront& dense, Worker& worker,
                   StoredFront& stored) {
    Arena& arena = arenas_[static_cast<size_t>(front.task)];
    for (size_t side = 0; side < dense.side_count(); ++side) {
      const std::span places(dense.places[side], static_cast<size_t>(dense.summed));
      const int32_t* kept = nullptr;
      if (dense.summed > front.pivots || !std::ranges::is_sorted(places)) {
        constexpr int64_t kFewestPlaces = 200;
        if (arena.places_left < dense.summed) {
          arena.places_left = dense.summed + kFewestPlaces;
          arena.next_place = factors_.extras[static_cast<size_t>(front.task)]
                                 .places.emplace_back(arena.places_left)
                                 .data();
        }
        kept = std::exchange(arena.next_place, std::ranges::copy(places, arena.next_place).out);
        arena.places_left -= dense.summed;
      }
      stored.places[side] = stored.places[1] = kept;
    }
    worker.swaps_unlike |=
        !std::equal(dense.places[0], dense.places[0] + dense.summed, dense.places[1]);
  }

  const Square& a_;
  Kind kind_;
  int sides_;
  Pivoting pivoting_;
  const Analysis& analysis_;
  FrontalFactors& factors_;
  Threads threads_;
  std::vector<Workspace> workspaces_;
  std::vector<Worker> workers_;
  Team team_;
  std::vector<Contribution> contributions_;
  std::vector<Arena> arenas_;
  std::array<const EntryMap*, 2> entries_ = {};
  int64_t stack_size_ = 0;
};

}  // namespace

Team team_for(const Context& context, int threads, Workspace* workspaces) {
  const Isa isa = gemm_kernels<double>(context.isa).lanes <= 8 ? context.isa : Isa::kBaseline;
  return {threads, workspaces, &kernels_for(isa), &gemm_kernels<double>(isa)};
}

std::unique_ptr<FrontalFactors> factorise_fronts(const Context& context, const Square& a, Kind kind,
                                                 Pivoting pivoting) {
  auto factors = std::make_unique<FrontalFactors>();
  factors->analysis = Analysis::of(context, *a.structure);
  try {
    Factorization(context, a, kind, pivoting, *factors).run();
  } catch (const Breakdown&) {
    return nullptr;
  }
  return factors;
}

}  // namespace ferrule::impl::solver
