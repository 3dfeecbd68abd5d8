// Says which primitives each elementwise operation stands for.

#include "dialects/evaluate/Primitive.h"

#include "dialects/evaluate/Library.h"
#include "ir/OpDefinition.h"

#include "llvm/ADT/FloatingPointMode.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

#include <array>

namespace alsp::dialects {

using namespace ir;

namespace {

struct PrimitiveRow {
  /// The operations that mean this, with blanks between them.
  StringRef names;
  Primitive primitive;
  uint16_t detail = 0;
};

constexpr uint16_t modeNumber(llvm::RoundingMode mode) { return static_cast<uint16_t>(mode); }

/// An operation with two results has two rows, in the order of its results.
ArrayRef<PrimitiveRow> primitiveRows() {
  using enum Primitive;
  using enum llvm::RoundingMode;
  static const PrimitiveRow rows[] = {
      {"arith.addi index.add arith.addui_extended", AddI},
      {"arith.subi index.sub arith.subui_extended", SubI},
      {"arith.muli index.mul arith.mulsi_extended arith.mului_extended", MulI},
      {"arith.addui_extended", Carry},
      {"arith.subui_extended", Borrow},
      {"arith.mulsi_extended", MulHighS},
      {"arith.mului_extended", MulHighU},
      {"arith.andi index.and", And},
      {"arith.ori index.or", Or},
      {"arith.xori index.xor", Xor},
      {"arith.minsi index.mins", MinS},
      {"arith.minui index.minu", MinU},
      {"arith.maxsi index.maxs", MaxS},
      {"arith.maxui index.maxu", MaxU},
      {"arith.shli index.shl", ShiftLeft},
      {"arith.shrsi index.shrs", ShiftRightS},
      {"arith.shrui index.shru", ShiftRightU},
      {"arith.divsi index.divs", DivS},
      {"arith.divui index.divu", DivU},
      {"arith.ceildivsi index.ceildivs", CeilDivS},
      {"arith.ceildivui index.ceildivu", CeilDivU},
      {"arith.floordivsi index.floordivs", FloorDivS},
      {"arith.remsi index.rems", RemS},
      {"arith.remui index.remu", RemU},
      {"arith.cmpi index.cmp", CompareI},
      {"arith.extsi arith.trunci arith.index_cast arith.bitcast index.casts", ResizeS},
      {"arith.extui arith.index_castui index.castu", ResizeU},
      {"arith.select", Select},
      {"math.ipowi", PowI},
      {"math.absi", AbsI},
      {"math.ctlz", LeadingZeros},
      {"math.cttz", TrailingZeros},
      {"math.ctpop", Population},
      {"arith.addf", AddF},
      {"arith.subf", SubF},
      {"arith.mulf", MulF},
      {"arith.divf", DivF},
      {"arith.remf", RemF},
      {"arith.maximumf", MaximumF},
      {"arith.minimumf", MinimumF},
      {"arith.maxnumf arith.maximumnumf", MaxNumF},
      {"arith.minnumf arith.minimumnumf", MinNumF},
      {"arith.cmpf", CompareF},
      {"arith.negf", NegF},
      {"arith.flush_denormals", FlushDenormal},
      {"arith.extf arith.truncf arith.convertf", ConvertF, modeNumber(NearestTiesToEven)},
      {"arith.scaling_extf", ScaleUp, modeNumber(NearestTiesToEven)},
      {"arith.scaling_truncf", ScaleDown, modeNumber(NearestTiesToEven)},
      {"arith.sitofp", SignedToFloat},
      {"arith.uitofp", UnsignedToFloat},
      {"arith.fptosi", FloatToSigned},
      {"arith.fptoui", FloatToUnsigned},
      {"math.absf", AbsF},
      {"math.copysign", CopySign},
      {"math.fma vector.fma", Fma},
      {"math.clampf", Clamp},
      {"math.fpowi", PowFI},
      {"math.ceil", RoundToWhole, modeNumber(TowardPositive)},
      {"math.floor", RoundToWhole, modeNumber(TowardNegative)},
      {"math.trunc", RoundToWhole, modeNumber(TowardZero)},
      {"math.round", RoundToWhole, modeNumber(NearestTiesToAway)},
      {"math.roundeven", RoundToWhole, modeNumber(NearestTiesToEven)},
      {"math.isfinite", Classify, llvm::fcFinite},
      {"math.isinf", Classify, llvm::fcInf},
      {"math.isnan", Classify, llvm::fcNan},
      {"math.isnormal", Classify, llvm::fcNormal},
      {"math.sincos", Library, findLibraryFunction("sin").value_or(0)},
      {"math.sincos", Library, findLibraryFunction("cos").value_or(0)},
  };
  return rows;
}

SmallVector<PrimitiveRow, 2> primitiveRowsOf(StringRef name) {
  static const auto byName = [] {
    llvm::StringMap<SmallVector<PrimitiveRow, 2>> table;
    for (const PrimitiveRow &row : primitiveRows())
      for (StringRef each : llvm::split(row.names, ' '))
        table[each].push_back(row);
    return table;
  }();
  if (StringRef function = name; function.consume_front("math."))
    if (std::optional<uint16_t> number = findLibraryFunction(function))
      return {{name, Primitive::Library, *number}};
  return byName.lookup(name);
}

/// These are in the order of the predicates' numbers.
constexpr std::array<llvm::StringLiteral, 10> kIntegerKeywords{"eq",  "ne",  "slt", "sle", "sgt",
                                                               "sge", "ult", "ule", "ugt", "uge"};

uint16_t integerOutcomes(size_t predicate) {
  using namespace outcome;
  constexpr std::array<uint16_t, 4> kOrders{kLess, kLess | kEqual, kGreater, kGreater | kEqual};
  if (predicate < 2)
    return predicate == 0 ? kEqual : kLess | kGreater;
  return kOrders[(predicate - 2) % 4] | (predicate >= 6 ? kUnsigned : 0);
}

/// The first eight predicates are false for a NaN. The next seven are like them, but true for one.
uint16_t floatOutcomes(size_t predicate) {
  using namespace outcome;
  constexpr std::array<uint16_t, 8> kOrdered{
      0,     kEqual,         kGreater,         kGreater | kEqual,
      kLess, kLess | kEqual, kLess | kGreater, kLess | kEqual | kGreater};
  return predicate < 8 ? kOrdered[predicate]
                       : kUnordered | kOrdered[predicate == 15 ? 7 : (predicate - 7) % 7];
}

/// Returns false for an attribute that changes the result in a way that we do not follow.
bool applyAttribute(ScalarOp &op, const NamedAttribute &attribute) {
  using enum llvm::RoundingMode;
  constexpr std::array kModes{NearestTiesToEven, TowardNegative, TowardPositive, TowardZero,
                              NearestTiesToAway};
  auto [name, value] = std::pair(attribute.name(), attribute.value);
  StringRef spelling = value.is(AttributeKind::Dialect) ? value.text() : "";
  size_t number = value.is(AttributeKind::Integer) ? value.integer() : SIZE_MAX;
  if (name == "overflowFlags") {
    op.promises |= (spelling.contains("nsw") ? promise::kNoSignedWrap : 0) |
                   (spelling.contains("nuw") ? promise::kNoUnsignedWrap : 0);
  } else if (name == "fastmath" && !spelling.contains("none")) {
    bool isFast = spelling.contains("<fast>");
    op.promises |= promise::kApproximate |
                   (isFast || spelling.contains("nnan") ? promise::kNoNaN : 0) |
                   (isFast || spelling.contains("ninf") ? promise::kNoInfinity : 0);
  } else if (name == "isExact") {
    op.promises |= promise::kExact;
  } else if (name == "roundingmode") {
    if (number >= kModes.size() || op.primitive < Primitive::ConvertF)
      return number == 0;
    op.detail = modeNumber(kModes[number]);
  } else if (name == "predicate" && op.primitive == Primitive::CompareF) {
    op.detail = floatOutcomes(number);
  } else if ((name == "predicate" || name == "pred") && op.primitive == Primitive::CompareI) {
    for (auto [i, keyword] : llvm::enumerate(kIntegerKeywords))
      if (spelling.rtrim("\"> ").ends_with(keyword))
        number = i;
    op.detail = integerOutcomes(number);
  }
  return true;
}

} // namespace

std::optional<Format> formatOf(Type type) {
  if (type.hasFloatSemantics())
    return Format{type.width(), &type.floatSemantics()};
  if (type.isIndex() || (type.isInteger() && type.width() > 0))
    return Format{type.width()};
  return std::nullopt;
}

SmallVector<ScalarOp, 2> scalarOpsOf(StringRef name, ArrayRef<NamedAttribute> attributes,
                                     ArrayRef<Type> operands, ArrayRef<Type> results) {
  SmallVector<PrimitiveRow, 2> rows = primitiveRowsOf(name);
  if (rows.size() != results.size() || operands.empty())
    return {};
  SmallVector<ScalarOp, 2> ops;
  for (auto [row, type] : llvm::zip(rows, results)) {
    std::optional<Format> result = formatOf(type);
    std::optional<Format> first = formatOf(operands.front());
    std::optional<Format> last = formatOf(operands.back());
    if (!result || !first || !last)
      return {};
    ScalarOp &op = ops.emplace_back(ScalarOp{row.primitive, *result, *first, *last, row.detail});
    for (const NamedAttribute &attribute : attributes)
      if (!applyAttribute(op, attribute))
        return {};
  }
  return ops;
}

SmallVector<ScalarOp, 2> scalarOpsOf(const Operation &op) {
  if (!op.isModelled())
    return {};
  auto elementsOf = [](const auto &values) {
    SmallVector<Type> types = typesOf(values);
    for (Type &type : types)
      type = type.is(TypeKind::Vector) ? type.element() : type;
    return types;
  };
  // An attribute that the operation does not declare means nothing, whatever it is called.
  SmallVector<NamedAttribute> declared;
  for (const AttributeSlot &slot : op.definition->attributes)
    if (const NamedAttribute *attribute = op.findAttribute(slot.name))
      declared.push_back(*attribute);
  return scalarOpsOf(op.name.text(), declared, elementsOf(op.operands), elementsOf(op.results));
}

std::optional<Primitive> primitiveOf(ReductionKind kind) {
  SmallVector<PrimitiveRow, 2> rows = primitiveRowsOf(("arith." + combinerOf(kind)).str());
  return rows.empty() ? std::nullopt : std::optional(rows[0].primitive);
}

bool allowsFastMath(const Operation &op) {
  Attribute flags = op.attribute("fastmath");
  return flags.is(AttributeKind::Dialect) && !flags.text().contains("none");
}

} // namespace alsp::dialects
