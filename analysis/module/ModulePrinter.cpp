#include "module/ModulePrinter.h"

#include "ir/OpDefinition.h"
#include "module/SourceText.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace alsp::module {

using namespace ir;

namespace {

constexpr llvm::StringLiteral kLineEndings = "\r\n";

bool isImplicit(const Op &owner, const Op &last) {
  return owner.definition && owner.has(trait::kImplicitTerminator) == Proof::Yes &&
         last.name.text() == owner.definition->terminator && last.operands.empty() &&
         last.attributes.empty() && llvm::all_of(last.bodies, [](const Body *body) {
           return body->blocks.empty() || body->blocks.front()->ops.empty();
         });
}

/// Whether it is a custom form that we cannot print.
bool isCopiedAsWritten(const Op &op) {
  bool hasOwnText = op.origin && op.origin->definition == op.definition;
  return op.form != Form::Generic && (!op.definition || (!op.definition->print && hasOwnText));
}

bool lacksTerminator(const Op &owner, const Op *last) {
  return owner.definition && owner.has(trait::kImplicitTerminator) == Proof::Yes &&
         (!last || last->has(trait::kTerminator) == Proof::No);
}

/// Returns how much further the first indented region is indented than the one around it.
std::optional<std::string> unitOfIndentation(const text::Text &text, const Body &body) {
  if (body.margin != kNowhere && body.outerMargin != kNowhere) {
    std::string own = text.indentationAt(body.margin);
    if (StringRef step = own;
        step.consume_front(text.indentationAt(body.outerMargin)) && !step.empty())
      return step.str();
  }
  for (const Block *block : body.blocks)
    for (const Op &op : block->ops)
      for (const Body *inner : op.bodies)
        if (std::optional<std::string> unit = unitOfIndentation(text, *inner))
          return unit;
  return std::nullopt;
}

/// A place in an operation's text that is printed and not copied.
struct Hole {
  Range range;
  const Operand *operand = nullptr;
  const Region *region = nullptr;
  /// An argument of a region that is named before it.
  const Value *argument = nullptr;
};

/// Whether the text that is copied for the operation names the region's arguments.
bool namesArguments(const Op &op, const Region &region) {
  return isCopiedAsWritten(op) && !region.arguments.empty() &&
         region.arguments[0].range.begin < region.range.begin;
}

SmallVector<Hole, 8> holesIn(const Op &op) {
  SmallVector<Hole, 8> holes;
  for (const Operand &operand : op.operands)
    holes.push_back({unmoved(operand.range), &operand});
  for (const Part &part : op.parts)
    if (part.kind == PartKind::Mention)
      holes.push_back({unmoved(part.range), &op.operands[part.index]});
  for (const Region &region : op.regions) {
    holes.push_back({.range = unmoved(region.range), .region = &region});
    if (namesArguments(op, region))
      for (const Value &argument : region.arguments)
        holes.push_back({.range = unmoved(argument.range), .argument = &argument});
  }
  llvm::erase_if(holes, [](const Hole &hole) { return hole.range.empty(); });
  std::ranges::sort(holes, {}, [](const Hole &hole) { return hole.range.begin; });
  return holes;
}

} // namespace

bool isSpelledAs(StringRef text, const Operand &operand) {
  auto [name, digits] = text.split('#');
  uint32_t number = 0;
  return name.rtrim() == operand.value->name.text() &&
         (digits.empty() || !digits.getAsInteger(10, number)) && number == operand.number;
}

ModulePrinter::ModulePrinter(const Module &module, Options options)
    : source(module.snapshot.text()), options(std::move(options)) {
  if (this->options.keepsSource)
    lineEnding = source.lineEnding();
}

void ModulePrinter::print(const Run &run) {
  frame = {.margin = run.body->margin, .defaultDialect = run.defaultDialect};
  frame.indentation.assign(options.depth * unit.size(), ' ');
  if (options.keepsSource) {
    frame.indentation = frame.outerIndentation = source.indentationAt(run.body->range.begin);
    unit = unitOfIndentation(source, *run.body).value_or(unit);
  }
  printBlocks(*run.body, nullptr);
  if (options.strayComments.empty())
    return;
  printStrayComments(kNowhere);
  // Nothing that follows in the document may become part of the last comment.
  Range rest{run.body->range.end, source.lineRange(source.lineOf(run.body->range.end)).end};
  if (!StringRef(source.slice(rest)).trim().empty())
    newline(frame.indentation);
}

