#pragma once

// How mlir-opt 22 words and places each kind of error. A diagnostic carries only the core of MLIR's
// message, and the tables behind this header supply the rest. A reference test holds them against
// mlir-opt.

#include "ir/Diagnostic.h"
#include "ir/Operation.h"

namespace alsp::lit {

/// The steps in which mlir-opt reads a section, in order. It takes none after one that fails.
enum class Stage : uint8_t {
  Parser,
  /// Only the end of the text shows that a value is never defined.
  ForwardValues,
  Verifier,
  /// A function is checked for these once all of its operations have passed.
  Isolation,
  Symbols,
  Dominance,
};

/// What a message points at.
enum class Anchor : uint8_t {
  /// The place that our diagnostic marks.
  Token,
  /// The end of the token before ours, which is where MLIR reports a token that it did not expect.
  PreviousToken,
  /// The token that stands in the place of a keyword, even if it is on a later line.
  MissingKeyword,
  /// The token after a constant and its type.
  AfterConstant,
  /// The location of the operation, which a `loc(...)` may change.
  Operation,
  Parent,
  /// The last operation of the region that our diagnostic marks.
  LastStatement,
  /// The function around the operation.
  Isolated,
  /// The place of our first note.
  Definition,
};

/// How far a prediction can be trusted. Our parser is not MLIR's, and often takes another path to
/// the same mistake.
enum class Certainty : uint8_t { Guess, OfLine, OfWords };

struct NoteWording {
  StringRef words;
  Anchor place = Anchor::Definition;
};

struct Wording {
  /// The first is certainly a part of the message. The others add a prefix that it may have.
  SmallVector<std::string, 2> messages;
  SmallVector<NoteWording, 1> notes;
  Stage stage = Stage::Verifier;
  Anchor place = Anchor::Operation;
  Certainty certainty = Certainty::OfWords;
  /// MLIR finds the error once it has been through the operation's regions.
  bool isFoundAfterRegions = false;
  bool isError = true;
};

/// `op` is the statement that has the error, if there is one.
Wording wordingOf(const ir::Diagnostic &error, const ir::Operation *op);

} // namespace alsp::lit
