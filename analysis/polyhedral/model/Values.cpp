#include "polyhedral/model/Values.h"

#include "polyhedral/solve/Estimate.h"

#include "llvm/ADT/Hashing.h"
#include "llvm/Support/SaveAndRestore.h"

namespace alsp::polyhedral {

using namespace ir;
using affine::ExprKind;
using Kind = Variable::Kind;

namespace {

uint64_t hashOf(const document::Definition &found) {
  if (!found)
    return 0;
  const Operation &op = *found.op;
  llvm::hash_code hash =
      llvm::hash_combine(op.name.get(), op.isBroken, found.depth, found.isForward,
                         found.mayBeShadowed, found.facts && found.facts->isInvariant());
  hash = llvm::hash_combine(hash, op.symbol.get() != nullptr);
  for (const Value &value : found.values)
    hash = llvm::hash_combine(hash, value.type.get(), value.isTentative);
  if (!op.regions.empty())
    return hash;
  for (const Value &result : op.results)
    hash = llvm::hash_combine(hash, result.name.get());
  for (const Operand &operand : op.operands)
    hash = llvm::hash_combine(hash, operand.name.get(), operand.number, operand.type.get());
  for (const NamedAttribute &entry : op.attributes)
    hash = llvm::hash_combine(hash, entry.name(), entry.value.get());
  return hash;
}

} // namespace

uint64_t meaningOf(document::Scope &scope, Name name) { return hashOf(scope.find(name)); }

std::optional<SmallVector<size_t>> keptDimensionsOf(const Provenance &slice, Type type) {
  ArrayRef<int64_t> all = slice.sizes.numbers;
  ArrayRef<int64_t> shape = type.shape();
  // Which of several dimensions of size 1 is dropped makes no difference to an element.
  SmallVector<size_t> kept;
  for (auto [i, size] : llvm::enumerate(all)) {
    if (kept.size() < shape.size() && shape[kept.size()] == size)
      kept.push_back(i);
    else if (size != 1)
      return std::nullopt;
  }
  return kept.size() == shape.size() ? std::optional(kept) : std::nullopt;
}

unsigned Values::depthAt(uint32_t frame) const {
  return frame <= outerDepth ? 0 : depths[frame - outerDepth - 1];
}

Values::Origin Values::originOf(const Operand &operand) {
  document::Definition found = scope.findValue(operand.name);
  if (reads && !found.isInCurrentPiece)
    reads->try_emplace(operand.name, hashOf(found));
  if (!found || found.mayBeShadowed || found.isForward ||
      operand.number >= found.values[0].packSize) {
    uint32_t frame = found ? std::max(found.depth, scope.top().looseDepth) : scope.depth();
    const void *key =
        frame <= outerDepth ? static_cast<const void *>(operand.name.get()) : &operand;
    return {.key = {key, operand.number}, .depth = depthAt(frame)};
  }
  size_t member = std::min<size_t>(operand.number, found.values.size() - 1);
  const Value *value = &found.values[member];
  const ValueFacts &facts = found.facts[member];
  Origin origin{.key = {value, operand.number}, .depth = depthAt(found.depth)};
  if (differ(operand.type, facts.type))
    return origin;
  if (facts.isInvariant() && scope.at(found.depth).possibleScopeDepth <= outerDepth)
    origin.depth = 0;
  origin.constant = facts.integer();
  if (value < found.op->results.begin() || value >= found.op->results.end()) {
    origin.owner = found.op;
    // An operation that we don't model is taken for a function if it defines a symbol.
    if (found.op->symbol)
      origin.argument = value - scope.at(found.depth).region->arguments.begin();
  } else if (found.op->isModelled()) {
    origin.definer = found.op;
    origin.result = value - found.op->results.begin();
  }
  return origin;
}

const Operation *Values::symbolNamed(StringRef name, Context &context) {
  Name symbol = context.name(say("@", name));
  document::Definition found = scope.findSymbol(symbol);
  if (reads && !found.isInCurrentPiece)
    reads->try_emplace(symbol, hashOf(found));
  return found.op;
}

bool Values::mayFollow() {
  nest.limitsMet += chainLength < kLongestChain ? 0 : 1;
  return chainLength < kLongestChain;
}

LinearForm Values::indexOf(const Operand &operand) {
  Origin origin = originOf(operand);
  if (origin.constant)
    return *origin.constant;
  if (auto known = forms.find(origin.key); known != forms.end())
    return known->second;
  llvm::SaveAndRestore longer(chainLength, chainLength + 1);
  std::optional<LinearForm> form;
  if (origin.definer && mayFollow())
    form = compute(*origin.definer, origin.result);
  if (origin.argument && origin.depth == 0)
    form = variables.argument(operand.spelling(), {*origin.argument});
  if (!form || form->isLost)
    form = variables.free(operand.spelling(), origin.depth);
  if (!operand.type.isInteger())
    variables.setHolder(*form, operand.spelling());
  return forms[origin.key] = std::move(*form);
}

void Values::prepare(const Operation &op) {
  if (std::optional<LinearForm> form = compute(op, 0))
    bind(op.results[0], variables.usable(*form));
}

std::vector<LinearForm> Values::indicesOf(ArrayRef<Operand> operands) {
  std::vector<LinearForm> indices;
  for (const Operand &operand : operands)
    indices.push_back(indexOf(operand));
  return indices;
}

std::optional<std::vector<LinearForm>> Values::resultsOf(const dialects::MapUse &use) {
  if (use.operands.size() != use.map.inputCount())
    return std::nullopt;
  return variables.apply(use.map, indicesOf(use.operands));
}

std::optional<std::vector<LinearForm>> Values::formsOf(const MixedList &list) {
  if (list.numbers.empty())
    return indicesOf(list.operands);
  if (std::cmp_not_equal(llvm::count(list.numbers, kDynamic), list.operands.size()))
    return std::nullopt;
  std::vector<LinearForm> all;
  const Operand *next = list.operands.begin();
  for (int64_t number : list.numbers)
    all.push_back(number == kDynamic ? indexOf(*next++) : LinearForm(number));
  return all;
}

std::optional<LinearForm> Values::compute(const Operation &op, size_t result) {
  if (!op.results[result].type.isIndex())
    return std::nullopt;
  switch (Computation computation = computationOf(op)) {
  case Computation::Unknown:
    return std::nullopt;
  case Computation::MapValue:
  case Computation::MapMin:
  case Computation::MapMax: {
    std::optional<std::vector<LinearForm>> entries =
        resultsOf({op.attribute("map").map(), op.operands});
    if (!entries || entries->empty() ||
        entries->size() > (computation == Computation::MapValue ? 1 : kMostEntries))
      return std::nullopt;
    return variables.extremum(computation == Computation::MapMin ? Kind::Min : Kind::Max, *entries);
  }
  case Computation::Linearize:
  case Computation::Delinearize:
    return computeDigit(op, result);
  case Computation::DimensionSize: {
    std::optional<int64_t> dimension = indexOf(op.operands[1]).asConstant();
    if (!dimension || *dimension < 0 ||
        std::cmp_greater_equal(*dimension, op.operands[0].type.rank()))
      return std::nullopt;
    return sizeOf(op.operands[0], *dimension);
  }
  case Computation::SignedCast: {
    // A narrower argument could not hold the values of a witness.
    constexpr unsigned kLeastWidth = 32;
    const Operand &source = op.operands[0];
    Origin origin = originOf(source);
    bool isWide = source.type.isInteger() && source.type.width() >= kLeastWidth;
    return origin.constant || (origin.argument && isWide) ? std::optional(indexOf(source))
                                                          : std::nullopt;
  }
  default:
    return computeBinary(op, computation);
  }
}

std::optional<LinearForm> Values::computeBinary(const Operation &op, Computation computation) {
  if (computation == Computation::And || computation == Computation::Or)
    return std::nullopt;
  std::vector<LinearForm> pair = indicesOf(op.operands);
  if (computation >= Computation::NaturalDivide &&
      !(isSurelyNonNegative(nest, pair[0]) && isSurelyNonNegative(nest, pair[1])))
    return std::nullopt;
  auto combined = [&](ExprKind kind) { return variables.combine(kind, pair[0], pair[1]); };
  switch (computation) {
  case Computation::Add:
    return pair[0] + pair[1];
  case Computation::Subtract:
    return pair[0] - pair[1];
  case Computation::Multiply:
    return combined(ExprKind::Mul);
  case Computation::FloorDivide:
  case Computation::NaturalDivide:
    return combined(ExprKind::FloorDiv);
  case Computation::CeilDivide:
  case Computation::NaturalCeilDivide:
    return combined(ExprKind::CeilDiv);
  case Computation::NaturalRemainder:
    return combined(ExprKind::Mod);
  case Computation::Min:
  case Computation::NaturalMin:
    return variables.extremum(Kind::Min, pair);
  default:
    return variables.extremum(Kind::Max, pair);
  }
}

std::optional<std::vector<Clause>> Values::conditionOf(const Operand &operand, unsigned depth) {
  constexpr unsigned kDeepestCondition = 4;
  Origin origin = originOf(operand);
  // The caller can pass true.
  if (origin.argument || origin.constant.value_or(0) != 0)
    return std::vector<Clause>();
  if (origin.constant)
    return std::vector<Clause>(1, Clause{below(0, 0)});
  const Operation *op = origin.definer;
  if (!op || depth > kDeepestCondition)
    return std::nullopt;
  if (std::optional<Comparison> comparison = comparisonOf(*op))
    return compare(*op, *comparison);
  Computation computation = computationOf(*op);
  if (computation != Computation::And && computation != Computation::Or)
    return std::nullopt;
  std::optional<std::vector<Clause>> lhs = conditionOf(op->operands[0], depth + 1);
  std::optional<std::vector<Clause>> rhs = conditionOf(op->operands[1], depth + 1);
  if (!lhs || !rhs || (computation == Computation::Or && (lhs->size() != 1 || rhs->size() != 1)))
    return std::nullopt;
  if (computation == Computation::Or)
    lhs->front().append(rhs->front());
  else
    llvm::append_range(*lhs, *rhs);
  return lhs;
}

std::optional<std::vector<Clause>> Values::compare(const Operation &op, Comparison comparison) {
  using enum Comparison::Kind;
  LinearForm small = indexOf(op.operands[0]);
  LinearForm large = indexOf(op.operands[1]);
  std::vector<Clause> clauses;
  if (comparison.kind == Equal || comparison.kind == NotEqual) {
    Constraint isEqual = equal(small, large);
    clauses.push_back(comparison.kind == Equal ? Clause{isEqual} : negationOf(isEqual));
    return clauses;
  }
  if (comparison.kind == Greater || comparison.kind == AtLeast)
    std::swap(small, large);
  bool isStrict = comparison.kind == Less || comparison.kind == Greater;
  clauses.push_back({isStrict ? below(small, large) : atMost(small, large)});
  if (!comparison.isUnsigned)
    return clauses;
  if (isSurelyNonNegative(nest, large))
    clauses.push_back({atMost(0, small)});
  else if (isSurelyNonNegative(nest, small))
    clauses[0].push_back(below(large, 0));
  else
    return std::nullopt;
  return clauses;
}

/// Computes a result of `linearize_index` or `delinearize_index`, on which the outermost size has
/// no effect.
std::optional<LinearForm> Values::computeDigit(const Operation &op, size_t result) {
  bool joins = computationOf(op) == Computation::Linearize;
  size_t count = joins ? op.group("indices").size() : op.results.size();
  std::optional<std::vector<LinearForm>> basis =
      formsOf({op.attribute("static_basis").values(), op.group("basis")});
  if (!basis || count == 0 || basis->size() + 1 < count || basis->size() > count)
    return std::nullopt;
  ArrayRef<LinearForm> inner = ArrayRef(*basis).take_back(count - 1);
  LinearForm value = indexOf(op.operands[0]);
  if (joins) {
    for (auto [size, digit] : llvm::zip(inner, op.operands.drop_front()))
      value = variables.combine(ExprKind::Mul, value, size) + indexOf(digit);
    return value;
  }
  for (const LinearForm &size : llvm::reverse(inner.drop_front(result)))
    value = variables.combine(ExprKind::FloorDiv, value, size);
  return result == 0 ? value : variables.combine(ExprKind::Mod, value, inner[result - 1]);
}

LinearForm Values::sizeOf(const Operand &memref, size_t dimension) {
  if (int64_t size = memref.type.shape()[dimension]; size != kDynamic)
    return size;
  Origin origin = originOf(memref);
  if (auto known = sizes.find({origin.key, dimension}); known != sizes.end())
    return known->second;
  llvm::SaveAndRestore longer(chainLength, chainLength + 1);
  std::optional<LinearForm> size;
  if (std::optional<Provenance> from = origin.provenance(); from && mayFollow())
    size = computeSize(*from, memref.type, dimension);
  if (!size) {
    std::string name = say("dim(", memref.spelling(), ", ", dimension, ")");
    size = origin.argument && origin.depth == 0
               ? variables.argument(std::move(name), {*origin.argument, dimension})
               : variables.free(std::move(name), origin.depth, Kind::Size);
  }
  return sizes[{origin.key, dimension}] = std::move(*size);
}

std::optional<LinearForm> Values::computeSize(const Provenance &from, Type type, size_t dimension) {
  if (from.kind == Provenance::Kind::Cast || from.kind == Provenance::Kind::Transpose) {
    if (from.source->type.rank() != type.rank())
      return std::nullopt;
    if (from.kind == Provenance::Kind::Cast)
      return sizeOf(*from.source, dimension);
    if (!from.permutation.isPermutation() || from.permutation.dimCount() != type.rank())
      return std::nullopt;
    return sizeOf(*from.source, from.permutation.results()[dimension].position());
  }
  if (from.kind == Provenance::Kind::Collapse) {
    SmallVector<Attribute> groups = from.groups.elements();
    if (dimension >= groups.size())
      return std::nullopt;
    LinearForm product = 1;
    for (Attribute member : groups[dimension].elements()) {
      if (member.integer() < 0 ||
          std::cmp_greater_equal(member.integer(), from.source->type.rank()))
        return std::nullopt;
      product = variables.combine(ExprKind::Mul, product, sizeOf(*from.source, member.integer()));
    }
    return variables.usable(product);
  }
  if (from.kind == Provenance::Kind::Slice) {
    std::optional<SmallVector<size_t>> kept = keptDimensionsOf(from, type);
    if (!kept)
      return std::nullopt;
    dimension = (*kept)[dimension];
  }
  std::optional<std::vector<LinearForm>> list = formsOf(from.sizes);
  return list && dimension < list->size() ? std::optional((*list)[dimension]) : std::nullopt;
}

} // namespace alsp::polyhedral
