#include "document/Scope.h"

namespace alsp::document {

using namespace ir;

namespace {

RunView viewOf(const Frame &frame, const CheckedSlot &slot, const ValueFacts *facts) {
  // Another thread may be checking the piece.
  const CheckedPiece *checked = frame.awaitSlot ? nullptr : slot.checked.get();
  return {slot.piece->statements,        slot.outline.get(), facts,
          frame.ownerShift + slot.shift, slot.firstBlock,    checked};
}

/// A symbol or a label has no facts, so a call of an earlier function waits for nothing.
const ValueFacts *factsOf(const Frame &frame, const CheckedSlot &slot, const Entry &entry) {
  if (!entry.isValue())
    return nullptr;
  if (frame.awaitSlot)
    frame.awaitSlot(&slot - frame.split->slots.data());
  return slot.checked->facts.data();
}

bool mayDefineValue(const Frame &frame, Name name) {
  return frame.run.outline->mayDefine(name) || frame.head->arguments.mayDefine(name) ||
         (frame.split && frame.split->index.mayDefineValue(name));
}

/// An opaque or broken operation has one value for a whole pack.
ArrayRef<Value> packAt(ArrayRef<Value> values, uint32_t first) {
  size_t size = 1;
  if (first + 1 < values.size() && values[first + 1].number != 0)
    size = values[first].packSize;
  return values.slice(first, size);
}

} // namespace

LocalRange Definition::localDefinedName() const {
  if (!values.empty())
    return values.front().range;
  return op->symbol ? op->rangeOf("sym_name") : op->nameRange;
}

void Scope::push(Frame frame) {
  if (frame.owner) {
    uint32_t own = frames.size();
    const Frame &outer = top();
    frame.ownerPiece = outer.run.piece;
    Proof isScope = frame.owner->has(trait::kAffineScope);
    frame.scopeDepth = isScope == Proof::Yes ? own : outer.scopeDepth;
    frame.possibleScopeDepth = isScope != Proof::No ? own : outer.possibleScopeDepth;
    frame.isolatedDepth =
        frame.owner->has(trait::kIsolatedFromAbove) == Proof::Yes ? own : outer.isolatedDepth;
    frame.looseDepth = frame.owner->hasLooseNames() ? own : outer.looseDepth;
  }
  frames.push_back(frame);
}

void Scope::enterSlot(uint32_t slot, const ValueFacts *facts) {
  Frame &frame = top();
  frame.run = viewOf(frame, frame.split->slots[slot], facts);
  frame.slot = slot;
  frame.statement = 0;
  frame.block = frame.run.firstBlock;
}

void Scope::noteImport(uint32_t depth, Name name) {
  if (reader.imports && depth <= reader.depth)
    reader.imports->insert(name);
}

void Scope::describe(Definition &found, uint32_t depth, const RunView &run, const Entry &entry,
                     bool isForward) const {
  static_cast<LocatedOp &>(found) = run.locate(*run.statements[entry.statement]);
  found.depth = depth;
  found.block = run.firstBlock + entry.block;
  found.isForward = isForward;
  // A deeper region lies wholly within the reader's piece, even if it has pieces of its own.
  found.isInCurrentPiece =
      depth > reader.depth || (depth == reader.depth && &run == &frames[depth].run);
  if (entry.isValue()) {
    found.values = packAt(found.op->results, entry.result);
    found.facts = isForward ? nullptr : run.facts + entry.value;
  }
}

void Scope::earlierIn(Definition &found, uint32_t depth, Name name, uint32_t result) {
  const Frame &frame = frames[depth];
  if (const Entry *entry = frame.run.outline->lastBefore(name, {frame.statement, result})) {
    describe(found, depth, frame.run, *entry, /*isForward=*/false);
  } else if (const CheckedSlot *slot =
                 frame.split ? frame.split->index.before(frame.split->slots, frame.slot, name)
                             : nullptr) {
    const Entry &last = *slot->outline->lastBefore(name, kRunEnd);
    describe(found, depth, viewOf(frame, *slot, factsOf(frame, *slot, last)), last,
             /*isForward=*/false);
  } else if (const Entry *argument = frame.head->arguments.lastBefore(name, kRunEnd)) {
    static_cast<LocatedOp &>(found) = frame.locatedOwner();
    found.values = frame.region->arguments[argument->result];
    found.facts = &frame.head->argumentFacts[argument->result];
    found.depth = depth;
    found.isInCurrentPiece = depth > reader.depth;
  }
}

void Scope::laterIn(Definition &found, uint32_t depth, Name name) {
  const Frame &frame = frames[depth];
  if (const Entry *entry = frame.run.outline->firstFrom(name, {frame.statement, 0}))
    describe(found, depth, frame.run, *entry, /*isForward=*/true);
  else if (const CheckedSlot *slot =
               frame.split ? frame.split->index.after(frame.split->slots, frame.slot, name)
                           : nullptr)
    describe(found, depth, viewOf(frame, *slot, nullptr),
             *slot->outline->firstFrom(name, kRunStart), /*isForward=*/true);
}

Definition Scope::findEarlierSibling(Name name) {
  noteImport(depth(), name);
  Definition found;
  earlierIn(found, depth(), name, 0);
  return found;
}

Definition Scope::findIn(uint32_t depth, Name name) {
  noteImport(depth, name);
  Definition found;
  earlierIn(found, depth, name, 0);
  if (!found)
    laterIn(found, depth, name);
  return found;
}

Definition Scope::earlierFrom(uint32_t depth, Name name, uint32_t result) {
  Definition found;
  for (uint32_t at = depth; at > 0 && !found; --at)
    if (mayDefineValue(frames[at], name))
      earlierIn(found, at, name, at == depth ? result : 0);
  if (!found.isInCurrentPiece)
    noteImport(0, name);
  return found;
}

Definition Scope::findEarlier(Name name, uint32_t result) {
  return earlierFrom(depth(), name, result);
}

Definition Scope::findValue(Name name) {
  Definition found = findEarlier(name);
  // A name in an opaque header that is defined already is most likely a use.
  while (found && found.values[0].isTentative) {
    Definition outer = earlierFrom(found.depth - 1, name, 0);
    // An isolated operation that is no symbol may pass its operands in under their own names.
    uint32_t header = frames[found.depth].owner->symbol ? found.depth : found.depth - 1;
    if (!outer || outer.depth < frames[header].isolatedDepth)
      break;
    found = outer;
    found.mayBeShadowed = true;
  }
  for (uint32_t at = depth(); at > 0 && !found; --at)
    laterIn(found, at, name);
  return found;
}

const Frame &Scope::symbolTable() const {
  return *llvm::find_if(llvm::reverse(frames), [](const Frame &frame) {
    return frame.owner->has(trait::kSymbolTable) == Proof::Yes;
  });
}

Definition Scope::findSymbol(Name name) {
  // The list of sections is in no symbol table.
  if (depth() == 0)
    return {};
  const Frame *table = &symbolTable();
  for (uint32_t at = depth();; --at) {
    // An operation that we don't model may be a symbol table too.
    if (&frames[at] != table && frames[at].owner->definition)
      continue;
    Definition found = findIn(at, name);
    if (found || &frames[at] == table)
      return found;
  }
}

Definition Scope::find(Name name) {
  switch (name.text().front()) {
  case '%':
    return findValue(name);
  case '^':
    return findLabel(name);
  case '@':
    return findSymbol(name);
  default:
    return findAlias(name);
  }
}

} // namespace alsp::document
