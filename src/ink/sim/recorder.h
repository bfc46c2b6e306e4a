#pragma once

#include <atomic>
#include <span>
#include <vector>

#include "drawing/drawing.h"
#include "geometry/clip.h"
#include "geometry/thinner.h"
#include "ribbon/band.h"
#include "sim/simulation.h"

namespace inkfield {

/// How far a recorded stroke may stray from the path travelled, in mm. It is part of every
/// fingerprint.
constexpr double recording_tolerance = 0.005;

/// Turns motion into ink. Trails are thinned and clipped as they grow, so memory follows the
/// points that are kept.
class Recorder final : public Observer {
 public:
  /// `simulation` and `families` must outlive the recorder. Steps before `first_inked_step` leave
  /// no ink, and still count toward where the later dashes and marks fall.
  Recorder(const Simulation& simulation, std::span<const Family> families,
           const PageTransform& transform, const Canvas& page_canvas, int first_inked_step,
           const Progress& progress);

  void travelled(std::size_t particle, Segment leg, int step, bool ends_step) override;

  /// Moves a family's ink into `layers`, one for each of the world's pens.
  void finish(std::size_t family, std::vector<Layer>& layers, const Progress& progress);
  /// Moves out a family's ribbons or circles, if it draws bands.
  [[nodiscard]] std::vector<Spine> take_spines(std::size_t family);
  /// Adds what the forces draw by themselves.
  void add_arcs(std::vector<Layer>& layers, const Progress& progress) const;

  /// The obstacles, on the page.
  [[nodiscard]] const Region& holes() const { return area_.holes; }

 private:
  struct PenInk {
    std::size_t pen = 0;
    std::vector<Polyline> strokes;
  };

  struct Trail {
    Thinner thinner;
    std::vector<PenInk> ink;  // the last is being drawn
    std::vector<Spine> spines;
    double phase = 0;  // within a dash and its gap, or toward the next mark; 0 to 1
    std::size_t uncounted_points = 0;
  };

  [[nodiscard]] Point page_point(Point in_world) const;
  void select_pen(Trail& trail, std::size_t pen);
  void draw_line(Trail& trail, Segment segment);
  void draw_dashes(Trail& trail, Segment segment, double inked_share, double period);
  void stamp(Trail& trail, std::size_t particle, Point place, bool leaves_ink);
  void extend_spine(Trail& trail, std::size_t particle, Segment segment);
  void count_points(Trail& trail);
  /// Clips a thinned segment and adds it to the trail's strokes.
  void keep(Trail& trail, Segment segment);

  const Simulation* simulation_;
  std::span<const Family> families_;
  PageTransform transform_;
  InkArea area_;
  int first_inked_step_;
  std::vector<Trail> trails_;
  std::atomic<std::size_t> points_ = 0;
};

}  // namespace inkfield
