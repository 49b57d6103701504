// From a thread's number to its elements. ops/layouts.h fills these structs, whose axes are listed
// from the innermost. The loops have fixed bounds so that the arrays stay in registers.

typedef struct {
  Long rank;
  Long extents[AXES];
} Walk;

// An operand's strides, or a place in a walk.
typedef struct {
  Long of[AXES];
} Steps;

// Numbers are not negative, and unsigned division is the faster.
FORMULA Long split_off(Long* number, Long extent) {
  const Long rest = (Long)((Bits)*number / (Bits)extent);
  const Long digit = *number - rest * extent;
  *number = rest;
  return digit;
}

FORMULA Steps locate(Walk walk, Long number) {
  Steps place;
  UNROLL
  for (int axis = 0; axis < AXES; ++axis) {
    if (axis + 1 < walk.rank) {
      place.of[axis] = split_off(&number, walk.extents[axis]);
    } else {
      place.of[axis] = number;
      number = 0;
    }
  }
  return place;
}

FORMULA Long offset_at(Walk walk, Steps place, Steps steps) {
  Long offset = place.of[0] * steps.of[0];
  if (walk.rank <= 1) return offset;
  UNROLL
  for (int axis = 1; axis < AXES; ++axis) offset += place.of[axis] * steps.of[axis];
  return offset;
}

// One tensor with a walk of its own.
typedef struct {
  Walk walk;
  Steps steps;
} Strided;

FORMULA Long offset_of(Strided tensor, Long number) {
  return offset_at(tensor.walk, locate(tensor.walk, number), tensor.steps);
}

// A batch of matrices. Those of a stack's items lie `item` apart, within each of the sets.
typedef struct {
  Strided sets;
  Long item, row, col;
} Matrices;

// A block as teams of `lanes` threads, a power of two. The lanes of a team are neighbours, or else,
// `across`, the teams are.
typedef struct {
  int number, lane, lanes, spacing;
} Team;

FORMULA Team team_of(int thread, Long lanes, Long across) {
  Team team;
  team.lanes = (int)lanes;
  team.spacing = across ? THREADS / team.lanes : 1;
  team.lane = thread / team.spacing % team.lanes;
  team.number = across ? thread % team.spacing : thread / team.lanes;
  return team;
}

// Leaves the team's total in its first lane's `value`. All threads of the block must come here.
#define FOLD_TEAM(team, shared, value, combine)                                       \
  for (int gap = team.lanes / 2; gap > 0; gap /= 2) {                                 \
    if (team.lane >= gap && team.lane < 2 * gap) shared[THREAD] = value;              \
    __syncthreads();                                                                  \
    if (team.lane < gap) value = combine(value, shared[THREAD + gap * team.spacing]); \
  }
