// The hook that stops a call. Polls follow estimates of work, so they are counted and not timed.
#include <gtest/gtest.h>

#include "support/data.h"
#include "support/failure.h"

namespace ferrule::test {
namespace {

constexpr int64_t kMany = 1 << 22;

Tensor ones(const Shape& shape) {
  return copy(filled({1}, 1, DType::kFloat32).broadcast_to(shape));
}

// `count` entries, each in a column of its own, and in descending order.
std::array<Tensor, 3> triplets(int64_t rows, int64_t count) {
  std::vector<int32_t> down(static_cast<size_t>(count));
  std::vector<int32_t> across(down.size());
  for (int64_t i = 0; i < count; ++i) {
    down[static_cast<size_t>(i)] = static_cast<int32_t>(i % rows);
    across[static_cast<size_t>(i)] = static_cast<int32_t>(count - 1 - i);
  }
  return {copy(Tensor::view(std::span(down), {count})),
          copy(Tensor::view(std::span(across), {count})), ones({count})};
}

// Calls of 10^7 cycles or more, in the shapes that leave the least to divide among tasks.
std::vector<Call> long_calls() {
  const Tensor line = ones({kMany});
  const Tensor square = ones({1024, 1024});
  const Tensor image = ones({1, 32, 256, 256});
  const Tensor tokens = ones({2048, 64});
  const auto [rows, cols, values] = triplets(1, kMany);
  const Call sorting = op::coo_to_csr(rows, cols, values, {1, kMany});
  const Tensor row = sorting.run();
  const Tensor full = from_dense(ones({300, 300}));
  return {op::digamma(line),
          op::softmax(line),
          op::layer_norm(line),
          op::topk(line, kMany / 4),
          op::scatter_add(line, cols, line, {.axis = 0}),
          op::matmul(square, square),
          op::linear(square, square),
          op::attention(tokens, tokens, tokens),
          op::conv2d(image, ones({32, 32, 3, 3})),
          op::conv2d(image, ones({32, 32, 5, 5})),
          op::max_pool2d(image, {9}, {.stride = Shape{1}}),
          sorting,
          op::sum(row, {.axis = 0}),
          op::spmm(row, line, {.reduce = "max"}),
          op::matmul(full, from_dense(ones({300, 3000})))};
}

Call with_hook(const Call& call, int threads, std::function<bool()> hook,
               const char* backend = "native") {
  return call.with({.threads = threads, .backends = backend, .interrupt = std::move(hook)});
}

TEST(Interrupts, ALongCallAsksOftenAndStopsWhenToldAndTheNextIsWhole) {
  for (int number = 0; const Call& call : long_calls()) {
    SCOPED_TRACE(number++);
    const Numbers expected = elements_of(call.run());
    int polls = 0;
    with_hook(call, 1, [&] { return ++polls < 0; }).run();
    EXPECT_GE(polls, 4);
    for (const int last : {1, polls / 2}) {
      int asked = 0;
      const Call stopped = with_hook(call, 1, [&] { return ++asked == last; });
      EXPECT_ERROR(FERRULE_INTERRUPTED, stopped.run(), "interrupted");
      EXPECT_EQ(asked, last);
    }
    // On a busy machine, the workers may finish before the caller gets to ask.
    int asked = 0;
    const Call shared = with_hook(call, 3, [&] { return ++asked > 0; });
    const bool has_stopped(fails(FERRULE_INTERRUPTED, "interrupted", [&] { shared.run(); }));
    EXPECT_EQ(asked, has_stopped ? 1 : 0);
    EXPECT_EQ(elements_of(call.run()), expected);
  }
}

TEST(Interrupts, PollsKeepPaceWithTheWork) {
  for (const char* backend : {"native", "reference"}) {
    const auto polls_of = [&](int64_t depth) {
      int polls = 0;
      const int64_t side = backend == std::string("native") ? 512 : 32;
      const Call call = op::matmul(ones({side, depth}), ones({depth, side}));
      with_hook(call, 1, [&] { return ++polls < 0; }, backend).run();
      return polls;
    };
    EXPECT_GT(polls_of(8192), 4 * polls_of(1024)) << backend;
  }
}

TEST(Interrupts, TheHookIsNotReadFromAContextThatEndsBeforeIt) {
  int polls = 0;
  const Context with_one = {.threads = 1, .interrupt = [&] { return ++polls > 0; }};
  ferrule_context context = with_one.descriptor();
  const Tensor x = ones({kMany});
  const Tensor y = ones({kMany});
  const ferrule_tensor* input = &x.descriptor();
  auto* output = const_cast<ferrule_tensor*>(&y.descriptor());
  auto call = detail::sized<ferrule_call>();
  call.op = FERRULE_OP_DIGAMMA;
  call.context = &context;
  call.inputs = &input;
  call.outputs = &output;
  call.input_count = call.output_count = 1;
  EXPECT_EQ(ferrule_run(&call), FERRULE_INTERRUPTED);
  context.struct_size = offsetof(ferrule_context, host_threads);  // As in release 0.1.0.
  EXPECT_EQ(ferrule_run(&call), FERRULE_OK);
  EXPECT_EQ(polls, 1);
}

TEST(Interrupts, AShortCallNeverAsks) {
  int polls = 0;
  with_hook(op::exp(ones({1000})), 2, [&] { return ++polls < 0; }).run();
  EXPECT_EQ(polls, 0);
}

TEST(Interrupts, AGradientStopsAndCanBeTakenAgain) {
  const Tensor tokens = ones({2048, 64});
  bool is_to_stop = false;
  const Pullback pullback =
      vjp(with_hook(op::attention(tokens, tokens, tokens), 1, [&] { return is_to_stop; })).second;
  const Numbers expected = elements_of(pullback(tokens)[2]);
  is_to_stop = true;
  EXPECT_ERROR(FERRULE_INTERRUPTED, pullback(tokens), "interrupted");
  is_to_stop = false;
  EXPECT_EQ(elements_of(pullback(tokens)[2]), expected);
}

TEST(Interrupts, AnInputIsNeverLeftHalfWritten) {
  const Tensor x = ones({kMany});
  with_hook(op::lgamma(x), 2, [] { return true; }).into(x);
  EXPECT_EQ(elements_of(max(x)), Numbers{0});
  with_hook(op::sgd_step(x, ones({kMany}), {.lr = 1}), 2, [] { return true; }).run_all();
  EXPECT_EQ(elements_of(max(x)), Numbers{-1});
}

}  // namespace
}  // namespace ferrule::test
