#include "mkl_line.h"

#include <cstdlib>
#include <iostream>
#include <nlohmann/json.hpp>

#include "show.h"
#include "system.h"

namespace ferrule::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* kHostSystem = impl::kSystem == impl::System::kWindows ? "Windows"
                                    : impl::kSystem == impl::System::kMacos ? "Darwin"
                                                                            : "Linux";

const Json& layouts() {
  static const std::pair<const char*, const char*> kFiles[] = {
#include "layouts.inc"
  };
  static const Json kTable = Json::parse(kFiles[0].second);
  return kTable;
}

const Json& mkl() { return layouts()["mkl"]; }

[[noreturn]] void refuse_request(const char* reason) {
  throw std::runtime_error(mkl()["refusals"][reason].get<std::string>());
}

// Sets the system and the bits, from a triple such as i686-pc-windows-msvc.
void read_target(const std::string& triple, MklLine& line) {
  const auto has = [&](const char* part) { return triple.find(part) != std::string::npos; };
  if (triple.empty()) {
    line.system = kHostSystem;
    line.bits = FERRULE_X86 != 0 ? 8 * static_cast<int>(sizeof(void*)) : 0;
  } else {
    const bool is_known = has("-apple-darwin") || has("-pc-windows-") || has("-unknown-linux-");
    if (!is_known &&
        (triple.starts_with("x86") || triple.starts_with('i') || has("apple") || !has("-"))) {
      throw UsageError("--target: got '" + triple +
                       "', expected a triple as Rust names it: x86_64- or "
                       "i686- with unknown-linux-gnu or pc-windows-msvc, or x86_64-apple-darwin");
    }
    const std::string processor = triple.substr(0, triple.find('-'));
    line.system = has("-darwin")                   ? "Darwin"
                  : has("-windows")                ? "Windows"
                  : triple.ends_with("-linux-gnu") ? "Linux"
                                                   : "";
    line.bits = processor.starts_with("x86_64")                           ? 64
                : processor.starts_with('i') && processor.ends_with("86") ? 32
                                                                          : 0;
  }
  if (line.system == "Darwin" && line.bits != 64) refuse_request("apple");
  if (line.system.empty() || line.bits == 0) refuse_request("target");
  if (has("-windows-gnu")) refuse_request("mingw");
}

// oneAPI's "latest" is a link, so ".." is taken from the path as it is written.
fs::path under(const fs::path& folder, const std::string& relative) {
  return (folder / relative / "").lexically_normal().parent_path();
}

bool is_file(const fs::path& path) {
  std::error_code error;
  return is_regular_file(path, error);
}

std::vector<fs::path> roots() {
  std::vector<fs::path> all;
  for (const Json* patterns :
       {&mkl()["variables"], &layouts()["prefixes"], &layouts()["system"][kHostSystem]}) {
    for (std::string root : *patterns) {
      if (root.starts_with('$')) {
        const size_t end = std::min(root.find('/'), root.size());
        // NOLINTNEXTLINE(concurrency-mt-unsafe)
        const char* value = std::getenv(root.substr(1, end - 1).c_str());
        if (value == nullptr || *value == 0) continue;
        root.replace(0, end, value);
      }
      all.push_back(fs::absolute(to_path(root)));
    }
  }
  return all;
}

// Those of the table, and then oneAPI's versions from the newest, which need no "latest".
std::vector<fs::path> homes_under(const fs::path& root) {
  std::vector<fs::path> homes;
  for (const std::string home : mkl()["homes"]) homes.push_back(under(root, home));
  const auto listed = std::ssize(homes);
  std::error_code error;
  for (const fs::directory_entry& version : fs::directory_iterator(root / "mkl", error)) {
    if (version.path().filename().string().starts_with("20")) homes.push_back(version);
  }
  std::sort(homes.begin() + listed, homes.end(), std::greater());
  return homes;
}

std::string spelt(std::string pattern, const std::string& name) {
  return pattern.replace(pattern.find('@'), 1, name);
}

class Search {
 public:
  Search(const LinkRequest& request, const MklLine& line)
      : line_(line), rules_(mkl()["lines"][line.system]), linking_(request.linking) {
    const Json& interfaces = rules_["interface"][std::to_string(line.bits)];
    if (!interfaces.contains(request.integers)) refuse_request("interface");
    if (!rules_["threading"].contains(request.threading)) refuse_request("threading");
    threading_ = rules_["threading"][request.threading];
    names_ = {interfaces[request.integers], threading_["layer"], "mkl_core"};
    for (const Json& layout : mkl()["layouts"]) {
      if (layout["system"] == line.system && layout.value("bits", line.bits) == line.bits)
        layouts_.push_back(layout);
    }
    for (const Json* list : {&std::as_const(threading_)["needs"], &rules_["needs"]})
      line_.needs.insert(line_.needs.end(), list->begin(), list->end());
  }

