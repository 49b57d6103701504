// scatter_add, scatter_reduce and put_along_axis. One thread makes each element, in the order of
// the indices, in float64 or int64. Workspace: contiguous copies of strided values and indices, and
// the totals of a few lines or the indices sorted.
#include "ops/movement/scatter.h"
#include <cstring>

#include "core/cast.h"
#include "core/counting_sort.h"
#include "core/overlap.h"
#include "native/movement/combiners.h"
#include "native/movement/indices.h"

namespace ferrule::impl {
namespace {

// What a call combines. The values have contiguous rows, one for each slice that is taken.
struct Scatter {
  const Context& context;
  const TakeLayout& layout;
  const View& x;
  const View& values;
  int64_t row_stride;  // Of the values: 0 if they repeat one row.
  const View& result;
  Combination how;
  bool includes_self;
};

char* element(const View& view, int64_t offset) {
  return view.as<char>() + offset * item_bytes(view.dtype);
}

// The indices are sorted by the slice that they point to.
template <class T, class Index>
void combine_slices(const Scatter& s, const Positions<Index>& positions) {
  constexpr int64_t kStrip = 512;
  constexpr int64_t kAhead = 4;
  const TakeLayout& layout = s.layout;
  const int64_t count = layout.count;
  const int64_t width = layout.inner.size();
  const Buffer<int64_t> starts(layout.extent + 1);
  const Buffer<int64_t> order(count);
  counting_sort(
      s.context, count, layout.extent, starts.data(), [&](int64_t i) { return positions[i]; },
      [&](int64_t i, int64_t end, const auto& claim) {
        for (; i < end; ++i) order[claim(positions[i])] = i;
      });
  // A contiguous x is copied on the way, and so is one that repeats a slice, as zeros do.
  const std::optional<View> rows = s.x.reshaped({layout.outer.size() * layout.extent, width});
  const bool is_copied =
      !rows || is_same_view(s.x, s.result) || (rows->strides[1] != 1 && rows->strides[1] != 0);
  if (is_copied && !is_same_view(s.x, s.result)) copy_view(s.context, s.x, s.result);
  const Stager stager(s.context.isa, s.result.dtype, dtype_of<T>());
  const Mover move = mover_for(s.context.isa, s.result.dtype);
  const Combiner combine = combiner_for(s.context.isa, s.how, s.values.dtype);
  const Stager reader(s.context.isa, s.values.dtype, dtype_of<T>());
  const Threads threads =
      threads_for(s.context, static_cast<double>(s.values.size() + s.result.size()) / 2);
  parallel_ranges(
      threads, layout.outer.size() * layout.extent, [&](int64_t slice, int64_t end, int) {
        alignas(64) T totals[kStrip];
        alignas(64) T spare[kStrip];
        for (int64_t position = slice % layout.extent, item = slice / layout.extent; slice < end;
             ++slice, ++position) {
          if (position == layout.extent) position = 0, ++item;
          const int64_t terms = starts[position + 1] - starts[position];
          const auto own = [&](int64_t j) {
            return is_copied
                       ? Plane{element(s.result, slice * width + j), 0, 1}
                       : Plane{element(*rows, slice * rows->strides[0] + j * rows->strides[1]), 0,
                               rows->strides[1]};
          };
          if (terms == 0 && !is_copied)
            move(own(0), {element(s.result, slice * width), 0, 1}, 1, width);
          for (int64_t j = 0; terms > 0 && j < width; j += kStrip) {
            const int64_t size = std::min(kStrip, width - j);
            const auto term = [&](int64_t at) {
              return element(s.values, (item * count + order[at]) * s.row_stride + j);
            };
            int64_t at = starts[position];
            s.includes_self ? stager.read(own(j), totals, 1, size, spare)
                            : reader.read({term(at++), 0, 1}, totals, 1, size, spare);
            for (; at < starts[position + 1]; ++at) {
              poll_if_long(at);
              if (at + kAhead < count) {
                for (int64_t line = 0;
                     line < std::min<int64_t>(size * item_bytes(s.values.dtype), 256); line += 64)
                  prefetch(term(at + kAhead) + line);
              }
              combine(totals, term(at), size);
            }
            for (int64_t i = 0; s.how == Combination::kMean && i < size; ++i)
              totals[i] = mean_of(totals[i], terms + (s.includes_self ? 1 : 0));
            stager.write(totals, {element(s.result, slice * width + j), 0, 1}, 1, size, spare);
          }
        }
      });
}

// Calls body(place among the lines' elements, number among the values) for some rows of indices.
template <class Index, class Body>
void for_each_place(const TakeLayout& layout, const Positions<Index> positions, int64_t first_row,
                    int64_t rows, int64_t first_line, int64_t lines, int64_t apart,
                    const Body& body) {
  const int64_t width = layout.inner.size();
  const int64_t first =
      layout.by_element ? first_row * width + first_line : first_row % layout.count;
  if (width == 1) {
#pragma GCC unroll 4
    for (int64_t i = 0; i < rows; ++i) body(positions[first + i], i);
    return;
  }
  const int64_t down = layout.by_element ? width : 1;
  const int64_t across = layout.by_element ? 1 : 0;
  for (int64_t i = 0; i < rows; ++i) {
    for (int64_t j = 0; j < lines; ++j)
      body(positions[first + i * down + j * across] * apart + j, i * lines + j);
  }
}

// Neighbouring lines go together, a cache line of floats wide.
struct Strips {
  Strips(const Context& context, const TakeLayout& layout, int64_t passed)
      : width(layout.inner.size()),
        strip(std::min<int64_t>(width, 16)),
        across(divide_up(width, strip)),
        tasks(layout.outer.size() * across),
        threads(threads_for(context,
                            2 * static_cast<double>(tasks * strip) * static_cast<double>(passed))
                    .at_most(tasks)) {}

