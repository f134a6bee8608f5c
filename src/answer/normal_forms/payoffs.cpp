#include "answer/normal_forms/payoffs.hpp"

#include <fmt/format.h>

#include "answer/query.hpp"
#include "answer/refine.hpp"
#include "base/wording.hpp"
#include "machine/census.hpp"
#include "machine/library/strategic_games.hpp"
#include "machine/values/text.hpp"

namespace montmort::answer {
namespace {

using exact::Rational;
using machine::Value;

constexpr size_t strategies_argument = 0;
constexpr size_t payoffs_argument = 1;

}  // namespace

Tabulator::Tabulator(const machine::Described& described, machine::Host& host, Inquiry& inquiry)
    : span_(described.arguments[payoffs_argument].span),
      host_(host),
      monitor_(host.runtime().monitor),
      inquiry_(inquiry) {
    machine::Runtime runtime(monitor_, false);
    const std::string& packed = described.arguments[strategies_argument].packed.value();
    for (const Value own : machine::items_of(host.packer().unpack(packed, runtime))) {
        names_.emplace_back();
        for (const Value strategy : machine::items_of(own)) names_.back().push_back(machine::show(runtime, strategy));
        sizes_.push_back(names_.back().size());
    }
}

exact::Integer Tabulator::profiles() const {
    exact::Integer count = 1;
    for (const uint32_t size : sizes_) count *= size;
    return count;
}

void Tabulator::begin(const exact::Integer& profiles) {
    const uint64_t most = std::min(monitor_.limits().max_states, uint64_t{1} << 40);
    if (profiles > static_cast<int64_t>(most))
        throw Error(Fault::limit, span_,
                    fmt::format("the players can pick their strategies in more than {} ways", with_commas(most)),
                    "each way is a state, so raise --max-states, or take fewer players or strategies");
    monitor_.reserve(profiles.small() * players() * sizeof(Rational));
    monitor_.begin("tabulating", "profiles");
}

strategic::NormalForm Tabulator::table() {
    begin(profiles());
    strategic::NormalForm game{sizes_};
    game.payoffs.reserve(profiles().small() * players());
    strategic::Profile profile(players());
    do {
        std::ranges::move(payoffs(profile), std::back_inserter(game.payoffs));
    } while (strategic::next_profile(profile, sizes_));
    monitor_.begin("solving", "");
    return game;
}

std::optional<strategic::SymmetricGame> Tabulator::symmetric_sample() {
    if (std::ranges::min(sizes_) != std::ranges::max(sizes_)) return std::nullopt;
    begin(exact::binomial(static_cast<int64_t>(players() + sizes_[0] - 1), players()));
    solve::Work work(monitor_);
    auto game = strategic::SymmetricGame::sampled(
        players(), sizes_[0], [&](const strategic::Profile& profile) { return payoffs(profile); }, work);
    monitor_.begin("solving", "");
    return game;
}

std::vector<Rational> Tabulator::payoffs(const strategic::Profile& profile) {
    if (++calls_ % 256 == 0) monitor_.poll(calls_);
    std::vector<Rational> numbers(players());
    const auto read = [&](Value result) {
        std::ranges::transform(checked_payoffs(host_.runtime(), result, players()), numbers.begin(),
                               machine::to_rational);
    };
    try {
        const std::string argument(host_.packer().pack_tuple(profile));
        if (!host_.call_unless_it_draws(payoffs_argument, argument, read))
            for (size_t player = 0; player < players(); ++player) numbers[player] = mean_payoff(profile, player);
        return numbers;
    } catch (Error& error) {
        if (error.is_in_question()) {
            if (error.fault == Fault::usage) error.fault = Fault::model;
            error.where = locate(span_);
        }
        if (error.advice.find("montmort simulate") != std::string::npos ||
            error.advice.find("--digits") != std::string::npos)
            error.advice = "payoffs must be exact, so use fractions, and draws that have finitely many states";
        if (error.fault != Fault::model) throw;
        std::vector<std::string> picks;
        for (size_t player = 0; player < players(); ++player) picks.push_back(names_[player][profile[player]]);
        error.details.insert(error.details.begin(),
                             {"The strategies:", {machine::excerpt(fmt::format("{}", fmt::join(picks, ", ")))}});
        throw;
    }
}

// The entry is run again as a game of chance, with this payoff as its score.
Rational Tabulator::mean_payoff(const strategic::Profile& profile, size_t player) {
    Inquiry own = inquiry_;
    own.quantity = "a payoff";
    const std::string question = fmt::format("_one_payoff(result, ({},), {})", fmt::join(profile, ", "), player);
    Study study(own, internal_question(question), machine::Reading::score, 1);
    study.runtime().host = &host_;
    Findings findings;
    try {
        findings = refine(study, {.exact = true}, [](const Findings&) { return std::vector<Datum>(); }).findings;
    } catch (const machine::ChoiceAhead&) {
        throw Error(Fault::model, span_, "`payoffs` makes a choice, but the strategies are all the choices there are",
                    "make the choice a part of each strategy, or write the game as a play, with `players`");
    }
    if (findings.has_endless())
        throw Error(Fault::model, span_, "`payoffs` may never return, and then has no mean",
                    "stop its loop where nothing more can happen, and say what each player gets then");
    if (findings.ended.is_zero())
        throw Error(Fault::model, span_, "`observe` rejects every play of `payoffs`", "return payoffs for this case");
    Rational total;
    for (const Findings::End& end : findings.ends) total += end.moments.first.low;
    return total / findings.ended.low;
}

}  // namespace montmort::answer
