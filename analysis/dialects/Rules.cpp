#include "dialects/Define.h"
#include "dialects/ReductionKind.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::dialects {
namespace {

using llvm::StringLiteral;

constexpr StringLiteral kFastMathPrefix = "#arith.fastmath";
constexpr StringLiteral kOverflowPrefix = "#arith.overflow";
constexpr StringLiteral kFastMathNames[] = {"none", "reassoc",  "nnan", "ninf", "nsz",
                                            "arcp", "contract", "afn",  "fast"};
constexpr StringLiteral kOverflowNames[] = {"none", "nsw", "nuw"};
constexpr StringLiteral kIntegerPredicateNames[] = {"eq",  "ne",  "slt", "sle", "sgt",
                                                    "sge", "ult", "ule", "ugt", "uge"};
constexpr StringLiteral kFloatPredicateNames[] = {"false", "oeq", "ogt", "oge", "olt", "ole",
                                                  "one",   "ord", "ueq", "ugt", "uge", "ult",
                                                  "ule",   "une", "uno", "true"};
constexpr StringLiteral kRoundingNames[] = {"to_nearest_even", "downward", "upward", "toward_zero",
                                            "to_nearest_away"};

/// What stands between the brackets of `#arith.NAME<...>` or `#arith<NAME<...>>`.
std::optional<StringRef> flagListOf(Attribute value, StringRef prefix) {
  std::optional<StringRef> body = bodyOfDialectAttribute(value, "arith", prefix.split('.').second);
  return body && body->consume_front("<") && body->consume_back(">") ? body : std::nullopt;
}

bool isFlags(Attribute value, StringRef prefix, const Enumeration &flags) {
  std::optional<StringRef> list = flagListOf(value, prefix);
  return list && llvm::all_of(llvm::split(*list, ','), [&](StringRef flag) {
           return flags.find(flag.trim().trim('"')).has_value();
         });
}

/// `<` flag (`,` flag)* `>`
Attribute parseFlags(OpParser &p, StringRef prefix, const Enumeration &flags, StringRef separator) {
  if (p.at(TokenKind::Hash))
    return p.attribute();
  SmallVector<int64_t> chosen;
  p.expect("<");
  do {
    if (Attribute flag = flags.parse(p); flag && flag.integer() != 0)
      chosen.push_back(flag.integer());
  } while (p.accept(","));
  p.expect(">");
  llvm::sort(chosen);
  chosen.erase(llvm::unique(chosen), chosen.end());
  auto names = llvm::map_range(chosen, [&](int64_t i) { return StringRef(flags.keywords[i]); });
  std::string list = chosen.empty() ? "none" : llvm::join(names, separator);
  return Attribute::verbatim(p.context(), AttributeKind::Dialect, say(prefix, "<", list, ">"));
}

void printFlags(Printer &out, Attribute flags) {
  std::optional<StringRef> list = flagListOf(flags, kFastMathPrefix);
  out << "<" << (list ? *list : *flagListOf(flags, kOverflowPrefix)) << ">";
}

bool isInteger(Attribute value, unsigned width) {
  return value.is(AttributeKind::Integer) && value.type().isSignless(width);
}

LocalRange withoutQuotes(const syntax::Token &word) {
  return word.is(TokenKind::String) ? LocalRange{word.offset + 1, word.end() - 1} : word.range();
}

} // namespace

Type scalarOf(Type type) { return type.isMemRef() ? type : type.elementOrSelf(); }

const TypeRule kAnyType{[](Type) { return true; }, "any type"};
const TypeRule kIndex{[](Type t) { return t.isIndex(); }, "index", Type::index};
const TypeRule kRankedTensor{[](Type t) { return t.is(TypeKind::Tensor) && t.isRanked(); },
                             "a ranked tensor"};
const TypeRule kBoolean{[](Type t) { return t.isSignless(1); }, "i1",
                        [](Context &context) { return Type::integer(context, 1); }};
const TypeRule kIntegerOrIndex{[](Type t) { return t.isSignless() || t.isIndex(); },
                               "a signless integer or index"};
const TypeRule kBooleans{[](Type t) { return scalarOf(t).isSignless(1); },
                         "i1, or a vector or tensor of i1"};
const TypeRule kFloats{[](Type t) { return scalarOf(t).isFloat(); },
                       "a float, or a vector or tensor of floats"};
const TypeRule kIntegers{[](Type t) { return scalarOf(t).isSignless(); },
                         "a signless integer, or a vector or tensor of them"};
