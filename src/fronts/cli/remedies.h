#pragma once

#include <exception>
#include <string>

#include "core/remedy.h"

namespace inkfield {

/// A remedy in the words of the command line.
[[nodiscard]] std::string terminal_words(Remedy remedy, const std::string& detail = {});

/// An error's message, with its remedy.
[[nodiscard]] std::string terminal_words(const std::exception& error);

}  // namespace inkfield
