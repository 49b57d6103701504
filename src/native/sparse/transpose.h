#pragma once

#include "core/settings.h"
#include "core/view.h"

namespace ferrule::impl {

// For each entry of the transpose the pattern's own, as indices of its width. From then on the
// pattern keeps both.
const std::byte* transposed_sources(const Context& context, const Pattern& pattern);

Array sparse_transposed(const Context& context, const View& a);

}  // namespace ferrule::impl
