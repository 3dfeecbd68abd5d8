#include "ide/completion/Expected.h"

#include "dialects/Rules.h"
#include "dialects/affine/Side.h"
#include "ide/query/SymbolTables.h"
#include "ide/query/Types.h"
#include "ide/query/Visible.h"
#include "ir/Spelling.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::ide {

using namespace ir;
using Kind = Element::Kind;

namespace {

bool endsOperand(const Token &token) {
  return token.is(TokenKind::Value) || token.is(TokenKind::Integer) || token.is(TokenKind::Hash) ||
         token.is(")");
}

class Reader {
public:
  Reader(const document::Snapshot &snapshot, const document::Visit &visit, const Cursor &cursor)
      : snapshot(snapshot), scope(visit.scope), op(*visit.op), cursor(cursor),
        tokens(cursor.tokens), open(cursor.openLists()) {
    Offset nameEnd = visit.nameRange().end;
    afterName = llvm::count_if(tokens, [&](const Token &each) { return each.offset < nameEnd; });
    // The `{` of an earlier region never closes among these tokens.
    llvm::erase_if(open, [&](OpenList list) {
      return llvm::any_of(op.regions, [&](const Region &region) {
        return visit.inDocument(region.range).begin == tokens[list.opener].offset;
      });
    });
    if (hasFormat() && afterName <= cursor.hole) {
      alignment = align(*op.declaration, tokens, afterName, cursor.hole);
      element = alignment.places[cursor.hole].element;
    }
  }

  Expected run() {
    if (!readMap() && !readType() && !isDefining())
      readOperation();
    return std::move(expected);
  }

private:
  /// A half-typed operation of a built-in dialect is opaque, but its format still applies.
  bool hasFormat() const {
    return op.declaration && op.declaration->format &&
           (op.form == Form::Custom || op.form == Form::Opaque);
  }
  const Token &before(size_t distance = 1) const { return cursor.before(distance); }
  /// The token before the opener of the list at this depth.
  StringRef headOf(size_t depth) const {
    return open[depth].opener > 0 ? tokens[open[depth].opener - 1].text : "";
  }
  bool isIn(StringRef opener) const {
    return !open.empty() && tokens[open.back().opener].is(opener);
  }
  bool hasPassed(StringRef word) const {
    return llvm::any_of(tokens.take_front(cursor.hole).drop_front(std::min(afterName, cursor.hole)),
                        [&](const Token &each) { return each.is(word); });
  }

  bool readMap() {
    const Token *hole = &tokens[cursor.hole];
    for (const WrittenMap &map : writtenMaps(tokens)) {
      if (hole <= map.tokens.begin() || hole >= map.tokens.end())
        continue;
      if (llvm::is_contained(map.uses, hole))
        for (const Token *input : map.inputs)
          expected.choices.push_back(input->text.str());
      else
        expected.takesOperator = !llvm::is_contained(map.inputs, hole);
      return true;
    }
    return false;
  }

  /// Whether a name that is typed here would be a new one.
  bool isDefining() const {
    if (op.form == Form::Label || (op.isOperation() && cursor.hole < afterName))
      return true;
    if (!hasFormat())
      return false;
    bool isFirstOfItem = before().is("(") || before().is(",");
    if (element && element->kind == Kind::Example && !element->text.starts_with("#"))
      return element->text.starts_with("%iv") || element->text.starts_with("@") ||
             element->text.contains(':') || (element->text.contains('=') && isFirstOfItem);
    return element && element->kind == Kind::Region;
  }

  // Types.

  Type typeOfOperand(size_t index) const {
    uint32_t number = 0;
    if (index + 1 < tokens.size() && tokens[index + 1].is(TokenKind::Hash))
      tokens[index + 1].text.drop_front().getAsInteger(10, number);
    return factsOf(scope, snapshot.context().name(tokens[index].text), number).type;
  }

