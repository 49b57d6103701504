// A communicator, and how its ranks stay in step.
//
// Every op is local work inside World::together, with messages between. It begins and ends with
// that, and outside it nothing may throw or allocate. So a rank that fails always finds the others
// at their next agreement, where they all learn of it.
#pragma once

#include <mutex>
#include <sstream>
#include <string>
#include <string_view>

#include "ferrule/ferrule.hpp"
#include "ferrule/mpi.hpp"

namespace ferrule::mpi::impl {

inline std::ostream& operator<<(std::ostream& text, const std::vector<int64_t>& list) {
  for (size_t i = 0; i < list.size(); ++i) text << (i == 0 ? "[" : ", ") << list[i];
  return text << (list.empty() ? "[]" : "]");
}

template <class... Parts>
std::string cat(const Parts&... parts) {
  std::ostringstream text;
  text.exceptions(std::ios::badbit);
  text.imbue(std::locale::classic());
  (text << ... << parts);
  return text.str();
}

// Names an argument of an op in errors.
struct Where {
  template <class... Parts>
  [[noreturn]] void fail(ferrule_status status, const Parts&... parts) const {
    throw Error(status, cat(op, ": argument '", argument, "': ", parts...));
  }
  template <class... Parts>
  [[noreturn]] void bad_value(const Parts&... parts) const {
    fail(FERRULE_INVALID_ARGUMENT, parts...);
  }

  const char* op;
  const char* argument;
};

// MPI's own failures cannot be agreed on, so this throws on one rank.
void check_mpi(int code);

struct World {
  World() = default;
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  ~World();

  // `work` may return a text of what must be the same on all ranks.
  template <class Work>
  void together(const char* op, const Work& work) {
    std::exception_ptr failure;
    std::string terms;
    try {
      if constexpr (std::is_void_v<decltype(work())>) {
        work();
      } else {
        terms = work();
      }
    } catch (...) {
      failure = std::current_exception();
    }
    agree(op, failure, terms);
  }

  // One reduction if all is well. Otherwise it throws the failure of the lowest rank that has one.
  void agree(const char* op, const std::exception_ptr& failure, std::string_view terms = {});

  // The end of a caller's block. Others may catch its failure and make more calls in theirs, so
  // this meets each of those, until they are all at their end.
  void leave(std::exception_ptr failure);

  int64_t total(int64_t own) const;

  Tensor run(const Call& call) const { return call.with(context).run(); }

  MPI_Comm comm = MPI_COMM_NULL;
  int rank = 0;
  int size = 1;
  Context context;
  Traffic traffic;
  int64_t agreements = 0;     // The same on all ranks, so it can name what they make together.
  std::exception_ptr shared;  // The last error that all ranks threw.
  int depth = 0;              // Of the caller's blocks.
  std::recursive_mutex mutex;

 private:
  struct Verdict {
    std::exception_ptr error;
    int64_t deepest;
  };

  // The level is twice the depth at a block's end, and one more inside it.
  Verdict vote(const char* op, const std::exception_ptr& failure, std::string_view terms,
               int level);
};

inline const char* terms_of(Wanted wanted) {
  if (wanted.first) return wanted.second ? ", for both gradients" : ", for the first gradient";
  return wanted.second ? ", for the second gradient" : ", for no gradient";
}

// Held for the length of an op.
class Turn {
 public:
  explicit Turn(World& world);

 private:
  std::lock_guard<std::recursive_mutex> lock_;
};

// The private members of the public classes.
struct Access {
  static const std::shared_ptr<World>& world(const Communicator& handle) { return handle.world_; }
  static Communicator communicator(std::shared_ptr<World> world) {
    return Communicator(std::move(world));
  }
  static const std::shared_ptr<Layout>& layout(const Matrix& matrix) { return matrix.layout_; }
  static Matrix matrix(std::shared_ptr<Layout> layout, Tensor values) {
    Matrix matrix;
    matrix.layout_ = std::move(layout);
    matrix.values_ = std::move(values);
    return matrix;
  }
};

}  // namespace ferrule::mpi::impl
