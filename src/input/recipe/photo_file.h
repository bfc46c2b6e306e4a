#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>
#include "core/cache.h"
#include "core/progress.h"
#include "document/reader.h"
#include "image/decode.h"
#include "recipe/scenes.h"

namespace inkfield {

/// The photo of a config's [image], on its way into the recipe.
class PhotoFile {
 public:
  /// Reads and decodes the file that `table` names, if it names one, as finely as the recipe's page
  /// and pens could show it. The file is added to `files`, even if this then fails.
  PhotoFile(const Field& table, ImageSettings settings, const Workshop& workshop,
            std::vector<std::filesystem::path>& files, Cache cache, const Progress& progress);

  /// The size of the crop, in pixels. Unset for a recipe that holds only its photo's hash.
  [[nodiscard]] std::optional<Point> shape() const;

  /// The settings with the photo's pixels in place of its file: cropped, and reduced to what the
  /// recipe's pens can show.
  [[nodiscard]] ImageSettings embedded(const Scene& scene, const SceneContext& context,
                                       std::vector<std::string>& warnings,
                                       const Progress& progress) const;

 private:
  struct Decoded {
    std::shared_ptr<const DecodedImage> image;  // null if no file is named
    std::string hash;                           // of the file
    std::string key;                            // for the cache
  };

  /// In pixels, before the crop.
  [[nodiscard]] Point whole_size() const;
  [[nodiscard]] Photo reduced_for(const SceneContext& context, const Progress& progress) const;
  [[nodiscard]] Photo cut_by_strokes(const Progress& progress) const;
  void cut_out(ImageSettings& image, Photo& pixels, const Progress& progress) const;

  ImageSettings settings_;
  Cache cache_;
  Decoded photo_;
  Decoded mask_;
};

/// Throws KeyError if a scene asks more of its photo than it can give, or than the limits allow.
void check_photo(const Scene& scene, const SceneContext& context);

}  // namespace inkfield
