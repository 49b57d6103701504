// The ops that move single entries between a sparse matrix and something else.
#include "native/sparse/entries.h"

#include "core/call.h"
#include "native/sparse/rows.h"

namespace ferrule::impl {
namespace {

// Calls body(T{}, csr) with the value type and the indices of a sparse matrix.
template <class Body>
void with_types(const View& matrix, const Body& body) {
  with_float_type(matrix.dtype, [&](auto zero) {
    with_csr(*matrix.pattern, [&](const auto& csr) { body(zero, csr); });
  });
}

void sample(const Call& call) {
  const View& source = call.inputs[1];
  if (!source.is_sparse()) return sample_dense(call.context, source, call.result);
  const int threads = threads_for(call.context, 4 * static_cast<double>(call.result.size()));
  with_types(call.result, [&]<class T>(T zero, const auto& csr) {
    T* result = call.result.as<T>();
    with_csr(*source.pattern, [&](const auto& other) {
      parallel_entries(threads, csr, [&](int64_t row, int64_t begin, int64_t end) {
        int64_t at = other.indptr[row];
        const int64_t stop = other.indptr[row + 1];
        for (int64_t e = begin; e < end; ++e) {
          while (at < stop && other.indices[at] < csr.indices[e]) ++at;
          result[e] = at < stop && other.indices[at] == csr.indices[e] ? source.at<T>(at) : zero;
        }
      });
    });
  });
}

void look_up(const Call& call) {
  const View& a = call.inputs[0];
  const int64_t count = call.result.size();
  const int threads = threads_for(call.context, 30 * static_cast<double>(count));
  with_types(a, [&]<class T>(T zero, const auto& csr) {
    parallel_ranges(threads, count, [&](int64_t begin, int64_t end, int) {
      for (int64_t t = begin; t < end; ++t) {
        const int64_t entry = csr.find(index_at(call.inputs[1], t), index_at(call.inputs[2], t));
        call.result.as<T>()[t] = entry < 0 ? zero : a.at<T>(entry);
      }
    });
  });
}

}  // namespace

void fill_dense(const Context& context, const View& sparse, const View& dense) {
  const int threads = threads_for(context, 0.2 * static_cast<double>(dense.size()));
  with_types(sparse, [&]<class T>(T zero, const auto& csr) {
    parallel_ranges(threads, csr.rows, [&](int64_t begin, int64_t end, int) {
      for (int64_t i = begin; i < end; ++i) {
        T* row = dense.as<T>() + i * csr.cols;
        std::fill_n(row, csr.cols, zero);
        for (int64_t e = csr.indptr[i]; e < csr.indptr[i + 1]; ++e)
          row[csr.indices[e]] = sparse.at<T>(e);
      }
    });
  });
}

void sample_dense(const Context& context, const View& dense, const View& sparse) {
  const int threads = threads_for(context, 2 * static_cast<double>(sparse.size()));
  with_types(sparse, [&]<class T>(T, const auto& csr) {
    parallel_entries(threads, csr, [&](int64_t row, int64_t begin, int64_t end) {
      const T* from = dense.as<T>() + row * dense.strides[0];
      T* to = sparse.as<T>();
      for (int64_t e = begin; e < end; ++e) to[e] = from[csr.indices[e] * dense.strides[1]];
    });
  });
}

const Kernel native::to_dense = {
    .run = [](const Call& call) { fill_dense(call.context, call.inputs[0], call.result); }};
const Kernel native::sample = {.run = impl::sample};
const Kernel native::look_up = {.run = impl::look_up};

}  // namespace ferrule::impl
