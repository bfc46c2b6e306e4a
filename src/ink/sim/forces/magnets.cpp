#include "sim/forces/magnets.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/text.h"
#include "random/sampler.h"
#include "sim/forces/halo.h"
#include "sim/forces/magnet_kernel.h"
#include "sim/forces/magnet_places.h"
#include "sim/starts.h"

namespace inkfield {
namespace {

struct Magnet {
  Point start;
  Point velocity;
  Point orbit_center;
  double period = 0;  // zero without an orbit
  double power = 1;
  double capture = 0;
  double halo = 0;

  [[nodiscard]] Point at(double time) const {
    if (period == 0) return start + velocity * time;
    return orbit_center + rotated(start - orbit_center, direction(360 * time / period));
  }
};

Magnet from_pinned(const PlacedMagnet& placed, const Magnets& table) {
  const Orbit orbit = placed.orbit.value_or(Orbit{});
  return {fixed(placed.at),
          fixed(placed.velocity.value_or(RandomPoint{})),
          fixed(orbit.center),
          fixed(orbit.period),
          fixed(placed.power.value_or(table.power)),
          fixed(placed.capture.value_or(table.capture)),
          fixed(placed.halo.value_or(table.halo))};
}

class MagnetForce final : public Force {
 public:
  MagnetForce(const Magnets& settings, const World& world)
      : settings_(settings),
        moves_(family_mask(settings.families, world)),
        halo_pen_(settings.halo_pen ? index_of(*settings.halo_pen, world.pens)
                                    : world.pens.size() - 1) {
    for (const PlacedMagnet& placed : settings.place)
      magnets_.push_back(from_pinned(placed, settings));
    first_field_ = field_at(0, 0);
    is_steady_ = settings.flip_at.empty() && std::ranges::all_of(magnets_, [](const Magnet& m) {
                   return m.period == 0 && m.velocity == Point{};
                 });
  }

  [[nodiscard]] Influence influence() const override { return Influence::drift; }

  void add(const StepState& now, Rates& rates) override {
    std::optional<MagnetField> changed;
    if (!is_steady_) changed = field_at(now.time, now.steps_done);
    const MagnetField& field = changed ? *changed : first_field_;
    const Particles& particles = *now.particles;
    for (std::size_t family = 0; family < moves_.size(); ++family) {
      const Range members = intersection(particles.families[family], now.among);
      if (!moves_[family] || members.size() == 0) continue;
      in_parallel(members, grain_for(magnets_.size()), *now.progress, [&](Range piece) {
        add_drift(field, now.position.subspan(piece.begin, piece.size()),
                  &particles.power[piece.begin], &rates.drift[piece.begin]);
      });
    }
  }

  [[nodiscard]] Traps traps(double time) const override {
    std::vector<Disc> discs;
    for (const Magnet& magnet : magnets_) {
      if (magnet.capture > 0) discs.push_back({magnet.at(time), magnet.capture});
    }
    if (discs.empty()) return {};
    return {Region(std::move(discs)), moves_};
  }

  [[nodiscard]] std::vector<ForceArc> arcs(double end_time) const override {
    std::vector<ForceArc> rings;
    for (const Magnet& magnet : magnets_) {
      if (magnet.halo == 0) continue;
      add_halo(rings, {magnet.at(end_time), magnet.halo}, settings_.halo_rings, halo_pen_);
    }
    return rings;
  }

  [[nodiscard]] std::vector<Landmark> landmarks(double time) const override {
    std::vector<Landmark> all;
    for (const Magnet& magnet : magnets_) {
      const auto kind =
          power_of(magnet, 0) < 0 ? Landmark::Kind::negative : Landmark::Kind::positive;
      all.push_back({kind, {magnet.at(time), magnet.capture}});
    }
    return all;
  }

  [[nodiscard]] std::vector<Graph> graphs() const override {
    // Only the direction of the sum counts, so this graphs a magnet's relative weight in it.
    return {graph_of("magnets: weight, against that at 10", {10, 50},
                     [&](double d) { return portable::pow(10 / d, settings_.exponent - 1); })};
  }

