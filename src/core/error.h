#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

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

/// The arguments or a file are at fault, and the message says how to fix them.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
  InputError(Location location, std::string_view complaint)
      : std::runtime_error(located(location, complaint)), where(std::move(location)) {}

  /// A copy of this error, with `remark` after its message.
  [[nodiscard]] InputError with_remark(std::string_view remark) const;

  Location where{};
};

/// A key that takes a whole number was given a fraction.
struct FractionError : InputError {
  explicit FractionError(const InputError& error) : InputError(error) {}
};

/// The input was valid, but the disk or a library failed.
struct RunError : std::runtime_error {
  using std::runtime_error::runtime_error;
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
