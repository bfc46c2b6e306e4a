#include "app/batch.h"
#include <fmt/format.h>
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/remedies.h"
#include "core/error.h"
#include "core/text.h"
#include "report/json.h"

namespace inkfield {
namespace {

Shard parse_shard(const std::string& text) {
  const auto parts = split(text, "/");
  const std::size_t number = parts.size() == 2 ? number_in<std::size_t>(parts[0]).value_or(0) : 0;
  const std::size_t count = parts.size() == 2 ? number_in<std::uint32_t>(parts[1]).value_or(0) : 0;
  if (number >= 1 && number <= count) return {number - 1, count};
  throw InputError(fmt::format(
      "--shard must be a share such as 3/8, counted from 1/8 to 8/8, not \"{}\"", text));
}

std::vector<std::string> words_in(const std::string& text, std::string_view separators) {
  const auto words = split(text, separators);
  return {words.begin(), words.end()};
}

std::vector<std::string> absolute_paths_in_sweep(const std::string& text) {
  const Sweep sweep = parse_sweep(text, "--sweep");
  if (sweep.is_from_file) return {std::string(trimmed(text.substr(text.find('@') + 1)))};
  std::vector<std::string> paths;
  for (const std::string& value : sweep.values) {
    for (const std::string& path :
         absolute_paths_in(parse_edit(sweep.key + "=" + value, "--sweep")))
      paths.push_back(path);
  }
  return paths;
}

std::string command_line_of(const BatchCommand& command, CommandPlaces& places) {
  const SourceArguments& source = command.source;
  std::string line = "inkfield batch " + private_word(source.path, {source.path}, places);
  if (!source.config.empty())
    line += " --config " + private_word(source.config, {source.config}, places);
  for (const std::string& set : source.sets)
    line += " --set " + private_word(set, absolute_paths_in(parse_edit(set, "--set")), places);
  for (const std::string& sweep : command.sweeps)
    line += " --sweep " + private_word(sweep, absolute_paths_in_sweep(sweep), places);
  if (!command.data.empty())
    line += " --data " + private_word(command.data, {command.data}, places);
  for (const std::string& format : command.formats) line += " --format " + shell_word(format);
  if (source.within) line += " --within " + shell_word(*source.within);
  if (command.frames) line += fmt::format(" --frames {}", *command.frames);
  if (command.window) line += fmt::format(" --window {}", *command.window);
  return line + (command.dpi == BatchCommand{}.dpi ? "" : fmt::format(" --dpi {}", command.dpi));
}

BatchRequest batch_request_of(const BatchCommand& command) {
  if (command.seeds.empty() && command.sweeps.empty() && command.data.empty() && !command.frames &&
      command.copies == 1)
    throw InputError(
        "--seeds is required, unless there is a --sweep, --data, --copies or --frames; see --help");
  Paths files;
  BatchRequest request{{command.source.path,
                        config_edits(request_of(command.source), files),
                        {},
                        {},
                        command.only,
                        words_in(command.expected, ", "),
                        command.edition}};
  if (!command.seeds.empty())
    request.series.seeds = parse_seeds(joined(command.seeds, ","), "--seeds");
  if (command.frames) request.series.frames = Moment{1, *command.frames, command.window};
  for (const std::string& sweep : command.sweeps)
    request.series.sweeps.push_back(parse_sweep(sweep, "--sweep"));
  if (!command.folder.empty()) request.folder = command.folder.front();
  if (!command.formats.empty()) request.formats = words_in(joined(command.formats, ","), ", .");
  request.series.within_seconds = request_of(command.source).within_seconds;
  if (command.shard) request.shard = parse_shard(*command.shard);
  request.series.data = command.data;
  request.series.copies = command.copies;
  request.film = command.film;
  if (command.duration) request.film_seconds = film_seconds_in(*command.duration);
  request.dpi = command.dpi;
  request.may_replace = command.force;
  request.places.start = ".";
  request.command = command_line_of(command, request.places);
  return request;
}

/// A fault of the config may well show in every seed.
std::vector<std::string> first_few(std::vector<std::string> messages) {
  constexpr std::size_t few = 10;
  if (messages.size() <= few + 1) return messages;
  const std::string rest = fmt::format("and {} more", messages.size() - few);
  messages.resize(few);
  messages.push_back(rest);
  return messages;
}

}  // namespace

void run(const BatchCommand& command) {
  const PlannedBatch batch = plan_batch(batch_request_of(command));
  print_warnings(batch.series.warnings);
  const BatchResult result = with_progress(command.printing.quiet, [&](const Progress& progress) {
    return draw_batch(batch, progress);
  });
  print_warnings(first_few(result.warnings));
  print_notes(result.notes);
  if (result.lacks_numbers)
    print_warning(
        "this edition was drawn without numbers; to draw it again with them, add --force");
  std::vector<std::string> failures;
  for (const Error& failure : result.failures)
    print_error(failures.emplace_back(terminal_words(failure)));

  std::vector<std::string> lists = write_lists(batch, result);
  if (!command.film.empty() && !result.refusal && result.failures.empty()) {
    lists.push_back(with_progress(command.printing.quiet, [&](const Progress& progress) {
      write_batch_film(batch, progress.stage("filming"));
      return command.film;
    }));
  }
  if (!command.printing.quiet && !result.refusal)
    print_note(fmt::format("{} drawn, {} up to date", result.drawn, result.kept));
  print_outcome(command.printing, lists,
                [&] { return batch_json(result.drawn, result.kept, failures, lists); });
  if (result.refusal) throw RunError(*result.refusal);
  if (!result.failures.empty())
    throw RunError(counted(result.failures.size(), "drawing") + " failed");
}

}  // namespace inkfield
