#include "bench/plain.h"

#include <numeric>

#include "core/text.h"
#include "formula/functions.h"
#include "render/world.h"
#include "sim/forces/keys.h"

namespace inkfield {
namespace {

/// Cells as wide as the range, with their points side by side in memory.
class PlainGrid {
 public:
  struct Entry {
    Point position;
    Point velocity;
    std::size_t id;
  };

  PlainGrid(const Particles& particles, Range members, double range) : range_(range) {
    for (std::size_t i = members.begin; i < members.end; ++i) box_.include(particles.position[i]);
    columns_ = static_cast<long>(box_.size().x / range) + 1;
    rows_ = static_cast<long>(box_.size().y / range) + 1;
    starts_.assign(static_cast<std::size_t>(columns_ * rows_ + 2), 0);
    const auto cell = [&](std::size_t i) {
      const Point at = (particles.position[i] - box_.low) / range;
      return static_cast<std::size_t>(static_cast<long>(at.y) * columns_ + static_cast<long>(at.x));
    };
    for (std::size_t i = members.begin; i < members.end; ++i) ++starts_[cell(i) + 2];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    entries.resize(members.size());
    for (std::size_t i = members.begin; i < members.end; ++i)
      entries[starts_[cell(i) + 1]++] = {particles.position[i], particles.velocity[i], i};
  }

  void each_near(Point p, const auto& visit) const {
    const auto column = static_cast<long>(std::floor((p.x - box_.low.x) / range_));
    const auto row = static_cast<long>(std::floor((p.y - box_.low.y) / range_));
    for (long r = std::max(row - 1, 0L); r < std::min(row + 2, rows_); ++r) {
      const auto start = [&](long c) {
        return starts_[static_cast<std::size_t>(r * columns_ + std::clamp(c, 0L, columns_))];
      };
      for (std::size_t k = start(column - 1), end = start(column + 2); k < end; ++k)
        visit(entries[k]);
    }
  }

  std::vector<Entry> entries;

 private:
  double range_;
  Box box_;
  long columns_ = 0;
  long rows_ = 0;
  std::vector<std::size_t> starts_;
};

void advance(Particles& particles, const std::vector<Point>& acceleration) {
  for (std::size_t i = 0; i < particles.count(); ++i) {
    particles.velocity[i] =
        limited(particles.velocity[i] + acceleration[i], particles.max_speed[i]);
    particles.position[i] += particles.velocity[i];
  }
}

double smooth_value(const Curve& curve, double t) {
  std::size_t key = 1;
  while (key + 1 < curve.size() && curve[key].at < t) ++key;
  const double s = (t - curve[key - 1].at) / (curve[key].at - curve[key - 1].at);
  return curve[key - 1].value + (curve[key].value - curve[key - 1].value) * s * s * (3 - 2 * s);
}

void add_rule(const Rule& rule, const PlainGrid& on, const PlainGrid& from, double strength,
              std::vector<Point>& acceleration) {
  const double near = fixed(rule.min_distance.value_or(0.0));
  const double far = fixed(rule.max_distance.value_or(0.0));
  const Curve curve = curve_of(rule);
  for (const PlainGrid::Entry& own : on.entries) {
    Point sum;
    from.each_near(own.position, [&](const PlainGrid::Entry& other) {
      const Point offset = other.position - own.position;
      const double squared = dot(offset, offset);
      if (squared < near * near || squared > far * far) return;
      const double d = std::sqrt(squared);
      sum += offset * (smooth_value(curve, (d - near) / (far - near)) / d);
    });
    acceleration[own.id] += sum * strength;
  }
}

}  // namespace

void run_plain_magnets(const Recipe& recipe, Particles& particles) {
  const Magnets settings = *recipe.scenes[0].forces.magnets;
  std::vector<std::pair<Point, double>> magnets;
  magnets.reserve(settings.place.size());
  for (const PlacedMagnet& magnet : settings.place)
    magnets.emplace_back(fixed(magnet.at), fixed(magnet.power.value_or(1.0)));
  const Point turn = direction(fixed(settings.angle)) * fixed(settings.speed);
  for (int step = 0; step < recipe.scenes[0].simulation.steps; ++step) {
    for (Point& p : particles.position) {
      Point sum;
      for (const auto& [at, power] : magnets) {
        const Point away = p - at;
        if (dot(away, away) < 1e-8) continue;
        Point raised{1, 1};
        for (int k = 0; k < settings.exponent; ++k) raised = {raised.x * away.x, raised.y * away.y};
        sum += away * (power / (std::abs(raised.x) + std::abs(raised.y)));
      }
      p += rotated(unit(sum), turn);
    }
  }
}

void run_plain_curve_force(const Recipe& recipe, Particles& particles) {
  const CurveForce settings = *recipe.scenes[0].forces.curve_force;
  const auto names = names_in(recipe.scenes[0].families);
  for (int step = 0; step < recipe.scenes[0].simulation.steps; ++step) {
    std::vector<PlainGrid> grids;
    grids.reserve(names.size());
    for (const Range members : particles.families)
      grids.emplace_back(particles, members, fixed(settings.max_distance));
    std::vector<Point> acceleration(particles.count());
    for (const Rule& rule : settings.rules) {
      add_rule(rule, grids[index_of(rule.on, names)], grids[index_of(rule.from, names)],
               settings.strength, acceleration);
    }
    advance(particles, acceleration);
  }
}

void run_plain_flock(const Recipe& recipe, Particles& particles) {
  const Flock settings = *recipe.scenes[0].forces.flock;
  for (int step = 0; step < recipe.scenes[0].simulation.steps; ++step) {
    const PlainGrid grid(particles, {0, particles.count()}, settings.range);
    std::vector<Point> acceleration(particles.count());
    for (const PlainGrid::Entry& own : grid.entries) {
      Point away;
      Point velocity;
      Point offsets;
      grid.each_near(own.position, [&](const PlainGrid::Entry& other) {
        const Point offset = other.position - own.position;
        const double squared = dot(offset, offset);
        if (squared < 1e-8 || squared >= settings.range * settings.range) return;
        velocity += other.velocity;
        offsets += offset;
        if (squared < settings.separation_range * settings.separation_range)
          away += offset / -squared;
      });
      const auto steer = [&](Point wish) {
        return wish == Point{} ? wish
                               : limited(unit(wish) * particles.max_speed[own.id] - own.velocity,
                                         settings.max_force);
      };
      acceleration[own.id] = steer(away) * settings.separation +
                             steer(velocity) * settings.alignment +
                             steer(offsets) * settings.cohesion;
    }
    advance(particles, acceleration);
  }
}

void run_plain_field(const Recipe& recipe, Particles& particles) {
  for (int step = 0; step < recipe.scenes[0].simulation.steps; ++step) {
    for (Point& place : particles.position) {
      const auto [x, y] = place;
      const double angle = formula_sin(x / 47 + 1.3 * formula_sin(y / 61)) +
                           0.4 * formula_cos(std::sqrt(x * x + y * y) / 23) - x * y / 9000;
      place += Point{formula_cos(angle), formula_sin(angle)} * 0.5;
    }
  }
}

}  // namespace inkfield
