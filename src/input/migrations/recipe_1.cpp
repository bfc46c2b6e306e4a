#include "migrations/recipe_1.h"

#include <algorithm>
#include <array>
#include <utility>

#include "document/rewrite.h"
#include "document/toml.h"

namespace inkfield {
namespace {

bool is_version_1(const Value& version) { return !version.is_set() || version.number() == 1; }

void spell_out_defaults(Value& scene) {
  if (scene["paths"]["spacing"].is_set() && !scene["paths"]["close_rings"].is_set())
    scene.member("paths").member("close_rings") = {false};
  if (!scene["image"].is<Value::Table>()) return;
  Value& image = scene.member("image");
  const auto spell_out = [&](const char* key, Value value) {
    if (!std::as_const(image)[key].is_set()) image.member(key) = std::move(value);
  };
  spell_out("levels", {std::string("none")});
  spell_out("blank_hidden", {false});
  if (const bool* const tone = image["tone"].as<bool>(); tone != nullptr && !*tone) return;
  spell_out("outlines", {0.0});
  if (!image["choose_pens"].is_set()) spell_out("near_inks", {false});
  if (const auto* const style = image["style"].as<std::string>();
      style == nullptr || *style == "trails")
    spell_out("close_flecks", {false});
}

/// Version 1 wrote all of these into every recipe, whatever the user had said.
constexpr std::string_view stock_machine = R"(
[plotter]
model = "a4"
lift = "standard"
rotate = true
speed = 25
travel_speed = 75
acceleration = 75
travel_acceleration = 75
cornering = 0.0508
height = 30
up_height = 60
raise_speed = 75
lower_speed = 50
raise_delay = 0
lower_delay = 0
external_pause = false
check_supply = true
[gcode]
pen_up = "G0 Z5"
pen_down = "G1 Z0 F1000"
feed = 3000
[hpgl]
model = "generic"
[pdf]
paper = false
)";

/// The file in which inkfield spelled a machine out; null if there is none. It gives most of the
/// keys of [plotter], as no person does, and the model of [hpgl] or a lift. A config's version does
/// not tell, since its owner may have changed that, or may extend such a file.
std::shared_ptr<const std::string> spelled_out_in(const Value& document) {
  constexpr std::ptrdiff_t most_keys = 12;
  const bool lacks_hpgl = !document["hpgl"]["model"].is_set() && is_version_1(document["version"]);
  const Position& mark =
      (lacks_hpgl ? document["gcode"]["pen_up"] : document["hpgl"]["model"]).position;
  if (mark.is_stored && !is_version_1(document["version"])) return nullptr;
  const auto* const plotter = document["plotter"].as<Value::Table>();
  const auto is_beside_mark = [&](const Value::Member& member) {
    return member.value.position.source == mark.source;
  };
  return plotter != nullptr && mark.line > 0 &&
                 std::ranges::count_if(plotter->members, is_beside_mark) >= most_keys
             ? mark.source
             : nullptr;
}

/// Left in, the stock lifts and feed would now be obeyed on an iDraw, whose Z runs the other way.
void drop_spelled_out_machine(Value& document) {
  const std::shared_ptr<const std::string> file = spelled_out_in(document);
  if (!file) return;
  const Value stock = parse_toml(stock_machine, "");
  for (const Value::Member& table : std::get<Value::Table>(stock.data).members) {
    if (!document[table.key].is<Value::Table>()) continue;
    std::erase_if(std::get<Value::Table>(document.member(table.key).data).members,
                  [&](const Value::Member& member) {
                    return member.value.position.source == file &&
                           says_the_same(member.value, table.value[member.key]);
                  });
  }
}

}  // namespace

Value migrated(Value document) {
  const Value version = document["version"];
  if (auto* const scenes =
          document["scene"].is_set() ? document.member("scene").as<Value::List>() : nullptr) {
    for (Value& scene : *scenes) {
      const bool has_own = scene["version"].is_set() && !scene["version"].position.source;
      if (is_version_1(has_own ? scene["version"] : version)) spell_out_defaults(scene);
      if (has_own) scene.erase("version");
    }
  }
  drop_spelled_out_machine(document);
  if (!is_version_1(version)) return document;
  for (std::size_t i = 0; document["shape"][i].is<Value::Table>(); ++i) {
    Value& shape = std::get<Value::List>(document.member("shape").data)[i];
    if ((shape["id"].is_set() || shape["layer"].is_set()) && !shape["register"].is_set())
      shape.member("register") = {false};
  }
  spell_out_defaults(document);
  document.member("version") = {std::int64_t{newest_recipe_version}, version.position};
  return document;
}

}  // namespace inkfield
