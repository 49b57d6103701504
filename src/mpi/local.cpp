#include "mpi/local.h"

#include <bit>
#include <cstring>

namespace ferrule::mpi::impl {
namespace {

// Calls copy(bytes of a row), with a constant for the rows of a vector.
template <class Copy>
void with_row_bytes(const Tensor& x, const Copy& copy) {
  const auto bytes = static_cast<size_t>(row_bytes(x));
  if (bytes == 4) return copy(std::integral_constant<size_t, 4>());
  if (bytes == 8) return copy(std::integral_constant<size_t, 8>());
  if (bytes > 0) copy(bytes);
}

Tensor zeros_for(int64_t count) { return Tensor::zeros({}, DType::kFloat32).broadcast_to({count}); }

}  // namespace

int64_t row_bytes(const Tensor& x) {
  const ferrule_tensor& view = x.descriptor();
  int64_t bytes = item_bytes(x.dtype());
  for (int axis = 1; axis < view.rank; ++axis) bytes *= view.shape[axis];
  return bytes;
}

Shape with_rows(const Tensor& x, int64_t rows) {
  Shape shape = x.shape();
  shape[0] = rows;
  return shape;
}

bool is_row_major(const Tensor& x) {
  const ferrule_tensor& view = x.descriptor();
  bool fits = true;
  int64_t stride = 1;
  for (int axis = view.rank; axis-- > 0; stride *= view.shape[axis])
    fits &= view.shape[axis] == 1 || view.strides[axis] == stride;
  return fits || stride == 0;
}

Tensor row_major(const World& world, const Tensor& x) {
  return is_row_major(x) ? x : world.run(op::copy(x, {.order = "C"}));
}

void require_dense(const Where& where, const Tensor& x, int least_rank, int most_rank) {
  if (!x) where.bad_value("got no tensor");
  if (x.is_sparse())
    where.fail(FERRULE_INVALID_DTYPE, "got a sparse matrix, expected a dense tensor");
  if (!x.device().is_host())
    where.bad_value("got a tensor on a device, expected the CPU; see to_host");
  detail::check(ferrule_check_tensor(&x.descriptor()));
  if (x.rank() < least_rank || x.rank() > most_rank) {
    where.bad_value("got shape ", x.shape(), ", expected rank ", least_rank,
                    least_rank == most_rank ? "" : cat(" to ", most_rank));
  }
}

void require_dtype(const Where& where, const Tensor& x, DType dtype) {
  if (x.dtype() == dtype) return;
  where.fail(FERRULE_INVALID_DTYPE, "got dtype ", dtype_name(x.dtype()), ", expected ",
             dtype_name(dtype), "; see astype");
}

std::string describe_rows(const Tensor& x) {
  std::string text = dtype_name(x.dtype()) + std::string(" [:");
  for (int axis = 1; axis < x.rank(); ++axis)
    text += ", " + std::to_string(x.descriptor().shape[axis]);
  return text + "]";
}

void gather(const Tensor& from, std::span<const int64_t> rows, const Tensor& to) {
  with_row_bytes(from, [rows, source = bytes_of(from), target = bytes_of(to)](auto bytes) {
    for (size_t i = 0; i < rows.size(); ++i)
      std::memcpy(target + i * bytes, source + rows[i] * bytes, bytes);
  });
}

Tensor gather(const Tensor& from, std::span<const int64_t> rows) {
  Tensor to = Tensor::empty(with_rows(from, std::ssize(rows)), from.dtype());
  gather(from, rows, to);
  return to;
}

void scatter(const Tensor& from, std::span<const int64_t> rows, const Tensor& to) {
  with_row_bytes(from, [rows, source = bytes_of(from), target = bytes_of(to)](auto bytes) {
    for (size_t i = 0; i < rows.size(); ++i)
      std::memcpy(target + rows[i] * bytes, source + i * bytes, bytes);
  });
}

void add_rows(const World& world, const Tensor& from, std::span<const int64_t> rows,
              const Tensor& to) {
  if (rows.empty()) return;
  const bool is_run = rows.back() - rows.front() + 1 == std::ssize(rows);
  const Tensor sums = std::ssize(rows) == row_count(to) ? to
                      : is_run                          ? to.slice(0, rows.front(), rows.back() + 1)
                                                        : gather(to, rows);
  op::add(sums, from).with(world.context).into(sums);
  if (!is_run) scatter(sums, rows, to);
}

Pattern::Pattern(const Tensor& matrix)
    : zeros(with_values(matrix, zeros_for(matrix.nnz()))),
      indptr(matrix.indptr()),
      indices(matrix.indices()) {}

Pattern::Pattern(const Indices& starts, const Indices& columns, int64_t col_count)
    : Pattern(Tensor::csr(zeros_for(columns.size()), columns.tensor(), starts.tensor(),
                          {starts.size() - 1, col_count})) {}

Numbering::Numbering(std::initializer_list<Indices> lists, int64_t col_count) {
  const auto for_each = [&](const auto& use) {
    for (const Indices& list : lists) {
      for (int64_t i = 0, count = list.size(); i < count; ++i) use(list[i]);
    }
  };
  int64_t count = 0;
  for (const Indices& list : lists) count += list.size();
  if (col_count / 32 > count) {
    columns.reserve(static_cast<size_t>(count));
    for_each([&](int64_t column) { columns.push_back(column); });
    std::ranges::sort(columns);
    columns.erase(std::unique(columns.begin(), columns.end()), columns.end());
  } else {
    bits_.resize(static_cast<size_t>(col_count / 64 + 1));
    for_each([&](int64_t column) { bits_[column / 64] |= uint64_t{1} << column % 64; });
    for (int64_t word = 0; word < std::ssize(bits_); ++word) {
      before_.push_back(std::ssize(columns));
      for (uint64_t rest = bits_[word]; rest != 0; rest &= rest - 1)
        columns.push_back(word * 64 + std::countr_zero(rest));
    }
  }
  columns = Positions(columns);  // Without the spare room.
}

Indices Numbering::apply(const Indices& list) const {
  Indices numbers(list.size(), std::ssize(columns));
  for (int64_t i = 0, count = list.size(); i < count; ++i) {
    const int64_t column = list[i];
    const uint64_t lower = (uint64_t{1} << column % 64) - 1;
    numbers.set(i, bits_.empty()
                       ? std::ranges::lower_bound(columns, column) - columns.begin()
                       : before_[column / 64] + std::popcount(bits_[column / 64] & lower));
  }
  return numbers;
}

}  // namespace ferrule::mpi::impl
