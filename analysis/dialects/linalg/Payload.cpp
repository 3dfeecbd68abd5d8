#include "dialects/linalg/Payload.h"

#include "dialects/Dialects.h"
#include "dialects/linalg/Kernels.h"
#include "dialects/linalg/Shared.h"
#include "schema/Attributes.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/Sequence.h"

namespace alsp::dialects {
namespace {

/// The operation that a scalar function is for each kind of element. An empty name means that there
/// is none.
struct FunctionRow {
  llvm::StringLiteral function;
  llvm::StringLiteral ofFloats;
  llvm::StringLiteral ofIntegers = "";
  llvm::StringLiteral ofBooleans = "";
  llvm::StringLiteral ofComplex = "";
};

constexpr FunctionRow kFunctions[] = {
    {"add", "arith.addf", "arith.addi", "arith.ori", "complex.add"},
    {"sub", "arith.subf", "arith.subi", "", "complex.sub"},
    {"mul", "arith.mulf", "arith.muli", "arith.andi", "complex.mul"},
    {"div", "arith.divf", "arith.divsi", "", "complex.div"},
    {"div_unsigned", "", "arith.divui"},
    {"max_signed", "arith.maximumf", "arith.maxsi", "arith.maxsi"},
    {"min_signed", "arith.minimumf", "arith.minsi", "arith.minsi"},
    {"max_unsigned", "", "arith.maxui"},
    {"min_unsigned", "", "arith.minui"},
    {"powf", "math.powf"},
    {"exp", "math.exp"},
    {"log", "math.log"},
    {"abs", "math.absf"},
    {"ceil", "math.ceil"},
    {"floor", "math.floor"},
    {"negf", "arith.negf"},
    {"round", "math.round"},
    {"sqrt", "math.sqrt"},
    {"rsqrt", "math.rsqrt"},
    {"tanh", "math.tanh"},
    {"erf", "math.erf"},
};

bool isNumber(Type type) {
  return type.isFloat() || type.isInteger() || type.isIndex() || type.is(TypeKind::Complex);
}

/// Values are known by their numbers. After a failure it goes on with any value, as a parser does.
class PayloadBuilder {
public:
  PayloadBuilder(Context &context, const Operation &op)
      : context(context), op(op), types(elementsOf(op.operands)), output(types.size() - 1) {}

  std::optional<Payload> build(std::string *whyNot) {
    if (Attribute name = op.attribute(kShortBody))
      payload.yielded = shortBody(name.text());
    else if (const Kernel *kernel = kernelNamed(op.name.text()))
      payload.yielded = kernel->inputCount == output ? kernelBody(*kernel) : fail({});
    else if (op.is("linalg.contract"))
      payload.yielded = output == 2 ? kernelBody({Kernel::Kind::Product}) : fail({});
    else if (op.is("linalg.elementwise"))
      payload.yielded = applyToInputs(schema::keywordOf(op.attribute("kind")));
    // What is left only moves elements, so it yields its input.
    if (whyNot)
      *whyNot = reason;
    return hasFailed ? std::nullopt : std::optional(std::move(payload));
  }

private:
  unsigned add(StringRef name, ArrayRef<unsigned> operands, Type type,
               ArrayRef<NamedAttribute> attributes = {}) {
    payload.steps.push_back({name, SmallVector<unsigned, 3>(operands), type,
                             SmallVector<NamedAttribute, 1>(attributes)});
    types.push_back(type);
    return types.size() - 1;
  }

  unsigned fail(std::string why) {
    if (!std::exchange(hasFailed, true))
      reason = std::move(why);
    return output;
  }

  unsigned constant(Attribute value) {
    return add("arith.constant", {}, value.type(), NamedAttribute{"value", value});
  }

  unsigned floatConstant(Type type, double value) {
    if (!type.hasFloatSemantics())
      return fail({});
    llvm::APFloat number(value);
    bool isInexact = false;
    number.convert(type.floatSemantics(), llvm::APFloat::rmNearestTiesToEven, &isInexact);
    return constant(Attribute::number(context, type, number.bitcastToAPInt()));
  }

  unsigned castToComplex(unsigned value, Type to, bool isUnsigned) {
    Type from = types[value];
    Type part = to.element();
    if (!from.is(TypeKind::Complex)) {
      unsigned real = cast(value, part, isUnsigned);
      return add("complex.create", {real, floatConstant(part, 0)}, to);
    }
    unsigned real = cast(add("complex.re", value, from.element()), part, isUnsigned);
    unsigned imaginary = cast(add("complex.im", value, from.element()), part, isUnsigned);
    return add("complex.create", {real, imaginary}, to);
  }

  unsigned cast(unsigned value, Type to, bool isUnsigned = false) {
    Type from = types[value];
    if (from == to)
      return value;
    if (!isNumber(from) || !isNumber(to))
      return fail({});
    if (to.is(TypeKind::Complex) && to.element().isFloat() && !from.isIndex())
      return castToComplex(value, to, isUnsigned);
    StringRef name;
    if (to.isInteger() && from.isIndex())
      name = "arith.index_cast";
    else if (to.isInteger() && from.isFloat())
      name = isUnsigned ? "arith.fptoui" : "arith.fptosi";
    else if (to.isFloat() && from.isInteger())
      name = isUnsigned ? "arith.uitofp" : "arith.sitofp";
    else if (to.isInteger() && from.isInteger() && to.width() != from.width())
      name = to.width() < from.width() ? "arith.trunci"
             : isUnsigned              ? "arith.extui"
                                       : "arith.extsi";
    else if (to.isFloat() && from.isFloat() && to.width() != from.width())
      name = to.width() < from.width() ? "arith.truncf" : "arith.extf";
    return name.empty() ? fail(say("cannot convert ", from, " to ", to)) : add(name, value, to);
  }

