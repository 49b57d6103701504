// Loading MKL. Its single dynamic library, mkl_rt, would load the parts with global scope, where
// they capture the symbols of a PyTorch that comes later, and would end the process if one is
// missing. So on Linux the parts are checked and loaded here, with local scope, and mkl_rt is only
// told which threading layer that was, in case the host uses it later.
#include "backends/mkl/library.h"

#include "backends/vendor/search.h"
#include "io/text.h"

namespace ferrule::impl::mkl {
namespace {

using vendor::Path;
using vendor::Problem;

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

constexpr const char* kPrefix = kSystem == System::kWindows ? "mkl_" : "libmkl_";
// On Windows it is within mkl_rt.
constexpr const char* kInterface = kSystem == System::kWindows ? "rt"
                                   : sizeof(void*) == 8        ? "intel_lp64"
                                                               : "intel";

// The path of this part of MKL, such as "core", if the process has it.
Path loaded_part(const std::string& part) {
  for (const Path& path : loaded_libraries()) {
    if (path.filename().string().starts_with(cat(kPrefix, part, '.'))) return path;
  }
  return {};
}

// The parts beside an mkl_rt, whose names end as its own does.
class Parts {
 public:
  explicit Parts(const Path& file)
      : folder_(file.parent_path()), ending_(file.filename().string()) {
    ending_.erase(0, std::min(ending_.find('.'), ending_.size()));
  }

  Path operator[](const std::string& part) const { return folder_ / cat(kPrefix, part, ending_); }

  Path beside(const char* name) const { return folder_ / name; }

  // Those that the core chooses from, by the processor. It needs the default ones.
  std::vector<std::string> kernels() const {
    std::vector<std::string> parts;
    if (kSystem != System::kMacos && sizeof(void*) == 8) parts = {"def", "vml_def"};
    std::error_code error;
    for (const char* kind : {"", "vml_"}) {
      for (const char* isa : {"mc", "mc2", "mc3", "avx", "avx2", "avx512", "avx10", "cmpt", "p4",
                              "p4m", "p4m3", "ia"}) {
        if (std::filesystem::exists((*this)[cat(kind, isa)], error))
          parts.push_back(cat(kind, isa));
      }
    }
    return parts;
  }

  std::string why_not(const std::vector<std::string>& parts) const {
    for (const std::string& part : parts) {
      if (const std::string problem = why_unloadable((*this)[part]); !problem.empty())
        return cat("it needs ", (*this)[part].filename().string(), " beside it, and ", problem);
    }
    return "";
  }

