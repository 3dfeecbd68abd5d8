#include "ide/hover/DescribedHover.h"

#include "ide/query/Described.h"
#include "ide/query/Synopsis.h"
#include "ir/Registry.h"
#include "ir/Spelling.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::ide {

using namespace ir;

namespace {

constexpr size_t kLongestText = 600;
constexpr size_t kLongestType = 160;
/// A longer list of values, parameters or cases is cut short.
constexpr size_t kMostEntries = 16;

std::string onOneLine(StringRef text) {
  SmallVector<StringRef> words;
  llvm::SplitString(text, words);
  return abbreviate(llvm::join(words, " "), kLongestText);
}

/// A hover's text is plain, so code loses its quotes and a link its target.
std::string withoutMarkup(StringRef markdown) {
  std::string plain;
  for (size_t close = 0; (close = markdown.find("](")) != StringRef::npos;) {
    auto [before, label] = markdown.take_front(close).rsplit('[');
    plain += say(before, label);
    markdown = markdown.substr(close).split(')').second;
  }
  plain += markdown;
  llvm::erase(plain, '`');
  return plain;
}

/// The summary, and the first paragraph of the description if that is prose.
void addDocumentation(Hover &hover, const schema::Documentation &documentation) {
  if (!documentation.summary.empty())
    hover.prose(onOneLine(documentation.summary));
  StringRef first = StringRef(documentation.description).split("\n\n").first.split("```").first;
  std::string paragraph = onOneLine(withoutMarkup(first));
  if (!paragraph.empty() && !paragraph.ends_with(':') && paragraph != documentation.summary &&
      !first.starts_with("Enum cases:"))
    hover.prose(std::move(paragraph));
}

void addEntries(Hover &hover, std::vector<std::string> lines) {
  if (size_t count = lines.size(); count > kMostEntries) {
    lines.resize(kMostEntries);
    lines.push_back(say("// and ", count - kMostEntries, " more"));
  }
  if (!lines.empty())
    hover.code(llvm::join(lines, "\n"));
}

/// A line such as `%a : f32  // lhs` for each operand and result, since a custom form often leaves
/// their types out.
void addValues(Hover &hover, const Site &site) {
  const Operation &op = *site.op;
  std::vector<std::string> lines;
  auto add = [&](Name name, bool isPacked, uint32_t number, Type type, StringRef role) {
    if (name)
      lines.push_back(say(name, isPacked ? say("#", number) : "",
                          type ? " : " + abbreviate(toString(type), kLongestType) : "",
                          role.empty() ? "" : say("  // ", role)));
  };
  for (auto [index, group] : llvm::enumerate(op.definition->operands))
    for (const Operand &operand : op.group(index)) {
      const document::Binding &binding = site.operands[&operand - op.operands.data()];
      bool isPacked = binding.definition && binding.definition.values[0].packSize > 1;
      add(operand.name, isPacked, operand.number,
          binding.facts.type ? binding.facts.type : operand.type, group.name);
    }
  for (auto [index, group] : llvm::enumerate(op.definition->results))
    for (const Value &result : op.resultGroup(index))
      add(result.name, result.packSize > 1, result.number,
          site.results[&result - op.results.data()].type, group.name);
  addEntries(hover, std::move(lines));
}

/// A format with its literals unquoted, as in `<$width, $signed>`.
std::string withoutQuotes(StringRef format) {
  std::string shown;
  SmallVector<StringRef> words;
  llvm::SplitString(format, words);
  for (StringRef word : words) {
    std::string bare = word.str();
    llvm::erase(bare, '`');
    bool isTight = shown.empty() || StringRef("<([ ").contains(shown.back()) ||
                   (word.starts_with("`") && !bare.empty() && StringRef("<>)],").contains(bare[0]));
    if (!bare.empty())
      shown += (isTight ? "" : " ") + bare;
  }
  return abbreviate(shown, kLongestText);
}

/// The format of a type or an attribute, with `struct(params)` written out.
std::string syntaxOf(const schema::Definition &definition) {
  constexpr StringRef kAllPairs = "struct(params)";
  std::string format = definition.assemblyFormat.value_or("");
  std::vector<std::string> pairs;
  for (const schema::ParameterDescription &parameter : definition.parameters)
    if (!parameter.isSelfType)
      pairs.push_back(say(parameter.name, " = $", parameter.name));
  if (size_t at = format.find(kAllPairs); at != std::string::npos)
    format.replace(at, kAllPairs.size(), llvm::join(pairs, ", "));
  return withoutQuotes(format);
}

std::string describeParameter(const schema::ParameterDescription &parameter) {
  std::string kind = parameter.summary.empty() ? parameter.cppClass : parameter.summary;
  if (parameter.enumeration) {
    std::vector<std::string> cases;
    for (const schema::EnumCase &each : parameter.enumeration->cases)
      cases.push_back(each.spelling);
    kind = llvm::join(cases, " | ");
  }
  return say("$", parameter.name, "  // ", parameter.isOptional ? "optional " : "",
             parameter.isList && parameter.summary.empty() ? "list of " : "", onOneLine(kind));
}

} // namespace

bool describeFromTableGen(Hover &hover, const document::Snapshot &snapshot, const Site &site) {
  const Operation &op = *site.op;
  const OpDefinition *known = op.definition ? op.definition : op.declaration;
  const schema::OpDescription *description =
      known ? known->description : snapshot.registry().describe(op.name.text());
  if (!description)
    return false;
  addDocumentation(hover, description->documentation);
  std::string synopses = known && known->parse ? synopsesOf(*known) : "";
  if (!synopses.empty())
    hover.code(std::move(synopses));
  else if (description->assemblyFormat)
    hover.code(say(op.name, " ", withoutQuotes(*description->assemblyFormat)));
  if (op.isModelled())
    addValues(hover, site);
  else if (!known || !known->parse)
    hover.prose("Its syntax needs C++, so only the code in its regions is checked.");
  return true;
}

std::optional<Hover> hoverOnDefinition(const document::Snapshot &snapshot, Offset offset) {
  std::optional<Described> found = describedAt(snapshot, offset);
  if (!found || !found->definition)
    return std::nullopt;
  const schema::Definition &definition = *found->definition;
  Hover hover{found->range};
  std::string name = say(found->sigil, definition.name);
  hover.heading(name);
  addDocumentation(hover, definition.documentation);
  std::vector<std::string> lines;
  if (std::string syntax = syntaxOf(definition); !syntax.empty())
    lines.push_back(syntax.starts_with('<') || syntax.starts_with("(<")
                        ? name + syntax
                        : say(found->sigil, dialectOf(definition.name), "<",
                              StringRef(definition.name).split('.').second, " ", syntax, ">"));
  for (const schema::ParameterDescription &parameter : definition.parameters)
    lines.push_back(describeParameter(parameter));
  addEntries(hover, std::move(lines));
  return hover;
}

} // namespace alsp::ide
