#include "solve/impartial/impartial.hpp"

#include <algorithm>
#include <numeric>
#include <queue>

#include "solve/work.hpp"

namespace montmort::solve {
namespace {

using graph::ImpartialGame;
using graph::loopy;
using graph::Node;

uint32_t nim_value(const ImpartialGame& game, Node node, const std::vector<uint32_t>& values,
                   std::vector<uint8_t>& taken) {
    const std::span<const Node> next = game.next(node);
    if (next.empty()) return game.misere ? 1 : 0;
    uint32_t sum = 0;
    taken.assign(next.size() + 1, 0);
    for (const Node target : next) {
        if (values[target] == loopy) return loopy;
        sum ^= values[target];
        if (values[target] < taken.size()) taken[values[target]] = 1;
    }
    return game.is_sum(node) ? sum : static_cast<uint32_t>(std::ranges::find(taken, 0) - taken.begin());
}

// The edges among the nodes from `first` on, turned round.
class Predecessors {
public:
    Predecessors(const ImpartialGame& game, Node first, Work& work) : first_(first), ends_(game.size() - first + 2) {
        const auto each_edge = [&](const auto& visit) {
            for (Node node = first; node < game.size(); ++node) {
                work.spend(2 + 2 * game.next(node).size());
                for (const Node target : game.next(node))
                    if (target >= first) visit(node, target - first);
            }
        };
        each_edge([&](Node, size_t target) { ++ends_[target + 2]; });
        std::partial_sum(ends_.begin(), ends_.end(), ends_.begin());
        sources_.resize(ends_.back());
        each_edge([&](Node source, size_t target) { sources_[ends_[target + 1]++] = source; });
    }

    std::span<const Node> of(Node node) const {
        return {sources_.data() + ends_[node - first_], sources_.data() + ends_[node - first_ + 1]};
    }

private:
    Node first_;
    std::vector<size_t> ends_;
    std::vector<Node> sources_;
};

}  // namespace

// Depth first. A node counts as loopy while it is on the path, and so makes loopy whatever leads back to it.
void extend_nim_values(const ImpartialGame& game, std::vector<uint32_t>& values, Monitor& monitor) {
    constexpr uint32_t unseen = loopy - 1;
    const auto first = static_cast<Node>(values.size());
    values.resize(game.size(), unseen);
    Work work(monitor);
    std::vector<uint8_t> taken;
    std::vector<std::pair<Node, uint32_t>> path;  // with the edges followed so far
    const auto enter = [&](Node node) {
        if (values[node] != unseen) return;
        values[node] = loopy;
        path.emplace_back(node, 0);
    };
    for (Node root = first; root < game.size(); ++root) {
        for (enter(root); !path.empty(); work.spend(2)) {
            const Node node = path.back().first;
            if (path.back().second < game.next(node).size()) {
                enter(game.next(node)[path.back().second++]);
            } else {
                values[node] = nim_value(game, node, values, taken);
                path.pop_back();
            }
        }
    }
}

// Backwards from the ends, in order of remoteness: the first news of a lost position is the quickest win, and the last
// news of a won one is the longest defence. What never hears either is drawn.
void extend_remoteness(const ImpartialGame& game, std::vector<uint32_t>& values, Monitor& monitor) {
    const auto first = static_cast<Node>(values.size());
    values.resize(game.size(), loopy);
    Work work(monitor);
    const Predecessors predecessors(game, first, work);
    std::vector<uint32_t> hopes(game.size() - first);    // moves that are not yet known to lose
    std::vector<uint32_t> longest(game.size() - first);  // after those that are
    using Claim = std::pair<uint32_t, Node>;
    std::priority_queue<Claim, std::vector<Claim>, std::greater<>> claims;
    const auto tell = [&](Node node, uint32_t after_move) {
        if (values[node] != loopy || after_move == loopy) return;
        if (!mover_wins(after_move, game.misere)) return claims.emplace(after_move + 1, node);
        longest[node - first] = std::max(longest[node - first], after_move);
        if (--hopes[node - first] == 0) claims.emplace(longest[node - first] + 1, node);
    };
    for (Node node = first; node < game.size(); ++node) {
        work.spend(2 + 2 * game.next(node).size());
        hopes[node - first] = static_cast<uint32_t>(game.next(node).size());
        if (game.next(node).empty()) claims.emplace(0, node);
        for (const Node target : game.next(node)) tell(node, values[target]);
    }
    while (!claims.empty()) {
        const auto [remoteness, node] = claims.top();
        claims.pop();
        work.spend(2);
        if (values[node] != loopy) continue;
        values[node] = remoteness;
        work.spend(2 + 2 * predecessors.of(node).size());
        for (const Node source : predecessors.of(node)) tell(source, remoteness);
    }
}

}  // namespace montmort::solve
