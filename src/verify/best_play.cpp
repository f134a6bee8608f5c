#include "verify/best_play.hpp"

#include <algorithm>
#include <array>

#include "base/crew.hpp"
#include "verify/traps.hpp"

// The equations make the value a fixed point, of which a game with loops has several. They also show that a side's
// moves keep the value, in the mean, for any number of steps. It remains to check, for each side with its moves fixed,
// that the other gains nothing by an endless play, and that a promised infinity really comes.
namespace montmort::verify {
namespace {

using exact::Integer;
using exact::Rational;
using graph::Edge;
using graph::Node;
using graph::Score;
using Use = Traps::Use;

using exact::sign_of;

// It is never reduced. Neighbouring values have much the same denominators, so a term seldom takes a gcd, and then a
// short one.
class Sum {
public:
    void add(const Integer& weight, const Integer& numerator, const Integer& denominator) {
        if (numerator.is_zero()) return;
        if (denominator == denominator_) return numerator_.add_product(weight, numerator);
        if (!divides(denominator, denominator_)) {
            const Integer missing = exact_quotient(denominator, gcd(denominator, denominator_));
            numerator_ *= missing;
            denominator_ *= missing;
        }
        numerator_.add_product(weight * exact_quotient(denominator_, denominator), numerator);
    }
    bool is_zero() const { return numerator_.is_zero(); }

private:
    Integer numerator_;
    Integer denominator_ = 1;
};

class Checker {
public:
    Checker(const graph::Game& game, const graph::Values& values, const graph::Moves& moves, Monitor& monitor)
        : game_(game), graph_(game.graph), values_(values), moves_(moves), monitor_(monitor) {}

    std::optional<Objection> check_equations(Node first, Node last) const {
        Known known{};
        for (Node node = first; node < last; ++node) {
            if (node % 1024 == 0 || !number(node).denominator().is_small()) monitor_.poll(node);
            if (const char* fault = fault_at(node, known)) return Objection{node, fault};
        }
        return std::nullopt;
    }

    std::optional<Objection> check_cycles(int side) const {
        // Whether the value is better for the side than an endless play, by number.
        std::vector<bool> is_better;
        for (const Rational& finite : values_.numbers)
            is_better.push_back(side == (game_.endless.infinite != 0 ? -game_.endless.infinite
                                                                     : sign_of(finite <=> game_.endless.number)));
        const auto may_hold = [&](Node node) {
            return infinite(node) == 0 ? is_better[values_.index[node]]
                                       : sign_of(infinite(node) <=> game_.endless.infinite) == side;
        };
        Traps traps(graph_, monitor_, &values_.order);
        const auto is_open = [&](Node node, Edge edge) { return graph_.side(node) != side || edge == move(node); };
        const std::vector<bool> stalls = traps.largest(
            {-side, may_hold, [&](Node node, Edge edge) { return is_open(node, edge) ? Use::step : Use::absent; }});
        if (auto objection = first_of(stalls, "the moves allow an endless play, which is worth less than the value"))
            return objection;

        if (std::ranges::count(values_.infinite, side) == 0) return std::nullopt;
        const bool may_delay = game_.endless.infinite == -side && chooses_alone(side);
        const std::vector<bool> earns = may_delay ? earning(side, traps) : std::vector<bool>(graph_.size());
        const auto use = [&](Node node, Edge edge) {
            if (!may_delay && !is_open(node, edge)) return Use::absent;
            return infinite(graph_.target(edge)) == side ? Use::step : Use::exit;
        };
        const std::vector<bool> escapes =
            traps.largest({-side, [&](Node node) { return infinite(node) == side && !earns[node]; }, use,
                           game_.endless.infinite == side});
        return first_of(escapes, "the value is infinite, but the infinity need never come");
    }

private:
    // Sums that have been checked: the number after an edge and the edge's reward, and the number that they come to.
    using Known = std::array<std::array<uint32_t, 3>, 1024>;

