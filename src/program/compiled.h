// A function's programs, one for each kind of arguments that it has lately been called on.
#pragma once

#include "program/program.h"
#include "program/transforms.h"

namespace ferrule::impl::program {

class Compiled {
 public:
  static constexpr size_t kMostPrograms = 64;

  // The caller's number for whatever else the function's steps depend on, and its number for the
  // results' arrangement, which the function sets when it is recorded.
  struct Labels {
    int64_t key = 0;
    int64_t tag = 0;
  };

  // Replays a program, and records one first if none holds. Inside a recording it calls the
  // function.
  std::vector<Array> run(const Application& application, Labels& labels);
  // The text of the program that run() would use.
  std::string describe(const Application& application, Labels& labels, bool with_times);

 private:
  struct Entry {
    bool matches(const Application& application, int64_t key) const;

    Context context;
    Labels labels;
    std::vector<Array> arguments;  // Without their memory.
    // For each argument; null unless it is constant.
    std::vector<std::shared_ptr<const Array>> constants;
    // What the function has asked to keep. A constant's address is not used again while it lives.
    Captures::Owners owners;
    PackedConstants packed;
    std::optional<Program> program;
  };
  using Entries = std::vector<std::shared_ptr<const Entry>>;

  // Calls use(program) on the programs that match, until it returns true.
  template <class Use>
  void find(const Application& application, Labels& labels, const Use& use);
  std::shared_ptr<const Entry> record(const Application& application, const Entries& others,
                                      Labels& labels) const;

  // Never changed, only replaced. The last to be used come first.
  std::shared_ptr<const Entries> entries_ = std::make_shared<const Entries>();
};

}  // namespace ferrule::impl::program
