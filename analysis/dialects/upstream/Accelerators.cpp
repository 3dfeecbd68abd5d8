// The commonest custom directives of the dialects for accelerators: acc, amdgpu, xegpu and spirv.

#include "dialects/upstream/Refine.h"

namespace alsp::dialects {
namespace {

/// operand `:` type (`[` device `]`)?, with commas between them. The devices are not kept.
void parseDeviceOperands(FormatReader &reader, Arguments arguments) {
  OpParser &p = reader.parser();
  Operands values;
  TypeList types;
  do {
    values.push_back(p.operand());
    p.expect(":");
    WrittenType type = p.writtenType();
    types.add(type.type, type.range);
    if (p.at("["))
      p.skipBracketed();
  } while (p.accept(","));
  reader.setOperands(arguments[0], values);
  reader.setTypes(arguments[1], std::move(types));
}

/// (`(` (`[` devices `]` `,`)? device-operands `)`)?
void parseOptionalDeviceOperands(FormatReader &reader, Arguments arguments) {
  OpParser &p = reader.parser();
  if (!p.accept("("))
    return;
  if (p.at("[")) {
    p.skipBracketed();
    if (p.accept(")"))
      return;
    p.expect(",");
  }
  parseDeviceOperands(reader, arguments);
  p.expect(")");
}

/// `16x16x4`
void parseProductSizes(FormatReader &reader, Arguments arguments) {
  OpParser &p = reader.parser();
  for (const schema::Element &size : arguments) {
    if (&size != arguments.begin()) {
      if (p.token().text.starts_with("x"))
        p.resumeAt(p.offset() + 1);
      else
        p.expected("`x` and another size");
    }
    Offset start = p.offset();
    Attribute value = Attribute::integer(p.context(), Type::integer(p.context(), 32), p.integer());
    reader.setAttribute(size, value, start);
  }
}

void parseOptionalOffsets(FormatReader &reader, Arguments arguments) {
  OpParser &p = reader.parser();
  if (p.at("["))
    reader.setOperands(arguments[0], parseMixedList(p, arguments[1].text, "[", "]"));
}

/// (`[` string `]`)?. The flags are not kept.
void parseImageOperands(FormatReader &reader, Arguments /*arguments*/) {
  OpParser &p = reader.parser();
  if (p.accept("[")) {
    p.expect(TokenKind::String, "flags in quotes");
    p.expect("]");
  }
}

} // namespace

void addAccelerators(Registry &registry) {
  addDirectives(registry, "acc",
                {{"DeviceTypeOperands", "ot", parseDeviceOperands, nullptr, "%value : type"},
                 {"DeviceTypeOperandsWithKeywordOnly", "ot", parseOptionalDeviceOperands}});
  addDirectives(registry, "amdgpu",
                {{"MNKDimensionList", "aaa", parseProductSizes, nullptr, "16x16x16"}});
  addDirectives(registry, "xegpu", {{"OptionalDynamicIndexList", "oa", parseOptionalOffsets}});
  addDirectives(registry, "spirv", {{"ImageOperands", "a", parseImageOperands}});
}

} // namespace alsp::dialects
