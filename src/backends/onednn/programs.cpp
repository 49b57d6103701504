// Making and keeping the plug-in's programs.
#include "backends/onednn/library.h"

#include "core/per_thread.h"

namespace ferrule::impl::onednn {
namespace {

struct Made {
  explicit Made(const Description& wanted)
      : description(wanted), program(library().plugin->make(wanted)) {}
  Made(const Made&) = delete;
  Made& operator=(const Made&) = delete;
  ~Made() {
    const vendor::Visit visit(Backend::kOnednn);
    if (!vendor::Visit::was_cut_off(Backend::kOnednn)) delete program;
  }

  Description description;
  const onednn_plugin::Program* program;
  Lazy<Buffer<std::byte>> packed;
};

// A plan's runs may differ in strides and threads, so it has room for a few.
struct Programs {
  const Made* find(const Description& description) const {
    for (const Lazy<std::unique_ptr<const Made>>& place : places) {
      const Made& made = *place.get([&] { return std::make_unique<const Made>(description); });
      if (made.description == description) return &made;
    }
    return nullptr;
  }

  Lazy<std::unique_ptr<const Made>> places[8];
  bool has_constant_filter = false;
};

// Choosing a primitive takes oneDNN up to 200 us even when it has the code, so each thread keeps
// the programs of its latest calls that had no plan.
const Made& recent(const Description& description) {
  constexpr size_t kMost = 256;  // About what a step of a large network uses.
  auto& latest = per_thread<std::vector<std::unique_ptr<const Made>>>();  // The newest is last.
  const auto found = std::find_if(latest.rbegin(), latest.rend(), [&](const auto& made) {
    return made->description == description;
  });
  if (found != latest.rend()) {
    std::rotate(latest.rbegin(), found, found + 1);
  } else {
    if (latest.size() == kMost) latest.erase(latest.begin());
    latest.push_back(std::make_unique<const Made>(description));
  }
  return *latest.back();
}

}  // namespace

void keep_programs(Call& call) {
  if (call.plan == nullptr) return;
  const auto programs = std::make_shared<Programs>();
  programs->has_constant_filter = call.is_constant(1);
  call.state = programs;
}

void execute(const Call& call, Description description, std::initializer_list<View> tensors) {
  description.threads = OnOpenMp::threads();
  void* pointers[onednn_plugin::kMaxTensors] = {};
  size_t i = 0;
  for (const View& tensor : tensors) {
    onednn_plugin::Layout& layout = description.tensors[i];
    layout.rank = tensor.rank();
    std::ranges::copy(tensor.shape, layout.shape.begin());
    std::ranges::copy(tensor.strides, layout.strides.begin());
    pointers[i++] = tensor.data;
  }
  const auto* programs = static_cast<const Programs*>(call.state.get());
  const Made* made = programs != nullptr ? programs->find(description) : nullptr;
  const bool keeps_filter =
      made != nullptr && programs->has_constant_filter && description.kind != Kind::kMatmul;
  if (made == nullptr) made = &recent(description);
  const onednn_plugin::Program& program = *made->program;
  const Buffer<std::byte> scratch(program.scratch_bytes());
  if (program.packed_bytes() == 0) return program.run(pointers, nullptr, scratch.data());
  const auto pack = [&] {
    Buffer<std::byte> packed(program.packed_bytes());
    program.pack(pointers, packed.data(), scratch.data());
    return packed;
  };
  if (keeps_filter) return program.run(pointers, made->packed.get(pack).data(), scratch.data());
  program.run(pointers, pack().data(), scratch.data());
}

}  // namespace ferrule::impl::onednn
