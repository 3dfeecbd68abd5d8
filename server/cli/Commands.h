#pragma once

#include "ir/Basics.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/raw_ostream.h"

namespace alsp::server {

namespace cl = llvm::cl;

/// The exit status.
enum class Status : uint8_t { Fine, BadInput, BadCall };

/// Each subcommand's file defines one of these beside its flags, which adds it to the program.
struct Subcommand : cl::SubCommand {
  Subcommand(StringRef name, StringRef summary, Status (*run)())
      : SubCommand(name, summary), run(run) {}

  Status (*run)();
};

/// `--help` shows only the flags of this category, and so none of LLVM's own.
cl::OptionCategory &ownFlags();

/// Reads the arguments, and runs the subcommand or the server.
int run(int argc, const char *const *argv);

/// Writes an error to standard error. Returns `BadCall`.
Status complain(StringRef message);

} // namespace alsp::server
