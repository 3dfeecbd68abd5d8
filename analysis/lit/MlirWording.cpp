#include "lit/MlirWording.h"

namespace alsp::lit {

using namespace ir;

namespace {

/// What MLIR puts before the words.
enum class Prefix : uint8_t { None, Operation, CustomParser };

/// A kind of message that is not as most messages with its diagnostic code are.
struct Exception {
  /// A part of MLIR's words.
  StringRef words;
  Stage stage;
  Anchor place;
  Prefix prefix = Prefix::None;
  bool isFoundAfterRegions = false;
  NoteWording note;
};

constexpr Exception kExceptions[] = {
    {"use of undeclared SSA value name", Stage::ForwardValues, Anchor::Token},
    {"location alias was never defined", Stage::ForwardValues, Anchor::Token},
    {"reference to invalid result number", Stage::Parser, Anchor::Token},
    {"reference to an undefined block", Stage::Parser, Anchor::Token},
    {"expects different type than prior uses",
     Stage::Parser,
     Anchor::Token,
     Prefix::None,
     false,
     {"prior use here"}},
    {"redefinition of SSA value",
     Stage::Parser,
     Anchor::Token,
     Prefix::None,
     true,
     {"previously defined here"}},
    {"is already in use",
     Stage::Parser,
     Anchor::Token,
     Prefix::None,
     false,
     {"previously referenced here"}},
    {"redefinition of symbol named",
     Stage::Symbols,
     Anchor::Operation,
     Prefix::None,
     false,
     {"see existing symbol definition here"}},
    {"does not reference a valid", Stage::Symbols, Anchor::Operation, Prefix::Operation},
    {"does not dominate this use",
     Stage::Dominance,
     Anchor::Operation,
     Prefix::None,
     false,
     {"operand defined here"}},
    {"using value defined outside the region",
     Stage::Isolation,
     Anchor::Operation,
     Prefix::Operation,
     false,
     {"required by region isolation constraints", Anchor::Isolated}},
    {"block with no terminator", Stage::Verifier, Anchor::LastStatement, Prefix::None, true},
    {"empty block: expect at least a terminator", Stage::Verifier, Anchor::Operation},
    {"entry block of region may not have predecessors", Stage::Verifier, Anchor::Parent},
    {"cannot name an operation with no results", Stage::Parser, Anchor::Token, Prefix::None, true},
    {"results but was provided", Stage::Parser, Anchor::Token, Prefix::None, true},
    {"expected operation name in quotes", Stage::Parser, Anchor::PreviousToken},
    {"floating point value not valid for", Stage::Parser, Anchor::AfterConstant},
    {"unexpected decimal integer literal",
     Stage::Parser,
     Anchor::Token,
     Prefix::None,
     false,
     {"add a trailing dot to make the literal a float", Anchor::Token}},
    {"dimension or symbol index mismatch", Stage::Parser, Anchor::Operation, Prefix::CustomParser},
    {"only ParallelCombiningOpInterface", Stage::Verifier, Anchor::Parent},
    {"unregistered operation", Stage::Verifier, Anchor::Operation},
};

/// Parts of the parser's messages whose diagnostic codes mostly come from the verifier.
constexpr StringRef kParserWords[] = {"within the value shape",
                                      "is an inferred attribute",
                                      "expected shape",
                                      "integer value too large",
                                      "bitwidth is limited",
                                      "vector types must have",
                                      "for unranked memref type",
                                      "memref layout mismatch",
                                      "memory space to be last",
                                      "unsupported memory space",
                                      "invalid memref element",
                                      "invalid tensor element",
                                      "invalid vector element",
                                      "invalid kind of",
                                      "expected non-function type",
                                      "expected function type",
                                      "out of range for",
                                      "not valid for specified type",
                                      "duplicate key",
                                      "elements literal",
                                      "elements hex data",
                                      "tensor literal is invalid",
                                      "hex digits",
                                      "invalid reduction value",
                                      "invalid block name",
                                      "operand type but had",
                                      "operand types but had",
                                      "undeclared identifier",
                                      "steps must be constant",
                                      "step to be representable",
                                      "only one loop bound operand",
                                      "dim operand count and",
                                      "symbol operand count and",
                                      "expected attribute value",
                                      "expected three types",
                                      "expected two stride",
                                      "constant too large"};

/// MLIR has these words for only some of the mistakes that we give them to.
constexpr StringRef kDoubtfulWords[] = {"'scf.yield' op parent",
                                        "operand type but had",
                                        "operand types but had",
                                        "offset values, got",
                                        "size values, got",
                                        "stride values, got",
                                        "memref dynamic dimension count",
                                        "invalid kind of"};

bool hasAnyOf(StringRef words, ArrayRef<StringRef> parts) {
  return llvm::any_of(parts, [&](StringRef part) { return words.contains(part); });
}

bool isFoundByParser(Code code) {
  return llvm::is_contained({Code::SyntaxError, Code::UnbalancedBrace, Code::UnknownOperation,
                             Code::UndefinedAlias, Code::Redefinition, Code::NonAffineExpression,
                             Code::WrongBoundKeyword, Code::EmptyGroup},
                            code);
}

/// These programs have no meaning or pass a limit of ours, and yet MLIR verifies them.
bool isOursAlone(const Diagnostic &error) {
  return error.mlirMessage.empty() &&
         llvm::is_contained(
             {Code::NonPositiveStep, Code::NonPositiveDivisor, Code::LimitExceeded, Code::NotText},
             error.code);
}

} // namespace

Wording wordingOf(const Diagnostic &error, const Operation *op) {
  StringRef words = error.mlirMessage;
  // What follows is our own description of a type constraint.
  if (size_t end = words.find(" must be a");
      end != StringRef::npos && words.take_front(end).contains(" #"))
    words = words.take_front(end + StringRef(" must be").size());
  bool isCustom = op && op->form == Form::Custom;
  bool isMiscounted = error.code == Code::OperandCountMismatch && isCustom &&
                      (words.empty() || words.starts_with("region expects"));
  // A custom parser reads the keywords of a clause itself, and has its own words for a wrong one.
  bool isBadClause = isCustom && op->isBroken && op->operands.empty() &&
                     words.ends_with("failed to satisfy constraint");

  Exception kind{"", Stage::Verifier, Anchor::Operation, Prefix::Operation};
  if (isFoundByParser(error.code) || isMiscounted || isBadClause || hasAnyOf(words, kParserWords))
    kind = {"", Stage::Parser, Anchor::Token, Prefix::CustomParser};
  else if (error.code == Code::SignatureMismatch)
    kind.stage = Stage::Symbols;
  const Exception *found =
      llvm::find_if(kExceptions, [&](const Exception &each) { return words.contains(each.words); });
  if (found != std::end(kExceptions))
    kind = *found;
  // A value that is used first takes its type from that use, and its definition is then at fault.
  if (error.code == Code::TypeMismatch && !kind.note.words.empty() && !error.notes.empty() && op &&
      error.notes[0].range.begin >=
          error.operationOffset - (op->nameRange.begin - op->range.begin)) {
    words = "definition of SSA value";
    kind = {"",           Stage::Parser, Anchor::Definition,
            Prefix::None, false,         {"previously used here with type", Anchor::Token}};
  }
  if (words.starts_with("expected 'to'"))
    kind.place = Anchor::MissingKeyword;
  else if (error.isAtNoteInMlir)
    kind.place = Anchor::Definition;

  Wording wording{.messages = {words.str()},
                  .stage = kind.stage,
                  .place = kind.place,
                  .isFoundAfterRegions = kind.isFoundAfterRegions,
                  .isError = !isOursAlone(error)};
  if (!words.empty() && kind.prefix == Prefix::Operation)
    wording.messages.push_back(say("'", error.operation, "' op ", words));
  // Some custom parsers make a check that the verifier repeats in the same words.
  if (!words.empty() &&
      (kind.prefix == Prefix::CustomParser || (kind.prefix == Prefix::Operation && isCustom)))
    wording.messages.push_back(say("custom op '", error.operation, "' ", words));
  if (!kind.note.words.empty())
    wording.notes.push_back(kind.note);
  if (error.code == Code::SignatureMismatch && words == "result type mismatch")
    wording.notes = {{"op result types", Anchor::Operation},
                     {"function result types", Anchor::Operation}};

  // MLIR reads on past a brace that is missing, and past the end of a line that is unfinished. It
  // reports some wrong counts on the operation that has them, and others on a neighbour.
  if (isMiscounted || (error.code == Code::YieldMismatch && words.empty()) ||
      error.code == Code::UnbalancedBrace ||
      (error.code == Code::SyntaxError && error.range.empty()))
    wording.certainty = Certainty::Guess;
  else if (error.code == Code::SyntaxError || isBadClause || hasAnyOf(words, kDoubtfulWords) ||
           (error.code == Code::UnknownOperation && !words.contains('.')))
    wording.certainty = Certainty::OfLine;
  return wording;
}

} // namespace alsp::lit
