#include "program/program.h"

#include <chrono>
#include <cstring>
#include <map>

#include "core/device.h"
#include "core/generated/ids.h"
#include "core/overlap.h"
#include "core/threads.h"
#include "core/watches.h"
#include "native/products/block_writer.h"
#include "program/edge_loop.h"
#include "program/pace.h"
#include "program/passes.h"
#include "program/steps.h"

namespace ferrule::impl::program {
namespace {

Graph optimised(Graph graph, const Context& context, Program::Use use, PackedConstants& shared) {
  drop_dead_steps(graph);
  drop_repeated_steps(graph);
  if (use == Program::Use::kKept) {
    fold_batch_norms(graph);
    fold_constants(graph, shared);
  }
  rewrite_steps(graph);
  drop_dead_steps(graph);
  hoist_guards(graph);
  loop_over_edges(graph);
  fuse_chains(graph);
  assign_buffers(graph, context);
  join_in_blocks(graph);
  if (use != Program::Use::kOnEdges) attach_followers(graph);
  const std::vector<int> uses = count_uses(graph);
  for (size_t value = 0; value < uses.size(); ++value) {
    if (uses[value] == 0 && graph.values[value].origin == Origin::kConstant)
      graph.values[value].owner = nullptr;
  }
  return graph;
}

bool have_equal_elements(const View& a, const View& b) {
  const auto bytes = static_cast<size_t>(item_bytes(a.dtype));
  if (a.size() == 0) return true;
  if (a.has_no_gaps() && same_layout(a, b))
    return std::memcmp(a.data, b.data, static_cast<size_t>(a.size()) * bytes) == 0;
  return with_bits_type(a.dtype, [&]<class T>(T) {
    for (int64_t i = 0, count = a.size(); i < count; ++i) {
      if (a.at<T>(i) != b.at<T>(i)) return false;
    }
    return true;
  });
}

}  // namespace

// What one run at a time needs: a described call for each step, and a list of the pointers in those
// that change from run to run.
class Program::Frame {
 public:
  struct Item {
    std::unique_ptr<Call> call;  // Of a bound op, or a check.
    std::optional<BoundKernel> kernel;
    bool has_follower = false;
    const Context* context = nullptr;
    std::vector<View> views;  // Otherwise the step's inputs, and then its outputs.
  };

  explicit Frame(const Program& program)
      : addresses(program.graph_.values.size()),
        items(program.graph_.steps.size()),
        program_(program) {
    const Graph& graph = program.graph_;
    for (size_t value = 0; value < addresses.size(); ++value)
      addresses[value] = graph.values[value].data;
    for (size_t number = 0; number < items.size(); ++number) {
      const Step& step = graph.steps[number];
      const Binding& binding = program.bindings_[number];
      items[number].context =
          &contexts_.try_emplace(step.context.get(), *step.context).first->second;
      if (step.kind == Step::Kind::kChain || step.blocks != nullptr || step.loop != nullptr) {
        add_views(step, items[number]);
        if (step.follows) items[number - 1].has_follower = items[number - 1].call != nullptr;
      } else if (binding.choice || step.kind == Step::Kind::kCheck) {
        add_call(step, binding, items[number]);
      }
    }
  }

  void set_threads(bool is_alone) {
    for (auto& [recorded, own] : contexts_) own.threads = is_alone ? 1 : recorded->threads;
  }

  // Once `addresses` is set.
  void patch() const {
    for (const Patch& patch : patches_)
      *patch.pointer = addresses[patch.value] + patch.offset_bytes;
  }

  View locate(const Ref& ref) const {
    View view = ref;
    view.symbol = 0;
    view.data =
        ref.value() == 0 ? nullptr : addresses[ref.value()] + ref.offset() * item_bytes(ref.dtype);
    return view;
  }

  std::vector<std::byte*> addresses;  // Of each value.
  std::vector<Item> items;
  std::vector<Buffer<std::byte>> blocks;
  Overlaps overlaps;
  Pace pace;

 private:
  struct Patch {
    void** pointer;
    uint32_t value;
    int64_t offset_bytes;
  };

  void follow(View& view, const Ref& ref) {
    view.symbol = 0;
    if (ref.value() == 0 || program_.graph_[ref].origin == Origin::kConstant) return;
    patches_.push_back({&view.data, ref.value(), ref.offset() * item_bytes(ref.dtype)});
  }

