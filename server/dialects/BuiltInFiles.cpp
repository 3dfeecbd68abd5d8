#include "server/dialects/BuiltInFiles.h"

#include "schema/archive/Bundle.h"
#include "schema/archive/Compression.h"
#include "schema/archive/Embedded.h"
#include "server/dialects/Cache.h"
#include "server/dialects/Discovery.h"

#include "llvm/Support/Path.h"

namespace alsp::server {

std::optional<std::string> builtInText(StringRef name) {
  static const auto &files = *new auto(schema::unpackBundle(schema::embeddedSources()));
  auto found = files.find(name);
  return found == files.end() ? std::nullopt : std::optional(schema::decompress(found->second));
}

std::string pathOnDisk(StringRef file) {
  if (llvm::sys::path::is_absolute(file))
    return file.str();
  std::optional<std::string> text = builtInText(file);
  std::string path = text ? pathInCache("include/" + file.str()) : "";
  return path.empty() || readTableGenText(path) == text || writeToCache(path, *text) ? path : "";
}

} // namespace alsp::server
