// An index on a device cannot be checked before the op returns. A kernel checks it instead, and
// notes the first bad one in four numbers that each stream has: the site, from 1, the index and its
// limits.
#include "backends/gpu/launch.h"
#include "backends/gpu/ops/layouts.h"
#include "backends/gpu/runtimes.h"
#include "backends/gpu/transfers.h"
#include "core/device.h"

namespace ferrule::impl {
namespace {

using Fault = std::array<int64_t, 4>;

}  // namespace

void gpu::report_fault(Gpu& gpu, Stream& stream) {
  const std::lock_guard lock(stream.mutex);
  if (!stream.may_have_fault) return;
  Fault fault{};
  const Address address = Gpu::Turn(gpu).claim(stream.fault.data);
  gpu.driver.download(gpu.stream().handle, address, fault.data(), sizeof fault);
  stream.may_have_fault = false;
  const auto [site, index, low, high] = fault;
  if (site == 0) return;
  stream.fault = {};
  const Where& where = stream.sites.at(static_cast<size_t>(site - 1));
  const std::string expected =
      high == INT64_MAX ? cat(low, " or more") : cat("a value in [", low, ", ", high, ")");
  where.bad_value("got ", high == INT64_MAX ? "" : "index ", index, ", expected ", expected,
                  " (in an earlier call on ", gpu.device, ", whose result is void)");
}

void check_indices_later(const Where& where, const View& indices, int64_t low, int64_t high,
                         std::optional<int64_t> exempt) {
  const View distinct = indices.distinct();
  if (distinct.size() == 0) return;
  gpu::Stream& stream = gpu::gpu_of(indices.device).stream();
  const std::lock_guard lock(stream.mutex);
  if (stream.fault.data == nullptr)
    stream.fault = gpu::sent(indices.device, Fault().data(), DType::kInt64, std::ssize(Fault()));
  auto site = std::ranges::find_if(stream.sites, [&](const Where& known) {
    return known.function == where.function && known.argument == where.argument;
  });
  if (site == stream.sites.end()) site = stream.sites.insert(site, where);
  stream.may_have_fault = true;
  // Where nothing is in range, nothing else can stand for no exemption.
  gpu::Launch(indices.device, "check_indices")
      .add(distinct.size())
      .indices(distinct)
      .add(gpu::Strided(distinct), low, high)
      .add(exempt.value_or(low < high ? low : INT64_MIN), int64_t{site - stream.sites.begin() + 1},
           stream.fault)
      .run_threads(distinct.size());
}

}  // namespace ferrule::impl
