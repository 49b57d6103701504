// Elementwise steps of one shape that feed one another become a chain, which runs where the last of
// them stood. A chain stops growing once another step has read one of its values.
#include "core/dispatch.h"
#include "core/generated/ids.h"
#include "native/elementwise/chain.h"
#include "program/passes.h"
#include "program/steps.h"

namespace ferrule::impl::program {
namespace {

constexpr size_t kMostLinks = 32;

class Chains {
 public:
  explicit Chains(Graph& graph)
      : graph_(graph),
        uses_(count_uses(graph)),
        producers_(graph.values.size(), SIZE_MAX),
        chain_of_(graph.steps.size()),
        members_(graph.steps.size()),
        is_open_(graph.steps.size()) {}

  void fuse() {
    for (size_t number = 0; number < graph_.steps.size(); ++number) add(number);
    std::vector<bool> is_dropped(graph_.steps.size());
    for (size_t last = 0; last < members_.size(); ++last) {
      if (members_[last].size() < 2) continue;
      Step chain = ends_of(members_[last]);
      for (const size_t member : members_[last]) {
        chain.links.push_back(std::move(graph_.steps[member]));
        is_dropped[member] = member != last;
      }
      const auto reported = std::ranges::find_if(
          chain.links, [](const Step& link) { return link.context->reported; });
      chain.context = (reported == chain.links.end() ? chain.links[0] : *reported).context;
      graph_.steps[last] = std::move(chain);
    }
    erase_steps(graph_, is_dropped);
  }

 private:
  // A chain goes by the number of its last step.
  size_t open_chain_of(uint32_t value) const {
    if (producers_[value] == SIZE_MAX) return SIZE_MAX;
    const size_t chain = chain_of_[producers_[value]];
    return is_open_[chain] && members_[chain][0] >= after_write_ ? chain : SIZE_MAX;
  }

  void close(uint32_t value) {
    if (const size_t chain = open_chain_of(value); chain != SIZE_MAX) is_open_[chain] = false;
  }

  bool continues(const Step& step, const Ref& input) const {
    const Step& source = graph_.steps[producers_[input.value()]];
    const Ref& out = step.outputs[0].ref;
    return input == source.outputs[0].ref && input.shape == out.shape &&
           input.device == out.device && source.context->isa == step.context->isa &&
           source.context->threads == step.context->threads;
  }

  void add(size_t number) {
    const Step& step = graph_.steps[number];
    const bool is_link = can_be_link(graph_, step);
    Step::for_each_read(step, [&](const Ref& ref) {
      if (open_chain_of(ref.value()) != SIZE_MAX && !(is_link && continues(step, ref)))
        close(ref.value());
    });
    for (const Output& output : step.outputs) close(output.base);
    if (graph_.writes_external(step)) after_write_ = number + 1;
    if (!is_link) return;
    members_[number] = {number};
    for (const Ref& input : step.inputs) {
      const size_t chain = open_chain_of(input.value());
      if (chain == SIZE_MAX) continue;
      is_open_[chain] = false;
      std::vector<size_t> joined;
      std::ranges::merge(members_[chain], members_[number], std::back_inserter(joined));
      if (!fits(joined)) continue;
      members_[chain].clear();
      members_[number] = std::move(joined);
      for (const size_t member : members_[number]) chain_of_[member] = number;
    }
    producers_[step.outputs[0].ref.value()] = chain_of_[number] = number;
    is_open_[number] = true;
  }

  bool fits(const std::vector<size_t>& members) const {
    if (members.size() > kMostLinks) return false;
    const Step ends = ends_of(members);
    std::vector<View> inputs(ends.inputs.begin(), ends.inputs.end());
    if (ends.outputs.empty()) return false;
    return ends.outputs[0].ref.device.is_host()
               ? fits_native_chain(inputs, ends.outputs.size())
               : fits_device_chain(inputs, ends.outputs.size(), members.size());
  }

