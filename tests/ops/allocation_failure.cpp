// Fails the first allocation of a call, then the second, until it succeeds. Without its cache, the
// library takes all blocks below 2 MiB from operator new, which this file replaces.
#include <atomic>
#include <cstdlib>
#include <new>

#include "ops/compare.h"
#include "ops/evaluate.h"
#include "support/failure.h"

namespace {

std::atomic<bool> counting{false};
std::atomic<int64_t> attempts{0};
std::atomic<int64_t> first_refused{0};
std::atomic<int64_t> last_refused{0};
std::atomic<int64_t> live_blocks{0};

}  // namespace

void* operator new(size_t bytes, const std::nothrow_t&) noexcept {
  if (counting) {
    const int64_t attempt = attempts++;
    if (attempt >= first_refused && attempt <= last_refused) return nullptr;
  }
  live_blocks.fetch_add(1, std::memory_order_relaxed);
  return std::malloc(bytes == 0 ? 1 : bytes);
}

void* operator new(size_t bytes) {
  if (void* block = operator new(bytes, std::nothrow)) return block;
  throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* block) noexcept {
  if (block != nullptr) live_blocks.fetch_sub(1, std::memory_order_relaxed);
  std::free(block);
}

void operator delete(void* block, size_t) noexcept { operator delete(block); }

namespace ferrule::test {
namespace {

// No plan, or one with these constant inputs.
using Planning = std::optional<std::vector<int>>;

// Runs the call and takes its gradients.
void exercise(const Call& call, const Tensor& cotangent, const Planning& planned) {
  std::optional<Call> chosen = call;
  if (planned) {
    std::vector<Tensor> others(call.inputs().begin(), call.inputs().end());
    if (!planned->empty()) others.erase(others.begin() + planned->front());
    chosen = Plan(call, *planned)(others);
  }
  const Tensor result = chosen->run();
  if (cotangent) Pullback(*chosen, result, std::nullopt)(cotangent);
}

// Refuses the allocations numbered `first` to `last`, and returns whether the call got that far.
bool survives(const Case& c, const Setup& setup, const Planning& planned, const Tensor& cotangent,
              const Outputs& expected, int64_t first, int64_t last) {
  const Arguments arguments(c, setup);
  const Call call = arguments.call();
  ferrule_status status = FERRULE_OK;
  attempts = 0;
  first_refused = first;
  last_refused = last;
  counting = true;
  try {
    exercise(call, cotangent, planned);
  } catch (const Error& error) {
    status = error.status();
  } catch (const std::bad_alloc&) {  // From the inline C++ API.
    status = FERRULE_OUT_OF_MEMORY;
  }
  counting = false;
  const bool reached = attempts > first;
  if (status != FERRULE_OK) {
    EXPECT_TRUE(reached && status == FERRULE_OUT_OF_MEMORY) << ferrule_last_error();
    EXPECT_TRUE(same_bits(arguments.evaluate(call), expected)) << "after allocation " << first;
  }
  return reached;
}

void check_failures(const Case& c, const char* backend) {
  const Setup setup{.context = {.threads = 2, .backends = backend}, .dtype = c.dtypes[0]};
  // This also makes what the library keeps for good, such as its pool.
  const Arguments arguments(c, setup);
  const Outputs expected = arguments.evaluate(arguments.call());
  std::vector<Planning> ways = {std::nullopt, std::vector<int>(c.inputs.size() == 2 ? 1 : 0, 1)};
  if (c.inputs.size() == 2 && c.inputs[0].pattern && !c.inputs[1].pattern)
    ways.emplace_back(std::vector{0});
  const auto cotangent = [&] {
    return has_gradients(c, setup.dtype) && is_floating(arguments.result_dtype())
               ? tensor_of(c.cotangent, arguments.result_dtype())
               : Tensor();
  };
  for (const Planning& planned : ways) {
    bool reached = true;
    for (int64_t first = 0; reached && !testing::Test::HasFailure(); ++first) {
      const int64_t live_before = live_blocks;
      // Refusing two defeats the library's second try, and leaves memory to describe the error.
      reached = survives(c, setup, planned, cotangent(), expected, first,
                         planned ? INT64_MAX : first + 1);
      EXPECT_EQ(live_blocks, live_before) << backend << " leaks after allocation " << first;
    }
  }
}

// Cases 0, 1, 2, 4, 8 and so on of each group.
void check_groups(const char* backend, size_t most_elements) {
  for (const Group* group : groups()) {
    uint64_t number = 0;
    group->for_each_case(
        [&](const Case& c) {
          if (std::popcount(number++) <= 1) check_failures(c, backend);
        },
        most_elements);
  }
}

TEST(AllocationFailure, NativeReportsItLeaksNothingAndStaysUsable) {
  in_new_process({{"FERRULE_CACHE_MB", "0"}}, [] { check_groups("native", 12'000); });
}

// The reference allocates for each row or entry, so it gets the smallest cases.
TEST(AllocationFailure, ReferenceReportsItLeaksNothingAndStaysUsable) {
  in_new_process({{"FERRULE_CACHE_MB", "0"}}, [] { check_groups("reference", 100); });
}

// Eigen's dense arrays come from malloc; tests/solve runs those out of memory.
TEST(AllocationFailure, SolveReportsItLeaksNothingAndStaysUsable) {
  if (ferrule_check_backend("eigen", 0) != FERRULE_OK) GTEST_SKIP() << ferrule_last_error();
  in_new_process({{"FERRULE_CACHE_MB", "0"}}, [] {
    Random random;
    const Data general = random.sparse(banded(3, 1));
    Data definite = general;
    definite.elements = {2, -1, -1, 2, -1, -1, 2};
    for (const Data& a : {general, definite}) {
      const Data b = random.dense({3, 2});
      check_failures({find_op(FERRULE_OP_SOLVE), {a, b}, {}, {DType::kFloat64}, b}, "eigen");
    }
  });
}

}  // namespace
}  // namespace ferrule::test
