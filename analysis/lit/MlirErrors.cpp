#include "lit/MlirErrors.h"

#include "document/Walk.h"

#include <map>

namespace alsp::lit {

using namespace ir;

namespace {

using document::LocatedOp;

/// Whether the statement uses a value with a type that the value does not have.
bool hasMistypedOperand(const document::Snapshot &snapshot, const LocatedOp &statement) {
  bool isFound = false;
  document::inspect(snapshot, statement, [&](const document::Visit &visit) {
    for (auto [operand, binding] : llvm::zip(visit.op->operands, visit.operands))
      isFound |= operand.type && binding.facts.type && operand.type != binding.facts.type;
  });
  return isFound;
}

/// The nearest line above or below `line` that has more than a comment, or else `line` itself.
uint32_t nearestCodeLine(const text::Text &text, uint32_t line, int step) {
  for (uint32_t next = line + step; next < text.lineCount(); next += step)
    if (StringRef code = text.view(text.lineRange(next))->ltrim();
        !code.empty() && !code.starts_with("//"))
      return next;
  return line;
}

uint32_t lineOfNextToken(const text::Text &text, Offset offset) {
  uint32_t line = text.lineOf(offset);
  StringRef rest = text.view({offset, std::max(offset, text.lineRange(line).end)})->ltrim();
  return rest.empty() || rest.starts_with("//") ? nearestCodeLine(text, line, 1) : line;
}

/// Lists the statements around `offset`, from its section inwards.
std::vector<LocatedOp> statementsAround(const document::Snapshot &snapshot, Offset offset) {
  std::vector<LocatedOp> path = document::pathTo(snapshot, offset);
  llvm::erase_if(path, [&](const LocatedOp &each) { return !each.range().contains(offset); });
  return path;
}

/// The innermost region of `path` that holds `offset`.
Range regionAround(ArrayRef<LocatedOp> path, Offset offset) {
  for (const LocatedOp &each : llvm::reverse(path))
    for (const Region &region : each.op->regions)
      if (each.inDocument(region.range).contains(offset))
        return each.inDocument(region.range);
  return Range::at(offset);
}

/// The innermost function or module of `path`, which MLIR verifies on its own.
const LocatedOp *isolatedAround(ArrayRef<LocatedOp> path) {
  for (const LocatedOp &each : llvm::reverse(path))
    if (each.op->form != Form::Section && each.op->has(trait::kIsolatedFromAbove) == Proof::Yes)
      return &each;
  return nullptr;
}

/// The text within the `loc(...)` that ends an operation, if one does.
std::optional<std::string> trailingLocationOf(const text::Text &text, const LocatedOp &statement) {
  constexpr Offset kLongestLocation = 4096;
  Range range = statement.range();
  if (text.slice({range.end - 1, range.end}) != ")")
    return std::nullopt;
  std::string tail = text.slice({range.end - std::min(range.size(), kLongestLocation), range.end});
  size_t depth = 0;
  for (size_t i = tail.size(); i-- > 0;) {
    depth += tail[i] == ')' ? 1 : tail[i] == '(' ? -1 : 0;
    if (depth == 0)
      return StringRef(tail).take_front(i).rtrim().ends_with("loc")
                 ? std::optional(StringRef(tail).slice(i + 1, tail.size() - 1).trim().str())
                 : std::nullopt;
  }
  return std::nullopt;
}

/// Whether a location has a `"file":line` anywhere within it. An alias may, so it counts.
bool mayNameFile(StringRef location) { return location.contains("\":") || location.contains('#'); }

/// Places a message as MLIR places one that is about an operation.
MlirMessage atOperation(const text::Text &text, const LocatedOp &statement) {
  std::optional<std::string> location = trailingLocationOf(text, statement);
  if (location)
    return {.isInOtherFile = mayNameFile(*location)};
  return {.line = text.lineOf(statement.nameRange().begin)};
}

/// When mlir-opt finds an error, relative to the others of its section.
struct Turn {
  Stage stage = Stage::Parser;
  Offset position = 0;
  /// The function or module that is being verified, or nothing at the top level.
  std::optional<Range> isolated;

  bool isInParser() const { return stage <= Stage::ForwardValues; }
  auto order() const { return std::pair(stage, position); }
};

class Predictor {
public:
  Predictor(const document::Snapshot &snapshot, const Diagnostic &ours)
      : snapshot(snapshot), text(snapshot.text()), ours(ours),
        path(statementsAround(snapshot, ours.operation ? ours.operationOffset : ours.range.begin)),
        wording(wordingOf(ours, path.empty() ? nullptr : path.back().op)) {}

  Turn turn() const {
    Turn found{wording.stage, ours.range.begin};
    if (path.empty())
      return found;
    Range statement = path.back().range();
    if (ours.code == Code::UndefinedBlock && found.isInParser())
      found.position = regionAround(path, ours.range.begin).end;
    else if (wording.isFoundAfterRegions)
      found.position = statement.end;
    else if (!found.isInParser())
      found.position = statement.begin;
    // Symbols are checked by the table that holds them.
    ArrayRef<LocatedOp> owners = path;
    while (
        wording.stage == Stage::Symbols && owners.size() > 1 &&
        (owners.size() == path.size() || owners.back().op->has(trait::kSymbolTable) != Proof::Yes))
      owners = owners.drop_back();
    if (const LocatedOp *owner = isolatedAround(owners))
      found.isolated = owner->range();
    return found;
  }

