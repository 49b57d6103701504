#include "solvers/checks.h"

#include <cmath>
#include <limits>
#include <mutex>
#include <numeric>

namespace ferrule::impl::solver {
namespace {

// Products such as B^T D B are symmetric only within their rounding, which this is ample for.
constexpr double kRoundings = 32;

double asymmetry_of(const Square& a, int64_t i, int64_t j, double value, double mirror) {
  const double diagonal = std::sqrt(std::abs(a.at(i, i))) * std::sqrt(std::abs(a.at(j, j)));
  return std::abs(value - mirror) / std::max({std::abs(value), std::abs(mirror), diagonal});
}

Survey survey_rows(const Square& a, int64_t first, int64_t end) {
  const bool has_mirrors = a.structure->is_symmetric();
  const double hopeless = kRoundings * epsilon_of(DType::kFloat32);
  Survey found;
  bool is_finite = true;
  for (int64_t i = first; i < end; ++i) {
    double most = 0;
    double diagonal = 0;
    for (int64_t e = a.indptr[i], last = a.indptr[i + 1]; e < last; ++e) {
      const double value = a.values[e];
      const double size = std::abs(value);
      const int64_t j = a.indices[e];
      most = std::max(most, size);
      found.smallest = std::min(found.smallest, size > 0 ? size : HUGE_VAL);
      is_finite &= size < HUGE_VAL;
      diagonal = j == i ? value : diagonal;
      if (found.asymmetry > hopeless) continue;
      const double mirror = has_mirrors ? a.values[a.structure->sources[e]] : a.at(j, i);
      if (mirror != value)
        found.asymmetry = std::max(found.asymmetry, asymmetry_of(a, i, j, value, mirror));
    }
    found.largest = std::max(found.largest, most);
    found.has_empty_row |= most == 0;
    found.has_positive_diagonal &= diagonal > 0;
  }
  if (!is_finite) found.largest = HUGE_VAL;
  return found;
}

// A row or a column, added up as a program would that makes the diagonal from the other entries.
template <class T>
class Line {
 public:
  void add(T value, bool is_diagonal) {
    magnitude_ += std::abs(value);
    if (is_diagonal) {
      diagonal_ = value;
      return;
    }
    // Knuth's two-sum gives the error of each addition exactly.
    const T sum = others_ + value;
    const T taken = sum - others_;
    const T error = (others_ - (sum - taken)) + (value - taken);
    others_ = sum;
    drift_ += error;
    roundings_ += error != 0 ? 1 : 0;
  }

  // Within the rounding of each entry, that of this sum, and what is usual for one in another
  // order.
  bool sums_to_zero() const {
    const double rounding = 2 * std::abs(drift_) + (1 + std::sqrt(roundings_) / 2) * magnitude_ *
                                                       std::numeric_limits<T>::epsilon();
    return std::isfinite(rounding) && std::abs(diagonal_ + others_ + drift_) <= rounding;
  }

