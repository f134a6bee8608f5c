#include "solve/streams/average_enclosed.hpp"

#include <algorithm>

#include "solve/streams/evaluation.hpp"

// Take any gain and biases, and let e be the most by which they miss an equation of best play. If a round takes at most
// k steps in the mean, each side can then hold the average to within k e of that gain. Doubles make e small, and
// fractions measure it.
namespace montmort::solve {
namespace {

using exact::Rational;
using graph::Edge;
using graph::Graph;
using graph::Node;
using graph::NodeKind;

// Whatever the choosers do. Once no estimate rises by a quarter in a sweep, each exceeds the mean of those that follow
// by over a half, roundings and all.
std::optional<int64_t> most_steps_a_round(const Graph& graph, Work& work) {
    constexpr double most_steps = 1e8;
    std::vector<double> steps(graph.size());
    for (uint64_t swept = 0; swept < cheap_work; swept += graph.edge_count()) {
        double rise = 0;
        for (Node node = graph.size(); node-- > 0;) {
            if (graph.kind(node) == NodeKind::yield) continue;
            double next = 0;
            for (Edge edge = graph.first_edge(node); edge < graph.last_edge(node); ++edge) {
                const double there = steps[graph.target(edge)];
                next = graph.side(node) != 0 ? std::max(next, there) : next + graph.rough_weight(node, edge) * there;
            }
            rise = std::max(rise, 1 + next - std::exchange(steps[node], 1 + next));
            work.spend(10);
        }
        const double most = std::ranges::max(steps);
        if (most > most_steps) break;
        if (rise <= 0.25) return static_cast<int64_t>(2 * most) + 2;
    }
    return std::nullopt;
}

class Refinement {
public:
    Refinement(const Graph& graph, std::span<const Rational> scores, graph::Moves moves, Work& work)
        : biases(graph.size()), graph_(graph), scores_(scores), moves_(std::move(moves)), work_(work) {}

    // Solves for what the equations of the moves lack, and adds that. False if some nodes gain more than others.
    bool correct() {
        const Rational largest = measure();
        if (largest.is_zero()) return true;
        const Rational unit = Rational::dyadic(1, static_cast<int64_t>(largest.log2()));
        std::vector<double> earnings;
        for (const Rational& miss : misses_) earnings.push_back((miss / unit).to_double());
        if (!evaluation_) evaluation_.emplace(graph_, moves_, work_);
        const auto [gains, changes] = evaluation_->split(earnings);
        const auto rounded = [&](double x) {
            if (!(std::abs(x) < 1e100)) throw BeyondDoubles();
            return unit * Rational::from_double(std::ldexp(std::round(std::ldexp(x, 56)), -56));
        };
        gain += rounded(gains[0]);
        for (Node node = 0; node < graph_.size(); ++node) {
            biases[node] += rounded(changes[node]);
            work_.spend(500);
        }
        return std::ranges::max(gains) - std::ranges::min(gains) < 1e-3;
    }

    // Gives e, and takes the options that are clearly better, for one side at a time.
    Rational improve() {
        const Rational noise = measure();
        Rational worst = noise;
        const graph::Moves before = moves_;
        for (const int side : {-1, 1}) {
            const bool may_switch = moves_ == before;
            for (Node node = 0; node < graph_.size(); ++node) {
                if (graph_.side(node) != side) continue;
                Rational best = 4 * noise;
                for (Edge edge = graph_.first_edge(node); edge < graph_.last_edge(node); ++edge) {
                    work_.spend(300);
                    const Rational lead = side * (biases[graph_.target(edge)] - biases[node]);
                    worst = std::max(worst, lead);
                    if (!may_switch || lead <= best) continue;
                    best = lead;
                    moves_[node] = edge - graph_.first_edge(node);
                    evaluation_.reset();
                }
            }
        }
        return worst;
    }

    Rational gain;
    std::vector<Rational> biases;

private:
    Rational measure() {
        Rational largest;
        misses_.clear();
        for (Node node = 0; node < graph_.size(); ++node) {
            Rational& miss = misses_.emplace_back(-biases[node]);
            if (graph_.kind(node) == NodeKind::yield) miss += scores_[graph_.outcome(node)] - gain;
            if (graph_.side(node) != 0) miss += biases[graph_.target(graph_.first_edge(node) + moves_[node])];
            for (Edge edge = graph_.first_edge(node); graph_.side(node) == 0 && edge < graph_.last_edge(node); ++edge)
                miss.add_product(graph_.weight(node, edge), biases[graph_.target(edge)]);
            largest = std::max(largest, abs(miss));
            work_.spend(300 * (1 + graph_.last_edge(node) - graph_.first_edge(node)));
        }
        return largest;
    }

    const Graph& graph_;
    std::span<const Rational> scores_;
    graph::Moves moves_;
    Work& work_;
    std::vector<Rational> misses_;
    std::optional<Evaluation<double>> evaluation_;
};

}  // namespace

std::optional<EnclosedAverage> enclose_average(const Graph& graph, std::span<const Rational> scores, graph::Moves moves,
                                               int64_t bits, Work& work) {
    // Options that tie differ by the errors of their biases, which are some times e.
    constexpr int64_t margin = 1 << 16;
    for (Node node = 0; node < graph.size(); ++node)
        if (!graph.has_edges(node)) return std::nullopt;
    const std::optional<int64_t> steps = most_steps_a_round(graph, work);
    Refinement refinement(graph, scores, std::move(moves), work);
    try {
        for (int64_t round = 0; steps && round < 40 + bits / 8; ++round) {
            if (!refinement.correct()) break;
            const Rational tolerance = margin * refinement.improve();
            const Rational radius = *steps * tolerance;
            const Rational size = abs(refinement.gain) > radius ? abs(refinement.gain) : 1;
            if (radius > size * Rational::dyadic(1, -bits)) continue;
            return EnclosedAverage{
                {std::vector(graph.size(), refinement.gain), std::move(refinement.biases), {}, radius}, tolerance};
        }
    } catch (const BeyondDoubles&) {
    }
    return std::nullopt;
}

}  // namespace montmort::solve
