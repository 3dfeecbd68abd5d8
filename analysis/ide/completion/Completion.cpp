#include "ide/completion/Completion.h"

#include "ide/completion/Expected.h"
#include "ide/completion/Fuzzy.h"
#include "ide/query/SymbolTables.h"
#include "ide/query/Types.h"
#include "ide/query/Visible.h"
#include "ir/Spelling.h"
#include "schema/Catalog.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace alsp::ide {

using namespace ir;
using document::LocatedOp;
using document::LocatedRegion;

namespace {

/// The most items of one kind in a list. The editor asks again as the prefix grows.
constexpr size_t kMostItems = 200;
constexpr size_t kLongestDetail = 100;

constexpr llvm::StringLiteral kScalarTypes[] = {"index", "f32", "f64", "f16", "bf16",
                                                "i1",    "i8",  "i16", "i32", "i64"};

class Completer {
public:
  Completer(const document::Snapshot &snapshot, const Cursor &cursor)
      : snapshot(snapshot), cursor(cursor), prefix(cursor.prefix) {
    result.range = cursor.word;
  }

  Completions run() {
    if (cursor.place != Cursor::Position::Inside)
      addOperations();
    else
      inspect(snapshot, cursor.path.back(), [&](const document::Visit &visit) {
        addExpected(visit, expectedAt(snapshot, visit, cursor));
      });
    return std::move(result);
  }

  Completions runForType() {
    inspect(snapshot, cursor.path.back(), [&](const document::Visit &visit) {
      if (Expected expected = expectedAt(snapshot, visit, cursor); expected.takesType)
        addExpected(visit, expected);
    });
    return std::move(result);
  }

private:
  bool hasSigil(char sigil) const { return prefix.starts_with(StringRef(&sigil, 1)); }
  bool isAtWord() const { return prefix.empty() || !StringRef("%@#!^\"").contains(prefix[0]); }
  /// A sigil asks for its kind of name anywhere; without one, the grammar must want it.
  bool wants(char sigil, bool isExpected) const {
    return hasSigil(sigil) || (isExpected && prefix.empty());
  }

  Completion &add(std::string label, Completion::Kind kind, std::string detail = {}) {
    return result.items.emplace_back(Completion{std::move(label), kind, std::move(detail)});
  }
  bool hasRoom(size_t count) {
    result.isIncomplete |= count >= kMostItems;
    return count < kMostItems;
  }

  /// The operation in whose region a new statement would stand.
  const Operation *parentOfCursor() const {
    for (const LocatedOp &statement : llvm::reverse(cursor.path))
      for (const LocatedRegion &body : statement.bodies())
        if (statement.op->form != Form::Section && body.range().begin < cursor.word.begin &&
            cursor.word.begin < body.range().end + (statement.op->isBroken ? 1 : 0))
          return statement.op;
    return nullptr;
  }

  /// Lower is likelier. Nothing if the operation cannot stand here.
  std::optional<int> rankOf(const OpDefinition &definition, const Operation *parent) const {
    if (cursor.place == Cursor::Position::AfterResults && definition.results.empty())
      return std::nullopt;
    bool isInTable = !parent || parent->has(trait::kSymbolTable) == Proof::Yes;
    bool isKnown = !parent || parent->definition;
    if ((definition.traits & trait::kSymbol) != 0)
      return isInTable ? std::optional(0) : isKnown ? std::nullopt : std::optional(3);
    if ((definition.traits & trait::kTerminator) != 0 && isKnown &&
        (isInTable || (definition.parents.empty()
                           ? !parent->definition->terminator.empty() &&
                                 parent->definition->terminator != definition.name
                           : !llvm::is_contained(definition.parents, parent->name.text()))))
      return std::nullopt;
    return dialectOf(definition.name) == "affine" ? 1 : 2;
  }

  void addOperation(const OpDefinition &definition, StringRef name) {
    Completion &item = add(name.str(), Completion::Kind::Operation);
    item.definition = &definition;
    if (!cursor.endsLine)
      return;
    if (cursor.place == Cursor::Position::StatementStart && !definition.results.empty() &&
        llvm::all_of(definition.results,
                     [](const ValueGroup &g) { return g.arity == Arity::One; })) {
      for (const ValueGroup &group : definition.results)
        item.snippet.name(say("%", group.name))
            .text(&group == &definition.results.back() ? " = " : ", ");
    }
    appendSyntax(item.snippet.text(name.str()), definition);
  }

