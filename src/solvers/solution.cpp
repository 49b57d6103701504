#include "solvers/solution.h"

namespace ferrule::impl::solver {

System::Solution::Solution(const Context& context, const System& system,
                           std::span<const Side> sides, int64_t probes)
    : context_(context),
      system_(system),
      sides_(sides),
      is_transposed_(!sides.empty() && sides[0].transposed && system.seen_.asymmetry > 0),
      x_(0, std::ssize(sides) + probes) {}

void System::Solution::load(int64_t first, int64_t end, double* rows) const {
  const Buffer<int>& exponents = is_transposed_ ? system_.scaling_.columns : system_.scaling_.rows;
  const int64_t width = x_.width;
  std::fill_n(rows, (end - first) * width, 0);
  for (size_t c = 0; c < sides_.size(); ++c) {
    with_float_type(system_.dtype_, [&]<class T>(T) {
      for (int64_t i = first; i < end; ++i)
        rows[(i - first) * width] = shifted(sides_[c].b.at<T>(i), exponents[i] - headroom_[c]);
    });
    ++rows;
  }
  for (int64_t probe = 0; probe < x_.count - std::ssize(sides_); ++probe) {
    for (int64_t i = first; i < end; ++i) rows[(i - first) * width + probe] = noise(i, probe);
  }
}

namespace {

constexpr int64_t kRowsTogether = 128;  // A block of them stays in L1.

// Calls body(part, first, end) on pieces of the rows. The parts depend on the size alone.
template <class Body>
void for_pieces(const Context& context, const Square& a, int64_t parts, const Body& body) {
  parallel_for(threads_for(context, a.cycles()), parts, [&](int64_t part, int) {
    const int64_t end = part_start(a.rows, parts, part + 1);
    for (int64_t i = part_start(a.rows, parts, part); i < end; i += kRowsTogether)
      body(static_cast<size_t>(part), i, std::min(i + kRowsTogether, end));
  });
}

int64_t count_parts(const Square& a) {
  return std::min(a.rows, 1 + static_cast<int64_t>(a.cycles() / 5e4));
}

}  // namespace

ResidualNorms System::Solution::measure(const Block* residuals) const {
  const Square a = system_.matrix();
  const Kernels& kernels = kernels_for(context_.isa);
  std::vector<ResidualNorms> parts(static_cast<size_t>(count_parts(a)));
  for_pieces(context_, a, std::ssize(parts), [&](size_t part, int64_t first, int64_t end) {
    alignas(64) std::array<double, kRowsTogether * Block::kWidest> own;
    double* rows = residuals == nullptr ? own.data() : residuals->row(first);
    load(first, end, rows);
    kernels.subtract_product(a, is_transposed_, first, end, x_.values.data(), x_.width, rows,
                             parts[part]);
  });
  ResidualNorms all;
  for (const ResidualNorms& part : parts) {
    for (size_t c = 0; c < static_cast<size_t>(x_.count); ++c) {
      all.residual[c] = std::max(all.residual[c], part.residual[c]);
      all.scale[c] = std::max(all.scale[c], part.scale[c]);
      all.ratio[c] = std::max(all.ratio[c], part.ratio[c]);
      all.solution[c] += part.solution[c];
    }
  }
  return all;
}

void System::Solution::compute(bool measures_residuals) {
  const Square a = system_.matrix();
  if (x_.rows == 0) x_ = Block(a.rows, x_.count);
  for_pieces(context_, a, count_parts(a),
             [&](size_t, int64_t first, int64_t end) { load(first, end, x_.row(first)); });
  system_.factors_->solve(context_, x_, is_transposed_);
  if (!measures_residuals) return;
  norms_ = measure(nullptr);
  bool has_overflowed = false;
  for (size_t c = 0; c < sides_.size(); ++c) {
    if (is_finite(c) || headroom_[c] > 0) continue;
    headroom_[c] = 200;
    has_overflowed = true;
  }
  if (has_overflowed) compute();
}

Block System::Solution::corrections() const {
  Block steps(x_.rows, x_.count);
  measure(&steps);
  system_.factors_->solve(context_, steps, is_transposed_);
  return steps;
}

bool System::Solution::is_finite(size_t column) const {
  return std::isfinite(norms_.solution[column]) && std::isfinite(norms_.scale[column]);
}

// NaN or infinity in a right-hand side is no fault of the factors.
double System::Solution::backward_error(size_t column) const {
  return is_finite(column) && norms_.residual[column] > 0
             ? norms_.residual[column] / norms_.scale[column]
             : 0;
}

bool System::Solution::refine() {
  // Row by row. The residual's own rounding, which grows with a row's length, is some way below
  // this.
  const Square a = system_.matrix();
  const double goal =
      std::clamp(4e-16 * static_cast<double>(a.nnz()) / static_cast<double>(a.rows), 2e-14, 2e-13);
  constexpr int kMostSteps = 6;
  std::array<double, Block::kWidest> previous;
  previous.fill(HUGE_VAL);
  std::array<double, Block::kWidest> previous_errors = previous;
  for (int step = 0; step < kMostSteps; ++step) {
    SmallVector<size_t, Block::kWidest> active;
    for (size_t c = 0; c < sides_.size(); ++c) {
      const double error = backward_error(c);
      const bool gains =
          norms_.ratio[c] < previous[c] / 2 || (error > goal && error < previous_errors[c] / 2);
      const bool goes_on = error > 0 && norms_.ratio[c] > goal && gains;
      previous[c] = goes_on ? norms_.ratio[c] : 0;
      previous_errors[c] = goes_on ? error : 0;
      if (goes_on) active.push_back(c);
    }
    if (active.empty()) break;
    if (context_.log_level >= LogLevel::kTrace)
      log_line(cat("solve: refining at a backward error of ", norms_.ratio[active[0]]));
    const Block steps = corrections();
    polled_for(0, x_.rows, 20, [&](int64_t i) {
      for (const size_t c : active) x_.row(i)[c] += steps.row(i)[c];
    });
    norms_ = measure(nullptr);
  }
  for (size_t c = 0; c < sides_.size(); ++c) {
    if (backward_error(c) > system_.largest_error()) return false;
  }
  return true;
}

void System::Solution::deliver() const {
  if (sides_.empty()) return;
  const Buffer<int>& exponents = is_transposed_ ? system_.scaling_.rows : system_.scaling_.columns;
  const Square a = system_.matrix();
  for_pieces(context_, a, count_parts(a), [&](size_t, int64_t first, int64_t end) {
    with_float_type(system_.dtype_, [&]<class T>(T) {
      for (size_t c = 0; c < sides_.size(); ++c) {
        for (int64_t i = first; i < end; ++i)
          sides_[c].x.at<T>(i) = static_cast<T>(shifted(x_.row(i)[c], exponents[i] + headroom_[c]));
      }
    });
  });
}

double System::Solution::norm_of_probes() const {
  double largest = 0;
  for (size_t c = sides_.size(); c < static_cast<size_t>(x_.count); ++c)
    largest = std::isfinite(norms_.solution[c]) ? std::max(largest, norms_.solution[c]) : HUGE_VAL;
  return largest;
}

double System::Solution::error_of_probes() const {
  double largest = 0;
  for (size_t c = sides_.size(); c < static_cast<size_t>(x_.count); ++c)
    largest = std::max(largest, backward_error(c));
  return largest;
}

bool System::Solution::are_probes_noise() const {
  const Block steps = corrections();
  for (size_t c = sides_.size(); c < static_cast<size_t>(x_.count); ++c) {
    double change = 0;
    for (int64_t i = 0; i < x_.rows; ++i) change += std::abs(steps.row(i)[c]);
    if (!(change < norms_.solution[c] / 2)) return true;
  }
  return false;
}

}  // namespace ferrule::impl::solver
