// The work that `ferrule bench` makes of a matrix.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "ferrule/call.hpp"

namespace ferrule::cli {

struct Job {
  std::string name;
  uint32_t op = 0;
  // The call, with its other operands, on the matrix or on a leading part of it.
  std::function<Call(const Tensor&, const Context&)> prepare = {};
  // Ever larger counts of leading entries, each about four times the work of the one before. The
  // last is the job itself; the others find a slow back end before it has cost much.
  std::vector<int64_t> steps = {};
  bool needs_fresh_pattern = false;  // For each call, as a pattern keeps what the first one found.
  std::string why_skipped = {};
};

std::vector<Job> jobs_for(const Tensor& matrix);

// A dense product and a convolution. They have no steps, and take no matrix.
std::vector<Job> dense_jobs(DType dtype);

// The matrix with only its first entries, on a new pattern.
Tensor leading_entries(const Tensor& matrix, int64_t count);

// The built-in matrices, which are the same every time.
Tensor mesh(DType dtype);
Tensor power_law_graph(DType dtype);

}  // namespace ferrule::cli
