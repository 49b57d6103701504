// Sparse matrices that are spread over the ranks of an MPI communicator by rows. Link Ferrule::mpi.
//
//   mpi::Communicator world(MPI_COMM_WORLD);
//   mpi::Matrix a = mpi::read_matrix(world, "a.mtx");
//   Tensor y = mpi::matmul(a, mpi::read_rows(world, "x.npy", a.col_split()));
//
// A dense operand is a plain Tensor with this rank's rows. All ranks make the same calls in the
// same order, but for those marked local. A call that fails on one rank throws the same Error on
// all.
#pragma once

#include <mpi.h>

#include <exception>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "ferrule/context.hpp"
#include "ferrule/tensor.hpp"

namespace ferrule::mpi {

class Communicator;

namespace impl {
struct Access;
struct DenseProduct;
struct Layout;
struct SparseProduct;
struct World;
// The two halves of Communicator::together.
void enter(const Communicator& world);
void leave(const Communicator& world, const std::exception_ptr& failure);
}  // namespace impl

// Where each rank's rows start, and where the last one's end.
using Split = std::vector<int64_t>;

// By default, the rows are split so that the ranks store about as many entries, where a row counts
// as one more. The columns, and so the rows of a dense operand, are split like the rows if the
// matrix is square, and else evenly.
struct Splits {
  Split rows = {};
  Split cols = {};
};

// What a rank has sent to others, without the few bytes of each agreement on errors.
struct Traffic {
  int64_t bytes = 0;
  int64_t messages = 0;
};

// A shared handle to a duplicate of the caller's communicator. MPI is the caller's to initialise
// and finalise, and is called only from the calling thread.
class Communicator {
 public:
  // Unless the context or the environment sets the threads, ranks that share cores divide them.
  explicit Communicator(MPI_Comm communicator, const Context& context = {});

  // Local.
  int rank() const;
  int size() const;
  const Context& context() const;
  Traffic traffic() const;

  // Runs work(), which may make calls on this communicator. If it throws on any rank, all ranks
  // throw the same Error: from each such call that they still make inside it, and from here.
  template <class Work>
  void together(const Work& work) const {
    std::exception_ptr failure;
    impl::enter(*this);
    try {
      work();
    } catch (...) {
      failure = std::current_exception();
    }
    impl::leave(*this, failure);
  }

 private:
  friend struct impl::Access;
  explicit Communicator(std::shared_ptr<impl::World> world) : world_(std::move(world)) {}

  std::shared_ptr<impl::World> world_;
};

// This rank's values, of float32 or float64, on an immutable pattern. Copies share both. A pattern
// knows which rows of a dense operand each rank needs, and keeps its transpose once that is made.
// A default-made Matrix is none, and converts to false.
class Matrix {
 public:
  Matrix() = default;
  // From this rank's rows, as a sparse matrix that has all the columns. It shares their values.
  Matrix(const Communicator& world, const Tensor& rows, const Split& col_split = {});

  // Local.
  explicit operator bool() const { return layout_ != nullptr; }
  Communicator communicator() const;
  Shape shape() const;
  int64_t nnz() const;  // Of all ranks.
  const Split& row_split() const;
  const Split& col_split() const;
  // How many rows of a dense operand this rank needs from others.
  int64_t halo() const;
  // This rank's stored values, by rows and then by columns.
  const Tensor& values() const { return values_; }
  // Other values on this pattern, without a copy. A call that uses them checks them.
  Matrix with_values(Tensor values) const;
  // This rank's rows with all the columns, on the same values.
  Tensor rows() const;

 private:
  friend struct impl::Access;

