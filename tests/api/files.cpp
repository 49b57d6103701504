// What each platform's file functions must do. tests/files has the formats.
#include <fstream>
#include <random>

#include "support/failure.h"
#include "support/random.h"

namespace ferrule::test {
namespace {

namespace fs = std::filesystem;

class Files : public testing::Test {
 protected:
  void SetUp() override { create_directories(folder); }
  void TearDown() override { remove_all(folder); }

  const fs::path folder = fs::temp_directory_path() / std::to_string(std::random_device()()) +=
      u8" \u00e9\u6f22";
};

TEST_F(Files, EachFormatKeepsEveryBitAndReplacesTheOldFile) {
  Random random;
  const Tensor dense = tensor_of(random.dense({300, 70}));
  const Tensor sparse = tensor_of(random.sparse(random.power_law(300)), DType::kFloat32);
  for (const auto& [name, tensor] :
       {std::pair{"a.npy", dense}, {"a.mtx", dense}, {"b.mtx", sparse}, {"b.mtx.gz", sparse}}) {
    if (FERRULE_HAS_ZLIB == 0 && std::string_view(name).ends_with(".gz")) {
      EXPECT_BAD_VALUE(write(folder / name, tensor), "this build of Ferrule has no zlib");
      continue;
    }
    write(folder / name, filled({1, 1}, 0));
    write(folder / name, tensor);
    const Tensor back = read(folder / name, tensor.dtype());
    EXPECT_EQ(back.shape(), tensor.shape()) << name;
    EXPECT_EQ(elements_of(back), elements_of(tensor)) << name;
  }
  EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 3 + FERRULE_HAS_ZLIB);
}

TEST_F(Files, TextIsReadAsAnyEditorSavesIt) {
  std::ofstream(folder / "a.mtx", std::ios::binary)
      << "%%MatrixMarket matrix array real general\r\n\r\n5 1\r\n+0.1\r\n1D2\r\n-inf\r\n1e-999\r\n"
         "4.9406564584124654e-324\r\n";
  EXPECT_EQ(elements_of(read(folder / "a.mtx")), (Numbers{0.1, 100, -kInf, 0, 0x1p-1074}));
}

// The values of one share, as the C ABI gives them.
Tensor share_of(const fs::path& path, int64_t begin, int64_t end, int64_t total) {
  std::array<ferrule_tensor, 3> arrays;
  arrays.fill(detail::sized<ferrule_tensor>());
  ferrule_file_part part{
      sizeof part, begin, end, total, arrays.data(), &arrays[1], &arrays[2], 0, 0, 0, 0, 0, 0};
  detail::check(ferrule_read_part(nullptr, reinterpret_cast<const char*>(path.u8string().c_str()),
                                  FERRULE_NO_DTYPE, &part));
  ferrule_free(arrays[1].data);
  ferrule_free(arrays[2].data);
  return Tensor::adopt(arrays[0]);
}

TEST_F(Files, SharesAdjoin) {
  Random random;
  const Tensor x = tensor_of(random.dense({20'000}));
  for (const std::string_view name : {"a.npy", "a.mtx", "a.mtx.gz"}) {
    if (FERRULE_HAS_ZLIB == 0 && name.ends_with(".gz")) continue;
    write(folder / name, x);
    std::vector<Tensor> shares;
    for (const auto& [begin, end] : {std::pair(0, 0), {0, 3}, {3, 3}, {3, 4}, {4, 7}, {7, 7}})
      shares.push_back(share_of(folder / name, begin, end, 7));
    EXPECT_EQ(elements_of(concatenate(shares)), elements_of(x)) << name;
    EXPECT_LT(shares[4].size(), 12'000) << name;
  }
  EXPECT_BAD_VALUE(share_of(folder / "a.npy", 2, 1, 3), "got 2 to 1 of 3");
}

TEST_F(Files, RunsOfRowsMustFitTogether) {
  const std::u8string path = (folder / "a.npy").u8string();
  const auto write_runs = [&](int64_t rows, const std::vector<Tensor>& runs) {
    std::span<const Tensor> rest = runs;
    const auto next = [](void* source, const ferrule_tensor** found) -> int32_t {
      auto& left = *static_cast<std::span<const Tensor>*>(source);
      if (left.empty()) return 1;
      if (!left[0]) return 0;
      *found = &std::exchange(left, left.subspan(1))[0].descriptor();
      return 1;
    };
    detail::check(ferrule_write_parts(nullptr, reinterpret_cast<const char*>(path.c_str()), rows, 0,
                                      next, &rest));
  };
  write_runs(3, {vector({1, 2}).flip(0), vector({}), vector({3})});
  EXPECT_BAD_VALUE(write_runs(3, {vector({1, 2})}), "got 2 rows, expected 3");
  EXPECT_BAD_VALUE(write_runs(2, {vector({1}), filled({1, 2}, 0)}), "expected more like");
  EXPECT_BAD_VALUE(write_runs(0, {}), "got no rows");
  EXPECT_ERROR(FERRULE_IO_ERROR, write_runs(2, {vector({1}), Tensor()}), "gave up");
  EXPECT_EQ(elements_of(read(path)), (Numbers{2, 1, 3}));
  EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 1);
}

TEST_F(Files, AFailureNamesItsCause) {
  EXPECT_ERROR(FERRULE_IO_ERROR, read(folder / "none.npy"), "none.npy: cannot open: ");
  EXPECT_ERROR(FERRULE_IO_ERROR, write(folder / "none/a.npy", vector({1})), "cannot write: ");
}

TEST_F(Files, SizesPast32BitsAreRefusedThere) {
  if (sizeof(void*) == 8) GTEST_SKIP() << "this build has 64";
  constexpr int64_t kLarge = (int64_t{1} << 32) + 1;
  std::ofstream(folder / "a.mtx") << "%%MatrixMarket matrix coordinate real general\n1 " << kLarge
                                  << " 0\n";
  EXPECT_BAD_VALUE(read(folder / "a.mtx"), "2^31");
  EXPECT_BAD_VALUE(csr(1, kLarge, {0, 0}, {}, {}), "2^31");
  const Tensor one = vector({1});
  EXPECT_BAD_VALUE(sum(one.broadcast_to({kLarge})), "2^31");
  EXPECT_BAD_VALUE(add(one.broadcast_to({65537, 1}), one.broadcast_to({65536})), "2^31");
  EXPECT_ERROR(FERRULE_OUT_OF_MEMORY, copy(one.broadcast_to({(1 << 29) + 1})), "out of memory");
  EXPECT_ERROR(FERRULE_OUT_OF_MEMORY, Tensor::empty({kLarge}, DType::kUint8), "out of memory");
  ferrule_tensor far = one.descriptor();
  far.buffer_bytes = 8 * kLarge;
  EXPECT_BAD_VALUE(sum(Tensor(far)), "which 32 bits cannot address");
}

}  // namespace
}  // namespace ferrule::test
