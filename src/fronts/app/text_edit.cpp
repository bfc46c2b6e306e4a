#include "app/text_edit.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/pen_removal.h"
#include "core/error.h"
#include "document/rewrite.h"
#include "document/toml.h"
#include "recipe/config_file.h"
#include "recipe/texts.h"
#include "render/world.h"

namespace inkfield {
namespace {

KeyPath start_of(const KeyPath& path, std::size_t size) {
  return {path.begin(), path.begin() + static_cast<std::ptrdiff_t>(size)};
}

bool is_key(const KeyPath::value_type& step, std::string_view key) {
  return std::holds_alternative<std::string>(step) && std::get<std::string>(step) == key;
}

bool removes_a_pen(const Change& change) {
  return change.kind == Change::Kind::remove && change.path.size() == 2 &&
         is_key(change.path[0], "pen") && std::holds_alternative<std::size_t>(change.path[1]);
}

/// Whether a change can shift the defaults that go by the order of pens, families and scenes.
bool may_shift_defaults(const Change& change) {
  const KeyPath& path = change.path;
  if (change.kind == Change::Kind::pin || path.empty()) return false;
  if (std::holds_alternative<std::size_t>(path.back())) return true;
  return is_key(path[0], "shape") && path.size() > 2 &&
         (is_key(path[2], "outline") || is_key(path[2], "draw") ||
          (is_key(path[2], "hatch") && (path.size() == 3 || is_key(path[3], "pen"))));
}

std::size_t index_at_end(const KeyPath& path) {
  const auto* const index = std::get_if<std::size_t>(&path.back());
  if (index == nullptr) throw InputError("that is no entry of a list");
  return *index;
}

std::string edit_key_of(const KeyPath& path) {
  std::string key;
  for (const auto& step : path) {
    const auto* const name = std::get_if<std::string>(&step);
    key += name != nullptr ? "." + *name : fmt::format("[{}]", std::get<std::size_t>(step));
  }
  return key.substr(1);
}

/// The value at `path`, which is added, with the tables on the way to it, if it is missing.
Value& reach(Value& document, const KeyPath& path) {
  Value* at = &document;
  for (const auto& step : path) {
    if (const auto* const name = std::get_if<std::string>(&step)) {
      if (!at->is<Value::Table>()) at->data = Value::Table{};
      at = &at->member(*name);
      continue;
    }
    if (!at->is<Value::List>()) at->data = Value::List{};
    auto& list = std::get<Value::List>(at->data);
    const std::size_t index = std::get<std::size_t>(step);
    if (index > list.size())
      throw InputError(fmt::format("the config has no {}", edit_key_of(path)));
    at = index == list.size() ? &list.emplace_back() : &list[index];
  }
  return *at;
}

void remove_at(Value& document, const KeyPath& path) {
  if (!value_at(document, path).is_set()) return;
  const KeyPath outer = start_of(path, path.size() - 1);
  Value& parent = reach(document, outer);
  if (auto* const list = parent.as<Value::List>()) {
    list->erase(list->begin() + static_cast<std::ptrdiff_t>(std::get<std::size_t>(path.back())));
    if (list->empty()) remove_at(document, outer);
  } else {
    parent.erase(std::get<std::string>(path.back()));
  }
}

void swap_at(Value& document, const KeyPath& path) {
  const KeyPath list = start_of(path, path.size() - 1);
  const std::size_t first = index_at_end(path);
  if (!value_at(document, list)[first].is_set() || !value_at(document, list)[first + 1].is_set())
    throw InputError("there is nothing to change places with");
  auto& entries = std::get<Value::List>(reach(document, list).data);
  std::swap(entries[first], entries[first + 1]);
}

/// Unset unless the text has that list itself. Its entries then keep their comments and their
/// `extends`.
std::optional<std::string> swapped_text(const std::string& text, Value own, const KeyPath& path) {
  const Value list = value_at(own, start_of(path, path.size() - 1));
  if (!list.is_set()) return std::nullopt;
  swap_at(own, path);
  std::optional<std::string> moved = with_entries_swapped(text, list, index_at_end(path));
  return moved && says_the_same(parse_toml(*moved, ""), own) ? moved : rewritten(text, own);
}

void carry_over(Value& own, const Value& before, const Value& after, bool gets_header);

/// Changes the table `own`, which says `before` once it is laid over what it extends, to say
/// `after`. With `gives_headers`, a table that is new in it will stand under a header.
void carry_over_table(Value& own, const Value& before, const Value& after, bool gives_headers) {
  for (const Value::Member& member : std::get<Value::Table>(before.data).members) {
    if (!after[member.key].is_set()) own.erase(member.key);
  }
  for (const Value::Member& member : std::get<Value::Table>(after.data).members) {
    if (!says_the_same(before[member.key], member.value))
      carry_over(own.member(member.key), before[member.key], member.value, gives_headers);
  }
}

/// Pairs the entries up, past any that were removed, so that a scene keeps its `extends`.
void carry_over_list(Value& own, const Value& before, const Value& after) {
  const std::size_t had = std::get<Value::List>(own.data).size();
  const std::size_t wanted = std::get<Value::List>(after.data).size();
  Value::List entries;
  for (std::size_t i = 0, old = 0; i < wanted; ++i, ++old) {
    while (had + i > wanted + old && !says_the_same(before[old], after[i])) ++old;
    Value& entry = entries.emplace_back(own[old]);
    if (entry["extends"].is_set() && after[i].is<Value::Table>()) {
      carry_over_table(entry, before[old], after[i], true);
    } else {
      entry = after[i];
    }
  }
  own.data = std::move(entries);
}

void carry_over(Value& own, const Value& before, const Value& after, bool gets_header) {
  // Only a table under a header merges with the one that it extends.
  const auto* const table = own.as<Value::Table>();
  const bool merges = table != nullptr ? !table->is_inline : gets_header && !own.is_set();
  if (own.is<Value::List>() && after.is<Value::List>()) {
    carry_over_list(own, before, after);
  } else if (merges && before.is<Value::Table>() && after.is<Value::Table>()) {
    if (table == nullptr) own.data = Value::Table{{}, false};
    carry_over_table(own, before, after, false);
  } else {
    own = after;
  }
}

/// Makes changes to a config as it stands over those that it extends.
class Changer {
 public:
  Changer(const SourceRequest& request, Value merged)
      : document(std::move(merged)), request_(&request) {}

