#pragma once

// Diagnostics with their lines and columns, which need no document to be shown.

#include "diagnostics/Review.h"

#include "llvm/Support/raw_ostream.h"

namespace alsp::server {

/// Lines and columns start at 1, and columns count code points.
struct Span {
  uint32_t line = 0;
  uint32_t column = 0;
  uint32_t endLine = 0;
  uint32_t endColumn = 0;
};

/// A message about a place, with that place's line in three parts.
struct Remark {
  Span span;
  std::string message;
  std::string before;
  std::string marked;
  std::string after;
};

struct ReportedFix {
  std::string title;
  bool isSafe = false;
  std::vector<std::pair<Span, std::string>> edits;
};

struct Record : Remark {
  ir::Code code = ir::Code::SyntaxError;
  ir::Severity severity = ir::Severity::Error;
  std::vector<Remark> notes;
  std::vector<ReportedFix> fixes;
};

struct FileReport {
  /// As it was given.
  std::string path;
  std::vector<Record> records;
};

Record recordOf(const text::Text &text, const diagnostics::Problem &problem);

void writeText(llvm::raw_ostream &out, ArrayRef<FileReport> reports);
void writeJson(llvm::raw_ostream &out, ArrayRef<FileReport> reports);
void writeSarif(llvm::raw_ostream &out, ArrayRef<FileReport> reports);
void writeGithub(llvm::raw_ostream &out, ArrayRef<FileReport> reports);

/// Without the control characters that could command a terminal or start a line.
std::string printable(StringRef text);

} // namespace alsp::server
