#include "execution/compare/Identity.h"

#include "ir/Spelling.h"
#include "module/Import.h"
#include "syntax/Lexer.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::execution {

using namespace ir;
using document::LocatedOp;
using syntax::TokenKind;

namespace {

class IdentityWriter {
public:
  explicit IdentityWriter(const Version &version)
      : version(version), snapshot(version.source->snapshot) {}

  Identity write() {
    enqueue(version.function);
    // NOLINTNEXTLINE(modernize-loop-convert): a symbol adds those that it mentions.
    for (size_t i = 0; i < symbols.size() && identity.isComplete; ++i)
      writeSymbol(LocatedOp(symbols[i]));
    return std::move(identity);
  }

private:
  void enqueue(const LocatedOp &symbol) {
    if (symbol && seen.insert(symbol.op).second)
      symbols.push_back(symbol);
  }

  void writeSymbol(const LocatedOp &symbol) {
    module::Module module(snapshot);
    module::import(module, symbol.range(), module::Surroundings::Skip);
    identity.isComplete &= module.errors.empty() && !version.source->errorIn(symbol.range());
    numbers.clear();
    size_t start = identity.text.size();
    for (const module::Section &section : module.sections)
      for (const module::Run &run : section.runs)
        writeBody(*run.body);
    followMentions(symbol, text::Text(identity.text.substr(start)));
  }

  /// Attributes and operations that we do not model are kept as spelled, so only their tokens show
  /// what they refer to.
  void followMentions(const LocatedOp &user, const text::Text &written) {
    Offset reach = 0;
    syntax::Lexer lexer(written, reach);
    for (syntax::Token token = lexer.next(); !token.is(TokenKind::End); token = lexer.next()) {
      if (token.is(TokenKind::Symbol)) {
        StringRef name = token.text.drop_front();
        enqueue(version.lookUp(
            user, snapshot.context().name(
                      say("@", name.starts_with("\"") ? syntax::unescape(name) : name))));
      }
      bool isAlias = (token.is(TokenKind::Hash) || token.is(TokenKind::Bang)) &&
                     !token.text.contains('.') &&
                     !llvm::all_of(token.text.drop_front(), llvm::isDigit) &&
                     !syntax::Lexer(lexer).next().is("<");
      identity.isComplete &= !isAlias && !token.is("dense_resource");
    }
  }

  void writeValue(const Value *value, Type type) {
    identity.text += say(" ", numbers.try_emplace(value, numbers.size()).first->second, ":");
    if (type)
      speller.write(type);
  }

  void writeBody(const module::Body &body) {
    identity.text += "{";
    for (const module::Block *block : body.blocks) {
      if (block->label)
        writeOperation(*block->label);
      for (const module::Op &op : block->ops)
        writeOperation(op);
    }
    identity.text += "}";
  }

  void writeOperation(const module::Op &op) {
    identity.text += say("\n", op.name, op.form == Form::Generic ? " generic" : "");
    for (const Value &result : op.results)
      writeValue(&result, result.type);
    identity.text += " =";
    for (const Operand &operand : op.operands) {
      writeValue(operand.value, operand.type);
      identity.text += say("/", operand.number);
    }
    for (const Successor &successor : op.successors)
      identity.text += say(" ", successor.label);
    speller.writeDictionary(op.attributes);
    Offset unwritten = op.nameRange.end;
    for (auto [region, body] : llvm::zip(op.regions, op.bodies)) {
      for (const Value &argument : region.arguments)
        writeValue(&argument, argument.type);
      if (op.hasLooseNames() && !body->range.empty())
        identity.text += snapshot.text().slice({std::exchange(unwritten, body->range.end),
                                                std::max(body->range.begin, body->entryLabel.end)});
      writeBody(*body);
      if (op.hasLooseNames())
        writeNamesUsedIn(*body);
    }
    if (op.hasLooseNames())
      identity.text += snapshot.text().slice({unwritten, op.range.end});
  }

  /// The header of an opaque operation may define any of these, so their names count.
  void writeNamesUsedIn(const module::Body &body) {
    module::walk(body, [&](module::Op &op) {
      for (const Operand &operand : op.operands)
        identity.text += say(" ", operand.name);
    });
  }

  const Version &version;
  const document::Snapshot &snapshot;
  Identity identity;
  Speller speller{identity.text};
  std::vector<LocatedOp> symbols;
  llvm::DenseSet<const Operation *> seen;
  llvm::DenseMap<const Value *, size_t> numbers;
};

} // namespace

Identity identityOf(const Version &version) { return IdentityWriter(version).write(); }

} // namespace alsp::execution
