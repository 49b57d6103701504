// OpenCL through the ICD loader. Each device has a context of its own, and a stream is a queue.
#include <atomic>
#include <charconv>

#include "backends/opencl/api.h"
#include "core/error.h"
#include "core/platform.h"

namespace ferrule::impl::gpu {
namespace {

constexpr const char* kCure =
    "install your GPU's OpenCL driver, or for the CPU: apt-get install pocl-opencl-icd";

// query(size, value, size_found) is one of OpenCL's. A text loses its NUL.
template <class Query>
std::string text_from(const Query& query) {
  size_t size = 0;
  query(0, nullptr, &size);
  std::string text(size, '\0');
  query(size, text.data(), nullptr);
  return text.substr(0, text.find('\0'));
}

bool has_linker() {
  std::istringstream folders{std::string(environment("PATH"))};
  std::error_code error;
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (exists(to_path(folder) / "ld", error)) return true;
  }
  return false;
}

// PoCL loads kernels on threads of its own, and a child that is forked meanwhile dies when it loads
// any library. So a fork waits for all queues.
struct Queue {
  int (*finish)(void*);
  void* handle;
  const Queue* next = nullptr;
};

std::atomic<const Queue*> all_queues{nullptr};

void finish_before_forks(int (*finish)(void*), void* handle) {
  static std::once_flag registered;
  const auto before = [] {
    for (const Queue* queue = all_queues; queue != nullptr; queue = queue->next)
      queue->finish(queue->handle);
  };
  std::call_once(registered, [&] { on_fork(before, nullptr, [] { all_queues = nullptr; }); });
  auto* queue = new Queue{finish, handle};
  while (!all_queues.compare_exchange_weak(queue->next, queue)) {
  }
}

class OpenclDriver : public Driver {
 public:
  OpenclDriver(const cl::Api& api, void* platform, void* device) : api_(api), device_(device) {
    traits.name = text(cl::kDeviceName);
    traits.memory_bytes = static_cast<int64_t>(number<uint64_t>(cl::kDeviceMemory));
    traits.has_pointers = false;
    traits.has_float64 = text(cl::kDeviceExtensions).find("cl_khr_fp64") != std::string::npos;
    // -w: some drivers print the count of warnings.
    options_ = "-cl-std=CL1.2 -w";
    if ((number<uint64_t>(cl::kDeviceSingleConfig) & cl::kCorrectlyRoundedDivideSqrt) != 0)
      options_ += " -cl-fp32-correctly-rounded-divide-sqrt";
    const std::string version = text_from(
        [&](auto... rest) { api.platform_info(platform, cl::kPlatformVersion, rest...); });
    traits.target = cat(version, ", driver ", text(cl::kDriverVersion), ' ', options_);
  }

  bool is_of_type(uint64_t type) const { return (number<uint64_t>(cl::kDeviceType) & type) != 0; }

  std::string why_skipped() const {
    if (number<uint32_t>(cl::kDeviceIsAvailable) == 0) return "it is not available";
    if (number<uint32_t>(cl::kDeviceHasCompiler) == 0) return "it has no compiler";
    if (const std::string language = text(cl::kDeviceLanguageVersion); language < "OpenCL C 1.2")
      return cat("it has '", language, "', expected OpenCL C 1.2 or later");
    if (text(cl::kDeviceProfile) != "FULL_PROFILE") return "it has only the embedded profile";
    if (const auto most = number<size_t>(cl::kDeviceLargestGroup); most < kThreads)
      return cat("its work groups hold ", most, " items, expected ", kThreads);
    if (kSystem != System::kWindows && traits.target.find("PoCL") != std::string::npos &&
        is_of_type(cl::kTypeCpu) && !has_linker())
      return "PoCL would end the process, since it finds no ld on PATH";
    return "";
  }

  void open() override {
    const KeptSignals signals;
    int status = 0;
    context_ = api_.make_context(nullptr, 1, &device_, nullptr, nullptr, &status);
    check(status, "be opened");
    probes_ = make_stream();
  }

  void* allocate(int64_t bytes) override {
    int status = 0;
    void* buffer =
        api_.make_buffer(context_, cl::kReadWrite, static_cast<size_t>(bytes), nullptr, &status);
    if (status == cl::kInvalidBufferSize) {
      fail(FERRULE_OUT_OF_MEMORY, "out of memory: got a tensor that takes ", bytes >> 20,
           " MiB, and the largest on ", traits.name, " has ",
           number<uint64_t>(cl::kDeviceLargestBuffer) >> 20);
    }
    if (status == 0) {  // A driver may look for the memory only when it is first used.
      status = api_.write(probes_, buffer, 1, 0, 1, "", 0, nullptr, nullptr);
      // A blocking write has only read its source when it returns, and could still land on what
      // another queue writes.
      if (status == 0) status = api_.finish(probes_);
      if (status != 0) release(buffer);
    }
    if (is_out_of_memory(status)) return nullptr;
    check(status, "allocate memory");
    return buffer;
  }

