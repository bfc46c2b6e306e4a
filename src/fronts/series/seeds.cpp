#include "series/seeds.h"

#include <fmt/format.h>

#include <cmath>

#include "core/error.h"
#include "core/files.h"
#include "core/keys.h"
#include "core/limits.h"
#include "core/text.h"
#include "document/toml_text.h"
#include "series/csv.h"

namespace inkfield {
namespace {

void add_range(std::vector<std::int64_t>& seeds, std::string_view word, const std::string& origin) {
  const std::size_t dots = word.find("..");
  const std::int64_t first = number_in<std::int64_t>(word.substr(0, dots)).value_or(-1);
  const std::int64_t last = dots == std::string_view::npos
                                ? first
                                : number_in<std::int64_t>(word.substr(dots + 2)).value_or(-1);
  if (first < 0 || last < 0) {
    throw InputError(
        fmt::format("{}: \"{}\" is neither a seed from 0 to 2^63 - 1 nor a range such as 1..500",
                    origin, one_line(word.substr(0, 60))));
  }
  const std::int64_t steps = std::abs(last - first);
  if (steps >= limits::batch_drawings - std::ssize(seeds))
    throw InputError(fmt::format("{}: the limit is {} seeds", origin, limits::batch_drawings));
  for (std::int64_t i = 0; i <= steps; ++i) seeds.push_back(last < first ? first - i : first + i);
}

constexpr std::string_view seed_separators = ", \t";

void add_file(std::vector<std::int64_t>& seeds, const std::string& path) {
  const std::string text = read_text(path, limits::config_bytes);
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = take_until(rest, "\r\n");
    for (const std::string_view word : split(line.substr(0, line.find('#')), seed_separators))
      add_range(seeds, word, path);
  }
}

/// Splits at the commas that are in no brackets or quotes.
std::vector<std::string> listed_values(std::string_view text) {
  std::vector<std::string> values(1);
  for (int depth = 0; !text.empty();) {
    const char c = text.front();
    const bool opens_quote =
        (c == '"' || c == '\'') && (depth > 0 || trimmed(values.back()).empty());
    const std::string_view part = text.substr(0, opens_quote ? quoted_length(text) : 1);
    text.remove_prefix(part.size());
    if (c == '[' || c == '{' || c == '(') ++depth;
    if (c == ']' || c == '}' || c == ')') --depth;
    if (c == ',' && depth <= 0) {
      values.emplace_back();
    } else {
      values.back() += part;
    }
  }
  for (std::string& value : values) value = std::string(trimmed(value));
  return values;
}

std::vector<std::string> spaced_values(double from, std::string_view rest,
                                       const std::string& origin) {
  const std::size_t slash = std::min(rest.find('/'), rest.size());
  const double to = number_in<double>(rest.substr(0, slash)).value_or(infinity);
  const int count = number_in<int>(rest.substr(std::min(slash + 1, rest.size()))).value_or(0);
  if (!std::isfinite(to - from) || count < 2 || count > limits::batch_variants) {
    throw InputError(
        fmt::format("{}: write a range as from..to/count, such as 60..90/4, with a "
                    "count from 2 to {}",
                    origin, limits::batch_variants));
  }
  std::vector<std::string> values;
  for (int i = 0; i < count; ++i) {
    const double value = from + (to - from) * i / (count - 1);
    const bool is_rounding_error = std::abs(value) < 1e-14 * std::abs(from);
    values.push_back(fmt::format("{:.12g}", is_rounding_error ? 0 : value));
  }
  return values;
}

}  // namespace

std::vector<std::int64_t> parse_seeds(const std::string& text, const std::string& origin) {
  std::vector<std::int64_t> seeds;
  for (const std::string_view part : split(text, ",")) {
    if (trimmed(part).starts_with('@')) {
      add_file(seeds, std::string(trimmed(part).substr(1)));
      continue;
    }
    for (const std::string_view word : split(part, " \t\r\n")) add_range(seeds, word, origin);
  }
  if (seeds.empty()) throw InputError(origin + " names no seed; write 1..500, 3,41,97 or @FILE");
  return seeds;
}

Sweep parse_sweep(const std::string& text, const std::string& source) {
  const std::string origin = source + " " + text;
  const std::size_t equals = std::min(text.find('='), text.size());
  Sweep sweep{std::string(trimmed(text.substr(0, equals))), {}};
  sweep.origin = source;
  if (sweep.key == "seed") throw InputError(origin + ": seeds have a list of their own");
  const std::string_view values = std::string_view(text).substr(std::min(equals + 1, text.size()));
  if (trimmed(values).starts_with('@') && values.find(',') == std::string_view::npos) {
    const std::filesystem::path file = trimmed(values).substr(1);
    if (!is_regular_file(file))
      throw InputError(fmt::format(
          "{}: there is no file {}; for a text that starts with @, put it in double quotes", origin,
          file.string()));
    sweep.values = lines_in(file);
    sweep.is_from_file = true;
    if (sweep.values.empty())
      throw InputError(origin + ": the file is empty; write a value on each line");
    return sweep;
  }
  const std::size_t dots = values.find("..");
  const auto from = number_in<double>(values.substr(0, dots));
  sweep.is_range = from && dots != std::string_view::npos;
  sweep.values = from && sweep.is_range ? spaced_values(*from, values.substr(dots + 2), origin)
                                        : listed_values(values);
  if (is_among("", sweep.values))
    throw InputError(origin + ": a value is missing; write key=a,b,c or key=from..to/count");
  return sweep;
}

Sweep with_whole_values(Sweep sweep) {
  for (std::string& value : sweep.values) {
    // Adding 0 makes 0 of -0.
    value = fmt::format("{:.0f}", std::round(number_in<double>(value).value_or(0)) + 0.0);
    sweep.digits = std::max(sweep.digits, value.size());
  }
  sweep.values.erase(std::unique(sweep.values.begin(), sweep.values.end()), sweep.values.end());
  sweep.is_range = false;
  return sweep;
}

}  // namespace inkfield
