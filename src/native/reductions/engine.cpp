#include "native/reductions/engine.h"

#include <cstdlib>
#include <cstring>

#include "core/threads.h"
#include "native/movement/movers.h"

namespace ferrule::impl {
namespace {

constexpr int64_t kBufferBytes = 16384;
// Shorter runs are better transposed than read where they lie.
constexpr int64_t kShortestAlong = 16;
constexpr int64_t kShortestAcross = 8;
// The hardware prefetches this many rows of a wide block at a time.
constexpr int64_t kStreamedRows = 16;
// With few strips, long reductions are cut into segments for the threads to share: kTasks in all,
// of at least kLeastTask elements.
constexpr int64_t kTasks = 32;
constexpr int64_t kLeastTask = 16384;
// Totals take in this many blocks and are then added to others, which keeps long sums accurate.
constexpr int64_t kBlocksInGroup = 256;

// Room for the totals or the centres of a strip.
struct alignas(64) Slots {
  std::byte bytes[kWidestStrip * 8];
};

struct Axis {
  int64_t extent;
  int64_t stride;
  int64_t result_stride;
};

struct Axes : SmallVector<Axis, FERRULE_MAX_RANK> {
  // Leaves at least one axis.
  void simplify(bool may_reorder) {
    for (int sorted = 1; may_reorder && sorted < size(); ++sorted) {
      // Axes that repeat one element go outermost.
      const auto key = [&](int i) {
        return static_cast<uint64_t>(std::abs((*this)[i].stride)) - 1;
      };
      for (int i = sorted; i > 0 && key(i) > key(i - 1); --i) std::swap((*this)[i], (*this)[i - 1]);
    }
    for (int i = size(); i-- > 1;) {
      Axis& inner = (*this)[i];
      const Axis& outer = (*this)[i - 1];
      if (outer.stride != inner.stride * inner.extent ||
          outer.result_stride != inner.result_stride * inner.extent)
        continue;
      inner.extent *= outer.extent;
      erase(i - 1);
    }
    if (empty()) push_back({1, 0, 0});
  }

  // Of a row along the last axis, by its number.
  int64_t row_offset(int64_t row, int64_t Axis::* stride) const {
    int64_t offset = 0;
    for (int i = size() - 2; i > 0; row /= (*this)[i--].extent)
      offset += row % (*this)[i].extent * (*this)[i].*stride;
    return offset + row * (*this)[0].*stride;
  }
};

class ReductionLoop {
 public:
  ReductionLoop(const Context& context, const Method& method, const View& x, uint64_t axes,
                const View& result)
      : context_(context),
        method_(method),
        x_(x.as<char>()),
        item_bytes_(item_bytes(x.dtype)),
        result_(result.as<char>()),
        result_bytes_(item_bytes(result.dtype)),
        writer_(context.isa, result.dtype,
                (method.second != nullptr ? method.second : method.first)->total) {
    group_axes(x, axes);
    choose_blocks(x.dtype);
    if (method.second != nullptr)
      to_centres_ = converter_for(context.isa, method.first->total, method.lane);
  }

  void run() const {
    const double cycles =
        static_cast<double>(results_) *
        (2 + (method_.cycles + (is_direct_ ? 0 : 0.3)) * static_cast<double>(length_));
    const Threads threads = threads_for(context_, cycles);
    if (segments_ > 1) return run_in_segments(threads);
    parallel_ranges(threads, strips_, [&](int64_t index, int64_t end, int) {
      for (; index < end; ++index) {
        const Strip strip = strip_at(index);
        Slots totals[2];
        Slots centres;
        for (int pass = 0; pass < passes(); ++pass) {
          run_pass(pass, strip, 0, length_, &centres, &totals[pass]);
          complete(pass, strip, &totals[pass], &totals[0], &centres);
        }
      }
    });
  }

 private:
  struct Strip {
    int64_t offset;
    int64_t result_offset;
    int64_t width;
  };

  int passes() const { return method_.second != nullptr ? 2 : 1; }
  const Pass& pass_at(int pass) const { return pass == 0 ? *method_.first : *method_.second; }

