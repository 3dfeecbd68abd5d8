#include "protocol/Socket.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

namespace alsp::protocol {

namespace fs = llvm::sys::fs;

namespace {

/// The daemon has one thread, so no program can be started between the opening and these calls.
int withFlags(int descriptor, int flags) {
  if (descriptor >= 0) {
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    fcntl(descriptor, F_SETFL, flags);
  }
  return descriptor;
}

int newSocket() { return withFlags(socket(AF_UNIX, SOCK_STREAM, 0), O_NONBLOCK); }

llvm::Error lastError() { return llvm::errorCodeToError(llvm::errnoAsErrorCode()); }

/// Keeps two daemons that start at once from each taking the other's socket for a stale one.
class FolderLock {
public:
  explicit FolderLock(llvm::StringRef file) {
    llvm::StringRef folder = llvm::sys::path::parent_path(file);
    descriptor = open(folder.empty() ? "." : folder.str().c_str(), O_RDONLY | O_CLOEXEC);
    // Anybody may lock a shared folder, so it is not worth a long wait.
    constexpr int kAttempts = 100;
    for (int i = 0; i < kAttempts && flock(descriptor, LOCK_EX | LOCK_NB) != 0; ++i)
      usleep(errno == EWOULDBLOCK ? 10'000 : 0);
  }
  ~FolderLock() { close(descriptor); }

private:
  int descriptor;
};

llvm::Error removeIfStale(const sockaddr_un &address) {
  fs::file_type type = fs::get_file_type(address.sun_path, /*Follow=*/false);
  if (type == fs::file_type::file_not_found || type == fs::file_type::status_error)
    return llvm::Error::success();
  if (type != fs::file_type::socket_file)
    return llvm::createStringError("a file that is no socket is there; choose another path");
  int probe = newSocket();
  bool connects =
      connect(probe, reinterpret_cast<const sockaddr *>(&address), sizeof(address)) == 0;
  std::error_code error = llvm::errnoAsErrorCode();
  close(probe);
  if (connects || error == std::errc::resource_unavailable_try_again)
    return llvm::createStringError("another server is listening there");
  if (error != std::errc::connection_refused)
    return llvm::errorCodeToError(error);
  return unlink(address.sun_path) == 0 ? llvm::Error::success() : lastError();
}

} // namespace

ListeningSocket::ListeningSocket(std::string path) : path(std::move(path)), socket(newSocket()) {}

llvm::Expected<std::unique_ptr<ListeningSocket>> ListeningSocket::open(const std::string &path) {
  std::unique_ptr<ListeningSocket> made(new ListeningSocket(path));
  if (llvm::Error error = made->bind())
    return llvm::createStringError("cannot listen on " + path + ": " + toString(std::move(error)));
  return made;
}

llvm::Error ListeningSocket::bind() {
  sockaddr_un address{.sun_family = AF_UNIX};
  // An empty path would name an abstract socket, which has no permissions.
  if (path.empty() || path.size() >= sizeof(address.sun_path))
    return llvm::createStringError("a socket's path has 1 to %zu bytes",
                                   sizeof(address.sun_path) - 1);
  path.copy(address.sun_path, path.size());
  FolderLock lock(path);
  if (llvm::Error error = removeIfStale(address))
    return error;
  mode_t oldMask = umask(S_IXUSR | S_IRWXG | S_IRWXO);
  int status = ::bind(socket, reinterpret_cast<const sockaddr *>(&address), sizeof(address));
  umask(oldMask);
  if (status != 0 || listen(socket, SOMAXCONN) != 0)
    return lastError();
  return llvm::errorCodeToError(fs::getUniqueID(path, identity.emplace()));
}

ListeningSocket::~ListeningSocket() {
  // Somebody may have put another file in its place.
  if (fs::UniqueID now; identity && !fs::getUniqueID(path, now) && now == *identity)
    unlink(path.c_str());
  close(socket);
}

llvm::Expected<std::optional<int>> ListeningSocket::accept() const {
  if (int client = withFlags(::accept(socket, nullptr, nullptr), 0); client >= 0)
    return client;
  if (errno == EAGAIN || errno == ECONNABORTED || errno == EINTR)
    return std::nullopt;
  return lastError();
}

} // namespace alsp::protocol
