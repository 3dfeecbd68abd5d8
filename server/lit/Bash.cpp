#include "server/lit/Bash.h"

#include "document/Cancellation.h"
#include "ir/Wording.h"

#include "llvm/ADT/StringExtras.h"

#include <array>
#include <csignal>
#include <fcntl.h>
#include <filesystem>
#include <fstream>
#include <poll.h>
#include <spawn.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

namespace alsp::server {

using ir::say;

namespace {

/// The script's parent. Its descriptor 3 is a pipe that only we hold open, so a watcher learns of
/// our death and ends the session. The kernel is told to prefer the script when memory runs out.
/// The script is a child of this shell and not of ours, so even `kill $PPID` does not reach us.
/// It first closes any other descriptor that it has inherited.
constexpr const char *kSupervisor = R"(
for open in /dev/fd/*; do open=${open##*/}; ((open > 3)) && exec {open}<&-; done
( { read -r <&3; rm -rf -- "$1"; kill -KILL 0; } & )
exec 3<&-
ulimit -c 0; ulimit -f "$2"
echo 1000 >/proc/self/oom_score_adj
"$BASH" "$1/script"
exit
)";

/// A running supervisor, and all that it has started.
class ProcessGroup {
public:
  explicit ProcessGroup(const ScratchFolder &scratch) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0)
      throw std::system_error(errno, std::generic_category(), "cannot start bash");
    int error = spawn(scratch, ends[0]);
    close(ends[0]);
    lifeline = ends[1];
    if (error != 0) {
      close(lifeline);
      throw std::system_error(error, std::generic_category(), "cannot start bash");
    }
#ifdef SYS_pidfd_open
    handle = syscall(SYS_pidfd_open, leader, 0);
#endif
  }

  ~ProcessGroup() {
    kill(-leader, SIGKILL);
    while (waitpid(leader, nullptr, 0) < 0 && errno == EINTR)
      ;
    close(lifeline);
    if (handle >= 0)
      close(handle);
  }

  ProcessGroup(const ProcessGroup &) = delete;
  ProcessGroup &operator=(const ProcessGroup &) = delete;

  /// Waits a moment. The leader is not reaped, so its number cannot be reused before the kill.
  bool hasEnded() const {
    constexpr int kMomentInMilliseconds = 20;
    // An old kernel gives no handle, and then this only sleeps.
    pollfd ended{.fd = handle, .events = POLLIN};
    poll(&ended, 1, kMomentInMilliseconds);
    siginfo_t info{};
    return waitid(P_PID, leader, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
  }

private:
  int spawn(const ScratchFolder &scratch, int lifelineEnd) {
    constexpr int kLifeline = 3;
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, lifelineEnd, kLifeline);
    for (int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
      posix_spawn_file_actions_addopen(&files, descriptor, "/dev/null", O_RDWR, 0);

    // The server ignores SIGPIPE, and a pipeline must not inherit that.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

    std::array<std::string, 6> words{"bash", "-c",           kSupervisor,
                                     "bash", scratch.path(), say(kMostOutputInMegabytes * 1024)};
    std::array<char *, words.size() + 1> arguments{};
    std::ranges::transform(words, arguments.begin(), [](std::string &word) { return word.data(); });
    int error = posix_spawnp(&leader, "bash", &files, &attributes, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&files);
    posix_spawnattr_destroy(&attributes);
    return error;
  }

  pid_t leader = 0;
  int lifeline = -1;
  int handle = -1;
};

} // namespace

ScratchFolder::ScratchFolder()
    : root(
          std::filesystem::absolute(std::filesystem::temp_directory_path() / "affine-lsp-XXXXXX")) {
  if (!mkdtemp(root.data()))
    throw std::system_error(errno, std::generic_category(), "cannot make a temporary folder");
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(root, ignored);
}

std::string ScratchFolder::pathOf(StringRef name) const { return say(root, "/", name); }

void writeScratchFile(const std::string &path, StringRef contents) {
  std::filesystem::create_directories(std::filesystem::path(path).parent_path());
  std::ofstream file(path, std::ios::binary);
  if (!file.write(contents.data(), contents.size()).flush())
    throw std::system_error(errno, std::generic_category(), "cannot write " + path);
}

std::optional<std::string> readScratchFile(const std::string &path, size_t most) {
  std::error_code error;
  size_t size = std::filesystem::file_size(path, error);
  if (error)
    return std::nullopt;
  std::string contents(std::min(size, most), '\0');
  std::ifstream(path, std::ios::binary).read(contents.data(), contents.size());
  return contents;
}

std::string quoteForBash(StringRef text) {
  return say("'", llvm::join(llvm::split(text, '\''), "'\\''"), "'");
}

std::string ownProgram() {
  std::error_code error;
  return say("/proc/", std::filesystem::read_symlink("/proc/self", error).string(), "/exe");
}

Ending runBash(const ScratchFolder &scratch, StringRef script, std::chrono::seconds timeLimit) {
  writeScratchFile(scratch.pathOf("script"), script);
  auto deadline = std::chrono::steady_clock::now() + timeLimit;
  ProcessGroup group(scratch);
  while (!group.hasEnded()) {
    document::pollCancellation();
    if (std::chrono::steady_clock::now() > deadline)
      return Ending::TimedOut;
  }
  return Ending::Finished;
}

} // namespace alsp::server
