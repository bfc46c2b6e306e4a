#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "support/sandbox.h"

namespace inkfield {

/// A sandbox with a small config of two pens, a.toml.
struct BatchBox : Sandbox {
  BatchBox() {
    write("a.toml",
          "[page]\nsize = 'a6'\n[magnets]\n[simulation]\nsteps = 40\n[caption]\n"
          "[[family]]\nname = 'red'\ncount = 9\n[[family]]\nname = 'blue'\ncount = 5\n");
  }

  /// How many it drew.
  [[nodiscard]] int batch(const std::string& arguments) const {
    return nlohmann::json::parse(ok("inkfield batch a.toml --json " + arguments))["drawn"];
  }

  /// As Python reads it.
  [[nodiscard]] nlohmann::json manifest(const std::string& folder) const {
    return nlohmann::json::parse(
        ok("python3 -c 'import csv, json, sys; print(json.dumps(list("
           "csv.DictReader(sys.stdin))))' <" +
           folder + "/manifest.csv"));
  }

  /// Every file's name and hash.
  [[nodiscard]] std::string sums(const std::string& folder) const {
    return ok("find " + folder + " -type f | sort | xargs md5sum");
  }
};

}  // namespace inkfield
