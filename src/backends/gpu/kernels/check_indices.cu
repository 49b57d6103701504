// Notes an index outside [low, high) in `fault`, unless an earlier check has. Threads that race
// write the same site, and any of their indices will do.

KERNEL(Long first_block, Long count, INDICES(indices), Strided indices_at, Long low, Long high,
       Long exempt, Long site, TENSOR(Long, fault)) {
  START(fault);
  if (THREAD_IN_GRID >= count) return;
  const Long index = INDEX(indices, offset_of(indices_at, THREAD_IN_GRID));
  if ((index >= low && index < high) || index == exempt || fault[0] != 0) return;
  fault[0] = site;
  fault[1] = index;
  fault[2] = low;
  fault[3] = high;
}
