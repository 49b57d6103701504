// Sums of a sparse tensor. Where the columns go, each row is summed and the rest is a dense sum.
// Where they stay, entries are added into float64 totals, of which there is one set for each of a
// few ranges of rows: as many as keep that workspace well below the entries.
#include "ops/sparse/sum.h"

#include "generated/reductions.h"
#include "native/sparse/coo_to_csr.h"
#include "native/sparse/rows.h"
#include "native/sparse/sets.h"
#include "native/targets.h"
#include "ops/reductions/reduction.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/sparse/sum.cpp"
#include <hwy/foreach_target.h>

#include "native/reductions/reducers-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

template <class T, class Index>
void sum_rows(const Index* indptr, int64_t rows, const T* values, T* out) {
  for (int64_t row = 0; row < rows; ++row)
    out[row] = static_cast<T>(Sum<T>::along(values + indptr[row], indptr[row + 1] - indptr[row]));
}

// `a` is one set, and `out` has room for a sum of each row.
void row_sums(const Context& context, const View& a, const View& out) {
  const Array values = contiguous(context, a);
  with_types(a, [&]<class T>(T, const auto& csr) {
    const Threads threads =
        threads_for(context, static_cast<double>(csr.nnz() + 40 * csr.rows) / 4);
    parallel_rows(threads, csr, [&](int64_t begin, int64_t end, int) {
      sum_rows(csr.indptr + begin, end - begin, values.as<T>(), out.as<T>() + begin);
    });
  });
}

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {
namespace {

constexpr int64_t kMostParts = 8;
constexpr int64_t kEntriesForEachTotal = 2;

void dense_sum_to(const Context& context, const View& x, const View& out) {
  apply_into(out, with_own_kernels(context), id::kSumTo, {x}, SumToParams{out.shape});
}

void sum_by_rows(const Context& context, const View& a, const View& out) {
  Dims shape = a.logical_shape();
  shape.back() = 1;
  const bool is_direct = out.shape == shape;
  const Array sums = is_direct ? Array(out) : Array::dense(a.dtype, shape);
  for_each_set(context, a.sets(), static_cast<double>(a.size() + 40 * sums.size()) / 4,
               std::array<View, 2>{a, sums}, FERRULE_FOR_ISA(context.isa, row_sums));
  if (!is_direct) dense_sum_to(context, sums, out);
}

template <class T, class Index>
void scatter(const Context& context, const View& a, const Csr<Index>& csr, const View& out) {
  const View sets = a.axes(0, a.rank() - 1);
  const View targets = out.broadcast_to(a.logical_shape());
  const View rows = targets.axes(0, targets.rank() - 1).merged();
  const int64_t size = out.size();
  const int64_t parts = std::clamp<int64_t>(a.size() / size / kEntriesForEachTotal, 1, kMostParts);
  const Threads threads = threads_for(context, static_cast<double>(a.size() + size));
  const WorkerBuffers<double> totals(static_cast<int>(parts), size);
  parallel_for(threads, parts, [&](int64_t part, int) {
    double* own = totals[static_cast<int>(part)];
    polled_fill(own, size, 0.0);
    const int64_t stride = a.strides.back();
    const int64_t begin = balanced_row_start(csr, parts, part);
    const int64_t end = balanced_row_start(csr, parts, part + 1);
    // Without the rows' ends to predict, a sum over all rows is one plain loop.
    const int64_t step = rows.rank() == 1 && rows.strides[0] == 0 ? end - begin : 1;
    for (int64_t set = 0; a.size() > 0 && set < sets.size(); ++set) {
      const T* values = &sets.at<T>(set);
      for (int64_t row = begin; row < end; row += step) {
        double* total = own + rows.offset_of(set * csr.rows + row);
        polled_for(csr.indptr[row], csr.indptr[row + step], 4,
                   [&](int64_t e) { total[csr.indices[e]] += values[e * stride]; });
      }
    }
  });
  parallel_ranges(threads, size, [&](int64_t begin, int64_t end, int) {
    for (int part = 1; part < parts; ++part) {
      for (int64_t i = begin; i < end; ++i) totals[0][i] += totals[part][i];
    }
    std::copy(totals[0] + begin, totals[0] + end, out.as<T>() + begin);
  });
}

// `result` is contiguous, and its shape broadcasts to a's.
void sum_entries(const Context& context, const View& a, const View& result) {
  Dims shape = result.shape;
  while (shape.size() < a.logical_shape().size()) shape.insert(0, 1);
  const View out = View::row_major(result.data, result.dtype, shape);
  const View by_set = out.axes(0, a.rank() - 1);
  if (by_set.size() == out.size()) {
    return dense_sum_to(context, a.values(), by_set.with_new_axis(by_set.rank()));
  }
  if (shape.back() == 1) return sum_by_rows(context, a, out);
  with_types(a, [&]<class T>(T, const auto& csr) { scatter<T>(context, a, csr, out); });
}

// A stack's entries are triplets whose duplicates add up.
void prepare(Call& call) {
  if (!call.awaits_pattern) return;
  const View& a = call.inputs[0];
  const auto [rows, cols] = places_in_items(*a.pattern);
  find_triplets(call, rows, cols, a.values());
}

void sum(const Call& call) {
  if (sums_items(call)) {
    const View& out = call.result;
    return add_triplets(call, call.inputs[0].values(),
                        keeps_axes(call) ? out.without_axis(out.rank() - 2) : out);
  }
  const View result = with_kept_axes(call, call.result.values());
  if (call.result.is_sparse()) return dense_sum_to(call.context, call.inputs[0].values(), result);
  sum_entries(call.context, call.inputs[0], result);
}

}  // namespace

const Kernel native::sparse_sum = {.prepare = prepare, .run = impl::sum};
const Kernel native::sparse_sum_to = {
    .run = [](const Call& call) { sum_entries(call.context, call.inputs[0], call.result); }};

}  // namespace ferrule::impl
#endif
