#pragma once

// Named runs of bytes behind one index, so that each can be found without touching the others.

#include "schema/archive/Archive.h"

#include <map>

namespace alsp::schema {

struct BundleEntry {
  std::string name;
  uint64_t size = 0;
};
ALSP_ARCHIVE_FIELDS(BundleEntry, name, size)

inline std::string packBundle(const std::map<std::string, std::string> &parts) {
  std::vector<BundleEntry> index;
  std::string contents;
  for (const auto &[name, bytes] : parts) {
    index.push_back({name, bytes.size()});
    contents += bytes;
  }
  return encode(index) + contents;
}

/// The parts point into `bundle`.
inline std::map<std::string, llvm::StringRef, std::less<>> unpackBundle(llvm::StringRef bundle) {
  ArchiveReader reader(bundle);
  std::vector<BundleEntry> index;
  reader.visit(index);
  std::map<std::string, llvm::StringRef, std::less<>> parts;
  for (const BundleEntry &entry : index) {
    parts[entry.name] = reader.rest.take_front(entry.size);
    reader.rest = reader.rest.substr(entry.size);
  }
  return parts;
}

} // namespace alsp::schema
