// The scheduler's parts in this process, where a job can be held for as long as a test likes.

#include "document/Cancellation.h"
#include "server/Messages.h"
#include "server/lsp/OpenDocument.h"
#include "server/lsp/Requests.h"

#include <thread>

namespace alsp::test {
namespace {

using protocol::Lane;
using server::OpenDocument;
using Need = OpenDocument::Need;

struct Scheduler : protocol::Endpoint {
  void onRequest(const protocol::RequestId &, const std::string &, Json &) override {}
  void onNotification(const std::string &, Json &) override {}
  void onFault(const std::string &) override {}
  void send(const std::string &body) override { sent.push_back(Json::parse(body)); }

  /// Runs each step on the loop until it gives true, and then the next.
  void run(std::vector<std::function<bool()>> steps) {
    size_t next = 0;
    int patience = kPatienceInSeconds * 1000;
    std::function<void()> poll = [&] {
      next += steps[next]() ? 1 : 0;
      if (next == steps.size() || --patience == 0)
        loop.stop();
      else
        loop.postAfter(std::chrono::milliseconds(1), poll);
    };
    loop.post(poll);
    loop.run();
    CHECK(next == steps.size());
  }

  void answer(const std::string &id, Lane lane, std::function<Json()> work) {
    requests.answerOn(lane, requests.accept(id, {"a job"}), std::move(work));
  }

  /// Ends only by being cancelled.
  Json endlessJob() {
    for (++started;; std::this_thread::yield())
      document::pollCancellation();
  }

  std::shared_ptr<OpenDocument> open(const std::string &text, OpenDocument::Linter linter) {
    auto onView = [this](const std::shared_ptr<const server::View> &view, const std::string &,
                         bool isRevision) {
      if (!isRevision)
        checked.push_back(view->version);
    };
    auto onFailure = [this](const std::string &failure) { failures.push_back(failure); };
    auto document = std::make_shared<OpenDocument>(
        OpenDocument::Host{loop, progress, {}, std::move(linter), onView, onFailure}, "a.mlir",
        text::Text(text), 1);
    document->configure(std::make_shared<server::Config>(), /*isExcluded=*/false);
    return document;
  }

  OpenDocument::Linter endlessLinter() {
    return [this](const document::Snapshot &, Offset, llvm::function_ref<bool()> shouldStop) {
      for (++started; !shouldStop();)
        std::this_thread::yield();
      return OpenDocument::Lints{.isComplete = false};
    };
  }

  std::vector<Json> sent;
  std::vector<int64_t> checked;
  std::vector<std::string> failures;
  std::atomic<int> started = 0;
  protocol::EventLoop loop;
  server::Progress progress{loop, *this};
  server::Requests requests{loop, *this, progress};
};

void addLine(OpenDocument &document, int64_t version) {
  document.change(document.text().replace({}, "\n"), version, text::Damage{0, 0, 1});
}

OpenDocument::Lints noLints(const document::Snapshot &, Offset, llvm::function_ref<bool()>) {
  return {};
}

} // namespace

TEST_CASE_FIXTURE(Scheduler,
                  "a burst costs one check, and one more for a version that is asked about") {
  std::shared_ptr<OpenDocument> document = open(kValid, noLints);
  int64_t answered = 0;
  for (int version = 2; version <= 100; ++version) {
    addLine(*document, version);
    if (version == 30 || version == 60)
      document->await({Need::Checks, [version] { return version == 30; },
                       [&](const auto &view) { answered += view->version; }});
  }
  run({[&] { return document->isIdle(); }});
  CHECK(checked == std::vector<int64_t>{30, 100});
  CHECK(answered == 30);
}

TEST_CASE_FIXTURE(Scheduler, "slow requests and lints hold up neither an edit nor a hover") {
  std::shared_ptr<OpenDocument> document = open(kValid, endlessLinter());
  for (int id = 1; id <= 10; ++id)
    answer(std::to_string(id), Lane::SlowRequests, [&] { return endlessJob(); });
  run({[&] { return started >= 3; },
       [&] {
         addLine(*document, 2);
         document->await({Need::Checks, [] { return true; },
                          [&](const auto &view) {
                            answer("11", Lane::QuickRequests, [view] { return view->version; });
                          }});
         return true;
       },
       [&] { return !sent.empty(); }});
  document->close();
  CHECK(sent == std::vector{Json::parse(R"({"jsonrpc": "2.0", "id": 11, "result": 2})")});
}

TEST_CASE_FIXTURE(Scheduler, "errors do not wait for lints that never end") {
  std::shared_ptr<OpenDocument> document = open(kBroken, endlessLinter());
  size_t problems = 0;
  document->await({Need::Lints, [] { return true; },
                   [&](const auto &view) { problems = view->problems.size(); }});
  run({[&] { return problems == 1; }});
  document->close();
}

TEST_CASE_FIXTURE(Scheduler, "cancelling answers at once, and frees the worker") {
  answer("1", Lane::Background, [&] { return endlessJob(); });
  answer("2", Lane::Background, [] { return "next"; });
  run({[&] { return started == 1; },
       [&] {
         requests.cancel("1");
         requests.cancel("1");
         return true;
       },
       [&] { return requests.empty(); }});
  REQUIRE(sent.size() == 2);
  CHECK(sent[0]["error"]["code"] == -32800);
  CHECK(sent[1]["result"] == "next");
}

TEST_CASE_FIXTURE(Scheduler, "an internal failure is only that request's or that lint's") {
  std::shared_ptr<OpenDocument> document =
      open(kValid, [](auto &&...) -> OpenDocument::Lints { throw std::logic_error("bad lint"); });
  answer("1", Lane::Background, []() -> Json { throw std::bad_alloc(); });
  answer("2", Lane::Background, [] { return "next"; });
  run({[&] { return requests.empty() && document->isIdle(); },
       [&] { return addLine(*document, 2), true; }, [&] { return document->isIdle(); }});
  CHECK(sent.at(0)["error"]["code"] == -32603);
  CHECK(sent.at(1)["result"] == "next");
  CHECK(checked == std::vector<int64_t>{1, 2});
  CHECK_HAS(failures.at(0), "bad lint");
}

TEST_CASE_FIXTURE(Scheduler, "a long job shows progress, by which it can be cancelled") {
  progress.allowOwnTokens();
  answer("7", Lane::SlowRequests, [&] { return endlessJob(); });
  run({[&] { return !sent.empty(); }});
  Json token = sent[0]["params"]["token"];
  CHECK(sent[0]["method"] == "window/workDoneProgress/create");
  receive(Json{{"id", sent[0]["id"]}, {"result", nullptr}}.dump());
  progress.cancel(token.dump());
  REQUIRE(sent.size() == 4);
  CHECK(sent[1]["params"]["token"] == token);
  CHECK(sent[1]["params"]["value"] ==
        Json::parse(R"({"kind": "begin", "title": "a job", "cancellable": true})"));
  CHECK(sent[2]["params"]["value"]["kind"] == "end");
  CHECK(sent[3]["error"]["code"] == -32800);
}

} // namespace alsp::test
