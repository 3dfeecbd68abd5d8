#include "tablegen/snippets/Vocabulary.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace alsp::tablegen {

using schema::BuiltinClass;
using enum schema::TermKind;

namespace {

/// Drops the namespaces that MLIR's sources may leave out.
StringRef shortened(StringRef name) {
  name.consume_front("::");
  if (!name.consume_front("mlir::"))
    name.consume_front("llvm::");
  return name;
}

Term is(Term subject, BuiltinClass builtin, StringRef text = "") {
  Term term = apply(Is, {std::move(subject)});
  if (!term.isUnknown()) {
    term.number = static_cast<int64_t>(builtin);
    term.text = text;
  }
  return term;
}

Term about(TermKind kind, Term subject, StringRef text, int64_t number = 0) {
  return subject.isUnknown() ? Term() : Term{kind, {std::move(subject)}, number, text.str()};
}

std::optional<BuiltinClass> builtinClassNamed(StringRef name) {
#define ALSP_CLASS(Name) Case(#Name, BuiltinClass::Name)
  // clang-format off
  return llvm::StringSwitch<std::optional<BuiltinClass>>(name)
      .ALSP_CLASS(IndexType).ALSP_CLASS(IntegerType).ALSP_CLASS(FloatType).ALSP_CLASS(NoneType)
      .ALSP_CLASS(ComplexType).ALSP_CLASS(TupleType).ALSP_CLASS(FunctionType)
      .ALSP_CLASS(ShapedType).ALSP_CLASS(VectorType).ALSP_CLASS(TensorType)
      .ALSP_CLASS(RankedTensorType).ALSP_CLASS(UnrankedTensorType).ALSP_CLASS(BaseMemRefType)
      .ALSP_CLASS(MemRefType).ALSP_CLASS(UnrankedMemRefType).ALSP_CLASS(UnitAttr)
      .ALSP_CLASS(BoolAttr).ALSP_CLASS(IntegerAttr).ALSP_CLASS(FloatAttr).ALSP_CLASS(StringAttr)
      .ALSP_CLASS(ArrayAttr).ALSP_CLASS(DictionaryAttr).ALSP_CLASS(TypeAttr)
      .ALSP_CLASS(SymbolRefAttr).ALSP_CLASS(FlatSymbolRefAttr).ALSP_CLASS(AffineMapAttr)
      .ALSP_CLASS(IntegerSetAttr).ALSP_CLASS(LocationAttr).ALSP_CLASS(StridedLayoutAttr)
      .ALSP_CLASS(TypedAttr).ALSP_CLASS(ElementsAttr).ALSP_CLASS(DenseElementsAttr)
      .ALSP_CLASS(DenseIntElementsAttr).ALSP_CLASS(DenseFPElementsAttr).ALSP_CLASS(DenseArrayAttr)
      .Default(std::nullopt);
  // clang-format on
#undef ALSP_CLASS
}

/// The spelling of the one type of a class, such as `bf16`; or an empty string.
std::string soleTypeOfClass(StringRef name) {
  if (!name.consume_back("Type"))
    return {};
  if (name == "Index" || name == "None")
    return name.lower();
  if (name == "BFloat16")
    return "bf16";
  if (name == "FloatTF32")
    return "tf32";
  if (name.consume_front("Float") && !name.empty() && name[0] >= '1' && name[0] <= '9')
    return "f" + name.str();
  return {};
}

/// The type in the name of a method such as `getF32Type` or `isBF16`; or an empty string.
std::string typeOfAbbreviation(StringRef name) {
  if (llvm::is_contained<StringRef>({"Index", "None", "BF16", "TF32", "F16", "F32", "F64", "F80",
                                     "F128", "I1", "I2", "I4", "I8", "I16", "I32", "I64"},
                                    name))
    return name.lower();
  return {};
}

/// The `i64` of `DenseI64ArrayAttr`; or an empty string.
std::string elementOfDenseArray(StringRef name) {
  if (!name.consume_front("Dense") || !name.consume_back("ArrayAttr"))
    return {};
  return name == "Bool" ? "i1" : typeOfAbbreviation(name);
}

Term typeOfClass(StringRef cppClass) {
  std::string spelling = soleTypeOfClass(shortened(cppClass));
  return spelling.empty() ? Term{Type, {}, kUnlinked, cppClass.str()} : textTerm(Type, spelling);
}

Term integerType(StringRef prefix, const Term &width) {
  return width.kind == Integer ? textTerm(Type, prefix.str() + std::to_string(width.number))
                               : Term();
}

Term isScalable(Term vector) {
  return apply(Contains, {apply(ScalableDimensions, {std::move(vector)}), integerTerm(1)});
}

Term isPowerOfTwo(const Term &number) {
  // The lowest number of a width is a power of two when it is read without its sign.
  Term isNegative = apply(Less, {number, integerTerm(0)});
  Term powers{List};
  for (int64_t bit = 0; bit < 63; ++bit)
    powers.operands.push_back(integerTerm(int64_t{1} << bit));
  return apply(Or, {apply(And, {isNegative, Term()}), apply(Contains, {powers, number})});
}

/// The tests such as `isSignlessIntOrIndex()`, which list the classes that they accept.
Term testClasses(const Term &self, StringRef name) {
  std::vector<Term> choices;
  for (StringRef word : llvm::split(name, "Or")) {
    std::optional<BuiltinClass> builtin =
        llvm::StringSwitch<std::optional<BuiltinClass>>(word)
            .Cases({"Int", "Integer"}, BuiltinClass::IntegerType)
            .Cases({"SignlessInt", "SignlessInteger"}, BuiltinClass::SignlessIntegerType)
            .Case("SignedInteger", BuiltinClass::SignedIntegerType)
            .Case("UnsignedInteger", BuiltinClass::UnsignedIntegerType)
            .Case("Index", BuiltinClass::IndexType)
            .Case("Float", BuiltinClass::FloatType)
            .Default(std::nullopt);
    if (!builtin)
      return {};
    choices.push_back(is(self, *builtin));
  }
  return apply(Or, std::move(choices));
}

Term callBuilder(const Callee &callee, ArrayRef<Value> arguments) {
  StringRef name = callee.name;
  if (name == "getType" && arguments.empty() && callee.templateArguments.size() == 1)
    return typeOfClass(callee.templateArguments[0]);
  if (name == "getIntegerType" && arguments.size() == 1)
    return integerType("i", arguments[0].term);
  if (name == "getIntegerType" && arguments.size() == 2 && arguments[1].term.operands.empty()) {
    TermKind isSigned = arguments[1].term.kind;
    return isSigned == And || isSigned == Or
               ? integerType(isSigned == And ? "si" : "ui", arguments[0].term)
               : Term();
  }
  if (name.consume_front("get") && name.consume_back("Type") && arguments.empty())
    if (std::string spelling = typeOfAbbreviation(name); !spelling.empty())
      return textTerm(Type, spelling);
  return {};
}

Term callOperation(StringRef name, ArrayRef<Value> arguments) {
  if (name == "getNumOperands" || name == "getNumResults")
    return apply(Size, {{name == "getNumOperands" ? OperandTypes : ResultTypes}});
  if (name == "getOperandTypes" || name == "getResultTypes")
    return {name == "getOperandTypes" ? OperandTypes : ResultTypes};
  if ((name == "getOperand" || name == "getResult") && arguments.size() == 1)
    return apply(At, {{name == "getOperand" ? OperandTypes : ResultTypes}, arguments[0].term});
  return {};
}

Term callGetter(const Value &object, StringRef name) {
  const Term &self = object.term;
  Term shape = apply(Shape, {self});
  if (name == "getType" || (name == "getTypes" && self.kind == Named))
    return apply(TypeOf, {self});
  if (name == "getRank")
    return apply(Size, {shape});
  if (name == "hasRank" || name == "hasStaticShape")
    return is(self, name == "hasRank" ? BuiltinClass::RankedType : BuiltinClass::StaticShapeType);
  if (name == "getElementTypeBitWidth")
    return apply(BitWidth, {apply(ElementType, {self})});
  if (name == "isScalable")
    return isScalable(self);
  if (name == "allDimsScalable")
    return apply(Not, {apply(Contains, {apply(ScalableDimensions, {self}), integerTerm(0)})});
  if (name == "getSExtValue" && self.kind == ValueOf)
    return self;
  if (name == "isNegative")
    return apply(Less, {self, integerTerm(0)});
  if (name == "isStrictlyPositive")
    return apply(Less, {integerTerm(0), self});
  if (name == "isPowerOf2")
    return isPowerOfTwo(self);

  Term list = asList(object);
  Term size = apply(Size, {list});
  if (name == "size")
    return size;
  if (name == "empty")
    return apply(Equal, {size, integerTerm(0)});
  if (name == "front" || name == "back")
    return apply(At,
                 {list, name == "front" ? integerTerm(0) : apply(Add, {size, integerTerm(-1)})});

  if (name.consume_front("is")) {
    std::string spelling = name == "Index" ? "" : typeOfAbbreviation(name);
    return spelling.empty() ? testClasses(self, name)
                            : apply(Equal, {self, textTerm(Type, spelling)});
  }
  TermKind kind = llvm::StringSwitch<TermKind>(name)
                      .Case("getShape", Shape)
                      .Case("getElementType", ElementType)
                      .Case("getNumElements", ElementCount)
                      .Case("getScalableDims", ScalableDimensions)
                      .Case("getTypes", TupleTypes)
                      .Cases({"getWidth", "getIntOrFloatBitWidth"}, BitWidth)
                      .Cases({"getValue", "getInt", "asArrayRef"}, ValueOf)
                      .Default(Unknown);
  return kind == Unknown ? Term() : apply(kind, {self});
}

Term callWithArgument(const Term &self, StringRef name, const Term &argument) {
  if (name == "isInteger")
    return apply(And, {is(self, BuiltinClass::IntegerType),
                       apply(Equal, {apply(BitWidth, {self}), argument})});
  if (name == "isSignlessInteger" || name == "isSignedInteger" || name == "isUnsignedInteger") {
    StringRef prefix = name == "isSignlessInteger" ? "i" : name == "isSignedInteger" ? "si" : "ui";
    return apply(Equal, {self, integerType(prefix, argument)});
  }
  if (name == "getDimSize")
    return apply(At, {apply(Shape, {self}), argument});
  // `clone` also takes a shape, so its argument must be seen to be a type.
  if (name == "clone" && argument.kind == Type)
    return apply(WithElementType, {self, argument});
  return {};
}

Term hasTrait(const Term &self, StringRef trait) {
  Term isListed = about(HasTrait, self, unqualified(trait));
  if (unqualified(trait) == "ValueSemantics")
    return apply(Or, {is(self, BuiltinClass::VectorType), is(self, BuiltinClass::TensorType),
                      std::move(isListed)});
  // MLIR's own traits are also those of builtin types, which have no descriptions.
  StringRef name = shortened(trait);
  bool isMlirs = name == unqualified(trait) || name.starts_with("TypeTrait::") ||
                 name.starts_with("AttributeTrait::");
  return isMlirs ? about(Implements, self, unqualified(trait)) : isListed;
}

Term isInstanceOfAny(const Term &subject, ArrayRef<std::string> classes) {
  std::vector<Term> choices;
  for (const std::string &cppClass : classes)
    choices.push_back(isInstance(subject, cppClass));
  return classes.empty() ? Term() : apply(Or, std::move(choices));
}

/// The static `get` of a type's class.
Term construct(StringRef cppClass, ArrayRef<Value> arguments) {
  StringRef name = shortened(cppClass);
  if (arguments.size() == 1 && arguments[0].castClass == "MLIRContext")
    return typeOfClass(cppClass);
  if (arguments.size() != 2)
    return {};
  if (name == "IntegerType")
    return integerType("i", arguments[1].term);
  if (name == "VectorType" || name == "RankedTensorType")
    return apply(name == "VectorType" ? VectorOf : TensorOf,
                 {arguments[0].term, arguments[1].term});
  return {};
}

} // namespace

