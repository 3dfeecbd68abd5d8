#include "schema/archive/Compression.h"

#include "schema/archive/Archive.h"

#include <zlib.h>

namespace alsp::schema {

std::string compress(llvm::StringRef text) {
  uLongf size = compressBound(text.size());
  std::string bytes(size, '\0');
  if (::compress(reinterpret_cast<Bytef *>(bytes.data()), &size, text.bytes_begin(), text.size()) !=
      Z_OK)
    throw std::bad_alloc();
  return encode(text.size()) + bytes.substr(0, size);
}

std::string decompress(llvm::StringRef bytes) {
  ArchiveReader reader(bytes);
  uLongf size = 0;
  reader.visit(size);
  std::string text(size, '\0');
  if (uncompress(reinterpret_cast<Bytef *>(text.data()), &size, reader.rest.bytes_begin(),
                 reader.rest.size()) != Z_OK)
    throw std::bad_alloc();
  return text;
}

} // namespace alsp::schema
