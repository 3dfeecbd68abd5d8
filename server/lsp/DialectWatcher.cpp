#include "server/lsp/DialectWatcher.h"

#include "ir/Wording.h"

#include "llvm/ADT/Hashing.h"
#include "llvm/Support/FileSystem.h"

namespace alsp::server {

namespace {

/// A document waits this long for its dialects. Otherwise its first diagnostics would be wrong.
constexpr std::chrono::seconds kLongestFirstLoad{5};
constexpr std::chrono::seconds kPollInterval{1};

/// It is 0 if an input has changed since `start`, so that the next poll sees a difference.
uint64_t stampOf(const ProjectDialects &dialects,
                 llvm::sys::TimePoint<> start = llvm::sys::TimePoint<>::max()) {
  llvm::hash_code stamp = 1;
  llvm::sys::TimePoint<> now = std::chrono::system_clock::now();
  for (const std::string &path : dialects.inputs) {
    llvm::sys::fs::file_status status;
    std::ignore = llvm::sys::fs::status(path, status);
    llvm::sys::TimePoint<> time = status.getLastModificationTime();
    if (start <= time && time <= now)
      return 0;
    stamp = llvm::hash_combine(stamp, status.getSize(), time.time_since_epoch().count());
  }
  return stamp;
}

} // namespace

std::shared_ptr<const ProjectDialects> DialectWatcher::find(const DialectSettings &settings) {
  std::shared_ptr<Project> &project = byOrigin[settings.origin];
  if (!project) {
    project = std::make_shared<Project>();
    loop.postAfter(kLongestFirstLoad, [this, watched = std::weak_ptr(project)] {
      if (auto slow = watched.lock(); slow && !slow->dialects) {
        slow->dialects = std::make_shared<ProjectDialects>();
        onChange();
      }
    });
    if (isPolling)
      poll(project);
  }
  project->isUsed = true;
  if (project->settings != settings) {
    project->settings = settings;
    load(project);
  }
  return project->dialects;
}

void DialectWatcher::refresh() {
  for (const auto &[origin, project] : byOrigin)
    load(project);
}

void DialectWatcher::keepOnly(llvm::function_ref<void()> useProjects) {
  for (const auto &[origin, project] : byOrigin)
    project->isUsed = false;
  useProjects();
  std::erase_if(byOrigin, [](const auto &entry) { return !entry.second->isUsed; });
}

void DialectWatcher::load(const std::shared_ptr<Project> &project) {
  project->isStale = std::exchange(project->isLoading, true);
  if (project->isStale)
    return;
  Progress::Id job = progress.begin({"Reading the project's dialects"});
  // The loop outlives its workers, but `this` may not, and is used only once back on the loop.
  loop.postToWorker(protocol::Lane::SlowRequests, [this, &loop = loop, project, job,
                                                   settings = project->settings,
                                                   previous = project->dialects] {
    // The clock of the file system lags a little.
    llvm::sys::TimePoint<> start = std::chrono::system_clock::now() - std::chrono::milliseconds(20);
    std::shared_ptr<const ProjectDialects> dialects;
    try {
      dialects = loadDialects(settings, previous);
    } catch (const std::exception &error) {
      dialects = std::make_shared<ProjectDialects>(
          ProjectDialects{.failures = {ir::say(settings.origin, ": ", error.what())}});
    }
    loop.post([this, project, job, dialects, stamp = stampOf(*dialects, start)] {
      progress.end(job);
      project->isLoading = false;
      project->stamp = stamp;
      if (std::exchange(project->dialects, dialects) != dialects)
        onChange();
      if (project->isStale && !project->isLoading)
        load(project);
    });
  });
}

void DialectWatcher::poll(const std::weak_ptr<Project> &watched) {
  loop.postAfter(kPollInterval, [this, watched] {
    std::shared_ptr<Project> project = watched.lock();
    if (!project || project->isLoading || !project->dialects)
      return project ? poll(watched) : void();
    loop.postToWorker(protocol::Lane::SlowRequests,
                      [this, &loop = loop, watched, dialects = project->dialects] {
                        loop.post([this, watched, stamp = stampOf(*dialects)] {
                          if (auto now = watched.lock(); now && now->stamp != stamp)
                            load(now);
                          poll(watched);
                        });
                      });
  });
}

} // namespace alsp::server
