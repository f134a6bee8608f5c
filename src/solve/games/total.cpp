#include "solve/games/total.hpp"

#include "solve/games/attractor.hpp"

namespace montmort::solve {
namespace {

using graph::Edge;
using graph::Graph;
using graph::Node;
using graph::Score;

// The values of another game with the same nodes, and moves of its own.
struct Borrowed : BestPlay {
    Worth value(Node node) const override { return lender->value(node); }

    std::unique_ptr<BestPlay> lender;
};

class Totals {
public:
    Totals(const graph::Game& game, Monitor& monitor) : game_(game), graph_(game.graph), work_(monitor) {
        arena_ = ArenaBuilder(graph_, 0, work_).build_where([&](Node node) { return graph_.has_edges(node); });
    }

    // The other side keeps to its picks. The chooser may stop wherever it could stay for ever and earn nothing, and has
    // won wherever it could go on earning. Any other endless play loses without bound.
    std::unique_ptr<BestPlay> alone(int side, const Picks& picks, const Player& player) {
        const Flags open = keeping_to(arena_, -side, picks);
        Flags free = open;
        for (Arc arc = 0; arc < free.size(); ++arc) free[arc] &= sign_of(arc) == 0 ? 1 : 0;
        const std::vector<Place> idle = find_end_components(arena_, free, work_);
        Picks stays = picks;
        const Flags earns = find_earners(side, open, stays);

        Graph ended;
        graph::Rewards rewards{.values = game_.rewards.values};
        for (Node node = 0; node <= graph_.size(); ++node) ended.add_node();
        const auto stop = static_cast<Node>(graph_.size());
        ended.settle_end(stop, 0);
        for (Node node = 0; node < graph_.size(); ++node)
            if (!graph_.has_edges(node)) ended.settle_end(node, 0);
        Flags has_choice(arena_.inner());
        for (Place place = 0; place < arena_.inner(); ++place)
            if (idle[place] != unreached && arena_.sides[place] == side) has_choice[idle[place]] = 1;
        for (Place place = 0; place < arena_.inner(); ++place) {
            const bool is_idle = idle[place] != unreached;
            if (earns[place] != 0 || (is_idle && has_choice[idle[place]] == 0))
                ended.settle_end(arena_.nodes[place], earns[place]);
            else
                copy(place, open, is_idle && arena_.sides[place] == side, ended, rewards);
        }

        auto play = std::make_unique<Borrowed>();
        play->lender = player({ended, rewards, {{}, {side}}, {-side}});
        if (!play->lender) return nullptr;
        play->has_end_components = true;
        play->moves.resize(graph_.size());
        play->good.resize(graph_.edge_count());
        play->doubtful = play->lender->doubtful;
        for (Place place = 0; place < arena_.inner(); ++place) {
            const Node node = arena_.nodes[place];
            if (arena_.sides[place] == 0) continue;
            Arc arc = stays[place];
            if (arena_.sides[place] == side && ended.has_edges(node)) {
                for (Edge edge = graph_.first_edge(node); edge < graph_.last_edge(node); ++edge)
                    play->good[edge] = play->lender->good[ended.first_edge(node) + edge - graph_.first_edge(node)];
                arc = arena_.arcs.begin(place) + play->lender->moves[node];
            }
            if (arc == arena_.arcs.end(place))
                for (--arc; free[arc] == 0 || idle[arena_.target(arc)] != idle[place];) --arc;
            play->moves[node] = arc - arena_.arcs.begin(place);
            play->good[arena_.edges[arc]] = true;
        }
        return play;
    }

    // Strategy iteration for the side that the rewards favour. Its values rise to the least fixed point.
    std::unique_ptr<BestPlay> in_turns(const Player& exact) {
        int gainer = 0;
        Flags earning(arena_.size());
        Picks picks = arena_.first_picks();
        for (Place place = 0; place < arena_.inner(); ++place) {
            for (Arc arc = arena_.arcs.begin(place); arc < arena_.arcs.end(place); ++arc) {
                if (sign_of(arc) == 0) continue;
                if (std::exchange(gainer, sign_of(arc)) == -sign_of(arc))
                    throw Unsolvable{Unsolvable::Cause::mixed_rewards, arena_.nodes[place]};
                earning[place] = 1;
            }
        }
        if (gainer == 0) gainer = 1;
        hasten(arena_, gainer, earning, {}, picks, work_);
        for (;;) {
            std::unique_ptr<BestPlay> play = alone(-gainer, picks, exact);
            if (!play || !improve(gainer, *play, picks)) return play;
        }
    }

