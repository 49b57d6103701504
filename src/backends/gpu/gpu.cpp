#include "backends/gpu/gpu.h"

#include "backends/gpu/faults.h"
#include "backends/gpu/runtimes.h"
#include "core/device.h"
#include "core/overlap.h"
#include "core/per_thread.h"

namespace ferrule::impl {
namespace gpu {
namespace {

thread_local void* callers_stream = nullptr;

// A stream is never destroyed, since blocks name it. It passes to another thread when its own ends.
struct OwnStreams {
  OwnStreams() = default;
  OwnStreams(const OwnStreams&) = delete;
  OwnStreams& operator=(const OwnStreams&) = delete;

  // A runtime may still be compiling on its threads, which must not outlive its static objects.
  ~OwnStreams() {
    for (const auto& [gpu, stream] : all) {
      try {
        if (is_cut_off(*backend_of(gpu->device.type))) continue;
        gpu->driver.finish(stream->handle);
        const std::lock_guard lock(stream->mutex);
        stream->checks.clear();  // Its results still have them.
        stream->open_check.reset();
        stream->is_taken = false;
      } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the stream stays taken.
      }
    }
  }

  std::vector<std::pair<Gpu*, Stream*>> all;
};

}  // namespace

Stream& Gpu::take_stream() {
  const std::lock_guard lock(mutex_);
  for (Stream& stream : own_streams_) {
    if (!stream.is_taken.exchange(true)) return stream;
  }
  void* handle = with_room([&] { return driver.make_stream(); });
  Stream& stream = own_streams_.emplace_back();
  stream.handle = handle;
  stream.is_taken = true;
  return stream;
}

// For a stream of the caller's, which may be gone.
void Gpu::await(void* stream, const Stream& callers) {
  if (callers.has_current_event && driver.traits.events_outlive_streams) {
    driver.await(stream, callers.event);
  } else {
    driver.finish_all();
  }
}

Stream& Gpu::stream() {
  if (callers_stream != nullptr) {
    if (!driver.traits.has_pointers)
      fail(FERRULE_INVALID_ARGUMENT, "stream: got one for ", device,
           ", expected one only for CUDA or HIP");
    const std::lock_guard lock(mutex_);
    const auto [place, is_new] = callers_streams_.try_emplace(
        {callers_stream,
         callers_stream == kPerThreadStream ? std::this_thread::get_id() : std::thread::id()});
    Stream& stream = place->second;
    const uint64_t identity = callers_stream == kLegacyStream ? 0 : driver.identity(callers_stream);
    if (is_new) {
      stream.handle = callers_stream;
      stream.is_callers = true;
    } else if (stream.identity != identity) {
      await(callers_stream, stream);
    }
    stream.identity = identity;
    return stream;
  }
  auto& own = per_thread<OwnStreams>();
  const auto known = std::ranges::find(own.all, this, &std::pair<Gpu*, Stream*>::first);
  return *(known != own.all.end() ? *known : own.all.emplace_back(this, &take_stream())).second;
}

void Gpu::Turn::note_work() {
  if (!stream.is_callers || stream.handle == kLegacyStream) return;
  gpu_.driver.mark(stream.handle, stream.event);
  stream.has_current_event = true;
}

void Gpu::Turn::follow(const Stream& other, bool all) {
  if (!other.is_callers || other.handle == kLegacyStream) {
    gpu_.driver.order(other.handle, stream.handle);
  } else if (all) {
    gpu_.driver.finish_all();
  } else {
    gpu_.await(stream.handle, other);
  }
}

Address Gpu::Turn::claim(const void* data) {
  if (data == nullptr) return {};
  const Driver& own = gpu_.driver;
  Block* block = block_holding(data);
  if (block != nullptr ? block->driver != &own : !own.traits.has_pointers)
    fail(FERRULE_INVALID_ARGUMENT, "got a tensor on ", gpu_.device,
         " whose memory is not that device's");
  if (const auto adopted = gpu_.adopted_.upper_bound(static_cast<const char*>(data));
      block == nullptr && adopted != gpu_.adopted_.end() &&
      !std::less<const void*>()(data, adopted->second.address))
    block = &adopted->second;
  const bool is_foreign = block == nullptr;
  if (is_foreign) block = &gpu_.foreign_;
  if (const Stream* last = block->last; last != &stream) {
    // Between its own streams, the order on its own memory is the caller's to keep.
    if (last != nullptr && !(is_foreign && last->is_callers && stream.is_callers)) follow(*last);
    block->last = &stream;
    inherit(block->checks);
  }
  if (own.traits.has_pointers) return {const_cast<void*>(data), 0};
  return {block->buffer, static_cast<const char*>(data) - block->address};
}

void Gpu::Turn::inherit(const std::vector<std::shared_ptr<Check>>& checks) {
  for (const std::shared_ptr<Check>& check : checks) {
    if (std::ranges::count(stream.checks, check) == 0) stream.checks.push_back(check);
  }
  std::erase_if(stream.checks, has_passed);
}

void Gpu::Turn::adopt(const View& view) {
  // Nobody says when such memory is freed. Once the device is idle, no order needs keeping.
  constexpr size_t kMostAdopted = 1024;
  auto& adopted = gpu_.adopted_;
  if (adopted.size() == kMostAdopted) {
    gpu_.driver.finish_all();
    adopted.clear();
  }
  claim(view.data);
  if (block_holding(view.data) == nullptr) {
    const AddressRange range = addresses(view);
    char* begin = view.as<char>() - (reinterpret_cast<uintptr_t>(view.data) - range.begin);
    char* end = begin + (range.end - range.begin);
    for (auto met = adopted.upper_bound(begin); met != adopted.end() && met->second.address < end;
         met = adopted.erase(met)) {
      claim(met->second.address);
      begin = std::min(begin, met->second.address);
      end = std::max(end, met->second.address + met->second.bytes);
    }
    Block& block = adopted[end];
    block.address = begin;
    block.bytes = end - begin;
    block.last = &stream;
  }
  note_work();
}

}  // namespace gpu

