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

  // For a batch.
  std::vector<std::string> seeds;
  std::vector<std::string> sweeps;
  std::vector<std::string> formats;
  std::vector<std::string> only;
  std::string expected;
  std::optional<std::string> shard;
  bool edition = false;

  // For the machine.
  std::string action;
  std::string port;
  std::optional<std::string> pen;
  std::optional<std::string> time_limit;
  std::optional<std::string> from;
  std::optional<std::string> to;
  bool yes = false;
  bool dry_run = false;
  bool resume = false;
};

void run_new(const Options& options);
void run_render(const Options& options);
void run_preview(const Options& options);
void run_optimize(const Options& options);
void run_stats(const Options& options);
void run_simulate(const Options& options);
void run_config(const Options& options);
void run_inspect(const Options& options);
void run_batch(const Options& options);
void run_plot(const Options& options);
void run_machine(const Options& options);

}  // namespace inkfield