/// Text that is still where it was written moves as far as its region does.
ModulePrinter::Shift ModulePrinter::shiftFor(Offset margin) const {
  if (margin == frame.margin || margin == kNowhere || !options.keepsSource)
    return frame.shift;
  return {source.indentationAt(margin), frame.indentation};
}

ModulePrinter::Frame ModulePrinter::frameFor(const Body &body) {
  Frame inner{body.margin, frame.indentation + unit, frame.indentation, shiftFor(body.outerMargin)};
  if (!options.keepsSource || body.margin == kNowhere ||
      source.lineOf(body.margin) == source.lineOf(body.range.begin))
    return inner;
  std::string written = source.indentationAt(body.margin);
  StringRef rest = written;
  inner.indentation = rest.consume_front(inner.shift.from) ? inner.shift.to + rest.str() : written;
  return inner;
}

void ModulePrinter::printRegion(const Operation &operation, const Region &region,
                                bool showsArguments, bool showsTerminator) {
  const Op &owner = static_cast<const Op &>(operation);
  const Body &body = *owner.bodies[&region - owner.regions.data()];
  bool isCopied = options.keepsSource && owner.isUntouched;
  bool hasText = options.keepsSource && !body.range.empty();
  Frame inner = frameFor(body);
  // A generic operation leaves the default as it is for the parser, but not for MLIR's printer.
  if (owner.definition && !(isCopied && owner.form == Form::Generic))
    inner.defaultDialect = owner.definition->defaultDialect;
  llvm::SaveAndRestore outer(frame, std::move(inner));

  *this << "{";
  copiedUpTo = hasText ? body.range.begin + 1 : kNowhere;
  bool isBare = body.blocks.empty() || body.blocks.front()->ops.empty();
  if (isCopied) {
    copy(body.entryLabel, frame.shift);
  } else if (showsArguments && (!region.arguments.empty() || (region.entryLabel && isBare))) {
    newline(frame.outerIndentation);
    printLabel(region.entryLabel, region.arguments);
  }
  if (hasText)
    copyTrailing(body.opening);

  const Op *last = body.blocks.empty() || body.blocks.back()->ops.empty()
                       ? nullptr
                       : &body.blocks.back()->ops.back();
  bool hidesLast = !options.keepsSource && !showsTerminator && last && isImplicit(owner, *last);
  printBlocks(body, hidesLast ? last : nullptr);
  if (showsTerminator && !isCopied && region.blockCount > 0 && lacksTerminator(owner, last)) {
    newline(frame.indentation);
    *this << owner.definition->terminator
          << (owner.definition->terminator.ends_with("reduce") ? straySpace() : "");
  }
  if (hasText)
    printStrayComments(body.range.end);
  if (!hasText || !copyLeading(body.closing, frame.shift))
    newline(frame.outerIndentation);
  if (options.keepsSource)
    sourceMap.add(out.size(),
                  hasText ? Range{body.range.end - 1, body.range.end} : unmoved(owner.range),
                  /*isCopy=*/false);
  *this << "}";
  if (options.keepsSource)
    sourceMap.add(out.size(), unmoved(owner.range), /*isCopy=*/false);
}

void ModulePrinter::printBlocks(const Body &body, const Op *hidden) {
  for (const Block *block : body.blocks) {
    if (block->label)
      printStatement(*block->label, frame.outerIndentation);
    for (const Op &op : block->ops)
      if (&op != hidden && (options.keepsSource || op.form != Form::Alias))
        printStatement(op, frame.indentation);
  }
}

