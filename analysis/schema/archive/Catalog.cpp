#include "schema/Catalog.h"

#include "schema/archive/Bundle.h"
#include "schema/archive/Compression.h"
#include "schema/archive/Embedded.h"

#include <algorithm>
#include <mutex>

namespace alsp::schema {

using llvm::StringRef;

namespace {

template <typename T>
const T *findByName(const std::vector<T> &sorted, std::string_view name) {
  auto found = std::ranges::lower_bound(sorted, name, std::less<>(), &T::name);
  return found != sorted.end() && found->name == name ? &*found : nullptr;
}

} // namespace

const OpDescription *DialectDescription::findOperation(std::string_view fullName) const {
  return findByName(operations, fullName);
}

const Definition *DialectDescription::findType(std::string_view fullName) const {
  return findByName(types, fullName);
}

const Definition *DialectDescription::findAttribute(std::string_view fullName) const {
  return findByName(attributes, fullName);
}

struct Catalog::Entry {
  std::string name;
  /// It is empty if the description was given.
  StringRef archive;
  std::once_flag decoding;
  std::optional<DialectDescription> description;
};

Catalog::Catalog() {
  for (const auto &[name, archive] : unpackBundle(embeddedDialects())) {
    Entry &entry = *entries.emplace_back(std::make_unique<Entry>());
    entry.name = name;
    entry.archive = archive;
    allNames.emplace_back(entry.name);
  }
}

Catalog::Catalog(std::vector<DialectDescription> dialects)
    : allNames(builtIn().allNames), fallback(&builtIn()) {
  std::ranges::sort(dialects, {}, &DialectDescription::name);
  for (DialectDescription &dialect : dialects) {
    Entry &entry = *entries.emplace_back(std::make_unique<Entry>());
    entry.name = dialect.name;
    entry.description = std::move(dialect);
    allNames.emplace_back(entry.name);
  }
  llvm::sort(allNames);
  allNames.erase(llvm::unique(allNames), allNames.end());
}

Catalog::~Catalog() = default;

const Catalog &Catalog::builtIn() {
  // It is never destroyed, since workers may still be reading it when the process ends.
  static const Catalog &catalog = *new Catalog();
  return catalog;
}

const DialectDescription *Catalog::find(StringRef dialect) const {
  auto found = llvm::partition_point(
      entries, [&](const std::unique_ptr<Entry> &entry) { return entry->name < dialect; });
  if (found == entries.end() || (*found)->name != dialect)
    return fallback ? fallback->find(dialect) : nullptr;
  Entry &entry = **found;
  if (!entry.archive.empty())
    std::call_once(entry.decoding, [&] {
      entry.description = decode<DialectDescription>(decompress(entry.archive));
    });
  return entry.description ? &*entry.description : nullptr;
}

const OpDescription *Catalog::findOperation(StringRef name) const {
  const DialectDescription *dialect = find(name.split('.').first);
  return dialect ? dialect->findOperation(name) : nullptr;
}

const Definition *Catalog::findType(StringRef name) const {
  const DialectDescription *dialect = find(name.split('.').first);
  return dialect ? dialect->findType(name) : nullptr;
}

const Definition *Catalog::findAttribute(StringRef name) const {
  const DialectDescription *dialect = find(name.split('.').first);
  return dialect ? dialect->findAttribute(name) : nullptr;
}

} // namespace alsp::schema
