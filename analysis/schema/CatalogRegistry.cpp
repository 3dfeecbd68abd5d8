#include "schema/CatalogRegistry.h"

#include "schema/DescribedOp.h"

namespace alsp::schema {

using namespace ir;

struct CatalogRegistry::Slot {
  const OpDescription *description = nullptr;
  std::once_flag isDefined;
  const OpDefinition *definition = nullptr;
  std::unique_ptr<DescribedOp> described;
  /// A hand-written definition, with the project's own as its alternative.
  std::unique_ptr<OpDefinition> adapted;
};

struct CatalogRegistry::Dialect {
  std::once_flag isLoaded;
  const DialectDescription *description = nullptr;
  llvm::StringMap<Slot> slots;
  Coverage coverage = Coverage::None;
};

namespace {

/// Whether code that was written for the operands, results and attributes of `ours` can read an
/// operation that `theirs` describes.
bool hasSameParts(const OpDescription &ours, const OpDescription &theirs) {
  auto isSameGroup = [](const ValueDescription &a, const ValueDescription &b) {
    return a.name == b.name && a.variadicity == b.variadicity;
  };
  auto isKept = [&](const AttributeDescription &wanted) {
    return llvm::any_of(theirs.attributes, [&](const AttributeDescription &each) {
      return each.name == wanted.name && each.constraint.cppClass == wanted.constraint.cppClass &&
             (wanted.isOptional || !each.isOptional);
    });
  };
  return std::ranges::equal(ours.operands, theirs.operands, isSameGroup) &&
         std::ranges::equal(ours.results, theirs.results, isSameGroup) &&
         ours.regions.size() == theirs.regions.size() &&
         ours.successors.size() == theirs.successors.size() &&
         llvm::all_of(ours.attributes, isKept);
}

bool hasSameTypes(const OpDescription &ours, const OpDescription &theirs) {
  auto isSame = [](const ValueDescription &a, const ValueDescription &b) {
    return a.type.predicate == b.type.predicate;
  };
  return std::ranges::equal(ours.operands, theirs.operands, isSame) &&
         std::ranges::equal(ours.results, theirs.results, isSame);
}

/// Hand-written code takes the shapes of these types for granted.
bool hasSameClasses(const OpDescription &ours, const OpDescription &theirs) {
  auto isSame = [](const ValueDescription &a, const ValueDescription &b) {
    return a.type.cppClass == b.type.cppClass;
  };
  return std::ranges::equal(ours.operands, theirs.operands, isSame) &&
         std::ranges::equal(ours.results, theirs.results, isSame);
}

Coverage coverageOfDescription(const DialectDescription &dialect, Coverage builtIn) {
  if (dialect.isBuiltIn)
    return dialect.isComplete ? Coverage::Release : Coverage::Partial;
  if (dialect.operations.empty())
    return builtIn;
  // A project that has few of the operations of one of MLIR's dialects only adds to it.
  const DialectDescription *twin = Catalog::builtIn().find(dialect.name);
  auto isCopied = [&](const OpDescription &each) { return dialect.findOperation(each.name); };
  if (twin &&
      2 * static_cast<size_t>(llvm::count_if(twin->operations, isCopied)) < twin->operations.size())
    return dialect.isComplete ? builtIn : Coverage::Partial;
  return dialect.isComplete ? Coverage::Whole : Coverage::Partial;
}

} // namespace

CatalogRegistry::CatalogRegistry(const Registry &handWritten)
    : Registry(handWritten), symbols(Catalog::builtIn()),
      dialects(std::make_unique<Dialect[]>(symbols.catalog().names().size())) {}

CatalogRegistry::CatalogRegistry(const CatalogRegistry &builtIn,
                                 std::shared_ptr<const Catalog> project)
    : Registry(builtIn), below(&builtIn), project(std::move(project)), symbols(*this->project),
      dialects(std::make_unique<Dialect[]>(symbols.catalog().names().size())) {}

CatalogRegistry::~CatalogRegistry() = default;

CatalogRegistry::Dialect *CatalogRegistry::load(StringRef name) const {
  ArrayRef<StringRef> names = symbols.catalog().names();
  const StringRef *found = llvm::lower_bound(names, name);
  if (found == names.end() || *found != name)
    return nullptr;
  Dialect &dialect = dialects[found - names.begin()];
  std::call_once(dialect.isLoaded, [&] {
    const DialectDescription *description = symbols.catalog().find(name);
    if (!description || (below && description->isBuiltIn))
      return;
    dialect.description = description;
    dialect.coverage =
        coverageOfDescription(*description, below ? below->coverageOf(name) : Coverage::None);
    for (const OpDescription &each : description->operations)
      dialect.slots[each.name].description = &each;
  });
  return dialect.description ? &dialect : nullptr;
}

void CatalogRegistry::define(Slot &slot) const {
  const OpDescription &description = *slot.description;
  const OpDescription *ours = below ? below->describe(description.name) : &description;
  const OpDefinition *handWritten = findHandWritten(description.name);
  bool fits = ours && hasSameParts(*ours, description);
  if (handWritten && fits && ours->assemblyFormat == description.assemblyFormat &&
      hasSameTypes(*ours, description)) {
    slot.definition = handWritten;
    return;
  }
  std::vector<Refinement> refinements;
  for (StringRef name : {dialectOf(description.name), StringRef(description.name)})
    llvm::append_range(refinements, refinementsOf(name));
  if (handWritten || (!refinements.empty() && !(fits && hasSameClasses(*ours, description))))
    refinements = {
        [isKnown = handWritten || ours](OpDefinition &made) { made.staysOpaque = isKnown; }};
  slot.described = std::make_unique<DescribedOp>(description, symbols, !below, refinements);
  slot.definition = &slot.described->definition();
  // Where the project's syntax is C++ too, ours is the best that we know.
  if (handWritten && (fits || !slot.definition->parse)) {
    slot.adapted = std::make_unique<OpDefinition>(*handWritten);
    slot.adapted->alternative = slot.definition;
    slot.definition = slot.adapted.get();
  }
}

const OpDefinition *CatalogRegistry::find(StringRef name) const {
  if (const OpDefinition *handWritten = below ? nullptr : findHandWritten(name))
    return handWritten;
  if (Dialect *dialect = name.contains('.') ? load(dialectOf(name)) : nullptr) {
    if (auto found = dialect->slots.find(name); found != dialect->slots.end()) {
      Slot &slot = found->second;
      std::call_once(slot.isDefined, [&] { define(slot); });
      return slot.definition;
    }
  }
  return below ? below->find(name) : nullptr;
}

const OpDescription *CatalogRegistry::describe(StringRef name) const {
  const OpDescription *found = symbols.catalog().findOperation(name);
  return found || !below ? found : below->describe(name);
}

Coverage CatalogRegistry::coverageOf(StringRef dialect) const {
  if (!below && isModelled(dialect))
    return Coverage::Whole;
  if (const Dialect *loaded = load(dialect))
    return loaded->coverage;
  return below ? below->coverageOf(dialect) : Coverage::None;
}

std::vector<StringRef> CatalogRegistry::operationsOf(StringRef dialect) const {
  std::vector<StringRef> found =
      below ? below->operationsOf(dialect) : Registry::operationsOf(dialect);
  if (const Dialect *loaded = load(dialect))
    llvm::append_range(found, loaded->slots.keys());
  llvm::sort(found);
  found.erase(llvm::unique(found), found.end());
  return found;
}

void CatalogRegistry::checkDialectSymbol(syntax::Parser &p, const syntax::Token &name) const {
  // The hand-written dialects check their attributes where they are used.
  if (!isModelled(dialectOf(name.text.drop_front())))
    symbols.check(p, name);
}

} // namespace alsp::schema
