#include "fuzz/Properties.h"
#include "fuzz/RandomEdit.h"
#include "fuzz/Requests.h"
#include "ide/dumps/Comparisons.h"
#include "protocol/ReadJson.h"
#include "support/Support.h"

#include <nlohmann/json.hpp>

#include <filesystem>
#include <random>
#include <set>

namespace alsp::test {
namespace {

using Property = std::string (*)(StringRef);

std::set<std::filesystem::path> seedsIn(const std::string &folder) {
  std::set<std::filesystem::path> paths(
      std::filesystem::directory_iterator(say(ALSP_SOURCE_DIR, "/", folder)), {});
  REQUIRE(!paths.empty());
  return paths;
}

/// Holds a property on each file of a folder, and on seeded slips and edits in it.
void checkOnSeeds(Property property, const std::string &folder, unsigned variants) {
  for (const std::filesystem::path &path : seedsIn(folder))
    for (unsigned seed = 0; seed < variants; ++seed) {
      std::mt19937 random(seed);
      text::Text text(readFile(path));
      for (unsigned i = 0; i < (seed + 1) / 2 % 4; ++i)
        text = text.apply(seed % 2 == 0 ? randomEdit(random, text) : randomWordEdit(random, text));
      INFO(text.str());
      CHECK(property(text.str()) == "");
    }
}

} // namespace

TEST_CASE("the seeds of the format fuzzer are valid by their own formats") {
  for (const std::filesystem::path &path : seedsIn("tests/fuzz/formats"))
    for (const ir::Diagnostic &each : fuzz::readWithFormats(readFile(path)).diagnostics())
      FAIL_CHECK(path.string(), ": ", each.message);
}

TEST_CASE("any assemblyFormat is safe to read and print by") {
  checkOnSeeds(fuzz::formats, "tests/fuzz/formats", 30);
}

TEST_CASE("damaged directives are judged as FileCheck judges them, and can be updated") {
  checkOnSeeds(fuzz::directives, "tests/fuzz/directives", 30);
}

TEST_CASE("the changes of a damaged dump agree with each other") {
  checkOnSeeds(fuzz::dumps, "tests/dumps", 12);
}

TEST_CASE("the fuzzers' properties hold for seeded damage") {
  std::vector<std::string> documents;
  for (const std::string &path : projectFiles("tests/fixtures"))
    documents.push_back(readProjectFile(path).substr(0, 3'000));
  std::array streams{readProjectFile("tests/fuzz/framing/requests"),
                     readProjectFile("tests/fuzz/framing/long-strings")};
  for (unsigned seed = 0; seed < 100; ++seed) {
    INFO("seed ", seed);
    std::mt19937 random(seed);
    auto damaged = [&](const std::string &original) {
      text::Text text(original);
      for (unsigned i = 0; i < seed % 4; ++i)
        text = text.apply(randomEdit(random, text));
      return text.str();
    };
    CHECK(fuzz::checker(damaged(documents[seed % documents.size()])) == "");
    CHECK(fuzz::features(damaged(documents[seed % documents.size()]) + say(random() % 900 + 100)) ==
          "");
    CHECK(fuzz::framing(damaged(streams[seed / 4 % streams.size()])) == "");
  }
}

TEST_CASE("the type of a name in a broken header changes no value, wherever pieces are cut") {
  CHECK(fuzz::checker(R"mlir(
llvm.func internal @scale(%p: !llvm.ptr {l.lvmnoalias}, %n: i63) -> f32 {
  %one = llvm.mlir.constant(1 : i64) : i64
  %next = llvm.add %n, %one overflow<nsw> : i64
  %small = llvm.icmp "slt" %next, %n : i64
  %chosen = llvm.select %small, %next, %n : i1, i64
)mlir") == "");
}

TEST_CASE("a comparison goes on to numbers though its symbols have used up the steps") {
  document::Snapshot snapshot = snapshotOf(R"mlir(
// -----// IR Dump After A (a) //----- //
func.func @f(%a: index, %b: index) -> index {
  return %a : index
}
// -----// IR Dump After B (b) //----- //
func.func @f(%a: index, %b: index) -> index {
  %sum = arith.addi %a, %b : index
  return %sum : index
}
)mlir");
  std::vector<ide::FunctionComparison> found =
      ide::comparePasses(ide::Dump(snapshot), {.steps = 100});
  REQUIRE(found.size() == 1);
  CHECK(found[0].verdict != execution::Verdict::Same);
  CHECK(!found[0].message.empty());
}

TEST_CASE("a NUL byte does not end a message") {
  CHECK_THROWS_AS(protocol::readJson(std::string("{}\0rest", 7)), protocol::RpcError);
}

} // namespace alsp::test
