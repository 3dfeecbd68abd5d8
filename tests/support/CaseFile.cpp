#include "support/CaseFile.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

#include <filesystem>

namespace alsp::test {
namespace {

constexpr StringRef kOutputHeading = "//=== Expected output, written by `./dev test --update`.\n";
constexpr StringRef kEditorSteps[] = {"Hover", "Actions", "Apply", "Request"};
constexpr StringRef kClaims[] = {"Passes", "Callers", "Refused",  "Changed",  "Contains", "Lacks",
                                 "Keeps",  "Returns", "Lowering", "Accepted", "Config"};

StringRef aboveOutput(StringRef contents) { return contents.split("\n//=== Expected").first; }

std::vector<std::string> chosenCases() {
  std::vector<std::string> roots = caseOptions().paths;
  if (roots.empty())
    roots.emplace_back(ALSP_SOURCE_DIR "/tests/cases");
  std::vector<std::string> paths;
  for (const std::string &root : roots) {
    if (!std::filesystem::is_directory(root)) {
      paths.push_back(root);
      continue;
    }
    for (const auto &entry : std::filesystem::recursive_directory_iterator(root))
      if (entry.path().extension() == ".mlir")
        paths.push_back(entry.path());
  }
  llvm::sort(paths);
  return paths;
}

} // namespace

CaseFile::CaseFile(std::string given)
    : path(std::move(given)), contents(readFile(path)), input(aboveOutput(contents)) {
  const llvm::Regex directive("^// ([A-Z][a-z]+):(.*)$");
  size_t headerSize = 0;
  for (StringRef line : llvm::split(input, '\n')) {
    if (!line.starts_with("//") || line.starts_with("// -----"))
      break;
    headerSize += line.size() + 1;
    SmallVector<StringRef> parts;
    if (!directive.match(line, &parts))
      continue;
    Directive found{parts[1].str(), parts[2].trim().str()};
    if (llvm::is_contained(kEditorSteps, found.key))
      marks[StringRef(found.value).split(' ').first.str()] = 0;
    if (found.key == "Run" || llvm::is_contained(kEditorSteps, found.key))
      steps.push_back(found);
    else if (!llvm::is_contained(kClaims, found.key))
      throw std::runtime_error(say("`", found.key, ":` is no directive; reword it if it is prose"));
    else if (!claimed.emplace(found.key, found.value).second)
      throw std::runtime_error(say("`", found.key, ":` is given twice"));
  }

  for (size_t at = input.find('$', headerSize); at != std::string::npos; at = input.find('$', at)) {
    if (auto mark = marks.find(input.substr(at, 2)); mark != marks.end() && mark->second == 0) {
      mark->second = at;
      input.erase(at, 2);
    } else {
      ++at;
    }
  }
  for (const auto &[name, offset] : marks)
    if (offset == 0)
      throw std::runtime_error(say("the input has no mark `", name, "`; marks are $0 to $9"));
}

std::string CaseFile::claim(StringRef key) const {
  return claims(key) ? claimed.at(key.str()) : std::string();
}

std::string CaseFile::withoutComments() const {
  std::string code;
  for (StringRef line : llvm::split(StringRef(input).rtrim('\n'), '\n'))
    code += say(line.ltrim().starts_with("//") && line != "// -----" ? "" : line, "\n");
  return code;
}

std::string CaseFile::withOutput(StringRef output) const {
  // The line break before the heading is not part of the input, which may thus end without one.
  std::string whole = say(aboveOutput(contents), "\n", kOutputHeading);
  output.consume_back("\n");
  for (StringRef line : llvm::split(output, '\n'))
    whole += say("//|", line.empty() ? "" : " ", line, "\n");
  return whole;
}

CaseOptions &caseOptions() {
  static CaseOptions options;
  return options;
}

void forEachCase(llvm::function_ref<void(const CaseFile &)> test) {
  std::vector<std::string> paths = chosenCases();
  REQUIRE(!paths.empty());
  for (const std::string &path : paths) {
    INFO(path);
    try {
      test(CaseFile(path));
    } catch (const std::exception &error) {
      FAIL_CHECK(std::string(error.what()));
    }
  }
}

} // namespace alsp::test
