#include "recipe/photo_file.h"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include "core/files.h"
#include "core/limits.h"
#include "core/suggestion.h"
#include "core/text.h"
#include "image/reduce.h"
#include "image/samples.h"
#include "image/target.h"
#include "recipe/named_file.h"
#include "recipe/photo_pens.h"

namespace inkfield {
namespace {

std::string sample_named(const Field& field, std::string_view name) {
  std::vector<std::string> known;
  for (const EmbeddedFile& sample : sample_photos()) {
    known.push_back(std::string(sample_prefix) +
                    std::filesystem::path(sample.name).stem().string());
    if (known.back() == name) return std::string(sample.bytes);
  }
  field.fail(fmt::format("names no photo that comes with inkfield; {}", suggestion(name, known)));
}

/// The side of a pixel, in mm, past which no pen can show more.
double finest_pixel_mm(const std::vector<Pen>& pens) {
  return pixel_pen_widths * (pens.empty() ? Pen{} : std::ranges::min(pens, {}, &Pen::width)).width;
}

/// A photo's own name in messages is enough, where it is the source itself.
[[noreturn]] void refuse_photo(const Field& field, const std::string& name,
                               std::string_view complaint) {
  const Location where =
      field.node->position.source ? field.location() : Location{.key = field.path};
  throw InputError(where, fmt::format("{} {}", name, complaint));
}

struct SharedImage {
  std::shared_ptr<const DecodedImage> image;
};

std::size_t bytes_of(const SharedImage& shared) { return shared.image->samples.size(); }

}  // namespace

PhotoFile::PhotoFile(const Field& table, ImageSettings settings, const Workshop& workshop,
                     std::vector<std::filesystem::path>& files, Cache cache,
                     const Progress& progress)
    : settings_(std::move(settings)), cache_(std::move(cache)) {
  if (!settings_.file) {
    if (!settings_.pixels && !settings_.hash)
      table.fail(R"(needs "file": a JPEG or a PNG, as in file = "me.jpg")");
    return;
  }
  const Field field = table.member("file", anything);
  std::string name = *settings_.file;
  std::string bytes;
  if (name.starts_with(sample_prefix)) {
    bytes = sample_named(field, name);
  } else {
    name = files.emplace_back(file_named_by(*field.node, field.path));
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(name, ignored))
      refuse_photo(field, name,
                   field.node->position.line > 0
                       ? "is not a file; the path counts from the config's folder"
                       : "is not a file");
    bytes = read_file(name, limits::photo_bytes);
  }
  hash_ = hash_of(bytes);
  const Point room = lay_out(workshop.page).size;
  const double enough_side = std::max(room.x, room.y) / finest_pixel_mm(workshop.pens) /
                             std::min(settings_.crop.width, settings_.crop.height);
  decoded_key_ = key_of(hash_, enough_side);
  const auto decode = [&] {
    return SharedImage{std::make_shared<const DecodedImage>(
        decode_image(bytes, enough_side, progress.stage("decoding")))};
  };
  try {
    decoded_ = cache_.get(decoded_key_, progress, decode).image;
  } catch (const InputError& error) {
    refuse_photo(field, name, error.what());
  }
}

std::optional<Point> PhotoFile::shape() const {
  const Photo whole = decoded_ ? Photo{decoded_->upright_width(), decoded_->upright_height(), 3, {}}
                               : settings_.pixels.value_or(Photo{});
  if (whole.width == 0) return std::nullopt;
  const auto [columns, rows] = window_of(settings_.crop, whole.width, whole.height);
  return Point{static_cast<double>(columns.size()), static_cast<double>(rows.size())};
}

ImageSettings PhotoFile::embedded(const Scene& scene, const SceneContext& context,
                                  std::vector<std::string>& warnings,
                                  const Progress& progress) const {
  ImageSettings image = settings_;
  if (scene.image) image.pens = scene.image->pens;
  const Palette& palette = context.palette;
  const bool wants_color = image.tone && palette.pens.size() > 1;
  if (decoded_) {
    const Point size = shape().value_or(Point{1, 1});
    const double shown =
        placed_box(size, image.fit, context.page.canvas).size().x / finest_pixel_mm(palette.pens);
    const double scale =
        std::min({1.0, shown / size.x, std::sqrt(limits::embedded_pixels / (size.x * size.y))});
    const auto pixels_along = [&](double side) {
      return static_cast<std::size_t>(std::clamp(std::round(side * scale), 1.0, 65'535.0));
    };
    const PixelWindow window =
        window_of(image.crop, decoded_->upright_width(), decoded_->upright_height());
    const std::size_t width = pixels_along(size.x);
    const std::size_t height = pixels_along(size.y);
    const auto blank = static_cast<std::uint8_t>(std::round(255 * blank_grey(palette)));
    const std::string key =
        key_of(decoded_key_, window.columns.begin, window.columns.end, window.rows.begin,
               window.rows.end, width, height, blank, wants_color);
    image.pixels = cache_.get(key, progress, [&] {
      const Photo photo =
          reduced(*decoded_, window, width, height, blank, progress.stage("reducing"));
      return wants_color ? photo : in_grey(photo);
    });
    // A recipe that had only the pixels to go by has the hash of those.
    if (image.hash && image.hash != hash_ && image.hash != hash_of(to_text(*image.pixels)))
      warnings.push_back(fmt::format(
          "{} is not the photo that this recipe was made from, so the picture will be another",
          image.file.value_or("")));
    image.hash = hash_;
  } else if (image.pixels) {
    image.pixels = cropped(*image.pixels, image.crop);
    image.hash = hash_of(to_text(*image.pixels));
    if (wants_color && image.pixels->channels == 1)
      warnings.emplace_back(
          "this recipe was made for one pen, and holds its photo in grey; for its colours, name it "
          "again with image.file");
  } else {
    return image;
  }
  image.file.reset();
  return image;
}

void check_photo(const Scene& scene, const SceneContext& context) {
  for (std::size_t i = 0; i < scene.families.size(); ++i) {
    if (scene.families[i].spawn.shape != SpawnShape::image || !scene.families[i].particles.empty())
      continue;
    const std::string key = fmt::format("family[{}].spawn.shape", i);
    if (!scene.image)
      throw KeyError(key, "is \"image\", but there is no [image]; add one, with a file");
    if (scene.paths.fit)
      throw KeyError(
          key, "is \"image\", which paths.fit would move away from the photo; set that to false");
  }
  if (!scene.image || !scene.image->tone || !scene.image->pixels) return;
  const Palette& palette = context.palette;
  if (palette.pens.size() > limits::toning_pens)
    throw KeyError("pen", fmt::format("has {} entries, and the limit for a photo is {}",
                                      palette.pens.size(), limits::toning_pens));
  const Point size =
      visible_box(*scene.image->pixels, scene.image->fit, context.page.canvas).size();
  for (const Pen& pen : palette.pens) {
    // A dot is placed twice as finely as a line.
    const double finest =
        std::sqrt(size.x * size.y / limits::toned_nib_squares) * (stipples(pen, scene) ? 2 : 1);
    if (pen.width < finest)
      throw KeyError(fmt::format("pen[{}].width", index_of(pen.name, context.pens)),
                     fmt::format("is too fine for a photo of {:.0f} by {:.0f} mm; the least is {} "
                                 "mm, or use a smaller page",
                                 size.x, size.y, std::ceil(finest * 100) / 100));
  }
}

}  // namespace inkfield
