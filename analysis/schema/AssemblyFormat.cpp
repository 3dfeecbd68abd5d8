#include "schema/AssemblyFormat.h"

#include "schema/Description.h"
#include "schema/Directives.h"
#include "schema/FormatReader.h"
#include "schema/FormatTree.h"
#include "schema/FormatWriter.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::schema {
namespace {

class FormatCompiler {
public:
  using Kind = Element::Kind;
  using Node = FormatNode::Kind;

  FormatCompiler(const ir::OpDefinition &definition, AssemblyFormat &format)
      : definition(definition), format(format) {}

  /// Returns whether the format is well formed.
  bool run(ArrayRef<FormatNode> nodes) {
    format.elements.reserve(2 * nodes.size());
    for (const FormatNode &node : nodes)
      add(node);
    return isWellFormed;
  }

private:
  // MLIR decides where blanks go as it generates a printer, from the elements alone.
  void blank(StringRef text = " ") { format.elements.push_back({Kind::Blank, text}); }

  void blankBeforeValue() {
    if (wantsSpace || !isAfterPunctuation)
      blank();
    wantsSpace = true;
    isAfterPunctuation = false;
  }

  void addLiteral(StringRef text) {
    bool isMark = text.size() == 1;
    StringRef tight = isAfterPunctuation ? ">)}]," : "<>(){}[],";
    if (wantsSpace && !(isMark && tight.contains(text[0])))
      blank();
    format.elements.push_back({Kind::Literal, text});
    wantsSpace = !isMark || !StringRef("<({[").contains(text[0]);
    isAfterPunctuation = text[0] != '_' && !llvm::isAlpha(text[0]);
  }

  void addWhiteSpace(StringRef text) {
    if (!text.empty())
      blank(text == " " ? " " : "\n");
    if (text.empty() || text == " ") {
      wantsSpace = false;
      isAfterPunctuation = text.empty();
    }
  }

  Element variable(StringRef name) {
    if (size_t slot = definition.slotOf(name); slot < definition.slotCount())
      return {Kind::Operands, name, slot};
    for (const ir::AttributeSlot &slot : definition.attributes)
      if (slot.name == name)
        return {.kind = Kind::Attribute,
                .text = slot.name,
                .index = definition.slotCount(),
                .rule = slot.rule,
                .isOptional = definition.description && !slot.isRequired && depth == 0};
    if (const OpDescription *description = definition.description) {
      for (const RegionDescription &region : description->regions)
        if (region.name == name)
          return {.kind = Kind::Region, .text = name, .isList = region.isVariadic};
      for (const SuccessorDescription &successor : description->successors)
        if (successor.name == name)
          return {.kind = Kind::Successor, .text = name, .isList = successor.isVariadic};
    }
    format.isReadable = false;
    return {Kind::Operands, name, definition.slotCount()};
  }

  Element typesOf(const FormatNode &node) {
    Element types = convert(node);
    isWellFormed &=
        types.kind == Kind::Operands || types.kind == Kind::Attribute || types.kind == Kind::Types;
    // A format that only shows a syntax may name the type of an attribute.
    format.isReadable &= types.kind != Kind::Attribute;
    types.kind = Kind::Types;
    types.rule = nullptr;
    return types;
  }

  static char letterOf(const Element &argument) {
    switch (argument.kind) {
    case Kind::Operands:
      return argument.span == Element::Span::Group ? 'o' : '?';
    case Kind::Types:
      return argument.span == Element::Span::Group ? 't' : '?';
    case Kind::Attribute:
      return 'a';
    case Kind::Region:
      return 'r';
    default:
      return argument.kind == Kind::Successor ? 's' : '?';
    }
  }

  const Directive *directiveFor(const Element &custom) const {
    std::string letters;
    for (const Element &argument : custom.arguments)
      letters += letterOf(argument);
    auto suits = [&](const Directive &each) {
      return each.name == custom.text && StringRef(letters).starts_with(each.parameters);
    };
    for (const std::shared_ptr<const Directive> &own : definition.directives)
      if (suits(*own))
        return own.get();
    const Directive *shared = llvm::find_if(sharedDirectives(), suits);
    return shared == sharedDirectives().end() ? nullptr : shared;
  }

  Element custom(const FormatNode &node) {
    if (node.text == "Example" && !node.children.empty()) {
      format.isReadable = false;
      return {Kind::Example, node.children[0].text};
    }
    Element made{Kind::Custom, node.text, definition.slotCount()};
    for (const FormatNode &argument : node.children)
      made.arguments.push_back(convert(argument));
    made.directive = directiveFor(made);
    format.isReadable &= made.directive || depth > 0;
    format.isPrintable &= made.directive && made.directive->print;
    if (made.directive && node.text == "DynamicIndexList") {
      made.kind = Kind::MixedList;
      made.text = made.arguments[0].text;
      made.index = made.arguments[0].index;
    }
    return made;
  }

  /// `regions` or `successors`.
  Element every(Kind kind, unsigned count) const {
    return {.kind = kind, .isList = count != 1 && definition.description != nullptr};
  }

