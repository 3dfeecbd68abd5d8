#include "tablegen/Link.h"

#include "schema/archive/Archive.h"
#include "tablegen/snippets/DialectFunctions.h"
#include "tablegen/snippets/Vocabulary.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

#include <map>

namespace alsp::tablegen {

using namespace schema;

namespace {

template <typename T>
bool meanTheSame(T a, T b) {
  a.documentation = b.documentation = {};
  return encode(a) == encode(b);
}

/// Returns whether no two definitions of a name differ.
template <typename T>
bool dropRepeats(std::vector<T> &list) {
  // Definitions without a mnemonic share one name, and are told apart by their classes.
  auto keyOf = [](const T &each) {
    return each.name + (each.name.ends_with('.') ? each.cppClass : "");
  };
  std::map<std::string, std::optional<T>> byKey;
  for (T &each : list) {
    auto [entry, isNew] = byKey.try_emplace(keyOf(each));
    std::optional<T> &kept = entry->second;
    if (isNew) {
      kept = std::move(each);
    } else if (kept) {
      const SourceLocation &a = kept->documentation.location, &b = each.documentation.location;
      if ((a.file != b.file || a.line != b.line) && !meanTheSame(*kept, each))
        kept.reset();
    }
  }
  list.clear();
  for (auto &[key, kept] : byKey)
    if (kept)
      list.push_back(std::move(*kept));
  std::ranges::stable_sort(list, {}, &T::name);
  return list.size() == byKey.size();
}

template <typename T>
void moveAll(std::vector<T> &from, std::vector<T> &to) {
  std::ranges::move(from, std::back_inserter(to));
}

/// What a C++ class is in IR.
struct Class {
  std::string name;
  /// Null for an operation.
  const Definition *definition = nullptr;
  bool isType = false;
};

class Linker {
public:
  Linker(ArrayRef<DialectDescription> dialects, DialectFinder findOther) : findOther(findOther) {
    for (const DialectDescription &dialect : dialects)
      index(dialect);
  }

  void link(const DialectDescription &dialect, OpDescription &op) {
    scope = op.cppClass;
    for (ValueDescription &value : llvm::concat<ValueDescription>(op.operands, op.results)) {
      link(value.type.predicate);
      link(value.type.builder);
      value.type.definition = nameOf(value.type.cppClass);
    }
    for (AttributeDescription &attribute : op.attributes) {
      link(attribute.constraint.predicate);
      link(attribute.constraint.impliedType);
      attribute.constraint.definition = nameOf(attribute.constraint.cppClass);
    }
    for (Relation &relation : op.relations)
      link(relation.predicate);
    for (TypeDerivation &derivation : op.derivations)
      link(derivation.transform);
    // A bare `ModuleOp` may be one of the dialect's own operations that we have not seen.
    auto nameOfOperation = [&](StringRef cppClass) {
      std::string name = nameOf(cppClass);
      bool isCertain = dialect.isComplete || cppClass.contains("::") ||
                       StringRef(name).split('.').first == dialect.name;
      return isCertain ? name : "";
    };
    for (std::string &parent : op.parents)
      parent = nameOfOperation(parent);
    if (llvm::is_contained(op.parents, ""))
      op.parents.clear();
    op.implicitTerminator = nameOfOperation(op.implicitTerminator);
  }

  void link(Definition &definition) {
    scope = definition.cppClass;
    for (ParameterDescription &parameter : definition.parameters) {
      // A parameter that has a parser of its own has no predicate.
      const Class *found = parameter.predicate.isUnknown() ? nullptr : find(parameter.cppClass);
      link(parameter.predicate);
      if (found && found->definition && parameter.syntax == ParameterSyntax::Unknown) {
        parameter.syntax = found->isType ? ParameterSyntax::Type : ParameterSyntax::Attribute;
        parameter.definition = found->name;
      }
    }
  }

private:
  void index(const DialectDescription &dialect) {
    auto add = [&](StringRef cppClass, Class entry) {
      classes.try_emplace(cppClass.ltrim(':'), std::move(entry));
    };
    for (const OpDescription &op : dialect.operations)
      add(op.cppClass, {op.name});
    // Builtin types and attributes have no prefix and no mnemonic.
    if (dialect.name == "builtin")
      return;
    for (const Definition &type : dialect.types)
      add(type.cppClass, {type.name, &type, true});
    for (const Definition &attribute : dialect.attributes)
      add(attribute.cppClass, {attribute.name, &attribute});
  }

