// The parts of the vector math that go one element at a time, compiled once for all instruction
// sets.
#pragma once

#include <cstdint>

namespace ferrule::impl {

enum class Trig { kSin, kCos, kTan };

// Overwrites results[i] wherever |x[i]| > limit. Such arguments need hundreds of digits of pi,
// which the C library has.
template <class T>
void redo_huge_angles(Trig function, const T* x, T limit, T* results, int64_t count);

// Replaces each value by the derivative of digamma of order n >= 2 there.
template <class T>
void high_polygamma(int64_t n, T* values, int64_t count);

// The derivative of order n >= 0 of digamma, found in float64 and rounded once.
float rounded_polygamma(int64_t n, float x);
float rounded_lgamma(float x);

}  // namespace ferrule::impl
