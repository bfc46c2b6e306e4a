#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

namespace inkfield {

struct StudioRequest {
  std::filesystem::path source{};  // a file or a folder; if empty, the current folder
  std::optional<int> port{};       // 0 for any; if unset, the usual one, or else any
  std::string machine{};           // a plotter's port or nickname
  /// An address for other computers to reach it on. Its configs may then name no file outside its
  /// folder.
  std::string listen{};
};

/// Serves the studio for as long as it exists. A plot under way is then paused.
class StudioServer {
 public:
  explicit StudioServer(const StudioRequest& request);
  StudioServer(const StudioServer&) = delete;
  StudioServer& operator=(const StudioServer&) = delete;
  ~StudioServer();

  /// It has the token, without which every request is refused.
  [[nodiscard]] std::string address() const;

 private:
  class Running;
  std::unique_ptr<Running> running_;
};

}  // namespace inkfield
