// Choosing the back end of a described call, and running it there.
#pragma once

#include <optional>
#include <string>

#include "core/call.h"

namespace ferrule::impl {

// The back end that has taken a call.
struct Choice {
  Backend backend = Backend::kNative;
  const Kernel* kernel = nullptr;  // Null for a view, which needs none.
  std::string declined;            // The reasons of those asked before, a line each.
};

// Why the back end cannot run the op (or any, if that is null); an empty string if it can.
std::string why_unavailable(Backend backend, const Op* op);

// The back end that will take the call whatever its tensors hold. Nothing if one would be asked
// that may look at them, or if each run is to be logged.
std::optional<Choice> choose_unseen(const Call& call);

// Checks the inputs' elements, finds the first back end that accepts the call and has it prepared,
// which gives a sparse result its pattern. With a plan, its back end is asked first, and what it
// has prepared is used.
Choice prepare(Call& call, const Plan* plan);

// Runs a prepared call into `out`, or into fresh memory that call.result owns if that is null.
void run(Call& call, const Choice& choice, const View* out);

// Whether the kernel can write a result of this layout.
inline bool takes_result(const Kernel& kernel, const View& out) {
  return (kernel.any_result_strides && !out.is_sparse()) || out.is_contiguous();
}

// Fails unless the inputs that the op changes can be written, and share no memory with others.
void check_updated_inputs(const Description& call);

// Fails unless `out` can take a tensor like `expected`.
void check_output(const Where& where, const View& out, const View& expected);

// Who ran this thread's last op.
ferrule_report last_run();
void note_run(const Context& context, const Choice& choice);

}  // namespace ferrule::impl