 private:
  Path folder_;
  std::string ending_;
};

// Returns the layer in force, which is an earlier choice if there was one.
const Layer* set_layer(const Path& mkl_rt, const Layer& layer) {
  int (*set)(int) = nullptr;
  if (!Library(mkl_rt).find("MKL_Set_Threading_Layer", set)) return &layer;
  const auto* found = std::ranges::find(kLayers, set(layer.code), &Layer::code);
  return found == std::end(kLayers) ? &layer : found;
}

const Layer* layer_of_host() {
  for (const Layer& layer : kLayers) {
    if (!loaded_part(layer.part).empty()) return &layer;
  }
  const auto* named =
      std::ranges::find(kLayers, lower_case(environment("MKL_THREADING_LAYER")), &Layer::name);
  return named == std::end(kLayers) ? nullptr : named;
}

bool is_intels_kind(const Path& runtime) {
  return !runtime.empty() && Library(runtime).symbol("__kmpc_fork_call") != nullptr;
}

constexpr const char* kEntry = "omp_get_max_threads";

Library try_loading(const Path& path) {
  return path.is_absolute() && !why_unloadable(path).empty() ? Library() : Library(path);
}

// The file that has the runtime behind this one, which may only forward to it.
Path runtime_behind(const Path& path) {
  const void* entry = try_loading(path).symbol(kEntry);
  return entry == nullptr ? Path() : library_holding(entry);
}

std::vector<Path> places_of_intels_runtime(const Path& mkl_rt) {
  std::vector<Path> places;
  for (const Path& folder : vendor::openmp_folders(mkl_rt)) {
    for (const char* name : {"libiomp5.so", "libiomp5.dylib", "libiomp5md.dll"})
      places.push_back(folder / name);
  }
  return places;
}

// Only on Linux is Intel's layer bound to the runtime that we choose. Elsewhere it starts libiomp5,
// which aborts beside another of its kind.
bool suits_intels_layer(const Path& runtime, const Path& mkl_rt) {
  return is_intels_kind(runtime) &&
         (kSystem == System::kLinux || runtime.filename().string().starts_with("libiomp5") ||
          std::ranges::count(places_of_intels_runtime(mkl_rt), runtime, runtime_behind) > 0);
}

// The runtime that the process has. Else the one that libraries loaded later will share: the
// system's, or in a program of MKL's own conda environment, that one's. Else Intel's.
Path find_runtime(const Path& mkl_rt, bool of_intels_kind) {
  if (const void* first = global_symbol(kEntry)) return library_holding(first);
  std::vector<Path> candidates = openmp_runtimes();
  const Path folder = std::filesystem::canonical(mkl_rt).parent_path();
  if (std::ranges::count(loaded_libraries(), folder, &Path::parent_path) > 0)
    candidates.push_back(folder / "libgomp.so.1");
  if (!of_intels_kind) candidates.emplace_back("libgomp.so.1");
  std::ranges::copy(places_of_intels_runtime(mkl_rt), std::back_inserter(candidates));
  for (const Path& path : candidates) {
    Path runtime = runtime_behind(path);
    if (!runtime.empty() && (!of_intels_kind || is_intels_kind(path))) return runtime;
  }
  return {};
}

struct Threading {
  const Layer* layer;
  Path runtime;
};

// Returns why not.
Problem choose_threading(const Path& mkl_rt, const Parts& parts, Threading& chosen) {
  auto& [layer, runtime] = chosen = {layer_of_host(), {}};
  if (layer == nullptr || layer->code == kIntel.code || layer->code == kGnu.code) {
    if (Problem problem = vendor::problem_of_openmp(); !problem.text.empty()) return problem;
    runtime = find_runtime(mkl_rt, layer != nullptr && layer->code == kIntel.code);
  }
  if (layer == nullptr) {
    layer = &kSequential;
    if (!runtime.empty() && parts.why_not({kGnu.part}).empty()) layer = &kGnu;
    if (suits_intels_layer(runtime, mkl_rt) && parts.why_not({kIntel.part}).empty())
      layer = &kIntel;
    if (!loaded_part("rt").empty())
      layer = set_layer(parts["rt"], *layer);  // It may have called that.
    if (layer->code == kIntel.code) runtime = find_runtime(mkl_rt, true);
  }
  const auto unfit = [&](const char* why) {
    return Problem{cat("the host has chosen its ", chosen.layer->name, " threading layer, ", why),
                   "choose the GNU layer, as with MKL_THREADING_LAYER=GNU"};
  };
  if (layer->code == kTbb.code) return unfit("whose threads cannot be set");
  if (layer->code == kSequential.code) {
    runtime.clear();
  } else if (runtime.empty()) {
    return unfit("and no OpenMP runtime for that was found");
  } else if (layer->code == kIntel.code && !is_intels_kind(runtime)) {
    return unfit("which gives wrong results with GCC's OpenMP runtime, which this process has");
  } else if (layer->code == kIntel.code && !suits_intels_layer(runtime, mkl_rt)) {
    return {"the host has chosen its intel threading layer, whose runtime would abort beside " +
                runtime.string(),
            "set MKL_THREADING_LAYER=SEQUENTIAL"};
  }
  return {parts.why_not({layer->part})};
}

Library load_parts(const Parts& parts, [[maybe_unused]] const Threading& threading) {
#ifdef __linux__
  std::vector<Path> files = {parts[kInterface], parts[threading.layer->part], parts["core"],
                             "libm.so.6"};
  if (!threading.runtime.empty()) files.push_back(threading.runtime);
  // From 2026 on, Intel's layer expects the runtime to define __atomic_load and its like, as
  // Intel's does and LLVM's does not.
  for (const Path& atomics : {parts.beside("libatomic.so.1"), Path("libatomic.so.1")}) {
    if (threading.layer->code != kIntel.code || !try_loading(atomics)) continue;
    files.push_back(atomics);
    break;
  }
  Library library = Library::group(files);
  // The core loads a kernel by its path, and then finds it here, with its symbols bound. Each has a
  // group of its own, because they use the same names.
  files.insert(files.begin(), Path());
  for (const std::string& kernel : parts.kernels()) {
    files[0] = parts[kernel];
    if (Library group = library ? Library::group(files) : library; !group) return group;
  }
  return library;
#else
  return Library(parts["rt"]);
#endif
}

// Off Linux the calls go through mkl_rt, whose integers are as wide as its host has said. Asking
// for 32 bits settles them, and returns what is in force.
bool takes_narrow_integers(const Library& file) {
  if (!loaded_part("intel_ilp64").empty() || !loaded_part("gf_ilp64").empty()) return false;
  constexpr int kIlp64 = 1;
  int (*set_interface)(int) = nullptr;
  if (kSystem == System::kLinux || !file.find("MKL_Set_Interface_Layer", set_interface))
    return true;
  return (set_interface(0) & kIlp64) == 0;
}

std::string find_functions(Mkl& mkl) {
  void (*get_version)(char*, int) = nullptr;
  auto& [narrow_single, narrow_double, wide_single, wide_double] = mkl.functions;
  mkl.has_wide = wide_single.find(mkl.file) && wide_double.find(mkl.file);
  char text[256] = {};
  // As any first call does, this takes up the host's MKL_INTERFACE_LAYER.
  if (mkl.file.find("MKL_Get_Version_String", get_version)) get_version(text, sizeof text - 1);
  mkl.has_narrow = takes_narrow_integers(mkl.file) && narrow_single.find(mkl.file) &&
                   narrow_double.find(mkl.file);
  if (!(mkl.has_narrow || mkl.has_wide) || !mkl.file.find("pardiso_64", mkl.pardiso) ||
      !mkl.file.find("MKL_Set_Num_Threads_Local", mkl.set_local_threads))
    return "it is too old to have the functions that Ferrule calls";
  const std::string_view version = text;
  const size_t number = std::min(version.find("20"), version.size());
  mkl.install.version =
      cat("MKL ", version.substr(number, version.find_first_of(" -", number) - number));
  return "";
}

Problem attempt(const Path& found, Mkl& mkl) {
  const Parts parts(std::filesystem::canonical(found));
  for (const std::vector<std::string>& needed : {{"core", "rt", kInterface}, parts.kernels()}) {
    if (std::string problem = parts.why_not(needed); !problem.empty()) return {problem};
  }
  for (const char* part : {"rt", "core"}) {
    std::error_code error;
    if (const Path other = loaded_part(part);
        !other.empty() && !std::filesystem::equivalent(other, parts[part], error))
      return {cat("this process has another MKL, ", other.string(), ", and the two would mix")};
  }
  const std::vector<Path> runtimes_before = openmp_runtimes();
  Threading threading{};
  if (Problem problem = choose_threading(found, parts, threading); !problem.text.empty())
    return problem;
  mkl.file = load_parts(parts, threading);
  if (!mkl.file) {
    const bool lacks_atomics = mkl.file.error().find("__atomic_") != std::string::npos;
    return {mkl.file.error(), lacks_atomics ? "install libatomic" : "install MKL again"};
  }
  set_layer(parts["rt"], *threading.layer);
  mkl.install.threading = threading.layer->name;
  if (!threading.runtime.empty()) {
    mkl.openmp = OpenMp::of(Library(threading.runtime), runtimes_before);
    mkl.install.threading += " layer, on " + threading.runtime.string();
  }
  return {find_functions(mkl)};
}

Mkl find() {
  Mkl mkl;
  if (FERRULE_X86 == 0) {
    mkl.install = {"MKL is only for x86 processors", "use native, or blas"};
    return mkl;
  }
  const Path in_use = loaded_part("rt").empty() ? loaded_part("core") : loaded_part("rt");
  vendor::search(
      {vendor::Places::kMkl,
       "MKL",
       "FERRULE_MKL_PATH",
       {"libmkl_rt.so.3", "libmkl_rt.so.2", "libmkl_rt.so.1", "libmkl_rt.so", "libmkl_rt.2.dylib",
        "libmkl_rt.dylib", "mkl_rt.3.dll", "mkl_rt.2.dll", "mkl_rt.1.dll", "mkl_rt.dll"},
       "conda install -c conda-forge mkl, or pip install mkl",
       in_use.parent_path()},
      mkl.install, [&](const Path& file) { return attempt(file, mkl); });
  return mkl;
}

}  // namespace

const Mkl& library() { return vendor::loaded<find>(Backend::kMkl); }

}  // namespace ferrule::impl::mkl
