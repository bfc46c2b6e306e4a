#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sim/forces/force.h"

namespace inkfield {

struct Flock {
  FamilyNames families;
  double range = 20;
  double separation_range = 5;
  double max_force = 0.01;
  double separation = 1.5;
  double alignment = 1;
  double cohesion = 1;
  std::vector<std::string> predators;
  double fear_range = 30;
  double chase = 1;
  double flee = 3;
  std::vector<std::string> leaders;
  double follow = 0.5;
};

void describe(auto& table, Flock& f) {
  describe_families(table, f.families);
  table.key("range", f.range, above(0).useful(2, 80).prominent(),
            "how far a boid sees its own family");
  table.key("separation_range", f.separation_range, at_least(0).useful(0, 30),
            "how close is too close, among those within range");
  table.key("max_force", f.max_force, at_least(0).useful(0, 0.1),
            "the hardest that any one urge can steer");
  table.key("separation", f.separation, anything.useful(0, 5).prominent(),
            "the urge to keep apart");
  table.key("alignment", f.alignment, anything.useful(0, 5).prominent(),
            "the urge to fly as the neighbours do");
  table.key("cohesion", f.cohesion, anything.useful(0, 5).prominent(), "the urge to join them");
  table.key("predators", f.predators, name_of(Refers::family),
            "families that hunt and do not flock");
  table.key("fear_range", f.fear_range, above(0).useful(2, 120),
            "how far predators and prey see each other");
  table.key("chase", f.chase, anything.useful(0, 5), "a predator's urge toward the nearest prey");
  table.key("flee", f.flee, anything.useful(0, 10), "the prey's urge to get away");
  table.key("leaders", f.leaders, name_of(Refers::family),
            "families that are followed and do not flock");
  table.key("follow", f.follow, anything.useful(0, 3), "the urge toward the nearest leader");
}
void check(const Flock& flock);
void check_against(const Flock& flock, std::span<const Family> families,
                   const SimulationSettings& simulation);

[[nodiscard]] std::unique_ptr<Force> make_force(const Flock& flock, const World& world);
[[nodiscard]] DefaultFamilies default_families(const Flock& flock, const Canvas& canvas);

}  // namespace inkfield
