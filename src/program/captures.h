// The caller's memory that a recorded function uses without having it as an argument.
#pragma once

#include <memory>
#include <unordered_map>
#include <utility>

#include "core/call.h"

namespace ferrule::impl::program {

// Releases what it holds.
class Owner {
 public:
  explicit Owner(const ferrule_owner& given) : given_(given) {}
  Owner(Owner&& other) noexcept : given_(std::exchange(other.given_, {})) {}
  Owner& operator=(Owner&&) = delete;
  ~Owner() {
    if (given_.release != nullptr) given_.release(given_.held);
  }

  const void* identity() const { return given_.identity; }
  bool is_shared() const {
    return given_.is_shared == nullptr || given_.is_shared(given_.held) != 0;
  }

 private:
  ferrule_owner given_;
};

class Captures {
 public:
  using Owners = std::unordered_map<const void*, std::shared_ptr<const Owner>>;

  // `owner` keeps the allocation alive that has a buffer at this address.
  void keep(const void* buffer, Owner owner);
  // Null if nothing does.
  std::shared_ptr<const Owner> owner_of(const void* buffer) const;
  Owners release() { return std::move(owners_); }

  // The steps run after the function has returned. If other code changes this memory meanwhile they
  // would read the wrong elements, so each use takes a checksum, and check_unchanged() compares.
  void note_use(const Context& context, const View& real);
  void check_unchanged(const Context& context) const;

 private:
  struct Use {
    View view;
    uint64_t checksum;
  };

  Owners owners_;
  Owners by_identity_;
  std::unordered_multimap<const void*, Use> uses_;
};

}  // namespace ferrule::impl::program
