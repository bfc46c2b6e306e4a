#include "recipe/photo_file.h"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include "core/files.h"
#include "core/limits.h"
#include "core/suggestion.h"
#include "core/text.h"
#include "document/toml.h"
#include "document/value_of.h"
#include "image/cutout.h"
#include "image/pen_choice.h"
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

/// The bytes of the file that a key names. `name` becomes its path.
std::string bytes_named_by(const Field& field, std::string& name,
                           std::vector<std::filesystem::path>& files) {
  if (name.starts_with(sample_prefix)) return sample_named(field, name);
  name = files.emplace_back(file_named_by(*field.node, field.path));
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(name, ignored))
    refuse_photo(field, name,
                 field.node->position.line > 0
                     ? "is not a file; the path counts from the config's folder"
                     : "is not a file");
  return read_file(name, limits::photo_bytes);
}

}  // namespace

PhotoFile::PhotoFile(const Field& table, ImageSettings settings, const Workshop& workshop,
                     std::vector<std::filesystem::path>& files, Cache cache,
                     const Progress& progress)
    : settings_(std::move(settings)), cache_(std::move(cache)) {
  if (!settings_.file && !settings_.pixels && !settings_.hash)
    table.fail(R"(needs "file": a photo, as in file = "me.jpg")");
  const Point room = lay_out(workshop.page).size;
  const double enough_side = std::max(room.x, room.y) / finest_pixel_mm(workshop.pens) /
                             std::min(settings_.crop.width, settings_.crop.height);
  const auto open = [&](const char* key, std::string name) {
    const Field field = table.member(key, anything);
    const std::string bytes = bytes_named_by(field, name, files);
    Decoded decoded{{}, hash_of(bytes), {}};
    decoded.key = key_of(decoded.hash, enough_side);
    const auto decode = [&] {
      return SharedImage{std::make_shared<const DecodedImage>(
          decode_image(bytes, enough_side, progress.stage("decoding")))};
    };
    try {
      decoded.image = cache_.get(decoded.key, progress, decode).image;
    } catch (const InputError& error) {
      refuse_photo(field, name, error.what());
    }
    return decoded;
  };
  if (settings_.file) photo_ = open("file", *settings_.file);
  const bool is_cut_anew = settings_.mask || settings_.keep || settings_.drop;
  const bool has_lost_mask = settings_.mask && settings_.mask->starts_with(lost_mask_prefix);
  if (settings_.file && (has_lost_mask || (settings_.cutout && !is_cut_anew))) {
    table.fail(
        "was cut out, and that cut does not fit a photo that is named anew; name a mask too, or "
        "draw "
        "from your own config");
  }
  if (settings_.file) settings_.cutout.reset();
  if (!settings_.mask || has_lost_mask || whole_size().x == 0) return;
  mask_ = open("mask", *settings_.mask);
  const Point size = whole_size();
  const double ratio = static_cast<double>(mask_.image->upright_width()) /
                       static_cast<double>(mask_.image->upright_height());
  if (std::abs(ratio * size.y - size.x) > 0.02 * size.x + ratio + 1) {
    table.member("mask", anything)
        .fail(
            "has other proportions than the photo; export it uncropped, and turned as the photo "
            "is");
  }
}

Point PhotoFile::whole_size() const {
  const Photo whole =
      photo_.image ? Photo{photo_.image->upright_width(), photo_.image->upright_height(), 3, {}}
                   : settings_.pixels.value_or(Photo{});
  return {static_cast<double>(whole.width), static_cast<double>(whole.height)};
}

std::optional<Point> PhotoFile::shape() const {
  const Point whole = whole_size();
  if (whole.x == 0) return std::nullopt;
  const auto [columns, rows] = window_of(settings_.crop, static_cast<std::size_t>(whole.x),
                                         static_cast<std::size_t>(whole.y));
  return Point{static_cast<double>(columns.size()), static_cast<double>(rows.size())};
}

