#include "io/npy.h"

#include <iomanip>

#include "core/call.h"
#include "io/convert.h"
#include "io/npy_header.h"
#include "io/text.h"

namespace ferrule::impl {
namespace {

// Elements that need converting pass through buffers of this many, which stay in the cache.
constexpr int64_t kBlockElements = 8 << 10;

View reversed_axes(View view) {
  std::ranges::reverse(view.shape);
  std::ranges::reverse(view.strides);
  return view;
}

// The file's next elements, in this machine's form.
void read_elements(InputFile& file, const NpyHeader& header, void* data, int64_t count) {
  const int64_t bytes = count * item_bytes(header.dtype);
  auto* const first = static_cast<uint8_t*>(data);
  for (int64_t filled = 0; filled < bytes;) {
    const int64_t got = file.read(first + filled, bytes - filled);
    if (got == 0) malformed("the file was truncated while it was read");
    filled += got;
  }
  // NumPy takes any byte but 0 for true, and C++ only 1.
  if (header.dtype == DType::kBool) {
    std::transform(first, first + bytes, first, [](uint8_t byte) { return byte != 0; });
  }
  if (!header.byte_swapped) return;
  with_bits_type(header.dtype, [&]<class Bits>(Bits) {
    for (uint8_t* item = first; item != first + bytes; item += sizeof(Bits)) {
      std::reverse(item, item + sizeof(Bits));
    }
  });
}

// By way of `Wide`, which holds every value of the file's dtype.
template <class Wide>
void read_converted(InputFile& file, const NpyHeader& header, int64_t first, const View& out) {
  const int64_t total = out.size();
  const Buffer<Wide> wide(std::min(total, kBlockElements));
  const Buffer<std::byte> stored(wide.size() * item_bytes(header.dtype));
  for (int64_t start = 0; start < total; start += wide.size()) {
    const int64_t count = std::min(wide.size(), total - start);
    read_elements(file, header, stored.data(), count);
    with_stored_type(header.dtype, [&]<class From>(From) {
      if constexpr (std::is_same_v<Widened<From>, Wide>) {
        const auto* from = reinterpret_cast<const From*>(stored.data());
        std::transform(from, from + count, wide.data(), [](From x) { return cast<Wide>(x); });
      }
    });
    const int64_t done =
        convert_all(wide.data(), count, out.dtype, out.as<char>() + start * item_bytes(out.dtype));
    if (done < count) {
      cannot_hold(cat(std::setprecision(17), wide[done], " at element ", first + start + done),
                  out.dtype);
    }
  }
}

// The file is at its element `first`.
void read_run(InputFile& file, const NpyHeader& header, int64_t first, const View& out) {
  if (out.dtype == header.dtype) {
    read_elements(file, header, out.data, out.size());
  } else if (is_floating(header.dtype)) {
    read_converted<double>(file, header, first, out);
  } else {
    read_converted<int64_t>(file, header, first, out);
  }
}

// In the file's order of axes.
Array array_for(const NpyHeader& header, std::optional<DType> dtype, Dims shape) {
  if (header.fortran_order) std::ranges::reverse(shape);
  Array array = Array::dense(dtype.value_or(header.dtype), shape);
  if (header.fortran_order) static_cast<View&>(array) = reversed_axes(array);
  return array;
}

void require_storable(const View& tensor) {
  if (tensor.is_sparse()) {
    fail(FERRULE_INVALID_DTYPE,
         "got a sparse matrix, expected a dense tensor in a .npy file; write .mtx instead");
  }
  if (tensor.dtype == DType::kBFloat16) {
    fail(FERRULE_INVALID_DTYPE,
         "got dtype bfloat16, which a .npy file cannot hold; convert it with astype to float32, "
         "which is exact, or write .mtx");
  }
}

void write_elements(OutputFile& file, const View& packed) {
  file.write({packed.as<char>(), static_cast<size_t>(packed.size() * item_bytes(packed.dtype))});
}

}  // namespace

Array read_npy(InputFile& file, std::optional<DType> dtype) {
  const NpyHeader header = read_npy_header(file);
  Array array = array_for(header, dtype, header.shape);
  read_run(file, header, 0, array);
  return array;
}

// Rows are one run of the file, or in Fortran's order a run of each column.
FilePart read_npy(InputFile& file, std::optional<DType> dtype, const Fraction& share) {
  const NpyHeader header = read_npy_header(file);
  if (header.shape.empty()) malformed("got a single number, expected a tensor that has rows");
  FilePart part;
  const int64_t rows = part.row_count = header.shape[0];
  const int64_t first_row = share.first_of(rows);
  Dims shape = header.shape;
  shape[0] = share.end_of(rows) - first_row;
  const View all = part.values = array_for(header, dtype, shape);
  const int64_t start = file.position();
  const int64_t length = header.fortran_order ? shape[0] : all.size();
  for (int64_t run = 0; run * length < all.size(); ++run) {
    const int64_t first = run * rows + first_row * (length / shape[0]);
    file.seek(start + first * item_bytes(header.dtype));
    char* data = all.as<char>() + run * length * item_bytes(all.dtype);
    read_run(file, header, first, View::row_major(data, all.dtype, {length}));
  }
  return part;
}

void write_npy(const Context& context, OutputFile& file, const View& tensor) {
  require_storable(tensor);
  const bool fortran_order = !tensor.is_contiguous() && reversed_axes(tensor).is_contiguous();
  file.write(format_npy_header(tensor.dtype, tensor.shape, fortran_order));
  write_elements(
      file, fortran_order || tensor.is_contiguous() ? Array(tensor) : copy_of(context, tensor));
}

void write_npy(const Context& context, OutputFile& file, RunsOfRows& runs) {
  require_storable(runs.rows());
  Dims shape = runs.rows().shape;
  shape[0] = runs.row_count();
  file.write(format_npy_header(runs.rows().dtype, shape, false));
  do {
    const View& rows = runs.rows();
    write_elements(file, rows.is_contiguous() ? Array(rows) : copy_of(context, rows));
  } while (runs.advance());
}

}  // namespace ferrule::impl
