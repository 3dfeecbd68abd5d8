#pragma once

// Adds the dialects of a catalog to the hand-written operations. A dialect is decoded, and a
// definition made, only when a file first asks for it.

#include "ir/Registry.h"
#include "schema/DialectSymbols.h"

namespace alsp::schema {

/// It never changes as seen from outside, and any thread may use it.
class CatalogRegistry final : public ir::Registry {
public:
  /// MLIR's own dialects.
  explicit CatalogRegistry(const ir::Registry &handWritten);
  /// A project's dialects, whose operations win over those of the same name in `builtIn`.
  CatalogRegistry(const CatalogRegistry &builtIn, std::shared_ptr<const Catalog> project);
  ~CatalogRegistry() override;

  const ir::OpDefinition *find(StringRef name) const override;
  const OpDescription *describe(StringRef name) const override;
  ir::Coverage coverageOf(StringRef dialect) const override;
  const Catalog *catalog() const override { return &symbols.catalog(); }
  std::vector<StringRef> operationsOf(StringRef dialect) const override;
  void checkDialectSymbol(syntax::Parser &p, const syntax::Token &name) const override;

private:
  struct Dialect;
  struct Slot;

  /// Null unless this registry, and not the one below it, has the dialect.
  Dialect *load(StringRef name) const;
  void define(Slot &slot) const;

  /// Both are null in the built-in registry.
  const CatalogRegistry *below = nullptr;
  std::shared_ptr<const Catalog> project;
  DialectSymbols symbols;
  /// There is one for each of the catalog's names.
  std::unique_ptr<Dialect[]> dialects;
};

} // namespace alsp::schema
