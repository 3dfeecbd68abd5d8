#pragma once

// Reads the options of one pass.

#include "transforms/Passes.h"

#include <map>

namespace alsp::transforms {

/// `name` and `name=value`, with spaces between them, as for mlir-opt. A pass asks for each of its
/// options, whether it was given or not, and that is how `--help` learns of them.
class PassOptions {
public:
  explicit PassOptions(StringRef text);

  bool flag(StringRef name, StringRef help);
  /// The list is empty if the option is not given.
  SmallVector<int64_t> numbers(StringRef name, StringRef help);
  int64_t number(StringRef name, int64_t otherwise, StringRef help);

  /// Records a mistake in the options. Only the first is reported.
  void fail(std::string reason);
  /// The first mistake, once all the options have been asked for.
  std::string finish() const;

  std::vector<OptionInfo> asked;

private:
  SmallVector<int64_t> takeNumbers(const OptionInfo &option);
  std::optional<StringRef> take(const OptionInfo &option);

  std::map<StringRef, StringRef> given;
  std::string mistake;
};

/// The option by which the user lets a pass change the order of float sums and products.
inline bool readReassociate(PassOptions &options) {
  return options.flag("reassociate", "let float sums and products change their order");
}

} // namespace alsp::transforms
