#include "app/pen_removal.h"

#include <algorithm>
#include <span>

#include "core/text.h"
#include "document/rewrite.h"
#include "document/value_of.h"
#include "recipe/schema.h"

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

void add_shifted_families(const Scene& before, const Scene& after, std::size_t scene,
                          const std::vector<std::string>& pens, std::vector<Change>& changes) {
  const std::vector<std::string> names = names_in(before.families);
  for (std::size_t i = 0; i < after.families.size(); ++i) {
    const std::size_t old = index_of(after.families[i].name, names);
    if (old == names.size()) continue;
    const Value had = value_of(before.families[old].pen);
    const auto* const pen = had.as<std::string>();
    if (pen == nullptr || !is_among(*pen, pens) ||
        says_the_same(had, value_of(after.families[i].pen)))
      continue;
    KeyPath path{"family", i, "pen"};
    if (scene > 0) path.insert(path.begin(), {"scene", scene - 1});
    changes.push_back({Change::Kind::set, path, had});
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
  for (std::size_t i = 0; i < std::min(before.scenes.size(), after.scenes.size()); ++i)
    add_shifted_families(before.scenes[i], after.scenes[i], i, names_in(after.pens), changes);
  return changes;
}

}  // namespace inkfield
