#include "sim/forces/curve_force.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "core/error.h"
#include "core/text.h"
#include "random/sampler.h"
#include "sim/forces/curve_kernel.h"

namespace inkfield {
namespace {

class CurvePull final : public Force {
 public:
  CurvePull(const CurveForce& settings, const World& world)
      : strength_(settings.strength),
        names_(world.families),
        space_(neighbour_space(world)),
        grids_(world.families.size()),
        reach_(world.families.size()) {
    const auto moves = family_mask(settings.families, world);
    for (const Rule& rule : settings.rules) {
      const Pair pair{
          index_of(rule.on, world.families), index_of(rule.from, world.families),
          PullCurve(fixed(rule.min_distance.value_or(0.0)), fixed(rule.max_distance.value_or(0.0)),
                    curve_of(rule),
                    rule.interpolation.value_or(settings.interpolation) == Interpolation::smooth)};
      if (!moves[pair.on]) continue;
      for (const std::size_t family : {pair.on, pair.from}) {
        reach_[family] = std::max(reach_[family], pair.curve.max_distance);
      }
      pairs_.push_back(pair);
    }
  }

  void add(const StepState& now, Rates& rates) override {
    const Particles& particles = *now.particles;
    const std::size_t families_for_a_thread = particles.count() < 400 ? grids_.size() : 1;
    each_in_parallel(grids_.size(), families_for_a_thread, [&](std::size_t family) {
      if (reach_[family] == 0) return;
      grids_[family].build(now.position, particles.living(particles.families[family]),
                           reach_[family], space_);
    });
    each_in_parallel(grids_.size(), families_for_a_thread, [&](std::size_t family) {
      for (const Pair& pair : pairs_) {
        if (pair.on == family) pull(pair, rates, *now.progress);
      }
    });
  }

  [[nodiscard]] std::vector<Graph> graphs() const override {
    std::vector<Graph> all;
    all.reserve(pairs_.size());
    for (const Pair& pair : pairs_) {
      all.push_back(graph_of(fmt::format("pull on {} from {}", names_[pair.on], names_[pair.from]),
                             {pair.curve.min_distance, pair.curve.max_distance},
                             [&](double d) { return strength_ * pull_at(pair.curve, d); }));
    }
    return all;
  }

 private:
  struct Pair {
    std::size_t on;
    std::size_t from;
    PullCurve curve;
  };

  void pull(const Pair& pair, Rates& rates, const Progress& progress) const {
    each_encounter(grids_[pair.on], grids_[pair.from], pair.curve.max_distance, space_, progress,
                   [&](const Encounter& encounter) {
                     encounter.prefetch(rates.acceleration.data());
                     const LanePoints pulls = sum_pulls(pair.curve, encounter);
                     for (std::size_t lane = 0; lane < encounter.block.size(); ++lane)
                       rates.acceleration[encounter.id(lane)] += pulls[lane] * strength_;
                   });
  }

