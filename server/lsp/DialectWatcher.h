#pragma once

// Keeps the dialects of the open documents' projects up to date.

#include "server/dialects/ProjectDialects.h"
#include "server/lsp/Progress.h"

namespace alsp::server {

/// It lives on the loop's thread, and has workers do all that touches the disk.
class DialectWatcher {
public:
  /// `onChange` is called when `find` has another answer.
  DialectWatcher(protocol::EventLoop &loop, Progress &progress, std::function<void()> onChange)
      : loop(loop), progress(progress), onChange(std::move(onChange)) {}

  /// For an editor that does not report changes to files, we look for them ourselves.
  void startPolling() { isPolling = true; }

  /// The latest dialects of a project. The first call starts to load them, and null is returned
  /// until they are in. If that takes long, there are none meanwhile.
  std::shared_ptr<const ProjectDialects> find(const DialectSettings &settings);
  /// Loads each project again, which costs little if its files are as they were.
  void refresh();
  /// Forgets the projects that `useProjects` does not ask for.
  void keepOnly(llvm::function_ref<void()> useProjects);

private:
  struct Project {
    DialectSettings settings;
    std::shared_ptr<const ProjectDialects> dialects;
    /// A hash of the sizes and times of its inputs.
    uint64_t stamp = 0;
    bool isLoading = false;
    /// Its files may have changed since the load began.
    bool isStale = false;
    bool isUsed = true;
  };

  void load(const std::shared_ptr<Project> &project);
  void poll(const std::weak_ptr<Project> &watched);

  protocol::EventLoop &loop;
  Progress &progress;
  std::function<void()> onChange;
  bool isPolling = false;
  std::map<std::string, std::shared_ptr<Project>> byOrigin;
};

} // namespace alsp::server
