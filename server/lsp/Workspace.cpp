#include "server/lsp/Workspace.h"

#include "ide/completion/Fuzzy.h"
#include "server/Log.h"
#include "server/lsp/Handlers.h"

#include "llvm/Support/FileSystem.h"

#include <nlohmann/json.hpp>

namespace alsp::server {

using namespace std::chrono_literals;

namespace {

constexpr size_t kMostSymbols = 500;
/// The lints share the worker.
constexpr auto kSlice = 20ms;
constexpr auto kLongestWait = 2s;

/// Lower is better. Nothing if the name does not match.
std::optional<int> rankOf(StringRef query, StringRef name) {
  if (!ide::matchesFuzzily(query, name))
    return std::nullopt;
  StringRef bare = query.starts_with(name.take_front()) ? name : name.drop_front();
  int rank = bare.equals_insensitive(query)        ? 0
             : bare.starts_with_insensitive(query) ? 1
             : bare.contains_insensitive(query)    ? 2
                                                   : 3;
  // Nearly every file has a `#map`.
  return (2 * rank) + (name[0] == '@' ? 0 : 1);
}

/// Keeps the best matches of a query.
class Matches {
public:
  explicit Matches(StringRef query) : query(query) {}

  void addFile(ArrayRef<IndexedSymbol> symbols, llvm::function_ref<std::string()> findUri) {
    std::optional<std::string> uri;
    for (const IndexedSymbol &symbol : symbols) {
      std::optional<int> rank = rankOf(query, symbol.name);
      if (!rank || byRank[*rank].size() == kMostSymbols)
        continue;
      if (!uri)
        uri = findUri();
      if (!uri->empty())
        byRank[*rank].emplace_back(*uri, symbol);
    }
  }

