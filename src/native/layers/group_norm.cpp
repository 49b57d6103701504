// group_norm and its gradient pass over each group twice while it is in the cache: for the moments
// of its channels, and to map them. Channels-last images go a whole item at a time, in blocks of
// pixels. Workspace: the moments of each block's channels.
#include "core/threads.h"
#include "generated/norms.h"
#include "native/layers/layout.h"
#include "native/layers/moments.h"

namespace ferrule::impl {
namespace {

constexpr int64_t kBlockPixels = 512;
constexpr int64_t kLongestLine = 8192;

template <class T>
class Groups {
 public:
  explicit Groups(const Call& call)
      : call_(call),
        context_(call.context),
        kernels_(norm_kernels<T>(context_.isa)),
        extremes_(call),
        is_last_(is_channels_last(call.inputs[0]) || call.inputs[0].rank() == 2),
        x_(in_order(context_, call.inputs[0], is_last_)),
        g_(call.op.internal ? in_order(context_, call.inputs[2], is_last_) : Array()),
        out_(call.result, is_last_),
        groups_(norm_groups(call)),
        channels_(x_.shape[1]),
        pixels_(x_.axes(2, x_.rank()).size()),
        weight_(vector_or(context_, call.inputs[1], x_.dtype, channels_, 1)),
        bias_(vector_or(context_, call.op.internal ? View::absent() : call.inputs[2], x_.dtype,
                        channels_, 0)),
        moments_(x_.shape[0] * channels_),
        maps_(4 * moments_.size()) {}

  void run() {
    const Threads threads =
        threads_for(context_, static_cast<double>(x_.size() + 60 * moments_.size()) / 2);
    const int64_t items = x_.shape[0];
    if (!is_last_) {
      parallel_for(threads, items * groups_, [&](int64_t set, int) { run_lines(set); });
    } else if (items >= 2 * int64_t{threads}) {
      parallel_for(threads, items, [&](int64_t item, int) { run_columns(item, 1); });
    } else {
      for (int64_t item = 0; item < items; ++item) run_columns(item, threads);
    }
    out_.deliver(context_);
    for (int64_t c = 0; call_.op.internal && c < channels_; ++c) {
      double by_weight = 0;
      double by_bias = 0;
      for (int64_t at = c; at < moments_.size(); at += channels_) {
        by_weight += moments_[at].products;
        by_bias += moments_[at].cotangents;
      }
      call_.later_results[0].as<T>()[c] = static_cast<T>(by_weight);
      call_.later_results[1].as<T>()[c] = static_cast<T>(by_bias);
    }
    extremes_.finish();
  }

 private:
  const T* cotangent(int64_t at) const { return g_.data == nullptr ? nullptr : g_.as<T>() + at; }
  Affine<T*> maps_from(int64_t line) const {
    const int64_t size = moments_.size();
    return {&maps_[line], &maps_[size + line], &maps_[2 * size + line], &maps_[3 * size + line]};
  }

  // From the moments of a group's channels, which become their terms of the parameters' gradients.
  void find_maps(int64_t set) {
    const int64_t count = channels_ / groups_;
    Moments* const own = &moments_[set * count];
    const T* weight = weight_.as<T>() + set % groups_ * count;
    const T* bias = bias_.as<T>() + set % groups_ * count;
    Moments all;
    for (int64_t c = 0; c < count; ++c)
      all.merge({own[c].count, own[c].mean, own[c].squares, own[c].cotangents * weight[c],
                 own[c].products * weight[c]});
    const double inverse = 1 / std::sqrt(all.squares / all.count + norm_eps(call_));
    const Affine<T> shared = gradient_affine<T>(all, inverse, 1, true);
    const bool is_in_range = has_squares_in_range<T>(all, norm_eps(call_)) &&
                             (!call_.op.internal || has_slope_in_range(all, shared));
    const bool is_left_out = !is_in_range && extremes_.take(set);
    const Affine<T*> maps = maps_from(set * count);
    for (int64_t c = 0; c < count; ++c) {
      const Affine<T> map =
          call_.op.internal ? shared : rounded_affine<T>(all.mean, weight[c] * inverse, bias[c], 0);
      maps.centre[c] = map.centre;
      maps.slope[c] = map.slope;
      maps.offset[c] = map.offset;
      maps.gain[c] = static_cast<T>(weight[c] * inverse);
      own[c].products = (own[c].products + (own[c].mean - all.mean) * own[c].cotangents) * inverse;
      if (is_left_out) own[c] = {};
    }
  }

