#include "program/captures.h"

#include <bit>
#include <cstring>

#include "core/overlap.h"

namespace ferrule::impl::program {
namespace {

// Each lane's step can be undone, so a change of one word always shows, and others all but always.
uint64_t checksum_of(const Context& context, const View& view) {
  constexpr int64_t kLanes = 8;
  constexpr uint64_t kOdd = 0x9e3779b97f4a7c15;
  const View distinct = view.values().distinct();
  const Array packed = distinct.has_no_gaps() ? Array(distinct) : copy_of(context, distinct);
  const int64_t bytes = packed.size() * item_bytes(packed.dtype);
  uint64_t sums[kLanes] = {};
  uint64_t words[kLanes];
  const auto add = [&] {
    for (int64_t i = 0; i < kLanes; ++i) sums[i] = std::rotl((sums[i] ^ words[i]) * kOdd, 29);
  };
  int64_t at = 0;
  for (; at + int64_t{sizeof words} <= bytes; at += int64_t{sizeof words}) {
    std::memcpy(words, packed.as<char>() + at, sizeof words);
    add();
  }
  std::memset(words, 0, sizeof words);
  std::memcpy(words, packed.as<char>() + at, static_cast<size_t>(bytes - at));
  add();
  uint64_t total = 0;
  for (const uint64_t sum : sums) total = std::rotl((total ^ sum) * kOdd, 29);
  return total;
}

[[noreturn]] void refuse_change(const View& view) {
  fail(FERRULE_INVALID_ARGUMENT, "record: other code has changed a ", view.dtype,
       " tensor of shape ", view.logical_shape(),
       " since the function gave it to an op. Recorded ops run after the function has returned, so "
       "make a new tensor for each use");
}

}  // namespace

void Captures::keep(const void* buffer, Owner owner) {
  if (owners_.contains(buffer)) return;
  std::shared_ptr<const Owner> unnamed;
  std::shared_ptr<const Owner>& kept =
      owner.identity() != nullptr ? by_identity_[owner.identity()] : unnamed;
  if (kept == nullptr) kept = std::make_shared<const Owner>(std::move(owner));
  owners_.emplace(buffer, kept);
}

std::shared_ptr<const Owner> Captures::owner_of(const void* buffer) const {
  const auto found = owners_.find(buffer);
  return found == owners_.end() ? nullptr : found->second;
}

void Captures::note_use(const Context& context, const View& real) {
  if (!real.device.is_host() || real.size() == 0) return;
  const uint64_t checksum = checksum_of(context, real);
  for (auto [use, end] = uses_.equal_range(real.data); use != end; ++use) {
    if (!is_same_view(use->second.view, real)) continue;
    if (use->second.checksum != checksum) refuse_change(real);
    return;
  }
  uses_.emplace(real.data, Use{real.values(), checksum});
}

void Captures::check_unchanged(const Context& context) const {
  for (const auto& [address, use] : uses_) {
    if (checksum_of(context, use.view) != use.checksum) refuse_change(use.view);
  }
}

}  // namespace ferrule::impl::program
