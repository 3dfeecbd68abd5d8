#pragma once

// What the subcommands share: how one is added to the program, and how it fails.

#include "ir/Basics.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/raw_ostream.h"

namespace alsp::server {

namespace cl = llvm::cl;

/// The exit status.
enum class Status : uint8_t { Fine, BadInput, BadCall };

/// Each subcommand's file defines one of these beside its flags, which adds it to the program.
struct Subcommand : cl::SubCommand {
  /// Words the error for a flag that the subcommand lacks, which is given without its dashes.
  using UnknownFlagMessage = std::string (*)(StringRef flag);

  Subcommand(StringRef name, StringRef summary, Status (*run)(),
             UnknownFlagMessage unknownFlag = nullptr)
      : SubCommand(name, summary), run(run), unknownFlag(unknownFlag) {}

  Status (*run)();
  UnknownFlagMessage unknownFlag;
};

/// `--help` shows only the flags of these two categories, and so none of LLVM's own.
cl::OptionCategory &ownFlags();
cl::OptionCategory &passFlags();

/// Reads the arguments, and runs the subcommand or the server.
int run(int argc, const char *const *argv);

/// Writes an error to standard error. Returns `BadCall`.
Status complain(StringRef message);

} // namespace alsp::server
