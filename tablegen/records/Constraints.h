#pragma once

// Describes the records that constrain types and attributes, and those of enums.

#include "tablegen/records/Fields.h"

#include <map>

namespace alsp::tablegen {

/// The C++ expression that a `Pred` record stands for.
std::string expandPredicate(const Record *predicate);

schema::EnumDescription describeEnum(const Record &enumInfo);

/// Most operations share their constraints, so each predicate is decoded once.
class Constraints {
public:
  explicit Constraints(const llvm::RecordKeeper &records);

  /// A dialect may have a `FloatType` of its own, so that the bare name may mean either. This gives
  /// each such name a namespace in which nothing is found.
  std::string hideAmbiguousNames(StringRef cpp) const;

  /// Of a record with a `predicate` field.
  const Term &predicateOf(const Record &constraint);
  /// A `Variadic` or an `Optional` is described as the type that it wraps.
  schema::TypeConstraint describeType(const Record &constraint);
  schema::AttributeConstraint describeAttribute(const Record &constraint);

private:
  std::vector<StringRef> ambiguousNames;
  std::map<const Record *, Term> predicates;
};

} // namespace alsp::tablegen
