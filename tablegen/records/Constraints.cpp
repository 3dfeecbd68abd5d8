#include "tablegen/records/Constraints.h"

#include "tablegen/snippets/Snippet.h"
#include "tablegen/snippets/Vocabulary.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/TableGen/Record.h"

namespace alsp::tablegen {

namespace {

/// An enum that has a class of its own asks only for that class, which is a fact of generated C++.
Term predicateOfEnum(const schema::EnumDescription &enumeration) {
  using enum TermKind;
  Term self{Self};
  Term type = textTerm(Type, "i" + std::to_string(enumeration.bitWidth));
  std::vector<Term> parts{isInstance(self, "IntegerAttr"),
                          apply(Equal, {apply(TypeOf, {self}), type})};
  if (!enumeration.separator.empty() || enumeration.bitWidth - 1 >= 64) {
    parts.emplace_back();
    return apply(And, std::move(parts));
  }
  Term values{List};
  for (const schema::EnumCase &each : enumeration.cases)
    values.operands.push_back(integerTerm(llvm::SignExtend64(each.value, enumeration.bitWidth)));
  parts.push_back(apply(Contains, {values, apply(ValueOf, {self})}));
  return apply(And, std::move(parts));
}

} // namespace

std::string expandPredicate(const Record *predicate) {
  if (!predicate)
    return "true";
  if (predicate->isSubClassOf("CPred"))
    return textOf(*predicate, "predExpr").str();
  std::vector<std::string> children;
  for (const Record *child : recordsOf(*predicate, "children"))
    children.push_back("(" + expandPredicate(child) + ")");
  const Record *combiner = recordOf(*predicate, "kind");
  StringRef kind = combiner ? combiner->getName() : "";
  if (kind == "PredCombinerAnd")
    return children.empty() ? "true" : llvm::join(children, " && ");
  if (kind == "PredCombinerOr")
    return children.empty() ? "false" : llvm::join(children, " || ");
  if (children.size() == 1 && kind == "PredCombinerNot")
    return "!" + children[0];
  if (children.size() == 1 && kind == "PredCombinerConcat")
    return (textOf(*predicate, "prefix") + children[0] + textOf(*predicate, "suffix")).str();
  StringRef pattern = textOf(*predicate, "pattern");
  if (children.size() == 1 && kind == "PredCombinerSubstLeaves" && !pattern.empty()) {
    llvm::SmallVector<StringRef> parts;
    StringRef(children[0]).split(parts, pattern);
    return llvm::join(parts, textOf(*predicate, "replacement"));
  }
  return "unknown";
}

schema::EnumDescription describeEnum(const Record &enumInfo) {
  schema::EnumDescription enumeration{textOf(enumInfo, "className").str()};
  for (const Record *each : recordsOf(enumInfo, "enumerants"))
    enumeration.cases.push_back(
        {textOf(*each, "str").str(), static_cast<uint64_t>(numberOf(*each, "value"))});
  // Before MLIR 21, only the attribute's type has the width.
  const Record *type = recordOf(enumInfo, "valueType");
  enumeration.bitWidth = numberOf(type ? *type : enumInfo, "bitwidth");
  enumeration.separator = textOf(enumInfo, "separator");
  enumeration.isQuoted = numberOf(enumInfo, "printBitEnumQuoted") != 0;
  return enumeration;
}

Constraints::Constraints(const llvm::RecordKeeper &records) {
  for (const Record *definition : records.getAllDerivedDefinitionsIfDefined("AttrOrTypeDef")) {
    const Record *dialect = recordOf(*definition, "dialect");
    StringRef name = textOf(*definition, "cppClassName");
    if (dialect && textOf(*dialect, "name") != "builtin" && isBuiltinClass(name))
      ambiguousNames.push_back(name);
  }
}

std::string Constraints::hideAmbiguousNames(StringRef cpp) const {
  std::string text = cpp.str();
  auto isInName = [](char c) { return llvm::isAlnum(c) || c == '_'; };
  for (StringRef name : ambiguousNames)
    for (size_t at = 0; (at = text.find(name, at)) != std::string::npos; at += name.size())
      if ((at == 0 || (text[at - 1] != ':' && !isInName(text[at - 1]))) &&
          !isInName(text[at + name.size()]))
        text.insert(at, "ambiguous::");
  return text;
}

const Term &Constraints::predicateOf(const Record &constraint) {
  const Record *predicate = recordOf(constraint, "predicate");
  auto [entry, isNew] = predicates.try_emplace(predicate);
  if (isNew)
    entry->second = decodeCondition(hideAmbiguousNames(expandPredicate(predicate)));
  return entry->second;
}

schema::TypeConstraint Constraints::describeType(const Record &constraint) {
  bool isWrapper = constraint.isSubClassOf("Variadic") || constraint.isSubClassOf("Optional");
  const Record *wrapped = isWrapper ? recordOf(constraint, "baseType") : nullptr;
  const Record &type = wrapped ? *wrapped : constraint;
  StringRef builder = textOf(type, "builderCall");
  return {.summary = documentationOf(type).summary,
          .predicate = predicateOf(constraint),
          .isBuildable = !builder.empty(),
          .builder = decodeType(hideAmbiguousNames(builder)),
          .cppClass = optionalText(type, "cppType").value_or(textOf(type, "cppClassName")).str()};
}

schema::AttributeConstraint Constraints::describeAttribute(const Record &constraint) {
  const Record *base = &constraint;
  while (const Record *inner = recordOf(*base, "baseAttr"))
    base = inner;
  schema::AttributeConstraint result{.summary = documentationOf(constraint).summary,
                                     .predicate = predicateOf(constraint),
                                     .cppClass = textOf(constraint, "storageType").trim().str(),
                                     .isSymbolName = base->getName() == "SymbolNameAttr"};
  if (result.cppClass.empty())
    result.cppClass = "::mlir::Attribute";
  if (const Record *type = recordOf(constraint, "valueType")) {
    result.hasImpliedType = !textOf(*type, "builderCall").empty();
    result.impliedType = decodeType(textOf(*type, "builderCall"));
  }
  if (base->isSubClassOf("EnumAttrInfo")) {
    result.enumeration = describeEnum(*base);
    if (base->isSubClassOf("IntEnumAttr") || base->isSubClassOf("BitEnumAttr"))
      result.predicate = predicateOfEnum(*result.enumeration);
  }
  return result;
}

} // namespace alsp::tablegen
