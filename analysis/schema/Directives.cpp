#include "schema/Directives.h"

#include "schema/FormatReader.h"
#include "schema/FormatWriter.h"

namespace alsp::schema {

using namespace ir;

namespace {

/// What the further arguments of `DynamicIndexList` ask for.
struct ListStyle {
  StringRef scalable;
  StringRef open = "[";
  StringRef close = "]";
  bool isKnown = true;

  explicit ListStyle(ArrayRef<Element> arguments) {
    for (const Element &each : arguments.drop_front(2)) {
      if (each.kind == Element::Kind::Attribute)
        scalable = each.text;
      else if (each.kind == Element::Kind::Example && each.text.ends_with("::Paren"))
        open = "(", close = ")";
      else
        isKnown &= each.kind == Element::Kind::Example &&
                   (each.text == "{}" || each.text == "nullptr" || each.text.ends_with("::Square"));
    }
  }
};

void parseIndexList(FormatReader &reader, ArrayRef<Element> arguments) {
  syntax::OpParser &p = reader.parser();
  ListStyle style(arguments);
  if (!style.isKnown)
    p.giveUp();
  reader.setOperands(arguments[0],
                     parseMixedList(p, arguments[1].text, style.open, style.close, style.scalable));
}

void printIndexList(FormatWriter &writer, ArrayRef<Element> arguments) {
  const Operation &op = writer.operation();
  ListStyle style(arguments);
  printMixedList(writer.printer(), op.attribute(arguments[1].text), writer.operandsOf(arguments[0]),
                 style.open, style.close, op.attribute(style.scalable));
}

} // namespace

ArrayRef<Directive> sharedDirectives() {
  static const Directive kDirectives[] = {
      {"DynamicIndexList", "oa", parseIndexList, printIndexList}};
  return kDirectives;
}

syntax::Operands parseMixedList(syntax::OpParser &p, StringRef attribute, StringRef open,
                                StringRef close, StringRef scalable) {
  Offset start = p.offset();
  syntax::Operands values;
  SmallVector<int64_t> constants;
  SmallVector<int64_t> flags;
  p.delimited(open, close, [&] {
    bool isScalable = !scalable.empty() && p.accept("[");
    bool isValue = p.at(syntax::TokenKind::Value);
    if (isValue)
      values.push_back(p.operand());
    constants.push_back(isValue ? kDynamic : p.integer());
    flags.push_back(isScalable && p.expect("]") ? -1 : 0);
  });
  auto set = [&](StringRef name, unsigned width, ArrayRef<int64_t> numbers) {
    Type element = Type::integer(p.context(), width);
    p.op().set(name, Attribute::denseArray(p.context(), element, numbers), p.since(start));
  };
  set(attribute, 64, constants);
  if (!scalable.empty())
    set(scalable, 1, flags);
  return values;
}

void printMixedList(Printer &out, Attribute constants, ArrayRef<Operand> values, StringRef open,
                    StringRef close, Attribute scalable) {
  ArrayRef<int64_t> flags = scalable ? scalable.values() : ArrayRef<int64_t>();
  out << open;
  for (auto [i, each] : llvm::enumerate(constants ? constants.values() : ArrayRef<int64_t>())) {
    bool isScalable = i < flags.size() && flags[i] != 0;
    out << (i == 0 ? "" : ", ") << (isScalable ? "[" : "");
    each == kDynamic && !values.empty() ? out << values.consume_front() : out << each;
    out << (isScalable ? "]" : "");
  }
  out << close;
}

} // namespace alsp::schema
