#include <sys/resource.h>

#include <csignal>
#include <fstream>

#include "mpi/ranks.h"

namespace ferrule::test {
namespace {

std::filesystem::path written(const std::string& name, const Tensor& whole) {
  world().together([&] {
    if (world().rank() == 0) write(folder() / name, whole);
  });
  return folder() / name;
}

std::string text_of(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

std::string with_line_ends(const std::string& text, const std::string& end) {
  std::string changed;
  for (const char c : text) changed += c == '\n' ? end : std::string(1, c);
  return changed;
}

const std::string kGeneral = "%%MatrixMarket matrix coordinate real general\n";

TEST(Files, EachFormatGivesTheWholeMatrix) {
  Source source(1);
  const Tensor large = source.sparse(700, 900, 40'000);
  const Tensor dense = to_dense(source.sparse(13, 7, 40));
  for (const auto& [name, whole] : {std::pair("a.mtx", large),
                                    {"a.mtx.gz", large},
                                    {"b.mtx.gz", from_dense(dense)},
                                    {"c.npy", dense},
                                    {"c.mtx", dense},
                                    {"d.npy", dense.permute({1, 0})},
                                    {"e.mtx", source.sparse(0, 3, 0)},
                                    {"e.npy", source.dense({0, 3})}}) {
    SCOPED_TRACE(name);
    const auto path = written(name, whole);
    EXPECT_TRUE(
        is_part_of(mpi::read_matrix(world(), path), whole.is_sparse() ? whole : from_dense(whole)));
    const mpi::Split split = source.split(whole.dim(0));
    const Tensor rows = mpi::read_rows(world(), path, split, DType::kFloat32);
    EXPECT_TRUE(is_close(
        rows,
        own_rows(astype(whole.is_sparse() ? to_dense(whole) : whole, DType::kFloat32), split)));
    EXPECT_EQ(mpi::sum(world(), Tensor::from<int64_t>({mpi::read_rows(world(), path).dim(0)}))
                  .item<int64_t>(),
              whole.dim(0));
  }
}

TEST(Files, AZeroKeepsItsSign) {
  const auto path = written("a.mtx", Tensor::from(std::vector(world().size(), -0.0)));
  EXPECT_TRUE(std::signbit(mpi::read_rows(world(), path).item<double>()));
}

TEST(Files, RowsOfAnyRankAndOrder) {
  Source source(2);
  const Tensor whole =
      astype(multiply(source.dense({4, 3, 11}), 99), DType::kInt32).permute({2, 1, 0});
  const mpi::Split split = source.split(11);
  EXPECT_TRUE(
      is_close(mpi::read_rows(world(), written("a.npy", whole), split), own_rows(whole, split)));
  EXPECT_TRUE(
      is_close(mpi::read_rows(world(), written("b.npy", copy(whole, {.order = "C"})), split),
               own_rows(whole, split)));
}

// With more and more blank lines at the end, the ranks' shares meet at every byte.
TEST(Files, SharesMeetAnywhere) {
  for (const char* text :
       {"coordinate real symmetric\n3 3 4\n1 1 1.5\n% note\n\n3 1\t-2D0\n 3 2 3\n2 2 4",
        "coordinate pattern general\n2 3 3\n1 1\n2 3\n1 1",
        "array real symmetric\n3 3\n1\n2\n3\n4\n5\n6",
        "array integer skew-symmetric\n4 4\n1\n2\n3\n4\n5\n6"}) {
    for (const char* end : {"\n", "\r\n", "\r"}) {
      for (size_t blanks = 0; blanks < 70; blanks += 1 + blanks / 24) {
        const std::string all = "%%MatrixMarket matrix " + (text + std::string(blanks, '\n'));
        const auto path = file_with("a.mtx", with_line_ends(all, end));
        const Tensor whole = read(path);
        EXPECT_TRUE(is_part_of(mpi::read_matrix(world(), path),
                               whole.is_sparse() ? whole : from_dense(whole)))
            << all;
      }
    }
  }
}

#ifdef __linux__
TEST(Files, ARankReadsOnlyItsShare) {
  const auto bytes_read = [] {
    std::string name;
    int64_t bytes = 0;
    std::ifstream("/proc/self/io") >> name >> bytes;
    return bytes;
  };
  Source source(3);
  for (const auto& path : {written("a.mtx", source.sparse(9000, 9000, 300'000)),
                           written("a.npy", source.dense({1000, 600}))}) {
    const int64_t before = bytes_read();
    ferrule_tensor arrays[3] = {detail::sized<ferrule_tensor>(), arrays[0], arrays[0]};
    ferrule_file_part part{sizeof part, 5, 6, 8, arrays, arrays + 1, arrays + 2, 0, 0, 0, 0, 0, 0};
    EXPECT_EQ(ferrule_read_part(nullptr, path.c_str(), FERRULE_NO_DTYPE, &part), FERRULE_OK);
    for (const ferrule_tensor& array : arrays) ferrule_free(array.data);
    const auto eighth = static_cast<double>(file_size(path)) / 8;
    EXPECT_NEAR(static_cast<double>(bytes_read() - before), eighth + 200'000, 200'000);
  }
}
#endif

TEST(Files, ABadLineIsNamedOnAllRanks) {
  for (const int bad : {3, 20'000, 39'999}) {
    std::string text = kGeneral + "9 9 40000\r\n";
    for (int line = 3; line < 40'003; ++line)
      text += line == bad || line == 40'001 ? "1 1 1,5\r\n" : "1 2 3.25\r\n";
    const auto path = file_with("a.mtx", text);
    const std::string words = "a.mtx: line " + std::to_string(bad) + ": got '1,5'";
    EXPECT_BAD_VALUE(mpi::read_matrix(world(), path), words.c_str());
  }
}

TEST(Files, WhatNoRankSeesAloneIsRefused) {
  const auto read_text = [](const std::string& text) {
    return mpi::read_matrix(world(), file_with("a.mtx", text));
  };
  EXPECT_BAD_VALUE(read_text(kGeneral + "2 2 4\n1 1 1\n1 2 1\n2 1 1\n"), "entries are missing");
  EXPECT_BAD_VALUE(read_text(kGeneral + "2 2 2\n1 1 1\n1 2 1\n2 1 1\n"), "too many entries");
  EXPECT_BAD_VALUE(
      read_text("%%MatrixMarket matrix coordinate real symmetric\n2 2 2\n1 2 1\n2 1 1\n"),
      "should say general");
  EXPECT_ERROR(FERRULE_IO_ERROR, mpi::read_matrix(world(), folder() / "none.mtx"), "cannot open");

  const std::string whole = text_of(written("b.mtx.gz", Source(4).sparse(500, 500, 30'000)));
  EXPECT_BAD_VALUE(
      mpi::read_matrix(world(), file_with("c.mtx.gz", whole.substr(0, whole.size() - 4))),
      "truncated");
  const auto rows = written("a.npy", Source(4).dense({5}));
  EXPECT_BAD_VALUE(mpi::read_rows(world(), rows, Source(4).split(6)), "got 5 rows, expected 6");
  EXPECT_BAD_VALUE(mpi::read_matrix(world(), rows), "expected a matrix");
}

TEST(Files, WritingGivesTheBytesOfOneProcess) {
  Source source(5);
  for (const Tensor& whole :
       {source.sparse(3000, 2000, 600'000), source.sparse(2, 2, 0), source.sparse(0, 0, 0)}) {
    const mpi::Matrix a = spread(whole, source.split(whole.dim(0)), {});
    mpi::write(folder() / "a.mtx", a);
    EXPECT_TRUE(text_of(folder() / "a.mtx") == text_of(written("b.mtx", whole)));
  }
  const Tensor small = source.sparse(30, 20, 99);
  mpi::write(folder() / "a.mtx.gz", spread(small, source.split(30), {}));
  EXPECT_TRUE(is_close(read(folder() / "a.mtx.gz"), small));
  for (const Tensor& whole : {source.dense({700, 900}), source.dense({2}), source.dense({3, 0})}) {
    mpi::write(world(), folder() / "a.npy", own_rows(whole, source.split(whole.dim(0))));
    EXPECT_TRUE(text_of(folder() / "a.npy") == text_of(written("b.npy", whole)));
  }
}

TEST(Files, AFailedWriteLeavesTheOldFile) {
  const auto path = file_with("a.npy", "old");
  const Tensor rows = Source(6).dense({400, 1000});
  EXPECT_BAD_VALUE(
      mpi::write(world(), path, world().rank() == world().size() - 1 ? Tensor() : rows),
      "got no tensor");
  EXPECT_BAD_DTYPE(mpi::write(world(), folder() / "a.mtx", rows), "write .npy");
  EXPECT_ERROR(FERRULE_IO_ERROR, mpi::write(world(), folder() / "none/a.npy", rows),
               "cannot write");

  // The disk fills up during the last rank's rows.
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit tight{static_cast<rlim_t>(world().size()) * 3'200'000 - 2'000'000, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tight);
  EXPECT_ERROR(FERRULE_IO_ERROR, mpi::write(world(), path, rows), "cannot write");
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);

  EXPECT_EQ(text_of(path), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder()), {}), 1);
}

}  // namespace
}  // namespace ferrule::test
