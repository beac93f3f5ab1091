// Parses a file by recursive descent. The tree points into the source, which must
// outlive it.
#pragma once

#include "rules/syntax/tree.hpp"

namespace oddsmith {

Block parse_file(const Source& source);

}  // namespace oddsmith
