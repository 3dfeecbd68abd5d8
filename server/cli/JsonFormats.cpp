#include "protocol/Lsp.h"
#include "server/Version.h"
#include "server/cli/Explain.h"
#include "server/cli/Report.h"

#include <nlohmann/json.hpp>

#include <filesystem>

namespace alsp::server {

using namespace ir;
using OrderedJson = nlohmann::ordered_json;

namespace {

std::string dump(const OrderedJson &value) {
  return value.dump(-1, ' ', false, OrderedJson::error_handler_t::replace);
}

OrderedJson withSpan(OrderedJson object, const LineRange &span) {
  object.update({{"line", span.line},
                 {"column", span.column},
                 {"endLine", span.endLine},
                 {"endColumn", span.endColumn}});
  return object;
}

OrderedJson toJson(const std::string &path, const Record &record) {
  OrderedJson json = withSpan({{"file", path}}, record.span);
  json.update({{"severity", spellingOf(record.severity)},
               {"code", infoOf(record.code).spelling},
               {"message", record.message},
               {"notes", OrderedJson::array()},
               {"fixes", OrderedJson::array()}});
  for (const Remark &note : record.notes)
    json["notes"].emplace_back(withSpan({{"file", path}}, note.span))["message"] = note.message;
  for (const ReportedFix &fix : record.fixes) {
    OrderedJson edits = OrderedJson::array();
    for (const auto &[span, text] : fix.edits)
      edits.emplace_back(withSpan(OrderedJson::object(), span))["text"] = text;
    json["fixes"].push_back(
        {{"title", fix.title}, {"safe", fix.isSafe}, {"edits", std::move(edits)}});
  }
  return json;
}

StringRef sarifLevel(Severity severity) {
  return severity <= Severity::Warning ? spellingOf(severity) : "note";
}

/// In SARIF, brackets may form a link, and braces a placeholder.
OrderedJson sarifMessage(StringRef text) {
  std::string escaped;
  bool mayLink = text.contains("](");
  for (char c : text) {
    if (c == '{' || c == '}')
      escaped += c;
    else if (mayLink && (c == '[' || c == ']' || c == '\\'))
      escaped += '\\';
    escaped += c;
  }
  return {{"text", escaped}};
}

OrderedJson sarifRegion(const LineRange &span) {
  return {{"startLine", span.line},
          {"startColumn", span.column},
          {"endLine", span.endLine},
          {"endColumn", span.endColumn}};
}

/// Code scanning finds a file by its path from the working directory.
OrderedJson sarifArtifact(const std::string &path) {
  std::error_code error;
  std::filesystem::path relative =
      std::filesystem::path(path == "-" ? "stdin" : path).lexically_normal();
  if (relative.is_absolute())
    relative = relative.lexically_proximate(std::filesystem::current_path(error));
  return {{"uri", protocol::encodePath(relative.string())}, {"uriBaseId", "%SRCROOT%"}};
}

OrderedJson sarifResult(const OrderedJson &artifact, const Record &record) {
  auto location = [&](const LineRange &span) {
    return OrderedJson{
        {"physicalLocation", {{"artifactLocation", artifact}, {"region", sarifRegion(span)}}}};
  };
  OrderedJson result{{"ruleId", infoOf(record.code).spelling},
                     {"ruleIndex", record.code},
                     {"level", sarifLevel(record.severity)},
                     {"message", sarifMessage(record.message)},
                     {"locations", OrderedJson::array({location(record.span)})}};
  for (auto [id, note] : llvm::enumerate(record.notes))
    result["relatedLocations"]
        .emplace_back(location(note.span))
        .update({{"id", id}, {"message", sarifMessage(note.message)}});
  for (const ReportedFix &fix : record.fixes) {
    OrderedJson replacements = OrderedJson::array();
    for (const auto &[span, text] : fix.edits)
      replacements.push_back(
          {{"deletedRegion", sarifRegion(span)}, {"insertedContent", {{"text", text}}}});
    OrderedJson change{{"artifactLocation", artifact}, {"replacements", std::move(replacements)}};
    result["fixes"].push_back({{"description", sarifMessage(fix.title)},
                               {"artifactChanges", OrderedJson::array({std::move(change)})}});
  }
  return result;
}

OrderedJson sarifRules() {
  OrderedJson rules = OrderedJson::array();
  for (const CodeInfo &info : allCodes()) {
    std::string explanation = explanationOf(info.code).str();
    std::string summary = summaryOf(info.code);
    rules.push_back({{"id", info.spelling},
                     {"shortDescription", {{"text", info.spelling}}},
                     {"fullDescription", sarifMessage(summary)},
                     {"help", {{"text", explanation}, {"markdown", explanation}}},
                     {"defaultConfiguration", {{"level", sarifLevel(info.severity)}}}});
  }
  return rules;
}

} // namespace

void writeJson(llvm::raw_ostream &out, ArrayRef<FileReport> reports) {
  out << R"({"diagnostics": [)";
  const char *separator = "\n";
  for (const FileReport &report : reports)
    for (const Record &record : report.records)
      out << std::exchange(separator, ",\n") << dump(toJson(report.path, record));
  out << "]}\n";
}

void writeSarif(llvm::raw_ostream &out, ArrayRef<FileReport> reports) {
  OrderedJson run{
      {"tool",
       {{"driver", {{"name", "affine-lsp"}, {"version", kVersion}, {"rules", sarifRules()}}}}},
      {"columnKind", "unicodeCodePoints"},
      {"results", OrderedJson::array()}};
  std::vector<FileRecord> all = bySeverity(reports);
  for (auto [file, record] : ArrayRef(all).take_front(kMostSarifResults))
    run["results"].push_back(sarifResult(sarifArtifact(file->path), *record));
  OrderedJson log{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                  {"version", "2.1.0"}};
  log["runs"].push_back(std::move(run));
  out << dump(log) << "\n";
}

} // namespace alsp::server
