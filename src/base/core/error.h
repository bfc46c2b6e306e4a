#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "core/remedy.h"

namespace inkfield {

/// Where a fault in the input lies. Whatever is not known is empty or 0.
struct Location {
  std::string file{};
  int line = 0;  // from 1
  int column = 0;
  std::string key{};       // as `--set` takes it: "magnets.speed", "family.dust.count"
  std::string argument{};  // in place of a file: "--set magnets.speed=fast"
};

/// Prefixes `text` with as much of the location as is known, such as "rings.toml:14:9: ".
[[nodiscard]] std::string located(const Location& where, std::string_view text);

/// A message and the words of its remedy, which may be empty, joined as the message's end asks.
[[nodiscard]] std::string with_remedy(std::string message, std::string remedy);

/// A failure, and what to do about it if the fronts word that differently.
struct Error : std::runtime_error {
  explicit Error(const std::string& message, Remedy way_out = Remedy::none,
                 std::string its_detail = {})
      : std::runtime_error(message), remedy(way_out), detail(std::move(its_detail)) {}

  Remedy remedy;
  std::string detail;  // of the remedy
};

/// The arguments or a file are at fault, and the message or the remedy says how to fix them.
struct InputError : Error {
  using Error::Error;
  InputError(Location location, std::string_view complaint, Remedy way_out = Remedy::none,
             std::string its_detail = {})
      : Error(located(location, complaint), way_out, std::move(its_detail)),
        where(std::move(location)) {}

  /// A copy of this error, with `remark` after its message.
  [[nodiscard]] InputError with_remark(std::string_view remark) const;

  Location where{};
};

/// A key that takes a whole number was given a fraction.
struct FractionError : InputError {
  explicit FractionError(const InputError& error) : InputError(error) {}
};

/// The input was valid, but the disk or a library failed.
struct RunError : Error {
  using Error::Error;
};

/// A plot ended early, and can be resumed.
struct PlotStopped : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A complaint about one key, from code that knows the settings but not the file they came from.
/// The config reader puts the file, the line and the key's full name in front of it.
struct KeyError : InputError {
  KeyError(std::string key_path, const std::string& complaint)
      : InputError(complaint), key(std::move(key_path)) {}

  std::string key;  // relative to the table being checked: "max", "rule[2].curve"
};

}  // namespace inkfield
