// What an explorer says of limits and errors.
#include <fmt/core.h>

#include <algorithm>

#include "base/wording.hpp"
#include "graph/explorer.hpp"
#include "graph/way_back.hpp"

namespace montmort::graph {
namespace {

constexpr const char* play_title = "a shortest play that reaches it";
constexpr size_t few_samples = 2000;

}  // namespace

void Explorer::reach_limit(Error error) {
    // An error with a place is about one play, and knows its own cause.
    const bool has_grown = !error.where && (unknown_ == 0 || unexplored_ != 0);
    const Explanation explanation = has_grown ? explain(few_samples) : Explanation();
    if (const Explanation::Variable* const variable = most_varied(explanation)) {
        error.message += fmt::format("; what grew most is {}", variable->name);
        error.advice = fmt::format("bound {} or keep less of it{}{}", variable->name,
                                   error.advice.empty() ? "" : ", or ", error.advice);
        if (const auto& line = variable->cause; line && line->file != question_file) {
            std::string text = fmt::format("{}:{}: {}", line->file, line->number, line->text);
            const auto blocked = std::ranges::find_if(explanation.uses, [&](const Explanation::Use& use) {
                return !use.obstacle.empty() && use.line && use.line->text == line->text;
            });
            if (blocked != explanation.uses.end()) text += ", which " + blocked->obstacle;
            error.details.push_back({fmt::format("{} is kept because of", variable->name), {std::move(text)}});
        }
    }
    limit_ = std::move(error);
}

Explanation Explorer::explain(size_t most_samples) {
    const size_t count = std::min(graph_.size(), most_samples);
    size_t taken = 0;
    size_t bytes = 0;
    Explanation explanation = rules_.explain([&] {
        std::string_view state;
        // A prime stride visits every node of a small graph, and falls in with no pattern of a large one.
        while (state.empty() && taken < count && bytes < 5'000'000 + 100 * most_samples)
            state = states_[static_cast<Node>(taken++ * 4'294'967'311 % graph_.size())];
        bytes += state.size();
        return state;
    });
    explanation.states = graph_.size();
    explanation.is_complete = complete();
    explanation.counted = taken < graph_.size() ? taken : 0;
    return explanation;
}

std::string Explorer::growing_variable() {
    const Explanation explanation = explain(few_samples);
    const Explanation::Variable* const variable = most_varied(explanation);
    return variable == nullptr ? "" : variable->name;
}

Error Explorer::with_play(Error error, Order order) {
    // The rules may have looked for it by themselves.
    if (std::ranges::count(error.details, play_title, &Detail::title) > 0) return error;
    // The likeliest play to an error may not be the shortest.
    if (order == Order::likeliest_first)
        Explorer(rules_, monitor_).explore(Order::nearest_first, 4 * graph_.size() + 100'000);
    if (Detail play = play_to(entering_->node, entering_->successors.steps.size()); !play.lines.empty())
        error.details.push_back(std::move(play));
    return error;
}

Detail Explorer::play_to(Node node, size_t last_step) {
    std::vector<Node> path = way_back(node, 0, graph_.size(), [&](Node from, const auto& visit) {
        for (Edge edge = graph_.first_edge(from); edge < graph_.last_edge(from); ++edge) visit(graph_.target(edge));
    });
    std::erase_if(path, [&](Node passed) { return passed != 0 && states_[passed].empty(); });
    std::ranges::reverse(path);

    constexpr size_t shown_at_each_end = 12;
    Detail play{play_title, {}};
    for (size_t i = 0; i < path.size(); ++i) {
        if (i > shown_at_each_end && i + shown_at_each_end + 1 < path.size()) {
            const size_t skipped = path.size() - shown_at_each_end - i;
            play.lines.push_back(fmt::format("... {} more draws ...", with_commas(skipped)));
            i += skipped;
        }
        size_t step = last_step;
        if (i + 1 < path.size()) {
            Successors next;
            rules_.expand(states_[path[i]], next);
            const auto leads_on = [&](const Successors::Step& s) { return next.state(s) == states_[path[i + 1]]; };
            step = std::ranges::find_if(next.steps, leads_on) - next.steps.begin();
        }
        if (std::string line = rules_.narrate(states_[path[i]], step); !line.empty())
            play.lines.push_back(std::move(line));
    }
    return play;
}

}  // namespace montmort::graph
