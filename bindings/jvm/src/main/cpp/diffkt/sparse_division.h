#pragma once

#include "core/view.h"

namespace ferrule::impl::diffkt {

// left times the inverse of right, without its zeros. Fails if right is singular.
Array divided(const View& left, const View& right);

}  // namespace ferrule::impl::diffkt