  void group_axes(const View& x, uint64_t axes) {
    for (int i = x.rank(); i-- > 0;) {
      Axis axis{x.shape[i], x.strides[i], 0};
      if (axis.extent == 1) continue;
      const bool is_reduced = (axes >> i & 1) != 0;
      if (!is_reduced) axis.result_stride = results_;
      (is_reduced ? length_ : results_) *= axis.extent;
      if (axis.stride < 0 && !(is_reduced && method_.needs_order)) {
        x_ += (axis.extent - 1) * axis.stride * item_bytes_;
        result_ += (axis.extent - 1) * axis.result_stride * result_bytes_;
        axis = {axis.extent, -axis.stride, -axis.result_stride};
      }
      (is_reduced ? reduced_ : kept_).insert(0, axis);
    }
    if (length_ == 0) reduced_ = {};
    kept_.simplify(true);
    reduced_.simplify(!method_.needs_order);
  }

  void choose_blocks(DType dtype) {
    const Axis& kept = kept_.back();
    const Axis& reduced = reduced_.back();
    const bool is_kept_inner =
        kept.stride != 0 && (kept.stride < std::abs(reduced.stride) || reduced.stride == 0);
    is_across_ = is_kept_inner ? kept.extent >= kShortestAcross || reduced.extent < kShortestAlong
                               : reduced.extent < kShortestAlong && kept.extent > reduced.extent;
    is_direct_ = dtype == method_.lane &&
                 (is_across_ ? kept.stride == 1 : reduced.stride == 1 || reduced.extent == 1);
    if (!is_direct_) reader_ = Stager(context_.isa, dtype, method_.lane);
    const int64_t capacity = kBufferBytes / std::max(item_bytes_, item_bytes(method_.lane));
    int64_t widest = kWidestStrip;
    if (!is_across_ && !is_kept_inner)
      widest = std::clamp<int64_t>(capacity / reduced.extent, 1, widest);
    if (is_across_ && !is_direct_)
      widest = std::min(
          widest, capacity / std::min(reduced.extent, is_kept_inner ? 8 : kStreamedRows) / 16 * 16);
    strips_in_row_ = divide_up(kept.extent, widest);
    width_ = is_across_ && strips_in_row_ > 1 ? round_up(divide_up(kept.extent, strips_in_row_), 16)
                                              : std::min(kept.extent, widest);
    strips_in_row_ = divide_up(kept.extent, width_);
    strips_ = results_ / kept.extent * strips_in_row_;
    depth_ = capacity / width_;
    if (is_direct_) depth_ = is_across_ ? std::max(depth_, kStreamedRows) : 2 * capacity;
    if (is_across_) depth_ = std::min(depth_, kDeepestBlock);
    segment_ = length_;
    if (strips_ >= kTasks / 2 || length_ <= kLeastTask / width_) return;
    segment_ =
        round_up(std::max(kLeastTask / width_, divide_up(length_, kTasks / strips_)), depth_);
    segments_ = divide_up(length_, segment_);
  }

  Strip strip_at(int64_t index) const {
    const Axis& kept = kept_.back();
    const int64_t row = kept_.size() == 1 ? 0 : index / strips_in_row_;
    const int64_t column = (index - row * strips_in_row_) * width_;
    return {kept_.row_offset(row, &Axis::stride) + column * kept.stride,
            kept_.row_offset(row, &Axis::result_stride) + column * kept.result_stride,
            std::min(width_, kept.extent - column)};
  }

