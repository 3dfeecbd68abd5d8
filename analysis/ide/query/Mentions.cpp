#include "ide/query/Mentions.h"

#include "ir/OpDefinition.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

namespace alsp::ide {

using namespace ir;
using document::Definition;
using document::LocatedOp;
using document::LocatedRegion;

namespace {

Role roleOf(const ValueFacts &facts) {
  return facts.isSymbol == Proof::Yes      ? Role::Symbol
         : facts.isDimension == Proof::Yes ? Role::Dimension
                                           : Role::None;
}

Role roleOfArgument(const Operation &owner, const Value &argument) {
  if (owner.isModelled())
    for (const Value &variable : inductionVariablesOf(owner))
      if (&variable == &argument)
        return Role::InductionVariable;
  return argument.type.isIndex() && owner.has(trait::kAffineScope) == Proof::Yes ? Role::Symbol
                                                                                 : Role::None;
}

/// Reads the names of one statement.
class StatementReader {
public:
  StatementReader(const document::Snapshot &snapshot, MentionReader &shared,
                  const document::Visit &visit, Name only)
      : snapshot(snapshot), shared(shared), visit(visit), op(*visit.op), scope(visit.scope),
        statement(visit), bodies(statement.bodies()), only(only),
        tokens(ownTokens(snapshot.text(), statement)) {}

  Mentions run() {
    noteDefinedValues();
    for (const Token &token : tokens) {
      if (token.is(TokenKind::Symbol) || isSymbolString(token))
        readSymbol(token);
      else if (only && token.text != only.text())
        continue;
      else if (token.is(TokenKind::Value))
        readValue(token);
      else if (token.is(TokenKind::Caret))
        readLabel(token);
      else if (isAlias(token))
        readAlias(token);
    }
    if (!only || !StringRef("%^@#!").contains(only.text()[0]))
      readMaps();
    return std::move(mentions);
  }

private:
  struct Defined {
    const Value *value = nullptr;
    /// Null for a result.
    const LocatedRegion *body = nullptr;
  };

  const Token *adjoining(const Token &token) const {
    const Token *next = &token + 1;
    return next != tokens.end() && next->offset == token.end() ? next : nullptr;
  }

  /// A name with a `.` or a body belongs to a dialect, and the `#1` of `%r#1` to its value.
  bool isAlias(const Token &token) const {
    if (!token.is(TokenKind::Hash) && !token.is(TokenKind::Bang))
      return false;
    bool isNumber = &token != tokens.begin() && numberAfter((&token)[-1]);
    return !isNumber && !token.text.contains('.') &&
           !(adjoining(token) && adjoining(token)->is("<"));
  }

  std::optional<uint32_t> numberAfter(const Token &value) const {
    const Token *next = &value + 1;
    uint32_t number = 0;
    if (!value.is(TokenKind::Value) || next == tokens.end() || !next->is(TokenKind::Hash) ||
        next->text.drop_front().getAsInteger(10, number))
      return std::nullopt;
    return number;
  }

  bool isSymbolString(const Token &token) const {
    return op.symbol && token.is(TokenKind::String) && op.findAttribute("sym_name") &&
           token.offset == visit.rangeOf("sym_name").begin;
  }

  Range rangeOfOwner(uint32_t depth) const { return scope.at(depth).locatedOwner().range(); }

  Mention &add(NameKind kind, const Token &token, Range extent, Name name = {}) {
    return mentions.emplace_back(Mention{.kind = kind,
                                         .name = name ? name : snapshot.context().name(token.text),
                                         .range = token.documentRange(),
                                         .whole = token.documentRange(),
                                         .extent = extent});
  }

  void noteDefinedValues() {
    for (const Value &result : op.results)
      if (result.name)
        defined.try_emplace(visit.inDocument(result.range).begin, Defined{&result});
    for (const LocatedRegion &body : bodies)
      for (const Value &argument : body.region->arguments)
        defined.try_emplace(visit.inDocument(argument.range).begin, Defined{&argument, &body});
  }

  static void bindArgument(Mention &mention, const LocatedOp &owner, const Value &value,
                           Range body) {
    // A name from an opaque header serves all the regions after it.
    if (value.isTentative)
      body = owner.range();
    mention.target = {owner.inDocument(value.range), owner, &value, body, body.begin};
    mention.extent = owner.range();
    mention.role = roleOfArgument(*owner.op, value);
  }

  static void bindResult(Mention &mention, const LocatedOp &definer, const Value &value,
                         Range body) {
    mention.target = {definer.inDocument(value.range), definer, &value, body, definer.range().end};
    mention.extent = body;
  }

