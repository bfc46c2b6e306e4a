#include "recipe/own_machine.h"

#include <cstdlib>

#include "core/files.h"
#include "core/limits.h"
#include "core/set_aside.h"
#include "core/text.h"
#include "document/reader.h"
#include "document/toml.h"
#include "document/value_of.h"
#include "recipe/workshop_keys.h"

namespace inkfield {
namespace {

struct MachineFile {
  std::string port;
  Machines machines;
};

void describe(auto& table, MachineFile& file) {
  table.key("port", file.port, anything, "");
  describe(table, file.machines);
}

MachineFile machine_file_in(const Value& document, const std::string& name) {
  MachineFile file;
  ReadContext reading{name};
  read({&document, "", anything, &reading}, file);
  file.machines.given = machine_keys_in(document);
  fill_model_defaults(file.machines);
  return file;
}

Value document_with(const Edits& edits) {
  Value document{Value::Table{}};
  for (const Edit& edit : edits) apply_edit(document, edit);
  return document;
}

}  // namespace

void fill_model_defaults(Machines& machines) {
  PlotterSettings& own = machines.plotter;
  const PlotterSettings usual = model_defaults(own.model);
  const auto fill = [&](const char* key, auto PlotterSettings::* setting) {
    if (!machines.given.contains(key)) own.*setting = usual.*setting;
  };
  fill("plotter.lift", &PlotterSettings::lift);
  fill("plotter.reverse_lift", &PlotterSettings::reverse_lift);
  fill("plotter.steps_per_mm", &PlotterSettings::steps_per_mm);
  fill("plotter.height", &PlotterSettings::height);
  fill("plotter.up_height", &PlotterSettings::up_height);
}

Machines machines_with(const Edits& edits) {
  return machine_file_in(document_with(edits), "").machines;
}

std::filesystem::path own_machine_path() {
  const char* const settings = std::getenv("XDG_CONFIG_HOME");
  const char* const home_folder = std::getenv("HOME");
  if (settings != nullptr && *settings == '/')
    return std::filesystem::path(settings) / "inkfield/machine.toml";
  return home_folder == nullptr
             ? ""
             : std::filesystem::path(home_folder) / ".config/inkfield/machine.toml";
}

std::string own_machine_stamp() {
  const std::filesystem::path path = own_machine_path();
  return exists(path) ? hash_of(read_file(path, limits::config_bytes)) : "";
}

MachineProfile machine_in_use(const Machines& given) {
  const std::filesystem::path path = own_machine_path();
  if (!exists(path)) return profile_of(given.plotter);
  Value document = parse_toml(read_text(path, limits::config_bytes), path);
  const Model own_model = machine_file_in(document, path).machines.plotter.model;
  if (given.given.contains("plotter.model") && given.plotter.model != own_model) {
    MachineProfile other = profile_of(given.plotter);
    other.replaces_users_own = true;
    return other;
  }

  const Value keys = value_of(given);
  for (const std::string& key : given.given) {
    const std::size_t dot = key.find('.');
    apply_edit(document, {key, keys[key.substr(0, dot)][key.substr(dot + 1)]});
  }
  const MachineFile file = machine_file_in(document, path);
  MachineProfile machine = profile_of(file.machines.plotter);
  machine.is_users_own = true;
  machine.port = file.port;
  return machine;
}

PlotterSettings plotter_in_use(const Machines& given) { return machine_in_use(given).settings; }

std::string saved_machine_port() {
  try {
    return machine_in_use({}).port;
  } catch (const InputError&) {
    return "";
  }
}

void save_own_machine(const Edits& keys, const std::string& port) {
  const std::filesystem::path path = own_machine_path();
  if (path.empty()) throw RunError("HOME is not set, so the machine cannot be saved");
  std::string text = "# Your machine. Any key of [plotter] and [gcode] may stand here.\n";
  if (!port.empty()) text += "port = " + to_toml(Value{port}) + "\n";
  const Value document = document_with(keys);
  for (const Value::Member& table : std::get<Value::Table>(document.data).members) {
    text += "\n[" + table.key + "]\n";
    for (const Value::Member& key : std::get<Value::Table>(table.value.data).members)
      text += key.key + " = " + to_toml(key.value) + "\n";
  }
  create_folder(path.parent_path());
  const std::string earlier = exists(path) ? read_file(path, limits::config_bytes) : text;
  if (earlier != text) write_file(path.string() + ".old", earlier);
  write_file(path, text);
}

}  // namespace inkfield
