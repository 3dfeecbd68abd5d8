#pragma once

// Follows one open document: it schedules its checks and lints, and publishes their diagnostics.

#include "diagnostics/CarriedLints.h"
#include "diagnostics/Lints.h"
#include "server/lsp/Progress.h"
#include "server/lsp/View.h"
#include "server/workspace/Config.h"

#include <atomic>
#include <deque>

namespace alsp::server {

/// Takes a document's edits, and has workers check and lint its versions. The last version is
/// always checked; an earlier one only if a request waits for it. All its methods are for the
/// loop's thread, and a worker reads only its constant and atomic fields.
class OpenDocument : public std::enable_shared_from_this<OpenDocument> {
public:
  using Lints = diagnostics::Linter::Result;
  /// Starts near `focus`. What it has done when it is stopped is kept for its next call.
  using Linter = std::function<Lints(const document::Snapshot &, Offset focus,
                                     llvm::function_ref<bool()> shouldStop)>;

  struct Host {
    protocol::EventLoop &loop;
    Progress &progress;
    protocol::ClientCapabilities client;
    Linter linter;
    /// Is told of each new view. `diagnostics` is the notification that publishes it, or empty if
    /// that would repeat the last; `isRevision` says that its text is that of the view before.
    std::function<void(const std::shared_ptr<const View> &, const std::string &diagnostics,
                       bool isRevision)>
        onView;
    std::function<void(const std::string &)> onFailure;
  };

  /// What a request waits for. No wait for lints outlasts the version.
  enum class Need : uint8_t { Checks, LintsIfQuick, Lints };

  struct Waiter {
    Need need = Need::Checks;
    std::function<bool()> isWanted;
    /// The view is null if checking failed.
    std::function<void(std::shared_ptr<const View>)> onReady;
  };

  /// Nothing is checked until it is configured, but it takes edits and requests meanwhile.
  OpenDocument(Host host, std::string uri, text::Text text, int64_t version);

  const text::Text &text() const { return latest.text; }
  void configure(std::shared_ptr<const Config> config, bool isExcluded);
  /// `edits` lead to `text`, each from the text that the one before it left.
  void change(text::Text text, int64_t version, ArrayRef<text::Damage> edits);
  /// Shows the outcome of a test until the next edit, unless `version` is no longer the latest.
  void showTestRun(int64_t version, std::shared_ptr<const LastRun> run);
  /// Waits for the view of the text as it is now.
  void await(Waiter waiter);

  void stopLinting();
  /// Only the requests that are waiting are still served.
  void close();
  bool isIdle() const { return queue.empty() && !isLinting && !wantsLints; }

private:
  struct Version {
    text::Text text;
    int64_t number = 0;
    std::shared_ptr<const Config> config;
    bool isExcluded = false;
    diagnostics::CarriedLints lints;
    /// Where the last edit was.
    Offset focus = 0;
    std::shared_ptr<const LastRun> lastRun;
  };
  struct Queued {
    Version version;
    std::vector<Waiter> waiters;
  };
  /// What a worker hands back.
  struct Outcome {
    std::shared_ptr<const View> view;
    std::string diagnostics;
    std::string failure;
    diagnostics::CarriedLints lints;
    /// No lint or problem is left out.
    bool isComplete = true;
  };

  static Outcome check(const Version &version, const std::string &uri,
                       const protocol::ClientCapabilities &client, const View *previous);
  static Outcome lint(const Version &version, const View &view, const Linter &linter,
                      llvm::function_ref<bool()> isOutdated, std::chrono::milliseconds slice);

  void enqueue();
  void startCheck();
  void finishCheck(Outcome outcome);
  void show(Outcome &outcome);
  void serve(Waiter waiter);
  void releaseLintWaiters(Need most);
  void startLints();
  void finishLints(uint64_t linted, Outcome outcome);
  void endLints();
  std::string titleOf(StringRef activity) const;

  const Host host;
  const std::string uri;
  Version latest;
  /// Rises when the lints of a view are no longer wanted, which its timers and its worker notice.
  std::atomic<uint64_t> generation = 0;
  bool isClosed = false;

  /// The versions to check, oldest first. The last is `latest`.
  std::deque<Queued> queue;
  /// A worker has the first of the queue.
  bool isChecking = false;
  Progress::Id checkProgress = 0;
  std::shared_ptr<const View> view;
  std::string published;
  bool hasFailed = false;

  bool mayLint = true;
  /// The view is that of `latest`, but its lints are not.
  bool wantsLints = false;
  bool isLinting = false;
  std::chrono::milliseconds lintSlice{};
  Progress::Id lintProgress = 0;
  std::vector<Waiter> lintWaiters;
};

} // namespace alsp::server
