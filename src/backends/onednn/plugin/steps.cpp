#include "steps.h"

namespace ferrule::onednn_plugin {

// Never destroyed: plans and threads may outlive the program's destructors.
const dnnl::engine& engine() {
  static const auto* const cpu = new dnnl::engine(dnnl::engine::kind::cpu, 0);
  return *cpu;
}

// ONEDNN_DEFAULT_FPMATH_MODE must not lower the precision.
dnnl::primitive_attr attributes() {
  dnnl::primitive_attr all;
  all.set_scratchpad_mode(dnnl::scratchpad_mode::user);
  all.set_fpmath_mode(dnnl::fpmath_mode::strict);
  return all;
}

Steps::Place Steps::scratch(const dnnl::memory::desc& layout) {
  const int64_t offset = scratch_bytes_;
  scratch_bytes_ += static_cast<int64_t>((layout.get_size() + 63) / 64 * 64);
  return {Place::kScratch, layout, offset};
}

Steps::Step Steps::step(const dnnl::primitive_desc_base& primitive,
                        std::vector<Argument> arguments) {
  if (primitive.scratchpad_desc().get_size() > 0)
    arguments.push_back({DNNL_ARG_SCRATCHPAD, scratch(primitive.scratchpad_desc())});
  return {dnnl::primitive(primitive.get()), std::move(arguments)};
}

Steps::Step Steps::reorder(const Place& from, const Place& to) {
  return step(
      dnnl::reorder::primitive_desc(engine(), from.layout, engine(), to.layout, attributes()),
      {{DNNL_ARG_FROM, from}, {DNNL_ARG_TO, to}});
}

void Steps::add(const dnnl::primitive_desc& primitive, std::vector<Argument> arguments) {
  std::vector<Step> afterwards;
  for (auto& [role, place] : arguments) {
    const dnnl::memory::desc wanted = primitive.query_md(dnnl::query::exec_arg_md, role);
    // Version 2 does not tell of every vector.
    if (wanted.is_zero() || wanted == place.layout) continue;
    const Place given = place;
    if (role == DNNL_ARG_WEIGHTS) {
      packed_bytes_ = static_cast<int64_t>(wanted.get_size());
      packing_.push_back(reorder(given, place = {Place::kPacked, wanted}));
    } else if (role == DNNL_ARG_DST || role == DNNL_ARG_DIFF_SRC || role == DNNL_ARG_DIFF_WEIGHTS) {
      afterwards.push_back(reorder(place = scratch(wanted), given));
    } else {
      steps_.push_back(reorder(given, place = scratch(wanted)));
    }
  }
  steps_.push_back(step(primitive, std::move(arguments)));
  steps_.insert(steps_.end(), afterwards.begin(), afterwards.end());
}

void Steps::execute(const std::vector<Step>& steps, void* const* tensors, void* packed,
                    void* scratch) {
  translated([&] {
    dnnl::stream stream(engine());
    for (const Step& step : steps) {
      std::unordered_map<int, dnnl::memory> memories;
      for (const auto& [role, place] : step.arguments) {
        void* data = place.tensor == Place::kPacked    ? packed
                     : place.tensor == Place::kScratch ? static_cast<char*>(scratch) + place.offset
                                                       : tensors[place.tensor];
        memories.emplace(role, dnnl::memory(place.layout, engine(), data));
      }
      step.primitive.execute(stream, memories);
    }
    stream.wait();
  });
}

void Steps::pack(void* const* tensors, void* packed, void* scratch) const {
  execute(packing_, tensors, packed, scratch);
}

void Steps::run(void* const* tensors, void* packed, void* scratch) const {
  execute(steps_, tensors, packed, scratch);
}

}  // namespace ferrule::onednn_plugin
