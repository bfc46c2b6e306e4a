#pragma once

#include "studio/workspace.h"

namespace inkfield {

/// The names of the built-in fonts, of those in the folder and of the installed ones.
[[nodiscard]] PageJson font_choices(const Workspace& workspace);

/// A line of text as an SVG path, 100 to the em, and whether that is to be stroked or filled.
[[nodiscard]] PageJson font_sample(const Workspace& workspace, const std::string& name,
                                   const std::string& text);

/// Throws InputError unless the bytes are a font.
void check_font(std::string bytes);

}  // namespace inkfield
