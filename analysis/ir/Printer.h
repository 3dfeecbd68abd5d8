#pragma once

#include "ir/Operation.h"
#include "ir/Spelling.h"

#include <vector>

namespace alsp::ir {

/// An opaque operation in a transform's IR has this attribute: its text, cut at each `%name` and
/// region. An operand's or region's place among the cuts follows from the order of their ranges.
constexpr llvm::StringLiteral kOpaqueText = "text";

/// A label may have this attribute: a comment to print after it.
constexpr llvm::StringLiteral kLabelComment = "comment";

/// Where in the output an operation stands, and the source that it came from.
struct Mapping {
  Range source;
  Range output;
};

/// Prints IR that a transform owns. Each operation's definition prints its own custom form.
class Printer {
public:
  /// `indentation` starts each line but the first.
  explicit Printer(std::string indentation = {}, std::string lineEnding = "\n")
      : indentation(std::move(indentation)), lineEnding(std::move(lineEnding)) {}

  Printer &operator<<(StringRef text);
  Printer &operator<<(const char *text) { return *this << StringRef(text); }
  Printer &operator<<(const std::string &text) { return *this << StringRef(text); }
  Printer &operator<<(int64_t number) { return *this << std::to_string(number); }
  Printer &operator<<(Type type);
  Printer &operator<<(Attribute attribute);
  Printer &operator<<(const Operand &operand) { return *this << nameOf(operand); }
  Printer &operator<<(const Value &value) { return *this << value.name.text(); }

  /// Prints items with commas between them.
  template <typename Items>
  Printer &list(const Items &items) {
    llvm::interleave(items, [&](const auto &item) { *this << item; }, [&] { *this << ", "; });
    return *this;
  }

  static std::string nameOf(const Operand &operand);
  Speller &spell() { return speller; }
  void newline();
  /// MLIR ends a few lines with a space. We do so only to match it byte for byte.
  StringRef straySpace() const { return mimicsMlir ? " " : ""; }
  void mimicMlir() { mimicsMlir = true; }

  /// ` {name = value}` for each attribute that is not `shown` elsewhere, if there is one.
  void attributes(const Operation &op, ArrayRef<StringRef> shown, StringRef keyword = {});
  /// `showsArguments` is false where the operation's own syntax names the entry arguments.
  void region(const Operation &owner, const Region &body, bool showsArguments = false,
              bool showsTerminator = false);

  /// For an operation that its custom form cannot express. Its `print` calls this instead of
  /// printing anything, and the name that is already written is taken back.
  void useGenericForm(const Operation &op);
  /// Whether `attributes` would print any.
  static bool hasOtherAttributes(const Operation &op, ArrayRef<StringRef> shown);

  void statement(const Operation &op);
  /// Prints statements as if they stood directly in an operation of this default dialect.
  void statements(ArrayRef<Operation *> ops, StringRef dialect);

  /// Has each comment printed on a line before the first operation that starts on or after its
  /// line. The offsets are those of the lines' starts, in order.
  void keepComments(std::vector<std::pair<Offset, std::string>> kept) {
    comments = std::move(kept);
  }

  /// Prints those that no operation came after, and starts a new line.
  void remainingComments();

  std::string &text() { return out; }
  std::vector<Mapping> &mappings() { return mapped; }

private:
  void commentsUpTo(Offset offset);
  void results(const Operation &op);
  void label(Name name, ArrayRef<Value> arguments);
  void generic(const Operation &op);
  void opaque(const Operation &op);

  std::string out;
  Speller speller{out};
  std::vector<Mapping> mapped;
  std::string indentation;
  std::string lineEnding;
  StringRef defaultDialect;
  std::vector<std::pair<Offset, std::string>> comments;
  size_t nextComment = 0;
  /// Where in `out` the name of the latest modelled operation starts.
  size_t nameStart = 0;
  bool mimicsMlir = false;
};

} // namespace alsp::ir
