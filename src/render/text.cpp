#include "render/text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/wording.hpp"
#include "render/datum.hpp"
#include "render/facts.hpp"
#include "render/headlines.hpp"
#include "render/histogram.hpp"
#include "render/printed.hpp"

namespace montmort::render {
namespace {

using answer::Datum;

class OverviewPage {
public:
    OverviewPage(const answer::Answer& answer, const Style& style)
        : answer_(answer), style_(style), headlines_(headlines_of(answer, style)) {}

    std::string text() {
        const std::string figures = figures_text();
        const std::string outcomes = outcomes_text();
        const bool outcomes_first = headlines_.follow_outcomes;
        std::string page;
        for (const std::string* part : {outcomes_first ? &outcomes : &figures, outcomes_first ? &figures : &outcomes})
            if (!part->empty()) page += *part + "\n";
        if (merged_) page += aside("Outcomes are grouped; --json shows more of them.", style_);
        if (hides_fractions_) page += aside(rounding_remark, style_);
        return page;
    }

private:
    std::string figure(const Datum& datum) {
        const auto* number = std::get_if<exact::Rational>(&datum);
        if (number == nullptr) {
            const auto* enclosure = std::get_if<answer::Enclosure>(&datum);
            return enclosure != nullptr ? datum_text(datum) : decimal_text(datum, style_.digits_or(brief_digits));
        }
        if (const auto fraction = fraction_text(datum, 44, style_))
            return number->is_integer() ? *fraction
                                        : *fraction + " " + decimal_text(datum, style_.digits_or(brief_digits));
        hides_fractions_ = true;
        return decimal_text(datum, style_.digits_or(12));
    }

    std::string figures_text() {
        std::vector<std::vector<Cell>> rows;
        const auto add = [&](std::string_view label, std::string text, bool may_lead) {
            const Ink ink = rows.empty() && may_lead ? Ink::strong : Ink::plain;
            rows.push_back({{shortened(printable(label), 30)}, {std::move(text), ink}});
        };
        for (const auto& [label, datum, remark, is_root] : headlines_.lines) {
            add(label,
                !datum    ? remark
                : is_root ? decimal_text(*datum, style_.digits_or(brief_digits))
                          : figure(*datum),
                !datum || remark.empty());
            if (datum && !remark.empty()) rows.push_back({{}, {remark, Ink::quiet}});
        }
        for (const answer::Fact& fact : answer_.facts)
            if (!fact.label.empty()) add(fact.label, fact_text(fact.value), true);
        return in_columns(rows, "ll", style_);
    }

    std::string outcomes_text() {
        const answer::Overview& overview = answer_.overview.value();
        if (overview.outcomes.empty()) return {};
        const Bins bins = outcome_bins(answer_, style_);
        Histogram drawn = histogram(bins, overview.outcomes_of, style_, weight_name(answer_));
        merged_ = bins.merged;
        hides_fractions_ = hides_fractions_ || drawn.hides_fractions;
        return std::move(drawn.text);
    }

    const answer::Answer& answer_;
    const Style& style_;
    Headlines headlines_;
    bool hides_fractions_ = false;
    bool merged_ = false;
};

}  // namespace

std::string counted(uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", with_commas(count), noun, count == 1 ? "" : "s");
}

std::string subject_text(const std::string& model, const std::string& entry,
                         const std::vector<answer::Setting>& parameters) {
    std::string line = printable(model + ":" + entry);
    for (size_t i = 0; i < parameters.size(); ++i)
        line += fmt::format("{} {}={}", i == 0 ? " with" : ",", printable(parameters[i].name),
                            shortened(printable(parameters[i].value), 40));
    return line;
}

std::string provenance(const answer::Answer& heading, const std::string& extent, const Style& style) {
    const std::string line = subject_text(heading.model, heading.entry, heading.parameters);
    if (extent.empty()) return aside(line, style);
    const bool fits = width_of(line) + 3 + width_of(extent) <= page_width;
    return painted(wrapped(line, 0) + (fits ? " · " : "\n") + extent, Ink::quiet, style) + "\n";
}

std::string answer_text(const answer::Answer& answer, const Style& style) {
    std::string text;
    if (answer.names_quantities) {
        for (const answer::Quantity& quantity : answer.quantities)
            text += printable(quantity.name) + ": " + datum_text(quantity.value) + "\n";
        return text;
    }
    for (const answer::Quantity& quantity : answer.quantities) text += datum_text(quantity.value) + "\n";
    if (!answer.overview && answer.facts.empty() && answer.printed.empty()) return text;
    text += printed_text(answer.printed, style);
    if (answer.overview || !answer.facts.empty())
        text += answer.overview ? OverviewPage(answer, style).text() : facts_text(answer.facts, style);
    return text + provenance(answer, extent_of(answer), style);
}

}  // namespace montmort::render
