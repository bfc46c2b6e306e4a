#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include "core/error.h"
#include "core/keys.h"
#include "geometry/point.h"
#include "image/photo.h"

namespace inkfield {

enum class ImageFit : std::uint8_t { contain, cover };
constexpr auto names(ImageFit /*tag*/) { return std::array{"contain", "cover"}; }

enum class PhotoStyle : std::uint8_t { trails, waves, squiggle, scribble, tour, lines };
constexpr auto names(PhotoStyle /*tag*/) {
  return std::array{"trails", "waves", "squiggle", "scribble", "tour", "lines"};
}

enum class WaveOrigin : std::uint8_t { point, top, bottom, left, right, rim };
constexpr auto names(WaveOrigin /*tag*/) {
  return std::array{"point", "top", "bottom", "left", "right", "rim"};
}

enum class SquigglePath : std::uint8_t { spiral, rows, trails };
constexpr auto names(SquigglePath /*tag*/) { return std::array{"spiral", "rows", "trails"}; }

enum class LevelsWord : std::uint8_t { automatic, none };
constexpr auto names(LevelsWord /*tag*/) { return std::array{"auto", "none"}; }

/// The greys of a photo, from 0 to 1, that are drawn as black and as white.
struct LevelEnds {
  double black = 0;
  double white = 1;
};
inline auto parts(LevelEnds& l) { return std::tie(l.black, l.white); }
constexpr std::string_view array_form(const LevelEnds& /*tag*/) { return "[black, white]"; }

using Levels = std::variant<LevelsWord, LevelEnds>;

/// A recipe that has neither its photo nor its cutout has this and the cutout's hash as its `mask`.
constexpr std::string_view lost_mask_prefix = "hash:";

struct ImageSettings {
  std::optional<std::string> file;  // unset in a recipe, which has the pixels instead
  Crop crop;                        // once a recipe is loaded, its pixels are cropped to this
  ImageFit fit = ImageFit::contain;
  PhotoStyle style = PhotoStyle::trails;
  std::variant<WaveOrigin, std::vector<Point>> origin;
  std::optional<std::string> around;
  SquigglePath path = SquigglePath::spiral;
  std::optional<double> pitch;  // mm
  double angle = 0;             // degrees
  Levels levels;
  double darkest = 0.8;
  double gamma = 1;
  double detail = 1;
  std::optional<double> outlines;
  double follow = 0;
  double turn = 50;  // degrees
  std::optional<std::string> mask;
  std::optional<std::vector<Polyline>> keep;
  std::optional<std::vector<Polyline>> drop;
  double vignette = 0;  // mm
  std::optional<std::vector<std::string>> pens;
  std::optional<int> choose_pens;
  bool near_inks = true;
  bool close_flecks = true;
  bool blank_hidden = true;
  bool tone = true;
  std::optional<bool> embed;
  std::optional<std::string> hash;
  /// Cropped and reduced; unset if nobody has named a photo that is not embedded.
  std::optional<Photo> pixels;
  /// How much of each part of those pixels is kept, from 0 to 255.
  std::optional<Photo> cutout;
  bool is_blanked = false;  // whether the pixels have lost what the picture hides; it is no key
};

/// Whether the simulation's trails play a part in how a photo is drawn.
inline bool uses_trails(const ImageSettings& image) {
  return !image.tone || image.style == PhotoStyle::trails ||
         (image.style == PhotoStyle::squiggle && image.path == SquigglePath::trails);
}

void describe_style(auto& table, ImageSettings& i) {
  table.key("style", i.style, anything.only(i.tone, "with tone").prominent(),
            "the kind of line that draws it");
  const auto with = [&](PhotoStyle style) { return i.tone && i.style == style; };
  const Allowed in_waves = anything.only(with(PhotoStyle::waves), "to waves");
  const Allowed in_trails = anything.only(with(PhotoStyle::trails), "to the style trails");
  const bool squiggles = with(PhotoStyle::squiggle);
  table.key("origin", i.origin, in_waves.in_line().prominent(),
            "where waves start: a point that the seed picks, an edge, or places in shares of the "
            "cropped photo");
  table.key("around", i.around, in_waves.with(&Allowed::refers, Refers::shape),
            "a shape from whose outline they start instead");
  table.key("path", i.path, anything.only(squiggles, "to a squiggle").prominent(),
            "the line that it runs along");
  table.key("pitch", i.pitch,
            between(0.2, 50).length().useful(1, 6).only(squiggles, "to a squiggle").prominent(),
            "from one turn or row to the next; if unset, 7 pen widths");
  table.key("angle", i.angle,
            anything.useful(-90, 90).only(squiggles && i.path == SquigglePath::rows, "to rows"),
            "of the rows, in degrees");
  table.key("follow", i.follow,
            between(0, 10).only(in_trails.applies, in_trails.applies_when).useful(0, 3).prominent(),
            "how far lines follow the picture's own contours; 1 suits fur and objects");
  table.key("close_flecks", i.close_flecks, in_trails,
            "draw on into the white fleck where a stroke ends in a dark tone; false in version 1");
}

void describe_tone(auto& table, ImageSettings& i) {
  const auto toning = [&](Allowed allowed) { return allowed.only(i.tone, "with tone"); };
  table.key("levels", i.levels, between(0, 1).prominent(),
            "the greys that count as black and white; auto also lifts a dark subject; none in "
            "version 1");
  table.key("darkest", i.darkest, toning(between(0.05, 0.9)).prominent(),
            "the share of the paper that is inked for black");
  table.key("gamma", i.gamma, between(0.1, 10).useful(0.3, 3).prominent(),
            "above 1, the middle tones get less ink");
  table.key("detail", i.detail, toning(between(0, 5)).prominent(),
            "sharpens features of a few mm, such as eyes");
  table.key("outlines", i.outlines, toning(between(0, 10)).useful(0, 3).prominent(),
            "how readily edges are drawn as lines; if unset, 1 for trails, waves and scribble, and "
            "otherwise 0, as in version 1");
  table.key("vignette", i.vignette, between(0, 1000).length().useful(0, 50).prominent(),
            "how far from its edge the photo starts to fade");
  table.key("pens", i.pens, toning(name_of(Refers::pen).in_line()),
            "that draw it; if unset, all that have no other work, or among scenes its families'");
  table.key("choose_pens", i.choose_pens, toning(between(1, 16)),
            "use only the so many of those pens that suit the photo best");
  table.key("near_inks", i.near_inks, toning(anything),
            "prefer one ink of about the right colour to a mix of far ones; in version 1, false "
            "unless pens are chosen");
  table.key("turn", i.turn, toning(between(0, 90)),
            "degrees between the lines of one pen and the next");
}

void describe(auto& table, ImageSettings& i) {
  table.key("file", i.file, anything.prominent(),
            "a JPEG, PNG, HEIC, AVIF, WebP or TIFF, named from this config's folder");
  table.key("crop", i.crop, between(0, 1),
            "the part to draw, in shares of the photo's width and height");
  table.key(
      "fit", i.fit, anything.prominent(),
      "the whole photo on the canvas, or the whole canvas filled, as for a spiral on a round one");
  table.key("tone", i.tone, anything, "draw the photo; if false, it only steers the trails");
  describe_style(table, i);
  describe_tone(table, i);
  table.key("mask", i.mask, anything,
            "a picture of the photo's shape, which is white or opaque where the photo is kept");
  table.key("keep", i.keep, anything,
            "strokes on the subject, in shares of the photo's width and height");
  table.key("drop", i.drop, anything, "strokes on the background, which is then cut away");
  table.key("blank_hidden", i.blank_hidden, anything,
            "blank the parts that the drawing hides, so that its files can keep the rest; false in "
            "version 1");
  table.key("embed", i.embed, anything,
            "keep the reduced photo in each file's recipe; if unset, only where that holds no more "
            "than the drawing shows");
  table.key("hash", i.hash, anything,
            "written by inkfield, in place of pixels that are not embedded");
  table.key("pixels", i.pixels, anything.only(i.embed != false, "with embed"),
            "written by inkfield, in place of the file");
  table.key("cutout", i.cutout, anything, "written by inkfield, in place of a mask or strokes");
}

void check(const ImageSettings& image);

}  // namespace inkfield
