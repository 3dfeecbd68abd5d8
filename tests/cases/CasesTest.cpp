// Runs the file tests in the folders beside this file, and checks those of their claims that need
// none of MLIR's tools. `reference/ClaimsTest.cpp` checks the others.

#include "support/CaseRun.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

#include <nlohmann/json.hpp>

#include <fstream>
#include <regex>
#include <set>

namespace alsp::test {
namespace {

void checkOutput(const CaseFile &file) {
  std::string wanted = file.withOutput(runSteps(file).output);
  if (caseOptions().updates) {
    if (wanted != file.contents)
      CHECK((std::ofstream(file.path, std::ios::binary) << wanted << std::flush).good());
    return;
  }
  auto difference = [&] {
    Sandbox box;
    box.write("expected", file.contents);
    return box.run("diff -u expected -", wanted).output;
  };
  bool isAsExpected = wanted == file.contents;
  CHECK_MESSAGE(isAsExpected, difference());
}

/// The errors, and the warnings of a proved fault, must be on exactly the lines that are marked.
void checkMarkedLines(const CaseFile &file) {
  const llvm::Regex mark("expected-([a-z]+)@\\+1");
  std::set<std::string> marked;
  size_t number = 0;
  for (StringRef line : llvm::split(file.input, '\n'))
    if (SmallVector<StringRef> parts; ++number, mark.match(line, &parts))
      marked.insert(say(parts[1], " on line ", number + 1));
  std::set<std::string> found;
  auto report =
      nlohmann::json::parse(runOn(file, "check --format json", file.withoutComments()).output);
  for (const nlohmann::json &each : report.at("diagnostics"))
    if (each["severity"] == "error" || each["code"] == "out-of-bounds" ||
        each["code"] == "data-race")
      found.insert(say(each.value("severity", ""), " on line ", each.value("line", 0)));
  CHECK(llvm::join(found, ", ") == llvm::join(marked, ", "));
}

/// In `pattern`, a dot also matches a line break.
bool matches(const std::string &pattern, const std::string &text) {
  static const std::regex bareDot(R"((^|[^\\])\.)");
  return std::regex_search(text, std::regex(std::regex_replace(pattern, bareDot, "$1[^]")));
}

void checkPrograms(const CaseFile &file) {
  auto printed = [&](const std::string &text) { return runOn(file, "opt", text).output; };
  for (const std::string &program : claimedPrograms(file)) {
    INFO(program);
    if (file.claims("Refused"))
      CHECK(printed(program) == printed(printed(file.withoutComments())));
    if (file.claims("Changed"))
      CHECK(printed(program) != printed(printed(file.withoutComments())));
    if (file.claims("Contains"))
      CHECK(matches(file.claim("Contains"), program));
    if (file.claims("Lacks"))
      CHECK(!matches(file.claim("Lacks"), program));
  }
}

} // namespace

TEST_CASE("each file test gives its expected output") {
  forEachCase([](const CaseFile &file) {
    checkOutput(file);
    if (file.steps.empty())
      checkMarkedLines(file);
    if (file.claims("Lowering"))
      CHECK(runOn(file, "lower", file.withoutComments()).status == 1);
    if (llvm::any_of(std::array{"Refused", "Changed", "Contains", "Lacks"},
                     [&](StringRef key) { return file.claims(key); }))
      checkPrograms(file);
  });
}

} // namespace alsp::test
