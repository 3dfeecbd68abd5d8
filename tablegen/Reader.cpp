#include "tablegen/Reader.h"

#include "tablegen/records/Definitions.h"
#include "tablegen/records/Operations.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/Support/xxhash.h"
#include "llvm/TableGen/Parser.h"
#include "llvm/TableGen/Record.h"

namespace alsp::tablegen {

namespace {

/// A file with a guard is opened once for each `include` of it. One without may include itself.
constexpr unsigned kMostOpenings = 2000;

/// Shows TableGen the files of a loader, and records each that it asks for.
class LoadedFiles final : public llvm::vfs::InMemoryFileSystem {
public:
  explicit LoadedFiles(const FileLoader &load) : load(load) {}

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &given) override {
    llvm::SmallString<256> path;
    given.toVector(path);
    // TableGen first tries each name in the working directory, which means nothing to a project.
    if (!llvm::sys::path::is_absolute(path))
      return std::make_error_code(std::errc::no_such_file_or_directory);
    llvm::sys::path::remove_dots(path, /*remove_dot_dot=*/true);
    unsigned count = ++openings[path];
    if (count == 1) {
      std::optional<std::string> text = load(path);
      if (!path.starts_with(kBuiltInFolder))
        inputs.push_back({std::string(path), hashOfInput(text)});
      if (text)
        addFile(path, 0, llvm::MemoryBuffer::getMemBufferCopy(*text, path));
    }
    if (count > kMostOpenings)
      return std::make_error_code(std::errc::too_many_symbolic_link_levels);
    return InMemoryFileSystem::openFileForRead(path);
  }

  std::vector<Input> inputs;

private:
  const FileLoader &load;
  llvm::StringMap<unsigned> openings;
};

/// Sorts the records of one reading into their dialects.
class Collector {
public:
  Collector(const llvm::SourceMgr &sources, const llvm::RecordKeeper &records, bool wantsBuiltIn)
      : sources(sources), wantsBuiltIn(wantsBuiltIn), constraints(records) {}

  void add(const Record &record) {
    bool isOperation = record.isSubClassOf("Op");
    bool isType = record.isSubClassOf("TypeDef");
    const Record *dialect = isOperation ? recordOf(record, "opDialect")
                            : isType || record.isSubClassOf("AttrDef") ? recordOf(record, "dialect")
                            : record.isSubClassOf("Dialect")           ? &record
                                                                       : nullptr;
    if (!dialect || textOf(*dialect, "name").empty())
      return;
    schema::SourceLocation location = locationOf(record);
    if (!wantsBuiltIn && !llvm::sys::path::is_absolute(location.file))
      return;
    schema::DialectDescription &owner = descriptionOf(*dialect);
    if (isOperation)
      owner.operations.emplace_back(describeOperation(constraints, record, owner.name))
          .documentation.location = location;
    else if (dialect != &record)
      (isType ? owner.types : owner.attributes)
          .emplace_back(describeDefinition(constraints, record, *dialect))
          .documentation.location = location;
  }

  std::map<std::string, schema::DialectDescription> dialects;

private:
  schema::SourceLocation locationOf(const Record &record) const {
    // The last location is that of the `defm`, if a multiclass made the record.
    llvm::SMLoc place = record.getLoc().empty() ? llvm::SMLoc() : record.getLoc().back();
    unsigned buffer = sources.FindBufferContainingLoc(place);
    if (buffer == 0)
      return {};
    llvm::SmallString<256> path(sources.getMemoryBuffer(buffer)->getBufferIdentifier());
    llvm::sys::path::remove_dots(path, /*remove_dot_dot=*/true);
    StringRef file = path;
    if (file.consume_front(kBuiltInFolder))
      file = file.drop_front();
    auto [line, column] = sources.getLineAndColumn(place, buffer);
    return {file.str(), line, column};
  }

  schema::DialectDescription &descriptionOf(const Record &record) {
    auto [entry, isNew] = dialects.try_emplace(textOf(record, "name").str());
    schema::DialectDescription &dialect = entry->second;
    if (isNew) {
      dialect = {.name = entry->first,
                 .documentation = documentationOf(record),
                 .hasGeneratedTypeParser = numberOf(record, "useDefaultTypePrinterParser") != 0,
                 .hasGeneratedAttributeParser =
                     numberOf(record, "useDefaultAttributePrinterParser") != 0,
                 .isComplete = numberOf(record, "isExtensible") == 0};
      dialect.documentation.location = locationOf(record);
    }
    return dialect;
  }

  const llvm::SourceMgr &sources;
  bool wantsBuiltIn;
  Constraints constraints;
};

} // namespace

uint64_t hashOfInput(const std::optional<std::string> &text) {
  return text ? llvm::xxh3_64bits(*text) | 1 : 0;
}

Reading readFile(StringRef path, ArrayRef<std::string> includeFolders, const FileLoader &load) {
  auto files = llvm::makeIntrusiveRefCnt<LoadedFiles>(load);
  auto text = files->getBufferForFile(path);
  if (!text)
    return {.inputs = files->inputs};
  llvm::SourceMgr sources(files);
  std::vector<std::string> folders = includeFolders;
  folders.emplace_back(kBuiltInFolder);
  sources.setIncludeDirs(folders);
  sources.AddNewSourceBuffer(std::move(*text), llvm::SMLoc());

  llvm::RecordKeeper records;
  Reading reading{.isWhole = !llvm::TableGenParseFile(sources, records)};
  Collector collector(sources, records, path.starts_with(kBuiltInFolder));
  for (const auto &[name, record] : records.getDefs())
    collector.add(*record);
  for (auto &[name, dialect] : collector.dialects)
    reading.dialects.push_back(std::move(dialect));
  reading.inputs = std::move(files->inputs);
  return reading;
}

} // namespace alsp::tablegen
