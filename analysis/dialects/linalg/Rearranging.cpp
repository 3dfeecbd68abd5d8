// `linalg.map`, `linalg.reduce`, `linalg.transpose` and `linalg.broadcast`. Their results are not
// written, and the sizes that go together must be equal even where they are dynamic.

#include "affine/MapKinds.h"
#include "affine/MapResults.h"
#include "dialects/linalg/Payload.h"
#include "dialects/linalg/Shared.h"

namespace alsp::dialects {
namespace {

/// (`{` name dictionary? `}`)?. Returns whether it is there.
bool parseShortBody(OpParser &p) {
  if (!p.accept("{"))
    return false;
  syntax::Token name = p.expect(TokenKind::Word, "the name of an operation");
  p.op().set(kShortBody, Attribute::string(p.context(), name.text), name.range());
  if (Offset start = p.offset(); p.at("{")) {
    Attribute attributes = p.attribute();
    p.op().set(kShortBodyAttributes, attributes, p.since(start));
  }
  p.expect("}");
  return true;
}

/// ins? outs (name `=` `[` integers `]`)? dictionary?
void parseOperandsAndList(OpParser &p, StringRef list) {
  parseLeadingAttributes(p);
  int64_t inputs = parseOperandGroup(p, "ins");
  if (!p.at("outs"))
    p.expected("`outs`");
  int64_t outputs = parseOperandGroup(p, "outs");
  ArrayRef<ValueGroup> groups = p.op().definition->operands;
  if (p.ok() && (groups[1].arity == Arity::One ? outputs != 1 : outputs != inputs))
    p.fail(Code::OperandCountMismatch, p.op().nameRange,
           say(p.op().name, " needs ", groups[1].arity == Arity::One ? 1 : inputs,
               " among its outputs, but it has ", outputs));
  for (const Operand &output : ArrayRef(p.op().operands).take_back(outputs))
    if (output.type.is(TypeKind::Tensor))
      p.addResult({output.type});
  if (!list.empty() && p.expect(list) && p.expect("=")) {
    Offset start = p.offset();
    SmallVector<int64_t> numbers;
    p.delimited("[", "]", [&] { numbers.push_back(p.integer()); });
    p.op().set(list, Attribute::denseArray(p.context(), Type::integer(p.context(), 64), numbers),
               p.since(start));
  }
  p.attributes();
}

void printOperandsAndList(Printer &out, const Operation &op, StringRef list) {
  printOperandGroups(out, op);
  if (!list.empty())
    out << " " << list << " = " << bracketed(op.attribute(list).values()) << out.straySpace();
  out.attributes(op, {list, kShortBody, kShortBodyAttributes});
}

/// short-body operands | operands `(` arguments `)` region
void parseWithBody(OpParser &p, StringRef list) {
  bool isShort = parseShortBody(p);
  parseOperandsAndList(p, list);
  if (isShort) {
    p.absentRegion();
    return;
  }
  SmallVector<Value> arguments;
  if (p.at("("))
    p.delimited("(", ")", [&] { arguments.push_back(p.typedArgument()); });
  p.region(arguments);
}

void printWithBody(Printer &out, const Operation &op, StringRef list) {
  if (!hasWrittenBody(op)) {
    out << " { " << op.attribute(kShortBody).text();
    if (Attribute attributes = op.attribute(kShortBodyAttributes))
      out << " " << attributes;
    printOperandsAndList(out << " }", op, list);
    return;
  }
  printOperandsAndList(out, op, list);
  out << " (";
  for (const Value &argument : op.regions[0].arguments) {
    out << (&argument == op.regions[0].arguments.begin() ? "" : ", ") << argument << ": "
        << argument.type;
    out.argumentLocation(argument);
  }
  (out << ") ").region(op, op.regions[0]);
}

/// The loops are the dimensions of `whole`. The other operand lacks those that the attribute lists.
std::optional<Indexing> indexingWithout(Context &context, const Operation &op, bool reduces) {
  ArrayRef<int64_t> listed = op.attribute("dimensions").values();
  if (op.operands.empty())
    return std::nullopt;
  size_t rank = rankOfOperand((reduces ? op.operands.front() : op.operands.back()).type);
  if (!areDistinctDimensions(listed, rank))
    return std::nullopt;
  affine::Map whole = identityMap(context, rank);
  affine::Map part = dropResults(whole, affine::Positions(listed));
  Indexing indexing{.inputCount = inputsOf(op).size()};
  indexing.maps.append(indexing.inputCount, reduces ? whole : part);
  indexing.maps.append(outputsOf(op).size(), reduces ? part : whole);
  for (size_t loop = 0; loop < rank; ++loop)
    indexing.isReduction.push_back(reduces &&
                                   llvm::is_contained(listed, static_cast<int64_t>(loop)));
  return indexing;
}

std::optional<Indexing> reduceIndexing(Context &context, const Operation &op) {
  return indexingWithout(context, op, /*reduces=*/true);
}

std::optional<Indexing> broadcastIndexing(Context &context, const Operation &op) {
  return indexingWithout(context, op, /*reduces=*/false);
}

std::optional<Indexing> mapIndexing(Context &context, const Operation &op) {
  size_t rank = rankOfOperand(op.operands.back().type);
  return Indexing{SmallVector<affine::Map>(op.operands.size(), identityMap(context, rank)),
                  SmallVector<bool, 8>(rank), op.operands.size() - 1};
}

std::optional<Indexing> transposeIndexing(Context &context, const Operation &op) {
  ArrayRef<int64_t> order = op.attribute("permutation").values();
  if (!areDistinctDimensions(order, order.size()))
    return std::nullopt;
  SmallVector<affine::Expr> subscripts(order.size());
  for (auto [loop, dimension] : llvm::enumerate(order))
    subscripts[dimension] = context.affine().dim(loop);
  return Indexing{
      {context.affine().map(order.size(), 0, subscripts), identityMap(context, order.size())},
      SmallVector<bool, 8>(order.size()),
      1};
}

bool checkEqualSizes(Verifier &v, const Operation &op) {
  std::optional<Structured> structured = checkStructured(v, op);
  if (!structured)
    return false;
  for (auto [operand, map] : llvm::zip(op.operands, structured->maps)) {
    for (auto [i, subscript] : llvm::enumerate(map.results())) {
      const Structured::Loop &loop = structured->loops[subscript.position()];
      if (int64_t size = operand.type.shape()[i]; size != loop.range)
        return reject(v, Code::InvalidType, operand.range, "doesn't match", "dimension ", i, " of ",
                      operand.spelling(), " has size ", spellSize(size),
                      ", but it goes with dimension ", loop.dimension, " of ",
                      op.operands[loop.operand].spelling(), ", which has size ",
                      spellSize(loop.range));
    }
  }
  return true;
}

/// An empty region is no short body.
bool checkOwnBody(Verifier &v, const Operation &op) {
  return op.attribute(kShortBody) ? checkBody(v, op)
                                  : checkArguments(v, op, op.regions[0], elementsOf(op.operands));
}

bool verifyMap(Verifier &v, const Operation &op) {
  if (!checkEqualSizes(v, op))
    return false;
  if (hasWrittenBody(op) &&
      !listsDiffer(typesOf(op.regions[0].arguments), elementsOf(inputsOf(op))))
    return reject(v, Code::OtherRelease, op.nameRange,
                  "expects number of operands to match the arity of mapper",
                  "since MLIR 22, the body of linalg.map also takes the element of the output");
  return checkOwnBody(v, op);
}

bool verifyLinalgReduce(Verifier &v, const Operation &op) {
  return !op.operands.empty() && op.operands[0].type.isRanked() &&
         checkDimensions(v, op, "dimensions", op.operands[0].type,
                         "dimensions for reduction should be in the range") &&
         checkEqualSizes(v, op) && checkOwnBody(v, op);
}

bool verifyLinalgTranspose(Verifier &v, const Operation &op) {
  return op.operands[0].type.isRanked() &&
         checkDimensions(v, op, "permutation", op.operands[0].type, "permutation is not valid",
                         /*needsAll=*/true) &&
         checkEqualSizes(v, op) && checkBody(v, op);
}

bool verifyLinalgBroadcast(Verifier &v, const Operation &op) {
  return op.operands[1].type.isRanked() &&
         checkDimensions(v, op, "dimensions", op.operands[1].type, "is out of range") &&
         checkEqualSizes(v, op) && checkBody(v, op);
}

void giveBody(OpDefinition &d, StringRef list) {
  d.attributes.push_back(allows(kShortBody, kString));
  d.attributes.push_back(allows(kShortBodyAttributes, kAnyAttribute));
  d.parse = [list](OpParser &p) { parseWithBody(p, list); };
  d.print = [list](Printer &out, const Operation &op) { printWithBody(out, op, list); };
  d.loopCount = [](const Operation &op) {
    return op.operands.empty() ? 0 : rankOfOperand(op.operands[0].type);
  };
}

void giveNoBody(OpDefinition &d, StringRef list) {
  d.parse = [list](OpParser &p) { parseOperandsAndList(p, list), p.absentRegion(); };
  d.print = [list](Printer &out, const Operation &op) {
    hasWrittenBody(op) ? out.useGenericForm(op) : printOperandsAndList(out, op, list);
  };
}

} // namespace

void addLinalgRearranging(Registry &registry) {
  registry.refine("linalg.map", [](OpDefinition &d) {
    makeStructured(d, mapIndexing);
    setVerifier(d, verifyMap);
    giveBody(d, "");
    d.syntax = "custom<Example>(`{ arith.addf }`) `ins` `(` $inputs `:` type($inputs) `)` "
               "`outs` `(` $init `:` type($init) `)` attr-dict";
  });
  registry.refine("linalg.reduce", [](OpDefinition &d) {
    makeStructured(d, reduceIndexing);
    setVerifier(d, verifyLinalgReduce);
    giveBody(d, "dimensions");
    d.syntax = "custom<Example>(`{ arith.addf }`) `ins` `(` $inputs `:` type($inputs) `)` "
               "`outs` `(` $inits `:` type($inits) `)` `dimensions` `=` $dimensions attr-dict";
  });
  registry.refine("linalg.transpose", [](OpDefinition &d) {
    makeStructured(d, transposeIndexing);
    setVerifier(d, verifyLinalgTranspose);
    giveNoBody(d, "permutation");
    d.syntax = "`ins` `(` $input `:` type($input) `)` `outs` `(` $init `:` type($init) `)` "
               "`permutation` `=` $permutation attr-dict";
  });
  registry.refine("linalg.broadcast", [](OpDefinition &d) {
    makeStructured(d, broadcastIndexing);
    setVerifier(d, verifyLinalgBroadcast);
    giveNoBody(d, "dimensions");
    d.syntax = "`ins` `(` $input `:` type($input) `)` `outs` `(` $init `:` type($init) `)` "
               "`dimensions` `=` $dimensions attr-dict";
  });
}

} // namespace alsp::dialects
