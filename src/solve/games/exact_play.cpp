#include "solve/games/exact_play.hpp"

#include "solve/games/exact_valuation.hpp"
#include "solve/games/rough_play.hpp"

namespace montmort::solve {
namespace {

using exact::Rational;

using exact::sign_of;

}  // namespace

int compare_options(const graph::Rewards& rewards, graph::Edge first, const Rational& first_value, graph::Edge second,
                    const Rational& second_value, Work& work) {
    work.spend(10 + product_cost(words_of(first_value), words_of(second_value)));
    if (first_value == second_value) return rewards.empty() ? 0 : sign_of(rewards[first] <=> rewards[second]);
    if (rewards.empty() || rewards[first] == rewards[second]) return sign_of(first_value <=> second_value);
    return sign_of(first_value + (rewards[first] - rewards[second]) <=> second_value);
}

graph::Values solve_arena_exactly(const graph::Game& game, const Arena& arena,
                                  const std::function<Rational(Place)>& exit_value, Work& work) {
    FractionPool fractions(arena.size());
    const bool has_choices = arena.has_choices(1) || arena.has_choices(-1);
    std::vector<double> rough(has_choices ? arena.size() : 0);
    for (Place place = arena.inner(); place < arena.size(); ++place) {
        const Rational value = exit_value(place);
        if (has_choices) rough[place] = value.to_double();
        fractions.set(place, value);
    }
    Picks picks = has_choices ? RoughPlay(game, arena, std::move(rough), work).propose() : arena.first_picks();
    Crew crew(work.monitor().limits());
    {
        ExactValuation valuation(game, arena, fractions, crew, work);
        improve(arena, valuation, picks, Work::unlimited, work);
    }
    return std::move(fractions).reduce(arena.inner(), crew, work);
}

}  // namespace montmort::solve
