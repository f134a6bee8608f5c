#include <fmt/core.h>

#include <algorithm>

#include "base/cells.hpp"
#include "base/wording.hpp"
#include "render/datum.hpp"
#include "render/facts.hpp"
#include "render/headlines.hpp"
#include "render/html/parts.hpp"
#include "render/html/pieces.hpp"
#include "render/plots/charts.hpp"
#include "render/printed.hpp"
#include "render/text.hpp"

namespace montmort::render {
namespace {

using answer::Datum;

constexpr size_t widest_figure = 44;

std::string_view certainty_of(const Datum& figure) {
    if (std::holds_alternative<answer::Enclosure>(figure)) return "certain enclosure";
    if (std::holds_alternative<answer::Estimate>(figure)) return "estimate, 99% interval";
    if (const auto* items = std::get_if<std::vector<Datum>>(&figure)) {
        for (const Datum& item : *items)
            if (const std::string_view word = certainty_of(item); word != "exact" && !word.empty()) return word;
        return "";
    }
    return std::holds_alternative<answer::Word>(figure) || std::holds_alternative<answer::Undefined>(figure) ? ""
                                                                                                             : "exact";
}

Markup entry(const Markup& label, const Markup& content) {
    return element("div", {}, element("dt", {}, label) + element("dd", {}, content)) + Markup::raw("\n");
}

Markup stated(const Datum& figure, const Style& style) {
    constexpr size_t longest_fraction = 20'000;
    const std::string_view certainty = certainty_of(figure);
    const bool is_rounded =
        std::holds_alternative<exact::Rational>(figure) && !fraction_text(figure, widest_figure, style);
    Markup content = figure_of(figure, widest_figure, style) + " " + decimal_of(figure, widest_figure, style);
    if (!certainty.empty())
        content += " " + span(certainty == "exact"               ? "tag"
                              : certainty.starts_with("certain") ? "tag bounded"
                                                                 : "tag unsure",
                              is_rounded ? "rounded from the exact value" : certainty);
    if (const auto fraction = fraction_text(figure, longest_fraction, style); is_rounded && fraction)
        content += folded("In full", span("exact", *fraction));
    return content;
}

// A list has an item on each line, if its items are lists.
Markup fact_of(const answer::Fact& fact, const Style& style) {
    constexpr size_t most_items = 40;
    const std::vector<Datum>* items = items_of(fact);
    if (items == nullptr) return stated(fact.value, style);
    Markup content = items->empty() ? "none" : "";
    for (size_t i = 0; i < std::min(items->size(), most_items); ++i)
        content +=
            span("item", figure_of((*items)[i], widest_figure, style) + (i + 1 < items->size() ? "," : "")) + " ";
    if (items->size() > most_items)
        content += span("quiet", fmt::format("and {} more", with_commas(items->size() - most_items)));
    return content;
}

Markup facts_table(const FactGroup& group, const Style& style) {
    const std::vector<Datum>& names = *items_of(*group.headings);
    Markup header = element("th", {}, group.headings->key);
    for (const answer::Fact& column : group.facts) header += element("th", {{"colspan", 2}}, column.label);
    Markup rows;
    for (size_t i = 0; i < std::min(names.size(), most_table_rows); ++i) {
        Markup cells = element("th", {}, datum_text(names[i]));
        for (const answer::Fact& column : group.facts) cells += figure_cells((*items_of(column))[i], style);
        rows += element("tr", {}, cells);
    }
    const Markup table = table_of(header, rows) + more_rows(names.size() - std::min(names.size(), most_table_rows),
                                                            "`montmort solve --json` has them all");
    return names.size() <= short_table
               ? table
               : folded(fmt::format("Table of {} {}", with_commas(names.size()), group.headings->key), table);
}

Markup list_of(const Markup& entries) {
    return entries.empty() ? entries : element("dl", {{"class", "figures"}}, entries);
}

}  // namespace

Markup figures_part(const answer::Answer& answer, const Style& style) {
    Markup entries;
    for (const auto& [name, figure] : answer.quantities)
        entries += entry(element("code", {}, name), stated(figure, style));
    for (const answer::PrintedLine& line : answer.printed) {
        Markup content = span("words", printed_words(line, style));
        for (const auto& [name, mean] : line.numbers)
            content += element("div", {}, span("remark", name) + stated(mean, style));
        if (line.chance) content += element("div", {}, span("remark", "chance") + stated(*line.chance, style));
        entries += entry(line_name({line.file, line.line}), content);
    }
    if (answer.overview) {
        constexpr size_t few = 4;
        const Headlines headlines = headlines_of(answer, style);
        if (headlines.follow_outcomes && answer.overview->outcomes.size() <= few)
            for (const Bin& bin : outcome_bins(answer, style).rows)
                entries += entry(fmt::format("{} {} {}", answer.at == 0 ? "Frequency" : "Chance",
                                             bin.label.ends_with(" wins") ? "that" : "of", bin.label),
                                 stated(bin.probability, style));
        for (const auto& [label, figure, remark, is_root] : headlines.lines) {
            const Markup content = !figure   ? Markup()
                                   : is_root ? span("root", decimal_text(*figure, style.digits_or(brief_digits)))
                                             : stated(*figure, style);
            entries += entry(label, content + (remark.empty() ? Markup() : span("remark", remark)));
        }
    }
    Markup part;
    bool has_tables = false;
    for (const FactGroup& group : groups_of(answer.facts)) {
        if (group.headings == nullptr) {
            for (const answer::Fact& fact : group.facts) entries += entry(fact.label, fact_of(fact, style));
        } else if (!answer.overview) {
            part += list_of(std::exchange(entries, {})) + facts_table(group, style);
            has_tables = true;
        }
    }
    part += list_of(entries);
    if (has_tables) part += figures_of(plots_of(answer, {Medium::page, style}));
    return part.empty() ? part : element("div", {{"class", "lead"}}, part);
}

Markup distribution_part(const answer::Answer& answer, const Style& style) {
    if (!answer.overview || answer.overview->outcomes.empty()) return {};
    const answer::Overview& overview = *answer.overview;
    const size_t shown = std::min(overview.outcomes.size(), most_table_rows);
    Markup rows;
    for (const answer::Outcome& outcome : std::span(overview.outcomes).first(shown))
        rows += element("tr", {}, element("th", {}, outcome.label) + figure_cells(outcome.probability, style));
    if (overview.unlisted)
        rows += element("tr", {},
                        element("th", {{"class", "quiet"}}, "any other") + figure_cells(*overview.unlisted, style));
    const Markup header =
        element("th", {}, overview.outcomes_of) + element("th", {{"colspan", 2}}, weight_name(answer));
    const std::vector<Plot> plots = plots_of(answer, {Medium::page, style});
    return figures_of(plots) +
           folded("Table of " + counted(overview.outcomes.size(), "outcome"),
                  table_of(header, rows, "outcomes") +
                      more_rows(overview.outcomes.size() - shown, "`montmort solve --json` has them all"),
                  plots.empty());
}

}  // namespace montmort::render