StreamScope::StreamScope(void* stream) : outer_(std::exchange(gpu::callers_stream, stream)) {}
StreamScope::~StreamScope() { gpu::callers_stream = outer_; }

void* allocate_on(Device device, int64_t bytes) {
  gpu::Gpu& gpu = gpu::gpu_of(device);
  if (gpu::Block* block = take_block(gpu.driver, bytes, &gpu.stream())) {
    std::unique_ptr<void, bool (*)(void*)> owner(block->address, free_on_device);
    gpu::Gpu::Turn turn(gpu);
    for (const gpu::Stream* reader : block->readers) {
      if (reader != &turn.stream) turn.follow(*reader, true);
    }
    block->readers.clear();
    block->checks = turn.stream.checks;
    return owner.release();
  }
  fail(FERRULE_OUT_OF_MEMORY, "out of memory on ", device, ": cannot get ", bytes,
       " bytes; it has ", gpu.driver.traits.memory_bytes >> 20, " MiB, of which Ferrule holds ",
       held_bytes(gpu.driver) >> 20);
}

void* acquire(const View& view) {
  gpu::Gpu& gpu = gpu::gpu_of(view.device);
  if (view.size() == 0) return gpu.stream().handle;
  {
    gpu::Gpu::Turn turn(gpu);
    gpu::Block* block = gpu::block_holding(view.data);
    // An op that wrote to it in place left its check with its stream alone.
    if (const gpu::Stream* last = block == nullptr ? nullptr : block->last.load();
        last != nullptr && last != &turn.stream)
      turn.inherit(last->checks);
    turn.claim(view.data);
    turn.stream.has_current_event = false;
    if (block != nullptr && std::ranges::count(block->readers, &turn.stream) == 0)
      block->readers.push_back(&turn.stream);
  }
  report_faults(gpu);
  return gpu.stream().handle;
}

void adopt(const View& view) {
  if (view.size() > 0) gpu::Gpu::Turn(gpu::gpu_of(view.device)).adopt(view);
}

}  // namespace ferrule::impl
