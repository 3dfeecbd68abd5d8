#include "ide/query/SymbolTables.h"

#include "ir/OpDefinition.h"
#include "ir/Spelling.h"

namespace alsp::ide {

using namespace ir;
using document::LocatedOp;
using document::LocatedRegion;

namespace {

/// How sure it is that a statement defines its symbol.
enum class Claim : uint8_t { None, Possible, Likely, Certain };

StringRef lastWordOf(const Operation &op) {
  StringRef name = op.name.text();
  return name.substr(name.rfind('.') + 1);
}

bool mayBeTable(const Operation &owner) {
  return owner.has(trait::kSymbolTable) == Proof::Yes ||
         (!owner.definition && lastWordOf(owner) != "func" &&
          (owner.symbol || lastWordOf(owner) == "module"));
}

Claim claimOf(const Operation &owner, const Operation &op) {
  if (!op.symbol)
    return Claim::None;
  if (op.form != Form::Opaque || op.has(trait::kSymbol) == Proof::Yes)
    return Claim::Certain;
  if (!op.results.empty() || !mayBeTable(owner))
    return Claim::None;
  if (!op.regions.empty() || llvm::is_contained({"func", "global", "module"}, lastWordOf(op)))
    return Claim::Likely;
  return owner.has(trait::kSymbolTable) == Proof::Yes ? Claim::Possible : Claim::None;
}

} // namespace

bool definesSymbol(const Operation &owner, const Operation &op) {
  return claimOf(owner, op) != Claim::None;
}

Range symbolRangeOf(const text::Text &text, const LocatedOp &statement) {
  const NamedAttribute *written = statement.op->findAttribute("sym_name");
  if (written && !written->range.empty())
    return statement.inDocument(written->range);
  for (const Token &token : ownTokens(text, statement))
    if (token.is(TokenKind::Symbol))
      return token.documentRange();
  return statement.nameRange();
}

bool isCallable(const Operation &op) {
  return lastWordOf(op) == "func" || op.attribute("function_type") ||
         (!op.definition && !op.regions.empty() && lastWordOf(op) != "module" &&
          lastWordOf(op) != "global");
}

SmallVector<LocatedRegion> symbolTablesAround(const document::Scope &scope) {
  SmallVector<LocatedRegion> tables;
  for (uint32_t depth = scope.depth(); depth > 0; --depth) {
    const Operation &owner = *scope.at(depth).owner;
    if (mayBeTable(owner))
      tables.push_back(scope.at(depth).body());
    if (owner.has(trait::kSymbolTable) == Proof::Yes)
      break;
  }
  return tables;
}

std::optional<Symbol> findSymbol(const text::Text &text, const LocatedRegion &table, Name name) {
  LocatedOp best;
  Claim strongest = Claim::None;
  table.forEachWithSymbol(name, [&](const LocatedOp &each) {
    if (Claim claim = claimOf(*table.owner, *each.op); claim > strongest) {
      strongest = claim;
      best = each;
    }
  });
  return best.op ? std::optional(Symbol{best, symbolRangeOf(text, best), table}) : std::nullopt;
}

std::string symbolNameOf(const Token &token) {
  StringRef name = token.text;
  name.consume_front("@");
  return say("@", name.starts_with("\"") ? syntax::unescape(name) : name.str());
}

std::string spellSymbol(Name name) {
  std::string spelling;
  Speller(spelling).writeSymbol(name.text().drop_front());
  return spelling;
}

} // namespace alsp::ide
