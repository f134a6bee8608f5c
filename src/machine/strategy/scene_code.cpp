#include "machine/strategy/scene_code.hpp"

#include <algorithm>

namespace montmort::machine {
namespace {

using compile::Instruction;
using compile::Op;

// Of a jump forwards.
std::optional<uint32_t> target_of(const Instruction& instruction) {
    if (instruction.op == Op::loop || instruction.target() == nullptr) return std::nullopt;
    return instruction.*instruction.target();
}

// It errs towards yes.
bool may_write(const compile::Program& program, const Instruction& instruction, int32_t index) {
    if (instruction.op == Op::unpack) return std::ranges::count(program.lists[instruction.c].operands, index) > 0;
    return instruction.a == index && (instruction.op == Op::next || !target_of(instruction));
}

}  // namespace

std::vector<bool> idle_loop_variables(const compile::Program& program, const compile::Code& code, uint32_t pc) {
    std::vector<bool> idle(code.registers.size());
    std::vector<int32_t> busy;
    for (uint32_t head = code.begin; head < code.end; ++head) {
        const Instruction& next = program.instructions[head];
        if (next.op != Op::next) continue;
        std::vector<int32_t> targets{next.a};
        for (uint32_t i = head + 1; i < code.end; ++i) {
            const Instruction& after = program.instructions[i];
            if (after.op != Op::drain && after.op != Op::unpack) break;
            if (after.op == Op::drain) continue;
            const std::vector<int32_t>& items = program.lists[after.c].operands;
            targets.insert(targets.end(), items.begin(), items.end());
        }
        for (const int32_t target : targets) idle[target] = true;
        if (head < pc && pc < static_cast<uint32_t>(next.c)) busy.insert(busy.end(), targets.begin(), targets.end());
    }
    for (const int32_t target : busy) idle[target] = false;
    return idle;
}

std::optional<std::string_view> variable_loaded(const compile::Program& program, const compile::Code& code, uint32_t pc,
                                                uint32_t temporary) {
    uint32_t after = pc;
    while (after > code.begin && !may_write(program, program.instructions[after - 1], static_cast<int32_t>(temporary)))
        --after;
    if (after == code.begin) return std::nullopt;
    // A play that jumps over the load holds something else, as in `(a if tails else b) + maximize(bets)`.
    for (uint32_t i = code.begin; i < after; ++i)
        if (const auto target = target_of(program.instructions[i]); target && *target >= after && *target <= pc)
            return std::nullopt;
    const Instruction& load = program.instructions[after - 1];
    if (load.op != Op::load_cell || code.registers[load.b].empty()) return std::nullopt;
    return code.registers[load.b];
}

}  // namespace montmort::machine
