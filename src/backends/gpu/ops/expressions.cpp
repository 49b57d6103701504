#include "backends/gpu/ops/expressions.h"

#include <cstring>

#include "backends/gpu/ops/layouts.h"
#include "core/cast.h"

namespace ferrule::impl::gpu {
namespace {

using enum Operand::Kind;

// Nearly all calls have few axes. With more, ten operands still fit the 1024 bytes of parameters
// that OpenCL grants.
constexpr int kFewAxes = 4;
constexpr int kManyAxes = 8;
// From here on the time is the device's and not the launch's, so one axis gets a kernel of its own,
// which has no divisions and needs fewer registers.
constexpr int64_t kLargeElements = 1 << 15;

// An expression gives a Real if any operand is one, and otherwise a Long.
enum class Gives : uint8_t { kAsOperands, kLong, kBits };

// The operands of one launch, broadcast.
class Bound {
 public:
  Bound(const Operands& operands, const Dims& shape, const View& result)
      : operands_(operands), result_(result) {
    strides.reserve(operands.size() + 1);
    for (const Operand& operand : operands) {
      strides.push_back(operand.kind == kTensor     ? operand.view.broadcast_to(shape).strides
                        : operand.kind == kPosition ? operand.view.strides
                                                    : Dims(shape.size(), 0));
    }
    strides.push_back(result.broadcast_to(shape).strides);
  }

  bool any(bool (*test)(DType)) const {
    return std::ranges::any_of(operands_, [&](const Operand& operand) {
      return operand.kind == kTensor && test(operand.view.dtype);
    });
  }

  Launch start(const char* file, const char* name, int width, Gives gives,
               uint32_t updated = 0) const {
    const bool moves_bits = gives == Gives::kBits;
    const auto is_double = [](DType dtype) { return dtype == DType::kFloat64; };
    const bool has_doubles = !moves_bits && (is_double(result_.dtype) || any(is_double));
    const auto type_of = moves_bits ? bits_name : type_name;
    std::string list;
    std::string stored;
    bool has_floats = false;
    for (size_t i = 0; i < operands_.size(); ++i) {
      const Operand& operand = operands_[i];
      const std::string number = std::to_string(i);
      const std::string item =
          operand.kind == kTensor ? "tensor(" + number + ", " + type_of(operand.view.dtype) + ") "
          : operand.kind == kPosition
              ? "position(" + number + ") "
              : "number(" + number + (operand.kind == kReal ? ", Real) " : ", Long) ");
      list += item;
      if ((updated >> i & 1) != 0) stored += item;
      has_floats |= operand.kind == kReal;
    }
    const bool gives_reals = gives == Gives::kAsOperands && (has_floats || any(is_floating));
    Launch launch(result_.device, file, has_doubles ? DType::kFloat64 : DType::kFloat32, width);
    launch.named(name)
        .define("OPERANDS(tensor, position, number)", list)
        .define("UPDATED(tensor)", stored)
        .define("RESULT", type_of(result_.dtype))
        .define("STORE",
                std::string(type_of(result_.dtype)) + (gives_reals ? "_from_real" : "_from_long"));
    return launch;
  }

  void add_to(Launch& launch, int width, std::initializer_list<const Walk*> walks) const {
    for (size_t i = 0; i < operands_.size(); ++i) {
      const Operand& operand = operands_[i];
      if (operand.kind == kReal) launch.add(operand.real);
      if (operand.kind == kInteger || operand.kind == kPosition) launch.add(operand.integer);
      if (operand.kind == kTensor) launch.add(operand.view);
      if (operand.kind != kTensor && operand.kind != kPosition) continue;
      for (const Walk* walk : walks) walk->add_steps(launch, width, strides[i]);
    }
  }

  // Whether map.cu's PACKED can take a walk of one axis.
  bool is_packed(const Walk& walk) const {
    const auto fits = [&](const View& view, const Dims& own) {
      const auto pack_bytes = static_cast<uintptr_t>(kItems * item_bytes(view.dtype));
      return !view.device.is_host() && walk.first_step(own) == 1 &&
             reinterpret_cast<uintptr_t>(view.data) % pack_bytes == 0;
    };
    for (size_t i = 0; i < operands_.size(); ++i) {
      const Operand& operand = operands_[i];
      if (operand.kind == kPosition || (operand.kind == kTensor && !fits(operand.view, strides[i])))
        return false;
    }
    return walk.size() % kItems == 0 && fits(result_, strides.back());
  }

