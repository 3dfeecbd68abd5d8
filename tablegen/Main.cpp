// The generator that the build runs on MLIR's `.td` files, to make what `schema/archive/Embedded.h`
// declares.
//
//   embed-dialects MLIR_INCLUDE_FOLDER OUTPUT_FOLDER

#include "schema/archive/Bundle.h"
#include "schema/archive/Compression.h"
#include "tablegen/IncludeGraph.h"
#include "tablegen/Link.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/xxhash.h"

namespace alsp::tablegen {
namespace {

using Parts = std::map<std::string, std::string>;

const llvm::ExitOnError orExit("embed-dialects: ");

std::string contentsOf(const std::string &path) {
  auto buffer = llvm::MemoryBuffer::getFile(path);
  if (!buffer)
    orExit(llvm::createFileError(path, buffer.getError()));
  return (*buffer)->getBuffer().str();
}

/// The text of each `.td` file, by its include path.
Parts findSources(const std::string &includeFolder) {
  Parts sources;
  std::error_code error;
  for (llvm::sys::fs::recursive_directory_iterator entry(includeFolder + "/mlir", error), end;
       !error && entry != end; entry.increment(error))
    if (entry->path().ends_with(".td"))
      sources[entry->path().substr(includeFolder.size() + 1)] = contentsOf(entry->path());
  if (error)
    orExit(llvm::createFileError(includeFolder + "/mlir", error));
  return sources;
}

Parts describeDialects(const Parts &texts) {
  std::string prefix = kBuiltInFolder.str() + "/";
  FileLoader load = [&](StringRef path) -> std::optional<std::string> {
    auto found = path.consume_front(prefix) ? texts.find(path.str()) : texts.end();
    return found == texts.end() ? std::nullopt : std::optional(found->second);
  };
  std::vector<Source> sources;
  for (const auto &[name, text] : texts)
    sources.push_back({prefix + name, {kBuiltInFolder.str()}});
  IncludeGraph graph(sources, load);
  std::vector<schema::DialectDescription> parts;
  for (const Source &source : graph.outermostOf(sources)) {
    Reading reading = readFile(source.path, source.includeFolders, load);
    if (!reading.isWhole)
      orExit(llvm::createStringError("cannot read " + source.path));
    std::ranges::move(reading.dialects, std::back_inserter(parts));
  }
  std::vector<schema::DialectDescription> dialects = merge(std::move(parts));
  link(dialects, [](StringRef) { return nullptr; });
  Parts archives;
  for (schema::DialectDescription &dialect : dialects) {
    dialect.isBuiltIn = true;
    archives[dialect.name] = schema::compress(schema::encode(dialect));
  }
  return archives;
}

void write(const std::string &path, StringRef bytes) {
  orExit(llvm::writeToOutput(path, [&](llvm::raw_ostream &out) {
    out << bytes;
    return llvm::Error::success();
  }));
}

void generate(const std::string &self, const std::string &includeFolder,
              const std::string &output) {
  Parts sources = findSources(includeFolder);
  write(output + "/dialects.bin", schema::packBundle(describeDialects(sources)));
  for (auto &[name, text] : sources)
    text = schema::compress(text);
  std::string bundle = schema::packBundle(sources);
  write(output + "/sources.bin", bundle);
  // The generator has all of the reader's code, so any change to that changes the fingerprint.
  write(output + "/fingerprint.bin", llvm::utohexstr(llvm::xxh3_64bits(contentsOf(self) + bundle)));
}

} // namespace
} // namespace alsp::tablegen

int main(int argc, char **argv) {
  if (argc != 3) {
    llvm::errs() << "usage: embed-dialects MLIR_INCLUDE_FOLDER OUTPUT_FOLDER\n";
    return 2;
  }
  alsp::tablegen::generate(argv[0], argv[1], argv[2]);
}
