#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "random/sampler.h"
#include "sim/family.h"
#include "sim/particles.h"
#include "sim/world.h"

namespace inkfield {

/// An attribute of one family that is read again as its particles age or move.
struct ChangingAttribute {
  Range members;
  std::vector<double> Particles::* values;
  Sampler sampler;
  std::optional<Trait> by;  // unset for a formula
};

struct Population {
  Particles particles;
  std::vector<ChangingAttribute> changing;
};

/// The acceleration that each particle would feel where it stands.
using FirstPull = std::function<std::vector<Point>(const Particles&)>;

/// The source of all that is random about one family.
[[nodiscard]] Stream family_stream(const World& world, std::string_view name);

/// Creates every family's particles, all unborn, or lost if a formula gives them no number.
/// `first_pull` is called only if a speed counts from an orbit.
[[nodiscard]] Population populate(std::span<const Family> families, const World& world,
                                  const FirstPull& first_pull, const Progress& progress);

/// Brings the attributes that change in life up to date for the step about to run.
void update_attributes(Population& population, Range among, int steps_done, const World& world);

}  // namespace inkfield
