#include "fuzz/Comparison.h"

#include "document/Walk.h"

namespace alsp::test {
namespace {

using document::Snapshot;
using ir::say;

std::string place(Range range) { return say(" ", range.begin, "-", range.end, " "); }

std::string describeAll(ArrayRef<ir::Diagnostic> diagnostics) {
  std::string text;
  for (const ir::Diagnostic &each : diagnostics) {
    text += say(infoOf(each.code).spelling, place(each.range), each.message, each.mlirMessage);
    for (const ir::Note &note : each.notes)
      text += say(place(note.range), note.message);
    for (const ir::Fix &fix : each.fixes) {
      text += say(fix.isSafe ? " safe fix " : " fix ", fix.title);
      for (const text::Edit &edit : fix.edits)
        text += say(place(edit.range), edit.text);
    }
    text += '\n';
  }
  return text;
}

/// Writes down all that a snapshot knows.
class Dump final : public document::Visitor {
public:
  explicit Dump(const Snapshot &snapshot) : text(describeAll(snapshot.diagnostics())) {
    snapshot.walk({0, snapshot.text().size()}, *this);
  }

  void enter(const document::Visit &visit) override {
    text += say(visit.op->name, place(visit.range()), visit.op->isBroken ? "broken" : "");
    for (const auto &[definition, facts] : visit.operands) {
      text += definition ? place(definition.definedName()) : "none";
      add(facts);
    }
    for (const ir::ValueFacts &facts : visit.results)
      add(facts);
    text += '\n';
  }

  std::string text;

private:
  void add(const ir::ValueFacts &facts) {
    text += say(facts.type, facts.constant, facts.root, static_cast<int>(facts.isSymbol),
                static_cast<int>(facts.isDimension));
  }
};

std::string firstDifference(const std::string &a, const std::string &b) {
  if (a == b)
    return {};
  size_t at = std::ranges::mismatch(a, b).in1 - a.begin();
  size_t start = at < 100 ? 0 : at - 100;
  return a.substr(start, 300) + "\n--- expected ---\n" + b.substr(start, 300);
}

} // namespace

std::string differenceBetween(const Snapshot &actual, const Snapshot &expected) {
  return firstDifference(Dump(actual).text, Dump(expected).text);
}

std::string differenceBetween(ArrayRef<ir::Diagnostic> actual, ArrayRef<ir::Diagnostic> expected) {
  return firstDifference(describeAll(actual), describeAll(expected));
}

} // namespace alsp::test
