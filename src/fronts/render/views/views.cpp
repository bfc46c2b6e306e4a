#include "render/views/views.h"

#include <fmt/format.h>

#include <array>

#include "core/error.h"
#include "core/suggestion.h"
#include "core/text.h"

namespace inkfield {
namespace {

Drawing ink_view(const Recipe* /*recipe*/, const Rendering& rendering,
                 const Progress& /*progress*/) {
  return rendering.drawing;
}

}  // namespace

const View& view_named(std::string_view name) {
  static constexpr auto views = std::to_array<View>({{"ink", ink_view},
                                                     {"travel", travel_view},
                                                     {"coats", coats_view},
                                                     {"age", age_view, true},
                                                     {"setup", setup_view, true},
                                                     {"target", nullptr, true, target_view}});
  for (const View& view : views) {
    if (view.name == lower_case(name)) return view;
  }
  throw InputError(
      fmt::format("there is no view \"{}\"; {}", name, suggestion(name, names_in(views))));
}

}  // namespace inkfield
