#pragma once

#include <optional>
#include <string>
#include <vector>

namespace inkfield {

/// The command line, for whichever command it names.
struct Options {
  std::string source;
  std::vector<std::string> outputs;
  std::vector<std::string> assignments;
  std::optional<std::string> seed;
  int threads = 0;  // one for each core
  double dpi = 150;
  std::string view = "ink";
  bool json = false;
  bool quiet = false;
  bool watch = false;
  bool pin = false;
  bool keys = false;
  bool split_pens = false;
  bool force = false;
};

void run_new(const Options& options);
void run_render(const Options& options);
void run_preview(const Options& options);
void run_optimize(const Options& options);
void run_stats(const Options& options);
void run_simulate(const Options& options);
void run_config(const Options& options);
void run_inspect(const Options& options);

}  // namespace inkfield
