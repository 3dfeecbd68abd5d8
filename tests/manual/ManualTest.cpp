// Runs what the manual shows. docs/contributing.md has the rules for an example.
#include "support/Support.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

#include <filesystem>

namespace alsp::test {
namespace {

namespace fs = std::filesystem;
using Lines = SmallVector<StringRef>;

struct Block {
  size_t line = 0;
  /// What follows the opening fence.
  StringRef info;
  Lines lines;
};

struct Page {
  Lines prose;
  std::vector<Block> blocks;
};

Page parsePage(StringRef text) {
  Page page;
  size_t number = 0;
  std::optional<size_t> fenceIndent;
  for (StringRef line : llvm::split(text, '\n')) {
    ++number;
    StringRef rest = line.ltrim(' ');
    if (!rest.consume_front("```")) {
      if (fenceIndent)
        page.blocks.back().lines.push_back(line.substr(*fenceIndent));
      else
        page.prose.push_back(line);
    } else if (fenceIndent) {
      fenceIndent.reset();
    } else {
      fenceIndent = line.find('`');
      page.blocks.push_back({number, rest});
    }
  }
  return page;
}

std::string textOf(ArrayRef<StringRef> lines) { return llvm::join(lines, "\n") + "\n"; }

/// A line of `...` stands for any lines.
bool matches(ArrayRef<StringRef> shown, ArrayRef<StringRef> actual) {
  for (; !shown.empty() && shown[0].trim() != "..."; shown = shown.drop_front()) {
    if (actual.empty() || shown[0].rtrim() != actual[0].rtrim())
      return false;
    actual = actual.drop_front();
  }
  if (shown.empty())
    return llvm::all_of(actual, [](StringRef line) { return line.empty(); });
  return llvm::any_of(llvm::seq(actual.size() + 1), [&](size_t skipped) {
    return matches(shown.drop_front(), actual.drop_front(skipped));
  });
}

struct Step {
  size_t line = 0;
  std::string command;
  Lines shown;
  std::string input;
};

Step mustSucceed(size_t line, StringRef command, std::string input = {}) {
  return {line, say(command, "; echo \"status $?\""), {"...", "status 0"}, std::move(input)};
}

void addTranscript(const Block &block, std::vector<Step> &steps) {
  for (size_t at = 0; at < block.lines.size();) {
    Step step{block.line + at + 1};
    StringRef line = block.lines[at++];
    step.command = line.consume_front("$ ") ? line.str() : "echo 'a command must start with $'";
    bool readsDocument = line.contains("<<'EOF'");
    while (at < block.lines.size() && (readsDocument ? line != "EOF" : line.ends_with("\\")))
      step.command += say("\n", line = block.lines[at++]);
    while (at < block.lines.size() && !block.lines[at].starts_with("$ "))
      step.shown.push_back(block.lines[at++]);
    steps.push_back(std::move(step));
  }
}

std::vector<Step> stepsOf(const Page &page, bool showsMistakes) {
  std::vector<Step> steps;
  for (const Block &block : page.blocks) {
    StringRef title = block.info.split("title=\"").second.split('"').first;
    if (!title.empty())
      steps.push_back({block.line,
                       say("mkdir -p \"$(dirname '", title, "')\"; cat >'", title, "'"),
                       {},
                       textOf(block.lines)});
    else if (block.info == "console")
      addTranscript(block, steps);
    else if (block.info == "mlir" && !showsMistakes)
      steps.push_back(
          mustSucceed(block.line, "affine-lsp check --verify-diagnostics -", textOf(block.lines)));
    else if (block.info == "sh")
      for (StringRef line : block.lines)
        if (line.consume_front("./dev run ") && !line.starts_with("serve"))
          steps.push_back(mustSucceed(block.line, say("{ affine-lsp ", line, "\n}")));
  }
  return steps;
}

/// Describes each example that does not do what the page shows. A page is one shell.
std::vector<std::string> brokenExamples(StringRef text, bool showsMistakes = false) {
  Page page = parsePage(text);
  std::vector<Step> steps = stepsOf(page, showsMistakes);
  Sandbox box;
  for (const std::string &example : projectFiles("docs/examples"))
    box.write("work/" + example, readProjectFile(example));
  std::string script = "steps=$PWD; cd work; status=0\n";
  for (auto [index, step] : llvm::enumerate(steps)) {
    box.write(say(index, ".in"), step.input);
    script += say("(exit $status); { ", step.command, "\n} <\"$steps/", index, ".in\" >\"$steps/",
                  index, ".out\" 2>&1; status=$?\n");
  }
  box.write("page.sh", script + "exit 0\n");
  if (Finished run = box.run("bash page.sh"); run.status != 0)
    return {"the shell failed: " + run.errors};

  std::vector<std::string> broken;
  for (auto [index, step] : llvm::enumerate(steps)) {
    std::string output = box.read(say(index, ".out"));
    if (!matches(step.shown, llvm::to_vector(llvm::split(output, '\n'))))
      broken.push_back(say("line ", step.line, ": ", step.command, "\nprints:\n", output));
  }
  for (const Block &block : page.blocks)
    if (block.info.split(' ').first == "json" && !block.info.contains("fragment"))
      if (llvm::Error error = llvm::json::parse(textOf(block.lines)).takeError())
        broken.push_back(say("line ", block.line, ": ", llvm::toString(std::move(error))));
  return broken;
}

/// As GitHub makes them from headings.
bool hasAnchor(StringRef text, StringRef wanted) {
  return llvm::any_of(parsePage(text).prose, [&](StringRef line) {
    std::string anchor;
    for (char c : line.ltrim('#').trim())
      if (llvm::isAlnum(c) || StringRef(" -_").contains(c))
        anchor += c == ' ' ? '-' : llvm::toLower(c);
    return line.starts_with("#") && anchor == wanted;
  });
}

std::vector<std::string> brokenLinks(const std::string &path, StringRef text) {
  std::vector<std::string> broken;
  for (StringRef line : parsePage(text).prose) {
    std::string outsideCode;
    for (; !line.empty(); line = line.split('`').second.split('`').second)
      outsideCode += line.split('`').first;
    for (StringRef rest : llvm::drop_begin(llvm::split(outsideCode, "]("))) {
      StringRef link = rest.split(')').first;
      if (link.contains("://"))
        continue;
      auto [file, anchor] = link.split('#');
      fs::path target = file.empty() ? fs::path(path) : fs::path(path).parent_path() / file.str();
      if (!fs::exists(ALSP_SOURCE_DIR / target) ||
          (!anchor.empty() && !hasAnchor(readProjectFile(target), anchor)))
        broken.push_back(link.str());
    }
  }
  return broken;
}

std::vector<std::string> allPages() {
  std::vector<std::string> pages{"README.md"};
  for (const fs::directory_entry &entry : fs::directory_iterator(ALSP_SOURCE_DIR "/docs"))
    if (entry.path().extension() == ".md")
      pages.push_back("docs/" + entry.path().filename().string());
  return pages;
}

} // namespace

TEST_CASE("the manual's examples do what it shows") {
  for (const std::string &path : allPages())
    for (const std::string &broken :
         brokenExamples(readProjectFile(path), path == "docs/diagnostics.md"))
      FAIL_CHECK(path, ": ", broken);
}

TEST_CASE("the manual's links lead somewhere") {
  for (const std::string &path : allPages())
    for (const std::string &broken : brokenLinks(path, readProjectFile(path)))
      FAIL_CHECK(path, ": ", broken);
}

TEST_CASE("a wrong example or link would be noticed") {
  CHECK(brokenExamples("```text title=\"a/b\"\n1\n2\n3\n```\n"
                       "```console\n$ cat a/b; false\n...\n3\n$ echo $?\n1\n```\n")
            .empty());
  for (const char *page : {"```console\n$ echo 1\n2\n```", "```console\n$ seq 2\n1\n```",
                           "```console\n$ seq 3\n...\n2\n```", "```mlir\nreturn %x : i1\n```",
                           "```json\n{,}\n```", "```sh\n./dev run check nothing # why\n```"})
    CHECK_MESSAGE(brokenExamples(page).size() == 1, std::string(page));
  CHECK(brokenLinks("README.md", "[a](LICENSE) [b](nothing) [c](#nothing) `[d](e)`").size() == 2);
}

} // namespace alsp::test
