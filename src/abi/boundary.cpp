#include "abi/boundary.h"

#include <bit>
#include <cstdio>
#include <new>

namespace ferrule::impl {
namespace {

// Fixed, so that reporting a lack of memory needs none.
thread_local char last_error[2048];

// Whether every element of a view that has some lies in the buffer.
bool fits_buffer(const ferrule_tensor& tensor, int64_t capacity) {
  if (tensor.offset < 0 || tensor.offset >= capacity) return false;
  int64_t room_below = tensor.offset;
  int64_t room_above = capacity - 1 - tensor.offset;
  for (int axis = 0; axis < tensor.rank; ++axis) {
    const int64_t stride = std::max(tensor.strides[axis], -INT64_MAX);
    int64_t& room = stride < 0 ? room_below : room_above;
    room -= saturating_multiply(tensor.shape[axis] - 1, stride < 0 ? -stride : stride);
    if (room < 0) return false;
  }
  return true;
}

void import_data(const Where& where, const ferrule_tensor& tensor, View& view, bool needs_data) {
  view.data = tensor.data;
  if (view.size() == 0 || (tensor.data == nullptr && !needs_data)) {
    // Nothing has checked these strides, and nothing may step by them.
    view.strides = row_major_strides(view.shape);
    return;
  }
  const int64_t bytes = item_bytes(view.dtype);
  if (tensor.data == nullptr) where.bad_value("got null data for shape ", view.shape);
  if ((reinterpret_cast<uintptr_t>(tensor.data) & static_cast<uintptr_t>(bytes - 1)) != 0) {
    where.bad_value("got misaligned data, expected an address that is a multiple of ", bytes);
  }
  if (!fits_buffer(tensor, tensor.buffer_bytes >> std::countr_zero(static_cast<uint64_t>(bytes)))) {
    where.bad_value("the view of shape ", view.shape, ", strides ", view.strides, " and offset ",
                    tensor.offset, " overruns its buffer of ", tensor.buffer_bytes / bytes,
                    " elements");
  }
  view.data = static_cast<char*>(tensor.data) + tensor.offset * bytes;
  for (int axis = 0; axis < view.rank(); ++axis) {
    if (view.shape[axis] == 1) view.strides[axis] = 0;  // Likewise unchecked.
  }
}

}  // namespace

ferrule_status status_of_current_exception(const char* function) noexcept {
  const auto keep = [&](ferrule_status status, const char* message) {
    const bool anonymous = status == FERRULE_OUT_OF_MEMORY || status == FERRULE_INTERNAL_ERROR;
    std::snprintf(last_error, sizeof last_error, "%s%s%s", anonymous ? function : "",
                  anonymous ? ": " : "", message);
    return status;
  };
  try {
    throw;
  } catch (const Error& error) {
    return keep(error.status(), error.what());
  } catch (const std::bad_alloc&) {
    return keep(FERRULE_OUT_OF_MEMORY, "out of memory");
  } catch (const std::length_error&) {
    return keep(FERRULE_OUT_OF_MEMORY, "out of memory");
  } catch (const std::exception& error) {
    return keep(FERRULE_INTERNAL_ERROR, error.what());
  } catch (...) {
    return keep(FERRULE_INTERNAL_ERROR, "an exception of unknown type");
  }
}

DType import_dtype(const Where& where, int32_t dtype) {
  switch (dtype) {
    case FERRULE_INT32:
    case FERRULE_INT64:
    case FERRULE_UINT8:
    case FERRULE_FLOAT32:
    case FERRULE_FLOAT64:
    case FERRULE_BOOL:
      return static_cast<DType>(dtype);
    default:
      where.bad_dtype("got dtype code ", dtype >> 8, " of ", dtype & 0xff,
                      " bits, expected float32, float64, int32, int64, uint8 or bool");
  }
}

void import_tensor(const Where& where, const ferrule_tensor* tensor, View& view, bool needs_data) {
  const ferrule_tensor& given = sized(where, tensor);
  if (given.rank < 0 || given.rank > FERRULE_MAX_RANK) {
    where.bad_value("got rank ", given.rank, ", expected 0 to ", FERRULE_MAX_RANK);
  }
  view.dtype = import_dtype(where, given.dtype);
  view.device_type = given.device_type;
  view.flags = given.flags & (FERRULE_READ_ONLY | FERRULE_SCALAR);
  view.pattern = from_handle(given.pattern);
  view.shape.assign(given.shape, given.shape + given.rank);
  view.strides.assign(given.strides, given.strides + given.rank);
  if (!is_valid_shape(view.shape)) {
    where.bad_value("got shape ", view.shape,
                    ", expected extents that are not negative and whose product is below 2^60");
  }
  if ((view.flags & FERRULE_SCALAR) != 0) {
    needs_data = true;
    if (view.rank() != 0 || item_bytes(view.dtype) != 8 || view.device_type != FERRULE_CPU) {
      where.bad_value("got a plain number of ", view.dtype, " ", view.shape,
                      ", expected one float64 or int64 on the CPU");
    }
  }
  if (view.is_sparse()) {
    if (!is_floating(view.dtype)) {
      where.bad_dtype("got sparse values of dtype ", view.dtype, ", expected float32 or float64");
    }
    if (view.shape != Dims{view.pattern->nnz()}) {
      where.bad_value("got values of shape ", view.shape, ", expected [", view.pattern->nnz(),
                      "], one for each stored entry");
    }
  }
  import_data(where, given, view, needs_data);
}

void export_tensor(Array&& array, ferrule_tensor& tensor) noexcept {
  tensor.flags = array.memory.release() != nullptr ? uint32_t{FERRULE_ALLOCATED} : 0;
  tensor.data = array.data;
  tensor.buffer_bytes = array.size() * item_bytes(array.dtype);
  tensor.offset = 0;
  tensor.pattern =
      reinterpret_cast<ferrule_pattern*>(const_cast<Pattern*>(array.pattern_owner.release()));
  tensor.dtype = static_cast<int32_t>(array.dtype);
  tensor.device_type = array.device_type;
  tensor.device_id = 0;
  tensor.rank = array.rank();
  for (int axis = 0; axis < array.rank(); ++axis) {
    tensor.shape[axis] = array.shape[axis];
    tensor.strides[axis] = array.strides[axis];
  }
}

void export_view(Array&& array, const ferrule_tensor& source, ferrule_tensor& tensor) noexcept {
  const int64_t offset =
      (array.as<char>() - static_cast<char*>(source.data)) / item_bytes(array.dtype);
  const uint32_t flags = source.flags & FERRULE_READ_ONLY;
  void* data = source.data;
  const int64_t buffer_bytes = source.buffer_bytes;
  export_tensor(std::move(array), tensor);
  tensor.flags = flags;
  tensor.data = data;
  tensor.buffer_bytes = buffer_bytes;
  tensor.offset = offset;
}

}  // namespace ferrule::impl

const char* ferrule_last_error(void) { return ferrule::impl::last_error; }
