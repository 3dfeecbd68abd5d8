#pragma once

// Diagnostics with their lines and columns, which need no document to be shown.

#include "diagnostics/Review.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/raw_ostream.h"

namespace alsp::server {

/// Lines and columns start at 1, and columns count code points.
struct LineRange {
  uint32_t line = 0;
  uint32_t column = 0;
  uint32_t endLine = 0;
  uint32_t endColumn = 0;
};

/// A message about a place, with that place's line in three parts.
struct Remark {
  LineRange span;
  std::string message;
  std::string before;
  std::string marked;
  std::string after;
};

struct ReportedFix {
  std::string title;
  bool isSafe = false;
  std::vector<std::pair<LineRange, std::string>> edits;
};

struct Record : Remark {
  ir::Code code = ir::Code::SyntaxError;
  ir::Severity severity = ir::Severity::Error;
  std::vector<Remark> notes;
  std::vector<ReportedFix> fixes;
};

struct FileReport {
  /// The path is spelled as the user gave it.
  std::string path;
  std::vector<Record> records;
};

Record recordOf(const text::Text &text, const diagnostics::Problem &problem);

/// GitHub rejects a SARIF report with more results than this.
constexpr size_t kMostSarifResults = 25'000;
/// GitHub shows this many errors, this many warnings and this many notices of one step.
constexpr size_t kMostAnnotationsOfAKind = 10;

struct FileRecord {
  const FileReport *file = nullptr;
  const Record *record = nullptr;
};

/// Lists all records, the most severe first, for a reader that drops the end of a long report.
std::vector<FileRecord> bySeverity(ArrayRef<FileReport> reports);

size_t countOf(ArrayRef<FileReport> reports, ir::Severity severity);

enum class ReportFormat : uint8_t { Text, Json, Sarif, Github };

/// The `--format` of a subcommand that reports diagnostics.
struct FormatFlag : llvm::cl::opt<ReportFormat> {
  explicit FormatFlag(llvm::cl::SubCommand &command);
};

/// Says what GitHub will not show of the report, if anything, as the end of a summary line.
std::string whatIsCut(ArrayRef<FileReport> reports, ReportFormat format);

void writeReport(llvm::raw_ostream &out, ArrayRef<FileReport> reports, ReportFormat format);
/// Writes a message and the line that it is about. The `code` may be empty.
void writeRemark(llvm::raw_ostream &out, StringRef path, const Remark &remark, StringRef label,
                 llvm::raw_ostream::Colors color, StringRef code);
void writeText(llvm::raw_ostream &out, ArrayRef<FileReport> reports);
void writeJson(llvm::raw_ostream &out, ArrayRef<FileReport> reports);
void writeSarif(llvm::raw_ostream &out, ArrayRef<FileReport> reports);
void writeGithub(llvm::raw_ostream &out, ArrayRef<FileReport> reports);

/// Replaces the control characters that could command a terminal or start a line.
std::string printable(StringRef text);

} // namespace alsp::server
