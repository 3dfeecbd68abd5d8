#pragma once

// Starts a child process with pipes to its standard input and output.

#include <string>
#include <vector>

namespace alsp::test {

/// A child with pipes for its standard input and output. It is killed if it outlives this.
class Process {
public:
  /// Its standard error goes to the file `errors`. Throws if it cannot start.
  explicit Process(std::vector<std::string> command, const std::string &errors = "/dev/null");
  ~Process();
  Process(const Process &) = delete;
  Process &operator=(const Process &) = delete;

  int id() const { return process; }
  int input() const { return toChild; }
  int output() const { return fromChild; }

  void closeInput();
  void signal(int number) const;
  /// Its exit status, or minus the signal that ended it. Throws if it does not end.
  int wait();

  /// `field` is one of /proc/PID/status, such as `VmRSS`.
  double megabytes(const std::string &field) const;

private:
  int process = 0;
  int toChild = -1;
  int fromChild = -1;
};

/// No wait is to reach this. It turns a hang into a failure.
constexpr int kPatienceInSeconds = 300;

} // namespace alsp::test
