#include "syntax/Run.h"

#include "llvm/ADT/DenseSet.h"

namespace alsp::syntax {

using namespace ir;

namespace {

/// Most regions have no more, so their list need not grow.
constexpr size_t kUsualStatements = 8;

void addEffects(const Operation &op, Piece &piece) {
  constexpr Traits kHarmless = trait::kPure | trait::kSometimesPure | trait::kTerminator;
  if (!op.isModelled())
    return;
  piece.hasEffect |= op.has(kHarmless) == Proof::No;
  piece.hasSideEffect |= op.has(kHarmless | trait::kMayTrap) == Proof::No;
  for (const Region &region : op.regions) {
    piece.hasEffect |= region.hasEffect;
    piece.hasSideEffect |= region.hasSideEffect;
  }
}

void keep(SmallVectorImpl<std::shared_ptr<Arena>> &kept, const std::shared_ptr<Arena> &arena) {
  if (!llvm::is_contained(ArrayRef(kept).take_back(2), arena))
    kept.push_back(arena);
}

/// A later read finds either the same, or a definition that the piece made itself.
void keepFirstReads(std::vector<AliasBinding> &reads) {
  llvm::SmallDenseSet<Name, 16> seen;
  llvm::erase_if(reads, [&](const AliasBinding &read) { return !seen.insert(read.name).second; });
  reads.shrink_to_fit();
}

} // namespace

void Run::add(Statement &&statement, const Token &next, Offset reach) {
  const Operation &op = *statement.op;
  // A large statement stands alone, so that no edit beside it has it parsed again. So does one that
  // is parsed again after every edit, to spare its neighbours.
  bool standsAlone = !statement.record.splitRegions.empty() ||
                     op.range.size() >= parseState.pieceSize || !statement.record.isReusable;
  if (standsAlone) {
    keep(statement.arenas, parseState.arena);
    flush();
  } else {
    keep(pending.arenas, parseState.arena);
  }
  if (pending.statements.empty()) {
    pending.range.begin = statement.first.offset;
    pending.firstMargin = marginOf(statement.first);
    pendingAliasState = statement.aliasState;
    pending.statements.reserve(kUsualStatements);
  }
  if (!statement.record.splitRegions.empty())
    pending.aliasTable = std::move(statement.aliasTable);
  pending.statements.push_back(statement.op);
  pending.absorb(std::move(statement.record));
  for (const std::shared_ptr<Arena> &arena : statement.arenas)
    keep(pending.arenas, arena);

  pending.range.end = next.offset;
  pending.reach = reach;
  nextAliasState = statement.nextAliasState;
  pending.nextMargin = marginOf(next);
  pending.suspects.append(statement.suspects);
  addEffects(op, pending);
  pending.hasTerminator |= op.has(trait::kTerminator) == Proof::Yes;
  if (op.form == Form::Label)
    ++pending.labelCount;
  else if (statement.first.startsLine)
    pending.leastIndent = std::min(pending.leastIndent, statement.first.indent);

  allSuspects.append(statement.suspects);
  lastEnd = pending.lastEnd = op.range.end;
  if (standsAlone ||
      pending.range.size() >= (slots.empty() ? parseState.firstPieceSize : parseState.pieceSize))
    flush();
}

void Run::add(Slot reused) {
  flush();
  allSuspects.append(reused.piece->suspects, reused.shift());
  lastEnd = reused.piece->lastEnd + reused.shift();
  slots.push_back(std::move(reused));
}

const Operation *Run::last() const {
  if (!pending.statements.empty())
    return pending.statements.back();
  return slots.empty() ? nullptr : slots.back().piece->statements.back();
}

bool Run::suits(const Piece &piece) const {
  // At the top level of a dump, a statement may start the final output.
  if (isInDump && piece.setting.isTopLevel != setting.isTopLevel)
    return false;
  return piece.isInDump == isInDump && (!piece.readsSetting || piece.setting == setting);
}

void Run::flush() {
  if (pending.statements.empty())
    return;
  pending.setting = setting;
  pending.isInDump = isInDump;
  keepFirstReads(pending.aliasReads);
  pending.statements.shrink_to_fit();
  Offset start = pending.range.begin;
  slots.push_back({std::make_shared<Piece>(std::exchange(pending, {})), start, pendingAliasState,
                   nextAliasState});
  // A piece keeps the whole arena alive, so that must not grow much larger than a piece.
  constexpr size_t kArenaBytesPerPieceByte = 32;
  if (parseState.arena->getBytesAllocated() >= kArenaBytesPerPieceByte * parseState.pieceSize) {
    parseState.arena = std::make_shared<Arena>();
    parseState.recentAttributes = {};
  }
  ++parseState.pieceCount;
}

std::vector<Slot> Run::takeSlots() {
  flush();
  return std::move(slots);
}

void Run::finish(Region &region, uint32_t index, Statement &owner, bool inheritsSetting) {
  ParseRecord inner;
  auto summarise = [&](const Piece &piece) {
    region.first = region.first ? region.first : piece.statements.front();
    region.last = piece.statements.back();
    region.blockCount = std::max(region.blockCount, 1U) + piece.labelCount;
    region.hasEffect |= piece.hasEffect;
    region.hasSideEffect |= piece.hasSideEffect;
    region.hasTerminator |= piece.hasTerminator;
    inner.height = std::max(inner.height, piece.height);
    inner.readsSetting |= piece.readsSetting;
    inner.isReusable &= piece.isReusable;
  };
  region.isSplit = !slots.empty();
  if (region.isSplit) {
    for (const Slot &slot : inner.splitRegions.emplace_back(SplitRegion{index, takeSlots()}).slots)
      summarise(*slot.piece);
  } else if (!pending.statements.empty()) {
    summarise(pending);
    region.statements = copyInto<Operation *>(*parseState.arena, pending.statements);
    inner.absorb(std::move(pending));
  }
  for (const std::shared_ptr<Arena> &arena : pending.arenas)
    keep(owner.arenas, arena);
  ++inner.height;
  inner.readsSetting &= inheritsSetting;
  owner.record.absorb(std::move(inner));
}

} // namespace alsp::syntax
