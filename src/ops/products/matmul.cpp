// The rule and the reference loops of matmul.
#include "ops/products/matmul.h"

#include <algorithm>
#include <vector>

#include "core/cast.h"
#include "core/halves.h"
#include "generated/products.h"
#include "ops/sparse/matrices.h"

namespace ferrule::impl {
namespace {

// The dense operand with the result's leading axes.
View batched_like(const View& operand, const View& c) {
  Dims shape = c.axes(0, c.rank() - 2).shape;
  shape.append(operand.shape.end() - 2, operand.shape.end());
  return operand.broadcast_to(shape);
}

// Elements are read as T and summed as Sum.
template <class T, class Sum>
void dense_times_dense(const View& a, const View& b, const View& c) {
  const auto read = [](const View& x, int64_t offset) {
    return static_cast<Sum>(std::is_integral_v<T> ? load_as<T>(x.dtype, x.data, offset)
                                                  : x.as<T>()[offset]);
  };
  const int64_t k = a.shape.back();
  const View a_rows = batched_like(a, c).without_axis(c.rank() - 1);
  const View b_columns = batched_like(b, c).without_axis(c.rank() - 2);
  const int64_t m = c.shape[c.rank() - 2];
  const int64_t n = c.shape.back();
  for (int64_t element = 0, count = c.size(); element < count; ++element) {
    const int64_t row = a_rows.offset_of(element / n);
    const int64_t column = b_columns.offset_of(element / (m * n) * n + element % n);
    Sum sum = 0;
    poll(kReferenceCycles * static_cast<double>(k));
    for (int64_t p = 0; p < k; ++p) {
      sum += read(a, row + p * a.strides.back()) * read(b, column + p * b.strides[b.rank() - 2]);
    }
    store_as(c.dtype, c.data, c.offset_of(element), static_cast<T>(sum));
  }
}

// Only stored elements take part, so NaN beside a missing entry reaches nothing.
template <class T>
void with_sparse_operand(const MatmulViews& views, const Batch& batch) {
  const Matrices b(views.b, batch);
  const Matrices c(views.c, batch);
  const Sums<T> sums(views.c);
  Matrices(views.a, batch).for_each<T>([&](int64_t m, int64_t i, int64_t p, Precise<T> left) {
    if (views.b.is_sparse()) {
      for (const int64_t f : b.entries(m, p))
        sums[c.find<T>(m, i, b.column(f))] += left * b.value<T>(m, f);
    } else {
      for (int64_t j = 0; j < b.cols(); ++j) sums[c.find<T>(m, i, j)] += left * b.at<T>(m, p, j);
    }
  });
  sums.store();
}

void find_pattern(Call& call) {
  if (!call.awaits_pattern) return;
  const Batch batch = broadcast_batches(call);
  refuse_hopeless_product(stacked_like(*call.inputs[0].pattern, batch)->block_diagonal(),
                          *stacked_like(*call.inputs[1].pattern, batch), call.result.dtype);
  const Matrices a(call.inputs[0], batch);
  const Matrices b(call.inputs[1], batch);
  find_pattern_by_rows(call, [&](int64_t m, int64_t i) {
    std::vector<int64_t> columns;
    for (const int64_t e : a.entries(m, i)) {
      for (const int64_t f : b.entries(m, a.column(e))) columns.push_back(b.column(f));
    }
    return columns;
  });
}

void reference(const Call& call) {
  const MatmulViews m(call.inputs[0], call.inputs[1], call.result);
  if (!is_floating(m.c.dtype)) return dense_times_dense<int64_t, uint64_t>(m.a, m.b, m.c);
  with_float_type(m.c.dtype, [&]<class T>(T) {
    if (m.a.is_sparse() || m.b.is_sparse())
      return with_sparse_operand<T>(m, broadcast_batches(call));
    dense_times_dense<T, Precise<T>>(m.a, m.b, m.c);
  });
}

// Each gradient of a dense product is one product, which is rounded once.
void gradient(const Call& call, Gradients& gradients) {
  if (has_halves(call) && std::ranges::any_of(call.inputs, &View::is_sparse))
    return differentiate_widened(call, gradients);
  product_gradients(call, {call.inputs[0], call.inputs[1], gradients.cotangent}, gradients);
}

}  // namespace

void infer_matmul(Description& call) {
  const View& a = call.inputs[0];
  const View& b = call.inputs[1];
  if (!a.is_sparse() && !b.is_sparse() && a.rank() == 2 && b.rank() == 2 &&
      a.shape[1] == b.shape[0]) {
    return call.returns(call.dtype,
                        {a.shape[0], b.shape[1]});  // The commonest call, and often tiny.
  }
  const Dims a_shape = a.logical_shape();
  const Dims b_shape = b.logical_shape();
  if (a_shape.empty() || b_shape.empty()) {
    call.input_name(a_shape.empty() ? 0 : 1).bad_value("got shape [], expected at least one axis");
  }
  if (b_shape[std::max(b_shape.size() - 2, 0)] != a_shape.back()) {
    call.input_name(1).bad_value("got shape ", b_shape, ", expected ", a_shape.back(),
                                 b_shape.size() == 1 ? " elements" : " rows", " to match a ",
                                 a_shape);
  }
  const Batch batch = broadcast_batches(call);
  if (a.is_sparse() && b.is_sparse()) {
    return call.returns_sparse(a.dtype, batch.sets,
                               {a_shape.end()[-2], b_shape.back(), batch.items});
  }
  Dims shape = batch.shape();
  if (a_shape.size() > 1) shape.push_back(a_shape.end()[-2]);
  if (b_shape.size() > 1) shape.push_back(b_shape.back());
  call.returns(call.dtype, shape);
}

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
  const int64_t index_bytes = wide || needs_wide_indices({}, entries) ? 8 : 4;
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

const Rule ops::matmul = {.infer = infer_matmul,
                          .gradient = gradient,
                          .gradient_takes_halves = true,
                          .reference = {.prepare = find_pattern, .run = reference}};

}  // namespace ferrule::impl
