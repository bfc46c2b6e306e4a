#include <nlohmann/json.hpp>

#include "core/new_file.h"
#include "core/text.h"
#include "series/expect.h"
#include "series/lists.h"
#include "series/page.h"

namespace inkfield {
namespace {

/// JSON with no "<", so that no text can end the script that holds it.
std::string in_script(const nlohmann::json& json) {
  std::string safe;
  for (const char c : json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace))
    safe += c == '<' ? std::string("\\u003c") : std::string(1, c);
  return safe;
}

/// What a browser keeps the folder's stars under. It is a hash, since the path is private, and the
/// same as `hashOf` in page/storage.js gives.
std::uint32_t id_of(const Listing& listing) {
  std::string folder = listing.folder->path.lexically_normal();
  if (folder.ends_with('/')) folder.pop_back();
  std::uint32_t hash = 0;
  for (const char32_t code :
       code_points_of(one_line("inkfield stars of " + listing.series->name + " in " + folder))) {
    const std::uint32_t first_utf16_unit = code > 0xffff ? 0xd7c0 + (code >> 10U) : code;
    hash = (hash ^ first_utf16_unit) * 16777619U;
  }
  return hash;
}

nlohmann::json about(const Listing& listing) {
  const Series& series = *listing.series;
  nlohmann::json variants = nlohmann::json::array();
  for (const Variant& variant : series.variants) {
    const Page page = lay_out(variant.recipe.page);
    nlohmann::json pens = nlohmann::json::array();
    for (const Pen& pen : variant.recipe.pens)
      pens.push_back({{"name", pen.name}, {"color", to_hex(pen.color)}});
    variants.push_back(
        {{"paper", to_hex(page.paper)}, {"shape", page.size.x / page.size.y}, {"pens", pens}});
  }
  return {{"title", title_of(series)},
          {"name", series.name},
          {"id", id_of(listing)},
          {"command", listing.command},
          {"editionFolder", listing.edition_folder},
          {"isSwept", !series.swept_keys.empty()},
          {"isEdition", series.is_edition()},
          {"hasFrames", series.has_frames()},
          {"extensions", listing.folder->extensions},
          {"variants", variants}};
}

}  // namespace

void write_index(const Listing& listing) {
  const std::size_t slot = index_page.find(page_data_slot);
  NewFile file(listing.folder->index());
  file.append(index_page.substr(0, slot));
  file.append("[" + in_script(about(listing)));
  for (const auto& [entry, summary, balance] : listing.rows) {
    const PathSettings& paths = listing.series->variants[entry->variant].recipe.paths;
    file.append(",\n" + in_script({{"name", entry->name},
                                   {"word", shell_word(entry->name)},
                                   {"label", label_of(*listing.series, *entry)},
                                   {"seed", std::to_string(entry->seed)},  // too long for a double
                                   {"variant", entry->variant},
                                   {"fingerprint", summary->fingerprint},
                                   {"token", picture_token(summary->fingerprint, paths)},
                                   {"frame", entry->frame},
                                   {"coverage", summary->figure("coverage")},
                                   {"seconds", summary->figure("plot_seconds")},
                                   {"balance", balance},
                                   {"pens", summary->pen_coverage}}));
  }
  file.append("]");
  file.append(index_page.substr(slot + page_data_slot.size()));
  file.finish();
}

}  // namespace inkfield
