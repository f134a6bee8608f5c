#include "solve/streams/long_run.hpp"

#include "solve/streams/frequencies.hpp"

namespace montmort::solve {
namespace {

using exact::Integer;
using exact::Interval;
using exact::Rational;
using graph::Edge;
using graph::Node;
using graph::NodeKind;

IntegerMatrix transposed(IntegerMatrix matrix) {
    IntegerMatrix result{{}, std::vector<Integer>(matrix.weights.size()), std::move(matrix.diagonal)};
    result.pattern = solve::transposed(matrix.pattern, [&](uint32_t entry, uint32_t place) {
        result.weights[place] = std::move(matrix.weights[entry]);
    });
    return result;
}

class Balance {
public:
    // With `residues`, the results are only congruent to the true ones.
    Balance(const Chain& chain, const Classes& classes, Work& work, const Residues* residues = nullptr)
        : graph_(chain.graph), classes_(classes), work_(work), residues_(residues) {
        run_.shares.outcomes.resize(chain.payoffs.size());
        run_.visits.resize(graph_.size());
    }

    LongRun solve() && {
        work_.begin("solving", "states", graph_.size());
        std::map<uint32_t, Rational> chances = class_chances();
        for (uint32_t index = 0; index < classes_.size(); ++index) {
            if (!classes_.is_closed(index)) continue;
            const std::span<const Node> nodes = classes_[index];
            run_.references.push_back(nodes[0]);
            if (graph_.has_edges(nodes[0]) && !is_uniform(index))
                flow([&](Node node) { return node == nodes[0]; }, nodes,
                     [&](Node node) { return classes_.inner_place(index, node); });
            add_class<Integer>(
                run_.shares, graph_, nodes, chances.empty() ? Rational(1) : chances[index] / run_.scale,
                [&](Integer& sum, Node node) { sum += run_.visits[node]; }, interval_of, work_);
        }
        return std::move(run_);
    }

private:
    static Interval interval_of(const Integer& sum) { return Rational(sum); }

    // Sets the visits of these nodes where a play starts at each source, and gives the factor that made them whole.
    Integer flow(const std::function<bool(Node)>& is_source, std::span<const Node> nodes, const PlaceOf& place_of) {
        const IntegerMatrix matrix = transposed(departure_matrix(graph_, nodes, place_of, work_));
        exact::IntegerList entering;
        for (const Node node : nodes) entering.push_back(is_source(node) ? 1 : 0);
        const std::vector<bool> all(nodes.size(), true);
        IntegerSystem system(matrix, work_);
        const exact::ScaledVector solution =
            residues_ == nullptr ? system.solve(entering, all) : system.solve(entering, all, *residues_);
        for (size_t place = 0; place < nodes.size(); ++place) {
            run_.visits[nodes[place]] = solution.numerators[place] * matrix.diagonal[place];
            work_.spend(50 + 4 * words(run_.visits[nodes[place]]));
        }
        return solution.denominator;
    }

    template <class Arrive>
    void send(std::span<const Node> nodes, const Arrive& arrive) {
        for (const Node node : nodes) {
            for (Edge edge = graph_.first_edge(node); edge < graph_.last_edge(node); ++edge) {
                arrive(graph_.target(edge), graph_.weight(node, edge) * run_.visits[node]);
                work_.spend(100 + 4 * words(run_.visits[node]));
            }
        }
    }

    // Times the scale. Empty if there is only one.
    std::map<uint32_t, Rational> class_chances() {
        std::map<uint32_t, Rational> chances;
        if (classes_.closed_count() == 1) return chances;
        std::vector<Node> transient;
        std::vector<std::optional<uint32_t>> places(graph_.size());
        for (Node node = 0; node < graph_.size(); ++node) {
            if (classes_.is_recurrent(node)) continue;
            places[node] = transient.size();
            transient.push_back(node);
        }
        run_.scale = flow([](Node node) { return node == 0; }, transient, [&](Node node) { return places[node]; });
        send(transient, [&](Node target, const Rational& mass) {
            if (!places[target]) chances[classes_.component(target)] += mass;
        });
        return chances;
    }

    // A shuffle, or any walk on a group, is too interlinked to factorise, but visits all of its yields equally often.
    // One round shows whether that is so.
    bool is_uniform(uint32_t index) {
        constexpr size_t few_nodes = 200;
        const std::span<const Node> nodes = classes_[index];
        if (nodes.size() <= few_nodes || residues_ != nullptr) return false;
        const auto yields = [&](Node node) { return graph_.kind(node) == NodeKind::yield; };
        const Integer each = flow(yields, nodes, [&](Node node) {
            return yields(node) ? std::nullopt : std::optional(classes_.place(node));
        });
        std::vector<Rational> arriving(nodes.size());
        send(nodes, [&](Node target, const Rational& mass) { arriving[classes_.place(target)] += mass; });
        return std::ranges::all_of(nodes,
                                   [&](Node node) { return !yields(node) || arriving[classes_.place(node)] == each; });
    }

    const graph::Graph& graph_;
    const Classes& classes_;
    Work& work_;
    const Residues* residues_;
    LongRun run_;
};

bool may_be_short(const Chain& chain, const Classes& classes, Work& work) {
    const Residues residues;
    try {
        return residues.may_be_short(binned(Balance(chain, classes, work, &residues).solve().shares, chain),
                                     chain.order);
    } catch (const UnluckyPrime&) {
        return true;
    }
}

}  // namespace

Absorption binned(const Shares& shares, const Chain& chain) {
    Absorption absorption{.bins = std::vector<Moments>(chain.bins), .rejected = shares.rejected};
    for (size_t outcome = 0; outcome < shares.outcomes.size(); ++outcome) {
        const Interval& share = shares.outcomes[outcome];
        const Payoff& payoff = chain.payoffs[outcome];
        Moments& bin = absorption.bins[payoff.bin];
        bin.mass = bin.mass + share;
        if (chain.order >= 1) bin.first = bin.first + share * payoff.value;
        if (chain.order >= 2) bin.second = bin.second + share * (payoff.value * payoff.value);
    }
    const auto is_reached = [](const Moments& bin) { return !bin.mass.is_zero(); };
    const bool is_alone = shares.rejected.is_zero() && std::ranges::count_if(absorption.bins, is_reached) == 1;
    for (Moments& bin : absorption.bins)
        if (is_alone && is_reached(bin)) bin.mass = Rational(1);
    return absorption;
}

std::optional<LongRun> long_run_exactly(const Chain& chain, Effort effort, Monitor& monitor) {
    Work unlimited(monitor);
    const Classes classes(chain.graph, unlimited);
    if (effort == Effort::if_cheap) {
        try {
            Work work(monitor, cheap_work);
            return Balance(chain, classes, work).solve();
        } catch (const OverBudget&) {
            if (chain.graph.size() > small_graph || !may_be_short(chain, classes, unlimited)) return std::nullopt;
        }
    }
    return Balance(chain, classes, unlimited).solve();
}

}  // namespace montmort::solve
