// What the studio makes of a config, and where that goes. A series is in output/NAME, its edition
// in NAME-edition and a guest list's cards in NAME-cards. Each other run gets a new folder in
// NAME-files, so that none replaces another.

#pragma once

#include "studio/output_job.h"
#include "studio/workspace.h"

namespace inkfield {

/// The work that a request asks for, as `Order` in page/types.d.ts. Nothing is written yet.
[[nodiscard]] OutputWork work_for(const Workspace& workspace, const PageJson& asked);

/// The folders that hold what has been made of a config, the newest run first, as `Made` there.
[[nodiscard]] PageJson made_of(const Workspace& workspace, const std::string& name);

/// Moves those folders for a config's new name, unless that has its own.
void rename_made(const Workspace& workspace, const std::string& from, const std::string& to);

}  // namespace inkfield
