// The C ABI for files.
#include "io/files.h"

#include "abi/boundary.h"

using namespace ferrule::impl;  // NOLINT(google-build-using-namespace)

ferrule_status ferrule_read(const ferrule_context* context, const char* path, int32_t dtype,
                            ferrule_tensor* result) {
  return guarded("read", [&] {
    non_null({"read", "path"}, path);
    ferrule_tensor& described = sized({"read", "result"}, result);
    std::optional<ferrule::DType> wanted;
    if (dtype != FERRULE_NO_DTYPE) wanted = import_dtype({"read", "dtype"}, dtype);
    export_tensor(read_file(import_context("read", context), path, wanted), described);
  });
}

ferrule_status ferrule_write(const ferrule_context* context, const char* path,
                             const ferrule_tensor* tensor) {
  return guarded("write", [&] {
    non_null({"write", "path"}, path);
    const Where where{"write", "tensor"};
    const View view = import_tensor(where, tensor);
    if (!view.device.is_host())
      where.bad_value("got a tensor on ", view.device, ", expected one on the CPU; see to_host");
    write_file(import_context("write", context), path, view);
  });
}
