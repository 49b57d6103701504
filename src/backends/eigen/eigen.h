// Eigen, set up for a library that must not abort. Include it only through this file.
#pragma once

// Another copy of Eigen in the program, with other settings, must share no template with this one.
#define Eigen FerruleEigen

#define EIGEN_NO_DEBUG
#define EIGEN_NO_IO
#define EIGEN_DONT_PARALLELIZE
#define EIGEN_MPL2_ONLY
// A host's threads may have small stacks, and a factorisation nests several such arrays.
#define EIGEN_STACK_ALLOCATION_LIMIT 8192

// GCC warns of a copy in SparseLU after inlining, when it no longer counts as a system header's.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

#include <Eigen/Core>