  /// Returns the types of the operands whose element passes the test.
  SmallVector<Type> operandTypes(llvm::function_ref<bool(const Element *)> isWanted) const {
    SmallVector<Type> types;
    for (size_t i = afterName; i < tokens.size(); ++i)
      if (i != cursor.hole && tokens[i].is(TokenKind::Value) &&
          isWanted(alignment.places.empty() ? nullptr : alignment.places[i].element))
        types.push_back(typeOfOperand(i));
    return types;
  }

  /// The name of the group whose type this one's is.
  StringRef classOf(const Element &group) const {
    const OpDefinition &definition = *op.declaration;
    bool isDerived = group.index < definition.slotCount() &&
                     definition.slot(group.index).derivation == Derivation::Same;
    return isDerived ? definition.slot(group.index).source : group.text;
  }

  SmallVector<Type> typesOfClass(StringRef name) const {
    return operandTypes([&](const Element *each) {
      return each && each->kind == Kind::Operands && classOf(*each) == name;
    });
  }

  /// Returns the type of the statement's first `@name`.
  Type typeOfCallee() const {
    const Token *name =
        llvm::find_if(tokens, [](const Token &each) { return each.is(TokenKind::Symbol); });
    if (name == tokens.end() || name == &tokens[cursor.hole] ||
        op.has(trait::kSymbol) == Proof::Yes)
      return {};
    for (const document::LocatedRegion &table : symbolTablesAround(scope))
      if (std::optional<Symbol> found =
              findSymbol(snapshot.text(), table, snapshot.context().name(symbolNameOf(*name))))
        return document::typeOfSymbol(*found->statement.op);
    return {};
  }

  void offerTypes(ArrayRef<Type> types, StringRef opening = "", StringRef closing = "") {
    if (!llvm::all_of(types, isSpellable) || (types.empty() && opening.empty()))
      return;
    std::string spelling = opening.str();
    Speller(spelling).write(types);
    if (expected.ownTypes.empty() && types.size() == 1 && opening.empty())
      expected.ownType = types[0];
    spelling += closing;
    if (!llvm::is_contained(expected.ownTypes, spelling))
      expected.ownTypes.push_back(std::move(spelling));
  }

  void offerGroupTypes() {
    SmallVector<Type> types = typesOfClass(classOf(*element));
    size_t item = alignment.places[cursor.hole].item;
    if (element->index < op.declaration->slotCount() &&
        op.declaration->slot(element->index).arity == Arity::Many) {
      // A loop's results are what it carries.
      if (element->text == "results")
        types = operandTypes([](const Element *each) { return each && each->text.contains('='); });
      llvm::erase_if(types, [&](Type type) { return !type && element->text == "results"; });
      offerTypes(ArrayRef(types).drop_front(std::min(item, types.size())));
      return;
    }
    types.push_back(typeOfCallee());
    for (Type type : types)
      offerTypes(type);
  }

  void offerSignature() {
    Type callee = typeOfCallee();
    SmallVector<Type> types = operandTypes([](const Element *) { return true; });
    if (before().is("->") && callee.is(TypeKind::Function)) {
      SmallVector<Type> results = callee.results();
      offerTypes(results, results.size() == 1 ? "" : "(", results.size() == 1 ? "" : ")");
    } else if (isIn("(") && !hasPassed("->") && open.back().item < types.size()) {
      offerTypes(types[open.back().item]);
    } else if (before().is(":") && callee.is(TypeKind::Function)) {
      offerTypes(callee);
    } else if (before().is(":")) {
      offerTypes(types, "(", ") -> ");
    }
  }

