// The libraries are unpacked under any name and export nothing but native methods, so they meet in
// the JVM: the first defines a class in the bootstrap loader, and leaves an address in its field.
// Unlike a system property, that cannot be edited, saved or handed to a child process.
#include <algorithm>

#include "backends/vendor/search.h"
#include "common/java.h"
#include "core/threads.h"

namespace ferrule::jvm {
namespace {

struct Lent {
  ferrule_host_threads threads;
  void* cache;
};

int32_t run_on_own_pool(int32_t threads, void (*work)(void*), void* job) try {
  impl::parallel_for(threads, threads, [&](int64_t, int) { work(job); });
  return 1;
} catch (const std::bad_alloc&) {
  return 0;  // There is no pool, so nothing has run.
}

// The file of `final class NAME { static long lent; }`, by chapter 4 of the JVM's specification.
std::string class_file(const std::string& name) {
  std::string bytes = "\xCA\xFE\xBA\xBE";
  const auto add_numbers = [&](std::initializer_list<size_t> numbers) {
    for (const size_t n : numbers) bytes += {static_cast<char>(n >> 8), static_cast<char>(n)};
  };
  add_numbers({0, 52, 7});  // Java 8's format, and constants numbered 1 to 6.
  for (const std::string& text : {name, {"java/lang/Object"}, {"lent"}, {"J"}}) {
    bytes += '\1';
    add_numbers({text.size()});
    bytes += text;
  }
  for (const size_t text : {1U, 2U}) {  // The classes that those two name.
    bytes += '\7';
    add_numbers({text});
  }
  add_numbers({0x30, 5, 6, 0});     // Final; this class, its superclass, no interfaces.
  add_numbers({1, 0x08, 3, 4, 0});  // One field: static, its name, its type, no attributes.
  add_numbers({0, 0});              // No methods or attributes.
  return bytes;
}

jclass meeting_place(JNIEnv* env) {
  std::string name = impl::cat("org/ferrule/Copies_", ferrule_version());
  std::ranges::replace(name, '.', '_');
  const std::string file = class_file(name);
  jclass defined =
      env->DefineClass(name.c_str(), nullptr, reinterpret_cast<const jbyte*>(file.data()),
                       static_cast<jsize>(file.size()));
  if (defined != nullptr) return defined;
  env->ExceptionClear();  // It was defined already.
  // FindClass would ask the caller's loader, which need not ask the bootstrap one.
  std::ranges::replace(name, '/', '.');
  jclass type = made(env->FindClass("java/lang/Class"));
  jmethodID find = made(env->GetStaticMethodID(
      type, "forName", "(Ljava/lang/String;ZLjava/lang/ClassLoader;)Ljava/lang/Class;"));
  jobject found = env->CallStaticObjectMethod(type, find, made(env->NewStringUTF(name.c_str())),
                                              JNI_TRUE, nullptr);
  check_pending(env);
  return static_cast<jclass>(found);
}

}  // namespace

std::atomic<bool> has_joined{false};

void join_other_copies(JNIEnv* env) {
  impl::vendor::distrust_own_folder();
  impl::set_wakeful_time(3000);  // Between two calls, the JVM may zero arrays of megabytes.
  static const Lent own{run_on_own_pool, impl::cache_in_use()};
  jclass place = meeting_place(env);
  jfieldID field = made(env->GetStaticFieldID(place, "lent", "J"));
  if (env->MonitorEnter(place) != JNI_OK) throw std::bad_alloc();
  if (env->GetStaticLongField(place, field) == 0)
    env->SetStaticLongField(place, field, reinterpret_cast<jlong>(&own));
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  const auto* first = reinterpret_cast<const Lent*>(env->GetStaticLongField(place, field));
  env->MonitorExit(place);
  env->DeleteLocalRef(place);
  if (first != &own) {
    impl::adopt_cache(first->cache);
    impl::set_host_threads(first->threads);
  }
  has_joined.store(true, std::memory_order_release);
}

}  // namespace ferrule::jvm
