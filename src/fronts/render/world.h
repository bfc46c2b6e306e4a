// A scene as a simulation sees it.

#pragma once

#include "recipe/scenes.h"
#include "sim/simulation.h"

namespace inkfield {

[[nodiscard]] World world_of(const Scene& scene, const SceneContext& context,
                             const Progress& progress = no_progress);

/// That of a recipe's back scene.
[[nodiscard]] World world_of(const Recipe& recipe);

/// The recipe with the shapes, magnets and rules that its seed chose written in. It draws the same
/// picture.
[[nodiscard]] Recipe pinned(Recipe recipe);

/// Of particles that were lost on the way.
[[nodiscard]] std::vector<std::string> warnings_about(const Particles& particles,
                                                      const Scene& scene);

struct FinalState {
  Particles particles;
  int steps = 0;
  Totals totals;
  std::vector<std::string> warnings;
  std::string name{};                // of a [[scene]]
  std::vector<FinalState> scenes{};  // those in front of the top-level one
};

/// Runs the simulations and draws nothing.
[[nodiscard]] FinalState simulate(const Recipe& recipe, const Progress& progress = no_progress);

}  // namespace inkfield
