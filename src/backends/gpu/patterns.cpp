#include "backends/gpu/patterns.h"

#include "backends/gpu/runtimes.h"
#include "backends/gpu/transfers.h"
#include "core/device.h"

namespace ferrule::impl {
namespace gpu {
namespace {

// A list with a link for each device, which like the rest of a pattern takes no lock.
struct Mirror {
  explicit Mirror(Device owner) : device(owner) {}

  Device device;
  std::array<Lazy<Array>, static_cast<size_t>(Table::kPieces) + 1> tables;
  Lazy<std::shared_ptr<void>> next;
};

const Mirror& mirror_on(Device device, const Lazy<std::shared_ptr<void>>& link) {
  const auto& mirror =
      *static_cast<const Mirror*>(link.get([&] { return std::make_shared<Mirror>(device); }).get());
  return mirror.device == device ? mirror : mirror_on(device, mirror.next);
}

template <class Index>
Array pieces_of(const Csr<Index>& a, Device device) {
  std::vector<int64_t> pieces;
  for (int64_t row = 0; row < a.rows; ++row) {
    const int64_t count = divide_up(a.row_length(row), kPieceEntries);
    for (int64_t i = 0; count > 1 && i < count; ++i)
      pieces.insert(pieces.end(), {row, a.indptr[row] + i * kPieceEntries, i == 0 ? count : 0});
  }
  return sent(device, pieces.data(), DType::kInt64, std::ssize(pieces));
}

Array make_table(const Pattern& pattern, Table table, Device device) {
  return with_csr(pattern, [&]<class Index>(const Csr<Index>& a) {
    constexpr DType kType = dtype_of<Index>();
    if (table == Table::kIndptr) return sent(device, a.indptr, kType, a.rows + 1);
    if (table == Table::kIndices) return sent(device, a.indices, kType, a.nnz());
    if (table == Table::kSources)
      return sent(device, pattern.transposed_sources().known()->data(), kType, a.nnz());
    if (table == Table::kPieces) return pieces_of(a, device);
    const Buffer<Index> rows(a.nnz());
    for (int64_t row = 0; row < a.rows; ++row)
      std::fill_n(rows.data() + a.indptr[row], a.row_length(row), static_cast<Index>(row));
    return sent(device, rows.data(), kType, a.nnz());
  });
}

}  // namespace

View table_of(const Pattern& pattern, Table table, Device device) {
  const Mirror& mirror = mirror_on(device, pattern.mirrors());
  return mirror.tables[static_cast<size_t>(table)].get(
      [&] { return make_table(pattern, table, device); });
}

}  // namespace gpu

void send_pattern(const Pattern& pattern, Device device) {
  for (const gpu::Table table : {gpu::Table::kIndptr, gpu::Table::kIndices})
    table_of(pattern, table, device);
}

}  // namespace ferrule::impl
