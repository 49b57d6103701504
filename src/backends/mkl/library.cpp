// Loading MKL through its single dynamic library, mkl_rt. On the first call, that loads the other
// parts from its own folder, and ends the process if one is missing; so all is checked before.
//
// It loads them with global scope, and with them the OpenMP runtime in its folder. That one would
// capture the unbound symbols of a runtime that is already in use, so the runtime that MKL is to
// use is given global scope first.
#include "backends/mkl/library.h"

#include "backends/vendor/search.h"
#include "io/text.h"

namespace ferrule::impl::mkl {
namespace {

using vendor::Path;

struct Layer {
  int code;
  const char* name;  // In MKL_THREADING_LAYER.
  const char* part;
};

constexpr Layer kIntel = {0, "intel", "intel_thread"};
constexpr Layer kSequential = {1, "sequential", "sequential"};
constexpr Layer kGnu = {3, "gnu", "gnu_thread"};
constexpr Layer kTbb = {4, "tbb", "tbb_thread"};
constexpr Layer kLayers[] = {kIntel, kSequential, kGnu, kTbb};

// The path of this part of MKL, such as "core", if the process has it.
Path loaded_part(const std::string& part) {
  for (const Path& path : loaded_libraries()) {
    if (path.filename().string().starts_with(cat("libmkl_", part, '.'))) return path;
  }
  return {};
}

const Layer* layer_of_host() {
  for (const Layer& layer : kLayers) {
    if (!loaded_part(layer.part).empty()) return &layer;
  }
  const auto* named =
      std::ranges::find(kLayers, lower_case(environment("MKL_THREADING_LAYER")), &Layer::name);
  return named == std::end(kLayers) ? nullptr : named;
}

// The parts beside an mkl_rt, whose names end as its own does.
class Parts {
 public:
  explicit Parts(const Path& file)
      : folder_(file.parent_path()), ending_(file.filename().string()) {
    ending_.erase(0, std::min(ending_.find('.'), ending_.size()));
  }

  std::string why_not(const std::string& part) const {
    const std::string name = cat("libmkl_", part, ending_);
    const std::string problem = why_unloadable(folder_ / name);
    return problem.empty() ? "" : cat("it needs ", name, " beside it, and ", problem);
  }

  // Of the kernels, it needs the default ones. It tries one that suits the processor first.
  std::string why_incomplete() const {
    const std::string interface = lower_case(environment("MKL_INTERFACE_LAYER"));
    const std::string chosen = cat(interface.find("gnu") != std::string::npos ? "gf_" : "intel_",
                                   interface.find("ilp64") != std::string::npos ? "ilp64" : "lp64");
    std::vector<std::string> parts = {"core", sizeof(void*) == 8 ? chosen : "intel"};
#ifndef __APPLE__
    parts.insert(parts.end(), {"def", "vml_def"});
#endif
    for (const char* kind : {"", "vml_"}) {
      for (const char* isa : {"mc3", "avx", "avx2", "avx512", "avx10", "cmpt"}) {
        std::error_code error;
        if (std::filesystem::exists(folder_ / cat("libmkl_", kind, isa, ending_), error))
          parts.push_back(cat(kind, isa));
      }
    }
    for (const std::string& part : parts) {
      if (std::string problem = why_not(part); !problem.empty()) return problem;
    }
    return "";
  }