  void addOperations() {
    if (!isAtWord())
      return;
    const Operation *parent = parentOfCursor();
    StringRef dialect = !parent              ? "builtin"
                        : parent->definition ? parent->definition->defaultDialect
                                             : "";
    std::vector<std::tuple<int, StringRef, const OpDefinition *>> ranked;
    const Registry &registry = snapshot.registry();
    // There are thousands of described operations, so a dialect's come once its name is typed.
    StringRef typed = prefix.contains('.') ? dialectOf(prefix) : "";
    std::vector<StringRef> names = registry.operationsOf(typed);
    llvm::copy_if(registry.names(), std::back_inserter(names),
                  [&](StringRef name) { return dialectOf(name) != typed; });
    for (StringRef name : names) {
      const OpDefinition *definition = registry.find(name);
      std::optional<int> rank = rankOf(*definition, parent);
      if (rank)
        ranked.emplace_back(*rank, name, definition);
      if (rank && dialectOf(name) == dialect &&
          llvm::is_contained({"module", "return", "call"}, name.split('.').second))
        ranked.emplace_back(0, name.split('.').second, definition);
    }
    llvm::sort(ranked);
    for (auto [_, name, definition] : ranked)
      addOperation(*definition, name);
    for (StringRef name : typed.empty() ? registry.catalog()->names() : ArrayRef<StringRef>()) {
      if (prefix.empty() || registry.isModelled(name) || !name.starts_with(prefix))
        continue;
      add(say(name, "."), Completion::Kind::Keyword, "dialect");
      result.isIncomplete = true;
    }
    result.isIncomplete |= prefix.empty();
  }

  /// 0 if the value suits, 1 if it may, 2 if it has another type. Nothing if it is invalid here.
  static std::optional<size_t> rankOf(const ValueFacts &facts, const Expected &expected) {
    Proof suits = Proof::Yes;
    if (expected.use == AffineUse::Dimension || expected.use == AffineUse::Symbol)
      suits = expected.use == AffineUse::Symbol ? facts.isSymbol : facts.isDimension;
    else if (!facts.type)
      suits = Proof::Unknown;
    else if (expected.use == AffineUse::Index)
      suits = proved(facts.type.isIndex());
    else if (expected.valueType)
      suits = isSame(facts.type, expected.valueType);
    else if (expected.valueRule)
      suits = proved(expected.valueRule->accepts(facts.type));
    if (suits == Proof::No && expected.use != AffineUse::None)
      return std::nullopt;
    return suits == Proof::Yes ? 0 : suits == Proof::Unknown ? 1 : 2;
  }

  void addValues(const document::Scope &scope, const Expected &expected) {
    std::array<std::vector<VisibleValue>, 3> ranked;
    forEachVisibleValue(scope, [&](const VisibleValue &value) {
      std::optional<size_t> rank = rankOf(value.facts, expected);
      // The arguments of a long function are far away, but wanted everywhere.
      if (rank &&
          matchesFuzzily(prefix,
                         prefix.contains('#') ? StringRef(value.spelling()) : value.name.text()) &&
          hasRoom(ranked[*rank].size() / (value.isArgument ? 2 : 1)))
        ranked[*rank].push_back(value);
    });
    llvm::StringSet<> seen;
    for (const VisibleValue &value : llvm::concat<VisibleValue>(ranked[0], ranked[1], ranked[2])) {
      const ValueFacts &facts = value.facts;
      if (std::string label = value.spelling(); seen.insert(label).second)
        add(std::move(label), facts.constant ? Completion::Kind::Constant : Completion::Kind::Value,
            facts.constant && !facts.type.isShaped() ? toString(facts.constant)
            : facts.type                             ? toString(facts.type)
                                                     : "");
    }
  }

  void addAliases(const LocatedRegion &section, char sigil, const Expected &expected) {
    size_t count = 0;
    section.forEach([&](const LocatedOp &statement) {
      const Operation &op = *statement.op;
      if (op.form != Form::Alias || op.name.text()[0] != sigil || &op == cursor.path.back().op)
        return;
      // Only a location may be defined after its use.
      Attribute value = op.attribute("value");
      bool isLocation = value.is(AttributeKind::Location);
      bool suits = cursor.before(2).is("loc") ? isLocation
                   : expected.aliasKind       ? value.is(*expected.aliasKind)
                                              : !isLocation || cursor.before().is("(");
      if (!suits || (!isLocation && statement.range().begin > cursor.word.begin) ||
          !matchesFuzzily(prefix, op.name.text()) || !hasRoom(count++))
        return;
      Range written = statement.rangeOf("value");
      Completion &item = add(op.name.str(), Completion::Kind::Alias,
                             value ? excerpt(snapshot.text(), written, kLongestDetail) : "");
      bool hasOperands =
          cursor.hole + 1 < cursor.tokens.size() && cursor.tokens[cursor.hole + 1].is("(");
      if (expected.aliasKind && !hasOperands)
        item.snippet = applicationOf(op.name, value.map());
      // Whoever has named the operand's type wants it written so.
      if (sigil == '!' && value && value.type() == expected.ownType)
        std::rotate(result.items.begin(), result.items.end() - 1, result.items.end());
    });
  }

