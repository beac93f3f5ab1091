// Serves the page on the loopback address, and gives each of its questions a process.
#pragma once

#include "ask/arguments.hpp"
#include "report/pieces.hpp"

namespace oddsmith::server {

// Returns once asked to stop. The limits are for each question. Throws InputError.
void serve(const ServeOptions& options, const Resources& limits, const Write& print);

}  // namespace oddsmith::server
