#include "native/products/sliced_matrix.h"

#include <span>

#include "native/sparse/sets.h"
#include "native/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/products/sliced_matrix.cpp"
#include <hwy/foreach_target.h>

#include "native/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

// Runs take so little time that the processor's own prefetching of their values falls behind.
constexpr size_t kAheadBytes = 4096;

// Adds a slice's steps to the sums of some of its rows, a vector of them for each kPart. `values`
// and `columns` point to the first.
template <size_t... kPart, class D, class T, class Column, class... V>
HWY_INLINE void add_gathers(D d, const Slice& slice, const T* values, const Column* columns,
                            const T* x, V&... sums) {
  const auto n = static_cast<size_t>(lane_count(d));
  for (int step = 0; step < slice.gathers; ++step, values += kSliceRows, columns += kSliceRows)
    ((sums = hn::MulAdd(hn::LoadU(d, values + kPart * n), gather(d, x, columns + kPart * n), sums)),
     ...);
  if (slice.ragged == 0) return;
  // Padding must not multiply an infinity.
  const T* lengths = values;
  auto done = hn::Zero(d);
  for (int step = 0; step < slice.ragged; ++step, columns += kSliceRows) {
    values += kSliceRows;
    ((sums = hn::MulAdd(hn::LoadU(d, values + kPart * n),
                        hn::IfThenElseZero(hn::Gt(hn::LoadU(d, lengths + kPart * n), done),
                                           gather(d, x, columns + kPart * n)),
                        sums)),
     ...);
    done = hn::Add(done, hn::Set(d, 1));
  }
}

template <class D, class T>
HWY_INLINE void store_rows(D d, hn::Vec<D> sums, T* y, int64_t y_stride) {
  if (y_stride == 1) return hn::StoreU(sums, d, y);
  HWY_ALIGN T lanes[kSliceRows];
  hn::Store(sums, d, lanes);
  for (int64_t i = 0; i < lane_count(d); ++i) y[i * y_stride] = lanes[i];
}

// A slice and its followers, four at a time while they last. Returns the end of their values.
template <class D, class T>
HWY_INLINE const T* multiply_diagonals(D d, Slice slice, uint32_t row, const uint32_t* runs,
                                       const T* values, const T* x, T* y, int64_t y_stride) {
  const int64_t size = slice.runs * kSliceRows;
  const auto together = [&]<size_t... kSlice>(std::index_sequence<kSlice...>) HWY_ATTR {
    for (int64_t lane = 0; lane < kSliceRows; lane += lane_count(d)) {
      const auto add_up = [&](auto... sums) HWY_ATTR {
        const T* value = values + lane;
        for (int step = 0; step < slice.runs; ++step, value += kSliceRows) {
          const T* elements = x + (row + runs[step]) + lane;
          (prefetch(reinterpret_cast<const char*>(value + kSlice * size) + kAheadBytes), ...);
          ((sums = hn::MulAdd(hn::LoadU(d, value + kSlice * size),
                              hn::LoadU(d, elements + kSlice * kSliceRows), sums)),
           ...);
        }
        (store_rows(d, sums, y + (row + int64_t{kSlice} * kSliceRows + lane) * y_stride, y_stride),
         ...);
      };
      add_up(zero_for<kSlice>(d)...);
    }
    values += sizeof...(kSlice) * size;
    row += sizeof...(kSlice) * kSliceRows;
  };
  int left = slice.followers + 1;
  for (; left >= 4; left -= 4) together(std::make_index_sequence<4>());
  for (; left > 0; --left) together(std::make_index_sequence<1>());
  return values;
}

