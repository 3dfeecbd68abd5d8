#include "server/dialects/ProjectDialects.h"

#include "dialects/Dialects.h"
#include "server/dialects/Cache.h"
#include "tablegen/Link.h"
#include "tablegen/Project.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/ThreadPool.h"
#include "llvm/Support/xxhash.h"

namespace alsp::server {

using tablegen::Source;

namespace {

/// Each child may take gigabytes.
constexpr unsigned kMostChildren = 4;

/// Reads each of a project's files, or a file that includes it.
class Loader {
public:
  explicit Loader(std::vector<Source> found)
      : sources(std::move(found)), graph(sources, [this](StringRef path) { return textOf(path); }) {
  }

  /// The outermost files come first, since the others may not make sense alone. Those are read only
  /// if what includes them fails.
  void readAll() {
    std::vector<Source> unread = sources;
    for (bool isFirst = true; !unread.empty(); isFirst = false) {
      std::vector<Source> round = graph.outermostOf(unread);
      std::set<std::string> done;
      llvm::erase_if(round, [&](const Source &source) {
        bool isIgnored = graph.isForAnotherTool(source.path);
        done.merge(isIgnored ? graph.closureOf(source.path) : std::set{source.path});
        return isIgnored;
      });
      std::vector<ReadResult> results = readRound(round);
      for (auto [source, result] : llvm::zip(round, results)) {
        bool isNews = !result.failure.empty() && !llvm::is_contained(failures, result.failure);
        if (isNews && (isFirst || !result.lacksContext))
          failures.push_back(result.failure);
        for (const tablegen::Input &input : result.reading.inputs)
          if (result.reading.isWhole)
            done.insert(input.path);
        readings[source.path] = std::move(result.reading);
      }
      llvm::erase_if(unread, [&](const Source &source) { return done.contains(source.path); });
    }
    if (hasStored)
      pruneCache();
  }

  /// Notes what the result depends on.
  void addInputs(ProjectDialects &dialects) {
    std::set<std::string> paths;
    std::string all = schema::encode(failures);
    for (const auto &[path, text] : texts)
      if (text) {
        all += path + schema::encode(hashOf(path));
        paths.insert(path);
        // A folder changes when it gets a new file.
        paths.insert(llvm::sys::path::parent_path(path).str());
      }
    for (const Source &source : sources)
      all += cacheKeyOf(source);
    llvm::append_range(dialects.inputs, paths);
    dialects.fingerprint = llvm::xxh3_64bits(all);
  }

  std::vector<schema::DialectDescription> assemble() {
    return tablegen::assembleProject(sources, graph, std::move(readings), [](StringRef name) {
      return schema::Catalog::builtIn().find(name);
    });
  }

  std::vector<std::string> failures;

private:
  const std::optional<std::string> &textOf(StringRef path) {
    auto [entry, isNew] = texts.try_emplace(path.str());
    if (isNew)
      entry->second = readTableGenText(path);
    return entry->second;
  }

  uint64_t hashOf(const std::string &path) {
    auto [entry, isNew] = hashes.try_emplace(path);
    if (isNew)
      entry->second = tablegen::hashOfInput(textOf(path));
    return entry->second;
  }

  bool isCurrent(const ReadResult &result) {
    return llvm::all_of(result.reading.inputs, [&](const tablegen::Input &input) {
      return hashOf(input.path) == input.hash;
    });
  }

  std::vector<ReadResult> readRound(ArrayRef<Source> round) {
    std::vector<ReadResult> results(round.size());
    std::vector<size_t> fresh;
    llvm::DefaultThreadPool pool(llvm::hardware_concurrency(
        std::min(kMostChildren, llvm::hardware_concurrency().compute_thread_count())));
    for (size_t i = 0; i < round.size(); ++i) {
      std::optional<ReadResult> cached = findCached(cacheKeyOf(round[i]));
      if (cached && isCurrent(*cached)) {
        results[i] = std::move(*cached);
      } else {
        fresh.push_back(i);
        pool.async([&, i] { results[i] = readInChild(round[i]); });
      }
    }
    pool.wait();
    for (size_t i : fresh) {
      std::vector<tablegen::Input> &inputs = results[i].reading.inputs;
      // A child that died has not said what it read.
      if (inputs.empty())
        for (const std::string &path : graph.closureOf(round[i].path))
          inputs.push_back({path, hashOf(path)});
      if (isCurrent(results[i]) && !results[i].isTransient) {
        storeCached(cacheKeyOf(round[i]), results[i]);
        hasStored = true;
      }
    }
    return results;
  }

  std::map<std::string, std::optional<std::string>> texts;
  std::map<std::string, uint64_t> hashes;
  std::vector<Source> sources;
  tablegen::IncludeGraph graph;
  std::map<std::string, tablegen::Reading> readings;
  bool hasStored = false;
};

} // namespace

std::shared_ptr<const ProjectDialects>
loadDialects(const DialectSettings &settings, std::shared_ptr<const ProjectDialects> previous) {
  auto dialects = std::make_shared<ProjectDialects>();
  dialects->inputs = {settings.origin};
  for (const Glob &glob : settings.files)
    dialects->inputs.push_back(glob.base());
  std::vector<Source> sources = findTableGenFiles(settings, dialects->failures);
  if (sources.empty() && !dialects->failures.empty())
    return dialects;
  Loader loader(std::move(sources));
  loader.readAll();
  loader.addInputs(*dialects);
  llvm::append_range(dialects->failures, loader.failures);
  if (previous && previous->fingerprint == dialects->fingerprint &&
      previous->failures == dialects->failures)
    return previous;
  std::vector<schema::DialectDescription> descriptions = loader.assemble();
  if (descriptions.empty())
    return dialects;
  for (const schema::DialectDescription &each : descriptions)
    dialects->names.push_back(each.name);
  dialects->catalog = std::make_shared<const schema::Catalog>(std::move(descriptions));
  dialects->registry = dialects::makeRegistry(dialects->catalog);
  return dialects;
}

} // namespace alsp::server
