// A document for the page to draw. Unlike an answer's JSON, this may change between releases.
#pragma once

#include "report/document.hpp"
#include "report/json_parts.hpp"

namespace oddsmith {

Json json_of(const Document& document);

}  // namespace oddsmith
