#include "dialects/Common.h"

#include "llvm/Support/MathExtras.h"
#include <numeric>

namespace alsp::dialects {
namespace {

constexpr llvm::StringLiteral kCaseSizes = "case_operand_segments";

const TypeRule kAnyInteger{[](Type t) { return t.isInteger(); }, "an integer"};
const AttributeRule kCounts{
    [](Attribute a) { return a.is(AttributeKind::DenseArray) && a.type().isSignless(32); },
    "an array<i32>",
    [](OpParser &p) {
      SmallVector<int64_t> values;
      p.delimited("[", "]", [&] {
        Offset start = p.offset();
        if (!llvm::isInt<32>(values.emplace_back(p.integer())))
          p.fail(Code::InvalidAttribute, p.since(start), "this integer does not fit in 32 bits")
              .inMlir("integer value too large");
      });
      return Attribute::denseArray(p.context(), Type::integer(p.context(), 32), values);
    },
    [](Printer &out, Attribute counts) { (out << "[").list(counts.values()) << "]"; }};
const AttributeRule kCaseValues{
    [](Attribute a) {
      bool isDense = a.is(AttributeKind::Dense) ||
                     (a.is(AttributeKind::Elements) && a.text().starts_with("dense<"));
      return isDense && a.type().hasStaticShape() && a.type().element().isInteger();
    },
    "dense integers"};

void verifyConditional(Verifier &v, const Operation &op) {
  checkBranch(v, op, 0, op.group(1));
  checkBranch(v, op, 1, op.group(2));
  Attribute weights = op.attribute("branch_weights");
  if (!weights || weights.values().empty())
    return;
  if (require(
          v, weights.values().size() == 2, op.rangeOf("branch_weights"),
          [] { return "there must be one weight for each of the 2 branches"; },
          "expects number of branch weights to match number of successors"))
    require(
        v, weights.values()[0] != 0 || weights.values()[1] != 0, op.rangeOf("branch_weights"),
        [] { return "one of the weights must be above 0"; }, "branch weights cannot all be zero");
}

/// `:` successor (`(` operands `:` types `)`)?. Returns the number of operands.
int64_t parseTarget(OpParser &p) {
  p.expect(":");
  p.successor();
  if (!p.accept("("))
    return 0;
  Operands values = p.operands();
  p.typeColon();
  p.add(values, p.typeList());
  p.expect(")");
  return static_cast<int64_t>(values.size());
}

/// flag `:` type `, [ default` target (`,` integer target)* `]` dictionary?
void parseSwitch(OpParser &p) {
  Context &context = p.context();
  Operand flag = p.operand();
  WrittenType type = p.colonType();
  p.add(flag, type);
  for (StringRef mark : {",", "[", "default"})
    p.expect(mark);
  int64_t defaultCount = parseTarget(p);
  SmallVector<int64_t> values;
  SmallVector<int64_t> sizes;
  while (p.accept(",")) {
    values.push_back(p.integer());
    sizes.push_back(parseTarget(p));
  }
  p.expect("]");
  p.attributes();
  if (!values.empty())
    p.op().set("case_values",
               Attribute::dense(
                   context,
                   Type::vector(context, {static_cast<int64_t>(values.size())}, {0}, type.type),
                   values));
  p.op().set(kCaseSizes, Attribute::denseArray(context, Type::integer(context, 32), sizes));
  p.op().setSegments(context, {1, defaultCount, std::reduce(sizes.begin(), sizes.end())});
}

/// Calls `visit` with the number of each successor, and its operands.
void forEachTarget(const Operation &op, llvm::function_ref<void(size_t, ArrayRef<Operand>)> visit) {
  visit(0, op.group(1));
  ArrayRef<Operand> rest = op.group(2);
  for (auto [i, size] : llvm::enumerate(op.attribute(kCaseSizes).values())) {
    visit(i + 1, rest.take_front(size));
    rest = rest.drop_front(size);
  }
}

void printSwitch(Printer &out, const Operation &op) {
  // MLIR reads a case of the custom form as 64 bits.
  if (op.attribute("case_values").is(AttributeKind::Elements)) {
    out.useGenericForm(op);
    return;
  }
  out << " " << op.operands[0] << " : " << op.operands[0].type << ", [";
  forEachTarget(op, [&](size_t index, ArrayRef<Operand> values) {
    (out << (index == 0 ? "" : ",")).newline();
    if (index == 0) {
      out << "  default";
    } else {
      ArrayRef<int64_t> cases = op.attribute("case_values").values();
      out << "  " << cases[std::min(index, cases.size()) - 1];
    }
    out << ": " << op.successors[index].label.text();
    if (!values.empty())
      ((out << "(").list(values) << " : ").list(typesOf(values)) << ")";
  });
  out.newline();
  (out << "]").attributes(op, {"case_values", kCaseSizes});
}

void verifySwitch(Verifier &v, const Operation &op) {
  ArrayRef<int64_t> sizes = op.attribute(kCaseSizes).values();
  Attribute values = op.attribute("case_values");
  if (values &&
      !require(
          v, values.type().element() == op.operands[0].type, op.rangeOf("case_values"),
          [&] { return say("the cases must be ", op.operands[0].type, ", as the flag is"); },
          "should match case value type"))
    return;
  uint64_t count = values ? 1 : 0;
  for (uint64_t size : values ? values.type().shape() : ArrayRef<int64_t>())
    count = llvm::SaturatingMultiply(count, size);
  bool isConsistent = sizes.size() + 1 == op.successors.size() && count == sizes.size() &&
                      llvm::all_of(sizes, [](int64_t size) { return size >= 0; }) &&
                      std::cmp_equal(std::reduce(sizes.begin(), sizes.end()), op.group(2).size());
  if (require(v, isConsistent, op.nameRange,
              [] { return "each case needs one value, one block and one group of operands"; }))
    forEachTarget(op,
                  [&](size_t index, ArrayRef<Operand> given) { checkBranch(v, op, index, given); });
}

} // namespace

void addControlFlow(Registry &registry) {
  define(registry, {.name = "cf.assert",
                    .summary = "Stops the program with a message unless the condition is true.",
                    .operands = {one("condition", kBoolean)},
                    .attributes = {needs("msg", kString)},
                    .syntax = "$condition `,` $msg attr-dict",
                    .means = {.effects = [](const Operation &op) {
                      return Effects{.mayNotReturn = true, .asserted = op.operands.data()};
                    }}});
  define(registry,
         {.name = "cf.br",
          .summary = "Goes on at a block, with values for its arguments.",
          .traits = trait::kTerminator,
          .operands = {many("values", kAnyType)},
          .successorCount = 1,
          .syntax = "successors (`(` $values^ `:` type($values) `)`)? attr-dict",
          .verify = [](Verifier &v, const Operation &op) { checkBranch(v, op, 0, op.operands); }});
  define(registry,
         {.name = "cf.cond_br",
          .summary = "Goes on at the first block if the condition is true, and else at the second.",
          .traits = trait::kTerminator,
          .operands = {one("condition", kBoolean), many("then", kAnyType), many("else", kAnyType)},
          .attributes = {allows("branch_weights", kCounts)},
          .successorCount = 2,
          .syntax =
              "$condition (`weights` `(` $branch_weights^ `)`)? `,` successors (`(` $then^ `:` "
              "type($then) `)`)? `,` successors (`(` $else^ `:` type($else) `)`)? attr-dict",
          .verify = verifyConditional});
  define(
      registry,
      {.name = "cf.switch",
       .summary = "Goes on at the block whose case equals an integer, or else at the default.",
       .traits = trait::kTerminator,
       .operands = {one("flag", kAnyInteger), many("default", kAnyType), many("cases", kAnyType)},
       .attributes = {allows("case_values", kCaseValues), needs(kCaseSizes, kCounts)},
       .successorCount = kAnyNumber,
       .syntax = "$flag `:` type($flag) `,` `[` `default` `` `:` successors (`,` "
                 "custom<Example>(`0`) `` `:` successors)? `]` attr-dict",
       .parse = parseSwitch,
       .print = printSwitch,
       .verify = verifySwitch});
}

} // namespace alsp::dialects
