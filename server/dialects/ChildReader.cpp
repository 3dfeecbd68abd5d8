#include "server/dialects/ChildReader.h"

#include "ir/Wording.h"
#include "server/dialects/BuiltInFiles.h"
#include "server/dialects/Discovery.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/raw_ostream.h"

#include <csignal>
#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace alsp::server {

using ir::say;

namespace {

constexpr const char *kChildFlag = "--internal-read-tablegen";

/// The largest of MLIR's dialects takes a small part of each.
constexpr unsigned kMostProcessorSeconds = 10;
constexpr rlim_t kMostGigabytes = 1;
/// For a file system that does not answer, or a machine that is overloaded.
constexpr unsigned kMostSeconds = 120;
constexpr rlim_t kMostOutputBytes = rlim_t{256} << 20;

constexpr bool kIsSanitized = LLVM_ADDRESS_SANITIZER_BUILD + LLVM_THREAD_SANITIZER_BUILD > 0;

bool canStartChildren = false;

void limitChild() {
  auto lower = [](auto resource, rlim_t most) {
    rlimit limit{};
    getrlimit(resource, &limit);
    limit.rlim_cur = std::min(limit.rlim_cur, most);
    setrlimit(resource, &limit);
  };
  for (int signal : {SIGXCPU, SIGXFSZ, SIGALRM})
    std::signal(signal, SIG_DFL);
  lower(RLIMIT_CPU, kMostProcessorSeconds);
  lower(RLIMIT_FSIZE, kMostOutputBytes);
  lower(RLIMIT_CORE, 0);
  // A sanitizer reserves terabytes of addresses.
  if (!kIsSanitized)
    lower(RLIMIT_AS, kMostGigabytes << 30);
  alarm(kMostSeconds);
}

/// A file without a name. Unlike a pipe, it need not be drained while the child runs.
class Capture {
public:
  Capture() = default;
  Capture(const Capture &) = delete;
  Capture &operator=(const Capture &) = delete;
  ~Capture() { close(descriptor); }

  std::string contents() const {
    auto buffer = llvm::MemoryBuffer::getOpenFile(descriptor, "", /*FileSize=*/-1);
    return buffer ? (*buffer)->getBuffer().str() : "";
  }

