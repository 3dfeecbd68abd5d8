// Looks up the name of an operation, and reports one that does not exist.

#include "syntax/StatementParser.h"

#include "llvm/Support/xxhash.h"

namespace alsp::syntax {

using namespace ir;

void StatementParser::setUnmodelled(StringRef name) {
  op().name = irContext.name(name);
  op().declaration = registry.find(name);
  op().traits = op().declaration ? op().declaration->traits : 0;
  op().hasKnownTraits =
      op().declaration || (op().form == Form::Generic && !registry.isUpstream(dialectOf(name)) &&
                           registry.coverageOf(dialectOf(name)) == Coverage::None);
  if (options.declaredTraits && options.declaredTraits->contains(name)) {
    op().traits |= options.declaredTraits->lookup(name);
    op().hasKnownTraits = true;
  }
}

void StatementParser::adopt(const OpDefinition &definition, bool isGeneric, Name name) {
  op().definition = op().declaration = &definition;
  op().name = name ? name : irContext.name(definition.name);
  op().traits = definition.traits;
  op().hasKnownTraits = true;
  if (!definition.parse && !isGeneric)
    op().definition = nullptr;
  if (definition.description && options.declaredTraits)
    op().traits |= options.declaredTraits->lookup(definition.name);
}

/// Gives the operation its name and definition. Returns the old spelling, if it is one.
const OldSpelling *StatementParser::resolve(StringRef written, bool isGeneric) {
  auto &recent = recentOperations[llvm::xxh3_64bits(written) % recentOperations.size()];
  if (recent.second && recent.first.text() == written) {
    adopt(*recent.second, isGeneric, recent.first);
    return nullptr;
  }
  const OpDefinition *definition = registry.find(written);
  if (definition && definition->name == written)
    recent = {irContext.name(written), definition};
  StringRef dialect = dialectOf(written);
  if (!definition && !written.contains('.')) {
    record->readsSetting = true;
    std::optional<StringRef> implied = enclosing->surroundings().defaultDialect;
    bool wasEverBare = written == "func" || written == "module";
    if (!written.empty() && (isGeneric ? !wasEverBare : !implied)) {
      setUnmodelled(written);
      return nullptr;
    }
    dialect = isGeneric ? "" : implied.value_or("");
    definition = registry.find(say(dialect, ".", written));
  }
  if (definition) {
    adopt(*definition, isGeneric);
    return nullptr;
  }
  const OldSpelling *old = registry.findOldSpelling(written);
  if (!old)
    reportUnknown(written, dialect, isGeneric);
  else if (const OpDefinition *modern = registry.findHandWritten(old->modern))
    adopt(*modern, isGeneric);
  else
    setUnmodelled(old->modern.empty() ? written : old->modern);
  return old;
}

/// `dialect` is the one in which the name was sought.
void StatementParser::reportUnknown(StringRef written, StringRef dialect, bool isGeneric) {
  bool isBare = !written.contains('.');
  Coverage coverage = isBare && dialect.empty() ? Coverage::Whole : registry.coverageOf(dialect);
  // MLIR's own tests add operations to its dialects.
  bool isForTests =
      coverage == Coverage::Release && (written.contains(".test_") || written.contains(".test."));
  if (coverage == Coverage::None || isForTests ||
      (options.declaredTraits && options.declaredTraits->contains(written))) {
    setUnmodelled(written);
    return;
  }
  std::vector<StringRef> names = registry.operationsOf(dialect);
  if (dialect.empty() || registry.isModelled(dialect))
    names.insert(names.begin(), registry.names().begin(), registry.names().end());
  SmallVector<StringRef, 0> candidates;
  for (StringRef name : names)
    candidates.push_back(isBare ? name.split('.').second : name);
  StringRef closest = closestSpelling(written, candidates);
  StringRef meant =
      closest.empty() ? "" : names[llvm::find(candidates, closest) - candidates.begin()];
  // A project's C++ may let its dialect have further operations in the generic form.
  if (isGeneric && meant.empty() && !isBare && coverage == Coverage::Whole &&
      !registry.isModelled(dialect))
    coverage = Coverage::Partial;
  if (coverage != Coverage::Whole)
    setUnmodelled(written);
  if (coverage == Coverage::Partial && (meant.empty() || slipsBetween(written, closest, 1) > 1))
    return;

  std::string message =
      say(coverage == Coverage::Whole     ? "there is no operation `"
          : coverage == Coverage::Release ? "MLIR 22 has no operation `"
                                          : "we know no operation `",
          abbreviate(written, 80), "`", meant.empty() ? "" : say("; did you mean `", meant, "`?"));
  LocalDiagnostic &fault =
      coverage == Coverage::Whole
          ? fail(Code::UnknownOperation, op().nameRange, std::move(message))
          : report(Code::OtherRelease, op().nameRange, std::move(message)).about(op().name);
  fault.inMlir(written.empty() ? "empty operation name is invalid"
               : isGeneric     ? say("unregistered operation '", written, "' found in dialect")
                               : say("custom op '", written, "' is unknown"));
  if (!meant.empty())
    fault.fix(say("Change to ", meant), op().nameRange,
              isGeneric ? say("\"", meant, "\"") : meant.str());
}

} // namespace alsp::syntax
