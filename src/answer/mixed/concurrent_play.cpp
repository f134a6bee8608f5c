#include "answer/mixed/concurrent_play.hpp"

#include <map>

#include "answer/refine.hpp"
#include "graph/flood.hpp"

namespace montmort::answer {

using exact::Rational;
using graph::Edge;
using graph::Node;
using graph::Score;
using Method = Secured::Method;

// Null if the whole graph is known, or is asked for.
Horizon* ConcurrentPlay::horizon() {
    if (inquiry_.request.exact || plays_->is_complete()) return nullptr;
    if (!horizon_) horizon_.emplace(inquiry_, plays_, nullptr);
    return horizon_->stops_short() ? &*horizon_ : nullptr;
}

void ConcurrentPlay::solve(std::optional<solve::Effort> effort) {
    if (!game_) {
        const Scoring scoring = scoring_of_all(inquiry_, *plays_);
        widths_ = widths_of(*plays_);
        inquiry_.endless_result = scoring.endless_result();
        observations_ = Observations(*plays_, inquiry_.monitor);
        game_.emplace(graph::Concurrent{scoring.game(*plays_), widths_});
    }
    const int digits = digits_of(inquiry_.request);
    const auto missing = [&](const Score& low, const Score& high) {
        constexpr double many = 64;
        if (low == high) return 0.0;
        if (inquiry_.request.exact || low.infinite != 0 || high.infinite != 0) return many;
        return missing_bits(between(0, low, high), digits, 4);
    };
    try {
        secured_ = solve_at_once(game_.value(), {effort, bits_for(digits, 6), missing}, inquiry_.monitor);
    } catch (const solve::Unsolvable& unsolvable) {
        throw refusal(unsolvable, *plays_);
    }
}

const Secured& ConcurrentPlay::secured() {
    const Request& request = inquiry_.request;
    if (secured_) return *secured_;
    if (request.exact)
        solve(solve::Effort::unlimited);
    else
        solve(request.digits == 0 ? std::optional(solve::Effort::if_cheap) : std::nullopt);
    return secured_.value();
}

void ConcurrentPlay::solve_exactly() {
    if (const std::optional<Error> error = obstacle(false)) throw Error(*error);
    if (secured().method == Method::rounded) solve(solve::Effort::unlimited);
}

Datum ConcurrentPlay::between(Node node, const Score& low, const Score& high) const {
    if (low.infinite != 0 && low == high) return Infinity{low.infinite};
    Enclosure enclosure{.digits = digits_of(inquiry_.request)};
    if (low.infinite == 0) enclosure.low = observations_.given(node, low.number);
    if (high.infinite == 0) enclosure.high = observations_.given(node, high.number);
    return datum_of(std::move(enclosure));
}

Datum ConcurrentPlay::value(Node node) { return between(node, secured().bounds[0][node], secured().bounds[1][node]); }

Datum ConcurrentPlay::value() {
    if (Horizon* const cut = horizon()) return cut->value();
    Datum found = value(0);
    if (!std::holds_alternative<Enclosure>(found)) return found;
    if (inquiry_.request.exact)
        throw Error(Fault::limit, plays_->span_of(secured().cause),
                    "no fraction was found for the value, which may be irrational where a simultaneous move can recur",
                    "leave out --exact, and ask for as many --digits as you need");
    if (secured().limit)
        warn_of_width(inquiry_, *secured().limit);
    else if (secured().is_iterated())
        inquiry_.note("the value is enclosed: each end is what one side's strategy secures against a best reply");
    else if (inquiry_.request.digits == 0)
        note_costly_fraction(inquiry_);
    return found;
}

uint64_t ConcurrentPlay::states() {
    plays_->complete();
    return plays_->graph().size();
}

bool ConcurrentPlay::may_stall() {
    if (!plays_->is_complete()) return true;
    const graph::Graph& graph = game().game.graph;
    const std::vector<bool> is_reached = reached();
    graph::Graph chain;
    while (chain.size() < graph.size()) chain.add_node();
    for (Node node = 0; node < graph.size(); ++node) {
        std::vector<graph::Graph::Branch> steps;
        for (Edge edge = graph.first_edge(node); is_reached[node] && edge < graph.last_edge(node); ++edge)
            if (is_taken(node, edge)) steps.push_back({graph.target(edge), 1});
        steps.empty() ? chain.settle_end(node, 0)
                      : chain.settle_chance(node, steps, static_cast<uint32_t>(steps.size()));
    }
    return solve::find_stall(chain, inquiry_.monitor).has_value();
}

std::optional<Error> ConcurrentPlay::obstacle(bool if_cheap) {
    if (const Horizon* const cut = horizon(); cut != nullptr && (if_cheap || cut->is_final()))
        return Error(Fault::limit, "only the value is given, since the longest plays were left unexplored",
                     "cap the length of a play");
    if (secured().is_iterated())
        return Error(
            Fault::usage, plays_->span_of(secured().cause),
            secured().method == Method::cyclic
                ? "only the value is given where a play can come back to a simultaneous move"
                : "only the value is given where a simultaneous move may lead to an infinite score",
            "`montmort simulate` estimates other figures, with the strategies that `montmort strategy` prints");
    if (!secured().is_attained)
        return Error(Fault::usage, "only the value is given, since no strategy attains it",
                     "bound the score, or the number of rounds");
    if (if_cheap && secured().method == Method::rounded)
        return Error(Fault::limit, "the other figures need the exact mixes", "--exact or --of finds them");
    return std::nullopt;
}

void ConcurrentPlay::note_accuracy() {
    if (!std::holds_alternative<Enclosure>(value()) || secured().is_iterated()) return;
    inquiry_.note("the strategies are best only as far as the digits of the value tell");
}

bool ConcurrentPlay::is_taken(Node node, Edge edge) {
    const auto is_shunned = [&](uint32_t seat) {
        const graph::Mix& mix = secured().profile[seat][node];
        return !mix.empty() && mix[game().option(node, seat, edge)].is_zero();
    };
    return !is_shunned(0) && !is_shunned(1);
}

// By node, whether the strategies can lead there.
std::vector<bool> ConcurrentPlay::reached() {
    return flood(plays_->graph(), {0}, [&](Node node, Edge edge) { return is_taken(node, edge); }).has;
}

void ConcurrentPlay::lead(Use use) {
    if (inquiry_.mixes) return;
    if (use == Use::figure) {
        solve_exactly();
        note_whose_figures(inquiry_);
    } else {
        if (const Horizon* const cut = horizon(); cut != nullptr && cut->is_final()) throw obstacle(false).value();
        secured();
        note_accuracy();
    }
    const graph::Graph& graph = plays_->graph();
    const std::vector<bool> is_wanted = use == Use::match ? std::vector(graph.size(), true) : reached();
    graph::Moves numbers(graph.size(), no_move);
    std::map<graph::Mix, uint32_t> known;
    std::vector<machine::Odds> mixes;
    for (Node node = 0; node < graph.size(); ++node) {
        if (graph.side(node) == 0 || !is_wanted[node]) continue;
        inquiry_.monitor.poll();
        graph::Mix joint(game().edges(node), 1);
        for (const uint32_t seat : {0, 1})
            for (uint32_t i = 0; i < joint.size() && game().options(node, seat) > 0; ++i)
                joint[i] *= secured().profile[seat][node][game().option(node, seat, graph.first_edge(node) + i)];
        const auto [entry, is_new] = known.try_emplace(std::move(joint), mixes.size());
        if (is_new) mixes.push_back(machine::Odds::of(entry->first));
        numbers[node] = entry->second;
    }
    auto strategy = std::make_shared<machine::Strategy>(plays_->strategy(numbers, true));
    strategy->mixes = std::move(mixes);
    inquiry_.mixes = std::move(strategy);
}

}  // namespace montmort::answer
