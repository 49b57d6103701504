#include "program/listing.h"

#include "program/edge_loop.h"

#include <iomanip>
#include <map>
#include <numeric>

#include "core/cast.h"

namespace ferrule::impl::program {
namespace {

std::string size_text(int64_t bytes) {
  if (bytes < 10'000) return cat(bytes, " bytes");
  const bool is_large = bytes >= int64_t{1} << 20;
  return cat(std::fixed, std::setprecision(1),
             static_cast<double>(bytes) / (is_large ? 0x1p20 : 0x1p10), is_large ? " MiB" : " KiB");
}

std::string time_text(double seconds) {
  return cat(std::fixed, std::setprecision(2), seconds * 1e6, " us");
}

std::string text_of(const Param& param) {
  if (param.kind == FERRULE_KIND_CHOICE) return param.value.choice;
  if (param.kind == FERRULE_KIND_FLOAT) return cat(param.value.real);
  if (param.kind == FERRULE_KIND_BOOL) return param.value.integer != 0 ? "true" : "false";
  if (param.kind == FERRULE_KIND_INT) return cat(param.value.integer);
  std::string items;
  for (int i = 0; i < param.count; ++i)
    items += (i == 0 ? "" : ", ") + (param.kind == FERRULE_KIND_INTS ? cat(param.value.ints[i])
                                                                     : cat(param.value.floats[i]));
  return "[" + items + "]";
}

int64_t constant_bytes(const Graph& graph) {
  int64_t bytes = 0;
  for (const Value& value : graph.values)
    bytes += value.origin == Origin::kConstant && value.owner != nullptr ? value.bytes() : 0;
  for (const Step& step : graph.steps)
    bytes += step.blocks == nullptr ? 0 : constant_bytes(step.blocks->graphs[0]);
  return bytes;
}

class Listing {
 public:
  explicit Listing(const Graph& graph) : graph_(graph) {
    for (size_t i = 0; i < graph.arguments.size(); ++i) names_[graph.arguments[i]] = cat("arg", i);
    names_[0] = cat('_');
  }

  std::string name(const Ref& ref) {
    const Value& value = graph_[ref];
    if (ref.is_absent()) return "None";
    if (value.origin == Origin::kConstant && value.count == 1 && value.device.is_host() &&
        value.owner != nullptr)
      return cat(load_as<double>(value.dtype, value.data, 0));
    const char* kind = value.origin == Origin::kConstant   ? "constant"
                       : value.origin == Origin::kCaptured ? "captured"
                                                           : "t";
    std::string& known = names_[ref.value()];
    if (known.empty()) known = cat(kind, counts_[kind]++);
    return ref.value() == 0 || ref.size() == value.count ? known : cat(known, ref.logical_shape());
  }

  std::string step_text(const Step& step) {
    if (step.kind == Step::Kind::kGuard)
      return cat("guard that ", name(step.inputs[0]), " is as recorded");
    if (step.kind == Step::Kind::kCheck) return "check the indices of " + call_text(step);
    std::string call = step.kind == Step::Kind::kOp ? call_text(step)
                       : step.blocks != nullptr     ? blocks_text(step)
                       : step.loop != nullptr       ? loop_text(step)
                       : step.follows               ? "in each block of that, fused"
                                                    : "fused";
    for (const Step& link : step.links) {
      const std::string made = call_text(link);
      call += cat(&link == step.links.data() ? "{" : "; ", name(link.outputs[0].ref), " = ", made);
    }
    if (step.op != nullptr && step.op->info.output_count == 0) return call;
    std::string results;
    for (const Output& output : step.outputs)
      results += (results.empty() ? "" : ", ") + name(output.ref);
    const Ref& first = step.outputs[0].ref;
    return cat(results, ": ", first.is_sparse() ? "sparse " : "", first.dtype,
               first.logical_shape(), " = ", call, step.links.empty() ? "" : "}");
  }

 private:
  std::string blocks_text(const Step& step) {
    const Graph& block = step.blocks->graphs[0];
    Listing inner(block);
    for (size_t i = 0; i < block.arguments.size(); ++i)
      inner.names_[block.arguments[i]] =
          name(i < step.inputs.size() ? step.inputs[i] : step.outputs[i - step.inputs.size()].ref);
    inner.counts_ = counts_;
    std::string text = cat("in ", step.blocks->count, " blocks that take ",
                           size_text(Placement(block).most_live_bytes), " for each thread {");
    for (const Step& part : block.steps) text += "\n       " + inner.step_text(part);
    counts_ = inner.counts_;
    return text + "\n     }";
  }

  std::string loop_text(const Step& step) {
    const EdgeLoop& loop = *step.loop;
    const Graph& block = loop.graphs[0];
    Listing inner(block);
    for (size_t i = 0; i < block.arguments.size(); ++i)
      inner.names_[block.arguments[i]] = name(step.inputs[i]);
    inner.counts_ = counts_;
    std::string text = cat("for ", loop.rows, " of the ", loop.edges, " edges at a time {");
    for (const Step& part : block.steps) text += "\n       " + inner.step_text(part);
    for (const EdgeLoop::Sink& sink : loop.sinks) {
      const std::string result = inner.name(block.results[sink.result]);
      text +=
          "\n       " + (sink.kind == EdgeLoop::Sink::Kind::kScattered
                             ? cat("scatter_add(", name(step.inputs[sink.start]), ", ",
                                   name(step.inputs[loop.indices.value_or(0)]), ", ", result, ")")
                         : sink.kind == EdgeLoop::Sink::Kind::kSummed ? "add up " + result
                                                                      : "store " + result);
    }
    counts_ = inner.counts_;
    return text + "\n     }";
  }

  std::string call_text(const Step& step) {
    const Op& op = *step.op;
    std::string text = cat(op.info.name, "(");
    size_t count = step.inputs.size();
    while (count > 1 && step.inputs[count - 1].is_absent()) --count;
    for (size_t i = 0; i < count; ++i) text += (i == 0 ? "" : ", ") + name(step.inputs[i]);
    for (int i = 0; i < op.info.attribute_count && !step.params.slots.empty(); ++i) {
      const AttributeSpec& spec = op.attributes[i];
      const Param& param = step.params.slots[spec.slot];
      const auto variable = std::ranges::find(step.variables, spec.slot, &Variable::slot);
      const bool is_variable = variable != step.variables.end();
      if (!param.is_given() || param.kind == FERRULE_KIND_DEFAULT) continue;
      const Param usual{.kind = static_cast<int8_t>(spec.default_value.kind),
                        .count = spec.default_value.count,
                        .value = spec.default_value.value};
      if (!is_variable && usual.is_given() && text_of(usual) == text_of(param)) continue;
      text += cat(", ", op.info.arguments[op.info.input_count + i].name, "=",
                  is_variable ? name(variable->ref) : text_of(param));
    }
    return text + ")";
  }

  const Graph& graph_;
  std::map<uint32_t, std::string> names_;
  std::map<std::string, int> counts_;
};

}  // namespace

std::string listing_of(const Program& program, std::span<const double> seconds) {
  const Graph& graph = program.graph();
  Listing listing(graph);
  std::string text;
  for (size_t number = 0; number < graph.steps.size(); ++number) {
    const Step& step = graph.steps[number];
    const std::optional<Backend> backend = program.backend_of(number);
    text += cat(std::setw(3), number, "  ");
    if (!seconds.empty()) text += cat(std::setw(12), time_text(seconds[number]), "  ");
    text += listing.step_text(step);
    if (!step.outputs.empty())
      text += backend ? cat("  on ", name_of(*backend)) : "  dispatched in each run";
    text += '\n';
  }
  text += "returns";
  for (const Ref& result : graph.results)
    text += (&result == graph.results.data() ? " " : ", ") + listing.name(result);
  if (graph.results.empty()) text += " nothing";
  const Placement& placement = program.placement();
  int64_t results = 0;
  int64_t arena = 0;
  for (size_t block = 0; block < placement.blocks.size(); ++block)
    (block < graph.results.size() ? results : arena) += placement.blocks[block].bytes;
  text += cat("\nmemory: ", size_text(results + arena), " in each run, of which the results are ",
              size_text(results), "; at most ", size_text(placement.most_live_bytes),
              " are live at once; the constants take ", size_text(constant_bytes(graph)));
  if (!seconds.empty())
    text += "\ntime: " + time_text(std::accumulate(seconds.begin(), seconds.end(), 0.0));
  return text;
}

}  // namespace ferrule::impl::program
