// The C++ API and the C ABI on the tested back end's device. tests/gpu has the rest.
#include <thread>

#include "ops/tested_backend.h"
#include "support/failure.h"

namespace ferrule::test {
namespace {

class Devices : public testing::Test {
 protected:
  void SetUp() override {
    if (tested_device().is_host()) GTEST_SKIP() << "FERRULE_TEST_BACKEND names no GPU";
  }

  static Tensor there(const Shape& shape, const Numbers& elements) {
    return to_device(dense(shape, elements, DType::kFloat32), tested_device());
  }
  static Numbers back(const Tensor& tensor) { return elements_of(to_host(tensor)); }
};

TEST_F(Devices, ViewsShareMemoryAndOnlyToHostReadsIt) {
  const Tensor x = there({2, 3}, {1, 2, 3, 4, 5, 6});
  const Tensor corner = x.permute({1, 0}).flip(0).slice(0, 0, 2);
  EXPECT_EQ(back(corner), (Numbers{3, 6, 2, 5}));
  op::negative(corner).into(corner);
  EXPECT_EQ(back(x), (Numbers{1, -2, -3, 4, -5, -6}));
  EXPECT_EQ(to_device(x, x.device()).descriptor().data, x.descriptor().data);
  EXPECT_BAD_VALUE(x.data<float>(), "to_host");
  EXPECT_BAD_VALUE(x.to_vector<float>(), "to_host");
  EXPECT_BAD_VALUE(sum(x).item<float>(), "to_host");
}

TEST_F(Devices, ATransferFillsTheCallersOutputInItsLayout) {
  const Tensor x = there({2, 3}, {1, 2, 3, 4, 5, 6});
  const auto transfer = [&](const Tensor& out) {
    ferrule_tensor place = out.descriptor();
    detail::check(ferrule_transfer(nullptr, &x.descriptor(), FERRULE_CPU, 0, &place));
  };
  const Tensor buffer = filled({3, 2}, 0, DType::kFloat32);
  transfer(buffer.permute({1, 0}));
  EXPECT_EQ(elements_of(buffer), (Numbers{1, 4, 2, 5, 3, 6}));
  EXPECT_BAD_VALUE(transfer(filled({2, 6}, 0, DType::kFloat32).slice(1, 0, 3)), "expected no gaps");
  EXPECT_BAD_VALUE(transfer(buffer), "got shape [3, 2], expected [2, 3]");
  EXPECT_BAD_VALUE(transfer(x), "expected one on ");
}

// Each thread has a stream of its own, and none of them waits.
TEST_F(Devices, TensorsAndTheirMemoryPassBetweenThreadsInOrder) {
  constexpr int kSteps = 40;
  const Tensor counts = to_device(filled({1 << 18}, 0, DType::kFloat32), tested_device());
  std::atomic<int> turn{0};
  const auto work = [&](int first) {
    for (int step = first; step < kSteps; step += 2) {
      for (int seen = 0; (seen = turn) != step;) turn.wait(seen);
      op::copy(add(counts, 1)).into(counts);
      ++turn;
      turn.notify_all();
    }
  };
  std::thread other(work, 1);
  work(0);
  other.join();
  EXPECT_EQ(back(min(counts)), Numbers{kSteps});
  EXPECT_EQ(back(max(counts)), Numbers{kSteps});
}

TEST_F(Devices, AnIndexOutOfRangeIsReportedOnceAndTouchesNothing) {
  const Tensor x = there({3}, {1, 2, 3});
  const Tensor far = to_device(indices({0, 1 << 30}), x.device());
  const auto [taken, pullback] = vjp(op::take(x, far));
  const Tensor gradient = pullback(taken)[0];
  EXPECT_BAD_VALUE(synchronize(x.device()), "take: argument 'indices': got index 1073741824");
  EXPECT_EQ(back(gradient), (Numbers{1, 0, 0}));
}

}  // namespace
}  // namespace ferrule::test