  void add_views(const Step& step, Item& item) {
    item.views.reserve(step.inputs.size() + step.outputs.size());
    for (const Ref& input : step.inputs)
      follow(item.views.emplace_back(program_.before_run(input)), input);
    for (const Output& output : step.outputs)
      follow(item.views.emplace_back(output.ref), output.ref);
  }

  void add_call(const Step& step, const Binding& binding, Item& item) {
    item.call = std::make_unique<Call>(*step.op, *item.context);
    Call& call = *item.call;
    describe_step(step, [&](const Ref& ref) { return program_.before_run(ref); }, call);
    item.kernel.emplace(call);
    auto output = step.outputs.begin();
    for (int i = 0; i < call.inputs.size(); ++i) {
      const bool is_updated = call.op.input_has(i, FERRULE_ARGUMENT_UPDATED) && call.is_given(i);
      follow(call.inputs[i], is_updated ? (output++)->ref : step.inputs[static_cast<size_t>(i)]);
    }
    if (step.kind == Step::Kind::kCheck) return;
    call.state = binding.state;
    call.awaits_pattern = false;
    for (size_t i = 0; output != step.outputs.end(); ++i, ++output) {
      View& result = i == 0 ? call.result : call.later_results[i - 1];
      result = output->ref;
      follow(result, output->ref);
    }
    item.kernel.emplace(call, *binding.choice->kernel);
  }

  const Program& program_;
  std::vector<Patch> patches_;
  std::map<const Context*, Context> contexts_;  // Its own copy of each step's.
};

// One run, from taking a frame to giving it back.
class Program::Run {
 public:
  Run(const Program& program, std::span<const View> arguments)
      : program_(program), graph_(program.graph_), lease_(program.frames_), frame_(lease_.item()) {
    if (frame_ == nullptr) frame_ = std::make_unique<Frame>(program);
    for (size_t i = 0; i < arguments.size(); ++i) {
      if (graph_.arguments[i] == 0) continue;
      const View& given = arguments[i];
      frame_->addresses[graph_.arguments[i]] =
          given.as<std::byte>() - footprint_of(given).below * item_bytes(given.dtype);
    }
  }
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;

  ~Run() {
    frame_->blocks.clear();
    for (const auto& [value, is_written] : program_.externals_)
      frame_->addresses[value] = graph_.values[value].data;
  }

  // Gives the values their memory and runs the guards. False if the recording does not hold.
  bool start(bool writes_to_copies = false) {
    program_.find_overlaps(frame_->addresses, frame_->overlaps);
    if (frame_->overlaps != program_.overlaps_) return false;
    for (const Local& local : graph_.locals) {
      std::byte* const copy = copy_bytes(local.begin, local.end - local.begin, local.device);
      for (const uint32_t value : local.values)
        frame_->addresses[value] = copy + (graph_.values[value].data - local.begin);
    }
    for (size_t i = 0; writes_to_copies && i < program_.externals_.size(); ++i) {
      const auto& [value, is_written] = program_.externals_[i];
      std::byte*& address = frame_->addresses[value];
      if (is_written)
        address = copy_bytes(address, graph_.values[value].bytes(), graph_.values[value].device);
    }
    frame_->blocks.reserve(program_.placement_.blocks.size());
    for (const Placement::Block& block : program_.placement_.blocks) {
      frame_->blocks.push_back(
          block.device.is_host()
              ? Buffer<std::byte>(block.bytes)
              : Buffer<std::byte>::adopt(allocate_on(block.device, block.bytes), block.bytes));
    }
    for (const Placement::Place& place : program_.placement_.places)
      frame_->addresses[place.value] = frame_->blocks[place.block].data() + place.offset_bytes;
    frame_->patch();
    return run_steps(0, program_.guarded_steps_);
  }

