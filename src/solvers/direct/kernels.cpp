#include "solvers/direct/kernels.h"

#include <cmath>

#include "native/products/gemm_kernels.h"
#include "native/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/direct/kernels.cpp"
#include <hwy/foreach_target.h>

#include "native/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

using solver::Front;
using solver::Pass;
using solver::StoredFront;
using solver::Task;
// Rows are padded to four numbers, whatever the processor.
using Four = hn::CappedTag<double, 4>;

template <size_t... kIndex>
HWY_INLINE void combine_vectors(std::index_sequence<kIndex...>, double* out, const double* in,
                                const double* const* rows, const double* factors, int64_t count,
                                int64_t at, double scale) {
  const Four d;
  [&](auto... sum) HWY_ATTR {
    for (int64_t i = 0; i < count; ++i) {
      const auto factor = hn::Set(d, factors[i]);
      const double* row = rows[i] + at;
      ((sum = hn::NegMulAdd(factor, hn::LoadU(d, row + kIndex * hn::Lanes(d)), sum)), ...);
    }
    (hn::StoreU(hn::Mul(sum, hn::Set(d, scale)), d, out + at + kIndex * hn::Lanes(d)), ...);
  }(hn::LoadU(d, in + at + kIndex * hn::Lanes(d))...);
}

void combine(double* out, const double* in, const double* const* rows, const double* factors,
             int64_t count, int64_t begin, int64_t end, double scale) {
  const auto step = [&]<size_t kVectors>() HWY_ATTR {
    if (end - begin < int64_t{kVectors} * lane_count(Four())) return false;
    combine_vectors(std::make_index_sequence<kVectors>(), out, in, rows, factors, count, begin,
                    scale);
    begin += int64_t{kVectors} * lane_count(Four());
    return true;
  };
  while (step.template operator()<8>()) {
  }
  step.template operator()<4>();
  step.template operator()<2>();
  step.template operator()<1>();
}

void pack(const double* row, double factor, const double* other, double other_factor, int64_t count,
          double* panels, int64_t panel_stride) {
  const Tag<double> d;
  const int64_t lanes = lane_count(d);
  const auto scaled = [&](int64_t j) HWY_ATTR {
    const auto own = hn::Mul(hn::Set(d, factor), load_some(d, row + j, count - j));
    if (HWY_LIKELY(other == nullptr)) return own;
    return hn::MulAdd(hn::Set(d, other_factor), load_some(d, other + j, count - j), own);
  };
  for (int64_t j = 0; j < count; j += kTileVectors * lanes, panels += panel_stride) {
    hn::Store(scaled(j), d, panels);
    if (j + lanes < count) hn::Store(scaled(j + lanes), d, panels + lanes);
  }
}

void add(double* to, const double* from, int64_t count) {
  const Four d;
  int64_t j = 0;
  for (; j + lane_count(d) <= count; j += lane_count(d))
    hn::StoreU(hn::Add(hn::LoadU(d, to + j), hn::LoadU(d, from + j)), d, to + j);
  for (; j < count; ++j) to[j] += from[j];
}

double largest(const double* numbers, int64_t count) {
  const Four d;
  auto most = hn::Zero(d);
  for (int64_t j = 0; j < count; j += lane_count(d))
    most = hn::Max(hn::Abs(load_some(d, numbers + j, count - j)), most);
  return largest_lane(d, most);
}

// The two passes through one front. With kWidth 0 the width is not known in advance.
template <int64_t kWidth>
class Substitution {
 public:
  HWY_INLINE Substitution(const Pass& pass, int32_t number)
      : front_(pass.analysis->fronts[number]),
        stored_(pass.stored[number]),
        cells_(pass.analysis->cells.data() + front_.rest_start),
        width_(pass.width),
        size_(stored_.summed + front_.rest),
        rows_(stored_.sides[pass.side]),
        places_(stored_.places[pass.side]),
        work_(pass.scratch) {}

  HWY_INLINE void forward(double* x) const {
    for_rows(0, size_, places_, [&](double* own, int64_t at) HWY_ATTR { copy(x + at, own); });
    int64_t k = 0;
    for (; k + 4 <= stored_.eliminated; k += 4)
      subtract_multiples(k, std::make_index_sequence<4>());
    if (stored_.eliminated - k == 3) subtract_multiples(k, std::make_index_sequence<3>());
    if (stored_.eliminated - k == 2) subtract_multiples(k, std::make_index_sequence<2>());
    if (stored_.eliminated - k == 1) subtract_multiples(k, std::make_index_sequence<1>());
    divide();
    for_rows(0, size_, places_, [&](double* own, int64_t at) HWY_ATTR { copy(own, x + at); });
  }

