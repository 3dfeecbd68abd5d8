#include "transforms/loops/Rewriter.h"

#include "document/Walk.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace alsp::transforms {

using namespace ir;

namespace {

/// As the subject's body is indented, or else as mlir-opt indents.
std::string unitOf(const Subject &subject) {
  const text::Text &text = subject.snapshot.text();
  std::string inner = text.indentationAt(subject.contents.begin);
  StringRef unit = inner;
  return unit.consume_front(text.indentationAt(subject.results.begin)) && !unit.empty() ? unit.str()
                                                                                        : "  ";
}

} // namespace

void forEachValueToken(const text::Text &text, Range range,
                       llvm::function_ref<void(const syntax::Token &, Range)> visit) {
  Offset reach = 0;
  syntax::Lexer lexer(text, reach);
  lexer.seek(range.begin, /*startsLine=*/false, 0);
  for (syntax::Token token = lexer.next();
       token.offset < range.end && !token.is(syntax::TokenKind::End);) {
    syntax::Token next = lexer.next();
    bool isNumber =
        next.is(syntax::TokenKind::Hash) && next.text.size() > 1 && llvm::isDigit(next.text[1]);
    if (token.is(syntax::TokenKind::Value))
      visit(token, token.range().through(isNumber ? next.range() : token.range()));
    token = next;
  }
}

llvm::StringSet<> &Surroundings::takenNames() {
  if (!names) {
    names.emplace();
    forEachValueToken(snapshot.text(), function,
                      [&](const syntax::Token &token, Range) { names->insert(token.text); });
  }
  return *names;
}

ArrayRef<std::pair<Range, size_t>> Surroundings::usesOf(const Operation &loop) {
  struct Finder final : document::Visitor {
    void enter(const document::Visit &visit) override {
      for (auto [i, operand] : llvm::enumerate(visit.op.operands))
        add(visit, i, operand.range);
      for (const Part &part : visit.op.parts)
        if (part.kind == PartKind::Mention)
          add(visit, part.index, part.range);
    }
    void add(const document::Visit &visit, size_t operand, Range range) {
      const document::Definition &definition = visit.operands[operand].definition;
      if (!definition || !definition.op->is("affine.for"))
        return;
      ArrayRef<Value> results = definition.op->results;
      const Value *first = definition.values.data();
      if (results.begin() <= first && first < results.end())
        uses[definition.op].emplace_back(range.shifted(visit.shift),
                                         first - results.begin() +
                                             visit.op.operands[operand].number);
    }
    Uses uses;
  };
  if (!uses) {
    Finder finder;
    snapshot.walk(function, finder);
    uses = std::move(finder.uses);
  }
  return (*uses)[&loop];
}

Rewriter::Rewriter(const Subject &subject, Surroundings &surroundings)
    : Draft(subject.snapshot.text(), subject.statement.range(), unitOf(subject)), subject(subject),
      surroundings(surroundings) {}

std::string Rewriter::fresh(StringRef base, StringRef suffix) {
  base = base.split('#').first.drop_front();
  // A name that starts with a digit has only digits.
  std::string stem = say(base.empty() || llvm::isDigit(base[0]) ? "%v" : "%", base, "_", suffix);
  llvm::StringSet<> &taken = surroundings.takenNames();
  std::string name = stem;
  for (size_t count = 2; taken.contains(name) || ownNames.contains(name); ++count)
    name = say(stem, count < 10 ? count : count + taken.size() + ownNames.size());
  // Other rewrites may define names in the region around the subject too.
  (depth == 0 ? taken : ownNames).insert(name);
  return name;
}

std::string Rewriter::freshWithin(StringRef base, StringRef suffix) {
  llvm::SaveAndRestore deeper(depth, depth + 1);
  return fresh(base, suffix);
}

Names Rewriter::startStatement(bool isLast) {
  line();
  size_t count = subject.op.results.size();
  if (count == 0 || (depth == 0 && isLast)) {
    copy(subject.results);
    return {};
  }
  std::string pack = fresh(subject.op.results[0].name.text(), "part");
  *this << say(pack, count == 1 ? "" : say(":", count), " = ");
  Names names;
  for (size_t i = 0; i < count; ++i)
    names.push_back(count == 1 ? pack : say(pack, "#", i));
  return names;
}

Names Rewriter::openLoop(StringRef bounds, ArrayRef<std::string> inits) {
  Names arguments;
  Names bindings;
  for (auto [i, init] : llvm::enumerate(inits)) {
    arguments.push_back(freshWithin(subject.isParallel() ? subject.op.results[i].name.text()
                                                         : subject.carried[i].name.text(),
                                    "in"));
    bindings.push_back(say(arguments.back(), " = ", init));
  }
  *this << say(
      "affine.for ", bounds, " ",
      inits.empty() ? "" : say("iter_args(", llvm::join(bindings, ", "), ") ", subject.arrow()));
  open();
  return arguments;
}

void Rewriter::closeWith(ArrayRef<std::string> yielded) {
  if (!yielded.empty())
    line() << say("affine.yield ", llvm::join(yielded, ", "), " : ", subject.types());
  close();
}

Names Rewriter::branch(StringRef condition, llvm::function_ref<Names()> then,
                       llvm::function_ref<Names()> otherwise) {
  Names results = startStatement();
  *this << say("affine.if ", condition, " ", subject.arrow());
  open();
  closeWith(then());
  if (otherwise) {
    *this << " else ";
    open();
    closeWith(otherwise());
  }
  return results;
}

void Rewriter::writeClamps(Terms &terms, StringRef name, ArrayRef<Clamp> clamps) {
  for (const Clamp &clamp : clamps) {
    std::string &value = terms.nameOf(clamp.value) = fresh(name, clamp.isLower ? "lb" : "ub");
    line() << say(value, clamp.isMax ? " = affine.max " : " = affine.min ",
                  terms.applied(clamp.entries));
  }
}

void Rewriter::unpack(Terms &terms) {
  for (std::string &name : terms.names()) {
    if (!StringRef(name).contains('#'))
      continue;
    std::string copy = fresh(name, StringRef(name).split('#').second);
    line() << say(copy, " = affine.apply affine_map<(d0) -> (d0)>(", name, ")");
    name = copy;
  }
}

void Rewriter::replaceResult(size_t position, const std::string &value) {
  for (auto [range, used] : surroundings.usesOf(subject.op))
    if (used == position)
      renames.push_back({range, value});
}

} // namespace alsp::transforms
