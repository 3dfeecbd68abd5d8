// The `dialects` subcommand.

#include "dialects/Dialects.h"
#include "server/cli/Commands.h"
#include "server/cli/Report.h"
#include "server/dialects/ProjectDialects.h"
#include "server/workspace/Config.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

namespace alsp::server {
namespace {

Status listDialects();

Subcommand dialectsCommand("dialects", "List the dialects that apply to a file or a folder",
                           listDialects);
cl::opt<std::string> dialectsPath(cl::Positional, cl::desc("[PATH]"), cl::init("."),
                                  cl::sub(dialectsCommand), cl::cat(ownFlags()));

bool isDecided(const schema::Term &term) {
  return !term.isUnknown() && term.kind != schema::TermKind::Implements &&
         llvm::all_of(term.operands, isDecided);
}

bool hasDecidedTypes(const schema::OpDescription &op) {
  auto isDecidedValue = [](const schema::ValueDescription &value) {
    return isDecided(value.type.predicate);
  };
  return llvm::all_of(op.operands, isDecidedValue) && llvm::all_of(op.results, isDecidedValue);
}

std::string sourceOf(const schema::DialectDescription &dialect) {
  if (dialect.isBuiltIn)
    return "built in";
  const std::string &file = dialect.documentation.location.file;
  if (llvm::sys::path::is_absolute(file))
    return relativeToHere(file) + (dialect.isComplete ? "" : " (it may have more operations)");
  if (dialect.operations.empty())
    return "built in, with more types or attributes";
  return relativeToHere(dialect.operations[0].documentation.location.file) +
         " (added to the built-in ones)";
}

void writeTable(const schema::Catalog &catalog, const ir::Registry &registry,
                ArrayRef<std::string> own) {
  std::vector<StringRef> names = catalog.names();
  std::ranges::stable_partition(names,
                                [&](StringRef name) { return llvm::is_contained(own, name); });
  size_t width = 0;
  for (StringRef name : names)
    width = std::max(width, name.size());
  auto writeRow = [&](StringRef name, const auto &...cells) {
    llvm::outs() << llvm::left_justify(printable(name), width)
                 << llvm::formatv("  {0,10}  {1,6}  {2,11}  {3,5}  {4,10}  {5}\n", cells...);
  };
  writeRow("dialect", "operations", "syntax", "constraints", "types", "attributes", "from");
  for (StringRef name : names) {
    const schema::DialectDescription &dialect = *catalog.find(name);
    auto hasSyntax = [&](const schema::OpDescription &op) {
      const ir::OpDefinition *definition = registry.find(op.name);
      return definition && (definition->parse || (!op.assemblyFormat && !op.hasCppParser));
    };
    writeRow(name, dialect.operations.size(), llvm::count_if(dialect.operations, hasSyntax),
             llvm::count_if(dialect.operations, hasDecidedTypes), dialect.types.size(),
             dialect.attributes.size(), printable(sourceOf(dialect)));
  }
}

Status listDialects() {
  if (!llvm::sys::fs::exists(dialectsPath))
    return complain(
        ir::say("cannot read ", dialectsPath.getValue(), ": No such file or directory"));
  Configs configs(Configs::Dialects::Find);
  const auto &[config, error] = configs.forFile(
      llvm::sys::fs::is_directory(dialectsPath) ? dialectsPath + "/-" : dialectsPath.getValue());
  if (!error.empty())
    return complain(error);
  std::shared_ptr<const ProjectDialects> project =
      config->dialects ? loadDialects(*config->dialects) : std::make_shared<ProjectDialects>();
  if (config->dialects)
    llvm::outs() << "The project's dialects are named by "
                 << printable(relativeToHere(config->dialects->origin)) << ".\n";
  writeTable(project->catalog ? *project->catalog : schema::Catalog::builtIn(),
             project->registry ? *project->registry : dialects::registry(), project->names);
  llvm::outs().flush();
  for (const std::string &failure : project->failures)
    complain(relativeToHere(failure));
  return project->failures.empty() ? Status::Fine : Status::BadInput;
}

} // namespace
} // namespace alsp::server
