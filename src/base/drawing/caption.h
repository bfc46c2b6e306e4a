#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/keys.h"
#include "drawing/drawing.h"
#include "text/align.h"

namespace inkfield {

struct CaptionSettings {
  std::string text = "{title}  seed {seed}  {number}/{edition}";
  double height = 3;  // mm
  Align align = Align::left;
  std::optional<std::string> pen;
  std::optional<std::string> font;
  std::optional<std::string> glyphs;  // of a font that is not built in
  std::optional<int> number;
  std::optional<int> edition;
};

void describe(auto& table, CaptionSettings& c) {
  table.key("text", c.text, anything.prominent(),
            "with {title}, {seed}, {number}, {edition}, {frame} and {frames} filled in");
  table.key("height", c.height, between(1, 100).length().useful(1, 10).prominent(),
            "of a capital; less, if the text would be wider than the canvas");
  table.key("font", c.font, anything,
            "a single-stroke font, by its name or its file; if unset, a plain sans");
  table.key("glyphs", c.glyphs, anything, "written by inkfield, in place of a font's file");
  table.key("align", c.align, anything.prominent(), "under the canvas");
  table.key("pen", c.pen, name_of(Refers::pen), "the first pen, if unset");
  table.key("number", c.number, at_least(1), "this print's; an edition sets it");
  table.key("edition", c.edition, at_least(1), "how many prints there are; likewise");
}

void check(const CaptionSettings& settings);

/// Strokes in the bottom margin, and the pen that draws them.
struct Caption {
  std::size_t layer = 0;
  std::vector<Polyline> strokes;
};

/// What a caption may say of its picture. `frames` is 0 outside an animation.
struct CaptionFacts {
  std::string title;
  std::int64_t seed = 0;
  int frame = 0;
  int frames = 0;
};

[[nodiscard]] std::string caption_text(const CaptionSettings& settings, const CaptionFacts& facts);

/// Throws a KeyError if the font lacks a character, or the margin is too small.
[[nodiscard]] Caption typeset_caption(const CaptionSettings& settings, const std::string& text,
                                      const Page& page, const std::vector<Pen>& pens);

}  // namespace inkfield