  void make(const Change& change) {
    if (change.path.empty() || !std::holds_alternative<std::string>(change.path[0]))
      throw InputError("a change must name a key");
    spell_out_defaults(change.path);
    keep_families_for_new_force(change);
    if (removes_a_pen(change)) hand_over_pen(document, std::get<std::size_t>(change.path[1]));
    switch (change.kind) {
      case Change::Kind::set: reach(document, change.path) = change.value; break;
      case Change::Kind::remove: remove_at(document, change.path); break;
      case Change::Kind::pin: pin(change.path); break;
      case Change::Kind::swap: swap_at(document, change.path); break;
      case Change::Kind::copy: copy(change.path);
    }
  }

  Value document;

 private:
  void copy(const KeyPath& path) {
    const Value twin = value_at(document, path);
    (void)index_at_end(path);
    if (!twin.is_set()) throw InputError("there is nothing to duplicate");
    std::get<Value::List>(reach(document, start_of(path, path.size() - 1)).data).push_back(twin);
  }

  /// Only the first force brings families, and a new one may come before it.
  void keep_families_for_new_force(const Change& change) {
    const std::size_t depth = is_key(change.path[0], "scene") ? 2 : 0;
    if (change.kind != Change::Kind::set || change.path.size() != depth + 1 ||
        value_at(document, change.path).is_set())
      return;
    KeyPath families = start_of(change.path, depth);
    const auto* const name = std::get_if<std::string>(&change.path.back());
    if (name == nullptr || !is_among(*name, force_names()) ||
        value_at(document, families)["image"].is_set())
      return;
    families.insert(families.end(), {"family", std::size_t{0}});
    spell_out_defaults(families);
  }

