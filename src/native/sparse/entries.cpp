// The ops that move single entries between a sparse tensor and something else.
#include "native/sparse/entries.h"

#include "generated/sparse.h"
#include "native/sparse/rows.h"
#include "native/sparse/sets.h"

namespace ferrule::impl {
namespace {

// `dense` has the logical shape of the one matrix or stack `sparse`; `factors` may be null.
template <class T, class Index>
void sample_matrix(const Context& context, const View& dense, const Csr<Index>& csr,
                   const T* factors, T* to) {
  const View rows = dense.axes(0, dense.rank() - 1);
  const int64_t stride = dense.strides.back();
  parallel_entries(threads_for(context, 2 * static_cast<double>(csr.nnz())), csr,
                   [&, stride](int64_t row, int64_t begin, int64_t end) {
                     const T* from = &rows.at<T>(row);
                     if (factors == nullptr) {
                       for (int64_t e = begin; e < end; ++e) to[e] = from[csr.indices[e] * stride];
                     } else {
                       for (int64_t e = begin; e < end; ++e)
                         to[e] = factors[e] * from[csr.indices[e] * stride];
                     }
                   });
}

// Four at a time, which compilers store as one vector.
template <class T, class Index>
void gather_contiguous(const T* from, const Index* sources, int64_t count, T* to) {
  int64_t e = 0;
  for (; e + 4 <= count; e += 4) {
    const T four[] = {from[sources[e]], from[sources[e + 1]], from[sources[e + 2]],
                      from[sources[e + 3]]};
    std::copy_n(four, 4, to + e);
  }
  for (; e < count; ++e) to[e] = from[sources[e]];
}

void look_up(const Call& call) {
  const View& a = call.inputs[0];
  const int64_t count = call.inputs[1].size();
  const View sets = a.axes(0, a.rank() - 1);
  const Threads threads = threads_for(call.context, 30 * static_cast<double>(count));
  with_types(a, [&]<class T>(T zero, const auto& csr) {
    parallel_ranges(threads, count, [&](int64_t begin, int64_t end, int) {
      for (int64_t t = begin; t < end; ++t) {
        const int64_t entry = csr.find(index_at(call.inputs[1], t), index_at(call.inputs[2], t));
        for (int64_t set = 0; set < sets.size(); ++set) {
          call.result.as<T>()[set * count + t] =
              entry < 0 ? zero : (&sets.at<T>(set))[entry * a.strides.back()];
        }
      }
    });
  });
}

}  // namespace

void fill_dense(const Context& context, const View& sparse, const View& dense) {
  const View sets = sparse.axes(0, sparse.rank() - 1);
  const Threads threads = threads_for(context, 0.2 * static_cast<double>(dense.size()));
  with_types(sparse, [&]<class T>(T zero, const auto& csr) {
    parallel_ranges(threads, sets.size() * csr.rows, [&](int64_t begin, int64_t end, int) {
      for (int64_t i = begin; i < end; ++i) {
        T* row = dense.as<T>() + i * csr.cols;
        const T* values = &sets.at<T>(i / csr.rows);
        std::fill_n(row, csr.cols, zero);
        for (int64_t e = csr.indptr[i % csr.rows]; e < csr.indptr[i % csr.rows + 1]; ++e)
          row[csr.indices[e]] = values[e * sparse.strides.back()];
      }
    });
  });
}

void sample_dense(const Context& context, const View& dense, const View& sparse,
                  const View* factors) {
  const std::array views = {dense.broadcast_to(sparse.logical_shape()), sparse,
                            factors == nullptr ? sparse : *factors};
  for_each_set(context, sparse.sets(), 2 * static_cast<double>(sparse.size()), views,
               [&](const Context& inner, const View& from, const View& to, const View& by) {
                 const Array scales = contiguous(inner, by);
                 with_types(to, [&]<class T>(T, const auto& csr) {
                   sample_matrix(inner, from, csr, factors == nullptr ? nullptr : scales.as<T>(),
                                 to.as<T>());
                 });
               });
}

void gather_entries(const Context& context, const View& from, const std::byte* sources,
                    const View& to) {
  const View sets = from.axes(0, from.rank() - 1);
  const Threads threads = threads_for(context, static_cast<double>(to.size()));
  with_types(to, [&]<class T, class Index>(T, const Csr<Index>& csr) {
    parallel_ranges(threads, to.size(), [&](int64_t begin, int64_t end, int) {
      const auto* source = reinterpret_cast<const Index*>(sources);
      const int64_t stride = from.strides.back();
      for (int64_t set = begin / csr.nnz(); set * csr.nnz() < end; ++set) {
        const int64_t first = set * csr.nnz();
        const T* values = &sets.at<T>(set);
        T* out = to.as<T>() + first;
        const int64_t stop = std::min(end - first, csr.nnz());
        const int64_t start = std::max<int64_t>(begin - first, 0);
        if (stride == 1) {
          gather_contiguous(values, source + start, stop - start, out + start);
        } else {
          for (int64_t e = start; e < stop; ++e) out[e] = values[source[e] * stride];
        }
      }
    });
  });
}

const Kernel native::to_dense = {
    .run = [](const Call& call) { fill_dense(call.context, call.inputs[0], call.result); }};
const Kernel native::look_up = {.run = impl::look_up};

}  // namespace ferrule::impl
