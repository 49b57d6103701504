// The edges are taken in the order of the nodes that they are scattered to, so a node's total is
// finished in L1, in float64, and no thread reads what another has just written. They are cut into
// parts by their number alone, and what the parts share is added in their order, so the threads
// change no bit. Workspace: the grouped indices, a block for each thread, and a few totals a part.
#include "program/edge_loop.h"

#include "core/threads.h"
#include "generated/movement.h"
#include "native/graphs/walk.h"
#include "native/movement/combiners.h"
#include "native/movement/copy.h"
#include "program/program.h"

namespace ferrule::impl::program {
namespace {

constexpr int64_t kMostParts = 64;
constexpr int64_t kFewestBlocksOfPart = 8;

using Kind = EdgeLoop::Sink::Kind;

// Of a tensor whose slices along the first axis have no gaps.
ByteRows rows_of(const View& all) {
  const int64_t item = item_bytes(all.dtype);
  return {all.as<char>(), all.strides[0] * item, all.size() / all.shape[0] * item};
}

// The output of one scatter_add. A node belongs to the part in which its edges start.
class NodeTotals {
 public:
  NodeTotals(const Context& context, const Grouping& grouping, const View& start, const View& out,
             int64_t parts)
      : grouping_(grouping),
        out_(out),
        width_(out.size() / out.shape[0]),
        start_(as_rows(context, start.strides[0] == 0 ? start.slice(0, 0, 1) : start)),
        add_(combiner_for(context.isa, Combination::kSum, out.dtype)),
        open_(static_cast<int>(parts), 2 * width_, 0),
        cursors_(static_cast<int>(parts), 1) {
    if (start_.shape[0] == 1) start_.strides[0] = 0;
  }

  void begin(int part, int64_t position) const {
    const int32_t* starts = grouping_.starts.data();
    const int64_t node = std::lower_bound(starts, starts + grouping_.nodes(), position) - starts;
    *cursors_[part] = {node, node, position};
  }

  void add(int part, const View& rows) const {
    with_float_type(out_.dtype, [&]<class T>(T) {
      Cursor at = *cursors_[part];
      for (int64_t row = 0; row < rows.shape[0]; ++row, ++at.position) {
        open_nodes<T>(part, at);
        add_(at.next == at.first ? lead(part) : last(part), rows.as<T>() + row * width_, width_);
      }
      *cursors_[part] = at;
    });
  }

  // After all parts.
  void finish(int parts) const {
    with_float_type(out_.dtype, [&]<class T>(T) {
      open_nodes<T>(parts - 1, *cursors_[parts - 1]);
      for (int part = 0; part < parts; ++part) {
        const Cursor& at = *cursors_[part];
        if (at.next == at.first) continue;
        for (int later = part + 1; later < parts && cursors_[later]->first == at.next; ++later) {
          for (int64_t j = 0; j < width_; ++j) last(part)[j] += lead(later)[j];
        }
        std::copy_n(last(part), width_, out_.as<T>() + (at.next - 1) * width_);
      }
    });
  }

 private:
  struct Cursor {
    int64_t first;  // The part's first node,
    int64_t next;   // and the one after its open node.
    int64_t position;
  };

  // The sum for an earlier part's node, and that for the open node.
  double* lead(int part) const { return open_[part]; }
  double* last(int part) const { return open_[part] + width_; }

  template <class T>
  void open_nodes(int part, Cursor& at) const {
    for (; at.next < grouping_.nodes() && grouping_.starts[at.next] <= at.position; ++at.next) {
      if (at.next > at.first)
        std::copy_n(last(part), width_, out_.as<T>() + (at.next - 1) * width_);
      std::copy_n(start_.as<T>() + at.next * start_.strides[0], width_, last(part));
    }
  }

  const Grouping& grouping_;
  View out_;
  int64_t width_;
  Array start_;
  Combiner add_;
  WorkerBuffers<double> open_;
  WorkerBuffers<Cursor> cursors_;
};

class Looping {
 public:
  Looping(const EdgeLoop& loop, const Context& context, std::span<const View> views)
      : loop_(loop),
        context_(context),
        alone_(with_own_kernels(context)),
        views_(views),
        outputs_(views.last(loop.sinks.size())),
        parts_(static_cast<int>(
            std::clamp<int64_t>(loop.edges / loop.rows / kFewestBlocksOfPart, 1, kMostParts))),
        totals_(outputs_.size()),
        sums_(outputs_.size()) {
    alone_.threads = 1;
    if (loop.indices) group(views[*loop.indices]);
    for (size_t i = 0; i < outputs_.size(); ++i) {
      const EdgeLoop::Sink& sink = loop.sinks[i];
      if (sink.kind == Kind::kScattered)
        totals_[i].emplace(context, *grouping_, views[sink.start], outputs_[i], parts_);
      if (sink.kind == Kind::kSummed) sums_[i].emplace(parts_, outputs_[i].size(), 0);
    }
  }

