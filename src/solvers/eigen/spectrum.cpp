#include "solvers/eigen/spectrum.h"

#include <numeric>

#include "generated/binary.h"
#include "native/sparse/transpose.h"
#include "solvers/direct/analysis.h"
#include "solvers/iterative/vectors.h"

namespace ferrule::impl::solver {
namespace {

// How far a shift stays from an eigenvalue at first, relative to the smallest row.
constexpr double kClearance = 1e-11;

Array zero_diagonal(int64_t n) {
  Buffer<int32_t> indptr(n + 1);
  Buffer<int32_t> indices(n);
  std::iota(indptr.begin(), indptr.end(), 0);
  std::iota(indices.begin(), indices.end(), 0);
  Array zeros = Array::dense(DType::kFloat64, {n});
  std::fill_n(zeros.as<double>(), n, 0);
  zeros.set_pattern(Pattern::make({n, n}, std::move(indptr), std::move(indices)).get());
  return zeros;
}

}  // namespace

Spectrum::Spectrum(const Context& context, const Square& a, const Call& call)
    : context_(context), params_(call.params.as<EigshParams>()) {
  const Survey seen = survey(context, a);
  check_symmetric(a, seen, call.dtype, "");
  const Context own = with_own_kernels(context);
  const int coarse = seen.largest > 0 ? exponent_of(seen.largest) : 0;
  matrix_ = Array::like(a.view());
  std::transform(a.values, a.values + a.nnz(), matrix_.as<double>(),
                 [&](double x) { return shifted(x, -coarse); });
  if (seen.asymmetry > 0)
    matrix_ = impl::apply(own, id::kAdd, {matrix_, sparse_transposed(own, matrix_)});
  if (!holds_everywhere(context, a, [&](int64_t i) { return a.find(i, i) >= 0; }))
    matrix_ = impl::apply(own, id::kAdd, {matrix_, zero_diagonal(a.rows)});

  // Gershgorin's discs.
  known_ = KnownPattern::of(matrix_);
  const Square square(known_->structure(context, 0), matrix_.as<double>());
  double norm = 0;
  floor_ = HUGE_VAL;
  norms_ = Buffer<double>(a.rows);
  polled_for(0, a.rows, a.cycles() / static_cast<double>(a.rows), [&](int64_t i) {
    double centre = 0;
    double radius = 0;
    square.for_row(
        i, [&](int64_t j, double value) { j == i ? centre = value : radius += std::abs(value); });
    norm = std::max(norm, norms_[i] = std::abs(centre) + radius);
    floor_ = std::min(floor_, centre - radius);
  });
  const int rest = norm > 0 ? exponent_of(norm) : 0;
  for (double& value : std::span(matrix_.as<double>(), static_cast<size_t>(matrix_.size())))
    value = shifted(value, -rest);
  floor_ = shifted(floor_, -rest);
  for (double& row : norms_) {
    row = shifted(row, -rest);
    if (row > 0) fine_ = std::min(fine_, std::max(row, 1e-100));
  }
  for (double& row : norms_) row = std::max(row, fine_);
  unit_ = shifted(1, std::min(coarse + rest - (seen.asymmetry > 0 ? 1 : 0), kNormalExponent + 1));
  if (params_.sigma.is_given()) shift_ = params_.sigma / unit_;
}

bool Spectrum::try_inverting(double shift, Method method) {
  const Buffer<double> values(matrix_.size());
  const Square square(known_->structure(context_, 0), values.data());
  std::copy_n(matrix_.as<double>(), values.size(), values.data());
  for (int64_t i = 0; i < square.rows; ++i) values[square.find(i, i)] -= shift;
  try {
    inverse_ = std::make_unique<System>(context_, square,
                                        Request{.dtype = DType::kFloat64, .method = method});
  } catch (const Unsolvable&) {
    return false;
  }
  shift_ = shift;
  return true;
}

bool Spectrum::try_inverting_below(double value, Method method) {
  double distance = kClearance * std::max(fine_, std::abs(value));
  while (distance < 1e-7 && !try_inverting(value - distance, method)) distance *= 1000;
  return is_inverted();
}

// The lowest eigenvalues are often close together beside the largest, and their inverses far apart.
void Spectrum::invert_below_all() {
  // Beyond this, as in a large solid or a random graph, some hundred plain steps take less time.
  constexpr double kMostFlops = 1e5;
  try {
    const double flops = Analysis::of(context_, known_->structure(context_, 0))->flops;
    if (flops > kMostFlops * static_cast<double>(matrix_.size() + 20 * size())) return;
    // Zero is a good shift for a definite matrix, whatever its discs say.
    if (floor_ < -kClearance * fine_ && try_inverting(-kClearance * fine_, Method::kCholesky))
      return;
    try_inverting_below(floor_, Method::kCholesky);
  } catch (const FactorsTooLarge&) {
    inverse_ = nullptr;
  }
}

void Spectrum::choose_operator() {
  if (!params_.sigma.is_given()) {
    if (params_.which == "SA") invert_below_all();
    return;
  }
  if (!try_inverting(shift_, Method::kAuto) && !try_inverting_below(shift_, Method::kAuto))
    singular("or its factors are unstable, once it is shifted by sigma");
}

bool Spectrum::move_shift(double first, double last, double doubt) {
  if (params_.sigma.is_given() || !is_inverted()) return false;
  const double distance =
      std::max({2 * doubt * (first - shift_), (last - first) / 10, kClearance * fine_});
  try {
    return 4 * distance < first - shift_ && try_inverting(first - distance, Method::kCholesky);
  } catch (const FactorsTooLarge&) {
    return false;
  }
}

double Spectrum::scale_at(const double* v) const {
  double sum = 0;
  for (int64_t i = 0; i < size(); ++i) sum += v[i] * v[i] * norms_[i];
  return sum;
}

double Spectrum::relative_residual(const double* v, double value) const {
  const Buffer<double> r(size());
  multiply(v, r.data(), 1);
  const double own = std::abs(value) + (is_inverted() ? std::abs(shift_) : 0);
  const Vectors vectors(context_, size());
  vectors.for_pieces([&](int64_t i, int64_t end) {
    for (; i < end; ++i) r[i] = (r[i] - value * v[i]) / (norms_[i] + own);
  });
  return std::sqrt(vectors.dot(r, r));
}

void Spectrum::multiply(const double* x, double* y, int64_t count) const {
  for (int64_t i = 0; i < count; ++i)
    solver::multiply(context_, matrix_, x + i * size(), y + i * size());
}

void Spectrum::apply(const double* x, double* y, int64_t count) const {
  if (!is_inverted()) return multiply(x, y, count);
  SmallVector<Side, Block::kWidest> sides;
  for (int64_t i = 0; i < count; ++i)
    sides.push_back({{const_cast<double*>(x) + i * size()}, {y + i * size()}});
  inverse_->solve(context_, {.dtype = DType::kFloat64, .is_checked = false},
                  {sides.begin(), sides.end()});
}

double Spectrum::rank(double image) const {
  if (params_.which == "LM") return std::abs(image);
  return params_.which == "LA" || (is_inverted() && !params_.sigma.is_given()) ? image : -image;
}

double Spectrum::rank_of_value(double value) const {
  return rank(params_.sigma.is_given() ? 1 / (value - shift_) : image(value));
}

}  // namespace ferrule::impl::solver