 private:
  double magnitude_ = 0;
  double diagonal_ = 0;
  double drift_ = 0;
  double roundings_ = 0;
  T others_ = 0;
};

template <class T>
bool sums_to_zero(const Square& a, bool is_row, int64_t i) {
  double sum = 0;
  double magnitude = 0;
  double length = 2;
  a.for_line(is_row, i,
             [&](int64_t, double value) { sum += value, magnitude += std::abs(value), ++length; });
  if (std::abs(sum) > 4 * length * std::numeric_limits<T>::epsilon() * magnitude) return false;
  if (sum == 0) return true;
  Line<T> line;
  a.for_line(is_row, i, [&](int64_t j, double value) { line.add(static_cast<T>(value), i == j); });
  return line.sums_to_zero();
}

// From each line that sums to zero, a search looks for one that is known to be held.
template <class T>
void check_sums(const Context& context, const Square& a, bool of_rows) {
  enum State : uint8_t { kLoose, kReached, kHeld };
  const Buffer<State> states(a.rows);
  a.for_ranges(context, [&](int64_t i, int64_t end, int) {
    for (; i < end; ++i) states[i] = sums_to_zero<T>(a, of_rows, i) ? kLoose : kHeld;
  });
  std::vector<int32_t> reached;
  for (int32_t i = 0; i < a.rows; ++i) {
    poll_if_long(i);
    if (states[i] == kHeld) continue;
    reached.assign(1, i);
    states[i] = kReached;
    bool is_held = false;
    for (size_t next = 0; next < reached.size() && !is_held; ++next) {
      poll_if_long(static_cast<int64_t>(next));
      for (const bool is_row : {true, false}) {
        if (is_held) break;
        a.for_line(is_row, reached[next], [&](int32_t j, double value) {
          if (value == 0 || is_held) return;
          is_held = states[j] == kHeld;
          if (states[j] == kLoose) states[reached.emplace_back(j)] = kReached;
        });
      }
    }
    const char* kind = of_rows ? "row" : "column";
    if (!is_held)
      singular(cat(kind, " ", i, " and all ", kind, "s that are linked to it sum to zero, within ",
                   dtype_of<T>(), "'s rounding"));
    for (const int32_t j : reached) states[j] = kHeld;
  }
}

}  // namespace

bool Survey::is_symmetric(DType dtype) const { return asymmetry <= kRoundings * epsilon_of(dtype); }

Survey survey(const Context& context, const Square& a) {
  Survey all;
  std::mutex mutex;
  a.for_ranges(context, [&](int64_t first, int64_t end, int) {
    const Survey part = survey_rows(a, first, end);
    const std::lock_guard lock(mutex);
    all.smallest = std::min(all.smallest, part.smallest);
    all.largest = std::max(all.largest, part.largest);
    all.asymmetry = std::max(all.asymmetry, part.asymmetry);
    all.has_empty_row |= part.has_empty_row;
    all.has_positive_diagonal &= part.has_positive_diagonal;
  });
  if (all.largest == HUGE_VAL) a.for_each(check_finite);
  return all;
}

void check_finite(int64_t row, int64_t column, double value) {
  if (std::isfinite(value)) return;
  throw Unsolvable{
      cat(std::isnan(value) ? "NaN" : "infinity", " at row ", row, ", column ", column),
      "finite values"};
}

void check_lines(const Square& a, const Survey& seen) {
  if (!seen.has_empty_row && seen.asymmetry == 0) return;
  const auto is_empty = [&](const Csr<int32_t>& lines, const int32_t* sources, int64_t i) {
    int64_t e = lines.indptr[i];
    while (e < lines.indptr[i + 1] && a.values[sources == nullptr ? e : sources[e]] == 0) ++e;
    return e == lines.indptr[i + 1];
  };
  polled_for(0, a.rows, 20, [&](int64_t i) {
    if (seen.has_empty_row && is_empty(a, nullptr, i)) singular(cat("row ", i, " is all zero"));
    if (is_empty(a.structure->by_columns, a.structure->sources, i))
      singular(cat("column ", i, " is all zero"));
  });
}

void check_symmetric(const Square& a, const Survey& seen, DType dtype, const std::string& user) {
  if (seen.is_symmetric(dtype)) return;
  a.for_each([&](int64_t i, int64_t j, double value) {
    const double mirror = a.at(j, i);
    if (mirror == value || asymmetry_of(a, i, j, value, mirror) <= kRoundings * epsilon_of(dtype))
      return;
    throw Unsolvable{cat("a matrix that is not symmetric (row ", i, ", column ", j, " has ", value,
                         ", and its mirror image differs by ", std::abs(value - mirror), ")"),
                     "a symmetric one" + user};
  });
}

void check_positive_diagonal(const Square& a, const Survey& seen, const std::string& user) {
  for (int64_t i = 0; !seen.has_positive_diagonal && i < a.rows; ++i) {
    if (a.at(i, i) <= 0)
      not_definite(cat("row ", i, " has ", a.at(i, i), " on the diagonal"), user);
  }
}

void not_definite(const std::string& cause, const std::string& user) {
  throw Unsolvable{cat("a matrix that is not positive definite (", cause, ")"),
                   "a positive definite one" + user};
}

void check_sums(const Context& context, const Square& a, const Survey& seen, DType dtype) {
  with_float_type(dtype, [&]<class T>(T) {
    check_sums<T>(context, a, true);
    if (seen.asymmetry > 0) check_sums<T>(context, a, false);
  });
}

}  // namespace ferrule::impl::solver
