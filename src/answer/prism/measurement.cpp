#include "answer/prism/measurement.hpp"

#include "answer/choices/turns.hpp"
#include "answer/explanation.hpp"
#include "answer/prism/gain.hpp"
#include "answer/refine.hpp"
#include "solve/games/deadline.hpp"
#include "solve/games/total.hpp"

namespace montmort::answer {
namespace {

using graph::Node;
using solve::Effort;
using Kind = prism::Objective::Kind;

// Where the goal can be missed the cost is infinite, so the rewards there are no reason to refuse the game.
std::unique_ptr<solve::BestPlay> play_for_cost(const graph::Game& game, const solve::Player& player) {
    try {
        return player(game);
    } catch (const solve::Unsolvable&) {
        const graph::Graph& graph = game.graph;
        const std::unique_ptr<solve::BestPlay> unpaid = player({graph, {}, game.payoffs, game.endless});
        if (!unpaid) return nullptr;
        graph::Rewards rewards = game.rewards;
        for (Node node = 0; node < graph.size(); ++node) {
            if (unpaid->value(node).infinite == 0) continue;
            for (graph::Edge edge = graph.first_edge(node); edge < graph.last_edge(node); ++edge)
                rewards.index[edge] = 0;
        }
        return player({graph, rewards, game.payoffs, game.endless});
    }
}

}  // namespace

Measurement::Measurement(Inquiry& inquiry, prism::System& system, prism::Objective objective, States starts, Need need)
    : inquiry_(inquiry),
      system_(system),
      objective_(std::move(objective)),
      starts_(std::move(starts)),
      need_(need),
      rules_(system, objective_, *starts_, !has_deadline() && (objective_.last || objective_.first > 0)),
      explorer_(std::in_place, rules_, inquiry.monitor) {}

bool Measurement::is_chain() const {
    return need_ == Need::starts && system_.text.type == prism::ModelType::dtmc && starts_->size() == 1 &&
           objective_.kind != Kind::total && objective_.kind != Kind::instant;
}

graph::Game Measurement::game(graph::Score frontier) const {
    const std::vector<graph::Score> payoffs = objective_.payoffs();
    // Where every play ends in time, any score will do that allows rewards.
    const bool always_ends = !has_deadline() && objective_.last && objective_.kind != Kind::chance;
    return {graph(), rewards_, payoffs, always_ends ? graph::Score{1} : payoffs[prism::Objective::missed],
            std::move(frontier)};
}

void Measurement::take_stock() {
    rewards_ = {explorer_->transfers(), rules_.rewards()};
    if (has_deadline() || objective_.kind == Kind::average) {
        is_state_.resize(graph().size());
        for (Node node = 0; node < graph().size(); ++node) is_state_[node] = !explorer_->state(node).empty();
    }
    inquiry_.answer.states = std::max<uint64_t>(inquiry_.answer.states, graph().size());
    inquiry_.answer.work = std::max(inquiry_.answer.work, explorer_->work());
}

// False while there is more to explore that matters.
bool Measurement::grow(uint64_t states) {
    if (is_ready_) return true;
    explorer_->explore(graph::Order::nearest_first, states);
    take_stock();
    is_ready_ =
        explorer_->complete() || (has_deadline() && !solve::meets_frontier({game(), is_state_, *objective_.last}));
    if (is_ready_ || explorer_->limit()) explain(inquiry_, *explorer_);
    if (is_ready_ && need_ == Need::starts) {
        graph_ = std::move(*explorer_).take_graph();
        explorer_.reset();
    }
    return is_ready_;
}

void Measurement::complete() {
    while (!grow(has_deadline() ? 2 * graph().size() + 1000 : UINT64_MAX))
        if (explorer_->limit()) throw Error(*explorer_->limit());
}

bool Measurement::solve_exactly(Effort effort) { return solve(effort, 0); }

void Measurement::enclose(int64_t bits) { solve(Effort::unlimited, bits); }

bool Measurement::solve(Effort effort, int64_t bits) {
    complete();
    if (!has_deadline()) return is_chain() ? solve_chain(effort, bits) : solve_game(effort, bits);
    const graph::Game timed = game();
    const solve::Deadline deadline{timed, is_state_, objective_.last.value(), objective_.kind == Kind::instant};
    auto found = bits == 0 ? solve::race_exactly(deadline, effort, inquiry_.monitor)
                           : solve::race_enclosed(deadline, bits, inquiry_.monitor);
    if (!found) return false;
    values_.clear();
    for (exact::Interval& value : *found) {
        if (objective_.kind == Kind::chance && value.high > 1) value.high = 1;
        values_.push_back({0, std::move(value)});
    }
    return true;
}

bool Measurement::solve_chain(Effort effort, int64_t bits) {
    Monitor& monitor = inquiry_.monitor;
    if (objective_.kind == Kind::average) {
        const std::optional<exact::Interval> gain =
            gain_of_chain({graph(), rewards_, is_state_}, effort, bits, monitor);
        if (gain) values_ = {{0, *gain}};
        return gain.has_value();
    }
    const std::array<solve::Payoff, 2> payoffs{{{prism::Objective::met}, {prism::Objective::missed}}};
    const solve::Chain chain{graph(), rewards_, payoffs, payoffs.size(), objective_.kind == Kind::cost ? 1 : 0};
    const std::optional<solve::Absorption> found =
        bits == 0 ? solve::absorb_exactly(chain, effort, monitor) : solve::absorb_enclosed(chain, bits, monitor);
    if (!found) return false;
    const solve::Moments& met = found->bins[prism::Objective::met];
    exact::Interval missed = found->bins[prism::Objective::missed].mass + found->endless;
    if (met.mass.is_zero()) missed = exact::Rational(1);
    if (objective_.kind == Kind::cost)
        values_ = {missed.is_zero() ? solve::Worth{0, met.first} : solve::Worth{1}};
    else
        values_ = {{0, objective_.is_negated ? missed : met.mass}};
    return true;
}

bool Measurement::solve_game(Effort effort, int64_t bits) {
    Monitor& monitor = inquiry_.monitor;
    const solve::Player exact = [&](const graph::Game& game) { return checked_best_play(game, effort, monitor); };
    const solve::Player rounded = [&](const graph::Game& game) { return solve::play_enclosed(game, bits, monitor); };
    const solve::Player& player = bits == 0 ? exact : rounded;
    std::unique_ptr<solve::BestPlay> best;
    try {
        if (objective_.kind == Kind::average)
            best = play_for_gain({graph(), rewards_, is_state_}, bits, monitor);
        else if (objective_.kind == Kind::total && !objective_.last)
            best = solve::play_for_total(game(), player, exact, monitor);
        else if (objective_.kind == Kind::cost)
            best = play_for_cost(game(), player);
        else
            best = player(game());
    } catch (const solve::Unsolvable& unsolvable) {
        throw refusal(unsolvable);
    }
    if (!best) return false;
    values_.clear();
    for (graph::Edge edge = graph().first_edge(0); edge < graph().last_edge(0); ++edge)
        values_.push_back(best->value(graph().target(edge)));
    if (need_ == Need::nodes) best_ = std::move(best);
    return true;
}

Error Measurement::refusal(const solve::Unsolvable& unsolvable) const {
    Error error(Fault::model,
                unsolvable.cause == solve::Unsolvable::Cause::both_infinities
                    ? "the total may be infinite in either direction, so it has no mean"
                : unsolvable.cause == solve::Unsolvable::Cause::mixed_rewards
                    ? "a path can go on for ever, with rewards of both signs on its way"
                    : "a player can go on for ever in a loop with negative rewards",
                "bound the steps with C<=k, ask for the long run with R [ S ], or keep gains and losses in two "
                "`rewards` blocks");
    error.details.push_back({"under the property", {std::string(objective_.span.text())}});
    return error;
}

// A chance lies between those of the games in which all that is unexplored misses the goal, and meets it. False if the
// graph is whole. Else the values are those bounds, and they suffice or a limit is reached.
bool Measurement::cut_short(const std::function<bool()>& suffices) {
    constexpr uint64_t always_explored = 10'000;
    if (need_ != Need::starts || objective_.kind != Kind::chance || has_deadline()) return false;
    const int64_t bits = bits_for(digits_of(inquiry_.request));
    while (!grow(system_.layout.is_bounded() ? UINT64_MAX : std::max(always_explored, 4 * graph().size()))) {
        const std::optional<Error>& limit = explorer_->limit();
        if (limit && (graph().size() <= inquiry_.monitor.limits().max_states || !graph().has_edges(0)))
            return !values_.empty();
        std::vector<solve::Worth> bounds(starts_->size());
        try {
            for (const int frontier : {0, 1}) {
                const auto best = solve::play_enclosed(game({0, frontier}), bits, inquiry_.monitor);
                const auto end = frontier == 0 ? &exact::Interval::low : &exact::Interval::high;
                for (size_t start = 0; start < bounds.size(); ++start)
                    bounds[start].finite.*end = best->value(graph().target(graph().first_edge(0) + start)).finite.*end;
            }
        } catch (const Error& error) {
            if (error.fault != Fault::limit) throw;
            explorer_->reach_limit(error);
            return !values_.empty();
        }
        values_ = std::move(bounds);
        if (suffices() || limit) return true;
    }
    return false;
}

void Measurement::settle(const std::function<bool()>& is_clear) {
    constexpr int64_t few_bits = 40;
    if (cut_short(is_clear)) {
        if (is_clear()) return;
        throw Error(explorer_->limit().value());
    }
    enclose(few_bits);
    if (is_clear()) return;
    solve_exactly(Effort::unlimited);
    is_clear();
}

Datum Measurement::refined(const std::function<Datum()>& figure) {
    const Request& request = inquiry_.request;
    const int digits = digits_of(request);
    const auto is_narrow = [&] { return missing_bits(figure(), digits, 1) == 0; };
    if (!request.exact && cut_short(is_narrow)) {
        const auto is_vacuous = [](const solve::Worth& worth) { return worth.finite.high - worth.finite.low == 1; };
        if (std::ranges::all_of(values_, is_vacuous)) throw Error(explorer_->limit().value());
        if (!is_narrow())
            warn_of_width(inquiry_, explorer_->limit().value());
        else if (request.digits == 0 && std::holds_alternative<Enclosure>(figure()))
            inquiry_.note("the longest paths were left unexplored, so this is a certain enclosure");
        return figure();
    }
    if (request.digits == 0 && solve_exactly(request.exact ? Effort::unlimited : Effort::if_cheap)) return figure();
    enclose(bits_for(digits));
    Datum result = sharpened(figure, digits, bits_for(digits), [&](int64_t bits) { enclose(bits); });
    if (request.digits == 0 && std::holds_alternative<Enclosure>(result)) note_costly_fraction(inquiry_);
    return result;
}

}  // namespace montmort::answer