  const Class *findQualified(StringRef cppClass) {
    // MLIR's namespaces are the names of their dialects, apart from case.
    if (StringRef inner = cppClass; !classes.contains(cppClass) && inner.consume_front("mlir::")) {
      std::string name = inner.contains(':') ? inner.split(':').first.lower() : "builtin";
      if (const DialectDescription *other = sought.insert(name).second ? findOther(name) : nullptr)
        index(*other);
    }
    auto found = classes.find(cppClass);
    return found == classes.end() ? nullptr : &found->second;
  }

  /// Looks in the enclosing namespaces, as C++ does, and then in `mlir`, which most files use.
  const Class *find(StringRef cppClass) {
    if (cppClass.empty() || isBuiltinClass(cppClass))
      return nullptr;
    if (cppClass.consume_front("::"))
      return findQualified(cppClass);
    for (StringRef outer = scope.ltrim(':'); outer.contains("::");) {
      outer = outer.rsplit("::").first;
      if (const Class *found = findQualified((outer + "::" + cppClass).str()))
        return found;
    }
    const Class *global = findQualified(cppClass);
    return global ? global : findQualified("mlir::" + cppClass.str());
  }

  std::string nameOf(StringRef cppClass) {
    const Class *found = find(cppClass);
    return found ? found->name : "";
  }

  void link(Term &term) {
    for (Term &operand : term.operands)
      link(operand);
    if (term.number != kUnlinked ||
        !llvm::is_contained({TermKind::Type, TermKind::IsDefinition, TermKind::Parameter},
                            term.kind))
      return;
    term.number = 0;
    std::string cpp = std::exchange(term.text, "");
    auto [cppClass, getter] = StringRef(cpp).split('.');
    const Class *found = find(cppClass);
    const Definition *definition = found ? found->definition : nullptr;
    if (term.kind == TermKind::IsDefinition && !definition && !dialectOfClass(cppClass).empty()) {
      term.text = dialectOfClass(cppClass).str() + ".";
    } else if (term.kind == TermKind::IsDefinition) {
      term.kind = definition ? TermKind::IsDefinition : TermKind::Implements;
      term.text = definition ? StringRef(definition->name) : unqualified(cppClass);
    } else if (definition && term.kind == TermKind::Parameter) {
      for (const ParameterDescription &parameter : definition->parameters)
        if (getter == "get" + llvm::convertToCamelFromSnakeCase(parameter.name, true))
          term.text = parameter.name;
    } else if (definition && definition->parameters.empty() && !definition->hasCppParser &&
               definition->assemblyFormat.value_or("").empty() &&
               !definition->name.ends_with('.')) {
      term.text = "!" + definition->name;
    }
    if (term.text.empty())
      term = {};
  }

  DialectFinder findOther;
  llvm::StringMap<Class> classes;
  llvm::StringSet<> sought;
  /// The class whose description is being linked.
  StringRef scope;
};

} // namespace

std::vector<DialectDescription> merge(std::vector<DialectDescription> parts) {
  std::ranges::stable_sort(parts, {}, &DialectDescription::name);
  std::vector<DialectDescription> dialects;
  for (DialectDescription &part : parts) {
    if (dialects.empty() || dialects.back().name != part.name) {
      dialects.push_back(std::move(part));
      continue;
    }
    DialectDescription &whole = dialects.back();
    moveAll(part.operations, whole.operations);
    moveAll(part.types, whole.types);
    moveAll(part.attributes, whole.attributes);
    whole.isComplete &= part.isComplete;
    whole.hasGeneratedTypeParser &= part.hasGeneratedTypeParser;
    whole.hasGeneratedAttributeParser &= part.hasGeneratedAttributeParser;
  }
  for (DialectDescription &dialect : dialects) {
    dialect.isComplete &= dropRepeats(dialect.operations);
    dialect.hasGeneratedTypeParser &= dropRepeats(dialect.types);
    dialect.hasGeneratedAttributeParser &= dropRepeats(dialect.attributes);
  }
  return dialects;
}

void link(std::vector<DialectDescription> &dialects, DialectFinder findOther) {
  Linker linker(dialects, findOther);
  for (DialectDescription &dialect : dialects) {
    for (OpDescription &op : dialect.operations)
      linker.link(dialect, op);
    for (Definition &definition : llvm::concat<Definition>(dialect.types, dialect.attributes))
      linker.link(definition);
  }
}

} // namespace alsp::tablegen
