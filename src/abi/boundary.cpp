#include "abi/boundary.h"

#include <bit>
#include <cstdio>
#include <cstring>
#include <new>

#include "core/device.h"
#include "ops/sparse/csr.h"

namespace ferrule::impl {
namespace {

// Fixed, so that reporting a lack of memory needs none.
thread_local char last_error[2048];

// What one pass over a descriptor's axes finds. All of it saturates.
struct Reach {
  int64_t count = 1;  // Of the elements, if every empty axis had one; INT64_MAX if one is negative.
  bool is_empty = false;
  int64_t below = 0;  // How many elements the view reaches from its first.
  int64_t above = 0;
};

[[gnu::noinline]] Reach import_any_axes(const ferrule_tensor& tensor, View& view) {
  Reach reach;
  for (int axis = 0; axis < tensor.rank; ++axis) {
    const int64_t extent = view.shape[axis] = tensor.shape[axis];
    // Nothing checks a stride that is never taken, so nothing may see it.
    const int64_t stride = view.strides[axis] = extent > 1 ? tensor.strides[axis] : 0;
    if (extent <= 0) {
      reach.is_empty = true;
      if (extent < 0) reach.count = INT64_MAX;
      continue;
    }
    reach.count = saturating_multiply(reach.count, extent);
    if (stride >= 0) {
      reach.above = saturating_add(reach.above, saturating_multiply(extent - 1, stride));
    } else {
      const int64_t step = -std::max(stride, -INT64_MAX);
      reach.below = saturating_add(reach.below, saturating_multiply(extent - 1, step));
    }
  }
  return reach;
}

// Where a call is so short that this counts, all numbers are too small to overflow.
Reach import_axes(const ferrule_tensor& tensor, View& view) {
  const int rank = tensor.rank;
  view.shape.resize(rank);
  view.strides.resize(rank);
  uint64_t count = 1;
  uint64_t above = 0;
  uint64_t all_bits = 0;
  for (int axis = 0; axis < rank; ++axis) {
    const auto extent = static_cast<uint64_t>(view.shape[axis] = tensor.shape[axis]);
    const auto stride =
        static_cast<uint64_t>(view.strides[axis] = extent > 1 ? tensor.strides[axis] : 0);
    count *= extent;
    above += (extent - 1) * stride;
    all_bits |= (extent - 1) | stride | count;
  }
  if (all_bits >> 28 != 0) return import_any_axes(tensor, view);
  return {static_cast<int64_t>(count), false, 0, static_cast<int64_t>(above)};
}

void import_data(const Where& where, const ferrule_tensor& tensor, const Reach& reach, View& view) {
  const int64_t bytes = item_bytes(view.dtype);
  if (tensor.data == nullptr) where.bad_value("got null data for shape ", view.shape);
  if ((reinterpret_cast<uintptr_t>(tensor.data) & static_cast<uintptr_t>(bytes - 1)) != 0) {
    where.bad_value("got misaligned data, expected an address that is a multiple of ", bytes);
  }
  if (!std::in_range<ptrdiff_t>(tensor.buffer_bytes))
    where.bad_value("got a buffer of ", tensor.buffer_bytes,
                    " bytes, which 32 bits cannot address");
  const int64_t capacity = tensor.buffer_bytes >> std::countr_zero(static_cast<uint64_t>(bytes));
  if (tensor.offset < reach.below || tensor.offset >= capacity ||
      reach.above >= capacity - tensor.offset) {
    where.bad_value("the view of shape ", view.shape, ", strides ",
                    Dims(tensor.strides, tensor.strides + tensor.rank), " and offset ",
                    tensor.offset, " overruns its buffer of ", tensor.buffer_bytes / bytes,
                    " elements");
  }
  view.data = static_cast<char*>(tensor.data) + tensor.offset * bytes;
}

}  // namespace

ferrule_status status_of_current_exception(const char* function) noexcept {
  const auto keep = [&](ferrule_status status, const char* message) {
    const bool anonymous = status == FERRULE_OUT_OF_MEMORY || status == FERRULE_INTERNAL_ERROR ||
                           status == FERRULE_INTERRUPTED;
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

ferrule_context completed(const char* function, const ferrule_context* context) {
  constexpr size_t kFirstSize = offsetof(ferrule_context, host_threads);
  const Where where{function, "context"};
  if (non_null(where, context).struct_size != kFirstSize) return sized(where, context);
  ferrule_context whole{};
  std::memcpy(&whole, context, kFirstSize);
  return whole;
}

void CallContext::apply(const ferrule_context& given) {
  static_cast<Context&>(*this) = resolve_context(&given);
  stream_ = given.stream;
  if (given.host_threads != nullptr) threads_.emplace(given.host_threads);
  if (given.interrupt == nullptr) return;
  interrupt_.hook = given.interrupt;
  interrupt_.data = given.interrupt_data;
  polling_.emplace(&interrupt_, Polling::kCaller);
}

DType import_dtype(const Where& where, int32_t dtype) {
  if (&traits_of(DType{dtype}) != &detail::kUnknownDType) return DType{dtype};
  where.bad_dtype(
      "got dtype code ", dtype >> 8, " of ", dtype & 0xff,
      " bits, expected float16, bfloat16, float32, float64, int32, int64, uint8 or bool");
}

Device import_device(const Where& where, int32_t type, int32_t id) {
  if (type == FERRULE_CPU) return {};
  if (type >> 8 == FERRULE_RECORDED >> 8) {
    where.bad_value(
        "got a recorded value, which has no elements: it has escaped from its function, or was "
        "given to something that is no op. Return it from the function instead");
  }
  if (!backend_of(type))
    where.bad_value("got device type ", type,
                    ", expected the CPU (1), CUDA (2), OpenCL (4) or HIP (10)");
  return {type, id};
}

void import_tensor(const Where& where, const ferrule_tensor* tensor, View& view, bool needs_data) {
  const ferrule_tensor& given = sized(where, tensor);
  if (given.rank < 0 || given.rank > FERRULE_MAX_RANK) {
    where.bad_value("got rank ", given.rank, ", expected 0 to ", FERRULE_MAX_RANK);
  }
  view.dtype = import_dtype(where, given.dtype);
  view.device = import_device(where, given.device_type, given.device_id);
  if ((given.flags & ~uint32_t{FERRULE_READ_ONLY | FERRULE_SCALAR | FERRULE_ALLOCATED}) != 0)
    where.bad_value("got flags ", given.flags, ", expected only those of ferrule.h");
  view.flags = given.flags & (FERRULE_READ_ONLY | FERRULE_SCALAR);
  view.pattern = from_handle(given.pattern);
  const Reach reach = import_axes(given, view);
  if (reach.count > kMostElements) {
    where.bad_value("got shape ", view.shape,
                    ", expected extents that are not negative and whose product is below ",
                    kTooManyElements);
  }
  if ((view.flags & FERRULE_SCALAR) != 0) {
    needs_data = true;
    if (view.rank() != 0 || item_bytes(view.dtype) != 8 || !view.device.is_host()) {
      where.bad_value("got a plain number of ", view.dtype, " ", view.shape,
                      ", expected one float64 or int64 on the CPU");
    }
  }
  if (view.is_sparse()) {
    if (!is_single_or_double(view.dtype)) {
      where.bad_dtype("got sparse values of dtype ", view.dtype, ", expected float32 or float64");
    }
    check_sparse_values(where, view, view.pattern->extents(), view.pattern->nnz());
  }
  if (!reach.is_empty && (needs_data || given.data != nullptr))
    return import_data(where, given, reach, view);
  // So that no kernel works out an address from null.
  alignas(8) static std::byte nothing;
  const bool is_null = reach.is_empty && given.data == nullptr && view.device.is_host();
  view.data = is_null ? &nothing : given.data;
  view.strides = row_major_strides(view.shape);  // The caller's have not been checked.
}

void export_tensor(Array&& array, ferrule_tensor& tensor) noexcept {
  tensor.flags = array.memory.release() != nullptr ? uint32_t{FERRULE_ALLOCATED} : 0;
  tensor.data = array.data;
  tensor.buffer_bytes = array.size() * item_bytes(array.dtype);
  tensor.offset = 0;
  tensor.pattern =
      reinterpret_cast<ferrule_pattern*>(const_cast<Pattern*>(array.pattern_owner.release()));
  tensor.dtype = static_cast<int32_t>(array.dtype);
  tensor.device_type = array.device.type;
  tensor.device_id = array.device.id;
  tensor.rank = array.rank();
  for (int axis = 0; axis < array.rank(); ++axis) {
    tensor.shape[axis] = array.shape[axis];
    tensor.strides[axis] = array.strides[axis];
  }
}

void export_view(Array&& array, const ferrule_tensor& source, ferrule_tensor& tensor) noexcept {
  const int64_t offset =
      source.data == nullptr
          ? 0
          : (array.as<char>() - static_cast<char*>(source.data)) / item_bytes(array.dtype);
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
