// ferrule._mpi: Ferrule::mpi on arrays in row-major order. ferrule.mpi converts the arguments,
// and _mpi.pyi gives the types.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "ferrule/mpi.hpp"

namespace nb = nanobind;

// A Tensor that is none is None.
template <>
struct nb::detail::type_caster<ferrule::Tensor> {
  NB_TYPE_CASTER(ferrule::Tensor, const_name("numpy.ndarray"))

  bool from_python(handle source, uint32_t, cleanup_list*) noexcept {
    return borrow<ndarray<device::cpu, c_contig>>(source, 0) ||
           borrow<ndarray<device::cpu, c_contig, ro>>(source, FERRULE_READ_ONLY);
  }

  static handle from_cpp(const ferrule::Tensor& tensor, rv_policy, cleanup_list*) noexcept try {
    if (!tensor) return none().release();
    const bool is_read_only = (tensor.descriptor().flags & FERRULE_READ_ONLY) != 0;
    return is_read_only ? lend<ndarray<numpy, ro>>(tensor) : lend<ndarray<numpy>>(tensor);
  } catch (const std::exception&) {
    return PyErr_NoMemory();
  }

 private:
  template <class Array>
  bool borrow(handle source, uint32_t flags) noexcept try {
    const auto array = std::make_shared<Array>();
    if (!try_cast(source, *array, false) || array->ndim() > FERRULE_MAX_RANK) return false;
    auto view = ferrule::detail::sized<ferrule_tensor>();
    view.flags = flags;
    view.data = const_cast<void*>(static_cast<const void*>(array->data()));
    view.buffer_bytes = static_cast<int64_t>(array->nbytes());
    view.dtype = array->dtype().code * 256 + array->dtype().bits;
    view.device_type = FERRULE_CPU;
    view.rank = static_cast<int32_t>(array->ndim());
    std::copy_n(array->shape_ptr(), view.rank, view.shape);
    std::copy_n(array->stride_ptr(), view.rank, view.strides);
    value = ferrule::Tensor(view, array);
    return true;
  } catch (const std::exception&) {
    return false;
  }

  template <class Array>
  static handle lend(const ferrule::Tensor& tensor) {
    const ferrule_tensor& view = tensor.descriptor();
    const std::vector<size_t> shape(view.shape, view.shape + view.rank);
    const capsule owner(new ferrule::Tensor(tensor),
                        [](void* held) noexcept { delete static_cast<ferrule::Tensor*>(held); });
    const dlpack::dtype type{static_cast<uint8_t>(view.dtype / 256),
                             static_cast<uint8_t>(view.dtype), 1};
    void* first = static_cast<char*>(view.data) + view.offset * item_bytes(tensor.dtype());
    return Array(first, shape.size(), shape.data(), owner, view.strides, type).cast().release();
  }
};

