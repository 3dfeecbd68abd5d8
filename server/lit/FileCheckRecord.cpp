#include "server/lit/FileCheckRecord.h"

#include "ir/Wording.h"
#include "server/lit/Bash.h"

#include <nlohmann/json.hpp>

#include <filesystem>

namespace alsp::server {

using ir::say;

namespace {

std::string recordFolder(const std::string &scratch, size_t number) {
  return say(scratch, "/filecheck-", number);
}

void writeRecordPart(const std::string &path, const nlohmann::json &json) {
  std::vector<uint8_t> bytes = nlohmann::json::to_cbor(json);
  writeScratchFile(path, {reinterpret_cast<const char *>(bytes.data()), bytes.size()});
}

/// Returns null if the file is missing or was cut short.
nlohmann::json readRecordPart(const std::string &path) {
  nlohmann::json json = nlohmann::json::from_cbor(readScratchFile(path).value_or(""),
                                                  /*strict=*/true, /*allow_exceptions=*/false);
  return json.is_discarded() ? nlohmann::json() : json;
}

nlohmann::json packOptional(std::optional<uint32_t> number) {
  return number ? nlohmann::json(*number) : nlohmann::json();
}

lit::MatchResult unpackResult(const nlohmann::json &json, Offset inputSize) {
  auto rangeOf = [&](const nlohmann::json &entry) {
    Offset end = std::min(entry.at("end").get<Offset>(), inputSize);
    return Range{std::min(entry.at("begin").get<Offset>(), end), end};
  };
  auto optional = [](const nlohmann::json &number) {
    return number.is_null() ? std::nullopt : std::optional(number.get<uint32_t>());
  };
  lit::MatchResult result{.passed = json.at("passed")};
  for (const nlohmann::json &entry : json.at("matches")) {
    lit::Match &match = result.matches.emplace_back(lit::Match{entry.at("line"), rangeOf(entry)});
    for (const nlohmann::json &capture : entry.at("captures"))
      match.captures.push_back({capture.at("name"), rangeOf(capture)});
  }
  for (const nlohmann::json &entry : json.at("mismatches"))
    result.mismatches.push_back({entry.at("kind"), optional(entry.at("line")), rangeOf(entry),
                                 optional(entry.at("nearest")), entry.at("reason")});
  return result;
}

} // namespace

std::string startRecord(const std::string &scratch, const FileCheckRecord &record) {
  size_t number = 0;
  while (!std::filesystem::create_directory(recordFolder(scratch, number)))
    ++number;
  std::string folder = recordFolder(scratch, number);
  writeScratchFile(folder + "/input", record.input);
  writeRecordPart(folder + "/call", {{"step", record.step},
                                     {"isNegated", record.isNegated},
                                     {"readsTest", record.readsTest},
                                     {"arguments", record.arguments}});
  return folder;
}

void finishRecord(const std::string &folder, const lit::MatchResult &result) {
  auto entryFor = [](Range range) {
    return nlohmann::json{{"begin", range.begin}, {"end", range.end}};
  };
  nlohmann::json json{{"passed", result.passed}, {"matches", nullptr}, {"mismatches", nullptr}};
  for (const lit::Match &match : result.matches) {
    nlohmann::json &entry = json["matches"].emplace_back(entryFor(match.range));
    entry["line"] = match.line;
    nlohmann::json &captures = entry["captures"];
    for (const lit::Capture &capture : match.captures)
      captures.emplace_back(entryFor(capture.range))["name"] = capture.name;
  }
  for (const lit::Mismatch &mismatch : result.mismatches)
    json["mismatches"]
        .emplace_back(entryFor(mismatch.range))
        .update({{"kind", mismatch.kind},
                 {"line", packOptional(mismatch.line)},
                 {"nearest", packOptional(mismatch.nearest)},
                 {"reason", mismatch.reason}});
  writeRecordPart(folder + "/result", json);
}

std::string errorsFileOf(const std::string &folder) { return folder + "/errors"; }

std::vector<FileCheckRecord> readRecords(const std::string &scratch) {
  constexpr size_t kMostErrors = size_t{64} << 10;
  std::vector<FileCheckRecord> records;
  while (true) {
    std::string folder = recordFolder(scratch, records.size());
    nlohmann::json call = readRecordPart(folder + "/call");
    if (call.is_null())
      return records;
    FileCheckRecord &record = records.emplace_back(FileCheckRecord{
        call.at("step"), call.at("isNegated"), call.at("readsTest"), call.at("arguments")});
    record.input = readScratchFile(folder + "/input").value_or("");
    record.errors = readScratchFile(errorsFileOf(folder), kMostErrors).value_or("");
    if (nlohmann::json result = readRecordPart(folder + "/result"); !result.is_null())
      record.result = unpackResult(result, record.input.size());
  }
}

} // namespace alsp::server
