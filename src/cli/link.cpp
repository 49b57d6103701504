// ferrule link mkl
#include <iostream>
#include <regex>

#include "core/platform.h"
#include "mkl_line.h"

namespace ferrule::cli {
namespace {

using Words = std::vector<std::string>;

std::string text_of(const std::filesystem::path& path) { return path.generic_string(); }

Words compiler_words(const MklLine& line) {
  Words words = {"-I" + text_of(line.headers)};
  if (line.is_ilp64) words.emplace_back("-DMKL_ILP64");
  if (line.system == "Linux" && line.bits == 32) words.emplace_back("-m32");
  return words;
}

Words rpath_words(const MklLine& line) {
  Words words;
  if (line.system == "Windows") return words;
  for (const std::filesystem::path& folder : line.loaded_from) {
    const std::string text = text_of(folder);
    if (text.find(',') == std::string::npos) {
      words.push_back("-Wl,-rpath," + text);
    } else {
      words.insert(words.end(), {"-Xlinker", "-rpath", "-Xlinker", text});
    }
  }
  return words;
}

// The parts need one another in a circle, which only GNU's linker must be told; and it would drop a
// shared one that the program does not call itself.
Words library_words(const MklLine& line) {
  Words words;
  const auto add = [&](const MklLine::Library& library, bool is_static) {
    if (is_static || !library.has_plain_name || line.system == "Windows")
      return words.push_back(text_of(library.file));
    const std::string folder = "-L" + text_of(library.file.parent_path());
    if (std::ranges::count(words, folder) == 0) words.push_back(folder);
    words.push_back("-l" + library.name);
  };
  const bool is_gnu = line.system == "Linux";
  if (is_gnu)
    words.emplace_back(line.is_static ? "-Wl,--start-group" : "-Wl,--push-state,--no-as-needed");
  for (const MklLine::Library& part : line.parts) add(part, line.is_static);
  if (is_gnu && line.is_static) words.emplace_back("-Wl,--end-group");
  if (line.runtime) add(*line.runtime, false);
  for (const std::string& name : line.needs) words.push_back("-l" + name);
  if (is_gnu && !line.is_static) words.emplace_back("-Wl,--pop-state");
  return words;
}

Words joined(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::string replaced(const std::string& text, const char* pattern, const char* replacement) {
  return std::regex_replace(text, std::regex(pattern), replacement);
}

// For the shell of the machine that the command runs on.
std::string shell_word(const std::string& word) {
  if (std::regex_match(word, std::regex("[-+,./:=@_a-zA-Z0-9]*"))) return word;
  if (impl::kSystem == impl::System::kWindows) return '"' + word + '"';
  return '\'' + replaced(word, "'", R"('\'')") + '\'';
}

void print_cc(const MklLine& line) {
  const Words words = joined(joined(compiler_words(line), rpath_words(line)), library_words(line));
  for (const std::string& word : words)
    std::cout << shell_word(word) << (&word == &words.back() ? '\n' : ' ');
}

// Libraries go by their paths, since CMake takes any other item as a piece of a command line.
void print_cmake(const MklLine& line) {
  const auto quoted = [](const std::string& word) {
    return '"' + replaced(word, R"(["$\\])", R"(\$&)") + '"';
  };
  const auto command = [&](const char* name, const Words& words) {
    if (words.empty()) return;
    std::cout << "target_" << name << "(MKL::MKL INTERFACE";
    for (const std::string& word : words) std::cout << "\n  " << quoted(word);
    std::cout << ")\n";
  };
  MklLine by_paths = line;
  for (MklLine::Library& part : by_paths.parts) part.has_plain_name = false;
  if (by_paths.runtime) by_paths.runtime->has_plain_name = false;
  std::cout << "add_library(MKL::MKL INTERFACE IMPORTED)\n";
  command("include_directories", {text_of(line.headers)});
  command("compile_definitions", line.is_ilp64 ? Words{"MKL_ILP64"} : Words());
  Words rpaths = rpath_words(line);
  std::string together;
  for (const std::string& word : rpaths) together += replaced(word, R"([ "'\\])", R"(\$&)") + ' ';
  if (together.find('$') != std::string::npos) {  // CMake would escape it twice in an option.
    std::cout
        << "file(WRITE \"${CMAKE_CURRENT_BINARY_DIR}/mkl-rpaths\" " << quoted(together) << ")\n"
        << "target_link_options(MKL::MKL INTERFACE \"@${CMAKE_CURRENT_BINARY_DIR}/mkl-rpaths\")\n";
    rpaths.clear();
  }
  command("link_options", rpaths);
  command("link_libraries", library_words(by_paths));
}

// rustc has no groups, and drops shared libraries that seem unused. So on Linux the whole line
// follows as arguments, which come last.
void print_cargo(const MklLine& line) {
  const auto add = [&](const MklLine::Library& library, const char* kind) {
    std::cout << "cargo:rustc-link-search=native=" << text_of(library.file.parent_path())
              << "\ncargo:rustc-link-lib=" << kind
              << (library.has_plain_name ? "=" + library.name
                                         : ":+verbatim=" + text_of(library.file.filename()))
              << '\n';
  };
  for (const MklLine::Library& part : line.parts)
    add(part, line.is_static ? "static:-bundle" : "dylib");
  if (line.runtime) add(*line.runtime, "dylib");
  for (const std::string& name : line.needs)
    std::cout << "cargo:rustc-link-lib=dylib=" << name << '\n';
  for (const std::string& word :
       joined(rpath_words(line), line.system == "Linux" ? library_words(line) : Words()))
    std::cout << "cargo:rustc-link-arg=" << word << '\n';
}

// Before anything is printed.
void check_paths(const MklLine& line, const std::string& format) {
  const auto refuse = [](const std::filesystem::path& path, const char* characters,
                         const char* why) {
    if (text_of(path).find_first_of(characters) == std::string::npos) return;
    throw std::runtime_error("MKL is in " + path.string() + ", " + why +
                             "; give --root a link to it that has another name");
  };
  refuse(line.parts[0].file, "\n\r", "which one line cannot hold");
  if (format == "cmake") refuse(line.parts[0].file, ";,<>[]\\", "which CMake would take apart");
  for (const std::filesystem::path& folder : line.loaded_from) {
    if (line.system != "Linux") continue;
    refuse(folder, ":", "and an rpath cannot hold a colon");
    if (std::regex_search(text_of(folder), std::regex(R"(\$\{?(ORIGIN|LIB|PLATFORM)\b)")))
      refuse(folder, "$", "which the loader would expand in an rpath");
  }
}

}  // namespace

void link_mkl(const LinkRequest& request) {
  const MklLine line = find_mkl_line(request);
  check_paths(line, request.format);
  (request.format == "cc" ? print_cc : request.format == "cmake" ? print_cmake : print_cargo)(line);
  if (line.system != "Windows") return;
  for (const std::filesystem::path& folder : line.loaded_from)
    std::cerr << "Windows has no rpath, so the program needs on PATH: " << folder.string() << '\n';
}

}  // namespace ferrule::cli
