// A merge that compares one pair of columns at a time either mispredicts or waits for each load.
// Here a vector holds the next columns of a's row, and one comparison ranks an entry of b among
// them.
#include "native/sparse/merge_kernels.h"

#include <cstring>
#include <limits>

#include "native/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/sparse/merge_kernels.cpp"
#include <hwy/foreach_target.h>

#include "native/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

// Calls visit(entry of b, the first entry of a that is not before it, whether they are in one
// place), and end_row(row, where it ends in a).
template <class Index, class Visit, class EndRow>
HWY_INLINE void locate(const Csr<Index> a, const Csr<Index> b, const Cut from, const Cut to,
                       const Visit& visit, const EndRow& end_row) {
  const Tag<Index> d;
  const int64_t lanes = lane_count(d);
  const int64_t last_whole = a.nnz() - lanes;
  const auto beyond = hn::Set(d, std::numeric_limits<Index>::max());
  int64_t i = from.a;
  int64_t j = from.b;
  for (int64_t row = from.row;; ++row) {
    const int64_t a_end = row == to.row ? to.a : a.indptr[row + 1];
    const int64_t b_end = row == to.row ? to.b : b.indptr[row + 1];
    const auto load_window = [&]() HWY_ATTR {
      const int64_t count = std::min(a_end - i, lanes);
      return hn::IfThenElse(hn::FirstN(d, static_cast<size_t>(count)),
                            HWY_LIKELY(i <= last_whole) ? hn::LoadU(d, a.indices + i)
                                                        : load_first(d, a.indices + i, count),
                            beyond);
    };
    for (auto window = load_window(); j < b_end;) {
      const auto column = hn::Set(d, b.indices[j]);
      const auto before = static_cast<int64_t>(hn::CountTrue(d, hn::Lt(window, column)));
      if (HWY_UNLIKELY(before == lanes)) {
        i += lanes;
        window = load_window();
      } else {
        visit(j++, i + before, !hn::AllFalse(d, hn::Eq(window, column)));
      }
    }
    if (row == to.row) return;
    end_row(row, i = a_end);
  }
}

template <class Index>
int64_t unite(const Csr<Index>& a, const Csr<Index>& b, Cut from, Cut to, uint8_t* sides,
              Index* ends) {
  std::memset(sides, kFromA, static_cast<size_t>(to.a - from.a + to.b - from.b));
  int64_t shift = -from.a;  // From an entry of a to its place.
  locate(
      a, b, from, to,
      [&](int64_t, int64_t rank, bool shared) HWY_ATTR {
        sides[rank + shift] = static_cast<uint8_t>(kFromB + shared * kFromA);
        shift += 1 - shared;
      },
      [&](int64_t row, int64_t end) HWY_ATTR { ends[row] = static_cast<Index>(end + shift); });
  return to.a + shift;
}

template <class Index>
int64_t intersect(const Csr<Index>& a, const Csr<Index>& b, Cut from, Cut to, Index* in_a,
                  Index* in_b, Index* ends) {
  int64_t count = 0;
  locate(
      a, b, from, to,
      [&](int64_t entry, int64_t rank, bool shared) HWY_ATTR {
        in_a[count] = static_cast<Index>(rank);
        in_b[count] = static_cast<Index>(entry);
        count += shared;
      },
      [&](int64_t row, int64_t) HWY_ATTR { ends[row] = static_cast<Index>(count); });
  return count;
}

// A byte for each lane, widened to the lanes' size.
template <class D>
HWY_INLINE auto widen_bytes(D, uint64_t bytes) {
  uint8_t lanes[sizeof bytes];
  std::memcpy(lanes, &bytes, sizeof bytes);
  const auto words =
      hn::PromoteTo(hn::Rebind<int32_t, D>(), hn::LoadU(hn::Rebind<uint8_t, D>(), lanes));
  if constexpr (sizeof(hn::TFromD<D>) == 4) {
    return words;
  } else {
    return hn::PromoteTo(hn::Rebind<int64_t, D>(), words);
  }
}

// The next elements in the lanes whose byte of `taken` is 1, and zero in the others. Multiplying by
// a one in each byte gives the bytes' running sums, which say where each lane's element is.
template <class D, class T>
HWY_INLINE hn::Vec<D> expand(D d, uint64_t taken, const T*& next) {
  const uint64_t sums = taken * 0x0101010101010101;
  const auto elements =
      hn::TableLookupLanes(hn::LoadU(d, next), hn::IndicesFromVec(d, widen_bytes(d, sums - taken)));
  next += sums >> (8 * hn::Lanes(d) - 8) & 0xff;
  const hn::RebindToSigned<D> signed_lanes;
  return hn::IfThenZeroElse(
      hn::RebindMask(d, hn::Eq(widen_bytes(d, taken), hn::Zero(signed_lanes))), elements);
}

template <class T, class Formula>
HWY_INLINE void interleave(Interleaving<T> job, const Formula& formula) {
  const hn::CappedTag<T, kSidesPadding> d;
  const hn::CappedTag<T, 1> one;
  const int64_t lanes = lane_count(d);
  int64_t e = 0;
  for (; e + lanes <= job.count && job.a_end - job.a >= lanes && job.b_end - job.b >= lanes;
       e += lanes) {
    uint64_t sides = 0;
    std::memcpy(&sides, job.sides + e, sizeof sides);
    const auto a = expand(d, sides & 0x0101010101010101, job.a);
    const auto b = expand(d, sides >> 1 & 0x0101010101010101, job.b);
    hn::StoreU(formula(a, b), d, job.out + e);
  }
  for (; e < job.count; ++e) {
    const T a = (job.sides[e] & kFromA) != 0 ? *job.a++ : T{0};
    const T b = (job.sides[e] & kFromB) != 0 ? *job.b++ : T{0};
    job.out[e] = hn::GetLane(formula(hn::Set(one, a), hn::Set(one, b)));
  }
}

template <class T>
void values(const Interleaving<T>& job, Combine combine) {
  if (combine == Combine::kAdd)
    interleave(job, [](auto a, auto b) HWY_ATTR { return hn::Add(a, b); });
  if (combine == Combine::kAMinusB)
    interleave(job, [](auto a, auto b) HWY_ATTR { return hn::Sub(a, b); });
  if (combine == Combine::kBMinusA)
    interleave(job, [](auto a, auto b) HWY_ATTR { return hn::Sub(b, a); });
}

template <class Index>
void columns(const Interleaving<Index>& job) {
  interleave(job, [](auto a, auto b) HWY_ATTR { return hn::Or(a, b); });
}

template <class Index>
constexpr MergeKernels<Index> kKernels = {unite<Index>, intersect<Index>};

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {

template <class Index>
const MergeKernels<Index>& merge_kernels(Isa isa) {
  return *FERRULE_FOR_ISA(isa, kKernels<Index>);
}

template <class T>
void interleave_values(Isa isa, const Interleaving<T>& job, Combine combine) {
  FERRULE_FOR_ISA(isa, values<T>)(job, combine);
}

template <class Index>
void interleave_columns(Isa isa, const Interleaving<Index>& job) {
  FERRULE_FOR_ISA(isa, columns<Index>)(job);
}

template const MergeKernels<int32_t>& merge_kernels(Isa);
template const MergeKernels<int64_t>& merge_kernels(Isa);
template void interleave_values(Isa, const Interleaving<float>&, Combine);
template void interleave_values(Isa, const Interleaving<double>&, Combine);
template void interleave_columns(Isa, const Interleaving<int32_t>&);
template void interleave_columns(Isa, const Interleaving<int64_t>&);

}  // namespace ferrule::impl
#endif
