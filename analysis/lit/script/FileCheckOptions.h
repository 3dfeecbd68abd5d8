#pragma once

// The command line of FileCheck.

#include "lit/script/Shell.h"

namespace alsp::lit {

struct FileCheckOptions {
  std::string checkFile;
  std::string inputFile = "-";
  /// These two lists have FileCheck's defaults if the command line names none.
  Words prefixes;
  Words commentPrefixes;
  bool namesPrefixes = false;
  Words implicitNots;
  /// Each is `NAME=VALUE`, or `#NAME=VALUE` for a number.
  Words defines;
  bool strictWhitespace = false;
  bool matchFullLines = false;
  bool ignoreCase = false;
  bool enableVarScope = false;
  bool allowEmpty = false;
  bool allowUnusedPrefixes = false;
  bool allowDagOverlap = false;
  /// The first argument that FileCheck would refuse, if there is one.
  std::string unknownArgument;

  bool hasPrefix(StringRef prefix) const { return llvm::is_contained(prefixes, prefix); }
};

FileCheckOptions parseFileCheckOptions(ArrayRef<std::string> arguments);

} // namespace alsp::lit
