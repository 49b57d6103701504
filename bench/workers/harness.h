// What the native workers share: the messages of bench/wire.py, and the loop that answers them.
#pragma once

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <new>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "timing.h"

namespace bench {

// Every operand starts on a cache line.
template <class T>
struct Aligned {
  using value_type = T;
  static constexpr std::align_val_t kAlignment{64};
  Aligned() = default;
  template <class U>
  explicit Aligned(const Aligned<U>&) {}
  T* allocate(size_t count) { return static_cast<T*>(operator new(count * sizeof(T), kAlignment)); }
  void deallocate(T* data, size_t) { operator delete(data, kAlignment); }
  bool operator==(const Aligned&) const = default;
};

template <class T>
using Array = std::vector<T, Aligned<T>>;

// A sparse matrix, or a batch of dense ones that are row-major unless `transposed`.
struct Operand {
  int batch = 1;
  int rows = 0;
  int cols = 0;
  bool transposed = false;
  Array<float> values;
  Array<int32_t> indptr;  // For coo_to_csr, the row of each entry.
  Array<int32_t> indices;

  bool sparse() const { return !indptr.empty(); }
  int leading() const { return transposed ? rows : cols; }
  int step() const { return rows * cols; }
  float* item(int index) { return values.data() + int64_t{index} * step(); }
};

enum class Kind { kDenseDense, kSparseDense, kDenseSparse, kSparseSparse };

// The work is defined in bench/answers.py. A dense operand with one column stands for a vector.
struct Problem {
  std::string work;
  std::string path;
  bool weigh = false;
  Operand a, b;
  std::vector<Operand> rest;
  Operand c;  // For matmul, the result; it has values if it is dense.

  // Of a matmul.
  Kind kind() const {
    if (a.sparse()) return b.sparse() ? Kind::kSparseSparse : Kind::kSparseDense;
    return b.sparse() ? Kind::kDenseSparse : Kind::kDenseDense;
  }
};

// The driver's pipes. Standard output is set aside, so that a library's chatter cannot reach it.
inline FILE* replies() {
  static FILE* const file = fdopen(dup(STDOUT_FILENO), "wb");
  return file;
}

template <class Container>
void send(const Container& items) {
  const uint64_t bytes = items.size() * sizeof(items[0]);
  std::fwrite(&bytes, sizeof bytes, 1, replies());
  std::fwrite(items.data(), 1, bytes, replies());
  std::fflush(replies());
}

template <class Container>
Container receive() {
  uint64_t bytes = 0;
  if (std::fread(&bytes, sizeof bytes, 1, stdin) != 1) std::_Exit(EXIT_SUCCESS);
  Container items(bytes / sizeof(typename Container::value_type), 0);
  if (std::fread(items.data(), 1, bytes, stdin) != bytes) std::_Exit(EXIT_FAILURE);
  return items;
}

inline Operand receive_operand() {
  const auto shape = receive<Array<int32_t>>();
  return {shape[0],
          shape[1],
          shape[2],
          shape[3] == 1,
          receive<Array<float>>(),
          receive<Array<int32_t>>(),
          receive<Array<int32_t>>()};
}

inline Problem receive_problem() {
  Problem p;
  p.work = receive<std::string>();
  p.path = receive<std::string>();
  const auto header = receive<Array<int32_t>>();
  p.weigh = header[1] != 0;
  for (int i = 0; i < header[0]; ++i) {
    (i == 0 ? p.a : i == 1 ? p.b : p.rest.emplace_back()) = receive_operand();
  }
  if (p.work != "matmul") return p;
  p.c = {p.a.batch, p.a.rows, p.b.cols, false, {}, {}, {}};
  if (p.kind() != Kind::kSparseSparse) p.c.values.resize(size_t{1} * p.c.batch * p.c.step());
  return p;
}

// The values, indptr and indices of each result in turn; a dense one's last two are empty.
struct Result {
  Result() = default;
  template <class Value, class Index>
  Result(int64_t rows, const Index* starts, const Index* columns, const Value* entries) {
    add(std::span(entries, starts[rows]));
    add(std::vector<int32_t>(starts, starts + rows + 1));
    add(std::vector<int32_t>(columns, columns + starts[rows]));
  }
  explicit Result(std::span<const float> dense) {
    add(dense);
    arrays.resize(3);
  }

  friend Result operator+(Result first, const Result& second) {
    first.arrays.insert(first.arrays.end(), second.arrays.begin(), second.arrays.end());
    return first;
  }

  std::vector<std::vector<std::byte>> arrays;

 private:
  template <class Items>
  void add(const Items& items) {
    const auto bytes = std::as_bytes(std::span(items));
    arrays.emplace_back(bytes.begin(), bytes.end());
  }
};

// One way to do the work.
struct Method {
  std::string name;
  std::function<void()> run;
  std::string role = "counted";            // Or "planned" or "unsorted"; see bench/wire.py.
  std::function<Result()> result = {};     // Of the last run; by default, Problem::c.
  std::function<void()> before_each = {};  // Not timed.
  std::function<double()> peak_bytes = {};
};

// Times the method and reports it. `ran_on`, if any, says what the library chose to run it on.
inline void measure(Problem& problem, const Method& method, std::string (*ran_on)() = nullptr) {
  std::ranges::fill(problem.c.values, NAN);
  std::vector<double> figures;
  std::string remark;
  Result result;
  try {
    // SciPy's reader cannot be held to cores, so no reader is.
    const double time = time_calls(method.run, method.before_each, problem.path.empty());
    if (ran_on != nullptr) remark = ran_on();
    result = method.result ? method.result() : Result(problem.c.values);
    figures = method.peak_bytes ? std::vector{time, method.peak_bytes()} : std::vector{time};
  } catch (const std::exception& error) {
    remark = error.what();
  }
  send(method.role);
  send(method.name);
  send(remark);
  send(figures);
  send(std::vector<uint64_t>{result.arrays.size()});
  for (const auto& array : result.arrays) send(array);
}

// Hands each problem to `contend`, which measures its methods, until the driver hangs up.
[[noreturn]] inline void serve(void (*contend)(Problem&)) {
  replies();
  dup2(STDERR_FILENO, STDOUT_FILENO);
  for (;;) {
    Problem p = receive_problem();
    try {
      contend(p);
    } catch (const std::exception& error) {
      measure(p, {"setup", [&] { throw std::runtime_error(error.what()); }});
    }
    send(std::string());
  }
}

// For libraries whose functions return zero on success.
inline void require_zero(int status) {
  if (status != 0) throw std::runtime_error("got status " + std::to_string(status));
}

}  // namespace bench