  // Returns what the root lacks, or an empty string when the line is whole.
  std::string try_root(const fs::path& root) {
    std::string lack;
    for (const fs::path& home : homes_under(root)) {
      for (const Json& layout : layouts_) {
        const std::optional<std::string> missing = try_layout(home, layout);
        if (missing == "") return "";
        if (missing && lack.empty()) lack = *missing;
      }
    }
    if (!lack.empty()) return lack;
    return "no " + spelt(rules_[linking_][0], names_.back()) + " for this target";
  }

  const MklLine& line() const { return line_; }

 private:
  std::optional<MklLine::Library> library(const fs::path& folder, const std::string& kind,
                                          const std::string& name) const {
    for (const Json& pattern : rules_[kind]) {
      const fs::path file = folder / spelt(pattern, name);
      if (!is_file(file)) continue;
      return {{line_.system == "Windows" ? file.stem().string() : name, file,
               pattern == rules_[kind][0]}};
    }
    return std::nullopt;
  }

  // Nothing if there is no MKL at all.
  std::optional<std::string> try_layout(const fs::path& home, const Json& layout) {
    const fs::path folder = under(home, layout["libraries"]);
    if (!library(folder, linking_, names_.back())) return std::nullopt;
    line_.parts.clear();
    for (const std::string& name : names_) {
      const auto part = library(folder, linking_, name);
      if (!part) return "no " + spelt(rules_[linking_][0], name) + " in " + folder.string();
      line_.parts.push_back(*part);
    }
    line_.loaded_from.clear();
    if (!line_.is_static)
      line_.loaded_from = {under(home, layout.value("libraries_dlls", layout["libraries"]))};
    line_.headers = home / "include";
    for (const std::string headers : mkl()["headers"]) {
      if (is_file(home / headers / "mkl.h")) line_.headers = under(home, headers);
    }
    return threading_.contains("runtime") ? find_runtime(home, folder) : "";
  }

  // Components of different ages lie side by side, so any layout may have it.
  std::string find_runtime(const fs::path& home, const fs::path& beside) {
    const std::string kind = threading_["folder"];
    std::vector<std::pair<fs::path, fs::path>> places;  // To link, and to load.
    const auto add = [&](const fs::path& linked, const fs::path& loaded) {
      if (std::ranges::count(places, linked, &decltype(places)::value_type::first) == 0)
        places.emplace_back(linked, loaded);
    };
    if (line_.system != "Windows") add(beside, beside);
    const std::string own = home.filename().string();
    for (const std::string& version :
         {own.starts_with("20") ? own : "latest", std::string("latest")}) {
      const auto place = [&](std::string relative) {
        if (const size_t at = relative.find("latest"); at != std::string::npos)
          relative.replace(at, 6, version);
        return under(home, relative);
      };
      for (const Json& layout : layouts_) {
        if (layout.contains(kind))
          add(place(layout[kind]), place(layout.value(kind + "_dlls", layout[kind])));
      }
    }
    add(beside, beside);
    std::string lack = "no " + spelt(rules_["runtime"][0], threading_["runtime"]) + " in ";
    for (const auto& [linked, loaded] : places) {
      line_.runtime = library(linked, "runtime", threading_["runtime"]);
      lack += (lack.ends_with(' ') ? "" : " or ") + linked.string();
      if (!line_.runtime) continue;
      if (std::ranges::count(line_.loaded_from, loaded) == 0) line_.loaded_from.push_back(loaded);
      return "";
    }
    return lack;
  }

  MklLine line_;
  const Json& rules_;
  std::string linking_;
  Json threading_;
  std::vector<std::string> names_;
  std::vector<Json> layouts_;
};

}  // namespace

MklLine find_mkl_line(const LinkRequest& request) {
  MklLine line;
  read_target(request.target, line);
  line.is_static = request.linking == "static";
  line.is_ilp64 = request.integers == "ilp64";
  Search search(request, line);
  std::string searched;
  for (const fs::path& root : request.root ? std::vector{fs::absolute(to_path(*request.root) / ".")
                                                             .lexically_normal()
                                                             .parent_path()}
                                           : roots()) {
    const std::string lack = search.try_root(root);
    if (lack.empty()) {
      const char* named = std::getenv("MKLROOT");  // NOLINT(concurrency-mt-unsafe)
      if (named != nullptr && *named != 0 && !searched.empty())
        std::cerr << "MKLROOT does not have this line's libraries:" << searched << '\n';
      if (!is_file(search.line().headers / "mkl.h"))
        std::cerr << "This MKL has no mkl.h in " << search.line().headers.string() << '\n';
      return search.line();
    }
    std::error_code error;
    searched +=
        "\n  " + root.string() + ": " + (is_directory(root, error) ? lack : "no such folder");
  }
  throw std::runtime_error(
      "found no MKL for this line. It searched:" + searched +
      "\nName its folder with --root or MKLROOT, or " +
      mkl()["refusals"][line.bits == 32 ? "missing_32" : "missing"].get<std::string>());
}

}  // namespace ferrule::cli
