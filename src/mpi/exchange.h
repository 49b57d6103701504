// Sending the rows of a tensor to other ranks, point to point.
#pragma once

#include "mpi/local.h"

namespace ferrule::mpi::impl {

// Which runs of rows go to which rank, and which come from which.
struct Route {
  struct Leg {
    int rank;
    int64_t first;
    int64_t count;
  };

  // A run that follows the others.
  static void append(std::vector<Leg>& legs, int rank, int64_t count) {
    if (count > 0) legs.push_back({rank, length(legs), count});
  }
  static int64_t length(const std::vector<Leg>& legs) {
    return legs.empty() ? 0 : legs.back().first + legs.back().count;
  }

  Route reversed() const { return {in, out}; }

  std::vector<Leg> out;
  std::vector<Leg> in;
};

// Collective: the route on which this rank sends so many rows to each.
Route route_of(World& world, const char* op, const Positions& counts);

class Exchange {
 public:
  Exchange() = default;
  // Local. `rows` is in row-major order; this allocates for those that will come.
  Exchange(const Route& route, Tensor rows);

  const Tensor& sent() const { return sent_; }
  const Tensor& received() const { return received_; }

  // Collective, after an agreement: the rows travel during meanwhile(), and then complete() runs.
  template <class Meanwhile, class Complete>
  void run(World& world, const char* op, const Meanwhile& meanwhile, const Complete& complete) {
    const int code = start(world);
    world.together(op, [&] {
      try {
        meanwhile();
      } catch (...) {
        finish();
        throw;
      }
      check_mpi(finish());
      check_mpi(code);
      complete();
    });
  }

 private:
  struct Message {
    std::byte* data;
    int bytes;
    int rank;
  };

  static std::vector<Message> messages_of(const std::vector<Route::Leg>& legs, const Tensor& rows);
  int start(World& world) noexcept;
  int finish() noexcept;

  Tensor sent_;
  Tensor received_;
  std::vector<Message> out_;
  std::vector<Message> in_;
  std::vector<MPI_Request> requests_;
};

// Collective: returns what comes for the rows that make() gives.
template <class Make>
Tensor send(World& world, const char* op, const Route& route, const Make& make) {
  Exchange exchange;
  world.together(op, [&] { exchange = Exchange(route, make()); });
  exchange.run(world, op, [] {}, [] {});
  return exchange.received();
}

// Adds what came on `legs` to the rows of `to` that it is for, rank after rank.
void add_received(const World& world, const Tensor& received, const std::vector<Route::Leg>& legs,
                  const Positions& rows, const Tensor& to);

// Takes each item of a list to the rank that owns its key. Those of one rank keep their order.
struct Shuffle {
  Shuffle() = default;
  // Collective.
  Shuffle(World& world, const char* op, const Indices& keys, const Split& split);

  // Collective.
  Tensor move(World& world, const char* op, const Tensor& items) const {
    return send(world, op, route, [&] { return gather(row_major(world, items), order); });
  }

  Positions order;  // Of the items as they are sent.
  Route route;
};

}  // namespace ferrule::mpi::impl