  void release(void* buffer) noexcept override { api_.release_buffer(buffer); }

  void* make_stream() override {
    int status = 0;
    void* queue = api_.make_queue(context_, device_, 0, &status);
    check(status, "make a queue");
    finish_before_forks(api_.finish, queue);
    return queue;
  }

  void order(void* earlier, void* later) override {
    void* event = nullptr;
    check(api_.mark(earlier, 0, nullptr, &event), "mark a queue");
    const std::unique_ptr<void, cl::Release*> owner(event, api_.release_event);
    check(api_.flush(earlier), "start its work");
    check(api_.await(later, 1, &event, nullptr), "wait for a queue");
  }

  // Only a stream of the caller's needs it, and OpenCL takes none.
  void finish_all() override {}

  void finish(void* stream) override { check(api_.finish(stream), "finish its work"); }

  void upload(void* stream, const void* from, Address to, int64_t bytes) override {
    check(api_.write(stream, to.buffer, 1, static_cast<size_t>(to.offset_bytes),
                     static_cast<size_t>(bytes), from, 0, nullptr, nullptr),
          "copy from the CPU");
  }

  void download(void* stream, Address from, void* to, int64_t bytes) override {
    check(api_.read(stream, from.buffer, 1, static_cast<size_t>(from.offset_bytes),
                    static_cast<size_t>(bytes), to, 0, nullptr, nullptr),
          "copy to the CPU");
  }

  std::string compile(const std::string& source, const std::string& name) override {
    const KeptSignals signals;
    int status = 0;
    const char* text = source.c_str();
    const Program program(api_.program_of_source(context_, 1, &text, nullptr, &status),
                          api_.release_program);
    check(status, "take a kernel");
    build(program.get(), name);
    size_t size = 0;
    check(api_.program_info(program.get(), cl::kProgramBinarySizes, sizeof size, &size, nullptr),
          "give a binary");
    std::string binary(size, '\0');
    char* bytes = binary.data();
    check(api_.program_info(program.get(), cl::kProgramBinaries, sizeof bytes,
                            static_cast<void*>(&bytes), nullptr),
          "give a binary");
    return binary;
  }

  void* load(const std::string& binary, const std::string& name) override {
    const KeptSignals signals;
    int status = 0;
    const char* bytes = binary.data();
    const size_t size = binary.size();
    const Program program(
        api_.program_of_binary(context_, 1, &device_, &size, &bytes, nullptr, &status),
        api_.release_program);
    check(status, "load a kernel");
    build(program.get(), name);
    void* kernel = api_.make_kernel(program.get(), name.c_str(), &status);  // It keeps the program.
    check(status, "find a kernel");
    return kernel;
  }

  void launch(void* stream, void* kernel, int64_t blocks,
              std::span<const Argument> arguments) override {
    for (uint32_t i = 0; const Argument& argument : arguments)
      check(api_.set_argument(kernel, i++, argument.bytes, argument.value),
            "take a kernel's argument");
    const size_t group = kThreads;
    const size_t all = static_cast<size_t>(blocks) * group;
    const int status = api_.launch(stream, kernel, 1, nullptr, &all, &group, 0, nullptr, nullptr);
    if (status == cl::kInvalidGroupSize || status == cl::kInvalidItemSize)
      fail(FERRULE_DECLINED, traits.name, " cannot run this kernel in groups of ", group, " items");
    check(status, "launch a kernel");
    check(api_.flush(stream), "start its work");
  }

 private:
  using Program = std::unique_ptr<void, cl::Release*>;

  static bool is_out_of_memory(int status) {
    return status == cl::kAllocationFailure || status == cl::kOutOfResources ||
           status == cl::kOutOfHostMemory;
  }

  void check(int status, const char* action) const {
    if (status == 0) return;
    fail(is_out_of_memory(status) ? FERRULE_OUT_OF_MEMORY : FERRULE_INTERNAL_ERROR, traits.name,
         " cannot ", action, is_out_of_memory(status) ? ", for want of memory" : "",
         " (OpenCL error ", status, ")");
  }

  template <class T>
  T number(uint32_t property) const {
    T value = 0;
    api_.device_info(device_, property, sizeof value, &value, nullptr);
    return value;
  }

  std::string text(uint32_t property) const {
    return text_from([&](auto... rest) { api_.device_info(device_, property, rest...); });
  }

  void build(void* program, const std::string& name) const {
    const int status = api_.build(program, 1, &device_, options_.c_str(), nullptr, nullptr);
    if (status == 0) return;
    fail_to_compile(name, traits.target,
                    cat("OpenCL error ", status, '\n', text_from([&](auto... rest) {
                          api_.build_info(program, device_, cl::kProgramBuildLog, rest...);
                        })));
  }

