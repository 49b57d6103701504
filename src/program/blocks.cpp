// Steps in a row that each make row i of their results from row i of their inputs can run a block
// of rows at a time. What they hand one another is then only as large as a block, and stays in the
// cache. A sum over the rows may end such a row of steps: it gives a part for each block. Blocks
// follow from the shapes alone.
#include <bit>
#include <map>

#include "core/dispatch.h"
#include "generated/binary.h"
#include "generated/convolution.h"
#include "generated/norms.h"
#include "generated/pooling.h"
#include "generated/products.h"
#include "generated/reductions.h"
#include "generated/softmax.h"
#include "ops/reductions/reduction.h"
#include "program/passes.h"
#include "program/steps.h"

namespace ferrule::impl::program {
namespace {

// Of the widest tensor that stays inside. A few such fit a 512 KiB L2.
constexpr int64_t kBlockBytes = 128 << 10;
constexpr int64_t kFewestBlocks = 8;
// The rows of a product that repay going through its weights again: if those are packed and stay in
// the caches, and otherwise.
constexpr int64_t kNearWeightBytes = 1 << 20;
constexpr int64_t kRowsForNearWeights = 192;
constexpr int64_t kRowsForOtherWeights = 1536;

// How a step divides.
struct Division {
  int64_t extent = 0;  // Of the first axis; 0 if it does not divide.
  int64_t fewest_rows = 1;
  bool is_elementwise = false;  // Otherwise only its first input is divided.
  bool adds_rows = false;
};

bool is_one_of(const Step& step, std::initializer_list<OpId> ops) {
  return std::ranges::any_of(ops, [&](OpId op) { return step.is(op); });
}

Division division_of(const Graph& graph, const Step& step) {
  if (step.kind == Step::Kind::kChain || can_be_link(graph, step)) {
    const Ref& out = step.outputs[0].ref;
    return {.extent = out.rank() == 0 ? 0 : out.shape[0], .is_elementwise = true};
  }
  if (step.kind != Step::Kind::kOp || step.inputs.empty() || step.inputs[0].rank() == 0 ||
      step.outputs.size() != 1 || std::ranges::any_of(step.inputs, &View::is_sparse))
    return {};
  const Ref& x = step.inputs[0];
  Call call(*step.op, *step.context);
  describe_unseen(step, call);
  const std::optional<Choice> choice = choose_unseen(call);
  if (!choice || choice->backend != Backend::kNative || x.size() == 0) return {};
  const Division whole_rows{.extent = x.shape[0]};
  const bool is_product = x.rank() >= 2 && (step.is(id::kLinear) ||
                                            (step.is(id::kMatmul) && step.inputs[1].rank() == 2));
  if (is_product || (step.is(id::kConv1d) && x.rank() == 3) ||
      (is_one_of(step, {id::kConv2d, id::kConvTranspose2d}) && x.rank() == 4)) {
    const int64_t rows = call.result.size() / x.shape[0] /
                         (is_product ? call.result.shape.back() : call.result.shape[1]);
    const Value& weights = graph[step.inputs[1]];
    const bool are_near =
        weights.origin == Origin::kConstant && weights.bytes() <= kNearWeightBytes;
    return {x.shape[0], divide_up(are_near ? kRowsForNearWeights : kRowsForOtherWeights, rows)};
  }
  if (is_one_of(step, {id::kMaxPool2d, id::kAvgPool2d}))
    return x.rank() == 4 ? whole_rows : Division();
  if (is_one_of(step, {id::kLayerNorm, id::kRmsNorm}))
    return x.rank() >= 2 ? whole_rows : Division();
  if (is_one_of(step, {id::kSoftmax, id::kLogSoftmax}))
    return call.params.as<SoftmaxParams>().axis % x.rank() != 0 ? whole_rows : Division();
  if (!is_one_of(step, {id::kSum, id::kMean, id::kProd, id::kMax, id::kMin, id::kArgmax,
                        id::kArgmin, id::kVar, id::kStd, id::kLogsumexp}))
    return {};
  if ((reduced_axes(call) & 1) == 0) return whole_rows;
  if (!is_one_of(step, {id::kSum, id::kMean}) || !is_single_or_double(x.dtype)) return {};
  // The parts take little memory beside the input.
  return {.extent = x.shape[0],
          .fewest_rows = divide_up(64 * call.result.size(), x.size() / x.shape[0]),
          .adds_rows = true};
}

View first_rows(View view, int64_t rows) {
  view.shape[0] = rows;
  return view;
}

// Steps that may run together.
class Group {
 public:
  Group(Graph& graph, const std::vector<int>& uses, const std::vector<int>& writes)
      : graph_(graph), uses_(uses), writes_(writes) {}