  std::shared_ptr<impl::Layout> layout_;
  Tensor values_;
};

// Each rank gives any of the triplets. Duplicates add up.
Matrix coo_to_csr(const Communicator& world, const Tensor& rows, const Tensor& cols,
                  const Tensor& values, const Shape& shape, const Splits& splits = {});

// Each rank reads its share of the file. Of a dense one, the matrix stores what is not zero.
Matrix read_matrix(const Communicator& world, const std::filesystem::path& path,
                   DType dtype = DType::kFloat64, const Splits& splits = {});
// This rank's rows as a dense tensor; by default, about as many for each.
Tensor read_rows(const Communicator& world, const std::filesystem::path& path,
                 const Split& split = {}, std::optional<DType> dtype = std::nullopt);
// Rank 0 writes, a piece at a time, and replaces the file whole or not at all: a matrix as .mtx or
// .mtx.gz, and the ranks' dense rows as .npy.
void write(const std::filesystem::path& path, const Matrix& matrix);
void write(const Communicator& world, const std::filesystem::path& path, const Tensor& rows);

// `x` is a vector or a matrix, split like the columns of `a`. The result is split like its rows.
Tensor matmul(const Matrix& a, const Tensor& x);
// The rows of `b` are split like the columns of `a`.
Matrix matmul(const Matrix& a, const Matrix& b);
// a @ b at the pattern's entries: `a` has this rank's rows of the pattern, and `b` its columns.
Matrix sddmm(const Matrix& pattern, const Tensor& a, const Tensor& b);
// Over each row's stored entries.
Matrix softmax(const Matrix& a);
Matrix transpose(const Matrix& a);
// The sum of the ranks' tensors, with the same bits on each. Its gradient is the cotangent.
Tensor sum(const Communicator& world, const Tensor& x);

// The iterative methods of ferrule::solve, with the preconditioner "none" or "jacobi".
struct SolveOptions {
  std::string method = "cg";
  std::string preconditioner = "none";
  double rtol = 1e-8;
  std::optional<int64_t> maxiter = {};
  std::optional<Tensor> x0 = {};
};

struct Solution {
  Tensor x;
  std::vector<double> residuals;  // Relative, after each iteration; the same on all ranks.
};

// `a` is square, with its columns split like its rows, and so is the vector `b`.
Solution solve(const Matrix& a, const Tensor& b, const SolveOptions& options = {});

// Which of two gradients to compute; the other is then none.
struct Wanted {
  bool first = true;
  bool second = true;
};

// The gradients of an op's inputs, from a cotangent that is split like its result. A sparse one may
// have any pattern: it is read at the result's entries.
std::pair<Matrix, Tensor> matmul_vjp(const Matrix& a, const Tensor& x, const Tensor& cotangent,
                                     Wanted wanted = {});
std::pair<Tensor, Tensor> sddmm_vjp(const Matrix& pattern, const Tensor& a, const Tensor& b,
                                    const Matrix& cotangent, Wanted wanted = {});
// `x` is the solution.
std::pair<Matrix, Tensor> solve_vjp(const Matrix& a, const Tensor& x, const Tensor& cotangent,
                                    const SolveOptions& options = {}, Wanted wanted = {});
Matrix softmax_vjp(const Matrix& a, const Matrix& cotangent);
Matrix transpose_vjp(const Matrix& a, const Matrix& cotangent);

// Sparse x dense with a copy of the matrix bound, for operands of the shape and dtype of `x`.
class Plan {
 public:
  Plan(const Matrix& a, const Tensor& x);

  Tensor operator()(const Tensor& x) const;
  // `out` is in row-major order, without gaps.
  void into(const Tensor& x, const Tensor& out) const;

 private:
  std::shared_ptr<impl::DenseProduct> product_;
};

// Sparse x sparse, for new values on the patterns of `a` and `b`. Its results share one pattern.
class SparsePlan {
 public:
  SparsePlan(const Matrix& a, const Matrix& b);

  Matrix operator()(const Matrix& a, const Matrix& b) const;
  std::pair<Matrix, Matrix> vjp(const Matrix& a, const Matrix& b, const Matrix& cotangent,
                                Wanted wanted = {}) const;

 private:
  std::shared_ptr<impl::SparseProduct> product_;
};

}  // namespace ferrule::mpi
