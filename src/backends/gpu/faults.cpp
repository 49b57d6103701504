#include "backends/gpu/faults.h"

#include "backends/gpu/ops/expressions.h"
#include "backends/gpu/ops/layouts.h"
#include "backends/gpu/runtimes.h"
#include "core/device.h"

namespace ferrule::impl {
namespace gpu {

struct Check {
  using Fault = std::array<int64_t, 4>;  // The site, from 1; the index; and its limits.

  std::mutex mutex;
  Array record;  // The Fault on the device, until it is read.
  std::vector<Where> sites;
  Fault fault{};
  std::vector<const Stream*> told;
  std::atomic<bool> has_passed{false};
};

bool has_passed(const std::shared_ptr<Check>& check) { return check->has_passed; }

void report_faults(Gpu& gpu) {
  Stream& stream = gpu.stream();
  std::optional<Where> where;
  Check::Fault fault{};
  const std::vector<std::shared_ptr<Check>> checks = Gpu::Turn(gpu).stream.checks;
  for (const std::shared_ptr<Check>& check : checks) {
    const std::lock_guard lock(check->mutex);
    if (check->record.data != nullptr) {
      const Address address = Gpu::Turn(gpu).claim(check->record.data);
      gpu.driver.download(stream.handle, address, check->fault.data(), sizeof fault);
      check->record = {};
      check->has_passed = check->fault[0] == 0;
    }
    std::erase(Gpu::Turn(gpu).stream.checks, check);
    if (check->has_passed || std::ranges::count(check->told, &stream) > 0) continue;
    check->told.push_back(&stream);
    fault = check->fault;
    where = check->sites.at(static_cast<size_t>(fault[0] - 1));
  }
  if (!where) return;
  const auto [site, index, low, high] = fault;
  const std::string expected =
      high == INT64_MAX ? cat(low, " or more") : cat("a value in [", low, ", ", high, ")");
  where->bad_value("got ", high == INT64_MAX ? "" : "index ", index, ", expected ", expected,
                   " (in an earlier call on ", gpu.device, ", whose result is void)");
}

namespace {

// The stream's Check, or a new one if that has been read, with its lock.
std::unique_lock<std::mutex> open_check(Gpu& gpu, Stream& stream) {
  if (stream.open_check) {
    std::unique_lock lock(stream.open_check->mutex);
    if (stream.open_check->record.data != nullptr) return lock;
  }
  const auto check = std::make_shared<Check>();
  std::unique_lock lock(check->mutex);
  check->record = Array::dense(DType::kInt64, {std::ssize(check->fault)}, gpu.device);
  fill(check->record, 0);
  Gpu::Turn(gpu).stream.checks.push_back(check);
  stream.open_check = check;
  return lock;
}

}  // namespace
}  // namespace gpu

void check_indices_later(const Where& where, const View& indices, int64_t low, int64_t high,
                         std::optional<int64_t> exempt) {
  const View distinct = indices.distinct();
  if (distinct.size() == 0) return;
  gpu::Gpu& gpu = gpu::gpu_of(indices.device);
  gpu::Stream& stream = gpu.stream();
  const std::lock_guard of_stream(stream.mutex);
  const std::unique_lock of_check = gpu::open_check(gpu, stream);
  gpu::Check& check = *stream.open_check;
  auto site = std::ranges::find_if(check.sites, [&](const Where& known) {
    return known.function == where.function && known.argument == where.argument;
  });
  if (site == check.sites.end()) site = check.sites.insert(site, where);
  // Where nothing is in range, nothing else can stand for no exemption.
  gpu::Launch(indices.device, "check_indices")
      .add(distinct.size())
      .indices(distinct)
      .add(gpu::Strided(distinct), low, high)
      .add(exempt.value_or(low < high ? low : INT64_MIN), int64_t{site - check.sites.begin() + 1},
           check.record)
      .run_threads(distinct.size());
}

}  // namespace ferrule::impl
