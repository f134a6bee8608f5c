#include "solve/streams/evaluation.hpp"

#include <algorithm>
#include <memory>

#include "solve/games/rough_chain.hpp"

namespace montmort::solve {
namespace {

using exact::Integer;
using exact::Rational;
using graph::Edge;
using graph::Graph;
using graph::Node;

Graph followed(const Graph& graph, const graph::Moves& moves, Work& work) {
    Graph chain;
    while (chain.size() < graph.size()) chain.add_node();
    for (Node node = 0; node < graph.size(); ++node) {
        work.spend(100);
        if (graph.side(node) != 0)
            chain.settle_chance(node, std::array{Graph::Branch{graph.target(graph.first_edge(node) + moves[node]), 1}},
                                1);
        else if (graph.has_edges(node))
            settle_like(chain, node, graph, node, std::identity());
    }
    return chain;
}

uint64_t cost_of(double /*x*/) { return 2; }
uint64_t cost_of(const Rational& x) { return x.bits() < 64 ? 60 : gcd_cost(x.bits() / 128 + 1); }

struct ExactSystem {
    ExactSystem(IntegerMatrix given, Work& work) : matrix(std::move(given)), system(matrix, work), work(work) {}

    void solve(std::vector<Rational>& totals) {
        Integer common = 1;
        for (const Rational& total : totals) {
            if (!divides(total.denominator(), common)) common = lcm(common, total.denominator());
            work.spend(30 + 2 * product_cost(words(common), words(total.denominator())));
        }
        exact::IntegerList right_side;
        for (size_t row = 0; row < totals.size(); ++row) {
            right_side.push_back(totals[row].numerator() * matrix.diagonal[row] *
                                 exact_quotient(common, totals[row].denominator()));
            work.spend(50 + 2 * product_cost(words(common), words(totals[row].numerator())));
        }
        const exact::ScaledVector solution = system.solve(right_side, std::vector<bool>(totals.size(), true));
        common *= solution.denominator;
        for (size_t row = 0; row < totals.size(); ++row) {
            totals[row] = Rational(solution.numerators[row], common);
            work.spend(cost_of(totals[row]));
        }
    }

    IntegerMatrix matrix;
    IntegerSystem system;
    Work& work;
};

}  // namespace

template <class Number>
Evaluation<Number>::Evaluation(const Graph& graph, const graph::Moves& moves, Work& work)
    : graph_(graph),
      work_(work),
      chain_(followed(graph, moves, work)),
      classes_(chain_, work),
      yields_left_(graph.size()),
      spare_(graph.size()) {}

template <>
auto Evaluation<Rational>::system_of(std::span<const Node> nodes, uint32_t index) -> System {
    const uint32_t first = classes_.place(nodes[0]);
    const auto place_of = [&](Node node) {
        const std::optional<uint32_t> place = classes_.inner_place(index, node);
        return place ? std::optional(*place - first) : std::nullopt;
    };
    const auto system = std::make_shared<ExactSystem>(departure_matrix(chain_, nodes, place_of, work_), work_);
    return [system](Vector& totals) { system->solve(totals); };
}

template <>
auto Evaluation<double>::system_of(std::span<const Node> nodes, uint32_t /*index*/) -> System {
    const Arena arena = builder_.build(nodes);
    const auto system = std::make_shared<RoughChain>(arena, rough_chances(chain_, arena), arena.first_picks(), work_);
    return [system](Vector& totals) {
        if (!system->accumulate(totals, 0)) throw BeyondDoubles();
    };
}

template <class Number>
Number Evaluation<Number>::step(Node node, Number earned, const Vector& totals) {
    for (Edge edge = chain_.first_edge(node); edge < chain_.last_edge(node); ++edge) {
        if constexpr (std::is_same_v<Number, double>)
            earned += chain_.rough_weight(node, edge) * totals[chain_.target(edge)];
        else
            earned.add_product(chain_.weight(node, edge), totals[chain_.target(edge)]);
        work_.spend(cost_of(earned));
    }
    return earned;
}

// Sets the totals of a component, but for a reference, to what is earned within plus the total where the play leaves.
template <class Number>
void Evaluation<Number>::accumulate(uint32_t index, const Earnings& earnings, Vector& totals) {
    for (const Node node : classes_[index]) totals[node] = Number();
    const std::span<const Node> nodes = classes_[index].subspan(classes_.is_closed(index) ? 1 : 0);
    bool is_linked = nodes.size() > 1;
    Vector own;
    own.reserve(nodes.size());
    for (const Node node : nodes) {
        own.push_back(step(node, earnings(node), totals));
        for (Edge edge = chain_.first_edge(node); edge < chain_.last_edge(node); ++edge)
            is_linked = is_linked || chain_.target(edge) == node;
    }
    if (is_linked) {
        System& system = systems_[index];
        if (!system) system = system_of(nodes, index);
        system(own);
    }
    for (size_t i = 0; i < nodes.size(); ++i) totals[nodes[i]] = std::move(own[i]);
}

// The same for a class. It gives what is earned from one visit of the reference to the next.
template <class Number>
Number Evaluation<Number>::tour(uint32_t index, const Earnings& earnings, Vector& totals) {
    accumulate(index, earnings, totals);
    const Node reference = classes_[index][0];
    return step(reference, earnings(reference), totals);
}

template <class Number>
void Evaluation<Number>::split_class(uint32_t index, const Vector& earnings, Split& split) {
    const std::span<const Node> nodes = classes_[index];
    const Number length = tour(
        index, [&](Node node) { return Number(yields(node) ? 1 : 0); }, yields_left_);
    const Number gain = tour(
                            index, [&](Node node) { return earnings[node]; }, split.biases) /
                        length;
    for (const Node node : nodes) {
        split.gains[node] = gain;
        split.biases[node] -= gain * yields_left_[node];
        work_.spend(3 * cost_of(split.biases[node]));
    }
    if (classes_.closed_count() == 1) return;
    const auto bias_at_yields = [&](Node node) { return yields(node) ? split.biases[node] : Number(); };
    const Number mean = tour(index, bias_at_yields, spare_) / length;
    for (const Node node : nodes) {
        split.biases[node] -= mean;
        work_.spend(cost_of(split.biases[node]));
    }
}

template <class Number>
auto Evaluation<Number>::split(const Vector& earnings) -> Split {
    Split split{Vector(graph_.size()), Vector(graph_.size())};
    const Node last = classes_[classes_.size() - 1][0];
    for (uint32_t index = classes_.size(); index-- > 0;) {
        if (classes_.is_closed(index)) {
            if (chain_.has_edges(classes_[index][0])) split_class(index, earnings, split);
            continue;
        }
        if (classes_.closed_count() == 1) {
            for (const Node node : classes_[index]) split.gains[node] = split.gains[last];
        } else {
            accumulate(
                index, [](Node) { return Number(); }, split.gains);
        }
        const auto excess = [&](Node node) {
            return yields(node) ? earnings[node] - split.gains[node] : earnings[node];
        };
        accumulate(index, excess, split.biases);
    }
    return split;
}

template class Evaluation<double>;
template class Evaluation<Rational>;

}  // namespace montmort::solve
