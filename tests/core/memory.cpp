#include "core/memory.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <sys/mman.h>
#include <unistd.h>
#endif

#include <cstring>
#include <thread>

#include "support/failure.h"
#include "support/random.h"

namespace ferrule::impl {
namespace {

constexpr int64_t kMebibyte = 1 << 20;

// Blocks of 2 MiB and more are mapped, so the system knows whether the cache still holds one.
bool is_mapped(const void* data) {
#ifdef _WIN32
  MEMORY_BASIC_INFORMATION region{};
  return VirtualQuery(data, &region, sizeof region) != 0 && region.State == MEM_COMMIT;
#else
  const auto page = static_cast<uintptr_t>(sysconf(_SC_PAGESIZE));
  const auto start = reinterpret_cast<uintptr_t>(data) / page * page;
  return msync(reinterpret_cast<void*>(start), page, MS_ASYNC) == 0;
#endif
}

void with_cache_of(const char* mebibytes, const std::function<void()>& body) {
  if (test::kSanitized) GTEST_SKIP() << "AddressSanitizer builds have no cache";
  test::in_new_process({{"FERRULE_CACHE_MB", mebibytes}}, body);
}

TEST(Memory, BlocksAreAlignedAndSeparateAtTheEdgesOfSizeClasses) {
  for (int64_t size = 128; size <= 4 * kMebibyte; size *= 2) {
    std::vector<Buffer<char>> blocks;
    for (const int64_t bytes : {int64_t{0}, size - 97, size - 96, size - 95, size, size * 5 / 4}) {
      blocks.emplace_back(bytes, static_cast<char>(blocks.size()));
    }
    for (size_t i = 0; i < blocks.size(); ++i) {
      EXPECT_EQ(reinterpret_cast<uintptr_t>(blocks[i].data()) % 64, 0U);
      EXPECT_EQ(std::ranges::count(blocks[i], static_cast<char>(i)), blocks[i].size());
    }
  }
}

TEST(Memory, SizesThatOverflowAreOutOfMemory) {
  EXPECT_ERROR(FERRULE_OUT_OF_MEMORY, Buffer<double>(int64_t{1} << 61), "out of memory");
  EXPECT_ERROR(FERRULE_OUT_OF_MEMORY, WorkerBuffers<char>(16, int64_t{1} << 60), "out of memory");
}

TEST(Memory, AFreedBlockIsReusedUntilTheCacheIsTrimmed) {
  with_cache_of("64", [] {
    const char* block = Buffer<char>(3 * kMebibyte, 'x').data();
    EXPECT_TRUE(is_mapped(block));
    EXPECT_EQ(Buffer<char>(3 * kMebibyte + 1000)[0], 'x');
    trim_cache();
    EXPECT_FALSE(is_mapped(block));
  });
}

TEST(Memory, TheCacheKeepsToItsBoundAndDropsTheOldestFirst) {
  with_cache_of("10", [] {
    const std::array blocks = {allocate(3 * kMebibyte), allocate(2 * kMebibyte),
                               allocate(4 * kMebibyte), allocate(11 * kMebibyte)};
    for (void* block : blocks) deallocate(block);
    EXPECT_FALSE(is_mapped(blocks[0]));
    EXPECT_TRUE(is_mapped(blocks[1]));
    EXPECT_TRUE(is_mapped(blocks[2]));
    EXPECT_FALSE(is_mapped(blocks[3]));
  });
}

TEST(Memory, ABadBoundIsNamed) {
  with_cache_of("-1", [] { EXPECT_BAD_VALUE(allocate(kMebibyte), "FERRULE_CACHE_MB: got '-1'"); });
}

TEST(Threads, ShareTheCache) {
  std::vector<std::thread> callers;
  for (char mark = 1; mark <= 4; ++mark) {
    callers.emplace_back([mark] {
      test::Random random(mark);
      for (int i = 0; i < 2000; ++i) {
        const Buffer<char> block(random.below(4000), mark);
        if (i % 100 == 0) trim_cache();
        ASSERT_EQ(std::ranges::count(block, mark), block.size());
      }
    });
  }
  for (std::thread& caller : callers) caller.join();
}

}  // namespace
}  // namespace ferrule::impl
