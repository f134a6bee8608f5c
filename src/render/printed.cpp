#include "render/printed.hpp"

#include <algorithm>

#include "base/cells.hpp"
#include "render/datum.hpp"

namespace montmort::render {
namespace {

std::string in_a_sentence(const answer::Datum& datum, const Style& style) {
    const auto* number = std::get_if<exact::Rational>(&datum);
    if (number != nullptr && number->is_integer()) return number->str();
    std::string text = bare_decimal(datum, style.digits_or(brief_digits));
    return text.starts_with("≈ ") ? text.erase(text.find(' '), 1) : text;
}

}  // namespace

std::string printed_words(const answer::PrintedLine& line, const Style& style) {
    std::string text;
    const std::string& words = line.words;
    for (size_t at = 0, next = 0; at < words.size(); ++at) {
        if (words.compare(at, 2, "{}") == 0)
            text += in_a_sentence(line.numbers.at(next++).value, style);
        else
            text += words[at];
        if (words[at] == '{' || words[at] == '}') ++at;
    }
    return printable(text);
}

std::string printed_text(std::span<const answer::PrintedLine> lines, const Style& style) {
    constexpr size_t widest_fraction = 30;
    if (lines.empty()) return {};
    std::vector<std::vector<Cell>> rows{{{"line", Ink::quiet}, {"prints, in the mean", Ink::quiet}, {}, {}}};
    bool hides_fractions = false;
    for (const answer::PrintedLine& line : lines) {
        std::string fractions;
        bool has_fractions = false;
        const auto add = [&](const answer::Datum& datum) {
            const auto* number = std::get_if<exact::Rational>(&datum);
            const std::optional<std::string> fraction = fraction_text(datum, widest_fraction, style);
            hides_fractions |= number != nullptr && !fraction;
            if (number != nullptr && number->is_integer()) return;
            has_fractions |= fraction && number != nullptr;
            fractions += (fractions.empty() ? "" : ", ") + fraction.value_or("…");
        };
        for (const answer::Quantity& number : line.numbers) add(number.value);
        if (line.chance) add(*line.chance);
        rows.push_back({{line_field({line.file, line.line}), Ink::quiet},
                        {printed_words(line, style), Ink::strong},
                        {line.chance ? in_a_sentence(*line.chance, style) : ""},
                        {has_fractions ? fractions : ""}});
        if (line.chance) rows[0][2] = {"chance", Ink::quiet};
        if (has_fractions) rows[0][3] = {"exactly", Ink::quiet};
    }
    std::string text = in_columns(rows, "rlll", style) + "\n";
    if (hides_fractions) text += aside(rounding_remark, style);
    return text;
}

}  // namespace montmort::render
