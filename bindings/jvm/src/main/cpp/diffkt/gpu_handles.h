// What stands behind a handle of org.diffkt.external.Gpu, and the device that they are all on.
#pragma once

#include <jni.h>

#include <functional>
#include <initializer_list>
#include <string_view>
#include <vector>

#include "ferrule/ferrule.hpp"

namespace ferrule::diffkt_gpu {

// How a result's cotangent gives the gradient of one of its method's operands.
struct Backward {
  std::string_view method = {};
  std::vector<std::function<Tensor(const Tensor&)>> operands = {};
};

struct Held {
  Tensor tensor;
  Backward backward = {};
};

// The first GPU back end in FERRULE_BACKENDS, or else the first of CUDA, HIP and OpenCL that works.
Device device();

// The same tensor, which was just allocated. It counts in allocated_bytes() while it or a view of
// it lives.
Tensor counted(const Tensor& tensor);
int64_t allocated_bytes();

// Handles are never reused, so one that was deleted is always noticed. All are made, or none.
std::vector<jlong> add_handles(std::initializer_list<Held> items);
Held held_by(const char* argument, jlong handle);
void delete_handle(jlong handle);

[[noreturn]] void refuse(const char* argument, const std::string& problem);

}  // namespace ferrule::diffkt_gpu