  /// Offers the types (`!`) or attributes (`#`) of the dialect that is typed, or else of `user`'s.
  void addDialectSymbols(char sigil, const Operation &user) {
    const schema::Catalog &catalog = *snapshot.registry().catalog();
    StringRef typed = prefix.substr(1);
    bool hasDialect = typed.contains('.');
    StringRef own = user.isOperation() ? dialectOf(user.name.text()) : "";
    if (const schema::DialectDescription *dialect =
            catalog.find(hasDialect ? dialectOf(typed) : own))
      for (const schema::Definition &each : sigil == '!' ? dialect->types : dialect->attributes) {
        if (each.name.ends_with("."))
          continue;
        Completion &item =
            add(sigil + each.name, sigil == '!' ? Completion::Kind::Type : Completion::Kind::Choice,
                abbreviate(each.documentation.summary, kLongestDetail));
        if (cursor.endsLine &&
            StringRef(each.assemblyFormat.value_or("")).ltrim().starts_with("`<`"))
          item.snippet.text(item.label + "<").end().text(">");
      }
    if (hasDialect || prefix.empty())
      return;
    // Decoding every dialect would take too long, so another's come once its name is typed.
    result.isIncomplete = true;
    for (StringRef name : typed.empty() ? ArrayRef<StringRef>() : catalog.names())
      if (name.starts_with(typed) && name != own)
        add(say(prefix.take_front(), name, "."), Completion::Kind::Keyword, "dialect");
  }

  static Snippet applicationOf(Name alias, affine::Map map) {
    Snippet snippet;
    auto list = [&](const char *open, const char *stem, unsigned count, const char *close) {
      snippet.text(open);
      for (unsigned i = 0; i < count; ++i)
        snippet.text(i == 0 ? "" : ", ").name(say(stem, i));
      snippet.text(close);
    };
    snippet.text(alias.str());
    list("(", "%d", map.dimCount(), ")");
    if (map.symbolCount() > 0)
      list("[", "%s", map.symbolCount(), "]");
    return snippet;
  }

  /// The symbol tables to complete from. After `@a::@`, these are the regions of `@a`.
  SmallVector<LocatedRegion> tablesAtCursor(const document::Scope &scope) const {
    size_t depth = 0;
    while (cursor.before(depth + 1).is(":") && cursor.before(depth + 3).is(TokenKind::Symbol))
      depth += 3;
    SmallVector<LocatedRegion> tables = symbolTablesAround(scope);
    for (; depth > 0; depth -= 3) {
      Name name = snapshot.context().name(symbolNameOf(cursor.before(depth)));
      for (const LocatedRegion &table : std::exchange(tables, {}))
        if (std::optional<Symbol> found = findSymbol(snapshot.text(), table, name))
          llvm::append_range(tables, found->statement.bodies());
    }
    return tables;
  }

  void addSymbols(const document::Visit &visit) {
    StringRef user = visit.op->name.text();
    bool wantsBuffer = visit.op->definition && visit.op->definition->means.provenance;
    size_t count = 0;
    for (const LocatedRegion &table : tablesAtCursor(visit.scope))
      table.forEach([&](const LocatedOp &statement) {
        const Operation &op = *statement.op;
        if (&op == visit.op || !definesSymbol(*table.owner, op) ||
            (dialectOf(user) == "func" && op.has(trait::kFunction) != Proof::Yes) ||
            (wantsBuffer && !document::typeOfSymbol(op).isMemRef()) ||
            !matchesFuzzily(prefix, op.symbol.text()) || !hasRoom(count++))
          return;
        Type type = document::typeOfSymbol(op);
        Completion &item =
            add(spellSymbol(op.symbol),
                isCallable(op) ? Completion::Kind::Function : Completion::Kind::Global,
                type ? toString(type) : op.name.str());
        if (visit.op->definition && visit.op->definition->means.call && cursor.endsLine &&
            isSpellable(type))
          item.snippet = snippetOfCall(op, type);
      });
  }

  static Snippet snippetOfCall(const Operation &callee, Type type) {
    Snippet snippet;
    snippet.text(say(spellSymbol(callee.symbol), "("));
    ArrayRef<Value> named = callee.regions[0].arguments;
    for (size_t i = 0, count = type.inputs().size(); i < count; ++i)
      snippet.text(i == 0 ? "" : ", ")
          .name(i < named.size() ? named[i].name.str() : say("%arg", i));
    std::string rest = ") : ";
    Speller(rest).write(type);
    return snippet.text(std::move(rest));
  }

