// The studio's folder. A document is a config in it, named by its file. One named X.svg.toml holds
// the settings for drawing X.svg.

#pragma once

#include <filesystem>
#include <mutex>
#include <optional>
#include <string>

#include "studio/json.h"

namespace inkfield {

class Workspace {
 public:
  explicit Workspace(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// Throws unless `name` is that of a file in the folder itself, and no link that leads out of it.
  [[nodiscard]] std::filesystem::path path_of(const std::string& name) const;
  [[nodiscard]] SourceRequest request_for(const std::string& name, std::string text) const;

  /// The names of the configs, saved or not.
  [[nodiscard]] std::vector<std::string> documents() const;
  /// Unset if the document has never been saved.
  [[nodiscard]] std::optional<std::string> saved_text(const std::string& name) const;
  /// The document's `text`, and the `base` that was on the disk when its unsaved changes began.
  [[nodiscard]] PageJson open(const std::string& name) const;

  /// Starts an unsaved document with a free name, and returns that.
  [[nodiscard]] std::string start(const std::string& stem, const std::string& text);
  /// The document for a config, a photo or an SVG in the folder, which is started if there is none.
  [[nodiscard]] std::string document_for(const std::string& file);
  /// Adds a photo or an SVG without replacing any file, and returns its name.
  [[nodiscard]] std::string add_file(const std::string& name, std::string_view bytes);

  /// Keeps unsaved text in a hidden file, or removes that if the text is its base.
  void keep(const std::string& name, const std::string& text, const PageJson& base);
  /// Returns false, and writes nothing, if the file no longer holds `base`.
  [[nodiscard]] bool save(const std::string& name, const std::string& text, const PageJson& base);

  /// A file that a series has written; `name` is its path within output/.
  [[nodiscard]] std::filesystem::path output_path(const std::string& name) const;

 private:
  [[nodiscard]] std::filesystem::path inside(const std::filesystem::path& name) const;
  [[nodiscard]] std::filesystem::path config_path(const std::string& name) const;
  [[nodiscard]] std::filesystem::path unsaved_path(const std::string& name) const;
  [[nodiscard]] bool has_document(const std::string& name) const;

  std::filesystem::path folder_;  // canonical
  std::recursive_mutex mutex_;    // so that no two writes take one name, or pass each other
};

}  // namespace inkfield
