// Each command: its arguments, and the function that asks app/ for it and prints the outcome.

#pragma once

#include <optional>
#include <string>
#include <vector>
#include "app/pictures.h"
#include "plotter/connect.h"

namespace inkfield {

struct Printing {
  bool json = false;
  bool quiet = false;
};

/// A source and its edits, as they were typed.
struct SourceArguments {
  std::string path;
  std::vector<std::string> sets;
  std::optional<std::string> seed;
  std::string config;
  std::optional<std::string> within;
};
/// Throws unless the text is a time.
[[nodiscard]] double seconds_in(const std::string& flag, const std::string& text);
/// The same for the length of a film, which may be a plain number of seconds.
[[nodiscard]] double film_seconds_in(const std::string& text);
[[nodiscard]] SourceRequest request_of(const SourceArguments& arguments);

struct NewCommand {
  std::string name;
  std::vector<std::string> sets;
  std::vector<std::string> output;  // one at most
  Printing printing;
};
void run(const NewCommand& command);

struct ConfigCommand {
  SourceArguments source;
  bool pin = false;
  bool keys = false;
  Printing printing;
};
void run(const ConfigCommand& command);

struct SimulateCommand {
  SourceArguments source;
  Printing printing;
};
void run(const SimulateCommand& command);

struct RenderCommand {
  SourceArguments source;
  OutputRequest output;
  std::optional<std::string> duration;
  Printing printing;
};
void run(const RenderCommand& command);

struct OptimizeCommand : RenderCommand {};
void run(const OptimizeCommand& command);

struct InspectCommand : RenderCommand {};
void run(const InspectCommand& command);

struct StatsCommand {
  SourceArguments source;
  Printing printing;
};
void run(const StatsCommand& command);

struct PreviewCommand {
  SourceArguments source;
  PreviewRequest preview;
  bool watch = false;
  Printing printing;
};
void run(PreviewCommand command);

struct BatchCommand {
  SourceArguments source;
  std::vector<std::string> seeds;
  std::vector<std::string> sweeps;
  std::vector<std::string> only;
  std::vector<std::string> formats;
  std::vector<std::string> folder;  // one at most
  std::string expected;
  std::string data;
  std::string film;
  std::optional<std::string> duration;
  int copies = 1;
  std::optional<std::string> shard;
  std::optional<int> frames;
  std::optional<int> window;
  double dpi = FileOptions{}.dpi;
  bool edition = false;
  bool force = false;
  Printing printing;
};
void run(const BatchCommand& command);

struct LayoutCommand {
  std::vector<std::string> sources;
  std::vector<std::string> sets;
  std::optional<std::string> grid;
  std::string gap = "0";
  bool marks = false;
  std::optional<std::string> within;
  OutputRequest output;
  Printing printing;
};
void run(const LayoutCommand& command);

struct TileCommand {
  SourceArguments source;
  std::string overlap = "10";
  bool marks = false;
  OutputRequest output;
  Printing printing;
};
void run(const TileCommand& command);

struct FontsCommand {
  OutputRequest output;
  Printing printing;
};
void run(const FontsCommand& command);

struct MachineArguments {
  std::string port;
  std::optional<std::string> at;
};
/// It stops at Ctrl-C.
[[nodiscard]] Connection connection_of(const MachineArguments& arguments);

struct PlotCommand {
  SourceArguments source;
  MachineArguments machine;
  std::optional<std::string> pen;
  std::optional<std::string> time_limit;
  std::optional<std::string> from;
  std::optional<std::string> to;
  std::optional<std::string> trial;
  bool yes = false;
  bool dry_run = false;
  bool resume = false;
  bool force = false;
  Printing printing;
};
void run(const PlotCommand& command);

struct MachineCommand {
  std::string action;
  SourceArguments source;
  MachineArguments machine;
  Printing printing;
};
void run(const MachineCommand& command);

struct CalibrateCommand {
  std::string sheet;
  SourceArguments source;
  std::optional<std::string> pen;
  OutputRequest output;
  Printing printing;
};
void run(const CalibrateCommand& command);

struct StudioCommand {
  std::string source;
  std::optional<int> port;
  std::string machine;
  std::string listen;
  bool no_open = false;
};
void run(const StudioCommand& command);

/// Prints the report under `--json`; otherwise the files' names, unless `--quiet`.
void print_outcome(const Printing& printing, const std::vector<std::string>& files,
                   const std::function<std::string()>& json);

}  // namespace inkfield
