#include "ide/query/Site.h"

namespace alsp::ide {
namespace {

class SiteFinder final : public document::Visitor {
public:
  void enter(const document::Visit &visit) override {
    sites.resize(depth++);
    sites.push_back({visit, visit.operands, visit.results});
  }
  void enterRegion(const ir::Region &, ArrayRef<ir::ValueFacts> arguments) override {
    sites[depth - 1].arguments.emplace_back(arguments);
  }
  void leave(const ir::Operation &) override { --depth; }

  std::vector<Site> sites;

private:
  size_t depth = 0;
};

} // namespace

std::vector<Site> sitesAt(const document::Snapshot &snapshot, Offset offset) {
  SiteFinder finder;
  snapshot.walk(Range::at(offset), finder);
  return std::move(finder.sites);
}

} // namespace alsp::ide
