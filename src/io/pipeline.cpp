// No thread owns a stage: each takes whatever step is due, so one thread alone finishes the stream
// if the pool lends no others. Fetching comes first, so that a thread that inflates keeps doing so.
#include "io/pipeline.h"

#include <condition_variable>
#include <exception>
#include <mutex>
#include <vector>

#include "core/threads.h"

namespace ferrule::impl {
namespace {

class Pipeline {
 public:
  Pipeline(size_t slots, const Stages& stages) : stages_(stages), slots_(slots) {}

  void serve() {
    Lock lock(mutex_);
    while (!error_ && !(exhausted_ && delivered_ == fetched_)) {
      if (!fetching_ && !exhausted_ && fetched_ - delivered_ < slots_.size()) {
        fetch(lock);
      } else if (!delivering_ && slots_[delivered_ % slots_.size()].worked) {
        deliver(lock);
      } else if (started_ < fetched_) {
        work(lock);
      } else {
        changed_.wait(lock);  // NOLINT(*-spuriously-wake-up-functions): the loop asks again.
        continue;
      }
      changed_.notify_all();
    }
  }

  void rethrow() const {
    if (error_) std::rethrow_exception(error_);
  }

 private:
  using Lock = std::unique_lock<std::mutex>;

  struct Slot {
    bool worked = false;
    std::exception_ptr error;
  };

  // Runs a stage without the lock, unless the piece has already failed.
  template <class Stage>
  Slot& step(Lock& lock, size_t piece, const Stage& stage) {
    const size_t index = piece % slots_.size();
    Slot& slot = slots_[index];
    lock.unlock();
    try {
      poll(kCyclesPerPoll);
      if (!slot.error) stage(index);
    } catch (...) {
      slot.error = std::current_exception();
    }
    lock.lock();
    return slot;
  }

  void fetch(Lock& lock) {
    fetching_ = true;
    bool found = false;
    const Slot& slot = step(lock, fetched_, [&](size_t index) { found = stages_.fetch(index); });
    if (found || slot.error) ++fetched_;
    exhausted_ = !found;
    fetching_ = false;
  }

  void work(Lock& lock) { step(lock, started_++, stages_.work).worked = true; }

  void deliver(Lock& lock) {
    delivering_ = true;
    Slot& slot = step(lock, delivered_, stages_.deliver);
    slot.worked = false;
    error_ = slot.error;
    ++delivered_;
    delivering_ = false;
  }

  const Stages& stages_;
  std::vector<Slot> slots_;
  std::mutex mutex_;
  std::condition_variable changed_;
  // Counts of pieces: delivered_ <= started_ <= fetched_.
  size_t fetched_ = 0;
  size_t started_ = 0;
  size_t delivered_ = 0;
  bool fetching_ = false;
  bool delivering_ = false;
  bool exhausted_ = false;
  std::exception_ptr error_;
};

}  // namespace

void run_pipeline(int threads, const Stages& stages) {
  Pipeline pipeline(pipeline_slots(threads), stages);
  parallel_for(threads, threads, [&](int64_t, int) { pipeline.serve(); });
  pipeline.rethrow();
}

}  // namespace ferrule::impl
