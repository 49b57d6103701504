// The layers of bench/layer_cases.py as direct calls of oneDNN 3, on channels-last tensors. The
// primitives are made beforehand; a change of layout that one needs is timed.
#pragma once

#include <dnnl.hpp>
#include <regex>
#include <utility>

#include "harness.h"

namespace bench {

class DirectLayer {
 public:
  explicit DirectLayer(Problem& problem) : p_(problem) {
    std::smatch m;
    const std::regex name(
        R"(layer (\w+), (\d+)x(\d+)x(\d+)x(\d+), (?:(\d+) )?(?:(\d+)/(\d+))?, (.*))");
    if (!std::regex_match(p_.work, m, name)) throw std::runtime_error("unknown work " + p_.work);
    const auto number = [&](int i) { return m[i].matched ? std::stol(m[i]) : 1; };
    op_ = m[1];
    part_ = m[9];
    x_ = {number(2), number(3), number(4), number(5)};
    taps_ = {number(7), number(7)};
    stride_ = {number(8), number(8)};
    padding_ = {(number(7) - 1) / 2, (number(7) - 1) / 2};
    const auto windows = [&](int axis) {
      return (x_[axis] + 2 * padding_[0] - taps_[0]) / stride_[0] + 1;
    };
    y_ = {x_[0], m[6].matched ? number(6) : x_[1], windows(2), windows(3)};
  }

  void contend() {
    if (op_ == "batch_norm") return normalise();
    if (op_ == "max_pool2d") return pool();
    convolve(false);
    convolve(true);
  }

 private:
  using Memory = dnnl::memory;
  using Tag = Memory::format_tag;
  static constexpr auto kTraining = dnnl::prop_kind::forward_training;

  static Memory::desc layout(const Memory::dims& shape, Tag tag) {
    return {shape, Memory::data_type::f32, tag};
  }
  static Memory::desc in_order(const Memory::dims& shape, bool channels_last) {
    if (shape.size() == 1) return layout(shape, Tag::a);
    if (shape.size() == 5) return layout(shape, channels_last ? Tag::abdec : Tag::abcde);
    return layout(shape, channels_last ? Tag::acdb : Tag::abcd);
  }

  Memory fresh(const Memory::dims& shape) const { return {in_order(shape, true), engine_}; }
  Memory given(Operand& operand, const Memory::dims& shape) {
    Memory plain(in_order(shape, false), engine_, operand.item(0));
    Memory last = fresh(shape);
    dnnl::reorder(plain, last).execute(stream_, plain, last);
    return last;
  }

  // Arguments in another layout than the primitive's are reordered before it, or `output` after.
  void add(const dnnl::primitive_desc& primitive, std::unordered_map<int, Memory> arguments,
           int output = -1) {
    std::vector<Step> afterwards;
    for (auto& [role, memory] : arguments) {
      const Memory::desc wanted = primitive.query_md(dnnl::query::exec_arg_md, role);
      if (wanted == memory.get_desc()) continue;
      const Memory own = std::exchange(memory, Memory(wanted, engine_));
      const auto [from, to] = role == output ? std::pair(memory, own) : std::pair(own, memory);
      (role == output ? afterwards : steps_)
          .push_back({dnnl::reorder(from, to), {{DNNL_ARG_FROM, from}, {DNNL_ARG_TO, to}}});
    }
    steps_.push_back({dnnl::primitive(primitive), arguments});
    steps_.insert(steps_.end(), afterwards.begin(), afterwards.end());
  }

  void time(const std::string& name, std::vector<Memory> results) {
    const auto run = [&] {
      for (const Step& step : steps_) step.primitive.execute(stream_, step.arguments);
      stream_.wait();
    };
    const auto collect = [&] {
      Result all;
      for (Memory& result : results) {
        std::vector<float> values(result.get_desc().get_size() / sizeof(float));
        Memory plain(in_order(result.get_desc().get_dims(), false), engine_, values.data());
        dnnl::reorder(result, plain).execute(stream_, result, plain);
        all = std::move(all) + Result(values);
      }
      return all;
    };
    measure(p_, {name, run, "counted", collect});
    steps_.clear();
  }