void ModulePrinter::printStatement(const Op &op, StringRef indentation) {
  if (!options.keepsSource) {
    newline(indentation);
    if (!op.name && leaveGapFor(op))
      return;
    size_t mapping = mappings.size();
    mappings.push_back({unmoved(op.range), Range::at(out.size())});
    printOperation(op);
    mappings[mapping].output.end = out.size();
    return;
  }

  // The comments of a header that is printed anew go before it.
  Offset limit = op.range.begin;
  if (const Op *old = op.origin; old && !op.isUntouched && !options.strayComments.empty()) {
    Offset headerEnd = old->regions.empty() ? old->range.end : old->regions[0].range.begin;
    limit = source.lineRange(source.lineOf(headerEnd)).end;
  }
  // The line of the operation starts in the last gap that has a line ending.
  bool hasOwnGap = firstLineEnd(op.before.range) != kNowhere;
  Gap gap = hasOwnGap || op.inherited.range.empty() ? op.before : op.inherited;
  auto copyWholeLines = [&](Gap each) {
    if (Offset begin = firstLineEnd(each.range); begin != kNowhere) {
      Offset end = source.lineRange(source.lineOf(each.range.end) - 1).end;
      copy({begin, end}, shiftFor(each.margin));
    }
  };
  if (hasOwnGap)
    copyWholeLines(op.inherited);
  if (!options.strayComments.empty() && options.strayComments.front().begin < limit) {
    copyWholeLines(gap);
    printStrayComments(limit);
    newline(indentation);
  } else if (!copyLeading(gap.range, shiftFor(gap.margin))) {
    newline(indentation);
  }

  // A name without its dialect relies on the operation around it, which may have lost that default.
  bool isBare = op.form == Form::Custom && op.nameRange.size() < op.name.text().size();
  const Op *parent = op.block ? op.parent() : nullptr;
  if (op.isUntouched && !(isBare && parent && !parent->isUntouched && parent->origin &&
                          parent->origin->form == Form::Generic)) {
    copyResults(op);
    copyOperation(op, op.form == Form::Label ? op.range.begin : op.nameRange.begin);
  } else {
    printOperation(op);
    // What shared a line with the old operation may share it with the new one.
    copiedUpTo = op.after.range.empty() ? kNowhere : op.after.range.begin;
  }
  copyTrailing(op.after.range);
}

bool ModulePrinter::leaveGapFor(const Op &op) {
  const Excerpt *found = llvm::partition_point(
      options.excerpts, [&](const Excerpt &each) { return each.start < op.range.begin; });
  if (found == options.excerpts.end() || found->start != op.range.begin)
    return false;
  gaps.push_back(out.size());
  excerptDefinitions += found->definitions;
  *this << " ";
  return true;
}

void ModulePrinter::printOperation(const Op &op) {
  if (op.form == Form::Label) {
    printLabel(op.name, op.results);
    if (Attribute comment = op.attribute(kLabelComment))
      *this << "  // " << comment.text();
    return;
  }
  if (options.keepsSource)
    sourceMap.add(out.size(), unmoved(op.range), /*isCopy=*/false);
  printResults(op);
  if (options.keepsSource && !op.results.empty() && op.results[0].name)
    sourceMap.add(out.size(), {op.nameRange.begin, op.range.end}, /*isCopy=*/false);
  if (op.definition && !isCopiedAsWritten(op))
    custom(op, frame.defaultDialect);
  else if (op.form == Form::Generic)
    generic(op);
  else
    copyOperation(op, op.nameRange.begin);
  printLocation(op);
}

void ModulePrinter::printResults(const Op &op) {
  if (op.results.empty() || !op.results.front().name)
    return;
  for (const Value &result : op.results) {
    if (result.number != 0)
      continue;
    *this << (&result == op.results.begin() ? "" : ", ") << result;
    if (result.packSize > 1)
      *this << ":" << result.packSize;
  }
  *this << " = ";
}

void ModulePrinter::printLabel(Name name, ArrayRef<Value> arguments) {
  *this << (name ? name.text() : "^bb0");
  for (const Value &argument : arguments) {
    *this << (&argument == arguments.begin() ? "(" : ", ") << argument << ": " << argument.type;
    argumentLocation(argument);
  }
  *this << (arguments.empty() ? ":" : "):");
}

void ModulePrinter::printLocation(const Op &op) {
  if ((!options.keepsSource && !options.defaultLocation) || op.form == Form::Metadata)
    return;
  Range written = op.origin ? locationOf(source, *op.origin) : Range();
  // The text of an opaque operation ends with its location.
  if (!written.empty() && !isCopiedAsWritten(op)) {
    *this << " ";
    copy(written, {});
  } else if (written.empty() && options.defaultLocation) {
    *this << " " << options.defaultLocation(op.origin ? op.origin->nameRange.begin : 0);
  }
}

void ModulePrinter::argumentLocation(const Value &argument) {
  if (!options.defaultLocation || argument.range.empty())
    return;
  Range written = argumentAt(source, argument.range.begin).location;
  *this << " "
        << (written.empty() ? options.defaultLocation(argument.range.begin)
                            : source.slice(written));
}

