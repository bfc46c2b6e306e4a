// The studio's folder. A document is a config in it, named by its file. One named X.svg.toml holds
// the settings for drawing X.svg.

#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "studio/json.h"
#include "studio/unsaved.h"

namespace inkfield {

class Workspace {
 public:
  explicit Workspace(std::filesystem::path folder) : folder_(std::move(folder)) {}

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  /// Tells this folder from that of another studio.
  [[nodiscard]] std::string id() const;

  /// Throws unless `name` is that of a file in the folder itself, and no link that leads out of it.
  [[nodiscard]] std::filesystem::path path_of(const std::string& name) const;
  [[nodiscard]] SourceRequest request_for(const std::string& name, std::string text) const;

  /// The names of the configs, saved or not.
  [[nodiscard]] std::vector<std::string> documents() const;
  /// The `saved` text, which is null if there is no file, and the unsaved `versions`, as in `News`
  /// in page/types.d.ts.
  [[nodiscard]] PageJson state_of(const std::string& name) const;
  /// The `text`, `base` and id of the unsaved `version` that is `wanted`, or of the saved text if
  /// that id is empty. If there is no such thing, it is the newest work.
  [[nodiscard]] PageJson open(const std::string& name,
                              const std::optional<std::string>& wanted = {}) const;

  /// Starts a document with a free name, and returns that. Nothing is written until it is changed.
  [[nodiscard]] std::string start(const std::string& stem, const std::string& text);
  /// The document for a config, a photo or an SVG in the folder, which is started if there is none.
  [[nodiscard]] std::string document_for(const std::string& file);
  /// Adds a file without replacing any, and returns its name. One that cannot be read is not kept.
  [[nodiscard]] std::string add_file(const std::string& name, std::string_view bytes);

  /// Keeps a page's work in place of its last version, whose id is `replaced`, and touches no
  /// other. Returns the new id, which is empty if the text has no changes to keep.
  [[nodiscard]] std::string keep(const std::string& name, const Version& version,
                                 const std::string& replaced);
  /// Returns false, and writes nothing, if the file no longer holds the version's base.
  [[nodiscard]] bool save(const std::string& name, const Version& version,
                          const std::string& replaced);
  void discard(const std::string& name, const std::string& id);
  /// Saves a text as a new config, and drops the version `replaced` of the one that it was.
  void save_as(const std::string& name, const std::string& new_name, const std::string& text,
               const std::string& replaced);
  /// With its unsaved versions and its favourites.
  void rename(const std::string& name, const std::string& new_name);

  /// The texts that have been kept beside a config, in .NAME.toml.favourites.
  [[nodiscard]] std::vector<std::string> favourites(const std::string& name) const;
  void set_favourite(const std::string& name, const std::string& text, bool is_kept);

  /// A file that a series has written; `name` is its path within output/.
  [[nodiscard]] std::filesystem::path output_path(const std::string& name) const;
  /// The same for a series' folder. Throws if a link anywhere in it leads out of it.
  [[nodiscard]] std::filesystem::path series_folder(const std::string& name) const;

 private:
  [[nodiscard]] std::filesystem::path inside(const std::filesystem::path& name) const;
  [[nodiscard]] std::filesystem::path config_path(const std::string& name) const;
  [[nodiscard]] std::filesystem::path favourites_path(const std::string& name) const;
  void check_readable(const std::filesystem::path& file) const;
  // The callers of these hold the folder's lock.
  [[nodiscard]] std::optional<std::string> saved_text(const std::string& name) const;
  [[nodiscard]] bool has_document(const std::string& name) const;
  [[nodiscard]] std::string free_name(const std::string& stem) const;
  void check_is_free(const std::string& name) const;
  [[nodiscard]] std::string start_locked(const std::string& stem, const std::string& text);

  std::filesystem::path folder_;  // canonical
  /// The texts of the documents that have only been looked at, under the folder's lock.
  std::map<std::string, std::string> untouched_;
};

}  // namespace inkfield
