#pragma once

// Reads the fields of a record. TableGen's own getters end the process if a field is missing, and
// projects bring the base classes of many releases of MLIR. So here such a field is just empty.

#include "tablegen/Basics.h"

namespace llvm {
class Record;
class RecordKeeper;
} // namespace llvm

namespace alsp::tablegen {

using llvm::Record;

/// Nothing if the field is missing or not set.
std::optional<StringRef> optionalText(const Record &record, StringRef field);
StringRef textOf(const Record &record, StringRef field);
/// Of a bit or an integer.
int64_t numberOf(const Record &record, StringRef field);
const Record *recordOf(const Record &record, StringRef field);
std::vector<const Record *> recordsOf(const Record &record, StringRef field);
std::vector<std::string> textsOf(const Record &record, StringRef field);

/// An entry of a list such as `(ins I32:$lhs, "unsigned":$width)`.
struct Argument {
  std::string name;
  /// Null if it is a string.
  const Record *record = nullptr;
  StringRef text;
};
std::vector<Argument> argumentsOf(const Record &record, StringRef field);

/// The traits of an operation or a definition, with lists flattened and base interfaces added.
std::vector<const Record *> traitsOf(const Record &record);
/// Its C++ name, without MLIR's own namespaces. An operation's trait keeps any other namespace, so
/// that a project's is not taken for MLIR's of the same name. It is empty for a predicate.
std::string nameOfTrait(const Record &trait, const Record &owner);
/// The names are sorted.
std::vector<std::string> namesOfTraits(const Record &owner);

/// The summary and the description, tidied. The location is left for the caller.
schema::Documentation documentationOf(const Record &record);

} // namespace alsp::tablegen
