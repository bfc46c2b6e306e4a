#include <fmt/format.h>

#include "core/files.h"
#include "core/limits.h"
#include "core/new_file.h"
#include "core/units.h"
#include "formats/contact_sheet.h"
#include "series/lists.h"

namespace inkfield {

void write_contacts(const Listing& listing) {
  const Series& series = *listing.series;
  const auto contact = [&](std::size_t i) -> Contact {
    const auto& [entry, summary, balance] = listing.rows[i];
    return {read_file(listing.folder->file(entry->name, thumbnail_extension), limits::svg_bytes),
            lay_out(series.variants[entry->variant].recipe.page).size, label_of(series, *entry),
            fmt::format("{}  {:.0f}% inked", duration_text(summary->figure("plot_seconds")),
                        100 * summary->figure("coverage"))};
  };
  NewFile file(listing.folder->contact_sheet());
  write_contact_sheet(file, title_of(series), lay_out(series.variants.front().recipe.page).size,
                      listing.rows.size(), contact);
  file.finish();
}

bool are_our_certificates(const std::filesystem::path& path) {
  return is_regular_file(path) &&
         read_file(path, limits::svg_bytes).find("/Creator (inkfield)") != std::string::npos;
}

void write_certificates(const Listing& listing) {
  const Series& series = *listing.series;
  const std::filesystem::path path = listing.folder->certificates();
  if (is_regular_file(path) && !are_our_certificates(path))
    move_file(path, place_to_keep(listing.folder->outdated() / path.filename(),
                                  read_file(path, limits::svg_bytes)));
  const auto certificate = [&](std::size_t i) -> Certificate {
    const auto& [entry, summary, balance] = listing.rows[i];
    const Recipe& recipe = series.variants[entry->variant].recipe;
    const Point size = lay_out(recipe.page).size;
    return {read_file(listing.folder->file(entry->name, thumbnail_extension), limits::svg_bytes),
            size,
            one_line(recipe.title.empty() ? series.name : recipe.title),
            {{"Number", fmt::format("{} of {}", entry->number, series.edition_size())},
             {"Sheet", fmt::format("{:.0f} × {:.0f} mm", size.x, size.y)},
             {"Seed", std::to_string(entry->seed)},
             {"Fingerprint", summary->fingerprint}}};
  };
  NewFile file(path);
  write_certificate_pages(file, title_of(series), listing.rows.size(), certificate);
  file.finish();
}

}  // namespace inkfield
