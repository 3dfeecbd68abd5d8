#include "client/Process.h"

#include <array>
#include <csignal>
#include <fcntl.h>
#include <fstream>
#include <spawn.h>
#include <stdexcept>
#include <sys/wait.h>
#include <unistd.h>
#include <utility>

namespace alsp::test {

Process::Process(std::vector<std::string> command, const std::string &errors) {
  std::signal(SIGPIPE, SIG_IGN);
  std::array<int, 2> in{};
  std::array<int, 2> out{};
  if (pipe2(in.data(), O_CLOEXEC) != 0 || pipe2(out.data(), O_CLOEXEC) != 0)
    throw std::runtime_error("cannot make a pipe");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, in[0], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, out[1], STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, errors.c_str(),
                                   O_WRONLY | O_CREAT | O_APPEND, S_IRUSR | S_IWUSR);
  std::vector<char *> words(command.size() + 1);
  for (size_t i = 0; i < command.size(); ++i)
    words[i] = command[i].data();
  int error = posix_spawnp(&process, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(in[0]);
  close(out[1]);
  toChild = in[1];
  fromChild = out[0];
  if (error != 0)
    throw std::runtime_error("cannot start " + command[0]);
}

Process::~Process() {
  signal(SIGKILL);
  if (process != 0)
    waitpid(process, nullptr, 0);
  closeInput();
  close(fromChild);
}

void Process::closeInput() {
  if (toChild >= 0)
    close(std::exchange(toChild, -1));
}

void Process::signal(int number) const {
  if (process != 0)
    kill(process, number);
}

int Process::wait() {
  constexpr int kPollsPerSecond = 2000;
  for (int i = 0; i < kPatienceInSeconds * kPollsPerSecond; ++i) {
    if (int status = 0; waitpid(process, &status, WNOHANG) == process) {
      process = 0;
      return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
    }
    usleep(1'000'000 / kPollsPerSecond);
  }
  throw std::runtime_error("the process does not end");
}

double Process::megabytes(const std::string &field) const {
  std::ifstream status("/proc/" + std::to_string(process) + "/status");
  for (std::string line; std::getline(status, line);)
    if (line.starts_with(field + ":"))
      return std::stod(line.substr(field.size() + 1)) / 1024;
  throw std::runtime_error("the process has no " + field);
}

} // namespace alsp::test
