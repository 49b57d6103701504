// Running one step as an eager call would: described, dispatched and run.
#pragma once

#include <functional>

#include "core/plan.h"
#include "program/graph.h"

namespace ferrule::impl::program {

bool is_convolution(const Step& step);

// Gives a view its memory.
using Locate = std::function<View(const Ref&)>;

// Gives the call the step's inputs and params, and describes it. An op that works in place gets the
// step's outputs for the inputs that it updates.
void describe_step(const Step& step, const Locate& locate, Call& call);
// The same on its recorded values, which have no elements.
void describe_unseen(const Step& step, Call& call);

// Of a described call of that step. Its outputs must hold their bases already.
void dispatch_step(const Step& step, const Locate& locate, Call& call, const Plan* plan);

// Gives the step's outputs memory of their own, and computes them from values that have their data.
void compute_now(Graph& graph, const Step& step);

// Sets a number that is an attribute from a tensor of rank 0.
void load_variable(const View& number, Param& param);

}  // namespace ferrule::impl::program
