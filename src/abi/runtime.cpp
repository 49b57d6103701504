// The C ABI for memory, settings and the tables of ops and back ends.
#include <cstring>

#include "abi/boundary.h"
#include "backends/doctor.h"
#include "backends/vendor/search.h"
#include "core/dispatch.h"
#include "core/per_thread.h"
#include "core/threads.h"
#include "native/graphs/graph.h"
#include "solvers/iterative/history.h"
#include "solvers/kept.h"

using namespace ferrule::impl;  // NOLINT(google-build-using-namespace)

const char* ferrule_version(void) { return FERRULE_VERSION; }

ferrule_status ferrule_allocate(int64_t bytes, void** data) {
  return guarded("allocate", [&] {
    if (bytes < 0) Where{"allocate", "bytes"}.bad_value("got ", bytes, ", expected 0 or more");
    void*& result = non_null({"allocate", "data"}, data);
    result = allocate(bytes);
  });
}

void ferrule_free(void* data) { deallocate(data); }

void ferrule_trim_cache(void) {
  forget_graphs();
  solver::forget_all();
  trim_cache();
}

ferrule_status ferrule_get_default_context(ferrule_context* context) {
  return guarded("get_default_context", [&] {
    ferrule_context described = describe_default_context();
    described.struct_size =
        std::min<uint32_t>(completed("get_default_context", context).struct_size, sizeof described);
    std::memcpy(context, &described, described.struct_size);
  });
}

ferrule_status ferrule_set_default_context(const ferrule_context* context) {
  return guarded("set_default_context",
                 [&] { set_default_context(completed("set_default_context", context)); });
}

ferrule_status ferrule_cpu_count(int32_t* count) {
  return guarded("cpu_count",
                 [&] { non_null({"cpu_count", "count"}, count) = usable_cpus().count; });
}

ferrule_status ferrule_set_host_threads(ferrule_host_threads run) {
  return guarded("set_host_threads", [&] { set_host_threads(run); });
}

const char* ferrule_backend_name(size_t index) {
  return index < kBackendNames.size() ? kBackendNames[index] : nullptr;
}

const char* ferrule_isa_name(size_t index) {
  const auto best = static_cast<size_t>(best_isa());
  return index <= best ? kIsaNames[best - index] : nullptr;
}

ferrule_status ferrule_check_backend(const char* name, uint32_t op) {
  return guarded("check_backend", [&] {
    const Backend backend = parse_backend(&non_null({"check_backend", "name"}, name), "back end");
    const Op* known = op_with_id(op);
    if (op != 0 && (known == nullptr || known->internal))
      Where{"check_backend", "op"}.bad_value("got unknown id ", op);
    const std::string reason = why_unavailable(backend, known);
    if (!reason.empty()) fail(FERRULE_DECLINED, "back end '", name, "' declined: ", reason);
  });
}

ferrule_status ferrule_add_search_prefix(const char* path) {
  return guarded("add_search_prefix", [&] {
    const Where where{"add_search_prefix", "path"};
    if (!std::filesystem::path(&non_null(where, path)).is_absolute())
      where.bad_value("got '", path, "', expected an absolute path");
    vendor::add_search_prefix(to_path(path));
  });
}

ferrule_status ferrule_doctor(const char** json) {
  return guarded("doctor", [&] {
    const char*& result = non_null({"doctor", "json"}, json);
    struct Report {
      std::string json;
    };
    result = (per_thread<Report>().json = doctor_report()).c_str();
  });
}

ferrule_status ferrule_last_residuals(const double** residuals, size_t* count) {
  return guarded("last_residuals", [&] {
    non_null({"last_residuals", "residuals"}, residuals) = solver::last_residuals().data();
    non_null({"last_residuals", "count"}, count) = solver::last_residuals().size();
  });
}

ferrule_status ferrule_last_run(ferrule_report* report) {
  return guarded("last_run", [&] { sized({"last_run", "report"}, report) = last_run(); });
}

const ferrule_op_info* ferrule_op_at(size_t index) {
  const std::span<const Op> ops = op_table();
  return index < ops.size() && !ops[index].internal ? &ops[index].info : nullptr;
}