Term apply(TermKind kind, std::vector<Term> operands) {
  if (kind != And && kind != Or) {
    bool isStrict = kind != AllOf && kind != List;
    if (isStrict && llvm::any_of(operands, std::mem_fn(&Term::isUnknown)))
      return {};
    return {kind, std::move(operands)};
  }
  Term joined{kind};
  for (Term &operand : operands) {
    // An empty `Or` is false, and so decides an `And`; and the other way round.
    if (operand.kind == (kind == And ? Or : And) && operand.operands.empty())
      return operand;
    std::vector<Term> parts;
    if (operand.kind == kind)
      parts = std::move(operand.operands);
    else
      parts.push_back(std::move(operand));
    for (Term &part : parts)
      if (!llvm::is_contained(joined.operands, part))
        joined.operands.push_back(std::move(part));
  }
  if (joined.operands.size() == 1)
    return std::move(joined.operands[0]);
  return joined;
}

Term integerTerm(int64_t number) { return {Integer, {}, number}; }

Term textTerm(TermKind kind, StringRef text) { return {kind, {}, 0, text.str()}; }

Term asCondition(Term term) {
  if (term.kind == Self)
    return {And};
  if (term.kind == Named)
    return textTerm(IsPresent, term.text);
  if (term.kind == At && term.operands[0].kind == ScalableDimensions)
    return apply(Equal, {std::move(term), integerTerm(1)});
  bool isCondition = llvm::is_contained({IsPresent, And, Or, Not, Equal, Less, Contains, AllOf, Is,
                                         IsDefinition, Implements, HasTrait},
                                        term.kind);
  return isCondition ? std::move(term) : Term();
}

