#include "ide/lit/CheckedSymbols.h"

#include "lit/directives/CheckFile.h"
#include "lit/directives/Pattern.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::ide {
namespace {

bool continuesSymbol(StringRef rest) {
  return !rest.empty() && (llvm::isAlnum(rest[0]) || StringRef("_$.").contains(rest[0]));
}

} // namespace

std::vector<text::Edit> renameInDirectives(const text::Text &text, Range range, StringRef oldName,
                                           StringRef newName) {
  std::vector<text::Edit> edits;
  lit::CheckSetup setup = lit::readCheckSetup(text);
  for (const lit::Directive &directive : lit::findDirectives(text, setup.prefixes)) {
    if (!range.contains(directive.head))
      continue;
    StringRef bare = directive.pattern.rtrim('(');
    if (directive.kind == lit::Directive::Kind::Label && bare == oldName.drop_front())
      edits.push_back({lit::rangeIn(directive, bare), newName.drop_front().str()});
    for (const lit::PatternPart &part : lit::parsePattern(directive).parts) {
      StringRef rest = part.kind == lit::PatternPart::Kind::Text ? part.text : "";
      for (size_t at = 0; (at = rest.find(oldName)) != StringRef::npos;) {
        StringRef name = rest.substr(at, oldName.size());
        rest = rest.drop_front(at + name.size());
        if (!continuesSymbol(rest))
          edits.push_back({lit::rangeIn(directive, name), newName.str()});
      }
    }
  }
  return edits;
}

} // namespace alsp::ide