  void bindUse(Mention &mention, const Definition &found) const {
    const document::Frame &home = scope.at(found.depth);

    if (found.op == home.owner) {
      bindArgument(mention, found, found.values[0], home.body().range());
      return;
    }
    bindResult(mention, found, found.values[0], home.body().range());
    if (size_t index = mention.number.value_or(0); found.facts && index < found.values.size())
      mention.role = roleOf(found.facts[index]);
  }

  void readValue(const Token &token) {
    Mention &mention = add(NameKind::Value, token, rangeOfOwner(scope.top().isolatedDepth));
    mention.number = numberAfter(token);
    if (mention.number)
      mention.whole.end = (&token)[1].end();

    auto [value, body] = defined.lookup(token.offset);
    if (value && !body) {
      bindResult(mention, statement, *value, scope.top().body().range());
      mention.role = roleOf(visit.results[value - op.results.data()]);
    } else if (value && !value->isTentative) {
      bindArgument(mention, statement, *value, body->range());
    } else if (!op.hasLooseNames() && op.operands.empty()) {
      // A parameter of a function that has no body.
      mention.target = {token.documentRange(), statement, nullptr, statement.range()};
      mention.extent = statement.range();
    } else {
      if (value)
        tentative[mention.name] = value;
      readUse(mention);
    }
  }

  /// A name in an opaque header is a use if it is defined already, and else a definition.
  void readUse(Mention &mention) {
    Definition found = scope.findValue(mention.name);
    const Value *argument = tentative.lookup(mention.name);
    if (argument && (!found || found.isForward || found.depth < scope.top().isolatedDepth ||
                     op.has(trait::kIsolatedFromAbove) == Proof::Yes))
      bindArgument(mention, statement, *argument, {});
    else if (found)
      bindUse(mention, found);
  }

  void readLabel(const Token &token) {
    const LocatedRegion *entered = llvm::find_if(bodies, [&](const LocatedRegion &body) {
      return body.region->entryLabel && body.range().contains(token.offset);
    });
    Range region = (entered == bodies.end() ? scope.top().body() : *entered).range();
    Mention &mention = add(NameKind::Label, token, region);
    if (entered != bodies.end() || (op.form == Form::Label && &token == tokens.begin()))
      mention.target = {token.documentRange(), statement, nullptr, region};
    else if (Definition found = scope.findLabel(mention.name))
      mention.target = {found.definedName(), found, {}, region};
  }

  void readAlias(const Token &token) {
    Range section = rangeOfOwner(1);
    Mention &mention = add(NameKind::Alias, token, section);
    if (op.form == Form::Alias && &token == tokens.begin())
      mention.target = {token.documentRange(), statement, nullptr, section};
    else if (Definition found = scope.findAlias(mention.name))
      mention.target = {found.definedName(), found, {}, section};
  }

  std::optional<Symbol> resolveSymbol(const Token &token, Name name) {
    size_t index = &token - tokens.begin();
    bool isNested = index >= 3 && tokens[index - 1].is(":") && tokens[index - 2].is(":") &&
                    tokens[index - 3].is(TokenKind::Symbol);
    SmallVector<LocatedRegion> tables;
    if (isNested && lastSymbol) {
      llvm::append_range(tables, lastSymbol->statement.bodies());
    } else if (!isNested) {
      LocatedRegion around = scope.top().body();
      if (name == op.symbol && op.form != Form::Opaque &&
          symbolRangeOf(snapshot.text(), statement).begin == token.offset)
        return Symbol{statement, token.documentRange(), around};
      // The attributes of a module name what is in it.
      if (op.has(trait::kSymbolTable) == Proof::Yes && op.form != Form::Opaque)
        llvm::append_range(tables, bodies);
      llvm::append_range(tables, symbolTablesAround(scope));
    }
    for (const LocatedRegion &table : tables)
      if (std::optional<Symbol> found = shared.lookUp(table, name))
        return found;
    return std::nullopt;
  }

  void readSymbol(const Token &token) {
    if (only && !only.text().starts_with("@"))
      return;
    Name name = snapshot.context().name(symbolNameOf(token));
    lastSymbol = resolveSymbol(token, name);
    if (only && name != only)
      return;
    Mention &mention = add(NameKind::Symbol, token, rangeOfOwner(1), name);
    if (!lastSymbol)
      return;
    Range table = lastSymbol->table.range();
    // The string of a generic form may have a type after it.
    bool isHere = lastSymbol->nameRange.begin == token.offset;
    mention.target = {isHere ? token.documentRange() : lastSymbol->nameRange, lastSymbol->statement,
                      nullptr, table};
  }

