#include "recipe/workshop_keys.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"
#include "document/value_of.h"

namespace inkfield {
namespace {

std::string text_at(const Value& table, std::string_view key) {
  const auto* const text = table[key].as<std::string>();
  return text != nullptr ? *text : "";
}

std::optional<Color> color_given_to(const Value& pen) {
  return parse_color(text_at(pen, pen["color"].is_set() ? "color" : "name"));
}

const Value* workshop_pen_for(const Pen& pen, const Value::List& pens) {
  auto found = std::ranges::find(pens, lower_case(pen.name),
                                 [](const Value& own) { return lower_case(text_at(own, "name")); });
  if (found == pens.end())
    found = std::ranges::find(pens, std::optional(pen.color), color_given_to);
  return found == pens.end() ? nullptr : &*found;
}

}  // namespace

WorkshopKeys workshop_keys_in(const Value& document, const Value& version) {
  WorkshopKeys workshop{.version = version};
  for (const char* const key : {"page", "pen", "svg", "paths", "plotter", "gcode", "hpgl", "pdf"}) {
    if (document[key].is_set()) workshop.tables.push_back({key, document[key]});
  }
  if (const auto* const pens = document["pen"].as<Value::List>()) workshop.pens = *pens;
  return workshop;
}

std::set<std::string> machine_keys_in(const Value& document) {
  std::set<std::string> keys;
  for (const std::string name : {"plotter", "gcode", "hpgl", "pdf"}) {
    const auto* const table = document[name].as<Value::Table>();
    if (table == nullptr) continue;
    for (const Value::Member& member : table->members) keys.insert(name + "." + member.key);
  }
  return keys;
}

std::vector<Pen> pens_to_store(std::vector<Pen> pens) {
  std::erase_if(pens, [](const Pen& pen) {
    return pen.coat_width() < pen.width && pen.offset == Point{} && !pen.refill;
  });
  return pens;
}

Value::List with_workshop_pens(const std::vector<Pen>& pens, const std::vector<std::size_t>& turns,
                               const WorkshopKeys& workshop, std::vector<std::string>& warnings) {
  const bool goes_in_order = std::ranges::none_of(
      pens, [&](const Pen& pen) { return workshop_pen_for(pen, workshop.pens) != nullptr; });
  Value::List entries;
  std::vector<std::string> strangers;
  for (Pen pen : pens) {
    const auto turn =
        static_cast<std::size_t>(std::ranges::find(turns, entries.size()) - turns.begin());
    const Value* const own = goes_in_order && turn < std::min(turns.size(), workshop.pens.size())
                                 ? &workshop.pens[turn]
                                 : workshop_pen_for(pen, workshop.pens);
    if (own != nullptr && goes_in_order) pen.color = color_given_to(*own).value_or(pen.color);
    Value& entry = entries.emplace_back(value_of(pen));
    if (pen.is_width_a_guess) entry.erase("width");
    if (own == nullptr) {
      strangers.push_back(fmt::format("\"{}\"", pen.name));
      continue;
    }
    for (const Value::Member& member : own->as<Value::Table>()->members) {
      if (member.key != "name" || goes_in_order) entry.member(member.key) = member.value;
    }
  }
  if (!strangers.empty() && !workshop.pens.empty()) {
    warnings.push_back(fmt::format(
        "the config has no pen of the name or the colour of {}, so the SVG's own is kept",
        joined(strangers, ", ")));
  }
  return entries;
}

}  // namespace inkfield
