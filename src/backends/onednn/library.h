#pragma once

#include <span>

#include "backends/onednn/plugin/interface.h"
#include "backends/vendor/visit.h"
#include "core/backend.h"
#include "core/call.h"
#include "core/openmp.h"

namespace ferrule::impl::onednn {

using onednn_plugin::Description;
using onednn_plugin::Kind;

struct Onednn {
  Install install;
  const onednn_plugin::Plugin* plugin = nullptr;
  const OpenMp* openmp = nullptr;
};

const Onednn& library();

// While it lives, oneDNN has the context's threads for the calling thread.
class Session {
 public:
  explicit Session(const Context& context) : openmp_(library().openmp, context.threads) {}

 private:
  vendor::Visit visit_{Backend::kOnednn};
  OnOpenMp openmp_;
};

// The prepare of every kernel: gives a plan a place for the programs that its runs make.
void keep_programs(Call& call);

// Within a Session, runs the program for these tensors, making it unless the call's plan has it. A
// plan packs its constant filter once.
void execute(const Call& call, Description description, std::initializer_list<View> tensors);

}  // namespace ferrule::impl::onednn
