// Libraries that need one another's symbols without saying so can be loaded with local scope only
// as the dependencies of another. This writes that one, in memory: an ELF file with no code.
#include "core/libraries.h"

#ifdef __linux__
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <cstddef>
#include <cstring>

namespace ferrule::impl {
namespace {

struct Start {
  ElfW(Ehdr) header;
  ElfW(Phdr) segments[3];
  ElfW(Sym) no_symbol;
  uint32_t hash_table[4];  // One bucket and one chain, both empty.
};

std::string image_that_needs(const std::vector<std::filesystem::path>& files) {
  std::string names(1, '\0');
  std::vector<ElfW(Dyn)> entries;
  for (const std::filesystem::path& file : files) {
    entries.push_back({DT_NEEDED, {names.size()}});
    names.append(file.string()).push_back('\0');
  }
  const size_t entry_bytes = (entries.size() + 6) * sizeof(ElfW(Dyn));
  entries.insert(entries.end(), {{DT_HASH, {offsetof(Start, hash_table)}},
                                 {DT_SYMTAB, {offsetof(Start, no_symbol)}},
                                 {DT_SYMENT, {sizeof(ElfW(Sym))}},
                                 {DT_STRTAB, {sizeof(Start) + entry_bytes}},
                                 {DT_STRSZ, {names.size()}},
                                 {DT_NULL, {0}}});
  Start start{.header = {}, .segments = {}, .no_symbol = {}, .hash_table = {1, 1, 0, 0}};
  std::memcpy(&start.header, own_header(), sizeof start.header);  // For the architecture.
  start.header.e_type = ET_DYN;
  start.header.e_entry = start.header.e_shoff = 0;
  start.header.e_shnum = start.header.e_shstrndx = 0;
  start.header.e_phoff = offsetof(Start, segments);
  start.header.e_phnum = 0;
  const auto add_segment = [&](uint32_t type, size_t offset, size_t bytes, size_t alignment) {
    ElfW(Phdr) & segment = start.segments[start.header.e_phnum++];
    segment.p_type = type;
    segment.p_flags = PF_R | PF_W;
    segment.p_offset = segment.p_vaddr = offset;
    segment.p_filesz = segment.p_memsz = bytes;
    segment.p_align = alignment;
  };
  add_segment(PT_LOAD, 0, sizeof start + entry_bytes + names.size(),
              static_cast<size_t>(getpagesize()));
  add_segment(PT_DYNAMIC, sizeof start, entry_bytes, alignof(ElfW(Dyn)));
  add_segment(PT_GNU_STACK, 0, 0, 0);  // Without it, the loader makes the stacks executable.
  return std::string(reinterpret_cast<const char*>(&start), sizeof start)
      .append(reinterpret_cast<const char*>(entries.data()), entry_bytes)
      .append(names);
}

}  // namespace

Library Library::group(const std::vector<std::filesystem::path>& files) {
  const std::string image = image_that_needs(files);
  // The loader takes two files of one name for the same, and descriptors are reused. Debuggers read
  // the name, so it must not say "self".
  static std::atomic<size_t> count{0};
  std::error_code error;
  const std::string folder =
      std::filesystem::canonical("/proc/self/fd", error).string() + std::string(2 + count++, '/');
  Library library;
  const int file = memfd_create("ferrule", MFD_CLOEXEC);
  if (!error && file >= 0 && write(file, image.data(), image.size()) == std::ssize(image)) {
    library = Library(folder + std::to_string(file));
  } else {
    library.error_ = "loading it with local scope needs /proc and memfd_create";
  }
  if (file >= 0) close(file);
  return library;
}

}  // namespace ferrule::impl
#endif