  Element directive(const FormatNode &node) {
    StringRef name = node.text;
    ArrayRef<FormatNode> arguments = node.children;
    size_t none = definition.slotCount();
    if (name == "attr-dict" || name == "attr-dict-with-keyword" || name == "prop-dict")
      return {.kind = name == "prop-dict" ? Kind::Properties : Kind::Dictionary,
              .isOptional = true};
    if (name == "operands")
      return {Kind::Operands, name, none, nullptr, Element::Span::AllOperands};
    if (name == "results")
      return {Kind::Types, name, none, nullptr, Element::Span::AllResults};
    if (name == "regions")
      return every(Kind::Region, definition.regionCount);
    if (name == "successors")
      return every(Kind::Successor, definition.successorCount);
    if (name == "functional-type" && arguments.size() == 2)
      return {.kind = Kind::FunctionType,
              .index = none,
              .arguments = {typesOf(arguments[0]), typesOf(arguments[1])}};
    if (arguments.size() != 1 || (name != "type" && name != "ref" && name != "qualified")) {
      isWellFormed = false;
      return {};
    }
    Element inner = name == "type" ? typesOf(arguments[0]) : convert(arguments[0]);
    inner.isQualified |= name == "qualified";
    return inner;
  }

  Element convert(const FormatNode &node) {
    isWellFormed &= node.kind != Node::Group;
    Element made = node.kind == Node::Variable    ? variable(node.text)
                   : node.kind == Node::Custom    ? custom(node)
                   : node.kind == Node::Directive ? directive(node)
                                                  : Element{Kind::Example, node.text};
    made.isAnchor |= node.isAnchor;
    return made;
  }

  /// Adds an element that holds those that `fill` adds.
  void holder(Kind kind, llvm::function_ref<void()> fill) {
    size_t start = format.elements.size();
    format.elements.push_back({kind});
    ++depth;
    fill();
    --depth;
    format.elements[start].index = format.elements.size() - start - 1;
  }

  /// `isClause` says that a keyword alone stands for a unit attribute.
  void addBranch(Kind kind, ArrayRef<FormatNode> nodes, bool isClause = false) {
    holder(kind, [&] {
      bool isFirst = kind == Kind::Optional;
      for (const FormatNode &node : nodes) {
        Element unit = node.kind == Node::Variable ? convert(node) : Element();
        unit.isImplied = unit.rule && unit.rule->look == ir::AttributeRule::Look::Unit &&
                         !isFirst && (unit.isAnchor || (isClause && nodes.size() == 2));
        unit.isImplied ? format.elements.push_back(unit) : add(node);
        if (isFirst && unit.rule && definition.description)
          format.elements.back().isOptional = true;
        isFirst &= node.isWhiteSpace();
      }
    });
  }

  void add(const FormatNode &node) {
    if (node.kind == Node::Literal) {
      node.isWhiteSpace() ? addWhiteSpace(node.text) : addLiteral(node.text);
    } else if (node.kind == Node::Group) {
      isWellFormed &= !llvm::all_of(node.children, std::mem_fn(&FormatNode::isWhiteSpace));
      addBranch(Kind::Optional, node.children);
      if (!node.otherwise.empty())
        addBranch(Kind::Else, node.otherwise);
    } else if (node.isDirective("oilist")) {
      holder(Kind::Clauses, [&] {
        for (const FormatNode &clause : node.children) {
          isWellFormed &= !clause.children.empty() && !clause.children[0].isWhiteSpace();
          addBranch(Kind::Optional, clause.children, /*isClause=*/true);
        }
      });
    } else if (node.isDirective("attr-dict-with-keyword")) {
      holder(Kind::Optional, [&] {
        blank();
        format.elements.push_back({Kind::Literal, "attributes"});
        format.elements.push_back({.kind = Kind::Dictionary, .isAnchor = true});
      });
      isAfterPunctuation = false;
    } else {
      addValue(convert(node));
    }
  }

  void addValue(Element element) {
    if (element.kind == Kind::Dictionary || element.kind == Kind::Properties)
      isAfterPunctuation = false;
    else if (!element.directive || !element.directive->printsOwnBlank)
      blankBeforeValue();
    // Regions are kept in the order of the text, which says nothing of where a list of them ends.
    format.isPrintable &= !std::exchange(hasList, hasList || element.isList) ||
                          (element.kind != Kind::Region && element.kind != Kind::Successor);
    format.elements.push_back(std::move(element));
  }

  const ir::OpDefinition &definition;
  AssemblyFormat &format;
  bool isWellFormed = true;
  /// How many optional parts are open.
  unsigned depth = 0;
  bool wantsSpace = true;
  bool isAfterPunctuation = false;
  bool hasList = false;
};

} // namespace

void compileFormat(ir::OpDefinition &definition) {
  auto format = std::make_shared<AssemblyFormat>();
  format->text = definition.syntax;
  std::optional<std::vector<FormatNode>> nodes = parseFormatTree(format->text);
  definition.format = nodes && FormatCompiler(definition, *format).run(*nodes) ? format : nullptr;
}

StringRef innerSizesOf(const ir::OpDefinition &definition, size_t slot) {
  const OpDescription *description = definition.description;
  return description && slot < description->operands.size()
             ? StringRef(description->operands[slot].segmentAttribute)
             : StringRef();
}

void applyFormat(ir::OpDefinition &definition) {
  compileFormat(definition);
  if (!definition.format || !definition.format->isReadable)
    return;
  if (!definition.parse)
    definition.parse = readFormat;
  if (!definition.print && definition.format->isPrintable)
    definition.print = writeFormat;
}

} // namespace alsp::schema
