#pragma once

// Changes a pattern as little as will make it match a piece of the output.
//
//   Pattern: %[[SUM:.*]] = arith.addi %[[A]], %{{.*}} : i32
//   Output:  %3 = arith.muli %0, %1 : i64
//   Result:  %[[SUM:.*]] = arith.muli %[[A]], %{{.*}} : i64

#include "ide/update/PatternWriter.h"
#include "ide/update/Terms.h"

#include "llvm/Support/Regex.h"

namespace alsp::ide {

/// Pairs the terms of a pattern with the tokens of a part of one line.
class PatternDiff {
public:
  /// How much output takes the place of terms that are lost at an end of the pattern.
  enum class Reach : uint8_t { WholeLine, AsManyTokens, Nothing };

  PatternDiff(const lit::Directive &directive, std::vector<Term> terms, const Listing &output,
              Range segment);

  /// The output that stands where the pattern uses the variable.
  std::optional<Range> placeOfUse(StringRef variable) const;

  /// Where the output starts that is kept for the terms from `term` on.
  std::optional<Offset> startOfTerms(size_t term) const;
  /// Whether a term is lost that said which value stands in its place.
  bool losesValue() const;
  /// The pieces of the output that the new pattern must spell out.
  SmallVector<Range> newPieces(Reach reach) const;

  std::string write(PatternWriter &writer, Reach reach) const;

private:
  /// A kept term, or else new text, with its tokens from `begin` up to `end`.
  struct Piece {
    const Term *term = nullptr;
    size_t begin = 0;
    size_t end = 0;
  };

  std::optional<double> worth(size_t index, size_t begin, size_t end,
                              const llvm::Regex &regex) const;
  void align();
  std::vector<Piece> piecesFor(Reach reach) const;
  Range rangeOf(const Piece &piece) const;

  const lit::Directive &directive;
  const Listing &output;
  std::vector<Term> terms;
  std::vector<Range> tokens;
  std::vector<Piece> kept;
};

} // namespace alsp::ide
