#pragma once

#include <cstdint>

namespace inkfield {

/// Whether the passes and the SVG reader apply what has been corrected in them since journal
/// version 1. Such a journal holds only a hash of its strokes, so its plot can resume only if they
/// are made again exactly as they were. That is the one use of `off`.
///
/// Any change that alters strokes after the fingerprint, or those read from an SVG, must check this
/// setting.
enum class Corrections : std::uint8_t { on, off };

}  // namespace inkfield
