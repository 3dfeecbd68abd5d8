#include "server/workspace/Glob.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace alsp::server {

std::string absolutePath(StringRef path, StringRef folder) {
  llvm::SmallString<256> full(llvm::sys::path::is_absolute(path) ? StringRef() : folder);
  llvm::sys::path::append(full, path);
  // Without a working directory the path stays as it is, and reading it will fail.
  std::ignore = llvm::sys::fs::make_absolute(full);
  llvm::sys::path::remove_dots(full, /*remove_dot_dot=*/true);
  return std::string(full);
}

std::string relativeToHere(StringRef path) {
  StringRef below = path;
  return (below.consume_front(absolutePath(".") + "/") ? below : path).str();
}

llvm::Expected<Glob> Glob::parse(StringRef text, StringRef folder) {
  Glob glob;
  glob.written = text;
  text = text.rtrim('/');
  text.consume_front("./");
  // A name alone, or what follows `**/`, may be in any folder.
  bool isAnywhere = text.consume_front("**/") || !text.contains('/');
  text = text.ltrim('/');
  size_t literal = isAnywhere ? 0 : text.rfind('/', text.find_first_of("*?[{\\")) + 1;
  std::string rest = (isAnywhere ? "*/" : "/") + text.drop_front(literal).str();

  glob.baseFolder = absolutePath(text.take_front(literal), folder);
  glob.spellings = std::make_shared<const std::vector<std::string>>(
      std::vector{rest, llvm::join(llvm::split(rest, "/**/"), "/")});
  for (const std::string &spelling : *glob.spellings) {
    llvm::Expected<llvm::GlobPattern> pattern =
        llvm::GlobPattern::create(spelling, /*MaxSubPatterns=*/256);
    if (!pattern)
      return pattern.takeError();
    glob.patterns.push_back(std::move(*pattern));
  }
  return glob;
}

bool Glob::matches(StringRef path) const {
  if (!path.consume_front(StringRef(baseFolder).rtrim('/')) || !path.starts_with("/"))
    return false;
  for (; path.size() > 1; path = llvm::sys::path::parent_path(path))
    if (llvm::any_of(patterns, [&](const llvm::GlobPattern &each) { return each.match(path); }))
      return true;
  return false;
}

} // namespace alsp::server
