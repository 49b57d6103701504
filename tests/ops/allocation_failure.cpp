// Fails the first allocation of a call, then the second, until it succeeds. Without its cache, the
// library takes all blocks below 2 MiB from operator new, which this file replaces.
#include <atomic>
#include <cstdlib>
#include <new>
#include <random>

#include "ops/compare.h"
#include "ops/evaluate.h"
#include "support/failure.h"
#include "support/programs.h"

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

// Refuses the allocations numbered `first` to `last`, and returns whether `work` got that far. If
// it failed, `check_after` runs.
bool survives(int64_t first, int64_t last, const std::function<void()>& work,
              const std::function<void()>& check_after) {
  ferrule_status status = FERRULE_OK;
  attempts = 0;
  first_refused = first;
  last_refused = last;
  counting = true;
  try {
    work();
  } catch (const Error& error) {
    status = error.status();
  } catch (const std::bad_alloc&) {  // From the inline C++ API.
    status = FERRULE_OUT_OF_MEMORY;
  }
  counting = false;
  const bool reached = attempts > first;
  if (status != FERRULE_OK) {
    EXPECT_TRUE(reached && status == FERRULE_OUT_OF_MEMORY) << ferrule_last_error();
    check_after();
  }
  return reached;
}

// Calls attempt(0), attempt(1) and so on while it returns true. None may leak.
void for_each_allocation(const std::function<bool(int64_t)>& attempt) {
  bool reached = true;
  for (int64_t first = 0; reached && !testing::Test::HasFailure(); ++first) {
    const int64_t live_before = live_blocks;
    reached = attempt(first);
    EXPECT_EQ(live_blocks, live_before) << "a leak after allocation " << first;
  }
}

// Refusing two defeats the library's second try, and leaves memory to describe the error.
void fail_each_allocation(const std::function<void()>& work,
                          const std::function<void()>& check_after) {
  for_each_allocation([&](int64_t first) { return survives(first, first + 1, work, check_after); });
  for_each_allocation([&](int64_t first) { return survives(first, INT64_MAX, work, check_after); });
}

