// cumsum, cumprod and recurrence.
#include "ops/scans/scans.h"
#include <cmath>
#include "backends/gpu/ops/layouts.h"
#include "backends/gpu/ops/offers.h"
#include "generated/scans.h"

namespace ferrule::impl::gpu {
namespace {

void run(const Call& call) {
  const Scan scan(call);
  const View& y = scan.result;
  const int64_t length = y.shape[scan.axis];
  const int64_t lines = y.size() / length;
  // Going through the parts before its own takes a thread no longer than its own. The product of a
  // part alone could overflow, so products have just one.
  const int64_t parts =
      scan.multiplies || !scan.factors.is_absent()
          ? 1
          : std::clamp<int64_t>(kBusyBlocks * kThreads / lines, 1,
                                std::max<int64_t>(std::llround(std::sqrt(length)), 1));
  const Array maps =
      Array::dense(DType::kUint8, {2 * parts * lines * int64_t{sizeof(double)}}, y.device);
  const bool has_floats = is_floating(y.dtype);
  for (const bool gives_maps : {true, false}) {
    if (gives_maps && parts == 1) continue;
    Launch launch(y.device, "scan", y.dtype);
    launch.define("TERM", type_name(scan.terms.dtype))
        .define("RESULT", type_name(y.dtype))
        .define("TOTAL", has_floats ? "Wide" : "Bits")
        .define("STORE",
                std::string(type_name(y.dtype)) + (has_floats ? "_from_real" : "_from_long"))
        .add(lines, length, parts, gives_maps, scan.multiplies, scan.is_reversed,
             !scan.factors.is_absent());
    const auto add = [&](const View& tensor) {
      launch.add(tensor, Strided(tensor.without_axis(scan.axis)), tensor.strides[scan.axis]);
    };
    add(scan.terms);
    add(scan.factors.is_absent() ? scan.terms : scan.factors);
    launch.add(maps);
    add(y);
    launch.run_threads(lines * parts);
  }
}

constexpr Kernel kScan = kernel(run, kStrides | kHalves);
constexpr Offer kOffers[] = {
    {&ops::cumsum, &kScan}, {&ops::cumprod, &kScan}, {&ops::recurrence, &kScan}};

}  // namespace

std::span<const Offer> scan_offers() { return kOffers; }

}  // namespace ferrule::impl::gpu
