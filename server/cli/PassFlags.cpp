#include "server/cli/PassFlags.h"

#include "ir/Wording.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::server {

using namespace ir;

namespace {

/// The flag of one pass. Its help lists the pass's options beneath it.
class PassFlag final : public cl::list<std::string> {
public:
  template <typename... Modifiers>
  explicit PassFlag(const transforms::PassInfo &pass, const Modifiers &...modifiers)
      : list(StringRef(pass.name), cl::ValueOptional, modifiers...), pass(pass) {}

private:
  /// Each row has what to type, and what that does.
  std::vector<std::pair<std::string, StringRef>> rows() const {
    std::vector<std::pair<std::string, StringRef>> all{{say("  --", pass.name), pass.summary}};
    for (const transforms::OptionInfo &option : transforms::optionsOf(pass))
      all.emplace_back(say("      ", option.name, option.value.empty() ? "" : "=", option.value),
                       option.help);
    return all;
  }

  size_t getOptionWidth() const override {
    size_t width = 0;
    for (const auto &[usage, help] : rows())
      width = std::max(width, usage.size() + kSeparator.size());
    return width;
  }

  void printOptionInfo(size_t width) const override {
    for (const auto &[usage, help] : rows()) {
      llvm::outs() << usage;
      printHelpStr(help, width, usage.size() + kSeparator.size());
    }
  }

  /// LLVM counts this in the width of a flag.
  static constexpr StringRef kSeparator = " - ";

  const transforms::PassInfo &pass;
};

/// The length of the `{...}` that starts the text, or 0 if it is never closed.
size_t lengthOfOptions(StringRef text) {
  size_t depth = 0;
  for (auto [i, c] : llvm::enumerate(text)) {
    depth += c == '{' ? 1 : c == '}' ? -1 : 0;
    if (depth == 0)
      return i + 1;
  }
  return 0;
}

/// pipeline ::= (element (`,` element)*)?
/// element  ::= anchor `(` pipeline `)` | pass (`{` options `}`)?
///
/// Appends each pass as `name=options`.
llvm::Error readPipeline(StringRef text, std::vector<std::string> &spellings) {
  auto fail = [](const std::string &reason) {
    return llvm::createStringError(say("--pass-pipeline: ", reason));
  };
  auto expected = [&](StringRef what) {
    return fail(say("expected ", what,
                    text.empty() ? " at the end" : say(" at `", abbreviate(text, 40), "`")));
  };
  size_t depth = 0;
  bool mayBeEmpty = true;
  while (true) {
    text = text.ltrim();
    StringRef name =
        text.take_until([](char c) { return llvm::isSpace(c) || StringRef("(){},").contains(c); });
    text = text.drop_front(name.size()).ltrim();
    if (name.empty() && !(mayBeEmpty && (text.empty() || text.starts_with(")"))))
      return expected("a pass");
    mayBeEmpty = text.consume_front("(");
    if (mayBeEmpty) {
      if (!llvm::is_contained({"builtin.module", "func.func", "any"}, name))
        return fail(say("passes cannot be limited to `", name,
                        "`; nest them in builtin.module, func.func or any"));
      ++depth;
      continue;
    }
    if (!name.empty()) {
      size_t length = text.starts_with("{") ? lengthOfOptions(text) : 0;
      if (text.starts_with("{") && length == 0)
        return fail(say("the options of ", name, " lack their `}`"));
      spellings.push_back(say(name, "=", text.take_front(length)));
      text = text.drop_front(length).ltrim();
    }
    for (; depth > 0 && text.consume_front(")"); text = text.ltrim())
      --depth;
    if (text.empty() && depth == 0)
      return llvm::Error::success();
    if (!text.consume_front(","))
      return expected(depth > 0 ? "`,` or `)`" : "`,` or the end");
  }
}

} // namespace

PassFlags::PassFlags(cl::SubCommand &opt, cl::SubCommand &lower) {
  for (const transforms::PassInfo &pass : transforms::allPasses())
    flags.push_back(
        std::make_unique<PassFlag>(pass, cl::sub(opt), cl::sub(lower), cl::cat(passFlags()),
                                   cl::callback([this, &pass](const std::string &options) {
                                     requests.push_back({say(pass.name, "=", options)});
                                   })));
  flags.push_back(std::make_unique<cl::list<std::string>>(
      "at", cl::value_desc("WHERE"),
      cl::desc("Start the passes after it at a line, at each loop %name, in @function, or at all"),
      cl::sub(opt), cl::sub(lower), cl::cat(ownFlags()),
      cl::callback([this](const std::string &where) { requests.push_back({say("at=", where)}); })));
  auto pipeline = std::make_unique<cl::list<std::string>>(
      "pass-pipeline", cl::value_desc("PIPELINE"),
      cl::desc("Run the passes of builtin.module(func.func(PASS{OPTIONS}, ...))"), cl::sub(opt),
      cl::sub(lower), cl::cat(ownFlags()),
      cl::callback([this](const std::string &text) { requests.push_back({text, true}); }));
  flags.push_back(std::make_unique<cl::alias>("p", cl::aliasopt(*pipeline),
                                              cl::desc("The same as --pass-pipeline")));
  flags.push_back(std::move(pipeline));
}

llvm::Expected<std::vector<transforms::Pass>> PassFlags::passes(bool lowersFirst) const {
  std::vector<std::string> spellings;
  for (const Request &request : requests) {
    if (!request.isPipeline)
      spellings.push_back(request.text);
    else if (llvm::Error error = readPipeline(request.text, spellings))
      return error;
  }
  for (StringRef spelling : spellings) {
    StringRef name = spelling.split('=').first;
    if (name != "at" &&
        llvm::none_of(transforms::allPasses(),
                      [&](const transforms::PassInfo &pass) { return pass.name == name; }))
      return llvm::createStringError(say("there is no pass `", name, "`. ", listPasses()));
  }
  if (lowersFirst) {
    bool startsWithPlace = !spellings.empty() && spellings[0].starts_with("at=");
    spellings.insert(spellings.begin() + (startsWithPlace ? 1 : 0), "lower-affine");
  }
  return transforms::parsePasses(spellings);
}

std::string listPasses() {
  SmallVector<StringRef> names;
  for (const transforms::PassInfo &pass : transforms::allPasses())
    names.push_back(pass.name);
  llvm::sort(names);
  return say("The passes are ", llvm::join(names, ", "), ".");
}

} // namespace alsp::server
