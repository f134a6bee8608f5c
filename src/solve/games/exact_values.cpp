#include "solve/games/exact_values.hpp"

#include <unordered_map>

#include "solve/games/exact_play.hpp"
#include "solve/games/retrograde.hpp"

namespace montmort::solve {
namespace {

using exact::Rational;
using graph::Edge;
using graph::Node;

class ExactValues : public Retrograde {
public:
    ExactValues(const graph::Game& game, Work& work, uint64_t most_words)
        : game_(&game), work_(&work), most_words_(most_words) {
        values_.index.resize(game.graph.size());
    }

    void find() {
        values_.order = solve(*game_, *work_);
        values_.infinite = signs();
    }
    const graph::Values& values() const { return values_; }

private:
    exact::Interval finite_value(Node node) const override { return values_.number(node); }
    int compare(Node node, const Rational& number) const override {
        return exact::sign_of(values_.number(node) <=> number);
    }
    bool are_equal(Node a, Node b) const override {
        return values_.index[a] == values_.index[b] || values_.number(a) == values_.number(b);
    }
    void group_exits(const Arena& arena, std::vector<Place>& leaders) override {
        std::unordered_map<uint64_t, Place> first;
        for (Place place = arena.inner(); place < arena.size(); ++place) {
            const Place leader = first.try_emplace(values_.number(arena.nodes[place]).hash(), place).first->second;
            leaders[place] = are_equal(arena.nodes[leader], arena.nodes[place]) ? leader : place;
        }
    }
    void settle_as(Node node, Node equal) override { values_.index[node] = values_.index[equal]; }

    const Rational& after(Edge edge) const { return values_.number(game_->graph.target(edge)); }
    // Edges with the same key are worth the same.
    uint64_t key(Edge edge) const {
        const uint64_t reward = game_->rewards.empty() ? 0 : game_->rewards.index[edge];
        return reward << 32 | values_.index[game_->graph.target(edge)];
    }

    // Equal numbers tend to come close together, so a small table finds most of them.
    void store(Node node, Rational number) {
        uint32_t& recent = recent_numbers_[number.hash() % recent_numbers_.size()];
        if (values_.numbers[recent] == number) {
            values_.index[node] = recent;
            return;
        }
        if (!number.denominator().is_small() && (words_ += number.bits() / 64) > most_words_) throw OverBudget();
        values_.set(node, std::move(number));
        recent = values_.index[node];
    }

    void settle_along(Node node, Edge edge) {
        if (game_->rewards.empty() || game_->rewards[edge].is_zero()) return settle_as(node, game_->graph.target(edge));
        auto& [known, sum] = recent_sums_[(key(edge) * 0x9e3779b97f4a7c15 >> 32) % recent_sums_.size()];
        if (std::exchange(known, key(edge) + 1) != key(edge) + 1) {
            store(node, after(edge) + game_->rewards[edge]);
            sum = values_.index[node];
        }
        values_.index[node] = sum;
    }

    void settle_end(Node node, const Rational& payoff) override { store(node, payoff); }

    void settle_chance(Node node) override {
        const Edge first = game_->graph.first_edge(node);
        Edge other = first + 1;
        while (other < game_->graph.last_edge(node) && key(other) == key(first)) ++other;
        if (other == game_->graph.last_edge(node)) return settle_along(node, first);
        store(node, exact_mean(
                        *game_, node, [&](Edge edge) -> const Rational& { return after(edge); }, *work_)
                        .reduced(*work_));
    }

    void settle_arena(const Arena& arena) override {
        graph::Values found = solve_arena_exactly(
            *game_, arena, [&](Place exit) { return values_.number(arena.nodes[exit]); }, *work_);
        std::vector<std::optional<Node>> holders(found.numbers.size());
        for (Place place = 0; place < arena.inner(); ++place) {
            std::optional<Node>& holder = holders[found.index[place]];
            holder ? settle_as(arena.nodes[place], *holder)
                   : store(arena.nodes[place], std::move(found.numbers[found.index[place]]));
            holder = arena.nodes[place];
        }
    }

    void settle_choice(Node node) override {
        const graph::Graph& graph = game_->graph;
        std::optional<Edge> best;
        for (Edge edge = graph.first_edge(node); edge < graph.last_edge(node); ++edge) {
            if (!is_finite(graph.target(edge))) continue;
            const int gain = !best ? 1
                             : key(edge) == key(*best)
                                 ? 0
                                 : graph.side(node) *
                                       compare_options(game_->rewards, edge, after(edge), *best, after(*best), *work_);
            if (gain > 0) {
                std::fill(good.begin() + best.value_or(edge), good.begin() + edge, false);
                best = edge;
            }
            good[edge] = gain >= 0;
        }
        // On a cycle, it has its value already.
        if (best && values_.index[node] == 0) settle_along(node, *best);
    }

    // These two are of no use once the game is solved.
    const graph::Game* game_;
    Work* work_;
    uint64_t most_words_;
    uint64_t words_ = 0;
    graph::Values values_;
    std::vector<uint32_t> recent_numbers_ = std::vector<uint32_t>(1 << 14);
    std::vector<std::pair<uint64_t, uint32_t>> recent_sums_{1 << 12};  // a key plus 1, and the number that it comes to
};

}  // namespace

std::unique_ptr<BestPlay> play_exactly(const graph::Game& game, Effort effort, Monitor& monitor, uint64_t most_words) {
    const uint64_t budget = game.graph.size() <= small_graph ? 30 * cheap_work : cheap_work;
    Work work(monitor, effort == Effort::if_cheap ? budget : Work::unlimited);
    monitor.reserve(game.graph.size() * sizeof(uint32_t));
    auto values = std::make_unique<ExactValues>(game, work, most_words);
    try {
        values->find();
    } catch (const OverBudget&) {
        return nullptr;
    }
    return values;
}

const graph::Values& values_of(const BestPlay& play) { return dynamic_cast<const ExactValues&>(play).values(); }

}  // namespace montmort::solve
