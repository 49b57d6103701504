/* A host loads the library, works on several threads, and unloads it while the pool's workers still
 * spin and before the calling thread ends. */
#include <dlfcn.h>
#include <ferrule/ferrule.h>
#include <pthread.h>
#include <stdio.h>

enum { kOrder = 200 };

static float ones[kOrder * kOrder];
static float product[kOrder * kOrder];

static ferrule_tensor matrix_on(float* data) {
  const ferrule_tensor tensor = {.struct_size = sizeof tensor,
                                 .data = data,
                                 .buffer_bytes = sizeof ones,
                                 .dtype = FERRULE_FLOAT32,
                                 .device_type = FERRULE_CPU,
                                 .rank = 2,
                                 .shape = {kOrder, kOrder},
                                 .strides = {kOrder, 1}};
  return tensor;
}

/* Returns null if all went well. */
static void* load_use_and_unload(void* path) {
  void* library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  if (library == NULL) return "it does not load";
  ferrule_status (*run)(const ferrule_call*) = NULL;
  *(void**)&run = dlsym(library, "ferrule_run");
  const ferrule_tensor a = matrix_on(ones);
  ferrule_tensor c = matrix_on(product);
  const ferrule_tensor* inputs[] = {&a, &a};
  ferrule_tensor* outputs[] = {&c};
  /* The first back end's reason is an object of this thread's. */
  const ferrule_context context = {
      .struct_size = sizeof context, .threads = 3, .backends = "cuda,native", .strict = -1};
  const ferrule_call call = {sizeof call, FERRULE_OP_MATMUL, &context, NULL, inputs, 2, NULL,
                             0,           outputs,           1};
  product[kOrder] = 0;
  if (run(&call) != FERRULE_OK || product[kOrder] != kOrder) return "the product is wrong";
  return dlclose(library) == 0 ? NULL : "it does not unload";
}

int main(int count, char** arguments) {
  for (int i = 0; i < kOrder * kOrder; ++i) ones[i] = 1;
  for (int round = 0; round < 20; ++round) {
    pthread_t thread;
    void* failure = "usage: test-unloading LIBRARY";
    if (count == 2 && pthread_create(&thread, NULL, load_use_and_unload, arguments[1]) == 0)
      pthread_join(thread, &failure);
    if (failure != NULL) return puts(failure), 1;
  }
  return 0;
}
