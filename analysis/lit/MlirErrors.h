#pragma once

// Predicts how mlir-opt 22 reports the errors that we find in one section: with which words and
// notes, on which line, and whether it gets that far at all. Lit tests are written against that.

#include "document/Snapshot.h"
#include "lit/MlirWording.h"

namespace alsp::lit {

/// An error or a note of mlir-opt.
struct MlirMessage {
  /// Each of these is, or may be, a part of the message. All are empty if its words are unknown.
  SmallVector<std::string, 2> wordings;
  /// It has no line if its location is `unknown`.
  std::optional<uint32_t> line;
  /// A `loc(...)` moves it to another file, where no comment of this file can expect it.
  bool isInOtherFile = false;
};

struct MlirError : MlirMessage {
  std::vector<MlirMessage> notes;
  Certainty certainty = Certainty::OfWords;
  /// False for a fault that mlir-opt's parser and verifier accept.
  bool isError = true;
  /// The error at which mlir-opt stops before it finds this one.
  const ir::Diagnostic *hiddenBy = nullptr;

  bool isReported() const { return isError && !hiddenBy; }
};

/// Judging how certain a prediction is takes a walk, which is most of its cost.
enum class Doubts : uint8_t { Judge, Skip };

/// Returns one prediction for each of `errors`, which are all the errors of one section.
std::vector<MlirError> predictErrors(const document::Snapshot &snapshot,
                                     ArrayRef<const ir::Diagnostic *> errors,
                                     Doubts doubts = Doubts::Judge);

/// Adds the comments that expect the error and its notes. There are none if mlir-opt would not
/// report it in this file, or if we cannot tell on which line it would.
std::vector<text::Edit> expectationsFor(const document::Snapshot &snapshot,
                                        const ir::Diagnostic &ours, const MlirError &error);

} // namespace alsp::lit
