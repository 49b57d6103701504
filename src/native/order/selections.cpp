// nonzero counts in blocks of the flattened tensor, and then writes each block's indices.
// Workspace: a byte for each element, unless the input is contiguous bools.
#include <cstring>
#include <numeric>
#include "core/threads.h"
#include "generated/binary.h"
#include "generated/order.h"
#include "generated/reductions.h"
#include "native/movement/copy.h"
#include "ops/rules.h"

namespace ferrule::impl {
namespace {

constexpr int64_t kBlock = 4096;

struct Counted {
  Array flags;
  Buffer<int64_t> starts;  // For each block, and then the total.
};

void count_blocks(Call& call) {
  const Context context = with_own_kernels(call.context);
  const View& a = call.inputs[0];
  const auto counted = std::make_shared<Counted>();
  if (item_bytes(a.dtype) == 1) {
    counted->flags = contiguous(context, a);
  } else {
    counted->flags = Array::dense(DType::kBool, a.shape);
    apply_into(counted->flags, context, id::kNotEqual, {a, scalar(a.dtype, 0)});
  }
  const int64_t whole = a.size() / kBlock;
  const Buffer<int64_t>& starts = counted->starts = Buffer<int64_t>(whole + 2);
  const auto count = [&](int64_t first, int64_t blocks, int64_t size) {
    apply_into(View::row_major(&starts[first + 1], DType::kInt64, {blocks}), context,
               id::kCountNonzero,
               {View::row_major(counted->flags.as<char>() + first * kBlock, DType::kUint8,
                                {blocks, size})},
               ReductionParams{.axis = 1});
  };
  if (whole > 0) count(0, whole, kBlock);
  count(whole, 1, a.size() % kBlock);
  starts[0] = 0;
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  call.returns(DType::kInt64, {a.rank(), starts[whole + 1]});
  call.state = counted;
}

// Returns how many there are.
int64_t find_in_block(const uint8_t* flags, int64_t size, uint16_t* places) {
  int64_t found = 0;
  for (int64_t i = 0; i < size;) {
    const int64_t end = std::min(size, i + 8);
    uint64_t word = 1;
    if (end == i + 8) std::memcpy(&word, flags + i, sizeof word);
    for (; word != 0 && i < end; ++i) {
      places[found] = static_cast<uint16_t>(i);
      found += flags[i] != 0 ? 1 : 0;
    }
    i = end;
  }
  return found;
}

void write_indices(const Call& call) {
  const auto& counted = call.state_as<Counted>();
  const Dims& shape = call.inputs[0].shape;
  const int64_t size = product(shape);
  const int64_t total = call.result.shape[1];
  const int last = shape.size() - 1;
  const Threads threads = threads_for(call.context, static_cast<double>(size + call.result.size()));
  parallel_for(threads, divide_up(size, kBlock), [&](int64_t block, int) {
    uint16_t places[kBlock + 1];
    const int64_t first = block * kBlock;
    // Another thread of the caller's may have changed the flags since they were counted.
    const int64_t count = std::min(
        counted.starts[block + 1] - counted.starts[block],
        find_in_block(counted.flags.as<uint8_t>() + first, std::min(kBlock, size - first), places));
    int64_t* const to = call.result.as<int64_t>() + counted.starts[block];
    // One row of the tensor at a time, in which only the last index changes.
    for (int64_t i = 0, end = 0; i < count; i = end) {
      int64_t row = (first + places[i]) / shape[last];
      const int64_t shift = first - row * shape[last];
      for (end = i; end < count && places[end] + shift < shape[last]; ++end)
        to[last * total + end] = places[end] + shift;
      for (int axis = last; axis-- > 0; row /= shape[axis])
        std::fill(to + axis * total + i, to + axis * total + end, row % shape[axis]);
    }
  });
}

}  // namespace

const Kernel native::nonzero = {
    .prepare = count_blocks, .run = write_indices, .takes_halves = true};
// Nearly all of its work is a call of sort or argsort.
const Kernel native::unique = {.prepare = [](Call& call) { ops::unique.reference.prepare(call); },
                               .run = [](const Call& call) { ops::unique.reference.run(call); },
                               .takes_halves = true};

}  // namespace ferrule::impl
