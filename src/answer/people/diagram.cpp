#include "answer/people/diagram.hpp"

#include <algorithm>
#include <map>

#include "answer/people/atlas.hpp"
#include "answer/people/steps.hpp"

namespace montmort::answer {
namespace {

using graph::Node;
using graph::NodeKind;
using Grade = Diagram::Arrow::Grade;

class Draughtsman {
public:
    Draughtsman(SolvedGame& game, bool only_good)
        : game_(game), plays_(game.plays()), graph_(game.graph()), atlas_(game, false), only_good_(only_good) {}

    Diagram draw() && {
        diagram_.vertices.push_back({NodeKind::chance});
        nodes_.push_back(0);
        if (plays_ == nullptr) diagram_.arrows.push_back({.to = position_vertex(0, 1)});
        for (size_t from = plays_ == nullptr ? 1 : 0; from < nodes_.size(); ++from) {
            game_.inquiry().monitor.poll();
            if (graph_.has_edges(nodes_[from])) graph_.side(nodes_[from]) != 0 ? add_options(from) : add_draws(from);
        }
        diagram_.heading = game_.inquiry().answer;
        return std::move(diagram_);
    }

private:
    // The graph has one end for each score, but a person wants one for each result.
    size_t vertex(Node node, const std::string& result) {
        const auto [known, is_new] = numbers_.try_emplace({node, result}, nodes_.size());
        if (!is_new) return known->second;
        Diagram::Vertex vertex{graph_.kind(node), result};
        if (graph_.has_edges(node)) vertex.value = game_.analysis().value(node);
        if (const std::optional<Atlas::Spot> spot = atlas_.spot(node)) {
            const Place& place = atlas_.place(*spot);
            vertex.state = atlas_.state(node);
            if (vertex.kind != NodeKind::yield) vertex.title = place.side != 0 ? place.chooser : source_of(place);
        } else if (graph_.has_edges(node)) {
            vertex.title = "never ends";
        }
        nodes_.push_back(node);
        diagram_.vertices.push_back(std::move(vertex));
        return known->second;
    }

    // A position of an impartial game is the same for both players.
    size_t position_vertex(Node node, int mover) {
        const std::string position = game_.analysis().position(node);
        const auto [known, is_new] = numbers_.try_emplace({0, position}, nodes_.size());
        if (!is_new) return known->second;
        nodes_.push_back(node);
        diagram_.vertices.push_back({graph_.has_edges(node) ? NodeKind::max : NodeKind::end,
                                     position,
                                     {},
                                     game_.gauge(mover).read(game_.analysis().value(node))});
        return known->second;
    }

    // A play may be stopped in the question, with its result at hand.
    static std::string source_of(const Place& place) {
        return place.span.file == nullptr || place.span.is_in_question() ? "return" : excerpt(place.span);
    }

    Diagram::Arrow arrow(size_t from, graph::Edge edge, size_t step) {
        const Node target = graph_.target(edge);
        if (plays_ == nullptr) return {from, position_vertex(target, -graph_.side(nodes_[from]))};
        const bool has_result = graph_.kind(target) == NodeKind::end || graph_.kind(target) == NodeKind::yield;
        Diagram::Arrow arrow{from, vertex(target, has_result ? result_text(*plays_, nodes_[from], step) : "")};
        if (game_.has_rewards()) arrow.reward = plays_->rewards()[edge];
        return arrow;
    }

    void add_options(size_t from) {
        const Node node = nodes_[from];
        const Analysis& analysis = game_.analysis();
        const std::vector<std::string> options = game_.options(node);
        // It may be no good, where a value is not attained, but no play would end without it.
        const uint32_t move = analysis.move(node);
        for (uint32_t option = 0; option < options.size(); ++option) {
            const bool is_good = analysis.is_good(node, option);
            if (only_good_ && !is_good && option != move) continue;
            Diagram::Arrow made = arrow(from, graph_.first_edge(node) + option, option);
            if (plays_ != nullptr) made.labels = {options[option]};
            made.grade = grade_of(analysis, node, option);
            diagram_.arrows.push_back(std::move(made));
        }
    }

    void add_draws(size_t from) {
        const Node node = nodes_[from];
        const std::vector<Step> steps = steps_from(*plays_, node);
        std::map<std::pair<size_t, exact::Rational>, size_t> alike;
        for (size_t step = 0; step < steps.size(); ++step) {
            Diagram::Arrow made = arrow(from, steps[step].edge, step);
            const auto [known, is_new] = alike.try_emplace({made.to, made.reward}, diagram_.arrows.size());
            if (is_new) diagram_.arrows.push_back(std::move(made));
            if (steps.size() == 1) return;
            Diagram::Arrow& joined = diagram_.arrows[known->second];
            joined.chance = joined.chance.value_or(0) + steps[step].chance;
            const std::string text = draw_of(*plays_, node, step).text;
            if (!text.empty() && std::ranges::count(joined.labels, text) == 0) joined.labels.push_back(text);
        }
    }

    SolvedGame& game_;
    GameGraph* plays_;
    const graph::Graph& graph_;
    Atlas atlas_;
    bool only_good_;
    Diagram diagram_;
    std::vector<Node> nodes_;  // by vertex
    std::map<std::pair<Node, std::string>, size_t> numbers_;
};

}  // namespace

Grade grade_of(const Analysis& analysis, Node node, uint32_t option) {
    if (!analysis.is_good(node, option)) return Grade::poor;
    return analysis.is_doubtful(node) ? Grade::doubtful : option == analysis.move(node) ? Grade::move : Grade::good;
}

Diagram diagram(const LoadedModel& model, const Request& request, bool only_good, Monitor& monitor) {
    SolvedGame game(model, request, monitor);
    game.solve();
    if (game.legend() != nullptr) return legend_diagram(game, only_good);
    if (game.has_rewards()) game.inquiry().note("a node's value leaves out the rewards on the way to it");
    return Draughtsman(game, only_good).draw();
}

}  // namespace montmort::answer
