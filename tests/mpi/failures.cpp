// An error on one rank is the same error on all, and they go on working.
#include <cstdlib>
#include <new>
#include <set>
#include <thread>

#include "mpi/ranks.h"

namespace {

// How many allocations succeed before the one that does not; negative if none fails.
thread_local int64_t allocations_left = -1;

}  // namespace

void* operator new(size_t bytes) {
  if (allocations_left-- != 0) {
    if (void* block = std::malloc(bytes == 0 ? 1 : bytes)) return block;
  }
  throw std::bad_alloc();
}
void* operator new(size_t bytes, const std::nothrow_t&) noexcept try {
  return operator new(bytes);
} catch (const std::bad_alloc&) {
  return nullptr;
}
[[gnu::noinline]] void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, size_t) noexcept { operator delete(block); }

namespace ferrule::test {
namespace {

bool is_last() { return world().rank() == world().size() - 1; }

struct Failures : testing::Test {
  Source source{1};
  Tensor whole = source.sparse(24, 24, 90);
  mpi::Split split = source.split(24);
  mpi::Matrix a = spread(whole, split, {});
  Tensor whole_x = source.dense({24, 3});
  Tensor x = own_rows(whole_x, split);

  void TearDown() override {
    EXPECT_TRUE(is_close(mpi::matmul(a, x), own_rows(matmul(whole, whole_x), split)));
  }
};

TEST_F(Failures, ACallFromAThreadThatMpiForbids) {
  int level = 0;
  MPI_Query_thread(&level);
  if (level > MPI_THREAD_FUNNELED) GTEST_SKIP() << "this MPI grants more than was asked for";
  std::thread([&] { EXPECT_BAD_VALUE(mpi::matmul(a, x), "MPI_THREAD_SERIALIZED"); }).join();
}

TEST_F(Failures, BadArgumentsOnOneRank) {
  const std::string rank = "rank " + std::to_string(world().size() - 1) + ": ";
  const auto on_last = [](const auto& bad, const auto& good) { return is_last() ? bad : good; };
  const Tensor longer = on_last(source.dense({x.dim(0) + 1, 3}), x);
  EXPECT_BAD_VALUE(mpi::matmul(a, longer), (rank + "matmul: argument 'x': got shape").c_str());
  EXPECT_BAD_DTYPE(mpi::matmul(a, on_last(astype(x, DType::kFloat32), x)), "got dtype float32");
  EXPECT_BAD_VALUE(mpi::matmul(a, on_last(Tensor(), x)), "got no tensor");
  EXPECT_BAD_VALUE(mpi::softmax(on_last(a.with_values(source.dense({99})), a)), "got 99 values");
  EXPECT_BAD_VALUE(mpi::matmul_vjp(a, x, longer), "argument 'cotangent'");
  EXPECT_BAD_VALUE(mpi::sddmm(a, x, longer.permute({1, 0})), "argument 'b'");
  EXPECT_BAD_VALUE(mpi::transpose_vjp(a, on_last(mpi::Matrix(), a)), "default-made");
  EXPECT_BAD_VALUE(mpi::Plan(a, x)(longer), (rank + "matmul").c_str());
  EXPECT_BAD_VALUE(mpi::Plan(a, x).into(x, longer), "argument 'out'");
  EXPECT_BAD_VALUE(mpi::SparsePlan(a, a)(a, on_last(mpi::transpose(a), a)), "another pattern");
  EXPECT_BAD_VALUE(mpi::matmul(a, spread(source.sparse(25, 2, 9), source.split(25), {})),
                   "rows split as");
  EXPECT_BAD_VALUE(mpi::matmul(a, mpi::Matrix(mpi::Communicator(MPI_COMM_WORLD), a.rows())),
                   "another Communicator");
  EXPECT_BAD_VALUE(mpi::Matrix(world(), a.rows(), {0, 25}), "numbers that rise from 0 to 24");
  const Tensor index = Tensor::from<int>({is_last() ? 7 : 0});
  EXPECT_BAD_VALUE(mpi::coo_to_csr(world(), index, index, source.dense({1}), {9, 7}),
                   "argument 'cols': got 7");
}

TEST_F(Failures, RanksThatDisagreeAreToldSo) {
  if (world().size() == 1) GTEST_SKIP() << "it takes two to disagree";
  EXPECT_BAD_VALUE(mpi::matmul(a, is_last() ? x.slice(1, 0, 2) : x),
                   "float64 [:, 2], expected matmul of pattern");
  EXPECT_BAD_VALUE(mpi::sum(world(), source.dense({is_last() ? 2 : 1})), "got sum of float64 [2]");
  EXPECT_BAD_VALUE(is_last() ? mpi::softmax(a) : mpi::transpose(a), "got softmax of pattern");
  const mpi::Matrix other = mpi::transpose(a);
  EXPECT_BAD_VALUE(is_last() ? mpi::transpose_vjp(a, other) : mpi::transpose(a),
                   "for its gradient");
  EXPECT_BAD_VALUE(mpi::write(world(), folder() / (is_last() ? "a.npy" : "b.npy"), x),
                   "to \"a.npy\", expected");
  EXPECT_BAD_VALUE(world().together([&] { is_last() ? void() : void(mpi::softmax(a)); }),
                   "the end of together");
  EXPECT_BAD_VALUE(mpi::matmul(is_last() ? other : a, x), "as on rank 0");
  EXPECT_BAD_VALUE(mpi::matmul_vjp(a, x, x, {.first = is_last()}), "for both gradients");
}

TEST_F(Failures, TheCallersOwnErrorReachesAll) {
  for (const int calls_before : {0, 1, 2}) {
    const auto work = [&] {
      for (int call = 0; call <= 2; ++call) {
        if (call == calls_before && is_last()) throw std::runtime_error("my own");
        if (call < 2) world().together([&] { mpi::matmul(a, x); });
      }
    };
    EXPECT_ERROR(FERRULE_INTERNAL_ERROR, world().together(work), ": my own");
  }
}

TEST_F(Failures, AnErrorMayBeCaughtInsideTogether) {
  const auto work = [&] {
    if (is_last()) throw std::runtime_error("my own");
    EXPECT_ERROR(FERRULE_INTERNAL_ERROR, mpi::matmul(a, x), "my own");
    EXPECT_ERROR(FERRULE_INTERNAL_ERROR, world().together([&] { mpi::softmax(a); }), "my own");
  };
  EXPECT_ERROR(FERRULE_INTERNAL_ERROR, world().together(work), "my own");
  const auto rethrows_on_one = [&] {
    try {
      mpi::sum(world(), Tensor());
    } catch (const Error&) {
      if (is_last()) throw;
    }
  };
  EXPECT_BAD_VALUE(world().together(rethrows_on_one), "rank 0: sum: argument 'x'");
}

TEST_F(Failures, EachAllocationOfOneRankFailsInTurn) {
  const auto input = file_with(
      "a.mtx", "%%MatrixMarket matrix coordinate real general\n2 2 3\n1 2 1\n2 1 2\n2 2 3\n");
  const auto output = folder() / "b.mtx";
  const Tensor rows = a.rows();
  const Tensor transposed = x.permute({1, 0});
  const std::function<void()> works[] = {
      [&] { mpi::Communicator{MPI_COMM_WORLD}; },
      [&] { mpi::read_matrix(world(), input); },
      [&] { mpi::write(output, a); },
      [&] { mpi::Plan(a, x)(mpi::matmul(a, x)); },
      [&] { mpi::matmul_vjp(a, x, x); },
      [&] { mpi::sddmm_vjp(a, x, transposed, mpi::sddmm(a, x, transposed)); },
      [&] { mpi::softmax_vjp(a, mpi::transpose(mpi::Matrix(world(), rows))); },
      [&] { mpi::transpose_vjp(a, mpi::softmax(a)); },
      [&] { mpi::SparsePlan(a, a).vjp(a, a, a); },
      [&] { mpi::sum(world(), whole_x); }};
  for (const int victim : std::set{0, world().size() - 1}) {
    for (const auto& work : works) {
      for (int64_t first = 0, is_reached = 1; is_reached != 0; ++first) {
        ferrule_status status = FERRULE_OK;
        allocations_left = world().rank() == victim ? first : -1;
        try {
          work();
        } catch (const Error& error) {
          status = error.status();
        }
        is_reached = world().rank() == victim && allocations_left < 0 ? 1 : 0;
        allocations_left = -1;
        std::array<int64_t, 3> highest = {is_reached, status, -int64_t{status}};
        MPI_Allreduce(MPI_IN_PLACE, highest.data(), 3, MPI_INT64_T, MPI_MAX, MPI_COMM_WORLD);
        is_reached = highest[0];
        ASSERT_EQ(highest[1], -highest[2]) << "work " << &work - works << ", allocation " << first;
        ASSERT_TRUE(highest[1] == FERRULE_OK || (is_reached && highest[1] == FERRULE_OUT_OF_MEMORY))
            << "work " << &work - works << ", allocation " << first << ": status " << status;
      }
    }
  }
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder()), {}), 2);
}

