#include "mpi/ranks.h"

#include <cstdlib>
#include <fstream>

namespace ferrule::test {
namespace {

std::filesystem::path& shared_folder() {
  static std::filesystem::path path;
  return path;
}

class Folders : public testing::EmptyTestEventListener {
  void OnTestStart(const testing::TestInfo&) override {
    std::string name = std::filesystem::temp_directory_path() / "ferrule-mpi-XXXXXX";
    if (world().rank() == 0 && mkdtemp(name.data()) == nullptr) std::abort();
    MPI_Bcast(name.data(), static_cast<int>(name.size()), MPI_CHAR, 0, MPI_COMM_WORLD);
    shared_folder() = name;
  }

  void OnTestEnd(const testing::TestInfo&) override {
    MPI_Barrier(MPI_COMM_WORLD);
    if (world().rank() == 0) remove_all(folder());
  }
};

}  // namespace

// It outlives MPI, which must do no harm.
const mpi::Communicator& world() {
  static const mpi::Communicator kWorld(MPI_COMM_WORLD);
  return kWorld;
}

const std::filesystem::path& folder() { return shared_folder(); }

std::filesystem::path file_with(const std::string& name, const std::string& text) {
  MPI_Barrier(MPI_COMM_WORLD);
  if (world().rank() == 0) std::ofstream(folder() / name, std::ios::binary) << text;
  MPI_Barrier(MPI_COMM_WORLD);
  return folder() / name;
}

Tensor Source::dense(const Shape& shape, DType dtype) {
  const Tensor x = Tensor::empty(shape, DType::kFloat64);
  for (double& element : std::span(x.data<double>(), x.size()))
    element = static_cast<double>(below(2001)) / 1000 - 1;
  return astype(x, dtype);
}

Tensor Source::sparse(int64_t rows, int64_t cols, int64_t entries, DType dtype, bool is_banded) {
  std::vector<int64_t> i;
  std::vector<int64_t> j;
  while (rows > 0 && cols > 0 && std::ssize(i) < entries) {
    i.push_back(below(rows));
    j.push_back(is_banded ? (i.back() * cols / rows + below(3)) % cols : below(cols));
  }
  return coo_to_csr(Tensor::from(i), Tensor::from(j), dense({std::ssize(i)}, dtype), {rows, cols});
}

mpi::Split Source::split(int64_t count) {
  mpi::Split starts = {0, count};
  while (std::ssize(starts) <= world().size()) starts.push_back(below(count + 1));
  std::ranges::sort(starts);
  return starts;
}

Tensor own_rows(const Tensor& whole, const mpi::Split& split) {
  std::vector<int64_t> rows;
  for (int64_t row = split[world().rank()]; row < split[world().rank() + 1]; ++row)
    rows.push_back(row);
  return take(whole, Tensor::from(rows), {.axis = 0});
}

mpi::Matrix spread(const Tensor& whole, const mpi::Split& rows, const mpi::Split& cols) {
  return {world(), own_rows(whole, rows), cols};
}

testing::AssertionResult is_close(const Tensor& got, const Tensor& expected) {
  const auto list = [](const Tensor& x) { return astype(x, DType::kFloat64).to_vector<double>(); };
  if (got.shape() != expected.shape() || got.dtype() != expected.dtype() ||
      got.is_sparse() != expected.is_sparse())
    return testing::AssertionFailure()
           << "got " << dtype_name(got.dtype()) << testing::PrintToString(got.shape());
  if (got.is_sparse() && (list(got.indptr()) != list(expected.indptr()) ||
                          list(got.indices()) != list(expected.indices())))
    return testing::AssertionFailure() << "got another pattern";
  const std::vector<double> a = list(got);
  const std::vector<double> b = list(expected);
  const double tolerance = got.dtype() == DType::kFloat64 ? 1e-12 : 1e-5;
  for (size_t i = 0; i < a.size(); ++i) {
    if (!(std::abs(a[i] - b[i]) <= tolerance * (1 + std::abs(b[i]))))
      return testing::AssertionFailure() << "got " << a[i] << " at " << i << ", expected " << b[i];
  }
  return testing::AssertionSuccess();
}

testing::AssertionResult is_part_of(const mpi::Matrix& got, const Tensor& whole) {
  if (got.shape() != whole.shape() || got.nnz() != whole.nnz())
    return testing::AssertionFailure()
           << "got " << testing::PrintToString(got.shape()) << " with " << got.nnz();
  return is_close(got.rows(), own_rows(whole, got.row_split()));
}

}  // namespace ferrule::test

int main(int argc, char** argv) {
  using namespace ferrule;  // NOLINT(google-build-using-namespace)
  const auto is_refused = [] {
    return test::fails(FERRULE_INVALID_ARGUMENT, "MPI_Init",
                       [] { mpi::Communicator{MPI_COMM_WORLD}; });
  };
  const bool is_refused_before = is_refused();
  int threading = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &threading);
  set_default_context(test::world().context());
  testing::InitGoogleTest(&argc, argv);
  testing::UnitTest::GetInstance()->listeners().Append(new test::Folders);
  const int status = RUN_ALL_TESTS();
  MPI_Finalize();
  const auto late = [] { test::world().together([] {}); };
  return is_refused_before && is_refused() &&
                 test::fails(FERRULE_INVALID_ARGUMENT, "MPI_Finalize", late)
             ? status
             : 1;
}
