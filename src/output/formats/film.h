#pragma once

#include <filesystem>

#include "drawing/drawing.h"

namespace inkfield {

/// A film of the pen drawing the strokes in their order. It rests on the whole picture at its end.
void write_film(const std::filesystem::path& path, const Drawing& drawing, double seconds,
                const Progress& progress);

}  // namespace inkfield
