// ferrule._core: what the package's Python modules need of the C ABI. _core.pyi gives the types.
#include <vector>

#include "calls.h"
#include "context.h"
#include "devices.h"
#include "dlpack.h"
#include "framework.h"
#include "functions.h"
#include "library.h"
#include "tensors.h"

namespace ferrule::python {
namespace {

void bind_calls(nb::module_& core) {
  // Python's table has one pointer type for all calling conventions.
  const auto fast = [](const char* name, auto function) -> PyMethodDef {
    return {name, reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(function)),
            METH_FASTCALL, nullptr};
  };
  static PyMethodDef functions[] = {fast("run", run), fast("run_on_tensors", run_on_tensors), {}};
  if (PyModule_AddFunctions(core.ptr(), functions) != 0) throw nb::python_error();
  nb::class_<Plan>(core, "Plan").def(nb::init<nb::handle, const nb::tuple&, uint32_t>());
  core.def("run_all", run_all);
  core.def("infer", infer);
  core.def("gradients_of_tensors", gradients_of_tensors, nb::arg(), nb::arg(), nb::arg().none(),
           nb::arg().none(), nb::arg());
  core.def("gradients", gradients, nb::arg(), nb::arg(), nb::arg().none(), nb::arg(), nb::arg(),
           nb::arg().none());
}

nb::object make_csr(const nb::tuple& shape, nb::handle indptr, nb::handle indices,
                    nb::handle values) {
  std::vector<int64_t> extents;
  for (const nb::handle extent : shape) extents.push_back(nb::cast<int64_t>(extent));
  const Operand starts(indptr);
  const Operand columns(indices);
  const Operand data(values);
  Result result;
  CurrentContext().call([&](const ferrule_context* context) {
    return ferrule_csr(context, data.tensor(), columns.tensor(), starts.tensor(), extents.data(),
                       static_cast<int32_t>(extents.size()), result.tensor());
  });
  return result.to_python({&data, 1});
}

void bind_tensors(nb::module_& core) {
  nb::class_<Pattern>(core, "Pattern")
      .def_prop_ro("shape",
                   [](const Pattern& p) -> nb::tuple {
                     const ferrule_pattern_info& info = p.info();
                     if (info.items < 0) return nb::make_tuple(info.rows, info.cols);
                     return nb::make_tuple(info.items, info.rows, info.cols);
                   })
      .def_prop_ro("nnz", [](const Pattern& p) { return p.info().nnz; })
      .def_prop_ro("indptr",
                   [](const Pattern& p) {
                     const int64_t items = p.info().items < 0 ? 1 : p.info().items;
                     return p.index_array(p.info().indptr, items * p.info().rows + 1, nb::find(p));
                   })
      .def_prop_ro("indices", [](const Pattern& p) {
        return p.index_array(p.info().indices, p.info().nnz, nb::find(p));
      });
  core.def("csr", make_csr);
  core.def("dtype_code", dtype_code);
  core.def("is_direct", is_direct);
}

void bind_files(nb::module_& core) {
  core.def("read", [](const nb::bytes& path, int32_t dtype) {
    const char* name = path.c_str();
    Result result;
    CurrentContext().call([&](const ferrule_context* context) {
      return ferrule_read(context, name, dtype, result.tensor());
    });
    return result.to_python();
  });
  core.def("write", [](const nb::bytes& path, nb::handle value) {
    const char* name = path.c_str();
    const Operand operand(value);
    CurrentContext().call([&](const ferrule_context* context) {
      return ferrule_write(context, name, operand.tensor());
    });
  });
}

void bind_settings(nb::module_& core) {
  core.attr("version") = ferrule_version();
  core.def("get_num_threads", [] {
    ferrule_context context{};
    context.struct_size = sizeof context;
    check(ferrule_get_default_context(&context));
    return context.threads;
  });
  core.def("set_num_threads", [](int32_t threads) {
    ferrule_context context{};
    context.struct_size = sizeof context;
    context.threads = threads;
    check(ferrule_set_default_context(&context));
  });
  core.def("backends", [] {
    nb::list names;
    for (size_t i = 0; const char* name = ferrule_backend_name(i); ++i) {
      if (ferrule_check_backend(name, 0) == FERRULE_OK) names.append(name);
    }
    return names;
  });
  core.def("check_backend",
           [](const nb::str& name) { check(ferrule_check_backend(c_string(name), 0)); });
  core.def("add_search_prefix",
           [](const nb::bytes& path) { check(ferrule_add_search_prefix(path.c_str())); });
  core.def("doctor", [] {
    const char* json = nullptr;
    call_without_gil([&] { return ferrule_doctor(&json); });
    return nb::bytes(json);
  });
  core.def("last_run", [] {
    ferrule_report report{};
    report.struct_size = sizeof report;
    check(ferrule_last_run(&report));
    return nb::make_tuple(report.backend, report.isa, report.threads, report.declined);
  });
  core.def("last_residuals", [] {
    const double* residuals = nullptr;
    size_t count = 0;
    check(ferrule_last_residuals(&residuals, &count));
    nb::list list;
    for (size_t i = 0; i < count; ++i) list.append(residuals[i]);
    return list;
  });
  core.def("trim_cache", ferrule_trim_cache);
}

}  // namespace
}  // namespace ferrule::python

NB_MODULE(_core, core) {
  using namespace ferrule::python;  // NOLINT(google-build-using-namespace)
  // Objects that a daemon thread still holds at exit are no leak, and the library prints nothing.
  nb::set_leak_warnings(false);
  initialize_tensors();
  bind_calls(core);
  bind_tensors(core);
  bind_context(core);
  bind_devices(core);
  bind_dlpack(core);
  bind_files(core);
  bind_framework(core);
  bind_functions(core);
  bind_settings(core);
}