  void convolve(bool lets_it_choose) {
    constexpr auto kDirect = dnnl::algorithm::convolution_direct;
    const Memory::dims filter = op_ == "depthwise" ? Memory::dims{y_[1], 1, 1, taps_[0], taps_[1]}
                                                   : Memory::dims{y_[1], x_[1], taps_[0], taps_[1]};
    const Tag tag = lets_it_choose ? Tag::any : Tag::acdb;
    const Memory::desc xd = layout(x_, tag), wd = layout(filter, Tag::any), yd = layout(y_, tag);
    const Memory x = given(p_.a, x_), w = given(p_.b, filter), y = given(p_.rest.back(), y_);
    const dnnl::convolution_forward::primitive_desc ahead(
        engine_, part_ == "result" ? dnnl::prop_kind::forward_inference : kTraining, kDirect, xd,
        wd, yd, stride_, padding_, padding_);
    const std::string name = lets_it_choose ? "its own layout" : "channels-last";
    if (part_ == "result") {
      add(ahead, {{DNNL_ARG_SRC, x}, {DNNL_ARG_WEIGHTS, w}, {DNNL_ARG_DST, y}}, DNNL_ARG_DST);
      time(name, {y});
    } else if (part_ == "input gradient") {
      add(dnnl::convolution_backward_data::primitive_desc(engine_, kDirect, xd, wd, yd, stride_,
                                                          padding_, padding_, ahead),
          {{DNNL_ARG_DIFF_SRC, x}, {DNNL_ARG_WEIGHTS, w}, {DNNL_ARG_DIFF_DST, y}},
          DNNL_ARG_DIFF_SRC);
      time(name, {x});
    } else {
      add(dnnl::convolution_backward_weights::primitive_desc(engine_, kDirect, xd, wd, yd, stride_,
                                                             padding_, padding_, ahead),
          {{DNNL_ARG_SRC, x}, {DNNL_ARG_DIFF_WEIGHTS, w}, {DNNL_ARG_DIFF_DST, y}},
          DNNL_ARG_DIFF_WEIGHTS);
      time(name, {w});
    }
  }

  void pool() {
    constexpr auto kMax = dnnl::algorithm::pooling_max;
    const Memory x = given(p_.a, x_), g = given(p_.b, y_), y = fresh(y_), dx = fresh(x_);
    const dnnl::pooling_forward::primitive_desc ahead(engine_, kTraining, kMax, x.get_desc(),
                                                      y.get_desc(), stride_, taps_, {0, 0},
                                                      padding_, padding_);
    const Memory places(ahead.workspace_desc(), engine_);
    add(ahead, {{DNNL_ARG_SRC, x}, {DNNL_ARG_DST, y}, {DNNL_ARG_WORKSPACE, places}});
    add(dnnl::pooling_backward::primitive_desc(engine_, kMax, x.get_desc(), y.get_desc(), stride_,
                                               taps_, {0, 0}, padding_, padding_, ahead),
        {{DNNL_ARG_DIFF_DST, g}, {DNNL_ARG_DIFF_SRC, dx}, {DNNL_ARG_WORKSPACE, places}});
    time("channels-last", {y, dx});
  }

  void normalise() {
    constexpr float kEpsilon = 1e-5F;
    const auto flags = dnnl::normalization_flags::use_scale | dnnl::normalization_flags::use_shift;
    const Memory::dims c = {x_[1]};
    const Memory x = given(p_.a, x_), w = given(p_.b, c), b = given(p_.rest[0], c),
                 g = given(p_.rest[1], x_);
    const Memory y = fresh(x_), dx = fresh(x_), mean = fresh(c), variance = fresh(c), dw = fresh(c),
                 db = fresh(c);
    const Memory::desc xd = x.get_desc();
    const dnnl::batch_normalization_forward::primitive_desc ahead(engine_, kTraining, xd, xd,
                                                                  kEpsilon, flags);
    std::unordered_map<int, Memory> forward = {{DNNL_ARG_SRC, x},
                                               {DNNL_ARG_SCALE, w},
                                               {DNNL_ARG_MEAN, mean},
                                               {DNNL_ARG_VARIANCE, variance}};
    std::unordered_map<int, Memory> backward = forward;
    forward.insert({{DNNL_ARG_SHIFT, b}, {DNNL_ARG_DST, y}});
    backward.insert({{DNNL_ARG_DIFF_DST, g},
                     {DNNL_ARG_DIFF_SRC, dx},
                     {DNNL_ARG_DIFF_SCALE, dw},
                     {DNNL_ARG_DIFF_SHIFT, db}});
    add(ahead, forward);
    add(dnnl::batch_normalization_backward::primitive_desc(engine_, dnnl::prop_kind::backward, xd,
                                                           xd, xd, kEpsilon, flags, ahead),
        backward);
    time("channels-last", {y, dx, dw, db});
  }

  struct Step {
    dnnl::primitive primitive;
    std::unordered_map<int, Memory> arguments;
  };

  Problem& p_;
  dnnl::engine engine_{dnnl::engine::kind::cpu, 0};
  dnnl::stream stream_{engine_};
  std::string op_, part_;
  Memory::dims x_, y_, taps_, stride_, padding_;
  std::vector<Step> steps_;
};

}  // namespace bench
