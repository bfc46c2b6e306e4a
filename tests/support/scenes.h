#pragma once

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <string>
#include <vector>

#include "document/edit.h"
#include "render/render.h"
#include "render/world.h"

namespace inkfield {

using Sets = std::vector<std::string>;

/// As `--set` gives them.
[[nodiscard]] inline Edits edits_of(const Sets& sets) { return parse_edits(sets, "--set"); }

[[nodiscard]] Recipe recipe_of(const std::string& config, const Sets& sets = {});
/// Of all pens, in order.
[[nodiscard]] std::vector<Polyline> strokes_of(const std::string& config, const Sets& sets = {});
[[nodiscard]] Particles final_particles(const std::string& config, const Sets& sets = {});
/// As they are born.
[[nodiscard]] Particles first_particles(const std::string& config, const Sets& sets = {});
/// The message that a bad config earns, or "accepted".
[[nodiscard]] std::string refusal_of(const std::string& config, const Sets& sets = {});

/// What the forces say to the particles as they are born.
struct FirstRates {
  Particles particles;
  Rates rates;
};
[[nodiscard]] FirstRates first_rates(const Recipe& recipe);

/// Runs `check` with each instruction set that this machine has, forced in turn.
void on_every_target(const std::function<void()>& check);

[[nodiscard]] double total_length(const std::vector<Polyline>& strokes);
[[nodiscard]] double distance_to(Point p, Segment segment);
[[nodiscard]] double distance_to(Point p, const std::vector<Polyline>& strokes);

/// The offset's shortest image on A4's canvas as a torus.
[[nodiscard]] Point round_the_torus(Point offset);

std::ostream& operator<<(std::ostream& out, Point p);

/// A page of 100 by 100 mm with no margin, and one pen of 0.3 mm.
[[nodiscard]] Drawing drawing_with(std::vector<Polyline> strokes);

}  // namespace inkfield
