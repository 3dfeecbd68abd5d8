#include "lit/directives/Bindings.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/Sequence.h"

namespace alsp::lit {
namespace {

/// Follows the variables through the directives of one call, in the order in which they match.
class Binder {
public:
  Binder(Bindings &bindings, const FileCheckCall *call)
      : bindings(bindings), call(call), hasScopes(call && call->options.enableVarScope) {
    if (call)
      for (StringRef name : definedOnCommandLine(call->options))
        values[name] = {};
  }

  /// The directive's variables are those from `first` up to `end`.
  void read(const Directive &directive, uint32_t first, uint32_t end) {
    using Kind = Directive::Kind;
    // A `-NOT` is tried once the directive or the `-DAG` group after it has matched.
    if (isInDagGroup && directive.kind != Kind::Dag)
      bindWaiting();
    isInDagGroup = directive.kind == Kind::Dag;
    for (uint32_t variable = first; variable < end; ++variable) {
      if (directive.kind == Kind::Not)
        waiting.push_back(variable);
      else
        bind(variable);
    }
    if (directive.kind != Kind::Not && directive.kind != Kind::Dag)
      bindWaiting();
    if (directive.kind == Kind::Label && hasScopes)
      ++scope;
  }

  void bindWaiting() {
    for (uint32_t variable : waiting)
      bind(variable);
    waiting.clear();
  }

private:
  struct Value {
    /// It has none if it comes from the command line.
    std::optional<uint32_t> definition;
    uint32_t scope = 0;
  };

  void bind(uint32_t index) {
    const Variable &variable = bindings.variables[index];
    if (variable.isDefinition) {
      values[variable.name] = {index, scope};
      return;
    }
    auto found = values.find(variable.name);
    if (found == values.end())
      bindings.unbound.push_back({index, call});
    else if (found->second.scope != scope && variable.name[0] != '$')
      bindings.unbound.push_back({index, call, found->second.definition});
    else if (found->second.definition)
      bindings.bound.push_back({index, *found->second.definition});
  }

  Bindings &bindings;
  const FileCheckCall *call;
  bool hasScopes;
  llvm::DenseMap<StringRef, Value> values;
  uint32_t scope = 0;
  bool isInDagGroup = false;
  SmallVector<uint32_t> waiting;
};

} // namespace

SmallVector<StringRef> definedOnCommandLine(const FileCheckOptions &options) {
  SmallVector<StringRef> names;
  for (StringRef define : options.defines) {
    // A number is `#NAME=` or `#%x,NAME=`.
    StringRef name = define.split('=').first;
    names.push_back(name.substr(name.find_last_of("#,") + 1).trim());
  }
  return names;
}

Bindings bindVariables(const CheckSetup &setup, ArrayRef<Directive> directives) {
  Bindings bindings;
  std::vector<uint32_t> starts{0};
  for (const Directive &directive : directives) {
    if (directive.pattern.contains("[["))
      llvm::append_range(bindings.variables, parsePattern(directive).variables);
    starts.push_back(bindings.variables.size());
  }
  auto bindFor = [&](const FileCheckCall *call) {
    Binder binder(bindings, call);
    for (auto [i, directive] : llvm::enumerate(directives))
      if (!call || call->options.hasPrefix(directive.prefix))
        binder.read(directive, starts[i], starts[i + 1]);
    binder.bindWaiting();
  };
  for (const FileCheckCall &call : setup.calls)
    bindFor(&call);
  if (setup.calls.empty())
    bindFor(nullptr);
  if (!llvm::is_sorted(bindings.bound))
    llvm::sort(bindings.bound);
  bindings.bound.erase(llvm::unique(bindings.bound), bindings.bound.end());
  return bindings;
}

std::optional<uint32_t> Bindings::variableAt(Offset offset) const {
  auto next = llvm::partition_point(variables,
                                    [&](const Variable &each) { return each.range.end < offset; });
  if (next == variables.end() || next->range.begin > offset)
    return std::nullopt;
  return next - variables.begin();
}

SmallVector<uint32_t> Bindings::definitionsOf(uint32_t variable) const {
  if (variables[variable].isDefinition)
    return {variable};
  SmallVector<uint32_t> definitions;
  for (const Binding &binding : std::ranges::equal_range(bound, variable, {}, &Binding::use))
    definitions.push_back(binding.definition);
  return definitions;
}

std::vector<uint32_t> Bindings::relativesOf(uint32_t variable) const {
  llvm::IntEqClasses classes(variables.size());
  for (auto [use, definition] : bound)
    classes.join(use, definition);
  for (const Unbound &each : unbound)
    if (each.outOfScope)
      classes.join(each.use, *each.outOfScope);
  classes.compress();
  std::vector<uint32_t> relatives;
  for (uint32_t each : llvm::seq<uint32_t>(variables.size()))
    if (classes[each] == classes[variable])
      relatives.push_back(each);
  return relatives;
}

} // namespace alsp::lit