void check_failures(const Case& c, const char* backend) {
  const Setup setup{.context = {.threads = 2, .backends = backend}, .dtype = c.dtypes[0]};
  // This also makes what the library keeps for good, such as its pool.
  const Arguments arguments(c, setup);
  const Outputs expected = arguments.evaluate(arguments.call());
  const bool updates_all = c.op->id == FERRULE_OP_CLIP_GRAD_NORM;
  std::vector<Planning> ways = {std::nullopt,
                                std::vector<int>(c.inputs.size() == 2 && !updates_all ? 1 : 0, 1)};
  if (c.inputs.size() == 2 && c.inputs[0].pattern && !c.inputs[1].pattern)
    ways.emplace_back(std::vector{0});
  const auto cotangent = [&] {
    return has_gradients(c, setup.dtype) && is_floating(arguments.result_dtype())
               ? tensor_of(c.cotangent, arguments.result_dtype())
               : Tensor();
  };
  for (const Planning& planned : ways) {
    for_each_allocation([&](int64_t first) {
      const Arguments fresh(c, setup);
      const Call call = fresh.call();
      const Tensor given = cotangent();
      return survives(
          first, planned ? INT64_MAX : first + 1, [&] { exercise(call, given, planned); },
          [&] {
            // The C++ API takes over the norm after the gradients were scaled.
            const bool has_run =
                updates_all && elements_of(fresh.tensors()[0]) == expected[1].elements;
            if (!has_run) {
              EXPECT_TRUE(same_bits(fresh.evaluate(call), expected)) << backend << first;
            }
            for (size_t i = 0; has_run && i < c.inputs.size(); ++i)
              EXPECT_EQ(elements_of(fresh.tensors()[i]), expected[i + 1].elements)
                  << backend << first;
          });
    });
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
  in_new_process({{"FERRULE_CACHE_MB", "0"}}, [] {
    Random random;
    const Data general = random.sparse(banded(3, 1));
    Data definite = general;
    definite.elements = {2, -1, -1, 2, -1, -1, 2};
    for (const Data& a : {general, definite}) {
      const Data b = random.dense({3, 2});
      for (const std::string& backend : backends(FERRULE_OP_SOLVE)) {
        if (backend != "native" && backend != "eigen") continue;
        check_failures({detail::find_op(FERRULE_OP_SOLVE), {a, b}, {}, {DType::kFloat64}, b},
                       backend.c_str());
      }
    }
  });
}

TEST(AllocationFailure, MakingASparseMatrixReportsItAndLeaksNothing) {
  in_new_process({{"FERRULE_CACHE_MB", "0"}}, [] {
    const Tensor values = vector({1, 2, 4, 5});
    const Tensor columns = indices({2, 0, 2, 1});
    const Tensor indptr = vector({0, 3, 4}, DType::kInt64);
    const auto make = [&] { return Tensor::csr(values, columns, indptr, {2, 3}); };
    const auto check = [&] { EXPECT_EQ(elements_of(make()), (Numbers{2, 5, 5})); };
    check();
    fail_each_allocation(make, check);
  });
}

TEST(AllocationFailure, ProgramsReportItLeakNothingAndStayUsable) {
  in_new_process({{"FERRULE_CACHE_MB", "0"}}, [] {
    for (uint64_t seed = 0; seed < 6; ++seed) {
      const RandomProgram program{.seed = seed, .steps = 6, .has_effects = false};
      Tensor memory;
      const Tensors arguments = program.arguments(0, memory);
      const Function gradient = grad([&](const Tensors& given) { return sum(program(given)[0]); });
      const Compiled kept = compile(gradient, {1});
      const Numbers expected = elements_of(kept(arguments)[0]);
      const auto check = [&] { EXPECT_EQ(elements_of(kept(arguments)[0]), expected); };
      const auto each_way = [&] {
        seed % 3 == 0   ? compile(gradient, {1})(arguments)
        : seed % 3 == 1 ? vjp(gradient, arguments).second(arguments[0])
                        : jvp(program, arguments, {arguments[1], {}, {}, {}, {}, {}}).second;
      };
      fail_each_allocation(each_way, check);
      // A run that fails before it has a frame leaves the program as it was.
      fail_each_allocation([&] { kept(arguments); }, check);
    }
  });
}

// The old file stays, and no other does.
void check_file_failures(const std::filesystem::path& path, const Tensor& tensor) {
  const auto check = [&] {
    EXPECT_EQ(elements_of(read(path)), elements_of(tensor)) << path;
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(path.parent_path()), {}), 1);
  };
  write(path, tensor);
  check();
  fail_each_allocation([&] { write(path, tensor); }, check);
  fail_each_allocation([&] { read(path); }, check);
  fail_each_allocation([&] { read(path, DType::kFloat32); }, check);
  remove(path);
}

TEST(AllocationFailure, FilesReportItLeakNothingAndStayWhole) {
  in_new_process({{"FERRULE_CACHE_MB", "0"}, {"FERRULE_NUM_THREADS", "2"}}, [] {
    const auto folder =
        std::filesystem::temp_directory_path() / std::to_string(std::random_device()());
    create_directories(folder);
    Random random;
    const Tensor sparse = tensor_of(random.sparse(random.power_law(30)));
    check_file_failures(folder / "a.npy", tensor_of(random.dense({5, 7})).flip(0));
    check_file_failures(folder / "a.mtx", sparse);
    if (FERRULE_HAS_ZLIB != 0) check_file_failures(folder / "a.mtx.gz", sparse);
    check_file_failures(folder / "threaded.mtx", tensor_of(random.dense({200, 150})));
    remove_all(folder);
  });
}

}  // namespace
}  // namespace ferrule::test