  // `y_places` are those of the forward pass.
  HWY_INLINE void backward(const double* y, const int32_t* y_places, double* x) const {
    const int64_t count = stored_.eliminated;
    for_rows(0, count, y_places, [&](double* own, int64_t at) HWY_ATTR { copy(y + at, own); });
    for_rows(count, size_, places_, [&](double* own, int64_t at) HWY_ATTR { copy(x + at, own); });
    int64_t k = count / 4 * 4;
    if (count - k == 3) subtract_products(k, std::make_index_sequence<3>());
    if (count - k == 2) subtract_products(k, std::make_index_sequence<2>());
    if (count - k == 1) subtract_products(k, std::make_index_sequence<1>());
    while ((k -= 4) >= 0) subtract_products(k, std::make_index_sequence<4>());
    for_rows(0, count, places_, [&](double* own, int64_t at) HWY_ATTR { copy(own, x + at); });
  }

 private:
  HWY_INLINE int64_t width() const { return kWidth > 0 ? kWidth : width_; }
  // To be indexed by the position.
  HWY_INLINE const double* row(int64_t k) const {
    return rows_ + solver::packed_size(k, size_) - k - 1;
  }

  HWY_INLINE void copy(const double* from, double* to) const {
    for (int64_t c = 0; c < width(); c += lane_count(Four()))
      hn::Store(hn::Load(Four(), from + c), Four(), to + c);
  }

  // Calls body(the scratch row, where the vectors have it). `end` is the size, or no more than
  // `summed`.
  template <class Body>
  HWY_INLINE void for_rows(int64_t begin, int64_t end, const int32_t* places,
                           const Body& body) const {
    const int64_t summed = stored_.summed;
    for (int64_t j = begin; j < std::min(summed, end); ++j)
      body(work_ + j * width(), (places == nullptr ? front_.first + j : places[j]) * width());
    for (int64_t j = summed; j < end; ++j) body(work_ + j * width(), cells_[j - summed] * width());
  }

  // Solves with the triangle of the pivots from k on, one at a time.
  template <bool kForward>
  HWY_INLINE void solve_triangle(int64_t k, int64_t count, double* w) const {
    const Four d;
    for (int64_t n = 1; n < count; ++n) {
      const int64_t i = kForward ? k + n : k + count - 1 - n;
      auto sum = hn::Load(d, w + i * width());
      for (int64_t m = 0; m < n; ++m) {
        const int64_t j = kForward ? k + m : k + count - 1 - m;
        sum = hn::NegMulAdd(hn::Set(d, kForward ? row(j)[i] : row(i)[j]),
                            hn::Load(d, w + j * width()), sum);
      }
      hn::Store(sum, d, w + i * width());
    }
  }

  template <size_t... kIndex>
  HWY_INLINE void subtract_multiples(int64_t k, std::index_sequence<kIndex...>) const {
    const Four d;
    constexpr int64_t kCount = sizeof...(kIndex);
    const std::array<const double*, kCount> rows = {row(k + int64_t{kIndex})...};
    const int64_t size = size_;
    const int64_t stride = width();
    for (double* w = work_; w < work_ + stride; w += lane_count(d)) {
      solve_triangle<true>(k, kCount, w);
      [&](auto... x) HWY_ATTR {
        for (int64_t j = k + kCount; j < size; ++j) {
          auto sum = hn::Load(d, w + j * stride);
          ((sum = hn::NegMulAdd(hn::Set(d, rows[kIndex][j]), x, sum)), ...);
          hn::Store(sum, d, w + j * stride);
        }
      }(hn::Load(d, w + (k + int64_t{kIndex}) * stride)...);
    }
  }

  // The rows are read from their ends, so that the whole pass walks down through memory.
  template <size_t... kIndex>
  HWY_INLINE void subtract_products(int64_t k, std::index_sequence<kIndex...>) const {
    const Four d;
    constexpr int64_t kCount = sizeof...(kIndex);
    const std::array<const double*, kCount> rows = {row(k + int64_t{kIndex})...};
    const int64_t stride = width();
    for (double* w = work_; w < work_ + stride; w += lane_count(d)) {
      [&](auto... sum) HWY_ATTR {
        for (int64_t j = size_; j-- > k + kCount;) {
          const auto x = hn::Load(d, w + j * stride);
          ((sum = hn::NegMulAdd(hn::Set(d, rows[kIndex][j]), x, sum)), ...);
        }
        (hn::Store(sum, d, w + (k + int64_t{kIndex}) * stride), ...);
      }(hn::Load(d, w + (k + int64_t{kIndex}) * stride)...);
      solve_triangle<false>(k, kCount, w);
    }
  }

