#include "ide/lit/CheckVariables.h"
#include "ide/navigation/Links.h"
#include "ide/navigation/Navigation.h"
#include "ide/navigation/Rename.h"
#include "ide/query/Described.h"
#include "server/dialects/BuiltInFiles.h"
#include "server/lsp/Handlers.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <nlohmann/json.hpp>

namespace alsp::server {

using ir::say;
namespace path = llvm::sys::path;

namespace {

template <typename T>
T orRefuse(llvm::Expected<T> result) {
  if (!result)
    throw protocol::RpcError(protocol::ErrorCode::RequestFailed, toString(result.takeError()));
  return std::move(*result);
}

/// A location is relative to where a compiler ran, which is most likely the document's folder or
/// one above it. Empty if the document has no folder to start from.
std::string pathOfLink(const View &view, StringRef written) {
  std::optional<std::string> document = protocol::pathOfUri(view.uri);
  if (path::is_absolute(written) || !document)
    return path::is_absolute(written) ? written.str() : "";
  auto within = [&](StringRef folder) {
    llvm::SmallString<256> joined(folder);
    path::append(joined, written);
    path::remove_dots(joined, /*remove_dot_dot=*/true);
    return std::string(joined);
  };
  for (StringRef folder = path::parent_path(*document); !folder.empty();
       folder = path::parent_path(folder))
    if (llvm::sys::fs::exists(within(folder)))
      return within(folder);
  return within(path::parent_path(*document));
}

Json linkedLocation(const View &view, Offset offset) {
  std::optional<ide::FileLink> link = ide::fileLinkAt(view.snapshot, offset);
  std::string target = link ? pathOfLink(view, link->path) : "";
  if (!llvm::sys::fs::is_regular_file(target))
    return nullptr;
  protocol::Position start{link->line - 1, link->column - 1};
  return {{"uri", protocol::uriOfPath(target)}, {"range", protocol::Range{start, start}}};
}

Json describedLocation(const View &view, Offset offset) {
  std::optional<ide::Described> described = ide::describedAt(view.snapshot, offset);
  std::string target = described ? pathOnDisk(described->documentation->location.file) : "";
  if (target.empty())
    return nullptr;
  const schema::SourceLocation &location = described->documentation->location;
  protocol::Position start{location.line - 1, location.column - 1};
  return {{"uri", protocol::uriOfPath(target)}, {"range", protocol::Range{start, start}}};
}

} // namespace

Json definition(const View &view, const Json &params) {
  Offset offset = view.offsetOf(params.at("position"));
  if (ide::checkVariableAt(view.snapshot.text(), offset)) {
    Json locations;
    for (Range range : ide::checkVariableDefinitions(view.snapshot.text(), offset))
      locations.push_back(view.locationOf(range));
    return locations;
  }
  std::optional<ide::Mention> mention = ide::mentionAt(view.snapshot, offset);
  if (!mention || !mention->target)
    if (Json described = describedLocation(view, offset); !described.is_null())
      return described;
  if (!mention)
    return linkedLocation(view, offset);
  return mention->target ? view.locationOf(mention->target->range) : Json();
}

Json references(const View &view, const Json &params) {
  bool withDefinition = params.value("/context/includeDeclaration"_json_pointer, true);
  Json locations = Json::array();
  for (auto [range, isDefinition] :
       ide::referencesAt(view.snapshot, view.offsetOf(params.at("position"))))
    if (withDefinition || !isDefinition)
      locations.push_back(view.locationOf(range));
  return locations;
}

Json highlights(const View &view, const Json &params) {
  Json list = Json::array();
  for (auto [range, kind] :
       ide::highlightsAt(view.snapshot, view.offsetOf(params.at("position")))) {
    Json &item = list.emplace_back();
    item["range"] = view.toLsp(range);
    // LSP's kinds are text, read and write.
    item["kind"] = static_cast<int>(kind) + 1;
  }
  return list;
}

Json prepareRename(const View &view, const Json &params) {
  ide::Renameable found =
      orRefuse(ide::prepareRename(view.snapshot, view.offsetOf(params.at("position"))));
  return {{"range", view.toLsp(found.range)}, {"placeholder", found.name}};
}

Json rename(const View &view, const Json &params) {
  return view.toLsp(orRefuse(ide::rename(view.snapshot, view.offsetOf(params.at("position")),
                                         params.at("newName").get<std::string>())));
}

Json documentLinks(const View &view, const Json &) {
  Json links = Json::array();
  llvm::StringMap<std::string> paths;
  for (const ide::FileLink &link :
       ide::fileLinks(view.snapshot, {0, view.snapshot.text().size()})) {
    auto [entry, isNew] = paths.try_emplace(link.path);
    if (isNew)
      entry->second = pathOfLink(view, link.path);
    if (entry->second.empty())
      continue;
    Json &item = links.emplace_back();
    item["range"] = view.toLsp(link.range);
    item["target"] = say(protocol::uriOfPath(entry->second), "#L", link.line, ",", link.column);
  }
  return links;
}

} // namespace alsp::server
