// Lanczos's method on blocks, with full orthogonalization and thick restarts (Wu and Simon, SIAM J.
// Matrix Anal. Appl. 22(2), 2000). A block costs about one pass over the factors, as a single
// vector would.
//
// A pair counts only once its residual has been checked against the matrix. A further run,
// orthogonal to those, finds any that failed, and further copies of an eigenvalue that has filled a
// whole block.
#include "solvers/eigen/lanczos.h"

#include <numeric>

#include "native/products/products.h"
#include "solvers/eigen/dense.h"
#include "solvers/iterative/vectors.h"

namespace ferrule::impl::solver {
namespace {

constexpr int64_t kBlock = Block::kLanes;

int64_t basis_size(int64_t wanted) { return round_up(2 * wanted + 12 * kBlock, kBlock); }

View matrix_of(const double* data, int64_t rows, int64_t columns) {
  return View::row_major(data, DType::kFloat64, {rows, columns});
}

class Run {
 public:
  Run(const Context& context, Spectrum& spectrum, const Eigenpairs& locked, int64_t wanted,
      int64_t& seed)
      : context_(context),
        spectrum_(spectrum),
        n_(spectrum.size()),
        vectors_(context, n_),
        locked_(std::ssize(locked.values)),
        wanted_(wanted),
        most_(basis_size(wanted)),
        all_((locked_ + most_ + kBlock) * n_),
        projected_(most_ * most_, 0),
        seed_(seed) {
    std::copy_n(locked.vectors.data(), locked_ * n_, all_.data());
    for (int64_t i = 0; i < kBlock; ++i) fill_with_noise(vector(i));
    orthonormalise(0);
  }

  // The best pairs once they have converged, by the operator's own residuals. They may be fewer
  // than wanted, and are none if the operator has changed for a better one.
  Eigenpairs converge(double tolerance) {
    const int64_t most_steps = 5000 + 20 * n_;
    for (int64_t step = 0, since_test = 0, restarts = 0;; ++step) {
      extend();
      // A test takes the cube of the basis, so beside short vectors it waits for a few steps.
      const bool is_full = size_ == most_;
      if (!is_full && (size_ < wanted_ + kBlock || ++since_test * n_ < 4 * size_ * size_)) continue;
      since_test = 0;
      find_ritz_pairs();
      const std::vector<int64_t> sought = choose_sought();
      const auto has_converged = [&](int64_t i) {
        return residual_of(i) <= std::max(tolerance, noise_of(i));
      };
      if (std::ranges::all_of(sought, has_converged)) return pairs_of(sought, tolerance);
      const double residual = residual_of(*std::ranges::find_if_not(sought, has_converged));
      if (step > most_steps || std::isnan(residual)) {
        fail(FERRULE_INVALID_ARGUMENT, "eigsh: it did not converge: the relative residual is ",
             residual, " after ", step, " steps; a sigma near the wanted eigenvalues will help");
      }
      if (!is_full) continue;
      const auto value = [&](int64_t i) { return spectrum_.value_of(images_[i]); };
      if (++restarts % 3 == 0 && locked_ == 0 &&
          spectrum_.move_shift(value(sought[0]), value(sought.back()), residual_of(sought[0])))
        return {};
      restart();
    }
  }

  // False of one that was sought only because it lies next to the shift, on the side that is not
  // wanted.
  bool is_among_best(double image) const {
    return !spectrum_.is_inverted() ||
           spectrum_.rank(image) >=
               std::min(0.0, 2 * spectrum_.rank(images_[best_[static_cast<size_t>(wanted_ - 1)]]));
  }

 private:
  double* vector(int64_t i) const { return all_.data() + (locked_ + i) * n_; }

  void fill_with_noise(double* x) {
    vectors_.for_pieces([&, seed = seed_++](int64_t i, int64_t end) {
      for (; i < end; ++i) x[i] = noise(i, seed);
    });
  }