  cl::Api api_;
  void* device_;
  void* context_ = nullptr;
  void* probes_ = nullptr;  // A queue that is always idle.
  std::string options_;
};

// list(count, handles, count_found) is one of OpenCL's. An error is no handles.
template <class List>
std::vector<void*> handles_from(const List& list) {
  uint32_t count = 0;
  if (list(0, nullptr, &count) != 0 || count == 0) return {};
  std::vector<void*> handles(count);
  return list(count, handles.data(), nullptr) == 0 ? handles : std::vector<void*>();
}

// `types` has each device's, or 0 if it is skipped.
void choose_default(const std::vector<uint64_t>& types, Install& install) {
  constexpr const char* kSetting = "FERRULE_OPENCL_DEVICE";
  std::string wanted(environment(kSetting));
  std::ranges::transform(wanted, wanted.begin(), [](unsigned char c) { return std::tolower(c); });
  auto chosen = std::ranges::find(types, wanted == "cpu" ? cl::kTypeCpu : cl::kTypeGpu);
  if (wanted.empty()) {
    if (chosen == types.end()) return;
  } else if (wanted != "cpu" && wanted != "gpu") {
    size_t index = 0;
    const auto [end, error] = std::from_chars(wanted.data(), wanted.data() + wanted.size(), index);
    const bool is_valid =
        error == std::errc() && *end == 0 && index < types.size() && types[index] != 0;
    chosen = is_valid ? types.begin() + static_cast<ptrdiff_t>(index) : types.end();
  }
  if (chosen != types.end()) {
    install.default_device = static_cast<int>(chosen - types.begin());
    return;
  }
  install.problem =
      cat(kSetting, " is '", environment(kSetting), "', and no usable device is that");
  install.cure = cat("unset it, or set it to gpu, cpu or a device's number below ", types.size());
}

// LLVM installs its signal handlers whenever it finds them gone, and they remove themselves, and a
// compile's files, at any signal. Here they come and go in microseconds, after which it believes
// that it has them.
void disarm_llvm() {
  for (const vendor::Path& path : loaded_libraries()) {
    void (*install_handlers)() = nullptr;
    if (!path.filename().string().starts_with("libLLVM") ||
        !Library(path).find("LLVMEnablePrettyStackTrace", install_handlers))
      continue;
    const KeptSignals signals;
    install_handlers();
  }
}

Runtime find_devices() {
  Runtime runtime;
  Install& install = runtime.install;
  cl::Api api{};
  const KeptSignals signals;
  const auto attempt = [&](const vendor::Path& file) {
    if (vendor::Problem problem = problem_of_fork("libOpenCL"); !problem.text.empty())
      return problem;
    Symbols find{Library(file)};
    api.find_all(find);
    return find.outcome();
  };
  constexpr const char* kSetting = "FERRULE_OPENCL_PATH";
  vendor::search({.places = vendor::Places::kGpuDriver,
                  .title = "OpenCL loader",
                  .setting = kSetting,
                  .names = {"libOpenCL.so.1", "libOpenCL.1.dylib", "OpenCL.dll"},
                  .cure = kCure},
                 install, attempt);
  // Apple's own sees no other maker's driver, so Homebrew's loader comes first.
  constexpr const char* kFramework = "/System/Library/Frameworks/OpenCL.framework/OpenCL";
  if (kSystem == System::kMacos && !install.problem.empty() && environment(kSetting).empty() &&
      attempt(kFramework).text.empty())
    install = {.path = kFramework};
  if (!install.problem.empty()) return runtime;
  install.version = "OpenCL";
  std::vector<uint64_t> types;
  for (void* platform : handles_from(api.platforms)) {
    for (void* device :
         handles_from([&](auto... rest) { return api.devices(platform, cl::kTypeAll, rest...); })) {
      auto driver = std::make_unique<OpenclDriver>(api, platform, device);
      const std::string reason = driver->why_skipped();
      types.push_back(!reason.empty()                    ? 0
                      : driver->is_of_type(cl::kTypeGpu) ? cl::kTypeGpu
                      : driver->is_of_type(cl::kTypeCpu) ? cl::kTypeCpu
                                                         : cl::kTypeAll);
      reason.empty() ? runtime.add(std::move(driver)) : runtime.skip(driver->traits.name, reason);
    }
  }
  runtime.require_device(kCure);
  if (install.problem.empty()) choose_default(types, install);
  return runtime;
}

}  // namespace

Runtime find_opencl() {
  Runtime runtime = find_devices();
  if (!runtime.drivers.empty()) disarm_llvm();
  return runtime;
}

}  // namespace ferrule::impl::gpu
