#pragma once

// Finds and reads `.affine-lsp.json`.

#include "diagnostics/Review.h"
#include "server/dialects/Discovery.h"

namespace alsp::server {

constexpr llvm::StringLiteral kConfigName = ".affine-lsp.json";

/// The contents of an `.affine-lsp.json`.
struct Config {
  diagnostics::Policy policy;
  document::Options options;
  /// Where the file is. The globs are relative to it.
  std::string folder;
  std::vector<Glob> excluded;
  /// Absolute paths of the folders that come before `PATH` when a RUN line is run.
  std::vector<std::string> tools;
  /// Once they are loaded, they are in `options`.
  std::optional<DialectSettings> dialects;

  bool excludes(StringRef path) const;
};

/// `path` is the file's, for its folder and for messages.
llvm::Expected<std::shared_ptr<const Config>> parseConfig(StringRef json, StringRef path);

/// Finds the nearest configuration of each file, and reads each once.
class Configs {
public:
  struct Found {
    /// The defaults, if there is no file or it has an error.
    std::shared_ptr<const Config> config;
    std::string error;
  };

  /// What is done about a project's dialects. `Load` may take seconds, and warns on standard error
  /// of each `.td` file that cannot be read.
  enum class Dialects : uint8_t { Find, Load };

  explicit Configs(Dialects handling = Dialects::Load) : handling(handling) {}

  const Found &forFile(StringRef path);

private:
  const Found &forFolder(StringRef folder);
  const std::string &compileCommandsFor(StringRef folder);

  Dialects handling;
  llvm::StringMap<Found> byFolder;
  llvm::StringMap<std::string> compileCommands;
  /// By the origin of the dialects.
  llvm::StringMap<std::shared_ptr<const ir::Registry>> registries;
  /// The same as `byFolder`, with the dialects added.
  llvm::StringMap<Found> completed;
};

} // namespace alsp::server
