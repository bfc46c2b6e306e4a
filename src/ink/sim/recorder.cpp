#include "sim/recorder.h"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "core/error.h"
#include "core/limits.h"
#include "geometry/shapes.h"

namespace inkfield {
namespace {

void hand_over(std::vector<Polyline>& strokes, Layer& layer) {
  for (Polyline& stroke : strokes) {
    if (is_speck(stroke)) continue;  // it would cost a lift and leave a stray dot
    stroke.shrink_to_fit();
    layer.strokes.push_back(std::move(stroke));
  }
  strokes = {};
}

}  // namespace

Recorder::Recorder(const Simulation& simulation, std::span<const Family> families,
                   const PageTransform& transform, const Canvas& page_canvas, int first_inked_step,
                   const Progress& progress)
    : simulation_(&simulation),
      families_(families),
      transform_(transform),
      area_{page_canvas, {}},
      first_inked_step_(first_inked_step),
      trails_(simulation.particles().count()) {
  std::vector<Disc> holes;
  for (const auto& force : simulation.forces()) {
    for (const Disc& hole : force->holes()) holes.push_back(transform.to_page(hole));
  }
  area_.holes = Region(std::move(holes));
  for (std::size_t family = 0; family < families.size(); ++family) {
    const Stream phases = family_stream(simulation.world(), families[family].name) / "dash";
    const Range members = simulation.particles().families[family];
    for (std::size_t i = 0; i < members.size(); ++i) {
      progress.check();
      trails_[members.begin + i].phase = phases.uniform(i);
    }
  }
}

void Recorder::travelled(std::size_t particle, Segment leg, int step, bool ends_step) {
  const Particles& particles = simulation_->particles();
  const Family& family = families_[particles.family[particle]];
  if (family.mark == Mark::none) return;
  Trail& trail = trails_[particle];
  select_pen(trail, static_cast<std::size_t>(particles.pen[particle]));
  const Segment on_page{page_point(leg.from), page_point(leg.to)};
  const bool leaves_ink = step >= first_inked_step_;
  if (family.mark == Mark::ribbon) {
    if (leaves_ink) extend_spine(trail, particle, on_page);
  } else if (family.mark != Mark::trail) {
    const double steps_lived = step + 1 - particles.birth[particle];
    if (ends_step && std::fmod(steps_lived, particles.every[particle]) == 0) {
      stamp(trail, particle, on_page.to, leaves_ink);
    }
  } else if (particles.fade[particle] < 1) {
    draw_dashes(trail, on_page, leaves_ink ? particles.fade[particle] : 0, family.dash);
  } else if (leaves_ink) {
    draw_line(trail, on_page);
  }
}

inline Point Recorder::page_point(Point in_world) const {
  const Point p = transform_.to_page(in_world);
  if (simulation_->world().settings.edges == Edges::open) return p;
  // A turn on the world's edge may round to just off the page's, which would break the stroke.
  const Point on_canvas = area_.canvas.nearest(p);
  return distance(p, on_canvas) < 1e-9 ? on_canvas : p;
}

inline void Recorder::select_pen(Trail& trail, std::size_t pen) {
  if (!trail.ink.empty() && trail.ink.back().pen == pen) return;
  keep(trail, trail.thinner.rest());
  trail.thinner = Thinner(trail.thinner.tip());
  trail.ink.push_back({pen, {}});
}

void Recorder::draw_line(Trail& trail, Segment segment) {
  if (segment.from != trail.thinner.tip()) {
    keep(trail, trail.thinner.rest());
    trail.thinner = Thinner(segment.from);
  }
  if (const auto completed = trail.thinner.add(segment.to, recording_tolerance)) {
    keep(trail, *completed);
  }
}

void Recorder::draw_dashes(Trail& trail, Segment segment, double inked_share, double period) {
  // The segment is clipped first, or a leg far longer than the page would be cut into dashes that
  // nobody sees.
  const auto visible = clip(segment, area_.canvas);
  if (!visible) return;
  const double first = trail.phase;
  const double last = first + distance(visible->from, visible->to) / period;
  const auto at = [&](double phase) {
    if (phase >= last) return visible->to;
    return mix(visible->from, visible->to, std::max(0.0, (phase - first) / (last - first)));
  };
  for (int dash = 0; dash < last; ++dash) {
    if (inked_share > 0 && dash + inked_share > first)
      draw_line(trail, {at(dash), at(dash + inked_share)});
  }
  trail.phase = last - std::floor(last);
}

void Recorder::stamp(Trail& trail, std::size_t particle, Point place, bool leaves_ink) {
  const Particles& particles = simulation_->particles();
  trail.phase += particles.fade[particle];
  if (trail.phase < 1) return;
  trail.phase -= 1;
  if (!leaves_ink) return;
  const Family& family = families_[particles.family[particle]];
  const bool is_circle = family.mark == Mark::circle;
  const double radius = is_circle ? particles.size[particle] * transform_.mm_per_unit : 0;
  if (!area_.canvas.box.grown(radius).contains(place)) return;
  if (draws_bands(family)) {
    trail.spines.push_back({{place, 2 * std::min(radius, limits::page_mm), trail.ink.back().pen}});
    ++trail.uncounted_points;
    return count_points(trail);
  }
  const Polyline mark = radius > recording_tolerance
                            ? arc({place, radius}, 0, 360, recording_tolerance)
                            : dot_at(place);
  for (std::size_t i = 1; i < mark.size(); ++i) keep(trail, {mark[i - 1], mark[i]});
}

void Recorder::extend_spine(Trail& trail, std::size_t particle, Segment segment) {
  constexpr double step_mm = 0.45;
  const double width = simulation_->particles().width[particle] * simulation_->world().zoom;
  const auto near = clip(segment, {area_.canvas.box.grown(width + 1)});
  if (!near || distance(near->from, near->to) < 1e-9) return;
  const std::size_t pen = trail.ink.back().pen;
  if (trail.spines.empty() || distance(trail.spines.back().back().place, near->from) > 1e-3)
    trail.spines.push_back({{near->from, width, pen}});
  Spine& spine = trail.spines.back();
  spine.back().width = width;
  spine.back().pen = pen;
  // The last point moves on with the particle, until it is a step from the one before.
  if (spine.size() > 1 && distance(spine[spine.size() - 2].place, spine.back().place) < step_mm &&
      spine[spine.size() - 2].place != near->to) {
    spine.back().place = near->to;
    return;
  }
  spine.push_back({near->to, width, pen});
  ++trail.uncounted_points;
  count_points(trail);
}

void Recorder::keep(Trail& trail, Segment segment) {
  if (segment.from == segment.to) return;
  auto& strokes = trail.ink.back().strokes;
  const std::size_t strokes_before = strokes.size();
  const std::size_t last_size_before = strokes.empty() ? 0 : strokes.back().size();
  draw_clipped(strokes, segment, area_);
  if (strokes.size() > strokes_before) {
    trail.uncounted_points += 2 * (strokes.size() - strokes_before);
  } else if (!strokes.empty()) {
    trail.uncounted_points += strokes.back().size() - last_size_before;
  }
  count_points(trail);
}

inline void Recorder::count_points(Trail& trail) {
  constexpr std::size_t counted_together = 32;  // so that threads seldom meet at the counter
  if (trail.uncounted_points < counted_together) return;
  points_ += std::exchange(trail.uncounted_points, 0);
  if (points_ > limits::points) {
    throw InputError(fmt::format(
        "the drawing has grown past the limit of {} million points; use fewer particles or steps",
        limits::points / 1'000'000));
  }
}

void Recorder::finish(std::size_t family, std::vector<Layer>& layers, const Progress& progress) {
  const Range members = simulation_->particles().families[family];
  for (Trail& trail : std::span(trails_).subspan(members.begin, members.size())) {
    progress.check();
    keep(trail, trail.thinner.rest());
    for (PenInk& ink : trail.ink) hand_over(ink.strokes, layers[ink.pen]);
  }
}

std::vector<Spine> Recorder::take_spines(std::size_t family) {
  const Range members = simulation_->particles().families[family];
  std::vector<Spine> spines;
  for (Trail& trail : std::span(trails_).subspan(members.begin, members.size()))
    std::ranges::move(std::exchange(trail.spines, {}), std::back_inserter(spines));
  return spines;
}

void Recorder::add_arcs(std::vector<Layer>& layers, const Progress& progress) const {
  for (const auto& force : simulation_->forces()) {
    for (const ForceArc& ring : force->arcs(simulation_->time())) {
      progress.check();
      std::vector<Polyline> strokes;
      draw_clipped(strokes,
                   arc(transform_.to_page(ring.circle), ring.start_degrees, ring.sweep_degrees,
                       recording_tolerance),
                   area_);
      hand_over(strokes, layers[ring.pen]);
    }
  }
}

}  // namespace inkfield
