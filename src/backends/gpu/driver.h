// All that Ferrule asks of CUDA, HIP or OpenCL.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "backends/vendor/search.h"
#include "core/backend.h"
#include "core/device.h"
#include "core/dtypes.h"

namespace ferrule::impl::gpu {

// Of every block of every kernel.
constexpr int kThreads = 256;

// A place in a device's memory. A driver that has pointers gets them whole, with no offset.
struct Address {
  void* buffer = nullptr;
  int64_t offset_bytes = 0;
};

// A kernel's parameter.
struct Argument {
  const void* value;
  size_t bytes;
};

// c = a b for `count` column-major matrices, as a BLAS takes them.
struct Gemm {
  struct Matrix {
    void* first;
    bool is_transposed;
    int leading;
    int64_t next;  // In elements, to the next matrix.
  };

  DType dtype;
  DType result_dtype;  // That, or float32 for 16-bit floats.
  int m;
  int n;
  int k;
  int count;
  std::array<Matrix, 3> abc;
};

// One device. Failures are thrown. Calls that take a stream or a kernel come one at a time, but for
// the three that wait; the others may come from many threads.
class Driver {
 public:
  struct Traits {
    std::string name;
    std::string
        target;  // With the compiler and its options: all but the source that makes a binary.
    int64_t memory_bytes = 0;
    bool has_float64 = true;
    bool has_pointers = true;
    bool events_outlive_streams = true;
  };

  Driver() = default;
  Driver(const Driver&) = delete;
  Driver& operator=(const Driver&) = delete;
  virtual ~Driver() = default;

  // Once, before all that follow.
  virtual void open() = 0;

  // Null if the memory is exhausted. Work that is queued on a released buffer still completes.
  virtual void* allocate(int64_t bytes) = 0;
  virtual void release(void* buffer) noexcept = 0;

  virtual void* make_stream() = 0;
  // Makes what is queued on `later` from now on wait for what `earlier` holds now.
  virtual void order(void* earlier, void* later) = 0;
  // The two halves of that, for a stream that may be gone before it is waited for. A null event is
  // made. Only a runtime that takes the caller's streams needs them.
  virtual void mark(void* /*stream*/, void*& /*event*/) {}
  virtual void await(void* /*stream*/, void* /*event*/) {}
  // Tells a stream from an earlier one that had its handle, and whose work may still run.
  virtual uint64_t identity(void* /*stream*/) { return 0; }
  // Waits for all streams, the caller's too.
  virtual void finish_all() = 0;

  // These three wait for the stream.
  virtual void finish(void* stream) = 0;
  virtual void upload(void* stream, const void* from, Address to, int64_t bytes) = 0;
  virtual void download(void* stream, Address from, void* to, int64_t bytes) = 0;

  virtual std::string compile(const std::string& source, const std::string& name) = 0;
  virtual void* load(const std::string& binary, const std::string& name) = 0;
  virtual void launch(void* stream, void* kernel, int64_t blocks,
                      std::span<const Argument> arguments) = 0;

  // Whether a vendor's library is there to multiply, which may load it.
  virtual bool has_gemm() { return false; }
  // False if it does not take this product.
  virtual bool gemm(void* /*stream*/, const Gemm& /*product*/) { return false; }

  Traits traits;
};

// Repeats a step that ran out of memory, once the devices have their unused blocks back.
template <class Step>
auto with_room(const Step& step) {
  try {
    return step();
  } catch (const Error& error) {
    if (error.status() != FERRULE_OUT_OF_MEMORY) throw;
  }
  trim_devices();
  return step();
}

// What a runtime found. A device that is skipped has a null driver.
struct Runtime {
  void add(std::unique_ptr<Driver> driver);
  void skip(const std::string& name, const std::string& reason);
  // The second library of a runtime whose first has been found.
  void search_for_compiler(const vendor::Wanted& wanted,
                           const std::function<vendor::Problem(const vendor::Path&)>& attempt);
  // Makes the first usable device the default, or says that there is none.
  void require_device(const char* cure);

  Install install;
  std::vector<std::unique_ptr<Driver>> drivers;
};

// Each is defined in its own folder.
Runtime find_cuda();
Runtime find_hip();
Runtime find_opencl();

// A runtime that a parent of fork has loaded, and may have started, hangs in the child.
vendor::Problem problem_of_fork(const char* library_stem);

[[noreturn]] void fail_to_compile(const std::string& name, const std::string& target,
                                  const std::string& log);

}  // namespace ferrule::impl::gpu
