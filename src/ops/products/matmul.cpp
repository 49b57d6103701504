// The rule and the reference loops of matmul.
#include "ops/products/matmul.h"

#include <algorithm>
#include <vector>

#include "ops/rules.h"

namespace ferrule::impl {
namespace {

void infer(Call& call) {
  const View& a = call.inputs[0];
  const View& b = call.inputs[1];
  if (a.rank() == 2 && b.rank() == 2 && a.shape[1] == b.shape[0]) {
    return call.returns(a.dtype, {a.shape[0], b.shape[1]});  // The commonest call, and often tiny.
  }
  const Dims a_shape = a.logical_shape();
  const Dims b_shape = b.logical_shape();
  for (int i = 0; i < 2; ++i) {
    const Dims& shape = i == 0 ? a_shape : b_shape;
    if (shape.empty()) call.input_name(i).bad_value("got shape [], expected at least one axis");
    if (shape.size() > 2 && call.inputs[1 - i].is_sparse()) {
      call.input_name(i).bad_value("got shape ", shape,
                                   ", expected a matrix or a vector beside a sparse matrix");
    }
  }
  const int a_batch = std::max(a_shape.size() - 2, 0);
  const int b_batch = std::max(b_shape.size() - 2, 0);
  if (b_shape[b_batch] != a_shape.back()) {
    call.input_name(1).bad_value("got shape ", b_shape, ", expected ", a_shape.back(),
                                 b_shape.size() == 1 ? " elements" : " rows", " to match a ",
                                 a_shape);
  }
  if (a.is_sparse() && b.is_sparse()) return call.returns_sparse(a.dtype, a_shape[0], b_shape[1]);
  std::optional<Dims> shape = broadcast({a_shape.begin(), a_shape.begin() + a_batch},
                                        {b_shape.begin(), b_shape.begin() + b_batch});
  if (!shape) {
    call.input_name(1).bad_value(
        "got shape ", b_shape, ", expected leading axes that broadcast with those of a ", a_shape);
  }
  if (a_shape.size() > 1) shape->push_back(a_shape[a_batch]);
  if (b_shape.size() > 1) shape->push_back(b_shape.back());
  call.returns(a.dtype, *shape);
}

// The dense operand with the result's leading axes.
View batched_like(const View& operand, const View& c) {
  Dims shape = c.axes(0, c.rank() - 2).shape;
  shape.append(operand.shape.end() - 2, operand.shape.end());
  return operand.broadcast_to(shape);
}

template <class T>
void dense_times_dense(const View& a, const View& b, const View& c) {
  const int64_t k = a.shape.back();
  const View a_rows = batched_like(a, c).without_axis(c.rank() - 1);
  const View b_columns = batched_like(b, c).without_axis(c.rank() - 2);
  const int64_t m = c.shape[c.rank() - 2];
  const int64_t n = c.shape.back();
  for (int64_t element = 0, count = c.size(); element < count; ++element) {
    const int64_t row = a_rows.offset_of(element / n);
    const int64_t column = b_columns.offset_of(element / (m * n) * n + element % n);
    Precise<T> sum = 0;
    for (int64_t p = 0; p < k; ++p) {
      sum += Precise<T>{a.as<T>()[row + p * a.strides.back()]} *
             b.as<T>()[column + p * b.strides[b.rank() - 2]];
    }
    c.at<T>(element) = static_cast<T>(sum);
  }
}

template <class T>
void sparse_times_dense(const View& a, const View& b, const View& c) {
  const int64_t n = c.shape[1];
  with_csr(*a.pattern, [&](const auto& csr) {
    for (int64_t i = 0; i < csr.rows; ++i) {
      for (int64_t j = 0; j < n; ++j) {
        Precise<T> sum = 0;
        for (int64_t e = csr.indptr[i]; e < csr.indptr[i + 1]; ++e) {
          sum += Precise<T>{a.at<T>(e)} * b.at<T>(csr.indices[e] * n + j);
        }
        c.at<T>(i * n + j) = static_cast<T>(sum);
      }
    }
  });
}

template <class T>
void dense_times_sparse(const View& a, const View& b, const View& c) {
  with_csr(*b.pattern, [&](const auto& csr) {
    for (int64_t i = 0; i < c.shape[0]; ++i) {
      const Buffer<Precise<T>> sums(csr.cols, 0);
      for (int64_t p = 0; p < csr.rows; ++p) {
        for (int64_t e = csr.indptr[p]; e < csr.indptr[p + 1]; ++e) {
          sums[csr.indices[e]] += Precise<T>{a.at<T>(i * csr.rows + p)} * b.at<T>(e);
        }
      }
      for (int64_t j = 0; j < csr.cols; ++j) c.at<T>(i * csr.cols + j) = static_cast<T>(sums[j]);
    }
  });
}

template <class T>
void sparse_times_sparse(const View& a, const View& b, const View& c) {
  const auto left = a.pattern->csr<int64_t>();
  const auto right = b.pattern->csr<int64_t>();
  const Buffer<Precise<T>> sums(c.size(), 0);
  with_csr(*c.pattern, [&](const auto& result) {
    for (int64_t i = 0; i < left.rows; ++i) {
      for (int64_t e = left.indptr[i]; e < left.indptr[i + 1]; ++e) {
        const int64_t p = left.indices[e];
        for (int64_t f = right.indptr[p]; f < right.indptr[p + 1]; ++f) {
          sums[result.find(i, right.indices[f])] += Precise<T>{a.at<T>(e)} * b.at<T>(f);
        }
      }
    }
  });
  for (int64_t e = 0; e < sums.size(); ++e) c.at<T>(e) = static_cast<T>(sums[e]);
}

// Counts each row of a sparse product, and then lists it.
void find_pattern(Call& call) {
  if (!call.awaits_pattern) return;
  const Pattern& a = *call.inputs[0].pattern;
  const Pattern& b = *call.inputs[1].pattern;
  refuse_hopeless_product(a, b, call.result.dtype);
  const auto left = a.csr<int64_t>();
  const auto right = b.csr<int64_t>();
  const auto columns_of = [&](int64_t i) {
    std::vector<int64_t> columns;
    for (int64_t e = left.indptr[i]; e < left.indptr[i + 1]; ++e) {
      const int64_t p = left.indices[e];
      columns.insert(columns.end(), right.indices + right.indptr[p],
                     right.indices + right.indptr[p + 1]);
    }
    std::ranges::sort(columns);
    columns.erase(std::unique(columns.begin(), columns.end()), columns.end());
    return columns;
  };
  int64_t nnz = 0;
  for (int64_t i = 0; i < a.rows(); ++i) nnz += std::ssize(columns_of(i));
  const bool wide = a.wide() || b.wide() || needs_wide_indices(0, 0, nnz);
  require_product_memory(nnz, wide, call.result.dtype);
  with_index_type(wide, [&]<class Index>(Index next) {
    Buffer<Index> indptr(a.rows() + 1, 0);
    Buffer<Index> indices(nnz);
    for (int64_t i = 0; i < a.rows(); ++i) {
      for (const int64_t column : columns_of(i)) indices[next++] = static_cast<Index>(column);
      indptr[i + 1] = next;
    }
    call.returns(call.result.dtype,
                 Pattern::make(a.rows(), b.cols(), std::move(indptr), std::move(indices)));
  });
}

void reference(const Call& call) {
  const MatmulViews m(call.inputs[0], call.inputs[1], call.result);
  with_float_type(m.c.dtype, [&]<class T>(T) {
    if (m.c.is_sparse()) return sparse_times_sparse<T>(m.a, m.b, m.c);
    if (m.a.is_sparse()) return sparse_times_dense<T>(m.a, m.b, m.c);
    if (m.b.is_sparse()) return dense_times_sparse<T>(m.a, m.b, m.c);
    dense_times_dense<T>(m.a, m.b, m.c);
  });
}

}  // namespace

MatmulViews::MatmulViews(const View& left, const View& right, const View& result)
    : a(left), b(right), c(result) {
  if (!b.is_sparse() && b.rank() == 1) {
    b = b.with_new_axis(1);
    c = c.with_new_axis(c.rank());
  }
  if (!a.is_sparse() && a.rank() == 1) {
    a = a.with_new_axis(0);
    c = c.with_new_axis(c.rank() - 1);
  }
}

void require_product_memory(int64_t entries, bool wide, DType dtype) {
  const int64_t index_bytes = wide || needs_wide_indices(0, 0, entries) ? 8 : 4;
  const int64_t bytes = saturating_multiply(entries, index_bytes + item_bytes(dtype));
  if (bytes <= kAlwaysPlausibleBytes || bytes <= addressable_memory_bytes()) return;
  fail(FERRULE_OUT_OF_MEMORY, "out of memory: the product has at least ", entries,
       " entries, which take ", bytes >> 20, " MiB, and this process can have ",
       addressable_memory_bytes() >> 20, " MiB");
}

void refuse_hopeless_product(const Pattern& a, const Pattern& b, DType dtype) {
  constexpr int64_t kMostBytesPerEntry = 16;
  const int64_t most_bytes =
      saturating_multiply(saturating_multiply(a.rows(), b.longest_row()), kMostBytesPerEntry);
  if (most_bytes <= kAlwaysPlausibleBytes || most_bytes <= addressable_memory_bytes()) return;
  int64_t least = 0;
  with_csr(a, [&](const auto& left) {
    with_csr(b, [&](const auto& right) {
      for (int64_t i = 0; i < left.rows; ++i) {
        int64_t longest = 0;
        for (int64_t e = left.indptr[i]; e < left.indptr[i + 1]; ++e) {
          longest = std::max(longest, right.row_length(left.indices[e]));
        }
        least = saturating_add(least, longest);
      }
    });
  });
  require_product_memory(least, a.wide() || b.wide(), dtype);
}

const Rule ops::matmul = {.infer = infer,
                          .gradient = matmul_gradient,
                          .reference = {.prepare = find_pattern, .run = reference}};

}  // namespace ferrule::impl
