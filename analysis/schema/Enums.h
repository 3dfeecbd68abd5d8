#pragma once

// Reads and writes the cases of an enum, or the sets of cases of a bit enum.

#include "schema/Description.h"
#include "syntax/Parser.h"

namespace alsp::schema {

/// Null if there is no such case.
const EnumCase *findCase(const EnumDescription &cases, StringRef spelling);
std::vector<std::string> keywordsOf(const EnumDescription &cases);

/// A keyword or a string, in which a bit enum may join several cases. `allowsList` lets it do so
/// without quotes too.
uint64_t parseEnum(syntax::Parser &p, const EnumDescription &cases, bool allowsList);

/// Gives a keyword or a string. It is empty if the enum has no such value.
std::string spellEnum(const EnumDescription &cases, uint64_t value);

} // namespace alsp::schema
