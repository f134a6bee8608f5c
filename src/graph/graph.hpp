#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/slab.hpp"
#include "exact/rational.hpp"

namespace montmort::graph {

using Node = uint32_t;
using Edge = uint32_t;

enum class NodeKind : uint8_t {
    frontier,  // found, but not explored
    chance,
    max,    // a choice of the side that wants a high score
    min,    // and of the other
    yield,  // in a stream: it has an outcome, and one edge
    end,
    rejected,  // by an observation
};

// 1 or -1 at a choice, and else 0.
constexpr int side_of(NodeKind kind) { return kind == NodeKind::max ? 1 : kind == NodeKind::min ? -1 : 0; }

// A weighted graph in flat arrays. Plays start at node 0, from which every node can be reached.
//
// Weights are positive. As probabilities they sum to 1 at each chance node; as numbers of plays they sum to anything.
// Two edges may join the same nodes. A choice has one edge for each option, in their order, and all weigh alike.
class Graph {
public:
    struct Branch {
        Node target;
        uint32_t weight;  // the numerator, or an index into `fractions_`
    };

    size_t size() const { return kinds_.size(); }
    size_t edge_count() const { return branches_.size(); }
    NodeKind kind(Node node) const { return kinds_[node]; }
    int side(Node node) const { return side_of(kinds_[node]); }
    // Of an end or a yield.
    uint32_t outcome(Node node) const { return kinds_[node] == NodeKind::end ? rows_[node].first : yielded_[node]; }

    // A node's edges are [first_edge, last_edge).
    bool has_edges(Node node) const { return rows_[node].count != 0; }
    Edge first_edge(Node node) const { return rows_[node].first; }
    Edge last_edge(Node node) const { return rows_[node].first + rows_[node].count; }
    Node target(Edge edge) const { return branches_[edge].target; }

    // A hint for a walk that will soon read these edges.
    void fetch_edges(Node node) const {
        __builtin_prefetch(branches_.data() + (has_edges(node) ? first_edge(node) : 0));
    }

    // Most nodes have word-sized weights over one denominator. At the others, `denominator` is 0: use `fraction`.
    uint32_t denominator(Node node) const { return rows_[node].denominator; }
    uint32_t numerator(Edge edge) const { return branches_[edge].weight; }
    const exact::Rational& fraction(Edge edge) const { return fractions_[branches_[edge].weight]; }
    exact::Rational weight(Node node, Edge edge) const {
        return denominator(node) == 0 ? fraction(edge) : exact::Rational(numerator(edge), denominator(node));
    }
    double rough_weight(Node node, Edge edge) const {
        return denominator(node) == 0 ? fraction(edge).to_double()
                                      : static_cast<double>(numerator(edge)) / denominator(node);
    }

    // A node is added to the frontier, and later settled once, in any order.
    Node add_node();
    void settle_end(Node node, uint32_t outcome);
    void settle_rejected(Node node);
    void settle_chance(Node node, std::span<const Branch> branches, uint32_t denominator);
    void settle_chance(Node node, std::span<const Node> targets, std::span<const exact::Rational> weights);
    void settle_choice(Node node, NodeKind kind, std::span<const Branch> options);  // each of weight 1
    // As a node of another graph, whose edges these are but for their targets. A choice may have other options.
    void settle_like(Node node, const Graph& other, Node original, std::span<const Branch> branches);
    void settle_yield(Node node, uint32_t outcome, Node next);

private:
    struct Row {
        uint32_t first = 0;
        uint32_t count = 0;
        uint32_t denominator = 0;
    };

    Slab<NodeKind> kinds_;
    Slab<Row> rows_;
    Slab<Branch> branches_;
    std::vector<exact::Rational> fractions_;
    std::vector<uint32_t> yielded_;  // by node, as far as the last yield
};

// What each edge adds to a tally: values[index[edge]]. Without an index there is no tally.
struct Rewards {
    std::vector<uint32_t> index;
    std::vector<exact::Rational> values;

    bool empty() const { return index.empty(); }
    const exact::Rational& operator[](Edge edge) const { return values[index[edge]]; }
};

}  // namespace montmort::graph
