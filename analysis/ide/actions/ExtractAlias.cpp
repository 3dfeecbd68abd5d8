// Gives a name to a map or a set that is written out.
//
// Before: affine.apply $0affine_map<(d0) -> (d0 + 1)>(%i)
// After:  #map = affine_map<(d0) -> (d0 + 1)>
//         ...
//         affine.apply #map(%i)

#include "ide/actions/ActionContext.h"
#include "ide/actions/KeepComments.h"

namespace alsp::ide {
namespace {

/// The comments above a top-level operation belong to it, so an alias goes above them.
Offset placeForAlias(const text::Text &text, Offset operationStart) {
  constexpr Offset kMostRead = 200;
  auto isComment = [&](uint32_t line) {
    Offset begin = startOfLine(text, line);
    std::string start = text.slice({begin, std::min(text.lineRange(line).end, begin + kMostRead)});
    return StringRef(start).ltrim().starts_with("//") && !StringRef(start).contains("// -----") &&
           !StringRef(start).contains("IR Dump");
  };
  uint32_t line = text.lineOf(operationStart);
  if (operationStart != startOfLine(text, line))
    return operationStart;
  while (line > 0 && isComment(line - 1))
    --line;
  return startOfLine(text, line);
}

} // namespace

void actions::extractAlias(const ActionContext &context) {
  const std::optional<MapSite> &map = context.map;
  // A tool that lacks the dialect compares the text of its types, so one alone cannot be respelled.
  if (!map || map->definition || map->holder == MapSite::Holder::Dialect ||
      context.sites.back().op->form == ir::Form::Alias)
    return;
  const document::Snapshot &snapshot = context.snapshot;
  const text::Text &text = snapshot.text();
  std::string stem = map->value.is(ir::AttributeKind::AffineMap) ? "#map" : "#set";
  std::string name = stem;
  // The steps grow, so that a file with thousands of aliases needs few tries.
  for (size_t number = 1; aliasAt(snapshot, map->range.begin, snapshot.context().name(name));
       number += 1 + (number / 16))
    name = ir::say(stem, number);
  Offset place = placeForAlias(text, context.sites[1].range().begin);
  context.offerEdits(
      ir::say("Extract as ", name),
      {{Range::at(place), ir::say(name, " = ", text.slice(map->range), text.lineEnding())},
       {map->range, name}});
}

} // namespace alsp::ide
