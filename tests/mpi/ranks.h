// What the tests on several ranks share. Every rank makes the same whole tensors, takes its part,
// and compares what it gets with its part of the one-process result.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <random>

#include "ferrule/mpi.hpp"
#include "support/failure.h"

namespace ferrule::test {

const mpi::Communicator& world();
// Empty at the start of each test, and the same on all ranks.
const std::filesystem::path& folder();
// Rank 0 writes it, and all wait.
std::filesystem::path file_with(const std::string& name, const std::string& text);

class Source {
 public:
  explicit Source(unsigned seed) : random_(seed) {}

  int64_t below(int64_t end) { return static_cast<int64_t>(random_() % end); }
  Tensor dense(const Shape& shape, DType dtype = DType::kFloat64);
  // Scattered, or in a band about the diagonal.
  Tensor sparse(int64_t rows, int64_t cols, int64_t entries, DType dtype = DType::kFloat64,
                bool is_banded = false);
  // Some ranks may get nothing.
  mpi::Split split(int64_t count);

 private:
  std::mt19937 random_;
};

// This rank's rows of a dense or sparse tensor.
Tensor own_rows(const Tensor& whole, const mpi::Split& split);
mpi::Matrix spread(const Tensor& whole, const mpi::Split& rows, const mpi::Split& cols);

// With the same shape, dtype and pattern, and values that differ by rounding.
testing::AssertionResult is_close(const Tensor& got, const Tensor& expected);
testing::AssertionResult is_part_of(const mpi::Matrix& got, const Tensor& whole);

}  // namespace ferrule::test
