#include "tablegen/Project.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

namespace alsp::tablegen {

using schema::DialectDescription;

namespace {

template <typename Described>
const std::string &fileOf(const Described &described) {
  return described.documentation.location.file;
}

/// The folders of some files. A file beside one that the project names is taken to be the
/// project's, and any other that it includes to be a dependency's.
class Folders {
public:
  void addFolderOf(StringRef file) { folders.insert(llvm::sys::path::parent_path(file)); }
  template <typename Described>
  bool has(const Described &described) const {
    return folders.contains(llvm::sys::path::parent_path(fileOf(described)));
  }

private:
  llvm::StringSet<> folders;
};

void markIncomplete(DialectDescription &dialect) {
  dialect.isComplete = dialect.hasGeneratedTypeParser = dialect.hasGeneratedAttributeParser = false;
}

/// Marks the dialects to which the unread part of a file may add. `read` holds the files that were
/// read to their end.
void blameFailure(const std::string &path, const IncludeGraph &graph,
                  const std::set<std::string> &read, std::vector<DialectDescription> &dialects) {
  std::set<std::string> closure = graph.closureOf(path);
  std::set<std::string> lost;
  Folders near;
  for (const std::string &file : closure)
    if (!read.contains(file) && graph.mayDefineOperations(file)) {
      lost.insert(file);
      near.addFolderOf(file);
    }
  if (lost.empty())
    return;
  // A file includes its own dialect, which is usually beside it, and those whose types it uses.
  auto isLikely = [&](const DialectDescription &dialect) {
    auto isLost = [&](const auto &each) { return lost.contains(fileOf(each)); };
    return llvm::any_of(dialect.operations, isLost) ||
           (closure.contains(fileOf(dialect)) && near.has(dialect));
  };
  bool isFound = llvm::any_of(dialects, isLikely);
  bool mayBeBeside = graph.mayLackItsDialect(path);
  for (DialectDescription &dialect : dialects)
    if (isFound ? isLikely(dialect)
                : closure.contains(fileOf(dialect)) || (mayBeBeside && near.has(dialect)))
      markIncomplete(dialect);
}

/// A copy of MLIR's dialect, or another of the same name, as against further operations for it.
bool replaces(const DialectDescription &dialect, const DialectDescription &builtIn,
              const Folders &own) {
  llvm::StringSet<> names;
  for (const schema::OpDescription &op : builtIn.operations)
    names.insert(op.name);
  return own.has(dialect) || llvm::any_of(dialect.operations, [&](const schema::OpDescription &op) {
           return own.has(op) && names.contains(op.name);
         });
}

/// The operations that the project adds to MLIR's dialect, with the types and attributes of both.
std::optional<DialectDescription> extend(const DialectDescription &builtIn,
                                         DialectDescription additions, const Folders &own) {
  auto isForeign = [&](const auto &each) { return !own.has(each); };
  llvm::erase_if(additions.operations, isForeign);
  llvm::erase_if(additions.types, isForeign);
  llvm::erase_if(additions.attributes, isForeign);
  if (additions.operations.empty() && additions.types.empty() && additions.attributes.empty())
    return std::nullopt;
  DialectDescription base{builtIn.name,
                          builtIn.documentation,
                          {},
                          builtIn.types,
                          builtIn.attributes,
                          builtIn.hasGeneratedTypeParser,
                          builtIn.hasGeneratedAttributeParser};
  return std::move(merge({std::move(base), std::move(additions)}).front());
}

} // namespace

std::vector<DialectDescription> assembleProject(ArrayRef<Source> sources, const IncludeGraph &graph,
                                                std::map<std::string, Reading> readings,
                                                DialectFinder findBuiltIn) {
  std::vector<DialectDescription> parts;
  std::set<std::string> read;
  for (auto &[path, reading] : readings) {
    std::ranges::move(reading.dialects, std::back_inserter(parts));
    for (const Input &input : reading.inputs)
      if (reading.isWhole)
        read.insert(input.path);
  }
  std::vector<DialectDescription> dialects = merge(std::move(parts));
  // A file that fails alone says nothing more than the one that failed to include it.
  std::vector<Source> failed;
  for (const auto &[path, reading] : readings)
    if (!reading.isWhole)
      failed.push_back({path});
  for (const Source &source : graph.outermostOf(failed))
    blameFailure(source.path, graph, read, dialects);
  link(dialects, findBuiltIn);

  Folders own;
  for (const Source &source : sources)
    own.addFolderOf(source.path);
  std::vector<DialectDescription> kept;
  for (DialectDescription &dialect : dialects) {
    const DialectDescription *builtIn = findBuiltIn(dialect.name);
    if (builtIn && !replaces(dialect, *builtIn, own)) {
      if (std::optional<DialectDescription> whole = extend(*builtIn, std::move(dialect), own))
        kept.push_back(std::move(*whole));
      continue;
    }
    dialect.isComplete &= !dialect.operations.empty();
    // Of a dependency's dialect we see only the files that happen to be included.
    if (!builtIn && !own.has(dialect))
      markIncomplete(dialect);
    kept.push_back(std::move(dialect));
  }
  return kept;
}

} // namespace alsp::tablegen
