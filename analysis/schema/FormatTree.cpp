#include "schema/FormatTree.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::schema {
namespace {

class FormatTreeParser {
public:
  explicit FormatTreeParser(StringRef format) : rest(format) {}

  std::optional<std::vector<FormatNode>> run() {
    std::vector<FormatNode> nodes = sequence();
    return isWellFormed && rest.empty() ? std::optional(std::move(nodes)) : std::nullopt;
  }

private:
  static constexpr unsigned kMaxDepth = 32;

  bool accept(StringRef mark) { return (rest = rest.ltrim()).consume_front(mark); }
  void expect(StringRef mark) { isWellFormed &= accept(mark); }

  StringRef word() {
    StringRef taken =
        rest.ltrim().take_while([](char c) { return llvm::isAlnum(c) || c == '_' || c == '-'; });
    rest = rest.ltrim().drop_front(taken.size());
    isWellFormed &= !taken.empty();
    return taken;
  }

  /// The opening quote has been taken.
  StringRef quoted(char quote) {
    size_t end = 0;
    while (end < rest.size() && rest[end] != quote)
      end += quote == '"' && rest[end] == '\\' ? 2 : 1;
    StringRef taken = rest.take_front(end);
    isWellFormed &= end < rest.size();
    rest = rest.substr(end + 1);
    return taken;
  }

  std::vector<FormatNode> sequence() {
    std::vector<FormatNode> nodes;
    isWellFormed &= ++depth <= kMaxDepth;
    while (isWellFormed && !(rest = rest.ltrim()).empty() && !StringRef(")|,").contains(rest[0]))
      nodes.push_back(node());
    --depth;
    return nodes;
  }

  /// The `(` has been taken.
  void arguments(FormatNode &directive) {
    bool isClauses = directive.isDirective("oilist");
    do {
      std::vector<FormatNode> nodes = sequence();
      if (isClauses)
        directive.children.push_back({.kind = FormatNode::Kind::Group, .children = nodes});
      else
        llvm::append_range(directive.children, nodes);
    } while (accept(isClauses ? "|" : ","));
    expect(")");
  }

  FormatNode group() {
    FormatNode made{.kind = FormatNode::Kind::Group, .children = sequence()};
    expect(")");
    if (accept(":")) {
      expect("(");
      made.otherwise = sequence();
      expect(")");
    }
    expect("?");
    return made;
  }

  FormatNode directive() {
    FormatNode made{FormatNode::Kind::Directive, word()};
    if (made.text == "custom") {
      expect("<");
      made = {FormatNode::Kind::Custom, word()};
      expect(">");
    }
    // After any other directive, a `(` opens a group.
    if (made.kind == FormatNode::Kind::Custom ||
        llvm::is_contained({"type", "functional-type", "qualified", "ref", "oilist", "struct"},
                           made.text)) {
      expect("(");
      arguments(made);
    }
    return made;
  }

  FormatNode node() {
    FormatNode made = accept("`")    ? FormatNode{FormatNode::Kind::Literal, quoted('`')}
                      : accept("\"") ? FormatNode{FormatNode::Kind::String, quoted('"')}
                      : accept("$")  ? FormatNode{FormatNode::Kind::Variable, word()}
                      : accept("(")  ? group()
                                     : directive();
    made.isAnchor = accept("^");
    return made;
  }

  StringRef rest;
  unsigned depth = 0;
  bool isWellFormed = true;
};

} // namespace

std::optional<std::vector<FormatNode>> parseFormatTree(StringRef format) {
  return FormatTreeParser(format).run();
}

} // namespace alsp::schema