  Json toLsp() const {
    Json list = Json::array();
    for (const auto &[_, matches] : byRank)
      for (const auto &[uri, symbol] : ArrayRef(matches).take_front(kMostSymbols - list.size())) {
        Json &json = list.emplace_back();
        json["name"] = symbol.name;
        json["kind"] = symbolKindOf(symbol.kind);
        json["location"]["uri"] = uri;
        json["location"]["range"] = symbol.nameRange;
        if (!symbol.container.empty())
          json["containerName"] = symbol.container;
      }
    return list;
  }

private:
  StringRef query;
  std::map<int, std::vector<std::pair<std::string, IndexedSymbol>>> byRank;
};

std::string pathOf(const Json &uri) {
  return uri.is_string() ? protocol::pathOfUri(uri.get<std::string>()).value_or("") : "";
}

std::vector<std::string> pathsOfFolders(const Json &list) {
  std::vector<std::string> paths;
  for (const Json &folder : list)
    if (std::string path = folder.contains("uri") ? pathOf(folder["uri"]) : ""; !path.empty())
      paths.push_back(std::move(path));
  return paths;
}

} // namespace

void Workspace::initialize(const Json &params, const protocol::ClientCapabilities &capabilities) {
  client = capabilities;
  if (params.contains("workspaceFolders"))
    folders = pathsOfFolders(params["workspaceFolders"]);
  if (std::string root = params.contains("rootUri") ? pathOf(params["rootUri"]) : "";
      folders.empty() && !root.empty())
    folders = {root};
}

void Workspace::onNotification(const std::string &method, const Json &params) {
  if (method == "initialized") {
    isWanted |= client.searchesSymbols;
    rescan(folders);
  } else if (method == "workspace/didChangeWorkspaceFolders") {
    changeFolders(params.at("event").at("added"), params.at("event").at("removed"));
  } else if (method == "workspace/didChangeWatchedFiles") {
    for (const Json &change : params.at("changes"))
      noteChange(change.at("uri"));
  } else if (method == "textDocument/didSave" || method == "textDocument/didClose") {
    noteChange(params.at("textDocument").at("uri"));
  }
}

void Workspace::changeFolders(const Json &added, const Json &removed) {
  for (const std::string &path : pathsOfFolders(removed))
    std::erase(folders, path);
  llvm::append_range(folders, pathsOfFolders(added));
  rescan(folders);
}

void Workspace::noteChange(const std::string &uri) {
  std::string path = protocol::pathOfUri(uri).value_or("");
  if (path.ends_with(kConfigName) || path.ends_with(".td"))
    rescan(folders);
  else if (llvm::any_of(folders, [&](StringRef folder) { return isIndexedUnder(folder, path); }))
    rescan({path});
}

void Workspace::rescan(const std::vector<std::string> &roots) {
  if (!isWanted)
    return;
  llvm::append_range(stale, roots);
  if (isScanning || stale.empty())
    return;
  llvm::sort(stale);
  stale.erase(llvm::unique(stale), stale.end());
  isScanning = true;
  scanStart = Clock::now();
  scanProgress = progress.begin({"Indexing symbols"});
  continueScan(std::make_shared<IndexScan>(index, std::exchange(stale, {}), encodingOf(client)));
}

void Workspace::continueScan(const std::shared_ptr<IndexScan> &scan) {
  // A slow step would hold up the lints, which share the background.
  bool isSlow = scan->isNextStepSlow();
  protocol::Lane lane = isSlow ? protocol::Lane::SlowRequests : protocol::Lane::Background;
  // The loop outlives its workers, but `this` may not, and is used only once back on the loop.
  loop.postToWorker(lane, [this, &loop = loop, scan, isSlow] {
    bool hasMore = true;
    try {
      auto end = Clock::now() + kSlice;
      do
        hasMore = scan->step();
      while (hasMore && !isSlow && !scan->isNextStepSlow() && Clock::now() < end);
    } catch (const std::exception &error) {
      log(LogLevel::Error, ir::say("a file could not be indexed: ", error.what()));
    }
    loop.post([this, scan, hasMore] { hasMore ? continueScan(scan) : finishScan(); });
  });
}

void Workspace::finishScan() {
  isScanning = false;
  progress.end(scanProgress);
  // A large tree is not listed again for each letter of a query.
  Clock::duration took = Clock::now() - scanStart;
  restUntil = Clock::now() + (took > 250ms ? std::min<Clock::duration>(10 * took, 10s) : 0s);
  rescan({});
  if (!isScanning)
    release();
}

void Workspace::release() {
  for (const std::function<void()> &job : std::exchange(waiting, {}))
    job();
}

void Workspace::whenCurrent(std::function<void()> job) {
  // An editor that does not watch files tells us nothing of what other programs change.
  if (!std::exchange(isWanted, true) || (!client.watchesFiles && Clock::now() >= restUntil))
    rescan(folders);
  waiting.push_back(std::move(job));
  if (isScanning)
    loop.postAfter(kLongestWait, [this] { release(); });
  else
    release();
}

std::function<Json()> Workspace::search(std::string query, Views open) const {
  return [query = std::move(query), open = std::move(open), index = index, folders = folders] {
    Matches matches(StringRef(query).trim());
    SymbolIndex::Files files = index->all();
    for (const std::shared_ptr<const View> &view : open) {
      files.erase(protocol::pathOfUri(view->uri).value_or(""));
      matches.addFile(symbolsOf(view->snapshot, encodingOf(view->client)),
                      [&] { return view->uri; });
    }
    for (const auto &[path, file] : files)
      matches.addFile(file->symbols, [&, &path = path] {
        // Editors report a folder that is deleted, but not the files in it.
        bool isThere = llvm::sys::fs::exists(path) && llvm::any_of(folders, [&](StringRef root) {
                         return isIndexedUnder(root, path);
                       });
        return isThere ? protocol::uriOfPath(path) : "";
      });
    return matches.toLsp();
  };
}

} // namespace alsp::server
