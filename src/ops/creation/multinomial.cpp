// The trials of a row are uniform numbers, each of which falls into one class's share of [0, 1).
// Few are drawn one by one. Of many, the median has a beta distribution, and cuts the others into
// two halves that are uniform on either side of it (Devroye, Non-Uniform Random Variate Generation,
// X.4). A half that lies within one class needs no more draws, so n trials of k classes take time k
// log n.
#include <cmath>
#include "generated/random.h"
#include "ops/creation/random.h"
#include "ops/formulas.h"

namespace ferrule::impl {
namespace {

class Row {
 public:
  // `ends` has the running sums of the weights.
  Row(uint64_t seed, std::span<const double> ends, int64_t* counts)
      : seed_(seed), ends_(ends), counts_(counts) {}

  void draw(int64_t trials, double low, double high) {
    constexpr int64_t kFew = 16;
    poll(1000);
    for (; trials > kFew; poll(1000)) {
      if (const int64_t only = class_of(low);
          only == class_of(high) || std::nextafter(low, high) == high) {
        counts_[only] += trials;
        return;
      }
      const int64_t below = trials / 2;
      const double left = gamma(static_cast<double>(below + 1));
      const double median =
          low + (high - low) * (left / (left + gamma(static_cast<double>(trials - below))));
      ++counts_[class_of(median)];
      draw(below, low, median);
      trials -= below + 1;
      low = median;
    }
    for (; trials > 0; --trials) ++counts_[class_of(low + (high - low) * fraction())];
  }

 private:
  uint64_t bits() { return formula::random_bits(seed_, position_++); }
  double fraction() { return formula::fraction_of(bits(), 53); }

  // Never one whose weight is zero.
  int64_t class_of(double place) const {
    return (place < ends_.back() ? std::ranges::upper_bound(ends_, place)
                                 : std::ranges::lower_bound(ends_, ends_.back())) -
           ends_.begin();
  }

  // Marsaglia and Tsang (ACM TOMS 26(3), 2000), for a shape of 1 or more.
  double gamma(double shape) {
    const double d = shape - 1.0 / 3;
    for (;;) {
      const auto x = static_cast<double>(formula::normal_of(bits(), 0, 1));
      const double t = x / std::sqrt(9 * d);
      const double excess = t * (3 + t * (3 + t));  // (1 + t)^3 - 1
      if (t > -1 && std::log1p(-fraction()) < x * x / 2 + d * (3 * std::log1p(t) - excess))
        return d * (1 + excess);
    }
  }

  uint64_t seed_;
  uint64_t position_ = 0;
  std::span<const double> ends_;
  int64_t* counts_;
};

}  // namespace

void draw_counts(const Call& call, int64_t begin, int64_t end) {
  const auto p = call.params.as<RandomParams>();
  const View weights = call.inputs[0].broadcast_to(call.result.shape);
  const View rows = weights.axes(0, weights.rank() - 1).merged();
  const Buffer<double> ends(weights.shape.back());
  for (int64_t row = begin; row < end; ++row) {
    double total = 0;
    const auto add_up = [&](double scale) {
      total = 0;
      with_float_type(weights.dtype, [&]<class T>(T) {
        const T* own = &rows.at<T>(row);
        const int64_t step = weights.strides.back();
        polled_for(0, ends.size(), 3, [&](int64_t i) { ends[i] = total += own[i * step] * scale; });
      });
    };
    add_up(1);
    if (total > 0x1p900 || total < 0x1p-900) add_up(total > 1 ? 0x1p-200 : 0x1p200);
    int64_t* const counts = call.result.as<int64_t>() + row * ends.size();
    polled_fill(counts, ends.size(), int64_t{0});
    const uint64_t seed =
        formula::random_bits(static_cast<uint64_t>(int64_t{p.seed}), static_cast<uint64_t>(row));
    Row(seed, {ends.begin(), ends.end()}, counts).draw(p.n, 0, total);
  }
}

}  // namespace ferrule::impl