TEST(Communicators, TheCallersIsLeftAlone) {
  MPI_Comm half = MPI_COMM_NULL;
  MPI_Comm_split(MPI_COMM_WORLD, world().rank() % 2, 0, &half);
  int anything = 0;
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Irecv(&anything, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, half, &request);
  const mpi::Communicator ours(half);
  EXPECT_EQ(mpi::sum(ours, Tensor::from<int64_t>({1, 1})).to_vector<int64_t>(),
            std::vector<int64_t>(2, ours.size()));
  int has_come = 0;
  MPI_Test(&request, &has_come, MPI_STATUS_IGNORE);
  EXPECT_EQ(has_come, 0);
  MPI_Cancel(&request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  MPI_Comm_free(&half);
  EXPECT_EQ(mpi::sum(ours, Tensor::from<int64_t>({1})).item<int64_t>(), ours.size());
  EXPECT_BAD_VALUE(mpi::Communicator(MPI_COMM_WORLD, {.threads = is_last() ? -1 : 1}), "'threads'");
  EXPECT_BAD_VALUE(mpi::Communicator{MPI_COMM_NULL}, "MPI_COMM_NULL");
}

TEST(Communicators, RanksDivideTheCores) {
  if (std::getenv("FERRULE_NUM_THREADS") || std::getenv("OMP_NUM_THREADS"))
    GTEST_SKIP() << "they are set";  // NOLINT(concurrency-mt-unsafe)
  int32_t cpus = 0;
  ferrule_cpu_count(&cpus);
  EXPECT_EQ(world().context().threads, std::max(1, cpus / world().size()));
  EXPECT_EQ(mpi::Communicator(MPI_COMM_WORLD).context().threads, world().context().threads);
  EXPECT_EQ(mpi::Communicator(MPI_COMM_WORLD, {.threads = 3}).context().threads, 3);
}

}  // namespace
}  // namespace ferrule::test
