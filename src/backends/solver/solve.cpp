// Unless the library has threads of its own, each matrix of a batch is factorised by one thread,
// and each right-hand side is solved alone, by one thread, so the threads change no bit. Without a
// plan that keeps them all, only as many factorisations as threads exist at a time.
#include "backends/solver/solve.h"

#include <optional>
#include <vector>

#include "backends/solver/system.h"
#include "core/threads.h"
#include "generated/solve.h"
#include "ops/solve/solve.h"

namespace ferrule::impl::solver {
namespace {

constexpr int64_t kColumnsAtOnce = 32;  // For a library that shares them among its threads.

// The matrices of a sparse tensor, numbered in row-major order.
struct Matrices {
  explicit Matrices(const View& tensor) : a(tensor), batch(a.logical_shape()), order(batch.back()) {
    batch.resize(batch.size() - 2);
    patterns = a.pattern->extents().is_stack() ? batch.back() : 1;
    count = order == 0 ? 0 : product(batch);
  }

  // A low guess, for choosing threads; a factorisation takes ten times as long or more.
  double cycles_to_solve() const {
    return 500 + 10 * static_cast<double>(a.pattern->nnz()) / static_cast<double>(patterns);
  }

  System factorise(int64_t number, const Methods& methods, const Orders& orders) const {
    const int64_t first_row = number % patterns * order;
    return with_csr(*a.pattern, [&](const auto& csr) {
      const int64_t first = csr.indptr[first_row];
      const int64_t nnz = csr.indptr[first_row + order] - first;
      const Buffer<int64_t> indptr(order + 1);
      const Buffer<int64_t> indices(nnz);
      const Buffer<double> values(nnz);
      for (int64_t i = 0; i <= order; ++i) indptr[i] = csr.indptr[first_row + i] - first;
      std::copy_n(csr.indices + first, nnz, indices.data());
      const int64_t set = a.axes(0, a.rank() - 1).offset_of(number / patterns);
      with_float_type(a.dtype, [&]<class T>(T) {
        for (int64_t e = 0; e < nnz; ++e)
          values[e] = a.as<T>()[set + (first + e) * a.strides.back()];
      });
      return System({{order, order, indptr.data(), indices.data()}, values.data()}, a.dtype,
                    methods, orders);
    });
  }

  [[noreturn]] void refuse(int64_t number, const Unsolvable& why) const {
    Dims index = batch;
    for (int axis = batch.size(); axis-- > 0; number /= batch[axis])
      index[axis] = number % batch[axis];
    Where{"solve", "a"}.bad_value("got ", why.seen, batch.empty() ? "" : cat(" in item ", index),
                                  ", expected ", why.expected);
  }

  const View& a;
  Dims batch;
  int64_t order;
  int64_t patterns;
  int64_t count;
};

using Systems = std::vector<std::optional<System>>;

// Both ops have the same, so that a plan of solve serves its gradient.
struct State {
  // For our own loops.
  Threads threads(const Context& context, double cycles) const {
    return threads_for(context, cycles).at_most(methods.are_threaded ? 1 : kMaxThreads);
  }

  Methods methods;
  std::vector<Orders> orders;  // For each pattern, found on first use.
  Systems systems;             // For each matrix, if they are constant.
};

// Of several bad matrices the error names the first, whichever thread meets which.
Systems factorise(const Context& context, const Matrices& matrices, const State& state,
                  int64_t first, int64_t count) {
  require_memory(saturating_multiply(count, sizeof(System) + sizeof(Unsolvable)));
  Systems systems(count);
  std::vector<std::optional<Unsolvable>> refusals(count);
  const Threads threads =
      state.threads(context, 10 * matrices.cycles_to_solve() * static_cast<double>(count));
  parallel_for(threads, count, [&](int64_t i, int) {
    try {
      systems[i] = matrices.factorise(first + i, state.methods,
                                      state.orders[(first + i) % matrices.patterns]);
    } catch (const Unsolvable& why) {
      refusals[i] = why;
    }
  });
  for (int64_t i = 0; i < count; ++i) {
    if (refusals[i]) matrices.refuse(first + i, *refusals[i]);
    if (context.log_level < LogLevel::kDebug) continue;
    log_line(cat("solve: factorised by ", systems[i]->is_cholesky() ? "Cholesky" : "LU",
                 ", reciprocal condition ", systems[i]->reciprocal_condition()));
  }
  return systems;
}

// The columns of a batch [..., rows, columns], numbered so that those of each matrix are together.
struct Columns {
  Columns(const View& tensor, const Dims& matrices) : tops(tensor.axes(0, 0)) {
    const int rank = tensor.rank() - 2;
    const auto take = [&](int axis) {
      tops.shape.push_back(tensor.shape[axis]);
      tops.strides.push_back(tensor.strides[axis]);
    };
    for (const bool shared : {false, true}) {
      for (int axis = 0; axis < rank; ++axis) {
        const int own = axis - (rank - matrices.size());
        if ((own < 0 || matrices[own] == 1) == shared) take(axis);
      }
    }
    take(rank + 1);
    row_stride = tensor.strides[rank];
  }

