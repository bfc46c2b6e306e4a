#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include "core/error.h"
#include "core/keys.h"
#include "image/photo.h"

namespace inkfield {

enum class ImageFit : std::uint8_t { contain, cover };
constexpr auto names(ImageFit /*tag*/) { return std::array{"contain", "cover"}; }

struct ImageSettings {
  std::optional<std::string> file;  // unset in a recipe, which has the pixels instead
  Crop crop;                        // once a recipe is loaded, its pixels are cropped to this
  ImageFit fit = ImageFit::contain;
  double darkest = 0.8;
  double gamma = 1;
  double detail = 1;
  double follow = 0;
  double turn = 50;  // degrees
  std::optional<std::vector<std::string>> pens;
  bool tone = true;
  std::optional<bool> embed;
  std::optional<std::string> hash;
  std::optional<Photo>
      pixels;  // cropped and reduced; unset if nobody has named a photo that is not embedded
};

void describe(auto& table, ImageSettings& i) {
  const auto toning = [&](Allowed allowed) { return allowed.only(i.tone, "with tone"); };
  table.key("file", i.file, anything.prominent(),
            "a JPEG or a PNG, named from this config's folder");
  table.key("crop", i.crop, between(0, 1),
            "the part to draw, in shares of the photo's width and height");
  table.key("fit", i.fit, anything.prominent(),
            "the whole photo on the canvas, or the whole canvas filled");
  table.key("tone", i.tone, anything, "choose and nudge the trails, so that they draw the photo");
  table.key("pens", i.pens, toning(name_of(Refers::pen).in_line()),
            "that draw it; if unset, all that have no other work, or among scenes its families'");
  table.key("darkest", i.darkest, toning(between(0.05, 0.9)).prominent(),
            "the share of the paper that is inked for black");
  table.key("gamma", i.gamma, between(0.1, 10).useful(0.3, 3).prominent(),
            "above 1, the middle tones get less ink");
  table.key("detail", i.detail, toning(between(0, 5)).prominent(),
            "sharpens features of a few mm, such as eyes");
  table.key("follow", i.follow, toning(between(0, 10)).useful(0, 3).prominent(),
            "how far lines follow the picture's own contours; 1 suits fur and objects");
  table.key("turn", i.turn, toning(between(0, 90)),
            "degrees between the lines of one pen and the next");
  table.key("embed", i.embed, anything,
            "keep the reduced photo in each file's recipe; if unset, only where the drawing shows "
            "all of it");
  table.key("hash", i.hash, anything,
            "written by inkfield, in place of pixels that are not embedded");
  table.key("pixels", i.pixels, anything.only(i.embed != false, "with embed"),
            "written by inkfield, in place of the file");
}

inline void check(const ImageSettings& image) {
  const auto [left, top, width, height] = image.crop;
  constexpr double whole = 1 + 1e-9;
  if (width > 0 && height > 0 && left + width <= whole && top + height <= whole) return;
  throw KeyError("crop",
                 "must lie within the photo and not be empty; its last two numbers are a width and "
                 "a height, as in [0.2, 0.1, 0.6, 0.7]");
}

}  // namespace inkfield
