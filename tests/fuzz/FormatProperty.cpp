#include "dialects/Dialects.h"
#include "fuzz/Properties.h"
#include "fuzz/Requests.h"
#include "ide/dumps/Dump.h"
#include "ide/format/Formatter.h"
#include "schema/Catalog.h"
#include "transforms/Pipeline.h"

#include "llvm/ADT/StringExtras.h"

#include <algorithm>
#include <map>

namespace alsp::test::fuzz {
namespace {

using document::Snapshot;
using ir::say;
using schema::DialectDescription;

template <typename Described>
void setFormat(std::vector<Described> &all, StringRef name, StringRef format) {
  for (Described &each : all)
    if (each.name == name) {
      each.assemblyFormat = format.str();
      each.hasCppParser = false;
    }
}

/// A project's copy of each dialect that a `// format` comment names. Copying is slow, so it has
/// only the operations that the text mentions.
std::vector<DialectDescription> dialectsChangedBy(StringRef input) {
  std::map<StringRef, DialectDescription> copies;
  for (StringRef line : llvm::split(input, '\n')) {
    if (!line.consume_front("// format "))
      continue;
    auto [name, format] = line.split(' ');
    StringRef dialect = name.ltrim("!#").split('.').first;
    const DialectDescription *original = schema::Catalog::builtIn().find(dialect);
    if (!original)
      continue;
    auto [entry, isNew] = copies.try_emplace(dialect);
    DialectDescription &copy = entry->second;
    if (isNew) {
      copy = {.name = original->name, .types = original->types, .attributes = original->attributes};
      for (const schema::OpDescription &each : original->operations)
        if (input.contains(each.name))
          copy.operations.push_back(each);
    }
    if (name.consume_front("!"))
      setFormat(copy.types, name, format);
    else if (name.consume_front("#"))
      setFormat(copy.attributes, name, format);
    else
      setFormat(copy.operations, name, format);
  }
  std::vector<DialectDescription> dialects;
  dialects.reserve(copies.size());
  for (auto &[name, copy] : copies)
    dialects.push_back(std::move(copy));
  return dialects;
}

std::string faultInPrinting(const transforms::Outcome &printed) {
  if (!printed.errors.empty())
    return say("printing fails: ", printed.errors[0].message);
  const std::string &text = printed.printed.text;
  transforms::Outcome again = transforms::runPasses(Snapshot(text::Text(text)), {});
  if (!again.errors.empty())
    return say("what is printed has an error: ", again.errors[0].message, "\n", text);
  if (again.printed.text != text)
    return say("printing again changes this:\n", text, "--- to ---\n", again.printed.text);
  return {};
}

} // namespace

Snapshot readWithFormats(StringRef input) {
  document::Options options{.pieceSize = 64};
  if (std::vector<DialectDescription> changed = dialectsChangedBy(input); !changed.empty())
    options.registry =
        dialects::makeRegistry(std::make_shared<schema::Catalog>(std::move(changed)));
  return Snapshot(text::Text(input), options);
}

std::string formats(StringRef input) {
  Snapshot snapshot = readWithFormats(input);
  if (std::string fault = faultInDiagnostics(snapshot); !fault.empty())
    return fault;
  askAround(snapshot, somePlaceIn(snapshot.text()));
  ide::format(snapshot, wholeOf(snapshot));
  transforms::Outcome printed = transforms::runPasses(snapshot, {});
  // A dump may lack an alias. That is no error in it, but keeps it from being printed.
  if (!printed.errors.empty() && printed.errors[0].code == ir::Code::CannotLower &&
      ide::isDump(snapshot))
    return {};
  // A changed format may be ambiguous, and the printer does not look into an opaque operation.
  return snapshot.options().registry || !snapshot.diagnostics().empty() ? ""
                                                                        : faultInPrinting(printed);
}

} // namespace alsp::test::fuzz
