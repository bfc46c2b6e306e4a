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

}  // namespace inkfield
