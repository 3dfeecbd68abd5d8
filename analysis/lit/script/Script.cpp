#include "lit/script/Script.h"

#include "llvm/ADT/StringExtras.h"

#include <cstring>

namespace alsp::lit {

using ir::say;

namespace {

/// Definitions that use each other can double a command with each line.
constexpr size_t kLongestCommand = size_t{1} << 20;

/// Visits the rest of each line from `word` on, until `use` returns false.
void forEachLineWith(const text::Text &text, StringRef word, llvm::function_ref<bool(Range)> use) {
  for (size_t i = 0; i < text.chunkCount(); ++i) {
    // This search skips to the word's first letter, and capitals are rare in IR.
    std::string_view bytes = text.chunk(i);
    for (size_t at = 0; (at = bytes.find(word, at)) != std::string_view::npos;) {
      Offset begin = text.chunkStart(i) + at;
      Offset end = text.lineRange(text.lineOf(begin)).end;
      if (!use({begin, end}))
        return;
      at = end - text.chunkStart(i);
    }
  }
}

/// Expands `%(line)`, `%(line+N)` and `%(line-N)`.
std::string withLineNumbers(StringRef rest, int64_t line) {
  constexpr StringRef kOpening = "%(line";
  std::string expanded;
  for (size_t at = 0; (at = rest.find(kOpening)) != StringRef::npos;) {
    expanded += rest.take_front(at);
    rest = rest.drop_front(at + kOpening.size());
    StringRef tail = rest.ltrim(' ');
    bool isBefore = tail.consume_front("-");
    uint32_t distance = 0;
    if (isBefore || tail.consume_front("+"))
      (tail = tail.ltrim(' ')).consumeInteger(10, distance);
    if (!tail.consume_front(")")) {
      expanded += kOpening;
      continue;
    }
    expanded += std::to_string(isBefore ? line - distance : line + distance);
    rest = tail;
  }
  return expanded + rest.str();
}

class ScriptReader {
public:
  explicit ScriptReader(const text::Text &text) : text(text) {}

  void read(StringRef keyword, Range range) {
    StringRef rest = text.view(range)->drop_front(keyword.size()).trim();
    if (keyword != openKeyword)
      refuseOpenLine();
    open.lines.push_back(range);
    bool continues = rest.consume_back("\\");
    open.command += withLineNumbers(rest, text.lineOf(range.begin) + 1);
    openKeyword = continues ? keyword : "";
    if (continues)
      open.command += ' ';
    else
      add(keyword, std::exchange(open, {}));
  }

  Script finish() {
    refuseOpenLine();
    return std::move(script);
  }

private:
  void refuse(Range range, std::string message) {
    if (!script.mistake)
      script.mistake = {range, std::move(message)};
  }

  void refuseOpenLine() {
    if (!openKeyword.empty())
      refuse(std::exchange(open, {}).lines.back(),
             say("this line ends with `\\`, but no `", openKeyword, "` line continues it"));
  }

  void add(StringRef keyword, RunLine line) {
    if (keyword == "RUN:") {
      expand(line);
      script.runLines.push_back(std::move(line));
    } else if (keyword.ends_with("DEFINE:")) {
      define(line);
    } else {
      std::vector<Condition> &conditions = keyword == "XFAIL:"      ? script.expectedFailures
                                           : keyword == "REQUIRES:" ? script.required
                                                                    : script.unsupported;
      for (StringRef expression : llvm::split(line.command, ','))
        if (!expression.trim().empty())
          conditions.push_back({line.range(), expression.trim().str()});
    }
  }

  void define(const RunLine &line) {
    auto [name, value] = StringRef(line.command).split('=');
    name = name.trim();
    if (!name.starts_with("%{") || !name.ends_with("}"))
      return refuse(line.range(), "a definition has the form `%{name} = value`");
    auto known = std::ranges::find(definitions, name.str(), &Definition::first);
    if (known == definitions.end())
      definitions.emplace_back(name, value.trim());
    else
      known->second = value.trim();
  }

  /// The newest definition is expanded first, so it may use the older ones.
  void expand(RunLine &line) {
    for (const auto &[name, value] : llvm::reverse(definitions)) {
      size_t uses = StringRef(line.command).count(name);
      if (line.command.size() + (uses * value.size()) > kLongestCommand)
        return refuse(line.range(), "this command expands to more than 1 MB");
      if (uses > 0)
        line.command = llvm::join(llvm::split(line.command, name), value);
    }
  }

  using Definition = std::pair<std::string, std::string>;

  const text::Text &text;
  Script script;
  std::vector<Definition> definitions;
  /// The keyword of a line that ended with a backslash, and what has been read of that line.
  StringRef openKeyword;
  RunLine open;
};

} // namespace

std::optional<Range> findFirstRunLine(const text::Text &text) {
  std::optional<Range> first;
  forEachLineWith(text, "RUN:", [&](Range range) {
    first = range;
    return false;
  });
  return first;
}

Script readScript(const text::Text &text) {
  if (!findFirstRunLine(text))
    return {};
  std::vector<std::pair<Range, StringRef>> found;
  for (StringRef keyword : kScriptKeywords)
    forEachLineWith(text, keyword, [&](Range range) {
      found.emplace_back(range, keyword);
      return true;
    });
  std::ranges::sort(found, {}, [](const auto &each) { return each.first.begin; });

  ScriptReader reader(text);
  Offset readUpTo = 0;
  for (auto [range, keyword] : found) {
    if (range.begin < std::exchange(readUpTo, range.end))
      continue;
    if (keyword != "END.")
      reader.read(keyword, range);
    else if (text.view(range)->rtrim() == keyword)
      break;
  }
  return reader.finish();
}

} // namespace alsp::lit
