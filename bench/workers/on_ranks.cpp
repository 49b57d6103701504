// on_ranks CONTENDER DTYPE FOLDER, for bench/ranks.py. It times the product of the operands in the
// folder, and prints a line of JSON. All contenders keep what they can between calls.
#include <malloc.h>
#include <petscmat.h>

#include <chrono>
#include <fstream>
#include <functional>
#include <iostream>

#include <ferrule/ferrule.hpp>
#include <ferrule/mpi.hpp>

namespace fr = ferrule;
namespace mpi = fr::mpi;

namespace {

// The median of nine batches of about 10 ms, each as long as its slowest rank takes.
double seconds_of(const std::function<void()>& work) {
  const auto batch = [&](int64_t count) {
    MPI_Barrier(MPI_COMM_WORLD);
    const auto start = std::chrono::steady_clock::now();
    for (int64_t i = 0; i < count; ++i) work();
    double seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    MPI_Allreduce(MPI_IN_PLACE, &seconds, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    return seconds;
  };
  batch(2);
  int64_t count = 1;
  while (batch(count) < 0.007) count *= 2;
  std::array<double, 9> times{};
  for (double& time : times) time = batch(count) / static_cast<double>(count);
  std::ranges::sort(times);
  return times[4];
}

void check(PetscErrorCode code) {
  if (code != 0) throw std::runtime_error("PETSc failed");
}

// PETSc's dense matrices lie by columns. For a vector it also gets its sliced format.
double with_petsc(const mpi::Matrix& a, const fr::Tensor& x, fr::Tensor& y) {
  check(PetscInitializeNoArguments());
  const fr::Tensor rows = a.rows();
  const auto height = static_cast<PetscInt>(rows.dim(0));
  const auto depth = static_cast<PetscInt>(x.dim(0));
  Mat matrix = nullptr;
  check(MatCreateMPIAIJWithArrays(PETSC_COMM_WORLD, height, depth, PETSC_DETERMINE, PETSC_DETERMINE,
                                  rows.indptr().data<PetscInt>(), rows.indices().data<PetscInt>(),
                                  rows.data<double>(), &matrix));
  if (x.rank() == 1) {
    Vec in = nullptr;
    Vec out = nullptr;
    Mat sliced = nullptr;
    check(
        VecCreateMPIWithArray(PETSC_COMM_WORLD, 1, depth, PETSC_DETERMINE, x.data<double>(), &in));
    check(VecCreateMPIWithArray(PETSC_COMM_WORLD, 1, height, PETSC_DETERMINE, y.data<double>(),
                                &out));
    check(MatConvert(matrix, MATSELL, MAT_INITIAL_MATRIX, &sliced));
    return std::min(seconds_of([&] { check(MatMult(sliced, in, out)); }),
                    seconds_of([&] { check(MatMult(matrix, in, out)); }));
  }
  const fr::Tensor columns = fr::copy(x, {.order = "F"});
  const auto width = static_cast<PetscInt>(x.dim(1));
  Mat in = nullptr;
  Mat out = nullptr;
  check(MatCreateDense(PETSC_COMM_WORLD, depth, PETSC_DECIDE, PETSC_DETERMINE, width,
                       columns.data<double>(), &in));
  check(MatMatMult(matrix, in, MAT_INITIAL_MATRIX, PETSC_DEFAULT, &out));
  const double seconds =
      seconds_of([&] { check(MatMatMult(matrix, in, MAT_REUSE_MATRIX, PETSC_DEFAULT, &out)); });
  const double* result = nullptr;
  check(MatDenseGetArrayRead(out, &result));
  y = fr::Tensor::view(std::span(result, y.size()), y.shape(), {1, height});
  return seconds;
}

void time_product(const mpi::Communicator& world, const std::string& contender, fr::DType dtype,
                  const std::filesystem::path& folder) {
  const fr::Shape shape = fr::read(folder / "a.shape.npy").to_vector<int64_t>();
  const fr::Tensor whole =
      fr::Tensor::csr(fr::read(folder / "a.values.npy", dtype), fr::read(folder / "a.indices.npy"),
                      fr::read(folder / "a.indptr.npy"), shape);
  const int64_t count = world.rank() == 0 ? whole.nnz() : 0;
  const std::vector<int32_t> starts = whole.indptr().to_vector<int32_t>();
  std::vector<int32_t> rows;
  for (int32_t row = 0; row < shape[0]; ++row) rows.resize(starts[row + 1], row);
  const mpi::Matrix a = mpi::coo_to_csr(world, fr::Tensor::from(rows).slice(0, 0, count),
                                        whole.indices().slice(0, 0, count),
                                        fr::values(whole).slice(0, 0, count), shape);
  const fr::Tensor x = mpi::read_rows(world, folder / "b.values.npy", a.col_split(), dtype);
  fr::Tensor y = fr::multiply(mpi::matmul(a, x), 0);
  double seconds = 0;
  if (contender == "petsc") {
    seconds = with_petsc(a, x, y);
  } else if (contender == "threads") {
    const fr::Plan plan(fr::op::matmul(whole, x).with({.threads = 2}), {0});
    seconds = seconds_of([&] { plan({x}).into(y); });
  } else {
    const mpi::Plan plan(a, x);
    seconds = seconds_of([&] { plan.into(x, y); });
  }
  mpi::write(world, folder / (contender + ".values.npy"), y);
  if (world.rank() == 0) std::cout << "{\"seconds\": " << seconds << "}\n";
}

int64_t bytes_in_status(const std::string& key) {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != key) {
  }
  int64_t kibibytes = 0;
  status >> kibibytes;
  return kibibytes << 10;
}

// Each rank prints what it holds, above its start.
void weigh(const mpi::Communicator& world, fr::DType dtype, const std::filesystem::path& folder) {
  constexpr int64_t kWidth = 16;
  const int64_t start = bytes_in_status("VmRSS:");
  const auto kept = [&] {
    ferrule_trim_cache();
    malloc_trim(0);
    return bytes_in_status("VmRSS:") - start;
  };
  const mpi::Matrix a = mpi::read_matrix(world, folder / "a.mtx", dtype);
  const int64_t reading = bytes_in_status("VmHWM:") - start;
  const int64_t matrix = kept();
  std::ofstream("/proc/self/clear_refs") << 5;  // Of the peak.
  const int64_t rows = a.col_split()[world.rank() + 1] - a.col_split()[world.rank()];
  const mpi::Traffic before = world.traffic();
  mpi::matmul(a, fr::Tensor::zeros({rows, kWidth}, dtype));
  std::ostringstream line;
  line << "{\"entries\": " << a.values().size() << ", \"rows\": " << rows
       << ", \"halo\": " << a.halo() << ", \"reading\": " << reading << ", \"matrix\": " << matrix
       << ", \"product\": " << bytes_in_status("VmHWM:") - start
       << ", \"bytes\": " << world.traffic().bytes - before.bytes
       << ", \"messages\": " << world.traffic().messages - before.messages << "}\n";
  std::cout << line.str() << std::flush;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 4) return 2;
  MPI_Init(nullptr, nullptr);
  const mpi::Communicator world(MPI_COMM_WORLD, {.threads = 1});
  fr::set_default_context(world.context());
  const fr::DType dtype =
      argv[2] == std::string("float32") ? fr::DType::kFloat32 : fr::DType::kFloat64;
  argv[1] == std::string("memory") ? weigh(world, dtype, argv[3])
                                   : time_product(world, argv[1], dtype, argv[3]);
  MPI_Finalize();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
