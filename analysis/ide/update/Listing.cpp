#include "ide/update/Listing.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::ide {
namespace {

class NameLister {
public:
  void read(StringRef line, Offset start) {
    if (line.starts_with("}") && scopeStarts.size() > 1) {
      for (StringRef name : llvm::drop_begin(inScope, scopeStarts.back()))
        definitions.erase(name);
      inScope.resize(scopeStarts.pop_back_val());
    }
    // Results outlive the region that their line opens, and its arguments do not.
    size_t resultsEnd = line.starts_with("%") ? line.find('=') : 0;
    std::optional<size_t> regionStart;
    bool isInString = false;
    size_t at = 0;
    for (; at < line.size() && (isInString || !line.substr(at).starts_with("//")); ++at) {
      if (at == resultsEnd)
        regionStart = inScope.size();
      if (line[at] == '\\')
        ++at;
      else if (line[at] == '"')
        isInString = !isInString;
      else if (!isInString && StringRef("%#!").contains(line[at]))
        readName(line, at, start);
    }
    if (line.take_front(at).rtrim().ends_with("{"))
      scopeStarts.push_back(regionStart.value_or(inScope.size()));
  }

  std::vector<ListedName> names;

private:
  void readName(StringRef line, size_t at, Offset start) {
    StringRef word = line.drop_front(at + 1).take_while(
        [](char c) { return llvm::isAlnum(c) || StringRef("_$.-").contains(c); });
    StringRef name = line.substr(at, word.size() + 1);
    Range range{static_cast<Offset>(start + at), static_cast<Offset>(start + at + name.size())};
    if (word.empty())
      return;
    if (name[0] == '%' && definitions.try_emplace(name, range.begin).second)
      inScope.push_back(name);
    else if (name[0] != '%' && at == 0 && line.drop_front(name.size()).starts_with(" = "))
      definitions[name] = range.begin;
    if (auto known = definitions.find(name); known != definitions.end())
      names.push_back({range, known->second});
  }

  llvm::StringMap<Offset> definitions;
  std::vector<StringRef> inScope;
  /// For each open region, how many names were in scope before it.
  SmallVector<size_t> scopeStarts{0};
};

} // namespace

Listing::Listing(const document::Snapshot &snapshot)
    : source(snapshot.text()), readingOptions(snapshot.options()),
      listedFunctions(functionsOf(snapshot)) {
  NameLister lister;
  for (uint32_t number = 0; number < source.lineCount(); ++number)
    lister.read(view(line(number)), line(number).begin);
  names = std::move(lister.names);
  for (auto [index, function] : llvm::enumerate(listedFunctions))
    functionsByName[function.name] = index;
}

Range Listing::trimmed(Range withinLine) const {
  StringRef rest = view(withinLine).ltrim();
  Offset begin = withinLine.end - rest.size();
  return {begin, static_cast<Offset>(begin + rest.rtrim().size())};
}

ArrayRef<ListedName> Listing::namesIn(Range range) const {
  auto firstFrom = [&](Offset offset) {
    return llvm::partition_point(
               names, [&](const ListedName &each) { return each.range.begin < offset; }) -
           names.begin();
  };
  return ArrayRef(names).take_front(firstFrom(range.end)).drop_front(firstFrom(range.begin));
}

const NamedFunction *Listing::functionAt(Offset offset) const {
  auto next = llvm::partition_point(
      listedFunctions, [&](const NamedFunction &each) { return each.range.begin <= offset; });
  return next != listedFunctions.begin() && next[-1].range.contains(offset) ? &next[-1] : nullptr;
}

const NamedFunction *Listing::functionNamed(StringRef name) const {
  auto found = functionsByName.find(name);
  return found == functionsByName.end() ? nullptr : &listedFunctions[found->second];
}

} // namespace alsp::ide
