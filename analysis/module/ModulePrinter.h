#pragma once

// The one printer of a module's statements, which `Print.h` drives. An operation's definition
// prints its custom form, and this lays out statements and regions around that. It can also keep
// the source: then it copies each operation that was not touched, and the gaps between statements.

#include "ir/Printer.h"
#include "module/Print.h"

namespace alsp::module {

class ModulePrinter final : public ir::Printer {
public:
  struct Options {
    bool keepsSource = false;
    /// The comments, in order, that no copied text holds. Each is printed on a line of its own
    /// before the operation that it was in or before.
    ArrayRef<Range> strayComments;
    /// If it is set, each operation and argument is printed with its location.
    DefaultLocation defaultLocation;
    /// How many regions stand around the outermost statements.
    unsigned depth = 0;
    ArrayRef<Excerpt> excerpts;
  };

  ModulePrinter(const Module &module, Options options);

  void print(const Run &run);

  void newline() override { newline(frame.indentation); }
  void argumentLocation(const ir::Value &argument) override;

  /// It is filled unless the source is kept.
  std::vector<Mapping> mappings;
  /// Where a blank stands for an excerpt, and the definitions of the aliases that those use.
  std::vector<Offset> gaps;
  std::string excerptDefinitions;
  // These are filled if the source is kept.
  SourceMap sourceMap;
  std::vector<Range> copied;

private:
  /// Changes the indentation of copied lines that start with `from`.
  struct Shift {
    std::string from;
    std::string to;
  };

  /// What holds throughout one region.
  struct Frame {
    Offset margin = kNowhere;
    std::string indentation;
    /// The indentation of the region's owner, which its labels and its `}` have.
    std::string outerIndentation;
    Shift shift;
    StringRef defaultDialect;
  };

  Frame frameFor(const Body &body);
  Shift shiftFor(Offset margin) const;

  void printRegion(const ir::Operation &operation, const ir::Region &region, bool showsArguments,
                   bool showsTerminator) override;
  void printBlocks(const Body &body, const Op *hidden);
  void printStatement(const Op &op, StringRef indentation);
  bool leaveGapFor(const Op &op);
  void printOperation(const Op &op);
  void printResults(const Op &op);
  void printLabel(ir::Name name, ArrayRef<ir::Value> arguments);
  void printLocation(const Op &op);
  void printStrayComments(Offset limit);
  void copyOperation(const Op &op, Offset from);
  void copyResults(const Op &op);

  void newline(StringRef indentation);
  void copy(Range range, const Shift &shift);
  bool copyLeading(Range gap, const Shift &shift);
  void copyTrailing(Range gap);
  Offset firstLineEnd(Range gap) const;

  const text::Text &source;
  Options options;
  std::string lineEnding = "\n";
  /// One level of indentation, as the document has it.
  std::string unit = "  ";
  Frame frame;
  /// Where the text that was printed last ends in the document, if it was copied.
  Offset copiedUpTo = kNowhere;
};

/// Whether `text` names the value that the operand uses now.
bool isSpelledAs(StringRef text, const ir::Operand &operand);

} // namespace alsp::module