Photo PhotoFile::reduced_for(const SceneContext& context, const Progress& progress) const {
  const Palette& palette = context.palette;
  const DecodedImage& decoded = *photo_.image;
  const bool wants_color = settings_.tone && palette.pens.size() > 1;
  const Point size = shape().value_or(Point{1, 1});
  const double shown =
      placed_box(size, settings_.fit, context.page.canvas).size().x / finest_pixel_mm(palette.pens);
  const double scale =
      std::min({1.0, shown / size.x, std::sqrt(limits::embedded_pixels / (size.x * size.y))});
  const auto pixels_along = [&](double side) {
    return static_cast<std::size_t>(std::clamp(std::round(side * scale), 1.0, 65'535.0));
  };
  const PixelWindow window =
      window_of(settings_.crop, decoded.upright_width(), decoded.upright_height());
  const std::size_t width = pixels_along(size.x);
  const std::size_t height = pixels_along(size.y);
  // Lines on a transparent ground may be of either black or white.
  const double ground = settings_.style == PhotoStyle::lines ? 0.5 : blank_grey(palette);
  const auto blank = static_cast<std::uint8_t>(std::round(255 * ground));
  const std::string key =
      key_of(photo_.key, window.columns.begin, window.columns.end, window.rows.begin,
             window.rows.end, width, height, blank, wants_color);
  return cache_.get(key, progress, [&] {
    const Photo photo = reduced(decoded, window, width, height, blank, progress.stage("reducing"));
    return wants_color ? photo : in_grey(photo);
  });
}

/// The cut goes by the whole photo in colour, so that neither a crop nor a pen changes it.
Photo PhotoFile::cut_by_strokes(const Progress& progress) const {
  const std::vector<Polyline> keep = settings_.keep.value_or(std::vector<Polyline>{});
  const std::vector<Polyline> drop = settings_.drop.value_or(std::vector<Polyline>{});
  const auto cut = [&] {
    if (!photo_.image)
      return photo_of(cut_between(settings_.pixels.value_or(Photo{}), keep, drop, progress));
    const Point size = whole_size();
    const Point fitted = size * std::min(800 / std::max(size.x, size.y), 1.0);
    const DecodedImage& decoded = *photo_.image;
    const Photo whole =
        reduced(decoded, window_of({}, decoded.upright_width(), decoded.upright_height()),
                static_cast<std::size_t>(std::ceil(fitted.x)),
                static_cast<std::size_t>(std::ceil(fitted.y)), 255, progress.silent());
    return photo_of(cut_between(whole, keep, drop, progress.stage("cutting")));
  };
  return photo_.image
             ? cache_.get(key_of(photo_.key, to_toml(value_of(keep)), to_toml(value_of(drop))),
                          progress, cut)
             : cut();
}

/// Also blanks what it cuts away, which no file should hold.
void PhotoFile::cut_out(ImageSettings& image, Photo& pixels, const Progress& progress) const {
  const bool has_strokes = !bounds(image.keep.value_or(std::vector<Polyline>{})).is_empty() ||
                           !bounds(image.drop.value_or(std::vector<Polyline>{})).is_empty();
  if (!mask_.image && !has_strokes) return;
  if (mask_.image)
    image.cutout =
        cutout_from_mask(*mask_.image, image.crop, pixels.width, pixels.height, progress.silent());
  const Crop& crop = image.crop;
  const Box part{{crop.left, crop.top}, {crop.left + crop.width, crop.top + crop.height}};
  Grid kept = kept_shares(image, part, pixels.width, pixels.height);
  if (has_strokes) {
    const Grid cut = resampled(channel_of(cut_by_strokes(progress), 0, {{}, {1, 1}}), part,
                               pixels.width, pixels.height);
    fill_cells(kept, progress,
               [&](std::size_t x, std::size_t y) { return kept.row(y)[x] * cut.row(y)[x]; });
  }
  const auto& samples = *image.cutout.emplace(photo_of(kept)).samples;
  pixels = blanked(pixels, [&](std::size_t i) { return samples[i] < 128; });
  // The cutout alone must then be enough to make the picture again.
  if (mask_.image) image.keep = image.drop = std::nullopt;
  image.mask.reset();
}

ImageSettings PhotoFile::embedded(const Scene& scene, const SceneContext& context,
                                  std::vector<std::string>& warnings,
                                  const Progress& progress) const {
  ImageSettings image = settings_;
  if (scene.image) image.pens = scene.image->pens;
  Photo pixels;
  if (photo_.image) {
    pixels = reduced_for(context, progress);
    // A recipe that had only the pixels to go by has the hash of those.
    if (image.hash && image.hash != photo_.hash && image.hash != hash_of(to_text(pixels)))
      warnings.push_back(fmt::format(
          "{} is not the photo that this recipe was made from, so the picture will be another",
          image.file.value_or("")));
    image.hash = photo_.hash;
  } else if (image.pixels) {
    pixels = cropped(*image.pixels, image.crop);
    if (image.cutout) image.cutout = cropped(*image.cutout, image.crop);
    image.hash = hash_of(to_text(pixels));
    if (image.tone && context.palette.pens.size() > 1 && pixels.channels == 1)
      warnings.emplace_back(
          "this recipe was made for one pen, and holds its photo in grey; for its colours, name it "
          "again with image.file");
  } else {
    if (image.mask && !image.mask->starts_with(lost_mask_prefix)) image.mask = lost_mask_prefix;
    return image;
  }
  cut_out(image, pixels, progress);
  if (image.tone && image.choose_pens)
    image.pens = chosen_pens(pixels, image, context.palette, progress.stage("choosing pens"));
  image.pixels = pixels;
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
