#include "polyhedral/model/Values.h"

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
                         found.mayBeShadowed, found.facts ? found.facts->isSymbol : Proof::Unknown);
  for (const Value &value : found.values)
    hash = llvm::hash_combine(hash, value.type.get(), value.isTentative);
  if (!op.regions.empty())
    return hash;
  for (const Value &result : op.results)
    hash = llvm::hash_combine(hash, result.name.get());
  for (const Operand &operand : op.operands)
    hash = llvm::hash_combine(hash, operand.name.get(), operand.number, operand.type.get());
  for (const NamedAttribute &entry : op.attributes)
    hash = llvm::hash_combine(hash, entry.name, entry.value.get());
  return hash;
}

} // namespace

uint64_t meaningOf(document::Scope &scope, Name name) { return hashOf(scope.find(name)); }

bool isMemRefCast(const Operation &op) {
  return op.is("memref.cast") || op.is("memref.memory_space_cast") ||
         op.is("memref.assume_alignment");
}

std::optional<SmallVector<size_t>> keptDimensionsOf(const Operation &subview) {
  ArrayRef<int64_t> all = subview.attribute("static_sizes").values();
  ArrayRef<int64_t> shape = subview.results[0].type.shape();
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
  if (facts.isSymbol == Proof::Yes && scope.at(found.depth).possibleScopeDepth <= outerDepth)
    origin.depth = 0;
  origin.constant = facts.integer();
  if (value < found.op->results.begin() || value >= found.op->results.end()) {
    origin.owner = found.op;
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

LinearForm Values::indexOf(const Operand &operand) {
  Origin origin = originOf(operand);
  if (origin.constant)
    return *origin.constant;
  if (auto known = forms.find(origin.key); known != forms.end())
    return known->second;
  llvm::SaveAndRestore longer(chainLength, chainLength + 1);
  std::optional<LinearForm> form;
  if (origin.definer && chainLength < kLongestChain)
    form = compute(*origin.definer, origin.result);
  if (!form || form->isLost)
    form = variables.free(operand.spelling(), origin.depth);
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

std::optional<std::vector<LinearForm>> Values::mixedList(ArrayRef<int64_t> numbers,
                                                         ArrayRef<Operand> operands) {
  if (std::cmp_not_equal(llvm::count(numbers, kDynamic), operands.size()))
    return std::nullopt;
  std::vector<LinearForm> list;
  const Operand *next = operands.begin();
  for (int64_t number : numbers)
    list.push_back(number == kDynamic ? indexOf(*next++) : LinearForm(number));
  return list;
}

std::optional<LinearForm> Values::compute(const Operation &op, size_t result) {
  auto [dialect, name] = op.name.text().split('.');
  if (!op.results[result].type.isIndex())
    return std::nullopt;
  if (dialect == "affine" && (name == "apply" || name == "min" || name == "max")) {
    std::optional<std::vector<LinearForm>> entries =
        resultsOf({op.attribute("map").map(), op.operands});
    if (!entries || entries->empty() || entries->size() > (name == "apply" ? 1 : kMostEntries))
      return std::nullopt;
    return variables.extremum(name == "min" ? Kind::Min : Kind::Max, *entries);
  }
  if (dialect == "affine" && name.ends_with("linearize_index"))
    return computeDigit(op, result);
  if (op.is("memref.dim")) {
    std::optional<int64_t> dimension = indexOf(op.operands[1]).asConstant();
    if (!dimension || *dimension < 0 ||
        std::cmp_greater_equal(*dimension, op.operands[0].type.rank()))
      return std::nullopt;
    return sizeOf(op.operands[0], *dimension);
  }
  if ((dialect != "arith" && dialect != "index") || op.operands.size() != 2)
    return std::nullopt;
  // The two dialects differ by an `i`.
  name.consume_back("i");
  auto operands = [&] { return indicesOf(op.operands); };
  if (name == "mins" || name == "maxs")
    return variables.extremum(name == "mins" ? Kind::Min : Kind::Max, operands());
  constexpr std::pair<llvm::StringLiteral, ExprKind> kOperators[] = {
      {"add", ExprKind::Add},
      {"sub", ExprKind::Add},
      {"mul", ExprKind::Mul},
      {"floordivs", ExprKind::FloorDiv},
      {"ceildivs", ExprKind::CeilDiv}};
  for (auto [spelling, kind] : kOperators) {
    if (name == spelling) {
      std::vector<LinearForm> pair = operands();
      return variables.combine(kind, pair[0], pair[1] * (name == "sub" ? -1 : 1));
    }
  }
  return std::nullopt;
}

/// For `linearize_index` and `delinearize_index`, where the outermost size has no effect.
std::optional<LinearForm> Values::computeDigit(const Operation &op, size_t result) {
  bool joins = op.is("affine.linearize_index");
  size_t count = joins ? op.group("indices").size() : op.results.size();
  std::optional<std::vector<LinearForm>> basis =
      mixedList(op.attribute("static_basis").values(), op.group("basis"));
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
  if (origin.definer && chainLength < kLongestChain)
    size = computeSize(*origin.definer, dimension);
  if (!size)
    size = variables.free(say("dim(", memref.spelling(), ", ", dimension, ")"), origin.depth,
                          Kind::Size);
  return sizes[{origin.key, dimension}] = std::move(*size);
}

std::optional<LinearForm> Values::computeSize(const Operation &op, size_t dimension) {
  Type type = op.results[0].type;
  if (op.results.size() != 1 || dimension >= type.rank())
    return std::nullopt;
  std::optional<std::vector<LinearForm>> list;
  if (isMemRefCast(op) || op.is("memref.transpose")) {
    if (op.operands[0].type.rank() != type.rank())
      return std::nullopt;
    if (isMemRefCast(op))
      return sizeOf(op.operands[0], dimension);
    affine::Map order = op.attribute("permutation").map();
    if (order.isPermutation() && order.dimCount() == type.rank())
      return sizeOf(op.operands[0], order.results()[dimension].position());
  } else if (op.is("memref.alloc") || op.is("memref.alloca") || op.is("memref.view")) {
    list = mixedList(type.shape(), op.group("sizes"));
  } else if (op.is("memref.realloc")) {
    list = mixedList(type.shape(), op.group("size"));
  } else if (op.is("memref.expand_shape")) {
    list = mixedList(op.attribute("static_output_shape").values(), op.group("output_shape"));
  } else if (op.is("memref.subview") || op.is("memref.reinterpret_cast")) {
    if (std::optional<SmallVector<size_t>> kept = keptDimensionsOf(op)) {
      list = mixedList(op.attribute("static_sizes").values(), op.group("sizes"));
      dimension = (*kept)[dimension];
    }
  }
  return list && dimension < list->size() ? std::optional((*list)[dimension]) : std::nullopt;
}

} // namespace alsp::polyhedral
