#include "ide/navigation/Navigation.h"

#include "ide/lit/CheckVariables.h"

namespace alsp::ide {

using namespace ir;

namespace {

std::vector<Reference> referencesOf(const document::Snapshot &snapshot, const Mention &mention) {
  std::vector<Reference> references;
  for (const Mention &each : mentionsOf(snapshot, mention))
    if (each.isDefinition() || !mention.number || each.number.value_or(0) == *mention.number)
      references.push_back({each.whole, each.isDefinition()});
  return references;
}

/// The bounds and the step of one variable, as far as they are written.
SmallVector<LocalRange> controlsOf(const Operation &loop, size_t variable) {
  SmallVector<LocalRange> ranges;
  if (isAffineLoop(loop)) {
    for (PartKind kind : {PartKind::LowerGroup, PartKind::UpperGroup, PartKind::Step})
      ranges.push_back(loop.part(kind, variable));
  } else {
    // A list of `scf.forall` that mixes constants and values does not say whose each value is.
    for (size_t group = 0; group < 3; ++group)
      if (loop.group(group).size() == inductionVariablesOf(loop).size())
        ranges.push_back(loop.group(group)[variable].range);
  }
  llvm::erase_if(ranges, [](LocalRange range) { return range.empty(); });
  return ranges;
}

} // namespace

std::vector<Mention> mentionsOf(const document::Snapshot &snapshot, const Mention &mention) {
  std::vector<Mention> found;
  forEachMention(snapshot, mention.name, mention.extent, [&](const Mention &each) {
    if (each.isSameAs(mention))
      found.push_back(each);
    return true;
  });
  // A generic form defines its symbol by a string, which no search for the name finds.
  if (mention.target && llvm::none_of(found, [](const Mention &m) { return m.isDefinition(); }))
    if (std::optional<Mention> definition = mentionAt(snapshot, mention.target->range.begin))
      found.push_back(*definition);
  std::ranges::sort(found, {}, [](const Mention &each) { return each.range.begin; });
  return found;
}

std::vector<Reference> referencesAt(const document::Snapshot &snapshot, Offset offset) {
  if (checkVariableAt(snapshot.text(), offset))
    return checkVariableReferences(snapshot.text(), offset);
  std::optional<Mention> mention = mentionAt(snapshot, offset);
  return mention ? referencesOf(snapshot, *mention) : std::vector<Reference>();
}

std::vector<Highlight> highlightsAt(const document::Snapshot &snapshot, Offset offset) {
  std::vector<Highlight> highlights;
  std::optional<Mention> mention = mentionAt(snapshot, offset);
  for (auto [range, isDefinition] :
       mention ? referencesOf(snapshot, *mention) : referencesAt(snapshot, offset))
    highlights.push_back(
        {range, isDefinition ? Highlight::Kind::Definition : Highlight::Kind::Use});
  if (mention && mention->role == Role::InductionVariable) {
    const document::LocatedOp &loop = mention->target->statement;
    for (LocalRange range :
         controlsOf(*loop.op, mention->target->value - loop.op->regions[0].arguments.data()))
      highlights.push_back({loop.inDocument(range), Highlight::Kind::Related});
  }
  std::ranges::sort(highlights, {}, [](const Highlight &each) { return each.range.begin; });
  return highlights;
}

} // namespace alsp::ide
