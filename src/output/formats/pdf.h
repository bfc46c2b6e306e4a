#pragma once

#include <cairo.h>

#include <string>

#include "formats/format.h"

namespace inkfield {

/// One page at its true size, in vector strokes, with the paper's colour only if the options ask
/// for it.
[[nodiscard]] std::string encode_pdf(const Drawing& drawing, const FileOptions& options);

[[nodiscard]] cairo_surface_t* pdf_surface(cairo_write_func_t write, void* closure, Point page_mm,
                                           const std::string& title);

}  // namespace inkfield
