#include "answer/choices/cut_game.hpp"

#include "answer/choices/at_once.hpp"
#include "answer/refine.hpp"

namespace montmort::answer {

using exact::Rational;
using graph::Node;

CutGame::CutGame(Inquiry& inquiry, std::shared_ptr<GameGraph> plays, const compile::Bounds& bounds, int digits)
    : inquiry_(inquiry), plays_(std::move(plays)), scoring_(inquiry, *plays_), digits_(digits) {
    graph::Score worst = bounds.low ? graph::Score{0, *bounds.low} : graph::Score{-1, 0};
    graph::Score best = bounds.high ? graph::Score{0, *bounds.high} : graph::Score{1, 0};
    low_ = solved(inquiry.has_endless ? std::min(worst, scoring_.endless) : worst);
    high_ = solved(inquiry.has_endless ? std::max(best, scoring_.endless) : best);
    root_ = range(0);
}

std::unique_ptr<solve::BestPlay> CutGame::solved(const graph::Score& frontier) const {
    const int64_t bits = std::max<int64_t>(bits_for(2 * digits_, 0) - 16, 32);
    try {
        if (plays_->allows_mixes())
            return enclose_at_once({scoring_.game(*plays_, frontier), widths_of(*plays_)}, bits, inquiry_.monitor);
        return solve::play_enclosed(scoring_.game(*plays_, frontier), bits, inquiry_.monitor);
    } catch (const solve::Unsolvable&) {
        return nullptr;
    }
}

std::optional<Rational> CutGame::end_of(Node node, int direction) const {
    const auto& game = direction > 0 ? high_ : low_;
    if (!game) return std::nullopt;
    solve::Worth worth = game->value(node);
    if (worth.infinite != 0) return std::nullopt;
    return std::move(direction > 0 ? worth.finite.high : worth.finite.low);
}

Enclosure CutGame::range(Node node) const { return {end_of(node, -1), end_of(node, 1), digits_}; }

Enclosure CutGame::range(Node node, uint32_t option) const {
    return range(graph().target(graph().first_edge(node) + option));
}

uint32_t CutGame::move(Node node) const {
    // Each side is cautious, where that leaves it anything to aim at.
    const int caution = -graph().side(node);
    const auto& game = ((caution > 0 ? root_.high : root_.low) ? caution : -caution) > 0 ? high_ : low_;
    return game ? game->moves[node] : 0;
}

bool CutGame::is_good(Node node, uint32_t option) const {
    const int side = graph().side(node);
    const graph::Edge first = graph().first_edge(node);
    const std::optional<Rational> assured = end_of(graph().target(first + move(node)), -side);
    const std::optional<Rational> hoped = end_of(graph().target(first + option), side);
    return !assured || !hoped || (*hoped - *assured).sign() != -side;
}

bool CutGame::is_doubtful(Node node) const {
    const graph::Edge first = graph().first_edge(node);
    const Node picked = graph().target(first + move(node));
    // A tie is proved by two values that are known exactly, and then the first option is the move, unless it may stall.
    const auto is_known = [&](Node next) { return end_of(next, -1) && end_of(next, -1) == end_of(next, 1); };
    for (graph::Edge edge = first; edge < graph().last_edge(node); ++edge) {
        const Node rival = graph().target(edge);
        if (rival == picked || !is_good(node, edge - first)) continue;
        if (has_end_components() || !is_known(picked) || !is_known(rival)) return true;
    }
    return false;
}

const machine::Strategy* CutGame::strategy() {
    if (strategy_) return &*strategy_;
    graph::Moves moves(graph().size());
    for (Node node = 0; node < graph().size(); ++node) {
        if (node % 1024 == 0) inquiry_.monitor.poll();
        if (graph().side(node) != 0) moves[node] = accepts_doubts_ || !is_doubtful(node) ? move(node) : no_move;
    }
    strategy_.emplace(plays_->strategy(moves)).is_partial = true;
    return &*strategy_;
}

bool CutGame::can_keep_clear() {
    const int bad = scoring_.endless.infinite;
    if (keeps_clear_ || bad == 0 || inquiry_.has_endless) return keeps_clear_;
    const std::optional<Rational> assumed = end_of(0, bad);
    auto& game = bad > 0 ? high_ : low_;
    std::unique_ptr<solve::BestPlay> other = assumed ? solved(scoring_.endless) : nullptr;
    if (!other) return false;
    game.swap(other);
    if (const std::optional<Rational> certain = end_of(0, bad)) {
        const auto [low, high] = std::minmax(*assumed, *certain);
        keeps_clear_ = missing_bits(Enclosure{low, high}, digits_, 4) == 0;
    }
    if (!keeps_clear_) game.swap(other);
    return keeps_clear_;
}

bool CutGame::assumes_an_end() const {
    const int bad = scoring_.endless.infinite;
    return scoring_.has_numbers && !inquiry_.has_endless && !keeps_clear_ && (bad == 0 || end_of(0, bad));
}

bool CutGame::has_end_components() const { return low_ && low_->has_end_components; }

}  // namespace montmort::answer
