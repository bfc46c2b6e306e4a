#pragma once

// A force is a settings struct with its `describe`, and beside it
//   std::unique_ptr<Force> make_force(const Settings&, const World&)
//   DefaultFamilies default_families(const Settings&, const Canvas& canvas_mm)
//   void pin(Settings&, const World&)     if the seed chooses anything for it
//   void check_against(const Settings&, families, simulation)     if it asks anything of those
// and one row in all.h.

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/keys.h"
#include "geometry/point.h"
#include "geometry/region.h"
#include "sim/family.h"
#include "sim/neighbour_grid.h"
#include "sim/particles.h"
#include "sim/world.h"

namespace inkfield {

/// Two things closer than this, in world units, have no direction between them and do not interact.
constexpr double touching_distance = 1e-4;

/// The state that forces read. Within a Runge-Kutta step it is a trial one, so position and
/// velocity come from here and not from `particles`.
struct StepState {
  const Particles* particles;
  std::span<const Point> position;
  std::span<const Point> velocity;
  double time = 0;
  int steps_done = 0;
  Range among{0, position.size()};          // the particles to update; all, for a mutual force
  const Progress* progress = &no_progress;  // for cancelling a long step
};

/// What forces add to, for each particle.
struct Rates {
  explicit Rates(std::size_t particles = 0) : acceleration(particles), drift(particles) {}

  std::vector<Point> acceleration;
  std::vector<Point> drift;  // moves a particle without changing its velocity
};

/// A region that ends the life of particles that enter it.
struct Traps {
  Region region;
  std::vector<bool> catches;  // for each family
};

/// Ink that a force adds by itself.
struct ForceArc {
  Disc circle;
  double start_degrees = 0;
  double sweep_degrees = 360;
  std::size_t pen = 0;
};

/// Something that a force has put in the world, for the setup view.
struct Landmark {
  enum class Kind : std::uint8_t { positive, negative, obstacle };
  Kind kind = Kind::obstacle;
  Disc disc;
  double reach = 0;  // beyond the disc
};

/// How a force varies with distance, for `inspect`.
struct Graph {
  std::string title;
  Curve curve;
};

[[nodiscard]] Graph graph_of(std::string title, Interval distances,
                             const std::function<double(double)>& value);

/// What `simulate` reports besides the particles.
struct Totals {
  std::optional<double> energy;
  std::optional<std::uint64_t> interactions;
};

/// How much of the state a force can affect. Each allows all that the ones before it do.
enum class Influence : std::uint8_t {
  drift,         // it gives each particle a drift, whatever the others do
  acceleration,  // or an acceleration
  mutual,        // particles act on each other
};

class Force {
 public:
  Force() = default;
  Force(const Force&) = delete;
  Force& operator=(const Force&) = delete;
  virtual ~Force() = default;

  /// Adds this force's share to the rates of the living particles. The result may depend on neither
  /// the number of threads nor the width of a vector. Unless the force is mutual, several threads
  /// call this at once, about different particles and times.
  virtual void add(const StepState& now, Rates& rates) = 0;
  [[nodiscard]] virtual Influence influence() const { return Influence::mutual; }

  [[nodiscard]] virtual Traps traps(double /*time*/) const { return {}; }
  /// The discs in which no ink may fall.
  [[nodiscard]] virtual std::vector<Disc> holes() const { return {}; }
  [[nodiscard]] virtual std::vector<ForceArc> arcs(double /*end_time*/) const { return {}; }
  [[nodiscard]] virtual std::vector<Landmark> landmarks(double /*time*/) const { return {}; }
  /// Which way it sends a particle at the start, for the setup view.
  [[nodiscard]] virtual std::optional<Point> arrow_at(Point /*place*/) const { return {}; }
  [[nodiscard]] virtual std::vector<Graph> graphs() const { return {}; }
  virtual void sum_up(const Particles& /*particles*/, Totals& /*totals*/,
                      const Progress& /*progress*/) const {}
};

/// The families that a force brings to a config with none, and the defaults that suit them.
struct DefaultFamilies {
  std::vector<Family> families;
  SimulationSettings simulation;
  bool fit = false;
};

/// The families that a force moves. Unset means all of them.
using FamilyNames = std::optional<std::vector<std::string>>;

void describe_families(auto& table, FamilyNames& families) {
  table.key("families", families, name_of(Refers::family), "whom it moves; all, if unset");
}

/// For each of the world's families, whether it is named.
[[nodiscard]] std::vector<bool> family_mask(const FamilyNames& names, const World& world);

/// Where neighbours are looked for: on a torus, if the edges wrap.
[[nodiscard]] GridSpace neighbour_space(const World& world);

/// How large a canvas is against A4's, for sizing default families.
[[nodiscard]] double size_against_a4(const Canvas& canvas);

/// Calls `work(i)` on threads for each living particle of the families in `mask`.
void each_moved(const StepState& now, const std::vector<bool>& mask, std::size_t grain,
                const auto& work) {
  const Particles& particles = *now.particles;
  each_in_parallel(now.among.size(), grain, *now.progress, [&](std::size_t place) {
    const std::size_t i = now.among.begin + place;
    if (particles.alive(i) && mask[particles.family[i]]) work(i);
  });
}

}  // namespace inkfield