const TypeRule kIntegersOrIndices{[](Type t) { return kIntegerOrIndex.accepts(scalarOf(t)); },
                                  "a signless integer or index, or a vector or tensor of them"};
const TypeRule kMemRef{[](Type t) { return t.isMemRef() && t.isRanked(); }, "a ranked memref"};
const TypeRule kAnyRankMemRef{[](Type t) { return t.isMemRef(); }, "a memref"};

const AttributeRule kAnyAttribute{[](Attribute) { return true; }, "any attribute"};
const AttributeRule kUnit{[](Attribute a) { return a.is(AttributeKind::Unit); }, "a unit attribute",
                          [](OpParser &p) { return Attribute::unit(p.context()); },
                          [](Printer &, Attribute) {}, AttributeRule::Look::Unit};
const AttributeRule kBool{[](Attribute a) { return a.isBoolean(); }, "true or false",
                          [](OpParser &p) { return p.attribute(Type::integer(p.context(), 1)); }};
// In a custom form, a string has no `: type`.
const AttributeRule kString{[](Attribute a) { return a.is(AttributeKind::String); }, "a string",
                            [](OpParser &p) {
                              return p.at(TokenKind::String)
                                         ? Attribute::string(p.context(),
                                                             syntax::unescape(p.take().text))
                                         : p.attribute();
                            },
                            [](Printer &out, Attribute text) { out.spell().writeUntyped(text); },
                            AttributeRule::Look::Quoted};
const AttributeRule kSymbolName{
    [](Attribute a) { return a.is(AttributeKind::String); }, "a string",
    [](OpParser &p) { return Attribute::string(p.context(), p.symbolName()); },
    [](Printer &out, Attribute name) { out.spell().writeSymbol(name.text()); },
    AttributeRule::Look::SymbolName};
const AttributeRule kSymbolUse{
    [](Attribute a) { return a.is(AttributeKind::Symbol) && a.elements().empty(); }, "a `@name`",
    [](OpParser &p) {
      if (p.at(TokenKind::Symbol) || p.at(TokenKind::Hash))
        return p.attribute();
      return Attribute::symbol(p.context(), p.symbolName());
    },
    nullptr, AttributeRule::Look::SymbolUse};
const AttributeRule kIndexConstant{
    [](Attribute a) { return a.is(AttributeKind::Integer) && a.type().isIndex(); }, "an index",
    [](OpParser &p) { return p.attribute(p.indexType()); },
    [](Printer &out, Attribute value) { out << value.integer(); }};
const AttributeRule kMap{[](Attribute a) { return a.is(AttributeKind::AffineMap); },
                         "an affine map"};
const AttributeRule kSizes{
    [](Attribute a) { return a.is(AttributeKind::DenseArray) && a.type().isSignless(64); },
    "an array<i64>"};
const AttributeRule kAlignment{
    [](Attribute a) { return isI64(a) && a.integer() > 0 && llvm::isPowerOf2_64(a.integer()); },
    "a power of two, of type i64",
    [](OpParser &p) { return p.attribute(Type::integer(p.context(), 64)); },
    [](Printer &out, Attribute value) { out << value.integer(); }};
const AttributeRule kDictionaries{
    [](Attribute a) {
      return isArrayOf(a, [](Attribute each) { return each.is(AttributeKind::Dictionary); });
    },
    "an array of dictionaries"};
const AttributeRule kVisibility{
    [](Attribute a) { return kString.accepts(a) && isVisibility(a.text()); },
    R"("public", "private" or "nested")"};
const AttributeRule kLocality{
    [](Attribute a) { return isInteger(a, 32) && a.integer() >= 0 && a.integer() <= 3; },
    "an i32 from 0 to 3"};
const AttributeRule kFastMath{
    [](Attribute a) { return isFlags(a, kFastMathPrefix, kFastMathFlags); },
    "fast-math flags",
    [](OpParser &p) { return parseFlags(p, kFastMathPrefix, kFastMathFlags, ","); },
    printFlags,
    AttributeRule::Look::Flags,
    {std::begin(kFastMathNames), std::end(kFastMathNames)},
    nullptr,
    isDefaultFlags};
const AttributeRule kOverflow{
    [](Attribute a) { return isFlags(a, kOverflowPrefix, kOverflowFlags); },
    "overflow flags",
    [](OpParser &p) { return parseFlags(p, kOverflowPrefix, kOverflowFlags, ", "); },
    printFlags,
    AttributeRule::Look::Flags,
    {std::begin(kOverflowNames), std::end(kOverflowNames)},
    nullptr,
    isDefaultFlags};

