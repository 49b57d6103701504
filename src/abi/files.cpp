// The C ABI for files.
#include "io/files.h"

#include "abi/boundary.h"

using namespace ferrule::impl;  // NOLINT(google-build-using-namespace)

namespace {

std::optional<ferrule::DType> wanted_dtype(int32_t dtype) {
  if (dtype == FERRULE_NO_DTYPE) return std::nullopt;
  return import_dtype({"read", "dtype"}, dtype);
}

View import_written(const ferrule_tensor* tensor) {
  const Where where{"write", "tensor"};
  View view = import_tensor(where, tensor);
  if (!view.device.is_host())
    where.bad_value("got a tensor on ", view.device, ", expected one on the CPU; see to_host");
  return view;
}

}  // namespace

ferrule_status ferrule_read(const ferrule_context* context, const char* path, int32_t dtype,
                            ferrule_tensor* result) {
  return guarded("read", [&] {
    non_null({"read", "path"}, path);
    ferrule_tensor& described = sized({"read", "result"}, result);
    export_tensor(read_file(CallContext("read", context), path, wanted_dtype(dtype)), described);
  });
}

ferrule_status ferrule_read_part(const ferrule_context* context, const char* path, int32_t dtype,
                                 ferrule_file_part* part) {
  return guarded("read", [&] {
    non_null({"read", "path"}, path);
    const Where where{"read", "part"};
    ferrule_file_part& asked = sized(where, part);
    for (ferrule_tensor* output : {asked.values, asked.rows, asked.cols}) sized(where, output);
    if (asked.begin < 0 || asked.begin > asked.end || asked.end > asked.total) {
      where.bad_value("got ", asked.begin, " to ", asked.end, " of ", asked.total,
                      ", expected them in rising order from 0");
    }
    FilePart found = read_file(CallContext("read", context), path, wanted_dtype(dtype),
                               {asked.begin, asked.end, asked.total});
    export_tensor(std::move(found.values), *asked.values);
    asked.rows->dtype = asked.cols->dtype = FERRULE_NO_DTYPE;
    if (found.rows) export_tensor(std::move(*found.rows), *asked.rows);
    if (found.cols) export_tensor(std::move(*found.cols), *asked.cols);
    asked.row_count = found.row_count;
    asked.col_count = found.col_count;
    asked.entries = found.entries;
    asked.promised_entries = found.promised_entries;
    asked.symmetry = found.symmetry;
    asked.triangles = found.triangles;
  });
}

ferrule_status ferrule_write(const ferrule_context* context, const char* path,
                             const ferrule_tensor* tensor) {
  return guarded("write", [&] {
    non_null({"write", "path"}, path);
    write_file(CallContext("write", context), path, import_written(tensor));
  });
}

ferrule_status ferrule_write_parts(const ferrule_context* context, const char* path,
                                   int64_t row_count, int64_t nnz, ferrule_next_rows next,
                                   void* source) {
  return guarded("write", [&] {
    non_null({"write", "path"}, path);
    non_null({"write", "next"}, next);
    RunsOfRows runs(row_count, nnz, [&]() -> std::optional<View> {
      const ferrule_tensor* rows = nullptr;
      if (next(source, &rows) == 0) fail(FERRULE_IO_ERROR, "the source of the rows gave up");
      if (rows == nullptr) return std::nullopt;
      return import_written(rows);
    });
    write_file(CallContext("write", context), path, runs);
  });
}
