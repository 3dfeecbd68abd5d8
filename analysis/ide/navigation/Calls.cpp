#include "ide/navigation/Calls.h"

#include "ide/navigation/Navigation.h"

namespace alsp::ide {

using document::LocatedOp;

namespace {

bool namesFunction(const Mention &mention) {
  return mention.kind == NameKind::Symbol && mention.target &&
         isCallable(*mention.target->statement.op);
}

std::optional<Mention> functionNameAt(const document::Snapshot &snapshot, Offset offset) {
  std::optional<Mention> mention = mentionAt(snapshot, offset);
  return mention && namesFunction(*mention) ? mention : std::nullopt;
}

/// The innermost statement around `offset` that defines a symbol.
std::optional<LocatedOp> definitionAround(const document::Snapshot &snapshot, Offset offset) {
  std::vector<LocatedOp> path = pathTo(snapshot, offset);
  for (size_t i = path.size(); i-- > 1;)
    if (definesSymbol(*path[i - 1].op, *path[i].op))
      return path[i];
  return std::nullopt;
}

/// Groups calls by the function at their other end, in the order of first appearance.
class CallList {
public:
  explicit CallList(const text::Text &text) : text(text) {}

  void add(const LocatedOp &function, Range place) {
    auto [entry, isNew] = positions.try_emplace(function.op, all.size());
    if (isNew)
      all.push_back({describeSymbol(text, function)});
    all[entry->second].places.push_back(place);
  }

  std::vector<Calls> all;

private:
  const text::Text &text;
  llvm::DenseMap<const ir::Operation *, size_t> positions;
};

} // namespace

std::optional<OutlineItem> functionAt(const document::Snapshot &snapshot, Offset offset) {
  if (std::optional<Mention> name = functionNameAt(snapshot, offset))
    return describeSymbol(snapshot.text(), name->target->statement);
  std::optional<LocatedOp> around = definitionAround(snapshot, offset);
  if (around && isCallable(*around->op) && around->ownSpans()[0].contains(offset))
    return describeSymbol(snapshot.text(), *around);
  return std::nullopt;
}

std::vector<Calls> incomingCalls(const document::Snapshot &snapshot, Offset function) {
  CallList calls(snapshot.text());
  if (std::optional<Mention> name = functionNameAt(snapshot, function))
    for (const Mention &use : mentionsOf(snapshot, *name))
      if (std::optional<LocatedOp> caller = definitionAround(snapshot, use.range.begin);
          caller && !use.isDefinition())
        calls.add(*caller, use.range);
  return std::move(calls.all);
}

std::vector<Calls> outgoingCalls(const document::Snapshot &snapshot, Offset function) {
  std::optional<Mention> name = functionNameAt(snapshot, function);
  if (!name)
    return {};
  CallList calls(snapshot.text());
  MentionReader reader(snapshot);
  inspectHits(snapshot, findAll(snapshot.text(), name->target->statement.range(), "@"),
              [&](const document::Visit &visit) {
                for (const Mention &use : reader.read(visit))
                  if (namesFunction(use) && !use.isDefinition())
                    calls.add(use.target->statement, use.range);
                return true;
              });
  return std::move(calls.all);
}

} // namespace alsp::ide
