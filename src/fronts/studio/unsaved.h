// The unsaved versions of a config. Each is a hidden file beside it: .NAME.toml.unsaved, and when
// pages have gone different ways, .NAME.toml.2.unsaved and so on. Callers hold the folder's lock.

#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace inkfield {

struct Version {
  std::string text;
  std::optional<std::string> base{};  // what the config's file held when the changes began
  bool is_set_aside = false;          // it lost a conflict, and is opened only when asked for
};

struct KeptVersion : Version {
  std::string id;
  std::filesystem::path file;
  std::filesystem::file_time_type time;
};

/// A version goes by its text, so pages that show the same text share one.
[[nodiscard]] std::string version_id(const std::string& text);

/// The name of the config whose version a file of this name would hold; empty for any other file.
[[nodiscard]] std::string config_of_version(const std::string& file_name);

/// The newest comes first. A file that is damaged, or is a link, is left out and never written.
[[nodiscard]] std::vector<KeptVersion> kept_versions(const std::filesystem::path& config);

/// Writes a version, in place of the one with the id `replaced` if that is still there.
void keep_version(const std::filesystem::path& config, const Version& version,
                  const std::string& replaced);
void remove_version(const std::filesystem::path& config, const std::string& id);

}  // namespace inkfield
