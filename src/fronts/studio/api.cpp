#include "studio/api.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/configs.h"
#include "app/unfinished.h"
#include "core/error.h"
#include "core/text.h"
#include "document/kinds.h"
#include "document/toml.h"
#include "studio/fonts.h"
#include "studio/form.h"
#include "studio/making.h"
#include "studio/plot_plan.h"

namespace inkfield {
namespace {

constexpr auto bytes_type = "application/octet-stream";

std::filesystem::path folder_of(const std::filesystem::path& source) {
  if (source.empty()) return std::filesystem::current_path();
  const std::filesystem::path whole = weakly_canonical(absolute(source));
  return is_directory(whole) ? whole : whole.parent_path();
}

Reply json_reply(const PageJson& json = PageJson::object()) { return {text_of(json)}; }

std::string text_at(const PageJson& asked, const char* key) { return asked.at(key); }

bool is_under_way(const PageJson& plot, const std::string& name) {
  return plot.value("name", "") == name && plot["state"] != "idle" && plot["state"] != "done";
}

constexpr auto blank_config = "version = 2\n\n[page]\nsize = \"a4\"\n";

Version version_in(const PageJson& asked) {
  return {asked.at("text"), optional_text(asked.at("base")), asked.value("isSetAside", false)};
}

}  // namespace

StudioApi::StudioApi(const std::filesystem::path& source, std::string machine)
    : workspace(folder_of(source)), machine_(std::move(machine)) {
  if (!source.empty() && !is_directory(source))
    first_document_ = workspace.document_for(weakly_canonical(absolute(source)).filename());
}

Reply StudioApi::answer(const std::string& name, const PageJson& asked) {
  static const std::map<std::string, Reply (StudioApi::*)(const PageJson&)> requests{
      {"start", &StudioApi::start},
      {"open", &StudioApi::open},
      {"change", &StudioApi::change},
      {"form", &StudioApi::form},
      {"keep", &StudioApi::keep},
      {"save", &StudioApi::save},
      {"news", &StudioApi::news},
      {"picture", &StudioApi::picture},
      {"file", &StudioApi::file},
      {"thumbnail", &StudioApi::thumbnail},
      {"make", &StudioApi::make},
      {"rename", &StudioApi::rename},
      {"favourites", &StudioApi::favourites},
      {"owner", &StudioApi::owner},
      {"plot", &StudioApi::plot},
      {"discard", &StudioApi::discard}};
  if (name == "histogram")
    return json_reply(histogram_json(parse_toml("it = " + text_at(asked, "toml"), "")["it"]));
  if (name == "made") return json_reply(made_of(workspace, asked.at("name")));
  if (name == "fonts")
    return json_reply(asked.contains("font")
                          ? font_sample(workspace, asked.at("font"), asked.at("text"))
                          : font_choices(workspace));
  if (!requests.contains(name)) throw InputError(fmt::format("there is no request \"{}\"", name));
  return (this->*requests.at(name))(asked);
}

void StudioApi::stop() {
  plot_.pause();
  job_.cancel();
  slots_.cancel("");
}

SourceRequest StudioApi::source_in(const PageJson& asked) const {
  SourceRequest request = workspace.request_for(asked.at("name"), asked.at("text"));
  request.cache = stages_;
  return request;
}

std::vector<std::string> StudioApi::ports(bool is_grbl) const {
  std::vector<std::string> all = is_grbl ? find_serial_ports() : std::vector<std::string>{};
  if (!is_grbl) std::ranges::transform(find_machines(), std::back_inserter(all), &FoundBoard::port);
  if (!machine_.empty()) all.insert(all.begin(), machine_);
  return all;
}

/// The page may choose only among the ports that are listed, and so can name no other device.
std::string StudioApi::port_in(const PageJson& asked) const {
  const std::string port = asked.value("port", "");
  return is_among(port, ports(false)) || is_among(port, ports(true)) ? port : machine_;
}

PlotRequest StudioApi::plot_request_in(const PageJson& asked) const {
  PlotRequest request{.source = source_in(asked), .goes_pen_by_pen = true};
  (void)workspace.path_of(journal_path_of(request.source).filename());  // it may be a link
  if (asked.contains("pen")) request.pen = asked.at("pen");
  return request;
}

Reply StudioApi::start(const PageJson& /*asked*/) {
  PageJson built_ins = PageJson::array();
  for (auto [name, text] : built_in_configs())
    built_ins.push_back({{"name", name}, {"about", trimmed(take_until(text, "\n").substr(1))}});
  const std::vector<std::string> documents = workspace.documents();
  std::vector<std::string> unfinished;
  std::vector<std::string> unsaved;
  for (const std::string& name : documents) {
    std::error_code unreadable;
    const std::filesystem::path config = workspace.folder() / name;
    if (exists(journal_path_of(with_its_svg({config})), unreadable)) unfinished.push_back(name);
    if (!exists(config, unreadable)) unsaved.push_back(name);
  }
  return json_reply({{"builtIns", built_ins},
                     {"documents", documents},
                     {"unfinished", unfinished},
                     {"unsaved", unsaved},
                     {"keyNames", key_names()},
                     {"papers", words_of(Paper{})},
                     {"first", first_document_},
                     {"folder", workspace.id()},
                     {"formats", format_extensions()},
                     {"uploadBytes", limits::upload_bytes},
                     {"distributions", distribution_forms()}});
}

Reply StudioApi::open(const PageJson& asked) {
  const std::string name =
      asked.contains("isBlank") ? workspace.start("untitled", blank_config)
      : asked.contains("builtIn")
          ? workspace.start(asked.at("builtIn"),
                            std::string(built_in_config(text_at(asked, "builtIn")).text))
          : workspace.document_for(asked.at("name"));
  PageJson document = workspace.open(name, optional_text(asked.value("version", PageJson())));
  document["name"] = name;
  return json_reply(document);
}

Reply StudioApi::change(const PageJson& asked) {
  for (const char* const part : {"paper ", "seed ", "style ", "dry run ", "quicker ", "limit "}) {
    if (!asked.contains("isTrial")) slots_.cancel(part + asked.value("tab", ""));
  }
  SourceRequest request = source_in(asked);
  std::vector<Change> changes = changes_in(asked.at("changes"));
  for (std::size_t i = 0; i < changes.size(); ++i) {
    if (!asked.at("changes")[i].value("append", false)) continue;
    Value list = value_at(parse_toml(text_at(asked, "text"), ""), changes[i].path);
    if (!list.is<Value::List>()) list = {Value::List{}};
    std::get<Value::List>(list.data).push_back(std::move(changes[i].value));
    changes[i].value = std::move(list);
  }
  request.text = changed_text(request, changes);
  if (asked.value("mustBeValid", false)) (void)load_source(request, no_progress);
  PageJson values = PageJson::array();
  for (const Change& made : changes)
    values.push_back({{"value", page_json(made.value)}, {"toml", to_toml(made.value)}});
  return json_reply({{"text", page_json(request.text)}, {"values", values}});
}

Reply StudioApi::form(const PageJson& asked) {
  SourceRequest request = source_in(asked);
  const CancelSlots::Slot slot(slots_, "form " + asked.value("tab", ""));
  Paths files;
  PageJson reply;
  try {
    Source source = load_source(request, slot.progress, files);
    if (std::ranges::any_of(source.notes, &PartNote::is_hidden)) {
      request.keeps_hidden = true;
      source = load_source(request, slot.progress);
    }
    reply["keys"] = form_of(source, parse_toml(text_at(asked, "text"), ""));
    reply["notes"] = PageJson::array();
    for (const PartNote& note : source.notes)
      reply["notes"].push_back({{"path", page_json(path_of(note.part))},
                                {"isHidden", note.is_hidden},
                                {"label", note.label}});
    reply["canvas"] = page_json(source.blank.page.canvas.box.size() /
                                (source.recipe ? zoom_of(source.recipe->page) : 1));
  } catch (const InputError& error) {
    reply["fault"] = page_json(error);
  }
  reply["stamp"] = stamp_of(files);
  const std::scoped_lock lock(mutex_);
  named_files_[asked.at("name")] = files;
  return json_reply(reply);
}

Reply StudioApi::keep(const PageJson& asked) {
  const std::string id =
      workspace.keep(asked.at("name"), version_in(asked), asked.value("version", ""));
  return json_reply({{"version", id}});
}

Reply StudioApi::save(const PageJson& asked) {
  const bool is_saved =
      workspace.save(asked.at("name"), version_in(asked), asked.value("version", ""));
  return json_reply({{"isSaved", is_saved}});
}

Reply StudioApi::discard(const PageJson& asked) {
  workspace.discard(asked.at("name"), asked.at("version"));
  return json_reply();
}

Reply StudioApi::news(const PageJson& asked) {
  PageJson reply{{"plot", plot_.status()}, {"job", job_.status()}};
  if (!asked.contains("name")) return json_reply(reply);
  reply.update(workspace.state_of(asked.at("name")));
  const SourceRequest source = workspace.request_for(asked.at("name"), "");
  reply["isUnfinished"] = exists(journal_path_of(source));
  const std::scoped_lock lock(mutex_);
  reply["stamp"] = stamp_of(named_files_[asked.at("name")]);
  return json_reply(reply);
}

Reply StudioApi::picture(const PageJson& asked) {
  if (asked.contains("isForFigures")) {
    const CancelSlots::Slot slot(slots_, "paper " + asked.value("tab", ""));
    return {figures_of(source_in(asked), slot.progress)};
  }
  if (asked.contains("isOverLimit")) {
    const CancelSlots::Slot slot(slots_, "limit " + asked.value("tab", ""));
    return {over_limit_packet(source_in(asked), slot.progress), bytes_type};
  }
  // The page lets a quick draft finish, or a slider that keeps moving would never show one.
  const bool is_exact = asked.contains("view");
  const std::string tab = asked.value("tab", "");
  slots_.cancel("paper " + tab);
  const CancelSlots::Slot slot(slots_, (is_exact ? "paper " : "draft ") + tab);
  return {is_exact ? exact_packet(source_in(asked), asked.at("view"), slot.progress)
                   : draft_packet(source_in(asked), asked, slot.progress),
          bytes_type};
}

Reply StudioApi::thumbnail(const PageJson& asked) {
  if (asked.contains("builtIn")) {
    const BuiltInConfig& config = built_in_config(text_at(asked, "builtIn"));
    const std::string name(config.name);
    std::unique_lock lock(mutex_);
    if (built_in_thumbnails_.contains(name)) return {built_in_thumbnails_[name], "image/png"};
    lock.unlock();
    const CancelSlots::Slot slot(slots_, "built-in " + asked.value("tab", ""));
    const std::string png = thumbnail_of(
        workspace.request_for(name + ".toml", std::string(config.text)), false, slot.progress);
    lock.lock();
    return {built_in_thumbnails_[name] = png, "image/png"};
  }
  if (asked.contains("isPhoto")) {
    const CancelSlots::Slot slot(slots_, "photo " + asked.value("tab", ""));
    return {uncut_photo_of(source_in(asked), asked.value("scene", 0U), slot.progress), "image/png"};
  }
  const bool is_style = asked.contains("style");
  const CancelSlots::Slot slot(
      slots_, asked.value("slot", is_style ? "style" : "seed") + " " + asked.value("tab", ""));
  const std::string name = asked.at("name");
  SourceRequest request = workspace.request_for(
      name, text_at(asked.contains("text") ? asked : workspace.open(name), "text"));
  if (asked.contains("seed")) request.seed = number_in<std::int64_t>(text_at(asked, "seed"));
  if (is_style) {
    request.edits.push_back(
        {prefix_at(asked.value("scene", 0U)) + "image.style", {text_at(asked, "style")}});
    request.cache = stages_;  // which has the photo, decoded and cut
  }
  return {thumbnail_of(request, asked.value("isLarge", false), slot.progress), "image/png"};
}

Reply StudioApi::file(const PageJson& asked) {
  const CancelSlots::Slot slot(slots_, "file " + asked.value("tab", ""));
  if (asked.contains("onlyWarnings"))
    return json_reply(file_warnings(source_in(asked), asked.at("file"), slot.progress));
  return {exact_file(source_in(asked), asked.at("file"), asked.value("dpi", FileOptions{}.dpi),
                     slot.progress),
          bytes_type};
}

Reply StudioApi::make(const PageJson& asked) {
  if (asked.contains("kind")) {
    job_.start(asked.at("name"), asked.at("kind"), work_for(workspace, asked));
  } else {
    job_.cancel();
  }
  return json_reply(job_.status());
}

Reply StudioApi::rename(const PageJson& asked) {
  const std::string name = asked.at("name");
  const std::string new_name = asked.at("newName");
  if (asked.contains("text")) {
    workspace.save_as(name, new_name, asked.at("text"), asked.value("version", ""));
    return json_reply();
  }
  if (exists(journal_path_of(workspace.request_for(name, ""))) ||
      is_under_way(plot_.status(), name))
    throw InputError("its sheet is unfinished, and goes by this name; finish that first");
  if (const PageJson job = job_.status(); job["state"] == "working" && job["name"] == name)
    throw InputError("something is being made of it; wait for that, or stop it");
  workspace.rename(name, new_name);
  rename_made(workspace, name, new_name);
  return json_reply();
}

Reply StudioApi::favourites(const PageJson& asked) {
  if (asked.contains("text"))
    workspace.set_favourite(asked.at("name"), asked.at("text"), asked.at("isKept"));
  return json_reply(workspace.favourites(asked.at("name")));
}

Reply StudioApi::owner(const PageJson& asked) {
  const CancelSlots::Slot slot(slots_, "owner " + asked.value("tab", ""));
  const Point point{asked.at("at").at(0), asked.at("at").at(1)};
  return json_reply(
      {{"path", owner_path(source_in(asked), point, asked.at("reach"), slot.progress)}});
}

Reply StudioApi::plot(const PageJson& asked) {
  static const std::map<std::string, MachineAction> moves{{"up", MachineAction::raise_pen},
                                                          {"down", MachineAction::lower_pen},
                                                          {"home", MachineAction::go_home},
                                                          {"off", MachineAction::switch_off},
                                                          {"frame", MachineAction::trace_frame}};
  const std::string action = asked.at("action");
  if (action == "ink") return {plot_.ink(), bytes_type};
  if (action == "unfinished") {
    const CancelSlots::Slot slot(slots_, "unfinished " + asked.value("tab", ""));
    return {unfinished_sheet_of(source_in(asked), slot.progress), bytes_type};
  }
  if (action == "quicker") {
    const CancelSlots::Slot slot(slots_, "quicker " + asked.value("tab", ""));
    return json_reply(quicker_plot_of(source_in(asked), slot.progress));
  }
  if (action == "dry-run") {
    const CancelSlots::Slot slot(slots_, "dry run " + asked.value("tab", ""));
    PlotRequest request = plot_request_in(asked);
    request.resume = asked.value("resume", false);
    PageJson reply = dry_run_of(request, slot.progress);
    reply["ports"] = ports(reply["isGrbl"]);
    reply["namedPort"] = machine_;
    return json_reply(reply);
  }
  if (action == "pause") {
    plot_.pause();
  } else if (action == "confirm") {
    plot_.answer(asked.at("question"), asked.value("answer", 0.0));
  } else if (action == "setup") {
    plot_.set_up(asked.at("name"), machine_);
  } else if (moves.contains(action)) {
    plot_.move(asked.at("name"), moves.at(action), source_in(asked), port_in(asked));
  } else if (action == "start" || action == "restart" || action == "resume" || action == "trial") {
    PlotRequest request = plot_request_in(asked);
    request.resume = action == "resume";
    request.forget_journal = action == "restart";
    request.is_trial = action == "trial";
    if (request.is_trial) request.to_mm = asked.value("mm", 500.0);
    plot_.start(asked.at("name"), request, port_in(asked));
  } else {
    throw InputError(fmt::format("a plot has no action \"{}\"", action));
  }
  return json_reply(plot_.status());
}

}  // namespace inkfield
