#include "io/npy.h"

#include <iomanip>

#include "core/call.h"
#include "io/convert.h"
#include "io/npy_header.h"
#include "io/text.h"

namespace ferrule::impl {
namespace {

// Elements that need converting pass through a buffer of this many, which stays in the cache.
constexpr int64_t kBlockElements = 32 << 10;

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

template <class From, class To>
void read_converted(InputFile& file, const NpyHeader& header, To* out) {
  const int64_t total = product(header.shape);
  const Buffer<From> block(std::min(total, kBlockElements));
  for (int64_t start = 0; start < total; start += block.size()) {
    const int64_t count = std::min(block.size(), total - start);
    read_elements(file, header, block.data(), count);
    for (int64_t i = 0; i < count; ++i) {
      const Widened<From> value = block[i];
      const std::optional<To> converted = convert<To>(value);
      if (!converted) {
        cannot_hold(cat(std::setprecision(17), value, " at element ", start + i), dtype_of<To>());
      }
      out[start + i] = *converted;
    }
  }
}

}  // namespace

Array read_npy(InputFile& file, std::optional<DType> dtype) {
  const NpyHeader header = read_npy_header(file);
  Dims stored_shape = header.shape;
  if (header.fortran_order) std::ranges::reverse(stored_shape);
  Array array = Array::dense(dtype.value_or(header.dtype), stored_shape);
  if (array.dtype == header.dtype) {
    read_elements(file, header, array.data, array.size());
  } else {
    with_element_type(header.dtype, [&]<class From>(From) {
      with_element_type(array.dtype,
                        [&]<class To>(To) { read_converted<From>(file, header, array.as<To>()); });
    });
  }
  if (header.fortran_order) static_cast<View&>(array) = reversed_axes(array);
  return array;
}

void write_npy(const Context& context, OutputFile& file, const View& tensor) {
  if (tensor.is_sparse()) {
    fail(FERRULE_INVALID_DTYPE,
         "got a sparse matrix, expected a dense tensor in a .npy file; write .mtx instead");
  }
  const bool fortran_order = !tensor.is_contiguous() && reversed_axes(tensor).is_contiguous();
  const Array packed =
      fortran_order || tensor.is_contiguous() ? Array(tensor) : copy_of(context, tensor);
  file.write(format_npy_header(tensor.dtype, tensor.shape, fortran_order));
  file.write({packed.as<char>(), static_cast<size_t>(packed.size() * item_bytes(packed.dtype))});
}

}  // namespace ferrule::impl
