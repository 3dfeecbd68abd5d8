#include "server/cli/Report.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Unicode.h"

namespace alsp::server {

using namespace ir;
using Colors = llvm::raw_ostream::Colors;

namespace {

size_t widthOf(StringRef shown) { return std::max(llvm::sys::unicode::columnWidthUTF8(shown), 0); }

/// Escapes a message, or the value of a property, for GitHub's runner.
std::string escapeCommand(StringRef text, bool isProperty) {
  std::string escaped;
  for (char c : text) {
    if (StringRef(isProperty ? "%\r\n:," : "%\r\n").contains(c))
      escaped += "%" + llvm::toHex(StringRef(&c, 1));
    else
      escaped += c;
  }
  return escaped;
}

} // namespace

std::string printable(StringRef text) {
  std::string shown;
  while (!text.empty()) {
    StringRef character = text.take_front(llvm::getNumBytesForUTF8(text[0]));
    bool isPrintable =
        llvm::isPrint(text[0]) || llvm::sys::unicode::columnWidthUTF8(character) >= 0;
    shown += isPrintable ? character : text[0] == '\t' ? "  " : "\uFFFD";
    text = text.drop_front(isPrintable ? character.size() : 1);
  }
  return shown;
}

void writeRemark(llvm::raw_ostream &out, StringRef path, const Remark &remark, StringRef label,
                 Colors color, StringRef code) {
  out.changeColor(Colors::SAVEDCOLOR, /*Bold=*/true)
      << printable(path == "-" ? "<stdin>" : path) << ":" << remark.span.line << ":"
      << remark.span.column << ": ";
  out.changeColor(color, /*Bold=*/true) << label << ": ";
  out.resetColor() << printable(remark.message) << (code.empty() ? "" : say(" [", code, "]"))
                   << "\n";

  std::string number = std::to_string(remark.span.line);
  std::string before = printable(remark.before);
  std::string marked = printable(remark.marked);
  size_t gutter = std::max<size_t>(number.size(), 5);
  out.indent(gutter - number.size())
      << number << " | " << before << marked << printable(remark.after) << "\n";
  (out.indent(gutter) << " | ").indent(widthOf(before));
  out.changeColor(color, /*Bold=*/true)
      << "^" << std::string(std::max<size_t>(widthOf(marked), 1) - 1, '~');
  out.resetColor() << "\n";
}

void writeText(llvm::raw_ostream &out, ArrayRef<FileReport> reports) {
  constexpr std::array kColors{Colors::RED, Colors::MAGENTA, Colors::BLUE, Colors::GREEN};
  for (const FileReport &report : reports) {
    for (const Record &record : report.records) {
      writeRemark(out, report.path, record, spellingOf(record.severity),
                  kColors[static_cast<size_t>(record.severity)], infoOf(record.code).spelling);
      for (const ReportedFix &fix : record.fixes)
        out << "      = fix: " << printable(fix.title) << (fix.isSafe ? " (with --fix)\n" : "\n");
      for (const Remark &note : record.notes)
        writeRemark(out, report.path, note, "note", Colors::CYAN, "");
    }
  }
}

void writeGithub(llvm::raw_ostream &out, ArrayRef<FileReport> reports) {
  constexpr std::array kCommands{"error", "warning", "notice", "notice"};
  for (FileRecord each : bySeverity(reports)) {
    const Record &record = *each.record;
    const LineRange &span = record.span;
    std::string message = record.message;
    for (const Remark &note : record.notes)
      message += say("\nline ", note.span.line, ": ", note.message);
    StringRef path = each.file->path;
    path.consume_front("./");
    out << "::" << kCommands[static_cast<size_t>(record.severity)]
        << " file=" << escapeCommand(path, true) << ",line=" << span.line
        << ",endLine=" << span.endLine;
    // GitHub takes columns only within one line.
    if (span.line == span.endLine)
      out << ",col=" << span.column << ",endColumn=" << span.endColumn;
    out << ",title=" << infoOf(record.code).spelling << "::" << escapeCommand(message, false)
        << "\n";
  }
}

} // namespace alsp::server
