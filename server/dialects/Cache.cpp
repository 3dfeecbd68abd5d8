#include "server/dialects/Cache.h"

#include "schema/archive/Embedded.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/xxhash.h"

#include <cstdlib>
#include <fcntl.h>

namespace alsp::server {

using llvm::StringRef;

namespace {

constexpr size_t kDigestLength = 16;

std::string digestOf(StringRef bytes) {
  return llvm::utohexstr(llvm::xxh3_64bits(bytes), /*LowerCase=*/true, kDigestLength);
}

/// LLVM prunes only the files whose names start so.
std::string pathOfEntry(const std::string &key) { return pathInCache("dialects/llvmcache-" + key); }

} // namespace

std::string pathInCache(StringRef relative) {
  llvm::SmallString<256> path;
  if (!llvm::sys::path::cache_directory(path) || !llvm::sys::path::is_absolute(path))
    return {};
  llvm::sys::path::append(path, "affine-lsp", relative);
  return std::string(path);
}

bool writeToCache(const std::string &path, StringRef contents) {
  namespace fs = llvm::sys::fs;
  if (path.empty() || fs::create_directories(llvm::sys::path::parent_path(path)))
    return false;
  // LLVM's temporary files draw their names from arc4random, which older C libraries lack.
  std::string temporary = path + ".XXXXXX";
  int descriptor = mkostemp(temporary.data(), O_CLOEXEC);
  if (descriptor < 0)
    return false;
  llvm::raw_fd_ostream out(descriptor, /*shouldClose=*/true);
  out << contents;
  out.close();
  bool isWritten = !out.has_error() && !fs::rename(temporary, path);
  out.clear_error();
  if (!isWritten)
    std::ignore = fs::remove(temporary);
  return isWritten;
}

std::string cacheKeyOf(const tablegen::Source &source) {
  return digestOf(std::string(schema::embeddedFingerprint()) + source.path +
                  schema::encode(source.includeFolders));
}

std::optional<ReadResult> findCached(const std::string &key) {
  auto buffer = llvm::MemoryBuffer::getFile(pathOfEntry(key));
  StringRef bytes = buffer ? (*buffer)->getBuffer() : "";
  if (bytes.take_front(kDigestLength) != digestOf(bytes.substr(kDigestLength)))
    return std::nullopt;
  return schema::decode<ReadResult>(bytes.substr(kDigestLength));
}

void storeCached(const std::string &key, const ReadResult &result) {
  std::string bytes = schema::encode(result);
  writeToCache(pathOfEntry(key), digestOf(bytes) + bytes);
}

void pruneCache() {
  llvm::CachePruningPolicy policy;
  policy.Expiration = std::chrono::days(30);
  policy.MaxSizeBytes = uint64_t{256} << 20;
  llvm::pruneCache(pathInCache("dialects"), policy);
}

} // namespace alsp::server
