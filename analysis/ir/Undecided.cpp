#include "ir/Undecided.h"

#include "llvm/ADT/SmallPtrSet.h"

namespace alsp::ir {

/// No other node has both a spelling and this number.
constexpr int64_t kUndecidedMark = -1;

const Node *markUndecided(Context &context, const Node *verbatim) {
  Node marked = *verbatim;
  marked.numbers = kUndecidedMark;
  return context.intern(marked);
}

bool isUndecided(const Node *node) {
  return node && node->hasVerbatimPart && !node->text.empty() &&
         node->numbers == ArrayRef(kUndecidedMark);
}

bool hasUndecidedPart(const Node *node) {
  // Aliases share their parts, so each is looked at once.
  llvm::SmallPtrSet<const Node *, 8> seen;
  for (SmallVector<const Node *, 8> pending{node}; !pending.empty();) {
    const Node *next = pending.pop_back_val();
    if (isUndecided(next))
      return true;
    if (next && next->hasVerbatimPart && seen.insert(next).second)
      llvm::append_range(pending, next->children);
  }
  return false;
}

bool mayRestOnUndecided(Code fault, const Operation &op) {
  if (fault != Code::InvalidType && fault != Code::TypeMismatch && fault != Code::InvalidAttribute)
    return false;
  auto hasType = [](const auto &each) { return hasUndecidedPart(each.type.get()); };
  auto hasValue = [](const NamedAttribute &each) { return hasUndecidedPart(each.value.get()); };
  return llvm::any_of(op.operands, hasType) || llvm::any_of(op.results, hasType) ||
         llvm::any_of(op.attributes, hasValue);
}

} // namespace alsp::ir
