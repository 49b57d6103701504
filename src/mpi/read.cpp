// Each rank reads a share of a file, and what it finds goes to the ranks that own it.
#include "mpi/assembly.h"

namespace ferrule::mpi {

using namespace impl;  // NOLINT(google-build-using-namespace)

namespace {

constexpr const char* kOp = "read";

struct Share {
  // Local. Returns the terms, which show if the ranks see different files.
  std::string read(const World& world, const std::filesystem::path& path,
                   std::optional<DType> dtype, const Split& split) {
    name = reinterpret_cast<const char*>(path.u8string().c_str());
    std::array<ferrule_tensor, 3> found;
    found.fill(detail::sized<ferrule_tensor>());
    part = detail::sized<ferrule_file_part>();
    part.begin = split.empty() ? world.rank : split[world.rank];
    part.end = split.empty() ? world.rank + 1 : split[world.rank + 1];
    part.total = split.empty() ? world.size : split.back();
    part.values = found.data();
    part.rows = &found[1];
    part.cols = &found[2];
    const ferrule_context context = world.context.descriptor();
    detail::check(ferrule_read_part(
        &context, name.c_str(), dtype ? static_cast<int32_t>(*dtype) : FERRULE_NO_DTYPE, &part));
    // These are freed unless they are adopted.
    using Memory = std::unique_ptr<void, void (*)(void*)>;
    std::array waiting = {Memory(found[1].data, ferrule_free), Memory(found[2].data, ferrule_free)};
    const auto adopt = [&](size_t i) {
      found[i].data = waiting[i - 1].release();
      return Indices(Tensor::adopt(found[i]));
    };
    triplets.values = Tensor::adopt(found[0]);
    is_coordinate = found[1].dtype != FERRULE_NO_DTYPE;
    if (is_coordinate) {
      triplets.rows = adopt(1);
      triplets.cols = adopt(2);
    }
    shape = is_npy() ? with_rows(triplets.values, part.row_count)
                     : Shape{part.row_count, part.col_count};
    return cat(path.filename(), " of ", dtype_name(triplets.values.dtype()), ' ', shape,
               is_npy() ? "" : cat(" with ", part.promised_entries, " entries"));
  }

  bool is_npy() const { return part.col_count < 0; }

  template <class... Parts>
  [[noreturn]] void malformed(const Parts&... parts) const {
    throw Error(FERRULE_INVALID_ARGUMENT, cat(kOp, ": ", name, ": ", parts...));
  }

