// Ferrule's C++ API: a header-only layer over the C ABI. Failures throw ferrule::Error.
#pragma once

#include "ferrule/call.hpp"
#include "ferrule/context.hpp"
#include "ferrule/devices.hpp"
#include "ferrule/error.hpp"
#include "ferrule/files.hpp"
#include "ferrule/functions.hpp"
#include "ferrule/generated/ops.hpp"
#include "ferrule/operators.hpp"
#include "ferrule/tensor.hpp"
