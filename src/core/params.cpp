#include "core/params.h"

namespace ferrule::impl {

bool Params::operator==(const Params& other) const {
  return std::ranges::equal(slots, other.slots, [](const Param& a, const Param& b) {
    if (a.kind != b.kind || a.count != b.count) return false;
    if (a.kind == FERRULE_KIND_INTS)
      return std::equal(a.value.ints, a.value.ints + a.count, b.value.ints);
    if (a.kind == FERRULE_KIND_FLOATS)
      return std::equal(a.value.floats, a.value.floats + a.count, b.value.floats);
    return a.kind == FERRULE_KIND_CHOICE ? a.value.choice == b.value.choice
                                         : a.value.integer == b.value.integer;
  });
}

KeptParams::KeptParams(const Params& borrowed) : Params(borrowed) {
  for (Param& list : slots) {
    const auto keep = [&](auto& storage, auto*& items) {
      items = storage.emplace_back(items, items + list.count).data();
    };
    if (list.kind == FERRULE_KIND_INTS) keep(ints_, list.value.ints);
    if (list.kind == FERRULE_KIND_FLOATS) keep(floats_, list.value.floats);
  }
}

}  // namespace ferrule::impl
