// Workspace, which a plan keeps: for a union a byte for each entry of both patterns; for an
// intersection two indices for each entry of the smaller.
#include "native/sparse/merge.h"

#include <numeric>
#include <ranges>

#include "core/threads.h"

namespace ferrule::impl {
namespace {

// What a row costs besides its entries, and what a task should, in entries.
constexpr int64_t kRowWeight = 4;
constexpr int64_t kTaskWeight = 4096;
constexpr int64_t kMostTasks = 256;

// The place with about this much work before it.
template <class Index>
Cut cut_at(const Csr<Index>& a, const Csr<Index>& b, int64_t work) {
  const auto before = [&](int64_t row) {
    return int64_t{a.indptr[row]} + b.indptr[row] + kRowWeight * row;
  };
  const int64_t row = *std::ranges::partition_point(
      std::views::iota(int64_t{0}, a.rows), [&](int64_t r) { return before(r + 1) <= work; });
  const int64_t length = a.row_length(row) + b.row_length(row);
  if (length < kTaskWeight) return {row, a.indptr[row], b.indptr[row]};
  const Csr<Index>& longer = a.row_length(row) >= b.row_length(row) ? a : b;
  const double share =
      static_cast<double>(work - before(row)) / static_cast<double>(length + kRowWeight);
  const Index column =
      longer.indices[longer.indptr[row] +
                     static_cast<int64_t>(share * static_cast<double>(longer.row_length(row) - 1))];
  const auto entry_at = [&](const Csr<Index>& csr) {
    return std::lower_bound(csr.indices + csr.indptr[row], csr.indices + csr.indptr[row + 1],
                            column) -
           csr.indices;
  };
  return {row, entry_at(a), entry_at(b)};
}

}  // namespace

Merge::Merge(const Pattern& a, const Pattern& b) : swapped_(b.nnz() > a.nnz()) {
  const int64_t work = a.nnz() + b.nnz() + kRowWeight * a.rows();
  const int64_t tasks = std::clamp<int64_t>(work / kTaskWeight, 1, kMostTasks);
  cuts_.reserve(static_cast<size_t>(tasks + 1));
  cuts_.push_back({0, 0, 0});
  with_index_type(a.wide() || b.wide(), [&]<class Index>(Index) {
    for (int64_t task = 1; task < tasks; ++task)
      cuts_.push_back(cut_at(a.csr<Index>(), b.csr<Index>(), part_start(work, tasks, task)));
  });
  cuts_.push_back({a.rows(), a.nnz(), b.nnz()});
  for (Cut& cut : cuts_) {
    if (swapped_) std::swap(cut.a, cut.b);
  }
  starts_.resize(cuts_.size());
}

template <class Body>
void Merge::for_each_task(const Context& context, const Body& body) const {
  const Cut& end = cuts_.back();
  parallel_for(threads_for(context, static_cast<double>(end.a + end.b + kRowWeight * end.row)),
               std::ssize(cuts_) - 1, [&](int64_t task, int) { body(static_cast<size_t>(task)); });
}

template <class Index, class MergeTask, class Finish>
void Merge::find(const Context& context, const Extents& extents, const MergeTask& merge,
                 const Finish& finish) {
  Buffer<Index> indptr(extents.all_rows() + 1);
  indptr[0] = 0;
  Index* ends = indptr.data() + 1;
  for_each_task(context, [&](size_t task) { starts_[task + 1] = merge(task, ends); });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  Buffer<Index> indices(starts_.back());
  for_each_task(context, [&](size_t task) {
    const auto start = static_cast<Index>(starts_[task]);
    for (int64_t row = cuts_[task].row, end = cuts_[task + 1].row; row < end; ++row)
      ends[row] += start;
    finish(task, indices.data());
  });
  pattern_ = Pattern::make(extents, std::move(indptr), std::move(indices));
}

template <class T>
Interleaving<T> Union::job(size_t task, const T* a, const T* b, T* out) const {
  const Cut& from = cuts_[task];
  return {sides_of(task),     starts_[task + 1] - starts_[task],
          a + from.a,         a + cuts_.back().a,
          b + from.b,         b + cuts_.back().b,
          out + starts_[task]};
}

Union::Union(const Context& context, const Pattern& a, const Pattern& b)
    : Merge(a, b), sides_(a.nnz() + b.nnz() + kSidesPadding * std::ssize(cuts_)) {
  const bool wide = a.wide() || b.wide() || needs_wide_indices({}, a.nnz() + b.nnz());
  with_index_type(wide, [&]<class Index>(Index) {
    const Csr<Index> large = (swapped_ ? b : a).csr<Index>();
    const Csr<Index> small = (swapped_ ? a : b).csr<Index>();
    const auto unite = merge_kernels<Index>(context.isa).unite;
    find<Index>(
        context, a.extents(),
        [&](size_t task, Index* ends) {
          const int64_t count =
              unite(large, small, cuts_[task], cuts_[task + 1], sides_of(task), ends);
          std::fill_n(sides_of(task) + count, kSidesPadding, 0);
          return count;
        },
        [&](size_t task, Index* indices) {
          interleave_columns(context.isa, job(task, large.indices, small.indices, indices));
        });
  });
}

void Union::combine(const Context& context, const View& a, const View& b, bool subtract,
                    const View& out) const {
  const Combine how = !subtract ? Combine::kAdd : swapped_ ? Combine::kBMinusA : Combine::kAMinusB;
  with_float_type(out.dtype, [&]<class T>(T) {
    const T* large = (swapped_ ? b : a).as<T>();
    const T* small = (swapped_ ? a : b).as<T>();
    for_each_task(context, [&](size_t task) {
      interleave_values(context.isa, job(task, large, small, out.as<T>()), how);
    });
  });
}

Intersection::Intersection(const Context& context, const Pattern& a, const Pattern& b)
    : Merge(a, b) {
  with_index_type(a.wide() || b.wide(), [&]<class Index>(Index) {
    const Csr<Index> large = (swapped_ ? b : a).csr<Index>();
    const Csr<Index> small = (swapped_ ? a : b).csr<Index>();
    const auto intersect = merge_kernels<Index>(context.isa).intersect;
    Buffer<Index> in_a(small.nnz());
    Buffer<Index> in_b(small.nnz());
    find<Index>(
        context, a.extents(),
        [&](size_t task, Index* ends) {
          const Cut& from = cuts_[task];
          return intersect(large, small, from, cuts_[task + 1], &in_a[from.b], &in_b[from.b], ends);
        },
        [&](size_t task, Index* indices) {
          const Index* entry = &in_b[cuts_[task].b];
          for (int64_t e = starts_[task], end = starts_[task + 1]; e < end; ++e)
            indices[e] = small.indices[*entry++];
        });
    in_a_ = std::move(in_a).template retyped<std::byte>();
    in_b_ = std::move(in_b).template retyped<std::byte>();
  });
}

template <class Body>
void Intersection::for_each_entry(const Context& context, const Body& body) const {
  with_index_type(pattern_->wide(), [&]<class Index>(Index) {
    for_each_task(context, [&](size_t task) {
      const auto* a =
          reinterpret_cast<const Index*>((swapped_ ? in_b_ : in_a_).data()) + cuts_[task].b;
      const auto* b =
          reinterpret_cast<const Index*>((swapped_ ? in_a_ : in_b_).data()) + cuts_[task].b;
      for (int64_t e = starts_[task], end = starts_[task + 1]; e < end; ++e) body(e, *a++, *b++);
    });
  });
}

void Intersection::multiply(const Context& context, const View& a, const View& b,
                            const View& out) const {
  with_float_type(out.dtype, [&]<class T>(T) {
    for_each_entry(context, [x = a.as<T>(), y = b.as<T>(), z = out.as<T>()](
                                int64_t e, int64_t i, int64_t j) { z[e] = x[i] * y[j]; });
  });
}

void Intersection::copy_to_a(const Context& context, const View& a, const View& b) const {
  with_float_type(a.dtype, [&]<class T>(T zero) {
    std::fill_n(a.as<T>(), a.size(), zero);
    for_each_entry(context,
                   [x = a.as<T>(), y = b.as<T>()](int64_t, int64_t i, int64_t j) { x[i] = y[j]; });
  });
}

}  // namespace ferrule::impl
