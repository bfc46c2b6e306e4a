#pragma once

#include <string>

namespace inkfield {

void add_force_benchmarks();
void add_svg_benchmarks();
void add_stage_benchmarks();
/// `folder` holds the output of make-drawings.
void add_pass_benchmarks(const std::string& folder);
void add_job_benchmarks(const std::string& folder);

}  // namespace inkfield
