#pragma once

// Runs a lit test, or updates it. This is the only way by which a RUN line is ever executed, and it
// is taken only when the user asks. Any thread may call it, and cancelling that thread's work ends
// the test's processes.

#include "ir/Diagnostic.h"
#include "server/lit/FileCheckRecord.h"

#include <chrono>

namespace alsp::server {

constexpr unsigned kDefaultTimeLimitInSeconds = 60;

struct Test {
  /// The path is absolute. If the file has another text, the tools are given a copy of this one.
  std::string path;
  text::Text text;
  /// The absolute folders that come before `PATH`.
  std::vector<std::string> tools;
  /// For all its commands together.
  std::chrono::seconds timeLimit{kDefaultTimeLimitInSeconds};
};

struct TestResult {
  enum class Status : uint8_t { Passed, Failed, Skipped, ExpectedFailure };

  Status status = Status::Passed;
  /// One line. It says why a test was skipped, or what an update did or why it did nothing.
  std::string message;
  std::vector<ir::Diagnostic> failures;
  /// Each command that was started, with its standard error.
  std::string log;
  /// The standard error of a tool that failed.
  std::string toolErrors;
  /// The calls of FileCheck that read the test's own directives.
  std::vector<FileCheckRecord> calls;
};

TestResult runTest(const Test &test);

/// How the message of an update starts if it was refused.
constexpr const char *kNotUpdated = "not updated: ";

struct TestUpdate {
  /// The new text, which has been run and has passed. No file is changed.
  std::optional<text::Text> text;
  /// It is that of the new text if there is one.
  TestResult result;
};

TestUpdate updateTest(const Test &test);

} // namespace alsp::server
