#include "core/call.h"
#include "generated/layers.h"
#include "generated/movement.h"

namespace ferrule::impl {
namespace {

void take_rows(const Call& call) {
  apply_into(call.result, with_own_kernels(call.context), id::kTake,
             {call.inputs[1], call.inputs[0]}, TakeParams{0});
}

}  // namespace

const Kernel native::embedding = {.run = take_rows, .takes_halves = true};

}  // namespace ferrule::impl
