#include "render/advice.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "render/datum.hpp"
#include "render/strategy.hpp"
#include "render/text.hpp"

namespace montmort::render {
namespace {

using answer::Advice;
using answer::Datum;
using answer::Gauge;
using answer::Standing;

// The fraction if it is short, and then the decimal.
std::vector<Cell> value_cells(const Datum& value, const Style& style) {
    constexpr size_t widest_fraction = 27;
    if (std::holds_alternative<answer::Infinity>(value)) return {{datum_text(value)}, {}};
    const std::optional<std::string> fraction = fraction_text(value, widest_fraction, style);
    const bool is_whole = fraction && fraction->find('/') == std::string::npos;
    if (is_whole) return {{*fraction}, {}};
    return {{fraction.value_or("")}, {decimal_text(value, style.digits_or(fraction ? brief_digits : 12))}};
}

}  // namespace

std::string state_text(const std::vector<answer::Setting>& state) {
    constexpr size_t widest_value = 400;
    std::string text;
    size_t column = 0;
    for (const answer::Setting& variable : state) {
        const std::string item = printable(variable.name) + " = " + shortened(printable(variable.value), widest_value);
        const bool fits = column + 3 + width_of(item) <= page_width;
        if (column > 0) text += fits ? ", " : ",\n";
        column = (fits && column > 0 ? column + 2 : 0) + width_of(item);
        text += item;
    }
    return text.empty() ? text : text + "\n";
}

std::string reading_text(const Datum& reading, const Gauge& gauge, const Style& style) {
    constexpr size_t widest_fraction = 5;
    const bool is_percent = gauge.kind == Gauge::Kind::chance && !style.exact;
    if (const auto fraction = fraction_text(reading, widest_fraction, style); fraction && !is_percent) return *fraction;
    if (!is_percent) return bare_decimal(reading, style.digits_or(brief_digits));
    return bare_decimal(answer::combined(exact::Rational(0), 100, reading).value_or(reading), style.digits_or(4)) + "%";
}

std::string verdict_text(const Advice& advice, size_t option) {
    if (advice.standing == Standing::unattained) return option == advice.move ? "taken" : "";
    if (!advice.options[option].is_good) return advice.options[option].is_risky ? "risky" : "";
    if (advice.standing == Standing::doubtful) return option == advice.move ? "may be best; taken" : "may be best";
    return option == advice.move ? "best" : "as good";
}

std::string tie_text(const Advice& advice, const Gauge& gauge, const Style& style) {
    const std::string& move = advice.options[advice.move].option;
    const auto rival = std::ranges::find_if(
        advice.options, [&](const answer::Appraisal& other) { return other.is_good && other.option != move; });
    std::string text;
    if (advice.standing == Standing::unattained)
        text = "No option is best: going on longer is always better, but the play must end some time.";
    else if (advice.standing == Standing::doubtful)
        text = "The values are too close to tell which option is best, and may be equal. --exact decides.";
    else if (rival == advice.options.end())
        text = "";
    else if (gauge.kind == Gauge::Kind::status)
        text = "A tie was broken: the winner hurries, and the loser delays.";
    else if (rival - advice.options.begin() > advice.move)
        text = "A tie was broken: the strategy takes the first of the equal options.";
    else
        text =
            fmt::format("A tie was broken: `{}` keeps the value for now, but the strategy takes `{}` to make progress.",
                        printable(rival->option), printable(move));
    if (std::ranges::any_of(advice.options, &answer::Appraisal::is_risky))
        text += fmt::format("{}A risky option costs nothing once, but may if it is taken time and again.",
                            text.empty() ? "" : " ");
    return text.empty() ? text : aside(text, style);
}

std::string explanation_text(const answer::Explanation& explanation, const answer::Answer& heading,
                             const Style& style) {
    const Advice& advice = explanation.advice;
    const Gauge& gauge = explanation.gauge;
    const bool has_values = gauge.kind != Gauge::Kind::status;
    const bool has_readings = gauge.kind != Gauge::Kind::score;
    std::vector<std::vector<Cell>> rows{{{has_values ? "option" : "move to", Ink::quiet},
                                         {has_values ? "value" : "", Ink::quiet},
                                         {},
                                         {!has_values    ? "mover's status"
                                          : has_readings ? gauge.label
                                                         : "",
                                          Ink::quiet}}};
    for (const answer::Appraisal& option : advice.options) {
        const size_t index = rows.size() - 1;
        std::vector<Cell> row = has_values ? value_cells(option.value, style) : std::vector<Cell>(2);
        row.insert(row.begin(), {printable(option.option), index == advice.move ? Ink::strong : Ink::plain});
        row.push_back({has_readings ? reading_text(gauge.read(option.value), gauge, {.digits = style.digits}) : ""});
        row.push_back({verdict_text(advice, index)});
        rows.push_back(std::move(row));
    }
    const auto has_fraction = [](const std::vector<Cell>& row) { return !row[1].text.empty(); };
    if (std::none_of(rows.begin() + 1, rows.end(), has_fraction)) std::swap(rows[0][1], rows[0][2]);
    std::string text = venue_text(explanation.venue, style) + state_text(explanation.state) + "\n" +
                       in_columns(rows, "lllll", style) + "\n";
    text += tie_text(advice, gauge, style);
    if (explanation.has_rewards)
        text += aside("The values leave out what the play has already added to its score.", style);
    return text + provenance(heading, counted(heading.states, "state"), style);
}

}  // namespace montmort::render
