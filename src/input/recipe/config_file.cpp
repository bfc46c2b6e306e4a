#include "recipe/config_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include <map>
#include "core/error.h"
#include "core/files.h"
#include "core/limits.h"
#include "core/text.h"
#include "document/edit.h"
#include "document/rewrite.h"
#include "document/toml.h"
#include "recipe/keys.h"
#include "recipe/named_file.h"
#include "recipe/starter.h"
#include "svg/metadata.h"

namespace inkfield {
namespace {

namespace fs = std::filesystem;

void lay_over(Value::Table& base, Value::Table& top);

/// Merges tables such as [scene.sea] into the entries of those names. False, with nothing changed,
/// if `top` holds anything else.
bool lay_over_entries(Value::List& entries, Value::Table& top) {
  std::vector<std::pair<Value::Table*, Value::Table*>> pairs;
  for (Value::Member& member : top.members) {
    const auto entry = std::ranges::find_if(entries, [&](const Value& value) {
      const auto* const name = value["name"].as<std::string>();
      return name != nullptr && *name == member.key;
    });
    if (entry == entries.end() || !member.value.is<Value::Table>()) return false;
    pairs.emplace_back(entry->as<Value::Table>(), member.value.as<Value::Table>());
  }
  for (const auto& [entry, changes] : pairs) lay_over(*entry, *changes);
  return !pairs.empty();
}

/// Merges `top` into `base`. Tables merge key by key. Anything else, an array or an inline table
/// too, is replaced whole.
void lay_over(Value::Table& base, Value::Table& top) {
  std::map<std::string, std::size_t> places;
  for (const Value::Member& member : base.members) places.emplace(member.key, places.size());
  for (Value::Member& member : top.members) {
    const auto place = places.find(member.key);
    if (place == places.end()) {
      base.members.push_back(std::move(member));
      continue;
    }
    Value& below = base.members[place->second].value;
    auto* const table = member.value.as<Value::Table>();
    const bool merges = table != nullptr && !table->is_inline;
    if (merges && below.is<Value::Table>()) {
      lay_over(*below.as<Value::Table>(), *table);
    } else if (!merges || !below.is<Value::List>() ||
               !lay_over_entries(*below.as<Value::List>(), *table)) {
      below = std::move(member.value);
    }
  }
}

/// For a text that the user has never seen.
void forget_positions(Value& value) {
  value.position = {};
  if (auto* const list = value.as<Value::List>()) std::ranges::for_each(*list, forget_positions);
  if (auto* const table = value.as<Value::Table>()) {
    for (Value::Member& member : table->members) {
      member.key_position = {};
      forget_positions(member.value);
    }
  }
}

Value read_one(const fs::path& path) {
  if (extension_of(path) == ".json")
    throw InputError(
        fmt::format("{} is JSON, which only simulate reads; a config is TOML", path.string()));
  if (has_starter(path)) {
    Value document = parse_toml(starter_text(path, path.string()), "");
    forget_positions(document);
    return document;
  }
  if (extension_of(path) != ".svg") {
    return parse_toml(read_text(path, limits::config_bytes), path.string());
  }
  const std::string recipe =
      read_svg_metadata(read_file(path, limits::svg_bytes), path.string()).recipe;
  if (recipe.empty()) throw InputError(fmt::format("{} holds no inkfield recipe", path.string()));
  return parse_toml(recipe, path.string() + " (recipe)", true);
}

/// Removes the `extends` key from `document`, and returns the file that it names. The path is empty
/// if there is no such key.
fs::path take_base(Value& document, const std::vector<fs::path>& chain,
                   std::vector<fs::path>& files) {
  const Value& node = document["extends"];
  if (!node.is_set()) return {};
  const auto fail = [&](std::string_view complaint) {
    throw InputError(location_of(node.position, "extends"), fmt::format("extends {}", complaint));
  };
  if (!node.is<std::string>()) fail("must be a file's name in quotes");
  fs::path base = file_named_by(node, "extends");
  files.push_back(base);
  std::error_code ignored;
  if (!fs::is_regular_file(base, ignored)) {
    fail(fmt::format("names {}, which is not a file; the path counts from this config's folder",
                     base.string()));
  }
  if (std::ranges::any_of(
          chain, [&](const fs::path& seen) { return fs::equivalent(seen, base, ignored); })) {
    fail(fmt::format("leads back to {}; remove it from one of the files", base.string()));
  }
  if (chain.size() >= limits::extends_depth) {
    fail(fmt::format("goes more than {} files deep", limits::extends_depth));
  }
  document.erase("extends");
  return base;
}

/// Lays `document` over the files that it extends, one below the other.
Value over_chain(Value document, std::vector<fs::path> chain, std::vector<fs::path>& files) {
  for (fs::path next = take_base(document, chain, files); !next.empty();) {
    chain.push_back(next);
    Value base = read_one(next);
    next = take_base(base, chain, files);
    lay_over(*base.as<Value::Table>(), *document.as<Value::Table>());
    document = std::move(base);
  }
  return document;
}

/// Lists the keys of a table. It is the `table` that `describe` is given.
struct KeyNames {
  std::vector<std::string> all;
  void key(std::string_view name, const auto&... /*unused*/) { all.emplace_back(name); }

