#include "server/workspace/SymbolIndex.h"

#include "server/lsp/View.h"
#include "server/workspace/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace alsp::server {

namespace fs = llvm::sys::fs;

namespace {

/// A larger file is a dump or holds weights, and would hold up the lints for seconds.
constexpr uint64_t kLargestIndexedFile = uint64_t{32} << 20;

void addSymbols(const text::Text &text, text::Encoding encoding, ArrayRef<ide::OutlineItem> items,
                StringRef container, std::vector<IndexedSymbol> &symbols) {
  for (const ide::OutlineItem &item : items) {
    bool isNamed = StringRef("@#!").contains(item.name[0]);
    if (isNamed)
      symbols.push_back(
          {item.name, container.str(), item.kind, toLsp(text, item.nameRange, encoding)});
    bool isTelling = isNamed || item.kind == ide::OutlineItem::Kind::Section;
    addSymbols(text, encoding, item.children, isTelling ? item.name : container, symbols);
  }
}

} // namespace

std::vector<IndexedSymbol> symbolsOf(const document::Snapshot &snapshot, text::Encoding encoding) {
  std::vector<IndexedSymbol> symbols;
  addSymbols(snapshot.text(), encoding, ide::outline(snapshot, ide::OutlineDepth::Definitions), "",
             symbols);
  return symbols;
}

SymbolIndex::Files SymbolIndex::all() const {
  std::lock_guard lock(mutex);
  return files;
}

std::shared_ptr<const SymbolIndex::File> SymbolIndex::find(const std::string &path) const {
  std::lock_guard lock(mutex);
  auto found = files.find(path);
  return found == files.end() ? nullptr : found->second;
}

void SymbolIndex::set(const std::string &path, File file) {
  std::lock_guard lock(mutex);
  files[path] = std::make_shared<const File>(std::move(file));
}

void SymbolIndex::removeIf(llvm::function_ref<bool(StringRef path)> isGone) {
  std::lock_guard lock(mutex);
  std::erase_if(files, [&](const auto &entry) { return isGone(entry.first); });
}

bool isIndexedUnder(StringRef root, StringRef path) {
  return path.consume_front(root.rtrim('/')) && (path.empty() || path[0] == '/') &&
         !path.contains("/.");
}

/// Links to folders are not followed, as they can form a cycle.
void IndexScan::list(const std::string &folder) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error, /*follow_symlinks=*/false), end;
       !error && entry != end; entry.increment(error)) {
    StringRef name = llvm::sys::path::filename(entry->path());
    if (!name.starts_with(".") && (entry->type() == fs::file_type::directory_file ||
                                   (name.ends_with(".mlir") && !fs::is_directory(entry->path()))))
      pending.push_back(entry->path());
  }
}

void IndexScan::read(std::string path, SymbolIndex::File file) {
  const Config &config = *configs.forFile(path).config;
  document::Options options = config.options;
  if (config.dialects) {
    auto found = projects.find(config.dialects->origin);
    if (found == projects.end()) {
      unread = config.dialects;
      pending.push_back(std::move(path));
      return;
    }
    options.registry = found->second->registry;
    file.dialects = found->second->fingerprint;
  }
  if (auto known = index->find(path); known && known->modified == file.modified &&
                                      known->size == file.size && known->dialects == file.dialects)
    return;
  if (std::optional<Source> source = expectedToOptional(readSource(path)))
    file.symbols = symbolsOf(document::Snapshot(std::move(source->text), options), encoding);
  index->set(path, std::move(file));
}

bool IndexScan::step() {
  if (std::optional<DialectSettings> settings = std::exchange(unread, std::nullopt)) {
    // If the load fails, the project's files are read without its dialects.
    projects[settings->origin] = std::make_shared<ProjectDialects>();
    projects[settings->origin] = loadDialects(*settings);
    return true;
  }
  if (pending.empty()) {
    index->removeIf([&](StringRef path) {
      return !seen.contains(path) &&
             llvm::any_of(roots, [&](StringRef root) { return isIndexedUnder(root, path); });
    });
    return false;
  }
  std::string path = std::move(pending.back());
  pending.pop_back();
  fs::file_status status;
  if (fs::status(path, status))
    return true;
  if (fs::is_directory(status))
    list(path);
  if (!fs::is_regular_file(status) || !path.ends_with(".mlir") ||
      status.getSize() > kLargestIndexedFile || configs.forFile(path).config->excludes(path))
    return true;
  seen.insert(path);
  read(std::move(path), {status.getLastModificationTime(), status.getSize()});
  return true;
}

} // namespace alsp::server
