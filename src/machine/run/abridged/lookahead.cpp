#include "machine/run/abridged/lookahead.hpp"

#include <algorithm>
#include <span>

namespace montmort::machine {

using compile::Op;

const compile::Code& Lookahead::code_at(uint32_t pc) const {
    return *std::ranges::find_if(program_.codes,
                                 [&](const compile::Code& code) { return code.begin <= pc && pc < code.end; });
}

const compile::Liveness& Lookahead::liveness_at(uint32_t pc) {
    const compile::Code& code = code_at(pc);
    return liveness_.try_emplace(code.begin, program_, code).first->second;
}

bool Lookahead::is_live_before(uint32_t pc, compile::Operand operand) {
    return operand >= 0 && std::ranges::binary_search(liveness_at(pc).before(pc), static_cast<uint32_t>(operand));
}

bool Lookahead::is_live_after(uint32_t pc, compile::Operand operand) {
    const auto [live, is_new] = live_after_.try_emplace(pc);
    if (is_new) live->second = liveness_at(pc).across(pc);
    return operand >= 0 && std::ranges::binary_search(live->second, static_cast<uint32_t>(operand));
}

bool Lookahead::is_target(uint32_t pc) {
    const auto [known, is_new] = targets_.try_emplace(pc);
    const auto leads_there = [&](const compile::Instruction& in) { return in.jumps_to(pc); };
    if (is_new) known->second = std::ranges::any_of(program_.instructions, leads_there);
    return known->second;
}

}  // namespace montmort::machine
