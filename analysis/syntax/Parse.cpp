#include "syntax/Parse.h"

#include "syntax/StatementParser.h"

namespace alsp::syntax {
namespace {

/// A pass repairs one brace in each section, except that after this many it repairs all the rest.
constexpr unsigned kCautiousPasses = 3;
constexpr unsigned kMaxPasses = 8;

/// Only the end of a section shows that its braces don't balance. So a pass names the likely
/// culprit, and the next parses around it, reusing all else.
Tree parseAndRepair(const text::Text &text, ir::Context &context, const ParseOptions &options,
                    Reuse reuse) {
  std::vector<Offset> repairs;
  Tree tree;
  for (unsigned pass = 0; pass < kMaxPasses; ++pass) {
    StatementParser parser(text, context, options, reuse, repairs);
    if (pass == kCautiousPasses)
      parser.trustIndentation();
    Tree next = parser.parseFile();
    next.parsedStatements += tree.parsedStatements;
    next.parsedPieces += tree.parsedPieces;
    tree = std::move(next);
    if (parser.culprits().empty())
      break;
    llvm::append_range(repairs, parser.culprits());
    llvm::sort(repairs);
    reuse = Reuse(tree.slots, std::nullopt);
  }
  return tree;
}

} // namespace

Tree parse(const text::Text &text, ir::Context &context, const ParseOptions &options) {
  return parseAndRepair(text, context, options, Reuse({}, std::nullopt));
}

Tree reparse(const text::Text &text, ir::Context &context, const ParseOptions &options,
             const Tree &previous, text::Damage damage) {
  return parseAndRepair(text, context, options, Reuse(previous.slots, damage));
}

} // namespace alsp::syntax
