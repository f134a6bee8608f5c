#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "solve/ordering.hpp"
#include "solve/work.hpp"

// Where plays go from every node at once, over any field. The methods of absorption.hpp are faster from one node.
namespace montmort::solve {

// Over some plays, the sums of p, p * total and p * total^2. The product is that of plays joined end to end.
template <class Number>
struct Jet {
    static Jet of(const Number& weight, const Number& reward, int order) {
        const Number first = order < 1 ? Number() : weight * reward;
        return {{weight, first, order < 2 ? Number() : first * reward}};
    }

    Jet operator+(const Jet& other) const { return {{sums[0] + other[0], sums[1] + other[1], sums[2] + other[2]}}; }
    Jet times(const Jet& other, int order) const {
        Jet product{{sums[0] * other[0]}};
        if (order >= 1) product.sums[1] = sums[0] * other[1] + sums[1] * other[0];
        if (order >= 2) product.sums[2] = sums[0] * other[2] + Number(2) * sums[1] * other[1] + sums[2] * other[0];
        return product;
    }
    // Any number of these in a row.
    Jet repeated(int order) const {
        const Number turns = Number(1) / (Number(1) - sums[0]);
        Jet sum{{turns}};
        if (order >= 1) sum.sums[1] = turns * turns * sums[1];
        if (order >= 2) sum.sums[2] = turns * (turns * sums[2] + Number(2) * sums[1] * sum[1]);
        return sum;
    }

    const Number& operator[](size_t order) const { return sums[order]; }
    uint64_t words() const { return 1 + (sums[0].bits() + sums[1].bits() + sums[2].bits()) / 64; }

    std::array<Number, 3> sums{};
};

// By node or by bin. What is absent is 0.
template <class Number>
using Jets = std::map<uint32_t, Jet<Number>>;

template <class Number>
struct Network {
    static constexpr uint32_t endless = ~uint32_t{0};  // the bin of plays that are caught in a cycle

    void add_arc(graph::Node from, graph::Node to, const Jet<Number>& jet) { arcs[from][to] = arcs[from][to] + jet; }

    std::vector<Jets<Number>> arcs;
    std::vector<Jets<Number>> values;  // by bin; to begin with, those of the ends alone
    int order = 0;
    bool counts_plays = false;
};

// Solves one component after another, by eliminating the node that makes the least fill.
template <class Number>
class NodeValues {
public:
    NodeValues(Network<Number>& network, Work& work) : net_(network), work_(work), readers_(network.arcs.size()) {}

    // Values that are not `wanted` are freed once read. False if plays are counted, and a cycle leads to an end.
    bool run(const std::vector<graph::Node>& wanted) {
        for (const graph::Node node : wanted) ++readers_[node];
        const graph::Components components = components_of(skeleton(), work_);
        work_.begin("solving", "states", net_.arcs.size());
        for (size_t i = components.size(), done = 0; i-- > 0; work_.report(done += components[i].size()))
            if (!solve(components[i])) return false;
        return true;
    }

private:
    Pattern skeleton() {
        Pattern pattern;
        for (const Jets<Number>& arcs : net_.arcs) {
            for (const auto& arc : arcs) pattern.columns.push_back(arc.first);
            pattern.end_row();
        }
        for (const graph::Node target : pattern.columns) ++readers_[target];
        return pattern;
    }

    Jet<Number> product(const Jet<Number>& a, const Jet<Number>& b) {
        work_.spend(gcd_cost(std::min(a.words(), b.words())) + 20 * std::max(a.words(), b.words()));
        return a.times(b, net_.order);
    }

    void add_scaled(Jets<Number>& sum, const Jet<Number>& factor, const Jets<Number>& terms) {
        for (const auto& [key, term] : terms) {
            Jet<Number>& total = sum[key];
            work_.spend(gcd_cost(std::min(total.words(), term.words())));
            total = total + product(factor, term);
        }
    }

    bool solve(std::span<const graph::Node> nodes) {
        std::map<graph::Node, std::set<graph::Node>> sources;
        for (const graph::Node node : nodes) sources[node];
        bool has_exit = false;
        bool has_cycle = false;
        for (const graph::Node node : nodes) {
            Jets<Number> inside;
            for (auto& [target, jet] : net_.arcs[node]) {
                if (const auto member = sources.find(target); member != sources.end()) {
                    member->second.insert(node);
                    inside.emplace(target, std::move(jet));
                    --readers_[target];
                    has_cycle = true;
                    continue;
                }
                add_scaled(net_.values[node], jet, net_.values[target]);
                if (--readers_[target] == 0) net_.values[target].clear();
                has_exit = true;
            }
            net_.arcs[node] = std::move(inside);
        }
        if (!has_cycle) return true;
        if (net_.counts_plays)
            return std::ranges::all_of(nodes, [&](graph::Node node) { return net_.values[node].empty(); });
        if (has_exit) eliminate(sources);
        for (const graph::Node node : nodes) {
            if (!has_exit) net_.values[node][Network<Number>::endless] = {{Number(1)}};
            net_.arcs[node].clear();
        }
        return true;
    }

    void eliminate(std::map<graph::Node, std::set<graph::Node>>& sources) {
        const auto fill = [&](graph::Node node) {
            return std::pair(sources[node].size() * net_.arcs[node].size(), node);
        };
        std::set<std::pair<size_t, graph::Node>> waiting;
        for (const auto& entry : sources) waiting.insert(fill(entry.first));
        std::vector<graph::Node> order;
        while (!waiting.empty()) {
            const graph::Node node = waiting.extract(waiting.begin()).value().second;
            remove_loop(node);
            sources[node].erase(node);
            std::set<graph::Node> neighbours = sources[node];
            for (const auto& arc : net_.arcs[node]) neighbours.insert(arc.first);
            for (const graph::Node neighbour : neighbours) waiting.erase(fill(neighbour));
            for (const graph::Node source : sources[node]) {
                const Jet<Number> into = std::move(net_.arcs[source].extract(node).mapped());
                add_scaled(net_.arcs[source], into, net_.arcs[node]);
                add_scaled(net_.values[source], into, net_.values[node]);
            }
            for (const auto& arc : net_.arcs[node]) {
                sources[arc.first].erase(node);
                sources[arc.first].insert(sources[node].begin(), sources[node].end());
            }
            for (const graph::Node neighbour : neighbours) waiting.insert(fill(neighbour));
            order.push_back(node);
        }
        for (auto node = order.rbegin(); node != order.rend(); ++node)
            for (const auto& [later, jet] : net_.arcs[*node]) add_scaled(net_.values[*node], jet, net_.values[later]);
    }

    void remove_loop(graph::Node node) {
        const auto loop = net_.arcs[node].extract(node);
        if (loop.empty()) return;
        const Jet<Number> turns = loop.mapped().repeated(net_.order);
        for (Jets<Number>* jets : {&net_.arcs[node], &net_.values[node]})
            for (auto& entry : *jets) entry.second = product(turns, entry.second);
    }

    Network<Number>& net_;
    Work& work_;
    std::vector<uint32_t> readers_;
};

}  // namespace montmort::solve
