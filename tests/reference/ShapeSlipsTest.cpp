// The verifiers of linalg, tensor and vector against mlir-opt's, on operations whose types and
// numbers have been changed.

#include "support/Support.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

#include <random>

namespace alsp::test {
namespace {

/// Each statement of a fixture, in a function that has just the arguments that it uses.
std::vector<std::string> loneStatementsOf(StringRef section) {
  SmallVector<StringRef> arguments;
  std::vector<std::string> statements;
  for (StringRef line : llvm::split(section, '\n')) {
    if (line.starts_with("    ") && statements.empty())
      arguments.push_back(line.trim(" ,){"));
    else if (line.starts_with("    "))
      statements.back() += say(line, "\n");
    else if (line.starts_with("  ") && line != "  return")
      statements.push_back(say(line, "\n"));
  }
  for (std::string &statement : statements) {
    SmallVector<StringRef> used;
    llvm::copy_if(arguments, std::back_inserter(used), [&](StringRef argument) {
      return llvm::Regex(say(argument.split(':').first, "[^a-z_]")).match(statement);
    });
    statement = say("func.func @f(", llvm::join(used, ", "), ") {\n", statement, "  return\n}\n");
  }
  return statements;
}

std::vector<StringRef> matchesIn(StringRef text, StringRef pattern) {
  std::vector<StringRef> all;
  llvm::Regex regex(pattern);
  for (SmallVector<StringRef> found; regex.match(text, &found);) {
    all.push_back(found[1]);
    text = text.drop_front(found[1].end() - text.begin());
  }
  return all;
}

/// Changes a number, or a type wherever it is written, so that uses still agree with definitions.
std::string withSlip(StringRef text, std::mt19937 &random) {
  auto oneOf = [&](ArrayRef<StringRef> all) { return all[random() % all.size()]; };
  auto replaced = [](StringRef whole, StringRef part, StringRef by) {
    return say(whole.take_front(part.begin() - whole.begin()), by,
               whole.drop_front(part.end() - whole.begin()));
  };
  std::vector<StringRef> numbers = matchesIn(text, "[[( ]([0-9])[]), ]");
  std::vector<StringRef> types = matchesIn(text, "((vector|tensor|memref)<[^<>]*>)");
  if (types.empty() || (!numbers.empty() && random() % 3 == 0))
    return numbers.empty() ? text.str()
                           : replaced(text, oneOf(numbers), oneOf({"1", "2", "3", "7"}));
  StringRef type = oneOf(types);
  std::vector<StringRef> sizes = matchesIn(type, "([0-9?]+x)");
  std::string changed =
      sizes.empty() || random() % 4 == 0
          ? replaced(type, matchesIn(type, "([fi][0-9]+|index)>")[0], oneOf({"f64", "i32"}))
          : replaced(type, oneOf(sizes), oneOf({"", "1x", "2x", "4x", "9x", "?x", "1x4x"}));
  return llvm::join(llvm::split(text, type), changed);
}

} // namespace

TEST_CASE("we object to a slip in linalg, tensor or vector just where mlir-opt does") {
  constexpr unsigned kSlipsEach = 8;
  std::vector<std::string> originals;
  for (StringRef name : {"linalg-form", "tensor-operation", "vector-operation"})
    for (const std::string &section :
         sectionsOf(readProjectFile(say("tests/fixtures/every-", name, ".mlir"))))
      llvm::append_range(originals, loneStatementsOf(section));

  std::mt19937 random(1);
  std::array<size_t, 2> verdicts{};
  for (const std::string &original : originals) {
    std::vector<std::string> programs(kSlipsEach);
    for (std::string &program : programs)
      program = withSlip(original, random);
    Finished run =
        Sandbox().run("mlir-opt-22 --split-input-file", llvm::join(programs, "// -----\n"));
    // A few slips crash mlir-opt, which then has no verdict.
    if (run.status != 0 && run.status != 1)
      continue;
    SmallVector<StringRef> printed(llvm::split(run.output, "// -----\n"));
    REQUIRE(printed.size() == programs.size());
    for (auto [program, theirs] : llvm::zip(programs, printed)) {
      std::string ours = summary(program);
      CHECK_MESSAGE(ours.empty() != theirs.trim().empty(), say(program, ours));
      ++verdicts[ours.empty() ? 0 : 1];
    }
  }
  CHECK(std::min(verdicts[0], verdicts[1]) > originals.size() / 2);
}

} // namespace alsp::test
