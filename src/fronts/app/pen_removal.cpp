#include "app/pen_removal.h"

#include <algorithm>
#include <span>

#include "core/text.h"
#include "document/rewrite.h"
#include "document/value_of.h"
#include "recipe/schema.h"
#include "recipe/texts.h"

namespace inkfield {
namespace {

struct Handover {
  Value from;
  Value to;
};

/// `value` is a pen's name, or a choice among pens.
void rename_pen_in(Value& value, const Handover& pens) {
  if (says_the_same(value, pens.from)) value = pens.to;
  if (auto* const list = value.as<Value::List>()) {
    for (Value& entry : *list) rename_pen_in(entry, pens);
  } else if (auto* const table = value.as<Value::Table>()) {
    for (Value::Member& member : table->members) {
      if (member.key != "by") rename_pen_in(member.value, pens);
    }
  }
}

/// Follows `keys` down from `value`, through every entry of any list on the way.
void hand_over_at(Value& value, std::span<const std::string_view> keys, const Handover& pens) {
  auto* const list = value.as<Value::List>();
  if (keys.empty()) {
    // A list of pens needs no stand-in while it has another.
    if (list != nullptr && list->size() > 1)
      std::erase_if(*list, [&](const Value& pen) { return says_the_same(pen, pens.from); });
    rename_pen_in(value, pens);
  } else if (list != nullptr) {
    for (Value& entry : *list) hand_over_at(entry, keys, pens);
  } else if (value[keys[0]].is_set()) {
    hand_over_at(value.member(keys[0]), keys.subspan(1), pens);
  }
}

/// A family goes by its name, and a solid by all but its pen.
bool is_same_entry(Value a, Value b) {
  if (a["name"].is_set()) return says_the_same(a["name"], b["name"]);
  a.erase("pen");
  b.erase("pen");
  return says_the_same(a, b);
}

bool has_halos(const Value& magnets) {
  const auto has_one = [](const Value& own) {
    return own["halo"].is_set() && own["halo"].number() != 0;
  };
  const auto* const placed = magnets["place"].as<Value::List>();
  return has_one(magnets) || (placed != nullptr && std::ranges::any_of(*placed, has_one));
}

/// `before` and `after` are one scene's keys. Halos took the `last_pen` that there was.
void add_shifted_pens(const Value& before, const Value& after, const KeyPath& scene,
                      const std::vector<std::string>& pens, const std::string& last_pen,
                      std::vector<Change>& changes) {
  const auto keep = [&](const Value& had, const Value& has, const KeyPath& table) {
    const auto* const pen = had["pen"].as<std::string>();
    if (pen == nullptr || !is_among(*pen, pens) || !has["pen"].is_set() ||
        says_the_same(had["pen"], has["pen"]))
      return;
    KeyPath path = scene;
    path.insert(path.end(), table.begin(), table.end());
    path.emplace_back("pen");
    changes.push_back({Change::Kind::set, path, had["pen"]});
  };
  keep(before["terrain"], after["terrain"], {"terrain"});
  if (has_halos(after["magnets"]) && !after["magnets"]["halo_pen"].is_set() &&
      last_pen != pens.back() && is_among(last_pen, pens)) {
    KeyPath path = scene;
    path.insert(path.end(), {"magnets", "halo_pen"});
    changes.push_back({Change::Kind::set, path, {last_pen}});
  }
  for (const char* const list : {"family", "solid"}) {
    for (std::size_t i = 0; after[list][i].is_set(); ++i) {
      std::size_t old =
          before[list][i].is_set() && is_same_entry(before[list][i], after[list][i]) ? i : 0;
      while (before[list][old].is_set() && !is_same_entry(before[list][old], after[list][i])) ++old;
      keep(before[list][old], after[list][i], {list, i});
    }
  }
}

}  // namespace

void hand_over_pen(Value& document, std::size_t index) {
  const Value& all = document["pen"];
  const Handover pens{all[index]["name"], all[std::size_t{index == 0 ? 1U : 0U}]["name"]};
  if (!pens.from.is_set() || !pens.to.is_set()) return;
  for (const TableSchema& table : config_schema()) {
    for (const KeySchema& key : table.keys) {
      if (key.allowed.refers != Refers::pen) continue;
      std::vector<std::string_view> keys = split(table.path, ".");
      keys.emplace_back(key.name);
      hand_over_at(document, keys, pens);
    }
  }
}

std::vector<Change> shifted_defaults(const Recipe& before, const Recipe& after) {
  std::vector<Change> changes;
  for (std::size_t i = 0; i < after.pens.size(); ++i) {
    const auto old = std::ranges::find(before.pens, after.pens[i].name, &Pen::name);
    if (old == before.pens.end() || old->color == after.pens[i].color) continue;
    const KeyPath path{"pen", i, "color"};
    changes.push_back({Change::Kind::set, path, value_of(old->color)});
  }
  if (before.pens.empty() || after.pens.empty()) return changes;
  const Value had = keys_of(before);
  const Value has = keys_of(after);
  const std::vector<std::string> pens = names_in(after.pens);
  // A photo takes all the pens unless it lists its own.
  const std::optional<ImageSettings>& photo = after.scenes[0].image;
  if (is_toned(before.scenes[0]) && photo && !photo->pens && !photo->choose_pens &&
      pens.size() > before.pens.size())
    changes.push_back({Change::Kind::set, {"image", "pens"}, value_of(names_in(before.pens))});
  else
    add_shifted_pens(had, has, {}, pens, before.pens.back().name, changes);
  for (std::size_t i = 1; i < after.scenes.size(); ++i) {
    const std::size_t old = index_of(after.scenes[i].name, names_in(before.scenes));
    add_shifted_pens(had["scene"][old - 1], has["scene"][i - 1], {"scene", i - 1}, pens,
                     before.pens.back().name, changes);
  }
  return changes;
}

}  // namespace inkfield
