#include "plotter/ebb/planner.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "geometry/thinner.h"
#include "machine/profile.h"

namespace inkfield {
namespace {

constexpr double top_mm_per_second = 220.9;  // 25,000 steps a second, on an AxiDraw's diagonal
constexpr double thinning_mm = 0.01;
constexpr double cutting_mm = 0.03;
constexpr std::size_t most_cut_vertices = 100;  // bounds the work

/// The speed on the arc that touches both legs and passes `cornering` from the corner.
double corner_speed(Point in, Point out, const MotionLimits& limits) {
  const double half_cosine = std::sqrt(std::clamp((1 + dot(unit(in), unit(out))) / 2, 0.0, 1.0));
  if (half_cosine == 1) return limits.speed;
  return std::sqrt(limits.acceleration * limits.cornering * half_cosine / (1 - half_cosine));
}

double mm_per_second(double speed, const PlotterSettings& settings) {
  const double share = speed / (is_nextdraw(settings.model) ? 100 : 110);
  return top_mm_per_second * std::min({share, 1.0, axidraw_steps_per_mm / settings.steps_per_mm});
}

}  // namespace

MotionLimits drawing_limits(const PlotterSettings& settings) {
  return {mm_per_second(settings.speed, settings), settings.acceleration / 100 * 1016,
          settings.cornering, settings.steps_per_mm};
}

MotionLimits travel_limits(const PlotterSettings& settings) {
  return {mm_per_second(settings.travel_speed, settings), settings.travel_acceleration / 100 * 1524,
          settings.cornering, settings.steps_per_mm};
}

/// One leg's speed over time: it accelerates to its peak, cruises, and decelerates.
struct Planner::Trapezoid {
  double entry;
  double peak;
  double acceleration;
  double peak_reached;  // seconds from the leg's start
  double peak_left;
  double end;

  [[nodiscard]] double speed_at(double t) const {
    return std::max(
        0.0, entry + acceleration * (std::min(t, peak_reached) - std::max(t - peak_left, 0.0)));
  }

  [[nodiscard]] double mm_at(double t) const {
    const double rising = std::min(t, peak_reached);
    const double falling = std::max(t - peak_left, 0.0);
    return entry * rising + acceleration * (rising * rising - falling * falling) / 2 +
           peak * (t - rising);
  }