 private:
  Path folder_;
  std::string ending_;
};

bool is_intels_kind(const Library& runtime) {
  return runtime.symbol("__kmpc_fork_call") != nullptr;
}

// The runtime that the process has; else conda's, which mkl_rt loads anyway; else the system's,
// which libraries that are loaded later will share; else Intel's.
Library global_runtime(const Path& mkl_file, bool of_intels_kind) {
  constexpr auto kGlobal = Library::Scope::kGlobal;
  if (const void* first = global_symbol("omp_get_max_threads"))
    return Library(library_holding(first));
  std::vector<Path> candidates = openmp_runtimes();
  candidates.push_back(mkl_file.parent_path() / "libgomp.so.1");
  if (!of_intels_kind) candidates.emplace_back("libgomp.so.1");
  for (const Path& folder : vendor::openmp_folders(mkl_file)) {
    for (const char* name : {"libiomp5.so", "libiomp5.dylib"}) candidates.push_back(folder / name);
  }
  for (const Path& path : candidates) {
    if (path.is_absolute() && !why_unloadable(path).empty()) continue;
    if (const Library runtime(path); runtime && (!of_intels_kind || is_intels_kind(runtime)))
      return Library(path, kGlobal);
  }
  return {};
}

std::string why_unfit(const Layer& layer, const Library& runtime) {
  if (layer.code == kSequential.code) return "";
  const std::string chosen = cat("the host has chosen its ", layer.name, " threading layer");
  if (layer.code == kTbb.code) return chosen + ", whose threads cannot be set";
  if (!runtime) return chosen + ", and no OpenMP runtime for that was found";
  if (layer.code == kIntel.code && !is_intels_kind(runtime))
    return chosen + ", which gives wrong results with GCC's OpenMP runtime, which this process has";
  return "";
}

// Returns why not.
std::string choose_threads(const Path& file, const Path& found, Mkl& mkl) {
  const Parts parts(file);
  int (*set_layer)(int) = nullptr;
  if (!mkl.file.find("MKL_Set_Threading_Layer", set_layer))
    return "it is not MKL's single dynamic library";
  const Layer* layer = layer_of_host();
  const std::vector<Path> before = openmp_runtimes();
  Library runtime;
  if (layer == nullptr || layer->code == kIntel.code || layer->code == kGnu.code) {
    if (std::string problem = vendor::why_openmp_would_complain(); !problem.empty()) return problem;
    runtime = global_runtime(found, layer != nullptr && layer->code == kIntel.code);
  }
  if (layer == nullptr) {
    layer = &kSequential;
    if (runtime && parts.why_not(kGnu.part).empty()) layer = &kGnu;
    if (is_intels_kind(runtime) && parts.why_not(kIntel.part).empty()) layer = &kIntel;
  }
  // It keeps a layer that the host has set by a call.
  layer = std::ranges::find(kLayers, set_layer(layer->code), &Layer::code);
  if (layer == std::end(kLayers))
    return "the host has chosen a threading layer that is unknown here";
  if (std::string problem = why_unfit(*layer, runtime); !problem.empty()) return problem;
  if (layer->code != kSequential.code) mkl.openmp = OpenMp::of(runtime, before);
  mkl.install.threading = layer->name;
  if (mkl.openmp != nullptr) mkl.install.threading += " layer, on " + mkl.openmp->path().string();
  return parts.why_not(layer->part);
}

std::string find_functions(Mkl& mkl) {
  void (*get_version)(char*, int) = nullptr;
  if (!mkl.file.find("MKL_Set_Num_Threads_Local", mkl.set_local_threads) ||
      !mkl.file.find("MKL_Get_Version_String", get_version) ||
      !mkl.file.find("pardiso_64", mkl.pardiso))
    return "it lacks functions that MKL has had since 2019";
  char text[256] = {};
  get_version(text, sizeof text - 1);  // The first call, which loads the layers.
  const std::string_view version = text;
  const size_t number = std::min(version.find("20"), version.size());
  mkl.install.version =
      cat("MKL ", version.substr(number, version.find_first_of(" -", number) - number));
  auto& [narrow_single, narrow_double, wide_single, wide_double] = mkl.functions;
  mkl.has_narrow = loaded_part("intel_ilp64").empty() && loaded_part("gf_ilp64").empty() &&
                   narrow_single.find(mkl.file) && narrow_double.find(mkl.file);
  mkl.has_wide = wide_single.find(mkl.file) && wide_double.find(mkl.file);
  return mkl.has_narrow || mkl.has_wide ? ""
                                        : "it lacks functions for this process's width of integers";
}

std::string attempt(const Path& found, Mkl& mkl) {
  std::error_code error;
  const Path file = std::filesystem::canonical(found, error);
  if (std::string problem = Parts(file).why_incomplete(); !problem.empty()) return problem;
  for (const Path& other : {loaded_part("rt"), loaded_part("core")}) {
    if (other.empty() || other == file ||
        std::filesystem::equivalent(other, file.parent_path() / other.filename(), error))
      continue;
    return cat("this process has another MKL, ", other.string(), ", and the two would mix");
  }
  mkl.file = Library(file);
  if (!mkl.file) return mkl.file.error();
  const std::string problem = choose_threads(file, found, mkl);
  return problem.empty() ? find_functions(mkl) : problem;
}

Mkl find() {
  Mkl mkl;
  const std::vector<Path> runtimes = openmp_runtimes();
  const Path in_use = loaded_part("rt").empty() ? loaded_part("core") : loaded_part("rt");
  Install found = vendor::search({Backend::kMkl,
                                  "MKL",
                                  "FERRULE_MKL_PATH",
                                  {"libmkl_rt.so.3", "libmkl_rt.so.2", "libmkl_rt.so.1",
                                   "libmkl_rt.so", "libmkl_rt.2.dylib", "libmkl_rt.dylib"},
                                  "conda install -c conda-forge mkl, or pip install mkl",
                                  in_use.parent_path()},
                                 [&](const Path& file) { return attempt(file, mkl); });
  if (found.problem.find("threading layer") != std::string::npos)
    found.cure = "unset MKL_THREADING_LAYER";
  if (found.problem.empty()) {
    found.version = mkl.install.version;
    found.threading = mkl.install.threading;
    found.idle_runtimes =
        vendor::idle_runtimes(runtimes, mkl.openmp != nullptr ? mkl.openmp->path() : Path());
  }
  mkl.install = found;
  return mkl;
}

}  // namespace

const Mkl& library() { return vendor::loaded<find>(Backend::kMkl); }

}  // namespace ferrule::impl::mkl
