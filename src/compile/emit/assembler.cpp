#include "compile/emit/assembler.hpp"

#include <algorithm>

namespace montmort::compile {
namespace {

void intersect(std::vector<bool>& bound, const std::vector<bool>& other) {
    bound.resize(std::min(bound.size(), other.size()));
    for (size_t i = 0; i < bound.size(); ++i) bound[i] = bound[i] && other[i];
}

}  // namespace

Register Assembler::reserve(std::string name) {
    names_.push_back(std::move(name));
    variables_.push_back(nullptr);
    return static_cast<Register>(names_.size() - 1);
}

Register Assembler::temporary() {
    if (in_use_ == temporaries_.size()) temporaries_.push_back(reserve(""));
    return temporaries_[in_use_++];
}

Register Assembler::register_of(const Variable& variable) {
    const auto [found, is_new] = registers_.emplace(&variable, 0);
    if (is_new) {
        found->second = reserve(variable.name);
        variables_.back() = &variable;
    }
    return found->second;
}

void Assembler::set_bound(Register reg, bool bound) {
    if (!reachable_) return;
    if (static_cast<size_t>(reg) >= bound_.size()) bound_.resize(reg + 1);
    bound_[reg] = bound;
}

void Assembler::emit(const Instruction& instruction, Span span) {
    if (!reachable_) return;
    instructions_.push_back(instruction);
    spans_.push_back(span);
    const Op op = instruction.op;
    reachable_ = op != Op::jump && op != Op::loop && op != Op::return_value &&
                 (instruction.flag || (op != Op::exclude && op != Op::finish));
}

void Assembler::jump(const Instruction& instruction, Label& label, Span span) {
    if (!reachable_) return;
    if (label.jumps.empty())
        label.bound = bound_;
    else
        intersect(label.bound, bound_);
    label.jumps.push_back(instructions_.size());
    emit(instruction, span);
}

void Assembler::place(Label& label) {
    if (label.jumps.empty()) return;
    const bool jumps_to_next = label.jumps.back() + 1 == instructions_.size() && instructions_.back().op == Op::jump;
    if (jumps_to_next && last_target_ != instructions_.size()) {
        label.jumps.pop_back();
        instructions_.pop_back();
        spans_.pop_back();
    }
    if (reachable_)
        intersect(bound_, label.bound);
    else
        bound_ = std::move(label.bound);
    reachable_ = true;
    last_target_ = instructions_.size();
    for (const uint32_t at : label.jumps)
        instructions_[at].*instructions_[at].target() = static_cast<int32_t>(last_target_);
}

// Only `del` can leave less bound at the end of a loop's body than at its start.
uint32_t Assembler::loop_head() {
    for (size_t reg = 0; reg < bound_.size() && reachable_; ++reg)
        if (variables_[reg] != nullptr && variables_[reg]->deleted) bound_[reg] = false;
    last_target_ = instructions_.size();
    return last_target_;
}

void Assembler::mark_tail_call() {
    if (reachable_) instructions_.back().flag = true;
}

void Assembler::end_with(const Instruction& instruction, Span span) {
    reachable_ = reachable_ || instructions_.back().op != instruction.op;
    emit(instruction, span);
}

void Assembler::finish(Program& program, Code& code) {
    code.begin = program.instructions.size();
    for (Instruction& in : instructions_)
        if (in.target() != nullptr) in.*in.target() += static_cast<int32_t>(code.begin);
    program.instructions.insert(program.instructions.end(), instructions_.begin(), instructions_.end());
    program.spans.insert(program.spans.end(), spans_.begin(), spans_.end());
    code.end = program.instructions.size();
    code.registers = std::move(names_);
}

}  // namespace montmort::compile
