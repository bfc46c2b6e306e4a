#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "render/render.h"

namespace inkfield {

struct Figures {
  std::size_t strokes = 0;
  std::size_t points = 0;
  double pen_down_mm = 0;
  double pen_up_mm = 0;  // between one stroke and the next of the same pen
  double coverage = 0;   // the inked share of the canvas
  double peak_coats = 0;
  double plot_seconds = 0;
  std::optional<double> tone_error{};  // unset unless a photo is drawn
};

/// The figures, rounded to the digits that reports and manifests give.
[[nodiscard]] Figures rounded(Figures figures);

struct Report {
  std::optional<std::int64_t> seed;  // another program's SVG has none
  std::string fingerprint;
  Savings savings;
  Figures all;
  std::vector<std::pair<Pen, Figures>> pens;
};

[[nodiscard]] Report measure(const Rendering& rendering, std::optional<std::int64_t> seed,
                             const Progress& progress = no_progress, const Cache& cache = {});

/// The names of the pens that draw a photo's tones.
[[nodiscard]] std::vector<std::string> photo_pens_in(const Report& report);

/// A table for people, with a row for each pen.
[[nodiscard]] std::string to_table(const Report& report);

/// A line for each pass that left ink out, saying how much.
[[nodiscard]] std::string describe_savings(const Savings& savings, double ink_left_mm);

}  // namespace inkfield