  void run_lines(int64_t set) {
    const int64_t first = set * (channels_ / groups_);
    const auto each_piece = [&](const auto& body) {
      for (int64_t line = first; line < first + channels_ / groups_; ++line) {
        for (int64_t i = 0; i < pixels_; i += kLongestLine) {
          if (i > 0) poll(kLongestLine);
          body(line, line * pixels_ + i, std::min(kLongestLine, pixels_ - i));
        }
      }
    };
    std::fill_n(&moments_[first], channels_ / groups_, Moments());
    each_piece([&](int64_t line, int64_t at, int64_t size) {
      moments_[line].merge(kernels_.of_line(x_.as<T>() + at, cotangent(at), size));
    });
    find_maps(set);
    each_piece([&](int64_t line, int64_t at, int64_t size) {
      const Affine<T*> map = maps_from(line);
      kernels_.map_line(x_.as<T>() + at, cotangent(at), size,
                        {*map.centre, *map.slope, *map.offset, *map.gain},
                        out_.template as<T>() + at);
    });
  }

  void run_columns(int64_t item, Threads threads) {
    const int64_t height = equal_block(pixels_, kBlockPixels);
    const int64_t blocks = divide_up(pixels_, height);
    const auto start = [&](int64_t block) { return (item * pixels_ + block * height) * channels_; };
    const auto rows_of = [&](int64_t block) {
      return Matrix<const T>::row_major(x_.as<T>() + start(block),
                                        std::min(height, pixels_ - block * height), channels_);
    };
    const Buffer<Moments> parts(blocks * channels_);
    parallel_for(threads, blocks, [&](int64_t block, int) {
      const Matrix<const T> rows = rows_of(block);
      for (int64_t c = 0; c < channels_; c += kMostMomentColumns)
        kernels_.of_columns(
            rows.block(0, c, rows.rows, std::min(kMostMomentColumns, channels_ - c)),
            cotangent(start(block) + c), &parts[block * channels_ + c]);
    });
    Moments* const own = &moments_[item * channels_];
    std::copy_n(parts.data(), channels_, own);
    for (int64_t at = channels_; at < parts.size(); at += channels_) {
      for (int64_t c = 0; c < channels_; ++c) own[c].merge(parts[at + c]);
    }
    for (int64_t group = 0; group < groups_; ++group) find_maps(item * groups_ + group);
    const Affine<T*> maps = maps_from(item * channels_);
    parallel_for(threads, blocks, [&](int64_t block, int) {
      kernels_.map_columns(rows_of(block), cotangent(start(block)),
                           {maps.centre, maps.slope, maps.offset, maps.gain},
                           out_.template as<T>() + start(block), false);
    });
  }

  const Call& call_;
  const Context& context_;
  const NormKernels<T>& kernels_;
  ExtremeSets extremes_;
  bool is_last_;
  Array x_;
  Array g_;
  OrderedResult out_;
  int64_t groups_;
  int64_t channels_;
  int64_t pixels_;
  Array weight_;
  Array bias_;
  Buffer<Moments> moments_;  // For each item and channel.
  Buffer<T> maps_;
};

void run(const Call& call) {
  if (call.result.size() == 0) return ops::group_norm.reference.run(call);
  with_float_type(call.result.dtype, [&]<class T>(T) { Groups<T>(call).run(); });
}

}  // namespace

const Kernel native::group_norm = {.run = run, .any_result_strides = true};
const Kernel native::group_norm_gradient = {.run = run, .any_result_strides = true};

}  // namespace ferrule::impl
