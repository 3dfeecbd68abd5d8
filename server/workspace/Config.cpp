#include "server/workspace/Config.h"

#include "dialects/Dialects.h"
#include "server/cli/Report.h"
#include "server/dialects/ProjectDialects.h"
#include "server/workspace/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"

#include <nlohmann/json.hpp>

namespace alsp::server {

using namespace ir;
using Json = nlohmann::json;

namespace {

constexpr int kFormatVersion = 1;

struct BadConfig : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The position of `word` among the choices. `place` says where it stands.
size_t choose(StringRef word, ArrayRef<StringRef> choices, const std::string &place) {
  if (const StringRef *found = llvm::find(choices, word); found != choices.end())
    return found - choices.begin();
  StringRef meant = closestSpelling(word, choices);
  throw BadConfig(say("\"", abbreviate(word, 60), "\" is not ", place, "; ",
                      meant.empty() ? say("use one of ", llvm::join(choices, ", "))
                                    : say("did you mean \"", meant, "\"?")));
}

const Json &require(std::reference_wrapper<const Json> checked, Json::value_t type,
                    const std::string &key) {
  const Json &value = checked;
  if (value.type() != type)
    throw BadConfig(say(key, " must be a JSON ", Json(type).type_name(), ", not ",
                        value.is_null() ? "" : "this ", value.type_name()));
  return value;
}

StringRef stringOf(const Json &value, const std::string &key) {
  return require(value, Json::value_t::string, key).get_ref<const std::string &>();
}

/// `key` is the list's, in quotes. The folders need not exist yet, since a build may make them.
std::vector<std::string> readFolders(const Config &config, const Json &list,
                                     const std::string &key) {
  std::vector<std::string> folders;
  for (const Json &entry : require(list, Json::value_t::array, key))
    folders.push_back(absolutePath(stringOf(entry, "an entry of " + key), config.folder));
  return folders;
}

void readSeverities(Config &config, const Json &table) {
  SmallVector<StringRef> codes;
  for (const CodeInfo &info : allCodes())
    codes.push_back(info.spelling);
  for (const auto &[name, value] : require(table, Json::value_t::object, "\"severity\"").items()) {
    std::string key = say("the severity of \"", name, "\"");
    Code code = allCodes()[choose(name, codes, "a diagnostic code")].code;
    size_t level = choose(stringOf(value, key), {"error", "warning", "information", "hint", "off"},
                          say("a severity for \"", name, "\""));
    config.policy.severities[code] = level > static_cast<size_t>(Severity::Hint)
                                         ? std::nullopt
                                         : std::optional(static_cast<Severity>(level));
  }
}

std::vector<Glob> readGlobs(const Config &config, const Json &list, const std::string &key) {
  std::vector<Glob> globs;
  for (const Json &entry : require(list, Json::value_t::array, key)) {
    StringRef text = stringOf(entry, "an entry of " + key);
    llvm::Expected<Glob> glob = Glob::parse(text, config.folder);
    if (!glob)
      throw BadConfig(say("\"", text, "\" in ", key, ": ", toString(glob.takeError())));
    globs.push_back(std::move(*glob));
  }
  return globs;
}

DialectSettings readDialects(const Config &config, const Json &table) {
  DialectSettings settings{absolutePath(kConfigName, config.folder)};
  for (const auto &[key, list] : require(table, Json::value_t::object, "\"dialects\"").items()) {
    if (choose(key, {"files", "include"}, "a key of \"dialects\"") == 0)
      settings.files = readGlobs(config, list, "\"dialects.files\"");
    else
      settings.includeFolders = readFolders(config, list, "\"dialects.include\"");
  }
  return settings;
}

void readTraits(Config &config, const Json &table) {
  constexpr std::array kTraits{trait::kAffineScope, trait::kIsolatedFromAbove, trait::kPure};
  auto declared = std::make_shared<syntax::DeclaredTraits>();
  for (const auto &[name, list] : require(table, Json::value_t::object, "\"traits\"").items()) {
    if (dialects::registry().isModelled(dialectOf(name)) ||
        dialects::registry().findHandWritten(name))
      throw BadConfig(
          say("\"", name, "\" in \"traits\" is of a dialect whose traits are built in"));
    Traits &traits = (*declared)[name];
    for (const Json &entry :
         require(list, Json::value_t::array, say("the traits of \"", name, "\"")))
      traits |= kTraits[choose(stringOf(entry, say("a trait of \"", name, "\"")),
                               {"affine-scope", "isolated-from-above", "pure"},
                               say("a trait for \"", name, "\""))];
  }
  config.options.declaredTraits = std::move(declared);
}

void read(Config &config, const Json &root) {
  require(root, Json::value_t::object, "the configuration");
  if (root.contains("version") && root["version"] != kFormatVersion)
    throw BadConfig(
        say("\"version\" must be ", kFormatVersion, "; a later one needs a later affine-lsp"));
  for (const auto &[key, value] : root.items()) {
    choose(key,
           {"version", "severity", "exclude", "traits", "distinctArguments", "dialects", "tools",
            "$schema"},
           "a key of the configuration");
    if (key == "severity")
      readSeverities(config, value);
    else if (key == "exclude")
      config.excluded = readGlobs(config, value, "\"exclude\"");
    else if (key == "dialects")
      config.dialects = readDialects(config, value);
    else if (key == "traits")
      readTraits(config, value);
    else if (key == "tools")
      config.tools = readFolders(config, value, "\"tools\"");
    else if (key == "distinctArguments")
      config.options.distinctArguments =
          require(value, Json::value_t::boolean, "\"distinctArguments\"").get<bool>();
  }
}

std::shared_ptr<const Registry> loadAndWarn(const DialectSettings &settings) {
  std::shared_ptr<const ProjectDialects> dialects = loadDialects(settings);
  for (const std::string &failure : dialects->failures)
    llvm::WithColor::warning(llvm::errs(), "affine-lsp")
        << printable(relativeToHere(failure)) << "\n";
  return dialects->registry;
}

} // namespace

bool Config::excludes(StringRef path) const {
  std::string full = excluded.empty() ? "" : absolutePath(path);
  return llvm::any_of(excluded, [&](const Glob &glob) { return glob.matches(full); });
}

llvm::Expected<std::shared_ptr<const Config>> parseConfig(StringRef json, StringRef path) {
  auto config = std::make_shared<Config>();
  config->folder = llvm::sys::path::parent_path(path);
  try {
    read(*config, Json::parse(json, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true));
    return config;
  } catch (const BadConfig &error) {
    return llvm::createStringError(say(path, ": ", error.what()));
  } catch (const Json::parse_error &error) {
    StringRef before = json.take_front(error.byte - 1);
    size_t column = before.size() - before.rfind('\n');
    return llvm::createStringError(
        say(path, ": line ", before.count('\n') + 1, ", column ", column, ": ",
            error.byte > json.size() ? "the JSON ends too early" : "this is not valid JSON"));
  } catch (const Json::exception &error) {
    return llvm::createStringError(say(path, ": ", StringRef(error.what()).split("] ").second));
  }
}

const Configs::Found &Configs::forFile(StringRef path) {
  std::string folder = llvm::sys::path::parent_path(absolutePath(path)).str();
  auto [entry, isNew] = completed.try_emplace(folder, forFolder(folder));
  Found &found = entry->second;
  if (!isNew || !found.error.empty() ||
      (!found.config->dialects && compileCommandsFor(folder).empty()))
    return found;
  auto config = std::make_shared<Config>(*found.config);
  if (!config->dialects)
    config->dialects = {compileCommandsFor(folder)};
  if (handling == Dialects::Load) {
    auto [registry, isFirst] = registries.try_emplace(config->dialects->origin);
    if (isFirst)
      registry->second = loadAndWarn(*config->dialects);
    config->options.registry = registry->second;
  }
  found.config = std::move(config);
  return found;
}

const std::string &Configs::compileCommandsFor(StringRef folder) {
  if (auto known = compileCommands.find(folder); known != compileCommands.end())
    return known->second;
  std::string path = folder.empty() ? "" : findCompileCommandsIn(folder);
  if (path.empty() && !folder.empty())
    path = compileCommandsFor(llvm::sys::path::parent_path(folder));
  return compileCommands[folder] = std::move(path);
}

const Configs::Found &Configs::forFolder(StringRef folder) {
  if (auto known = byFolder.find(folder); known != byFolder.end())
    return known->second;
  llvm::SmallString<256> path(folder);
  llvm::sys::path::append(path, kConfigName);
  Found found{std::make_shared<Config>()};
  llvm::sys::fs::file_status link;
  bool exists = !folder.empty() && !llvm::sys::fs::status(path, link, /*follow=*/false);
  if (exists && !llvm::sys::fs::is_regular_file(path)) {
    // Reading a pipe would block, and a broken link is a configuration that was meant to apply.
    found.error = say(path.str(), ": it is not a regular file, or a link to one");
  } else if (exists) {
    llvm::Expected<Source> source = readSource(path);
    auto config = source ? parseConfig(source->text.str(), path) : source.takeError();
    if (config)
      found.config = std::move(*config);
    else
      found.error = toString(config.takeError());
  } else if (!folder.empty()) {
    found = forFolder(llvm::sys::path::parent_path(folder));
  }
  return byFolder[folder] = std::move(found);
}

} // namespace alsp::server
