// The sums of the cotangents of a recording's values. This is where views get their derivatives: an
// element of a buffer has one cotangent, whichever view reached it.
#pragma once

#include <unordered_map>

#include "program/recording.h"

namespace ferrule::impl::program {

class Cotangents {
 public:
  explicit Cotangents(Recording& recording)
      : recording_(recording), context_(recording.context()) {}

  // `term` has the view's shape.
  void add(const Ref& view, const View& term);
  // With the view's shape and pattern, or absent if nothing has been added to its value.
  View read(const Ref& view);
  // Adds the cotangents of all elements but the view's to those of a value of the same layout.
  void pass_rest(const Ref& view, uint32_t base);

 private:
  // A term for each element of a view that covers the value. It keeps the memory order that it came
  // in, so that a transposed use costs no copy.
  struct Sum {
    Ref frame;
    Ref terms;
  };

  // Terms for one view that covers a value, as those for another.
  View reframed(View terms, const Ref& from, const Ref& to);
  // The value's sums, in a buffer that is laid out like it and has a new symbol.
  View as_buffer(uint32_t value);

  Recording& recording_;
  const Context& context_;
  std::unordered_map<uint32_t, Sum> sums_;
};

}  // namespace ferrule::impl::program