  int64_t item(int64_t task) const { return task / across; }
  int64_t first(int64_t task) const { return task % across * strip; }
  int64_t lines(int64_t task) const { return std::min(strip, width - first(task)); }

  int64_t width;
  int64_t strip;
  int64_t across;
  int64_t tasks;
  Threads threads;
};

template <class T, class Index>
void combine_elements(const Scatter& s, const Positions<Index>& positions) {
  constexpr int64_t kChunk = 2048;
  const TakeLayout& layout = s.layout;
  const Strips strips(s.context, layout, layout.count + layout.extent);
  const int64_t size = layout.extent * strips.strip;
  const std::optional<View> lines =
      s.x.reshaped({layout.outer.size(), layout.extent, strips.width});
  if (!lines) copy_view(s.context, s.x, s.result);
  const View x = lines ? *lines
                       : View::row_major(s.result.data, s.result.dtype,
                                         {layout.outer.size(), layout.extent, strips.width});
  const bool counts_terms = s.how == Combination::kMean || !s.includes_self;
  const WorkerBuffers<T> all_totals(strips.threads, size);
  const WorkerBuffers<int64_t> all_counts(strips.threads, counts_terms ? size : 0);
  const Stager stager(s.context.isa, s.result.dtype, dtype_of<T>());
  const Stager reader(s.context.isa, s.values.dtype, dtype_of<T>());
  parallel_ranges(strips.threads, strips.tasks, [&](int64_t task, int64_t end, int worker) {
    T* const totals = all_totals[worker];
    int64_t* const counts = all_counts[worker];
    alignas(64) T terms[kChunk];
    alignas(64) T spare[kChunk];
    for (; task < end; ++task) {
      const int64_t item = strips.item(task);
      const int64_t first = strips.first(task);
      const int64_t cols = strips.lines(task);
      const auto in_chunks = [&](int64_t rows, const auto& body) {
        for (int64_t row = 0; row < rows; row += kChunk / cols) {
          poll(2 * kChunk);
          body(row, std::min(kChunk / cols, rows - row));
        }
      };
      // One line is a row for the stagers, which is faster than a column.
      const auto staged = [&](char* corner, int64_t down, int64_t across, int64_t rows,
                              const auto& stage) {
        cols == 1 ? stage(Plane{corner, 0, down}, 1, rows)
                  : stage(Plane{corner, down, across}, rows, cols);
      };
      in_chunks(layout.extent, [&](int64_t row, int64_t rows) {
        staged(element(x, item * x.strides[0] + row * x.strides[1] + first * x.strides[2]),
               x.strides[1], x.strides[2], rows, [&](const Plane& from, auto... shape) {
                 stager.read(from, totals + row * cols, shape..., spare);
               });
      });
      if (counts_terms) polled_fill(counts, size, int64_t{s.includes_self ? 1 : 0});
      in_chunks(layout.count, [&](int64_t row, int64_t rows) {
        row += item * layout.count;
        staged(
            element(s.values, row * s.row_stride + first), s.row_stride, 1, rows,
            [&](const Plane& from, auto... shape) { reader.read(from, terms, shape..., spare); });
        const auto each = [&](const auto& body) {
          for_each_place(layout, positions, row, rows, first, cols, cols, body);
        };
        with_combination(s.how, [&](auto how) {
          if (!counts_terms)
            return each([&, totals](int64_t at, int64_t i) {
              totals[at] = combined<how>(totals[at], terms[i]);
            });
          each([&, totals, counts](int64_t at, int64_t i) {
            totals[at] = counts[at]++ == 0 ? terms[i] : combined<how>(totals[at], terms[i]);
          });
        });
      });
      for (int64_t i = 0; s.how == Combination::kMean && i < layout.extent * cols; ++i)
        totals[i] = mean_of(totals[i], std::max<int64_t>(counts[i], 1));
      in_chunks(layout.extent, [&](int64_t row, int64_t rows) {
        staged(element(s.result, (item * layout.extent + row) * strips.width + first), strips.width,
               1, rows, [&](const Plane& to, auto... shape) {
                 stager.write(totals + row * cols, to, shape..., spare);
               });
      });
    }
  });
}

template <class T, class Index>
void put_elements(const Context& context, const TakeLayout& layout,
                  const Positions<Index>& positions, const T* values, T* result) {
  const int64_t width = layout.inner.size();
  const int64_t extent = layout.extent;
  const int64_t count = layout.count;
  const int64_t strip = std::min<int64_t>(width, 64);
  const int64_t across = divide_up(width, strip);
  const int64_t tasks = layout.outer.size() * across;
  parallel_ranges(threads_for(context, 2 * static_cast<double>(product(layout.taken_shape))), tasks,
                  [&](int64_t task, int64_t end, int) {
                    for (; task < end; ++task) {
                      const int64_t first = task % across * strip;
                      const int64_t lines = std::min(strip, width - first);
                      T* const to = result + task / across * extent * width + first;
                      polled_pieces(task / across * count, (task / across + 1) * count,
                                    2 * static_cast<double>(lines), [&](int64_t row, int64_t last) {
                                      for (const int64_t rows = width == 1 ? last - row : 1;
                                           row < last; row += rows) {
                                        for_each_place(
                                            layout, positions, row, rows, first, lines, width,
                                            [to, from = values + row * width + first](
                                                int64_t at, int64_t i) { to[at] = from[i]; });
                                      }
                                    });
                    }
                  });
}

// Changes the elements that the indices point to where they lie, and visits no others.
template <class T, class Index>
void change_few(const Scatter& s, const Positions<Index>& positions, bool replaces) {
  const TakeLayout& layout = s.layout;
  const int64_t width = layout.inner.size();
  const int64_t lines = layout.outer.size() * width;
  const Threads threads =
      threads_for(s.context, 40 * static_cast<double>(lines * layout.count)).at_most(lines);
  const WorkerBuffers<std::array<int64_t, 2>> all_places(threads, layout.count);
  parallel_ranges(threads, lines, [&](int64_t line, int64_t end, int worker) {
    const std::span places(all_places[worker], static_cast<size_t>(layout.count));
    for (; line < end; ++line) {
      const int64_t first = line / width * layout.count;
      const int64_t start =
          layout.outer.offset_of(line / width) + layout.inner.offset_of(line % width);
      for (int64_t i = 0; auto& place : places) {
        place = {positions[layout.by_element ? (first + i) * width + line % width : i], first + i};
        ++i;
      }
      if (!replaces) std::ranges::sort(places);
      T total = 0;
      for (size_t i = 0, terms = 0; i < places.size(); ++i) {
        poll(40);
        const int64_t to = start + layout.along.offset_of(places[i][0]);
        const int64_t from = places[i][1] * s.row_stride + line % width;
        if (replaces) {
          std::memcpy(element(s.result, to), element(s.values, from),
                      static_cast<size_t>(item_bytes(s.result.dtype)));
          continue;
        }
        if (terms == 0 && s.includes_self)
          total = load_as<T>(s.result.dtype, s.result.data, to), ++terms;
        const T value = load_as<T>(s.values.dtype, s.values.data, from);
        total = terms++ == 0 ? value : with_combination(s.how, [&](auto how) {
          return combined<how>(total, value);
        });
        if (i + 1 < places.size() && places[i + 1][0] == places[i][0]) continue;
        const auto count = static_cast<int64_t>(std::exchange(terms, 0));
        store_as(s.result.dtype, s.result.data, to,
                 s.how == Combination::kMean ? mean_of(total, count) : total);
      }
    }
  });
}

// Whether any sum of an element of x and `count` values fits in int64.
bool sums_fit(const Call& call, int64_t count) {
  const int64_t limit = INT64_MAX / (count + 1);
  const auto is_small = [&](const View& view) {
    const Array elements = contiguous(call.context, view);
    return std::ranges::all_of(
        std::span(elements.as<int64_t>(), static_cast<size_t>(elements.size())),
        [limit](int64_t term) { return -limit <= term && term <= limit; });
  };
  return is_small(call.inputs[0]) && is_small(call.inputs[2]);
}

void scatter(const Call& call);

void scatter_through_copy(const Call& call) {
  Call plain(call, call.context);
  plain.result = Array::dense(call.result.dtype, call.result.shape);
  scatter(plain);
  copy_view(call.context, plain.result, call.result);
}

void scatter(const Call& call) {
  const Context& context = call.context;
  const View& x = call.inputs[0];
  const View& result = call.result;
  const bool replaces = call.is(id::kPutAlongAxis);
  with_positions(call, result, [&](const TakeLayout& layout, const auto& positions) {
    const int64_t width = layout.inner.size();
    const bool has_slices = !layout.by_element && width >= 4;
    const bool is_empty = product(layout.taken_shape) == 0;
    const bool are_few = replaces && result.is_contiguous()
                             ? false
                             : layout.count <= layout.extent / 32 / (has_slices ? width : 1);
    if (is_mean_of_int64(call) && !sums_fit(call, layout.count)) {
      if (!result.is_contiguous()) return scatter_through_copy(call);
      check_taken_indices(call);
      return ops::scatter_reduce.reference.run(call);
    }
    if (!is_empty && !are_few && !result.is_contiguous()) return scatter_through_copy(call);
    if (is_empty) check_taken_indices(call);
    if ((is_empty || are_few || replaces) && !is_same_view(x, result))
      copy_view(context, x, result);
    if (is_empty) return;
    const View spread = call.inputs[2].broadcast_to(layout.taken_shape);
    const std::optional<View> rows = spread.reshaped({spread.size() / width, width});
    const bool repeats = rows && rows->strides[0] == 0 && (are_few || !replaces);
    const Array values = contiguous(context, repeats ? rows->without_axis(0) : spread);
    if (replaces && !are_few)
      return with_bits_type(result.dtype, [&]<class T>(T) {
        put_elements(context, layout, positions, values.as<T>(), result.as<T>());
      });
    const Scatter s{context,
                    layout,
                    x,
                    values,
                    repeats ? 0 : width,
                    result,
                    replaces ? Combination::kSum : combination_of(call),
                    replaces || includes_self(call)};
    const auto combine = [&]<class T>(T) {
      are_few      ? change_few<T>(s, positions, replaces)
      : has_slices ? combine_slices<T>(s, positions)
                   : combine_elements<T>(s, positions);
    };
    is_floating(x.dtype) ? combine(0.0) : combine(int64_t{0});
  });
}

constexpr Kernel kScatter = {
    .run = scatter, .any_result_strides = true, .takes_halves = true, .checks_elements = true};

}  // namespace

const Kernel native::scatter_add = kScatter;
const Kernel native::scatter_reduce = kScatter;
const Kernel native::put_along_axis = kScatter;

}  // namespace ferrule::impl
