#include "sim/forces/wind.h"

#include <cmath>

#include "random/noise.h"

namespace inkfield {
namespace {

class WindForce final : public Force {
 public:
  WindForce(const Wind& settings, const World& world)
      : settings_(settings),
        moves_(family_mask(settings.families, world)),
        noise_(world.random / "wind") {}

  [[nodiscard]] Influence influence() const override { return Influence::acceleration; }

  void add(const StepState& now, Rates& rates) override {
    each_moved(now, moves_, 512, [&](std::size_t i) {
      rates.acceleration[i] += settings_.acceleration;
      if (settings_.turbulence == 0) return;
      // The curl runs along the noise's contours, so it neither gathers nor scatters particles.
      const Point slope =
          noise_.at(now.position[i] / settings_.wavelength, now.time / settings_.period).slope;
      rates.acceleration[i] += Point{slope.y, -slope.x} * settings_.turbulence;
    });
  }

 private:
  Wind settings_;
  std::vector<bool> moves_;
  Noise noise_;
};

}  // namespace

std::unique_ptr<Force> make_force(const Wind& wind, const World& world) {
  return std::make_unique<WindForce>(wind, world);
}

DefaultFamilies default_families(const Wind& /*wind*/, const Canvas& canvas) {
  const double size = size_against_a4(canvas);
  Family air;
  air.name = "air";
  air.count = static_cast<int>(std::ceil(1100 * size * size));
  air.spawn.layout = Layout::even;
  air.damping = 0.2;
  DefaultFamilies defaults{{air}, {}, false};
  defaults.simulation.steps = 320;
  return defaults;
}

}  // namespace inkfield