  bool readType() {
    bool isTypeElement =
        element && (element->kind == Kind::Types || element->kind == Kind::FunctionType);
    bool isInShape =
        isIn("<") && (open.back().item == 0) &&
        llvm::any_of(ArrayRef<StringRef>{"memref", "tensor", "vector", "complex"},
                     [&](StringRef word) { return headOf(open.size() - 1).ends_with(word); });
    bool isAfterMark =
        (before().is(":") && !before(2).is(":") && !before(2).is("offset") &&
         !(element && element->kind == Kind::Successor) && cursor.hole >= afterName) ||
        before().is("->");
    // A map or a set has a `->` or a `:` of its own.
    if (isIn("<") && headOf(open.size() - 1).starts_with("affine_"))
      return false;
    // The colon that ends a label is followed by a statement.
    if (op.form == Form::Label && !isIn("(") && !isInShape)
      return false;
    bool isAliased = op.form == Form::Alias && op.name.text().starts_with("!");
    bool isInSignature = op.form == Form::Generic && isIn("(") &&
                         (headOf(open.size() - 1) == ":" || headOf(open.size() - 1) == "->");
    if (isIn("<") && !isInShape && !isAfterMark)
      return false;
    if (!isTypeElement && !isInShape && !isAfterMark && !isAliased && !isInSignature)
      return false;
    expected.takesType = true;
    if (isInShape || isAliased || isIn("{") || op.form == Form::Label)
      return true;
    if (op.form == Form::Generic || (element && element->kind == Kind::FunctionType))
      offerSignature();
    else if (isTypeElement)
      offerGroupTypes();
    else if (op.form == Form::Opaque && before().is(":"))
      for (Type type : operandTypes([](const Element *) { return true; }))
        offerTypes(type);
    return true;
  }

  // Affine operations.

  void expectExpression() {
    bool isInSymbol = headOf(open.size() - 1) == "symbol";
    if (endsOperand(before())) {
      expected.takesOperator = !isInSymbol;
      return;
    }
    // A divisor is no dimension.
    bool isDivisor = llvm::is_contained(kAffineOperators, before().text);
    expected.takesValue = !isDivisor;
    expected.use = isInSymbol ? AffineUse::Symbol : AffineUse::Dimension;
    if (!isInSymbol)
      expected.keywords.emplace_back("symbol");
  }

  void expectMapOperand(AffineUse dimension, AffineUse symbol) {
    expected.takesValue = !endsOperand(before());
    expected.use = isIn("[") ? symbol : dimension;
  }

  void readParallel() {
    if (headOf(0) == "reduce") {
      for (StringRef kind : dialects::kReductions.keywords)
        expected.choices.push_back(say("\"", kind, "\""));
    } else if (headOf(0) == "=" || headOf(0) == "to") {
      if (open.size() == 1 && (before().is("(") || before().is(",")))
        expected.keywords.push_back(
            (headOf(0) == "=" ? dialects::kLower : dialects::kUpper).keyword.str());
      expectExpression();
    }
  }

  void readBound() {
    if (!open.empty()) {
      expectMapOperand(AffineUse::Dimension, AffineUse::Symbol);
      return;
    }
    expected.aliasKind = AttributeKind::AffineMap;
    if (before().is("min") || before().is("max"))
      return;
    expected.takesValue = true;
    expected.use = AffineUse::Symbol;
    expected.keywords.push_back(
        (hasPassed("to") ? dialects::kUpper : dialects::kLower).keyword.str());
  }

  bool readAffine() {
    if (!element || dialectOf(op.name.text()) != "affine" || isIn("{"))
      return false;
    const Interfaces &means = op.declaration->means;
    bool isCondition = means.control == Control::IntegerSet;
    bool isExample = element->kind == Kind::Example;
    bool hasGroups = llvm::is_contained(
        llvm::map_range(op.declaration->attributes, std::mem_fn(&AttributeSlot::name)),
        dialects::kLower.parallelGroups);
    if (hasGroups && isExample && !open.empty())
      readParallel();
    else if (means.loop && (element->text == "%lower" || element->text == "%upper"))
      readBound();
    else if (isExample && element->text.starts_with("#"))
      expected.aliasKind = isCondition ? AttributeKind::IntegerSet : AttributeKind::AffineMap;
    else if (element->text == "dims" || element->text == "symbols")
      expectMapOperand(isCondition ? AffineUse::Dimension : AffineUse::Index,
                       isCondition || means.computation == Computation::MapValue
                           ? AffineUse::Symbol
                           : AffineUse::Index);
    else if (!open.empty() && tokens[open[0].opener].is("[") && headOf(0).starts_with("%"))
      expectExpression();
    else
      return false;
    return true;
  }

