#include "support/RandomMaps.h"

#include "diagnostics/Lints.h"
#include "ide/actions/Actions.h"
#include "ide/query/Tokens.h"

#include "llvm/ADT/StringSet.h"

namespace alsp::test {
namespace {

using ir::say;

class MapProgramWriter {
public:
  explicit MapProgramWriter(std::mt19937 &random) : random(random) {}

  std::string write() {
    line("#shared = ", map(1 + (random() % 2), "d0", "d1", "s0"));
    line("#layout = affine_map<(d0) -> ((d0 floordiv 4) * 4 + d0 mod 4 + 1)>");
    line("func.func @f(%A: memref<?x?xf32>, %L: memref<8xf32, #layout>, %n: index, %x: f32) {");
    line("%c = arith.constant ", pick({"3", "-2", "0", "7"}), " : index");
    line("%q:2 = affine.delinearize_index %n into (4, 4) : index, index");
    line("affine.for %i = 0 to 16 {");
    line("%p:2 = affine.delinearize_index %i into (4, 4) : index, index");
    for (std::string name : {"%t0", "%t1", "%t2"}) {
      line(name, " = affine.apply ", map(1, "a", "b", "s"), operands());
      dims.push_back(name);
    }
    line("affine.store %x, %A[", subscript(), ", %t2] : memref<?x?xf32>");
    line("affine.store %x, %A[%t0 + 0, %t1] : memref<?x?xf32>");
    line("affine.store %x, %L[0] : memref<8xf32, affine_map<(k) -> ((k floordiv 4) * 4 + k mod 4 + "
         "1)>>");
    line("%least = affine.min ", map(3, "d0", "d1", "s0"), operands());
    line("affine.for %j = 0 to min #shared", operands(), " {\n}");
    line("affine.parallel (%j) = (%t0 + 0) to (min(", subscript(), ", 8, 9, 8)) {\n}");
    line("affine.if affine_set<(a, b)[s] : (", expr(2, "a", "b", "s"), " >= 0, a * 2 - 4 >= 0)>",
         operands(), " {\n}");
    line("}\nreturn\n}");
    return text;
  }

private:
  std::string pick(ArrayRef<std::string> choices) { return choices[random() % choices.size()]; }

  std::string expr(int depth, const std::string &a, const std::string &b, const std::string &s) {
    if (depth == 0)
      return pick({a, a, b, b, s, "1"});
    std::string lhs = expr(depth - 1, a, b, s);
    if (random() % 2 == 0)
      return say(lhs, pick({" + ", " + ", " - "}), expr(depth - 1, a, b, s));
    return say("(", lhs, ")",
               pick({" * 4", " * -1", " * " + s, " floordiv 2", " ceildiv 3", " mod 4", " + 0"}));
  }

  std::string map(size_t count, const std::string &a, const std::string &b, const std::string &s) {
    std::string results = expr(2, a, b, s);
    for (size_t i = 1; i < count; ++i)
      results += ", " + expr(random() % 2, a, b, s);
    return say("affine_map<(", a, ", ", b, ")[", s, "] -> (", results, ")>");
  }

  std::string operands() {
    std::string first = pick(dims);
    std::string second = pick(dims);
    return say("(", first, ", ", second, ")[", pick({"%n", "%n", "%c", "%q#1"}), "]");
  }

  std::string subscript() {
    std::string first = pick({"%t0", "%t1"});
    return expr(2, first, pick({"%n", "%i"}), "symbol(%c)");
  }

  /// Some of the blanks become comments.
  template <typename... Parts>
  void line(const Parts &...parts) {
    for (char c : say(parts..., "\n"))
      text += (c == ' ' || c == '\n') && random() % 24 == 0 ? say(" // note ", ++notes, ".\n  ")
                                                            : std::string(1, c);
  }

  std::mt19937 &random;
  std::vector<std::string> dims{"%i", "%n", "%c", "%p#0", "%p#1"};
  std::string text;
  int notes = 0;
};

} // namespace

std::string randomMapProgram(std::mt19937 &random) { return MapProgramWriter(random).write(); }

std::vector<ActionResult> resultsOfAllActions(const document::Snapshot &snapshot) {
  const text::Text &text = snapshot.text();
  std::vector<ActionResult> results;
  llvm::StringSet<> seen;
  auto add = [&](const std::string &title, ArrayRef<text::Edit> edits) {
    if (std::string after = text.apply(edits).str(); seen.insert(after).second)
      results.push_back({title, std::move(after)});
  };
  std::vector<diagnostics::Problem> problems =
      diagnostics::review(snapshot, {}, diagnostics::Linter().lint(snapshot).diagnostics);
  for (const ide::QuickFix &each : ide::quickFixes(snapshot, problems, {0, text.size()}))
    add(each.fix.title, each.fix.edits);
  for (const syntax::Token &token : ide::tokensIn(text, {0, text.size()}))
    if (token.text.starts_with("affine") || token.is(syntax::TokenKind::Hash))
      ide::forEachRefactoring(snapshot, token.offset, [&](const ide::Refactoring &each) {
        if (!each.build || each.cost != ide::Refactoring::Cost::Low)
          return;
        if (transforms::Rewrite rewrite = each.build(); rewrite.refusal.empty())
          add(each.title, rewrite.edits);
      });
  return results;
}

} // namespace alsp::test