  void addLabels(const document::Scope &scope) {
    size_t count = 0;
    scope.top().body().forEach([&](const LocatedOp &statement) {
      const Operation &op = *statement.op;
      if (op.form == Form::Label && &op != cursor.path.back().op &&
          matchesFuzzily(prefix, op.name.text()) && hasRoom(count++))
        add(op.name.str(), Completion::Kind::Label,
            op.results.empty() ? "" : toString(op.resultTypes()));
    });
  }

  void addTypes(const Expected &expected) {
    // In `4x8xf32` the element type starts within a word.
    const Token &size = cursor.before();
    if (size.end() == cursor.word.begin && !isOpener(size))
      for (StringRef rest = prefix; rest.consume_front("x");) {
        rest = rest.drop_while(llvm::isDigit);
        result.range.begin = cursor.word.begin + prefix.size() - rest.size();
      }
    for (const std::string &type : expected.ownTypes)
      add(type, Completion::Kind::Type, "from the operands");
    for (StringRef type : kScalarTypes)
      if (!llvm::is_contained(expected.ownTypes, type))
        add(type.str(), Completion::Kind::Type);
    for (const char *shaped : {"memref", "vector", "tensor"})
      add(shaped, Completion::Kind::Type)
          .snippet.text(say(shaped, "<"))
          .field("4")
          .text("x")
          .field("f32")
          .text(">");
  }

  void addWords(const Expected &expected) {
    for (const std::string &keyword : expected.keywords) {
      Completion &item = add(keyword, Completion::Kind::Keyword);
      if (keyword == "symbol" || ((keyword == "min" || keyword == "max") && !expected.aliasKind))
        item.snippet.text(keyword + "(").end().text(")");
    }
    if (expected.takesOperator)
      for (StringRef name : kAffineOperators)
        add(name.str(), Completion::Kind::Operator);
    if (expected.aliasKind == AttributeKind::AffineMap)
      add("affine_map", Completion::Kind::Keyword)
          .snippet.text("affine_map<(")
          .field("d0")
          .text(") -> (")
          .field("d0")
          .text(")>(")
          .end()
          .text(")");
    if (expected.aliasKind == AttributeKind::IntegerSet)
      add("affine_set", Completion::Kind::Keyword)
          .snippet.text("affine_set<(")
          .field("d0")
          .text(") : (")
          .field("d0 >= 0")
          .text(")>(")
          .end()
          .text(")");
  }

  void addExpected(const document::Visit &visit, const Expected &expected) {
    if (expected.takesValue && wants('%', true))
      addValues(visit.scope, expected);
    for (const std::string &choice : expected.choices)
      if (isAtWord() || hasSigil(choice[0]))
        add(choice, Completion::Kind::Choice);
    if (expected.takesType && isAtWord())
      addTypes(expected);
    if (wants('!', expected.takesType)) {
      addAliases(visit.scope.at(1).body(), '!', expected);
      addDialectSymbols('!', *visit.op);
    }
    if (wants('#', expected.aliasKind.has_value()) &&
        !(cursor.before().is(TokenKind::Value) && cursor.before().end() == cursor.word.begin)) {
      addAliases(visit.scope.at(1).body(), '#', expected);
      if (!expected.aliasKind)
        addDialectSymbols('#', *visit.op);
    }
    if (wants('@', expected.takesSymbol) && visit.op->has(trait::kSymbol) != Proof::Yes)
      addSymbols(visit);
    if (wants('^', expected.takesLabel))
      addLabels(visit.scope);
    if (isAtWord())
      addWords(expected);
  }

  const document::Snapshot &snapshot;
  const Cursor &cursor;
  StringRef prefix;
  Completions result;
};

} // namespace

Completions complete(const document::Snapshot &snapshot, Offset offset) {
  std::optional<Cursor> cursor = cursorAt(snapshot, offset);
  return cursor ? Completer(snapshot, *cursor).run() : Completions{Range::at(offset)};
}

Completions completeAfterBlank(const document::Snapshot &snapshot, Offset offset) {
  std::optional<Cursor> cursor = cursorAt(snapshot, offset);
  bool isAfterMark = cursor && cursor->place == Cursor::Position::Inside &&
                     (cursor->before().is(":") || cursor->before().is("->"));
  return isAfterMark ? Completer(snapshot, *cursor).runForType() : Completions{Range::at(offset)};
}

} // namespace alsp::ide