  // False, with nothing changed, if the step cannot be the next.
  bool add(const Step& step) {
    const auto is_own = [&](const Output& output) {
      const Ref& ref = output.ref;
      return ref.device.is_host() && ref.size() > 0 && graph_[ref].origin == Origin::kComputed &&
             writes_[ref.value()] == 1 && ref.size() == graph_[ref].count && ref.has_no_gaps();
    };
    const auto is_large = [](const Ref& ref) {
      return ref.size() * item_bytes(ref.dtype) >= kFewestBlocks * kBlockBytes;
    };
    if (step.outputs.empty() || !std::ranges::all_of(step.outputs, is_own)) return false;
    if (steps_.empty() ? std::ranges::none_of(step.outputs, is_large, &Output::ref)
                       : divisions_.back().adds_rows)
      return false;
    const Division division = division_of(graph_, step);
    const auto is_in_rows = [&](const Output& output) {
      return division.adds_rows ? output.ref.is_contiguous()
                                : output.ref.strides[0] == output.ref.size() / division.extent;
    };
    if (division.extent / division.fewest_rows < kFewestBlocks ||
        (!steps_.empty() && division.extent != divisions_[0].extent) ||
        !std::ranges::all_of(step.outputs, is_in_rows) ||
        argument_count_ + step.inputs.size() + step.outputs.size() > kMostBlockArguments)
      return false;
    bool continues = steps_.empty();
    for (size_t i = 0; i < step.inputs.size(); ++i) {
      const Ref& input = step.inputs[i];
      if (!input.is_absent() && input.size() == 0) return false;
      if (!made_.contains(input.value())) continue;
      if (!is_divided(step, division, input, i)) return false;
      const int64_t row = graph_[input].count / division.extent;
      if (input.strides[0] != row ||
          input.offset() + footprint_of(first_rows(input, 1)).from_first > row)
        return false;
      continues = true;
    }
    if (!continues) return false;
    for (size_t i = 0; i < step.inputs.size(); ++i) {
      const Ref& input = step.inputs[i];
      if (is_argument(input, is_divided(step, division, input, i))) ++argument_count_;
      const auto made = made_.find(input.value());
      if (made != made_.end() && --made->second.uses_outside == 0) --argument_count_;
    }
    argument_count_ += step.outputs.size();
    for (const Output& output : step.outputs)
      made_[output.ref.value()] = {output.ref, uses_[output.ref.value()]};
    steps_.push_back(&step);
    divisions_.push_back(division);
    return true;
  }

  size_t size() const { return steps_.size(); }