  double strength_;
  std::vector<std::string> names_;
  GridSpace space_;
  std::vector<Pair> pairs_;
  std::vector<NeighbourGrid> grids_;  // one for each family
  std::vector<double> reach_;         // of the longest rule that a family is in
};

void check_range(const Distribution& min_distance, const Distribution& max_distance,
                 const std::string& key) {
  if (formula_of(min_distance) != nullptr || formula_of(max_distance) != nullptr) return;
  const Interval near = support(min_distance);
  const Interval far = support(max_distance);
  // Two ranges may overlap, but a typed number must stay the end that it was given as.
  const bool one_is_typed = near.low == near.high || far.low == far.high;
  if (far.high <= near.low || (one_is_typed && far.low < near.high)) {
    throw KeyError(
        key,
        fmt::format("must be above min_distance, but can be {} where that can be {}; give both",
                    far.low, near.high));
  }
}

/// `rule` with its gaps filled from the table and its numbers drawn.
Rule pinned(Rule rule, const CurveForce& force, const Stream& stream) {
  const double first =
      draw(rule.min_distance.value_or(force.min_distance), stream / "min_distance");
  const double second =
      draw(rule.max_distance.value_or(force.max_distance), stream / "max_distance");
  // Ranges that overlap can draw the two ends in the wrong order.
  rule.min_distance = std::min(first, second);
  rule.max_distance = std::max(first, second);

  if (!rule.curve) {
    rule.curve.emplace();
    for (int key = 0; key < force.keys; ++key) {
      rule.curve->push_back({key / (force.keys - 1.0), Uniform{-1, 1}});
    }
  }
  for (std::size_t key = 0; key < rule.curve->size(); ++key) {
    Distribution& value = (*rule.curve)[key].value;
    value = draw(value, stream / "curve", key);
  }
  return rule;
}

}  // namespace

void check(const Rule& rule) {
  if (!rule.curve) return;
  check_rising_in_unit(*rule.curve, "curve");
  if (rule.curve->size() > most_rule_keys) {
    throw KeyError("curve",
                   fmt::format("has {} keys; the most is {}", rule.curve->size(), most_rule_keys));
  }
}

void check(const CurveForce& force) {
  if (force.random) check_range(force.min_distance, force.max_distance, "max_distance");
  std::set<std::pair<std::string, std::string>> pairs;
  for (const Rule& rule : force.rules) {
    const std::string key = fmt::format("rule[{}]", pairs.size());
    check_range(rule.min_distance.value_or(force.min_distance),
                rule.max_distance.value_or(force.max_distance), key + ".max_distance");
    if (!pairs.emplace(rule.on, rule.from).second) {
      throw KeyError(key, fmt::format(R"(is a second rule on "{}" from "{}"; remove one)", rule.on,
                                      rule.from));
    }
  }
}

Curve curve_of(const Rule& rule) {
  Curve curve;
  if (!rule.curve) return curve;
  for (const auto& [at, value] : *rule.curve) curve.push_back({at, fixed(value)});
  return curve;
}

void pin(CurveForce& force, const World& world) {
  const auto moves = family_mask(force.families, world);
  std::vector<Rule> rules;
  for (const std::string& on : world.families) {
    for (const std::string& from : world.families) {
      const auto given = std::ranges::find_if(
          force.rules, [&](const Rule& rule) { return rule.on == on && rule.from == from; });
      const bool is_given = given != force.rules.end();
      const bool is_random =
          force.random && moves[index_of(on, world.families)] && (on != from || force.same_family);
      if (!is_given && !is_random) continue;
      Rule rule = pinned(is_given ? *given : Rule{on, from, {}, {}, {}, {}}, force,
                         world.random / "curve_force" / on / from);
      if (fixed(rule.min_distance.value_or(0.0)) < fixed(rule.max_distance.value_or(0.0))) {
        rules.push_back(std::move(rule));
      }
    }
  }
  force.rules = std::move(rules);
  force.random = false;
}

std::unique_ptr<Force> make_force(const CurveForce& force, const World& world) {
  return std::make_unique<CurvePull>(force, world);
}

DefaultFamilies default_families(const CurveForce& /*force*/, const Canvas& canvas) {
  // Wide discs that overlap, slow particles and a slight turn open like flowers; small discs and
  // fast particles tangle. The discs spread along the canvas's longer side.
  const bool wide = canvas.box.size().x >= canvas.box.size().y;
  const Uniform along{-42, 42};
  const Uniform across{-14, 14};
  Family family;
  family.count = static_cast<int>(std::ceil(180 * std::min(size_against_a4(canvas), 1.0)));
  family.spawn.shape = SpawnShape::disc;
  family.spawn.layout = Layout::even;
  family.spawn.radius = 56.0;
  family.spawn.center = {wide ? along : across, wide ? across : along};
  family.speed = Uniform{0, 0.03};
  family.turn = Choice{{-0.6, 0.6}, {}};
  family.turn.hold = 1;
  family.damping = 0.016;
  family.max_speed = 0.3;

  DefaultFamilies defaults;
  for (const char* const name : {"a", "b", "c", "d"}) {
    family.name = name;
    defaults.families.push_back(family);
  }
  defaults.simulation.steps = 260;
  defaults.fit = true;
  return defaults;
}

}  // namespace inkfield
