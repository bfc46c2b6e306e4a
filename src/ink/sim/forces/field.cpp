#include "sim/forces/field.h"

#include <cmath>

#include "random/sampler.h"
#include "sim/formula_input.h"

namespace inkfield {
namespace {

/// A function of a formula's result.
Formula wrapped_in(Operation operation, const Formula& inner) {
  std::vector<FormulaNode> nodes = *inner.nodes;
  nodes.push_back({operation, {nodes.size() - 1}});
  return {inner.text, std::make_shared<const std::vector<FormulaNode>>(std::move(nodes))};
}

/// The formula as it is a step away along x or y.
Formula shifted(const Formula& formula, Operation axis, double step) {
  std::vector<FormulaNode> nodes{
      {}, {axis}, {Operation::number, {}, step}, {Operation::add, {1, 2}}};
  std::vector<std::size_t> places{0};
  for (FormulaNode node : std::span(*formula.nodes).subspan(1)) {
    for (std::size_t& operand : node.operands) operand = places[operand];
    // The sum with 0 keeps a result that is the axis itself at the end.
    nodes.push_back(node.operation == axis ? FormulaNode{Operation::add, {3, 0}} : node);
    places.push_back(nodes.size() - 1);
  }
  return {formula.text, std::make_shared<const std::vector<FormulaNode>>(std::move(nodes))};
}

/// Formulas of one text share their random numbers, which those of two keys must not.
Formula under(const char* key, Formula formula) {
  formula.text = key;
  return formula;
}

/// In the order in which `FieldForce` takes their results.
std::vector<Formula> formulas_of(const FormulaField& field, const World& world) {
  std::vector<Formula> all{under("speed", field.speed)};
  if (field.direction) {
    const Formula angle = under("direction", *field.direction);
    all.insert(all.end(), {wrapped_in(Operation::cos, angle), wrapped_in(Operation::sin, angle)});
  }
  if (field.level) {
    const double step = 1e-3 / world.settings.scale;
    for (const Operation axis : {Operation::x, Operation::y})
      all.insert(all.end(),
                 {shifted(*field.level, axis, step), shifted(*field.level, axis, -step)});
  }
  if (const FormulaPair* const pair = field.flat_drift())
    all.insert(all.end(), {under("drift x", pair->x), under("drift y", pair->y)});
  if (const auto& pair = field.acceleration)
    all.insert(all.end(), {under("acceleration x", pair->x), under("acceleration y", pair->y)});
  return all;
}

class FieldForce final : public Force {
 public:
  FieldForce(const FormulaField& field, const World& world)
      : field_(field),
        settings_(world.settings),
        program_(formulas_of(field, world), world.random.scope(),
                 random_from(world.random / "field")) {
    for (const bool is_moved : family_mask(field.families, world))
      moves_.push_back(is_moved ? 1 : 0);
  }

  [[nodiscard]] Influence influence() const override {
    return field_.acceleration ? Influence::acceleration : Influence::drift;
  }

  void add(const StepState& now, Rates& rates) override {
    const Particles& particles = *now.particles;
    const ParticlesAt state{&particles, now.position, now.velocity, now.time / settings_.dt,
                            &settings_};
    const auto is_moved = [&](std::size_t i) {
      return particles.alive(i) && moves_[particles.family[i]] != 0;
    };
    in_parallel(now.among, 1024, *now.progress, [&](Range piece) {
      each_in_lanes(program_, state, piece, is_moved,
                    [&](auto ids, const FormulaInput& input) { add_lanes(ids, input, rates); });
    });
  }

  [[nodiscard]] std::optional<Point> arrow_at(Point place) const override {
    FormulaInput input{.count = 1};
    input[Operation::x][0] = place.x;
    input[Operation::y][0] = place.y;
    Rates rates(1);
    add_lanes(std::array<std::size_t, 1>{}, input, rates);
    return rates.drift[0] == Point{} ? rates.acceleration[0] : rates.drift[0];
  }

 private:
  void add_lanes(std::span<const std::size_t> ids, const FormulaInput& input, Rates& rates) const {
    thread_local std::array<FormulaLanes, 11> results;
    program_.run(input, results);
    const FormulaLanes& speed = results[0];
    std::span<const FormulaLanes> next = std::span(results).subspan(1);
    const auto add_to = [&](std::vector<Point>& sums, std::size_t used, const auto& motion_in) {
      for (std::size_t lane = 0; lane < ids.size(); ++lane) sums[ids[lane]] += motion_in(lane);
      next = next.subspan(used);
    };
    const auto pair_in = [&](std::size_t lane) { return Point{next[0][lane], next[1][lane]}; };
    if (field_.direction)
      add_to(rates.drift, 2, [&](std::size_t lane) { return pair_in(lane) * speed[lane]; });
    if (field_.level) {
      add_to(rates.drift, 4, [&](std::size_t lane) {
        const Point slope{next[0][lane] - next[1][lane], next[2][lane] - next[3][lane]};
        const double steepness = length(slope);
        // On a plateau, what rounding leaves of a slope would lead anywhere.
        if (steepness <= 1e-12 * std::abs(next[0][lane])) return Point{};
        return quarter_turn(slope) * (speed[lane] / steepness);
      });
    }
    if (field_.flat_drift() != nullptr) add_to(rates.drift, 2, pair_in);
    if (field_.acceleration) add_to(rates.acceleration, 2, pair_in);
  }

  FormulaField field_;
  SimulationSettings settings_;
  FormulaProgram program_;
  std::vector<std::uint8_t> moves_;  // for each family
};

/// A few long orbits that start near the origin, and have settled before they draw.
DefaultFamilies attractor_families() {
  Family orbits;
  orbits.name = "orbits";
  orbits.count = 6;
  orbits.spawn.shape = SpawnShape::disc;
  orbits.spawn.radius = 0.5;
  orbits.z = Uniform{-0.5, 0.5};
  return {{orbits}, {.steps = 5000, .warmup = 3000, .dt = 0.005}, true};
}

}  // namespace

std::unique_ptr<Force> make_force(const FormulaField& field, const World& world) {
  return std::make_unique<FieldForce>(field, world);
}

DefaultFamilies default_families(const FormulaField& field, const Canvas& canvas) {
  if (field.space_drift() != nullptr) return attractor_families();
  const double size = size_against_a4(canvas);
  const Point room = canvas.box.size() + Point{80, 80};
  Family lines;
  lines.name = "lines";
  lines.count = static_cast<int>(std::ceil(900 * size * size) + std::ceil(700 * size));
  lines.spawn.shape = SpawnShape::rect;
  lines.spawn.layout = Layout::even;
  lines.spawn.size = {std::round(room.x), std::round(room.y)};
  DefaultFamilies defaults{{lines}, {}, false};
  defaults.simulation.steps = 140;
  return defaults;
}

}  // namespace inkfield
