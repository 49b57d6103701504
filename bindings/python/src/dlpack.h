// Other libraries' tensors, as arrays on their memory.
#pragma once

#include <nanobind/ndarray.h>

#include "library.h"

namespace ferrule::python {

// The layouts of dlpack.h 1.3.
struct Version {
  uint32_t major;
  uint32_t minor;
};

struct Unversioned {
  nb::dlpack::dltensor tensor;
  void* manager;
  void (*deleter)(Unversioned*);
};

struct Versioned {
  Version version;
  void* manager;
  void (*deleter)(Versioned*);
  uint64_t flags;  // This and what follows may differ in another major version.
  nb::dlpack::dltensor tensor;
};

struct ExchangeApi {
  Version version;
  const ExchangeApi* older;
  void* allocator;
  int (*from_object)(void* object, Versioned** tensor);
  int (*to_object)(Versioned* tensor, void** object);
  int (*describe)(void* object, nb::dlpack::dltensor* tensor);
};

// Version 1 of the API in a type's `__dlpack_c_exchange_api__`.
const ExchangeApi& exchange_api(nb::handle capsule);

// Fills all of `tensor` up to its rank, and checks nothing. The buffer is the span of the elements.
void describe_dlpack(const nb::dlpack::dltensor& given, ferrule_tensor& tensor);

void bind_dlpack(nb::module_& core);

}  // namespace ferrule::python