Term asList(Value value) {
  StringRef name = shortened(value.castClass);
  if (name == "TupleType")
    return apply(TupleTypes, {std::move(value.term)});
  if (name.ends_with("ArrayAttr") && isBuiltinClass(name))
    return apply(ValueOf, {std::move(value.term)});
  return name.empty() ? std::move(value.term) : Term();
}

bool isBuiltinClass(StringRef cppClass) {
  return isInstance({Self}, cppClass).kind != IsDefinition;
}

Term isInstance(Term subject, StringRef cppClass) {
  StringRef name = shortened(cppClass);
  if (name == "Type" || name == "Attribute")
    return {And};
  if (std::optional<BuiltinClass> builtin = builtinClassNamed(name))
    return is(std::move(subject), *builtin);
  if (std::string spelling = soleTypeOfClass(name); !spelling.empty())
    return apply(Equal, {std::move(subject), textTerm(Type, spelling)});
  if (std::string element = elementOfDenseArray(name); !element.empty())
    return is(std::move(subject), BuiltinClass::DenseArrayAttr, element);
  if (name == "ScalableVectorType" || name == "FixedVectorType") {
    Term scalable = isScalable(subject);
    return apply(And, {is(std::move(subject), BuiltinClass::VectorType),
                       name == "FixedVectorType" ? apply(Not, {scalable}) : scalable});
  }
  return about(IsDefinition, std::move(subject), cppClass, kUnlinked);
}