  void keep_only_these(Value& value) const {
    if (auto* const table = value.as<Value::Table>())
      std::erase_if(table->members, [&](const Value::Member& m) { return !is_among(m.key, all); });
  }
};

/// Lays a scene over the simulation of the config that it extends, and adds that one's params to
/// `params`.
void extend_scene(Value& scene, std::vector<Value::Member>& params, const fs::path& config,
                  std::vector<fs::path>& files) {
  const Location where = location_of(scene["extends"].position, "extends");
  const fs::path path = take_base(scene, {config}, files);
  if (path.empty()) return;
  Value base = over_chain(read_one(path), {config, path}, files);
  if (base["scene"].is_set()) {
    throw InputError(where, fmt::format("extends names {}, which has scenes of its own; a scene is "
                                        "one simulation, so copy the [[scene]] that you want",
                                        path.string()));
  }
  const double version = base["version"].number().value_or(1);
  if (const auto* const own = base["params"].as<Value::Table>())
    std::ranges::copy(own->members, std::back_inserter(params));
  Scene any;
  KeyNames keys{{"paths"}};
  describe_simulation(keys, any);
  keys.keep_only_these(base);
  if (base["paths"].is_set()) {
    ScenePaths paths;
    KeyNames path_keys;
    describe(path_keys, paths);
    path_keys.keep_only_these(base.member("paths"));
  }
  lay_over(*base.as<Value::Table>(), *scene.as<Value::Table>());
  scene.data = std::move(base.data);
  // For the migration, so that the scene looks as its own file does.
  if (!scene["version"].is_set()) scene.member("version") = {version};
}

}  // namespace

Value read_document(const fs::path& path, std::vector<fs::path>& files) {
  files.push_back(path);
  return over_its_bases(read_one(path), path, files);
}

Value over_its_bases(Value document, const fs::path& path, std::vector<fs::path>& files) {
  document = over_chain(std::move(document), {path}, files);
  if (!document["scene"].is<Value::List>()) return document;
  Value::List& scenes = *document.member("scene").as<Value::List>();
  if (scenes.size() > limits::scenes) return document;  // the reader refuses it
  std::vector<Value::Member> params;
  for (Value& scene : scenes) extend_scene(scene, params, path, files);
  std::erase_if(params,
                [&](const Value::Member& own) { return document["params"][own.key].is_set(); });
  for (Value::Member& param : params) {
    const Value& earlier = document["params"][param.key];
    if (earlier.is_set() && !says_the_same(earlier, param.value)) {
      throw InputError(
          location_of(param.value.position, "params." + param.key),
          fmt::format(
              "another scene's config gives the param \"{}\" another value, and scenes share their "
              "params; rename one, or give it a value under [params] in {}",
              param.key, path.filename().string()));
    }
    apply_edit(document, {"params." + param.key, std::move(param.value)});
  }
  return document;
}

}  // namespace inkfield