  /// Where the piece from `t` ends: at the next change of phase, or an even share of the way there.
  /// A phase too short for a move of its own borrows time from its neighbour.
  [[nodiscard]] double cut_after(double t, PieceDurations longest) const {
    constexpr double shortest = shortest_move_seconds;
    constexpr double instant = 1e-7;
    if (end - t < 2 * shortest) return end;
    const bool is_rising = t < peak_reached - instant;
    const bool is_steady = !is_rising && t < peak_left - instant;
    double cut = end;
    if (is_rising || is_steady) cut = is_rising ? peak_reached : peak_left;
    cut = cut > end - instant ? end : std::max(std::min(cut, end - shortest), t + shortest);
    const double pieces =
        std::ceil((cut - t - instant) / (is_steady ? longest.steady : longest.ramp));
    return pieces > 1 ? t + (cut - t) / pieces : cut;
  }
};

Planner::Planner(Polyline path, MotionLimits limits) : path_(std::move(path)), limits_(limits) {
  find_corners();
  look_ahead();
}

void Planner::find_corners() {
  const auto add = [&](std::size_t vertex) {
    const Corner corner{
        place_of(nearest_steps(path_[vertex], limits_.steps_per_mm), limits_.steps_per_mm), vertex};
    if (corners_.size() > 1 && may_cut_last_corner(corner)) corners_.pop_back();
    if (corners_.empty() || corners_.back().place != corner.place) corners_.push_back(corner);
    corners_.back().vertex = vertex;
  };
  add(0);
  Thinner thinner(path_.front());
  for (std::size_t i = 1; i < path_.size(); ++i) {
    if (thinner.add(path_[i], thinning_mm)) add(i - 1);
  }
  add(path_.size() - 1);
}

/// Whether the last corner can be dropped, for one leg straight to `next`. A leg that is over
/// sooner than the shortest move would hold the pen back.
bool Planner::may_cut_last_corner(const Corner& next) const {
  const Corner& before = corners_[corners_.size() - 2];
  const Point corner = corners_.back().place;
  const double brief_mm = limits_.speed * shortest_move_seconds;
  if (std::min(distance(before.place, corner), distance(corner, next.place)) >= brief_mm ||
      distance(before.place, next.place) > 4 * brief_mm ||
      next.vertex - before.vertex > most_cut_vertices)
    return false;
  // Each vertex must be near the new leg, and none may be reached by turning back along it.
  const Point heading = unit(next.place - before.place);
  const double leg_mm = distance(before.place, next.place);
  double reached_mm = 0;
  for (std::size_t i = before.vertex + 1; i < next.vertex; ++i) {
    const Point offset = path_[i] - before.place;
    reached_mm = std::clamp(dot(offset, heading), reached_mm, leg_mm);
    if (distance(offset, heading * reached_mm) > cutting_mm) return false;
  }
  return true;
}

/// Each corner gets the highest speed that the turn allows, that can be reached from the start, and
/// that leaves room to brake for all that follows.
void Planner::look_ahead() {
  const auto reachable = [&](const Corner& from, const Corner& to) {
    return std::sqrt(from.speed * from.speed +
                     2 * limits_.acceleration * distance(from.place, to.place));
  };
  for (std::size_t i = 1; i + 1 < corners_.size(); ++i) {
    Corner& corner = corners_[i];
    const double turning = corner_speed(corner.place - corners_[i - 1].place,
                                        corners_[i + 1].place - corner.place, limits_);
    corner.speed =
        std::min({turning, top_speed(i - 1), top_speed(i), reachable(corners_[i - 1], corner)});
  }
  for (std::size_t i = corners_.size() - 1; i-- > 1;)
    corners_[i].speed = std::min(corners_[i].speed, reachable(corners_[i + 1], corners_[i]));
}

double Planner::top_speed(std::size_t leg) const {
  return std::min(limits_.speed,
                  distance(corners_[leg].place, corners_[leg + 1].place) / shortest_move_seconds);
}

Planner::Trapezoid Planner::trapezoid(std::size_t leg) const {
  const double mm = distance(corners_[leg].place, corners_[leg + 1].place);
  const double entry = corners_[leg].speed;
  const double exit = corners_[leg + 1].speed;
  const double a = limits_.acceleration;
  const double ends_squared = (entry * entry + exit * exit) / 2;
  const double peak =
      std::max({entry, exit, std::min(top_speed(leg), std::sqrt(ends_squared + a * mm))});
  const double steady_mm = std::max(0.0, mm - (peak * peak - ends_squared) / a);
  const double reached = (peak - entry) / a;
  const double left = reached + steady_mm / peak;
  return {entry, peak, a, reached, left, left + (peak - exit) / a};
}

double Planner::seconds() const {
  double sum = 0;
  for (std::size_t leg = 0; leg + 1 < corners_.size(); ++leg) sum += trapezoid(leg).end;
  return sum;
}

std::optional<Piece> Planner::next(PieceDurations longest) {
  if (leg_ + 1 >= corners_.size()) return std::nullopt;
  const Trapezoid shape = trapezoid(leg_);
  const Corner& goal = corners_[leg_ + 1];
  const double start = leg_seconds_;
  const double end = shape.cut_after(start, longest);
  const bool arrives = end >= shape.end;
  const Point to =
      arrives ? goal.place
              : mix(corners_[leg_].place, goal.place, shape.mm_at(end) / shape.mm_at(shape.end));
  follow_path_to(to, arrives && !goal.is_short_of_vertex);
  leg_seconds_ = arrives ? 0 : end;
  if (arrives) ++leg_;
  return Piece{to, end - start, shape.speed_at(start), shape.speed_at(end), along_mm_};
}

/// Advances `along_mm_` to `p`, measuring along the path. A leg can stand for a longer, jittery
/// stretch of the path, so its own length will not do.
void Planner::follow_path_to(Point p, bool is_corner) {
  const Corner& goal = corners_[leg_ + 1];
  const Point heading = unit(goal.place - corners_[leg_].place);
  while (vertex_ < goal.vertex && (is_corner || dot(path_[vertex_ + 1] - p, heading) <= 0)) {
    vertex_mm_ += distance(path_[vertex_], path_[vertex_ + 1]);
    ++vertex_;
  }
  along_mm_ = vertex_mm_;
  if (vertex_ < goal.vertex) along_mm_ += std::max(0.0, dot(p - path_[vertex_], heading));
}

void Planner::brake() {
  if (leg_ + 1 >= corners_.size()) return;
  const Trapezoid shape = trapezoid(leg_);
  Corner& now = corners_[leg_];
  now.place =
      mix(now.place, corners_[leg_ + 1].place, shape.mm_at(leg_seconds_) / shape.mm_at(shape.end));
  now.speed = shape.speed_at(std::exchange(leg_seconds_, 0));

  constexpr double nothing_mm = 1e-6;
  double braking_mm = now.speed * now.speed / (2 * limits_.acceleration);
  std::size_t last = leg_;
  while (braking_mm > nothing_mm && last + 1 < corners_.size()) {
    const Point from = corners_[last].place;
    Corner& corner = corners_[++last];
    const double leg_mm = distance(from, corner.place);
    if (leg_mm > braking_mm + nothing_mm) {
      corner.place = mix(from, corner.place, braking_mm / leg_mm);
      corner.is_short_of_vertex = true;
    }
    braking_mm = std::max(0.0, braking_mm - leg_mm);
    corner.speed = std::min(corner.speed, std::sqrt(2 * limits_.acceleration * braking_mm));
  }
  corners_.resize(last + 1);
}

}  // namespace inkfield