  const int descriptor = memfd_create("affine-lsp", MFD_CLOEXEC);
};

/// Returns the status that `waitpid` gives.
llvm::Expected<int> runChild(const tablegen::Source &source, int output, int errors) {
  if (!canStartChildren)
    return llvm::createStringError("this program is not affine-lsp");
  std::vector<const char *> arguments{"affine-lsp", kChildFlag, source.path.c_str()};
  for (const std::string &folder : source.includeFolders)
    arguments.push_back(folder.c_str());
  arguments.push_back(nullptr);
  // LLVM's TableGen is not instrumented, so it would trip over the poison of our copy of its
  // allocator. The first setting of a variable is the one that counts.
  std::vector<const char *> environment{"ASAN_OPTIONS=allow_user_poisoning=0:detect_leaks=0"};
  for (char **variable = environ; *variable; ++variable)
    environment.push_back(*variable);
  environment.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  int error = posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  error = error ? error : posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
  pid_t child = 0;
  // This path leads to the running binary even after an upgrade has replaced it.
  error = error ? error
                : posix_spawn(&child, "/proc/self/exe", &actions, nullptr,
                              const_cast<char **>(arguments.data()),
                              const_cast<char **>(environment.data()));
  posix_spawn_file_actions_destroy(&actions);
  if (error)
    return llvm::createStringError(llvm::sys::StrError(error));
  int status = 0;
  llvm::sys::RetryAfterSignal(-1, waitpid, child, &status, 0);
  return status;
}

std::string explainMissingInclude(StringRef name, const tablegen::Reading &reading) {
  bool wasFound = llvm::any_of(reading.inputs, [&](const tablegen::Input &input) {
    return input.hash != 0 && input.path.ends_with("/" + name.str());
  });
  if (wasFound)
    return say("\"", name, "\" includes itself, and has no guard");
  return say("cannot find the include \"", name, "\"",
             name.starts_with("mlir/") ? ", which MLIR 22 lacks" : "",
             "; if it exists, add its folder to \"dialects.include\"");
}

/// Takes the first error that TableGen printed. Returns false if there is none.
bool takeError(StringRef path, StringRef printed, ReadResult &result) {
  static const llvm::Regex located("^(/.*):([0-9]+):[0-9]+: error: (.*)$");
  for (StringRef line : llvm::split(printed, '\n')) {
    SmallVector<StringRef> parts;
    if (line.consume_front("error: ")) {
      result.failure = say(path, ": ", ir::abbreviate(line));
      return true;
    }
    if (!line.contains(": error: ") || !located.match(line, &parts))
      continue;
    std::string file = absolutePath(parts[1]);
    StringRef message = parts[3];
    result.lacksContext = message.starts_with("Couldn't find") || message.contains("not defined");
    // A mistake in the arguments of one of MLIR's classes may be reported within that class.
    std::string place = file.starts_with(tablegen::kBuiltInFolder)
                            ? say(path, ": in ", file.substr(tablegen::kBuiltInFolder.size() + 1))
                            : file;
    bool isInclude = message.consume_front_insensitive("could not find include file '");
    result.failure = say(place, ":", parts[2], ": ",
                         isInclude ? explainMissingInclude(message.rtrim('\''), result.reading)
                                   : ir::abbreviate(message));
    return true;
  }
  return false;
}

std::string explainDeath(int signal, StringRef printed) {
  if (signal == SIGXCPU || signal == SIGALRM)
    return say("reading it takes more than ",
               signal == SIGXCPU ? kMostProcessorSeconds : kMostSeconds, " seconds");
  if (printed.contains("out of memory") || printed.contains("bad_alloc") || signal == SIGXFSZ)
    return say("reading it takes more than ", kMostGigabytes, " GB of memory");
  if (signal == SIGSEGV || signal == SIGABRT)
    return "TableGen crashes on it, as it does if a class is defined in terms of itself";
  return signal == 0 ? "it is unreadable, or too large" : "its reader was stopped";
}

} // namespace

ReadResult readInChild(const tablegen::Source &source) {
  Capture output;
  Capture errors;
  llvm::Expected<int> status = runChild(source, output.descriptor, errors.descriptor);
  if (!status)
    return {.failure =
                say(source.path, ": cannot start its reader: ", toString(status.takeError())),
            .isTransient = true};
  ReadResult result;
  if (auto reading = schema::decode<tablegen::Reading>(output.contents()))
    result.reading = std::move(*reading);
  std::string printed = errors.contents();
  if (result.reading.isWhole || takeError(source.path, printed, result))
    return result;
  int signal = WIFSIGNALED(*status) ? WTERMSIG(*status) : 0;
  result.failure = say(source.path, ": ", explainDeath(signal, printed));
  result.isTransient = !llvm::is_contained({SIGXCPU, SIGXFSZ, SIGSEGV, SIGABRT}, signal);
  return result;
}

void actAsChildIfAsked(llvm::ArrayRef<const char *> arguments) {
  canStartChildren = true;
  if (arguments.size() < 3 || StringRef(arguments[1]) != kChildFlag)
    return;
  limitChild();
  std::vector<std::string> folders(arguments.begin() + 3, arguments.end());
  llvm::outs() << schema::encode(tablegen::readFile(arguments[2], folders, [](StringRef path) {
    return path.consume_front(tablegen::kBuiltInFolder) ? builtInText(path.drop_front())
                                                        : readTableGenText(path);
  }));
  llvm::outs().flush();
  std::_Exit(0);
}

} // namespace alsp::server
