#include "server/lsp/View.h"

#include <nlohmann/json.hpp>

namespace alsp::server {

using namespace ir;

text::Encoding encodingOf(const protocol::ClientCapabilities &client) {
  return client.prefersUtf8 ? text::Encoding::Utf8 : text::Encoding::Utf16;
}

Range fromLsp(const text::Text &text, protocol::Range range, text::Encoding encoding) {
  Offset start = text.offsetOf({range.start.line, range.start.character}, encoding);
  Offset end = text.offsetOf({range.end.line, range.end.character}, encoding);
  return {std::min(start, end), std::max(start, end)};
}

protocol::Range toLsp(const text::Text &text, Range range, text::Encoding encoding) {
  text::Position start = text.positionOf(range.begin, encoding);
  text::Position end = text.positionOf(range.end, encoding);
  return {{start.line, start.column}, {end.line, end.column}};
}

Offset View::offsetOf(protocol::Position position) const {
  return rangeOf({position, position}).begin;
}

Range View::rangeOf(protocol::Range range) const {
  return fromLsp(snapshot.text(), range, encodingOf(client));
}

protocol::Range View::toLsp(Range range) const {
  return server::toLsp(snapshot.text(), range, encodingOf(client));
}

Range View::rangeOrAll(const Json &params) const {
  return params.contains("range") ? rangeOf(params["range"]) : Range{0, snapshot.text().size()};
}

Json View::locationOf(Range range) const {
  Json location;
  location["uri"] = uri;
  location["range"] = toLsp(range);
  return location;
}

Json View::toLsp(const diagnostics::Problem &problem) const {
  // A keystroke may make a thousand of these, and an initializer list builds each member twice.
  Json json;
  json["range"] = toLsp(problem.range);
  json["severity"] = static_cast<int>(problem.severity) + 1;
  json["code"] = infoOf(problem.code).spelling;
  json["source"] = "affine-lsp";
  json["message"] = problem.message;
  if (client.fadesUnusedCode &&
      llvm::is_contained({Code::UnusedValue, Code::UnusedAlias, Code::RedundantBound},
                         problem.code))
    json["tags"].push_back(protocol::kUnnecessaryTag);
  for (const Note &note : problem.notes) {
    Json &related = json["relatedInformation"].emplace_back();
    related["location"] = locationOf(note.range);
    related["message"] = note.message;
  }
  return json;
}

Json View::textEditsOf(ArrayRef<text::Edit> edits) const {
  Json list = Json::array();
  for (const text::Edit &edit : edits) {
    Json &json = list.emplace_back();
    json["range"] = toLsp(edit.range);
    json["newText"] = edit.text;
  }
  return list;
}

Json View::toLsp(ArrayRef<text::Edit> edits) const {
  Json list = textEditsOf(edits);
  if (!client.takesVersionedEdits)
    return {{"changes", {{uri, std::move(list)}}}};
  Json change{{"textDocument", {{"uri", uri}, {"version", version}}}, {"edits", std::move(list)}};
  return {{"documentChanges", Json::array({std::move(change)})}};
}

Json View::diagnostics() const {
  std::vector<const diagnostics::Problem *> shown;
  shown.reserve(problems.size());
  for (const diagnostics::Problem &problem : problems)
    shown.push_back(&problem);
  if (shown.size() > kMostPublished)
    std::ranges::stable_sort(shown, {}, &diagnostics::Problem::severity);
  size_t serious =
      llvm::count_if(problems, [](const auto &each) { return each.severity != Severity::Hint; });
  diagnostics::Problem rest;
  if (serious > kMostPublished || lacksProblems) {
    shown.resize(std::min(shown.size(), kMostPublished - 1));
    rest = {{Code::LimitExceeded, shown.empty() ? Range() : shown.back()->range,
             say(lacksProblems ? "" : say(serious - shown.size(), " "),
                 "more diagnostics are not shown")},
            Severity::Information};
    shown.push_back(&rest);
  }
  shown.resize(std::min(shown.size(), kMostPublished));
  Json list = Json::array();
  for (const diagnostics::Problem *problem : shown)
    list.push_back(toLsp(*problem));
  return {{"uri", uri}, {"version", version}, {"diagnostics", std::move(list)}};
}

} // namespace alsp::server