  // The totals of a strip's elements [begin, end).
  void run_pass(int index, const Strip& strip, int64_t begin, int64_t end, const Slots* centres,
                Slots* totals) const {
    const Pass& pass = pass_at(index);
    const Axis& reduced = reduced_.back();
    const int64_t kept_stride = kept_.back().stride;
    alignas(64) std::byte buffer[kBufferBytes];
    alignas(64) std::byte spare[kBufferBytes];
    Slots group;
    pass.start(totals, strip.width);
    Block block{nullptr, 0, strip.width, 0, begin, centres, totals};
    int64_t row = begin == 0 ? 0 : begin / reduced.extent;
    int64_t column = begin - row * reduced.extent;
    for (int64_t blocks = 1; block.first < end; block.first += block.length, ++blocks) {
      block.length = std::min({depth_, end - block.first, reduced.extent - column});
      char* corner =
          x_ + (strip.offset + reduced_.row_offset(row, &Axis::stride) + column * reduced.stride) *
                   item_bytes_;
      const Plane plane = is_across_ ? Plane{corner, reduced.stride, kept_stride}
                                     : Plane{corner, kept_stride, reduced.stride};
      const auto [rows, cols] =
          is_across_ ? std::pair(block.length, strip.width) : std::pair(strip.width, block.length);
      if (!is_direct_) reader_.read(plane, buffer, rows, cols, spare);
      block.x = is_direct_ ? static_cast<const void*>(corner) : buffer;
      block.stride = is_direct_ ? plane.row_stride : cols;
      (is_across_ ? pass.across : pass.along)(block);
      column += block.length;
      if (column == reduced.extent) column = 0, ++row;
      if (blocks % kBlocksInGroup != 0) continue;
      poll(method_.cycles * static_cast<double>(kBlocksInGroup * block.length * strip.width));
      if (block.totals == &group) pass.merge(totals, &group, strip.width);
      pass.start(block.totals = &group, strip.width);
    }
    if (block.totals == &group) pass.merge(totals, &group, strip.width);
  }

  // Turns a pass's totals into the centres for the next, or into results.
  void complete(int pass, const Strip& strip, Slots* totals, const Slots* first_totals,
                Slots* centres) const {
    auto* reals = reinterpret_cast<double*>(totals);
    if (const double divisor = method_.divisors[pass]; divisor != 1) {
      for (int64_t i = 0; i < strip.width; ++i) reals[i] /= divisor;
    }
    if (pass + 1 < passes()) return to_centres_(totals, centres, strip.width);
    if (method_.finish != nullptr)
      method_.finish(reals, reinterpret_cast<const double*>(first_totals), strip.width);
    const int64_t stride = strip.width == 1 ? 1 : kept_.back().result_stride;
    writer_.write(totals, {result_ + strip.result_offset * result_bytes_, 0, stride}, 1,
                  strip.width, centres);
  }

  void run_in_segments(Threads threads) const {
    const Buffer<Slots> memory(strips_ * (passes() * segments_ + 1));
    Slots* const centres = memory.data();
    Slots* const first_totals = centres + strips_;
    for (int pass = 0; pass < passes(); ++pass) {
      Slots* const totals = first_totals + pass * segments_ * strips_;
      parallel_for(threads, segments_ * strips_, [&](int64_t task, int) {
        const int64_t begin = task / strips_ * segment_;
        run_pass(pass, strip_at(task % strips_), begin, std::min(begin + segment_, length_),
                 centres + task % strips_, totals + task);
      });
      for (int64_t i = 0; i < strips_; ++i) {
        const Strip strip = strip_at(i);
        for (int64_t segment = 1; segment < segments_; ++segment)
          pass_at(pass).merge(totals + i, totals + segment * strips_ + i, strip.width);
        complete(pass, strip, totals + i, first_totals + i, centres + i);
      }
    }
  }

  const Context& context_;
  const Method& method_;
  char* x_;
  int64_t item_bytes_;
  char* result_;
  int64_t result_bytes_;
  Stager writer_;
  Stager reader_;
  Converter to_centres_ = nullptr;
  Axes kept_;
  Axes reduced_;
  int64_t results_ = 1;
  int64_t length_ = 1;  // Elements of each result.
  bool is_across_ = false;
  bool is_direct_ = false;
  int64_t width_ = 1;  // Results in a strip, and
  int64_t depth_ = 1;  // the elements of each in a block.
  int64_t strips_in_row_ = 1;
  int64_t strips_ = 1;
  int64_t segment_ = 0;
  int64_t segments_ = 1;
};

}  // namespace

void reduce(const Context& context, const Method& method, const View& x, uint64_t axes,
            const View& result) {
  ReductionLoop(context, method, x, axes, result).run();
}

}  // namespace ferrule::impl