    int infinite(Node node) const { return values_.infinite[node]; }
    const Rational& number(Node node) const { return values_.number(node); }
    Edge move(Node node) const { return graph_.first_edge(node) + moves_[node]; }
    uint32_t reward_index(Edge edge) const { return game_.rewards.empty() ? 0 : game_.rewards.index[edge]; }
    int reward_sign(Edge edge) const { return game_.rewards.empty() ? 0 : game_.rewards[edge].sign(); }

    const char* fault_at(Node node, Known& known) const {
        if (infinite(node) != 0 && !number(node).is_zero()) return "an infinite value has a finite part";
        if (graph_.has_edges(node))
            return graph_.side(node) == 0 ? fault_at_chance(node, known) : fault_at_choice(node, known);
        return game_.payoff(node).infinite == infinite(node) && game_.payoff(node).number == number(node)
                   ? nullptr
                   : "the value is not the payoff";
    }

    const char* fault_at_chance(Node node, Known& known) const {
        const char* const fault = "the value is not the mean of what follows";
        int sign = 0;
        bool has_both = false;
        for (Edge edge = graph_.first_edge(node); edge < graph_.last_edge(node); ++edge) {
            const int next = infinite(graph_.target(edge));
            has_both |= next * sign < 0;
            if (next != 0) sign = next;
        }
        if (has_both && !endless_prevails()) return "both infinities may follow";
        if (has_both) sign = game_.endless.infinite;
        if (sign != infinite(node)) return fault;
        if (sign != 0) return nullptr;
        const Edge first = graph_.first_edge(node);
        Edge other = first + 1;
        while (other < graph_.last_edge(node) && reward_index(other) == reward_index(first) &&
               values_.index[graph_.target(other)] == values_.index[graph_.target(first)])
            ++other;
        if (other == graph_.last_edge(node)) return excess(node, first, known) == 0 ? nullptr : fault;

        Sum sum;
        const int64_t total = graph_.denominator(node);
        sum.add(-std::max<int64_t>(total, 1), number(node).numerator(), number(node).denominator());
        const auto add = [&](Edge edge, const Rational& term) {
            if (total != 0) return sum.add(graph_.numerator(edge), term.numerator(), term.denominator());
            const Rational& weight = graph_.fraction(edge);
            sum.add(weight.numerator(), term.numerator(), term.denominator() * weight.denominator());
        };
        if (total != 0 && graph_.last_edge(node) - first > 32) {
            add_many(node, sum);
        } else {
            for (Edge edge = first; edge < graph_.last_edge(node); ++edge) {
                add(edge, number(graph_.target(edge)));
                if (reward_sign(edge) != 0) add(edge, game_.rewards[edge]);
            }
        }
        return sum.is_zero() ? nullptr : fault;
    }

    // The weights of a number that recurs are added first.
    void add_many(Node node, Sum& sum) const {
        std::array<std::pair<const Rational*, int64_t>, 509> terms{};
        const auto flush = [&](const auto& term) {
            if (term.first != nullptr) sum.add(term.second, term.first->numerator(), term.first->denominator());
        };
        const auto add = [&](size_t key, const Rational& number, int64_t weight) {
            auto& term = terms[key % terms.size()];
            if (term.first != &number) flush(std::exchange(term, {&number, 0}));
            term.second += weight;
        };
        for (Edge edge = graph_.first_edge(node); edge < graph_.last_edge(node); ++edge) {
            add(values_.index[graph_.target(edge)], number(graph_.target(edge)), graph_.numerator(edge));
            if (reward_sign(edge) != 0) add(~size_t{reward_index(edge)}, game_.rewards[edge], graph_.numerator(edge));
        }
        std::ranges::for_each(terms, flush);
    }

    // The other infinity then stands only for means without bound, which are no match for an endless play.
    bool endless_prevails() const {
        const auto opposes = [&](const Score& score) { return score.infinite == -game_.endless.infinite; };
        return game_.endless.infinite != 0 && !opposes(game_.frontier) && std::ranges::none_of(game_.payoffs, opposes);
    }

