#pragma once

#include <algorithm>
#include <cassert>
#include <initializer_list>
#include <new>
#include <type_traits>

namespace ferrule::impl {

// A vector of bounded length that never allocates and touches only the elements in use: a call on
// tiny tensors makes and copies a dozen shapes.
template <class T, int kCapacity>
class SmallVector {
 public:
  static_assert(std::is_trivially_destructible_v<T>);

  SmallVector() {}  // NOLINT(modernize-use-equals-default)
  SmallVector(int size, const T& value) {
    for (int i = 0; i < size; ++i) push_back(value);
  }
  SmallVector(const T* first, const T* last) { append(first, last); }
  SmallVector(std::initializer_list<T> items) { append(items.begin(), items.end()); }
  SmallVector(const SmallVector& other) { append(other.begin(), other.end()); }
  SmallVector& operator=(const SmallVector& other) {
    if (this != &other) assign(other.begin(), other.end());
    return *this;
  }
  ~SmallVector() = default;

  int size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T* begin() { return items_; }
  T* end() { return items_ + size_; }
  const T* begin() const { return items_; }
  const T* end() const { return items_ + size_; }
  T& back() { return (*this)[size_ - 1]; }
  const T& back() const { return (*this)[size_ - 1]; }
  T& operator[](int i) {
    assert(i >= 0 && i < size_);
    return items_[i];
  }
  const T& operator[](int i) const {
    assert(i >= 0 && i < size_);
    return items_[i];
  }

  void push_back(const T& item) {
    assert(size_ < kCapacity);
    new (items_ + size_++) T(item);
  }
  // One more element, for the caller to set.
  T& grow() {
    assert(size_ < kCapacity);
    return *new (items_ + size_++) T;
  }
  // New elements are for the caller to set.
  void resize(int size) {
    static_assert(std::is_trivial_v<T>);
    assert(size <= kCapacity);
    size_ = size;
  }
  void append(const T* first, const T* last) {
    const auto count = static_cast<int>(last - first);
    assert(size_ + count <= kCapacity);
    T* to = end();
    size_ += count;
    // Most shapes have two axes or fewer, and the compiler turns a loop into a call of memmove.
    if (count > 0) new (to) T(first[0]);
    if (count > 1) new (to + 1) T(first[1]);
    for (int i = 2; i < count; ++i) new (to + i) T(first[i]);
  }
  void assign(const T* first, const T* last) {
    size_ = 0;
    append(first, last);
  }
  void insert(int position, const T& item) {
    push_back(item);
    std::rotate(begin() + position, end() - 1, end());
  }
  void erase(int position) {
    std::copy(begin() + position + 1, end(), begin() + position);
    --size_;
  }

  bool operator==(const SmallVector& other) const {
    bool equal = size_ == other.size_;
    for (int i = 0; equal && i < size_; ++i) equal = items_[i] == other.items_[i];
    return equal;
  }

 private:
  int size_ = 0;
  union {  // So that only the elements in use are constructed.
    T items_[kCapacity];
  };
};

}  // namespace ferrule::impl
