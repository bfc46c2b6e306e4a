#include "sim/forces/contours.h"

#include <algorithm>
#include <cmath>

#include "sim/forces/contour_kernel.h"
#include "sim/forces/outline_field.h"

namespace inkfield {
namespace {

class ContourForce final : public Force {
 public:
  ContourForce(const Contours& settings, const World& world)
      : steering_{world.transform.mm_per_unit,
                  settings.reach,
                  settings.strength,
                  settings.speed,
                  settings.way == Way::anticlockwise ? -1.0 : 1.0,
                  settings.way == Way::either},
        moves_(family_mask(settings.families, world)),
        field_(settings.of, settings.reach, world),
        dt_(world.settings.dt) {}

  [[nodiscard]] Influence influence() const override { return Influence::acceleration; }

  void add(const StepState& now, Rates& rates) override {
    in_parallel(now.among, 1024, *now.progress, [&](Range piece) {
      const Particles& particles = *now.particles;
      thread_local ContourBatch batch;
      std::array<std::size_t, ContourBatch::most> members{};
      for (std::size_t i = piece.begin; i < piece.end;) {
        std::size_t count = 0;
        for (; i < piece.end && count < members.size(); ++i) {
          const Point cell = field_.cell_of(now.position[i]);
          if (!particles.alive(i) || !moves_[particles.family[i]] || !field_.has_cells_round(cell))
            continue;
          batch.x[count] = cell.x;
          batch.y[count] = cell.y;
          batch.drift_x[count] = rates.drift[i].x;
          batch.drift_y[count] = rates.drift[i].y;
          members[count++] = i;
        }
        batch.count = count;
        steer(field_.distances_mm(), steering_, batch);
        for (std::size_t k = 0; k < count; ++k) apply(batch, k, members[k], now, rates);
      }
    });
  }

  [[nodiscard]] std::vector<Graph> graphs() const override {
    return {graph_of("contours: hold", {0, steering_.reach},
                     [&](double gap) { return steering_.hold_at(gap); })};
  }

 private:
  /// Gives the particle `i` what was found for the place `k` of a batch.
  void apply(const ContourBatch& batch, std::size_t k, std::size_t i, const StepState& now,
             Rates& rates) const {
    if (batch.hold[k] == 0) return;
    rates.drift[i] = {batch.drift_x[k], batch.drift_y[k]};
    const Point velocity = now.velocity[i] + rates.acceleration[i] * dt_;
    if (velocity == Point{}) return;
    const Point outward{batch.outward_x[k], batch.outward_y[k]};
    rates.acceleration[i] +=
        (steered_velocity(velocity, outward, batch.hold[k], batch.gap[k]) - velocity) / dt_;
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

  Steering steering_;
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
