#include "answer/streams/stream_game.hpp"

#include <fmt/core.h>

#include "answer/choices/opening.hpp"
#include "answer/refine.hpp"
#include "answer/streams/stream.hpp"
#include "answer/streams/yields.hpp"
#include "verify/long_run_play.hpp"
#include "verify/parity.hpp"

namespace montmort::answer {

using graph::Node;
using graph::NodeKind;

namespace {

bool has_finite_score(const machine::Outcome& outcome) {
    return outcome.kind != machine::ScoreKind::none && outcome.infinite == 0;
}

}  // namespace

StreamGame::StreamGame(Inquiry& inquiry)
    : inquiry_(inquiry),
      digits_(digits_of(inquiry.request)),
      effort_(inquiry.request.exact ? solve::Effort::unlimited : solve::Effort::if_cheap),
      plays_(inquiry) {
    if (inquiry.request.at != 0)
        throw Error(Fault::usage, "--at is for a stream without choices",
                    "best play for one yield is another game: loop that many times, and return the last result");
    plays_.complete();
    require_yields(plays_.explorer(), plays_.rules(), inquiry.monitor);
    tried_.resize(graph().size());
    play_.moves.resize(graph().size());
    if (first_choices(graph()).empty() && !std::ranges::all_of(plays_.outcomes(), has_finite_score)) return;
    scores_ = scores();
    if (inquiry.is_parity) refuse_chance();
    play_ = solved(graph());
    play_.biases = {};
    if (!play_.radius.is_zero() && inquiry.request.digits == 0) inquiry.note(costly_fraction);
}

solve::StreamPlay StreamGame::solved(const graph::Graph& graph) const {
    Monitor& monitor = inquiry_.monitor;
    if (inquiry_.is_parity) {
        solve::StreamPlay play = solve::play_for_parity(graph, scores_, monitor);
        require_no(verify::check_winners(graph, {scores_, play.values, play.moves}, monitor));
        return play;
    }
    solve::StreamPlay play = solve::play_for_average(graph, scores_, effort_, bits_for(digits_, 12), monitor);
    if (play.radius.is_zero())
        require_no(verify::check_averages(graph, {scores_, play.values, play.biases, play.moves}, monitor));
    return play;
}

void StreamGame::try_options(const std::vector<Node>& choices, solve::Effort effort) {
    constexpr size_t cheap_edges = 100'000;  // in all the games together
    std::vector<std::pair<Node, uint32_t>> open;
    for (const Node node : choices) {
        const bool is_lost = inquiry_.is_parity && play_.values[node] != graph().side(node);
        if (tried_[node] || is_lost) continue;
        for (graph::Edge edge = graph().first_edge(node); edge < graph().last_edge(node); ++edge) {
            const uint32_t option = edge - graph().first_edge(node);
            if (option != move(node) && (inquiry_.is_parity || !play_.good[edge]) &&
                play_.values[graph().target(edge)] == play_.values[node])
                open.emplace_back(node, option);
        }
        if (effort == solve::Effort::if_cheap && open.size() * graph().edge_count() > cheap_edges) return;
    }
    for (const auto& [node, option] : open) {
        const solve::StreamPlay held = solved(solve::held_to(graph(), node, option));
        play_.good[graph().first_edge(node) + option] =
            abs(held.values[node] - play_.values[node]) <= held.radius + play_.radius;
    }
    for (const Node node : choices) tried_[node] = true;
}

void StreamGame::try_all_options() {
    std::vector<Node> choices;
    for (Node node = 0; node < graph().size(); ++node)
        if (graph().side(node) != 0) choices.push_back(node);
    try_options(choices, solve::Effort::if_cheap);
}

std::vector<exact::Rational> StreamGame::scores() {
    std::vector<exact::Rational> scores;
    for (const machine::Outcome& outcome : plays_.outcomes()) {
        if (!has_finite_score(outcome))
            throw Error(Fault::model, plays_.entry_span(),
                        fmt::format("`{}` can yield {}, so there is no average to play for", inquiry_.answer.entry,
                                    outcome.infinite != 0 ? "an infinity" : "a value that has no score"),
                        "yield a number, a bool or a player, or a tuple or dict that begins with one");
        scores.push_back(outcome.score);
    }
    return scores;
}

void StreamGame::refuse_chance() {
    for (Node node = 1; node < graph().size(); ++node) {
        if (graph().side(node) != 0 || graph().last_edge(node) - graph().first_edge(node) == 1) continue;
        Error error(Fault::model, "a game under @parity can have no chance",
                    "let a player choose here, or remove @parity to play for the long-run average");
        if (graph().has_edges(node)) plays_.load(node).interpreter.locate(error);
        throw Error(error);
    }
}

Datum StreamGame::value(Node node) const {
    if (play_.values.empty()) return Undefined{};
    const exact::Rational& middle = play_.values[node];
    return datum_of({middle - play_.radius, middle + play_.radius, digits_});
}

const machine::Strategy* StreamGame::strategy() {
    if (!strategy_) strategy_ = plays_.strategy(play_.moves);
    return &*strategy_;
}

bool StreamGame::rejects_plays() const {
    for (Node node = 0; node < graph().size(); ++node)
        if (graph().kind(node) == NodeKind::rejected) return true;
    return false;
}

bool StreamGame::has_tie(Node node) const {
    const auto good = play_.good.begin();
    return graph().side(node) != 0 &&
           std::count(good + graph().first_edge(node), good + graph().last_edge(node), true) > 1;
}

// Options that lead to the same state are sure to tie.
bool StreamGame::is_doubtful(Node node) const {
    if (play_.radius.is_zero() || graph().side(node) == 0) return false;
    const Node chosen = graph().target(graph().first_edge(node) + move(node));
    for (graph::Edge edge = graph().first_edge(node); edge < graph().last_edge(node); ++edge)
        if (play_.good[edge] && graph().target(edge) != chosen) return true;
    return false;
}

Datum StreamGame::opening() {
    const std::vector<Node> choices = first_choices(graph());
    try_options(choices, solve::Effort::unlimited);
    if (std::ranges::none_of(choices, [&](Node node) { return is_doubtful(node); })) return answer::opening(*this);
    effort_ = solve::Effort::unlimited;
    play_ = solved(graph());
    tried_.assign(graph().size(), false);
    strategy_.reset();
    return opening();
}

std::string StreamGame::name_of(int side) {
    const std::vector<machine::Player>& players = plays_.rules().machine().runtime.players;
    if (players.size() == 2) return players[side > 0 ? 0 : 1].name;
    return side > 0 ? "even" : "odd";
}

void StreamGame::note_ties() {
    try_all_options();
    const std::vector<bool> reached = reached_by(graph(), play_.moves);
    bool meets_a_tie = false;
    for (Node node = 0; node < graph().size(); ++node) {
        if (!reached[node] || !has_tie(node)) continue;
        meets_a_tie = true;
        if (is_doubtful(node))
            return inquiry_.warn(fmt::format(
                "some options are equally good as far as {} digits tell, and the first is taken; --exact decides",
                digits_));
    }
    if (meets_a_tie) inquiry_.note("some options are equally good, and the first that keeps the value is taken");
}

std::shared_ptr<Analysis> analyse_stream(Inquiry& inquiry) {
    auto game = std::make_shared<StreamGame>(inquiry);
    game->try_all_options();
    return game;
}

}  // namespace montmort::answer
