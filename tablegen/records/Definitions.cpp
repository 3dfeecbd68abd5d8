#include "tablegen/records/Definitions.h"

#include "tablegen/snippets/Vocabulary.h"

#include "llvm/Support/Regex.h"
#include "llvm/TableGen/Record.h"

namespace alsp::tablegen {

using namespace schema;

namespace {

/// The only enum that `cppType` can name, if there is just one.
const Record *findEnum(const llvm::RecordKeeper &records, StringRef cppType) {
  cppType.consume_front("::");
  const Record *found = nullptr;
  StringRef base = records.getClass("EnumInfo") ? "EnumInfo" : "EnumAttrInfo";
  for (const Record *each : records.getAllDerivedDefinitionsIfDefined(base)) {
    StringRef name = textOf(*each, "className");
    if (name != unqualified(cppType) ||
        !("::" + textOf(*each, "cppNamespace") + "::" + name).str().ends_with("::" + cppType.str()))
      continue;
    if (found && recordsOf(*found, "enumerants") != recordsOf(*each, "enumerants"))
      return nullptr;
    found = each;
  }
  return found;
}

/// How MLIR parses a C++ type for which the parameter names no parser.
ParameterSyntax syntaxOfClass(StringRef cppType) {
  static const llvm::Regex integer(
      "^(::)?(std::)?(u?int(8|16|32|64)_t|size_t|int|unsigned( int)?)$");
  StringRef name = unqualified(cppType);
  if (integer.match(cppType))
    return ParameterSyntax::Integer;
  if (cppType == "bool")
    return ParameterSyntax::Bool;
  if (cppType == "std::string" || cppType == "::std::string")
    return ParameterSyntax::String;
  if (name == "AffineMap")
    return ParameterSyntax::AffineMap;
  if (isBuiltinClass(cppType))
    return name.ends_with("Type") ? ParameterSyntax::Type : ParameterSyntax::Attribute;
  return ParameterSyntax::Unknown;
}

ParameterDescription describeParameter(Constraints &constraints, const Record &definition,
                                       const Argument &argument) {
  ParameterDescription parameter{argument.name};
  StringRef stored = argument.text;
  StringRef parser;
  if (const Record *record = argument.record) {
    parameter.summary = documentationOf(*record).summary;
    parameter.isOptional = !textOf(*record, "defaultValue").empty();
    parameter.isSelfType = record->isSubClassOf("AttributeSelfTypeParameter");
    stored = optionalText(*record, "cppStorageType").value_or(textOf(*record, "cppType"));
    parser = textOf(*record, "parser");
  }
  stored = stored.trim();
  if (unqualified(stored) == "SmallVector" || unqualified(stored) == "ArrayRef") {
    parameter.isList = true;
    stored = stored.split('<').second.rsplit('>').first.trim();
  }
  parameter.cppClass = stored;

  const Record *enumInfo = findEnum(definition.getRecords(), stored);
  if (enumInfo && (parser.empty() || parser == textOf(*enumInfo, "parameterParser"))) {
    parameter.syntax = ParameterSyntax::Enum;
    parameter.enumeration = describeEnum(*enumInfo);
  } else if (parser.empty() && constraints.hideAmbiguousNames(stored) == stored) {
    parameter.syntax = syntaxOfClass(stored);
    bool isConstraint = argument.record && recordOf(*argument.record, "predicate");
    if (parameter.syntax == ParameterSyntax::Unknown || isBuiltinClass(stored))
      parameter.predicate = isConstraint && !parameter.isList
                                ? constraints.predicateOf(*argument.record)
                                : isInstance({TermKind::Self}, stored);
  }
  return parameter;
}

} // namespace

Definition describeDefinition(Constraints &constraints, const Record &definition,
                              const Record &dialect) {
  Definition result{
      .name = (textOf(dialect, "name") + "." + textOf(definition, "mnemonic")).str(),
      .cppClass =
          (textOf(dialect, "cppNamespace") + "::" + textOf(definition, "cppClassName")).str(),
      .documentation = documentationOf(definition),
      .traits = namesOfTraits(definition),
      .hasCppParser = numberOf(definition, "hasCustomAssemblyFormat") != 0,
      .hasCppVerifier = numberOf(definition, "genVerifyDecl") != 0};
  for (const Argument &argument : argumentsOf(definition, "parameters"))
    result.parameters.push_back(describeParameter(constraints, definition, argument));
  if (std::optional<StringRef> format = optionalText(definition, "assemblyFormat"))
    result.assemblyFormat = format->str();
  else if (!result.parameters.empty() || !textOf(definition, "parser").empty())
    result.hasCppParser = true;
  // With no mnemonic the dialect's C++ parses it, nearly always by the name that it is registered
  // as.
  StringRef registered =
      optionalText(definition, "typeName").value_or(textOf(definition, "attrName"));
  if (result.name.ends_with('.') && registered.starts_with(result.name)) {
    result.name = registered;
    result.assemblyFormat.reset();
    result.hasCppParser = true;
  }
  return result;
}

} // namespace alsp::tablegen