    // The sign of an option's worth less the node's value.
    int excess(Node node, Edge edge, Known& known) const {
        const Node target = graph_.target(edge);
        if (infinite(node) != 0 || infinite(target) != 0) return sign_of(infinite(target) <=> infinite(node));
        if (reward_sign(edge) == 0)
            return values_.index[target] == values_.index[node] ? 0 : sign_of(number(target) <=> number(node));
        const std::array sum{values_.index[target], reward_index(edge) + 1, values_.index[node]};
        std::array<uint32_t, 3>& slot = known[(sum[0] + 31 * sum[1]) % known.size()];
        if (slot == sum) return 0;
        const int sign = sign_of(number(target) + game_.rewards[edge] <=> number(node));
        if (sign == 0) slot = sum;
        return sign;
    }

    const char* fault_at_choice(Node node, Known& known) const {
        const int side = graph_.side(node);
        // An infinity in the chooser's favour is left to `check_cycles`.
        if (infinite(node) == side)
            return infinite(graph_.target(move(node))) == -side ? "the move is the worst there is" : nullptr;
        for (Edge edge = graph_.first_edge(node); edge < graph_.last_edge(node); ++edge) {
            const int gain = side * excess(node, edge, known);
            if (gain > 0) return "an option is better than the value";
            if (gain < 0 && edge == move(node)) return "the move is worse than the value";
        }
        return nullptr;
    }

    bool chooses_alone(int side) const {
        for (Node node = 0; node < graph_.size(); ++node)
            if (graph_.side(node) == -side && graph_.last_edge(node) - graph_.first_edge(node) > 1) return false;
        return true;
    }

    // Where the side can go on gaining for as long as it likes, and lose nothing.
    std::vector<bool> earning(int side, Traps& traps) const {
        const auto use = [&](Node, Edge edge) {
            return reward_sign(edge) == side ? Use::gain : reward_sign(edge) == 0 ? Use::step : Use::barred;
        };
        return traps.largest({side, [&](Node node) { return infinite(node) == side; }, use, true});
    }

    static std::optional<Objection> first_of(const std::vector<bool>& nodes, const char* reason) {
        const auto found = std::find(nodes.begin(), nodes.end(), true);
        if (found == nodes.end()) return std::nullopt;
        return Objection{static_cast<Node>(found - nodes.begin()), reason};
    }

    const graph::Game& game_;
    const graph::Graph& graph_;
    const graph::Values& values_;
    const graph::Moves& moves_;
    Monitor& monitor_;
};

}  // namespace

std::optional<Objection> check_best_play(const graph::Game& game, const graph::Values& values,
                                         const graph::Moves& moves, Monitor& monitor) {
    const size_t size = game.graph.size();
    const size_t piece = size / 256 + 256;
    monitor.begin("checking", "states", size);
    for (Node node = 0; node < size; ++node)
        if (game.graph.side(node) != 0 &&
            (node >= moves.size() || moves[node] >= game.graph.last_edge(node) - game.graph.first_edge(node)))
            return Objection{node, "the move is not an option"};
    const Checker checker(game, values, moves, monitor);
    // The two sides' cycles take longest, and so come first.
    std::vector<std::optional<Objection>> objections(2 + (size + piece - 1) / piece);
    Crew(monitor.limits())
        .share(objections.size(), game.graph.edge_count() > 30'000 ? 1 : objections.size(),
               [&](size_t first, size_t last) {
                   for (size_t job = first; job < last; ++job)
                       objections[job] =
                           job < 2 ? checker.check_cycles(job == 0 ? 1 : -1)
                                   : checker.check_equations((job - 2) * piece, std::min((job - 1) * piece, size));
               });
    std::rotate(objections.begin(), objections.begin() + 2, objections.end());
    const auto first = std::ranges::find_if(objections, &std::optional<Objection>::has_value);
    return first == objections.end() ? std::nullopt : *first;
}

}  // namespace montmort::verify
