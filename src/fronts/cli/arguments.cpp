// The only file that includes CLI11, which is slow to compile.
#include "cli/arguments.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include <memory>
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/pipes.h"
#include "core/error.h"
#include "core/suggestion.h"
#include "core/text.h"

namespace inkfield {
namespace {

/// Adds the commands to `app`. The one that is named ends up in `call`.
class Grammar {
 public:
  Grammar(CLI::App& app, Invocation& call) : app_(&app), call_(&call) {}

  void declare() {
    declare_studio();
    declare_new();
    declare_pictures();
    declare_config_commands();
    declare_batch();
    declare_layout();
    declare_tile();
    declare_fonts();
    declare_plot();
    declare_machine();
    declare_calibrate();
  }

 private:
  void declare_studio() {
    auto& c = add<StudioCommand>("studio", "Steer a picture by eye in a browser, and plot it",
                                 "mine.toml");
    command_->add_option("SOURCE", c.source, "A config, a photo, a model, a map or an SVG")
        ->type_name("");
    command_->add_option("--port", c.port, "To serve on; 0 for any that is free [7425, or any]")
        ->check(CLI::Range(0, 65535).description(""))
        ->type_name("N");
    command_
        ->add_option("--listen", c.listen,
                     "Serve other computers too, on this address; 0.0.0.0 for all")
        ->type_name("ADDRESS");
    command_->add_flag("--no-open", c.no_open, "Print the address, and open no browser");
    command_->add_option("--machine", c.machine, "The plotter's serial port, or its nickname")
        ->type_name("PORT");
    takes_threads();
  }

  void declare_new() {
    auto& c = add<NewCommand>("new", "List the built-in configs, or write one out to edit",
                              "magnets -o mine.toml");
    command_->add_option("NAME", c.name, "A built-in config");
    takes_one_output(c.output, "Where to write it; - for stdout [NAME.toml]");
    takes_set(c.sets);
    takes_quiet(c.printing);
  }

  void declare_pictures() {
    auto& render = add<RenderCommand>(
        "render", "Draw a config, a photo or an SVG as SVG, PDF, PNG, G-code, HP-GL or a film",
        "mine.toml --seed 7 -o mine.svg -o mine.png");
    takes_source(render, "A config, a photo, a model, a map or an SVG")->required();
    takes_outputs(render, "output/NAME-SEED.svg");
    takes_within(render.source.within);

    auto& optimize = add<OptimizeCommand>("optimize", "Make any SVG quicker to plot",
                                          "sketch.svg -o plot.svg --set paths.max_coats=12");
    takes_source(optimize, "An SVG, or - for one on stdin")->required();
    takes_outputs(optimize, "output/NAME-optimized.svg");
    takes_within(optimize.source.within);

    auto& stats =
        add<StatsCommand>("stats", "Measure a config's picture or an SVG", "plot.svg --json");
    takes_source(stats, "A config, a photo, a model, a map or an SVG")->required();
    takes_json(stats.printing, "Print the report as JSON");
    takes_within(stats.source.within);

    auto& c = add<PreviewCommand>("preview", "Draw a config or an SVG as a PNG, to look at",
                                  "mine.toml --watch -o now.png");
    takes_source(c, "A config, a photo, a model, a map or an SVG")->required();
    takes_one_output(c.preview.output.paths, "The PNG [output/NAME-SEED.png]");
    command_
        ->add_option("--view", c.preview.view,
                     "ink, travel (pen-up moves), coats (a heat map), age, setup, or target (a "
                     "photo's tones) [ink]")
        ->type_name("VIEW");
    command_->add_flag("--watch", c.watch, "Draw again whenever the config is saved, until Ctrl-C");
    takes_within(c.source.within);
    takes_dpi(c.preview.output.dpi);
    takes_json(c.printing, "Print the report instead of the file's name");
  }

