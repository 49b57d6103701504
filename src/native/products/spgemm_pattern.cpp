// The symbolic phase of sparse x sparse, in one pass: threads list their rows' columns in blocks of
// their own, which are joined once the count is known. Workspace: those lists, freed before the
// values are allocated; two bits for each column and thread; 12 bytes for each entry of B.
#include <atomic>
#include <numeric>

#include "native/products/spgemm.h"
#include "native/products/spgemm_rows.h"
#include "native/sparse/rows.h"
#include "ops/products/matmul.h"

namespace ferrule::impl {
namespace {

// Turning B into words takes about as long as using it this many times.
constexpr int64_t kUsesToRepayWords = 12;
// With its header and slack, a block of this many 32-bit columns just fills a huge page.
constexpr int64_t kBlockColumns = (kHugePageBytes - 1024) / 4;

template <class Index>
class PatternFinder {
 public:
  PatternFinder(const Context& context, const Pattern& a, const Pattern& b, const ProductWork& work,
                DType dtype)
      : kernels_(pattern_kernels<Index>(context.isa)),
        a_(a.csr<Index>()),
        b_(b.csr<Index>()),
        work_(work),
        dtype_(dtype),
        threads_(work.threads(context)),
        word_count_(round_up(divide_up(b.cols(), 64), 64)),
        bits_(threads_, word_count_, 0),
        flags_(threads_, word_count_, 0),
        touched_(threads_, word_count_ + kListSlack, 0),
        short_rows_(threads_, 2 * (kLongestRanked + kListSlack), 0),
        starts_(a.rows() + 1),
        workers_(static_cast<size_t>(threads_)) {}

  PatternRef find(const Extents& extents) {
    if (work_.total() / kUsesToRepayWords >= b_.nnz()) make_word_rows();
    parallel_for(threads_, std::ssize(work_.tasks), [&](int64_t task, int worker) {
      list_task(work_.tasks[static_cast<size_t>(task)], worker);
    });
    for (const ProductWork::HeavyRow& heavy : work_.heavy_rows) list_heavy_row(heavy);
    starts_[a_.rows] = 0;
    std::exclusive_scan(starts_.begin(), starts_.end(), starts_.begin(), int64_t{0});
    require_product_memory(starts_[a_.rows], sizeof(Index) == 8, dtype_);
    return needs_wide_indices({}, starts_[a_.rows]) ? join<int64_t>(extents) : join<Index>(extents);
  }

 private:
  // The columns of consecutive rows.
  struct Stretch {
    int64_t row;
    const Index* begin;
    const Index* end;
  };

  struct alignas(64) Worker {
    std::vector<Buffer<Index>> blocks;
    std::vector<Stretch> stretches;
    Index* next = nullptr;
    Index* limit = nullptr;
  };

  void make_word_rows() {
    ends_ = Buffer<Index>(b_.rows);
    words_ = Buffer<int32_t>(b_.nnz());
    masks_ = Buffer<uint64_t>(b_.nnz());
    parallel_rows(threads_, b_,
                  [b = b_, words = words_.data(), masks = masks_.data(), this](int64_t row,
                                                                               int64_t end, int) {
                    for (; row < end; ++row) {
                      int64_t slot = b.indptr[row] - 1;
                      int32_t previous = -1;
                      uint64_t mask = 0;
                      for (int64_t e = b.indptr[row], stop = b.indptr[row + 1]; e < stop; ++e) {
                        const auto word = static_cast<int32_t>(b.indices[e] >> 6);
                        const auto is_new =
                            static_cast<uint64_t>(word != std::exchange(previous, word));
                        slot += static_cast<int64_t>(is_new);
                        mask = (mask & (is_new - 1)) | uint64_t{1} << (b.indices[e] & 63);
                        words[slot] = word;
                        masks[slot] = mask;
                      }
                      ends_[row] = static_cast<Index>(slot + 1);
                    }
                  });
  }

