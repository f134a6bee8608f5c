#pragma once

#include <string>

#include "compile/bytecode.hpp"

namespace montmort::compile {

// The program as text, one instruction a line. Temporaries are %N, and jumps count from their function's start.
std::string listing(const Program& program);
std::string listing(const Program& program, const Code& code);

}  // namespace montmort::compile
