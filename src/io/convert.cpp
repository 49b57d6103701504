#include "io/convert.h"

namespace ferrule::impl {

template <class Wide>
int64_t convert_all(const Wide* values, int64_t count, DType dtype, void* out) {
  const auto into = [&]<class To>(To) {
    for (int64_t i = 0; i < count; ++i) {
      const std::optional<To> converted = convert<To>(values[i]);
      if (!converted) return i;
      static_cast<To*>(out)[i] = *converted;
    }
    return count;
  };
  if (is_half(dtype)) return dtype == DType::kFloat16 ? into(Float16{}) : into(BFloat16{});
  return with_element_type(dtype, into);
}

template int64_t convert_all(const int64_t*, int64_t, DType, void*);
template int64_t convert_all(const double*, int64_t, DType, void*);

}  // namespace ferrule::impl
