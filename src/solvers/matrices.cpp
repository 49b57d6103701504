#include "solvers/matrices.h"

#include <mutex>
#include <optional>

#include "native/movement/copy.h"
#include "solvers/iterative/iteration.h"
#include "solvers/room.h"
#include "solvers/system.h"

namespace ferrule::impl::solver {
namespace {

bool goes_one_by_one(const Request& request) {
  return request.methods->has_own_threads || !request.is_direct();
}

// Calls body(context, task). Tasks run side by side if there are enough of them, and else each has
// all threads.
template <class Body>
void share_out(const Context& context, int64_t tasks, double cycles_each, bool one_by_one,
               const Body& body) {
  const bool is_shared = !one_by_one && tasks >= context.threads;
  Context inner = context;
  if (is_shared) inner.threads = 1;
  parallel_for(threads_for(context, cycles_each * static_cast<double>(tasks))
                   .at_most(is_shared ? kMaxThreads : 1),
               tasks, [&](int64_t task, int) { body(inner, task); });
}

void solve_from(const Context& context, const Request& request, const Solver& solver,
                const Sides& sides, int64_t number, int64_t first, int64_t order) {
  // A wide block takes fewer passes over the factors, and a narrow one less memory.
  constexpr int64_t kLargestBlock = 1 << 22;
  const int64_t count = sides.each - first;
  if (count == 0) return;
  const int64_t fair = goes_one_by_one(request)
                           ? Block::kWidest
                           : round_up(divide_up(count, context.threads), Block::kLanes);
  const int64_t width =
      std::clamp(std::min(fair, kLargestBlock / order / Block::kLanes * Block::kLanes),
                 Block::kLanes, Block::kWidest);
  share_out(context, divide_up(count, width), 20 * static_cast<double>(order * width),
            goes_one_by_one(request), [&](const Context& inner, int64_t block) {
              SmallVector<Side, Block::kWidest> some;
              for (int64_t j = block * width; j < std::min((block + 1) * width, count); ++j)
                some.push_back(sides.at(number, first + j));
              solver.solve(inner, request, {some.begin(), some.end()});
            });
}

}  // namespace

SquareBatch::SquareBatch(const Call& call, std::shared_ptr<const KnownPattern> known)
    : call_(call),
      a_(call.inputs[0]),
      shape_(a_.logical_shape()),
      order_(shape_.back()),
      known_(std::move(known)) {
  shape_.resize(shape_.size() - 2);
  count_ = order_ == 0 ? 0 : product(shape_);
  patterns_ = a_.is_sparse() && a_.pattern->extents().is_stack() ? shape_.back() : 1;
  if (count_ == 0 || known_ != nullptr) return;
  const int64_t entries = a_.is_sparse() ? a_.pattern->nnz() : saturating_multiply(order_, order_);
  if (std::max(order_, entries) >= INT32_MAX)
    call.input_name(0).bad_value("got ", order_, " rows and ", entries,
                                 " entries, expected fewer than 2^31 - 1 of each");
  known_ = KnownPattern::of(a_);
}

int64_t SquareBatch::first_entry(int64_t number) const {
  return number / patterns_ * a_.pattern->nnz() +
         with_csr(*a_.pattern, [&](const auto& csr) -> int64_t {
           return csr.indptr[number % patterns_ * order_];
         });
}

Loaded SquareBatch::load(const Context& context, int64_t number) const {
  const Structure& structure = known_->structure(context, number % patterns_);
  const int leading = a_.rank() - (a_.is_sparse() ? 1 : 2);
  View own = a_.values().axes(leading, a_.rank());
  own.data = own.as<std::byte>() +
             a_.axes(0, leading).offset_of(number / patterns_) * item_bytes(a_.dtype);
  if (patterns_ > 1) own = own.slice(0, first_entry(number % patterns_), structure.by_rows.nnz());
  Array values(own);
  if (own.dtype != DType::kFloat64 || !own.is_contiguous()) {
    values = Array::dense(DType::kFloat64, own.shape);
    apply_into(values, with_own_kernels(context), id::kAstype, {own},
               AstypeParams{DType::kFloat64});
  }
  const Square square(structure, values.as<double>());
  return {std::move(values), square};
}

void SquareBatch::for_each(bool one_by_one,
                           const std::function<void(const Context&, int64_t)>& body) const {
  // solve_both_ways and the like serve another op's gradient.
  const OpId op = call_.op_id();
  const Where where = {op == id::kSolveBothWays         ? "solve"
                       : op == id::kInverseEntries      ? "logdet"
                       : op == id::kEigenvectorResponse ? "eigsh"
                                                        : call_.op.info.name,
                       "a"};
  std::mutex mutex;
  std::atomic<int64_t> first_bad = count_;
  std::optional<Unsolvable> why;
  const double cycles =
      5000 + 100 * static_cast<double>(known_->pattern().nnz()) / static_cast<double>(patterns_);
  share_out(call_.context, count_, cycles, one_by_one, [&](const Context& context, int64_t number) {
    if (number > first_bad) return;
    try {
      body(context, number);
    } catch (const Unsolvable& found) {
      const std::lock_guard lock(mutex);
      if (number < first_bad) first_bad = number, why = found;
    } catch (const FactorsTooLarge& size) {
      fail(FERRULE_OUT_OF_MEMORY, "out of memory: the factors of 'a' need at least ",
           size.bytes >> 20, " MiB, and the machine has ", size.room >> 20,
           " MiB left; solve's iterative methods, such as 'cg' with the "
           "preconditioner 'amg', need memory only in proportion to the matrix");
    }
  });
  if (why) why->raise(where, shape_, first_bad);
}

std::shared_ptr<const Solvers> SquareBatch::find(const Request& request) const {
  if (request.methods != &kNativeMethods) return nullptr;
  return find_solvers(*known_, [&](const Solvers& kept) {
    bool serves = std::ssize(kept.items) == count_;
    for (int64_t i = 0; serves && i < count_; ++i)
      serves = kept.items[static_cast<size_t>(i)]->serves(call_.context,
                                                          load(call_.context, i).square, request);
    return serves;
  });
}

std::shared_ptr<const Solvers> SquareBatch::make(const Request& request, const Sides& sides,
                                                 const Use& use, int64_t most_bytes) const {
  require_memory(saturating_multiply(count_, sizeof(void*)));
  auto made = std::make_shared<Solvers>();
  made->known = known_;
  made->items.resize(static_cast<size_t>(count_));
  std::atomic<int64_t> bytes = 0;
  for_each(goes_one_by_one(request), [&](const Context& context, int64_t number) {
    SmallVector<Side, System::kFirstSides> first;
    // PARDISO's bits depend on which sides go together, and must be the same with a plan.
    while (!goes_one_by_one(request) && first.size() < std::min(sides.each, System::kFirstSides) &&
           !sides.at(number, first.size()).transposed)
      first.push_back(sides.at(number, first.size()));
    std::unique_ptr<const Solver> solver;
    if (const Loaded a = load(context, number); request.is_direct()) {
      solver = std::make_unique<System>(context, a.square, request,
                                        std::span(first.begin(), first.end()));
    } else {
      solver = std::make_unique<Iteration>(context, a.square, request);
    }
    solve_from(context, request, *solver, sides, number, first.size(), order_);
    if (use) use(context, number, *solver);
    bytes += solver->bytes();
    if (bytes <= most_bytes) made->items[static_cast<size_t>(number)] = std::move(solver);
  });
  made->bytes = bytes;
  return bytes <= most_bytes ? made : nullptr;
}

std::shared_ptr<const Solvers> SquareBatch::bind(const Request& request) const {
  if (auto found = find(request)) return found;
  return make(request, {}, {}, INT64_MAX);
}

void SquareBatch::solve(const Request& request, const Solvers* bound, const Sides& sides,
                        const Use& use) const {
  const std::shared_ptr<const Solvers> found = bound == nullptr ? find(request) : nullptr;
  if (const Solvers* ready = bound != nullptr ? bound : found.get()) {
    return for_each(goes_one_by_one(request), [&](const Context& context, int64_t number) {
      const Solver& solver = *ready->items[static_cast<size_t>(number)];
      solve_from(context, request, solver, sides, number, 0, order_);
      if (use) use(context, number, solver);
    });
  }
  const int64_t most_bytes = request.methods == &kNativeMethods ? most_bytes_kept(count_) : 0;
  if (most_bytes > 0) make_room(*known_);
  if (auto made = make(request, sides, use, most_bytes)) keep(std::move(made));
}

}  // namespace ferrule::impl::solver
