#include "fuzz/Comparison.h"

#include "document/Walk.h"

namespace alsp::test {
namespace {

using document::Snapshot;
using ir::say;

/// Writes down all that a snapshot knows.
class Dump final : public document::Visitor {
public:
  explicit Dump(const Snapshot &snapshot) {
    for (const ir::Diagnostic &each : snapshot.diagnostics()) {
      text += say(infoOf(each.code).spelling, place(each.range), each.message, each.mlirMessage);
      for (const ir::Note &note : each.notes)
        text += say(place(note.range), note.message);
      for (const ir::Fix &fix : each.fixes)
        for (const text::Edit &edit : fix.edits)
          text += say(place(edit.range), edit.text);
      text += '\n';
    }
    snapshot.walk({0, snapshot.text().size()}, *this);
  }

  void enter(const document::Visit &visit) override {
    text += say(visit.op.name, place(visit.op.range.shifted(visit.shift)),
                visit.op.isBroken ? "broken" : "");
    for (const auto &[definition, facts] : visit.operands) {
      text += definition ? place(definition.range().shifted(definition.shift)) : "none";
      add(facts);
    }
    for (const ir::ValueFacts &facts : visit.results)
      add(facts);
    text += '\n';
  }

  std::string text;

private:
  static std::string place(Range range) { return say(" ", range.begin, "-", range.end, " "); }
  void add(const ir::ValueFacts &facts) {
    text += say(facts.type, facts.constant, facts.root, static_cast<int>(facts.isSymbol),
                static_cast<int>(facts.isDimension));
  }
};

} // namespace

std::string differenceBetween(const Snapshot &actual, const Snapshot &expected) {
  std::string a = Dump(actual).text;
  std::string b = Dump(expected).text;
  if (a == b)
    return {};
  size_t at = std::ranges::mismatch(a, b).in1 - a.begin();
  size_t start = at < 100 ? 0 : at - 100;
  return a.substr(start, 300) + "\n--- expected ---\n" + b.substr(start, 300);
}

} // namespace alsp::test
