// What the page can ask of the server, apart from how it is carried.

#pragma once

#include <map>
#include <mutex>
#include <string>

#include "studio/cancel_slots.h"
#include "studio/pictures.h"
#include "studio/plot_job.h"

#include "studio/output_job.h"
#include "studio/workspace.h"

namespace inkfield {

struct Reply {
  std::string bytes;
  std::string type = "application/json";
};

class StudioApi {
 public:
  /// `source` may be empty, for the current folder. `machine` is a plotter's port or nickname.
  StudioApi(const std::filesystem::path& source, std::string machine);

  /// Answers the request of this name. Any thread may call it.
  [[nodiscard]] Reply answer(const std::string& name, const PageJson& asked);
  /// Cancels the pictures under way, and pauses any plot.
  void stop();

  Workspace workspace;

 private:
  [[nodiscard]] SourceRequest source_in(const PageJson& asked) const;
  [[nodiscard]] std::vector<std::string> ports(bool is_grbl) const;
  [[nodiscard]] std::string port_in(const PageJson& asked) const;
  [[nodiscard]] PlotRequest plot_request_in(const PageJson& asked) const;

  [[nodiscard]] Reply start(const PageJson& asked);
  [[nodiscard]] Reply open(const PageJson& asked);
  [[nodiscard]] Reply change(const PageJson& asked);
  [[nodiscard]] Reply form(const PageJson& asked);
  [[nodiscard]] Reply keep(const PageJson& asked);
  [[nodiscard]] Reply save(const PageJson& asked);
  [[nodiscard]] Reply discard(const PageJson& asked);
  [[nodiscard]] Reply news(const PageJson& asked);
  [[nodiscard]] Reply picture(const PageJson& asked);
  [[nodiscard]] Reply thumbnail(const PageJson& asked);
  [[nodiscard]] Reply file(const PageJson& asked);
  [[nodiscard]] Reply make(const PageJson& asked);
  [[nodiscard]] Reply rename(const PageJson& asked);
  [[nodiscard]] Reply favourites(const PageJson& asked);
  [[nodiscard]] Reply owner(const PageJson& asked);
  [[nodiscard]] Reply plot(const PageJson& asked);

  std::string first_document_;
  std::string machine_;
  CancelSlots slots_;
  Cache stages_{usual_cache_bytes};
  std::mutex mutex_;
  std::map<std::string, Paths> named_files_;  // by document
  std::map<std::string, std::string> built_in_thumbnails_;
  OutputJob job_;
  PlotJob plot_;
};

}  // namespace inkfield
