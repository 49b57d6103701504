// The edge of the library: exceptions become statuses, and descriptors become checked views.
#pragma once

#include <optional>

#include "core/settings.h"
#include "core/threads.h"
#include "core/view.h"
#include "ferrule/ferrule.h"

namespace ferrule::impl {

// Keeps the message of the exception in flight for ferrule_last_error, and returns its status.
// `function` is put before a message that cannot know what it interrupted.
ferrule_status status_of_current_exception(const char* function) noexcept;

// `function` is read when the body has failed, so the body may change it.
template <class Body>
ferrule_status guarded(const char* const& function, const Body& body) noexcept {
  try {
    body();
    return FERRULE_OK;
  } catch (...) {
    return status_of_current_exception(function);
  }
}

template <class T>
T& non_null(const Where& where, T* pointer) {
  if (pointer == nullptr) where.bad_value("got a null pointer");
  return *pointer;
}

// A struct of the caller's that has all the members that we know.
template <class Struct>
Struct& sized(const Where& where, Struct* pointer) {
  if (non_null(where, pointer).struct_size < sizeof(Struct)) {
    where.bad_value("got struct_size ", pointer->struct_size, ", expected ", sizeof(Struct));
  }
  return *pointer;
}

static_assert(sizeof(void*) != 8 ||
                  (sizeof(ferrule_tensor) == 568 && offsetof(ferrule_context, host_threads) == 40 &&
                   sizeof(ferrule_report) == 32 && sizeof(ferrule_pattern_info) == 56 &&
                   sizeof(ferrule_call) == 72 && sizeof(ferrule_file_part) == 96),
              "Programs built for 0.1.0 pass these sizes. When a struct grows, sized() must go on "
              "taking its earlier size, with the new members as zero.");

// The caller's struct, with zeros for the members that it is too old to have.
ferrule_context completed(const char* function, const ferrule_context* context);

// The settings of a call. While it lives, the caller's threads and hook serve this thread.
class CallContext : public Context {
 public:
  // `given` may be null.
  CallContext(const char* function, const ferrule_context* given)
      : Context(resolve_context(nullptr)) {
    if (given != nullptr) apply(completed(function, given));
  }

  void* stream() const { return stream_; }

 private:
  void apply(const ferrule_context& given);

  void* stream_ = nullptr;
  std::optional<BorrowedThreads> threads_;
  Interrupt interrupt_{nullptr, nullptr};
  std::optional<Polling> polling_;
};

DType import_dtype(const Where& where, int32_t dtype);
Device import_device(const Where& where, int32_t type, int32_t id);

// Checks the descriptor. Unless `needs_data`, its data may be null.
void import_tensor(const Where& where, const ferrule_tensor* tensor, View& view,
                   bool needs_data = true);

inline View import_tensor(const Where& where, const ferrule_tensor* tensor) {
  View view;
  import_tensor(where, tensor, view);
  return view;
}

// Describes the array, and hands its memory and its reference to its pattern to the caller.
void export_tensor(Array&& array, ferrule_tensor& tensor) noexcept;
// The same for an array that is a view of `source`'s buffer.
void export_view(Array&& array, const ferrule_tensor& source, ferrule_tensor& tensor) noexcept;

inline const Pattern* from_handle(const ferrule_pattern* pattern) {
  return reinterpret_cast<const Pattern*>(pattern);
}

}  // namespace ferrule::impl
