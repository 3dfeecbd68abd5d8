#pragma once

// How affine operations write the operands of their maps, and which operands they may have.

#include "dialects/Common.h"
#include "dialects/affine/MapUse.h"

#include "llvm/ADT/DenseMap.h"

namespace alsp::dialects {

/// Whether a word stands where only a value can, as the `i` of `%A[i + 1]` does.
bool isAtValueWithoutSigil(const OpParser &p);

/// Reads an operand. If its `%` is missing, that is reported with a fix, and the parse goes on.
Operand parseValue(OpParser &p, StringRef inMlir = "expected SSA operand");

/// Reads expressions over `%dimensions` and `symbol(%symbols)`, and makes one map of them. An
/// operand that is named several times is one input.
class InlineMap {
public:
  explicit InlineMap(OpParser &p) : p(p) {}

  /// `endInMlir` is as for `parseAffineExpr`.
  void parseExpr(StringRef endInMlir);
  /// `[` expressions `]`
  void parseSubscripts();
  /// Within a group, a name's first use decides whether it is a dimension or a symbol.
  void startGroup() { inGroup.clear(); }

  ArrayRef<affine::Expr> results() const { return exprs; }
  bool hasOperands() const { return !dims.empty() || !symbols.empty(); }
  /// Gives the operation the map, and its operands after those that it has.
  void addTo(StringRef attribute);

private:
  using Key = std::pair<Name, uint32_t>;
  affine::Expr parseInput();

  OpParser &p;
  SmallVector<affine::Expr> exprs;
  Operands dims;
  Operands symbols;
  llvm::SmallDenseMap<Key, affine::Expr, 8> inGroup;
  llvm::SmallDenseMap<std::pair<Key, unsigned>, affine::Expr, 8> inputs;
  SmallVector<std::pair<affine::Expr, LocalRange>> furtherMentions;
  LocalRange range;
};

/// Writes expressions as `InlineMap` reads them.
void printInline(Printer &out, const MapUse &use, ArrayRef<affine::Expr> exprs);

/// `(` dimensions `)` (`[` symbols `]`)?
struct MapOperands {
  Operands dims;
  Operands symbols;
  LocalRange range;

  explicit MapOperands(OpParser &p);
  /// Adds them to the operation, and checks that they suit the map or set.
  void addTo(OpParser &p, affine::Map map, StringRef dimsInMlir, StringRef symbolsInMlir) const;
};

void printMapOperands(Printer &out, const MapUse &use);

/// Reads an attribute of this kind into the operation. Null after a failure.
affine::Map parseMapAttribute(OpParser &p, StringRef attribute, AttributeKind kind);

/// Checks that there is an operand for each input of the map.
bool checkInputCount(Verifier &v, const Operation &op, const MapUse &use, std::string mlirMessage);
/// Checks that each operand is a valid dimension or symbol, as its place in the map asks.
void checkDimensionsAndSymbols(Verifier &v, const Operation &op, const MapUse &use);
void checkDimension(Verifier &v, const Operand &operand, std::string mlirMessage);
void checkSymbol(Verifier &v, const Operation &op, const Operand &operand, std::string mlirMessage);

} // namespace alsp::dialects
