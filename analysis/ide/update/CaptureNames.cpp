#include "ide/update/CaptureNames.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::ide {
namespace {

/// What follows the results on a line.
StringRef operationText(StringRef line) {
  return line.starts_with("%") ? line.split('=').second.ltrim() : line;
}

/// The name lacks its dialect, so that a lowered `for` or `load` is still paired with its origin.
StringRef shortOperationName(StringRef line) {
  StringRef name = operationText(line).ltrim("\"^").take_while(
      [](char c) { return llvm::isAlnum(c) || c == '_' || c == '.'; });
  return name.substr(name.rfind('.') + 1);
}

struct DefiningLine {
  StringRef text;
  StringRef operation;
  SmallVector<Range> values;
};

std::vector<DefiningLine> definingLines(const Listing &listing, Range range) {
  std::vector<DefiningLine> lines;
  for (const ListedName &name : listing.namesIn(range)) {
    if (!name.isDefinition())
      continue;
    StringRef text = listing.view(listing.line(listing.text().lineOf(name.definition)));
    // A line that starts with `%x:` goes on with the arguments of the one above.
    bool isContinued = !lines.empty() && text.starts_with("%") && !text.contains(" = ");
    if (lines.empty() || (lines.back().text.data() != text.data() && !isContinued))
      lines.push_back({text, shortOperationName(text)});
    lines.back().values.push_back(name.range);
  }
  return lines;
}

} // namespace

void CaptureNames::pairValues(const NamedFunction &before, const NamedFunction &after) {
  constexpr size_t kMostPairs = 4'000'000;
  std::vector<DefiningLine> old = definingLines(source, before.range);
  std::vector<DefiningLine> now = definingLines(output, after.range);
  if (old.size() * now.size() > kMostPairs)
    return;
  auto areAlike = [&](const DefiningLine &a, const DefiningLine &b) {
    // Constants are told apart only by their values.
    bool hasOperands = operationText(a.text).contains('%') || operationText(b.text).contains('%');
    return a.operation == b.operation && a.values.size() == b.values.size() &&
           (hasOperands || operationText(a.text).starts_with(operationText(b.text)));
  };
  // The length of the longest common subsequence of what follows each pair of lines.
  size_t width = now.size() + 1;
  std::vector<uint32_t> common((old.size() + 1) * width);
  auto at = [&](size_t i, size_t j) -> uint32_t & { return common[(i * width) + j]; };
  for (size_t i = old.size(); i-- > 0;)
    for (size_t j = now.size(); j-- > 0;)
      at(i, j) =
          areAlike(old[i], now[j]) ? at(i + 1, j + 1) + 1 : std::max(at(i + 1, j), at(i, j + 1));
  for (size_t i = 0, j = 0; i < old.size() && j < now.size();) {
    if (areAlike(old[i], now[j])) {
      for (auto [from, to] : llvm::zip(old[i++].values, now[j++].values))
        sourceNames[to.begin] = source.view(from);
    } else {
      ++(at(i + 1, j) >= at(i, j + 1) ? i : j);
    }
  }
}

std::string CaptureNames::suggest(const ListedName &name) {
  if (const NamedFunction *after = output.functionAt(name.definition);
      after && paired.insert(after).second)
    if (const NamedFunction *before = source.functionNamed(after->name))
      pairValues(*before, *after);

  StringRef chosen = sourceNames.lookup(name.definition);
  if (chosen.empty() || llvm::isDigit(chosen[1]))
    chosen = output.view(name.range);
  if (llvm::isDigit(chosen[1]))
    chosen = shortOperationName(output.view(output.line(output.text().lineOf(name.definition))));
  std::string spelling = chosen.ltrim("%#!").upper();
  std::ranges::replace_if(spelling, [](char c) { return !llvm::isAlnum(c); }, '_');
  return spelling.empty() || llvm::isDigit(spelling[0]) ? "V" + spelling : spelling;
}

} // namespace alsp::ide
