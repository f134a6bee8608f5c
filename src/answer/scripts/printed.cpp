#include "answer/scripts/printed.hpp"

#include <fmt/core.h>

#include "answer/overview.hpp"
#include "base/cells.hpp"
#include "base/wording.hpp"

namespace montmort::answer {
namespace {

constexpr uint32_t most_rows = 200;

bool has_draws(const compile::Print& print) {
    return std::ranges::any_of(print.pieces, &compile::Print::Piece::is_drawn);
}

std::string name_of(const compile::Print& print) { return "what is printed on " + line_name(locate(print.expr->span)); }

bool is_undefined(const Datum& datum) { return std::holds_alternative<Undefined>(datum); }

// On one line, with its braces doubled.
std::string as_words(std::string_view text) {
    std::string words;
    for (const char c : text)
        words += c == '{' || c == '}' ? std::string(2, c) : std::string(1, c == '\n' || c == '\t' ? ' ' : c);
    return words;
}

std::string squeezed(const std::string& words) {
    std::string text;
    for (const char c : words)
        if (c != ' ' || (!text.empty() && text.back() != ' ')) text += c;
    if (text.ends_with(' ')) text.pop_back();
    return text;
}

}  // namespace

bool prints_draws(const compile::Model& model) {
    return std::ranges::any_of(model.script().prints,
                               [](const compile::Print& print) { return has_draws(print) || print.is_conditional; });
}

Printed::Printed(Inquiry& inquiry, Cutter& cutter)
    : inquiry_(inquiry),
      cutter_(cutter),
      prints_(cutter.may_cut() ? cutter.script().prints : inquiry.model->script().prints) {
    for (const Print& print : prints_)
        if (print.hides_draws && print.trial_loops.empty())
            inquiry_.note(
                fmt::format("what the format on {} looks up for itself is left out; an f-string would show it",
                            line_name(locate(print.expr->span))));
}

compile::Question Printed::question(const Print& print, Watch watch, std::string value) const {
    const std::vector<Print>& all = inquiry_.model->script().prints;
    watch.print = std::ranges::find(all, print.expr, &Print::expr) - all.begin();
    compile::Question question = internal_question(std::move(value));
    question.watch = watch;
    return question;
}

Datum Printed::mean(const Print& print, const Watch& watch, const std::string& value, Fallback fallback,
                    bool is_conditional) {
    Query query{.question = question(print, watch, "_number(" + value + ")")};
    if (is_conditional) query.question.given = "_printed_sort(result) != 'text'";
    inquiry_.quantity = name_of(print);
    return cutter_.figure(query, fallback);
}

std::optional<std::string> Printed::sole_outcome(const Print& print, const Watch& watch, const std::string& value) {
    const auto texts = cutter_.outcomes(question(print, watch, value), Fallback::some);
    return texts && texts->size() == 1 ? std::optional(texts->front()) : std::nullopt;
}

Printed::Reach Printed::reach(const Print& print) {
    inquiry_.quantity = name_of(print);
    if (cutter_.may_cut() && !print.trial_loops.empty()) return Reach::often;
    std::optional<std::vector<std::string>> visits;
    const auto count = [&](Fallback fallback) {
        visits = cutter_.outcomes(question(print, {.kind = Watch::Kind::visits, .visit = 2}), fallback);
    };
    print.is_in_loop ? unless_stopped([&] { count(Fallback::none); }) : count(Fallback::all);
    if (!visits || std::ranges::count(*visits, "2") > 0) return Reach::often;
    if (std::ranges::count(*visits, "1") == 0) return Reach::never;
    return visits->size() == 1 ? Reach::once : Reach::sometimes;
}

void Printed::leave_out(const Print& print, const std::string& reason) {
    inquiry_.note(fmt::format("the print on {} is left out, as {}", line_name(locate(print.expr->span)), reason));
}

std::vector<Datum> Printed::means(std::optional<size_t> only) {
    const bool has_prints =
        std::ranges::any_of(prints_, [](const Print& print) { return has_draws(print) && !print.is_displayed; });
    std::vector<Datum> means;
    for (const Print& print : prints_) {
        if (!has_draws(print) || (print.is_displayed && has_prints) || (only && means.size() > *only)) continue;
        // Where the text shows no reason to doubt it, a mean that is defined is the proof.
        std::optional<Reach> reached;
        if (print.is_in_loop || print.is_conditional || only) reached = reach(print);
        for (uint32_t i = 0; i < print.pieces.size() && reached.value_or(Reach::once) == Reach::once; ++i) {
            if (!print.pieces[i].is_drawn) continue;
            const Watch watch{.piece = i};
            const Datum figure = !only || *only == means.size() ? mean(print, watch, "result", Fallback::all) : Datum();
            if (is_undefined(figure) && !reached) reached = reach(print);
            const bool is_in_doubt = is_undefined(figure) && reached == Reach::once;
            if (!is_undefined(figure) ||
                (is_in_doubt && sole_outcome(print, watch, "_printed_sort(result)") == "number"))
                means.push_back(figure);
            else if (is_in_doubt)
                inquiry_.note(fmt::format("`{}` on {} is left out, as it is not always a number",
                                          print.pieces[i].value->span.text(), line_name(locate(print.expr->span))));
        }
        if (reached.value_or(Reach::once) != Reach::once)
            leave_out(print, "it is not reached exactly once in every play");
    }
    return means;
}

// `visit` is 0 unless the print is repeated.
void Printed::add_visit(const Print& print, uint32_t visit, Reach reach, Fallback fallback,
                        std::vector<PrintedLine>& lines) {
    constexpr size_t most_texts = 12;
    const Location place = locate(print.expr->span);
    PrintedLine line{place.file, place.line};
    std::vector<PrintedLine> below;
    std::vector<std::pair<std::string, Datum>> variants;  // of the first text that is drawn, with their chances
    size_t gap = 0;
    std::string gap_name;
    const bool is_conditional = reach == Reach::sometimes;
    for (uint32_t i = 0; i < print.pieces.size(); ++i) {
        const Print::Piece& piece = print.pieces[i];
        line.words += as_words(piece.words);
        if (piece.value == nullptr) continue;
        const std::string source(piece.value->span.text());
        const Watch watch{.kind = visit > 0 ? Watch::Kind::value : Watch::Kind::once, .piece = i, .visit = visit};
        const Datum figure = piece.is_drawn ? mean(print, watch, "result", fallback, is_conditional) : Datum();
        std::vector<std::string> sorts{"number"};
        if (piece.is_drawn && is_undefined(figure))
            sorts = cutter_.outcomes(question(print, watch, "_printed_sort(result)"), fallback)
                        .value_or(std::vector<std::string>());
        if (is_conditional && sorts.size() > 1) std::erase(sorts, "text");
        if (piece.is_drawn && sorts == std::vector<std::string>{"number"}) {
            line.words += "{}";
            line.numbers.push_back({source, figure});
            continue;
        }
        std::vector<std::string> texts;
        if (!piece.is_drawn || sorts == std::vector<std::string>{"text"}) {
            compile::Question shown = question(print, watch, "_as_label(result)");
            if (is_conditional) shown.given = "_is_number(result) or result != ''";
            try {
                texts = cutter_.outcomes(shown, Fallback::none).value_or(texts);
            } catch (const Error& error) {
                if (error.fault == Fault::interrupted) throw;
            }
        }
        if (texts.size() > 1 && texts.size() <= most_texts && !is_conditional && variants.empty()) {
            gap = line.words.size();
            for (const std::string& text : texts)
                variants.emplace_back(as_words(text), mean(print, watch, outcome_question(text).value, fallback));
            gap_name = as_words("<" + source + ">");
        }
        line.words += as_words(texts.size() == 1 && !texts[0].empty() ? texts[0] : "<" + source + ">");
        if (piece.is_drawn && sorts.size() == 1 && sorts[0] != "text")
            for (const std::string& key : lines_of(sorts[0])) {
                const std::string name = fmt::format("{}[{}]", source, key);
                below.push_back(
                    {place.file,
                     place.line,
                     as_words(name) + " = {}",
                     {{name, mean(print, watch, fmt::format("result[repr({})]", key), fallback, is_conditional)}}});
            }
    }
    // A mean beside one of several texts would not be the mean of those plays.
    for (auto& [text, chance] : variants) {
        std::string words = line.numbers.empty() ? std::string(line.words).replace(gap, gap_name.size(), text)
                                                 : fmt::format("{} = {}", gap_name, text);
        below.push_back({place.file, place.line, squeezed(words), {}, std::move(chance)});
    }
    line.words = squeezed(line.words);
    if (is_conditional) line.chance = mean(print, {.kind = Watch::Kind::visits, .visit = 2}, "result", fallback);
    const bool is_heading = variants.empty() && print.pieces.size() > 1 && !below.empty();
    if (!line.numbers.empty() || is_heading || (print.is_conditional && below.empty() && !line.words.empty()))
        lines.push_back(std::move(line));
    std::ranges::move(below, std::back_inserter(lines));
}

void Printed::add_lines(const Print& print, Fallback fallback, std::vector<PrintedLine>& lines) {
    const Reach reached = reach(print);
    if (reached == Reach::once || reached == Reach::sometimes) return add_visit(print, 0, reached, fallback, lines);
    if (reached == Reach::never || !has_draws(print)) return;
    std::optional<std::string> visits;
    if (print.trial_loops.empty() && (cutter_.may_cut() || !print.is_conditional))
        unless_stopped([&] {
            const auto counts = cutter_.outcomes(question(print, {.kind = Watch::Kind::visits, .visit = most_rows + 1}),
                                                 Fallback::none);
            if (counts && counts->size() == 1) visits = counts->front();
        });
    const auto count = static_cast<uint32_t>(visits ? std::stoul(*visits) : 0);
    if (count == 0 || count > most_rows) return leave_out(print, "it is not reached exactly once in every play");
    for (uint32_t visit = 1; visit <= count; ++visit) add_visit(print, visit, reached, Fallback::some, lines);
}

std::vector<PrintedLine> Printed::lines() {
    const Fallback fallback = std::ranges::count_if(prints_, has_draws) > 1 ? Fallback::some : Fallback::all;
    std::vector<PrintedLine> lines;
    std::optional<Error> failure;
    for (const Print& print : prints_) {
        if (!has_draws(print) && !print.is_conditional) continue;
        try {
            add_lines(print, has_draws(print) ? fallback : Fallback::some, lines);
        } catch (const Error& error) {
            if (error.fault == Fault::interrupted || error.fault == Fault::usage) throw;
            if (!failure) failure = error;
            std::string reason = error.where ? fmt::format("of {}: {}", line_name(*error.where), error.message)
                                             : "the work " + error.message;
            for (const Detail& detail : error.details)
                if (detail.lines.size() == 1 && error.fault == Fault::limit)
                    reason += fmt::format("; {} {}", detail.title, detail.lines[0]);
            if (has_draws(print))
                inquiry_.warn(fmt::format("the print on {} is left out, because {}",
                                          line_name(locate(print.expr->span)), reason));
        }
    }
    const auto has_numbers = [](const PrintedLine& line) { return !line.numbers.empty() || line.chance; };
    if (failure && std::ranges::none_of(lines, has_numbers)) throw Error(*failure);
    return lines;
}

}  // namespace montmort::answer
