#pragma once

// Opens documents in the real server, with its lints on, and asks it every request.

#include "server/Messages.h"

#include <map>
#include <random>

namespace alsp::test {

/// The test fails if the server dies, has an internal error, or rejects a request as malformed.
class EveryRequest {
public:
  EveryRequest();

  /// Opens `contents`, and asks about all of it and about `places` of its tokens, chosen by
  /// `random`. Then it types `slips` slips in turn, and asks again at each. `name` is shown on a
  /// failure.
  void explore(const std::string &name, const std::string &contents, std::mt19937 &random,
               int places, int slips);
  /// Checks that each method had an answer that was not empty, so that none was asked in vain.
  void checkAllAnswered() const;

private:
  void start();
  Json ask(const std::string &method, Json params);
  void askAboutDocument();
  void askAt(Offset offset, std::mt19937 &random);
  Json rangeOf(Range range) const;

  std::unique_ptr<Server> server;
  std::unique_ptr<Editor> editor;
  Json passes;
  text::Text text;
  std::string lastRequest;
  std::map<std::string, size_t> answers;
};

} // namespace alsp::test
