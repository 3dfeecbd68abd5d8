#include "ide/actions/AffineRewrite.h"

#include "ide/actions/MapUses.h"
#include "ide/query/Mentions.h"
#include "ide/query/Site.h"

namespace alsp::ide {

using namespace ir;
using affine::Expr;

namespace {

constexpr size_t kMostOperations = 32;

/// Follows an index back through `arith` to dimensions, symbols and constants.
class Tracer {
public:
  explicit Tracer(const document::Snapshot &snapshot)
      : snapshot(snapshot), algebra(snapshot.context().affine()) {}

  /// Returns null if the value is not affine.
  Expr trace(const document::Definition &definition) {
    const Operation &op = *definition.op;
    bool isProduct = computationOf(op) == Computation::Multiply;
    bool isSum = computationOf(op) == Computation::Add;
    if ((!isProduct && !isSum && computationOf(op) != Computation::Subtract) ||
        !op.results[0].type.isIndex() || ++operationCount > kMostOperations)
      return {};
    Site site = sitesAt(snapshot, definition.nameRange().begin).back();
    Expr lhs = traceOperand(op.operands[0], site.operands[0]);
    Expr rhs = lhs ? traceOperand(op.operands[1], site.operands[1]) : Expr();
    if (!rhs || (isProduct && lhs.usesDims() && rhs.usesDims()))
      return {};
    hasSymbolicFactor |= isProduct && !lhs.constant() && !rhs.constant();
    return isProduct ? lhs * rhs : isSum ? lhs + rhs : lhs - rhs;
  }

  Expr traceOperand(const Operand &operand, const document::Binding &binding) {
    if (!binding.definition || binding.definition.isForward || !binding.facts.type.isIndex())
      return {};
    if (std::optional<int64_t> value = binding.facts.integer())
      return algebra.constant(*value);
    if (binding.facts.isSymbol == Proof::Yes)
      return algebra.symbol(positionIn(symbols, operand));
    if (binding.facts.isDimension == Proof::Yes)
      return algebra.dim(positionIn(dims, operand));
    return trace(binding.definition);
  }

  /// Returns the expression as a map of the values that were met.
  dialects::OwnedUse useOf(Expr expr) const {
    dialects::OwnedUse use(algebra.map(dims.size(), symbols.size(), expr), dims);
    llvm::append_range(use.operands, symbols);
    return use;
  }

  /// Inline, an earlier use of the symbol as a dimension would make such a product invalid.
  bool hasSymbolicFactor = false;

private:
  static unsigned positionIn(SmallVectorImpl<Operand> &inputs, const Operand &operand) {
    for (auto [position, input] : llvm::enumerate(inputs))
      if (input.name == operand.name && input.number == operand.number)
        return position;
    inputs.push_back(operand);
    return inputs.size() - 1;
  }

  const document::Snapshot &snapshot;
  affine::Context &algebra;
  SmallVector<Operand> dims;
  SmallVector<Operand> symbols;
  size_t operationCount = 0;
};

/// Replaces each mention of the operand, if they all stand in expressions.
std::vector<text::Edit> inlineEdits(const text::Text &text, const Site &site, size_t operand,
                                    Expr expr, StringRef spelling) {
  const Operation &op = *site.op;
  if (op.form != Form::Custom || isSequentialAffineLoop(op) ||
      !op.part(PartKind::MapOperands).empty())
    return {};
  SmallVector<Range> places{site.inDocument(op.operands[operand].range)};
  for (const Part &part : op.parts)
    if (part.kind == PartKind::Mention && part.index == operand)
      places.push_back(site.inDocument(part.range));
  Tokens tokens = tokensIn(text, {site.range().begin, places.back().end + 256});
  std::vector<text::Edit> edits;
  for (Range place : places) {
    auto from = [&](Offset offset) {
      return llvm::partition_point(tokens, [&](const Token &each) { return each.offset < offset; });
    };
    const Token &before = from(place.begin)[-1];
    const Token *after = from(place.end);
    bool standsAlone = llvm::is_contained({"[", "(", ",", "+"}, before.text) &&
                       after != tokens.end() &&
                       llvm::is_contained({"]", ")", ",", "+", "-"}, after->text);
    edits.push_back(
        {place, standsAlone || !expr.isBinary() ? spelling.str() : say("(", spelling, ")")});
  }
  return edits;
}

/// Whether mlir-opt reads `use` rightly when it is written `copies` times among the operands of
/// `op`. It does not where `%p#1` stands beside another mention of `%p`.
bool fitsInto(const Operation &op, const dialects::OwnedUse &use, size_t copies) {
  for (const Operand &input : use.operands)
    for (const Operand &other : op.operands)
      if (input.name == other.name && (input.number != 0 || other.number != 0))
        return false;
  return use.view().canSpellInline(SmallVector<Expr>(copies, use.map.results()[0]));
}

/// A bound of `affine.for` that is a bare value must be a symbol, but a map may take dimensions.
std::vector<Fix> rewriteBound(Tracer &tracer, const Site &site, size_t operand) {
  const Operation &op = *site.op;
  LocalRange range = op.operands[operand].range;
  bool isBare = isSequentialAffineLoop(op) &&
                (op.part(PartKind::LowerGroup) == range || op.part(PartKind::UpperGroup) == range);
  Expr expr = isBare ? tracer.traceOperand(op.operands[operand], site.operands[operand]) : Expr();
  if (!expr)
    return {};
  std::string map = spellApplied(tracer.useOf(expr).view());
  return {{say("Change to ", abbreviate(map, 80)), {{site.inDocument(range), map}}}};
}

} // namespace

std::vector<Fix> rewriteAsAffine(const document::Snapshot &snapshot, const Diagnostic &problem) {
  Offset offset = problem.range.begin;
  std::vector<Site> sites = sitesAt(snapshot, offset);
  if (sites.empty())
    return {};
  const Site &site = sites.back();
  size_t index = llvm::find_if(site.op->operands,
                               [&](const Operand &each) {
                                 return each.range.contains(site.toLocal(offset));
                               }) -
                 site.op->operands.begin();
  if (index == site.operands.size() || !site.operands[index].definition)
    return {};
  const document::Definition &definition = site.operands[index].definition;
  Tracer tracer(snapshot);
  if (problem.code == Code::InvalidSymbol)
    return rewriteBound(tracer, site, index);
  Expr expr = tracer.trace(definition);
  if (!expr)
    return {};

  std::vector<Fix> fixes;
  dialects::OwnedUse use = tracer.useOf(expr);
  std::string spelling = use.view().spellInline(expr);
  if (std::vector<text::Edit> edits = inlineEdits(snapshot.text(), site, index, expr, spelling);
      !edits.empty() && !tracer.hasSymbolicFactor && fitsInto(*site.op, use, edits.size()))
    fixes.push_back(
        {say("Write the affine expression ", abbreviate(spelling, 60), " here"), edits});
  // A location after the type stays.
  Range computed = definition.nameRange().through(definition.range());
  Tokens tokens = tokensIn(snapshot.text(), computed);
  computed.end = llvm::find_if(tokens, [](const Token &each) { return each.is("loc"); })[-1].end();
  fixes.push_back({say("Compute ", site.op->operands[index].name, " with affine.apply"),
                   {{computed, "affine.apply " + spellApplied(tracer.useOf(expr).view())}}});
  return fixes;
}

} // namespace alsp::ide
