// What the rules and the kernels of concatenate, pad, roll, tril and triu share.
#pragma once

#include "core/call.h"

namespace ferrule::impl {

constexpr Kernel moving_kernel(void (*run)(const Call&)) {
  return {.run = run, .any_result_strides = true, .takes_halves = true};
}

// Where the inputs of concatenate lie in a tensor of its result's shape.
struct Joint {
  explicit Joint(const Description& call);

  // How far an input reaches along the axis.
  int64_t length(const View& input) const { return flattens ? input.size() : input.shape[axis]; }
  // The part of `whole` that holds an input, with that input's shape.
  View part(const View& whole, const View& input, int64_t start) const;

  bool flattens;
  int axis;
};

// The widths of pad, and where the padding comes from.
class Padding {
 public:
  explicit Padding(const Description& call);

  bool is_constant() const { return mode_ == "constant"; }
  // The part of a tensor of the result's shape that is not padding along the axes from `first` on.
  View inside(View whole, int first = 0) const;
  // The slice of the input that a slice of the result repeats, or -1 for the constant.
  int64_t source(int axis, int64_t position) const;

  // Calls body(part, source) for the stretches of padding along one axis, where those before it are
  // padded and those after it are not yet. Both are views of `whole`; the source of a constant is
  // absent, and that of an edge is one slice.
  template <class Body>
  void for_each_border(const View& whole, int axis, const Body& body) const {
    const View slab = inside(whole, axis + 1);
    const int64_t end = before[axis] + shape_[axis];
    for (auto [at, stop] :
         {std::pair(int64_t{0}, before[axis]), std::pair(end, whole.shape[axis])}) {
      while (at < stop) {
        const auto [count, from] = stretch(slab, axis, at, stop);
        body(slab.slice(axis, at, count), from);
        at += count;
      }
    }
  }

  Dims before;
  Dims after;
  double constant;

 private:
  std::pair<int64_t, View> stretch(const View& slab, int axis, int64_t at, int64_t stop) const;

  Dims shape_;
  std::string_view mode_;
};

// Otherwise roll works on the flattened tensor.
bool rolls_axes(const Description& call);
// How far roll moves elements along each axis, in [0, extent); without `axis`, along the one of the
// flattened tensor.
Dims roll_shifts(const Description& call);

// The columns of a row that tril or triu keeps.
struct Triangle {
  explicit Triangle(const Call& call);

  std::pair<int64_t, int64_t> kept(int64_t row) const {
    if (is_lower) return {0, std::clamp<int64_t>(row + k + 1, 0, cols)};
    return {std::clamp<int64_t>(row + k, 0, cols), cols};
  }

  bool is_lower;
  int64_t rows;
  int64_t cols;
  int64_t k;
};

}  // namespace ferrule::impl