const Enumeration kFastMathFlags{"a fast-math flag", kFastMathNames};
const Enumeration kOverflowFlags{"an overflow flag", kOverflowNames};
const Enumeration kIntegerPredicates{"an integer comparison", kIntegerPredicateNames};
const Enumeration kFloatPredicates{"a float comparison", kFloatPredicateNames};
const Enumeration kRoundings{"a rounding mode", kRoundingNames, 32};
const Enumeration kReductions{"a kind of reduction", kReductionKeywords};

std::optional<StringRef> bodyOfDialectAttribute(Attribute value, StringRef dialect,
                                                StringRef name) {
  StringRef text = value.is(AttributeKind::Dialect) ? value.text() : "";
  if (!text.consume_front("#") || !text.consume_front(dialect) ||
      !(text.consume_front(".") || (text.consume_front("<") && text.consume_back(">"))))
    return std::nullopt;
  text = text.trim();
  return text.consume_front(name) ? std::optional(text.ltrim()) : std::nullopt;
}

Attribute overflowFlags(Context &context, StringRef flags) {
  return Attribute::verbatim(context, AttributeKind::Dialect,
                             say(kOverflowPrefix, "<", flags, ">"));
}

bool isDefaultFlags(Attribute flags) {
  return !flags || (flags.is(AttributeKind::Dialect) && flags.text().ends_with("<none>"));
}

std::optional<int64_t> Enumeration::find(StringRef keyword) const {
  const StringLiteral *found = llvm::find(keywords, keyword);
  return found == keywords.end() ? std::nullopt : std::optional(found - keywords.begin());
}

Attribute Enumeration::make(Context &context, StringRef keyword) const {
  return Attribute::integer(context, Type::integer(context, width), *find(keyword));
}

bool Enumeration::accepts(Attribute value) const {
  return isInteger(value, width) && static_cast<uint64_t>(value.integer()) < keywords.size();
}

Attribute Enumeration::parseLeniently(OpParser &p) const {
  if (!p.at(TokenKind::Word) && !p.at(TokenKind::String))
    p.expected(what);
  syntax::Token word = p.take();
  StringRef keyword = word.text.trim('"');
  if (this == &kReductions && (keyword == "maxf" || keyword == "minf")) {
    keyword = keyword == "maxf" ? "maximumf" : "minimumf";
    p.legacy(withoutQuotes(word), keyword.str());
  }
  return find(keyword) ? make(p.context(), keyword) : Attribute();
}

void Enumeration::reject(OpParser &p, const syntax::Token &word, ArrayRef<StringRef> likely) const {
  StringRef keyword = word.text.trim('"');
  const StringRef *longer = llvm::find_if(
      likely, [&](StringRef each) { return keyword.size() > 2 && each.starts_with(keyword); });
  StringRef meant = longer != likely.end() ? *longer : closestSpelling(keyword, likely);
  LocalDiagnostic &error =
      p.fail(this == &kReductions ? Code::InvalidReduction : Code::InvalidAttribute, word.range(),
             say("`", abbreviate(keyword, 40), "` is not ", what, "; ",
                 meant.empty() ? say("use one of ", llvm::join(likely, ", "))
                               : say("did you mean `", meant, "`?")))
          .inMlir(this == &kReductions ? say("invalid reduction value: ", word.text) : "");
  if (!meant.empty())
    error.fix(say("Change to ", meant), withoutQuotes(word), meant.str());
}

Attribute Enumeration::parse(OpParser &p) const {
  syntax::Token word = p.token();
  Attribute value = parseLeniently(p);
  if (!value)
    reject(p, word, SmallVector<StringRef>(keywords));
  return value;
}

AttributeRule Enumeration::rule() const {
  return {[this](Attribute value) { return accepts(value); },
          what,
          [this](OpParser &p) { return parse(p); },
          [this](Printer &out, Attribute value) { out << keywordOf(value); },
          AttributeRule::Look::Keyword,
          {keywords.begin(), keywords.end()},
          [](OpParser &p) {
            return p.at(TokenKind::String) || (p.at(TokenKind::Word) && !p.at("fastmath"));
          }};
}

SmallVector<int64_t> integersOf(Attribute array) {
  SmallVector<int64_t> values;
  for (Attribute element : array.elements())
    values.push_back(element.integer());
  return values;
}

bool isArrayOf(Attribute array, llvm::function_ref<bool(Attribute)> isElement) {
  return array.is(AttributeKind::Array) && llvm::all_of(array.elements(), isElement);
}

bool isI64(Attribute value) { return isInteger(value, 64); }

} // namespace alsp::dialects
