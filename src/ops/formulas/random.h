// The random ops' draws, and evenly spaced numbers.

#define THREEFRY_ROUND(bits) \
  low += high;               \
  high = (high << (bits) | high >> (32 - (bits))) ^ low;
#define THREEFRY_ROUNDS(a, b, c, d, first, second, count) \
  THREEFRY_ROUND(a)                                       \
  THREEFRY_ROUND(b)                                       \
  THREEFRY_ROUND(c)                                       \
  THREEFRY_ROUND(d)                                       \
  low += (first);                                         \
  high += (second) + (count);

// Threefry-2x32 with 20 rounds (Salmon, Moraes, Dror and Shaw, SC 2011). It turns the two words of
// a counter into 64 random bits.
FORMULA void threefry(Word key0, Word key1, Word* low_word, Word* high_word) {
  const Word key2 = key0 ^ key1 ^ 0x1bd11bda;
  Word low = *low_word + key0;
  Word high = *high_word + key1;
  THREEFRY_ROUNDS(13, 15, 26, 6, key1, key2, 1)
  THREEFRY_ROUNDS(17, 29, 16, 24, key2, key0, 2)
  THREEFRY_ROUNDS(13, 15, 26, 6, key0, key1, 3)
  THREEFRY_ROUNDS(17, 29, 16, 24, key1, key2, 4)
  THREEFRY_ROUNDS(13, 15, 26, 6, key2, key0, 5)
  *low_word = low;
  *high_word = high;
}
#undef THREEFRY_ROUND
#undef THREEFRY_ROUNDS

FORMULA Bits random_bits(Bits seed, Bits position) {
  Word low = (Word)position;
  Word high = (Word)(position >> 32);
  threefry((Word)seed, (Word)(seed >> 32), &low, &high);
  return (Bits)high << 32 | low;
}

// The first `digits` bits, as a number in [0, 1).
FORMULA Plain fraction_of(Bits bits, Long digits) {
  return (Plain)(Long)(bits >> (64 - digits)) / (Plain)((Long)1 << digits);
}

// `least` and `most` are the ends of what the dtype has in the range.
FORMULA Plain uniform_of(Bits bits, Long digits, Plain low, Plain width, Plain least, Plain most) {
  return clip_of(low + width * fraction_of(bits, digits), least, most);
}

// The method of Box and Muller, with a radius from the high word and an angle from the low one.
FORMULA Real normal_of(Bits bits, Real loc, Real scale) {
  const Real chance = ((Real)(Long)(bits >> 32) + REAL(0.5)) / REAL(4294967296.0);
  const Real turn = (Real)(int)(Word)bits / REAL(2147483648.0);
  return loc + scale * (sqrt(-2 * log(chance)) * cos(turn * REAL(3.1415926535897932384626434)));
}

FORMULA Bits high_product(Bits a, Bits b) {
  const Bits middle = (a >> 32) * (Word)b + ((Bits)(Word)a * (Word)b >> 32);
  return (a >> 32) * (b >> 32) + (middle >> 32) +
         (((Bits)(Word)a * (b >> 32) + (Word)middle) >> 32);
}

// A fraction times the width, rounded down. A wide range gets 64 bits more, to stay even.
FORMULA Bits randint_of(Bits bits, Bits seed, Bits position, Bits low, Bits width) {
  if (width >> 32 == 0) return low + (((bits >> 32) * width + ((Word)bits * width >> 32)) >> 32);
  const Bits more = high_product(random_bits(seed, ~position), width);
  return low + high_product(bits, width) + (bits * width + more < more ? 1 : 0);
}

FORMULA Plain spaced_of(Long position, Plain start, Plain step, Long last, Plain at_last) {
  return position == last ? at_last : start + (Plain)position * step;
}