  // Other operands.

  /// The type that the statement's own text gives to a group.
  Type writtenType(StringRef group, size_t item) const {
    SmallVector<Token> written;
    for (auto [token, place] : llvm::zip(tokens, alignment.places))
      if (place.element && place.element->kind == Kind::Types && place.item == item &&
          classOf(*place.element) == group && (!written.empty() || !token.is(",")))
        written.push_back(token);
    if (!written.empty() && written.back().is(","))
      written.pop_back();
    return typeOf(snapshot.context(), scope, written);
  }

  Type typeOfClass(StringRef group) const {
    SmallVector<Type> types = typesOfClass(group);
    const Type *known = llvm::find_if(types, [](Type type) { return static_cast<bool>(type); });
    return known != types.end() ? *known : writtenType(group, 0);
  }

  Type wantedType() {
    size_t item = alignment.places[cursor.hole].item;
    auto itemOf = [&](ArrayRef<Type> types) { return item < types.size() ? types[item] : Type(); };
    Type yielded = scope.top().head->parent.yielded;
    if (Type callee = typeOfCallee(); callee.is(TypeKind::Function))
      return itemOf(callee.inputs());
    if (yielded && op.has(trait::kTerminator) == Proof::Yes && element->text.starts_with("value") &&
        !op.declaration->successorCount)
      return itemOf(yielded.inputs());
    if (element->index >= op.declaration->slotCount())
      return isIn("[") || isIn("(") ? Type::index(snapshot.context()) : Type();
    const ValueGroup &group = op.declaration->slot(element->index);
    if (group.derivation == Derivation::Element) {
      Type source = typeOfClass(group.source);
      return source.isShaped() ? source.element() : Type();
    }
    expected.valueRule = op.declaration->slot(op.declaration->slotOf(classOf(*element))).rule;
    if (expected.valueRule->only)
      return expected.valueRule->only(snapshot.context());
    return group.arity == Arity::Many ? writtenType(group.name, item)
                                      : typeOfClass(classOf(*element));
  }

  void readOperation() {
    for (StringRef keyword : alignment.keywords)
      expected.keywords.push_back(keyword.str());
    if (readAffine())
      return;
    // Where we know no grammar, the sigil alone tells what is meant.
    if (!element) {
      expected.takesValue = tokens[cursor.hole].is(TokenKind::Value) && op.isOperation();
      return;
    }
    using Look = AttributeRule::Look;
    Look look = element->rule ? element->rule->look : Look::Plain;
    if (element->rule && isIn("<") == (look == Look::Flags))
      llvm::append_range(expected.choices, element->rule->keywords);
    expected.takesLabel = element->kind == Kind::Successor;
    expected.takesSymbol = look == Look::SymbolUse;
    expected.takesValue = element->kind == Kind::Operands || element->kind == Kind::MixedList ||
                          (element->kind == Kind::Example && element->text.starts_with("%"));
    if (element->kind == Kind::Operands)
      expected.valueType = wantedType();
    else if (!element->text.contains('='))
      expected.valueType = Type::index(snapshot.context());
  }

  const document::Snapshot &snapshot;
  document::Scope &scope;
  const Operation &op;
  const Cursor &cursor;
  ArrayRef<Token> tokens;
  SmallVector<OpenList> open;
  size_t afterName = 0;
  /// Empty unless the statement is a custom form that has a format.
  Alignment alignment;
  /// The element of the syntax that the cursor is in.
  const Element *element = nullptr;
  Expected expected;
};

} // namespace

Expected expectedAt(const document::Snapshot &snapshot, const document::Visit &visit,
                    const Cursor &cursor) {
  return Reader(snapshot, visit, cursor).run();
}

} // namespace alsp::ide
