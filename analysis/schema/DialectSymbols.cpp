#include "schema/DialectSymbols.h"

#include "schema/Evaluate.h"
#include "schema/ParameterReader.h"

namespace alsp::schema {

using namespace ir;
using syntax::TokenKind;

StringRef builtinClassName(StringRef cppClass) {
  // A project may leave out its own namespace, or put its classes into MLIR's.
  constexpr StringRef kClasses =
      " AffineMapAttr ArrayAttr Attribute BaseMemRefType BoolAttr ComplexType DenseArrayAttr "
      "DenseBoolArrayAttr DenseElementsAttr DenseF32ArrayAttr DenseF64ArrayAttr "
      "DenseFPElementsAttr "
      "DenseI16ArrayAttr DenseI32ArrayAttr DenseI64ArrayAttr DenseI8ArrayAttr DenseIntElementsAttr "
      "DenseResourceElementsAttr DenseStringElementsAttr DictionaryAttr DistinctAttr ElementsAttr "
      "FlatSymbolRefAttr FloatAttr FloatType FunctionType IndexType IntegerAttr IntegerSetAttr "
      "IntegerType LocationAttr MemRefType NoneType RankedTensorType ShapedType StridedLayoutAttr "
      "StringAttr SymbolRefAttr TensorType TupleType Type TypeAttr TypedAttr UnitAttr "
      "UnrankedMemRefType UnrankedTensorType VectorType ";
  cppClass = cppClass.trim();
  cppClass.consume_front("::");
  cppClass.consume_front("mlir::");
  return kClasses.contains(say(" ", cppClass, " ")) ? cppClass : "";
}

bool mayHaveOwnSyntax(StringRef cppClass) {
  return !cppClass.empty() && !cppClass.ends_with("Interface") &&
         builtinClassName(cppClass).empty();
}

StringRef strippedBodyOf(StringRef spelling, const Definition &definition) {
  auto [dialect, mnemonic] = nameOfDialectSymbol(spelling);
  if (mnemonic.empty() || std::pair(dialect, mnemonic) != StringRef(definition.name).split('.'))
    return {};
  bool isWrapped = *dialect.end() == '<';
  return spelling.substr(mnemonic.end() - spelling.begin()).drop_back(isWrapped ? 1 : 0).trim();
}

const Definition *DialectSymbols::find(char sigil, StringRef name) const {
  // A project may add to a dialect of MLIR's without having a copy of it.
  for (const Catalog *each : {&dialects, &Catalog::builtIn()})
    if (const Definition *found = name.empty()   ? nullptr
                                  : sigil == '!' ? each->findType(name)
                                                 : each->findAttribute(name))
      return found;
  return nullptr;
}

const std::vector<FormatNode> *DialectSymbols::formatOf(const Definition &definition) const {
  if (!definition.assemblyFormat)
    return nullptr;
  std::scoped_lock lock(mutex);
  auto [entry, isNew] = formats.try_emplace(&definition);
  if (isNew)
    entry->second = parseFormatTree(*definition.assemblyFormat);
  return entry->second ? &*entry->second : nullptr;
}

bool DialectSymbols::opensWithBracket(const Definition &definition) const {
  const std::vector<FormatNode> *format = formatOf(definition);
  if (!format)
    return true;
  auto first = llvm::find_if_not(*format, std::mem_fn(&FormatNode::isWhiteSpace));
  return first != format->end() && first->kind == FormatNode::Kind::Literal && first->text == "<";
}

std::string DialectSymbols::readStripped(syntax::Parser &p, char sigil,
                                         const Definition &definition) const {
  Offset start = p.offset();
  if (!p.attempt([&] { readParameters(p, definition, *this); })) {
    // Nearly all bodies are just one pair of brackets.
    p.noteGuess();
    p.at("<") ? p.skipBracketed() : p.giveUp();
  }
  std::string body = p.spelling(p.since(start));
  if (body.empty() || (body.front() == '<' && body.back() == '>'))
    return say(StringRef(&sigil, 1), definition.name, body);
  auto [dialect, mnemonic] = StringRef(definition.name).split('.');
  return say(StringRef(&sigil, 1), dialect, "<", mnemonic, " ", body, ">");
}

Type DialectSymbols::readType(syntax::Parser &p, const Definition &definition) const {
  if (p.at(TokenKind::Bang) || !hasOwnSyntax(definition))
    return p.type();
  std::string spelling = readStripped(p, '!', definition);
  return p.ok() ? Type::dialect(p.context(), spelling) : Type();
}

Attribute DialectSymbols::readAttribute(syntax::Parser &p, const Definition &definition) const {
  if (p.at(TokenKind::Hash) || !hasOwnSyntax(definition))
    return p.attribute();
  std::string spelling = readStripped(p, '#', definition);
  return p.ok() ? Attribute::verbatim(p.context(), AttributeKind::Dialect, spelling) : Attribute();
}

void DialectSymbols::checkNamed(syntax::Parser &p, const syntax::Token &name,
                                const DialectDescription &dialect) const {
  char sigil = name.text[0];
  StringRef mnemonic = name.text.split('.').second;
  bool isWrapped = !name.text.contains('.');
  LocalRange place = name.range();
  if (isWrapped) {
    if (!p.accept("<") || !p.at(TokenKind::Word))
      return;
    place = p.token().range();
    mnemonic = p.take().text;
  }
  std::string whole = say(dialect.name, ".", mnemonic);
  const std::vector<Definition> &listed = sigil == '!' ? dialect.types : dialect.attributes;
  Code code = sigil == '!' ? Code::InvalidType : Code::InvalidAttribute;
  if (const Definition *definition = find(sigil, whole)) {
    if (hasOwnSyntax(*definition))
      readParameters(p, *definition, *this);
    // MLIR ignores what is left of the body.
    return;
  }
  if (!dialect.isComplete || listed.empty())
    return;
  const char *noun = sigil == '!' ? "type" : "attribute";
  if (mnemonic.empty()) {
    p.fail(code, place, say("expected the name of the ", noun, " after `", name.text, "`"));
    return;
  }
  SmallVector<StringRef> mnemonics;
  for (const Definition &each : listed)
    mnemonics.push_back(StringRef(each.name).split('.').second);
  StringRef meant = closestSpelling(mnemonic, mnemonics);
  LocalDiagnostic &error =
      p.fail(code, place,
             say("`", dialect.name, "` has no ", noun, " `", abbreviate(mnemonic, 60), "`",
                 meant.empty() ? "" : say("; did you mean `", meant, "`?")));
  if (!meant.empty())
    error.fix(say("Change to ", meant),
              {static_cast<Offset>(place.end - mnemonic.size()), place.end}, meant.str());
}

bool DialectSymbols::isParsedInCpp(const syntax::Parser &p, const syntax::Token &name) const {
  StringRef written = name.text.drop_front();
  std::string whole = written.contains('.') ? written.str() : say(written, ".", p.peek().text);
  const Definition *definition = find(name.text[0], whole);
  return !definition || definition->hasCppParser;
}

void DialectSymbols::check(syntax::Parser &p, const syntax::Token &name) const {
  const DialectDescription *dialect = dialects.find(dialectOf(name.text.drop_front()));
  // The parsers of MLIR's own dialects make what their names say, even in a project's copy.
  if (dialect && !llvm::binary_search(Catalog::builtIn().names(), dialect->name) &&
      isParsedInCpp(p, name))
    p.noteUndecided();
  if (!dialect || !(name.is(TokenKind::Bang) ? dialect->hasGeneratedTypeParser
                                             : dialect->hasGeneratedAttributeParser))
    return;
  size_t reported = p.reports().size();
  p.attempt([&] { checkNamed(p, name, *dialect); });
  for (LocalDiagnostic &fault : llvm::drop_begin(p.reports(), reported)) {
    if (dialect->isBuiltIn && infoOf(fault.code).severity == Severity::Error &&
        fault.code != Code::UndefinedAlias && fault.code != Code::LimitExceeded)
      blameOnRelease(fault).about(p.context().name(name.text));
  }
}

} // namespace alsp::schema
