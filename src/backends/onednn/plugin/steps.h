#pragma once

#include <oneapi/dnnl/dnnl.hpp>
#include <vector>

#include "interface.h"

namespace ferrule::onednn_plugin {

const dnnl::engine& engine();

// Those of every primitive. oneDNN's own scratch would tie a primitive to the thread that made it.
dnnl::primitive_attr attributes();

// A program, built a primitive at a time.
class Steps final : public Program {
 public:
  // Memory: one of the description's tensors, or a part of the scratch.
  struct Place {
    static constexpr int kScratch = -1;
    static constexpr int kPacked = -2;

    int tensor;
    dnnl::memory::desc layout;
    int64_t offset = 0;
  };
  struct Argument {
    int role;  // Such as DNNL_ARG_SRC.
    Place place;
  };

  Place scratch(const dnnl::memory::desc& layout);
  // An argument in another layout than the primitive's is reordered before it, or after.
  void add(const dnnl::primitive_desc& primitive, std::vector<Argument> arguments);

  int64_t scratch_bytes() const override { return scratch_bytes_; }
  int64_t packed_bytes() const override { return packed_bytes_; }
  void pack(void* const* tensors, void* packed, void* scratch) const override;
  void run(void* const* tensors, void* packed, void* scratch) const override;

 private:
  struct Step {
    dnnl::primitive primitive;
    std::vector<Argument> arguments;
  };

  Step step(const dnnl::primitive_desc_base& primitive, std::vector<Argument> arguments);
  Step reorder(const Place& from, const Place& to);
  static void execute(const std::vector<Step>& steps, void* const* tensors, void* packed,
                      void* scratch);

  std::vector<Step> packing_;
  std::vector<Step> steps_;
  int64_t scratch_bytes_ = 0;
  int64_t packed_bytes_ = 0;
};

// Calls body(), and turns oneDNN's lack of memory into the standard exception.
template <class Body>
auto translated(const Body& body) try {
  return body();
} catch (const dnnl::error& error) {
  if (error.status == dnnl_out_of_memory) throw std::bad_alloc();
  throw;
}

}  // namespace ferrule::onednn_plugin
