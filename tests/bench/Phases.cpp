#include "bench/Bench.h"
#include "diagnostics/Lints.h"
#include "diagnostics/Review.h"
#include "dialects/Dialects.h"
#include "document/Checker.h"
#include "syntax/Lexer.h"

namespace alsp::test::bench {
namespace {

/// The times come in the order of the table's columns.
std::vector<double> timePhases(const std::string &source) {
  text::Text text;
  ir::Context context;
  syntax::Tree tree;
  std::shared_ptr<const document::CheckedRegion> checked;
  std::vector<double> times{
      millisecondsOf([&] { text = text::Text(source); }), millisecondsOf([&] {
        Offset reach = 0;
        for (syntax::Lexer lexer(text, reach); !lexer.next().is(syntax::TokenKind::End);) {
        }
      }),
      millisecondsOf([&] {
        tree = syntax::parse(text, context,
                             {&dialects::registry(), nullptr, document::Options().pieceSize});
      }),
      millisecondsOf([&] {
        checked = document::Checker(text, context, dialects::registry()).check(tree, nullptr);
      })};

  document::Snapshot snapshot(text);
  diagnostics::Linter linter;
  times.push_back(millisecondsOf([&] { linter.lint(snapshot); }));
  Range place = Range::at(source.find("%x + ", source.size() / 2));
  times.push_back(millisecondsOf([&] {
    snapshot = snapshot.update(text.replace(place, "1 + "));
    if (!diagnostics::review(snapshot).empty())
      throw std::runtime_error("a valid document has diagnostics");
  }));
  times.push_back(millisecondsOf([&] { linter.lint(snapshot); }));
  return times;
}

} // namespace

void phases(ArrayRef<size_t> sizes) {
  constexpr int kRuns = 3;
  printHead({"Milliseconds", "Lines", "Text", "Lexing alone", "Parsing", "Checking", "Lints",
             "An edit", "Its lints"});
  for (Layout layout : {Layout::ManyFunctions, Layout::OneFunction}) {
    for (size_t lines : sizes) {
      std::string source = kernels(layout, lines);
      std::vector<std::vector<double>> samples;
      for (int run = 0; run < kRuns; ++run) {
        std::vector<double> times = timePhases(source);
        samples.resize(times.size());
        for (auto [phase, time] : llvm::zip(samples, times))
          phase.push_back(time);
      }
      std::vector<std::string> row{nameOf(layout).str(), std::to_string(lines)};
      for (const std::vector<double> &phase : samples)
        row.push_back(figure(median(phase)));
      printRow(row);
    }
  }
}

} // namespace alsp::test::bench
