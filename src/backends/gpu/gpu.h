// An open device, and the order of the work on it.
//
// Each block of memory knows the stream that used it last, and another stream waits for that one
// before it takes the block over. So tensors pass between threads, and memory is reused, with no
// care from the caller and with no wait on the host.
#pragma once

#include <list>
#include <map>
#include <mutex>
#include <thread>
#include <unordered_map>

#include "backends/gpu/blocks.h"
#include "core/view.h"

namespace ferrule::impl::gpu {

constexpr const char* kCutOffByFork =
    "this process was forked after its parent had started the device's runtime, whose threads a "
    "fork "
    "does not copy; start processes with spawn, or fork before the first use of a device";

// As CUDA numbers it.
inline void* const kLegacyStream = reinterpret_cast<void*>(1);  // NOLINT(performance-no-int-to-ptr)

inline void* const kPerThreadStream =
    reinterpret_cast<void*>(2);  // NOLINT(performance-no-int-to-ptr)

struct Stream {
  void* handle = nullptr;
  bool is_callers = false;
  std::atomic<bool> is_taken{false};  // By a thread, as its own.

  // These take a Turn. A caller may destroy its stream, so that is waited for by an event, which is
  // current unless another library has been given memory on the stream since.
  void* event = nullptr;
  bool has_current_event = false;
  uint64_t identity = 0;  // Of the last of the caller's streams that had this handle.
  std::vector<std::shared_ptr<Check>> checks;  // To be read at its next wait; see faults.cpp.

  // A caller's stream may be shared by threads, which take this for the rest.
  std::mutex mutex;
  std::unordered_map<std::string, std::shared_ptr<const Array>> constants;  // By their bytes.
  std::shared_ptr<Check> open_check;
};

class Gpu {
 public:
  Gpu(Device id, Driver& its_driver) : device(id), driver(its_driver) {}

  void open() {
    std::call_once(opened_, [&] { driver.open(); });
  }

  // The caller's, or else this thread's.
  Stream& stream();

  // The right to queue work on the current stream, which one thread has at a time.
  class Turn {
   public:
    explicit Turn(Gpu& gpu) : stream(gpu.stream()), gpu_(gpu), lock_(gpu.mutex_) {}

    // Makes the stream the last user of this memory. Null stays null.
    Address claim(const void* data);

    // From now on, another library's memory has its last user noted, as a block of ours has.
    void adopt(const View& view);
    // Makes the stream hear of the faults that these will find.
    void inherit(const std::vector<std::shared_ptr<Check>>& checks);

    // After work has been queued.
    void note_work();
    // Makes the stream wait for another's work: for Ferrule's, or with `all` for anyone's.
    void follow(const Stream& other, bool all = false);

    Stream& stream;

   private:
    Gpu& gpu_;
    std::lock_guard<std::mutex> lock_;
  };

  // The kernel of this key, which `make` gives the first time.
  template <class Make>
  void* kernel(const std::string& key, const Make& make) {
    std::unique_lock lock(kernels_mutex_);
    Kept& kept = kernels_[key];
    lock.unlock();
    const std::lock_guard making(kept.mutex);
    if (kept.kernel == nullptr) kept.kernel = make();
    return kept.kernel;
  }

  const Device device;
  Driver& driver;

 private:
  struct Kept {
    std::mutex mutex;
    void* kernel = nullptr;
  };

  Stream& take_stream();
  void await(void* stream, const Stream& callers);

  std::once_flag opened_;
  std::mutex mutex_;
  std::list<Stream> own_streams_;
  std::map<std::pair<void*, std::thread::id>, Stream> callers_streams_;
  std::map<const char*, Block> adopted_;  // By their ends. They do not overlap.
  Block foreign_;                         // Stands for all other memory that others allocated.
  std::mutex kernels_mutex_;
  std::unordered_map<std::string, Kept> kernels_;
};

}  // namespace ferrule::impl::gpu