 private:
  static std::size_t grain_for(std::size_t magnets) { return 65'536 / (magnets + 8) + 256; }

  [[nodiscard]] MagnetField field_at(double time, int steps_done) const {
    MagnetField field{{},
                      settings_.exponent,
                      settings_.metric == Metric::round,
                      settings_.polarity == Polarity::mixed,
                      direction(fixed(settings_.angle)) * fixed(settings_.speed)};
    field.poles.reserve(magnets_.size());
    for (const Magnet& magnet : magnets_)
      field.poles.emplace_back(magnet.at(time), power_of(magnet, steps_done));
    return field;
  }

  [[nodiscard]] double power_of(const Magnet& magnet, int steps_done) const {
    const double power = with_polarity(magnet.power, settings_.polarity);
    const auto flips =
        std::ranges::count_if(settings_.flip_at, [&](int step) { return steps_done >= step; });
    return flips % 2 == 0 ? power : -power;
  }

  Magnets settings_;
  std::vector<bool> moves_;
  std::size_t halo_pen_;

  std::vector<Magnet> magnets_;
  MagnetField first_field_;
  bool is_steady_ = false;
};

}  // namespace

void check(const Orbit& orbit) {
  const auto [low, high] = support(orbit.period);
  if (low == 0 && high == 0) throw KeyError("period", "must not be 0; it is the time of one lap");
}

void check(const PlacedMagnet& magnet) {
  if (magnet.velocity && magnet.orbit) {
    throw KeyError("orbit", "cannot go with a velocity; remove one of the two");
  }
}

void check(const Magnets& magnets) {
  if (magnets.place.size() > limits::magnets) {
    throw KeyError("place",
                   fmt::format("lists more than the limit of {} magnets", limits::magnets));
  }
}

void pin(Magnets& magnets, const World& world) {
  const Stream stream = world.random / "magnets";
  magnets.speed = draw(magnets.speed, stream / "speed");
  magnets.angle = draw(magnets.angle, stream / "angle");
  if (magnets.place.empty()) magnets.place = scattered_magnets(magnets, world, stream);

  std::vector<Start> starts;
  for (PlacedMagnet& magnet : magnets.place) {
    const std::size_t i = starts.size();
    magnet.at = exactly(draw(magnet.at, stream / "at", i));
    if (magnet.velocity) magnet.velocity = exactly(draw(*magnet.velocity, stream / "velocity", i));
    if (magnet.orbit) {
      magnet.orbit = {exactly(draw(magnet.orbit->center, stream / "orbit", i)),
                      draw(magnet.orbit->period, stream / "period", i)};
      if (fixed(magnet.orbit->period) == 0) magnet.orbit.reset();
    }
    starts.push_back(start_at(fixed(magnet.at), world.canvas));
  }

  const auto origins = origins_of(starts, world);
  const auto pin_each = [&](std::optional<Distribution> PlacedMagnet::* own,
                            const Distribution& shared, std::string_view name) {
    const auto values = Sampler(shared, stream / name).draw_each(origins);
    for (std::size_t i = 0; i < values.size(); ++i) {
      auto& value = magnets.place[i].*own;
      // A plain number stays in the table, where one edit changes it for all.
      if (value || !std::holds_alternative<double>(shared.form))
        value = value ? draw(*value, stream / name, i) : values[i];
    }
  };
  pin_each(&PlacedMagnet::power, magnets.power, "power");
  pin_each(&PlacedMagnet::capture, magnets.capture, "capture");
  pin_each(&PlacedMagnet::halo, magnets.halo, "halo");
}

std::unique_ptr<Force> make_force(const Magnets& magnets, const World& world) {
  return std::make_unique<MagnetForce>(magnets, world);
}

DefaultFamilies default_families(const Magnets& /*magnets*/, const Canvas& canvas) {
  const double size = size_against_a4(canvas);
  Family dust;
  dust.name = "dust";
  dust.count = static_cast<int>(std::ceil(900 * size));
  dust.spawn.layout = Layout::even;
  DefaultFamilies defaults{{dust}, {}, false};
  defaults.simulation.steps = static_cast<int>(std::ceil(300 * size));
  return defaults;
}

}  // namespace inkfield
