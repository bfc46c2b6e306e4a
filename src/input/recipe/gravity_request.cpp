#include "recipe/gravity_request.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "document/reader.h"
#include "recipe/check.h"
#include "sim/forces/gravity.h"

namespace inkfield {
namespace {

using Json = nlohmann::json;

struct RequestedBody {
  Point position;
  Point velocity;
  double mass = 0;
};

void describe(auto& table, RequestedBody& body) {
  table.key("x", body.position.x, anything.required(), "");
  table.key("y", body.position.y, anything.required(), "");
  table.key("vx", body.velocity.x, anything.required(), "");
  table.key("vy", body.velocity.y, anything.required(), "");
  table.key("mass", body.mass, at_least(0).required(), "");
}

struct Request {
  Gravity gravity;
  double dt = 0.01;
  std::int64_t seed = 1;
  int steps = 100;
  std::vector<RequestedBody> particles;
};

void describe(auto& table, Request& request) {
  describe_law(table, request.gravity);
  table.key("dt", request.dt, above(0), "");
  table.key("seed", request.seed, at_least(0), "");
  table.key("steps", request.steps, between(1, limits::steps), "");
  table.key("particles", request.particles, anything.in_line(), "");
}

Json parse_json(std::string_view text, const std::string& name) {
  const auto guard_depth = [&](int depth, Json::parse_event_t /*event*/, const Json& /*value*/) {
    if (depth > limits::key_depth)
      throw InputError({name}, fmt::format("it is nested more than {} deep", limits::key_depth));
    return false;  // keeps nothing
  };
  try {
    // Depth is checked in a separate pass, since with a callback, keeping a list takes time
    // quadratic in its length.
    (void)Json::parse(text, guard_depth).is_discarded();
    return Json::parse(text);
  } catch (const Json::exception& error) {
    const std::string_view what = error.what();  // starts with the library's error code
    throw InputError({name}, fmt::format("broken JSON: {}", what.substr(what.find(' ') + 1)));
  }
}

Value value_in(const Json& json) {
  if (json.is_object()) {
    Value::Table table;
    for (const auto& entry : json.items())
      table.members.push_back({entry.key(), value_in(entry.value())});
    return {std::move(table)};
  }
  if (json.is_array()) {
    Value::List list;
    for (const Json& entry : json) list.push_back(value_in(entry));
    return {std::move(list)};
  }
  if (json.is_string()) return {json.get<std::string>()};
  if (json.is_boolean()) return {json.get<bool>()};
  if (json.is_number_integer() && !(json.is_number_unsigned() && json.get<std::int64_t>() < 0))
    return {json.get<std::int64_t>()};
  if (json.is_number()) return {json.get<double>()};
  return {std::string("null")};  // no key accepts this; JavaScript writes NaN as null
}

Recipe recipe_for(const Request& request) {
  Recipe recipe;
  recipe.seed = request.seed;
  Scene& scene = recipe.scenes[0];
  scene.simulation.steps = request.steps;
  scene.simulation.dt = request.dt;
  scene.simulation.integrator = Integrator::leapfrog;
  scene.forces.gravity.put(request.gravity);
  if (request.particles.empty()) {
    scene.families = default_families(request.gravity, lay_out(recipe.page).canvas).families;
  } else {
    Family& family = scene.families.emplace_back();
    for (const auto& [position, velocity, mass] : request.particles) {
      family.particles.push_back({position.x, position.y, velocity.x, velocity.y, mass, {}});
    }
  }
  recipe.pens.emplace_back();
  for (Family& family : scene.families) family.pen = always("");
  return recipe;
}

}  // namespace

Recipe parse_request(std::string_view json, const std::string& name, const Edits& edits) {
  Json parsed = parse_json(json, name);
  if (!parsed.is_object())
    throw InputError({name}, R"(a request is a JSON object, such as {"preset": "solar"})");
  for (const char* const may_be_null : {"preset", "particles", "seed"}) {
    if (parsed[may_be_null].is_null()) parsed.erase(may_be_null);
  }
  Value document = value_in(parsed);
  for (const Edit& edit : edits) apply_edit(document, edit);
  if (document["preset"].is_set()) document.erase("particles");

  Request request;
  request.gravity.method = GravityMethod::grid;
  ReadContext reading{name};
  const Field top{&document, "", anything, &reading};
  TableReader(top).read_all(request);
  Recipe recipe = recipe_for(request);
  try {
    check_recipe(recipe);
  } catch (const KeyError& error) {
    top.fail(KeyError(error.key.substr(error.key.rfind('.') + 1), error.what()));
  }
  return recipe;
}

}  // namespace inkfield