  // Makes the block after the basis orthonormal to all before it. Returns it as it was, in terms of
  // the basis and the new block: a row for each vector. Most of it lies along those from `recent`
  // on.
  Buffer<double> orthonormalise(int64_t recent) {
    const int64_t width = size_ + kBlock;
    Buffer<double> terms(kBlock * width, 0);
    for (int64_t c = 0; c < kBlock; ++c) terms[c * width + size_ + c] = 1;
    const auto substitute = [&](int64_t from, int64_t to, double share) {
      for (int64_t c = 0; c < kBlock; ++c)
        terms[c * width + to] += share * terms[c * width + size_ + from];
    };
    constexpr int kMostPasses = 6;
    double shortest = 0;
    for (int pass = 0; pass < kMostPasses && (pass < 2 || shortest < 0.5); ++pass) {
      const int64_t first = pass == 0 ? recent : -locked_;
      const int64_t count = size_ - first;
      const Buffer<double> parts =
          project_out(context_, n_, vector(first), count, vector(size_), kBlock);
      shortest = HUGE_VAL;
      for (int64_t c = 0; c < kBlock; ++c) {
        for (int64_t j = std::max<int64_t>(first, 0); j < size_; ++j)
          substitute(c, j, parts[c * count + j - first]);
        double* own = vector(size_ + c);
        for (int64_t j = size_; j < size_ + c; ++j) {
          const double share = vectors_.dot(vector(j), own);
          vectors_.combine(own, -share, vector(j), 1);
          substitute(c, j, share);
        }
        const double length = std::sqrt(vectors_.dot(own, own));
        for (int64_t row = 0; row < kBlock; ++row) terms[row * width + size_ + c] *= length;
        shortest = std::min(shortest, length);
        if (length < 1e-140) fill_with_noise(own);
        vectors_.combine(own, 1 / (length < 1e-140 ? std::sqrt(vectors_.dot(own, own)) : length),
                         own, 0);
      }
    }
    return terms;
  }

  void extend() {
    poll(static_cast<double>(n_ * most_));
    spectrum_.apply(vector(size_), vector(size_ + kBlock), kBlock);
    const int64_t block = std::exchange(size_, size_ + kBlock);
    const Buffer<double> terms = orthonormalise(std::exchange(recent_, block));
    for (int64_t c = 0; c < kBlock; ++c) {
      const double* row = &terms[c * (size_ + kBlock)];
      for (int64_t j = 0; j <= block + c; ++j)
        projected_[j * most_ + block + c] = projected_[(block + c) * most_ + j] = row[j];
      std::copy_n(row + size_, kBlock, leftover_[static_cast<size_t>(c)].begin());
    }
  }

  void find_ritz_pairs() {
    rotation_ = Buffer<double>(size_ * size_);
    for (int64_t i = 0; i < size_; ++i)
      std::copy_n(&projected_[i * most_], size_, &rotation_[i * size_]);
    images_ = diagonalise(size_, rotation_.data());
    best_.resize(static_cast<size_t>(size_));
    std::iota(best_.begin(), best_.end(), 0);
    std::ranges::sort(best_, std::greater(),
                      [&](int64_t i) { return std::pair(spectrum_.rank(images_[i]), i); });
  }

  // Beside an eigenvalue that lies next to the shift, the others drown in its rounding, so it comes
  // first.
  std::vector<int64_t> choose_sought() const {
    constexpr double kWidestRange = 1e4;
    std::vector<int64_t> sought(best_.begin(), best_.begin() + wanted_);
    const auto size = [&](int64_t i) { return std::abs(images_[i]); };
    const double largest = size(std::ranges::max(best_, {}, size));
    if (!spectrum_.is_inverted() ||
        largest <= kWidestRange * size(std::ranges::min(sought, {}, size)))
      return sought;
    sought = best_;
    std::erase_if(sought, [&](int64_t i) { return size(i) < largest / 2; });
    sought.resize(std::min<size_t>(sought.size(), kBlock));
    return sought;
  }

