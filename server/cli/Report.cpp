#include "server/cli/Report.h"

#include "server/cli/Commands.h"

namespace alsp::server {

using namespace ir;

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

size_t countOf(ArrayRef<FileReport> reports, Severity severity) {
  size_t count = 0;
  for (const FileReport &report : reports)
    count += llvm::count_if(report.records,
                            [&](const Record &each) { return each.severity == severity; });
  return count;
}

std::string whatIsCut(ArrayRef<FileReport> reports, ReportFormat format) {
  std::array counts{countOf(reports, Severity::Error), countOf(reports, Severity::Warning),
                    countOf(reports, Severity::Information) + countOf(reports, Severity::Hint)};
  bool isSarif = format == ReportFormat::Sarif;
  if (!isSarif && format != ReportFormat::Github)
    return {};
  std::array<StringRef, 3> nouns{"error", "warning", isSarif ? "note" : "notice"};
  SmallVector<std::string> cut;
  size_t room = isSarif ? kMostSarifResults : kMostAnnotationsOfAKind;
  for (auto [count, noun] : llvm::zip(counts, nouns)) {
    if (count > room)
      cut.push_back(counted(count - room, noun));
    if (isSarif)
      room -= std::min(room, count);
  }
  if (cut.empty())
    return {};
  return say("; ", listed(cut), " cut, as GitHub ",
             isSarif ? say("takes ", kMostSarifResults, " results")
                     : say("annotates ", kMostAnnotationsOfAKind, " of a kind"));
}

FormatFlag::FormatFlag(cl::SubCommand &command)
    : opt("format", cl::desc("How to write the diagnostics"), cl::init(ReportFormat::Text),
          cl::values(clEnumValN(ReportFormat::Text, "text", "with source lines (the default)"),
                     clEnumValN(ReportFormat::Json, "json", "one JSON object"),
                     clEnumValN(ReportFormat::Sarif, "sarif", "SARIF 2.1.0, for code scanning"),
                     clEnumValN(ReportFormat::Github, "github", "GitHub workflow commands")),
          cl::sub(command), cl::cat(ownFlags())) {}

void writeReport(llvm::raw_ostream &out, ArrayRef<FileReport> reports, ReportFormat format) {
  constexpr std::array kWriters{writeText, writeJson, writeSarif, writeGithub};
  kWriters[static_cast<size_t>(format)](out, reports);
}

} // namespace alsp::server
