#include "program/compiled.h"

#include <mutex>

#include "core/overlap.h"
#include "core/platform.h"
#include "program/listing.h"

namespace ferrule::impl::program {
namespace {

// One for all functions, so that a fork can hold it. It guards nothing but the copy of a pointer.
std::mutex& entries_mutex() {
  static auto* const mutex = new std::mutex();
  static std::once_flag registered;
  std::call_once(registered, [] {
    const auto unlock = [] { mutex->unlock(); };
    on_fork([] { mutex->lock(); }, unlock, unlock);
  });
  return *mutex;
}

bool is_like(const View& given, const View& recorded) {
  if (given.dtype != recorded.dtype || given.device != recorded.device ||
      given.flags != recorded.flags || !same_layout(given, recorded))
    return false;
  if (given.pattern == recorded.pattern) return true;
  return given.is_sparse() && recorded.is_sparse() &&
         given.pattern->wide() == recorded.pattern->wide() &&
         given.pattern->same_as(*recorded.pattern);
}

// A number is known by its value, and a tensor by its address.
bool is_same_constant(const View& given, const View& source, const View& copy) {
  if ((given.flags & FERRULE_SCALAR) != 0) return *given.as<int64_t>() == *copy.as<int64_t>();
  return given.data == source.data || given.size() == 0;
}

}  // namespace

bool Compiled::Entry::matches(const Application& application, int64_t key) const {
  if (key != labels.key || application.arguments.size() != arguments.size() ||
      !(application.context == context))
    return false;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const View& given = application.arguments[i];
    if (application.chosen[i] != (constants[i] != nullptr) || !is_like(given, arguments[i]))
      return false;
    if (constants[i] != nullptr && !is_same_constant(given, arguments[i], *constants[i]))
      return false;
  }
  return true;
}

std::shared_ptr<const Compiled::Entry> Compiled::record(const Application& application,
                                                        const Entries& others,
                                                        Labels& labels) const {
  const auto entry = std::make_shared<Entry>();
  entry->context = application.context;
  Recording recording(application.context);
  std::vector<View> inputs;
  for (const View& given : application.arguments) {
    const size_t i = inputs.size();
    entry->arguments.emplace_back(given);
    std::shared_ptr<const Array>& copy = entry->constants.emplace_back();
    if (!application.chosen[i]) {
      inputs.push_back(recording.argument(given));
      continue;
    }
    for (const std::shared_ptr<const Entry>& other : others) {
      if (i < other->constants.size() && other->constants[i] != nullptr &&
          is_like(given, other->arguments[i]) &&
          is_same_constant(given, other->arguments[i], *other->constants[i]))
        copy = other->constants[i];
    }
    if (copy == nullptr)
      copy = std::make_shared<const Array>(copy_of(application.context, given.distinct()));
    View view = copy->broadcast_to(given.shape);
    view.flags = given.flags;
    inputs.push_back(recording.constant_argument(view, copy));
  }
  Graph graph = recording.close(application.function(recording, inputs));
  entry->owners = recording.captures().release();
  entry->labels = labels;
  for (const std::shared_ptr<const Entry>& other : others)
    entry->packed.others.push_back(&other->packed);
  entry->program.emplace(std::move(graph), application.context, Program::Use::kKept, entry->packed);
  entry->packed.others.clear();
  return entry;
}

template <class Use>
void Compiled::find(const Application& application, Labels& labels, const Use& use) {
  const auto latest = [&] {
    const std::lock_guard lock(entries_mutex());
    return entries_;
  };
  // Two threads that race here can lose an entry, which is then recorded again.
  const auto put_first = [&](const std::shared_ptr<const Entry>& entry) {
    auto changed = std::make_shared<Entries>(1, entry);
    const std::shared_ptr<const Entries> old = latest();
    for (const std::shared_ptr<const Entry>& other : *old) {
      if (other != entry && changed->size() < kMostPrograms) changed->push_back(other);
    }
    std::shared_ptr<const Entries> replaced = std::move(changed);
    const std::lock_guard lock(entries_mutex());
    entries_.swap(replaced);
  };
  const std::shared_ptr<const Entries> entries = latest();
  for (size_t i = 0; i < entries->size(); ++i) {
    const std::shared_ptr<const Entry>& entry = (*entries)[i];
    if (!entry->matches(application, labels.key)) continue;
    // Those near the front are in no danger of being dropped.
    if (i >= kMostPrograms / 4) put_first(entry);
    labels.tag = entry->labels.tag;
    if (use(*entry->program)) return;
  }
  const std::shared_ptr<const Entry> entry = record(application, *entries, labels);
  put_first(entry);
  if (!use(*entry->program))
    fail(FERRULE_INVALID_ARGUMENT,
         "compile: an argument has changed while the function was recorded");
}

std::vector<Array> Compiled::run(const Application& application, Labels& labels) {
  std::vector<Array> results;
  if (Recording* outer = Recording::current()) {
    for (const View& result : application.function(*outer, application.arguments))
      results.push_back(copy_of(outer->context(), result));
    return results;
  }
  find(application, labels, [&](const Program& program) {
    std::optional<std::vector<Array>> found = program.run(application.arguments);
    if (found) results = std::move(*found);
    return found.has_value();
  });
  return results;
}

std::string Compiled::describe(const Application& application, Labels& labels, bool with_times) {
  if (Recording::current() != nullptr)
    fail(FERRULE_INVALID_ARGUMENT,
         "program: it was asked for inside a recorded function, where there is none yet");
  std::string text;
  find(application, labels, [&](const Program& program) {
    if (!program.holds_for(application.arguments)) return false;
    text = listing_of(program,
                      with_times ? program.time(application.arguments) : std::vector<double>());
    return true;
  });
  return text;
}

}  // namespace ferrule::impl::program
