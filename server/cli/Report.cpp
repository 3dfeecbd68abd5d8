#include "server/cli/Report.h"

namespace alsp::server {
namespace {

/// A long line is shown only this far on each side of where the place starts.
constexpr Offset kContext = 120;

LineRange spanOf(const text::Text &text, Range range) {
  text::Position start = text.positionOf(range.begin, text::Encoding::CodePoints);
  text::Position end = text.positionOf(range.end, text::Encoding::CodePoints);
  return {start.line + 1, start.column + 1, end.line + 1, end.column + 1};
}

Remark remarkOf(const text::Text &text, Range range, std::string message) {
  Range line = text.lineRange(text.lineOf(range.begin));
  Offset start = std::min(range.begin, line.end);
  Range shown{start - std::min(kContext, start - line.begin),
              std::min(line.end, start + (2 * kContext))};
  Offset end = std::clamp(range.end, start, shown.end);
  return {spanOf(text, range), std::move(message),
          (shown.begin > line.begin ? "..." : "") + text.slice({shown.begin, start}),
          text.slice({start, end}),
          text.slice({end, shown.end}) + (shown.end < line.end ? "..." : "")};
}

} // namespace

Record recordOf(const text::Text &text, const diagnostics::Problem &problem) {
  Record record{remarkOf(text, problem.range, problem.message), problem.code, problem.severity};
  for (const ir::Note &note : problem.notes)
    record.notes.push_back(remarkOf(text, note.range, note.message));
  for (const ir::Fix &fix : problem.fixes) {
    ReportedFix &reported = record.fixes.emplace_back(ReportedFix{fix.title, fix.isSafe});
    for (const text::Edit &edit : fix.edits)
      reported.edits.emplace_back(spanOf(text, edit.range), edit.text);
  }
  return record;
}

std::vector<FileRecord> bySeverity(ArrayRef<FileReport> reports) {
  std::vector<FileRecord> all;
  for (const FileReport &report : reports)
    for (const Record &record : report.records)
      all.push_back({&report, &record});
  std::ranges::stable_sort(all, {}, [](FileRecord each) { return each.record->severity; });
  return all;
}

} // namespace alsp::server