  HWY_INLINE void divide() const {
    const Four d;
    for (int64_t k = 0; k < stored_.eliminated; ++k) {
      const bool is_pair = stored_.pairs != nullptr && stored_.pairs[k] != 0;
      for (double* w = work_ + k * width(); w < work_ + (k + 1) * width(); w += lane_count(d)) {
        const auto first = hn::Load(d, w);
        auto own = hn::Mul(hn::Set(d, stored_.inverses[k]), first);
        if (is_pair) {
          const auto second = hn::Load(d, w + width());
          const auto link = hn::Set(d, stored_.pairs[k]);
          own = hn::MulAdd(link, second, own);
          hn::Store(hn::MulAdd(link, first, hn::Mul(hn::Set(d, stored_.inverses[k + 1]), second)),
                    d, w + width());
        }
        hn::Store(own, d, w);
      }
      k += is_pair ? 1 : 0;
    }
  }

  const Front& front_;
  const StoredFront& stored_;
  const int32_t* cells_;
  int64_t width_;
  int64_t size_;
  const double* rows_;
  const int32_t* places_;
  double* work_;
};

void forward(const Pass& pass, const Task& task) {
  for (int32_t f = task.first_front; f < task.end_front; ++f) {
    pass.width == 4 ? Substitution<4>(pass, f).forward(pass.forward)
                    : Substitution<0>(pass, f).forward(pass.forward);
  }
}

void backward(const Pass& pass, const Task& task) {
  for (int32_t f = task.end_front; f-- > task.first_front;) {
    const int32_t* places = pass.stored[f].places[1 - pass.side];
    pass.width == 4 ? Substitution<4>(pass, f).backward(pass.forward, places, pass.backward)
                    : Substitution<0>(pass, f).backward(pass.forward, places, pass.backward);
  }
}

void subtract_product(const solver::Square& a, bool transposed, int64_t first, int64_t end,
                      const double* x, int64_t width, double* b, solver::ResidualNorms& norms) {
  constexpr int64_t kRun = 256;     // A long row is summed in parts, to keep its error small.
  constexpr double kTiny = 1e-290;  // Below this, underflow makes a relative error meaningless.
  const Four d;
  const Csr<int32_t> lines = transposed ? a.structure->by_columns : a.structure->by_rows;
  const int32_t* sources = a.structure->sources;
  const double* values = a.values;
  for (int64_t c = 0; c < width; c += lane_count(d)) {
    auto residual = hn::LoadU(d, norms.residual.data() + c);
    auto largest_scale = hn::LoadU(d, norms.scale.data() + c);
    auto ratio = hn::LoadU(d, norms.ratio.data() + c);
    auto solution = hn::LoadU(d, norms.solution.data() + c);
    for (int64_t i = first; i < end; ++i) {
      auto r = hn::Load(d, b + (i - first) * width + c);
      auto scale = hn::Add(hn::Abs(r), hn::Set(d, kTiny));
      for (int64_t e = lines.indptr[i]; e < lines.indptr[i + 1];) {
        auto sum = hn::Zero(d);
        for (const int64_t stop = std::min<int64_t>(e + kRun, lines.indptr[i + 1]); e < stop; ++e) {
          const auto term = hn::Mul(hn::Set(d, values[transposed ? sources[e] : e]),
                                    hn::Load(d, x + lines.indices[e] * width + c));
          sum = hn::Add(sum, term);
          scale = hn::Add(scale, hn::Abs(term));
        }
        r = hn::Sub(r, sum);
      }
      hn::Store(r, d, b + (i - first) * width + c);
      residual = hn::Max(residual, hn::Abs(r));
      largest_scale = hn::Max(largest_scale, scale);
      ratio = hn::Max(ratio, hn::Div(hn::Abs(r), scale));
      solution = hn::Add(solution, hn::Abs(hn::Load(d, x + i * width + c)));
    }
    hn::StoreU(residual, d, norms.residual.data() + c);
    hn::StoreU(largest_scale, d, norms.scale.data() + c);
    hn::StoreU(ratio, d, norms.ratio.data() + c);
    hn::StoreU(solution, d, norms.solution.data() + c);
  }
}

constexpr solver::Kernels kSolverKernels = {combine,         pack, add, largest, forward, backward,
                                            subtract_product};

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {

const solver::Kernels& solver::kernels_for(Isa isa) {
  return *FERRULE_FOR_ISA(isa, kSolverKernels);
}

}  // namespace ferrule::impl
#endif
