// Test data is held as doubles, and becomes a tensor of any dtype and memory layout at run time.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <string>
#include <vector>

#include "ferrule/ferrule.hpp"

namespace ferrule::test {

constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
constexpr double kInf = std::numeric_limits<double>::infinity();

#ifdef FERRULE_SANITIZED
constexpr bool kSanitized = true;
#else
constexpr bool kSanitized = false;
#endif

using Numbers = std::vector<double>;

enum class Layout : uint8_t {
  kRowMajor,
  kTransposed,   // The last two axes are swapped in memory.
  kColumnMajor,  // All are reversed.
  kRotated,      // Axis 1 is innermost, as in channels-last images.
  kFlipped,      // Every stride is negative.
  kStepped,      // Every other element along the last axis.
  kSliced,       // A block of a larger tensor.
  kRepeatFirst,  // The first axis has stride zero. Not for outputs, like the next.
  kRepeatLast,
};
constexpr int kWritableLayouts = 7;
constexpr int kLayouts = 9;

constexpr int64_t kNoStack = -1;

struct Pattern {
  int64_t rows = 0;
  int64_t cols = 0;
  Numbers indptr = {0};
  Numbers indices = {};
  int64_t items = kNoStack;  // Of a stack, whose items' rows follow one another in the arrays.

  int64_t all_rows() const { return std::ssize(indptr) - 1; }
  bool needs_wide_indices() const;
  bool operator==(const Pattern&) const = default;
};

// `columns_of(row)` may give its columns in any order, and more than once.
Pattern make_pattern(int64_t rows, int64_t cols, const std::function<Shape(int64_t)>& columns_of);

// The stack whose items are equal shares of these rows.
Pattern split(Pattern tall, int64_t items);

enum class Role : uint8_t { kValues, kIndices, kMask, kNumber, kAbsent };

// With a pattern, `shape` and `elements` are those of the stored values: [sets..., nnz].
struct Data {
  Shape shape = {};
  Numbers elements = {};
  Layout layout = Layout::kRowMajor;
  Role role = Role::kValues;
  std::shared_ptr<const Pattern> pattern = nullptr;
};

int64_t element_count(const Shape& shape);
// The shape of the tensor that the data stands for.
Shape logical_shape(const Data& data);
std::string describe(const Data& data);
std::string describe(Layout layout);
// The elements in row-major order; of a sparse matrix, the stored values.
Numbers elements_of(const Tensor& tensor);
Data data_of(const Tensor& tensor);

// A tensor in memory of its own. Its elements, the gaps between them and a margin on both sides
// start out with all bits set, which is NaN: a stray read shows in a result, and a stray write
// here.
class Guarded {
 public:
  // The buffer starts `shift` elements after a 64-byte boundary.
  Guarded(const Data& like, DType dtype, DType index_dtype = DType::kInt32, int shift = 0);

  const Tensor& tensor() const { return tensor_; }
  void fill(const Numbers& elements) const;
  // From now on the tensor is there, with its gaps and margins. It has been filled.
  void move_to(Device device);
  std::string bytes() const;
  bool guards_are_intact() const;

 private:
  std::shared_ptr<char> memory_;
  size_t size_ = 0;
  int64_t lead_ = 0;  // The bytes before the tensor's buffer.
  Tensor tensor_;
  Tensor moved_;  // All of the memory, on a device.
};

// Indices that do not fit `index_dtype` get 64 bits.
Tensor tensor_of(const Data& data, DType dtype = DType::kFloat64,
                 DType index_dtype = DType::kInt32);

// Short forms for tests with known answers.
Tensor dense(const Shape& shape, const Numbers& elements, DType dtype = DType::kFloat64);
Tensor vector(const Numbers& elements, DType dtype = DType::kFloat64);
Tensor filled(const Shape& shape, double value, DType dtype = DType::kFloat64);
inline Tensor indices(const Numbers& elements) { return vector(elements, DType::kInt32); }
Tensor csr(int64_t rows, int64_t cols, const Numbers& indptr, const Numbers& columns,
           const Numbers& values, DType dtype = DType::kFloat64);

}  // namespace ferrule::test
