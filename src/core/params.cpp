#include "core/params.h"

namespace ferrule::impl {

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