  void declare_config_commands() {
    auto& simulate = add<SimulateCommand>("simulate", "Print the particles' final state as JSON",
                                          "mine.toml --set simulation.steps=20");
    takes_source(simulate,
                 "A config, a gravity request in a .json file, or - for a request on stdin")
        ->required();
    takes_json(simulate.printing, "The result is JSON with or without this");

    auto& config =
        add<ConfigCommand>("config", "Print the whole recipe as TOML, with its defaults filled in",
                           "output/mine-7.svg --pin > again.toml");
    CLI::Option* const source = takes_source(config, "A config, or an SVG that inkfield wrote");
    takes_within(config.source.within);
    command_->add_flag("--pin", config.pin, "Spell out the magnets and rules that the seed chose");
    command_->add_flag("--keys", config.keys, "Print the reference of all keys instead")
        ->excludes(source);

    auto& inspect = add<InspectCommand>(
        "inspect", "Chart a config's force curves and distributions", "mine.toml -o curves.png");
    takes_source(inspect, "A config, a photo, a model or a map")->required();
    takes_one_output(inspect.output.paths, "The chart [output/NAME-SEED-inspect.png]");
    takes_dpi(inspect.output.dpi);
    takes_json(inspect.printing, "Print each distribution's mean and deviation");
  }

  void declare_batch() {
    auto& c = add<BatchCommand>("batch", "Draw a config for many seeds, with a page to choose from",
                                "mine.toml --seeds 1..500");
    command_->add_option("CONFIG", c.source.path, "A config, a photo, a model or a map")
        ->type_name("")
        ->required();
    takes_list("--seeds", c.seeds, "SEEDS", "Ranges and lists: 1..500, 3,41,97 or @picks.txt");
    takes_list("--sweep", c.sweeps, "KEY=VALUES",
               "Cross the seeds with a,b,c, from..to/count or @FILE");
    command_
        ->add_option("--data", c.data, "Draw each row of a CSV, whose columns fill {name} in texts")
        ->type_name("FILE");
    CLI::Option* const frames =
        command_->add_option("--frames", c.frames, "Draw each simulation at this many moments")
            ->check(CLI::Range(1, limits::batch_drawings).description(""))
            ->type_name("N");
    command_->add_option("--window", c.window, "A frame shows only this many of the latest steps")
        ->check(CLI::Range(1, limits::steps).description(""))
        ->type_name("STEPS")
        ->needs(frames);
    takes_list("--only", c.only, "NAME", "Of all those, only the drawings so named, in this order");
    takes_list("--format", c.formats, "LIST", "The files of each drawing [svg,png]");
    takes_one_output(c.folder, "The folder [output/NAME, with -frames or -edition after it]")
        ->type_name("DIR");
    CLI::Option* const edition =
        command_->add_flag("--edition", c.edition, "Number the drawings in the order given");
    command_->add_option("--copies", c.copies, "So many numbered prints of each picture")
        ->check(CLI::Range(1, limits::batch_drawings).description(""))
        ->type_name("N")
        ->needs(edition);
    CLI::Option* const film =
        command_->add_option("--film", c.film, "Also write the drawings as an .mp4 or a .gif")
            ->type_name("FILE");
    command_->add_option("--duration", c.duration, "Of that film [12 drawings a second]")
        ->type_name("TIME")
        ->needs(film);
    command_
        ->add_option("--expect", c.expected, "Each drawing's token, or how its fingerprint starts")
        ->type_name("LIST");
    command_->add_flag("--force", c.force, "Replace an edition's files, or any that no batch made");
    command_->add_option("--shard", c.shard, "Draw only this share, as in 3/8, and write no lists")
        ->type_name("K/N")
        ->excludes(film);
    takes_settings(c.source);
    takes_threads();
    takes_within(c.source.within);
    takes_dpi(c.dpi);
    takes_json(c.printing, "Print the counts and failures instead of the lists' names");
    takes_quiet(c.printing);
  }