  bool run_steps(size_t number, size_t end) {
    try {
      for (; number < end; ++number) {
        const Frame::Item& item = frame_->items[number];
        if (item.call == nullptr) {
          if (!run_other(number)) return false;
          continue;
        }
        if (!graph_.steps[number].variables.empty())
          load_variables(graph_.steps[number], *item.call);
        item.kernel->check(*item.call);
        item.has_follower ? run_with_follower(number) : item.kernel->run(*item.call);
      }
    } catch (const Error& error) {
      if (error.status() == FERRULE_INTERRUPTED || error.status() == FERRULE_OUT_OF_MEMORY) throw;
      fail(error.status(), error.what(), " (in step ", number, " of the program)");
    }
    return true;
  }

  std::vector<Array> finish(bool is_alone) {
    for (size_t i = 0; Watch::is_any_alive() && i < program_.externals_.size(); ++i) {
      const auto& [value, is_written] = program_.externals_[i];
      if (is_written) Watch::note_write(frame_->locate(graph_.whole(value)));
    }
    Pace& pace = frame_->pace;
    const auto now = [&] {
      return pace.is_timed() ? Pace::Clock::now() : Pace::Clock::time_point();
    };
    frame_->set_threads(is_alone || pace.is_alone());
    const Pace::Clock::time_point start = now();
    run_steps(program_.guarded_steps_, graph_.steps.size());
    pace.note(now() - start);
    if (const size_t last = program_.reported_step_; last < graph_.steps.size())
      note_run(*graph_.steps[last].context, program_.bindings_[last].choice.value_or(
                                                Choice{*program_.backend_of(last), nullptr, ""}));
    std::vector<Array> results;
    results.reserve(graph_.results.size());
    for (const Ref& result : graph_.results) {
      Array& array = results.emplace_back(frame_->locate(result));
      array.memory = std::move(frame_->blocks[results.size() - 1]);
    }
    return results;
  }

  std::vector<View> results_of_one_thread() {
    frame_->set_threads(true);
    std::vector<View> results;
    results.reserve(graph_.results.size());
    for (const Ref& result : graph_.results) results.push_back(frame_->locate(result));
    return results;
  }

 private:
  // The rule checks the new numbers.
  void load_variables(const Step& step, Call& call) const {
    for (const Variable& variable : step.variables)
      load_variable(frame_->locate(variable.ref), call.params.slots[variable.slot]);
    const Dims strides = call.result.strides;
    std::vector<Array> later_results;  // The frame points into these.
    call.later_results.swap(later_results);
    describe(call);
    call.later_results.swap(later_results);
    call.result.strides = strides;
  }

  void run_with_follower(size_t number) const {
    const Step& product = graph_.steps[number];
    const Follower follower(*program_.bindings_[number + 1].chain, frame_->items[number + 1].views,
                            follower_cols(product));
    (is_convolution(product) ? run_convolution : run_linear)(*frame_->items[number].call,
                                                             &follower);
  }

  // With enough blocks each has one thread, and otherwise each has them all.
  static void run_blocks(const Blocks& blocks, const Binding& binding, const Frame::Item& item) {
    const int threads = item.context->threads;
    const bool is_alone = blocks.count >= 4 * int64_t{threads};
    parallel_for(is_alone ? threads : 1, blocks.count, [&](int64_t block, int) {
      SmallVector<View, kMostBlockArguments> parts;
      for (size_t i = 0; i < item.views.size(); ++i)
        parts.push_back(blocks.part(item.views[i], i, block));
      const Program& program =
          *(block + 1 == blocks.count ? binding.blocks.back() : binding.blocks[0]);
      if (!program.run(parts, is_alone))
        fail(FERRULE_INTERNAL_ERROR, "the tensors of a block share memory");
    });
  }

  bool run_other(size_t number) {
    const Step& step = graph_.steps[number];
    const Binding& binding = program_.bindings_[number];
    if (step.kind == Step::Kind::kGuard)
      return have_equal_elements(frame_->locate(step.inputs[0]), frame_->locate(step.inputs[1]));
    if (step.kind == Step::Kind::kChain) {
      if (!step.follows || !frame_->items[number - 1].has_follower)
        binding.chain->run(*frame_->items[number].context, frame_->items[number].views);
      return true;
    }
    if (step.kind == Step::Kind::kBlocks) {
      run_blocks(*step.blocks, binding, frame_->items[number]);
      return true;
    }
    if (step.kind == Step::Kind::kEdges) {
      step.loop->run(*frame_->items[number].context, frame_->items[number].views, binding.blocks);
      return true;
    }
    const Locate locate = [this](const Ref& ref) { return frame_->locate(ref); };
    const auto make_plan = [&] {
      Call planned(*step.op, *step.context);
      describe_step(step, locate, planned);
      return std::make_unique<Plan>(planned, binding.constant_inputs);
    };
    const bool is_planned =
        program_.use_ == Use::kKept && step.variables.empty() && step.op->info.output_count > 0;
    const Plan* plan = is_planned ? binding.plan.get(make_plan).get() : nullptr;
    Call call(*step.op, *step.context);
    describe_step(step, locate, call);
    dispatch_step(step, locate, call, plan);
    return true;
  }

