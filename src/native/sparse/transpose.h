#pragma once

#include "core/settings.h"
#include "core/view.h"

namespace ferrule::impl {

Array sparse_transposed(const Context& context, const View& a);

}  // namespace ferrule::impl