  std::string name;
  ferrule_file_part part{};
  Shape shape;
  bool is_coordinate = false;
  bool keeps_zeros = false;  // Of an array file, for their signs.
  Triplets triplets;
};

// Of the values of an array file from number `first` on. It lists columns, or their parts below the
// diagonal.
template <class T>
Triplets triplets_of_array(const Share& share, int64_t first) {
  const int64_t height = share.shape[0];
  const int symmetry = share.part.symmetry;
  const auto top = [&](int64_t col) { return symmetry == 0 ? 0 : symmetry > 0 ? col : col + 1; };
  const int64_t count = row_count(share.triplets.values);
  const T* listed = share.triplets.values.data<T>();
  const int64_t room = symmetry == 0 ? count : 2 * count;
  const int64_t highest = std::max(height, share.shape[1]);
  const Triplets all{Indices(room, highest), Indices(room, highest),
                     Tensor::empty({room}, dtype_of<T>())};
  T* values = all.values.data<T>();
  int64_t kept = 0;
  const auto keep = [&](int64_t row, int64_t col, T value) {
    all.rows.set(kept, row);
    all.cols.set(kept, col);
    values[kept++] = value;
  };
  int64_t col = symmetry == 0 && count > 0 ? first / height : 0;
  int64_t row = symmetry == 0 ? first - col * height : top(0) + first;
  for (int64_t i = 0; i < count; ++i, ++row) {
    while (row >= height) row += top(++col) - height;
    if (listed[i] == 0 && !share.keeps_zeros) continue;
    keep(row, col, listed[i]);
    if (symmetry != 0 && row != col) keep(col, row, symmetry > 0 ? listed[i] : -listed[i]);
  }
  return {Indices(all.rows.tensor().slice(0, 0, kept)),
          Indices(all.cols.tensor().slice(0, 0, kept)), all.values.slice(0, 0, kept)};
}

Triplets triplets_of_rows(const World& world, const Share& share, int64_t first) {
  if (share.shape.size() != 2) share.malformed("got shape ", share.shape, ", expected a matrix");
  const Tensor rows = world.run(op::from_dense(share.triplets.values));
  const int64_t highest = std::max(share.shape[0], share.shape[1]);
  return {rows_of_entries(Indices(rows.indptr()), first, highest),
          Indices(world.run(op::astype(rows.indices(), Indices::dtype_for(highest)))),
          values(rows)};
}

// Collective.
Matrix matrix_of(const std::shared_ptr<World>& shared, Share& share, const Splits& splits) {
  World& world = *shared;
  const int64_t own = row_count(share.triplets.values);
  int64_t before = 0;
  check_mpi(MPI_Scan(&own, &before, 1, MPI_INT64_T, MPI_SUM, world.comm));
  before -= own;
  const int64_t listed = world.total(share.part.entries);
  const int64_t triplets = world.total(own);
  const bool has_both_sides =
      world.total(share.part.triangles & 1) > 0 && world.total(share.part.triangles & 2) > 0;
  world.together(kOp, [&] {
    if (share.is_npy()) {
      share.triplets = triplets_of_rows(world, share, before);
    } else if (listed != share.part.promised_entries) {
      share.malformed(
          listed < share.part.promised_entries ? "entries are missing" : "too many entries",
          ": the file has ", listed, ", and the size line gives ", share.part.promised_entries);
    } else if (!share.is_coordinate) {
      share.triplets = share.triplets.values.dtype() == DType::kFloat32
                           ? triplets_of_array<float>(share, before)
                           : triplets_of_array<double>(share, before);
    }
    check_splits(world, cat(kOp, ": ", share.name).c_str(), splits, share.shape);
    return cat("a file split as ", splits.rows, " and ", splits.cols);
  });
  Matrix matrix = assemble(shared, kOp, std::move(share.triplets), share.shape, splits);
  world.together(kOp, [&] {
    if (has_both_sides && matrix.nnz() < triplets)
      share.malformed(
          "the file repeats entries and has both triangles; if it lists the whole matrix, its "
          "banner should say general");
  });
  return matrix;
}

}  // namespace

Matrix read_matrix(const Communicator& world, const std::filesystem::path& path, DType dtype,
                   const Splits& splits) {
  World& all = *Access::world(world);
  const Turn turn(all);
  Share share;
  all.together(kOp, [&] { return share.read(all, path, dtype, {}); });
  return matrix_of(Access::world(world), share, splits);
}

Tensor read_rows(const Communicator& world, const std::filesystem::path& path, const Split& split,
                 std::optional<DType> dtype) {
  const Where where{kOp, "split"};
  World& all = *Access::world(world);
  const Turn turn(all);
  Share share;
  Splits splits;
  all.together(kOp, [&] {
    if (!split.empty()) check_split(all, where, split, split.back());
    const std::string terms = share.read(all, path, dtype, split);
    if (!split.empty() && share.shape[0] != split.back())
      share.malformed("got ", share.shape[0], " rows, expected ", split.back());
    splits.rows = split.empty() ? even_split(share.shape[0], all.size) : split;
    return cat(terms, " split as ", split);
  });
  if (share.is_npy()) return share.triplets.values;
  share.keeps_zeros = true;
  const Matrix matrix = matrix_of(Access::world(world), share, splits);
  Tensor rows;
  all.together(kOp, [&] { rows = all.run(op::to_dense(matrix.rows())); });
  return rows;
}

}  // namespace ferrule::mpi
