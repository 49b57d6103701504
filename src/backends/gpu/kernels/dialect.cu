// The dialect of all kernels: CUDA without templates, overloading or references, and with an
// address space on each pointer. Nothing assumes a width of warp.
//
// The host defines NAME, THREADS, AXES, HAS_FLOAT64 and REAL_BITS, and what each kernel lists.

#ifdef __OPENCL_VERSION__
#pragma OPENCL FP_CONTRACT OFF
#if HAS_FLOAT64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#define __device__
#define __forceinline__ inline
#define __shared__ __local
#define __syncthreads() barrier(CLK_LOCAL_MEM_FENCE)
#define __float_as_uint as_uint
#define __uint_as_float as_float
#define threadIdx ((uint3)(get_local_id(0), 0, 0))
#define blockIdx ((uint3)(get_group_id(0), 0, 0))
#define GLOBAL __global
#define LOCAL __local
#define UNROLL
#define KERNEL __kernel __attribute__((reqd_work_group_size(THREADS, 1, 1))) void NAME
typedef long Long;
typedef unsigned long Bits;
#else
#define GLOBAL
#define LOCAL
#define UNROLL _Pragma("unroll")
#define KERNEL extern "C" __global__ __launch_bounds__(THREADS) void NAME
typedef long long Long;
typedef unsigned long long Bits;
#ifndef INFINITY
#define INFINITY __uint_as_float(0x7f800000)
#endif
#ifndef NAN
#define NAN __uint_as_float(0x7fc00000)
#endif
#endif

#define FORMULA static __device__ __forceinline__
#define UNUSED
#define CHOOSE(condition, a, b) ((condition) ? (a) : (b))
#define SELDOM CHOOSE
#define OVERFLOWS CHOOSE
typedef bool Truth;

// ops/formulas.h explains the types.
#if REAL_BITS == 64
typedef double Real;
#define REAL(literal) literal
#else
typedef float Real;
#define REAL(literal) literal##f
#endif
#if HAS_FLOAT64
typedef double Wide;
#define WIDE(literal) literal
#else
typedef float Wide;
#define WIDE(literal) literal##f
#endif
typedef Real Plain;
typedef unsigned int Word;

// A large grid is launched in parts, so each kernel's first parameter is `first_block`.
#define THREAD ((int)threadIdx.x)
#define BLOCK (first_block + (Long)blockIdx.x)
#define THREAD_IN_GRID (BLOCK * THREADS + THREAD)

// OpenCL cannot point into a buffer from outside, so a tensor comes with the number of its first
// element, and a kernel calls START before it reads.
#define TENSOR(T, name) GLOBAL T *name, Long name##_start
#define START(name) name += name##_start

// Indices of 32 or 64 bits, which need no START.
#define INDICES(name) TENSOR(const int, name), Long name##_is_wide
#define INDEX(name, i) \
  (name##_is_wide ? ((GLOBAL const Long*)(name + name##_start))[i] : name[name##_start + (i)])

#define PASTE_(a, b) a##b
#define PASTE(a, b) PASTE_(a, b)
