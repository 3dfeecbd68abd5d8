#pragma once

// Reads a `.td` file in a child process of our own binary, with limits on time and memory. TableGen
// is a programming language, and its interpreter exits or crashes on some mistakes.

#include "tablegen/IncludeGraph.h"

namespace alsp::server {

/// What came of reading one file.
struct ReadResult {
  /// It is empty if the child did not live to hand it over.
  tablegen::Reading reading;
  /// Why it is not whole, as "file:line: message".
  std::string failure;
  /// The failure is a name that is not defined, as in a file that is only meant to be included.
  bool lacksContext = false;
  /// The failure says nothing about the file, and another attempt may succeed.
  bool isTransient = false;
};
ALSP_ARCHIVE_FIELDS(ReadResult, reading, failure, lacksContext, isTransient)

/// Waits for the child. Any thread may call it.
ReadResult readInChild(const tablegen::Source &source);

/// The program calls this first. If the arguments are those of a child, it does not return. Only
/// after this call are children started, since only then is it known that they would answer.
void actAsChildIfAsked(llvm::ArrayRef<const char *> arguments);

} // namespace alsp::server
