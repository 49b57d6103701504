#include "core/overlap.h"

#include <algorithm>
#include <cstdlib>
#include <utility>
#include <vector>

namespace ferrule::impl {
namespace {

// One bit for each `unit` bytes of a range.
class Marks {
 public:
  Marks(AddressRange range, int64_t unit)
      : range_(range),
        unit_(static_cast<uintptr_t>(unit)),
        marks_((range.end - range.begin) / unit_) {}

  // Whether an element of the view, within the range, was marked already; marks them if `mark`.
  bool meet(const View& view, bool mark) {
    const int64_t bytes = item_bytes(view.dtype);
    const int64_t count = view.size();
    for (int64_t i = 0; i < count; ++i) {
      const auto start = reinterpret_cast<uintptr_t>(view.as<char>() + view.offset_of(i) * bytes);
      for (uintptr_t at = start; at < start + static_cast<uintptr_t>(bytes); at += unit_) {
        if (at < range_.begin || at >= range_.end) continue;
        auto bit = marks_[(at - range_.begin) / unit_];
        if (bit) return true;
        bit = mark;
      }
    }
    return false;
  }

 private:
  AddressRange range_;
  uintptr_t unit_;
  std::vector<bool> marks_;
};

// Whether their addresses differ modulo one of a's strides, as those of two slices of a tensor do.
bool are_interleaved(const View& a, const View& b) {
  for (const int64_t stride : a.strides) {
    const int64_t period = std::abs(stride) * item_bytes(a.dtype);
    if (period == 0) continue;
    const auto within_period = [&](View view) {
      for (int64_t& step : view.strides)
        step = step * item_bytes(view.dtype) % period == 0 ? 0 : step;
      return addresses(view);
    };
    const AddressRange x = within_period(a);
    const AddressRange y = within_period(b);
    const auto size = static_cast<uintptr_t>(period);
    const uintptr_t gap = (y.begin % size + size - x.begin % size) % size;
    if (x.end - x.begin <= gap && y.end - y.begin <= size - gap) return true;
  }
  return false;
}

}  // namespace

bool overlaps(const View& a, const View& b) {
  if (!addresses(a).meets(addresses(b))) return false;
  if (a.data == b.data || (a.has_no_gaps() && b.has_no_gaps())) return true;
  if (are_interleaved(a, b)) return false;
  Marks marks(addresses(a), std::min(item_bytes(a.dtype), item_bytes(b.dtype)));
  return marks.meet(a, true) || marks.meet(b, false);
}

bool overlaps_itself(const View& view) {
  if (view.is_contiguous()) return false;
  // Elements are distinct if each stride steps over all that the smaller ones reach.
  SmallVector<std::pair<int64_t, int64_t>, FERRULE_MAX_RANK> axes;
  for (int axis = 0; axis < view.rank(); ++axis) {
    if (view.shape[axis] > 1) axes.push_back({std::abs(view.strides[axis]), view.shape[axis]});
  }
  std::sort(axes.begin(), axes.end());
  int64_t reach = 0;
  for (const auto& [stride, extent] : axes) {
    if (stride == 0) return true;
    if (stride <= reach) return Marks(addresses(view), item_bytes(view.dtype)).meet(view, true);
    reach += stride * (extent - 1);
  }
  return false;
}

bool is_same_view(const View& a, const View& b) {
  return a.data == b.data && a.dtype == b.dtype && same_layout(a, b);
}

}  // namespace ferrule::impl
