#include "answer/trials.hpp"

#include <fmt/core.h>
#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_pipeline.h>

#include "base/crew.hpp"
#include "base/wording.hpp"
#include "machine/sampler.hpp"
#include "machine/values/numbers.hpp"

namespace montmort::answer {
namespace {

using machine::Reading;
using machine::ScoreKind;
using machine::Stop;

constexpr size_t most_outcomes = 200'000;

struct Block {
    uint64_t number = 0;
    Trials trials;
    bool lists_outcomes = false;
    std::exception_ptr failure;
};

void count_score(const machine::Ending& ending, Trials& trials) {
    if (ending.kind == ScoreKind::verdict) {
        const int64_t score = ending.score.as_small();
        trials.ones += static_cast<uint64_t>(score > 0);
        trials.zeros += static_cast<uint64_t>(score == 0);
        trials.minus_ones += static_cast<uint64_t>(score < 0);
    } else if (ending.kind == ScoreKind::none) {
        trials.unscored = true;
    } else {
        trials.has_numbers = true;
        if (ending.score.raw_type() == machine::Type::infinity)
            (machine::number_sign(ending.score) > 0 ? trials.above : trials.below) = true;
        else
            trials.numbers.add(machine::to_double(ending.score));
    }
}

void play(machine::Sampler& sampler, uint64_t plays, Block& block) {
    Trials& trials = block.trials;
    machine::Outcomes outcomes;
    for (; trials.plays < plays; ++trials.plays) {
        const Stop stop = sampler.play();
        trials.endless += stop == Stop::endless ? 1 : 0;
        if (stop != Stop::finished) continue;
        ++trials.ended;
        count_score(sampler.ending(), trials);
        if (!block.lists_outcomes) continue;
        const uint32_t number = outcomes.number(sampler.ending());
        if (number == trials.outcomes.size()) trials.outcomes.push_back({outcomes.all()[number]});
        ++trials.outcomes[number].times;
    }
}

class Simulation {
public:
    Simulation(Inquiry& inquiry, const compile::Question& question, Reading reading, BlockSum& sum)
        : inquiry_(inquiry),
          program_(inquiry.program(question)),
          reading_(reading),
          sum_(sum),
          is_full_(sum.is_full()) {
        choosers_.strategy = inquiry.strategy();
        choosers_.are_random = inquiry.request.random_policy;
    }

    // Adds each block to the sum, and to the list if there is one.
    void run(uint64_t first, uint64_t last, std::vector<Trials>* list = nullptr) {
        next_ = first;
        last_ = last;
        list_ = list;
        Crew crew(inquiry_.monitor.limits());
        inquiry_.monitor.begin("playing", "plays", inquiry_.request.plays);
        const auto in_order = tbb::filter_mode::serial_in_order;
        const auto stages =
            tbb::make_filter<void, Block>(in_order, [&](tbb::flow_control& flow) { return next_block(flow); }) &
            tbb::make_filter<Block, Block>(tbb::filter_mode::parallel, [&](Block b) { return played(std::move(b)); }) &
            tbb::make_filter<Block, void>(in_order, [&](const Block& block) { take(block); });
        crew.host([&] { tbb::parallel_pipeline(4 * size_t{crew.size()}, stages); });
        if (failure_) std::rethrow_exception(failure_);
    }

private:
    Block next_block(tbb::flow_control& flow) {
        if (has_failed_ || next_ == last_ || plays_before(next_) >= inquiry_.request.plays) flow.stop();
        return {.number = next_++, .lists_outcomes = reading_ == Reading::whole && !is_full_};
    }

    Block played(Block block) {
        try {
            if (has_failed_) return block;
            std::unique_ptr<machine::Sampler>& sampler = samplers_.local();
            if (!sampler) sampler = std::make_unique<machine::Sampler>(program_, reading_, choosers_, inquiry_.monitor);
            sampler->seed(inquiry_.request.seed, block.number);
            const uint64_t first = plays_before(block.number);
            play(*sampler, std::min(plays_before(block.number + 1), inquiry_.request.plays) - first, block);
            inquiry_.monitor.poll(first);
        } catch (...) {
            block.failure = std::current_exception();
            samplers_.local().reset();
        }
        return block;
    }