    const Arena& arena() const { return arena_; }

private:
    int sign_of(Arc arc) const { return game_.rewards.empty() ? 0 : game_.rewards[arena_.edges[arc]].sign(); }

    // The places of end components with gains for the side. Its `stays` then earn them again and again.
    Flags find_earners(int side, const Flags& open, Picks& stays) {
        const std::vector<Place> components = find_end_components(arena_, open, work_);
        std::vector<int> drifts(arena_.inner());
        Flags within(open.size());
        Flags paying(arena_.size());
        for (Place place = 0; place < arena_.inner(); ++place) {
            for (Arc arc = arena_.arcs.begin(place); components[place] != unreached && arc < arena_.arcs.end(place);
                 ++arc) {
                within[arc] = open[arc] != 0 && components[arena_.target(arc)] == components[place] ? 1 : 0;
                if (within[arc] == 0 || sign_of(arc) == 0) continue;
                if (std::exchange(drifts[components[place]], sign_of(arc)) == -sign_of(arc))
                    throw Unsolvable{Unsolvable::Cause::mixed_rewards, arena_.nodes[place]};
                if (sign_of(arc) != side) continue;
                paying[place] = 1;
                if (arena_.sides[place] == side) stays[place] = arc;
            }
        }
        const std::vector<uint32_t> ranks = attract(arena_, side, paying, within, work_);
        Flags earns(arena_.inner());
        for (Place place = 0; place < arena_.inner(); ++place) {
            earns[place] = ranks[place] != unreached ? 1 : 0;
            if (earns[place] != 0 && paying[place] == 0 && arena_.sides[place] == side)
                stays[place] = first_nearer(arena_, place, ranks, within);
        }
        return earns;
    }

    void copy(Place place, const Flags& open, bool may_stop, Graph& ended, graph::Rewards& rewards) {
        const Node node = arena_.nodes[place];
        std::vector<Graph::Branch> branches;
        for (Arc arc = arena_.arcs.begin(place); arc < arena_.arcs.end(place); ++arc) {
            if (open[arc] == 0) continue;
            const Edge edge = arena_.edges[arc];
            branches.push_back({graph_.target(edge), graph_.numerator(edge)});
            if (!game_.rewards.empty()) rewards.index.push_back(game_.rewards.index[edge]);
        }
        if (may_stop) branches.push_back({static_cast<Node>(graph_.size()), 1});
        if (may_stop && !game_.rewards.empty()) rewards.index.push_back(0);
        work_.spend(50 * branches.size());
        ended.settle_like(node, graph_, node, branches);
    }

    // It also marks the side's good options.
    bool improve(int side, BestPlay& play, Picks& picks) {
        const auto worth = [&](Arc arc) {
            const Worth after = play.value(arena_.nodes[arena_.target(arc)]);
            if (after.infinite != 0 || sign_of(arc) == 0) return Score{after.infinite, after.finite.low};
            return Score{0, after.finite.low + game_.rewards[arena_.edges[arc]]};
        };
        bool has_switched = false;
        for (Place place = 0; place < arena_.inner(); ++place) {
            if (arena_.sides[place] != side) continue;
            Score best = worth(picks[place]);
            for (Arc arc = arena_.arcs.begin(place); arc < arena_.arcs.end(place); ++arc) {
                work_.spend(200);
                Score other = worth(arc);
                play.good[arena_.edges[arc]] = other == best;
                if (side > 0 ? other <= best : other >= best) continue;
                best = std::move(other);
                picks[place] = arc;
                has_switched = true;
            }
        }
        return has_switched;
    }

    const graph::Game& game_;
    const Graph& graph_;
    Work work_;
    Arena arena_;
};

}  // namespace

std::unique_ptr<BestPlay> play_for_total(const graph::Game& game, const Player& player, const Player& exact,
                                         Monitor& monitor) {
    if (!find_stall(game.graph, monitor)) return player({game.graph, game.rewards, game.payoffs, {1}});
    Totals totals(game, monitor);
    const Arena& arena = totals.arena();
    int side = 0;
    for (Place place = 0; place < arena.inner(); ++place)
        if (arena.sides[place] != 0 && arena.arcs[place].size() > 1 &&
            std::exchange(side, arena.sides[place]) == -arena.sides[place])
            return totals.in_turns(exact);
    return totals.alone(side != 0 ? side : arena.sides[0], arena.first_picks(), player);
}

}  // namespace montmort::solve
