// The defaults that depend on other keys.

#include <algorithm>
#include <array>

#include "compose/near_colors.h"
#include "compose/shape_ink.h"
#include "core/text.h"
#include "recipe/loading.h"
#include "recipe/mentions.h"
#include "recipe/photo_defaults.h"
#include "recipe/photo_pens.h"
#include "recipe/scenes.h"
#include "sim/forces/keys.h"

namespace inkfield {
namespace {

/// Inks that sit well together, for pens that name no colour.
constexpr auto pen_colors = std::to_array<Color>({{0x1b2a49},
                                                  {0xd6402f},
                                                  {0xe8a020},
                                                  {0x12868c},
                                                  {0x7b3f8c},
                                                  {0x5b8c3a},
                                                  {0x3f7cc4},
                                                  {0x8a5a33}});

Color color_for(const std::string& pen, std::size_t place) {
  return parse_color(pen).value_or(pen_colors[place % pen_colors.size()]);
}

/// The pen that a family is named for. A scene's only family goes by the scene's name.
std::string own_pen_name(const Recipe& recipe, std::size_t scene, const Family& family) {
  return scene > 0 && recipe.scenes[scene].families.size() == 1 ? recipe.scenes[scene].name
                                                                : family.name;
}

/// The pens that families take in turn: those that no shape draws with, if there are any.
std::vector<std::string> spare_pens(const Recipe& recipe) {
  std::vector<std::string> spare = names_in(recipe.pens);
  std::erase_if(spare, [&](const std::string& pen) {
    return std::ranges::any_of(recipe.shapes, [&](const Shape& s) { return draws_with(s, pen); });
  });
  return spare.empty() ? names_in(recipe.pens) : spare;
}

void fill_family_gaps(Recipe& recipe, std::size_t index, const Value& given) {
  Scene& scene = recipe.scenes[index];
  std::vector<std::string> pens = names_in(recipe.pens);
  std::vector<std::string> in_turn = spare_pens(recipe);
  std::size_t turn = index > 0 && recipe.scenes[0].families.empty() ? index - 1 : index;
  if (scene.image && scene.image->pens) pens = in_turn = *scene.image->pens;
  if (const std::string ink = photo_pen({}).name;
      is_toned(scene) && recipe.scenes.size() > 1 && is_among(ink, in_turn))
    turn = index_of(ink, in_turn);
  for (std::size_t i = 0; i < scene.families.size(); ++i) {
    Family& family = scene.families[i];
    if (!given[i]["heading"].is_set() && family.heading_from == HeadingFrom::radius)
      family.heading = 0.0;
    if (given[i]["pen"].is_set()) continue;
    std::string pen = in_turn[(turn + i) % in_turn.size()];
    for (const std::string& name :
         {recipe.scenes[index].name, family.name, own_pen_name(recipe, index, family)}) {
      if (is_among(name, pens)) pen = name;
    }
    family.pen = always(pen);
  }
}

/// One for each colour of the logos that are drawn, up to a set that people own.
void add_logo_pens(const Recipe& recipe, std::vector<Pen>& pens) {
  constexpr std::size_t a_set = 6;
  std::map<std::uint32_t, double> weights;
  for (const Shape& shape : recipe.shapes) {
    if (!shape.draw) continue;
    for (const auto& [color, area, lines] :
         parse_traced(shape.traced.value_or("")).value_or(TracedForm{}).colors) {
      if (!stands_for_paper(color, recipe.page.color))
        weights[color.rgb] += length(area) + length(lines);
    }
  }
  const auto merged =
      weights.size() > a_set ? nearest_of_few(weights, a_set) : std::map<std::uint32_t, Color>{};
  for (const auto& [rgb, weight] : weights) {
    const Pen pen{name_of_color({rgb}), {rgb}, Pen{}.width, 1, {}};
    if ((merged.empty() || merged.at(rgb).rgb == rgb) && !is_among(pen.name, names_in(pens)))
      pens.push_back(pen);
  }
}

bool needs_route_pen(const Scene& scene) {
  const std::optional<Terrain>& terrain = scene.depth.terrain;
  return terrain && terrain->has_route() && !terrain->route_pen;
}

/// Whether a scene's families draw with the one pen of a photo or a terrain.
bool shares_one_pen(const Scene& scene) {
  return is_toned(scene) ||
         (scene.families.size() == 1 && scene.depth.terrain && wants_trails(scene));
}

void fill_force_gaps(Scene& scene, const Value& given) {
  Forces& forces = scene.forces;
  if (forces.gravity) {
    if (!given["simulation"]["integrator"].is_set())
      scene.simulation.integrator = Integrator::leapfrog;
    forces.gravity->preset.reset();  // the recipe already lists the preset's families
    forces.gravity->count.reset();
  }
  if (forces.field) {
    if (!forces.field->has_formula()) forces.field->direction = parse_formula(default_direction);
    if (!given["simulation"]["integrator"].is_set() && !acts_on_itself(forces))
      scene.simulation.integrator = Integrator::rk4;
  }
  if (forces.wind && !given["wind"]["acceleration"].is_set() &&
      !given["wind"]["turbulence"].is_set())
    forces.wind->turbulence = default_turbulence;
  if (forces.contours && !given["contours"]["speed"].is_set() && !has_own_motion(forces))
    forces.contours->speed = lone_contour_speed;
}

/// Among scenes, a photo keeps to its families' pens, so that no other scene can change it.
void name_photo_pens(Scene& scene, const std::vector<Pen>& pens) {
  if (!scene.image || !scene.image->tone || scene.image->pens || scene.image->choose_pens) return;
  std::vector<std::string> own;
  for (const Pen& pen : pens) {
    if (std::ranges::any_of(scene.families,
                            [&](const Family& f) { return draws_with(f, pen.name); }))
      own.push_back(pen.name);
  }
  if (!own.empty()) scene.image->pens = own;
}

}  // namespace

std::vector<Pen> default_pens(const Loading& loading) {
  const Recipe& recipe = loading.recipe;
  const Value& document = loading.document;
  // Default families are read last, but the pens keep the order of the scenes.
  std::vector<ReadContext::Mention> mentions = loading.reading.mentions;
  std::ranges::stable_sort(mentions, {}, [&](const auto& own) { return scene_of(own, recipe); });
  std::vector<Pen> pens;
  const auto add = [&](const std::string& name) {
    if (pens.size() > limits::pens || is_among(name, names_in(pens))) return;
    Pen& pen = pens.emplace_back();
    pen.name = name;
    pen.color = color_for(name, pens.size() - 1);
  };
  for (std::size_t index = 0; index < recipe.scenes.size(); ++index) {
    const Scene& scene = recipe.scenes[index];
    if ((is_toned(scene) || lacks_pen(scene.depth)) && pens.empty())
      pens.push_back(photo_pen(recipe.page.color));
  }
  for (std::size_t index = 0; index < recipe.scenes.size(); ++index) {
    const Scene& scene = recipe.scenes[index];

    for (std::size_t i = 0; i < scene.families.size() && !shares_one_pen(scene); ++i) {
      if (index == 0 || !scene_in(document, index)["family"][i]["pen"].is_set())
        add(own_pen_name(recipe, index, scene.families[i]));
    }
  }
  for (const auto& mention : mentions) {
    if (mention.kind == Refers::pen &&
        (mention.where.key.starts_with("shape") || mention.where.key.starts_with("solid") ||
         mention.where.key.starts_with("terrain") || scene_of(mention, recipe) > 0))
      add(mention.name);
  }
  add_logo_pens(recipe, pens);
  if (pens.empty()) pens.push_back(photo_pen(recipe.page.color));
  if (std::ranges::any_of(recipe.scenes, needs_route_pen) &&
      !is_among(route_pen().name, names_in(pens)))
    pens.push_back(route_pen());
  return pens;
}

void color_pens(Recipe& recipe, const Value& document) {
  for (std::size_t i = 0; i < recipe.pens.size(); ++i) {
    if (document["pen"][i]["color"].is_set()) continue;
    const bool is_photos_one_pen =
        (is_toned(recipe.scenes[0]) || recipe.scenes[0].depth.has_surfaces()) &&
        recipe.pens.size() == 1 && !parse_color(recipe.pens[i].name);
    recipe.pens[i].color =
        is_photos_one_pen ? photo_pen(recipe.page.color).color : color_for(recipe.pens[i].name, i);
  }
}

void fill_gaps(Recipe& recipe, const Value& document) {
  if (std::holds_alternative<Paper>(recipe.page.size) && !recipe.page.orientation)
    recipe.page.orientation = Orientation::landscape;
  color_pens(recipe, document);
  for (std::size_t index = 0; index < recipe.scenes.size(); ++index) {
    const Value& given = scene_in(document, index);
    fill_force_gaps(recipe.scenes[index], given);
    fill_family_gaps(recipe, index, given["family"]);
    fill_depth_gaps(recipe, index, given, spare_pens(recipe));
    if (recipe.scenes.size() > 1) name_photo_pens(recipe.scenes[index], recipe.pens);
  }
}

}  // namespace inkfield
