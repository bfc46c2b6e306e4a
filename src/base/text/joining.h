// Writing a joined script without lifting the pen.

#pragma once

#include "text/glyphs.h"

namespace inkfield {

/// Gathers the strokes of a line's letters. Where one touches the next, the pen goes back over its
/// own ink to get there, as a hand does. Dots and bars wait for the end of the word.
class ScriptWriter {
 public:
  /// `unit` is the length of one of the font's. Letters join over a gap of up to `gap_units`.
  ScriptWriter(double unit, double baseline, double gap_units = 3)
      : unit_(unit), baseline_(baseline), gap_(gap_units * unit) {}

  /// A letter with no strokes ends a word.
  void add(std::vector<Polyline> letter);
  [[nodiscard]] std::vector<Polyline> finish();

 private:
  [[nodiscard]] bool draws_on_to(const Polyline& next);

  double unit_;
  double baseline_;
  double gap_;
  std::vector<Polyline> strokes_;
  std::vector<Polyline> waiting_;
  bool is_in_word_ = false;
};

[[nodiscard]] bool has_joined_letters(const Glyphs& font);

/// Rounds the corners that turn by less than about 50 degrees, by at most `reach` each way.
[[nodiscard]] Polyline with_round_corners(const Polyline& stroke, double reach);

}  // namespace inkfield
