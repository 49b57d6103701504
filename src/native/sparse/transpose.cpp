// A pattern keeps its transpose. The first call moves the values along with the indices. A pattern
// that is transposed again also keeps where each entry comes from, and then only values are
// gathered.
#include "native/sparse/transpose.h"

#include <array>

#include "core/call.h"
#include "core/threads.h"
#include "generated/sparse.h"
#include "native/sparse/distribute.h"
#include "native/sparse/entries.h"

namespace ferrule::impl {
namespace {

// Many real patterns are symmetric. Such a one is its own transpose, and walking its rows in order
// meets the mirror images within each row in order, so they take no count and no scattered store. A
// second thread walks from the other end. Returns whether each entry's image was there.
template <int kStep, class Word, class Index>
bool mirror(const Csr<Index> a, int64_t begin, int64_t end, const Cargo& cargo) {
  constexpr int64_t kBlock = 512;
  constexpr int64_t kRepeats = 8;              // Of a row's number, written whatever its length.
  using Cursor = std::make_unsigned_t<Index>;  // It may leave the entries at either end.
  const Buffer<Cursor> cursors(a.rows);
  std::copy_n(a.indptr + (kStep > 0 ? 0 : 1), a.rows, cursors.data());
  const auto last = static_cast<Cursor>(a.nnz() - 1);
  const auto* from = static_cast<const Word*>(cargo.from);
  Index rows[kBlock + kRepeats];
  Cursor mirrors[kBlock];
  for (int64_t done = 0; done < end - begin; done += kBlock) {
    poll(4 * kBlock);
    const int64_t size = std::min(kBlock, end - begin - done);
    const int64_t first = kStep > 0 ? begin + done : end - done - size;
    for (int64_t row = a.row_of(first), at = 0; at < size; ++row) {
      const int64_t stop = std::min(a.indptr[row + 1] - first, size);
      do {
        std::fill_n(rows + at, kRepeats, static_cast<Index>(row));
      } while ((at += kRepeats) < stop);
      at = stop;
    }
#pragma GCC unroll 4
    for (int64_t n = 0; n < size; ++n) {
      const int64_t i = kStep > 0 ? n : size - 1 - n;
      Cursor& cursor = cursors[a.indices[first + i]];
      mirrors[i] = kStep > 0 ? cursor++ : --cursor;
    }
    Index differences = 0;  // In a loop of its own, where many loads can miss the cache at once.
    Word* to = static_cast<Word*>(cargo.to) + first;
#pragma GCC unroll 2
    for (int64_t i = 0; i < size; ++i) {
      const Cursor image = std::min(mirrors[i], last);
      differences |= rows[i] ^ a.indices[image];
      to[i] = from == nullptr ? static_cast<Word>(image) : from[image];
    }
    if (differences != 0) return false;
  }
  // A cursor that left its row may have found the right column in another.
  Cursor strays = 0;
  for (int64_t row = 0; row < a.rows; ++row) {
    const auto limit = static_cast<Cursor>(a.indptr[kStep > 0 ? row + 1 : row]);
    strays |= kStep > 0 ? limit - cursors[row] : cursors[row] - limit;
  }
  return static_cast<Index>(strays) >= 0;
}

template <class Index>
bool is_own_transpose(const Context& context, const Csr<Index>& a, const Cargo& cargo) {
  constexpr int64_t kSamples = 16;  // They spare most other patterns the attempt.
  for (int64_t i = 0; a.nnz() >= kSamples && i < kSamples; ++i) {
    const int64_t entry = part_start(a.nnz(), kSamples, i);
    if (a.find(a.indices[entry], a.row_of(entry)) < 0) return false;
  }
  const int threads = threads_for(context, static_cast<double>(a.nnz()) / 2).at_most(2);
  std::array found = {true, true};
  parallel_for(threads, threads, [&](int64_t half, int) {
    found[static_cast<size_t>(half)] =
        with_index_type(cargo.item_bytes == 8, [&]<class Word>(Word) {
          return half == 0 ? mirror<1, Word>(a, 0, a.nnz() / threads, cargo)
                           : mirror<-1, Word>(a, a.nnz() / 2, a.nnz(), cargo);
        });
  });
  return found[0] && found[1];
}

// `a` is the block-diagonal form of a pattern with these extents.
template <class Index>
PatternRef sort_by_column(const Context& context, const Csr<Index>& a, const Extents& extents,
                          const Cargo& cargo) {
  Buffer<Index> indptr(a.cols + 1);
  Buffer<Index> indices(a.nnz());
  distribute<Index>(context,
                    {a.nnz(), a.cols, a.indices, nullptr, a, indptr.data(), indices.data(), cargo});
  for (int64_t item = 1; a.nnz() > 0 && item < extents.items; ++item) {
    const auto first_row = static_cast<Index>(item * extents.rows);
    for (int64_t e = indptr[item * extents.cols], end = indptr[(item + 1) * extents.cols]; e < end;
         ++e)
      indices[e] -= first_row;
  }
  return Pattern::make({extents.cols, extents.rows, extents.items}, std::move(indptr),
                       std::move(indices));
}

// Has the pattern keep its transpose. Returns the values in that one's order, or with none the
// entries that they come from.
Buffer<std::byte> find_transpose(const Context& context, const Pattern& own, const View* values) {
  return with_csr(own.block_diagonal(), [&]<class Index>(const Csr<Index>& csr) {
    require_memory(saturating_multiply(csr.cols, 2 * sizeof(Index)));
    const int64_t bytes = values != nullptr ? item_bytes(values->dtype) : int64_t{sizeof(Index)};
    Buffer<std::byte> moved(csr.nnz() * bytes);
    const Cargo cargo{bytes, values != nullptr ? values->data : nullptr, moved.data()};
    PatternRef found = own.extents().rows == own.cols() && is_own_transpose(context, csr, cargo)
                           ? PatternRef()
                           : sort_by_column(context, csr, own.extents(), cargo);
    own.transposed().get([&] { return std::move(found); });
    return moved;
  });
}

void prepare(Call& call) {
  const View& a = call.inputs[0];
  const Pattern& own = *a.pattern;
  const bool moves_values = call.is_one_off && own.transposed().known() == nullptr &&
                            a.rank() == 1 && a.is_contiguous() && a.size() > 0;
  Buffer<std::byte> moved;
  if (moves_values) {
    moved = find_transpose(call.context, own, &a);
  } else {
    transposed_sources(call.context, own);
  }
  const PatternRef& other = *own.transposed().known();
  const PatternRef pattern = other.get() == nullptr ? PatternRef(&own) : other;
  if (moves_values) return call.found_all(pattern, std::move(moved));
  call.found(pattern);
  call.state = std::make_shared<PatternRef>(&own);  // A plan may be given an equal one.
}

void run(const Call& call) {
  gather_entries(call.context, call.inputs[0],
                 call.state_as<PatternRef>()->transposed_sources().known()->data(), call.result);
}

}  // namespace

const std::byte* transposed_sources(const Context& context, const Pattern& pattern) {
  return pattern.transposed_sources()
      .get([&] { return find_transpose(context, pattern, nullptr); })
      .data();
}

Array sparse_transposed(const Context& context, const View& a) {
  return apply(with_own_kernels(context), id::kTranspose, {a});
}

const Kernel native::transpose = {.prepare = prepare, .run = run};

}  // namespace ferrule::impl
