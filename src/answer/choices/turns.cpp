#include "answer/choices/turns.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "answer/refine.hpp"
#include "solve/games/exact_values.hpp"
#include "solve/games/fixed_moves.hpp"
#include "verify/best_play.hpp"

namespace montmort::answer {
namespace {

using exact::Rational;
using graph::Edge;
using graph::Node;

}  // namespace

Datum datum_of(const solve::Worth& worth, int digits) {
    if (worth.infinite != 0) return Infinity{worth.infinite};
    return datum_of({worth.finite.low, worth.finite.high, digits});
}

std::unique_ptr<solve::BestPlay> checked_best_play(const graph::Game& game, solve::Effort effort, Monitor& monitor,
                                                   uint64_t most_words) {
    std::unique_ptr<solve::BestPlay> best = solve::play_exactly(game, effort, monitor, most_words);
    if (!best) return nullptr;
    if (const auto objection = verify::check_best_play(game, solve::values_of(*best), best->moves, monitor))
        throw std::logic_error(
            fmt::format("the check of best play failed at state {}: {}", objection->node, objection->reason));
    return best;
}

Turns::Turns(Inquiry& inquiry, std::shared_ptr<GameGraph> plays)
    : inquiry_(inquiry),
      plays_(std::move(plays)),
      scoring_(scoring_of_all(inquiry, *plays_)),
      digits_(digits_of(inquiry.request)) {
    if (!scoring_.is_defined) return;
    if (scoring_.has_choices) inquiry.endless_result = scoring_.endless_result();
    observations_ = Observations(*plays_, inquiry.monitor);
    const Request& request = inquiry.request;
    if (request.digits == 0 && request.exact) {
        find_exact_value();
        return;
    }
    if (request.digits == 0 && solve_exactly(solve::Effort::if_cheap)) return;
    enclose(bits_for(digits_));
    refined([&] { return value(0); });
}

// Where a fraction for every node is too much, enclosures may prove the moves. The value is then that of a chain.
void Turns::find_exact_value() {
    constexpr int64_t telling_bits = 64;
    if (solve_exactly(solve::Effort::unlimited, std::max<uint64_t>(4 * graph().size(), 1'000'000))) return;
    enclose(telling_bits);
    if (best_->value(0).infinite == 0 && !best_->has_end_components && !meets_a_doubt())
        start_ = solve::mean_score(scoring_.game(*plays_), best_->moves, inquiry_.monitor);
    else
        solve_exactly(solve::Effort::unlimited);
    if (start_ && (*start_ < best_->value(0).finite.low || *start_ > best_->value(0).finite.high))
        throw std::logic_error("the exact value of best play lies outside its enclosure");
}

solve::Worth Turns::worth_of(Node node) const {
    if (start_ && node == 0) return {0, *start_};
    if (start_ && bits_ != 0) solve_exactly(solve::Effort::unlimited);
    return best_->value(node);
}

bool Turns::solve_exactly(solve::Effort effort, uint64_t most_words) const {
    std::unique_ptr<solve::BestPlay> best;
    try {
        best = checked_best_play(scoring_.game(*plays_), effort, inquiry_.monitor, most_words);
    } catch (const solve::Unsolvable& unsolvable) {
        throw refusal(unsolvable, *plays_);
    }
    if (!best) return false;
    best_ = std::move(best);
    bits_ = 0;
    return true;
}

void Turns::enclose(int64_t bits) {
    try {
        best_ = solve::play_enclosed(scoring_.game(*plays_), bits, inquiry_.monitor);
    } catch (const solve::Unsolvable& unsolvable) {
        throw refusal(unsolvable, *plays_);
    }
    bits_ = bits;
}

Datum Turns::value(Node node) const {
    if (!scoring_.is_defined || observations_.rejects_all()) return Undefined{};
    solve::Worth worth = worth_of(node);
    for (Rational* end : {&worth.finite.low, &worth.finite.high}) {
        std::optional<Rational> given = observations_.given(node, *end);
        if (!given) return Undefined{};
        *end = std::move(*given);
    }
    return datum_of(worth, digits_);
}

Datum Turns::value(Node node, uint32_t option) const {
    const Edge edge = graph().first_edge(node) + option;
    solve::Worth worth = worth_of(graph().target(edge));
    if (!plays_->rewards().empty()) worth.finite = worth.finite + plays_->rewards()[edge];
    return datum_of(worth, digits_);
}

Datum Turns::refined(const std::function<Datum()>& figure) {
    return bits_ == 0 ? figure() : sharpened(figure, digits_, bits_, [&](int64_t bits) { enclose(bits); });
}

bool Turns::meets_a_doubt() const {
    if (bits_ == 0) return false;
    const std::vector<bool> reached = reached_by(graph(), best_->moves);
    for (Node node = 0; node < graph().size(); ++node)
        if (reached[node] && best_->doubtful[node]) return true;
    return false;
}

bool Turns::meets_a_tie() const {
    const std::vector<bool> reached = reached_by(graph(), best_->moves);
    const auto good = best_->good.begin();
    for (Node node = 0; node < graph().size(); ++node)
        if (reached[node] && std::count(good + graph().first_edge(node), good + graph().last_edge(node), true) > 1)
            return true;
    return false;
}

// More bits tell near options apart, but only fractions prove a tie.
bool Turns::settle(const std::function<bool()>& is_in_doubt, solve::Effort effort) {
    constexpr int64_t many_bits = 400;
    const bool has_tried = inquiry_.request.digits == 0;
    if (!is_in_doubt() || (!has_tried && solve_exactly(solve::Effort::if_cheap))) return true;
    if (effort == solve::Effort::if_cheap && graph().size() > 200'000) return false;
    if (bits_ < many_bits) enclose(many_bits);
    return !is_in_doubt() || (effort == solve::Effort::unlimited && solve_exactly(effort));
}

const machine::Strategy* Turns::strategy() {
    if (strategy_) return &*strategy_;
    if (!scoring_.has_choices) return &strategy_.emplace();
    if (!best_->is_attained)
        inquiry_.warn(
            "no strategy attains the value, so the figures that follow one are of a strategy that merely ends the "
            "play");
    if (!accepts_doubts_) settle([&] { return meets_a_doubt(); }, solve::Effort::unlimited);
    return &strategy_.emplace(plays_->strategy(best_->moves));
}

}  // namespace montmort::answer
