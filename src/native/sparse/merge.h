// The union and the intersection of two patterns with the same extents, and what a plan keeps of
// them so that values need no comparison again.
#pragma once

#include <vector>

#include "core/view.h"
#include "native/sparse/merge_kernels.h"

namespace ferrule::impl {

// The merged order, cut into tasks of about equal work; a long row is cut too.
class Merge {
 protected:
  Merge(const Pattern& a, const Pattern& b);

  // Has merge(task, ends) do each task, and then finish(task, indices) list its columns.
  template <class Index, class MergeTask, class Finish>
  void find(const Context& context, const Extents& extents, const MergeTask& merge,
            const Finish& finish);
  template <class Body>
  void for_each_task(const Context& context, const Body& body) const;

  bool swapped_;  // The kernels' b is the pattern with fewer entries, which may be the caller's a.
  std::vector<Cut> cuts_;
  std::vector<int64_t> starts_;  // Of each task in the result, and the end.
  PatternRef pattern_;

 public:
  const PatternRef& pattern() const { return pattern_; }
};

// The values of these two are contiguous vectors.
class Union : public Merge {
 public:
  Union(const Context& context, const Pattern& a, const Pattern& b);

  void combine(const Context& context, const View& a, const View& b, bool subtract,
               const View& out) const;

 private:
  uint8_t* sides_of(size_t task) const {
    return &sides_[cuts_[task].a + cuts_[task].b + kSidesPadding * static_cast<int64_t>(task)];
  }
  template <class T>
  Interleaving<T> job(size_t task, const T* a, const T* b, T* out) const;

  Buffer<uint8_t> sides_;
};

class Intersection : public Merge {
 public:
  Intersection(const Context& context, const Pattern& a, const Pattern& b);

  void multiply(const Context& context, const View& a, const View& b, const View& out) const;
  // Gives a the values of b, and zeros where b has none.
  void copy_to_a(const Context& context, const View& a, const View& b) const;

 private:
  // Calls body(entry of the result, of a, of b).
  template <class Body>
  void for_each_entry(const Context& context, const Body& body) const;

  // The entries of the kernels' a and b; each task's start where its entries of b do.
  Buffer<std::byte> in_a_;
  Buffer<std::byte> in_b_;
};

}  // namespace ferrule::impl
