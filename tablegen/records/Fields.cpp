#include "tablegen/records/Fields.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/TableGen/Record.h"

namespace alsp::tablegen {

namespace {

template <typename Kind>
const Kind *fieldAs(const Record &record, StringRef field) {
  const llvm::RecordVal *value = record.getValue(field);
  return value ? llvm::dyn_cast_if_present<Kind>(value->getValue()) : nullptr;
}

ArrayRef<const llvm::Init *> elementsOf(const Record &record, StringRef field) {
  const auto *list = fieldAs<llvm::ListInit>(record, field);
  return list ? list->getElements() : ArrayRef<const llvm::Init *>();
}

void addTraits(ArrayRef<const Record *> traits, llvm::SetVector<const Record *> &all) {
  for (const Record *trait : traits) {
    if (!all.insert(trait))
      continue;
    addTraits(recordsOf(*trait, trait->isSubClassOf("TraitList") ? "traits" : "baseInterfaces"),
              all);
  }
}

/// Removes the indentation that all lines share. The first follows `[{`, and so does not count.
std::string withoutIndentation(StringRef text) {
  llvm::SmallVector<StringRef> lines;
  text.split(lines, '\n');
  size_t shared = StringRef::npos;
  for (StringRef line : llvm::drop_begin(lines))
    shared = std::min(shared, line.find_first_not_of(" \t\r"));
  for (StringRef &line : llvm::drop_begin(lines))
    line = line.substr(shared).rtrim();
  lines[0] = lines[0].trim();
  return StringRef(llvm::join(lines, "\n")).trim('\n').str();
}

} // namespace

std::optional<StringRef> optionalText(const Record &record, StringRef field) {
  const auto *text = fieldAs<llvm::StringInit>(record, field);
  return text ? std::optional(text->getValue()) : std::nullopt;
}

StringRef textOf(const Record &record, StringRef field) {
  return optionalText(record, field).value_or("");
}

int64_t numberOf(const Record &record, StringRef field) {
  if (const auto *bit = fieldAs<llvm::BitInit>(record, field))
    return bit->getValue() ? 1 : 0;
  const auto *number = fieldAs<llvm::IntInit>(record, field);
  return number ? number->getValue() : 0;
}

const Record *recordOf(const Record &record, StringRef field) {
  const auto *def = fieldAs<llvm::DefInit>(record, field);
  return def ? def->getDef() : nullptr;
}

std::vector<const Record *> recordsOf(const Record &record, StringRef field) {
  std::vector<const Record *> records;
  for (const llvm::Init *element : elementsOf(record, field))
    if (const auto *def = llvm::dyn_cast<llvm::DefInit>(element))
      records.push_back(def->getDef());
  return records;
}

std::vector<std::string> textsOf(const Record &record, StringRef field) {
  std::vector<std::string> texts;
  for (const llvm::Init *element : elementsOf(record, field))
    if (const auto *text = llvm::dyn_cast<llvm::StringInit>(element))
      texts.push_back(text->getValue().str());
  return texts;
}

std::vector<Argument> argumentsOf(const Record &record, StringRef field) {
  const auto *dag = fieldAs<llvm::DagInit>(record, field);
  std::vector<Argument> arguments;
  for (unsigned i = 0; dag && i < dag->getNumArgs(); ++i) {
    Argument &argument = arguments.emplace_back();
    argument.name = dag->getArgNameStr(i);
    if (const auto *def = llvm::dyn_cast<llvm::DefInit>(dag->getArg(i)))
      argument.record = def->getDef();
    else if (const auto *text = llvm::dyn_cast<llvm::StringInit>(dag->getArg(i)))
      argument.text = text->getValue();
  }
  return arguments;
}

std::vector<const Record *> traitsOf(const Record &record) {
  llvm::SetVector<const Record *> all;
  addTraits(recordsOf(record, "traits"), all);
  return {all.begin(), all.end()};
}

std::string nameOfTrait(const Record &trait, const Record &owner) {
  StringRef name = textOf(trait, "trait");
  name.consume_back("::Trait");
  if (name.empty() || !owner.isSubClassOf("Op"))
    return unqualified(name).str();
  // Before MLIR 13, the namespace was part of the name.
  StringRef space = textOf(trait, "cppNamespace");
  std::string whole = (space + (space.empty() ? "" : "::") + name.split('<').first).str();
  StringRef rest = StringRef(whole).ltrim(':');
  rest.consume_front("mlir::");
  rest.consume_front("OpTrait::");
  return rest.str();
}

std::vector<std::string> namesOfTraits(const Record &owner) {
  std::vector<std::string> names;
  for (const Record *trait : traitsOf(owner))
    if (std::string name = nameOfTrait(*trait, owner); !name.empty())
      names.push_back(std::move(name));
  llvm::sort(names);
  names.erase(llvm::unique(names), names.end());
  return names;
}

schema::Documentation documentationOf(const Record &record) {
  llvm::SmallVector<StringRef> words;
  llvm::SplitString(textOf(record, "summary"), words);
  return {llvm::join(words, " "), withoutIndentation(textOf(record, "description"))};
}

} // namespace alsp::tablegen