  double residual_of(int64_t i) const {
    const double* last = rotation_.data() + (i + 1) * size_ - kBlock;
    double squares = 0;
    for (size_t j = 0; j < kBlock; ++j) {
      double part = 0;
      for (size_t c = 0; c < kBlock; ++c) part += last[c] * leftover_[c][j];
      squares += part * part;
    }
    return std::sqrt(squares) /
           (std::abs(images_[i]) + (spectrum_.is_inverted() ? 0 : spectrum_.fine()));
  }

  // Next to the shift, the factors' rounding is this large beside the operator's eigenvalue.
  double noise_of(int64_t i) const {
    return spectrum_.is_inverted() ? std::min(1e-4, 4e-15 * spectrum_.fine() * std::abs(images_[i]))
                                   : 0;
  }

  // A vector that is only as good as the noise goes through the operator once more, which clears it
  // of all others.
  Eigenpairs pairs_of(const std::vector<int64_t>& sought, double tolerance) const {
    Eigenpairs pairs{{}, ritz_vectors(sought)};
    const Buffer<double> image(n_);
    for (const int64_t i : sought) {
      const auto earlier = std::ssize(pairs.values);
      double* v = &pairs.vectors[earlier * n_];
      pairs.values.push_back(spectrum_.value_of(images_[i]));
      if (noise_of(sought[0]) <= tolerance && noise_of(sought.back()) <= tolerance) continue;
      spectrum_.apply(v, image.data(), 1);
      project_out(context_, n_, all_.data(), locked_, image.data(), 1);
      project_out(context_, n_, pairs.vectors.data(), earlier, image.data(), 1);
      vectors_.combine(v, 1 / std::sqrt(vectors_.dot(image, image)), image.data(), 0);
    }
    return pairs;
  }

  Buffer<double> ritz_vectors(std::span<const int64_t> which) const {
    const auto count = std::ssize(which);
    const Buffer<double> chosen(count * size_);
    for (int64_t i = 0; i < count; ++i)
      std::copy_n(&rotation_[which[static_cast<size_t>(i)] * size_], size_, &chosen[i * size_]);
    Buffer<double> found(count * n_);
    dense_times_dense(context_, matrix_of(chosen.data(), count, size_),
                      matrix_of(vector(0), size_, n_), matrix_of(found.data(), count, n_));
    return found;
  }

  void restart() {
    const int64_t kept = round_up(wanted_ + (most_ - wanted_) / 4, kBlock);
    std::ranges::copy(ritz_vectors(std::span(best_).first(static_cast<size_t>(kept))), vector(0));
    std::copy_n(vector(size_), kBlock * n_, vector(kept));
    projected_.fill(0);
    for (int64_t i = 0; i < kept; ++i)
      projected_[i * most_ + i] = images_[best_[static_cast<size_t>(i)]];
    size_ = kept;
    recent_ = 0;
  }

