#include "mpi/exchange.h"

#include <numeric>

namespace ferrule::mpi::impl {
namespace {

// MPI counts in an int. The pieces of one leg arrive in order, as MPI promises.
constexpr int64_t kMostMessageBytes = 1 << 30;

}  // namespace

Route route_of(World& world, const char* op, const Positions& counts) {
  Positions coming;
  world.together(op, [&] { coming.resize(counts.size()); });
  check_mpi(MPI_Alltoall(counts.data(), 1, MPI_INT64_T, coming.data(), 1, MPI_INT64_T, world.comm));
  Route route;
  world.together(op, [&] {
    for (int rank = 0; rank < world.size; ++rank) {
      Route::append(route.out, rank, counts[rank]);
      Route::append(route.in, rank, coming[rank]);
    }
  });
  return route;
}

Exchange::Exchange(const Route& route, Tensor rows)
    : sent_(std::move(rows)),
      received_(Tensor::empty(with_rows(sent_, Route::length(route.in)), sent_.dtype())),
      out_(messages_of(route.out, sent_)),
      in_(messages_of(route.in, received_)),
      requests_(out_.size() + in_.size(), MPI_REQUEST_NULL) {}

std::vector<Exchange::Message> Exchange::messages_of(const std::vector<Route::Leg>& legs,
                                                     const Tensor& rows) {
  std::vector<Message> messages;
  const int64_t bytes = row_bytes(rows);
  for (const Route::Leg& leg : legs) {
    const int64_t end = (leg.first + leg.count) * bytes;
    for (int64_t at = leg.first * bytes; at < end; at += kMostMessageBytes)
      messages.push_back(
          {bytes_of(rows) + at, static_cast<int>(std::min(end - at, kMostMessageBytes)), leg.rank});
  }
  return messages;
}

int Exchange::start(World& world) noexcept {
  int first_error = MPI_SUCCESS;
  const auto note = [&](int code) {
    first_error = first_error == MPI_SUCCESS ? code : first_error;
  };
  MPI_Request* request = requests_.data();
  for (const Message& m : in_)
    note(MPI_Irecv(m.data, m.bytes, MPI_BYTE, m.rank, 0, world.comm, request++));
  for (const Message& m : out_) {
    note(MPI_Isend(m.data, m.bytes, MPI_BYTE, m.rank, 0, world.comm, request++));
    if (m.rank == world.rank) continue;
    world.traffic.bytes += m.bytes;
    ++world.traffic.messages;
  }
  // A long message waits for its receiver's answer, which MPI gives only inside a call.
  int is_done = 0;
  note(MPI_Testall(static_cast<int>(requests_.size()), requests_.data(), &is_done,
                   MPI_STATUSES_IGNORE));
  return first_error;
}

int Exchange::finish() noexcept {
  return MPI_Waitall(static_cast<int>(requests_.size()), requests_.data(), MPI_STATUSES_IGNORE);
}

void add_received(const World& world, const Tensor& received, const std::vector<Route::Leg>& legs,
                  const Positions& rows, const Tensor& to) {
  for (const Route::Leg& leg : legs) {
    add_rows(world, received.slice(0, leg.first, leg.first + leg.count),
             std::span(rows).subspan(leg.first, leg.count), to);
  }
}

Shuffle::Shuffle(World& world, const char* op, const Indices& keys, const Split& split) {
  Positions counts;
  world.together(op, [&] {
    const auto owner = [&](int64_t i) {
      return std::ranges::upper_bound(split, keys[i]) - split.begin() - 1;
    };
    const int64_t count = keys.size();
    counts.resize(world.size);
    for (int64_t i = 0; i < count; ++i) ++counts[owner(i)];
    Positions next(counts.size());
    std::exclusive_scan(counts.begin(), counts.end(), next.begin(), int64_t{0});
    order.resize(count);
    for (int64_t i = 0; i < count; ++i) order[next[owner(i)]++] = i;
  });
  route = route_of(world, op, counts);
}

}  // namespace ferrule::mpi::impl
