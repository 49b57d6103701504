// What the core knows of recording, which src/program implements.
#pragma once

#include "core/call.h"

namespace ferrule::impl {

// Takes the calls of a context in place of dispatch. The views that it gives out have a symbol and
// no memory. It copies any real memory that it is given as an input.
class Recorder {
 public:
  Recorder() = default;
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;

  // Notes a described call. Its results get symbols, or the first goes to `out`.
  virtual void record(Call& call, const View* out) = 0;
  // A symbol for memory that is yet to be written, with the layout of a view that has no gaps.
  virtual View reserve(const View& described) = 0;
  // A symbol for a copy of real memory.
  virtual View constant(const View& real) = 0;
  // The elements of a recorded value. The recording then holds only while they stay the same.
  virtual Array fix(const Context& context, const View& recorded) = 0;

 protected:
  ~Recorder() = default;
};

}  // namespace ferrule::impl
