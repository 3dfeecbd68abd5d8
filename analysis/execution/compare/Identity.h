#pragma once

// Recognises a function that has not changed. That takes no execution, so it holds for every size
// and for operations of any dialect.

#include "execution/Source.h"

namespace alsp::execution {

struct Identity {
  /// It covers the function and every symbol that it leads to. Names of values and of aliases,
  /// comments and locations do not count.
  std::string text;
  /// Nothing that the text refers to is left out of it.
  bool isComplete = true;
};

Identity identityOf(const Version &version);

} // namespace alsp::execution
