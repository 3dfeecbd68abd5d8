#pragma once

// The symbols of all the files in a workspace, for the editor's symbol search.

#include "ide/navigation/Outline.h"
#include "protocol/Lsp.h"
#include "server/dialects/ProjectDialects.h"
#include "server/workspace/Config.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Chrono.h"

#include <mutex>

namespace alsp::server {

struct IndexedSymbol {
  std::string name;
  std::string container;
  ide::OutlineItem::Kind kind = ide::OutlineItem::Kind::Function;
  protocol::Range nameRange;
};

/// The modules, functions, globals and aliases.
std::vector<IndexedSymbol> symbolsOf(const document::Snapshot &snapshot, text::Encoding encoding);

/// The symbols of files on disk. Any thread may use it.
class SymbolIndex {
public:
  struct File {
    llvm::sys::TimePoint<> modified;
    uint64_t size = 0;
    /// The fingerprint of the project's dialects with which it was read.
    uint64_t dialects = 0;
    std::vector<IndexedSymbol> symbols;
  };
  /// The key is the file's path.
  using Files = std::map<std::string, std::shared_ptr<const File>>;

  Files all() const;
  std::shared_ptr<const File> find(const std::string &path) const;
  void set(const std::string &path, File file);
  void removeIf(llvm::function_ref<bool(StringRef path)> isGone);

private:
  mutable std::mutex mutex;
  Files files;
};

/// Whether `path` is `root`, or lies below it in no hidden folder.
bool isIndexedUnder(StringRef root, StringRef path);

/// Brings the index up to date for some files and folders, in steps. A file is read only if its
/// size, its time or its project's dialects have changed.
class IndexScan {
public:
  IndexScan(std::shared_ptr<SymbolIndex> index, std::vector<std::string> roots,
            text::Encoding encoding)
      : index(std::move(index)), roots(roots), pending(std::move(roots)), encoding(encoding) {}

  /// Does one file, or lists one folder. False once there is nothing left.
  bool step();
  /// Whether the next step reads a project's dialects, which may take seconds.
  bool isNextStepSlow() const { return unread.has_value(); }

private:
  void list(const std::string &folder);
  void read(std::string path, SymbolIndex::File file);

  std::shared_ptr<SymbolIndex> index;
  std::vector<std::string> roots;
  std::vector<std::string> pending;
  text::Encoding encoding;
  Configs configs{Configs::Dialects::Find};
  /// By their origins.
  llvm::StringMap<std::shared_ptr<const ProjectDialects>> projects;
  /// The dialects that the next file waits for.
  std::optional<DialectSettings> unread;
  llvm::StringSet<> seen;
};

} // namespace alsp::server