template <class T>
void multiply_slices(const SlicedMatrix& a, SliceCursor from, int64_t end, const T* x, T* y,
                     int64_t y_stride) {
  const hn::CappedTag<T, kSliceRows> d;
  const T* values = reinterpret_cast<const T*>(a.values.data()) + from.value;
  const uint16_t* near = a.near.data() + from.near;
  const uint32_t* far = a.far.data() + from.far;
  for (const Slice slice : std::span(a.slices.data() + from.slice, a.slices.data() + end)) {
    const uint32_t* rows = std::exchange(far, far + (slice.is_consecutive ? 1 : kSliceRows));
    const uint32_t* runs = std::exchange(far, far + slice.runs);
    if (slice.is_all_diagonals()) {
      values = multiply_diagonals(d, slice, rows[0], runs, values, x, y, y_stride);
      continue;
    }
    const T* gathered = values + slice.runs * kSliceRows;
    const int64_t n = lane_count(d);
    const auto store = [&](int64_t lane, auto sums) HWY_ATTR {
      if (slice.is_consecutive)
        return store_rows(d, sums, y + (rows[0] + lane) * y_stride, y_stride);
      HWY_ALIGN T lanes[kSliceRows];
      hn::Store(sums, d, lanes);
      for (int64_t i = 0; i < n; ++i) y[rows[lane + i] * y_stride] = lanes[i];
    };
    const auto add_up = [&]<int64_t... kPart>(std::integer_sequence<int64_t, kPart...>,
                                              int64_t lane, auto... sums) HWY_ATTR {
      for (int step = 0; step < slice.runs; ++step) {
        ((sums = hn::MulAdd(hn::LoadU(d, values + step * kSliceRows + lane + kPart * n),
                            hn::LoadU(d, x + (rows[0] + runs[step]) + lane + kPart * n), sums)),
         ...);
      }
      slice.is_near ? add_gathers<kPart...>(d, slice, gathered + lane, near + lane,
                                            x + slice.first_column, sums...)
                    : add_gathers<kPart...>(d, slice, gathered + lane, far + lane, x, sums...);
      (store(lane + kPart * n, sums), ...);
    };
    // Where a slice is several vectors, two go together: each pass mispredicts the ends of its
    // loops.
    if (n == kSliceRows) {
      add_up(std::make_integer_sequence<int64_t, 1>(), 0, hn::Zero(d));
    } else {
      for (int64_t lane = 0; lane < kSliceRows; lane += 2 * n)
        add_up(std::make_integer_sequence<int64_t, 2>(), lane, hn::Zero(d), hn::Zero(d));
    }
    const int64_t indices = (slice.gathers + slice.ragged) * kSliceRows;
    values = gathered + indices + (slice.ragged > 0 ? kSliceRows : 0);
    far += slice.is_near ? 0 : indices;
    near += slice.is_near ? indices : 0;
  }
}

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {
namespace {

constexpr int64_t kTaskValues = 2048;

using Rows = std::array<uint32_t, kSliceRows>;

template <class T, class Index>
class SliceWriter {
 public:
  SliceWriter(SlicedMatrix& out, const Csr<Index>& a, const T* values)
      : out_(out), a_(a), source_(values) {}

  // A task's first slice shares nothing with those before it.
  void add(const Rows& rows, bool starts_task) {
    Slice slice{};
    rows_ = rows;
    int64_t shortest = INT64_MAX;
    int64_t longest = 0;
    int64_t low = a_.cols;
    int64_t high = 0;
    slice.is_consecutive = true;
    for (int64_t lane = 0; lane < kSliceRows; ++lane) {
      const int64_t row = rows[static_cast<size_t>(lane)];
      slice.is_consecutive &= row == rows_[0] + lane;
      shortest = std::min(shortest, a_.row_length(row));
      longest = std::max(longest, a_.row_length(row));
      if (a_.row_length(row) == 0) continue;
      low = std::min<int64_t>(low, a_.indices[a_.indptr[row]]);
      high = std::max<int64_t>(high, a_.indices[a_.indptr[row + 1] - 1]);
    }
    slice.first_column = static_cast<uint32_t>(std::min(low, high));
    slice.is_near = high - low <= UINT16_MAX;
    std::vector<uint32_t> runs;
    for (int64_t step = 0; step < shortest; ++step) {
      if (!is_run(step)) continue;
      runs.push_back(static_cast<uint32_t>(a_.indices[a_.indptr[rows[0]] + step]) - rows[0]);
      for (const uint32_t row : rows) values_.push_back(source_[a_.indptr[row] + step]);
    }
    slice.runs = static_cast<uint16_t>(runs.size());
    slice.gathers = static_cast<uint16_t>(shortest - slice.runs);
    slice.ragged = static_cast<uint16_t>(longest - shortest);
    if (!starts_task && follows(slice, runs)) return void(++out_.slices.back().followers);
    out_.far.insert(out_.far.end(), rows.begin(),
                    slice.is_consecutive ? rows.begin() + 1 : rows.end());
    out_.far.insert(out_.far.end(), runs.begin(), runs.end());
    for (int64_t step = 0; step < longest; ++step) {
      if (step == shortest) {
        for (const uint32_t row : rows_)
          values_.push_back(static_cast<T>(a_.row_length(row) - shortest));
      }
      if (step >= shortest || !is_run(step)) add_gather(slice, step);
    }
    out_.slices.push_back(slice);
  }

  SliceCursor cursor() const {
    return {std::ssize(out_.slices), std::ssize(values_), std::ssize(out_.near),
            std::ssize(out_.far)};
  }

  Buffer<std::byte> values() const {
    Buffer<T> aligned(std::ssize(values_));
    std::ranges::copy(values_, aligned.data());
    return std::move(aligned).template retyped<std::byte>();
  }

 private:
  // The indices of a slice of diagonals are its first row and its runs.
  bool follows(Slice slice, const std::vector<uint32_t>& runs) const {
    const Slice last = out_.slices.back();
    if (!slice.is_all_diagonals() || !last.is_all_diagonals() || last.runs != slice.runs ||
        last.followers == UINT8_MAX)
      return false;
    const auto last_runs = out_.far.end() - last.runs;
    return rows_[0] == last_runs[-1] + (last.followers + 1) * kSliceRows &&
           std::equal(runs.begin(), runs.end(), last_runs);
  }

  bool is_run(int64_t step) const {
    int64_t column = a_.indices[a_.indptr[rows_[0]] + step];
    return std::ranges::all_of(
        rows_, [&](uint32_t row) { return a_.indices[a_.indptr[row] + step] == column++; });
  }

  void add_gather(const Slice& slice, int64_t step) {
    for (const uint32_t row : rows_) {
      const bool is_stored = step < a_.row_length(row);
      const auto column =
          is_stored ? static_cast<uint32_t>(a_.indices[a_.indptr[row] + step]) : slice.first_column;
      values_.push_back(is_stored ? source_[a_.indptr[row] + step] : T{0});
      if (slice.is_near) {
        out_.near.push_back(static_cast<uint16_t>(column - slice.first_column));
      } else {
        out_.far.push_back(column);
      }
    }
  }

  SlicedMatrix& out_;
  Csr<Index> a_;
  const T* source_;
  std::vector<T> values_;
  Rows rows_{};  // Of the slice that is being added.
};

}  // namespace

SlicedMatrix::SlicedMatrix(const View& a, const std::vector<uint32_t>& order) : tasks(1) {
  with_types(a, [&]<class T, class Index>(T, const Csr<Index>& csr) {
    SliceWriter<T, Index> writer(*this, csr, a.as<T>());
    for (size_t first = 0; first < order.size(); first += kSliceRows) {
      Rows rows;  // The last slice repeats its last row.
      for (size_t lane = 0; lane < kSliceRows; ++lane)
        rows[lane] = order[std::min(first + lane, order.size() - 1)];
      writer.add(rows, std::ssize(slices) == tasks.back().slice);
      const SliceCursor end = writer.cursor();
      const int64_t work =
          end.value - tasks.back().value + 2 * kSliceRows * (end.slice - tasks.back().slice);
      if (work >= kTaskValues || first + kSliceRows >= order.size()) tasks.push_back(end);
    }
    values = writer.values();
  });
}

void SlicedMatrix::multiply(const Context& context, const View& x, const View& y) const {
  const int64_t count = std::ssize(tasks) - 1;
  with_float_type(y.dtype, [&]<class T>(T) {
    const auto kernel = FERRULE_FOR_ISA(context.isa, multiply_slices<T>);
    parallel_ranges(threads_for(context, static_cast<double>(count * kTaskValues)), count,
                    [&](int64_t begin, int64_t end, int) {
                      kernel(*this, tasks[static_cast<size_t>(begin)],
                             tasks[static_cast<size_t>(end)].slice, x.as<T>(), y.as<T>(),
                             y.strides[0]);
                    });
  });
}

}  // namespace ferrule::impl
#endif
