#include "server/workspace/Files.h"

#include "ir/Wording.h"
#include "server/workspace/ReplaceFile.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace alsp::server {

namespace fs = llvm::sys::fs;
using ir::say;

namespace {

llvm::Error failure(StringRef verb, StringRef path, const std::string &reason) {
  return llvm::createStringError(say("cannot ", verb, " ", path, ": ", reason));
}

/// Emacs's locks (`.#a.mlir`), macOS's metadata (`._a.mlir`), broken links and pipes are no
/// sources. A file that we may not look at might be one, and reading it will say why it cannot be
/// checked.
bool isSourceFile(StringRef path) {
  StringRef name = llvm::sys::path::filename(path);
  if (!name.ends_with(".mlir") || name.starts_with(".#") || name.starts_with("._"))
    return false;
  fs::file_status status;
  return fs::status(path, status) == std::errc::permission_denied || fs::is_regular_file(status);
}

/// Links to folders are not followed, as they can form a cycle.
void walkFolder(const std::string &folder, FoundFiles &found) {
  std::vector<fs::directory_entry> entries;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error, /*follow_symlinks=*/false), end;
       !error && entry != end; entry.increment(error))
    entries.push_back(*entry);
  if (error)
    found.failures.push_back(toString(failure("read", folder, error.message())));
  std::ranges::sort(entries, {}, &fs::directory_entry::path);
  for (const fs::directory_entry &entry : entries) {
    if (entry.type() == fs::file_type::directory_file)
      walkFolder(entry.path(), found);
    else if (isSourceFile(entry.path()))
      found.paths.push_back(entry.path());
  }
}

llvm::Error tooLarge() {
  return llvm::createStringError(say("it is larger than ", text::kMaxTextSize >> 20, " MB"));
}

Source sourceOf(StringRef contents) {
  bool hasByteOrderMark = contents.consume_front(text::kByteOrderMark);
  return {text::Text(contents), hasByteOrderMark};
}

/// Reads a pipe or a device, which may never end.
llvm::Expected<Source> readStream(fs::file_t file) {
  std::string contents;
  std::array<char, size_t{1} << 16> block;
  while (true) {
    llvm::Expected<size_t> size = fs::readNativeFile(file, block);
    if (!size)
      return size.takeError();
    if (*size == 0)
      return sourceOf(contents);
    if (contents.size() + *size > text::kMaxTextSize)
      return tooLarge();
    contents.append(block.data(), *size);
  }
}

llvm::Expected<Source> readPath(StringRef path) {
  if (path == "-")
    return readStream(fs::getStdinHandle());
  if (fs::file_status status; !fs::status(path, status) && fs::is_regular_file(status)) {
    if (status.getSize() > text::kMaxTextSize)
      return tooLarge();
    std::shared_lock lock = holdOffWrites();
    auto buffer =
        llvm::MemoryBuffer::getFile(path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
    if (!buffer)
      return llvm::errorCodeToError(buffer.getError());
    return sourceOf((*buffer)->getBuffer());
  }
  llvm::Expected<fs::file_t> file = fs::openNativeFileForRead(path);
  if (!file)
    return file.takeError();
  llvm::Expected<Source> source = readStream(*file);
  std::ignore = fs::closeFile(*file);
  return source;
}

} // namespace

llvm::Expected<Source> readSource(StringRef path) {
  llvm::Expected<Source> source = readPath(path);
  if (!source)
    return failure("read", path, toString(source.takeError()));
  return source;
}

llvm::Error writeFile(StringRef path, StringRef contents) {
  std::error_code error = replaceFile(path.str(), contents);
  return error ? failure("write", path, error.message()) : llvm::Error::success();
}

FoundFiles findFiles(ArrayRef<std::string> paths) {
  FoundFiles found;
  for (const std::string &path : paths) {
    if (path != "-" && fs::is_directory(path))
      walkFolder(path, found);
    else
      found.paths.push_back(path);
  }
  llvm::StringSet<> seen;
  llvm::erase_if(found.paths, [&](const std::string &path) {
    llvm::SmallString<256> real;
    return !seen.insert(fs::real_path(path, real) ? StringRef(path) : real.str()).second;
  });
  return found;
}

} // namespace alsp::server