  MlirError error(Doubts doubts) const {
    MlirError error{place()};
    error.wordings = wording.messages;
    error.isError = wording.isError;
    error.certainty = doubts == Doubts::Skip || isInDoubt() ? Certainty::Guess : wording.certainty;
    for (const NoteWording &note : wording.notes) {
      MlirMessage &added = error.notes.emplace_back(placeOf(note.place));
      added.wordings = {note.place == Anchor::Definition && ours.code == Code::NotDominated
                            ? dominanceNote()
                            : note.words.str()};
    }
    return error;
  }

private:
  MlirMessage place() const { return placeOf(wording.place); }

  MlirMessage placeOf(Anchor anchor) const {
    const LocatedOp *owner = isolatedAround(ArrayRef(path).drop_back(path.empty() ? 0 : 1));
    if (anchor == Anchor::Definition && !ours.notes.empty())
      return {.line = text.lineOf(ours.notes[0].range.begin)};
    if (anchor == Anchor::Isolated && owner)
      return atOperation(text, *owner);
    if (anchor == Anchor::Parent && path.size() > 2)
      return atOperation(text, path.end()[-2]);
    if (path.size() < 2 || anchor == Anchor::Token)
      return {.line = text.lineOf(ours.range.begin)};
    if (anchor == Anchor::MissingKeyword)
      return {.line = lineOfNextToken(
                  text, (ours.isAtNoteInMlir ? ours.notes[0].range : ours.range).begin)};
    if (anchor == Anchor::PreviousToken || anchor == Anchor::AfterConstant)
      return {.line = lineOfNeighbour(anchor)};
    if (anchor == Anchor::LastStatement)
      for (const document::LocatedRegion &body : path.back().bodies())
        if (std::optional<LocatedOp> last = body.last();
            last && !body.region->isSplit && body.range().touches(ours.range))
          return atOperation(text, *last);
    return atOperation(text, path.back());
  }

  uint32_t lineOfNeighbour(Anchor anchor) const {
    uint32_t line = text.lineOf(ours.range.begin);
    Range whole = text.lineRange(line);
    if (anchor == Anchor::PreviousToken)
      return text.view({whole.begin, ours.range.begin})->trim().empty()
                 ? nearestCodeLine(text, line, -1)
                 : line;
    StringRef rest =
        text.view({std::min(ours.range.begin, whole.end), whole.end})->split("//").first;
    return rest.find_first_of(",})]") == StringRef::npos ? nearestCodeLine(text, line, 1) : line;
  }

  /// Whether MLIR's parser may well stop somewhere else.
  bool isInDoubt() const {
    if (path.size() < 2)
      return false;
    const LocatedOp &statement = path.back();
    // We do not check the operands of an operation that is malformed, but MLIR checks them first.
    if (wording.stage == Stage::Verifier)
      return statement.op->isBroken && hasMistypedOperand(snapshot, statement);
    Offset headerEnd =
        statement.op->regions.empty() ? statement.range().end : statement.regionRange(0).begin;
    return wording.certainty == Certainty::OfLine && wording.stage == Stage::Parser &&
           text.lineOf(statement.range().begin) !=
               text.lineOf(std::max(headerEnd, ours.range.begin));
  }

  std::string dominanceNote() const {
    Offset definition = ours.notes.empty() ? ours.range.begin : ours.notes[0].range.begin;
    std::vector<LocatedOp> around = statementsAround(snapshot, definition);
    if (!around.empty() && around.back().op->form == Form::Label)
      return "operand defined as a block argument";
    bool isInSameRegion = regionAround(around, definition) == regionAround(path, ours.range.begin);
    bool isInOtherBlock = StringRef(ours.message).contains("another block");
    return say("operand defined here (op in ",
               !isInSameRegion  ? "a parent region"
               : isInOtherBlock ? "the same region"
                                : "the same block",
               ")");
  }

