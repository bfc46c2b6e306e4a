#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>
#include "drawing/drawing.h"
#include "paths/coat_bound.h"
#include "paths/coats.h"

namespace inkfield {

/// The parts of a page where a pen may give a coat to one of some marked cells.
class Zone {
 public:
  Zone(const Drawing& drawing, double pitch, double pace_nibs);

  /// Marks round each cell of `coats` that is over `least`. Returns whether there was any.
  bool mark_over(int least, const CoatRaster& coats, const SampleGrid& grid,
                 const Progress& progress);
  void mark_all() { is_whole_ = true; }
  /// Whether a pace could give a marked cell a coat.
  [[nodiscard]] bool holds(Segment pace) const;

 private:
  SampleGrid grid_;
  double reach_mm_ = 0;
  bool is_whole_ = false;
  TiledRaster<std::uint8_t> marks_;
};

/// The ink that lies on a page: an upper bound on each cell's coats, and where each pen has been.
/// Ink that is taken off must be given in the very moves that laid it.
class InkLedger {
 public:
  InkLedger(const Drawing& drawing, const SampleGrid& grid);

  /// `change` is 1 to lay a move's ink, or -1 to take it off.
  void lay(std::size_t pen, const NibMove& move, int change);
  /// Lays only a move's coats, and returns the most that it leaves on a cell.
  int lay_coats(std::size_t pen, const NibMove& move);

  /// The most coats that are now on any cell that a move would give one more.
  [[nodiscard]] int coats_under(std::size_t pen, const NibMove& move);
  /// The coats on one cell of those, which is quicker to find; 0 unless the move lands.
  [[nodiscard]] int coats_at_landing(const NibMove& move) const;
  /// Whether a move would ink paper that this pen has not, with `nib_share` of its width.
  [[nodiscard]] bool adds_ink(std::size_t pen, const NibMove& move, double nib_share);

  /// In samples, how far from its move any pen touches a cell.
  [[nodiscard]] double reach() const;
  [[nodiscard]] const CoatRaster& coats() const { return coats_; }

 private:
  struct Cover {
    double radius;        // of the nib, in samples
    double bound_radius;  // of its BoundingNib
    CoatRaster passes;    // of this pen over each sample
  };

  SampleGrid grid_;
  CoatRaster coats_;
  std::vector<Cover> covers_;
};

}  // namespace inkfield
