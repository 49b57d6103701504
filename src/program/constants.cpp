// A folded value is named by how it was made, so the programs for other shapes find it, and then
// the packed weights that were made from it. Only what no other program has kept is computed.
#include <atomic>

#include "program/passes.h"
#include "program/steps.h"

namespace ferrule::impl::program {
namespace {

// A step that spreads a few numbers over much memory is as quick to run as its result is to read.
constexpr int64_t kMostGrowth = 4;
constexpr int64_t kSmallBytes = 4096;

std::atomic<uint64_t> next_serial{1};

class Folder {
 public:
  Folder(Graph& graph, PackedConstants& shared)
      : graph_(graph), shared_(shared), names_(graph.values.size()), found_(graph.steps.size()) {}

  void run() {
    std::vector<bool> is_folded(graph_.steps.size());
    for (size_t number = 0; number < is_folded.size(); ++number) {
      is_folded[number] = can_fold(graph_.steps[number]);
      if (is_folded[number]) name_results(number);
    }
    std::vector<bool> is_needed(graph_.values.size());
    std::vector<bool> must_run(graph_.steps.size());
    for (const Ref& result : graph_.results) is_needed[result.value()] = true;
    for (size_t number = is_folded.size(); number-- > 0;) {
      const Step& step = graph_.steps[number];
      must_run[number] = is_folded[number] && !take_kept(number, is_needed);
      if (is_folded[number] && !must_run[number]) continue;
      Step::for_each_read(step, [&](const Ref& ref) { is_needed[ref.value()] = true; });
      for (const Output& output : step.outputs) is_needed[output.base] = true;
    }
    for (size_t number = 0; number < is_folded.size(); ++number) {
      if (!is_folded[number]) continue;
      const Step& step = graph_.steps[number];
      if (must_run[number]) compute_now(graph_, step);
      for (size_t i = 0; i < step.outputs.size(); ++i) {
        Value& value = graph_.values[step.outputs[i].ref.value()];
        value.origin = Origin::kConstant;
        if (value.owner != nullptr) found_[number]->results[i] = {value.data, value.owner};
      }
    }
    erase_steps(graph_, is_folded);
  }

 private:
  bool can_fold(const Step& step) const {
    if (step.kind != Step::Kind::kOp || graph_.writes_external(step)) return false;
    bool is_constant = true;
    int64_t room = kSmallBytes;
    const auto reads = [&](uint32_t value) {
      is_constant &= graph_.values[value].origin == Origin::kConstant || names_[value].first != 0;
      room += kMostGrowth * graph_.values[value].bytes();
    };
    Step::for_each_read(step, [&](const Ref& ref) { reads(ref.value()); });
    for (const Output& output : step.outputs) {
      if (output.base != 0) reads(output.base);
      room -= graph_[output.ref].bytes();
    }
    return is_constant && room >= 0;
  }

  void name_results(size_t number) {
    const Step& step = graph_.steps[number];
    FoldedStep fresh{next_serial++, *step.context, {}, {}, {}};
    fresh.results.resize(step.outputs.size());
    std::string key = signature_of(step);
    const auto reads = [&](uint32_t own) {
      const Value& value = graph_.values[own];
      if (names_[own].first != 0) {
        key += cat('r', names_[own].first, '.', names_[own].second);
      } else if (value.count == 1 && value.device.is_host()) {
        key.append(1, 'n').append(reinterpret_cast<const char*>(value.data),
                                  static_cast<size_t>(value.bytes()));
      } else {
        key += cat('c', value.owner.get());
        fresh.sources.push_back(value.owner);
      }
    };
    Step::for_each_read(step, [&](const Ref& ref) { reads(ref.value()); });
    for (const Ref& input : step.inputs) fresh.patterns.push_back(input.pattern_owner);
    for (const Output& output : step.outputs) {
      if (output.base != 0) reads(output.base);
    }
    found_[number] = &shared_.folded(key, std::move(fresh));
    for (size_t i = 0; i < step.outputs.size(); ++i)
      names_[step.outputs[i].ref.value()] = {found_[number]->serial, i};
  }

  // False if a result that is needed has to be computed.
  bool take_kept(size_t number, const std::vector<bool>& is_needed) {
    const Step& step = graph_.steps[number];
    bool has_all = true;
    for (size_t i = 0; i < step.outputs.size(); ++i) {
      if (!is_needed[step.outputs[i].ref.value()]) continue;
      Value& value = graph_.values[step.outputs[i].ref.value()];
      value.owner = found_[number]->results[i].second.lock();
      value.data = value.owner == nullptr ? nullptr : found_[number]->results[i].first;
      has_all &= value.owner != nullptr;
    }
    return has_all;
  }

  Graph& graph_;
  PackedConstants& shared_;
  std::vector<std::pair<uint64_t, size_t>>
      names_;  // Of a folded value: its step's serial and its place.
  std::vector<FoldedStep*> found_;
};

}  // namespace

void fold_constants(Graph& graph, PackedConstants& shared) { Folder(graph, shared).run(); }

}  // namespace ferrule::impl::program