void ModulePrinter::printStrayComments(Offset limit) {
  ArrayRef<Range> &comments = options.strayComments;
  for (; !comments.empty() && comments.front().begin < limit; comments = comments.drop_front()) {
    newline(frame.indentation);
    *this << source.slice(comments.front());
  }
}

void ModulePrinter::copyResults(const Op &op) {
  if (op.form == Form::Label)
    return;
  size_t start = out.size();
  printResults(op);
  Range written{op.range.begin, op.nameRange.begin};
  auto withoutBlanks = [](std::string text) {
    llvm::erase_if(text, llvm::isSpace);
    return text;
  };
  if (withoutBlanks(source.slice(written)) == withoutBlanks(out.substr(start))) {
    out.resize(start);
    copy(written, shiftFor(op.before.margin));
  } else {
    sourceMap.add(start, unmoved(op.range), /*isCopy=*/false);
  }
}

void ModulePrinter::copyOperation(const Op &op, Offset from) {
  Shift shift = shiftFor(op.before.margin);
  for (const Hole &hole : holesIn(op)) {
    if (hole.range.begin < from || (hole.operand && options.keepsSource &&
                                    isSpelledAs(source.slice(hole.range), *hole.operand)))
      continue;
    copy({std::exchange(from, hole.range.end), hole.range.begin}, shift);
    if (hole.region) {
      region(op, *hole.region, /*showsArguments=*/!namesArguments(op, *hole.region),
             /*showsTerminator=*/false);
    } else if (hole.argument) {
      *this << *hole.argument;
    } else {
      if (options.keepsSource)
        sourceMap.add(out.size(), hole.range, /*isCopy=*/false);
      *this << *hole.operand;
    }
  }
  copy({from, op.range.end}, shift);
  copiedUpTo = op.range.end;
}

/// The first line needs no start, since it stands where the first statement stood.
void ModulePrinter::newline(StringRef indentation) {
  copiedUpTo = kNowhere;
  if (!out.empty())
    *this << lineEnding << indentation;
}

void ModulePrinter::copy(Range range, const Shift &shift) {
  if (range.empty())
    return;
  if (!options.keepsSource) {
    for (Range comment : commentsIn(source, range)) {
      *this << StringRef(source.slice({range.begin, comment.begin})).rtrim(" \t");
      range.begin = comment.end;
    }
    *this << source.slice(range);
    return;
  }
  copied.push_back(range);
  copiedUpTo = range.end;
  std::string bytes = source.slice(range);
  for (StringRef rest = out.empty() ? StringRef(bytes).ltrim() : bytes; !rest.empty();) {
    // An empty line gets no indentation.
    size_t end = shift.from == shift.to
                     ? rest.size()
                     : rest.find_first_not_of(kLineEndings, rest.find_first_of(kLineEndings));
    StringRef part = rest.take_front(end);
    Offset begin = range.begin + (rest.data() - bytes.data());
    sourceMap.add(out.size(), {begin, static_cast<Offset>(begin + part.size())}, /*isCopy=*/true);
    *this << part;
    rest = rest.drop_front(part.size());
    bool startsLine = kLineEndings.contains(part.back()) &&
                      (!rest.empty() || !source.lineRange(source.lineOf(range.end)).empty());
    if (shift.from != shift.to && startsLine && rest.consume_front(shift.from))
      *this << shift.to;
  }
}

/// Returns `kNowhere` if the gap is all on one line.
Offset ModulePrinter::firstLineEnd(Range gap) const {
  Offset end = gap.empty() ? kNowhere : source.lineRange(source.lineOf(gap.begin)).end;
  return end < gap.end ? end : kNowhere;
}

/// Copies what of a gap belongs to the statement after it. Returns false if that starts no line and
/// the statement no longer follows what it did.
bool ModulePrinter::copyLeading(Range gap, const Shift &shift) {
  Offset begin = firstLineEnd(gap);
  if (begin == kNowhere && (gap.end == 0 || copiedUpTo != gap.begin))
    return false;
  copy({begin == kNowhere ? gap.begin : begin, gap.end}, shift);
  return true;
}

void ModulePrinter::copyTrailing(Range gap) {
  if (Offset end = firstLineEnd(gap); end != kNowhere) {
    copy({gap.begin, end}, {});
    copiedUpTo = kNowhere;
  }
}

} // namespace alsp::module
