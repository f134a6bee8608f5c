#include <fmt/format.h>

#include <algorithm>

#include "base/wording.hpp"
#include "render/advice.hpp"
#include "render/datum.hpp"
#include "render/match.hpp"
#include "render/mixes.hpp"
#include "render/strategy.hpp"
#include "render/text.hpp"

namespace montmort::render {
namespace {

using answer::MixedMove;
using answer::MixedRow;

std::string number_text(const answer::Datum& number, const Style& style) {
    constexpr size_t widest_fraction = 11;
    if (std::holds_alternative<answer::Undefined>(number)) return {};
    if (std::holds_alternative<answer::Infinity>(number)) return datum_text(number);
    if (const auto fraction = fraction_text(number, widest_fraction, style)) return *fraction;
    return bare_decimal(number, style.digits_or(brief_digits));
}

// "fold (2/3), call (1/3)"
std::string mix_text(const MixedMove& move, const Style& style) {
    std::vector<std::string> parts;
    for (size_t option = 0; option < move.mix.size(); ++option) {
        if (move.mix[option].is_zero()) continue;
        parts.push_back(printable(move.options[option]));
        if (move.mix[option] != 1) parts.back() += fmt::format(" ({})", number_text(move.mix[option], style));
    }
    return fmt::format("{}", fmt::join(parts, ", "));
}

std::string place_text(const answer::Venue& venue, const MixedRow& row, const Style& style) {
    return venue_text(venue, style, row.moves.size() > 1);
}

std::string name_text(const std::string& chooser) {
    return chooser == "max" || chooser == "min" ? "Montmort" : printable(chooser);
}

std::string news_text(const answer::News& news) {
    std::string text = news.untold > 0 ? fmt::format("  after {},\n", counted(news.untold, "other move")) : "";
    for (const auto& [chooser, is_persons, option, seen] : news.deeds) {
        std::string line;
        if (is_persons)
            line = (seen ? fmt::format("you see {}, and ", printable(*seen)) : "") + "your only option is";
        else
            line = name_text(chooser) + (seen ? fmt::format(" saw {} and chose", printable(*seen)) : " chooses");
        text += "  " + wrapped(line + " " + printable(option), 2) + "\n";
    }
    return text;
}

}  // namespace

std::vector<Cell> mix_header(const MixedRow& row) {
    std::vector<Cell> names;
    for (const answer::Setting& variable : row.state) names.push_back({printable(variable.name), Ink::quiet});
    for (const MixedMove& move : row.moves)
        names.push_back({row.moves.size() > 1 ? printable(move.chooser) : "move", Ink::quiet});
    return names;
}

std::vector<Cell> mix_cells(const MixedRow& row, const Style& style) {
    std::vector<Cell> cells;
    cells.reserve(row.state.size() + row.moves.size());
    for (const answer::Setting& variable : row.state) cells.push_back({printable(variable.value)});
    for (const MixedMove& move : row.moves) cells.push_back({mix_text(move, style)});
    return cells;
}

std::string strategy_text(answer::MixedTable& table, bool in_full, const Style& style) {
    constexpr size_t most_lines = 600;
    std::string text;
    uint64_t choices = 0;
    uint64_t off_plan = 0;
    uint64_t forced = 0;
    for (const std::vector<answer::Atlas::Spot>& spots : table.spots()) {
        std::vector<std::vector<Cell>> lines;
        std::string heading;
        uint64_t cut = 0;
        for (const answer::Atlas::Spot spot : spots) {
            ++choices;
            if (!in_full && lines.size() > most_lines) {
                ++cut;
                continue;
            }
            const MixedRow row = table.row(spot);
            const bool is_forced =
                std::ranges::all_of(row.moves, [](const MixedMove& move) { return move.mix.size() == 1; });
            if ((is_forced || !row.is_on_plan) && !in_full) {
                ++(is_forced ? forced : off_plan);
                continue;
            }
            if (lines.empty()) {
                heading = place_text(table.venue(spot), row, style);
                lines.push_back(mix_header(row));
            }
            lines.push_back(mix_cells(row, style));
        }
        if (lines.empty()) continue;
        text += heading + in_columns(lines, std::string(lines[0].size(), 'l'), style);
        if (cut > 0)
            text += aside(fmt::format("and {} more lines: narrow them down with --where, or print them with --all",
                                      with_commas(cut)),
                          style);
        text += "\n";
    }
    std::vector<std::string> omitted;
    if (forced > 0) omitted.push_back(counted(forced, "choice") + " with one option");
    if (off_plan > 0)
        omitted.push_back(counted(off_plan, "choice") + " that the chooser's own strategy never leads to");
    if (!omitted.empty()) text += aside("Left out unless --all is given: " + listed(omitted) + ".", style);
    if (!table.where().empty()) text += aside(printable("Only for the choices at which " + table.where()), style);
    const answer::Answer& heading = table.heading();
    return text + provenance(heading, counted(choices, "choice"), style);
}

std::string options_text(const MixedMove& move, const std::vector<answer::Datum>& values, const Style& style) {
    const bool has_values = !std::holds_alternative<answer::Undefined>(values[0]);
    std::vector<std::vector<Cell>> lines{
        {{"  option", Ink::quiet}, {"chance", Ink::quiet}, {has_values ? "value" : "", Ink::quiet}}};
    for (size_t option = 0; option < values.size(); ++option)
        lines.push_back({{"  " + printable(move.options[option])},
                         {number_text(move.mix[option], style)},
                         {number_text(values[option], style)}});
    return in_columns(lines, "lll", style);
}

std::string explanation_text(const answer::MixedExplanation& explanation, const answer::Answer& heading,
                             const Style& style) {
    const MixedRow& row = explanation.row;
    std::string text = place_text(explanation.venue, row, style) + state_text(row.state) + "\n";
    for (size_t i = 0; i < row.moves.size(); ++i)
        text += (row.moves.size() > 1 ? printable(row.moves[i].chooser) + "\n" : "") +
                options_text(row.moves[i], explanation.values[i], style) + "\n";
    if (std::holds_alternative<answer::Undefined>(explanation.values[0][0]))
        text += aside("The other's strategy never leads here, so the options have no values against it.", style);
    else if (explanation.has_tallies)
        text += aside("Each value leaves out what the play has already added to its score.", style);
    return text + provenance(heading, counted(heading.states, "state"), style);
}

std::string greeting_text(answer::MixedMatch& match, uint64_t seed, const Style& style) {
    const answer::Answer& heading = match.heading();
    std::string role = match.other().empty() ? "You play alone"
                       : match.is_team()     ? "You play with a partner who follows the best plan"
                                             : "You play against the best strategy";
    if (match.person() != "max" && match.person() != "min") role += ", as " + printable(match.person());
    role += fmt::format(", for a {} score. With best play its mean is {}. Type an option, `hint` or `quit`.",
                        match.aim() > 0 ? "high" : "low", number_text(match.value(), style));
    return provenance(heading, fmt::format("seed {}", seed), style) + wrapped(role, 0) + "\n\n";
}

std::string turn_text(const answer::MixedTurn& turn) { return news_text(turn.news) + state_text(turn.state); }

std::string finish_text(const answer::MixedMatch& match, const answer::MixedFinish& finish, const Style& style) {
    return news_text(finish.news) +
           (finish.is_endless ? endless_text(style) : finish_text(finish.finish, match.person(), match.other(), style));
}

}  // namespace montmort::render
