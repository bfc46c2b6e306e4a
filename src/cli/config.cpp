#include "cli/console.h"
#include "cli/options.h"
#include "cli/source.h"
#include "core/error.h"
#include "recipe/reference.h"
#include "recipe/writer.h"
#include "render/render.h"

namespace inkfield {

void run_config(const Options& options) {
  if (options.keys) {
    print_result(reference_page());
    return;
  }
  if (options.source.empty()) throw InputError("SOURCE is required; see --help");
  const Recipe recipe = load_source(options);
  print_result(to_toml(options.pin ? pinned(recipe) : recipe, Comments::help));
}

}  // namespace inkfield
