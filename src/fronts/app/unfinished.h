// What a source's journal tells of an unfinished sheet, without reading its strokes.

#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "app/source.h"
#include "core/folder_claim.h"
#include "plotter/journal.h"

namespace inkfield {

[[nodiscard]] std::filesystem::path journal_path_of(const SourceRequest& source);

/// None if there is no journal.
[[nodiscard]] std::optional<SheetStart> sheet_start_of(const SourceRequest& source);

/// For a request that has a text in place of a file.
[[nodiscard]] std::optional<StudioConfig> studio_config_of(const SourceRequest& source);

/// Takes X.svg.toml for X.svg with that config, as the studio does.
[[nodiscard]] SourceRequest with_its_svg(SourceRequest source);

/// Gives a request the config with which the studio began its sheet, unless that file has since
/// been changed.
[[nodiscard]] SourceRequest as_begun(SourceRequest source);

/// Throws if another process is plotting the same source.
[[nodiscard]] std::unique_ptr<FolderClaim> claim_journal(const SourceRequest& source);

void forget_sheet(const SourceRequest& source);

}  // namespace inkfield
