// Every fix and action that is offered on random programs gives a valid program with the same
// comments. One that changes a map also keeps its values.

#include "affine/Fold.h"
#include "dialects/affine/MapUse.h"
#include "document/Walk.h"
#include "ide/actions/KeepComments.h"
#include "support/RandomMaps.h"
#include "support/Support.h"

#include <map>

namespace alsp::test {
namespace {

/// Evaluates each map of a program once, and writes down what its operation makes of the results.
class MapValues final : public document::Visitor {
public:
  explicit MapValues(const std::string &text) {
    snapshotOf(text).walk({0, Offset(text.size())}, *this);
  }

  void enter(const document::Visit &visit) override {
    const ir::Operation &op = *visit.op;
    if (op.is("arith.constant")) {
      values[op.results[0].name.str()] = op.attribute("value").integer();
    } else if (op.is("affine.apply") || op.is("affine.min")) {
      int64_t least = *llvm::min_element(resultsOf({op.attribute("map").map(), op.operands}));
      trace += say(values[op.results[0].name.str()] = least, " ");
    } else if (op.is("affine.store")) {
      for (int64_t subscript : resultsOf(dialects::accessesOf(op)[0].subscripts))
        trace += say(subscript, " ");
    } else if (op.is("affine.if")) {
      affine::IntegerSet set = op.attribute("condition").set();
      bool holds = true;
      for (auto [value, isEquality] :
           llvm::zip(resultsOf({set.constraints, op.operands}), set.isEquality))
        holds &= isEquality ? value == 0 : value >= 0;
      trace += holds ? "then " : "else ";
    } else if (std::optional<dialects::Loop> loop = dialects::asLoop(op)) {
      trace += say(*llvm::max_element(resultsOf(loop->lower)), " to ",
                   *llvm::min_element(resultsOf(loop->upper)), " ");
    }
  }

  std::string trace;

private:
  SmallVector<int64_t> resultsOf(const dialects::MapUse &use) {
    SmallVector<std::optional<int64_t>> operands;
    for (const ir::Operand &operand : use.operands)
      operands.emplace_back(values.at(operand.spelling()));
    return foldWholly(use.map, operands).value();
  }

  std::map<std::string, int64_t> values{
      {"%i", 11}, {"%n", -13}, {"%p", 2}, {"%p#1", 3}, {"%q#1", 5}};
};

std::vector<std::string> notesIn(StringRef text) {
  std::vector<std::string> notes;
  for (size_t at = text.find("// note"); at != StringRef::npos; at = text.find("// note", at + 1))
    notes.push_back(text.slice(at, text.find('\n', at)).str());
  llvm::sort(notes);
  return notes;
}

/// Replaces the text between `«` and `»`.
std::string withCommentsKept(StringRef marked, const std::string &replacement) {
  std::string source;
  std::vector<text::Edit> edits;
  while (marked.contains("«")) {
    auto [before, rest] = marked.split("«");
    auto [replaced, after] = rest.split("»");
    source += before;
    edits.push_back({Range{0, Offset(replaced.size())}.shifted(source.size()), replacement});
    source += replaced;
    marked = after;
  }
  text::Text text(source + marked.str());
  return text.apply(ide::keepComments(text, edits)).str();
}

} // namespace

TEST_CASE("every offered action keeps a program valid, its comments, and the values of its maps") {
  std::map<std::string, int> mapActions{{"Simplify", 0}, {"Compose", 0}, {"Fold", 0},
                                        {"Drop", 0},     {"Inline", 0},  {"Extract", 0}};
  const char *more = std::getenv("ALSP_TEST_SEEDS");
  for (unsigned seed = 0, count = more ? std::stoul(more) : 8; seed < count; ++seed) {
    std::mt19937 random(seed);
    std::string source = randomMapProgram(random);
    INFO("seed ", seed, "\n", source);
    REQUIRE(!has(summary(source), "error"));
    std::vector<std::string> notes = notesIn(source);
    std::string values = MapValues(source).trace;
    for (const auto &[title, text] : resultsOfAllActions(snapshotOf(source))) {
      INFO(title, "\n", text);
      REQUIRE(!has(summary(text), "error"));
      REQUIRE(std::ranges::includes(notesIn(text), notes));
      auto kind = mapActions.find(StringRef(title).split(' ').first.str());
      if (kind == mapActions.end())
        continue;
      ++kind->second;
      REQUIRE(notesIn(text).size() == notes.size());
      REQUIRE(MapValues(text).trace == values);
    }
  }
  for (const auto &[kind, count] : mapActions)
    CHECK_MESSAGE(count > 0, kind);
}

TEST_CASE("a comment within replaced code moves above its line") {
  CHECK(withCommentsKept("  a «b // one\n c // two\n d» e // three\n", "x") ==
        "  // one\n  // two\n  a x e // three\n");
  CHECK(withCommentsKept("a\r\n«\tb // one\r\n\tc\r\n»d", "") == "a\r\n\t// one\r\nd");
  CHECK(withCommentsKept("\xEF\xBB\xBF"
                         "a «b // one\nc»",
                         "x") == "\xEF\xBB\xBF// one\na x");
  // The second edit starts on a line whose start the first one replaces.
  CHECK(withCommentsKept("a «b // one\nc» «d // two\ne»", "x") == "// one\n// two\na x x");
  CHECK(withCommentsKept("«a // same\nb // same\nc»", "x // same\ny") == "// same\nx // same\ny");
}

TEST_CASE("a string holds no comment, and an edit may be meant for a comment") {
  CHECK(withCommentsKept(R"(«a "\"//b" c»)", "x") == "x");
  CHECK(withCommentsKept(R"("a «http://b»")", "x") == R"("a x")");
  CHECK(withCommentsKept("a «// old»\n", "// new") == "a // new\n");
}

} // namespace alsp::test