Value callFunction(const Callee &callee, std::vector<Value> arguments) {
  StringRef name = shortened(callee.name);
  if (StringRef cppClass = callee.name; cppClass.consume_back("::get"))
    return {construct(cppClass, arguments)};
  if (name == "getContext")
    return {{}, "MLIRContext"};
  if (arguments.size() == 1) {
    Term &argument = arguments[0].term;
    if (name == "isa" || name == "isa_and_nonnull" || name == "isa_and_present")
      return {isInstanceOfAny(argument, callee.templateArguments)};
    if (name == "cast" && callee.templateArguments.size() == 1)
      return {std::move(argument), callee.templateArguments[0]};
    if (name == "bool")
      return {asCondition(std::move(argument))};
    if (name == "ArrayRef" && argument.kind == List)
      return {std::move(argument)};
    if (name == "static_cast" && llvm::is_contained({Size, ElementCount}, argument.kind))
      return {std::move(argument)};
    if (name == "getElementTypeOrSelf")
      return {apply(ElementTypeOrSelf, {apply(TypeOf, {std::move(argument)})})};
    if (name == "getI1SameShape")
      return {apply(WithElementType, {std::move(argument), textTerm(Type, "i1")})};
  }
  if (arguments.size() == 2 && name == "is_contained")
    return {apply(Contains, {asList(arguments[0]), arguments[1].term})};
  if (arguments.size() == 2 && (name == "equal" || name == "std::equal_to"))
    return {apply(Equal, {arguments[0].term, arguments[1].term})};
  return {};
}

Value callMethod(Value object, const Callee &callee, std::vector<Value> arguments) {
  StringRef name = callee.name;
  const Term &self = object.term;
  if (name == "getContext")
    return {{}, "MLIRContext"};
  if (object.castClass == "Builder")
    return {callBuilder(callee, arguments)};
  if (object.castClass == "Operation")
    return {callOperation(name, arguments)};
  if (arguments.empty() && (name == "isa" || name == "cast"))
    return callFunction(callee, {std::move(object)});
  if (name == "hasTrait" && callee.templateArguments.size() == 1)
    return {hasTrait(self, callee.templateArguments[0])};
  if (!object.castClass.empty() && !isBuiltinClass(object.castClass))
    return {arguments.empty()
                ? about(Parameter, self, object.castClass + "." + name.str(), kUnlinked)
                : Term()};
  // A parameter is of some class that we don't know, and so are its methods.
  if (self.kind == Parameter && object.castClass.empty() && !name.starts_with("is"))
    return {};
  if (arguments.empty())
    return {callGetter(object, name)};
  if (arguments.size() == 1)
    return {callWithArgument(self, name, arguments[0].term)};
  if (name == "cloneWith" && arguments.size() == 2 && arguments[0].term == Term{List})
    return {apply(WithElementType, {self, arguments[1].term})};
  return {};
}

} // namespace alsp::tablegen