  void declare_layout() {
    auto& c = add<LayoutCommand>("layout", "Lay drawings out on sheets, at their true size",
                                 "output/card/*.svg --set page.size=a3 --marks -o sheet.svg");
    command_->add_option("SOURCE", c.sources, "Configs, photos or SVGs, in their order")
        ->type_name("")
        ->required();
    takes_list("-o,--output", c.output.paths, "FILE",
               "A file to write, with a number added if there are several sheets")
        ->required();
    command_->add_option("--grid", c.grid, "Columns by rows, as in 4x2 [as many as fit]")
        ->type_name("CxR");
    command_->add_option("--gap", c.gap, "Between the pages, in mm [0]")->type_name("LENGTH");
    takes_within(c.within);
    command_->add_flag("--marks", c.marks, "Draw crop marks");
    takes_list("--set", c.sets, "KEY=VALUE",
               "Describe the sheet, as in page.size=a3, or change another key of every source");
    command_->add_flag("--split-pens", c.output.split_pens, "Write each pen to a file of its own");
    takes_threads();
    takes_dpi(c.output.dpi);
    takes_json(c.printing, "Print each sheet's report instead of the files' names");
    takes_quiet(c.printing);
  }

  void declare_tile() {
    auto& c = add<TileCommand>("tile", "Spread one large drawing over several sheets",
                               "mural.toml --set page.size=a3 --marks -o mural.svg");
    takes_source(c, "A config or an SVG, at its full size; --set page.KEY describes the sheets")
        ->required();
    takes_list("-o,--output", c.output.paths, "FILE",
               "A file to write, with each sheet's number added")
        ->required();
    command_
        ->add_option("--overlap", c.overlap,
                     "How much of the drawing two neighbours share, in mm [10]")
        ->type_name("LENGTH");
    command_->add_flag("--marks", c.marks, "Draw registration marks");
    command_->add_flag("--split-pens", c.output.split_pens, "Write each pen to a file of its own");
    takes_within(c.source.within);
    takes_dpi(c.output.dpi);
    takes_json(c.printing, "Print where each sheet lies instead of the files' names");
  }

  void declare_fonts() {
    auto& c = add<FontsCommand>("fonts", "List the built-in fonts, or draw a sheet of samples",
                                "-o fonts.png");
    takes_list("-o,--output", c.output.paths, "FILE", "A sample sheet to write");
    takes_dpi(c.output.dpi);
    takes_quiet(c.printing);
  }

  void declare_plot() {
    auto& c =
        add<PlotCommand>("plot", "Draw a config or an SVG on a plotter", "mine.svg --for 90min");
    takes_source(c, "A config, a photo, a model, a map or an SVG")->required();
    takes_machine(c.machine);
    takes_within(c.source.within);
    command_->add_flag("--dry-run", c.dry_run, "Check that it fits, and show its time; no machine");
    command_->add_option("--pen", c.pen, "Only this pen, by name or number")->type_name("PEN");
    command_->add_flag("-y,--yes", c.yes, "Do not wait for Enter before each pen");
    CLI::Option* const resume =
        command_->add_flag("--resume", c.resume, "Carry on where this drawing stopped");
    command_->add_option("--for", c.time_limit, "Then end the stroke and park at home, as in 90min")
        ->type_name("TIME");
    command_->add_option("--from", c.from, "Start this far along the line, as in 31m (metres)")
        ->type_name("LENGTH")
        ->excludes(resume);
    CLI::Option* const to = command_->add_option("--to", c.to, "End this far along it")
                                ->type_name("LENGTH")
                                ->excludes(resume);
    CLI::Option* const force =
        command_->add_flag("--force", c.force, "Start afresh, and forget an unfinished plot")
            ->excludes(resume);
    command_
        ->add_option("--trial", c.trial,
                     "Draw this much line, as in 50cm, and leave any journal as it is")
        ->type_name("LENGTH")
        ->excludes(resume, to, force);
    takes_json(c.printing, "Print the report of what is to be drawn instead of its table");
  }

