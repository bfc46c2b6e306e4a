#include "recipe/starter.h"

#include <fmt/format.h>

#include "depth/files/kinds.h"
#include "document/toml.h"
#include "image/decode.h"

namespace inkfield {
namespace {

constexpr std::string_view photo_starter = R"(
[image]
file = {}
)";

constexpr std::string_view model_starter = R"(
[[solid]]
mesh = {}

[camera]
elevation = 14
azimuth = 25
perspective = 15

[light]
elevation = 40
azimuth = -50
)";

constexpr std::string_view map_starter = R"(
[terrain]
file = {}
)";

constexpr std::string_view route_starter = R"toml(
[[pen]]
name = "lines"

[[pen]]
name = "route"
width = 0.5

[[shape]]
name = "route"
route = {}
outline = "route"

[field]
level = "distance('route') * (0.5 + noise(x / 70, y / 70))"
speed = 0.8

[[family]]
name = "lines"
count = 3000
spawn = {{ layout = "even" }}
outside = "route"
clearance = 0.8

[simulation]
steps = 300

[paths]
spacing = 1.3
min_length = 3
)toml";

}  // namespace

bool has_starter(const std::filesystem::path& path) {
  return names_a_photo(path) || depth_file_kind(path) != DepthFile::none;
}

std::string starter_text(const std::filesystem::path& path, const std::string& name) {
  constexpr std::array starters{photo_starter, model_starter, map_starter, route_starter};
  return "version = 2\n" +
         fmt::format(fmt::runtime(starters.at(static_cast<std::size_t>(depth_file_kind(path)))),
                     to_toml({name}));
}

}  // namespace inkfield
