#include "render/law.hpp"

#include <fmt/core.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/wording.hpp"
#include "laws/statement.hpp"
#include "render/datum.hpp"
#include "render/latex.hpp"
#include "render/text.hpp"

namespace montmort::render {
namespace {

using answer::Guessed;
using laws::Status;
using laws::Step;

constexpr size_t label_width = 23;

// Under a conjectured law all is conjectured, and the status says so once.
std::vector<Step> entries_of(const Guessed& guessed) {
    std::vector<Step> entries;
    for (auto& [entry, is_conjectured] : law_parts(guessed, true)) {
        if (is_conjectured && (guessed.law.status != Status::conjectured || entry.title == "Term")) {
            entry.text += " (conjectured)";
            entry.latex += " \\quad \\text{(conjectured)}";
        }
        entries.push_back(std::move(entry));
    }
    return entries;
}

// Broken between terms or clauses if it has any, and outside brackets, even if a line then overflows.
std::string broken(const std::string& line, size_t indent) {
    std::vector<std::string> pieces(1);
    int depth = 0;
    for (size_t i = 0; i < line.size(); ++i) {
        depth += (line[i] == '(') - (line[i] == ')');
        const std::string_view rest = std::string_view(line).substr(i);
        const bool is_break = rest.starts_with(" + ") || rest.starts_with(" - ") || rest.starts_with(" ≈") ||
                              rest.starts_with(" (conj") || (i > 0 && line[i - 1] == ',' && line[i] == ' ');
        if (depth == 0 && is_break)
            pieces.emplace_back();
        else
            pieces.back() += line[i];
    }
    std::string result;
    size_t column = indent;
    for (const std::string& piece : pieces) {
        const bool fits = column + 1 + width_of(piece) <= page_width;
        if (!result.empty()) result += fits ? " " : "\n" + std::string(indent + 2, ' ');
        column = (result.empty() ? indent : fits ? column + 1 : indent + 2) + width_of(piece);
        result += piece;
    }
    return result;
}

// A law that starts late carries all its early terms into its formulas. A limit keeps its decimal.
std::string without_long_lines(const std::string& text) {
    constexpr size_t longest = 600;
    std::string kept;
    for (const std::string& line : lines_of(text)) {
        const std::string tail = line.substr(std::min({line.rfind(" ≈"), line.rfind(" (conj"), line.size()}));
        kept += (line.size() - tail.size() <= longest ? line : "a long formula, which --exact prints" + tail) + "\n";
    }
    return kept;
}

std::string indented(const std::string& text, size_t indent) {
    std::string result;
    for (const std::string& line : lines_of(text)) {
        if (!result.empty()) result.append(indent, ' ');
        result += broken(printable(line), indent) + "\n";
    }
    return result;
}

// A title's few signs are set as mathematics.
std::string latex_title(const std::string& title, const std::string& index) {
    const std::string name = latex_text(index);
    const std::string power = "x^{" + laws::latex_of(laws::symbol(index)) + "}";
    const std::array<std::pair<std::string, std::string>, 3> signs{
        {{latex_text(">="), "$\\ge$"}, {"*x**" + name, "$\\," + power + "$"}, {"x**" + name, "$" + power + "$"}}};
    std::string text = latex_text(title);
    for (const auto& [plain, set] : signs)
        if (const size_t at = text.find(plain); at != std::string::npos) text.replace(at, plain.size(), set);
    return text;
}

}  // namespace

std::string status_text(const Guessed& guessed) {
    const auto [used, checked] = guessed.law.evidence;
    if (guessed.law.status == Status::proved) return fmt::format("proved for every {}, from the rules", guessed.index);
    if (guessed.law.status == Status::conjectured)
        return fmt::format("conjectured: fitted to {}, and confirmed on {} more", counted(used, "term"),
                           with_commas(checked));
    const std::string none = "none found in " + counted(guessed.terms, "term");
    return guessed.searched.empty() ? none + "; a law needs more, since ten must confirm it" : none;
}

std::vector<LawPart> law_parts(const Guessed& guessed, bool with_steps) {
    const bool is_conjectured = guessed.law.status == Status::conjectured;
    const std::vector<laws::Statement> statements = laws::statements(guessed.law, guessed.index);
    std::vector<LawPart> parts;
    if (with_steps && !guessed.steps.empty())
        for (const Step& step : guessed.steps) parts.push_back({step});
    else
        for (const laws::Statement& statement : statements) parts.push_back({statement.step});
    // A derivation ends with the statements.
    const std::vector<std::string> unproved = guessed.law.conjectured();
    for (size_t i = 0; i < statements.size(); ++i)
        parts[parts.size() - statements.size() + i].is_conjectured =
            is_conjectured || std::ranges::count(unproved, statements[i].key) > 0;
    if (guessed.cycle.size() > 1 || (!guessed.cycle.empty() && !guessed.law.recurrence)) {
        const std::string list = fmt::format("{}", fmt::join(guessed.cycle, ", "));
        parts.push_back({{"One period", list, "\\text{" + latex_text(list) + "}"}, is_conjectured});
    }
    if (const auto& at = guessed.at) {
        const std::string start = fmt::format("a({}) = ", at->index);
        parts.push_back(
            {{"Term", start + datum_text(at->value), start + latex_number(at->value, 0)}, at->is_conjectured});
    }
    return parts;
}

std::string law_text(const Guessed& guessed, const Style& style) {
    const auto row = [&](const std::string& label, const std::string& text) {
        return painted(label, Ink::quiet, style) + std::string(label_width - label.size(), ' ') +
               indented(text, label_width);
    };
    std::string page;
    for (Step& entry : entries_of(guessed)) {
        if (!style.exact && entry.title != "Term") entry.text = without_long_lines(entry.text);
        if (guessed.steps.empty())
            page += row(entry.title, entry.text);
        else
            page += painted(wrapped(printable(entry.title), 0) + ":", Ink::quiet, style) + "\n    " +
                    indented(entry.text, 4) + "\n";
    }
    page += row("Status", status_text(guessed));
    for (const std::string& kind : guessed.searched)
        page += row(&kind == guessed.searched.data() ? "Searched" : "", kind);

    const answer::Answer& heading = guessed.heading;
    const std::string range =
        fmt::format("{}={}..{}", printable(guessed.index), guessed.first, guessed.first + guessed.terms - 1);
    if (heading.entry.empty())
        return page + "\n" + painted(printable(heading.model) + " · " + range, Ink::quiet, style) + "\n";
    return page + "\n" + provenance(heading, printable(guessed.quantity) + " at " + range, style);
}

std::string law_latex(const Guessed& guessed) {
    std::string page;
    for (const Step& entry : entries_of(guessed)) {
        const std::vector<std::string> lines = lines_of(entry.latex);
        page += fmt::format("{}:\n\\begin{{gather*}}\n{}\n\\end{{gather*}}\n", latex_title(entry.title, guessed.index),
                            fmt::join(lines, " \\\\\n"));
    }
    page += "Status: " + latex_text(status_text(guessed)) + ".\n";
    if (!guessed.searched.empty())
        page += latex_text(fmt::format("Searched: {}.", fmt::join(guessed.searched, "; "))) + "\n";
    return page;
}

}  // namespace montmort::render