  void readMaps() {
    size_t before = mentions.size();
    for (const WrittenMap &map : writtenMaps(tokens)) {
      Range range = map.tokens.front().documentRange().through(map.tokens.back().documentRange());
      llvm::StringMap<size_t> positions;
      auto addInput = [&](const Token &token) {
        if (only && token.text != only.text())
          return;
        Mention &mention = add(NameKind::MapInput, token, range);
        if (auto found = positions.find(token.text); found != positions.end()) {
          mention.target = {map.inputs[found->second]->documentRange(), statement, nullptr, range};
          mention.role = found->second < map.dimCount ? Role::Dimension : Role::Symbol;
        }
      };
      for (auto [position, input] : llvm::enumerate(map.inputs)) {
        positions.try_emplace(input->text, position);
        addInput(*input);
      }
      for (const Token *use : map.uses)
        addInput(*use);
    }
    std::ranges::inplace_merge(mentions, mentions.begin() + before, {},
                               [](const Mention &each) { return each.range.begin; });
  }

  const document::Snapshot &snapshot;
  MentionReader &shared;
  const document::Visit &visit;
  const Operation &op;
  document::Scope &scope;
  const LocatedOp &statement;
  SmallVector<LocatedRegion, 2> bodies;
  Name only;
  Tokens tokens;
  llvm::SmallDenseMap<Offset, Defined, 8> defined;
  llvm::SmallDenseMap<Name, const Value *, 4> tentative;
  /// What the `@a` of `@a::@b` means.
  std::optional<Symbol> lastSymbol;
  Mentions mentions;
};

class HitInspector final : public document::Visitor {
public:
  HitInspector(ArrayRef<Offset> hits, llvm::function_ref<bool(const document::Visit &)> use)
      : hits(hits), use(use) {}

  bool wants(Range range) override {
    const Offset *next = llvm::lower_bound(hits, range.begin);
    return next != hits.end() && *next <= range.end;
  }
  void enter(const document::Visit &visit) override {
    if (llvm::any_of(visit.ownSpans(), [&](Range span) { return wants(span); }) && !use(visit))
      hits = {};
  }

private:
  ArrayRef<Offset> hits;
  llvm::function_ref<bool(const document::Visit &)> use;
};

/// Where the name may be written.
std::vector<Offset> spellingsOf(const text::Text &text, Name name, Range extent) {
  std::vector<Offset> hits = findAll(text, extent, name.text());
  // A name of digits ends at a letter.
  StringRef suffix = name.text().drop_front();
  auto continues = llvm::all_of(suffix, llvm::isDigit) ? llvm::isDigit : llvm::isAlnum;
  llvm::erase_if(hits, [&](Offset hit) {
    StringRef after = viewOf(text, {hit, extent.end}).drop_front(name.text().size());
    return !after.empty() && continues(after[0]);
  });
  if (name.text().starts_with("@")) {
    llvm::append_range(hits, findAll(text, extent, "@\""));
    llvm::sort(hits);
  }
  return hits;
}

} // namespace

bool Mention::isSameAs(const Mention &other) const {
  if (kind != other.kind || name != other.name || target.has_value() != other.target.has_value())
    return false;
  return target ? target->range.begin == other.target->range.begin : extent == other.extent;
}

Mentions MentionReader::read(const document::Visit &visit, Name only) {
  if (visit.op->form == Form::Section || visit.op->form == Form::Metadata)
    return {};
  return StatementReader(snapshot, *this, visit, only).run();
}

std::optional<Symbol> MentionReader::lookUp(const LocatedRegion &table, Name name) {
  auto [entry, isNew] = symbols.try_emplace({table.region, name});
  if (isNew)
    entry->second = findSymbol(snapshot.text(), table, name);
  return entry->second;
}

std::optional<Mention> mentionAt(const document::Snapshot &snapshot, Offset offset) {
  MentionReader reader(snapshot);
  std::optional<Mention> found;
  inspectHits(snapshot, offset, [&](const document::Visit &visit) {
    for (const Mention &mention : reader.read(visit))
      if (mention.whole.contains(offset) || (!found && mention.whole.end == offset))
        found = mention;
    return true;
  });
  return found;
}

void forEachMention(const document::Snapshot &snapshot, Name name, Range extent,
                    llvm::function_ref<bool(const Mention &)> use) {
  MentionReader reader(snapshot);
  inspectHits(snapshot, spellingsOf(snapshot.text(), name, extent),
              [&](const document::Visit &visit) {
                return llvm::all_of(reader.read(visit, name), [&](const Mention &mention) {
                  return !extent.contains(mention.range) || use(mention);
                });
              });
}

void inspectHits(const document::Snapshot &snapshot, ArrayRef<Offset> hits,
                 llvm::function_ref<bool(const document::Visit &)> use) {
  HitInspector inspector(hits, use);
  if (!hits.empty())
    snapshot.walk({hits.front(), hits.back()}, inspector);
}

} // namespace alsp::ide
