#pragma once

#include <filesystem>
#include <vector>

#include "core/progress.h"
#include "document/reader.h"
#include "drawing/caption.h"
#include "shape/settings.h"

namespace inkfield {

/// A text's or an SVG's shape with its outlines written in, and its file's folder left out. The
/// outlines that it has are kept, unless a key that decides them has changed. Any file is added to
/// `files`, even if this then fails.
[[nodiscard]] Shape traced(Shape shape, const Field& table, const PageSettings& page,
                           std::vector<std::filesystem::path>& files, const Progress& progress);

/// Gives a caption the glyphs that it may need, unless its font is built in.
void embed_caption_font(CaptionSettings& caption, const std::string& title, const Field& table,
                        std::vector<std::filesystem::path>& files);

}  // namespace inkfield
