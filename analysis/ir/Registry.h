#pragma once

// Finds an operation's definition by its name, or by a name that it had in an older MLIR.

#include "ir/OpDefinition.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

#include <mutex>

namespace alsp::schema {
class Catalog;
} // namespace alsp::schema

namespace alsp::syntax {
class Parser;
struct Token;
} // namespace alsp::syntax

namespace alsp::ir {

/// A name that an older MLIR gave to an operation.
struct OldSpelling {
  /// Today's name. The operation is opaque unless that is written by hand.
  std::string modern;
  /// Set if more than the name has changed.
  std::function<void(syntax::OpParser &)> parse;
};

/// How much we know of a dialect, and so what follows if we find no operation of some name in it.
enum class Coverage : uint8_t {
  /// Nothing follows.
  None,
  /// It may have further operations, but a name that is one slip from a known one is suspect.
  Partial,
  /// We know all that MLIR 22 has, so the name can only be right in another release.
  Release,
  /// The name is a mistake.
  Whole,
};

/// The operations that are written by hand. `schema::CatalogRegistry` adds those that TableGen
/// describes. Copies share their tables, and nothing may be added once a registry is in use.
class Registry {
public:
  /// Adds what data cannot say to a definition that was made from a description.
  using Refinement = std::function<void(OpDefinition &)>;

  Registry() = default;
  Registry(const Registry &) = default;
  virtual ~Registry() = default;

  /// The definition hides any description of the same name. `finish` completes it when it is first
  /// found, so that starting up pays nothing for the operations that a file does not use.
  void add(OpDefinition definition, void (*finish)(OpDefinition &));
  void refine(StringRef name, Refinement refinement);
  /// Refines each described operation of a dialect, before that operation's own refinements.
  void refineEach(StringRef dialect, Refinement refinement) {
    refine(dialect, std::move(refinement));
  }
  /// Declares a dialect of MLIR's own whose operations are not all written by hand.
  void addUpstreamDialect(StringRef dialect) { tables->upstreamDialects.insert(dialect); }
  void addOldSpelling(StringRef name, OldSpelling meaning) {
    tables->oldSpellings[name] = std::move(meaning);
  }

  virtual const OpDefinition *find(StringRef name) const { return findHandWritten(name); }
  /// What TableGen says of an operation, even of one that is written by hand. It may be null.
  virtual const schema::OpDescription *describe(StringRef /*name*/) const { return nullptr; }
  virtual Coverage coverageOf(StringRef dialect) const {
    return isModelled(dialect) ? Coverage::Whole : Coverage::None;
  }
  /// Null if nothing is described.
  virtual const schema::Catalog *catalog() const { return nullptr; }
  /// The whole names of a dialect's operations, in order.
  virtual std::vector<StringRef> operationsOf(StringRef dialect) const;
  /// Checks a dialect's type or attribute. The input holds just the `<...>` after `name`, if any.
  virtual void checkDialectSymbol(syntax::Parser & /*p*/, const syntax::Token & /*name*/) const {}

  const OpDefinition *findHandWritten(StringRef name) const;
  const OldSpelling *findOldSpelling(StringRef name) const;
  /// Whether all of the dialect is written by hand.
  bool isModelled(StringRef dialect) const {
    return tables->modelledDialects.contains(dialect) && !isUpstream(dialect);
  }
  bool isUpstream(StringRef dialect) const { return tables->upstreamDialects.contains(dialect); }
  /// The hand-written operation that `name` would be, if its prefix were not one slip from that
  /// operation's dialect.
  const OpDefinition *findWithMisspeltDialect(StringRef name) const;
  /// The names of the hand-written operations.
  ArrayRef<StringRef> names() const { return tables->allNames; }

  /// Brings the generic form of a modelled operation, once it is read, up to date.
  void (*upgradeGeneric)(syntax::OpParser &) = nullptr;

protected:
  /// Those of an operation, or of a dialect.
  ArrayRef<Refinement> refinementsOf(StringRef name) const;

private:
  struct Entry {
    OpDefinition definition;
    void (*finish)(OpDefinition &) = nullptr;
    std::once_flag isFinished;
  };
  struct Tables {
    llvm::StringMap<Entry> definitions;
    llvm::StringMap<OldSpelling> oldSpellings;
    llvm::StringMap<std::vector<Refinement>> refinements;
    std::vector<StringRef> allNames;
    llvm::StringSet<> modelledDialects;
    llvm::StringSet<> upstreamDialects;
  };
  std::shared_ptr<Tables> tables = std::make_shared<Tables>();
};

} // namespace alsp::ir