  RowUnion<Index> job(int worker) const {
    return {a_,
            b_,
            b_.nnz(),
            {ends_.data(), words_.data(), masks_.data()},
            {word_count_, bits_[worker], flags_[worker], touched_[worker], short_rows_[worker]}};
  }

  void make_room(Worker& worker, int64_t row) {
    const int64_t most = std::min(work_.of_row(row), b_.cols);
    if (worker.next != nullptr && most <= worker.limit - worker.next) return;
    require_product_memory(listed_, sizeof(Index) == 8, dtype_);
    const int64_t all = std::min(work_.total(), saturating_multiply(a_.rows + 1, b_.cols));
    const int64_t size = std::max(std::min(all, kBlockColumns), std::min(all, 4 * most));
    worker.next = worker.blocks.emplace_back(size + kListSlack).data();
    worker.limit = worker.next + size;
  }

  void keep(Worker& worker, int64_t row, const Index* begin) {
    worker.stretches.push_back({row, begin, worker.next});
    listed_ += worker.next - begin;
  }

  void list_task(const ProductWork::Task& task, int index) {
    Worker& worker = workers_[static_cast<size_t>(index)];
    for (int64_t row = task.begin; row < task.end;) {
      make_room(worker, row);
      const Index* begin = worker.next;
      const int64_t next_row =
          kernels_.list_rows(job(index), work_.before_row.data(), row, task.end, starts_.data(),
                             worker.next, worker.limit);
      keep(worker, std::exchange(row, next_row), begin);
    }
  }

  void list_heavy_row(const ProductWork::HeavyRow& heavy) {
    parallel_for(threads_, std::ssize(heavy.pieces), [&](int64_t i, int worker) {
      const ProductWork::Task& piece = heavy.pieces[static_cast<size_t>(i)];
      kernels_.mark(job(worker), piece.begin, piece.end);
    });
    for (int other = 1; other < threads_; ++other) {
      for (int64_t word = 0; word < word_count_; ++word)
        bits_[0][word] |= std::exchange(bits_[other][word], 0);
    }
    Worker& worker = workers_[0];
    make_room(worker, heavy.row);
    const Index* begin = worker.next;
    worker.next = kernels_.list_marked(job(0).set, worker.next);
    starts_[heavy.row] = worker.next - begin;
    keep(worker, heavy.row, begin);
  }

  template <class Result>
  PatternRef join(const Extents& extents) const {
    Buffer<Result> indptr(a_.rows + 1);
    Buffer<Result> indices(starts_[a_.rows]);
    std::copy(starts_.begin(), starts_.end(), indptr.data());
    parallel_for(threads_, threads_, [&](int64_t worker, int) {
      for (const Stretch& stretch : workers_[static_cast<size_t>(worker)].stretches) {
        poll(static_cast<double>(stretch.end - stretch.begin));
        std::copy(stretch.begin, stretch.end, indices.data() + starts_[stretch.row]);
      }
    });
    return Pattern::make(extents, std::move(indptr), std::move(indices));
  }

  const PatternKernels<Index>& kernels_;
  Csr<Index> a_;
  Csr<Index> b_;
  const ProductWork& work_;
  DType dtype_;
  Threads threads_;
  int64_t word_count_;
  WorkerBuffers<uint64_t> bits_;
  WorkerBuffers<uint8_t> flags_;
  WorkerBuffers<int32_t> touched_;
  WorkerBuffers<Index> short_rows_;
  Buffer<Index> ends_;
  Buffer<int32_t> words_;
  Buffer<uint64_t> masks_;
  Buffer<int64_t> starts_;  // Each row's length, and then its start.
  std::vector<Worker> workers_;
  std::atomic<int64_t> listed_{0};
};

}  // namespace

PatternRef product_pattern(const Context& context, const Pattern& a, const Pattern& b,
                           const ProductWork& work, DType dtype, const Extents& extents) {
  return with_index_type(a.wide() || b.wide(), [&]<class Index>(Index) {
    return PatternFinder<Index>(context, a, b, work, dtype).find(extents);
  });
}

}  // namespace ferrule::impl
