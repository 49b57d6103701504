// The definitions of lgamma and its derivatives.
#pragma once

namespace ferrule::impl {

long double log_gamma(long double x);

// Order 0 is digamma.
long double polygamma_of(long double x, long double n);

}  // namespace ferrule::impl
