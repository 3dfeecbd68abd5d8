#include "ide/update/PatternWriter.h"

#include "lit/directives/Pattern.h"
#include "lit/script/Script.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

namespace alsp::ide {

using ir::say;

namespace {

/// Text in a comment that lit or mlir-opt would act on, if `text` starts with it.
StringRef leadingKeyword(StringRef text) {
  for (StringRef keyword : lit::kScriptKeywords)
    if (text.starts_with(keyword))
      return keyword;
  for (StringRef keyword : {"// ---", "expected-"})
    if (text.starts_with(keyword))
      return keyword;
  return {};
}

} // namespace

PatternStyle PatternStyle::of(ArrayRef<lit::Directive> directives) {
  PatternStyle style;
  bool hasVariables = false;
  bool hasPrintedNames = false;
  for (const lit::Directive &directive : directives) {
    for (const lit::PatternPart &part : lit::parsePattern(directive).parts) {
      StringRef regex = part.regex;
      bool hasSigil = regex.consume_front("%");
      if (part.kind == lit::PatternPart::Kind::Definition && (regex == ".*" || regex == ".+") &&
          (hasSigil || part.text.data()[-1] == '%'))
        return {regex.str(), hasSigil};
      hasVariables |= !part.name.empty();
      hasPrintedNames |=
          part.kind == lit::PatternPart::Kind::Text && part.text.drop_back().contains('%');
    }
  }
  style.isLiteral = hasPrintedNames && !hasVariables;
  return style;
}

void appendToPattern(std::string &pattern, StringRef piece) {
  if (!piece.empty() && (piece[0] == '[' || piece[0] == '{') && pattern.ends_with(piece[0])) {
    pattern.pop_back();
    pattern += piece[0] == '[' ? "{{\\[}}" : "{{[{]}}";
  }
  pattern += piece;
}

void PatternWriter::bind(StringRef variable, Range captured) {
  if (auto old = heldValues.find(variable); old != heldValues.end())
    if (auto holder = holders.find(old->second);
        holder != holders.end() && holder->second.variable == variable)
      holders.erase(holder);
  for (const ListedName &name :
       output->namesIn({std::max<Offset>(captured.begin, 1) - 1, captured.begin + 1}))
    if (name.range.end == captured.end) {
      holders[name.definition] = {variable.str(), name.range == captured};
      heldValues[variable] = name.definition;
    }
}

void PatternWriter::inheritGlobals(const PatternWriter &earlier) {
  for (const auto &[definition, holder] : earlier.holders)
    if (holder.variable.starts_with('$') && taken.insert(holder.variable).second)
      holders[definition] = holder;
}

std::string PatternWriter::escape(StringRef text) const {
  std::string pattern;
  while (!text.empty()) {
    const std::string *folder =
        llvm::find_if(folders, [&](StringRef each) { return text.starts_with(say(each, "/")); });
    StringRef piece = text.take_front(llvm::getNumBytesForUTF8(text[0]));
    if (folder != folders.end()) {
      piece = text.take_front(folder->size());
      appendToPattern(pattern, "{{.*}}");
    } else if (StringRef keyword = leadingKeyword(text); !keyword.empty()) {
      piece = keyword;
      pattern += say(keyword.drop_back(), "{{[", keyword.take_back(), "]}}");
    } else if (llvm::isPrint(text[0]) || text[0] == '\t' ||
               (piece.size() > 1 &&
                llvm::isLegalUTF8Sequence(piece.bytes_begin(), piece.bytes_end()))) {
      appendToPattern(pattern, piece);
    } else {
      piece = text.take_front();
      appendToPattern(pattern, "{{.}}");
    }
    text = text.drop_front(piece.size());
  }
  return pattern;
}

std::string PatternWriter::writeName(const ListedName &name, Uncaptured uncaptured) {
  StringRef printed = output->view(name.range);
  StringRef sigil = printed.take_front();
  bool isAlias = sigil != "%";
  if (auto held = holders.find(name.definition); held != holders.end())
    return say(held->second.hasSigil ? "" : sigil, "[[", held->second.variable, "]]");
  if (style.isLiteral)
    return printed.str();
  if (!name.isDefinition())
    return isAlias || uncaptured == Uncaptured::Literal ? printed.str() : "%{{.*}}";

  // An alias is defined before the label of the function that uses it.
  std::string base = say(isAlias ? "$" : "", names->suggest(name));
  std::string variable = base;
  for (size_t number = 1; !taken.insert(variable).second; ++number)
    variable = say(base, "_", number);
  holders[name.definition] = {variable, style.capturesSigil};
  return style.capturesSigil ? say("[[", variable, ":", sigil, style.regex, "]]")
                             : say(sigil, "[[", variable, ":", style.regex, "]]");
}

std::string
PatternWriter::writeWith(Range range,
                         llvm::function_ref<std::string(const ListedName &)> spell) const {
  std::string pattern;
  Offset written = range.begin;
  for (const ListedName &name : output->namesIn(range)) {
    if (name.range.end > range.end)
      break;
    appendToPattern(pattern, escape(output->view({written, name.range.begin})));
    appendToPattern(pattern, spell(name));
    written = name.range.end;
  }
  appendToPattern(pattern, escape(output->view({written, range.end})));
  return pattern;
}

std::string PatternWriter::write(Range range, Uncaptured uncaptured) {
  return writeWith(range, [&](const ListedName &name) { return writeName(name, uncaptured); });
}

std::string PatternWriter::writeWithoutVariables(Range range) const {
  return writeWith(range, [&](const ListedName &name) {
    StringRef printed = output->view(name.range);
    return style.isLiteral ? printed.str() : say(printed.take_front(), "{{.*}}");
  });
}

} // namespace alsp::ide
