#include "series/batch.h"

#include <fmt/format.h>

#include "cli/console.h"
#include "cli/options.h"
#include "cli/output.h"
#include "core/error.h"
#include "core/suggestion.h"
#include "core/text.h"
#include "formats/format.h"
#include "report/json.h"
#include "series/lists.h"

namespace inkfield {
namespace {

Shard shard_of(const Options& options) {
  if (!options.shard) return {};
  const auto parts = split(*options.shard, "/");
  const std::size_t number = parts.size() == 2 ? number_in<std::size_t>(parts[0]).value_or(0) : 0;
  const std::size_t count = parts.size() == 2 ? number_in<std::uint32_t>(parts[1]).value_or(0) : 0;
  if (number >= 1 && number <= count) return {number - 1, count};
  throw InputError(fmt::format(
      "--shard must be a share such as 3/8, counted from 1/8 to 8/8, not \"{}\"", *options.shard));
}

Series series_of(const Options& options) {
  SeriesRequest request{options.source,
                        options.assignments,
                        parse_seeds(joined(options.seeds, ",")),
                        {},
                        options.only,
                        {},
                        options.edition};
  for (const std::string_view start : split(options.expected, ", "))
    request.expected.emplace_back(start);
  for (const std::string& sweep : options.sweeps) request.sweeps.push_back(parse_sweep(sweep));
  return plan_series(request);
}

Folder folder_of(const Options& options, const Series& series) {
  Folder folder{options.outputs.empty()
                    ? fmt::format("output/{}{}", series.name, options.edition ? "-edition" : "")
                    : options.outputs.front(),
                {std::string(thumbnail_extension)},
                options.dpi};
  const std::string formats = options.formats.empty() ? "svg,png" : joined(options.formats, ",");
  for (const std::string_view word : split(formats, ", .")) {
    const std::string extension = "." + lower_case(word);
    if (!is_among(extension, format_extensions()))
      throw InputError(fmt::format("--format has no \"{}\"; {}", word,
                                   suggestion(extension, format_extensions())));
    const Format& format = format_of("any" + extension);
    for (const Variant& variant : series.variants) {
      if (format.check != nullptr)
        format.check(lay_out(variant.recipe.page), {{}, {}, {}, options.dpi});
    }
    if (!is_among(format.extension, folder.extensions))
      folder.extensions.emplace_back(format.extension);
  }
  return folder;
}

std::string command_of(const Options& options) {
  std::string command = "inkfield batch " + shell_word(options.source);
  for (const auto& [flag, values] : {std::pair{" --set ", options.assignments},
                                     {" --sweep ", options.sweeps},
                                     {" --format ", options.formats}}) {
    for (const std::string& value : values) command += flag + shell_word(value);
  }
  return command + (options.dpi == Options{}.dpi ? "" : fmt::format(" --dpi {}", options.dpi));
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

void run_batch(const Options& options) {
  const Shard shard = shard_of(options);
  const Series series = series_of(options);
  const Folder folder = folder_of(options, series);
  print_warnings(series.warnings);
  const BatchResult result = with_progress(options.quiet, [&](const Progress& progress) {
    return draw_batch(series, folder, shard, options.force, progress);
  });
  print_warnings(first_few(result.warnings));
  for (const std::string& failure : result.failures) print_error(failure);

  std::vector<std::string> lists;
  if (!options.shard) {
    const Listing listing{&series, &folder, rows_of(series, result.summaries), command_of(options)};
    write_manifest(listing);
    write_index(listing);
    write_sheet(listing);
    for (const std::filesystem::path& list : folder.lists()) lists.push_back(list);
  }
  if (!options.quiet) print_note(fmt::format("{} drawn, {} up to date", result.drawn, result.kept));
  print_outcome(options, lists,
                [&] { return batch_json(result.drawn, result.kept, result.failures, lists); });
  if (!result.failures.empty())
    throw RunError(counted(result.failures.size(), "drawing") + " failed");
}

}  // namespace inkfield
