// The C ABI for tensors and sparse patterns.
#include "abi/recorded.h"
#include "ops/sparse/csr.h"

using namespace ferrule::impl;  // NOLINT(google-build-using-namespace)

ferrule_status ferrule_check_tensor(const ferrule_tensor* tensor) {
  return guarded("check_tensor", [&] {
    const Where where{"view", "tensor"};
    ferrule_tensor plain = sized(where, tensor);
    if (is_recorded(plain)) plain.device_type -= FERRULE_RECORDED;
    import_tensor(where, &plain);
  });
}

ferrule_status ferrule_csr(const ferrule_context* context, const ferrule_tensor* values,
                           const ferrule_tensor* indices, const ferrule_tensor* indptr,
                           const int64_t* shape, int32_t rank, ferrule_tensor* result) {
  return guarded("csr", [&] {
    ferrule_tensor& described = sized({"csr", "result"}, result);
    const Where where{"csr", "shape"};
    if (rank < 2 || rank > FERRULE_MAX_RANK) {
      where.bad_value("got ", rank, " extents, expected 2 to ", FERRULE_MAX_RANK);
    }
    non_null(where, shape);
    CallContext settings("csr", context);
    program::Recording* const recording =
        is_recorded(sized({"csr", "values"}, values)) ? program::Recording::current() : nullptr;
    settings.recorder = recording;
    Array matrix =
        checked_csr(settings, {shape, shape + rank}, import_tensor({"csr", "indptr"}, indptr),
                    import_tensor({"csr", "indices"}, indices),
                    import_operand(recording, {"csr", "values"}, values));
    if (recording != nullptr) return export_result(recording, std::move(matrix), described);
    if (matrix.memory.data() == nullptr) return export_view(std::move(matrix), *values, described);
    export_tensor(std::move(matrix), described);
  });
}

ferrule_status ferrule_pattern_describe(const ferrule_pattern* pattern,
                                        ferrule_pattern_info* info) {
  return guarded("pattern_describe", [&] {
    const Pattern& known = non_null({"pattern_describe", "pattern"}, from_handle(pattern));
    with_csr(known, [&](const auto& csr) {
      sized({"pattern_describe", "info"}, info) = {sizeof(ferrule_pattern_info),
                                                   known.wide() ? FERRULE_INT64 : FERRULE_INT32,
                                                   known.extents().items,
                                                   known.extents().rows,
                                                   csr.cols,
                                                   csr.nnz(),
                                                   csr.indptr,
                                                   csr.indices};
    });
  });
}

void ferrule_pattern_retain(ferrule_pattern* pattern) {
  if (pattern != nullptr) from_handle(pattern)->retain();
}

void ferrule_pattern_release(ferrule_pattern* pattern) {
  if (pattern != nullptr) from_handle(pattern)->release();
}