  const document::Snapshot &snapshot;
  const text::Text &text;
  const Diagnostic &ours;
  std::vector<LocatedOp> path;
  Wording wording;
};

/// Whether the statement is malformed, and its results are used. Their types are then unknown to
/// us, so MLIR's parser may find a use at fault before its verifier gets to the statement.
bool mayMisleadItsUsers(const document::Snapshot &snapshot, const Diagnostic &ours) {
  std::vector<LocatedOp> path = statementsAround(snapshot, ours.operationOffset);
  if (path.size() < 2 || !path.back().op->isBroken ||
      wordingOf(ours, path.back().op).stage != Stage::Verifier)
    return false;
  struct UseFinder final : document::Visitor {
    void enter(const document::Visit &visit) override {
      for (const Operand &operand : visit.op->operands)
        isUsed |=
            llvm::any_of(results, [&](const Value &result) { return result.name == operand.name; });
    }
    ArrayRef<Value> results;
    bool isUsed = false;
  } finder;
  finder.results = path.back().op->results;
  snapshot.walk(regionAround(ArrayRef(path).drop_back(), ours.operationOffset), finder);
  return finder.isUsed;
}

/// The parser stops at its first error, except that it lists all the undefined names that it finds
/// at once. The verifier then stops once in each function, and once in each module.
void markHidden(ArrayRef<const Diagnostic *> ours, ArrayRef<Turn> turns,
                MutableArrayRef<MlirError> errors) {
  std::vector<size_t> order;
  for (size_t i = 0; i < errors.size(); ++i)
    if (errors[i].isError)
      order.push_back(i);
  std::ranges::stable_sort(order, {}, [&](size_t i) { return turns[i].order(); });
  if (order.empty())
    return;
  if (size_t first = order[0]; turns[first].isInParser()) {
    // An unbalanced brace moves all that follows it to another region.
    if (llvm::any_of(ours,
                     [](const Diagnostic *error) { return error->code == Code::UnbalancedBrace; }))
      errors[first].certainty = Certainty::Guess;
    Code code = ours[first]->code;
    for (size_t i : llvm::drop_begin(order)) {
      bool isListedToo = turns[first].stage == Stage::ForwardValues
                             ? turns[i].stage == Stage::ForwardValues
                             : code == Code::UndefinedBlock && ours[i]->code == code &&
                                   turns[i].order() == turns[first].order();
      errors[i].hiddenBy = isListedToo ? nullptr : ours[first];
    }
    return;
  }

  // The first error of each function or module, by where that starts.
  std::map<std::optional<Offset>, size_t> firsts;
  for (size_t i : order) {
    const Turn &turn = turns[i];
    std::optional<Offset> start =
        turn.isolated ? std::optional(turn.isolated->begin) : std::nullopt;
    // What is checked last in a module is not checked once a function within it has failed.
    auto same = turn.stage > Stage::Verifier ? firsts.lower_bound(start) : firsts.find(start);
    if (same != firsts.end() && (!start || *same->first < turn.isolated->end))
      errors[i].hiddenBy = ours[same->second];
    else
      firsts.emplace(start, i);
    // A module's symbols are checked in an order of MLIR's own.
    if (errors[i].hiddenBy && turn.stage == Stage::Symbols &&
        turns[same->second].stage == Stage::Symbols)
      errors[same->second].certainty = Certainty::Guess;
  }
  // Functions wait until the other operations of their module have passed.
  const Turn *outer = nullptr;
  for (auto [start, i] : firsts) {
    if (outer && (!outer->isolated || outer->isolated->contains(*start)))
      errors[i].hiddenBy = ours[outer - turns.data()];
    else if (turns[i].stage == Stage::Verifier)
      outer = &turns[i];
  }
}

} // namespace

std::vector<MlirError> predictErrors(const document::Snapshot &snapshot,
                                     ArrayRef<const Diagnostic *> errors, Doubts doubts) {
  std::vector<MlirError> predicted;
  std::vector<Turn> turns;
  for (const Diagnostic *error : errors) {
    Predictor predictor(snapshot, *error);
    predicted.push_back(predictor.error(doubts));
    turns.push_back(predictor.turn());
  }
  markHidden(errors, turns, predicted);
  return predicted;
}

std::vector<text::Edit> expectationsFor(const document::Snapshot &snapshot, const Diagnostic &ours,
                                        const MlirError &error) {
  const text::Text &text = snapshot.text();
  auto isElsewhere = [](const MlirMessage &message) { return message.isInOtherFile; };
  if (!error.isReported() || error.isInOtherFile || llvm::any_of(error.notes, isElsewhere) ||
      error.certainty == Certainty::Guess || mayMisleadItsUsers(snapshot, ours))
    return {};
  // `@below` skips other expectations, so two of them can stand above one line.
  std::map<uint32_t, std::string> comments;
  auto add = [&](StringRef kind, const MlirMessage &message) {
    uint32_t line = message.line.value_or(text.lineOf(ours.range.begin));
    StringRef words =
        StringRef(message.wordings[0]).take_until([](char c) { return c == '\n' || c == '\r'; });
    if (error.certainty != Certainty::OfWords)
      words = "";
    comments[line] += say(text.indentationAt(text.lineRange(line).end), "// expected-", kind,
                          !message.line         ? "@unknown"
                          : error.notes.empty() ? "@+1"
                                                : "@below",
                          " {{", words, "}}", text.lineEnding());
  };
  add("error", error);
  for (const MlirMessage &note : error.notes)
    add("note", note);
  std::vector<text::Edit> edits;
  edits.reserve(comments.size());
  for (auto &[line, comment] : comments)
    edits.push_back({Range::at(text.lineRange(line).begin), std::move(comment)});
  return edits;
}

} // namespace alsp::lit
