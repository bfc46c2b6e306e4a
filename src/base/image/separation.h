#pragma once

#include <array>
#include <vector>
#include "core/color.h"
#include "core/progress.h"
#include "drawing/drawing.h"
#include "image/settings.h"

namespace inkfield {

using Rgb = std::array<double, 3>;  // sRGB values from 0 to 1

[[nodiscard]] inline Rgb rgb_of(Color color) { return {color.red(), color.green(), color.blue()}; }

/// The pens that draw a photo, in plotting order, and their paper.
struct Palette {
  Color paper;
  std::vector<Pen> pens;
  bool darkens = true;    // whether the photo's shadows get ink
  bool lightens = false;  // whether its lights do
};

[[nodiscard]] Palette palette_of(Color paper, std::vector<Pen> pens);

/// The grey of a photo, from 0 to 1, that is drawn as bare paper.
[[nodiscard]] double blank_grey(const Palette& palette);

/// The area model: how `under` looks from afar once a pen has inked `share` of it.
[[nodiscard]] Rgb inked(Rgb under, const Pen& pen, double share);

/// How far the pens' best mix for a colour of the photo is from what it should be, squared. Inks of
/// another hue add a little.
[[nodiscard]] double mixing_error(const Rgb& color, const Palette& palette,
                                  const ImageSettings& image);

/// Tells what share of the paper each pen must ink for a colour of the photo.
class Separation {
 public:
  Separation(const Palette& palette, const ImageSettings& image, const Progress& progress);

  [[nodiscard]] float share(std::size_t pen, const std::array<std::uint8_t, 3>& color) const;

 private:
  std::vector<std::vector<float>> tables_;  // for each pen, over a lattice of colours
};

}  // namespace inkfield
