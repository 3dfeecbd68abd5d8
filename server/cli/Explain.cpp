#include "server/cli/Explain.h"

#include "server/cli/Commands.h"

#include "llvm/Support/Format.h"

namespace alsp::server {

using namespace ir;

namespace {

constexpr llvm::StringLiteral kManual =
#include "DiagnosticsManual.inc"
    ;

Status explain();

Subcommand explainCommand("explain", "Say what a diagnostic code means, or list the codes",
                          explain);
cl::opt<std::string> wanted(cl::Positional, cl::desc("[CODE]"), cl::sub(explainCommand),
                            cl::cat(ownFlags()));

void listCodes() {
  size_t width = 0;
  for (const CodeInfo &info : allCodes())
    width = std::max(width, info.spelling.size());
  for (const CodeInfo &info : allCodes())
    llvm::outs() << llvm::left_justify(info.spelling, width + 2)
                 << llvm::left_justify(spellingOf(info.severity),
                                       spellingOf(Severity::Information).size() + 2)
                 << summaryOf(info.code) << "\n";
}

Status explain() {
  if (wanted.getNumOccurrences() == 0) {
    listCodes();
    return Status::Fine;
  }
  StringRef spelling = wanted.getValue();
  SmallVector<StringRef> spellings;
  for (const CodeInfo &info : allCodes()) {
    if (info.spelling == spelling) {
      llvm::outs() << spelling << " (" << spellingOf(info.severity) << ")\n\n"
                   << explanationOf(info.code) << "\n";
      return Status::Fine;
    }
    spellings.push_back(info.spelling);
  }
  StringRef meant = closestSpelling(spelling, spellings);
  return complain(say("there is no diagnostic code `", spelling, "`; ",
                      meant.empty() ? say("`affine-lsp explain` lists the codes")
                                    : say("did you mean `", meant, "`?")));
}

} // namespace

StringRef explanationOf(Code code) {
  return kManual.split(say("\n## ", infoOf(code).spelling, "\n"))
      .second.split("\n## ")
      .first.trim();
}

std::string summaryOf(Code code) {
  std::string summary = explanationOf(code).split("\n\n").first.str();
  std::ranges::replace(summary, '\n', ' ');
  return summary;
}

} // namespace alsp::server
