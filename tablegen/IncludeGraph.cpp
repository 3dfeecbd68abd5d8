#include "tablegen/IncludeGraph.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace alsp::tablegen {

namespace {

/// The rest of the line, if the line starts with the keyword.
std::optional<StringRef> afterKeyword(StringRef line, StringRef keyword) {
  line = line.ltrim();
  if (!line.consume_front(keyword) || (!line.empty() && (llvm::isAlnum(line[0]) || line[0] == '_')))
    return std::nullopt;
  return line.ltrim();
}

/// The first class of the record whose `def` starts the text.
StringRef baseClassOf(StringRef text) {
  return text.split(':').second.ltrim().take_while(
      [](char c) { return llvm::isAlnum(c) || c == '_'; });
}

bool isPassOrPattern(StringRef base) {
  return llvm::is_contained<StringRef>({"Pass", "InterfacePass", "Pat", "Pattern", "NativeCodeCall",
                                        "NativeCodeCallVoid", "Constraint", "AttrConstraint",
                                        "OpInterface", "TypeInterface", "AttrInterface"},
                                       base);
}

std::string pathIn(StringRef folder, StringRef name) {
  llvm::SmallString<256> path(name);
  llvm::sys::path::make_absolute(folder, path);
  llvm::sys::path::remove_dots(path, /*remove_dot_dot=*/true);
  return std::string(path);
}

} // namespace

IncludeGraph::IncludeGraph(ArrayRef<Source> sources, const FileLoader &load) {
  std::map<std::string, bool> existing;
  auto exists = [&](const std::string &path) {
    auto [entry, isNew] = existing.try_emplace(path);
    return entry->second = isNew ? load(path).has_value() : entry->second;
  };
  std::vector<Source> pending = sources;
  for (size_t i = 0; i < pending.size(); ++i) {
    Source source = pending[i];
    auto [entry, isNew] = files.try_emplace(source.path);
    if (!isNew)
      continue;
    File &file = entry->second;
    std::vector<std::string> folders = source.includeFolders;
    folders.push_back(llvm::sys::path::parent_path(source.path).str());
    std::string text = load(source.path).value_or("");
    bool hasDefinition = false;
    for (StringRef rest = text; !rest.empty(); rest = rest.split('\n').second) {
      StringRef line = rest.split('\n').first;
      file.mayDefineOperations |= afterKeyword(line, "defm").has_value();
      if (afterKeyword(line, "def")) {
        hasDefinition = true;
        file.mayDefineOperations |= !isPassOrPattern(baseClassOf(rest));
        file.definesDialect |= baseClassOf(rest) == "Dialect";
      }
      StringRef name = afterKeyword(line, "include").value_or("");
      if (!name.consume_front("\""))
        continue;
      name = name.split('"').first;
      file.namesMlir |= name.starts_with("mlir/");
      file.namesLlvm |= name.starts_with("llvm/") || name.starts_with("clang/");
      auto folder =
          llvm::find_if(folders, [&](StringRef each) { return exists(pathIn(each, name)); });
      file.lacksInclude |= folder == folders.end() && !name.starts_with("mlir/");
      if (folder != folders.end())
        pending.push_back(
            {file.includes.emplace_back(pathIn(*folder, name)), source.includeFolders});
    }
    // A file that only includes others may be missing one that is generated.
    file.mayDefineOperations |= !hasDefinition;
  }
}

std::set<std::string> IncludeGraph::closureOf(const std::string &path) const {
  std::set<std::string> closure;
  for (std::vector<std::string> pending{path}; !pending.empty();) {
    std::string next = std::move(pending.back());
    pending.pop_back();
    if (auto file = files.find(next); closure.insert(next).second && file != files.end())
      llvm::append_range(pending, file->second.includes);
  }
  return closure;
}

std::vector<Source> IncludeGraph::outermostOf(ArrayRef<Source> sources) const {
  std::set<std::string> included;
  for (const Source &source : sources)
    if (!included.contains(source.path))
      for (const std::string &path : closureOf(source.path))
        if (path != source.path)
          included.insert(path);
  std::vector<Source> outermost;
  for (const Source &source : sources) {
    if (included.contains(source.path))
      continue;
    std::vector<std::string> &folders = outermost.emplace_back(source).includeFolders;
    folders.push_back(llvm::sys::path::parent_path(source.path).str());
    for (const std::string &path : closureOf(source.path))
      if (StringRef folder = llvm::sys::path::parent_path(path);
          !llvm::is_contained(folders, folder))
        folders.push_back(folder.str());
  }
  return outermost;
}

bool IncludeGraph::mayDefineOperations(const std::string &path) const {
  auto file = files.find(path);
  return file == files.end() || file->second.mayDefineOperations;
}

bool IncludeGraph::mayLackItsDialect(const std::string &path) const {
  bool lacksInclude = false;
  for (const std::string &each : closureOf(path)) {
    const File &file = files.at(each);
    if (file.definesDialect)
      return false;
    lacksInclude |= file.lacksInclude;
  }
  return lacksInclude;
}

bool IncludeGraph::isForAnotherTool(const std::string &path) const {
  bool namesLlvm = false;
  for (const std::string &each : closureOf(path)) {
    const File &file = files.at(each);
    if (file.namesMlir)
      return false;
    namesLlvm |= file.namesLlvm;
  }
  return namesLlvm;
}

} // namespace alsp::tablegen
