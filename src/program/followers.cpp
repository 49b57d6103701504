// A product moves down to the chain that first reads its result, and then runs that chain on each
// block while it is in the cache: a residual sum, an activation, or a gradient's mask. If nothing
// else reads the result, the chain writes over it.
#include "core/dispatch.h"
#include "generated/activations.h"
#include "generated/products.h"
#include "ops/layers/images.h"
#include "program/passes.h"
#include "program/steps.h"

namespace ferrule::impl::program {
namespace {

// A smaller result stays in L1 anyway. With fewer columns, a chain's rows are too short.
constexpr int64_t kFewestElements = 4096;
constexpr int64_t kFewestColsByRow = 64;

class Followers {
 public:
  explicit Followers(Graph& graph)
      : graph_(graph),
        uses_(count_uses(graph)),
        writes_(graph.values.size()),
        unread_(graph.values.size(), SIZE_MAX),
        last_write_(graph.values.size()),
        leaders_(graph.steps.size(), SIZE_MAX),
        is_moved_(graph.steps.size()) {}

  void run() {
    for (const Step& step : graph_.steps) {
      for (const Output& output : step.outputs) ++writes_[output.ref.value()];
    }
    for (size_t number = 0; number < graph_.steps.size(); ++number) {
      attach(number);
      const Step& step = graph_.steps[number];
      Step::for_each_read(step, [&](const Ref& ref) { unread_[ref.value()] = SIZE_MAX; });
      for (const Output& output : step.outputs) last_write_[output.ref.value()] = number;
      if (graph_.writes_external(step)) last_external_write_ = number;
      if (is_product(step)) unread_[step.outputs[0].ref.value()] = number;
    }
    std::deque<Step> steps;
    for (size_t number = 0; number < leaders_.size(); ++number) {
      if (leaders_[number] != SIZE_MAX) steps.push_back(std::move(graph_.steps[leaders_[number]]));
      if (!is_moved_[number]) steps.push_back(std::move(graph_.steps[number]));
    }
    graph_.steps = std::move(steps);
  }

 private:
  bool is_own(const Ref& ref) const {
    return ref.device.is_host() && graph_[ref].origin == Origin::kComputed &&
           writes_[ref.value()] == 1 && ref.size() == graph_[ref].count && ref.offset() == 0 &&
           ref.has_no_gaps();
  }

  bool is_product(const Step& step) const {
    const bool is_layer = step.is(id::kLinear) || is_convolution(step);
    if ((!is_layer && !step.is(id::kMatmul)) || !is_own(step.outputs[0].ref)) return false;
    const Ref& out = step.outputs[0].ref;
    if (out.size() < kFewestElements || out.is_sparse()) return false;
    if (!is_convolution(step))
      return out.is_contiguous() && (is_layer || step.inputs[0].is_contiguous());
    return out.rank() == step.inputs[1].rank() && with_channels_moved_last(out).is_contiguous();
  }

  // Whether the chain's tensors are what a Follower takes.
  bool fits(const Step& chain, const Ref& read, int64_t cols) const {
    const auto lies_like_it = [&](const Ref& ref) {
      return same_layout(ref.broadcast_to(read.shape), read);
    };
    const auto is_by_column = [&](const Ref& ref) {
      const View spread = ref.broadcast_to(read.shape);
      for (int axis = 0; axis < read.rank(); ++axis) {
        const bool is_inner = read.strides[axis] == 1 && read.shape[axis] == cols;
        if (read.shape[axis] > 1 && spread.strides[axis] != (is_inner ? 1 : 0)) return false;
      }
      return cols >= kFewestColsByRow;
    };
    const auto suits = [&](const Ref& ref) {
      if (ref.value() == read.value()) return ref == read;
      return ref.distinct().size() == 1 || lies_like_it(ref) || is_by_column(ref);
    };
    return is_own(read) && read.shape == chain.outputs[0].ref.shape &&
           std::ranges::all_of(chain.inputs, suits) &&
           std::ranges::all_of(chain.outputs, [&](const Output& output) {
             return is_own(output.ref) && same_layout(output.ref, read);
           });
  }

  void attach(size_t number) {
    Step& step = graph_.steps[number];
    // Of several products, the last has to move the least.
    const Ref* latest = nullptr;
    for (const Ref& input : step.inputs) {
      const size_t leader = unread_[input.value()];
      if (leader != SIZE_MAX && (latest == nullptr || leader > unread_[latest->value()]))
        latest = &input;
    }
    if (latest == nullptr || (step.kind != Step::Kind::kChain && !can_be_link(graph_, step)))
      return;
    const Ref read = *latest;
    const size_t leader = unread_[read.value()];
    Step product = graph_.steps[leader];
    const bool is_overtaken = std::ranges::any_of(product.inputs, [&](const Ref& input) {
      return (graph_[input].is_external() ? last_external_write_ : last_write_[input.value()]) >
             leader;
    });
    if (is_overtaken || (product.is(id::kMatmul) && !make_linear(product)) ||
        !fits(step, read, follower_cols(product)))
      return;
    Call call(*product.op, *product.context);
    describe_unseen(product, call);
    const std::optional<Choice> choice = choose_unseen(call);
    if (!choice || choice->backend != Backend::kNative) return;
    if (step.kind != Step::Kind::kChain) step = as_chain(step);
    step.follows = is_moved_[leader] = true;
    leaders_[number] = leader;
    write_over(product, step, read);
    last_write_[product.outputs[0].ref.value()] = number;
    graph_.steps[leader] = std::move(product);
  }

  // A derivative may read its inputs again once it has written, but for relu's.
  void write_over(Step& product, Step& chain, const Ref& read) {
    const Step& last = chain.links.back();
    const Ref& out = last.outputs[0].ref;
    const auto is_read = [&](const Ref& ref) { return ref.value() == read.value(); };
    if (chain.outputs.back().ref.value() != out.value() || uses_[read.value()] != 1 ||
        out.dtype != read.dtype ||
        (last.op->is_backward() && !last.is(id::kReluBackward) &&
         std::ranges::any_of(last.inputs, is_read)))
      return;
    const uint32_t value = out.value();
    const auto rename = [&](Ref& ref) {
      if (is_read(ref)) ref.symbol = value;
    };
    rename(product.outputs[0].ref);
    std::ranges::for_each(chain.inputs, rename);
    for (Step& link : chain.links) std::ranges::for_each(link.inputs, rename);
  }

  Graph& graph_;
  std::vector<int> uses_;
  std::vector<int> writes_;
  std::vector<size_t>
      unread_;  // For the result of a product that no step has read yet, that product.
  std::vector<size_t> last_write_;
  size_t last_external_write_ = 0;
  std::vector<size_t> leaders_;  // For each chain that follows.
  std::vector<bool> is_moved_;
};

}  // namespace

int64_t follower_cols(const Step& product) {
  const Dims& shape = product.outputs[0].ref.shape;
  return is_convolution(product) ? shape[1] : shape.back();
}

void attach_followers(Graph& graph) { Followers(graph).run(); }

}  // namespace ferrule::impl::program
