// The system's OpenCL, which does run kernels, with its devices described otherwise.
// STAND_IN_DEVICES has a word for each: "gpu", "single" (no float64), "old" or "plain".
#define CL_TARGET_OPENCL_VERSION 120
#pragma GCC visibility push(default)
#include <CL/cl.h>
#pragma GCC visibility pop
#include <dlfcn.h>

#include <cstring>
#include <sstream>

#include "stand_in.h"

namespace {

std::string role_of(cl_device_id device) {
  cl_platform_id platform = nullptr;
  cl_device_id devices[8] = {};
  clGetPlatformIDs(1, &platform, nullptr);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 8, devices, nullptr);
  std::istringstream words(stand_in::setting("STAND_IN_DEVICES"));
  std::string word;
  for (cl_device_id other : devices) {
    if (std::getline(words, word, ',') && other == device) return word;
  }
  return "plain";
}

template <class Function>
Function real(Function, const char* name) {
  return reinterpret_cast<Function>(dlsym(dlopen("libOpenCL.so.1", RTLD_NOW), name));
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name,readability-identifier-naming)
cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset,
                            size_t bytes, const void* from, cl_uint waits, const cl_event* events,
                            cl_event* event) {
  stand_in::note("write", stand_in::number(queue), bytes);
  return real(clEnqueueWriteBuffer, "clEnqueueWriteBuffer")(queue, buffer, blocks, offset, bytes,
                                                            from, waits, events, event);
}

cl_int clFinish(cl_command_queue queue) {
  stand_in::note("finish", stand_in::number(queue));
  return real(clFinish, "clFinish")(queue);
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void* value,
                       size_t* size_found) {
  const auto answer = [&](const auto& constant) {
    if (value != nullptr) std::memcpy(value, &constant, sizeof constant);
    if (size_found != nullptr) *size_found = sizeof constant;
    return CL_SUCCESS;
  };
  const std::string role = role_of(device);
  if (name == CL_DEVICE_TYPE && role == "gpu") return answer(cl_device_type{CL_DEVICE_TYPE_GPU});
  if (name == CL_DEVICE_EXTENSIONS && role == "single") return answer("cl_khr_int64_base_atomics");
  if (name == CL_DEVICE_OPENCL_C_VERSION && role == "old") return answer("OpenCL C 1.1");
  return real(clGetDeviceInfo, "clGetDeviceInfo")(device, name, size, value, size_found);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name,readability-identifier-naming)
