#include "solvers/system.h"

#include <iomanip>

#include "solvers/condition.h"
#include "solvers/orders/matching.h"
#include "solvers/solution.h"

namespace ferrule::impl::solver {
namespace {

constexpr int64_t kProbes = Block::kLanes - System::kFirstSides;

[[noreturn]] void unstable() {
  throw Unsolvable{
      "a matrix that is singular, or whose factors are unstable: a solution failed its check",
      "an invertible one"};
}

double longest_line(const Structure& structure) {
  const Pattern* transposed = structure.pattern->transposed().known()->get();
  return static_cast<double>(std::max(structure.pattern->longest_row(),
                                      transposed != nullptr ? transposed->longest_row() : 0));
}

const char* name_of(Method method) {
  return method == Method::kCholesky ? "Cholesky" : method == Method::kLdlt ? "LDLT" : "LU";
}

}  // namespace

System::System(const Context& context, const Square& a, const Request& request,
               std::span<const Side> first)
    : structure_(a.structure),
      methods_(request.methods),
      isa_(context.isa),
      dtype_(request.dtype),
      requested_(request.method),
      seen_(survey(context, a)) {
  check_lines(a, seen_);
  if (requested_ == Method::kCholesky || requested_ == Method::kLdlt)
    check_symmetric(a, seen_, dtype_, request.user);
  if (requested_ == Method::kCholesky) check_positive_diagonal(a, seen_, request.user);
  Solution solution(context, *this, first, kProbes);
  factorise(context, a, request, solution);
  // Sums that vanish within their rounding make a condition at least this bad, under any scaling.
  if (reciprocal_condition_ < 4 * epsilon_of(dtype_) * longest_line(*structure_))
    check_sums(context, a, seen_, dtype_);
  if (context.log_level >= LogLevel::kDebug) {
    log_line(cat("solve: factorised by ", name_of(method_), ", reciprocal condition ",
                 estimate_reciprocal_condition(context, matrix(), *factors_)));
  }
  if (!solution.refine()) unstable();
  solution.deliver();
}

void System::factorise(const Context& context, const Square& a, const Request& request,
                       Solution& first) {
  // Where all magnitudes are this close, a bad condition is not a matter of scaling.
  constexpr double kEvenSpread = 64;
  const bool is_auto = requested_ == Method::kAuto;
  const bool is_symmetric = seen_.is_symmetric(DType::kFloat64);
  Verdict verdict = Verdict::kBreakdown;
  const auto is_solved_by = [&](Method method, Scaling scaling) {
    verdict = attempt(context, a, method, std::move(scaling), first);
    return verdict >= Verdict::kDoubtful;
  };

  // No scaling of a positive definite matrix is much better than this (van der Sluis, 1969).
  if (requested_ == Method::kCholesky || (is_auto && is_symmetric && seen_.has_positive_diagonal)) {
    if (is_solved_by(Method::kCholesky, scale_diagonal(context, a))) return;
    check_sums(context, a, seen_, dtype_);
    if (!is_auto && verdict == Verdict::kBreakdown)
      not_definite("Cholesky's method met a pivot that is not positive", request.user);
  }
  if (requested_ != Method::kCholesky && verdict != Verdict::kSingular) {
    // With a diagonal that is mostly zero, most pivots of LDL^T would be delayed.
    const bool by_ldlt = is_auto ? is_symmetric && methods_->ldlt[0] != nullptr &&
                                       count_weak_diagonals(context, a, 0) <= a.rows / 2
                                 : requested_ == Method::kLdlt;
    const Method method = by_ldlt ? Method::kLdlt : Method::kLu;
    const auto scale = by_ldlt ? scale_symmetrically : scale_largest;
    if (is_solved_by(method,
                     scale(context, a, by_ldlt ? scale_diagonal(context, a) : Scaling(a.rows))))
      return;
    check_sums(context, a, seen_, dtype_);
    factors_ = nullptr;
    if (seen_.largest > kEvenSpread * seen_.smallest &&
        is_solved_by(method, scale(context, a, scale_logarithms(context, a, methods_->cholesky))))
      return;
  }
  if (verdict == Verdict::kUnstable) unstable();
  if (reciprocal_condition_ == 0) singular("its rows are linearly dependent");
  if (reciprocal_condition_ >= DBL_EPSILON)
    singular("its solutions have no correct digit in float64");
  singular(cat(std::setprecision(2), "its reciprocal condition is about ", reciprocal_condition_,
               ", below the epsilon of float64, ", DBL_EPSILON));
}

System::Verdict System::attempt(const Context& context, const Square& a, Method method,
                                Scaling scaling, Solution& first) {
  method_ = method;
  scaling_ = std::move(scaling);
  values_ = {};
  values_ = scaling_.applied_to(context, a);
  const std::array<Factorise, 2> ways = method == Method::kCholesky
                                            ? std::array<Factorise, 2>{methods_->cholesky}
                                        : method == Method::kLdlt ? methods_->ldlt
                                                                  : methods_->lu;
  Verdict verdict = Verdict::kBreakdown;
  for (size_t i = 0; i < ways.size() && ways[i] != nullptr && verdict != Verdict::kGood; ++i) {
    factors_ = nullptr;
    factors_ = ways[i](context, matrix());
    reciprocal_condition_ = 0;
    if (factors_ == nullptr) return Verdict::kBreakdown;
    verdict = examine(context, first);
  }
  return verdict;
}

// The stored numbers count as exact, whatever their dtype, and the work is in float64.
System::Verdict System::examine(const Context& context, Solution& first) {
  // For noise g in (-1, 1), the chance that |A^-1 g| is this many times below |A^-1| is at most 2
  // in that many, in the 1-norm. So the estimate's five solves are spared where the probes leave no
  // doubt.
  constexpr double kMargin = 1000;
  constexpr double kLargestScaled = 4;
  first.compute();
  norm_of_probe_ = first.norm_of_probes();
  const double error = std::max(first.error_of_probes(), DBL_EPSILON);
  if (error > 1000 * largest_error()) return Verdict::kUnstable;
  // The factors are those of a matrix that is this far away, which may not be singular though ours
  // is.
  const double distance = seen_.asymmetry > 0 && method_ != Method::kLu ? DBL_EPSILON : error;
  reciprocal_condition_ =
      1 / (kLargestScaled * longest_line(*structure_) * kMargin * norm_of_probe_);
  if (reciprocal_condition_ >= distance) return Verdict::kGood;
  reciprocal_condition_ = estimate_reciprocal_condition(context, matrix(), *factors_);
  if (reciprocal_condition_ < DBL_EPSILON) return Verdict::kSingular;
  if (reciprocal_condition_ >= 100 * distance) return Verdict::kGood;
  return first.are_probes_noise() ? Verdict::kSingular : Verdict::kDoubtful;
}

// A matrix that is symmetric only within its rounding is factorised from one of its triangles.
double System::largest_error() const {
  return 1e-12 + (method_ == Method::kLu ? 0 : 4 * seen_.asymmetry);
}

bool System::serves(const Context& context, const Square& a, const Request& request) const {
  const bool is_plainly_definite =
      method_ == Method::kCholesky && seen_.is_symmetric(DType::kFloat64);
  if (request.methods != methods_ || context.isa != isa_ || request.dtype != dtype_ ||
      !(request.method == requested_ ||
        (is_plainly_definite &&
         (request.method == Method::kAuto || request.method == Method::kCholesky))))
    return false;
  return holds_everywhere(context, a, [&](int64_t i) {
    bool is_same = true;
    const double* kept = values_.data() + a.indptr[i];
    a.for_row(i, [&, row = scaling_.rows[i]](int64_t j, double value) {
      is_same &= shifted(value, row + scaling_.columns[j]) == *kept++;
    });
    return is_same;
  });
}

void System::solve(const Context& context, const Request& request,
                   std::span<const Side> sides) const {
  while (!sides.empty()) {
    size_t count = 1;
    while (count < sides.size() &&
           (seen_.asymmetry == 0 || sides[count].transposed == sides[0].transposed))
      ++count;
    Solution solution(context, *this, sides.first(count), 0);
    solution.compute(request.is_checked || method_ != Method::kCholesky);
    if (!solution.refine()) unstable();
    solution.deliver();
    sides = sides.subspan(count);
  }
}

int64_t System::bytes() const {
  return factors_->bytes() + (values_.size() + scaling_.rows.size()) * int64_t{sizeof(double)} +
         1024;
}

}  // namespace ferrule::impl::solver
