#pragma once

// What one call of FileCheck did, and how the process that made the call hands that back: as files
// in a numbered folder. The arguments and the input are written first, so they are there even if
// the library ends that process.

#include "lit/directives/Match.h"

namespace alsp::server {

struct FileCheckRecord {
  /// The index of its RUN line.
  size_t step = 0;
  /// It was called through `not`.
  bool isNegated = false;
  /// Its directives are those of the test itself.
  bool readsTest = false;
  lit::Words arguments;

  std::string input;
  lit::MatchResult result;
  /// What the library printed, such as why it rejects a directive.
  std::string errors;

  lit::FileCheckOptions options() const { return lit::parseFileCheckOptions(arguments); }
};

/// Takes the next free folder below `scratch`, writes the call and its input, and returns the
/// folder.
std::string startRecord(const std::string &scratch, const FileCheckRecord &record);
void finishRecord(const std::string &folder, const lit::MatchResult &result);

/// The file in a record's folder to which the standard error of the call is to go.
std::string errorsFileOf(const std::string &folder);

/// Reads all the records below `scratch`, in the order in which they were started.
std::vector<FileCheckRecord> readRecords(const std::string &scratch);

} // namespace alsp::server
