#include "bench/Bench.h"
#include "client/Editor.h"
#include "ir/Wording.h"

#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Program.h"

#include <nlohmann/json.hpp>

#include <fstream>

namespace alsp::test::bench {
namespace {

using ir::say;
using Command = std::vector<std::string>;

/// The peer takes many minutes and gigabytes beyond this.
constexpr size_t kMostPeerLines = 100'000;

struct Tool {
  Command server;
  Command checker;
  /// At how many places it is edited.
  size_t places = 0;
};

const Tool kOurs{{ALSP_BINARY}, {ALSP_BINARY, "check", "--no-lints"}, 20};
// With no symbol left to print, mlir-opt does little but parse and verify.
const Tool kPeer{{"mlir-lsp-server-22"},
                 {"mlir-opt-22", "--symbol-privatize", "--symbol-dce", "-o", "/dev/null"},
                 3};

/// What is typed into a nest, and where.
struct Keystroke {
  const char *name;
  StringRef before;
  std::string text;
  bool isMistake;
};

const std::array<Keystroke, 3> kKeystrokes{{
    {"Keystroke", "%t, 0)", "1, ", true},
    {"New value", "%sharp =", "%unit = arith.constant 1.0 : f32 ", false},
    {"Open brace", "%sharp =", "affine.for %again = 0 to 2 { ", true},
}};

/// Samples by the name of their figure, in the order of the table.
using Figures = std::vector<std::pair<std::string, std::vector<double>>>;

void add(Figures &figures, const std::string &name, double value) {
  auto found = llvm::find_if(figures, [&](const auto &each) { return each.first == name; });
  (found == figures.end() ? figures.emplace_back(name, 0) : *found).second.push_back(value);
}

/// The time from sending a message to its first diagnostics.
double timeUpdate(Editor &editor, const std::string &message, bool isMistake) {
  Json diagnostics;
  double time = millisecondsOf([&] {
    editor.write(message);
    diagnostics = editor.diagnostics();
  });
  if (llvm::any_of(diagnostics, [](const Json &each) { return each["severity"] == 1; }) !=
      isMistake)
    throw std::runtime_error(isMistake ? "a mistake was missed" : "a valid text has errors");
  return time;
}

/// Where `word` is next, from a fraction of the way through the nests.
text::Position placeOf(StringRef source, const text::Text &text, StringRef word, double fraction) {
  size_t first = source.find(word);
  size_t from = first + static_cast<size_t>(fraction * (source.rfind(word) - first));
  return text.positionOf(source.find(word, from), text::Encoding::Utf16);
}

void measureServer(const Tool &tool, const std::string &source, Figures &figures) {
  text::Text text(source);
  Process server(tool.server);
  Editor editor(server);
  editor.initialize();
  add(figures, "Opening, ms", timeUpdate(editor, editor.opening(source), false));
  for (size_t i = 0; i < tool.places; ++i) {
    double fraction = (i + 0.5) / tool.places;
    for (const Keystroke &key : kKeystrokes) {
      text::Position place = placeOf(source, text, key.before, fraction);
      std::string name = say(key.name, ", ms");
      add(figures, name, timeUpdate(editor, editor.typing(place, 0, key.text), key.isMistake));
      add(figures, name, timeUpdate(editor, editor.typing(place, key.text.size(), ""), false));
    }
    text::Position use = placeOf(source, text, "near = ", fraction);
    add(figures, "Hover, ms", millisecondsOf([&] {
          if (editor.reply(editor.requestAt("textDocument/hover", use)).at("result").is_null())
            throw std::runtime_error("a value has no hover");
        }));
  }
  add(figures, "Peak memory, MB", server.megabytes("VmHWM"));
}

/// What is asked in a nest, and where.
struct Request {
  const char *name;
  const char *method;
  StringRef before;
  /// The number of lines in its range.
  uint32_t lines = 0;
};

constexpr uint32_t kScreen = 60;
constexpr Request kRequests[] = {
    {"Hover on a bound group", "hover", "min(%t"},
    {"Hover on a loop", "hover", "parallel (%y"},
    {"Hover on an access", "hover", "load %in[%y + %r"},
    {"Definition", "definition", "out[%y"},
    {"References", "references", "centre, %blur"},
    {"Highlights", "documentHighlight", "centre, %blur"},
    {"Rename", "rename", "centre, %blur"},
    {"Completion of a value", "completion", "centre, %blur"},
    {"Completion of an operation", "completion", "arith.subf"},
    {"Signature help", "signatureHelp", "%radius] iter"},
    {"Selection ranges", "selectionRange", "centre, %blur"},
    {"Code actions on a loop", "codeAction", "affine.for %t"},
    {"Code actions on an access", "codeAction", "load %in[%y + %r"},
    {"Inlay hints of a screen", "inlayHint", "affine.for %t", kScreen},
    {"Semantic tokens of a screen", "semanticTokens/range", "affine.for %t", kScreen},
    {"Formatting a screen", "rangeFormatting", "affine.for %t", kScreen},
};

double timeRequest(Editor &editor, const Request &request, text::Position place) {
  Json start{{"line", place.line}, {"character", place.column}};
  Json end{{"line", place.line + request.lines}, {"character", place.column}};
  Json params{{"textDocument", {{"uri", Editor::kUri}}},
              {"position", start},
              {"positions", Json::array({start})},
              {"range", {{"start", start}, {"end", end}}},
              {"newName", "other"}};
  return millisecondsOf([&] {
    Json result =
        editor.reply(editor.request(say("textDocument/", request.method), params)).at("result");
    if (result.is_null() || (result.empty() && StringRef(request.method) != "rangeFormatting"))
      throw std::runtime_error(say(request.name, " has no answer"));
  });
}

double timeChecker(const Tool &tool, const std::string &source) {
  llvm::SmallString<128> path;
  if (llvm::sys::fs::createTemporaryFile("affine-lsp-bench", "mlir", path))
    throw std::runtime_error("cannot make a temporary file");
  llvm::FileRemover remover(path);
  std::ofstream(path.c_str(), std::ios::binary) << source;
  Command command = tool.checker;
  command.emplace_back(path);
  return millisecondsOf([&] {
    if (Process(command).wait() != 0)
      throw std::runtime_error(command[0] + " rejects a valid file");
  });
}

double timeStart(const Tool &tool) {
  std::optional<Process> server;
  return millisecondsOf([&] {
    Editor editor(server.emplace(tool.server));
    editor.initialize();
    timeUpdate(editor, editor.opening("func.func private @f()\n"), false);
  });
}

/// The two take turns, so that a busy moment of the machine is not held against one.
void compare(const std::string &document, const std::string &lines, bool hasPeer, int runs,
             llvm::function_ref<void(const Tool &, Figures &)> measure) {
  Figures ours;
  Figures theirs;
  for (int run = 0; run < runs; ++run) {
    measure(kOurs, ours);
    if (hasPeer)
      measure(kPeer, theirs);
  }
  for (auto [i, entry] : llvm::enumerate(ours)) {
    double own = median(entry.second);
    double other = hasPeer ? median(theirs[i].second) : 0;
    printRow({document, lines, entry.first, figure(own), hasPeer ? figure(other) : "",
              hasPeer ? figure(other / own) : ""});
  }
}

} // namespace

void editing(ArrayRef<size_t> sizes) {
  bool hasPeer = llvm::sys::findProgramByName(kPeer.server[0]) &&
                 llvm::sys::findProgramByName(kPeer.checker[0]);
  if (!hasPeer)
    llvm::errs() << "MLIR 22's tools are not installed, so their columns are skipped.\n";
  printHead({"Document", "Lines", "Figure", "affine-lsp", "MLIR 22", "Times better"});
  compare("one declaration", "1", hasPeer, 15, [](const Tool &tool, Figures &figures) {
    add(figures, "Start-up, ms", timeStart(tool));
  });
  for (Layout layout : {Layout::ManyFunctions, Layout::OneFunction, Layout::Weights}) {
    for (size_t lines : sizes) {
      std::string source = kernels(layout, lines);
      compare(nameOf(layout).str(), std::to_string(StringRef(source).count('\n')),
              hasPeer && lines <= kMostPeerLines, 3, [&](const Tool &tool, Figures &figures) {
                measureServer(tool, source, figures);
                add(figures, "Checking the file, ms", timeChecker(tool, source));
              });
    }
  }
}

void requests(ArrayRef<size_t> sizes) {
  constexpr size_t kPlaces = 15;
  printHead({"Document", "Lines", "Request", "ms", "A keystroke of MLIR 22, ms", "Times less"});
  for (Layout layout : {Layout::ManyFunctions, Layout::OneFunction}) {
    for (size_t lines : sizes) {
      std::string source = kernels(layout, lines);
      text::Text text(source);
      Figures peer;
      if (lines <= kMostPeerLines && llvm::sys::findProgramByName(kPeer.server[0]))
        measureServer(kPeer, source, peer);
      double keystroke = peer.empty() ? 0 : median(peer[1].second);
      Process server(kOurs.server);
      Editor editor(server);
      editor.initialize(
          R"("capabilities": {"textDocument": {"codeAction": {"disabledSupport": true, "resolveSupport": {"properties": ["edit"]}}}})");
      timeUpdate(editor, editor.opening(source), false);
      // This waits for the lints.
      editor.reply(editor.requestAt("textDocument/diagnostic", {}));
      for (const Request &request : kRequests) {
        std::vector<double> times(kPlaces);
        for (size_t i = 0; i < kPlaces; ++i)
          times[i] = timeRequest(editor, request,
                                 placeOf(source, text, request.before, (i + 0.5) / kPlaces));
        printRow({nameOf(layout).str(), std::to_string(lines), request.name, figure(median(times)),
                  peer.empty() ? "" : figure(keystroke),
                  peer.empty() ? "" : figure(keystroke / median(times))});
      }
    }
  }
}

void memory(ArrayRef<size_t> sizes) {
  constexpr size_t kEdits = 100'000;
  printHead(
      {"Resident MB", "Lines", "Opened", "20,000 edits", "40,000", "60,000", "80,000", "100,000"});
  for (Layout layout : {Layout::ManyFunctions, Layout::OneFunction}) {
    for (size_t lines : sizes) {
      std::string source = kernels(layout, lines);
      text::Text text(source);
      Process server(kOurs.server);
      Editor editor(server);
      editor.initialize();
      timeUpdate(editor, editor.opening(source), false);
      std::vector<std::string> row{nameOf(layout).str(), std::to_string(lines),
                                   figure(server.megabytes("VmRSS"))};
      for (size_t done = 2; done <= kEdits; done += 2) {
        // Each has a name and a constant that the document has never had.
        std::string typed = say("%new", done, " = arith.constant ", done, " : index ");
        text::Position place = placeOf(source, text, "%sharp =", (done / 20 % 997) / 997.0);
        timeUpdate(editor, editor.typing(place, 0, typed), false);
        timeUpdate(editor, editor.typing(place, typed.size(), ""), false);
        if (done % (kEdits / 5) == 0)
          row.push_back(figure(server.megabytes("VmRSS")));
      }
      printRow(row);
    }
  }
}

void repetition(ArrayRef<size_t> sizes) {
  printHead({"What is repeated", "Count", "Text, MB", "Opening, ms", "Keystroke, ms", "Peak, MB"});
  for (const Repetition &shape : repetitions()) {
    for (size_t count : sizes) {
      std::string source = shape.make(count) + "func.func private @edited()\n";
      text::Position place{static_cast<uint32_t>(StringRef(source).count('\n') - 1), 10};
      Process server(kOurs.server);
      Editor editor(server);
      editor.initialize();
      auto time = [&](const std::string &message) {
        return millisecondsOf([&] {
          editor.write(message);
          editor.diagnostics();
        });
      };
      double opening = time(editor.opening(source));
      std::vector<double> keystrokes(5);
      for (double &keystroke : keystrokes)
        keystroke = time(editor.typing(place, 0, " "));
      printRow({shape.name, std::to_string(count), figure(source.size() / 1e6), figure(opening),
                figure(median(keystrokes)), figure(server.megabytes("VmHWM"))});
    }
  }
}

} // namespace alsp::test::bench
