// add_atomically for the dtype SUMMED, which has SUMMED_BITS and is a float if SUMS_FLOATS.

typedef PASTE(SUMMED, _t) Summed;

#ifndef __OPENCL_VERSION__
FORMULA void add_atomically(Summed* sum, Summed term) {
#if SUMMED_BITS == 64 && !SUMS_FLOATS
  atomicAdd((Bits*)sum, (Bits)term);
#else
  atomicAdd(sum, term);
#endif
}
#else
#if SUMMED_BITS == 64
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#define Swapped ulong
#define swap_if atom_cmpxchg
#else
#define Swapped uint
#define swap_if atomic_cmpxchg
#endif
FORMULA void add_atomically(GLOBAL Summed* sum, Summed term) {
  volatile GLOBAL Swapped* word = (volatile GLOBAL Swapped*)sum;
  union {
    Swapped bits;
    Summed value;
  } next;
  for (Swapped seen = *word;;) {
    next.bits = seen;
#if SUMS_FLOATS
    next.value += term;
#else
    next.bits += (Swapped)term;
#endif
    const Swapped found = swap_if(word, seen, next.bits);
    if (found == seen) return;
    seen = found;
  }
}
#endif
