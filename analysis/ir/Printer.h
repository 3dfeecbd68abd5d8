#pragma once

// What the definition of an operation uses to print its custom form. The layout of statements and
// regions is left to `module::ModulePrinter`, which derives from this.

#include "ir/Operation.h"
#include "ir/Spelling.h"

namespace alsp::ir {

/// Prints operations whose operands point to their values.
class Printer {
public:
  Printer() = default;
  Printer(const Printer &) = delete;
  virtual ~Printer() = default;

  Printer &operator<<(StringRef text) {
    // Most of these are nothing, or one blank or mark.
    if (text.size() == 1)
      out += text[0];
    else if (!text.empty())
      out += text;
    return *this;
  }
  Printer &operator<<(const char *text) { return *this << StringRef(text); }
  Printer &operator<<(const std::string &text) { return *this << StringRef(text); }
  Printer &operator<<(int64_t number) { return *this << std::to_string(number); }
  Printer &operator<<(Type type);
  Printer &operator<<(Attribute attribute);
  Printer &operator<<(const Operand &operand);
  Printer &operator<<(const Value &value) { return *this << value.name.text(); }

  /// Prints items with commas between them.
  template <typename Items>
  Printer &list(const Items &items) {
    llvm::interleave(items, [&](const auto &item) { *this << item; }, [&] { *this << ", "; });
    return *this;
  }

  static std::string nameOf(const Operand &operand);
  Speller &spell() { return speller; }
  /// Starts a line that is indented as the operation is.
  virtual void newline() = 0;
  /// MLIR ends a few lines with a space. We do so only to match it byte for byte.
  StringRef straySpace() const { return mimicsMlir ? " " : ""; }
  void mimicMlir() { mimicsMlir = true; }

  /// ` {name = value}` for each attribute that is not `shown` elsewhere, if there is one.
  void attributes(const Operation &op, ArrayRef<StringRef> shown, StringRef keyword = {});
  /// Whether `attributes` would print any.
  static bool hasOtherAttributes(const Operation &op, ArrayRef<StringRef> shown);
  /// `showsArguments` is false where the operation's own syntax names the entry arguments.
  void region(const Operation &owner, const Region &body, bool showsArguments = false,
              bool showsTerminator = false) {
    printRegion(owner, body, showsArguments, showsTerminator);
  }
  /// Prints ` loc(...)` after the type of an argument, if locations are being printed.
  virtual void argumentLocation(const Value &argument) = 0;

  /// An operation's `print` calls this, instead of printing anything, if its custom form cannot
  /// express it. The name that is already written is taken back.
  void useGenericForm(const Operation &op);

  std::string &text() { return out; }

protected:
  virtual void printRegion(const Operation &owner, const Region &body, bool showsArguments,
                           bool showsTerminator) = 0;

  // These print an operation from its name on. The prefix of `defaultDialect` is left out.
  void custom(const Operation &op, StringRef defaultDialect);
  void generic(const Operation &op);

  std::string out;

private:
  Speller speller{out};
  /// Where in `out` the name of the latest modelled operation starts.
  size_t nameStart = 0;
  bool mimicsMlir = false;
};

} // namespace alsp::ir
