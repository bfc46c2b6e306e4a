#include "support/scenes.h"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <ostream>

#include "core/error.h"
#include "recipe/load.h"

namespace inkfield {

Recipe recipe_of(const std::string& config, const Sets& sets) {
  return parse_recipe(config, "test.toml", edits_of(sets)).recipe;
}

std::vector<Polyline> strokes_of(const std::string& config, const Sets& sets) {
  std::vector<Polyline> all;
  for (const Layer& layer : draw_picture(recipe_of(config, sets)).drawing.layers) {
    all.insert(all.end(), layer.strokes.begin(), layer.strokes.end());
  }
  return all;
}

Particles final_particles(const std::string& config, const Sets& sets) {
  return simulate(recipe_of(config, sets)).particles;
}

Particles first_particles(const std::string& config, const Sets& sets) {
  const Recipe recipe = recipe_of(config, sets);
  return Simulation(recipe.scenes[0].families, recipe.scenes[0].forces, world_of(recipe))
      .particles();
}

std::string refusal_of(const std::string& config, const Sets& sets) {
  try {
    (void)recipe_of(config, sets);
    return "accepted";
  } catch (const InputError& error) {
    return error.what();
  }
}

FirstRates first_rates(const Recipe& recipe) {
  const Simulation simulation(recipe.scenes[0].families, recipe.scenes[0].forces, world_of(recipe));
  FirstRates first{simulation.particles(), Rates(simulation.particles().count())};
  Particles& particles = first.particles;
  particles.life.assign(particles.count(), Life::alive);

  for (const auto& force : simulation.forces()) {
    force->add({&particles, particles.position, particles.velocity}, first.rates);
  }
  return first;
}

void on_every_target(const std::function<void()>& check) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}

double total_length(const std::vector<Polyline>& strokes) {
  double sum = 0;
  for (const Polyline& stroke : strokes) sum += length(stroke);
  return sum;
}

double distance_to(Point p, Segment segment) {
  const Point step = segment.to - segment.from;
  const double along = step == Point{} ? 0 : dot(p - segment.from, step) / dot(step, step);
  return distance(p, segment.from + step * std::clamp(along, 0.0, 1.0));
}

double distance_to(Point p, const std::vector<Polyline>& strokes) {
  double nearest = infinity;
  for (const Polyline& stroke : strokes) {
    for (std::size_t i = 1; i < stroke.size(); ++i) {
      nearest = std::min(nearest, distance_to(p, Segment{stroke[i - 1], stroke[i]}));
    }
  }
  return nearest;
}

Point round_the_torus(Point offset) {
  return {std::remainder(offset.x, 267), std::remainder(offset.y, 180)};
}

std::ostream& operator<<(std::ostream& out, Point p) {
  return out << "(" << p.x << ", " << p.y << ")";
}

Drawing drawing_with(std::vector<Polyline> strokes) {
  return {{{100, 100}, {{{}, {100, 100}}, false}, {0xffffff}},
          {{{"ink", {}, 0.3, 1, {}}, std::move(strokes)}}};
}

}  // namespace inkfield
