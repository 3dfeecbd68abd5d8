#include "server/workspace/Files.h"

#include "ir/Wording.h"
#include "server/Heap.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

namespace alsp::server {

namespace fs = llvm::sys::fs;
using ir::say;

namespace {

llvm::Error failure(StringRef verb, StringRef path, const std::string &reason) {
  return llvm::createStringError(say("cannot ", verb, " ", path, ": ", reason));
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
    else if (StringRef(entry.path()).ends_with(".mlir") &&
             (fs::is_regular_file(entry.path()) || !fs::exists(entry.path())))
      found.paths.push_back(entry.path());
  }
}

llvm::Error writeAll(int descriptor, StringRef contents, bool closes) {
  llvm::raw_fd_ostream out(descriptor, closes);
  (out << contents).flush();
  std::error_code error = out.error();
  out.clear_error();
  return llvm::errorCodeToError(error);
}

llvm::Error replaceFile(StringRef path, StringRef contents) {
  llvm::SmallString<256> target;
  if (fs::real_path(path, target))
    target = path;
  fs::file_status status;
  bool exists = !fs::status(target, status);
  if (exists && fs::is_other(status)) {
    int descriptor = 0;
    std::error_code error = fs::openFileForWrite(path, descriptor);
    return error ? llvm::errorCodeToError(error) : writeAll(descriptor, contents, /*closes=*/true);
  }
  if (std::error_code error =
          exists ? fs::access(target, fs::AccessMode::Write) : std::error_code())
    return llvm::errorCodeToError(error);
  llvm::Expected<fs::TempFile> temporary =
      fs::TempFile::create(llvm::sys::path::parent_path(target).empty()
                               ? ".affine-lsp-%%%%%%"
                               : llvm::sys::path::parent_path(target) + "/.affine-lsp-%%%%%%");
  if (!temporary)
    return temporary.takeError();
  llvm::Error error = writeAll(temporary->FD, contents, /*closes=*/false);
  if (!error && exists)
    error = llvm::errorCodeToError(fs::setPermissions(temporary->FD, status.permissions()));
  return error ? joinErrors(std::move(error), temporary->discard()) : temporary->keep(target);
}

} // namespace

llvm::Expected<Source> readSource(StringRef path) {
  auto tooLarge = [&] {
    return failure("read", path, say("it is larger than ", text::kMaxTextSize >> 20, " MB"));
  };
  if (uint64_t size = 0; path != "-" && !fs::file_size(path, size) && size > text::kMaxTextSize)
    return tooLarge();
  auto buffer =
      llvm::MemoryBuffer::getFileOrSTDIN(path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!buffer)
    return failure("read", path, buffer.getError().message());
  StringRef contents = (*buffer)->getBuffer();
  if (contents.size() > text::kMaxTextSize)
    return tooLarge();
  bool hasByteOrderMark = contents.consume_front(text::kByteOrderMark);
  Source source{text::Text(contents), hasByteOrderMark};
  prepareHeapFor(source.text);
  return source;
}

llvm::Error writeFile(StringRef path, StringRef contents) {
  llvm::Error error = replaceFile(path, contents);
  return error ? failure("write", path, toString(std::move(error))) : llvm::Error::success();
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