  /// Spells out the default pens or families that `path` leads into.
  void spell_out_defaults(const KeyPath& path) {
    const std::size_t depth = is_key(path[0], "scene") ? 2 : 0;
    if (path.size() < depth + 2 || !(is_key(path[depth], "pen") || is_key(path[depth], "family")))
      return;
    const KeyPath list = start_of(path, depth + 1);
    if (value_at(document, list).is<Value::List>()) return;
    if (is_key(list.back(), "pen")) {
      const Source source = load_source(*request_, no_progress);
      const Value pens =
          (source.recipe ? keys_of(*source.recipe) : keys_of(source.svg.keys))["pen"];
      if (pens[0].is_set()) reach(document, list) = without_defaults(pens, keys_of(Pen{}));
      return;
    }
    Paths files;
    const std::vector<Edits> defaults = load_recipe({.path = request_->path,
                                                     .text = request_->text,
                                                     .needs_picture = false,
                                                     .cache = request_->cache},
                                                    files)
                                            .family_defaults;
    const auto* const front = depth > 0 ? std::get_if<std::size_t>(&path[1]) : nullptr;
    const std::size_t scene = front != nullptr ? *front + 1 : 0;
    if (scene >= defaults.size() || defaults[scene].empty()) return;
    spell_out_families(reach(document, start_of(path, depth)), defaults[scene]);
    Value plain = keys_of(Family{});
    plain.erase("heading");
    reach(document, list) = without_defaults(value_at(document, list), plain);
  }

  /// A list's entries, less the keys that say the same as `plain`. Their names and colours stay.
  static Value without_defaults(Value list, const Value& plain) {
    for (Value& entry : std::get<Value::List>(list.data)) {
      std::erase_if(std::get<Value::Table>(entry.data).members, [&](const Value::Member& member) {
        return member.key != "color" && says_the_same(member.value, plain[member.key]);
      });
    }
    return list;
  }

  void pin(const KeyPath& list) {
    const Recipe recipe = recipe_of(load_source(*request_, no_progress));
    const Value loose = keys_of(recipe);
    const Value fixed = keys_of(pinned(recipe));
    const KeyPath table = start_of(list, list.size() - 1);
    if (!value_at(fixed, list)[0].is<Value::Table>()) return;
    // An entry that leaves a key out still follows its table's.
    reach(document, list) = without_defaults(value_at(fixed, list), value_at(loose, table));
    const Value& kept = value_at(fixed, table);
    std::erase_if(std::get<Value::Table>(reach(document, table).data).members,
                  [&](const Value::Member& member) { return !kept[member.key].is_set(); });
  }

  const SourceRequest* request_;
};

}  // namespace

const Value& value_at(const Value& document, const KeyPath& path) {
  const Value* at = &document;
  for (const auto& step : path) at = std::visit([&](const auto& key) { return &(*at)[key]; }, step);
  return *at;
}

std::string changed_text(SourceRequest request, const std::vector<Change>& changes) {
  request.keeps_hidden = true;
  request.needs_picture = false;
  const std::filesystem::path& path = names_an_svg(request) ? request.config : request.path;
  std::string text = request.text.value_or("");
  Paths files;
  Changer changer(request, over_its_bases(parse_toml(text, path.string()), path, files));
  // The text takes one change at a time, or a list's entries could not be matched with their lines.
  for (const Change& change : changes) {
    const Value before = changer.document;
    changer.make(change);
    const Value was = parse_toml(text, path.string());
    if (auto moved = change.kind == Change::Kind::swap ? swapped_text(text, was, change.path)
                                                       : std::nullopt) {
      text = std::move(*moved);
      continue;
    }
    Value own = was;
    carry_over_table(own, before, changer.document, true);
    if (changes.size() == 1 && change.kind == Change::Kind::remove) {
      if (!says_the_same(before, changer.document) && says_the_same(own, was))
        throw InputError("that comes from the config that this one extends, so remove it there");
      if (is_key(change.path.back(), "magnets") && !value_at(before, change.path).is_set())
        throw InputError(
            "a photo is drawn with magnets' lines, unless another force moves particles");
    }
    text = rewritten(text, own);
  }
  if (std::ranges::none_of(changes, may_shift_defaults)) return text;
  SourceRequest changed = request;
  changed.text = text;
  try {
    const std::optional<Recipe> had = load_source(request, no_progress).recipe;
    const std::optional<Recipe> has = load_source(changed, no_progress).recipe;
    return had && has ? changed_text(changed, shifted_defaults(*had, *has)) : text;
  } catch (const InputError&) {
    return text;  // whoever loads it next hears of the fault
  }
}

}  // namespace inkfield
