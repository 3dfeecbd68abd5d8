#pragma once

// Parses sections, regions and statements, and recovers from their errors.

#include "syntax/KnownSignatures.h"
#include "syntax/OpParser.h"
#include "syntax/Parse.h"
#include "syntax/Reuse.h"
#include "syntax/Run.h"

namespace alsp::syntax {

/// One pass over a file. Sections.cpp and Regions.cpp find its structure, Statements.cpp reads
/// well-formed statements, OperationNames.cpp looks up their names, Recovery.cpp reads opaque and
/// broken ones, and ParseAhead.cpp shares a large region among the cores.
class StatementParser final : public OpParser {
public:
  /// `repairs` has the offsets of the braces that are taken to have no partner, in order.
  StatementParser(const text::Text &text, ir::Context &context, const ParseOptions &options,
                  Reuse reuse, ArrayRef<Offset> repairs);

  Tree parseFile();
  /// In a section that is still unbalanced, it then blames every brace that is out of line.
  void trustIndentation() { trustsIndentation = true; }
  /// The braces that another pass should repair.
  ArrayRef<Offset> culprits() const { return newCulprits; }

  void region(ArrayRef<ir::Value> arguments) override;
  void redefine(StringRef name) override;
  void parseAsOpaque(StringRef name) override;
  StringRef wantedTerminator() override;
  bool isAtIndentedLine() const override;
  uint64_t namedResultCount() const override;

private:
  /// How a region is known to end.
  enum class Ending : uint8_t { AtBrace, ByIndentation, AtNextSymbol, AtSectionEnd };

  /// `%name` or `%name:count`.
  struct ResultName {
    ir::Name name;
    LocalRange range;
    uint32_t count = 1;
  };

  static constexpr Offset kNoHorizon = UINT32_MAX;

  // ParseAhead.cpp
  /// Does nothing before `nextTry`, which belongs to the run and is moved on.
  void parseAhead(const Run &run, bool isFile, Offset &nextTry);
  const Slot *findAhead(bool isFile);

  // Sections.cpp
  void parseSections(Run &file);
  void parseSection(Run &file);
  bool isAtFinalOutput(const Run &run);
  void continueAt(Offset lineStart);

  // Regions.cpp
  void parseBody(ArrayRef<ir::Value> arguments, std::optional<Token> brace);
  void parseEntryLabel(ir::Region &body, ArrayRef<ir::Value> named);
  void parseStatements(Run &run, Ending ending, uint32_t ownerIndent);
  bool isAtEnd(Ending ending, uint32_t ownerIndent) const;
  bool reuseStatements(Run &run, const Slot *old, Ending ending, uint32_t ownerIndent);
  void skipPiece(Run &run, const Slot &slot);
  void closeBody(const Run &run, const std::optional<Token> &brace, Ending ending);
  void skipTooDeep();
  Setting innerSetting() const;
  bool isRepaired(LocalRange range) const;
  void blame(Offset brace);

  // Statements.cpp
  void parseStatement(Statement &statement);
  void parseByKind();
  void parseLabel();
  void parseAlias();
  void parseMetadata();
  void parseResultNames();
  void parseOperation();
  void parseCustom(const Token &name);
  void parseGeneric();
  void parseProperties();
  void parseDefined();
  void expectEnd();
  void bindResults();
  ir::Operation *makeOperation();
  void finishStatement(ir::Operation &made);

  // OperationNames.cpp
  const ir::OldSpelling *resolve(StringRef written, bool isGeneric);
  void adopt(const ir::OpDefinition &definition, bool isGeneric, ir::Name name = {});
  void setUnmodelled(StringRef name);
  void reportUnknown(StringRef written, StringRef dialect, bool isGeneric);

  // Recovery.cpp
  void recover(const Checkpoint &start);
  bool retryWithin(const Checkpoint &start);
  std::optional<Offset> findEnd() const;
  void becomeBroken();
  bool mayBecomeOpaque() const;
  void forgiveFaults();
  void becomeOpaque();
  void noteNamesBeforeRegions();
  void scanLoosely();
  void noteLooseToken();
  SmallVector<ir::Value> tentativeArguments() const;
  void parseUnopenedBody();

  /// The statement that is being parsed.
  struct Current {
    explicit Current(Statement &statement) : statement(statement) {}

    Statement &statement;
    SmallVector<ResultName, 2> resultNames;
    /// After its name, or after its last region.
    std::optional<Checkpoint> resumePoint;
    /// A region of it is never closed, so what follows is no part of it.
    bool isCutShort = false;
  };
  void markResumePoint() { now->resumePoint.emplace(lexer, current, previousEnd); }

  const ParseOptions &options;
  const ir::Registry &registry;
  Reuse reuse;
  ArrayRef<Offset> repairs;
  ParseState parseState;
  Current *now = nullptr;
  const Run *enclosing = nullptr;
  unsigned depth = 0;
  /// A parser that works ahead of another starts no statement from here on.
  Offset horizon = kNoHorizon;
  /// The pieces that were parsed ahead, with the nearest last. After a missing brace they are found
  /// from within another region than was guessed.
  std::vector<Slot> ahead;
  /// How many bytes were searched for places from which to parse ahead.
  size_t scannedAhead = 0;
  /// It is null until a part of the text is parsed ahead.
  std::shared_ptr<KnownSignatures> signatures;
  /// A file has a few operations again and again. These are by a hash of the name.
  std::array<std::pair<ir::Name, const ir::OpDefinition *>, 128> recentOperations;
  size_t statementCount = 0;
  std::vector<Offset> newCulprits;
  bool hasBlamedSection = false;
  bool trustsIndentation = false;
};

} // namespace alsp::syntax
