#include "server/lsp/Settings.h"

#include <nlohmann/json.hpp>

namespace alsp::server {

using protocol::Json;

std::vector<std::string> Settings::update(const Json &given) {
  const Json &ours = given.contains("affineLsp") ? given["affineLsp"] : given;
  std::vector<std::string> mistakes;
  auto read = [&](const char *group, const char *name, bool &flag) {
    if (!ours.contains(group) || !ours[group].contains(name) || ours[group][name].is_null())
      return;
    if (ours[group][name].is_boolean())
      flag = ours[group][name];
    else
      mistakes.push_back(ir::say("the setting affineLsp.", group, ".", name, " is true or false"));
  };
  read("inlayHints", "maps", inlayHints.maps);
  read("inlayHints", "parameterNames", inlayHints.parameterNames);
  read("inlayHints", "closingBraces", inlayHints.closingBraces);
  read("inlayHints", "tripCounts", inlayHints.tripCounts);
  read("inlayHints", "parallel", inlayHints.parallel);
  read("codeLens", "lowering", showsLoweringLens);
  read("codeLens", "tests", showsTestLenses);
  read("codeLens", "run", showsRunLenses);
  read("codeLens", "dumps", showsDumpLenses);
  return mistakes;
}

} // namespace alsp::server
