#include "render/latex.hpp"

#include <fmt/format.h>

#include <cctype>
#include <utility>

#include "render/datum.hpp"

namespace montmort::render {
namespace {

using answer::Datum;
using answer::Row;
using answer::Table;
using Cells = std::vector<std::string>;

constexpr size_t longest_fraction = 60;

// "1.5e-10" as 1.5 \cdot 10^{-10}.
std::string decimal(const std::string& text) {
    if (text.ends_with("inf")) return text[0] == '-' ? "-\\infty" : "\\infty";
    const size_t mark = text.find('e');
    if (mark == std::string::npos) return text;
    return fmt::format("{} \\cdot 10^{{{}}}", text.substr(0, mark), std::stoll(text.substr(mark + 1)));
}

// "(2*p**2 - rate)" as 2 \, p^{2} - \mathit{rate}.
std::string polynomial(std::string_view text) {
    if (text.starts_with('(')) text = text.substr(1, text.size() - 2);
    std::string result;
    for (size_t at = 0; at < text.size();) {
        const bool is_exponent = text.substr(at).starts_with("**");
        if (is_exponent) at += 2;
        const std::string word(text.substr(at, std::max<size_t>(text.substr(at).find_first_of("*+- "), 1)));
        at += word.size();
        if (is_exponent)
            result += "^{" + word + "}";
        else if (word.size() > 1 && std::isdigit(static_cast<unsigned char>(word[0])) == 0)
            result += "\\mathit{" + latex_text(word) + "}";
        else
            result += word == "*" ? " \\, " : latex_text(word);
    }
    return result;
}

std::string rational_function(std::string_view text) {
    const size_t bar = text.find('/');
    if (bar == std::string_view::npos) return polynomial(text);
    return fmt::format("\\frac{{{}}}{{{}}}", polynomial(text.substr(0, bar)), polynomial(text.substr(bar + 1)));
}

std::string tabular(const std::vector<Cells>& lines) {
    std::string text = fmt::format("\\begin{{tabular}}{{r|{}}}\n", std::string(lines[0].size() - 1, 'r'));
    for (const Cells& line : lines)
        text += fmt::format("{} \\\\\n{}", fmt::join(line, " & "), &line == lines.data() ? "\\hline\n" : "");
    return text + "\\end{tabular}\n";
}

std::string cell(const Row& row, size_t quantity, const Style& style) {
    if (row.error) return "failed";
    const Datum& datum = row.values[quantity];
    const bool is_long = !style.exact && datum_text(datum).size() > longest_fraction;
    return "$" + latex_number(datum, style.digits_or(is_long ? 12 : 0)) + "$";
}

}  // namespace

std::string latex_text(std::string_view text) {
    std::string result;
    char last = 0;
    for (const char c : printable(text)) {
        // Some pairs would be set as a dash, a quotation mark or an inverted sign.
        const char before = std::exchange(last, c);
        if ((c == before && (c == '-' || c == '\'' || c == '`' || c == ',')) ||
            (c == '`' && (before == '!' || before == '?')))
            result += "{}";
        switch (c) {
        case '\\': result += "\\textbackslash{}"; break;
        case '^': result += "\\textasciicircum{}"; break;
        case '~': result += "\\textasciitilde{}"; break;
        case '<': result += "\\textless{}"; break;
        case '>': result += "\\textgreater{}"; break;
        case '|': result += "\\textbar{}"; break;
        default:
            result +=
                std::string_view("#$%&_{}").find(c) == std::string_view::npos ? std::string{c} : std::string{'\\', c};
        }
    }
    return result;
}

std::string latex_number(const Datum& datum, int digits) {
    if (const auto* enclosure = std::get_if<answer::Enclosure>(&datum)) {
        const auto [low, high] = ends_of(*enclosure);
        return fmt::format("[{}, {}]", decimal(low), decimal(high));
    }
    if (std::holds_alternative<answer::Infinity>(datum)) return decimal(datum_text(datum));
    if (std::holds_alternative<answer::Function>(datum)) return rational_function(datum_text(datum));
    const auto* number = std::get_if<exact::Rational>(&datum);
    if (number == nullptr) return "\\mbox{" + latex_text(datum_text(datum)) + "}";
    if (digits > 0) {
        const std::string text = decimal_text(datum, digits);
        return (text.starts_with("≈") ? "\\approx " : "") + decimal(text.substr(text.find(' ') + 1));
    }
    if (number->is_integer()) return number->str();
    return fmt::format("{}\\frac{{{}}}{{{}}}", number->sign() < 0 ? "-" : "", abs(number->numerator()).str(),
                       number->denominator().str());
}

std::string table_latex(const Table& table, const Style& style) {
    if (table.axes.size() == 1) {
        std::vector<Cells> lines{{latex_text(table.axes[0].name)}};
        for (const std::string& quantity : table.quantities) lines[0].push_back(latex_text(quantity));
        for (const Row& row : table.rows) {
            lines.push_back({"$" + row.at[0] + "$"});
            for (size_t i = 0; i < table.quantities.size(); ++i) lines.back().push_back(cell(row, i, style));
        }
        return tabular(lines);
    }
    std::string text;
    const Cells& across = table.axes[1].values;
    for (size_t quantity = 0; quantity < table.quantities.size(); ++quantity) {
        std::vector<Cells> lines{{latex_text(table.axes[0].name + " \\ " + table.axes[1].name)}};
        for (const std::string& value : across) lines[0].push_back("$" + value + "$");
        for (size_t i = 0; i < table.rows.size(); ++i) {
            if (i % across.size() == 0) lines.push_back({"$" + table.rows[i].at[0] + "$"});
            lines.back().push_back(cell(table.rows[i], quantity, style));
        }
        text +=
            fmt::format("{}% {}\n{}", text.empty() ? "" : "\n", printable(table.quantities[quantity]), tabular(lines));
    }
    return text;
}

}  // namespace montmort::render
