#include "protocol/Lsp.h"

#include "llvm/ADT/StringExtras.h"

#include <nlohmann/json.hpp>

namespace alsp::protocol {
namespace {

uint32_t coordinate(const Json &number) {
  if (!number.is_number_unsigned())
    throw RpcError(ErrorCode::InvalidParams, "a line or character is no whole number of 0 or more");
  return std::min<uint64_t>(number.get<uint64_t>(), UINT32_MAX);
}

} // namespace

void from_json(const Json &json, Position &position) {
  position = {coordinate(json.at("line")), coordinate(json.at("character"))};
}

void from_json(const Json &json, Range &range) { range = {json.at("start"), json.at("end")}; }

// A list in braces would build each member as an array first, at three times the cost.
void to_json(Json &json, const Position &position) {
  json["line"] = position.line;
  json["character"] = position.character;
}

void to_json(Json &json, const Range &range) {
  json["start"] = range.start;
  json["end"] = range.end;
}

ClientCapabilities::ClientCapabilities(const Json &initializeParams) {
  // A capability is a flag that is set, or an entry in a list.
  auto has = [&](const std::string &path, const Json &wanted) {
    Json::json_pointer pointer("/capabilities/" + path);
    if (!initializeParams.contains(pointer))
      return false;
    const Json &value = initializeParams.at(pointer);
    return std::find(value.begin(), value.end(), wanted) != value.end();
  };
  prefersUtf8 = has("general/positionEncodings", "utf-8");
  showsMarkdown = has("textDocument/hover/contentFormat", "markdown");
  resolvesActionEdits = has("textDocument/codeAction/resolveSupport/properties", "edit");
  showsDisabledActions = has("textDocument/codeAction/disabledSupport", true);
  takesVersionedEdits = has("workspace/workspaceEdit/documentChanges", true);
  watchesFiles = has("workspace/didChangeWatchedFiles/dynamicRegistration", true);
  searchesSymbols = initializeParams.contains("/capabilities/workspace/symbol"_json_pointer);
  nestsSymbols = has("textDocument/documentSymbol/hierarchicalDocumentSymbolSupport", true);
  preparesRename = has("textDocument/rename/prepareSupport", true);
  expandsSnippets = has("textDocument/completion/completionItem/snippetSupport", true);
  completesWithMarkdown =
      has("textDocument/completion/completionItem/documentationFormat", "markdown");
  takesLabelOffsets =
      has("textDocument/signatureHelp/signatureInformation/parameterInformation/labelOffsetSupport",
          true);
  coloursLabels = has("textDocument/semanticTokens/tokenTypes", "label");
  fadesUnusedCode = has("textDocument/publishDiagnostics/tagSupport/valueSet", kUnnecessaryTag) ||
                    has("textDocument/diagnostic/tagSupport/valueSet", kUnnecessaryTag);
  refreshesInlayHints = has("workspace/inlayHint/refreshSupport", true);
  refreshesCodeLenses = has("workspace/codeLens/refreshSupport", true);
  showsLowering = has("experimental/showLowering", true);
  runsTests = has("experimental/runTests", true);
  debugs = has("experimental/debugging", true);
  previewsTransforms = has("experimental/transforms", true);
  if (auto limit = "/capabilities/textDocument/foldingRange/rangeLimit"_json_pointer;
      initializeParams.contains(limit) && initializeParams.at(limit).is_number_unsigned())
    mostFolds = initializeParams.at(limit);
}

std::optional<std::string> pathOfUri(std::string_view uri) {
  llvm::StringRef rest = uri;
  if (!rest.consume_front("file:"))
    return std::nullopt;
  if (rest.consume_front("//"))
    rest = rest.drop_until([](char c) { return c == '/'; });
  std::string path;
  for (size_t i = 0; i < rest.size(); ++i) {
    uint8_t byte = rest[i];
    if (byte == '%' && i + 2 < rest.size() &&
        llvm::tryGetHexFromNibbles(rest[i + 1], rest[i + 2], byte))
      i += 2;
    path += static_cast<char>(byte);
  }
  return path;
}

std::string encodePath(std::string_view path) {
  std::string encoded;
  for (char c : path) {
    if (llvm::isAlnum(c) || llvm::StringRef("-._~/").contains(c))
      encoded += c;
    else
      encoded += "%" + llvm::toHex(llvm::StringRef(&c, 1));
  }
  return encoded;
}

std::string escapeMarkdown(std::string_view text) {
  std::string escaped;
  for (size_t i = 0; i < text.size(); ++i) {
    char c = text[i];
    // Within a word an underscore means nothing, and some editors would show the backslash.
    bool isInWord =
        i > 0 && i + 1 < text.size() && llvm::isAlnum(text[i - 1]) && llvm::isAlnum(text[i + 1]);
    if (llvm::StringRef("\\`*[]<>&~|$").contains(c) || (c == '_' && !isInWord) ||
        (i == 0 && llvm::StringRef("#+-=").contains(c)))
      escaped += '\\';
    escaped += c == '\n' || c == '\r' ? ' ' : c;
  }
  return escaped;
}

std::string fenceMarkdown(std::string_view code, std::string_view language) {
  std::string fence = "```";
  while (code.find(fence) != std::string_view::npos)
    fence += fence;
  return fence + std::string(language) + "\n" + std::string(code) + "\n" + fence;
}

std::string escapeSnippet(std::string_view text, bool isInField) {
  std::string escaped;
  for (char c : text) {
    if (c == '$' || c == '\\' || (c == '}' && isInField))
      escaped += '\\';
    escaped += c;
  }
  return escaped;
}

} // namespace alsp::protocol
