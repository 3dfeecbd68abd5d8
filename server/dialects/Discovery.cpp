#include "server/dialects/Discovery.h"

#include "ir/Wording.h"
#include "text/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

namespace alsp::server {

namespace fs = llvm::sys::fs;
using ir::say;
using llvm::sys::path::filename;

namespace {

/// MLIR's largest file has a third of a megabyte.
constexpr uint64_t kLargestTableGenFile = uint64_t{16} << 20;

/// Hidden entries are left out, since they hold caches, editors' locks and other checkouts. So are
/// those of a folder that cannot be read.
std::vector<fs::directory_entry> entriesOf(StringRef folder) {
  std::vector<fs::directory_entry> entries;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error, /*follow_symlinks=*/false), end;
       !error && entry != end; entry.increment(error))
    if (!filename(entry->path()).starts_with("."))
      entries.push_back(*entry);
  return entries;
}

/// Links to folders are not followed, as they can form a cycle.
void addMatches(const Glob &glob, StringRef folder, std::set<std::string> &paths) {
  for (const fs::directory_entry &entry : entriesOf(folder)) {
    const std::string &path = entry.path();
    if (entry.type() == fs::file_type::directory_file)
      addMatches(glob, path, paths);
    else if (path.ends_with(".td") && glob.matches(path) && fs::is_regular_file(path))
      paths.insert(path);
  }
}

/// One document of the list, which has the keys `filepath` and `includes`.
tablegen::Source readCommand(llvm::yaml::MappingNode &mapping, StringRef folder) {
  tablegen::Source source;
  for (llvm::yaml::KeyValueNode &entry : mapping) {
    auto *key = llvm::dyn_cast_if_present<llvm::yaml::ScalarNode>(entry.getKey());
    auto *value = llvm::dyn_cast_if_present<llvm::yaml::ScalarNode>(entry.getValue());
    if (!key || !value)
      continue;
    llvm::SmallString<256> storage;
    StringRef text = value->getValue(storage);
    if (key->getRawValue() == "filepath")
      source.path = absolutePath(text, folder);
    else if (key->getRawValue() == "includes")
      for (StringRef include : llvm::split(text, ';'))
        if (!include.empty())
          source.includeFolders.push_back(absolutePath(include, folder));
  }
  return source;
}

llvm::Expected<std::vector<tablegen::Source>> readCompileCommands(const std::string &path) {
  std::optional<std::string> text = readTableGenText(path);
  if (!text)
    return llvm::createStringError(say(path, ": it cannot be read"));
  std::string mistake;
  llvm::SourceMgr manager;
  manager.setDiagHandler(
      [](const llvm::SMDiagnostic &error, void *first) {
        if (auto &message = *static_cast<std::string *>(first); message.empty())
          message = say(error.getLineNo(), ": ", error.getMessage());
      },
      &mistake);
  // A file is listed once for each thing that is generated from it.
  std::map<std::string, tablegen::Source> byPath;
  llvm::yaml::Stream stream(*text, manager);
  for (llvm::yaml::Document &document : stream)
    if (auto *mapping = llvm::dyn_cast_if_present<llvm::yaml::MappingNode>(document.getRoot())) {
      tablegen::Source source = readCommand(*mapping, llvm::sys::path::parent_path(path));
      // The list may be older than the checkout.
      if (fs::is_regular_file(source.path))
        byPath.try_emplace(source.path, source);
    }
  if (!mistake.empty())
    return llvm::createStringError(say(path, ":", mistake));
  auto sources = llvm::make_second_range(byPath);
  return std::vector<tablegen::Source>(sources.begin(), sources.end());
}

} // namespace

std::string findCompileCommandsIn(StringRef folder) {
  std::vector<std::string> candidates{folder.str(), absolutePath("build", folder)};
  // Only the root of a project is listed, since a folder such as /tmp may be huge.
  if (fs::exists(folder + "/CMakeLists.txt") || fs::exists(folder + "/.git"))
    for (const fs::directory_entry &entry : entriesOf(folder))
      if (filename(entry.path()).contains_insensitive("build"))
        candidates.push_back(entry.path());
  std::pair<llvm::sys::TimePoint<>, std::string> newest;
  for (const std::string &candidate : candidates) {
    std::string path = absolutePath(kCompileCommandsName, candidate);
    if (fs::file_status status; !fs::status(path, status) && fs::is_regular_file(status))
      newest = std::max(newest, {status.getLastModificationTime(), path});
  }
  return newest.second;
}

std::vector<tablegen::Source> findTableGenFiles(const DialectSettings &settings,
                                                std::vector<std::string> &failures) {
  std::vector<tablegen::Source> sources;
  if (filename(settings.origin) == kCompileCommandsName) {
    if (llvm::Error error = readCompileCommands(settings.origin).moveInto(sources))
      failures.push_back(toString(std::move(error)));
    return sources;
  }
  std::set<std::string> paths;
  for (const Glob &glob : settings.files) {
    std::set<std::string> matches;
    addMatches(glob, glob.base(), matches);
    if (matches.empty())
      failures.push_back(
          say(settings.origin, ": \"", glob.text(), "\" in \"dialects.files\" matches no .td file",
              glob.text().starts_with("/") ? "; a glob starts at the configuration's folder" : ""));
    paths.merge(matches);
  }
  sources.reserve(paths.size());
  for (const std::string &path : paths)
    sources.push_back({path, settings.includeFolders});
  return sources;
}

std::optional<std::string> readTableGenText(StringRef path) {
  fs::file_status status;
  if (fs::status(path, status) || !fs::is_regular_file(status) ||
      status.getSize() > kLargestTableGenFile)
    return std::nullopt;
  // A file that is mapped would kill us if an editor cut it short meanwhile.
  auto buffer = llvm::MemoryBuffer::getFile(path, /*IsText=*/false,
                                            /*RequiresNullTerminator=*/false, /*IsVolatile=*/true);
  if (!buffer)
    return std::nullopt;
  StringRef contents = (*buffer)->getBuffer();
  contents.consume_front(text::kByteOrderMark);
  return contents.str();
}

} // namespace alsp::server