  // The copy is as well aligned as the source, up to the widest dtype.
  std::byte* copy_bytes(std::byte* source, int64_t count, Device device) {
    const auto lead = static_cast<int64_t>(reinterpret_cast<uintptr_t>(source) % sizeof(double));
    const View copy = copies_.emplace_back(Array::dense(DType::kUint8, {lead + count}, device))
                          .slice(0, lead, count);
    View from = copy;
    from.data = source;
    apply_into(copy, with_own_kernels(resolve_context(nullptr)), id::kCopy, {from});
    return copy.as<std::byte>();
  }

  const Program& program_;
  const Graph& graph_;
  Spares<Frame>::Lease lease_;
  std::unique_ptr<Frame>& frame_;
  std::vector<Array> copies_;
};

Program::Program(Graph graph, const Context& context, Use use, PackedConstants& packed)
    : Program(optimised(std::move(graph), context, use, packed), use, packed) {}

Program::Program(Graph graph, Use use, PackedConstants& packed)
    : use_(use), graph_(std::move(graph)), placement_(graph_), bindings_(graph_.steps.size()) {
  std::vector<bool> is_written(graph_.values.size());
  bool writes = false;
  for (size_t number = 0; number < bindings_.size(); ++number) {
    const Step& step = graph_.steps[number];
    bind(step, bindings_[number], packed);
    if (step.kind == Step::Kind::kGuard) guarded_steps_ = number + 1;
    if (step.context->reported && !step.outputs.empty())
      reported_step_ = backend_of(number) ? number : SIZE_MAX;
    for (const Output& output : step.outputs) is_written[output.ref.value()] = true;
    writes |= graph_.writes_external(step);
  }
  std::vector<std::byte*> addresses;
  for (uint32_t value = 0; writes && value < graph_.values.size(); ++value) {
    addresses.push_back(graph_.values[value].data);
    if (graph_.values[value].is_external() && graph_.values[value].count > 0)
      externals_.emplace_back(value, is_written[value]);
  }
  find_overlaps(addresses, overlaps_);
}

Program::~Program() = default;

View Program::before_run(const Ref& ref) const {
  return ref.value() == 0 || graph_[ref].origin == Origin::kConstant ? graph_.located(ref)
                                                                     : View(ref);
}

bool Program::can_write_directly(const Step& step, const Kernel& kernel) const {
  if (step.op->info.output_count == 0) return true;
  const Ref& out = step.outputs[0].ref;
  return takes_result(kernel, out) && std::ranges::all_of(step.inputs, [&](const Ref& input) {
           if (input.value() != out.value()) return !graph_.may_alias(input.value(), out.value());
           return !addresses(input).meets(addresses(out)) ||
                  (step.op->may_overwrite(static_cast<int>(&input - step.inputs.data())) &&
                   !out.is_sparse() && input == out);
         });
}

void Program::bind(const Step& step, Binding& binding, PackedConstants& packed) {
  if (step.kind == Step::Kind::kChain) binding.chain = bind_chain(step);
  for (size_t i = 0; step.blocks != nullptr && i < step.blocks->graphs.size(); ++i)
    binding.blocks.push_back(
        std::unique_ptr<const Program>(new Program(step.blocks->graphs[i], use_, packed)));
  for (size_t i = 0; step.loop != nullptr && i < step.loop->graphs.size(); ++i)
    binding.blocks.push_back(std::make_unique<const Program>(step.loop->graphs[i], *step.context,
                                                             Use::kOnEdges, packed));
  if (step.kind != Step::Kind::kOp) return;
  for (size_t i = 0; use_ == Use::kKept && i < std::min<size_t>(step.inputs.size(), 32); ++i) {
    const bool is_updated = step.op->input_has(static_cast<int>(i), FERRULE_ARGUMENT_UPDATED);
    // Packing a broadcast would spread it out.
    const Ref& input = step.inputs[i];
    if (graph_[input].origin == Origin::kConstant && !is_updated &&
        input.distinct().size() == input.size())
      binding.constant_inputs |= uint32_t{1} << i;
  }
  Call call(*step.op, *step.context);
  describe_step(step, [&](const Ref& ref) { return before_run(ref); }, call);
  std::optional<Choice> choice = choose_unseen(call);
  if (!choice || !can_write_directly(step, *choice->kernel)) return;
  if (!step.variables.empty() &&
      (choice->kernel->prepare != nullptr || choice->kernel->decline != nullptr))
    return;
  if (call.awaits_pattern && choice->backend != Backend::kReference) {
    call.state = step.native_state;
  } else if (choice->kernel->prepare != nullptr && !call.awaits_pattern) {
    call.constant_inputs = binding.constant_inputs;
    packed.prepare(call, *choice->kernel);
  }
  binding.state = call.state;
  binding.choice = std::move(choice);
}

std::optional<Backend> Program::backend_of(size_t step) const {
  if (bindings_[step].choice) return bindings_[step].choice->backend;
  if (bindings_[step].chain == nullptr && bindings_[step].blocks.empty()) return std::nullopt;
  return impl::backend_of(graph_.steps[step].outputs[0].ref.device.type).value_or(Backend::kNative);
}

// Each pair of the caller's buffers that meet, where one is written, with the distance between
// them.
void Program::find_overlaps(const std::vector<std::byte*>& addresses, Overlaps& found) const {
  found.clear();
  if (externals_.empty()) return;
  std::vector<std::pair<uintptr_t, size_t>> starts;
  starts.reserve(externals_.size());
  for (const auto& [value, is_written] : externals_)
    starts.emplace_back(reinterpret_cast<uintptr_t>(addresses[value]), starts.size());
  std::ranges::sort(starts);
  for (auto low = starts.begin(); low != starts.end(); ++low) {
    const auto& [value, is_written] = externals_[low->second];
    const auto bytes = static_cast<uintptr_t>(graph_.values[value].bytes());
    for (auto high = low + 1; high != starts.end() && high->first - low->first < bytes; ++high) {
      const auto& [other, other_is_written] = externals_[high->second];
      if (is_written || other_is_written)
        found.push_back({value, other, static_cast<int64_t>(high->first - low->first)});
    }
  }
  std::ranges::sort(found);
}

std::optional<std::vector<Array>> Program::run(std::span<const View> arguments,
                                               bool is_alone) const {
  Run run(*this, arguments);
  if (!run.start()) return std::nullopt;
  return run.finish(is_alone);
}

void Program::repeat(std::span<const View> arguments, int64_t count,
                     const std::function<void(int64_t)>& fill,
                     const std::function<void(int64_t, std::span<const View>)>& use) const {
  Run run(*this, arguments);
  run.start();
  const std::vector<View> results = run.results_of_one_thread();
  for (int64_t number = 0; number < count; ++number) {
    fill(number);
    run.run_steps(0, graph_.steps.size());
    use(number, results);
  }
}

bool Program::holds_for(std::span<const View> arguments) const {
  return Run(*this, arguments).start();
}

std::vector<double> Program::time(std::span<const View> arguments) const {
  constexpr int kRuns = 5;
  using Clock = std::chrono::steady_clock;
  std::vector<double> seconds(graph_.steps.size(), HUGE_VAL);
  for (int turn = 0; turn < kRuns; ++turn) {
    Run run(*this, arguments);
    run.start(true);
    for (size_t number = 0; number < seconds.size(); ++number) {
      const Clock::time_point start = Clock::now();
      run.run_steps(number, number + 1);
      const std::vector<Output>& outputs = graph_.steps[number].outputs;
      if (!outputs.empty() && !outputs[0].ref.device.is_host()) synchronize(outputs[0].ref.device);
      seconds[number] =
          std::min(seconds[number], std::chrono::duration<double>(Clock::now() - start).count());
    }
  }
  return seconds;
}

}  // namespace ferrule::impl::program
