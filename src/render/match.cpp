#include "render/match.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/wording.hpp"
#include "render/advice.hpp"
#include "render/datum.hpp"
#include "render/text.hpp"

namespace montmort::render {
namespace {

using answer::Event;
using answer::Gauge;
using answer::Match;
using Drawn = machine::Draw::Kind;

std::string paragraph(const std::string& text) { return wrapped(text, 0) + "\n"; }

std::string capital(std::string text) {
    text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
    return text;
}

std::string opponent_of(const Match& match) {
    const std::string& name = match.opponent();
    return name == "max" || name == "min" || name == "first" || name == "second" ? "Montmort" : printable(name);
}

std::string event_text(const Match& match, const Event& event) {
    constexpr size_t widest_source = 44;
    const std::string text = printable(event.text);
    const std::string source = shortened(printable(event.source), widest_source);
    const bool has_positions = match.gauge().kind == Gauge::Kind::status;
    switch (event.kind) {
    case Event::Kind::move:
        return fmt::format("{} {} {}", opponent_of(match), has_positions ? "moves to" : "chooses", text);
    case Event::Kind::doubtful_move: return fmt::format("{} chooses {}, which may be best", opponent_of(match), text);
    case Event::Kind::forced_move: return (has_positions ? "you can only move to " : "your only option is ") + text;
    case Event::Kind::yield: return "the round yields " + text;
    case Event::Kind::fresh_deal: return "an observation failed, so the game began again";
    case Event::Kind::draw: break;
    }
    if (event.draw == Drawn::element) return fmt::format("{} reveals {}", source, text);
    if (event.draw == Drawn::range) return fmt::format("a random value, needed at {}, is {}", event.line, text);
    return fmt::format("{}{} {}", source, event.draw == Drawn::comparison ? ": the random number is" : " gives", text);
}

// "roll or hold", or "0 to 20" for a run of integers. Empty if that would be long.
std::string options_in_brief(std::span<const std::string> options) {
    constexpr size_t widest = 50;
    const std::optional<exact::Rational> first = exact::Rational::parse(options[0]);
    bool is_run = first && first->is_integer() && options.size() > 3;
    std::string text;
    for (size_t i = 0; i < options.size(); ++i) {
        is_run = is_run && options[i] == (*first + static_cast<int64_t>(i)).str();
        text += (i == 0 ? "" : i + 1 < options.size() ? ", " : " or ") + printable(options[i]);
        if (options[i].empty() || options[i].find(',') != std::string::npos) return {};
    }
    if (is_run) return options.front() + " to " + options.back();
    return width_of(text) <= widest ? text : "";
}

std::string cost_text(const answer::Datum& cost, const Gauge& gauge, const Style& style) {
    std::string text = reading_text(cost, gauge, style);
    return text.ends_with('%') ? text.replace(text.size() - 1, 1, " percentage points") : text;
}

}  // namespace

std::string greeting_text(Match& match, uint64_t seed, const Style& style) {
    const answer::Answer& heading = match.heading();
    const std::string& person = match.person();
    std::string role = match.opponent().empty() ? "You play alone" : "You play against the best strategy";
    if (match.gauge().kind == Gauge::Kind::status)
        role += fmt::format(", and move {}", person);
    else if (person != "max" && person != "min")
        role += ", as " + printable(person);
    if (match.gauge().kind == Gauge::Kind::score) role += match.side() > 0 ? ", for a high score" : ", for a low score";
    if (match.gauge().is_three_way)
        role += fmt::format(": {} if you win, and {} if you lose", match.side(), -match.side());
    return provenance(heading, fmt::format("seed {}", seed), style) +
           paragraph(role + ". Type an option, `hint` or `quit`.") + "\n";
}

std::string finish_text(const answer::Finish& finish, const std::string& person, const std::string& opponent,
                        const Style& style) {
    const std::string score = datum_text(finish.score);
    const bool has_gaps = finish.result.find('?') != std::string::npos;
    const bool is_plain = finish.result.empty() || has_gaps || finish.result == score ||
                          (finish.has_won && (finish.result == person || finish.result == opponent));
    std::string text = is_plain ? "" : fmt::format("The result is {}. ", printable(finish.result));
    if (finish.has_won)
        text += *finish.has_won ? "You win." : "You lose.";
    else
        text += finish.result == "None" ? "Nobody wins." : fmt::format("The score is {}.", score);
    return painted(wrapped(text, 0), Ink::strong, style) + "\n";
}

std::string endless_text(const Style& style) {
    return painted("The play goes on for ever, and you have no more choices.", Ink::strong, style) + "\n";
}

std::string stretch_text(const Match& match, const answer::Stretch& stretch, const Style& style) {
    std::vector<std::string> lines;
    if (stretch.untold > 0) lines.push_back(fmt::format("after {},", counted(stretch.untold, "other step")));
    const Event* last = nullptr;
    for (const Event& event : stretch.events) {
        const bool is_listed = event.draw == Drawn::value || event.draw == Drawn::element;
        const bool goes_on = last != nullptr && is_listed && last->draw == event.draw && last->line == event.line &&
                             last->source == event.source;
        if (goes_on)
            lines.back() += ", " + printable(event.text);
        else
            lines.push_back(event_text(match, event));
        last = &event;
    }
    std::string text;
    for (const std::string& line : lines) text += "  " + wrapped(line, 2) + "\n";
    if (stretch.close == answer::Stretch::Close::end)
        text += finish_text(match.finish(), match.person(), match.opponent(), style);
    if (stretch.close == answer::Stretch::Close::endless)
        text += endless_text(style) + fmt::format("{}: {}\n", capital(match.gauge().label),
                                                  reading_text(stretch.prospect, match.gauge(), style));
    return text;
}

std::string turn_text(const Match& match, const answer::Turn& turn, const Style& style) {
    return state_text(turn.state) + fmt::format("{} with best play: {}\n", capital(match.gauge().label),
                                                reading_text(turn.prospect, match.gauge(), style));
}

std::string menu_text(std::span<const std::string> options, const Style& style) {
    if (!options_in_brief(options).empty()) return {};
    size_t width = 0;
    for (const std::string& option : options) width = std::max(width, width_of(printable(option)));
    const size_t abreast = std::max<size_t>(1, page_width / (width + std::to_string(options.size()).size() + 6));
    std::vector<std::vector<Cell>> rows;
    for (size_t i = 0; i < options.size(); ++i) {
        if (i % abreast == 0) rows.emplace_back();
        rows.back().push_back({fmt::format("#{}", i + 1), Ink::quiet});
        rows.back().push_back({printable(options[i])});
    }
    return in_columns(rows, std::string(2 * abreast, 'l'), style);
}

std::string prompt_text(std::span<const std::string> options, const Style& style) {
    const std::string brief = options_in_brief(options);
    return painted((brief.empty() ? "Your choice" : brief) + "?", Ink::strong, style) + " ";
}

std::string hint_text(const Match& match, const answer::Turn& turn, const Style& style) {
    const answer::Advice& advice = turn.advice;
    std::vector<std::vector<Cell>> rows;
    rows.reserve(advice.options.size());
    for (const answer::Appraisal& option : advice.options)
        rows.push_back({{"  " + printable(option.option)},
                        {reading_text(option.value, match.gauge(), style)},
                        {verdict_text(advice, rows.size()), Ink::strong}});
    return in_columns(rows, "lll", style) + tie_text(advice, match.gauge(), style);
}

std::string mistake_text(const Match& match, const answer::Mistake& mistake, const Style& style) {
    const Gauge& gauge = match.gauge();
    const std::string better = printable(mistake.better);
    std::string text;
    if (mistake.is_risky)
        text =
            fmt::format("once costs nothing, but your {} may suffer if you keep to such moves. The strategy takes {}",
                        gauge.label, better);
    else
        text = fmt::format("{} was {}. Your {} goes from {} to {}", better, mistake.is_best ? "best" : "better",
                           gauge.label, reading_text(mistake.before, gauge, style),
                           reading_text(mistake.after, gauge, style));
    if (mistake.cost && !mistake.is_risky) text += ", a cost of " + cost_text(*mistake.cost, gauge, style);
    const std::string label = mistake.is_risky ? "Risky:" : "Mistake:";
    return painted(label, Ink::warning, style) + wrapped(label + " " + text + ".", 0).substr(label.size()) + "\n";
}

std::string review_text(const Match& match, const Style& style) {
    if (match.choices() == 0) return {};
    const std::string mistakes = match.mistakes() == 0 ? "No mistake" : counted(match.mistakes(), "mistake");
    std::string text = fmt::format("{} in {}", mistakes, counted(match.choices(), "choice"));
    if (match.cost() && !is_zero(*match.cost()))
        text += ", at a cost of " + cost_text(*match.cost(), match.gauge(), style);
    if (match.close_calls() > 0)
        text += fmt::format(", leaving out {} too close to call", with_commas(match.close_calls()));
    return paragraph(text + ".");
}

}  // namespace montmort::render
