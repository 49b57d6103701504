// The kernels of eigsh and of its gradient.
#include <numeric>

#include "native/movement/copy.h"
#include "native/products/products.h"
#include "ops/rules.h"
#include "solvers/eigen/lanczos.h"
#include "solvers/iterative/krylov.h"
#include "solvers/iterative/vectors.h"
#include "solvers/matrices.h"

namespace ferrule::impl {
namespace solver {
namespace {

template <class Body>
void with_spectrum(const Call& call, const Body& body) {
  const SquareBatch matrices(call);
  matrices.for_each(true, [&](const Context& context, int64_t) {
    Spectrum spectrum(context, matrices.load(context, 0).square, call);
    body(spectrum);
  });
}

void run_eigsh(const Call& call) {
  with_spectrum(call, [&](Spectrum& spectrum) {
    const int64_t n = spectrum.size();
    const int64_t k = call.result.size();
    if (suits_lanczos(n, k)) spectrum.choose_operator();
    const double tolerance = call.dtype == DType::kFloat32 ? 1e-8 : 1e-10;
    const Eigenpairs found = suits_lanczos(n, k)
                                 ? find_by_lanczos(call.context, spectrum, k, tolerance)
                                 : find_all(spectrum);
    std::vector<size_t> chosen(found.values.size());
    std::iota(chosen.begin(), chosen.end(), 0);
    std::ranges::sort(chosen, std::greater(), [&](size_t i) {
      return std::pair(spectrum.rank_of_value(found.values[i]), i);
    });
    chosen.resize(static_cast<size_t>(k));
    std::ranges::sort(chosen, {}, [&](size_t i) { return std::pair(found.values[i], i); });
    with_float_type(call.dtype, [&]<class T>(T) {
      for (int64_t c = 0; const size_t i : chosen) {
        poll(10 * static_cast<double>(n));
        const double* v = found.vectors.data() + static_cast<int64_t>(i) * n;
        const double sign =
            *std::ranges::max_element(v, v + n, {}, [](double x) { return std::abs(x); }) < 0 ? -1
                                                                                              : 1;
        for (int64_t row = 0; row < n; ++row)
          call.later_results[0].as<T>()[row * k + c] = static_cast<T>(sign * v[row]);
        call.result.as<T>()[c++] = static_cast<T>(found.values[i] * spectrum.unit());
      }
    });
  });
}

// An eigenvalue of the operator minus the operator, on what is orthogonal to the eigenvectors.
struct Complement : Vectors {
  Complement(const Context& context, const Spectrum& of, const Array& eigenvectors)
      : Vectors(context, of.size()), spectrum(of), v(eigenvectors) {}

  Buffer<double> project(double* x) const {
    return project_out(context_, size_, v.as<double>(), v.shape[0], x, 1);
  }
  void apply(const Vector& x, const Vector& y) const {
    const Vector within(size_);
    combine(within, 1, x, 0);
    project(within.data());
    spectrum.apply(within.data(), y.data(), 1);
    combine(y, image, within, -1);
    project(y.data());
  }
  void precondition(const Vector& r, const Vector& z) const { combine(z, 1, r, 0); }
  void report(double) const { poll(100 * static_cast<double>(size_)); }

  const Spectrum& spectrum;
  const Array& v;
  double image = 0;
};

[[noreturn]] void refuse_repeated() {
  fail(FERRULE_INVALID_ARGUMENT,
       "eigsh: the eigenvectors have no derivative here, since an eigenvalue is repeated or nearly "
       "so; "
       "the result may depend only on the space that all its eigenvectors span, and k must take "
       "them all in");
}

// Along the other eigenvectors that are known the answer is a quotient, and on the rest it is a
// linear system.
void run_response(const Call& call) {
  const Context context = with_own_kernels(call.context);
  const auto as_rows = [&](const View& columns) {
    Array rows = Array::dense(DType::kFloat64, columns.transposed().shape);
    copy_into(rows, context, columns.transposed());
    return rows;
  };
  const Array v = as_rows(call.inputs[2]);
  const Array g = as_rows(call.inputs[3]);
  const double norm = std::sqrt(Vectors(context, g.size()).dot(g.as<double>(), g.as<double>()));
  if (norm == 0) return copy_into(call.result, context, g.transposed());
  with_spectrum(call, [&](Spectrum& spectrum) {
    const int64_t k = v.shape[0];
    const int64_t n = v.shape[1];
    const double precision = call.dtype == DType::kFloat32 ? 1e-5 : 1e-9;
    if (k < n) spectrum.choose_operator();
    Complement space(context, spectrum, v);
    Buffer<double> b(n);
    const Buffer<double> values(k);
    const Buffer<double> errors(k);
    for (int64_t i = 0; i < k; ++i) {
      values[i] = with_float_type(call.dtype,
                                  [&]<class T>(T) -> double { return call.inputs[1].at<T>(i); }) /
                  spectrum.unit();
      errors[i] = 1e-13 * spectrum.scale_at(v.as<double>() + i * n) +
                  epsilon_of(call.dtype) * std::abs(values[i]);
    }
    const Buffer<double> parts = project_out(context, n, v.as<double>(), k, g.as<double>(), k);
    for (int64_t i = 0; i < k; ++i) {
      double* own = g.as<double>() + i * n;
      Buffer<double> y = space.zeros();
      space.image = spectrum.image(values[i]);
      space.project(own);
      if (k < n && std::sqrt(space.dot(own, own)) > 4 * epsilon_of(call.dtype) * norm) {
        if (spectrum.is_inverted()) spectrum.apply(own, b.data(), 1);
        spectrum.is_inverted() ? space.combine(b, -space.image, b, 0)
                               : space.combine(b.data(), 1, own, 0);
        space.project(b.data());
        if (krylov::Iteration(space, precision, 1000 + n).solve("minres", b, y).end !=
            krylov::End::kConverged)
          refuse_repeated();
        space.project(y.data());
      }
      for (int64_t j = 0; j < k; ++j) {
        if (std::abs(values[i] - values[j]) > errors[i] + errors[j]) {
          space.combine(y.data(), parts[i * k + j] / (values[i] - values[j]),
                        v.as<double>() + j * n, 1);
        } else if (std::abs(parts[i * k + j] - parts[j * k + i]) > 100 * precision * norm) {
          refuse_repeated();
        }
      }
      space.combine(own, std::isfinite(norm) ? 1 / spectrum.unit() : NAN, y.data(), 0);
    }
  });
  copy_into(call.result, context, g.transposed());
}

}  // namespace
}  // namespace solver

const Kernel native::eigsh = {.run = solver::run_eigsh};
const Kernel native::eigenvector_response = {.run = solver::run_response};
const Kernel native::fixed_eigenvectors = {
    .run = [](const Call& call) { copy_view(call.context, call.inputs[0], call.result); }};

}  // namespace ferrule::impl
