#include "cli/commands.h"

#include <fmt/format.h>
#include "cli/console.h"
#include "core/error.h"
#include "core/text.h"
#include "core/units.h"

namespace inkfield {

double seconds_in(const std::string& flag, const std::string& text) {
  const double seconds = parse_duration(text).value_or(0);
  if (seconds > 0) return seconds;
  throw InputError(fmt::format(
      "{} must be a time in s, min or h, such as 90min or 1.5h, not \"{}\"", flag, text));
}

double film_seconds_in(const std::string& text) {
  const double seconds = number_in<double>(text).value_or(parse_duration(text).value_or(0));
  if (seconds > 0 && seconds <= limits::film_seconds) return seconds;
  throw InputError(fmt::format(
      "--duration must be a time of up to an hour, such as 15s or 1min, not \"{}\"", text));
}

SourceRequest request_of(const SourceArguments& arguments) {
  SourceRequest request{arguments.path, parse_edits(arguments.sets, "--set")};
  request.config = arguments.config;
  if (arguments.within) request.within_seconds = seconds_in("--within", *arguments.within);
  if (!arguments.seed) return request;
  // Not left to CLI11, which would read 010 as eight.
  request.seed = number_in<std::int64_t>(*arguments.seed).value_or(-1);
  if (request.seed < 0)
    throw InputError(fmt::format("--seed must be a whole number from 0 to 2^63 - 1, not \"{}\"",
                                 *arguments.seed));
  return request;
}

void print_outcome(const Printing& printing, const std::vector<std::string>& files,
                   const std::function<std::string()>& json) {
  if (printing.json) {
    print_result(json());
  } else if (!printing.quiet && !files.empty()) {
    print_result(joined(files, "\n") + "\n");
  }
}

}  // namespace inkfield