  std::vector<Dims> strides;  // The result's are last.

 private:
  const Operands& operands_;
  const View& result_;
};

void run_map(const char* name, const View& result, std::string_view expression,
             const Operands& operands, uint32_t updated, Gives gives) {
  if (result.size() == 0) return;
  const Bound bound(operands, result.shape, result);
  const Walk walk(result.shape, UINT64_MAX, bound.strides, result.strides);
  if (walk.rank() > kManyAxes) {
    const int axis = walk.innermost.back();
    for (int64_t i = 0; i < result.shape[axis]; ++i) {
      Operands slices = operands;
      for (Operand& operand : slices) {
        if (operand.kind == kTensor)
          operand.view = operand.view.broadcast_to(result.shape).slice(axis, i, 1);
        if (operand.kind == kPosition) operand.integer += i * operand.view.strides[axis];
      }
      run_map(name, result.slice(axis, i, 1), expression, slices, updated, gives);
    }
    return;
  }
  const bool is_flat = walk.rank() == 1 && walk.size() >= kLargeElements;
  const int width = is_flat ? 1 : walk.rank() <= kFewAxes ? kFewAxes : kManyAxes;
  Launch launch = bound.start("map", name, width, gives, updated);
  launch.define("PACKED", is_flat && bound.is_packed(walk) ? 1 : 0);
  walk.add_to(launch.define("VALUE", expression).add(walk.size()), width);
  walk.add_steps(launch.add(result), width, result.strides);
  bound.add_to(launch, width, {&walk});
  launch.run(divide_up(walk.size(), kItems * kThreads));
}

void reduce_copies(Reduce reduce, const View& result, int64_t plane_stride) {
  std::vector<Array> copies;
  for (Operand& operand : reduce.operands) {
    if (operand.kind != kTensor && operand.kind != kPosition) continue;
    const DType dtype = operand.kind == kTensor ? operand.view.dtype : DType::kInt64;
    const Array& own =
        copies.emplace_back(grouped(dtype, reduce.shape, reduce.axes, result.device));
    run_map("copy", own, "x0", {operand}, 0, Gives::kBits);
    operand = own;
  }
  View plane = result;
  for (const Array& found : reduce.run(result.dtype, result.device)) {
    copy(found, plane);
    plane.data = plane.as<char>() + plane_stride * item_bytes(result.dtype);
  }
}

}  // namespace

Operand::Operand(const View& tensor) : kind(kTensor), view(tensor) {
  if (!tensor.device.is_host() || tensor.distinct().size() != 1) return;
  kind = is_floating(tensor.dtype) ? kReal : kInteger;
  real = load_as<double>(tensor.dtype, tensor.data, 0);
  integer = load_as<int64_t>(tensor.dtype, tensor.data, 0);
}

Operand Operand::position(const Dims& strides) {
  Operand operand(int64_t{0});
  operand.kind = kPosition;
  operand.view.strides = strides;
  return operand;
}

Operand Operand::index_along(int axis, int rank) {
  Dims strides(rank, 0);
  strides[axis] = 1;
  return position(strides);
}

void map(const char* name, const View& result, std::string_view expression,
         const Operands& operands, uint32_t updated) {
  run_map(name, result, expression, operands, updated, Gives::kAsOperands);
}

void copy(const View& from, const View& to) {
  Operand source = from;
  if (source.kind != kTensor) {
    source = with_bits_type(from.dtype, [&]<class Bits>(Bits bits) {
      std::memcpy(&bits, from.data, sizeof bits);
      return static_cast<int64_t>(bits);
    });
  }
  run_map("copy", to, "x0", {source}, 0, Gives::kBits);
}

Array contiguous(const View& view, Device device) {
  Array result = Array::dense(view.dtype, view.shape, device);
  copy(view, result);
  return result;
}

void fill(const View& result, double value) { copy(scalar(result.dtype, value), result); }

void Reduce::into(const View& result, int64_t plane_stride) const {
  // A lane adds no more than this in a row, which bounds the error of a sum.
  constexpr int64_t kLongestRun = 256;
  constexpr int64_t kShortestRun = 16;
  constexpr int64_t kStateBytes = 7 * sizeof(double);
  if (result.size() == 0) return;
  const Bound bound(operands, shape, result);
  const Dims& leader = bound.strides[0];
  const Walk outer(shape, ~axes, bound.strides, leader);
  const Walk inner(shape, axes, bound.strides, leader);
  if (std::max(outer.rank(), inner.rank()) > kFewAxes && product(shape) > 0)
    return reduce_copies(*this, result, plane_stride);
  const bool is_flat =
      std::max(outer.rank(), inner.rank()) <= 1 && product(shape) >= kLargeElements;
  const int width = is_flat ? 1 : kFewAxes;
  const int64_t count = outer.size();
  std::string planes;
  for (size_t i = 0; i < results.size(); ++i)
    planes.append("each(").append(std::to_string(i)).append(", ").append(results[i]).append(") ");
  Array scratch(View::absent());
  const auto pass = [&](const Teams& teams, int64_t length, int64_t parts, bool resumes) {
    Launch launch = bound.start("reduce", name, width,
                                is_floating(result.dtype) ? Gives::kAsOperands : Gives::kLong);
    launch.define(reducer.kind, reducer.value)
        .define("TERM_TYPE", reducer.term_type)
        .define("FOLD_START", reducer.start)
        .define("TERMS", terms)
        .define("RESULTS(each)", planes);
    launch.add(count, length, teams.lanes, teams.across, parts,
               round_up(divide_up(length, parts), teams.lanes), resumes, scratch);
    outer.add_to(launch, width);
    inner.add_to(launch, width);
    outer.add_steps(launch.add(k, result), width, bound.strides.back());
    bound.add_to(launch.add(plane_stride), width, {&outer, &inner});
    launch.run(teams.blocks * parts);
  };
  const int64_t apart = std::abs(outer.first_step(leader));
  const Teams teams(count, inner.size(), apart != 0 && apart < std::abs(inner.first_step(leader)));
  const int64_t run = divide_up(inner.size(), teams.lanes);
  const int64_t parts =
      std::max({divide_up(run, kLongestRun),
                std::min(kBusyBlocks / teams.blocks, run / kShortestRun), int64_t{1}});
  if (parts > 1)
    scratch = Array::dense(DType::kUint8, {count * parts * kStateBytes}, result.device);
  pass(teams, inner.size(), parts, false);
  if (parts > 1) pass(Teams(count, parts, false), parts, 1, true);
}

std::vector<Array> Reduce::run(DType dtype, Device device) const {
  const Dims kept = reduced_to(shape, axes);
  std::vector<Array> planes(results.size());
  planes[0] = Array::dense(dtype, {std::ssize(results), product(kept)}, device);
  for (auto i = std::ssize(planes); i-- > 0;) {
    View plane = View::row_major(planes[0].slice(0, i, 1).data, dtype, kept);
    plane.device = device;
    static_cast<View&>(planes[static_cast<size_t>(i)]) = plane;
  }
  into(planes[0], product(kept));
  return planes;
}

Array grouped(DType dtype, const Dims& shape, uint64_t axes, Device device) {
  Array array = Array::dense(dtype, shape, device);
  int64_t stride = 1;
  for (const uint64_t group : {axes, ~axes}) {
    for (int axis = shape.size(); axis-- > 0;) {
      if ((group >> axis & 1) != 0)
        array.strides[axis] = std::exchange(stride, stride * shape[axis]);
    }
  }
  return array;
}

Dims reduced_to(Dims shape, uint64_t axes) {
  for (int axis = 0; axis < shape.size(); ++axis) {
    if ((axes >> axis & 1) != 0) shape[axis] = 1;
  }
  return shape;
}

std::string call_of(const char* name, int arity) {
  std::string text = name;
  for (int i = 0; i < arity; ++i) text.append(i == 0 ? "(x" : ", x").append(std::to_string(i));
  return text + ')';
}

}  // namespace ferrule::impl::gpu
