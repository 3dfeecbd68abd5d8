#include "polyhedral/Premise.h"

#include "ir/Wording.h"

namespace alsp::polyhedral {

using ir::say;

namespace {

std::string namesOf(const std::set<std::pair<size_t, std::string>> &parties) {
  return ir::listed(llvm::to_vector(llvm::make_second_range(parties)));
}

} // namespace

std::pair<Premise::Party, Premise::Party> Premise::pairOf(const Nest &nest, Index a, Index b) {
  auto partyOf = [](const Buffer &buffer) {
    return Party(buffer.symbol ? kGlobal : buffer.argument, buffer.name);
  };
  Party first = partyOf(nest.buffers[a]);
  Party second = partyOf(nest.buffers[b]);
  return std::minmax(first, second);
}

void Premise::add(const Nest &nest, Index a, Index b, Aliasing aliasing) {
  pairs.insert(pairOf(nest, a, b));
  worst = std::max(worst, aliasing);
}

void Premise::merge(const Premise &other) {
  pairs.insert(other.pairs.begin(), other.pairs.end());
  worst = std::max(worst, other.worst);
}

bool Premise::has(const Nest &nest, Index a, Index b) const {
  return pairs.contains(pairOf(nest, a, b));
}

std::string Premise::spell() const {
  std::set<Party> distinct;
  std::set<Party> oneToOne;
  for (const auto &[a, b] : pairs)
    (a == b ? oneToOne : distinct).insert({a, b});
  return say(distinct.empty() ? "" : say(namesOf(distinct), " are distinct"),
             distinct.empty() || oneToOne.empty() ? "" : ", and ", namesOf(oneToOne),
             oneToOne.empty()       ? ""
             : oneToOne.size() == 1 ? " does not overlap itself"
                                    : " do not overlap themselves");
}

std::set<Premise::Party> Premise::argumentParties() const {
  std::set<Party> parties;
  for (const auto &[a, b] : pairs)
    parties.insert({a, b});
  std::erase_if(parties, [](const Party &each) { return each.first == kGlobal; });
  return parties;
}

std::string Premise::names() const { return namesOf(argumentParties()); }

SmallVector<size_t> Premise::arguments() const {
  std::set<Party> parties = argumentParties();
  return llvm::to_vector<4>(llvm::make_first_range(parties));
}

} // namespace alsp::polyhedral
