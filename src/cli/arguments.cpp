// The only file that includes CLI11, which is slow to compile.
#include "cli/arguments.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "core/error.h"
#include "core/suggestion.h"
#include "core/text.h"

namespace inkfield {
namespace {

/// Adds the commands to `app`, and points their flags into `call`.
class Grammar {
 public:
  Grammar(CLI::App& app, Invocation& call) : app_(&app), call_(&call), options_(&call.options) {}

  void declare() {
    Options& o = *options_;
    add("new", run_new, "List the built-in configs, or write one out to edit",
        "magnets -o mine.toml");
    command_->add_option("NAME", o.source, "A built-in config");
    takes_one_output("Where to write it; - for stdout [NAME.toml]");
    takes_quiet();

    add("render", run_render, "Draw a config or an SVG as SVG, PDF, PNG, G-code or HP-GL",
        "mine.toml --seed 7 -o mine.svg -o mine.png");
    takes_recipe("A config or an SVG")->required();
    takes_outputs("output/NAME-SEED.svg");

    add("optimize", run_optimize, "Make any SVG quicker to plot",
        "sketch.svg -o plot.svg --set paths.max_coats=12");
    takes_recipe("An SVG")->required();
    takes_outputs("output/NAME-optimized.svg");

    add("stats", run_stats, "Measure a config's picture or an SVG", "plot.svg --json");
    takes_recipe("A config or an SVG")->required();
    takes_json("Print the report as JSON");

    add("preview", run_preview, "Draw a config or an SVG as a PNG, to look at",
        "mine.toml --watch -o now.png");
    takes_recipe("A config or an SVG")->required();
    takes_one_output("The PNG [output/NAME-SEED.png]");
    command_
        ->add_option("--view", o.view,
                     "ink, travel (pen-up moves), coats (a heat map), age, or setup [ink]")
        ->type_name("VIEW");
    command_->add_flag("--watch", o.watch, "Draw again whenever the config is saved, until Ctrl-C");
    takes_dpi();
    takes_json("Print the report instead of the file's name");

    add("simulate", run_simulate, "Print the particles' final state as JSON",
        "mine.toml --set simulation.steps=20");
    takes_recipe("A config, a gravity request in a .json file, or - for a request on stdin")
        ->required();
    takes_json("The result is JSON with or without this");

    add("config", run_config, "Print the whole recipe as TOML, with its defaults filled in",
        "output/mine-7.svg --pin > again.toml");
    CLI::Option* const source = takes_recipe("A config, or an SVG that inkfield wrote");
    command_->add_flag("--pin", o.pin, "Spell out the magnets and rules that the seed chose");
    command_->add_flag("--keys", o.keys, "Print the reference of all keys instead")
        ->excludes(source);

    add("inspect", run_inspect, "Chart a config's force curves and distributions",
        "mine.toml -o curves.png");
    takes_recipe("A config")->required();
    takes_one_output("The chart [output/NAME-SEED-inspect.png]");
    takes_dpi();
    takes_json("Print each distribution's mean and deviation");

    declare_batch();
    declare_plot();
    declare_machine();
  }

 private:
  void declare_batch() {
    Options& o = *options_;
    add("batch", run_batch, "Draw a config for many seeds, with a page to choose from",
        "mine.toml --seeds 1..500");
    command_->add_option("CONFIG", o.source, "A config")->type_name("")->required();
    takes_list("--seeds", o.seeds, "SEEDS", "Ranges and lists: 1..500, 3,41,97 or @picks.txt")
        ->required();
    takes_list("--sweep", o.sweeps, "KEY=VALUES", "Cross the seeds with a,b,c or from..to/count");
    takes_list("--only", o.only, "NAME", "Of all those, only the drawings so named, in this order");
    takes_list("--format", o.formats, "LIST", "The files of each drawing [svg,png]");
    takes_one_output("The folder [output/NAME, or output/NAME-edition]")->type_name("DIR");
    command_->add_flag("--edition", o.edition, "Number the drawings in the order given");
    command_->add_option("--expect", o.expected, "How each drawing's fingerprint must start")
        ->type_name("LIST");
    command_->add_flag("--force", o.force, "Replace an edition's files, or any that no batch made");
    command_->add_option("--shard", o.shard, "Draw only this share, as in 3/8, and write no lists")
        ->type_name("K/N");
    takes_set();
    takes_threads();
    takes_dpi();
    takes_json("Print the counts and failures instead of the lists' names");
    takes_quiet();
  }

