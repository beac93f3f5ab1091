// The rules' code, made to halt wherever it might read a column. So the one machine runs batches
// too, and there is no second account of what an instruction means.
//
// Each such instruction is moved to the end of the code, twice over:
//
//     | the instruction | jump back | the instruction | halt | halt, where it jumps to |
//       as it was                     for one row
#pragma once

#include "game/batches/layouts.hpp"

namespace oddsmith::batches {

class TrappedProgram {
public:
    TrappedProgram(const Program& original, const Layout& layout);

    static constexpr Opcode trap = Opcode::give_back;  // which the main code has no other use for

    Address as_it_was(Address trapped) const { return program.code[trapped].to; }
    Address for_one_row(Address trapped) const { return as_it_was(trapped) + 2; }

    Program program;
};

}  // namespace oddsmith::batches