  const Context& context_;
  Spectrum& spectrum_;
  int64_t n_;
  Vectors vectors_;
  int64_t locked_;
  int64_t wanted_;
  int64_t most_;
  Buffer<double> all_;        // The locked vectors, the basis, and the next block.
  Buffer<double> projected_;  // The operator in that basis.
  int64_t& seed_;
  int64_t size_ = 0;
  int64_t recent_ = 0;
  std::array<std::array<double, kBlock>, kBlock> leftover_ =
      {};  // The last block's image along the next.
  Buffer<double> rotation_;
  Buffer<double> images_;
  std::vector<int64_t> best_;
};

// Whether one of the values from `first` on has a block's worth of copies, and one more would
// displace another among the best k.
bool may_lack_copies(const Spectrum& spectrum, const Eigenpairs& found, size_t first, int64_t k,
                     double tolerance) {
  std::vector<double> ranked = found.values;
  std::ranges::sort(ranked, std::greater(),
                    [&](double value) { return spectrum.rank_of_value(value); });
  const double last = ranked[static_cast<size_t>(k - 1)];
  for (size_t i = first; i < found.values.size(); ++i) {
    const double value = found.values[i];
    const double error =
        tolerance * spectrum.scale_at(&found.vectors[static_cast<int64_t>(i) * spectrum.size()]);
    const auto is_copy = [&](double other) { return std::abs(other - value) <= 10 * error; };
    if (std::ranges::count_if(found.values, is_copy) >= kBlock &&
        std::abs(value - last) > error / 100 &&
        spectrum.rank_of_value(value) > spectrum.rank_of_value(last))
      return true;
  }
  return false;
}

}  // namespace

bool suits_lanczos(int64_t size, int64_t k) { return size > 2 * k + basis_size(k) + 12 * kBlock; }

Buffer<double> project_out(const Context& context, int64_t size, const double* v, int64_t v_count,
                           double* w, int64_t w_count) {
  Buffer<double> parts(w_count * v_count);
  if (v_count == 0) return parts;
  const View basis = matrix_of(v, v_count, size);
  dense_times_dense(context, matrix_of(w, w_count, size), basis.transposed(),
                    matrix_of(parts.data(), w_count, v_count));
  const Buffer<double> along(w_count * size);
  dense_times_dense(context, matrix_of(parts.data(), w_count, v_count), basis,
                    matrix_of(along.data(), w_count, size));
  for (int64_t c = 0; c < w_count; ++c)
    Vectors(context, size).combine(w + c * size, -1, &along[c * size], 1);
  return parts;
}

Eigenpairs find_by_lanczos(const Context& context, Spectrum& spectrum, int64_t k,
                           double tolerance) {
  const int64_t n = spectrum.size();
  Eigenpairs found;
  for (int64_t wanted = k, seed = 0; wanted > 0;) {
    Run run(context, spectrum, found, wanted, seed);
    const Eigenpairs fresh = run.converge(tolerance / 2);
    if (fresh.values.empty()) continue;
    const size_t before = found.values.size();
    Buffer<double> joined(std::ssize(found.values) * n + fresh.vectors.size());
    std::copy_n(found.vectors.data(), std::ssize(found.values) * n, joined.data());
    found.vectors = std::move(joined);
    double worst = 0;
    for (const double* next = fresh.vectors.data(); const double value : fresh.values) {
      const double* v = std::exchange(next, next + n);
      const double residual = spectrum.relative_residual(v, value);
      worst = std::max(worst, residual);
      if (!(residual <= tolerance)) continue;
      std::copy_n(v, n, &found.vectors[std::ssize(found.values) * n]);
      found.values.push_back(value);
      wanted -= wanted > 0 && run.is_among_best(spectrum.image(value)) ? 1 : 0;
    }
    if (wanted == 0 && may_lack_copies(spectrum, found, before, k, tolerance)) wanted = kBlock;
    if (found.values.size() == before) {
      fail(FERRULE_INVALID_ARGUMENT, "eigsh: it did not converge: the relative residual stays at ",
           worst, "; try another sigma");
    }
    if (wanted > 0 && std::ssize(found.values) + basis_size(wanted) + kBlock > n)
      return find_all(spectrum);
  }
  return found;
}

Eigenpairs find_all(const Spectrum& spectrum) {
  const int64_t n = spectrum.size();
  Eigenpairs all{{}, Buffer<double>(saturating_multiply(n, n), 0)};
  const Csr<int32_t> a = spectrum.matrix().pattern->csr<int32_t>();
  for (int64_t i = 0; i < n; ++i) {
    for (int64_t e = a.indptr[i]; e < a.indptr[i + 1]; ++e)
      all.vectors[i * n + a.indices[e]] = spectrum.matrix().as<double>()[e];
  }
  const Buffer<double> values =
      (spectrum.fine() < 1e-4 ? diagonalise_graded : diagonalise)(n, all.vectors.data());
  all.values.assign(values.begin(), values.end());
  return all;
}

}  // namespace ferrule::impl::solver