    void take(const Block& block) {
        if (!failure_) failure_ = block.failure;
        has_failed_ = failure_ != nullptr;
        if (has_failed_) return;
        sum_.add(block.trials);
        is_full_ = sum_.is_full();
        if (list_ != nullptr) list_->push_back(block.trials);
    }

    Inquiry& inquiry_;
    std::shared_ptr<const compile::Program> program_;
    Reading reading_;
    BlockSum& sum_;
    std::atomic<bool> is_full_;
    machine::Choosers choosers_;
    tbb::enumerable_thread_specific<std::unique_ptr<machine::Sampler>> samplers_;
    uint64_t next_ = 0;
    uint64_t last_ = 0;
    std::vector<Trials>* list_ = nullptr;
    std::atomic<bool> has_failed_ = false;
    std::exception_ptr failure_;
};

}  // namespace

// Small blocks come first, so that a game with long plays has something to show at a time limit.
uint64_t plays_before(uint64_t block) {
    constexpr uint64_t small_blocks = 64;
    return 64 * std::min(block, small_blocks) + 4096 * (block - std::min(block, small_blocks));
}

BlockSum::BlockSum(Played begun) : played_(std::move(begun)) {
    for (const Trials::Seen& seen : played_.trials.outcomes) places_.emplace(seen.outcome.text, places_.size());
}

bool BlockSum::is_full() const { return played_.trials.outcomes.size() > most_outcomes; }

void BlockSum::add(const Trials& block) {
    Trials& total = played_.trials;
    ++played_.blocks;
    for (const auto count :
         {&Trials::plays, &Trials::ended, &Trials::endless, &Trials::ones, &Trials::minus_ones, &Trials::zeros})
        total.*count += block.*count;
    for (const auto flag : {&Trials::unscored, &Trials::has_numbers, &Trials::above, &Trials::below})
        total.*flag |= block.*flag;
    total.numbers.merge(block.numbers);
    if (is_full()) return;
    total.plays_listed += block.ended + block.endless;
    for (const Trials::Seen& seen : block.outcomes) {
        const auto [place, is_new] = places_.try_emplace(seen.outcome.text, total.outcomes.size());
        if (is_new) total.outcomes.push_back({seen.outcome});
        total.outcomes[place->second].times += seen.times;
    }
}

void play_blocks(Inquiry& inquiry, const compile::Question& question, Reading reading, uint64_t first, uint64_t last,
                 std::vector<Trials>& blocks) {
    // Once these blocks alone fill a sum, they fill the whole one too, so later ones need list nothing.
    BlockSum sum;
    Simulation(inquiry, question, reading, sum).run(first, last, &blocks);
}

Trials run_trials(Inquiry& inquiry, const compile::Question& question, Reading reading, Played begun) {
    BlockSum sum(std::move(begun));
    Trials& trials = sum.played().trials;
    try {
        Simulation(inquiry, question, reading, sum).run(sum.played().blocks, UINT64_MAX);
    } catch (Error& error) {
        // Only the clock may cut a simulation short: to drop the play that met any other limit would bias the rest.
        if (error.fault != Fault::limit || !inquiry.monitor.is_out_of_time()) throw;
        if (trials.plays == 0) {
            error.message += " in the first few plays";
            error.advice += ", or if a play may never end, ask `solve --of never` for the chance of that";
            throw;
        }
        inquiry.warn(fmt::format("{} after {} plays", error.message, with_commas(trials.plays)));
    }
    inquiry.answer.plays = inquiry.answer.plays == 0 ? trials.plays : std::min(inquiry.answer.plays, trials.plays);
    if (!question.given.empty()) trials.endless = 0;
    return std::move(trials);
}

}  // namespace montmort::answer