  // The chain's step, without its links: what they read from elsewhere, and what others read of
  // them.
  Step ends_of(const std::vector<size_t>& members) const {
    Step chain{.kind = Step::Kind::kChain};
    std::vector<std::pair<const Ref*, int>> made;  // With the uses that are left.
    for (const size_t member : members) {
      const Step& link = graph_.steps[member];
      Step::for_each_read(link, [&](const Ref& input) {
        const auto source = std::ranges::find_if(
            made, [&](const auto& one) { return one.first->value() == input.value(); });
        if (source != made.end()) {
          --source->second;
        } else if (std::ranges::find(chain.inputs, input) == chain.inputs.end()) {
          chain.inputs.push_back(input);
        }
      });
      made.emplace_back(&link.outputs[0].ref, uses_[link.outputs[0].ref.value()]);
    }
    for (const auto& [ref, uses] : made) {
      if (uses > 0) chain.outputs.push_back({*ref});
    }
    return chain;
  }

  Graph& graph_;
  std::vector<int> uses_;
  std::vector<size_t> producers_;  // Of the values that links make.
  std::vector<size_t> chain_of_;
  std::vector<std::vector<size_t>> members_;
  std::vector<bool> is_open_;
  size_t after_write_ = 0;  // No link moves past a write to the caller's memory.
};

// The links are not renamed when buffers are assigned, so they name their sources by position.
void number_sources(Step& chain) {
  for (size_t link = 0; link < chain.links.size(); ++link) {
    for (const Ref& input : chain.links[link].inputs) {
      const auto made = std::ranges::find(chain.links, input.value(), [](const Step& other) {
        return other.outputs[0].ref.value();
      });
      const auto given = std::ranges::find(chain.inputs, input) - chain.inputs.begin();
      chain.links[link].sources.push_back(static_cast<int>(
          made == chain.links.end() ? given
                                    : std::ssize(chain.inputs) + (made - chain.links.begin())));
    }
  }
  for (const Output& output : chain.outputs) {
    const auto made = std::ranges::find(chain.links, output.ref.value(), [](const Step& other) {
      return other.outputs[0].ref.value();
    });
    chain.sources.push_back(static_cast<int>(made - chain.links.begin()));
  }
}

}  // namespace

bool can_be_link(const Graph& graph, const Step& step) {
  if (step.kind != Step::Kind::kOp || !step.variables.empty() || step.outputs.size() != 1)
    return false;
  const Output& output = step.outputs[0];
  if (output.base != 0 || graph[output.ref].is_external() || output.ref.size() == 0 ||
      !(op_of(step.op->forward).elementwise || step.is(id::kAstype)) ||
      std::ranges::any_of(step.inputs, &View::is_sparse))
    return false;
  Call call(*step.op, *step.context);
  describe_unseen(step, call);
  const std::optional<Choice> choice = choose_unseen(call);
  if (!choice || !is_native_link(call)) return false;
  return call.device().is_host() ? choice->backend == Backend::kNative : is_device_link(call);
}

Step as_chain(const Step& link) {
  Step chain{.kind = Step::Kind::kChain,
             .context = link.context,
             .outputs = link.outputs,
             .links = {link}};
  Step::for_each_read(link, [&](const Ref& input) {
    if (std::ranges::find(chain.inputs, input) == chain.inputs.end()) chain.inputs.push_back(input);
  });
  number_sources(chain);
  return chain;
}

void fuse_chains(Graph& graph) {
  Chains(graph).fuse();
  for (Step& step : graph.steps) {
    if (step.kind == Step::Kind::kChain) number_sources(step);
  }
}

std::unique_ptr<const ChainKernel> bind_chain(const Step& step) {
  std::deque<Call> calls;
  Chain chain{
      .inputs = {step.inputs.begin(), step.inputs.end()}, .links = {}, .outputs = step.sources};
  for (const Step& link : step.links) {
    describe_unseen(link, calls.emplace_back(*link.op, *link.context));
    chain.links.push_back({&calls.back(), link.sources});
  }
  return step.outputs[0].ref.device.is_host() ? bind_native_chain(chain) : bind_device_chain(chain);
}

}  // namespace ferrule::impl::program
