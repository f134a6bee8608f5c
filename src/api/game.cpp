#include "answer/choices/turns.hpp"
#include "answer/refine.hpp"
#include "api/game_rules.hpp"
#include "api/work.hpp"
#include "base/wording.hpp"

namespace montmort::v1 {

using graph::Node;

struct SolvedGame {
    // The node of a state.
    Node node_of(std::optional<uint32_t> state) const {
        if (!state) throw misuse("no play reaches this state", "solve the game with it as the start");
        return nodes[*state];
    }
    answer::Datum datum(Node node, const exact::Rational& reward = {}) const {
        solve::Worth worth = best->value(node);
        worth.finite = worth.finite + reward;
        return answer::datum_of(worth, digits);
    }

    graph::Graph graph;
    graph::Rewards rewards;
    std::vector<Node> nodes;  // by state
    GameRules::Menus menus;
    std::unique_ptr<solve::BestPlay> best;
    int digits = 0;
};

namespace {

class GameSolver {
public:
    GameSolver(const detail::NumberedGame& game, SolvedGame& solved, Monitor& monitor)
        : rules_(game, monitor), solved_(solved), monitor_(monitor), declared_(game.endless) {}

    void run(const answer::Request& request) {
        explore();
        solved_.digits = answer::digits_of(request);
        try {
            find_best({solved_.graph, solved_.rewards, rules_.payoffs(), endless()}, request);
        } catch (const solve::Unsolvable& unsolvable) {
            throw at(unsolvable.node, answer::refusal(unsolvable, {}, "`endless`"));
        }
    }

private:
    void explore() {
        graph::Explorer explorer(rules_, monitor_);
        explorer.explore(graph::Order::nearest_first, UINT64_MAX);
        if (!explorer.complete()) throw montmort::Error(explorer.limit().value());
        solved_.nodes.resize(explorer.graph().size() - 1);
        for (Node node = 1; node < explorer.graph().size(); ++node)
            solved_.nodes.at(GameRules::number_in(explorer.state(node)).value()) = node;
        solved_.rewards = {explorer.transfers(), rules_.rewards()};
        solved_.menus = rules_.take_menus();
        solved_.graph = std::move(explorer).take_graph();
    }

    graph::Score endless() const {
        const graph::Graph& graph = solved_.graph;
        if (declared_) {
            graph::Score score = score_of(*declared_);
            if (score.infinite != 0 || solved_.rewards.empty()) return score;
            if (const std::optional<Node> stall = solve::find_stall(graph, monitor_))
                throw at(*stall, {Fault::model, "there are rewards, so `endless` can be only an infinity",
                                  "make it one, or keep the total in the state and score it at the end"});
            return score;
        }
        bool has_max = false;
        bool has_min = false;
        for (Node node = 0; node < graph.size(); ++node) {
            has_max |= graph.side(node) > 0;
            has_min |= graph.side(node) < 0;
        }
        if (has_max != has_min) return {has_max ? -1 : 1};
        if (const std::optional<Node> stall = solve::find_stall(graph, monitor_))
            throw at(*stall, {Fault::model, "this game can go on for ever, and an endless play has no score",
                              "say what it scores with the game's `endless`"});
        return {};
    }

    void find_best(const graph::Game& game, const answer::Request& request) {
        const solve::Effort effort = request.exact ? solve::Effort::unlimited : solve::Effort::if_cheap;
        if (request.digits == 0) solved_.best = answer::checked_best_play(game, effort, monitor_);
        if (solved_.best) return;
        const auto enclose = [&](int64_t bits) { solved_.best = solve::play_enclosed(game, bits, monitor_); };
        const int64_t bits = answer::bits_for(solved_.digits);
        enclose(bits);
        answer::sharpened([&] { return solved_.datum(0); }, solved_.digits, bits, enclose);
    }

    montmort::Error at(Node node, montmort::Error error) const {
        const auto found = std::ranges::find(solved_.nodes, node);
        error.details = rules_.details_of(found == solved_.nodes.end() ? 0 : found - solved_.nodes.begin());
        return error;
    }

    GameRules rules_;
    SolvedGame& solved_;
    Monitor& monitor_;
    const std::optional<Score>& declared_;
};

// The engine would take the user's exception for its own, so that is set aside, and the work is stopped.
template <class Result, class... Arguments>
std::function<Result(Arguments...)> guard(const std::function<Result(Arguments...)>& call, std::exception_ptr& thrown) {
    return [&](Arguments... arguments) {
        try {
            return call(arguments...);
        } catch (...) {
            if (!thrown) thrown = std::current_exception();
            throw montmort::Error(Fault::interrupted, "interrupted");
        }
    };
}

}  // namespace

struct detail::NumberedSolution::Data {
    SolvedGame game;
};

detail::NumberedSolution::NumberedSolution(const NumberedGame& game, const Request& request) {
    constexpr std::array<std::string_view, 6> taken{"exact",      "digits",     "threads",
                                                    "max-states", "max-memory", "timeout"};
    if (!Access::parameters(request).empty())
        throw misuse("a game in C++ has no parameters", "put them in its start, or let its rules capture them");
    for (const auto& [name, value] : Access::options(request))
        if (std::ranges::find(taken, name) == taken.end())
            throw misuse("a game in C++ does not take --" + name,
                         "it takes " + listed(std::vector<std::string>(taken.begin(), taken.end())));
    const auto data = std::make_shared<Data>();
    std::exception_ptr thrown;
    const NumberedGame guarded{guard(game.expand, thrown), guard(game.describe, thrown), game.endless};
    try {
        perform(request, answer::Command::solve, [&](const answer::Request& asked, Monitor& monitor) {
            GameSolver(guarded, data->game, monitor).run(asked);
        });
    } catch (const Error&) {
        if (thrown) std::rethrow_exception(thrown);
        throw;
    }
    data_ = data;
}

Figure detail::NumberedSolution::value(std::optional<uint32_t> state) const {
    const SolvedGame& game = data_->game;
    return Access::figure(game.datum(game.node_of(state)));
}

bool detail::NumberedSolution::is_choice(std::optional<uint32_t> state) const {
    const SolvedGame& game = data_->game;
    return game.graph.side(game.node_of(state)) != 0;
}

Choice detail::NumberedSolution::choice(std::optional<uint32_t> state) const {
    if (!is_choice(state)) throw misuse("nobody chooses in this state", "is_choice() tells");
    const SolvedGame& game = data_->game;
    const Node node = game.node_of(state);
    const std::vector<std::string>& names = game.menus.of(state.value());
    Choice found;
    for (graph::Edge edge = game.graph.first_edge(node); const std::string& name : names) {
        const exact::Rational reward = game.rewards.empty() ? 0 : game.rewards[edge];
        found.moves.push_back({name, Access::figure(game.datum(game.graph.target(edge++), reward))});
    }
    const bool falls_short = !game.best->is_attained && game.best->value(node).infinite == game.graph.side(node);
    if (!game.best->doubtful[node] && !falls_short) found.best = names[game.best->moves[node]];
    return found;
}

}  // namespace montmort::v1
