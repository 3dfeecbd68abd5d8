// Opens what mlir-opt really writes with `2>&1`, under each of its printing flags.

#include "fuzz/Comparison.h"
#include "fuzz/RandomEdit.h"
#include "ide/format/Formatter.h"
#include "ide/navigation/Links.h"
#include "ide/navigation/Outline.h"
#include "support/Support.h"

#include <random>

namespace alsp::test {
namespace {

std::string shiftingKernels(size_t count) {
  std::string text = "#next = affine_map<(d0) -> (d0 + 1)>\n";
  for (size_t i = 0; i < count; ++i)
    text += say("func.func @shift", i, R"((%A: memref<8xf32>) {
  affine.for %i = 0 to 7 {
    %j = affine.apply #next(%i)
    %v = affine.load %A[%j] : memref<8xf32>
    affine.store %v, %A[%i] : memref<8xf32>
  }
  return
}
)");
  return text;
}

/// Bufferization fails on this, and quotes an operation of several lines.
constexpr const char *kUnbufferizable = R"(func.func @f(%t: tensor<4xf32>) -> tensor<4xf32> {
%r = "acme.op"(%t) ({
  "acme.end"() : () -> ()
}) : (tensor<4xf32>) -> tensor<4xf32>
return %r : tensor<4xf32>
}
)";

std::string captured(const std::string &input, const std::string &flags) {
  Sandbox box;
  box.write("my kernel.mlir", input);
  return box
      .run(say(
          "LLVM_DISABLE_SYMBOLIZATION=1 mlir-opt-22 'my kernel.mlir' --allow-unregistered-dialect ",
          flags, " 2>&1"))
      .output;
}

const std::vector<std::string> &capturedLogs() {
  static const std::vector<std::string> logs = [] {
    std::vector<std::string> all;
    for (const char *flags :
         {"", "--mlir-print-ir-before-all", "--mlir-print-ir-module-scope --mlir-disable-threading",
          "--cse --mlir-print-debuginfo", "--cse --mlir-print-op-generic",
          "--cse --mlir-print-local-scope",
          "--cse --mlir-timing --mlir-pass-statistics --dump-pass-pipeline",
          "--mlir-timing --mlir-timing-display=list",
          "--mlir-pass-statistics --mlir-pass-statistics-display=list",
          "--cse --mlir-timing --mlir-output-format=json", "--print-op-stats",
          "--test-memref-dependence-check", "--test-memref-dependence-check --color --mlir-timing",
          "--test-pass-crash",
          "--test-pass-failure --mlir-pass-pipeline-crash-reproducer=crash.mlir"})
      all.push_back(
          captured(shiftingKernels(2),
                   say("--affine-loop-tile=tile-size=2 --mlir-print-ir-after-all ", flags)));
    for (const char *flags :
         {"", "--mlir-print-ir-after-failure", "--mlir-print-ir-after-all --color",
          "--mlir-print-ir-before-all --mlir-print-stacktrace-on-diagnostic"})
      all.push_back(captured(kUnbufferizable, say("--cse --one-shot-bufferize ", flags)));
    all.push_back(
        captured(say(shiftingKernels(1),
                     "// -----\nfunc.func @broken(\n// -----\nfunc.func @f() {\n}\n// -----\n",
                     shiftingKernels(1)),
                 "--split-input-file --cse --mlir-print-ir-after-all"));
    return all;
  }();
  return logs;
}

} // namespace

TEST_CASE("a captured log has no error, and all of its IR is checked") {
  for (const std::string &log : capturedLogs()) {
    INFO(log);
    REQUIRE(!log.empty());
    CHECK(summary(log) == "");
    // A message that quotes the store has it in another place, or with other names.
    std::string mistyped = log;
    size_t count = 0;
    for (size_t at = 0; (at = mistyped.find("  affine.store %1", at)) != std::string::npos;
         ++at, ++count)
      mistyped[at + 9] = 'X';
    CHECK(StringRef(summary(mistyped)).count("error unknown-operation") == count);
    CHECK(ide::format(snapshotOf(log), {0, static_cast<Offset>(log.size())}).empty());
  }
}

TEST_CASE("the final output is a section of its own") {
  std::string log =
      captured(shiftingKernels(1), "--cse --mlir-print-ir-after-all --mlir-print-debuginfo");
  std::vector<ide::OutlineItem> sections = ide::outline(snapshotOf(log), ide::OutlineDepth::Loops);
  REQUIRE(sections.size() == 2);
  CHECK(sections[0].name == "After CSE (cse)");
  CHECK(sections[1].name == "Output");
}

TEST_CASE("a timing report that cuts the output is no error, wherever it falls") {
  size_t interrupted = 0;
  for (size_t count = 28; count < 40; count += 2) {
    for (const char *flags : {"", "--mlir-print-debuginfo", "--mlir-output-format=json"}) {
      std::string log = captured(shiftingKernels(count),
                                 say("--cse --mlir-print-ir-after-all --mlir-timing ", flags));
      CHECK_MESSAGE(!has(summary(log), "error"), log);
      interrupted += has(summary(log), "information not-analysed") ? 1 : 0;
    }
  }
  CHECK(interrupted > 8);
}

TEST_CASE("each message links to its source, in colour too") {
  for (const char *flags : {"--one-shot-bufferize", "--one-shot-bufferize --color"}) {
    document::Snapshot snapshot = snapshotOf(captured(kUnbufferizable, flags));
    std::vector<ide::FileLink> links = ide::fileLinks(snapshot, {0, snapshot.text().size()});
    REQUIRE(links.size() == 2);
    for (const ide::FileLink &link : links) {
      CHECK(snapshot.text().slice(link.range) == "my kernel.mlir:2:6");
      CHECK(say(link.path, "|", link.line, "|", link.column) == "my kernel.mlir|2|6");
      CHECK(ide::fileLinkAt(snapshot, link.range.begin + 3).has_value());
    }
  }
}

TEST_CASE("an edited log reads as a fresh one") {
  std::vector<std::string> logs = capturedLogs();
  logs.push_back(captured(shiftingKernels(24), "--mlir-timing"));
  const char *more = std::getenv("ALSP_TEST_SEEDS");
  for (unsigned seed = 0, count = more ? std::stoul(more) : 60; seed < count; ++seed) {
    std::mt19937 random(seed);
    text::Text original(logs[seed % logs.size()]);
    document::Snapshot snapshot(original, {.pieceSize = 8U << (random() % 7)});
    for (int step = 0; step < 18; ++step) {
      text::Text next =
          step % 6 == 5 ? original : snapshot.text().apply(randomEdit(random, snapshot.text()));
      snapshot = snapshot.update(next);
      INFO("seed ", seed, ", step ", step);
      REQUIRE(differenceBetween(snapshot, document::Snapshot(next, {.pieceSize = 1U << 20})) == "");
    }
  }
}

} // namespace alsp::test
