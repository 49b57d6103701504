#include "native/graphs/edge_rows.h"

#include <cstring>

#include "core/platform.h"
#include "native/graphs/graph.h"

namespace ferrule::impl {
namespace {

// Calls move(row among all, number among the edges, length). The usual short lengths are constants.
template <class Move>
void move_rows(const int32_t* edges, int64_t count, ByteRows all, const Move& move) {
  const auto run = [&](auto length) {
    for (int64_t p = 0; p < count; ++p) {
      prefetch(all.data + edges[p + Grouping::kPadding] * all.stride);
      move(all.data + edges[p] * all.stride, p, static_cast<size_t>(length));
    }
  };
  if (all.length == 4) return run(std::integral_constant<int64_t, 4>());
  if (all.length == 8) return run(std::integral_constant<int64_t, 8>());
  if (all.length == 16) return run(std::integral_constant<int64_t, 16>());
  if (all.length == 32) return run(std::integral_constant<int64_t, 32>());
  if (all.length > 0) run(all.length);
}

}  // namespace

void gather_rows(const int32_t* edges, int64_t count, ByteRows all, void* own, int64_t pitch) {
  move_rows(edges, count, all, [=](const char* row, int64_t p, size_t length) {
    std::memcpy(static_cast<char*>(own) + p * pitch, row, length);
  });
}

void scatter_rows(const int32_t* edges, int64_t count, const void* own, int64_t pitch,
                  ByteRows all) {
  move_rows(edges, count, all, [=](char* row, int64_t p, size_t length) {
    std::memcpy(row, static_cast<const char*>(own) + p * pitch, length);
  });
}

}  // namespace ferrule::impl
