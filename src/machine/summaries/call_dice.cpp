#include "machine/summaries/call_dice.hpp"

#include <algorithm>

#include "exact/scaled.hpp"
#include "machine/summaries/nest.hpp"
#include "machine/values/pools/pools.hpp"

namespace montmort::machine {
namespace {

using compile::Op;

bool collects(const compile::Program& program, const compile::Instruction& instruction) {
    return instruction.op == Op::append || instruction.op == Op::yield ||
           (instruction.op == Op::call_method && program.names[program.lists[instruction.c].method] == "append");
}

}  // namespace

CallDice::CallDice(Machine& machine, bool tracks_tallies)
    : machine_(machine),
      calls_(machine, tracks_tallies),
      is_collected_(machine.program().instructions.size()),
      is_hard_(is_collected_) {
    const compile::Program& program = machine.program();
    if (!program.reductions.has(Reduction::summaries)) return;
    for (size_t i = 1; i < program.instructions.size(); ++i)
        is_collected_[i - 1] = program.instructions[i - 1].op == Op::call && collects(program, program.instructions[i]);
}

// Whether this is a call of the model's that may still be a die.
bool CallDice::is_open(const Frame& frame) {
    if (frame.state() != FrameState::call || frame.site != Frame::no_site || !is_collected_[frame.parent->pc] ||
        frame.parent->site != Frame::no_site)
        return false;
    Sites& sites = machine_.runtime.pools->sites;
    const uint32_t site = sites.number(frame.parent->pc, 0);
    return is_collected_[frame.parent->pc] = !sites.is_eager(site) && !sites.is_lumped(site) && sites.may_spend(site);
}

// NOLINTNEXTLINE(misc-no-recursion): once for each attempt
bool CallDice::return_a_die(std::string_view state) {
    constexpr int most_attempts = 4;
    constexpr uint32_t most_frames = 8;
    Runtime& runtime = machine_.runtime;
    const Play& play = machine_.interpreter.play;
    if (runtime.pools == nullptr) return false;
    std::optional<InnerCall> call;
    Frame* frame = play.top;
    for (uint32_t depth = play.depth - 1; depth >= 2 && depth + most_frames >= play.depth; --depth) {
        if (is_open(*frame)) call = {frame, depth, &calls_.callee_of(*frame)};
        frame = frame->parent;
    }
    const std::optional<std::string_view> bytes = call ? calls_.cut_out(*call) : std::nullopt;
    if (!bytes) return false;
    const uint32_t instruction = call->frame->parent->pc;
    const std::string cut(*bytes);
    auto known = dice_.find(cut);
    if (known == dice_.end()) {
        if (runtime.pools->sites.is_settled() &&
            !runtime.pools->sites.is_proven(runtime.pools->sites.number(instruction, 0)))
            return false;
        if (is_hard_[instruction] || attempts_[instruction]++ >= most_attempts) return false;
        try {
            known = dice_.emplace(cut, solve(state, cut, *call, instruction)).first;
        } catch (const MissedGlobal&) {
            machine_.remember(state);
            return return_a_die(state);
        }
        machine_.remember(state);
    }
    const std::optional<Die>& die = known->second;
    if (!die) return false;
    const uint32_t site = runtime.pools->sites.number(instruction, 0);
    runtime.pools->sites.note_deferred(site);
    machine_.return_to(call->depth, die->any_result, {});
    play.top->registers()[machine_.program().instructions[instruction].a] = make_die(runtime, site, die->law);
    if (runtime.chance.counting) runtime.chance.plays = die->weight;
    return true;
}

std::optional<CallDice::Die> CallDice::solve(std::string_view state, const std::string& cut, const InnerCall& call,
                                             uint32_t instruction) {
    constexpr uint64_t allowance = 20'000'000;
    solve::Work work(machine_.runtime.monitor, allowance);
    const SummaryTable none;
    Trails trails;
    Nest nest(machine_, calls_, none, trails, 0);
    try {
        nest.explore(cut, *call.callee, work);
        const auto made = nest.solve({.allows_cycles = !machine_.runtime.chance.counting}, work);
        machine_.remember(state);
        if (!made.empty()) return die_of(made[0].second, call.depth);
    } catch (const Abandon&) {
    } catch (const solve::OverBudget&) {
    }
    is_hard_[instruction] = true;
    return std::nullopt;
}

std::optional<CallDice::Die> CallDice::die_of(const Summary& summary, uint32_t depth) {
    Pools& pools = *machine_.runtime.pools;
    exact::Rational weight = 0;
    for (const Summary::Result& result : summary.results) {
        if (result.fate != Summary::Fate::returned || !result.value.slots.rows.empty()) return std::nullopt;
        weight += result.weight;
    }
    if (summary.results.size() < 2 || (!machine_.runtime.chance.counting && weight != 1)) return std::nullopt;
    std::vector<Value> outcomes;
    std::vector<exact::Rational> chances;
    for (const Summary::Result& result : summary.results) {
        const Value value = machine_.return_to(depth, result.value.bytes, {});
        // Within the call, each draw costs little to make at once.
        if (is_pooled(value)) pools.sites.give_up(dice_of(value.as<Pooled>().terms[0])->site);
        // Anything else would not outlast the next result. Strings are stored for good.
        if (value.is_object() && value.raw_type() != Type::string) return std::nullopt;
        outcomes.push_back(value);
        chances.push_back(result.weight);
    }
    const std::optional<uint32_t> law = pools.laws.of(outcomes, exact::over_one_denominator(chances).numerators, 1);
    if (!law) return std::nullopt;
    return Die{*law, summary.results[0].value.bytes, weight};
}

void CallDice::clear() {
    dice_.clear();
    attempts_.clear();
}

}  // namespace montmort::machine
