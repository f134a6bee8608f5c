// The rules of a strategy, for people.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/cells.hpp"
#include "base/wording.hpp"
#include "render/strategy.hpp"
#include "render/text.hpp"

namespace montmort::render {
namespace {

using answer::Rule;
using answer::Section;
using answer::Standing;
using Rules = std::span<const Rule>;

constexpr size_t longest_table = 600;  // that is printed whole
constexpr size_t first_lines = 30;     // of a longer one

// Runs of rules that differ only in the last column.
std::vector<Rules> lines_in(Rules rules) {
    std::vector<Rules> lines;
    for (size_t begin = 0, end = 0; begin < rules.size(); begin = end) {
        const auto& first = rules[begin].bounds;
        while (end < rules.size() && std::equal(first.begin(), first.end() - 1, rules[end].bounds.begin())) ++end;
        lines.push_back(rules.subspan(begin, end - begin));
    }
    return lines;
}

bool reads_as_sentences(const Section& section) {
    constexpr size_t few = 3;
    if (section.columns.empty() || !section.columns.back().is_numeric || !section.rules[0].outcome.empty())
        return false;
    const std::vector<Rules> lines = lines_in(section.rules);
    const auto has_few_moves = [](Rules line) {
        std::set<std::string_view> moves;
        for (const Rule& rule : line) moves.insert(rule.move);
        return moves.size() <= few;
    };
    return section.rules.size() <= few * lines.size() && std::ranges::all_of(lines, has_few_moves);
}

std::string move_text(Rules rules, const Rule& like) {
    if (like.move.empty()) return "no move";
    if (like.standing != Standing::best)
        return printable(like.move) + (like.standing == Standing::doubtful ? "?" : "!");
    const bool has_tie =
        std::ranges::any_of(rules, [&](const Rule& rule) { return rule.ties > 0 && rule.move == like.move; });
    return printable(like.move) + (has_tie ? "*" : "");
}

// "hold when pot >= 21, else roll". The move that has most runs, or else the first, goes last.
std::string sentence(Rules runs, const std::string& name) {
    std::vector<std::pair<std::string, std::vector<std::string>>> clauses;
    for (const Rule& run : runs) {
        const std::string move = move_text(runs, run);
        auto clause = std::ranges::find(clauses, move, [](const auto& other) { return other.first; });
        if (clause == clauses.end()) clause = clauses.insert(clause, {move, {}});
        clause->second.push_back(bounds_text(name, run.bounds.back(), &run == &runs.front(), &run == &runs.back()));
    }
    const auto otherwise =
        std::ranges::max_element(clauses, {}, [](const auto& clause) { return clause.second.size(); });
    std::string text;
    for (const auto& [move, conditions] : clauses) {
        if (move == otherwise->first) continue;
        text += move;
        for (size_t i = 0; i < conditions.size(); ++i) text += (i == 0 ? " when " : " or ") + printable(conditions[i]);
        text += ", ";
    }
    return text + (text.empty() ? "" : "else ") + otherwise->first;
}

Cell bounds_cell(const Rule::Bounds& bounds) {
    if (bounds.is_any) return {"any", Ink::quiet};
    return {printable(bounds.low == bounds.high ? bounds.low : bounds.low + ".." + bounds.high)};
}

std::string section_text(const Section& section, bool in_full, const Style& style) {
    const auto [rows, has_header, unshown] = rule_lines(section, in_full ? SIZE_MAX : longest_table, first_lines);
    std::string text = in_columns(rows, std::string(rows[0].size(), 'l'), style);
    if (unshown > 0)
        text += painted(fmt::format("and {} more lines: narrow them down with --where, or print them with --all",
                                    with_commas(unshown)),
                        Ink::quiet, style) +
                "\n";
    return text;
}

}  // namespace

std::string bounds_text(const std::string& name, const Rule::Bounds& bounds, bool open_below, bool open_above) {
    if (bounds.is_any) return {};
    if (open_below || open_above)
        return fmt::format("{} {} {}", name, open_below ? "<=" : ">=", open_below ? bounds.high : bounds.low);
    if (bounds.low == bounds.high) return fmt::format("{} == {}", name, bounds.low);
    return fmt::format("{} <= {} <= {}", bounds.low, name, bounds.high);
}

RuleLines rule_lines(const Section& section, size_t longest, size_t first) {
    const bool sentences = reads_as_sentences(section);
    std::vector<Rules> lines;
    if (sentences) lines = lines_in(section.rules);
    for (size_t i = 0; !sentences && i < section.rules.size(); ++i) lines.emplace_back(&section.rules[i], 1);
    const size_t columns = section.columns.size() - (sentences ? 1 : 0);
    const bool has_outcomes = !section.rules[0].outcome.empty();

    std::vector<std::vector<Cell>> rows;
    if (columns > 0) {
        std::vector<Cell>& header = rows.emplace_back();
        for (size_t i = 0; i < columns; ++i) header.push_back({printable(section.columns[i].name), Ink::quiet});
        header.push_back({has_outcomes ? "status" : "", Ink::quiet});
        header.push_back({has_outcomes ? "move to" : "move", Ink::quiet});
    }
    const size_t shown = lines.size() <= longest ? lines.size() : first;
    for (const Rules line : std::span(lines).first(shown)) {
        std::vector<Cell>& row = rows.emplace_back();
        for (size_t i = 0; i < columns; ++i) row.push_back(bounds_cell(line[0].bounds[i]));
        row.push_back({line[0].outcome});
        row.push_back({sentences ? sentence(line, section.columns.back().name) : move_text(line, line[0])});
        if (section.columns.empty() && line[0].states > 1) row.back().text += ", always";
    }
    return {std::move(rows), columns > 0, lines.size() - shown};
}

void RuleCounts::add(const Section& section) {
    has_variants |= std::ranges::any_of(section.columns, &Section::Heading::is_variant);
    for (const Rule& rule : section.rules) {
        states += rule.states;
        ties += rule.ties;
        doubts += rule.standing == Standing::doubtful ? rule.states : 0;
        unattained += rule.standing == Standing::unattained ? rule.states : 0;
    }
}

std::vector<std::string> RuleCounts::remarks() const {
    std::vector<std::string> lines;
    if (ties > 0)
        lines.push_back(
            fmt::format("* A tie was broken, in {}: --csv lists the equal options.", counted(ties, "state")));
    if (doubts > 0)
        lines.push_back(
            fmt::format("? Not proved best: in {} another option's value is too close to tell apart, and may be "
                        "equal. --exact decides.",
                        counted(doubts, "state")));
    if (unattained > 0)
        lines.push_back(fmt::format("! No move is best in {}: this one only sees to it that the play ends.",
                                    counted(unattained, "state")));
    if (has_variants)
        lines.emplace_back("`variant` numbers states that differ only in what has no name, such as a function.");
    return lines;
}

std::string chooser_text(const answer::Venue& venue, bool is_at_once) {
    const bool is_named = venue.chooser != "max" && venue.chooser != "min";
    const std::string who = is_named ? printable(venue.chooser) : venue.side > 0 ? "The maximizer" : "The minimizer";
    if (venue.source.empty()) return who + " chooses";
    return fmt::format("{} at {}", is_at_once ? "Both choose" : who + " chooses", line_name(venue.where.value()));
}

std::string venue_text(const answer::Venue& venue, const Style& style, bool is_at_once) {
    if (!venue.where) return {};
    const std::string opening = chooser_text(venue, is_at_once);
    if (venue.source.empty()) return painted(opening, Ink::strong, style) + "\n";
    const size_t room = page_width - std::min(width_of(opening) + 2, page_width / 2);
    return painted(opening, Ink::strong, style) +
           painted(": " + shortened(printable(venue.source), room), Ink::quiet, style) + "\n";
}

std::string strategy_text(answer::StrategyTable& table, bool in_full, const Style& style) {
    std::string text;
    RuleCounts counts;
    for (const Section& section : table.sections()) {
        const answer::Place& place = table.atlas().place(section.spots[0]);
        text += venue_text(answer::venue_of(place), style);
        if (!section.distinction.empty()) text += wrapped(printable("in the states " + section.distinction), 0) + "\n";
        text += section_text(section, in_full, style) + "\n";
        counts.add(section);
    }
    for (const std::string& line : counts.remarks()) text += aside(line, style);
    if (!table.where().empty()) text += aside(printable("Only for the states in which " + table.where()), style);
    const answer::Answer& heading = table.heading();
    const char* unit = table.atlas().places()[0].span.file == nullptr ? "position" : "choice";
    return text + provenance(heading, counted(counts.states, unit), style);
}

}  // namespace montmort::render