  void declare_machine() {
    auto& c =
        add<MachineCommand>("machine", "Set up, find, ask or move a plotter", "frame mine.svg");
    command_->add_option("ACTION", c.action, "setup, list, status, up, down, home, off or frame")
        ->required()
        ->type_name("");
    command_->add_option("SOURCE", c.source.path, "A config or an SVG, for its page and machine")
        ->type_name("");
    takes_settings(c.source);
    takes_machine(c.machine);
    takes_quiet(c.printing);
    takes_json(c.printing, "Print the list or the status as JSON");
  }

  void declare_calibrate() {
    auto& c = add<CalibrateCommand>("calibrate", "Draw a sheet to test a pen, or to line pens up",
                                    "pen mine.toml -o test.svg && inkfield plot test.svg");
    command_->add_option("SHEET", c.sheet, "pen or registration")->required()->type_name("");
    command_->add_option("CONFIG", c.source.path, "For its page, pens and machine")->type_name("");
    command_
        ->add_option("--pen", c.pen, "The pen to test, or to line the others up with [the first]")
        ->type_name("NAME");
    takes_list("-o,--output", c.output.paths, "FILE",
               "A file to write [output/calibrate-SHEET.svg]");
    takes_set(c.source.sets);
    takes_dpi(c.output.dpi);
    takes_quiet(c.printing);
  }

  /// Returns the struct for the command's flags to fill in.
  template <class Command>
  Command& add(const std::string& name, const std::string& about, const std::string& example) {
    const auto command = std::make_shared<Command>();
    command_ = app_->add_subcommand(name, about);
    command_->footer(fmt::format("Example:\n  inkfield {} {}", name, example));
    command_->callback(
        [call = call_, command] { call->command = [command] { run_in_pipe(*command); }; });
    return *command;
  }

  CLI::Option* takes_list(const std::string& flag, std::vector<std::string>& values,
                          const std::string& kind, const std::string& about) {
    return command_->add_option(flag, values, about + "; may repeat")
        ->allow_extra_args(false)
        ->type_name(kind);
  }

  void takes_set(std::vector<std::string>& sets) {
    takes_list("--set", sets, "KEY=VALUE",
               "Change a key, as in magnets.angle=60 or pen.NAME.color=red");
  }

  void takes_settings(SourceArguments& source) {
    takes_set(source.sets);
    command_
        ->add_option("--config", source.config,
                     "Give an SVG or a photo this config's page, pens, [svg], [paths] and machine")
        ->type_name("FILE");
  }

  void takes_within(std::optional<std::string>& within) {
    command_
        ->add_option("--within", within,
                     "Use fewer lines, so that a picture plots in this time, as in 30min")
        ->type_name("TIME");
  }

  void takes_threads() {
    command_->add_option("--threads", call_->threads, "The most to use [one for each core]")
        ->check(CLI::Range(1, 1024).description(""))
        ->type_name("N");
  }

  CLI::Option* takes_source(auto& command, const std::string& about) {
    command_->add_option("--seed", command.source.seed, "Instead of the config's: 0 to 2^63 - 1")
        ->type_name("N");
    takes_settings(command.source);
    takes_threads();
    takes_quiet(command.printing);
    return command_->add_option("SOURCE", command.source.path, about)->type_name("");
  }

  void takes_outputs(RenderCommand& command, const std::string& fallback) {
    OutputRequest& output = command.output;
    command_
        ->add_option("-o,--output", output.paths,
                     "A file to write, in the format of its extension, or - for an SVG on stdout; "
                     "may repeat [" +
                         fallback + "]")
        ->allow_extra_args(false)
        ->type_name("FILE");
    command_->add_flag("--split-pens", output.split_pens, "Write each pen to a file of its own");
    command_
        ->add_option("--duration", command.duration,
                     "Of a film: an output that ends in .mp4 or .gif [12s]")
        ->type_name("TIME");
    command_->add_flag("--force", output.may_replace_source, "Let an output replace the source");
    takes_dpi(output.dpi);
    takes_json(command.printing, "Print the report instead of the files' names");
  }

