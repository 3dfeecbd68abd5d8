#include "server/workspace/ReplaceFile.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

#include <array>
#include <atomic>
#include <csignal>
#include <fcntl.h>
#include <filesystem>
#include <mutex>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

namespace alsp::server {
namespace {

using llvm::errnoAsErrorCode;
using llvm::StringRef;
using FileStatus = struct stat;

constexpr mode_t kAnyoneMayWrite = 0666;

std::shared_mutex writeMutex;
std::atomic<int> deferredSignal = 0;

/// Puts off the signals that would end the process, so that no write is left half done.
class SignalDeferral {
public:
  SignalDeferral() {
    for (auto &[number, handler] : handlers)
      handler = std::signal(number, [](int caught) { deferredSignal = caught; });
    // Past the limit on a file's size, the write is to fail with an error.
    sizeHandler = std::signal(SIGXFSZ, SIG_IGN);
  }
  ~SignalDeferral() {
    std::signal(SIGXFSZ, sizeHandler);
    for (auto [number, handler] : handlers)
      std::signal(number, handler);
    if (int caught = deferredSignal.exchange(0))
      std::raise(caught);
  }

private:
  using Handler = void (*)(int);
  std::array<std::pair<int, Handler>, 3> handlers{{{SIGINT, {}}, {SIGTERM, {}}, {SIGHUP, {}}}};
  Handler sizeHandler;
};

std::error_code checked(int result) { return result < 0 ? errnoAsErrorCode() : std::error_code(); }

std::error_code writeAll(int descriptor, StringRef contents) {
  while (!contents.empty()) {
    ssize_t size = write(descriptor, contents.data(), contents.size());
    if (size < 0)
      return errnoAsErrorCode();
    contents = contents.drop_front(size);
  }
  return {};
}

/// A network file system may report a full disk only when the file is closed.
std::error_code closeAfter(std::error_code error, int descriptor) {
  std::error_code closing = checked(close(descriptor));
  return error ? error : closing;
}

/// Whether it names one of our open descriptors, as `/dev/fd/1` does.
bool isDescriptor(const std::filesystem::path &path) {
  std::error_code error;
  return std::filesystem::equivalent(path.parent_path(), "/dev/fd", error);
}

/// Follows links to the file that they name, which need not exist, or to a descriptor.
std::filesystem::path targetOf(std::filesystem::path path) {
  constexpr int kMostLinks = 40;
  std::error_code error;
  for (int i = 0; i < kMostLinks && !isDescriptor(path); ++i) {
    std::filesystem::path next = std::filesystem::read_symlink(path, error);
    if (error)
      break;
    path = path.parent_path() / next;
  }
  return path;
}

/// Returns the names and values of the extended attributes, which include access control lists.
std::string attributesOf(const std::string &path) {
  constexpr size_t kLargest = size_t{1} << 16;
  std::string names(kLargest, 0);
  names.resize(std::max<ssize_t>(0, listxattr(path.c_str(), names.data(), names.size())));
  std::string all = names;
  for (StringRef name : llvm::split(StringRef(names).rtrim('\0'), '\0')) {
    std::string value(name.empty() ? 0 : kLargest, 0);
    ssize_t size = getxattr(path.c_str(), name.str().c_str(), value.data(), value.size());
    all.append(value, 0, std::max<ssize_t>(0, size));
  }
  return all;
}

/// A new file beside `target`, which is removed unless it is renamed.
struct TemporaryFile {
  TemporaryFile(const std::filesystem::path &target, mode_t mode) {
    for (unsigned attempt = 0; attempt == 0 || error == std::errc::file_exists; ++attempt) {
      path = target.parent_path() /
             (".affine-lsp-" + std::to_string(getpid()) + "-" + std::to_string(attempt));
      descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
      error = checked(descriptor);
    }
  }
  ~TemporaryFile() {
    if (!error)
      unlink(path.c_str());
  }

  /// Returns whether it can stand in for the file at `target`, having taken its owner and mode.
  bool imitate(const std::string &target, const FileStatus &old) const {
    return old.st_nlink == 1 && chown(path.c_str(), old.st_uid, old.st_gid) == 0 &&
           chmod(path.c_str(), old.st_mode & ALLPERMS) == 0 &&
           attributesOf(path) == attributesOf(target);
  }

  std::string path;
  int descriptor = -1;
  std::error_code error;
};

/// Writes into the file itself, and puts the old contents back if that fails.
std::error_code overwrite(const std::string &path, StringRef contents) {
  auto old = llvm::MemoryBuffer::getFileAsStream(path);
  if (!old)
    return old.getError();
  auto fill = [&](StringRef bytes) {
    int descriptor = open(path.c_str(), O_WRONLY | O_CLOEXEC);
    if (descriptor < 0)
      return errnoAsErrorCode();
    // The file is cut short only afterwards, so that the old contents still have their room.
    std::error_code error = writeAll(descriptor, bytes);
    return closeAfter(error ? error
                            : checked(ftruncate(descriptor, static_cast<off_t>(bytes.size()))),
                      descriptor);
  };
  std::error_code error = fill(contents);
  if (error)
    std::ignore = fill((*old)->getBuffer());
  return error;
}

} // namespace

std::error_code replaceFile(const std::string &path, StringRef contents) {
  std::filesystem::path target = targetOf(path);
  // The file behind `/dev/stdout` may be a log, to which others go on writing.
  if (int descriptor = 0;
      isDescriptor(target) && llvm::to_integer(target.filename().string(), descriptor, 10))
    return writeAll(descriptor, contents);
  FileStatus old{};
  bool exists = stat(path.c_str(), &old) == 0;
  if (!exists && errno != ENOENT)
    return errnoAsErrorCode();
  if (exists && !S_ISREG(old.st_mode)) {
    int descriptor = open(path.c_str(), O_WRONLY | O_CLOEXEC);
    return descriptor < 0 ? errnoAsErrorCode()
                          : closeAfter(writeAll(descriptor, contents), descriptor);
  }
  if (exists && access(path.c_str(), W_OK) != 0)
    return errnoAsErrorCode();

  std::lock_guard lock(writeMutex);
  SignalDeferral deferral;
  TemporaryFile copy(target, exists ? S_IRUSR | S_IWUSR : kAnyoneMayWrite);
  if (exists && copy.error == std::errc::permission_denied)
    return overwrite(path, contents);
  if (copy.error)
    return copy.error;
  if (std::error_code error = closeAfter(writeAll(copy.descriptor, contents), copy.descriptor))
    return error;
  if (!exists)
    return checked(rename(copy.path.c_str(), target.c_str()));
  if (copy.imitate(target, old) && rename(copy.path.c_str(), target.c_str()) == 0)
    return {};
  // The copy stays meanwhile, so the new contents survive even if the process is killed.
  return overwrite(path, contents);
}

std::shared_lock<std::shared_mutex> holdOffWrites() { return std::shared_lock(writeMutex); }

} // namespace alsp::server
