#include "ide/navigation/Calls.h"
#include "ide/navigation/Folding.h"
#include "ide/navigation/Selection.h"
#include "server/lsp/Handlers.h"

#include <nlohmann/json.hpp>

namespace alsp::server {

using ide::OutlineItem;

namespace {

Json toLsp(const View &view, const OutlineItem &item) {
  Json json;
  json["name"] = item.name;
  if (!item.detail.empty())
    json["detail"] = item.detail;
  json["kind"] = symbolKindOf(item.kind);
  json["range"] = view.toLsp(item.range);
  json["selectionRange"] = view.toLsp(item.nameRange);
  return json;
}

Json asTree(const View &view, ArrayRef<OutlineItem> items) {
  Json list = Json::array();
  for (const OutlineItem &item : items)
    if (Json &json = list.emplace_back(toLsp(view, item)); !item.children.empty())
      json["children"] = asTree(view, item.children);
  return list;
}

void addFlat(const View &view, ArrayRef<OutlineItem> items, StringRef container, Json &list) {
  for (const OutlineItem &item : items) {
    Json &json = list.emplace_back();
    json["name"] = item.name;
    json["kind"] = symbolKindOf(item.kind);
    json["location"] = view.locationOf(item.range);
    if (!container.empty())
      json["containerName"] = container;
    addFlat(view, item.children, item.name, list);
  }
}

Json asCallItem(const View &view, const OutlineItem &function) {
  Json item = toLsp(view, function);
  item["uri"] = view.uri;
  return item;
}

/// The nearest function of that name to `offset`.
void findNearest(ArrayRef<OutlineItem> items, StringRef name, Offset offset,
                 std::optional<Offset> &nearest) {
  auto distance = [&](Offset other) { return std::max(other, offset) - std::min(other, offset); };
  for (const OutlineItem &item : items) {
    if (item.name == name && (!nearest || distance(item.nameRange.begin) < distance(*nearest)))
      nearest = item.nameRange.begin;
    findNearest(item.children, name, offset, nearest);
  }
}

/// The editor keeps an item while the user edits, so the function may have moved.
std::optional<Offset> findItem(const View &view, const Json &item) {
  Offset offset = view.rangeOf(item.at("selectionRange")).begin;
  std::string name = item.at("name");
  if (std::optional<OutlineItem> there = ide::functionAt(view.snapshot, offset);
      there && there->name == name)
    return there->nameRange.begin;
  std::optional<Offset> nearest;
  findNearest(ide::outline(view.snapshot, ide::OutlineDepth::Definitions), name, offset, nearest);
  return nearest;
}

Json callsOf(const View &view, const Json &params, const char *end,
             std::vector<ide::Calls> (*find)(const document::Snapshot &, Offset)) {
  Json list = Json::array();
  std::optional<Offset> function = findItem(view, params.at("item"));
  if (!function)
    return list;
  for (const ide::Calls &calls : find(view.snapshot, *function)) {
    Json &json = list.emplace_back();
    json[end] = asCallItem(view, calls.function);
    for (Range place : calls.places)
      json["fromRanges"].push_back(view.toLsp(place));
  }
  return list;
}

} // namespace

int symbolKindOf(OutlineItem::Kind kind) {
  // Namespace, module, function, variable, constant, class and array: all that any client shows.
  constexpr std::array kKinds{3, 2, 12, 13, 14, 5, 18};
  return kKinds[static_cast<size_t>(kind)];
}

Json documentSymbols(const View &view, const Json &) {
  std::vector<OutlineItem> items = ide::outline(view.snapshot);
  if (view.client.nestsSymbols)
    return asTree(view, items);
  Json list = Json::array();
  addFlat(view, items, "", list);
  return list;
}

Json foldingRanges(const View &view, const Json &) {
  constexpr std::array kKinds{"", "comment", "imports", "region"};
  Json list = Json::array();
  for (const ide::Fold &fold : ide::folds(view.snapshot, view.client.mostFolds)) {
    Json &json = list.emplace_back();
    json["startLine"] = fold.firstLine;
    json["endLine"] = fold.lastLine;
    if (fold.kind != ide::Fold::Kind::Code)
      json["kind"] = kKinds[static_cast<size_t>(fold.kind)];
  }
  return list;
}

Json selectionRanges(const View &view, const Json &params) {
  Json list = Json::array();
  for (protocol::Position position :
       params.at("positions").get<std::vector<protocol::Position>>()) {
    Offset offset = view.offsetOf(position);
    std::vector<Range> ranges = ide::selectionsAt(view.snapshot, offset);
    if (ranges.empty())
      ranges.push_back(Range::at(offset));
    Json *link = &list.emplace_back();
    for (const Range &range : ranges) {
      link = &range == ranges.data() ? link : &(*link)["parent"];
      (*link)["range"] = view.toLsp(range);
    }
  }
  return list;
}

Json prepareCallHierarchy(const View &view, const Json &params) {
  std::optional<OutlineItem> function =
      ide::functionAt(view.snapshot, view.offsetOf(params.at("position")));
  return function ? Json::array({asCallItem(view, *function)}) : Json();
}

Json incomingCalls(const View &view, const Json &params) {
  return callsOf(view, params, "from", ide::incomingCalls);
}

Json outgoingCalls(const View &view, const Json &params) {
  return callsOf(view, params, "to", ide::outgoingCalls);
}

} // namespace alsp::server