  CLI::Option* takes_one_output(std::vector<std::string>& paths, const std::string& about) {
    const auto keep = [&paths](const std::string& path) { paths = {path}; };
    return command_->add_option_function<std::string>("-o,--output", keep, about)
        ->type_name("FILE");
  }

  void takes_machine(MachineArguments& machine) {
    command_->add_option("--port", machine.port, "A serial port, or an AxiDraw's nickname")
        ->type_name("PORT");
    command_
        ->add_option("--at", machine.at,
                     "Where the carriage is, for a GRBL board that has lost its place")
        ->type_name("X,Y,Z");
  }

  void takes_dpi(double& dpi) {
    command_->add_option("--dpi", dpi, "Pixels to the inch in a PNG [150]")->type_name("N");
  }

  void takes_json(Printing& printing, const std::string& about) {
    command_->add_flag("--json", printing.json, about);
  }

  void takes_quiet(Printing& printing) {
    command_->add_flag("-q,--quiet", printing.quiet, "Print only warnings, errors and data");
  }

  CLI::App* app_;
  Invocation* call_;
  CLI::App* command_ = nullptr;
};

/// The commands, or the flags of one, a line each.
std::string words_for_completion(const CLI::App& app, const std::string& name) {
  std::string lines;
  for (const CLI::App* command : app.get_subcommands({})) {
    if (name.empty()) lines += command->get_name() + "\n";
    if (command->get_name() != name) continue;
    for (const CLI::Option* option : command->get_options()) {
      for (const std::string& flag : option->get_lnames()) lines += fmt::format("--{}\n", flag);
    }
  }
  return lines;
}

/// CLI11 lists the words that it could not place. This names the first, and what was likely meant.
void reject_leftovers(const CLI::App& app) {
  const std::vector<std::string> leftovers = app.remaining(true);
  if (leftovers.empty()) return;
  const bool has_command = !app.get_subcommands().empty();
  const std::string word = leftovers.front().substr(0, leftovers.front().find('='));
  std::vector<std::string> known;
  if (!has_command) {
    for (const CLI::App* command : app.get_subcommands({})) known.push_back(command->get_name());
    throw InputError(fmt::format("there is no command \"{}\"; {}", word, suggestion(word, known)));
  }
  const CLI::App& command = *app.get_subcommands().front();
  for (const CLI::Option* option : command.get_options()) {
    for (const std::string& name : option->get_lnames()) known.push_back("--" + name);
  }
  if (word.starts_with('-')) {
    std::vector<std::string> owners;
    for (const CLI::App* other : app.get_subcommands({})) {
      if (other->get_option_no_throw(word) != nullptr) owners.push_back(other->get_name());
    }
    const std::string hint =
        owners.empty() ? suggestion(word, known) : "it belongs to " + joined(owners, ", ");
    throw InputError(fmt::format("{} has no option {}; {}", command.get_name(), word, hint));
  }
  throw InputError(fmt::format("\"{}\" is one argument too many; see inkfield {} --help",
                               leftovers.front(), command.get_name()));
}

}  // namespace

Invocation parse_arguments(int argc, const char* const* argv) {
  Invocation call;
  CLI::App app("Makes pen-plotter art, and plots it.", "inkfield");
  app.set_version_flag("--version", "inkfield " INKFIELD_VERSION);
  app.require_subcommand(0, 1);
  Grammar(app, call).declare();
  app.footer("Example:\n  inkfield new magnets && inkfield preview magnets.toml --seed 7");
  if (argc > 1 && std::string_view(argv[1]) == "--words") {
    print_result(words_for_completion(app, argc > 2 ? argv[2] : ""));
    return {};
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return {};
  } catch (const CLI::ParseError& error) {
    reject_leftovers(app);
    throw InputError(fmt::format("{}; see --help", error.what()));
  }
  if (!call.command) throw InputError("name a command\n\n" + std::string(trimmed(app.help())));

  return call;
}

}  // namespace inkfield