  // Adds the steps that take the place of these, and returns false if that is not worth it.
  bool emit(std::deque<Step>& steps) {
    const int64_t rows = rows_of_block();
    if (rows == 0) return false;
    const int64_t extent = divisions_[0].extent;
    const auto blocks = std::make_shared<Blocks>();
    blocks->count = divide_up(extent, rows);
    Step joined{.kind = Step::Kind::kBlocks, .context = steps_.back()->context, .blocks = blocks};
    for (size_t number = 0; number < steps_.size(); ++number) {
      const Step& step = *steps_[number];
      for (size_t i = 0; i < step.inputs.size(); ++i) {
        const Ref& input = step.inputs[i];
        const bool divides = is_divided(step, divisions_[number], input, i);
        if (!is_argument(input, divides)) continue;
        joined.inputs.push_back(input);
        blocks->rows.push_back(divides ? rows : 0);
      }
    }
    const bool adds_rows = divisions_.back().adds_rows;
    for (const auto& [value, made] : made_) {
      if (made.uses_outside == 0 || (adds_rows && value == steps_.back()->outputs[0].ref.value()))
        continue;
      joined.outputs.push_back({made.ref});
      blocks->rows.push_back(rows);
    }
    if (adds_rows) {
      View parts = total();
      parts = View::row_major(nullptr, parts.dtype, first_rows(parts, blocks->count).shape);
      joined.outputs.push_back({graph_.add_like(parts)});
      blocks->rows.push_back(1);
    }
    blocks->graphs.push_back(graph_of_block(joined, rows));
    if (extent % rows != 0) blocks->graphs.push_back(graph_of_block(joined, extent % rows));
    steps.push_back(joined);
    if (adds_rows) add_parts(joined.outputs.back().ref, steps);
    return true;
  }

 private:
  struct Made {
    Ref ref;
    int uses_outside = 0;
  };

  static bool is_divided(const Step& step, const Division& division, const Ref& input,
                         size_t position) {
    if (!division.is_elementwise) return position == 0;
    return input.rank() == step.outputs[0].ref.rank() && input.shape[0] == division.extent;
  }

  // A constant that is not divided stays one, so that it can be packed.
  bool is_argument(const Ref& input, bool divides) const {
    return input.value() != 0 && !made_.contains(input.value()) &&
           (divides || graph_[input].origin != Origin::kConstant);
  }

  int64_t rows_of_block() const {
    if (steps_.size() < 2 || std::ranges::none_of(divisions_, &Division::is_elementwise)) return 0;
    const int64_t extent = divisions_[0].extent;
    int64_t widest = 0;
    for (const auto& [value, made] : made_) {
      if (made.uses_outside == 0) widest = std::max(widest, graph_.values[value].bytes() / extent);
    }
    if (widest == 0) return 0;
    const int64_t rows = std::max(
        kBlockBytes / widest, std::ranges::max(divisions_, {}, &Division::fewest_rows).fewest_rows);
    return extent / rows >= kFewestBlocks ? rows : 0;
  }

  // The last step's result, with the axes that it has summed over.
  View total() const {
    Call call(*steps_.back()->op, *steps_.back()->context);
    describe_unseen(*steps_.back(), call);
    return with_kept_axes(call, steps_.back()->outputs[0].ref);
  }

  static void make_sum(Step& step, const IntsParam& axis) {
    step.op = &op_of(id::kSum);
    step.params = KeptParams(ReductionParams{.axis = axis, .keepdims = true});
  }

  void add_parts(const Ref& parts, std::deque<Step>& steps) {
    const Step& last = *steps_.back();
    const Ref out(total(), last.outputs[0].ref.value(), 0);
    make_sum(
        steps.emplace_back(Step{.context = last.context, .inputs = {parts}, .outputs = {{out}}}),
        0);
    if (!last.is(id::kMean)) return;
    const int64_t count = last.inputs[0].size() / out.size();
    const auto divisor = std::make_shared<Array>(scalar(out.dtype, static_cast<double>(count)));
    const uint32_t value =
        graph_.add({Origin::kConstant, out.dtype, {}, 1, divisor->as<std::byte>(), divisor});
    steps.push_back({.op = &op_of(id::kDivide),
                     .context = last.context,
                     .inputs = {out, {*divisor, value, 0}},
                     .outputs = {{out}}});
  }

