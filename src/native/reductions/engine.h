// The loop under every reduction. It orders and merges axes, and cuts the tensor into blocks in
// which either each result's elements are contiguous (`along`) or neighbouring results' are
// (`across`). A block that is neither, or has another dtype than the kernels take, goes through a
// buffer in L1.
//
// A reduction is one pass, or two if the second needs a centre from the first, as the variance
// needs the mean; the two follow each other for a strip of results while that is in cache. Blocks
// follow from the shape and strides alone, so the threads change no bit.
#pragma once

#include "core/call.h"

namespace ferrule::impl {

// Element j of result i is x[i * stride + j] along, and x[j * stride + i] across.
struct Block {
  const void* x;
  int64_t stride;
  int64_t results;
  int64_t length;
  int64_t first;        // Element 0's position among all of a result's.
  const void* centres;  // For each result, of x's type.
  void* totals;         // For each result, float64 or int64, to merge the block into.
};

constexpr int64_t kWidestStrip = 1024;  // Results in a block.
constexpr int64_t kDeepestBlock = 64;   // Their length, across.

struct Pass {
  void (*along)(const Block&);
  void (*across)(const Block&);
  void (*start)(void* totals, int64_t count);
  void (*merge)(void* totals, const void* later, int64_t count);
  DType total;
};

// Those on one type of lanes; null where no reduction needs one.
struct Passes {
  const Pass* largest;
  const Pass* smallest;
  const Pass* first_match;
  const Pass* sum = nullptr;
  const Pass* exponentials = nullptr;
  const Pass* product = nullptr;
  const Pass* squares = nullptr;
};

struct Method {
  DType lane;  // Of x in a block.
  const Pass* first;
  const Pass* second = nullptr;
  // The first pass's totals are divided by the first, and the second's by the other.
  double divisors[2] = {1, 1};
  // Completes the last pass's totals.
  void (*finish)(double* totals, const double* first_totals, int64_t count) = nullptr;
  bool needs_order = false;  // Of the elements, for Block::first.
  double cycles = 0.15;      // For an element.
};

// Bit `axis` of `axes` selects an axis of x. The result is contiguous, of any dtype.
void reduce(const Context& context, const Method& method, const View& x, uint64_t axes,
            const View& result);

}  // namespace ferrule::impl
