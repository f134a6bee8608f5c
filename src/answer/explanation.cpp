#include "answer/explanation.hpp"

#include <fmt/core.h>

#include "base/wording.hpp"
#include "graph/explorer.hpp"

namespace montmort::answer {
namespace {

using graph::Explanation;
using Cells = std::vector<std::string>;

Explanation& in_hand(Inquiry& inquiry) {
    std::vector<Explained>& all = inquiry.answer.explanations;
    if (all.empty() || all.back().quantity != inquiry.quantity) all.push_back({inquiry.quantity});
    return all.back().explanation;
}

std::string text_of(const std::optional<Explanation::Line>& line) {
    if (!line) return {};
    return line->file == question_file ? "the question"
                                       : fmt::format("{}:{}: {}", line->file, line->number, line->text);
}

void add_aligned(const std::vector<Cells>& rows, std::vector<std::string>& lines) {
    std::vector<size_t> widths(rows[0].size());
    for (const Cells& row : rows)
        for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
    for (const Cells& row : rows) {
        std::string& line = lines.emplace_back();
        for (size_t i = 0; i < row.size(); ++i) line += fmt::format("{:{}}", row[i], widths[i] + 2);
        line.erase(line.find_last_not_of(' ') + 1);
    }
}

}  // namespace

void explain(Inquiry& inquiry, graph::Explorer& explorer) {
    constexpr size_t most_states = 300'000;
    if (!inquiry.request.explains) return;
    Explanation& kept = in_hand(inquiry);
    if (explorer.graph().size() > kept.states) kept = explorer.explain(most_states);
}

void explain(Inquiry& inquiry, Explanation explanation) {
    if (!inquiry.request.explains) return;
    Explanation& kept = in_hand(inquiry);
    if (explanation.states > kept.states) kept = std::move(explanation);
}

void explain(Inquiry& inquiry, Reduction applied) {
    if (inquiry.request.explains) in_hand(inquiry).uses.push_back({applied});
}

Detail detail_of(const Explained& explained) {
    const Explanation& explanation = explained.explanation;
    Detail detail{fmt::format("{} {} {} states", explained.quantity,
                              explanation.is_complete ? "takes" : "was explored to", with_commas(explanation.states))};
    std::vector<Cells> rows{{"variable", "values", "is kept", "because of"}};
    for (const Explanation::Variable& variable : explanation.variables)
        rows.push_back({variable.bare_name(), with_commas(variable.values), variable.kept, text_of(variable.cause)});
    if (rows.size() > 1) add_aligned(rows, detail.lines);
    if (explanation.counted != 0)
        detail.lines.push_back(
            fmt::format("(values were counted in {} of the states)", with_commas(explanation.counted)));
    for (const Explanation::Use& use : explanation.uses) {
        const std::string line = text_of(use.line);
        const std::string text =
            use.obstacle.empty()
                ? fmt::format("{} applied{}{}", name_of(use.reduction), line.empty() ? "" : " at ", line)
                : fmt::format("{} blocked by {}, which {}", name_of(use.reduction), line, use.obstacle);
        if (std::ranges::find(detail.lines, text) == detail.lines.end()) detail.lines.push_back(text);
    }
    return detail;
}

}  // namespace montmort::answer
