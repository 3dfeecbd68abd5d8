#pragma once

// The compact form in which descriptions are embedded, cached and passed between processes. Only
// the build that wrote an archive can read it.
//
// `encode` and `decode` take any struct whose fields are listed with `ALSP_ARCHIVE_FIELDS`. A
// number takes as few bytes as it needs, and a string that was written before takes only its index.

#include "schema/Description.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"

/// Lists the fields of a struct, in the struct's namespace. The compiler checks that none is
/// missing.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define ALSP_ARCHIVE_FIELDS(Struct, ...)                                                           \
  template <typename Visitor>                                                                      \
  void visitFields(Struct &whole, Visitor &visitor) {                                              \
    auto &[__VA_ARGS__] = whole;                                                                   \
    [&visitor](auto &...fields) { (visitor.visit(fields), ...); }(__VA_ARGS__);                    \
  }
// NOLINTEND(bugprone-macro-parentheses)

namespace alsp::schema {

ALSP_ARCHIVE_FIELDS(Term, kind, operands, number, text)
ALSP_ARCHIVE_FIELDS(SourceLocation, file, line, column)
ALSP_ARCHIVE_FIELDS(Documentation, summary, description, location)
ALSP_ARCHIVE_FIELDS(EnumCase, spelling, value)
ALSP_ARCHIVE_FIELDS(EnumDescription, name, cases, bitWidth, separator, isQuoted)
ALSP_ARCHIVE_FIELDS(TypeConstraint, summary, predicate, isBuildable, builder, cppClass, definition)
ALSP_ARCHIVE_FIELDS(AttributeConstraint, summary, predicate, cppClass, definition, hasImpliedType,
                    impliedType, enumeration, isSymbolName)
ALSP_ARCHIVE_FIELDS(ValueDescription, name, summary, type, variadicity, segmentAttribute, effects)
ALSP_ARCHIVE_FIELDS(AttributeDescription, name, summary, constraint, isOptional, defaultValue,
                    property)
ALSP_ARCHIVE_FIELDS(RegionDescription, name, isVariadic, minBlocks, maxBlocks)
ALSP_ARCHIVE_FIELDS(SuccessorDescription, name, isVariadic)
ALSP_ARCHIVE_FIELDS(Relation, summary, predicate)
ALSP_ARCHIVE_FIELDS(TypeDerivation, source, target, transform)
ALSP_ARCHIVE_FIELDS(OpDescription, name, cppClass, documentation, operands, results, attributes,
                    regions, successors, traits, parents, implicitTerminator, relations, sameTypes,
                    derivations, hasKnownEffects, effects, assemblyFormat, hasCppParser,
                    hasCppVerifier, infersResultTypes, defaultDialect)
ALSP_ARCHIVE_FIELDS(ParameterDescription, name, summary, cppClass, syntax, isList, isOptional,
                    isSelfType, predicate, definition, enumeration)
ALSP_ARCHIVE_FIELDS(Definition, name, cppClass, documentation, parameters, traits, assemblyFormat,
                    hasCppParser, hasCppVerifier)
ALSP_ARCHIVE_FIELDS(DialectDescription, name, documentation, operations, types, attributes,
                    hasGeneratedTypeParser, hasGeneratedAttributeParser, isBuiltIn, isComplete)

template <typename T>
concept ArchivedAsNumber = std::is_integral_v<T> || std::is_enum_v<T>;

class ArchiveWriter {
public:
  template <typename T>
  void visit(T &value) {
    if constexpr (ArchivedAsNumber<T>)
      write(static_cast<uint64_t>(value));
    else
      visitFields(value, *this);
  }
  void visit(std::string &text) {
    auto [entry, isNew] = indices.try_emplace(text, indices.size());
    write(entry->second);
    if (isNew) {
      write(text.size());
      bytes += text;
    }
  }
  template <typename T>
  void visit(std::vector<T> &list) {
    write(list.size());
    for (T &element : list)
      visit(element);
  }
  template <typename T>
  void visit(std::optional<T> &value) {
    write(value.has_value());
    if (value)
      visit(*value);
  }

  std::string bytes;

private:
  void write(uint64_t number) {
    for (; number >= 0x80; number >>= 7)
      bytes += static_cast<char>(number | 0x80);
    bytes += static_cast<char>(number);
  }

  llvm::StringMap<size_t> indices;
};

/// It never reads past the end. Once it has failed, every number is zero.
class ArchiveReader {
public:
  explicit ArchiveReader(llvm::StringRef bytes) : rest(bytes) {}

  template <typename T>
  void visit(T &value) {
    if constexpr (ArchivedAsNumber<T>)
      value = static_cast<T>(read());
    else
      visitFields(value, *this);
  }
  void visit(std::string &text) {
    uint64_t index = read();
    if (index >= strings.size()) {
      index = strings.size();
      strings.push_back(rest.take_front(readCount()));
      rest = rest.drop_front(strings.back().size());
    }
    text = strings[index];
  }
  template <typename T>
  void visit(std::vector<T> &list) {
    list.resize(readCount());
    for (T &element : list)
      visit(element);
  }
  template <typename T>
  void visit(std::optional<T> &value) {
    value.reset();
    if (read() != 0)
      visit(value.emplace());
  }

  llvm::StringRef rest;
  bool hasFailed = false;

private:
  uint64_t read() {
    uint64_t number = 0;
    for (unsigned shift = 0; shift < 64 && !rest.empty() && !hasFailed; shift += 7) {
      auto byte = static_cast<uint8_t>(rest.front());
      rest = rest.drop_front();
      number |= uint64_t{byte & 0x7FU} << shift;
      if (byte < 0x80)
        return number;
    }
    hasFailed = true;
    return 0;
  }
  /// Each element takes at least a byte.
  size_t readCount() {
    uint64_t count = read();
    hasFailed |= count > rest.size();
    return hasFailed ? 0 : count;
  }

  std::vector<llvm::StringRef> strings;
};

template <typename T>
std::string encode(const T &value) {
  ArchiveWriter writer;
  // One list of fields serves both directions, and the writer changes nothing.
  writer.visit(const_cast<T &>(value));
  return std::move(writer.bytes);
}

/// Nothing if the bytes end too early or too late.
template <typename T>
std::optional<T> decode(llvm::StringRef bytes) {
  ArchiveReader reader(bytes);
  T value;
  reader.visit(value);
  if (reader.hasFailed || !reader.rest.empty())
    return std::nullopt;
  return value;
}

} // namespace alsp::schema
