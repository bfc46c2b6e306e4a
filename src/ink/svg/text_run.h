// Letters of one style and one font, as outlines or in single strokes.

#pragma once

#include <string>

#include "svg/walk.h"

namespace inkfield {

struct TextRunShape {
  std::vector<Polyline> lines;  // in user units, from where the run starts
  double width = 0;
  bool is_single_stroke = false;
};

[[nodiscard]] bool have_one_font(Walk& walk, char32_t a, char32_t b, const Context& context);

[[nodiscard]] TextRunShape set_run(Walk& walk, const std::u32string& letters,
                                   const Context& context);

/// `to_user` takes the run to its place in the text.
void paint_run(Walk& walk, TextRunShape run, const Transform& to_user, const Context& context);

}  // namespace inkfield
