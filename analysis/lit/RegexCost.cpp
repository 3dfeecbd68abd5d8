#include "lit/RegexCost.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::lit {

bool isAffordable(StringRef expression) {
  constexpr uint64_t kMostExpanded = 2000;
  uint64_t expanded = expression.size();
  for (StringRef rest = expression; !rest.empty() && expanded <= kMostExpanded;) {
    char first = rest[0];
    rest = rest.drop_front();
    if (first == '\\' && !rest.empty() && (llvm::isDigit(rest[0]) || rest[0] == 'g'))
      return false;
    uint32_t least = 0;
    uint32_t most = 0;
    if (first == '\\')
      rest = rest.substr(1);
    else if (first == '{' && !rest.consumeInteger(10, least) && rest.consume_front(","))
      rest.consumeInteger(10, most);
    expanded *= std::max({least, most, 1U});
  }
  return expanded <= kMostExpanded;
}

} // namespace alsp::lit