namespace ferrule::python {
namespace {

using mpi::Communicator;
using mpi::Matrix;
using mpi::Solution;
using mpi::SolveOptions;
using mpi::Split;
using Path = std::filesystem::path;

constexpr nb::call_guard<nb::gil_scoped_release> kWaits;

// A Matrix that is none is None.
std::optional<Matrix> maybe(const Matrix& matrix) {
  return matrix ? std::optional(matrix) : std::nullopt;
}

void bind_classes(nb::module_& core) {
  nb::class_<Communicator>(core, "Communicator")
      .def(
          "__init__",
          [](Communicator* self, MPI_Fint handle, int threads) {
            new (self) Communicator(MPI_Comm_f2c(handle), {.threads = threads});
          },
          kWaits)
      .def_prop_ro("rank", &Communicator::rank)
      .def_prop_ro("size", &Communicator::size)
      .def_prop_ro("threads", [](const Communicator& self) { return self.context().threads; })
      .def(
          "traffic",
          [](const Communicator& self) {
            return std::pair(self.traffic().bytes, self.traffic().messages);
          },
          kWaits)
      .def("enter", &mpi::impl::enter, kWaits)
      .def(
          "leave",
          [](const Communicator& self, int status, const std::string& message) {
            mpi::impl::leave(self, status == FERRULE_OK
                                       ? nullptr
                                       : std::make_exception_ptr(
                                             Error(static_cast<ferrule_status>(status), message)));
          },
          kWaits);
  nb::class_<Matrix>(core, "Matrix")
      .def(
          "__init__",
          [](Matrix* self, const Communicator& world, const Tensor& data, const Tensor& indices,
             const Tensor& indptr, const Shape& shape, const Split& col_split) {
            Tensor rows;
            world.together([&] { rows = Tensor::csr(data, indices, indptr, shape); });
            new (self) Matrix(world, rows, col_split);
          },
          kWaits)
      .def_prop_ro("nnz", &Matrix::nnz)
      .def_prop_ro("halo", &Matrix::halo)
      .def_prop_ro("row_split", &Matrix::row_split)
      .def_prop_ro("col_split", &Matrix::col_split)
      .def_prop_ro("values", &Matrix::values)
      .def("with_values", &Matrix::with_values)
      .def(
          "pattern",
          [](const Matrix& self) { return std::pair(self.rows().indices(), self.rows().indptr()); },
          kWaits);
  nb::class_<mpi::Plan>(core, "Plan")
      .def(nb::init<const Matrix&, const Tensor&>(), kWaits)
      .def("__call__", &mpi::Plan::operator(), kWaits);
  nb::class_<mpi::SparsePlan>(core, "SparsePlan")
      .def(nb::init<const Matrix&, const Matrix&>(), kWaits)
      .def("__call__", &mpi::SparsePlan::operator(), kWaits)
      .def(
          "vjp",
          [](const mpi::SparsePlan& self, const Matrix& a, const Matrix& b, const Matrix& cotangent,
             bool first, bool second) {
            const auto [da, db] = self.vjp(a, b, cotangent, {first, second});
            return std::pair(maybe(da), maybe(db));
          },
          kWaits);
}

void bind_functions(nb::module_& core) {
  core.def(
      "coo_to_csr",
      [](const Communicator& world, const Tensor& rows, const Tensor& cols, const Tensor& values,
         const Shape& shape, const Split& row_split, const Split& col_split) {
        return coo_to_csr(world, rows, cols, values, shape, {row_split, col_split});
      },
      kWaits);
  core.def(
      "read_matrix",
      [](const Communicator& world, const Path& path, int32_t dtype, const Split& rows,
         const Split& cols) {
        return read_matrix(world, path, static_cast<DType>(dtype), {rows, cols});
      },
      kWaits);
  core.def(
      "read_rows",
      [](const Communicator& world, const Path& path, const Split& split, int32_t dtype) {
        return read_rows(world, path, split,
                         dtype == 0 ? std::nullopt : std::optional(static_cast<DType>(dtype)));
      },
      kWaits);
  core.def("write", nb::overload_cast<const Path&, const Matrix&>(mpi::write), kWaits);
  core.def("write_rows",
           nb::overload_cast<const Communicator&, const Path&, const Tensor&>(mpi::write), kWaits);
  core.def("matmul", nb::overload_cast<const Matrix&, const Tensor&>(mpi::matmul), kWaits);
  core.def(
      "matmul_vjp",
      [](const Matrix& a, const Tensor& x, const Tensor& cotangent, bool first, bool second) {
        const auto [da, dx] = matmul_vjp(a, x, cotangent, {first, second});
        return std::pair(maybe(da), dx);
      },
      kWaits);
  // These two take the transpose of `b`, which must be a matrix.
  core.def(
      "sddmm",
      [](const Matrix& pattern, const Tensor& a, const Tensor& b) {
        return sddmm(pattern, a, b.permute({1, 0}));
      },
      kWaits);
  core.def(
      "sddmm_vjp",
      [](const Matrix& pattern, const Tensor& a, const Tensor& b, const Matrix& cotangent,
         bool first, bool second) {
        return sddmm_vjp(pattern, a, b.permute({1, 0}), cotangent, {first, second});
      },
      kWaits);
  nb::class_<SolveOptions>(core, "SolveOptions")
      .def(nb::init<std::string, std::string, double, std::optional<int64_t>>(), nb::arg(),
           nb::arg(), nb::arg(), nb::arg().none());
  core.def(
      "solve",
      [](const Matrix& a, const Tensor& b, SolveOptions options, const Tensor& x0) {
        options.x0 = x0;
        Solution solution = mpi::solve(a, b, options);
        return std::pair(solution.x, std::move(solution.residuals));
      },
      kWaits);
  core.def(
      "solve_vjp",
      [](const Matrix& a, const Tensor& x, const Tensor& cotangent, const SolveOptions& options,
         bool first, bool second) { return solve_vjp(a, x, cotangent, options, {first, second}); },
      kWaits);
  core.def("softmax", mpi::softmax, kWaits);
  core.def("softmax_vjp", mpi::softmax_vjp, kWaits);
  core.def("transpose", mpi::transpose, kWaits);
  core.def("transpose_vjp", mpi::transpose_vjp, kWaits);
  core.def("sum", mpi::sum, kWaits);
}

}  // namespace
}  // namespace ferrule::python

NB_MODULE(_mpi, core) {
  using namespace ferrule::python;  // NOLINT(google-build-using-namespace)
  const nb::object kind = nb::steal(PyErr_NewException("ferrule._mpi.Error", nullptr, nullptr));
  core.attr("Error") = kind;
  const auto translate = [](const std::exception_ptr& failure, void* type) {
    try {
      std::rethrow_exception(failure);
    } catch (const ferrule::Error& error) {
      const nb::tuple arguments =
          nb::make_tuple(static_cast<int>(error.status()), nb::bytes(error.what()));
      PyErr_SetObject(static_cast<PyObject*>(type), arguments.ptr());
    }
  };
  nb::register_exception_translator(translate, kind.ptr());
  nb::set_leak_warnings(false);
  char version[MPI_MAX_LIBRARY_VERSION_STRING] = "";
  int length = 0;
  MPI_Get_library_version(version, &length);
  core.attr("library_version") = static_cast<const char*>(version);
  bind_classes(core);
  bind_functions(core);
}
