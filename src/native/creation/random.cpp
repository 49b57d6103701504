// The random ops make the bits of a block of elements, and then the elements, in plain loops that
// the compiler vectorises for each instruction set.
#include "ops/creation/random.h"
#include "core/threads.h"
#include "generated/random.h"
#include "native/elementwise/formula.h"
#include "native/targets.h"
#include "ops/formulas.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/creation/random.cpp"
#include <hwy/foreach_target.h>

#include "native/elementwise/functions-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

constexpr int64_t kBlock = 256;

// formula::random_bits of consecutive positions, in two words each.
struct Block {
  HWY_FLATTEN Block(uint64_t seed, int64_t first, int64_t size) : position(first), count(size) {
    const auto start = static_cast<uint32_t>(first);
    const auto upper = static_cast<uint32_t>(first >> 32);
    for (uint32_t i = 0, end = static_cast<uint32_t>(round_up(size, 16)); i < end; ++i) {
      uint32_t own_low = start + i;
      uint32_t own_high = upper + (own_low < start ? 1 : 0);
      formula::threefry(static_cast<uint32_t>(seed), static_cast<uint32_t>(seed >> 32), &own_low,
                        &own_high);
      low[i] = own_low;
      high[i] = own_high;
    }
  }

  // formula::fraction_of with the digits of T.
  template <class T>
  T fraction(int64_t i) const {
    const T first = static_cast<T>(static_cast<int32_t>(high[i] >> 8)) * T{0x1p-24};
    if constexpr (sizeof(T) == 4) return first;
    return first +
           static_cast<T>(static_cast<int32_t>((high[i] & 0xff) << 21 | low[i] >> 11)) * T{0x1p-53};
  }

  int64_t position;
  int64_t count;
  uint32_t low[kBlock];
  uint32_t high[kBlock];
};

template <class T>
void uniform(const Draws& d, const Block& block, const void*, void* result) {
  T* HWY_RESTRICT to = static_cast<T*>(result);
  const auto [offset, scale, least, most] =
      std::array{static_cast<T>(d.offset), static_cast<T>(d.scale), static_cast<T>(d.least),
                 static_cast<T>(d.most)};
  for (int64_t i = 0; i < block.count; ++i) {
    const T drawn = offset + scale * block.fraction<T>(i);
    const T raised = drawn < least ? least : drawn;
    to[i] = raised > most ? most : raised;
  }
}

template <class T>
void normal(const Draws& draws, const Block& block, const void*, void* result) {
  T chances[kBlock];
  T turns[kBlock];
  for (int64_t i = 0; i < block.count; ++i) {
    chances[i] =
        static_cast<T>(static_cast<int32_t>(block.high[i] >> 16)) * T{0x1p-16} +
        (static_cast<T>(static_cast<int32_t>(block.high[i] & 0xffff)) + T{0.5}) * T{0x1p-32};
    turns[i] =
        static_cast<T>(static_cast<int32_t>(block.low[i])) * (std::numbers::pi_v<T> * T{0x1p-31});
  }
  const Tag<T> d;
  for (int64_t i = 0; i < block.count; i += lane_count(d)) {
    const int64_t left = block.count - i;
    const auto radius =
        hn::Sqrt(hn::Mul(all(d, -2), math::log(d, load_some(d, chances + i, left))));
    const auto drawn = hn::Mul(radius, math::cos(d, load_some(d, turns + i, left)));
    store_some(hn::MulAdd(drawn, all(d, draws.scale), all(d, draws.offset)), d,
               static_cast<T*>(result) + i, left);
  }
}

template <class T>
HWY_FLATTEN void randint(const Draws& given, const Block& block, const void*, void* result) {
  const Draws d = given;
  T* HWY_RESTRICT to = static_cast<T*>(result);
  const auto draw = [&](auto width) {
    for (int64_t i = 0; i < block.count; ++i)
      to[i] = static_cast<T>(formula::randint_of(uint64_t{block.high[i]} << 32 | block.low[i],
                                                 d.seed, static_cast<uint64_t>(block.position + i),
                                                 d.low, width));
  };
  d.width >> 32 == 0 ? draw(static_cast<uint32_t>(d.width)) : draw(d.width);
}

template <class T>
void bernoulli(const Draws&, const Block& block, const void* chances, void* result) {
  T* to = static_cast<T*>(result);
  for (int64_t i = 0; i < block.count; ++i)
    to[i] = block.fraction<T>(i) < static_cast<const T*>(chances)[i] ? 1 : 0;
}

void draw(const Call& call) {
  const Draws draws = draws_of(call);
  const bool has_chances = call.is(id::kBernoulli);
  const DType lane = computed_as(has_chances ? call.dtype : call.result.dtype);
  const bool is_wide = item_bytes(lane) == 8;
  auto* write = is_wide ? uniform<double> : uniform<float>;
  if (call.is(id::kNormal)) write = is_wide ? normal<double> : normal<float>;
  if (call.is(id::kRandint)) write = is_wide ? randint<uint64_t> : randint<uint32_t>;
  if (has_chances) write = is_wide ? bernoulli<double> : bernoulli<float>;
  ElementwiseLoop loop(call.context, call.result.shape);
  if (has_chances) loop.add(call.inputs[0], ElementwiseLoop::kRead, lane);
  loop.add(call.result, ElementwiseLoop::kWrite, lane);
  loop.run(4, ElementwiseLoop::Order::kRowMajor, [&](const Run& run) {
    for (int64_t done = 0; done < run.count; done += kBlock) {
      const int64_t offset = done * item_bytes(lane);
      write(draws, Block(draws.seed, run.position + done, std::min(kBlock, run.count - done)),
            run.operand<char>(0) + offset, run.operand<char>(has_chances ? 1 : 0) + offset);
    }
  });
}

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {

namespace {

constexpr Kernel kDraw = {
    .run = FERRULE_RUN_FOR_ISA(draw), .any_result_strides = true, .takes_halves = true};

void count_trials(const Call& call) {
  const int64_t rows = call.result.size() / call.result.shape.back();
  const Threads threads =
      threads_for(call.context, 4 * static_cast<double>(call.result.size() + 100 * rows));
  parallel_ranges(threads, rows,
                  [&](int64_t begin, int64_t end, int) { draw_counts(call, begin, end); });
}

}  // namespace

const Kernel native::uniform = kDraw;
const Kernel native::normal = kDraw;
const Kernel native::randint = kDraw;
const Kernel native::bernoulli = kDraw;
const Kernel native::multinomial = {.run = count_trials};

}  // namespace ferrule::impl
#endif
