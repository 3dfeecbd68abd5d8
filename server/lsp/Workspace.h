#pragma once

// Follows the editor's folders, and keeps the index of their symbols up to date.

#include "server/lsp/Progress.h"
#include "server/lsp/View.h"
#include "server/workspace/SymbolIndex.h"

namespace alsp::server {

/// The editor's folders, and the index of their symbols, which workers keep up to date. It lives on
/// the loop's thread.
class Workspace {
public:
  using Views = std::vector<std::shared_ptr<const View>>;

  Workspace(protocol::EventLoop &loop, Progress &progress) : loop(loop), progress(progress) {}

  void initialize(const Json &params, const protocol::ClientCapabilities &capabilities);
  /// Takes note of what bears on the index, and ignores the rest.
  void onNotification(const std::string &method, const Json &params);

  /// Runs the job once the index is current, or else after a short while.
  void whenCurrent(std::function<void()> job);
  /// The answer to `workspace/symbol`, for a worker. What is `open` stands in for its file.
  std::function<Json()> search(std::string query, Views open) const;

private:
  using Clock = std::chrono::steady_clock;

  void changeFolders(const Json &added, const Json &removed);
  void noteChange(const std::string &uri);
  void rescan(const std::vector<std::string> &roots);
  void continueScan(const std::shared_ptr<IndexScan> &scan);
  void finishScan();
  void release();

  protocol::EventLoop &loop;
  Progress &progress;
  protocol::ClientCapabilities client;
  std::vector<std::string> folders;
  std::shared_ptr<SymbolIndex> index = std::make_shared<SymbolIndex>();

  /// Until the editor shows that it wants symbols, nothing is read.
  bool isWanted = false;
  /// The files and folders for the next scan.
  std::vector<std::string> stale;
  bool isScanning = false;
  Progress::Id scanProgress = 0;
  Clock::time_point scanStart;
  /// No search starts a scan before this.
  Clock::time_point restUntil;
  std::vector<std::function<void()>> waiting;
};

} // namespace alsp::server
