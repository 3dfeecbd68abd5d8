#include "fuzz/Properties.h"
#include "fuzz/RandomEdit.h"
#include "protocol/ReadJson.h"
#include "support/Support.h"

#include <nlohmann/json.hpp>

#include <random>

namespace alsp::test {

TEST_CASE("the fuzzers' properties hold for seeded damage") {
  std::vector<std::string> documents;
  for (const std::string &path : projectFiles("tests/fixtures"))
    documents.push_back(readProjectFile(path).substr(0, 3'000));
  std::array streams{readProjectFile("tests/fuzz/framing/requests"),
                     readProjectFile("tests/fuzz/framing/long-strings")};
  for (unsigned seed = 0; seed < 100; ++seed) {
    INFO("seed ", seed);
    std::mt19937 random(seed);
    auto damaged = [&](const std::string &original) {
      text::Text text(original);
      for (unsigned i = 0; i < seed % 4; ++i)
        text = text.apply(randomEdit(random, text));
      return text.str();
    };
    CHECK(fuzz::checker(damaged(documents[seed % documents.size()])) == "");
    CHECK(fuzz::features(damaged(documents[seed % documents.size()]) + say(random() % 900 + 100)) ==
          "");
    CHECK(fuzz::framing(damaged(streams[seed / 4 % streams.size()])) == "");
  }
}

TEST_CASE("a NUL byte does not end a message") {
  CHECK_THROWS_AS(protocol::readJson(std::string("{}\0rest", 7)), protocol::RpcError);
}

} // namespace alsp::test