  View tops;  // The first element of each.
  int64_t row_stride;
};

// Right-hand sides, and the place of their solutions, which has the same shape.
struct Job {
  View b;
  View x;
  bool transposed;
};

// Does the part of a job that belongs to the systems, which are the matrices from `first` on.
void substitute(const Context& context, const Matrices& matrices, const State& state,
                const Systems& systems, int64_t first, const Job& job) {
  const Columns from(job.b, matrices.batch);
  const Columns to(job.x, matrices.batch);
  const int64_t each = to.tops.size() / matrices.count;
  const int64_t count = each * std::ssize(systems);
  const Threads threads =
      state.threads(context, matrices.cycles_to_solve() * static_cast<double>(count));
  const int64_t most = state.methods.are_threaded ? std::min(kColumnsAtOnce, each) : 1;
  const int64_t order = matrices.order;
  with_float_type(job.x.dtype, [&]<class T>(T) {
    parallel_ranges(threads, count, [&](int64_t j, int64_t end, int) {
      const Buffer<double> block(most * order);
      for (int64_t width = 0; j < end; j += width) {
        width = std::min({most, end - j, each - j % each});
        for (int64_t c = 0; c < width; ++c) {
          const T* b = &from.tops.at<T>(first * each + j + c);
          for (int64_t i = 0; i < order; ++i) block[c * order + i] = b[i * from.row_stride];
        }
        systems[j / each]->solve(block.data(), width, job.transposed);
        for (int64_t c = 0; c < width; ++c) {
          T* x = &to.tops.at<T>(first * each + j + c);
          for (int64_t i = 0; i < order; ++i)
            x[i * to.row_stride] = static_cast<T>(block[c * order + i]);
        }
      }
    });
  });
}

void run_jobs(const Call& call, std::initializer_list<Job> jobs) {
  const Matrices matrices(call.inputs[0]);
  const auto& state = call.state_as<State>();
  const auto use = [&](const Systems& systems, int64_t first) {
    for (const Job& job : jobs) substitute(call.context, matrices, state, systems, first, job);
  };
  if (!state.systems.empty()) return use(state.systems, 0);
  const int64_t at_once = state.methods.are_threaded ? 1 : call.context.threads;
  for (int64_t first = 0; first < matrices.count; first += at_once) {
    const int64_t count = std::min(at_once, matrices.count - first);
    use(factorise(call.context, matrices, state, first, count), first);
  }
}

}  // namespace

std::string decline(const Call& call) {
  const int64_t order = call.inputs[0].pattern->cols();
  // Eigen's SparseLU keeps the count of rows in an int.
  return order <= INT32_MAX ? ""
                            : cat("argument 'a': got ", order, " rows, expected fewer than 2^31");
}

void prepare(Call& call, const Methods& methods) {
  const Matrices matrices(call.inputs[0]);
  if (matrices.count == 0) return;
  const auto state = std::make_shared<State>();
  state->methods = methods;
  state->orders = std::vector<Orders>(matrices.patterns);
  if (call.is_constant(0))
    state->systems = factorise(call.context, matrices, *state, 0, matrices.count);
  call.state = state;
}

void run(const Call& call) {
  if (call.is(id::kSolve)) {
    const View x = as_columns(call, call.result);
    const Array b = right_hand_sides(call);
    return run_jobs(call, {{b.broadcast_to(x.shape), x, false}});
  }
  const View& b = call.inputs[1];
  const View& c = call.inputs[2];
  const int64_t split = b.shape.back();
  run_jobs(call, {{b, columns_of(call.result, 0, split), false},
                  {c, columns_of(call.result, split, c.shape.back()), true}});
}

}  // namespace ferrule::impl::solver