  Graph graph_of_block(const Step& joined, int64_t rows) const {
    Graph block;
    uintptr_t address = 0;  // Arguments are told apart by their addresses.
    const auto argument = [&](const View& part) -> Ref {
      const auto [below, from] = footprint_of(part);
      const uint32_t value = block.add({Origin::kArgument,
                                        part.dtype,
                                        {},
                                        below + from,
                                        std::bit_cast<std::byte*>(address += 64)});
      address += static_cast<uintptr_t>(round_up(block.values[value].bytes(), 64));
      block.arguments.push_back(value);
      return {part, value, below};
    };
    const auto part = [&](const Ref& whole) {
      return joined.blocks->rows[block.arguments.size()] == 0 ? View(whole)
                                                              : first_rows(whole, rows);
    };
    std::deque<Ref> inputs;
    for (const Ref& input : joined.inputs) inputs.push_back(argument(part(input)));
    std::map<uint32_t, uint32_t> renamed;
    for (const Output& output : joined.outputs) {
      const bool is_parts = !made_.contains(output.ref.value());
      renamed[output.ref.value()] = argument(first_rows(output.ref, is_parts ? 1 : rows)).value();
    }
    for (size_t number = 0; number < steps_.size(); ++number) {
      Step& step = block.steps.emplace_back(*steps_[number]);
      const Division& division = divisions_[number];
      for (size_t i = 0; i < step.inputs.size(); ++i) {
        Ref& input = step.inputs[i];
        if (is_argument(input, is_divided(step, division, input, i))) {
          input = inputs.front();
          inputs.pop_front();
        } else if (made_.contains(input.value())) {
          input = {first_rows(input, rows), renamed[input.value()], input.offset()};
        } else if (input.value() != 0) {
          input.symbol = block.add(graph_[input]);
        }
      }
      if (division.adds_rows) {
        const Ref& parts = joined.outputs.back().ref;
        make_sum(step, steps_[number]->params.as<ReductionParams>().axis);
        step.outputs[0].ref = {first_rows(parts, 1), renamed[parts.value()], 0};
        continue;
      }
      for (Output& output : step.outputs) {
        const auto [name, is_new] = renamed.try_emplace(output.ref.value());
        if (is_new) name->second = block.add_like(first_rows(output.ref, rows)).value();
        output.ref = {first_rows(output.ref, rows), name->second, 0};
      }
      relink(step, rows, block);
    }
    return block;
  }

  // Gives a chain's links the block's shapes and values.
  static void relink(Step& chain, int64_t rows, Graph& block) {
    for (size_t number = 0; number < chain.links.size(); ++number) {
      Step& link = chain.links[number];
      for (size_t i = 0; i < link.inputs.size(); ++i) {
        const auto source = static_cast<size_t>(link.sources[i]);
        link.inputs[i] = source < chain.inputs.size()
                             ? chain.inputs[source]
                             : chain.links[source - chain.inputs.size()].outputs[0].ref;
      }
      const auto stored = static_cast<size_t>(
          std::ranges::find(chain.sources, static_cast<int>(number)) - chain.sources.begin());
      Ref& out = link.outputs[0].ref;
      out = stored < chain.outputs.size() ? chain.outputs[stored].ref
                                          : block.add_like(first_rows(out, rows));
    }
  }

  Graph& graph_;
  const std::vector<int>& uses_;
  const std::vector<int>& writes_;
  std::vector<const Step*> steps_;
  std::vector<Division> divisions_;
  std::map<uint32_t, Made> made_;
  size_t argument_count_ = 0;  // Of a block: what the steps read from outside, and hand on.
};

}  // namespace

void join_in_blocks(Graph& graph) {
  const std::vector<int> uses = count_uses(graph);
  std::vector<int> writes(graph.values.size());
  for (const Step& step : graph.steps) {
    for (const Output& output : step.outputs) ++writes[output.ref.value()];
  }
  std::deque<Step> steps;
  for (size_t first = 0; first < graph.steps.size();) {
    Group group(graph, uses, writes);
    while (first + group.size() < graph.steps.size() &&
           group.add(graph.steps[first + group.size()])) {
    }
    if (group.emit(steps)) {
      first += group.size();
    } else {
      steps.push_back(std::move(graph.steps[first++]));
    }
  }
  graph.steps = std::move(steps);
}

}  // namespace ferrule::impl::program