  void run(std::span<const std::unique_ptr<const Program>> programs) const {
    const int64_t whole = loop_.edges / loop_.rows;
    parallel_for(context_.threads, parts_, [&](int64_t number, int) {
      const int part = static_cast<int>(number);
      const int64_t first = part_start(whole, parts_, part);
      for (const auto& totals : totals_) {
        if (totals) totals->begin(part, first * loop_.rows);
      }
      run_blocks(*programs[0], part, first, part_start(whole, parts_, part + 1), loop_.rows);
      if (part + 1 == parts_ && programs.size() > 1)
        run_blocks(*programs[1], part, whole, whole + 1, loop_.edges % loop_.rows);
    });
    for (size_t i = 0; i < outputs_.size(); ++i) {
      if (totals_[i]) totals_[i]->finish(parts_);
      if (sums_[i]) add_parts(*sums_[i], outputs_[i]);
    }
  }

 private:
  // An earlier step has checked the indices.
  void group(const View& indices) {
    const Buffer<int32_t> nodes(loop_.edges);
    with_index_type(indices.dtype == DType::kInt64, [&]<class Index>(Index) {
      polled_for(0, loop_.edges, 1,
                 [to = nodes.data(), from = indices.as<Index>(), step = indices.strides[0],
                  count = loop_.nodes](int64_t e) {
                   to[e] = static_cast<int32_t>(from[e * step] + (from[e * step] < 0 ? count : 0));
                 });
    });
    const View list = View::row_major(nodes.data(), DType::kInt32, {loop_.edges});
    graph_ = graph_of(context_, {list, loop_.edges, loop_.nodes}, {"scatter_add", "indices"});
    grouping_ = &graph_->by(context_, End::kTarget);
  }

  void run_blocks(const Program& program, int part, int64_t block, int64_t end,
                  int64_t rows) const {
    std::vector<View> arguments(views_.begin(), views_.begin() + std::ssize(loop_.is_divided));
    std::vector<Array> copies;
    for (size_t i = 0; i < arguments.size(); ++i) {
      if (!loop_.is_divided[i]) continue;
      const View own = EdgeLoop::copy_of_rows(views_[i], rows);
      const Array& copy = copies.emplace_back(Array::dense(own.dtype, own.distinct().shape));
      (arguments[i] = own).data = copy.data;
    }
    const auto fill = [&](int64_t number) {
      poll(kCyclesPerPoll / 16);
      for (size_t i = 0; i < arguments.size(); ++i) {
        if (loop_.is_divided[i]) gather(views_[i], (block + number) * loop_.rows, arguments[i]);
      }
    };
    program.repeat(
        arguments, end - block, fill, [&](int64_t number, std::span<const View> results) {
          for (size_t i = 0; i < outputs_.size(); ++i)
            hand_on(i, results[loop_.sinks[i].result], part, (block + number) * loop_.rows);
        });
  }

  void gather(const View& given, int64_t first, const View& copy) const {
    const View own = copy.distinct();
    View all = given;
    std::copy(own.shape.begin() + 1, own.shape.end(), all.shape.begin() + 1);
    if (grouping_ == nullptr) return copy_view(alone_, all.slice(0, first, own.shape[0]), own);
    if (all.axes(1, all.rank()).is_contiguous()) {
      const ByteRows rows = rows_of(all);
      return gather_rows(&grouping_->edges[first], own.shape[0], rows, own.data, rows.length);
    }
    const View edges = View::row_major(&grouping_->edges[first], DType::kInt32, {own.shape[0]});
    apply_into(own, alone_, id::kTake, {all, edges}, TakeParams{0});
  }

  void hand_on(size_t sink, const View& result, int part, int64_t first) const {
    const View& out = outputs_[sink];
    if (totals_[sink]) return totals_[sink]->add(part, contiguous(alone_, result));
    if (sums_[sink]) {
      return combiner_for(context_.isa, Combination::kSum, result.dtype)(
          (*sums_[sink])[part], contiguous(alone_, result).data, result.size());
    }
    // The block's rows lie as the output's do.
    const ByteRows rows = rows_of(out);
    if (grouping_ == nullptr) {
      std::copy_n(result.as<char>(), result.shape[0] * rows.length,
                  rows.data + first * rows.length);
    } else {
      scatter_rows(&grouping_->edges[first], result.shape[0], result.data, rows.length, rows);
    }
  }

  void add_parts(const WorkerBuffers<double>& sums, const View& out) const {
    for (int part = 1; part < parts_; ++part)
      combiner_for(context_.isa, Combination::kSum, DType::kFloat64)(sums[0], sums[part],
                                                                     out.size());
    copy_view(alone_, View::row_major(sums[0], DType::kFloat64, out.shape), out);
  }

  const EdgeLoop& loop_;
  const Context& context_;
  Context alone_;
  std::span<const View> views_;
  std::span<const View> outputs_;
  int parts_;
  std::shared_ptr<const GroupedGraph> graph_;
  const Grouping* grouping_ = nullptr;  // Without one, the edges keep their order.
  std::vector<std::optional<NodeTotals>> totals_;
  std::vector<std::optional<WorkerBuffers<double>>> sums_;  // For each part.
};

}  // namespace

View EdgeLoop::copy_of_rows(const View& all, int64_t rows) {
  Dims distinct = all.distinct().shape;
  Dims shape = all.shape;
  distinct[0] = shape[0] = rows;
  return View::row_major(nullptr, all.dtype, distinct).broadcast_to(shape);
}

void EdgeLoop::run(const Context& context, std::span<const View> views,
                   std::span<const std::unique_ptr<const Program>> programs) const {
  Looping(*this, context, views).run(programs);
}

}  // namespace ferrule::impl::program
