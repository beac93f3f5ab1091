// What the scripts in completion/ ask the program, so that they never fall behind its flags.
#pragma once

#include <string>
#include <vector>

namespace oddsmith {

// The last word is the one being typed. Each line is a candidate, a tab and its description. A line
// that is only a tab means that a file's name would do too.
std::string completions(std::vector<std::string> words);

}  // namespace oddsmith