  unsigned apply(StringRef function, ArrayRef<unsigned> operands) {
    Type type = types[operands.back()];
    if (function == "select")
      return add("arith.select", operands, type);
    if (function == "square" && type.isFloat())
      return apply("mul", {operands[0], operands[0]});
    if (function == "reciprocal" && type.isFloat())
      return apply("div", {floatConstant(type, 1), operands[0]});
    StringRef name;
    if (const auto *row = std::ranges::find(kFunctions, function, &FunctionRow::function);
        row != std::end(kFunctions))
      name = type.isFloat()               ? row->ofFloats
             : type.isSignless(1)         ? row->ofBooleans
             : type.isInteger()           ? row->ofIntegers
             : type.is(TypeKind::Complex) ? row->ofComplex
                                          : "";
    return !name.empty()    ? add(name, operands, type)
           : isNumber(type) ? fail(say("has no `", function, "` of ", type))
                            : fail({});
  }

  unsigned applyToInputs(StringRef function) {
    return arityOf(function) == output && output > 0
               ? apply(function, llvm::to_vector(llvm::seq(output)))
               : fail({});
  }

  /// `linalg.reduce` passes the value so far first.
  unsigned shortBody(StringRef name) {
    SmallVector<unsigned> operands;
    if (op.is("linalg.reduce"))
      operands.push_back(output);
    llvm::append_range(operands, llvm::seq(output));
    Attribute written = op.attribute(kShortBodyAttributes);
    SmallVector<NamedAttribute> attributes;
    if (written)
      attributes = written.entries();
    // MLIR makes the operation without a parser, which silently drops a value of the wrong kind.
    if (const OpDefinition *definition = registry().find(name))
      for (const AttributeSlot &slot : definition->attributes)
        llvm::erase_if(attributes, [&](const NamedAttribute &each) {
          return each.name() == slot.name && !slot.rule->accepts(each.value);
        });
    return add(name, operands, types[output], attributes);
  }

  /// Two rounds of a linear congruential generator over the subscripts, scaled to the range.
  unsigned randomBody() {
    Type i32 = Type::integer(context, 32);
    Type f64 = Type::floating(context, "f64");
    unsigned state = 2;
    for (int64_t loop : {0, 1}) {
      NamedAttribute dim{"dim", Attribute::integer(context, Type::integer(context, 64), loop)};
      state = apply("add", {cast(add("linalg.index", {}, Type::index(context), dim), i32), state});
      state = apply("mul", {state, constant(Attribute::integer(context, i32, 1103515245))});
      state = apply("add", {state, constant(Attribute::integer(context, i32, 12345))});
    }
    unsigned shifted = apply("add", {floatConstant(f64, INT32_MAX), cast(state, f64)});
    unsigned scale = apply("mul", {apply("sub", {1, 0}), floatConstant(f64, 2.3283064e-10)});
    return cast(apply("add", {apply("mul", {shifted, scale}), 0}), types[output]);
  }

  unsigned kernelBody(const Kernel &kernel) {
    bool isUnsigned = kernel.function.ends_with("unsigned") ||
                      (declares(op, "cast") && op.attribute("cast") &&
                       schema::keywordOf(op.attribute("cast")) == "cast_unsigned");
    // MLIR 22 ignores the attribute of this one, so what it computes is in doubt.
    if (isUnsigned && op.is("linalg.batch_reduce_matmul"))
      return fail({});
    auto input = [&](unsigned i) { return cast(i, types[output], isUnsigned); };
    switch (kernel.kind) {
    case Kernel::Kind::Elementwise:
      return applyToInputs(kernel.function);
    case Kernel::Kind::Copy:
    case Kernel::Kind::Fill:
      return input(0);
    case Kernel::Kind::Random:
      return randomBody();
    case Kernel::Kind::Pooling:
      return apply(kernel.function, {output, input(0)});
    case Kernel::Kind::Product:
      return apply("add", {output, apply("mul", {input(0), input(1)})});
    case Kernel::Kind::QuantizedProduct:
      break;
    }
    return apply("add", {output, apply("mul", {apply("sub", {input(0), input(2)}),
                                               apply("sub", {input(1), input(3)})})});
  }

  Context &context;
  const Operation &op;
  SmallVector<Type> types;
  /// The number of the output's element, which is also how many inputs there are.
  unsigned output;
  Payload payload;
  bool hasFailed = false;
  std::string reason;
};

} // namespace

std::optional<Payload> payloadOf(Context &context, const Operation &op, std::string *whyNot) {
  if (!isStructured(op) || hasWrittenBody(op) || outputsOf(op).size() != 1)
    return std::nullopt;
  return PayloadBuilder(context, op).build(whyNot);
}

} // namespace alsp::dialects
