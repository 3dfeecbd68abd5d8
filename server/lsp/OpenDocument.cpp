#include "server/lsp/OpenDocument.h"

#include "lit/directives/CheckDirectives.h"
#include "server/Heap.h"
#include "server/Log.h"
#include "server/lsp/Testing.h"

#include "llvm/Support/Path.h"

#include <nlohmann/json.hpp>

#include <set>

namespace alsp::server {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using ir::Diagnostic;
using ir::say;

namespace {

/// Sending every hint would be most of the cost of a keystroke in a large file. The rest follow
/// with the lints.
constexpr size_t kHintsWhileTyping = 40;
/// In a larger text, the fixes for the whole file and the faults of FileCheck's directives follow
/// with the lints too.
constexpr Offset kLargeText = 128 * 1024;
/// What is looked at after a keystroke, and then with the lints. In a small text, an expectation
/// counts at any distance.
constexpr diagnostics::ReviewLimits kLimitsWhileTyping{kMostPublished, 4};
constexpr diagnostics::ReviewLimits kLimitsAtRest{20 * kMostPublished, 2000};
/// How long the editor must have been quiet for lints to start.
constexpr auto kLintPause = 10ms;
constexpr auto kLintPauseWithManyFindings = 200ms;
/// Lints are shown after this long, finished or not. Each further slice is twice as long.
constexpr auto kFirstLintSlice = 100ms;
constexpr auto kQuickLints = 500ms;

bool areSameOptions(const document::Options &a, const document::Options &b) {
  return a.distinctArguments == b.distinctArguments && a.registry == b.registry &&
         (a.declaredTraits && b.declaredTraits ? *a.declaredTraits == *b.declaredTraits
                                               : a.declaredTraits == b.declaredTraits);
}

diagnostics::ReviewLimits limitsFor(const text::Text &text, diagnostics::ReviewLimits limits) {
  if (text.size() <= kLargeText)
    limits.expectationReach.reset();
  return limits;
}

/// A linter that was stopped has not been everywhere, so what was shown stays.
void addCarried(std::vector<Diagnostic> &found, std::vector<Diagnostic> carried) {
  std::set<std::pair<Offset, ir::Code>> known;
  for (const Diagnostic &lint : found)
    known.emplace(lint.range.begin, lint.code);
  for (Diagnostic &lint : carried)
    if (!known.contains({lint.range.begin, lint.code}))
      found.push_back(std::move(lint));
}

template <typename Outcome, typename Work>
Outcome attempt(const Work &work) {
  try {
    Outcome outcome = work();
    if (outcome.view)
      outcome.diagnostics =
          protocol::notification("textDocument/publishDiagnostics", outcome.view->diagnostics());
    return outcome;
  } catch (const std::exception &error) {
    return {.failure = error.what()};
  }
}

} // namespace

OpenDocument::OpenDocument(Host host, std::string uri, text::Text text, int64_t version)
    : host(std::move(host)), uri(std::move(uri)), latest{std::move(text), version},
      queue{{latest}} {}

std::string OpenDocument::titleOf(StringRef activity) const {
  return say(activity, " ", llvm::sys::path::filename(protocol::pathOfUri(uri).value_or(uri)));
}

void OpenDocument::configure(std::shared_ptr<const Config> config, bool isExcluded) {
  if (latest.config && latest.isExcluded == isExcluded &&
      latest.config->policy.severities == config->policy.severities &&
      areSameOptions(latest.config->options, config->options))
    return;
  bool isFirst = !std::exchange(latest.config, std::move(config));
  latest.isExcluded = isExcluded;
  if (!isFirst) {
    enqueue();
    return;
  }
  for (Queued &waiting : queue) {
    waiting.version.config = latest.config;
    waiting.version.isExcluded = isExcluded;
  }
  host.loop.post([self = shared_from_this()] { self->startCheck(); });
}

void OpenDocument::change(text::Text text, int64_t version, ArrayRef<text::Damage> edits) {
  latest.text = std::move(text);
  latest.number = version;
  latest.lastRun = nullptr;
  for (text::Damage edit : edits) {
    latest.lints.follow(edit);
    latest.focus = edit.begin;
  }
  enqueue();
}

void OpenDocument::showTestRun(int64_t version, std::shared_ptr<const LastRun> run) {
  if (version != latest.number)
    return;
  latest.lastRun = std::move(run);
  enqueue();
}

void OpenDocument::enqueue() {
  endLints();
  // The check waits for the messages that have been read, so a burst of edits costs one.
  if (queue.empty())
    host.loop.post([self = shared_from_this()] { self->startCheck(); });
  else if (queue.back().waiters.empty() && queue.size() > (isChecking ? 1 : 0))
    queue.pop_back();
  queue.push_back({latest});
}

void OpenDocument::await(Waiter waiter) {
  if (queue.empty())
    serve(std::move(waiter));
  else
    queue.back().waiters.push_back(std::move(waiter));
}

void OpenDocument::serve(Waiter waiter) {
  if (waiter.need == Need::Checks || !wantsLints) {
    waiter.onReady(hasFailed ? nullptr : view);
    return;
  }
  // Errors matter more than the lints that might join them.
  if (llvm::is_contained(
          llvm::map_range(view->problems, std::mem_fn(&diagnostics::Problem::severity)),
          ir::Severity::Error))
    waiter.need = Need::LintsIfQuick;
  if (waiter.need == Need::LintsIfQuick)
    host.loop.postAfter(kQuickLints, [weak = weak_from_this(), now = generation.load()] {
      if (auto self = weak.lock(); self && self->generation == now)
        self->releaseLintWaiters(Need::LintsIfQuick);
    });
  lintWaiters.push_back(std::move(waiter));
  startLints();
}

void OpenDocument::releaseLintWaiters(Need most) {
  for (Waiter &waiter : std::exchange(lintWaiters, {})) {
    if (waiter.need <= most)
      waiter.onReady(view);
    else
      lintWaiters.push_back(std::move(waiter));
  }
}

OpenDocument::Outcome OpenDocument::check(const Version &version, const std::string &uri,
                                          const protocol::ClientCapabilities &client,
                                          const View *previous) {
  const Config &config = *version.config;
  document::Snapshot snapshot =
      previous && areSameOptions(previous->snapshot.options(), config.options)
          ? previous->snapshot.update(version.text)
          : document::Snapshot(version.text, config.options);
  diagnostics::CarriedLints::Shown carried =
      version.lints.place(config.policy, version.focus, kHintsWhileTyping);
  diagnostics::Policy policy = config.policy;
  if (version.text.size() > kLargeText)
    policy.fileFixes = document::FileFixes::Omit;
  policy.checksDirectives = version.text.size() <= kLargeText;
  if (version.lastRun)
    llvm::append_range(carried.lints, version.lastRun->failures);
  diagnostics::LimitedReview review;
  if (!version.isExcluded)
    review = diagnostics::reviewWithin(limitsFor(version.text, kLimitsWhileTyping), snapshot,
                                       policy, carried.lints);
  // What was left out may only repeat a mistake, which the review with the lints will tell.
  bool lacksProblems = (review.lacksProblems || version.lints.lacksProblems()) &&
                       review.problems.size() >= kMostPublished;
  return {.view = std::make_shared<View>(View{uri, version.number, std::move(snapshot),
                                              std::move(review.problems), client, version.lastRun,
                                              lacksProblems}),
          .isComplete = !carried.lacksHints && !review.lacksProblems};
}

void OpenDocument::startCheck() {
  auto isWanted = [](const Waiter &waiter) { return waiter.isWanted(); };
  while (queue.size() > (isClosed ? 0 : 1) && llvm::none_of(queue.front().waiters, isWanted))
    queue.pop_front();
  if (queue.empty())
    return;
  isChecking = true;
  checkProgress = host.progress.begin({titleOf("Checking")});
  host.loop.postToWorker(protocol::Lane::Checks, [self = shared_from_this(), previous = view,
                                                  version = queue.front().version] {
    auto outcome = attempt<Outcome>(
        [&] { return check(version, self->uri, self->host.client, previous.get()); });
    self->host.loop.post(
        [self, outcome = std::move(outcome)]() mutable { self->finishCheck(std::move(outcome)); });
  });
}

void OpenDocument::finishCheck(Outcome outcome) {
  // The old view is freed only once the new diagnostics are on their way.
  std::shared_ptr<const View> old = view;
  Queued done = std::move(queue.front());
  queue.pop_front();
  isChecking = false;
  hasFailed = !outcome.view;
  host.progress.end(checkProgress);
  show(outcome);
  if (old && &old->snapshot.context() != &view->snapshot.context())
    host.loop.postToWorker(protocol::Lane::Background, [old = std::move(old)]() mutable {
      old.reset();
      trimHeap();
    });

  wantsLints = queue.empty() && mayLint && !hasFailed && !latest.isExcluded;
  if (wantsLints) {
    lintSlice = kFirstLintSlice;
    host.loop.postAfter(outcome.isComplete ? kLintPause : kLintPauseWithManyFindings,
                        [weak = weak_from_this(), now = generation.load()] {
                          if (auto self = weak.lock(); self && self->generation == now)
                            self->startLints();
                        });
  }
  for (Waiter &waiter : done.waiters)
    serve(std::move(waiter));
  startCheck();
}

void OpenDocument::show(Outcome &outcome) {
  if (!outcome.view) {
    host.onFailure(say("could not check ", uri, ": ", outcome.failure));
    return;
  }
  bool isRevision = view && view->version == outcome.view->version;
  view = outcome.view;
  if (isLogged(LogLevel::Debug))
    log(LogLevel::Debug,
        say(uri, " version ", view->version, ": ", view->problems.size(), " diagnostics; parsed ",
            view->snapshot.work().parsedStatements, " and checked ",
            view->snapshot.work().checkedStatements, " statements"));
  bool isNews = outcome.diagnostics != published;
  published = std::move(outcome.diagnostics);
  if (!isClosed)
    host.onView(view, isNews ? published : std::string(), isRevision);
}

OpenDocument::Outcome OpenDocument::lint(const Version &version, const View &view,
                                         const Linter &linter,
                                         llvm::function_ref<bool()> isOutdated,
                                         std::chrono::milliseconds slice) {
  Clock::time_point deadline = Clock::now() + slice;
  auto [found, isComplete, analysedNests] =
      linter(view.snapshot, version.focus, [&] { return isOutdated() || Clock::now() > deadline; });
  if (isOutdated())
    return {};
  diagnostics::Policy policy = version.config->policy;
  policy.checksDirectives = version.text.size() <= kLargeText;
  if (!policy.checksDirectives)
    llvm::append_range(found, lit::checkDirectives(version.text));
  if (!isComplete)
    addCarried(found, version.lints.place(policy).lints);
  std::ranges::stable_sort(found, {}, [](const Diagnostic &each) { return each.range.begin; });
  diagnostics::CarriedLints kept(std::move(found), policy, version.focus);
  std::vector<Diagnostic> shown = kept.place(policy).lints;
  if (version.lastRun)
    llvm::append_range(shown, version.lastRun->failures);
  diagnostics::LimitedReview review = diagnostics::reviewWithin(
      limitsFor(version.text, kLimitsAtRest), view.snapshot, policy, shown);
  auto linted = std::make_shared<View>(view);
  linted->problems = std::move(review.problems);
  linted->lacksProblems = review.lacksProblems || kept.lacksProblems();
  return {.view = linted, .lints = std::move(kept), .isComplete = isComplete};
}

void OpenDocument::startLints() {
  if (!wantsLints || std::exchange(isLinting, true))
    return;
  if (lintProgress == 0)
    lintProgress = host.progress.begin({titleOf("Analysing the loops of")});
  host.loop.postToWorker(protocol::Lane::Background, [self = shared_from_this(), view = view,
                                                      version = latest, now = generation.load(),
                                                      slice = lintSlice] {
    auto isOutdated = [&] { return self->generation != now; };
    auto outcome = attempt<Outcome>(
        [&] { return lint(version, *view, self->host.linter, isOutdated, slice); });
    self->host.loop.post([self, now, outcome = std::move(outcome)]() mutable {
      self->finishLints(now, std::move(outcome));
    });
  });
}

void OpenDocument::finishLints(uint64_t linted, Outcome outcome) {
  isLinting = false;
  if (linted == generation) {
    show(outcome);
    if (outcome.view)
      latest.lints = std::move(outcome.lints);
    lintSlice *= 2;
    if (outcome.isComplete)
      endLints();
  }
  startLints();
}

void OpenDocument::endLints() {
  ++generation;
  wantsLints = false;
  host.progress.end(std::exchange(lintProgress, 0));
  releaseLintWaiters(Need::Lints);
}

void OpenDocument::stopLinting() {
  mayLint = false;
  endLints();
}

void OpenDocument::close() {
  isClosed = true;
  if (!latest.config)
    configure(std::make_shared<Config>(), /*isExcluded=*/true);
  stopLinting();
}

} // namespace alsp::server
