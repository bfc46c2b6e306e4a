#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace inkfield {

/// The arguments or a file are at fault, and the message says how to mend them.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The input was sound, but the disk or a library failed.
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
