// A function's calls, taken down as a graph while none of them runs.
//
// The function and the gradient rules hold views with symbols. A symbol stands for a buffer as they
// see it, and points to the value that is in it now, so a write gives the symbol a new value and
// leaves the old one to the steps that have read it.
#pragma once

#include <atomic>
#include <map>
#include <tuple>
#include <unordered_map>

#include "core/recorder.h"
#include "program/captures.h"
#include "program/graph.h"

namespace ferrule::impl::program {

class Recording final : public Recorder {
 public:
  // While it lives, and until close(), it is this thread's current one.
  explicit Recording(const Context& context);
  ~Recording();

  // Or null.
  static Recording* current() {
    return alive_.load(std::memory_order_relaxed) == 0 ? nullptr : of_this_thread();
  }

  void record(Call& call, const View* out) override { record(call, out, false); }
  View reserve(const View& described) override;
  View constant(const View& real) override;
  Array fix(const Context& context, const View& recorded) override;

  // The same for a call that the function itself makes.
  void record(Call& call, const View* out, bool is_users);
  // Takes down the `steps` of its rule in its place.
  void record_steps(Call& call, const View* out);
  // Gives a described call that awaits a pattern that pattern.
  void find_pattern(Call& call);

  // Adds an argument of the graph, or one that is constant and that `owner` keeps.
  View argument(const View& real);
  View constant_argument(const View& copy, std::shared_ptr<const void> owner);
  // Real memory that the function uses. Each replay reads it anew if `captures` keeps the buffer
  // that starts there. Otherwise it is copied.
  View capture(const View& real, const void* buffer);
  // Makes the number a param, which stays variable if it can.
  void set_param(const Where& where, const View& number, bool may_vary, Param& param);
  // Whether a step has written to some of this real memory.
  bool has_written(const View& real) const;

  // The value that a symbol has now, and a new symbol for a value.
  Ref resolve(const View& view);
  View expose(const Ref& ref, bool is_read_only = false);
  // A copy whose value is new, so that a derivative can tell it from all other uses of the source.
  Ref distinguish(const View& view);
  // Adds the steps of another graph, with these for its arguments, and returns its results.
  std::vector<View> append(const Graph& other, std::span<const View> arguments);

  // While one lives, steps keep the values that they read of the caller's memory, should a later
  // step overwrite those before the derivative is taken.
  class Differentiable {
   public:
    explicit Differentiable(Recording& recording) : recording_(recording) { ++recording_.depth_; }
    Differentiable(const Differentiable&) = delete;
    Differentiable& operator=(const Differentiable&) = delete;
    ~Differentiable() { --recording_.depth_; }

   private:
    Recording& recording_;
  };
  // What the step's input was when it ran.
  const Ref& input_as_read(size_t step, size_t input) const;

  // The C ABI's name for a symbol, which no other recording has, and the reverse; 0 if it is not
  // ours.
  void* token_of(uint32_t symbol);
  uint32_t symbol_of(const void* token) const;
  const Value& value_of(uint32_t symbol) const { return graph_.values[symbols_[symbol].value]; }

  const Graph& graph() const { return graph_; }
  // For the copies and sums between the steps.
  const Context& context() const { return context_; }
  Captures& captures() { return captures_; }
  // Different for each recording in the process.
  uint64_t serial() const { return serial_; }

  // Ends the recording, and hands over its graph.
  Graph close(std::span<const View> results);

 private:
  static Recording* of_this_thread();

  // On all threads. It spares each plain call a thread-local lookup.
  static inline std::atomic<int> alive_ = 0;

  struct Symbol {
    uint32_t value = 0;
    bool is_read_only = false;
    void* token = nullptr;
  };

  // For each value.
  struct History {
    size_t producer = SIZE_MAX;
    bool is_written = false;     // Of the caller's memory.
    bool follows_write = false;  // It depends on what a step has written there.
  };

  Ref external(Origin origin, const View& real);
  Ref owned(const View& copy, std::shared_ptr<const void> owner);
  void refuse_constant(const Where& where, const View& written) const;
  Output output_for(const Where& where, const View& out, bool reads_it);
  void check_updates(const Call& call);
  void record_as_constants(Call& call, const View* out);
  void save_inputs_from(uint32_t written);
  void find_locals();
  void push(Step step);
  std::shared_ptr<const Context> shared(const Context& context);
  History& history(uint32_t value);
  bool follows_write(uint32_t value);
  View evaluate(const Where& where, const Ref& ref);
  Ref fixed(const Where& where, const Ref& ref);

  uint64_t serial_;
  Context context_;
  Graph graph_;
  std::vector<Symbol> symbols_ = {Symbol()};
  std::vector<History> histories_;
  std::vector<uint32_t> written_;
  std::vector<std::shared_ptr<const Context>> contexts_;
  std::unordered_map<const void*, uint32_t> symbols_by_token_;
  std::map<std::pair<DType, uint64_t>, uint32_t> numbers_;
  std::map<std::tuple<const void*, int64_t, DType>, uint32_t> captured_;
  Captures captures_;
  int depth_ = 0;
  using Place = std::pair<size_t, size_t>;  // A step, and one of its inputs.
  std::vector<Place> external_reads_;
  std::map<Place, Ref> saved_inputs_;
};

}  // namespace ferrule::impl::program
