#include "core/overlap.h"

#include <gtest/gtest.h>

#include <bitset>

#include "support/random.h"

namespace ferrule::impl {
namespace {

constexpr size_t kBytes = 2048;

View random_view(test::Random& random, char* memory) {
  View view;
  view.dtype = random.below(2) == 0 ? DType::kFloat32 : DType::kFloat64;
  view.data = memory + kBytes / 2 + random.below(12) * item_bytes(view.dtype);
  for (int64_t axis = random.below(4); axis > 0; --axis) {
    view.shape.push_back(random.below(5));
    view.strides.push_back(random.below(19) - 9);
  }
  return view;
}

std::bitset<kBytes> bytes_of(const View& view, const char* memory) {
  std::bitset<kBytes> used;
  const int64_t size = item_bytes(view.dtype);
  for (int64_t i = 0; i < view.size() * size; ++i) {
    used.set(view.as<char>() - memory + view.offset_of(i / size) * size + i % size);
  }
  return used;
}

TEST(Overlap, AgreesWithListingEveryByte) {
  alignas(8) char memory[kBytes];
  test::Random random;
  for (int trial = 0; trial < 20'000; ++trial) {
    const View a = random_view(random, memory);
    const View b = random_view(random, memory);
    const auto used = bytes_of(a, memory);
    const bool shared = (used & bytes_of(b, memory)).any();
    ASSERT_TRUE(overlaps_itself(a) || overlaps(a, b) == shared) << "trial " << trial;
    ASSERT_TRUE(addresses(a).meets(addresses(b)) || !shared) << "trial " << trial;
    ASSERT_EQ(overlaps_itself(a),
              static_cast<int64_t>(used.count()) < a.size() * item_bytes(a.dtype))
        << "trial " << trial;
  }
}

}  // namespace
}  // namespace ferrule::impl
