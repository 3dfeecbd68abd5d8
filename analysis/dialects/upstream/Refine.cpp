#include "dialects/upstream/Refine.h"

namespace alsp::dialects {

void addDirectives(Registry &registry, StringRef dialect, ArrayRef<Directive> directives) {
  std::vector<std::shared_ptr<const Directive>> shared;
  for (const Directive &each : directives)
    shared.push_back(std::make_shared<const Directive>(each));
  registry.refineEach(dialect, [shared = std::move(shared)](OpDefinition &definition) {
    llvm::append_range(definition.directives, shared);
  });
}

void waive(OpDefinition &definition, ArrayRef<StringRef> attributes) {
  for (AttributeSlot &slot : definition.attributes)
    if (llvm::is_contained(attributes, slot.name))
      slot = allows(slot.name, kAnyAttribute);
}

SmallVector<Type> returnedTypes(const Operation &function, size_t /*region*/) {
  Attribute type = function.attribute("function_type");
  if (!type.is(AttributeKind::Type) || !type.type().is(TypeKind::Function))
    return {Type()};
  return type.type().results();
}

TypeList unknownTypes(size_t count) {
  TypeList list;
  for (size_t i = 0; i < count; ++i)
    list.add({}, {});
  return list;
}

} // namespace alsp::dialects