  void declare_plot() {
    Options& o = *options_;
    add("plot", run_plot, "Draw a config or an SVG on an AxiDraw", "mine.svg --for 90min");
    takes_recipe("A config or an SVG")->required();
    takes_port();
    command_->add_flag("--dry-run", o.dry_run, "Check that it fits, and show its time; no machine");
    command_->add_option("--pen", o.pen, "Only this pen, by name or number")->type_name("PEN");
    command_->add_flag("-y,--yes", o.yes, "Do not wait for Enter before each pen");
    CLI::Option* const resume =
        command_->add_flag("--resume", o.resume, "Carry on where this drawing stopped");
    command_->add_option("--for", o.time_limit, "Then end the stroke and park at home, as in 90min")
        ->type_name("TIME");
    command_->add_option("--from", o.from, "Start this far along the line, as in 31m (metres)")
        ->type_name("LENGTH")
        ->excludes(resume);
    command_->add_option("--to", o.to, "End this far along it")
        ->type_name("LENGTH")
        ->excludes(resume);
    command_->add_flag("--force", o.force, "Start afresh, and forget an unfinished plot")
        ->excludes(resume);
    takes_json("Print the report of what is to be drawn instead of its table");
  }

  void declare_machine() {
    add("machine", run_machine, "Find, ask or move an AxiDraw", "frame mine.svg");
    command_->add_option("ACTION", options_->action, "list, status, up, down, home, off or frame")
        ->required()
        ->type_name("");
    command_->add_option("SOURCE", options_->source, "A config or an SVG, for its page and machine")
        ->type_name("");
    takes_set();
    takes_port();
    takes_quiet();
    takes_json("Print the list or the status as JSON");
  }

  void takes_port() {
    command_->add_option("--port", options_->port, "A serial port, or a board's nickname")
        ->type_name("PORT");
  }

  void add(const std::string& name, void (*run)(const Options&), const std::string& about,
           const std::string& example) {
    command_ = app_->add_subcommand(name, about);
    command_->footer(fmt::format("Example:\n  inkfield {} {}", name, example));
    command_->callback([call = call_, run] { call->command = run; });
  }

  CLI::Option* takes_list(const std::string& flag, std::vector<std::string>& values,
                          const std::string& kind, const std::string& about) {
    return command_->add_option(flag, values, about + "; may repeat")
        ->allow_extra_args(false)
        ->type_name(kind);
  }

  void takes_set() {
    takes_list("--set", options_->assignments, "KEY=VALUE",
               "Change a key, as in magnets.angle=60 or pen.NAME.color=red");
  }

  void takes_threads() {
    command_->add_option("--threads", options_->threads, "The most to use [one for each core]")
        ->check(CLI::Range(1, 1024).description(""))
        ->type_name("N");
  }

  CLI::Option* takes_recipe(const std::string& about) {
    command_->add_option("--seed", options_->seed, "Instead of the config's: 0 to 2^63 - 1")
        ->type_name("N");
    takes_set();
    takes_threads();
    takes_quiet();
    return command_->add_option("SOURCE", options_->source, about)->type_name("");
  }

  void takes_outputs(const std::string& fallback) {
    command_
        ->add_option(
            "-o,--output", options_->outputs,
            "A file to write, in the format of its extension; may repeat [" + fallback + "]")
        ->allow_extra_args(false)
        ->type_name("FILE");
    command_->add_flag("--split-pens", options_->split_pens, "Write each pen to a file of its own");
    command_->add_flag("--force", options_->force, "Let an output replace the source");
    takes_dpi();
    takes_json("Print the report instead of the files' names");
  }

  CLI::Option* takes_one_output(const std::string& about) {
    const auto keep = [o = options_](const std::string& path) { o->outputs = {path}; };
    return command_->add_option_function<std::string>("-o,--output", keep, about)
        ->type_name("FILE");
  }

  void takes_dpi() {
    command_->add_option("--dpi", options_->dpi, "Pixels to the inch in a PNG [150]")
        ->type_name("N");
  }
  void takes_json(const std::string& about) { command_->add_flag("--json", options_->json, about); }
  void takes_quiet() {
    command_->add_flag("-q,--quiet", options_->quiet, "Print only warnings, errors and data");
  }

  CLI::App* app_;
  Invocation* call_;
  Options* options_;
  CLI::App* command_ = nullptr;
};

/// CLI11 lists the words that it could not place. This names the first, and its likely mend.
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
    throw InputError(
        fmt::format("{} has no option {}; {}", command.get_name(), word, suggestion(word, known)));
  }
  throw InputError(fmt::format("\"{}\" is one argument too many; see inkfield {} --help",
                               leftovers.front(), command.get_name()));
}

}  // namespace

Invocation parse_arguments(int argc, const char* const* argv) {
  Invocation call;
  CLI::App app("Particle simulations, drawn for pen plotters.", "inkfield");
  app.set_version_flag("--version", "inkfield " INKFIELD_VERSION);
  app.require_subcommand(0, 1);
  Grammar(app, call).declare();
  app.footer("Example:\n  inkfield new magnets && inkfield preview magnets.toml --seed 7");
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return {};
  } catch (const CLI::ParseError& error) {
    reject_leftovers(app);
    throw InputError(fmt::format("{}; see --help", error.what()));
  }
  if (call.command == nullptr)
    throw InputError("name a command\n\n" + std::string(trimmed(app.help())));
  if (!(call.options.dpi >= 1 && call.options.dpi <= 10'000))
    throw InputError("--dpi must be from 1 to 10000");
  return call;
}

}  // namespace inkfield
