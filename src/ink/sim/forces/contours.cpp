#include "sim/forces/contours.h"

#include <algorithm>
#include <cmath>

#include "sim/forces/outline_field.h"

namespace inkfield {
namespace {

class ContourForce final : public Force {
 public:
  ContourForce(const Contours& settings, const World& world)
      : settings_(settings),
        moves_(family_mask(settings.families, world)),
        field_(settings.of, settings.reach, world),
        dt_(world.settings.dt) {}

  [[nodiscard]] Influence influence() const override { return Influence::acceleration; }

  void add(const StepState& now, Rates& rates) override {
    each_moved(now, moves_, 1024, [&](std::size_t i) {
      const auto sample = field_.at(now.position[i]);
      if (!sample) return;
      const double gap = std::abs(sample->distance);
      const double hold = hold_at(gap);
      if (hold == 0) return;
      rates.drift[i] = steered_drift(rates.drift[i], sample->outward, hold);
      const Point velocity = now.velocity[i] + rates.acceleration[i] * dt_;
      if (velocity != Point{})
        rates.acceleration[i] +=
            (steered_velocity(velocity, sample->outward, hold, gap) - velocity) / dt_;
    });
  }

  [[nodiscard]] std::vector<Graph> graphs() const override {
    return {
        graph_of("contours: hold", {0, settings_.reach}, [&](double gap) { return hold_at(gap); })};
  }

 private:
  [[nodiscard]] double hold_at(double gap) const {
    const double share = std::min(gap / settings_.reach, 1.0);
    return settings_.strength * (1 - share * share * (3 - 2 * share));
  }

  [[nodiscard]] Point steered_drift(Point drift, Point outward, double hold) const {
    const Point along = quarter_turn(outward) * (settings_.way == Way::anticlockwise ? -1 : 1);
    const Point wanted = settings_.way == Way::either ? drift - outward * dot(drift, outward)
                                                      : along * length(drift);
    return mix(drift, wanted + along * settings_.speed, hold);
  }

  /// The velocity keeps its size, and turns the nearer way. It turns faster close to the outline,
  /// so that it runs along that before it gets there.
  [[nodiscard]] Point steered_velocity(Point velocity, Point outward, double hold,
                                       double gap) const {
    const double speed = length(velocity);
    const Point along = quarter_turn(outward) * (cross(outward, velocity) < 0 ? -1 : 1);
    const double step = 3 * speed * dt_;
    return unit(mix(unit(velocity), along, hold * step / (gap + step))) * speed;
  }

  Contours settings_;
  std::vector<bool> moves_;
  OutlineField field_;
  double dt_;
};

}  // namespace

std::unique_ptr<Force> make_force(const Contours& contours, const World& world) {
  return std::make_unique<ContourForce>(contours, world);
}

DefaultFamilies default_families(const Contours& /*contours*/, const Canvas& canvas) {
  const double size = size_against_a4(canvas);
  Family filings;
  filings.name = "filings";
  filings.count = static_cast<int>(std::min(std::ceil(7000 * size * size), 500'000.0));
  filings.spawn.layout = Layout::even;
  DefaultFamilies defaults{{filings}, {}, false};
  defaults.simulation.steps = 40;
  defaults.simulation.integrator = Integrator::rk4;
  return defaults;
}

}  // namespace inkfield
